"""Treasure in a referee's words."""

import re

import pytest

from bot.rules.party.prizes import read_prize
from bot.rules.party.things import known_name


@pytest.mark.parametrize(
    ("words", "gold", "experience", "things"),
    [
        ("4 garnets (25 gp each)", 100, 0, {}),
        ("four garnets, 25gp apiece", 100, 0, {}),
        ("a dozen pearls at 10 gp", 120, 0, {}),
        ("3 x 50 gp", 150, 0, {}),
        ("3 gems worth 300 gp", 300, 0, {}),
        ("2 rubies each worth 500 gp, and 3 opals (10 gp each)", 1_030, 0, {}),
        ("20 pp", 100, 0, {}),
        ("20 pp (200 gp)", 200, 0, {}),
        ("30 electrum pieces & 500 cp", 25, 0, {}),
        ("600 xp", 0, 600, {}),
        ("1,200 XP and 50 gold", 50, 1_200, {}),
        ("100 gp reward", 100, 0, {}),
        ("In a chest, 300 gp and a silver key", 300, 0, {"a silver key": 1}),
        ("a sword +1 (worth 500 gp)", 0, 0, {"sword +1": 1}),
        ("a map to the 1000 gp hoard", 0, 0, {"a map to the 1000 gp hoard": 1}),
        ("50 gp in a box with a key", 50, 0, {"50 gp in a box with a key": 1}),
        ("two 100 gp gems, 2 50gp pearls, gems 10gp x4, 3x5 gp", 355, 0, {}),
        ("3 gems (10, 50, 100 gp); gems: 1, 2 and 3 gp", 166, 0, {}),
        ("paid 20 gp toll, - 5 gp", -25, 0, {}),
        ("gold and ruby necklace (800 gp), ruby, 500 gp", 1_300, 0, {}),
        ("+1 sword, healing potion x2", 0, 0, {"sword +1": 1, "potion of healing": 2}),
        ("2 vials of holy water and a week's rations", 0, 0, {"holy water": 2, "ration": 7}),
        ("scroll of fire ball and sleep", 0, 0, {"scroll of two spells": 1}),
        (
            "6 torches, oil and 2 potions of healing",
            0,
            0,
            {"torch": 6, "flask of oil": 1, "potion of healing": 2},
        ),
        ("sword +1, +3 against trolls", 0, 0, {"sword +1, +3 against trolls": 1}),
        ("bread, cheese and a note", 0, 0, {"bread, cheese and a note": 1}),
    ],
)
def test_a_referees_words_are_read_as_they_are_meant(book, words, gold, experience, things):
    prize = read_prize(words, book)
    assert (
        prize.gold,
        prize.experience,
        {each.name.partition(": ")[0]: each.count for each in prize.things},
    ) == (
        gold,
        experience,
        things,
    )


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("2 unknown potions of healing", 2),
        ("unknown +2 sword", 1),
        ("an unidentified amulet of lichdom", 1),
        ("sword +2 (unidentified)", 1),
        ("unknown sword +1, +3 vs dragons", 1),
        ("unknown ring of protection +1 worth 500 gp", 1),
        ("unknown mirror", 1),
    ],
)
def test_whatever_is_said_to_be_unknown_is_kept_from_players(book, words, count):
    prize = read_prize(words, book)
    assert (prize.gold, [known_name(each, book).split()[0] for each in prize.things]) == (
        0,
        ["unknown"] * count,
    )
    assert not re.search(r"[0-9]| of ", known_name(prize.things[0], book))
