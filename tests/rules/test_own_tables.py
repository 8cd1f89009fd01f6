from fractions import Fraction

import pytest

from bot.rules.bestiary import BESTIARY
from bot.rules.errors import Refusal
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.monsters import irregular_plural
from bot.rules.material.own_tables import OwnRow, OwnTable, TableRoller, check_calls
from tests.support.dice import exact_odds, scripted, seeded


def table_of(*rows, dice="1d1", picking="one"):
    rows = tuple(OwnRow(low, high, (text,)) for low, high, text in rows)
    return OwnTable(name="test", dice=dice, picking=picking, rows=rows)


def odds(table):
    return exact_odds(lambda dice: TableRoller(dice, {}.get).on(table))


def test_each_way_of_picking_rows_has_its_odds():
    assert odds(table_of((2, 6, "a"), (7, 12, "b"), dice="2d6"))["a"] == Fraction(15, 36)
    overlapping = table_of((1, 4, "a"), (4, 4, "b"), dice="1d4", picking="overlapping")
    assert odds(overlapping) == {"a": Fraction(3, 4), "a; b": Fraction(1, 4)}
    each = odds(table_of((1, 50, "a"), (1, 10, "b"), dice="1d100", picking="chance each"))
    assert (each["a; b"], each["nothing"]) == (Fraction(5, 100), Fraction(45, 100))


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("2d4 wolves and d6+1 rats.", "5 wolves and 5 rats."),
        ("[[1d6]] gems, 1d6 × 1,000gp", "2 gems, 3000gp"),
        ("a pit (2d6 damage)", "a pit (2d6 damage)"),
        ("AC 7 [12], a d0, R2D2 and [sic]", "AC 7 [12], a d0, R2D2 and [sic]"),
    ],
)
def test_dice_in_a_row_are_rolled(text, rolled):
    assert TableRoller(scripted(2, 3, 4), {}.get).on(table_of((1, 1, text))) == rolled


@pytest.mark.parametrize(
    ("text", "creature", "count"),
    [
        ("5 wolves hunt a deer", "wolf", 5),
        ("A camp of 12 Orcs", "orc", 12),
        ("An ogre, asleep", "ogre", 1),
        ("2-12 giant rats", "giant rat", 7),
        ("Ghouls (2–12)", "ghoul", 7),
        ("Troll · No.: 3", "troll", 3),
        ("Orc", "orc", None),
        ("Orc tracks", None, None),
        ("3 orc skulls", None, None),
        ("A giant footprint", None, None),
        ("0 orcs", None, None),
        ("The troll, with a crown", "troll", 1),
        ("The trolls", "troll", None),
        ("Dragon, red", "red dragon", None),
        ("Orc · HD: 1 · AC: 6 · No. App.: 5", "orc", 5),
        ("Orc · Notes: 5", "orc", None),
    ],
)
def test_a_results_creature_is_found(book, text, creature, count):
    _, found, number = find_creatures(text, book[BESTIARY], scripted(3, 4))
    assert (found and found.name, number) == (creature, count)


def test_calls_go_twenty_deep_and_no_further():
    def chain(length):
        return {f"t{n}": [f"t{n + 1}"] if n < length else [] for n in range(length, 0, -1)}

    check_calls(chain(20))
    with pytest.raises(Refusal, match="at most 20 deep"):
        check_calls(chain(21))


def test_calls_that_multiply_are_bounded_in_all():
    tables = {f"t{n}": table_of((1, 1, f"[t{n + 1}] " * 10)) for n in range(19)}
    with pytest.raises(Refusal, match="too much at once"):
        TableRoller(seeded(0), tables.get).on(tables["t0"])


def test_a_heading_that_rolls_again_does_so_in_each_row_that_has_its_column():
    rows = (OwnRow(1, 1, ("[Test]",)), OwnRow(2, 2, ("elk", "owl")), OwnRow(3, 3, ("[other] crow", "")))
    table = OwnTable(name="test", dice="1d3", columns=("first", "[roll again]"), rows=rows)
    assert table.endings(rows) == [rows[2]]


def test_plurals():
    plurals = {"Dire Wolf": "Dire Wolves", "Fishman": "Fishmen", "Harpy": "Harpies", "Lich": "Liches"}
    plurals |= {"Merfolk": "Merfolk", "Shaman": "", "Imp": ""}
    assert {name: irregular_plural(name) for name in plurals} == plurals
