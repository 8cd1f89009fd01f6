"""Attitudes, the roll for talk, and the speech."""

from fractions import Fraction
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.rules import BESTIARY, has_moods
from bot.rules.calendar import CALENDAR
from bot.rules.colour.stories import can_talk, listed
from bot.rules.encounters.approach import roll_reaction
from bot.rules.foes import Foes
from bot.rules.tables import Rulebook
from bot.rules.talk.attitudes import Attitude, after_blood, after_favour, stance_now, stances
from bot.rules.talk.parley import SPEECH, TELLINGS, Matter, Occasion, price_for, roll_talk, speeches
from tests.support.dice import exact_odds, scripted


def first(total, book):
    return Attitude(roll_reaction(book, scripted(), entered=total))


@pytest.mark.parametrize(
    ("total", "charisma", "in_36ths"),
    [
        (7, 0, {"attacks": 1, "hostile": 9, "uncertain": 16, "friendly": 10}),
        (7, 2, {"hostile": 3, "uncertain": 12, "friendly": 21}),
        (2, 0, {"attacks": 6, "hostile": 15, "uncertain": 12, "friendly": 3}),
        (10, 0, {"hostile": 6, "uncertain": 15, "friendly": 15}),
    ],
)
def test_the_odds_of_talk_by_how_they_began(book, total, charisma, in_36ths):
    odds = exact_odds(
        lambda dice: stance_now(roll_talk(first(total, book), charisma, 0, book, dice)[0], 0, book)
    )
    assert odds == {stance: Fraction(count, 36) for stance, count in in_36ths.items()}


def test_a_gift_never_makes_things_worse(book):
    def after_gift(dice):
        return stance_now(roll_talk(first(7, book), 1, 0, book, dice, with_gift=True)[0], 0, book)

    assert exact_odds(after_gift) == {"uncertain": Fraction(21, 36), "friendly": Fraction(15, 36)}


@pytest.mark.parametrize(
    ("total", "stance"), [(12, "hostile"), (7, "hostile"), (4, "attacks"), (2, "attacks")]
)
def test_blood_worsens_an_attitude_and_it_is_back_in_a_year(book, total, stance):
    began, year = first(total, book), book[CALENDAR].days_a_year
    bled = after_blood(began, 2, 10)
    assert stance_now(bled, 10, book) == stance_now(bled, 40, book) == stance
    assert stance_now(bled, 10 + year, book) == stance_now(began, 0, book)
    assert after_blood(bled, -2, 11) == began


def test_a_favour_betters_it_for_a_year(book):
    obliged, year = after_favour(first(4, book), 0, book), book[CALENDAR].days_a_year
    assert [stance_now(obliged, day, book) for day in (0, year - 1, year)] == [
        "uncertain",
        "uncertain",
        "hostile",
    ]


def test_a_referees_own_reaction_table_serves(book):
    rows = (("1-2", "angry", "true"), ("3-4", "shy", "false"), ("5-6", "glad", "false"))
    own = replace(book.shipped["reaction"], dice="1d6", rows=rows)
    assert stances(Rulebook(book.shipped, {"reaction": own}.get)) == ["hostile", "uncertain", "friendly"]


def test_a_price_goes_by_hit_dice_in_round_figures(book):
    prices = [
        price_for([Foes(name, count)], 5, book) for name, count in (("orc", 6), ("ogre", 3), ("bandit", 137))
    ]
    assert (prices, price_for([Foes("kobold", 1)], 1, book)) == ([30, 60, 680], 5)


def test_every_creature_with_moods_has_something_for_every_occasion(book):
    for creature in (each for each in book[BESTIARY].creatures if has_moods(each, book)):
        occasions = set(get_args(Occasion)) - (set() if can_talk(creature, book) else {"paid", "questioned"})
        assert all(speeches(creature, when, book) for when in occasions), creature.name
        assert all(
            ("{toll}" in each) == can_talk(creature, book) for each in speeches(creature, "hostile", book)
        )
    assert set(book[TELLINGS]) == set(get_args(Matter))
    named = {name for rows in book[SPEECH].values() for row in rows for name in listed(row.whose)}
    assert {name for name in named if not book[BESTIARY].get(name)} <= {
        "men",
        "humanoids",
        "giants",
        "fey",
        "dragons",
        "undead",
        "animals",
    }
