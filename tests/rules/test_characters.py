"""Levels, hit points and shares."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.shipped import shipped_tables
from bot.rules.bestiary import HitDice
from bot.rules.party.characters import Character, after_gaining, roll_new_hit_points, with_training
from bot.rules.party.classes import levels_of
from bot.rules.party.haul import Haul, shares_of
from bot.rules.party.prizes import read_prize
from bot.rules.tables import Rulebook
from tests.support.dice import exact_odds


@pytest.mark.parametrize(
    ("role", "level", "experience", "hit_dice"),
    [
        ("fighter", 2, 2_000, HitDice(2)),
        ("dwarf", 9, 240_000, HitDice(9, 3)),
        ("fighter", 11, 480_000, HitDice(10, 3)),
        ("cleric", 9, 200_000, HitDice(7, 1)),
        ("magic-user", 11, 300_000, HitDice(8, 1)),
        ("thief", 6, 20_000, HitDice(6)),
    ],
)
def test_a_level_has_its_experience_and_hit_dice(book, role, level, experience, hit_dice):
    assert levels_of(role, book)[level - 1] == (experience, hit_dice)
    assert with_training(Character("Odo"), role, level, None, book).experience == experience


@pytest.mark.parametrize(
    ("gained", "level", "total"),
    [(1_999, 1, 1_999), (2_000, 2, 2_000), (3_999, 2, 3_999), (90_000, 2, 3_999)],
)
def test_experience_stops_one_short_of_a_second_level(book, gained, level, total):
    odo = after_gaining(Character("Odo", 1, role="fighter"), gained, book)
    assert (odo.level, odo.experience) == (level, total)


def test_experience_earned_with_no_class_counts_once_there_is_one(book):
    odo = with_training(after_gaining(Character("Odo"), 1_600, book), "cleric", None, None, book)
    assert (odo.level, odo.experience, odo.rolled_for) == (2, 1_600, 1)


@pytest.mark.parametrize(
    ("role", "gains"),
    [
        ("cleric", {gain: Fraction(1, 6) for gain in range(1, 7)}),
        ("fighter", {1: Fraction(1, 3)} | {gain: Fraction(1, 6) for gain in range(2, 6)}),
        ("magic-user", {1: 1}),
    ],
)
def test_a_second_level_adds_the_difference_in_hit_dice_and_at_least_a_point(book, role, gains):
    risen = Character("Odo", 2, role=role, hit_points=5, rolled_for=1)
    assert exact_odds(lambda dice: roll_new_hit_points(risen, book, dice)[0].hit_points - 5) == gains


@given(total=st.integers(0, 10**9), hirelings=st.lists(st.booleans(), min_size=1, max_size=50))
def test_shares_add_up_and_none_is_a_piece_from_its_due(total, hirelings):
    sharers = [Character(hireling=each) for each in hirelings]
    shares, _ = shares_of(total, sharers, Rulebook(shipped_tables()))
    halves = [2 - each for each in hirelings]
    assert sum(shares) == total
    assert all(
        abs(share - Fraction(total * own, sum(halves))) < 1 for share, own in zip(shares, halves, strict=True)
    )


@pytest.mark.parametrize(
    ("words", "gold", "is_a_thing"),
    [
        ("300 gp", 300, False),
        ("1,200GP and 1,000 sp", 1_300, False),
        ("50 gold pieces", 50, False),
        ("a crown worth 900 gp", 900, False),
        ("2 silver cups", 0, True),
        ("a sword +1", 0, True),
    ],
)
def test_the_sums_in_a_referees_words_are_gold(book, words, gold, is_a_thing):
    haul = Haul().with_prize(read_prize(words, book, "other find"))
    assert (haul.gold, bool(haul.things)) == (gold, is_a_thing)
