import random
from itertools import combinations, pairwise
from math import pi, sin
from statistics import mean, median
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.formats.shipped import shipped_tables
from bot.rules.dice import Dice
from bot.rules.dungeon.layout import LayoutStyle, lay_out
from bot.rules.dungeon.plan import FARTHEST, RoomWish, Square
from bot.rules.errors import Refusal
from bot.rules.tables import Rulebook
from tests.support.dice import seeded
from tests.support.plans import assert_sound, exits, reached, stairs

STYLES = get_args(LayoutStyle)
SIZES = [4] * 12 + [9, 12, 16, 20, 30, 45]
FEATURES = [""] * 12 + ["round", "pillars", "water"]


def wishes(count, seed=0, sizes=SIZES):
    pick = random.Random(seed).choice
    return [RoomWish(str(number), pick(sizes), pick(FEATURES)) for number in range(1, count + 1)]


def usable(space):
    if space.walls != "round":
        return space.area
    return (space.sides / 2 * sin(2 * pi / space.sides) if space.sides else pi) * (space.bounds.wide / 2) ** 2


def span(plan):
    squares = [at for space in plan.spaces.values() for at in space.squares]
    return [max(along) - min(along) + 1 for along in zip(*squares, strict=True)]


def checked(rooms, book, dice, **options):
    """Lays out a level, and checks all that is promised of every one."""
    plan, first = lay_out(rooms, book, dice, **options), rooms[0].label
    assert_sound(plan)
    assert set(plan.spaces) - plan.passages == {wish.label for wish in rooms}
    assert all(usable(plan.spaces[wish.label]) >= wish.squares for wish in rooms)
    for label in set(plan.spaces) - reached(plan, first, through=("open", "locked")):
        assert len(exits(plan, label)) == 1
        assert not plan.spaces[label].stairs
    assert len(reached(plan, first, through=("open",)) - plan.passages) >= min(2, len(rooms))
    for goes in ("up", "down"):
        if options.get(goes) is None:
            assert len(set(stairs(plan, goes))) == 1 + (len(rooms) >= 10) + (len(rooms) >= 40)
        else:
            assert sorted(stairs(plan, goes)) == sorted(set(options[goes]))
    ways_up = [stair.at for stair in plan.spaces[first].stairs if stair.goes == "up"]
    if options.get("up") is None:
        assert ways_up
    elif options["up"]:
        assert options["up"][0] in ways_up
    return plan


def typical(book, style):
    return [lay_out(wishes(20, seed), book, seeded(seed), style=style, entrance=True) for seed in range(20)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("count", [1, 2, 3, 5, 9, 10, 20, 40, 200])
def test_a_level_of_any_size_is_sound_and_has_what_was_wished(book, style, count):
    for seed in range(1 + 40 // (count + 4)):
        rooms = wishes(count, seed, [*SIZES, 150])
        plan = checked(rooms, book, seeded(seed), style=style, entrance=True)
        for wish in rooms:
            space = plan.spaces[wish.label]
            has = {"round": space.walls == "round", "pillars": space.pillars, "water": space.water}
            assert [feature for feature in has if has[feature]] == [wish.feature] * bool(wish.feature)
        assert plan.spaces["1"].bounds.y == min(space.bounds.y for space in plan.spaces.values())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("face", [lambda sides: 1, lambda sides: sides], ids=["lowest", "highest"])
def test_stuck_dice_still_make_a_level(book, style, face):
    checked(wishes(1), book, Dice(face), style=style)
    checked(wishes(120), book, Dice(face), style=style, entrance=True)
    checked(wishes(12), book, Dice(face), style=style, up=[Square(0, 0), Square(40, 9)], down=[Square(1, 0)])


def test_the_largest_level_is_sound(book):
    checked(wishes(500), book, seeded(1), style="built")


@pytest.mark.parametrize("style", STYLES)
def test_a_typical_level_is_compact_and_has_loops_dead_ends_and_junctions(book, style):
    plans = typical(book, style)
    assert 30 <= mean(mean(span(plan)) for plan in plans) <= 41
    for plan in plans:
        assert len(plan.links) - len(plan.spaces) + 1 >= 2
        assert any(len(exits(plan, label)) == 1 for label in set(plan.spaces) - plan.passages)
        assert 1 <= len(plan.passages) <= 4
        assert 1 <= sum(link.door == "secret" for link in plan.links) <= 3
        assert min(one.steps_to(other) for one, other in combinations(stairs(plan, "down"), 2)) >= 10
    ways_out = [len(exits(plan, label)) for plan in plans for label in plan.passages]
    assert ways_out.count(1) >= 10
    assert sum(ways >= 3 for ways in ways_out) >= 25


def test_consecutive_rooms_are_mostly_neighbours(book):
    plan = lay_out(wishes(100), book, seeded(0), style="built")
    middles = [plan.spaces[wish.label].middle for wish in wishes(100)]
    assert median(one.steps_to(other) for one, other in pairwise(middles)) <= 12


def test_the_styles_differ_in_walls_and_doors(book):
    built, mine, caves = ([link for plan in typical(book, style) for link in plan.links] for style in STYLES)
    doors = [[link for link in links if link.opening == "door"] for links in (built, mine, caves)]
    assert len(doors[0]) > len(built) / 2 > len(doors[1]) > len(doors[2])
    assert 0.05 < mean(link.door == "locked" for link in doors[0]) < 0.15
    assert not any(link.corridor.rough for link in built)
    assert all(link.corridor.rough for link in caves)


@pytest.mark.parametrize("seed", range(6))
def test_stairs_line_up_through_a_stack_of_levels(book, seed):
    up, pick = None, random.Random(seed).choice
    for level in range(8):
        rooms = wishes(pick([1, 2, 5, 12, 20, 45]), seed + level)
        up = stairs(checked(rooms, book, seeded(seed), style=pick(STYLES), up=up), "down")


@pytest.mark.parametrize("reach", [1, 4, 15, 120])
def test_given_stairs_can_be_anywhere(book, reach):
    for seed in range(25):
        chance = random.Random(seed)
        squares = [Square(chance.randint(-reach, reach), chance.randint(-reach, reach)) for _ in range(8)]
        up, down = (chance.choice([None, [], squares[:1], squares[:3], squares[2:]]) for _ in range(2))
        rooms = wishes(chance.choice([1, 2, 3, 6, 15]), seed)
        checked(rooms, book, seeded(seed), style=chance.choice(STYLES), up=up, down=down, entrance=seed % 2)


def test_stairs_far_apart_are_joined_by_a_corridor(book):
    plan = checked(wishes(2), book, seeded(0), style="built", up=[Square(-300, 0)], down=[Square(300, 200)])
    assert len(plan.links[0].corridor.path) > 750


@pytest.mark.parametrize("face", [lambda sides: 1, lambda sides: sides], ids=["lowest", "highest"])
def test_a_key_with_more_doors_than_can_be_drawn_still_gets_a_map(book, face):
    rooms = [RoomWish(str(number), 4, "round") for number in range(12)]
    joined = list(combinations([wish.label for wish in rooms], 2))
    assert len(checked(rooms, book, Dice(face), style="built", joined=joined).links) >= 11


def test_passages_skip_the_labels_of_rooms(book):
    rooms = [RoomWish("a", 4), RoomWish("C", 4), *wishes(18)]
    assert checked(rooms, book, seeded(0), style="built").passages == {"B", "D", "E"}


def test_a_key_keeps_its_doors_and_gains_only_what_it_needs(book):
    kept = []
    for seed in range(15):
        pick = random.Random(seed).randint
        joined = [(str(room), str(pick(max(1, room - 4), room - 1))) for room in range(2, 21) if room % 7]
        joined += [("1", "4"), ("9", "12"), ("3", "3"), ("2", "no such room")]
        plan = checked(wishes(20, seed), book, seeded(seed), style=STYLES[seed % 3], joined=joined)
        asked = {frozenset(pair) for pair in joined[:-2]}
        assert not plan.passages
        assert {link.door for link in plan.links} == {"open"}
        for link in plan.links:
            if {link.start, link.end} in asked:
                assert link.opening == "door"
            else:
                without = replace(plan, links=tuple(each for each in plan.links if each is not link))
                assert link.end not in reached(without, link.start)
        kept += [any({link.start, link.end} == pair for link in plan.links) for pair in asked]
    assert mean(kept) > 0.9


@pytest.mark.parametrize(
    ("rooms", "up", "cause"),
    [
        ([], None, "from 1 to 500 rooms"),
        (wishes(501), None, "from 1 to 500 rooms"),
        (wishes(1) * 2, None, "a label of its own"),
        ([RoomWish("1", 100_000)], None, "more than 2,500 squares"),
        (wishes(5), [Square(FARTHEST - 2, 0)], "edge of the map"),
    ],
)
def test_what_cannot_be_drawn_is_refused(book, rooms, up, cause):
    with pytest.raises(Refusal, match=cause):
        lay_out(rooms, book, seeded(0), style="built", up=up)


def with_styles(*rows):
    table = replace(shipped_tables()["layout-styles"], rows=tuple(tuple(row.split()) for row in rows))
    return Rulebook(shipped_tables(), {table.name: table}.get)


@pytest.mark.parametrize("figures", ["0 0 100 1 0 3 0", "100 100 400 6 100 20 100", "0 100 400 1 100 20 100"])
def test_a_referees_figures_work_at_their_bounds(figures):
    book = with_styles(*(f"{style} {figures}" for style in STYLES))
    for seed in range(3):
        checked(wishes(25, seed), book, seeded(seed), style="built")


@pytest.mark.parametrize(
    ("row", "cause"),
    [("built 0 0 100 99 0 3 0", "gap cannot be"), ("built 0 0 100 1 0 3 0", "no row for mine")],
)
def test_a_referees_unusable_figures_are_refused(row, cause):
    with pytest.raises(Refusal, match=cause):
        with_styles(row).check("layout-styles")
