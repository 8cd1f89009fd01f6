from fractions import Fraction

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.formats.shipped import shipped_tables
from bot.rules.bestiary import BESTIARY
from bot.rules.errors import Refusal
from bot.rules.tables import Rulebook
from bot.rules.treasure.hoards import Hoard, Lot, gem_value, jewelry_value, lair_hoard, roll_hoard, room_hoard
from tests.support.dice import exact_odds, scripted, seeded

NO = 100


def test_every_treasure_text_in_the_bestiary_is_read(book):
    left_to_the_referee = {"L", "U", "V", "U + V"}  # B/X's types, which 1974's table lacks
    for text in {creature.treasure for creature in book[BESTIARY].creatures} - {"", *left_to_the_referee}:
        hoards = [roll_hoard(text, book, seeded(seed)) for seed in range(10)]
        assert any(hoard.value for hoard in hoards), text
        assert not any(hoard.unread for hoard in hoards), text


def test_a_type_rolls_each_column_by_its_chance(book):
    copper, silver, gold, gems = (10, 5), (16,), (60, 2), (30, 2, 26, 2, 75, 2)
    hoard = roll_hoard("D", book, scripted(*copper, *silver, *gold, *gems, 31, 21, 4))
    assert hoard == Hoard(copper=5000, gold=2000, gems=(Lot(2, "garnets", 100),), value=2300)


def test_coins_are_added_to_a_type(book):
    assert roll_hoard("1,000 gp + C", book, scripted(NO, 1, 3, NO, NO, NO)).value == 1300


def test_coins_each_are_by_the_head(book):
    assert roll_hoard("1-6 gp each", book, scripted(1, 2, 6), population=3).gold == 9
    assert lair_hoard(book[BESTIARY]["goblin"], 40, book, scripted(*[3] * 20)).gold == 120


@pytest.mark.parametrize(("ogres", "gold"), [(3, 286), (7, 667), (11, 1000), (18, 1000)])
def test_a_lair_under_the_mean_has_a_hoard_in_proportion(book, ogres, gold):
    assert lair_hoard(book[BESTIARY]["ogre"], ogres, book, scripted(*[NO] * 5)) == Hoard(
        gold=gold, value=gold
    )


def test_what_cannot_be_read_is_kept_in_words(book):
    assert roll_hoard("Qx5, 20 GP", book, seeded(0)) == Hoard(gold=20, value=20, unread="Qx5")
    assert not roll_hoard("Nil", book, seeded(0))


@given(st.text() | st.text("0123456789d-x+, ABHgpsceah", max_size=30), st.integers(0, 10_000))
def test_no_text_is_refused(text, population):
    assert roll_hoard(text, Rulebook(shipped_tables()), seeded(0), population=population).value >= 0


def test_gem_values_have_the_printed_odds(book):
    shares = {10: 50, 50: 85, 100: 265, 500: 125, 1000: 65, 5000: 10}
    assert exact_odds(lambda dice: gem_value(book, dice)) == {v: Fraction(n, 600) for v, n in shares.items()}


def test_jewelry_has_the_printed_mean(book):
    odds = exact_odds(lambda dice: jewelry_value(book, dice))
    assert sum(value * chance for value, chance in odds.items()) == 210 + 2100 + 1100


@pytest.mark.parametrize(("level", "silver"), [(1, 600), (3, 1200), (4, 6000), (12, 30_000), (50, 60_000)])
def test_a_room_uses_the_row_for_its_level(book, level, silver):
    assert room_hoard(level, book, scripted(6, *[NO] * 4)) == Hoard(silver=silver, value=silver // 10)


def test_magic_is_drawn_as_the_type_says(book):
    for seed in range(20):
        hoard = roll_hoard("F", book, scripted(*[NO] * 4, 35, seed=seed))
        assert len(hoard.magic) + len(hoard.maps) == 5
        assert "scroll" in hoard.magic[-1]
        assert not any("sword" in item for item in hoard.magic)


def test_the_greatest_hoards_are_stored_small(book):
    assert max(len(msgspec.json.encode(roll_hoard("H", book, seeded(seed)))) for seed in range(100)) < 1100


def test_a_house_table_that_asks_for_unknown_magic_is_refused(book):
    house = replace(book.table("treasure-types"), rows=(("Z", "", "", "", "", "", "50% 2 relics"),))
    with pytest.raises(Refusal, match="relics"):
        Rulebook(book.shipped, {house.name: house}.get).check(house.name)
