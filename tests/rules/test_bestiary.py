from fractions import Fraction

import pytest

from bot.rules.bestiary import BESTIARY, average_hit_points, pick_variety, read_hit_dice, roll_hit_points
from bot.rules.errors import Refusal
from tests.support.dice import exact_odds, scripted


@pytest.mark.parametrize(
    ("name", "lowest", "highest"),
    [
        ("kobold", 1.75, 1.75),
        ("goblin", 2.5, 2.5),
        ("man", 3.5, 3.5),
        ("ogre", 15, 15),
        ("troll", 24, 24),
        ("mummy", 18.5, 18.5),
        ("vampire", 24.5, 31.5),
        ("hydra", 17.5, 42),
        ("elemental", 28, 56),
        ("hill giant", 28, 28),
        ("cloud giant", 44, 44),
        ("purple worm", 52.5, 52.5),
    ],
)
def test_average_hit_points(book, name, lowest, highest):
    averages = [average_hit_points(each, book) for each in book[BESTIARY][name].hit_dice]
    assert (min(averages), max(averages)) == (lowest, highest)


def test_a_creature_has_at_least_one_hit_point_a_die(book):
    assert roll_hit_points(book[BESTIARY]["goblin"], read_hit_dice("1-1")[0], 0, book, scripted(1)) == 1


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ghouls", "ghoul"),
        ("specter", "spectre"),
        ("vampyre", "vampire"),
        (" TRUE  troll", "troll"),
        ("mummies", "mummy"),
        ("skel", "skeleton"),
        ("halflings", "hobbit"),
    ],
)
def test_names_are_forgiving(book, typed, name):
    assert book[BESTIARY].find(typed).name == name


def test_an_ambiguous_name_gets_the_near_matches(book):
    with pytest.raises(Refusal, match="werewolf, wereboar, weretiger, werebear or wererat"):
        book[BESTIARY].find("were")


def test_most_giants_are_hill_giants(book):
    odds = exact_odds(lambda dice: pick_variety(book[BESTIARY]["giant"], book, dice).name)
    assert odds.pop("hill giant") == Fraction(6, 10)
    assert list(odds.values()) == [Fraction(1, 10)] * 4
