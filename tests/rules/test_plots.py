from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.shipped import shipped_tables
from bot.rules.atlas.ground import TERRAINS
from bot.rules.atlas.plots import (
    OTHER_AREAS,
    PLOT_NUMBERS,
    SWAMP_AREAS,
    areas,
    cell,
    distance_squared,
    on_edge,
    plot_from,
    roll_plot,
    roll_plots,
    spread,
)
from bot.rules.dice import Dice
from bot.rules.grid import Coord
from bot.rules.tables import Rulebook
from tests.support.dice import Script, exact_odds, scripted, seeded

BOOK = Rulebook(shipped_tables())
AT = Coord(3, 4)
plots = st.integers(1, 88)


def of(rolled, terrain):
    return {plot for plot in PLOT_NUMBERS if rolled.ground[plot - 1] == terrain}


def swamp(*hundreds, edges=()):
    script = Script()
    script.queue(*hundreds, sides=100)
    script.queue(*edges, sides=6)
    return roll_plots(AT, "swamp", BOOK, Dice(script))


def test_88_plots_in_reading_order_12_across_and_10_high():
    assert [sum(cell(plot)[1] == row for plot in PLOT_NUMBERS) for row in range(10)] == [
        6,
        8,
        8,
        10,
        12,
        12,
        10,
        8,
        8,
        6,
    ]
    assert [cell(plot) for plot in (1, 7, 33, 44, 88)] == [(3, 0), (2, 1), (0, 4), (11, 4), (8, 9)]


def test_a_plot_roll_rolls_again_from_89():
    assert roll_plot(scripted(89, 100, 88)) == 88


def test_miles_become_plots_at_every_size_of_hex():
    assert plot_from(39, "north", 2, 10) == 19
    assert plot_from(39, "north", 1, 5) == 19
    assert plot_from(39, "south-east", 2, 10) == 53
    assert plot_from(39, "north", 3, 6) is None


def test_example_58_swamp_plots_around_plot_54():
    rolled = swamp(58, 54, 40, 8, edges=[6] * 30)
    wet = of(rolled, "swamp")
    assert (len(wet), len(areas(wet))) == (58, 1)
    assert max(distance_squared(54, plot) for plot in wet) <= min(
        distance_squared(54, plot) for plot in set(PLOT_NUMBERS) - wet
    )
    assert of(rolled, "open") == set(PLOT_NUMBERS) - wet
    assert not rolled.peopled


def test_example_20_then_9_is_woods_and_empty():
    rolled = swamp(58, 54, 20, 9, edges=[6] * 30)
    assert len(of(rolled, "woods")) == 30
    assert not rolled.peopled


def test_people_in_a_swamp_live_in_the_area_that_rolled_them():
    rolled = swamp(58, 54, 5, 5, edges=[6] * 30)
    assert rolled.peopled
    assert set(rolled.sites) <= of(rolled, "hills")


@pytest.mark.parametrize(("face", "joins"), [(3, False), (4, True)])
def test_an_edge_plot_joins_on_4_to_6(face, joins):
    assert any(map(on_edge, spread(54, 20, BOOK, Dice(lambda sides: face)))) == joins


def test_refused_plots_are_taken_if_the_count_needs_them():
    assert spread(1, 88, BOOK, Dice(lambda sides: 1)) == set(PLOT_NUMBERS)


def test_the_odds_of_a_swamps_areas():
    tenth = Fraction(1, 10)
    odds = exact_odds(lambda dice: BOOK[SWAMP_AREAS].roll(dice).terrain)
    assert odds == {"hills": tenth, "woods": tenth, "wooded hills": tenth, "open": 7 * tenth}
    assert BOOK.table(OTHER_AREAS.name).standing == "reconstruction"


@given(plots, plots, st.integers())
def test_ground_spreads_to_its_count_in_one_piece(start, count, seed):
    taken = spread(start, count, BOOK, seeded(seed))
    assert start in taken
    assert [len(area) for area in areas(taken)] == [count]


@settings(max_examples=150)
@given(st.sampled_from(TERRAINS), st.integers())
def test_plots_are_complete_and_the_hexs_own_terrain_is_connected(terrain, seed):
    rolled = roll_plots(AT, terrain, BOOK, seeded(seed))
    own = of(rolled, terrain)
    assert len(rolled.ground) == 88
    assert set(rolled.ground) <= set(TERRAINS)
    assert rolled.start in own
    assert len(areas(own)) == 1
    assert len(own) == rolled.spread if terrain == "swamp" else len(own) >= max(rolled.spread, 45)
    assert all(
        len({rolled.ground[plot - 1] for plot in area}) == 1 for area in areas(set(PLOT_NUMBERS) - own)
    )
    assert len(set(rolled.sites)) == len(rolled.sites)
