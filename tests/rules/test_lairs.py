from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.rules.atlas.ground import TERRAINS, Hex
from bot.rules.bestiary import BESTIARY
from bot.rules.grid import Coord
from bot.rules.lairs.bands import (
    number_wandering,
    ranges_overlap,
    who_is_met,
    with_band,
    with_bands,
    with_survivors_home,
    within_earshot,
)
from bot.rules.lairs.lair import (
    Band,
    Lair,
    Retinue,
    held_by_survivors,
    roll_lair,
    roll_lair_count,
    with_bands_home,
)
from bot.rules.wounds import Wound, still_wounded
from tests.support.dice import exact_odds, scripted, seeded

HILLS = Hex(at=Coord(3, 4), terrain="hills")


def lair_of(population, *bands, creature="troll"):
    return Lair(
        id=1,
        at=HILLS.at,
        creature=creature,
        population=population,
        strength=population,
        plot=1,
        bands=bands or None,
    )


def test_ten_mile_hexes_average_two_and_a_half_lairs(book):
    odds = exact_odds(lambda dice: roll_lair_count(10, book, dice))
    assert odds == dict.fromkeys(range(6), Fraction(1, 6))
    assert sum(count * chance for count, chance in odds.items()) == Fraction(5, 2)


@pytest.mark.parametrize("miles", [6, 5])
def test_most_small_hexes_have_no_lair(book, miles):
    odds = exact_odds(lambda dice: roll_lair_count(miles, book, dice))
    assert odds == {0: Fraction(6, 10)} | dict.fromkeys(range(1, 5), Fraction(1, 10))


@pytest.mark.parametrize(("miles", "most"), [(10, 5), (6, 4)])
def test_an_inhabited_hex_rolls_again_for_none(book, miles, most):
    odds = exact_odds(lambda dice: roll_lair_count(miles, book, dice, inhabited=True))
    assert odds == dict.fromkeys(range(1, most + 1), Fraction(1, most))


@pytest.mark.parametrize(
    ("population", "tenths_out", "home"),
    [(6, 1, 5), (3, 6, 1), (2, 1, 1), (15, 1, 13), (100, 4, 60), (1, 6, 1)],
    ids=[
        "six trolls",
        "three owlbears",
        "one is always out",
        "halves round up",
        "a crowd",
        "a lone creature",
    ],
)
def test_how_many_are_at_home(book, population, tenths_out, home):
    assert with_bands(lair_of(population), book, scripted(tenths_out)).at_home == home


def test_a_six_splits_a_band_and_a_third_puts_it_over_a_day_away(book):
    lair = with_bands(lair_of(10), book, scripted(5, 6, 2, 1, 6, 6, 4, 3, 2))
    assert lair.bands == (Band(3, 2, "north", 1), Band(1, None, "south", 2), Band(1, 3, "north-east", 3))


def test_a_single_creature_rolls_again_and_does_not_split(book):
    assert with_bands(lair_of(2), book, scripted(1, 6, 4, 1)).bands == (Band(1, 4, "north", 1),)


def test_the_party_is_at_the_lair_on_its_percentage_and_otherwise_meets_any_near_band(book):
    lair = lair_of(10, Band(1, 2, "north", 1), Band(3, 5, "south", 2), Band(2, None, "south", 3))
    odds = exact_odds(lambda dice: who_is_met(lair, book[BESTIARY]["ogre"], dice).count)
    assert odds == {4: Fraction(30, 100), 1: Fraction(35, 100), 3: Fraction(35, 100)}


def test_with_no_band_to_meet_it_is_a_straggler(book):
    lair = lair_of(10, Band(3, None, "north", 1), Band(2, 0, "south", 2))
    met = who_is_met(lair, book[BESTIARY]["troll"], scripted(51))
    assert (met.how, met.count) == ("straggler", 1)


def test_a_lone_creature_is_wherever_it_is_met(book):
    hydra = book[BESTIARY]["hydra"]
    lair = with_bands(roll_lair(1, HILLS, hydra, book, seeded(1)), book, seeded(1))
    odds = exact_odds(lambda dice: (met := who_is_met(lair, hydra, dice)).count == 1 and met.how)
    assert odds == {"at home": Fraction(1, 4), "together": Fraction(3, 4)}


def test_bands_at_one_spot_hear_each_other_and_those_turned_back_come_home(book):
    bands = Band(1, 2, "north", 1), Band(3, 2, "north", 2), Band(2, 2, "south", 3), Band(4, 0, "south", 4)
    lair, troll = lair_of(12, *bands), book[BESTIARY]["troll"]
    assert within_earshot(lair, who_is_met(lair, troll, scripted(99, 1))) == 3
    assert within_earshot(lair, who_is_met(lair, troll, scripted(99, 3))) == 0
    assert within_earshot(lair, who_is_met(lair, troll, scripted(1))) == 4


def test_creatures_with_no_percentage_in_lair_have_no_site_and_are_met_together(book):
    skeleton = book[BESTIARY]["skeleton"]
    lair = with_bands(roll_lair(1, HILLS, skeleton, book, scripted(5, 5, 5)), book, seeded(0))
    assert (lair.plot, lair.site, lair.hoard, lair.bands) == (None, "", None, ())
    assert who_is_met(lair, skeleton, seeded(0)).count == 15


def test_a_lair_has_leaders_young_prisoners_and_a_hoard_as_its_kind_does(book):
    orcs = roll_lair(1, HILLS, book[BESTIARY]["orc"], book, scripted(7, 1, 2, 3), population=120)
    assert (orcs.plot, orcs.site, orcs.young, orcs.prisoners) == (7, "a cave", 24, 8)
    assert orcs.retinue == Retinue("leaders", "ogre", 2)
    ogres = roll_lair(1, HILLS, book[BESTIARY]["ogre"], book, seeded(0), population=18)
    assert ogres.retinue is None
    assert ogres.hoard.gold >= 1_000


def test_a_wizard_brings_two_to_twelve_followers(book):
    lairs = [roll_lair(1, HILLS, book[BESTIARY]["wizard"], book, seeded(seed)) for seed in range(200)]
    assert {lair.retinue.count for lair in lairs} == set(range(2, 13))


def test_every_creature_can_found_a_lair_on_every_ground(book):
    dice = seeded(0)
    for creature in book[BESTIARY].creatures:
        for terrain in TERRAINS:
            lair = roll_lair(1, replace(HILLS, terrain=terrain), creature, book, dice)
            assert 1 <= lair.population <= creature.most_appearing
            assert bool(lair.site) == bool(lair.plot) == bool(creature.lair)


def test_wanderers_are_a_share_of_the_number_appearing(book):
    bestiary = book[BESTIARY]
    assert number_wandering(bestiary["orc"], book, scripted(5, 5, 5, 3)) == 45
    assert number_wandering(bestiary["troll"], book, scripted(1, 1, 1)) == 1
    assert number_wandering(bestiary["skeleton"], book, scripted(5, 5, 5, 1)) == 15


def test_trolls_and_gnolls_one_hex_apart_overlap(book):
    troll, gnoll = book[BESTIARY]["troll"], book[BESTIARY]["gnoll"]
    assert [ranges_overlap(troll, gnoll, miles) for miles in (10, 21, 30)] == [True, True, False]


def test_losses_come_off_the_band_and_the_lair_and_the_broken_run_home():
    band = Band(4, 2, "north", 1)
    lair = with_band(lair_of(10, band), band, 1, ())
    assert (lair.population, lair.bands[0].size, lair.at_home) == (7, 1, 6)
    assert with_band(lair, band, 4, ()) == lair_of(10, band)
    lair = with_bands_home(lair, lair.bands)
    assert (lair.population, lair.bands, lair.at_home) == (7, (), 7)


def test_survivors_return_to_an_emptied_home_with_their_wounds():
    lair = lair_of(4, Band(4, 2, "north", 1, (Wound(9, 2, 0),)))
    assert lair.at_home == 0
    for after in (with_survivors_home(lair), held_by_survivors(lair)):
        assert (after.at_home, after.wounded) == (4, (Wound(9, 2, 0),))


def test_wounds_heal_a_point_a_day_after_the_first(book):
    lost = [[each.lost for each in still_wounded((Wound(9, 3, 10),), day, book)] for day in range(10, 15)]
    assert lost == [[3], [3], [2], [1], []]


@given(population=st.integers(1, 10_000), seed=st.integers(0, 10**6), sizes=st.lists(st.integers(0, 500)))
def test_bands_always_add_up_to_the_population(book, population, seed, sizes):
    dice = seeded(seed)
    lair = with_bands(lair_of(population), book, dice)
    assert lair.at_home >= 1
    assert bool(lair.bands) == (population > 1)
    for size in sizes:
        before, lair = lair, with_band(lair, dice.pick(lair.bands), size, ()) if lair.bands else lair
        assert all(band.size > 0 for band in lair.bands)
        assert lair.at_home == before.at_home
        assert held_by_survivors(lair) == lair
