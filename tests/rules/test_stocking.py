from fractions import Fraction
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.formats.shipped import shipped_tables
from bot.rules.bestiary import BESTIARY
from bot.rules.dungeon.features import furnish
from bot.rules.dungeon.purchase import (
    METHODS,
    MONSTER_TABLES,
    Market,
    MethodName,
    any_level_roller,
    as_fraction,
    level_roller,
    roll_budget,
    roll_group,
    roll_occupancy,
)
from bot.rules.dungeon.rooms import Room
from bot.rules.errors import Refusal
from bot.rules.tables import Rulebook
from tests.support.dice import exact_odds, scripted, seeded

GUIDE = Path(__file__).parents[2] / "docs" / "referee" / "dungeons.md"
EVERY_METHOD = get_args(MethodName)
ARNESON = [5, 15, 15, 25, 35, 40, 50, 50, 50]
MEGARRY = [3.5, 8, 11.5, 17.5, 24.5, 30.5, 30.5, 30.5, 30.5]


def points_odds(book, method, level, wildcard=False):
    return exact_odds(lambda dice: roll_budget(method, level, book, dice, wildcard=wildcard).points)


def spread(odds):
    return min(odds), max(odds), sum(points * chance for points, chance in odds.items())


def drawing(book, *names):
    creatures = iter(book[BESTIARY][name] for name in names)
    return lambda: next(creatures)


def counts(bought):
    return [(each.group.creature, each.group.count) for each in bought]


@pytest.mark.parametrize("level", range(1, 10))
def test_each_methods_range_and_mean(book, level):
    by_d10 = {"boggs": level * 3.5, "arneson": ARNESON[level - 1], "megarry": MEGARRY[level - 1]}
    expected = {method: (figure, figure * 10, figure * 5.5) for method, figure in by_d10.items()} | {
        "1d10x15": (15, 150, 82.5),
        "3d6x10": (30, 180, 105),
        "1d20x10": (10, 200, 105),
        "gloomen": (30, 180, 105),
        "alexander": (ARNESON[level - 1],) * 3,
    }
    assert {method: spread(points_odds(book, method, level)) for method in EVERY_METHOD} == expected


@pytest.mark.parametrize("method", EVERY_METHOD)
def test_the_guides_table_is_what_the_rules_yield(book, method):
    cells = []
    for level in (1, 2, 3, 5, 7, 10):
        low, high, mean = map(float, spread(points_odds(book, method, level)))
        cells.append(f"{low:g}" if low == high else f"{low:g}–{high:g} ({int(mean + 0.5)})")
    assert f"| `{method}` | {' | '.join(cells)} |" in GUIDE.read_text("utf-8")


@pytest.mark.parametrize(
    ("table", "in_six"), [("blackmoor", [1, 2, 3, 3, 3, 3, 3, 3]), ("tonisborg", [1, 1, 2, 2, 2, 2, 3, 3])]
)
def test_occupancy_by_level(book, table, in_six):
    for level, expected in enumerate(in_six, 1):
        odds = exact_odds(lambda dice, level=level: roll_occupancy(level, table, book, dice).occupied)
        assert odds[True] == Fraction(expected, 6)


def test_a_wildcard_of_six_makes_900_points_and_60_ogres(book):
    budget = roll_budget("1d10x15", 1, book, scripted(10, 6, 1, 6), wildcard=True)
    assert (budget.points, budget.working) == (900, "1d10 (10) × 15 × wildcard 6")
    bought = Market(book, scripted()).buy_named(budget.points, book[BESTIARY]["ogre"])
    assert (bought.group.count, bought.cost) == (60, 15)


def test_a_wildcard_divides_exactly(book):
    assert roll_budget("1d20x10", 1, book, scripted(10, 6, 2, 4), wildcard=True).points == 25
    assert roll_budget("1d20x10", 1, book, scripted(10, 6, 2, 3), wildcard=True).points == Fraction(100, 3)


def test_the_wildcard_moves_the_mean_by_its_odds_and_never_touches_alexander(book):
    faces = range(1, 7)
    factor = Fraction(5, 6) + Fraction(sum(faces) + sum(Fraction(1, face) for face in faces), 72)
    assert spread(points_odds(book, "1d10x15", 1, wildcard=True)) == (2.5, 900, Fraction(165, 2) * factor)
    assert points_odds(book, "alexander", 4, wildcard=True) == {25: 1}


@pytest.mark.parametrize(
    ("level", "name"), [(1, "orc"), (2, "gnoll"), (3, "wight"), (6, "minotaur"), (15, "purple worm")]
)
def test_boggs_buys_one_to_ten_creatures_of_the_levels_hit_dice(book, level, name):
    def count(dice):
        points = roll_budget("boggs", level, book, dice, wildcard=False).points
        return Market(book, dice).buy_named(points, book[BESTIARY][name]).group.count

    assert exact_odds(count) == dict.fromkeys(range(1, 11), Fraction(1, 10))


@pytest.mark.parametrize(("name", "by_hit_points", "by_chainmail"), [("troll", 6, 2), ("gnoll", 21, 21)])
def test_chainmail_costs_apply_where_a_creature_has_one(book, name, by_hit_points, by_chainmail):
    for chainmail, expected in ((False, by_hit_points), (True, by_chainmail)):
        bought = Market(book, scripted(), chainmail).buy_named(Fraction(150), book[BESTIARY][name])
        assert bought.group.count == expected


def test_variety_and_hit_dice_are_rolled_before_buying(book):
    bought = Market(book, scripted(5, 3)).buy_named(Fraction(80), book[BESTIARY]["dragon"])
    assert (bought.group.creature, bought.group.hit_dice.count) == ("red dragon", 11)
    assert (bought.cost, bought.group.count) == (38.5, 2)


@pytest.mark.parametrize(("points", "hit_points"), [(Fraction(35, 2), 17), (Fraction(1, 2), 6)])
def test_a_specimen_has_the_points_for_hit_points_and_one_a_die(book, points, hit_points):
    group = Market(book, scripted(2)).buy_named(points, book[BESTIARY]["troll"]).group
    assert (group.count, group.age, group.hit_points) == (1, "very old", hit_points)


def test_a_rolled_creature_gets_three_rerolls(book):
    market, dear = Market(book, scripted(1)), ["troll", "balrog", "gorgon"]
    assert counts(market.buy_rolled(Fraction(7), drawing(book, *dear, "orc"))) == [("orc", 2)]
    (bought,) = market.buy_rolled(Fraction(7), drawing(book, *dear, "ogre", "orc"))
    assert (bought.group.creature, bought.group.age) == ("ogre", "very young")


def test_a_rolled_creature_stops_at_its_number_appearing_and_three_kinds(book):
    draw = drawing(book, "ogre", "ogre", "medusa", "gorgon", "orc")
    bought = Market(book, scripted()).buy_rolled(Fraction(900), draw)
    assert counts(bought) == [("ogre", 18), ("medusa", 4), ("gorgon", 4)]


def test_change_buys_nothing_unless_a_kind_ran_out_and_never_a_specimen(book):
    market = Market(book, scripted())
    assert counts(market.buy_rolled(Fraction(44), drawing(book, "ogre", "orc"))) == [("ogre", 2)]
    assert counts(market.buy_rolled(Fraction(60), drawing(book, "medusa", *["ogre"] * 4))) == [("medusa", 4)]


@given(st.integers(), st.sampled_from(EVERY_METHOD), st.integers(1, 50), st.booleans())
def test_no_purchase_exceeds_its_points_but_a_lone_specimen(seed, method, level, chainmail):
    book, dice = Rulebook(shipped_tables()), seeded(seed)
    for _ in range(20):
        points = roll_budget(method, level, book, dice, wildcard=True).points
        draw = dice.pick(
            [level_roller(book[METHODS][method], level, book, dice), any_level_roller(book, dice)]
        )
        bought = Market(book, dice, chainmail).buy_rolled(points, draw)
        spent = sum(each.group.count * as_fraction(each.cost) for each in bought)
        if any(each.group.age for each in bought):
            assert [each.group.count for each in bought] == [1]
            assert spent > points
        else:
            assert 0 < spent <= points
        assert len({each.group.creature for each in bought}) == len(bought) <= 3
        assert all(e.group.count <= book[BESTIARY][e.group.creature].most_appearing for e in bought)


def creature_odds(book, method, level):
    return exact_odds(lambda dice: level_roller(book[METHODS][method], level, book, dice)().name)


def test_each_table_serves_two_levels(book):
    firsts = {1: "kobold", 2: "kobold", 3: "hobgoblin", 6: "ogre", 7: "troll", 9: "giant", 50: "giant"}
    for level, name in firsts.items():
        assert creature_odds(book, "boggs", level)[name] == Fraction(1, 10)


def test_alexander_shifts_table_where_there_is_one(book):
    in_sixty = {level: creature_odds(book, "alexander", level) for level in (1, 3, 9)}
    assert [in_sixty[3][name] * 60 for name in ("kobold", "gnoll", "ogre")] == [1, 4, 1]
    assert [in_sixty[1][name] * 60 for name in ("kobold", "gnoll")] == [5, 1]
    assert [in_sixty[9][name] * 60 for name in ("troll", "balrog")] == [1, 5]


def test_gloomen_has_its_own_creatures(book):
    odds = creature_odds(book, "gloomen", 1)
    assert [odds[name] * 36 for name in ("giant", "air elemental", "basilisk", "dragon")] == [1, 4, 6, 1]


def test_any_draws_evenly_on_all_five_tables(book):
    every = [name for table in MONSTER_TABLES for name in book[table].results]
    assert exact_odds(lambda dice: any_level_roller(book, dice)().name) == dict.fromkeys(
        every, Fraction(1, 50)
    )


@pytest.mark.parametrize(
    ("method", "occupied", "in_six"), [("boggs", True, 3), ("alexander", True, 2), ("boggs", False, 1)]
)
def test_the_chance_of_treasure_and_dressing_for_a_room_with_nothing(book, method, occupied, in_six):
    orcs = (roll_group(book[BESTIARY]["orc"], 3, book, scripted()),)
    room = Room(dungeon="D", level=1, label="1", groups=orcs if occupied else ())
    for face in range(1, 7):
        furnished = furnish(room, book[METHODS][method], book, scripted(face), dressing=True)
        assert furnished.has_treasure == (face <= in_six)
        assert bool(furnished.dressing) == (not occupied and face > in_six)


@pytest.mark.parametrize(
    ("name", "edit", "cause"),
    [
        ("stocking-methods", lambda rows: rows[1:], "no row for boggs"),
        ("stocking-methods", lambda rows: (("boggs", "1d6-1", *rows[0][2:]), *rows[1:]), "from 1 to"),
        ("points-arneson", lambda rows: rows[1:], "start at level 1"),
        ("occupancy-tonisborg", lambda rows: (*rows, rows[0]), "go deeper"),
        ("dungeon-monsters-1", lambda rows: (("1", "snark"), *rows[1:]), "snark"),
        ("wandering-checks", lambda rows: rows[:-1], "no row for dark"),
    ],
)
def test_a_house_table_that_could_not_be_played_is_refused(book, name, edit, cause):
    house = replace(book.shipped[name], rows=edit(book.shipped[name].rows))
    with pytest.raises(Refusal, match=cause):
        Rulebook(book.shipped, {name: house}.get).check(name)
