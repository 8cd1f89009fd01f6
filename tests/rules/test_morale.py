import pytest
from msgspec.structs import replace

from bot.rules.bestiary import BESTIARY
from bot.rules.encounters.approach import roll_reaction
from bot.rules.fight.groups import after_kills, after_wounds, with_members
from bot.rules.morale import after_check, can_be_caught, check_due, check_morale
from tests.support.dice import exact_odds, scripted
from tests.support.fights import group_of


def causes_of_kills(book, group, *kills, rules="bx"):
    causes = []
    for count in kills:
        group, cause = check_due(after_kills(group, count), rules, book)
        causes.append(cause)
    return causes


def test_the_score_holds_and_one_more_breaks(book):
    assert check_morale(8, "bx", book, scripted(4, 4)).holds
    assert not check_morale(8, "bx", book, scripted(4, 5)).holds
    assert check_morale(8, "bx", book, scripted(4, 5), modifier=1).holds


@pytest.mark.parametrize(("score", "modifier", "holds"), [(2, 2, False), (12, -2, True)])
def test_two_and_twelve_take_no_roll_whatever_the_modifier(book, score, modifier, holds):
    dice = scripted()
    assert check_morale(score, "bx", book, dice, modifier).holds == holds
    assert not dice.rolled


@pytest.mark.parametrize(("rules", "dc"), [("shadowdark", 15), ("5e", 10)])
def test_the_d20_rules_hold_on_the_dc(book, rules, dc):
    assert check_morale(8, rules, book, scripted(dc - 3), modifier=3).holds
    assert not check_morale(8, rules, book, scripted(dc - 1)).holds


@pytest.mark.parametrize("rules", ["bx", "shadowdark", "5e"])
def test_the_chance_given_is_the_enumerated_one(book, rules):
    for score in range(2, 13):
        for modifier in range(-2, 3):

            def check(dice, score=score, modifier=modifier):
                return check_morale(score, rules, book, dice, modifier)

            assert exact_odds(lambda dice: check(dice).holds).get(True, 0) == check(scripted()).chance


def test_a_group_checks_at_its_first_death_and_at_half(book):
    orcs = group_of("orc", 7)
    assert causes_of_kills(book, orcs, 1, 1, 1, 1, 1) == ["first death", None, None, "heavy losses", None]
    assert causes_of_kills(book, orcs, 4, 1) == ["heavy losses", None]
    assert causes_of_kills(book, orcs, 1, 3, rules="5e") == [None, "heavy losses"]
    assert causes_of_kills(book, orcs, 7) == [None]
    assert causes_of_kills(book, replace(orcs, holds=2), 1, 3) == [None, None]


def test_a_clerics_work_brings_no_check(book):
    assert check_due(group_of("ghoul", 2, destroyed=5, fled=2), "bx", book)[1] is None


@pytest.mark.parametrize(
    ("rules", "expected"),
    [("bx", ["first wound", None, None, "grave wounds"]), ("shadowdark", [None, "grave wounds", None, None])],
)
def test_a_lone_creature_checks_by_its_wounds(book, rules, expected):
    ogre, causes = with_members(group_of("ogre", 1, hit_points=16), 1), []
    for damage in (7, 1, 3, 1):
        ogre, cause = check_due(after_wounds(ogre, [(ogre.members[0], damage)]), rules, book)
        causes.append(cause)
    assert causes == expected


def test_the_broken_flee_or_surrender_if_cornered(book):
    broken = check_morale(2, "bx", book, scripted())
    assert after_check(group_of("orc", 5), broken).fled == 5
    assert after_check(group_of("orc", 5, cornered=True), broken).captured == 5


def test_only_a_faster_party_catches_them(book):
    assert [can_be_caught(book[BESTIARY]["orc"], speed) for speed in (6, 9, 12)] == [False, False, True]
    assert not can_be_caught(book[BESTIARY]["gargoyle"], 12)


def test_reactions(book):
    moods = [roll_reaction(book, scripted(), entered=total).mood.result for total in range(2, 13)]
    assert moods == ["attacks", *["hostile"] * 3, *["uncertain"] * 3, *["peaceable"] * 3, "friendly"]
