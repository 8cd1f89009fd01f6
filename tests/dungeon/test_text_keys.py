"""A key that a referee typed: its rooms, exits, monsters and treasure."""

import textwrap

import pytest

from bot.rules.party.prizes import read_prize
from tests.dungeon.files import KEY
from tests.dungeon.reading import kinds, read, ways


def test_a_text_key_keeps_what_it_says(rooms):
    key, filled = read(KEY), rooms(KEY)
    assert (key.title, key.level, key.story) == ("The Eel Cellars", 2, "Smugglers dug them.")
    assert [(link.start, link.end, link.opening, link.door, link.heading) for link in key.plan.links] == [
        ("1", "2", "door", "open", "north"),
        ("2", "3", "door", "locked", "east"),
        ("2", "4", "passage", "open", None),
        ("3", "5", "door", "secret", "south"),
    ]
    assert [room.stairs for room in key.rooms] == [("up",), (), (), (), ("down",)]
    assert [(room.name, kinds(room), room.prize, room.unstocked) for room in filled.values()] == [
        ("Landing", {}, "", True),
        ("Barracks", {"goblin": 5, "hobgoblin": 1}, "40 gp in a boot", False),
        ("Shrine", {}, "", True),
        ("Cistern", {}, "", False),
        ("Vault", {"ghoul": 1}, "600 gp", False),
    ]
    assert (filled["3"].note, filled["5"].trap.name) == ("A statue of a dragon.", "Needle trap in the lid.")


@pytest.mark.parametrize(
    "form",
    [
        "{0}) {1}. {2}",
        "Room {0}: {1}. {2}",
        "ROOM {0} – {1}. {2}",
        "0{0} - {1}: {2}",
        "({0}) {1} — {2}",
        "#{0} {1}. {2}",
        "{0}\t{1}. {2}",
        "   {0}.{1}.  {2}  ",
        "## {0}. {1}\n\n{2}\n",
        "### Room {0}\n{1}. {2}",
        "- **{0}. {1}.** {2}",
        "* __{0}__. _{1}_. {2}",
        "{0}\\. {1}\n  - {2}",
    ],
)
def test_a_key_reads_the_same_however_it_is_typed(form):
    lines = KEY.splitlines()
    retyped = [form.format(*line.split(". ", 2)) for line in lines[2:]]
    assert read("\n".join([f"# {lines[0]}", lines[1], *retyped])) == read(KEY)


@pytest.mark.parametrize("width", range(25, 70, 3))
def test_a_key_reads_the_same_however_it_is_wrapped(width):
    assert read("\n".join(textwrap.fill(line, width) for line in KEY.splitlines())) == read(KEY)


def test_full_width_digits_are_digits():
    assert read(KEY.translate({digit: digit + 0xFEE0 for digit in b"0123456789"})) == read(KEY)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Doors to 2 and 3a.", {"1-2": ("door", "open"), "1-3a": ("door", "open")}),
        ("Exits: 2, 3A", {"1-2": ("door", "open"), "1-3a": ("door", "open")}),
        ("Exits: north to 2, east to 3a (locked)", {"1-2": ("door", "open"), "1-3a": ("door", "locked")}),
        (
            "A locked door leads to room 2, an arch to 3a.",
            {"1-2": ("door", "locked"), "1-3a": ("passage", "open")},
        ),
        ("A locked chest and a door to 2.", {"1-2": ("door", "open")}),
        ("The door to 2 is locked.", {"1-2": ("door", "locked")}),
        ("An unlocked door to 2 and 4 orcs.", {"1-2": ("door", "open")}),
        ("A secret passage to #2.", {"1-2": ("door", "secret")}),
        ("Locked door to the Den.", {"1-2": ("door", "locked")}),
        ("Doors to the den and the Nook.", {"1-2": ("door", "open"), "1-3a": ("door", "open")}),
        ("Exits: Den, Nook", {"1-2": ("door", "open"), "1-3a": ("door", "open")}),
        ("A door to the den of thieves. The key to the Nook. A door to the hall.", {}),
        ("Stairs down to 2.", {"1-2": ("steps", "open")}),
        ("The key to the door to 2. A passage narrows to 2 feet. Stairs down to level 2.", {}),
    ],
)
def test_exits_are_read_from_words(words, expected):
    assert ways(read(f"1. Hall. {words}\n2. Den.\n3a. Nook.")) == expected


def test_a_name_is_followed_only_if_one_room_has_it():
    key = read("1. Hall. Stairs down to the Crypt. Door to the Cell.\n2. The Crypt.\n3. Cell.\n4. Cell.")
    assert ways(key) == {"1-2": ("steps", "open")}
    assert (key.rooms[0].stairs, key.rooms[0].note) == ((), "Door to the Cell.")


def test_a_door_told_from_both_ends_is_one_link():
    (link,) = read("1. Hall. Door west to 2.\n2. Den. Secret door to 1.").plan.links
    assert (link.start, link.door, link.plain_from_end, link.heading) == ("2", "secret", True, "east")


def test_a_door_to_no_room_is_remarked_on_and_kept():
    key = read("1. Hall. Door to 9.")
    assert (key.remarks, key.rooms[0].note) == (
        ("Room 1 has a way to 9, which the key lacks.",),
        "Door to 9.",
    )


def test_lists_within_a_key_are_no_rooms():
    key = read(
        "1. Pool. Roll:\n    1. Wet\n    2. Dry\n2. Den.\n> It reeks.\nWandering monsters\n1. Bats\n2. Rats"
    )
    assert [(room.label, room.description) for room in key.rooms] == [("1", ""), ("2", "It reeks.")]
    assert "2. Dry" in key.rooms[0].note
    assert key.wanderers == ("1. Bats", "2. Rats")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Four hungry wolves.", {"wolf": 4}),
        ("A few goblins.", {"goblin": 3}),
        ("Half a dozen orcs and a couple of wolves.", {"orc": 6, "wolf": 2}),
        ("2d4 kobolds.", {"kobold": 4}),
        ("Orcs (2-12), led by an ogre.", {"orc": 4, "ogre": 1}),
        ("3 orcs, 2 gnolls and a troll.", {"orc": 3, "gnoll": 2, "troll": 1}),
        ("A wight guards a statue and 500 gp.", {"wight": 1}),
        ("There are 6 goblin archers here.", {"goblin": 6}),
        ("Monsters: 3 giant rats (AC 7, HD 1, hp 2)", {"giant rat": 3}),
        ("An ogre, asleep. A mural of 3 dragons.", {"ogre": 1}),
        ("4 orcs. 2 orcs are asleep.", {"orc": 4}),
        ("10 zombies.", {"zombie": 10}),
        ("A trapped chest, guarded by 2 ghouls.", {"ghoul": 2}),
        ("3 orcs guard the door to 1.", {"orc": 3}),
    ],
)
def test_monsters_are_found_in_their_numbers(rooms, words, expected):
    assert kinds(rooms(f"1. Hall. {words}")["1"]) == expected


@pytest.mark.parametrize(
    "words",
    [
        "A statue of a dragon.",
        "Orc tracks.",
        "The bones of a troll.",
        "The remains of 3 dwarves and a mule.",
        "2 dead orcs.",
        "3 goblins, all dead.",
        "A dragon carved in jade.",
        "A giant, rusted gate.",
        "A troll sized hole.",
        "A skeleton lies in the corner.",
        "A tapestry shows a hero and 2 lions.",
        "The orcs in room 5 hear any noise.",
        "1-in-6 chance of 2 ghouls.",
        "A spider web.",
        "A fountain with a lion's head.",
        "3 barrels.",
        "A few cobwebs.",
        "2 platinum rings.",
        "No treasure, no traps. The toll is 5 gp.",
    ],
)
def test_what_only_mentions_a_creature_is_a_note(rooms, words):
    room = rooms(f"1. Hall. {words}")["1"]
    assert (room.groups, room.feature, room.note, room.unstocked) == ((), "", words, True)


@pytest.mark.parametrize("words", ["3 snurgles", "2 giant bats", "Goblins", "2 ogre zombies"])
def test_monsters_of_no_known_kind_or_number_are_kept_in_words(rooms, words):
    room = rooms(f"1. Hall. {words}.")["1"]
    assert (room.groups, room.feature, room.authored) == ((), words, True)


def test_an_entry_may_be_one_sentence(rooms):
    text = "1. Crypt, 4 zombies, 30 gp, door to 2\n2. Long Hall (20' x 60')"
    first, second = rooms(text).values()
    assert (first.name, kinds(first), first.prize, second.name) == (
        "Crypt",
        {"zombie": 4},
        "30 gp",
        "Long Hall",
    )
    assert ways(read(text)) == {"1-2": ("door", "open")}


def test_a_monster_is_no_name_for_a_room(rooms):
    room = rooms("1. Ogre. 200 gp.")["1"]
    assert (room.name, kinds(room)) == ("", {"ogre": 1})


@pytest.mark.parametrize(
    ("words", "gold"),
    [
        ("1,200 gp and 50 sp.", 1205),
        ("3 gems worth 50 gp each.", 150),
        ("2d6 x 10 gp.", 40),
        ("20 pp, 10 ep and 1 gp.", 106),
        ("2d6 platinum pieces.", 20),
        ("20 platinum coins (200 gp).", 200),
        ("4 orcs with 2 pp each.", 40),
        ("4 orcs with 5 gp each.", 20),
    ],
)
def test_treasure_counts_when_it_is_looted(rooms, book, words, gold):
    assert read_prize(rooms(f"1. Hall. {words}")["1"].prize, book).gold == gold
