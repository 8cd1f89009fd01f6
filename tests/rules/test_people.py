from collections import Counter
from fractions import Fraction

import pytest

from bot.rules.atlas.settlements import (
    Settlement,
    Troop,
    is_peopled,
    roll_castle,
    roll_riding_distance,
    roll_settlement,
    roll_stance,
)
from bot.rules.grid import Coord
from tests.support.dice import exact_odds, scripted, seeded

AT = Coord(3, 4)


@pytest.mark.parametrize(
    ("terrain", "percent"),
    {
        "open": 60,
        "woods": 30,
        "hills": 20,
        "wooded hills": 20,
        "mountain": 10,
        "desert": 5,
        "water": 0,
    }.items(),
)
def test_the_chance_of_people(book, terrain, percent):
    assert exact_odds(lambda dice: is_peopled(terrain, book, dice)).get(True, 0) == Fraction(percent, 100)


def test_wild_country_has_no_town_or_city(book):
    def kinds(wild):
        return Counter(roll_settlement(AT, book, seeded(seed), wild=wild).kind for seed in range(200))

    assert set(kinds(wild=True)) == {"farms", "hamlets", "villages"}
    assert set(kinds(wild=False)) == {"farms", "hamlets", "villages", "town", "city"}


@pytest.mark.parametrize(("face", "has_castle"), [(1, True), (2, False)])
def test_a_town_has_a_castle_one_time_in_four(book, face, has_castle):
    town = roll_settlement(AT, book, scripted(5, face), wild=False)
    assert town.has_castle == has_castle
    assert town.in_words == f"the walled town of {town.name}" + ", with a castle" * has_castle


def test_a_lord_has_griffons_with_riders_and_wants_a_joust(book):
    castle = roll_castle(book, scripted(1, 2, 4, 1, 2, 3, 5))
    assert castle.troops == (
        Troop("master", "lord", 1),
        Troop("retainers", "griffon", 4),
        Troop("riders", "hero", 4),
        Troop("men", "man", 60),
    )
    assert castle.demand == "a joust or 500 gp"


def test_a_cleric_wants_a_tithe(book):
    assert roll_castle(book, scripted(5)).demand == "a tenth of the party's money"


@pytest.mark.parametrize(("hexes", "sixths"), [(0, 3), (1, 2), (2, 1), (3, 0)])
def test_a_master_comes_out_by_distance(book, hexes, sixths):
    assert exact_odds(lambda dice: roll_riding_distance(book, dice) >= hexes).get(True, 0) == Fraction(
        sixths, 6
    )


def test_a_master_is_home_all_night_and_half_the_day(book):
    assert exact_odds(lambda dice: roll_stance(book, dice, night=False))["abroad"] == Fraction(1, 2)
    assert "abroad" not in exact_odds(lambda dice: roll_stance(book, dice, night=True))


def test_an_imported_keep_is_a_castle_before_its_master_is_rolled():
    keep = Settlement(at=AT, kind="keep")
    assert keep.has_castle
    assert keep.in_words == "a keep"
