"""Drawn dungeons' JSON, and what holds for every dungeon file."""

import json
import math
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.dungeons.reading import is_dungeon, read_dungeon
from bot.rules.errors import Refusal
from bot.rules.party.prizes import read_prize
from tests.dungeon.files import KEY, as_file, donjon, door, drawn, note, one_page, rect
from tests.dungeon.reading import check_sound, kinds, read, ways


def link_of(key, *ends):
    return next(link for link in key.plan.links if {link.start, link.end} == set(ends))


def stairs(key):
    return {
        label: [(s.goes, s.heading) for s in each.stairs]
        for label, each in key.plan.spaces.items()
        if each.stairs
    }


def test_a_one_page_dungeon_keeps_its_rooms_doors_stairs_and_notes():
    key = read(one_page())
    assert (key.title, key.story, key.remarks) == ("Crypt of the Tin Abbot", "The monks left in a hurry.", ())
    assert [(room.label, room.note) for room in key.rooms] == [
        ("1", "A dry font."),
        ("2", "A dead orc, clutching a ladle."),
        ("3", ""),
        ("4", ""),
        ("A", ""),
    ]
    assert ways(key) == {
        "2-3": ("door", "secret"),
        "3-A": ("door", "open"),
        "1-A": ("door", "locked"),
        "4-A": ("steps", "open"),
    }
    assert (link_of(key, "2", "3").start, link_of(key, "2", "3").plain_from_end) == ("3", True)
    assert link_of(key, "4", "A").start == "A"
    assert stairs(key) == {"3": [("up", "west")], "4": [("down", "south")]}
    spaces = key.plan.spaces
    assert (spaces["1"].walls, spaces["3"].pillars, spaces["4"].water) == (
        "round",
        ((2, 5), (4, 5)),
        ((6, 9),),
    )


def test_the_main_entrance_is_the_first_way_up():
    key = read(one_page(doors=[door(7, 7, 3, 0, -1), *one_page()["doors"][:-1]]))
    assert list(stairs(key).items()) == [("3", [("up", "west")]), ("4", [("up", "south")])]


def test_a_note_is_kept_wherever_it_lies():
    key = read(one_page(notes=[note("1", "Soot.", 7.5, 1.5), note("2", "Far off.", 90, 90)]))
    assert key.rooms[-1].note == "Note 1: Soot."
    assert key.story.endswith("Note 2: Far off.")


def test_a_long_note_is_cut_with_a_remark():
    key = read(one_page(notes=[note("1", "Drip. " * 500, 12, 0)]))
    assert key.remarks == ("The note of 1 is cut to 2,000 characters.",)


def test_prose_is_left_to_be_stocked(rooms):
    filled = rooms(one_page())
    assert [label for label, room in filled.items() if room.unstocked] == ["1", "2", "3", "4"]
    assert not any(room.groups or room.description for room in filled.values())


@pytest.mark.parametrize("bleed", [0, 4])
def test_a_donjon_file_keeps_its_doors_stairs_and_features(bleed):
    key = read(donjon(bleed))
    assert (key.title, key.level, key.story) == ("The Loom Halls", 3, "History: Weavers dug it.")
    assert [link.locked for link in key.plan.links if link.door == "secret"] == [True]
    assert (len(key.wanderers), key.wanderers[0], key.remarks) == (6, "1. 2 x Kobold, lost", ())
    assert ways(key) == {
        "1-2": ("door", "locked"),
        "1-A": ("passage", "open"),
        "3-A": ("door", "secret"),
        "2-B": ("door", "open"),
    }
    assert link_of(key, "1", "2").trap == "Dart: DC 10 to find; 1d4"
    assert stairs(key) == {"A": [("up", "west")], "B": [("down", "east")]}
    assert (key.rooms[-1].note, key.rooms[-1].trap) == ("Blade: 1d8 damage", "Blade")
    assert [key.plan.spaces[label].walls for label in "12"] == ["straight", "round"]


def test_a_donjon_file_keeps_its_monsters_and_treasure(rooms, book):
    first, second, third = (rooms(donjon())[label] for label in "123")
    assert (kinds(first), first.feature, read_prize(first.prize, book).gold) == ({"goblin": 3}, "Bog Imp", 32)
    assert all(words in first.note for words in ("A rug covers the floor", "magical harp"))
    assert (second.authored, second.unstocked) == (False, True)
    assert (third.trap.name, read_prize(third.prize, book).gold) == ("Pit: DC 15 to find; 2d6 damage", 40)
    assert all(words in third.note for words in ("Hidden Oak Chest", "behind a loom", "total 40 gp"))


def test_an_egress_is_a_way_up_at_the_edge():
    key = read(drawn("11d###\n11", egress=[{"row": 0, "col": 1, "dir": "east"}]))
    assert [(stair.at, stair.goes) for stair in key.plan.spaces["A"].stairs] == [((5, 0), "up")]


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("1a###a2", {"1-2": ("passage", "open")}),
        ("1d###a2", {"1-2": ("door", "open")}),
        ("1l###l2", {"1-2": ("door", "locked")}),
        ("1p2", {"1-2": ("portcullis", "open")}),
        ("1s2", {"1-2": ("door", "secret")}),
        ("1d###l2", {"1-A": ("door", "open"), "2-A": ("door", "locked")}),
        ("1a###s2", {"1-A": ("passage", "open"), "2-A": ("door", "secret")}),
        ("1d###", {"1-A": ("door", "open")}),
        ("1d2\n1 2\n1s2", {"1-2": ("door", "open"), "1-A": ("door", "secret"), "2-A": ("door", "secret")}),
        ("1d#\n1 #\n1d#", {"1-A": ("door", "open"), "1-B": ("door", "open"), "A-B": ("passage", "open")}),
        ("1d###\n  # #\n  ###", {"1-A": ("door", "open")}),
    ],
)
def test_a_corridor_is_a_link_only_if_one_link_can_tell_it(picture, expected):
    assert ways(read(drawn(picture))) == expected


def test_a_corridor_at_a_round_rooms_corner_runs_on_to_its_wall():
    picture = "2d1111111\n" + "  1111111\n" * 6
    key = read(drawn(picture, rooms=[{"id": 1, "shape": "polygon", "polygon": 5}]))
    path = link_of(key, "1", "2").corridor.path
    assert min(math.dist(end, (5, 3)) for end in (path[0], path[-1])) < 3.5 * math.cos(math.pi / 5)


@given(st.integers(0, 10_000))
def test_every_square_of_any_floor_is_traced_once(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(" #dlsp", [40, 50, 3, 1, 2, 1], k=14)) for _ in range(9)]
    rows[0], rows[4] = "111" + rows[0][3:], rows[4][:6] + "22" + rows[4][8:]
    key = read(drawn("\n".join(rows)))
    assert check_sound(key) == {(x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at != " "}
    for label in key.plan.passages:
        assert key.plan.spaces[label].area <= 30
        assert sum(label in (link.start, link.end) for link in key.plan.links) <= 6


@pytest.mark.parametrize(
    "text", [KEY, json.dumps(one_page(), indent=2), json.dumps(donjon(), indent=2)], ids=len
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_is_saved(text, encoding):
    assert read_dungeon(text.replace("\n", "\r\n").encode(encoding)) == read(text)


def test_a_file_may_be_fenced_as_code():
    assert read(f"```json\n{json.dumps(one_page())}\n```") == read(one_page())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "found no rooms"),
        (b"It was a dark night.\n4 orcs came.", "2. Guardroom"),
        (b"1. Hall\n2. Den\n01. Nook", "Line 3: there is already a room 1, on line 1"),
        (b"\tF\tF\tDL\n\tF\tF\t\n", "Download its JSON"),
        (as_file(one_page())[:200], "cut short"),
        (b'{"rects": [{"x": NaN}]}', "broken"),
        (b'{"notes": ' + b"[" * 100_000, "nested too deeply"),
        (as_file(donjon(cells=[[]] * 150_000)), "150,000 lists and objects"),
        (as_file(donjon(corridor_features={"a": {"detail": "a" * 10_001}})), "length <= 10000"),
        (b'{"name": "x"}', "neither"),
        (b"[1, 2]", "not laid out"),
        (as_file(one_page(rects=[rect("wide", 0)])), r"rects\[0\].x"),
        (as_file(one_page(rects=[rect(10**30, 0)])), r"rects\[0\].x"),
        (as_file(one_page(columns=[{"x": "nan", "y": 0}])), r"columns\[0\].x"),
        (as_file(one_page(rects=[rect(0, 0, 900, 900)])), "at most 300 squares across"),
        (as_file(one_page(rects=[rect(0, 0, 200, 200)] * 9)), "squares of floor"),
        (
            as_file(one_page(rects=[rect(n % 30 * 3, n // 30 * 3, 2, 2) for n in range(600)])),
            "at most 500 rooms",
        ),
        (as_file(one_page(doors=[door(0, 0, 1, 0, 0)])), "faces no way"),
        (as_file(drawn("###")), "no rooms"),
        (as_file(drawn("1" * 50 + "\n" + "d " * 25)), "exits of room 1"),
        ("".join(f"{n}. Cell\n" for n in range(1, 600)).encode(), "at most 500 rooms"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_dungeon(data)


def test_only_what_is_clearly_a_dungeon_is_called_one():
    assert all(
        map(is_dungeon, [KEY, json.dumps(one_page()), json.dumps(donjon()), "Room 1: Hall\nRoom 2: Den"])
    )
    tables = [
        "1. 4 orcs\n2. A locked door\n3. 30 gp",
        "1. Ambush\n2. Go to 1",
        '{"results": []}',
        "1. A\n1. B",
    ]
    assert not any(map(is_dungeon, tables))


def places(node):
    for name in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, name
        yield from places(node[name])


@given(st.sampled_from([one_page, donjon]), st.integers(0, 100_000))
def test_any_changed_json_gives_a_sound_plan_or_a_refusal(make, seed):
    chance, document = random.Random(seed), make()
    for node, name in chance.sample(list(places(document)), 3):
        odd = chance.choice([None, "", "x", [], {}, -1, 0.5, 10**20, 1e300, True, 1 << 20])
        is_nudged = isinstance(node[name], int) and chance.random() < 0.8
        node[name] = node[name] + chance.randint(-4, 4) if is_nudged else odd
    with suppress(Refusal):
        read(document)


@given(st.sampled_from([KEY.encode(), as_file(one_page()), as_file(donjon())]), st.data())
def test_any_cut_or_spliced_file_gives_a_sound_plan_or_a_refusal(file, data):
    start, end = (data.draw(st.integers(0, len(file))) for _ in range(2))
    noise = data.draw(st.binary(max_size=3))
    with suppress(Refusal):
        check_sound(read_dungeon(file[:start] + noise + file[end:]))
