from fractions import Fraction

import pytest

from bot.rules.bestiary import BESTIARY
from bot.rules.dungeon.fitting import reachable
from bot.rules.dungeon.rooms import Address, Exit, Room, key_order, read_label
from bot.rules.dungeon.walking import check_turns
from bot.rules.errors import Refusal
from bot.rules.foes import Foes, read_losses
from tests.support.dice import exact_odds, scripted


def room(label, *doors):
    return Room(dungeon="D", level=1, label=label, exits=tuple(Exit(Address(1, to), "open") for to in doors))


@pytest.fixture
def losses(book):
    bestiary, mixed = book[BESTIARY], [("ogre", 3), ("goblin", 1200)]
    return lambda typed: read_losses(typed, [Foes(*each) for each in mixed], bestiary)


def test_labels_are_tidied_and_sort_as_a_reader_expects():
    labels = [read_label(typed) for typed in ["Crypt", "#12a", "Room 012", " altar  room ", "2"]]
    in_order = sorted(map(room, labels), key=key_order)
    assert [each.label for each in in_order] == ["2", "12", "12a", "altar room", "Crypt"]


def test_rooms_are_reached_nearest_first_and_once_despite_loops():
    rooms = [room("1", "2", "3"), room("2", "1", "4"), room("3", "1", "4"), room("4", "2", "3"), room("5")]
    found = reachable(rooms[0], {each.address: each for each in rooms}.get)
    assert [(each.label, len(route)) for each, route in found] == [("2", 1), ("3", 1), ("4", 2)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", {}),
        ("0", {}),
        ("All", {0: None, 1: None}),
        ("1,203", {0: 3, 1: 1200}),
        ("30", {1: 30}),
        ("2 ogres, 2 ogres", {0: 4}),
        ("2 Ogres and 1,000 goblns", {0: 2, 1: 1000}),
        ("1 ogre,5 goblins", {0: 1, 1: 5}),
        ("all the ogres", {0: None}),
    ],
)
def test_losses_are_read_as_typed(losses, typed, expected):
    assert losses(typed) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2", "which kind"), ("1 troll", "troll"), ("-1", "cannot read")],
)
def test_unclear_or_impossible_losses_are_refused(losses, typed, cause):
    with pytest.raises(Refusal, match=cause):
        losses(typed)


@pytest.mark.parametrize(
    ("danger", "lit_for", "checks"),
    [("1974", 0, 3), ("unsafe", 3, 1), ("risky", 3, 1), ("deadly", 3, 3), ("unsafe", 0, 3), ("unsafe", 1, 2)],
)
def test_the_chance_of_wanderers_in_three_turns(book, danger, lit_for, checks):
    odds = exact_odds(lambda dice: check_turns(3, danger, book, dice, lit_for=lit_for).met)
    assert odds[False] == Fraction(5, 6) ** checks


def test_1974_wanderers_come_on_a_six_and_shadowdarks_on_a_one(book):
    assert check_turns(9, "1974", book, scripted(1, 6), lit_for=9).turns == 2
    assert check_turns(9, "risky", book, scripted(6, 1), lit_for=9).turns == 4
