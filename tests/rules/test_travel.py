from fractions import Fraction

import pytest

from bot.rules.atlas.ground import Hex
from bot.rules.grid import DIRECTIONS, Coord, Grid
from bot.rules.travel import (
    TRAIL_LENGTH,
    Party,
    days_to_enter,
    find_route,
    read_bearing,
    roll_astray,
    steps_along,
    straight_line,
)
from tests.atlas.maps import GRID
from tests.support.dice import exact_odds

HERE = Coord(10, 10)


@pytest.mark.parametrize(
    ("terrain", "days"),
    [
        ("open", 1),
        ("woods", 2),
        ("desert", 2),
        ("hills", 2),
        ("wooded hills", 2),
        ("mountain", 3),
        ("swamp", 3),
    ],
)
def test_days_by_terrain_mode_and_width(book, terrain, days):
    hex_ = Hex(at=HERE, terrain=terrain, river=True)
    assert days_to_enter(hex_, "foot", 10, book) == days
    assert days_to_enter(hex_, "mounted", 10, book) == days / 2
    assert days_to_enter(hex_, "foot", 6, book) == pytest.approx(days * 0.6)
    assert days_to_enter(hex_, "boat", 5, book) == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("terrain", "river", "sixths"),
    [
        ("open", False, 1),
        ("swamp", True, 1),
        ("woods", False, 2),
        ("mountain", False, 2),
        ("desert", False, 3),
    ],
)
def test_the_chance_of_getting_lost_is_shared_by_the_six_directions(book, terrain, river, sixths):
    odds = exact_odds(lambda dice: roll_astray(Hex(at=HERE, terrain=terrain, river=river), book, dice))
    assert odds == {None: Fraction(6 - sixths, 6)} | dict.fromkeys(DIRECTIONS, Fraction(sixths, 36))


@pytest.mark.parametrize(
    ("typed", "bearing"),
    [
        ("n", ("north", 1)),
        ("NE", ("north-east", 1)),
        ("South West", ("south-west", 1)),
        ("northwest", ("north-west", 1)),
        ("3 hexes south", ("south", 3)),
        ("e 2", ("east", 2)),
        ("0304", None),
        ("Newton", None),
    ],
)
def test_reading_a_bearing(typed, bearing):
    assert read_bearing(typed) == bearing


@pytest.mark.parametrize("grid", [Grid(), Grid(even_raised=True)])
@pytest.mark.parametrize(("bearing", "across"), [("east", 1), ("west", -1)])
def test_east_and_west_keep_to_the_row(grid, bearing, across):
    at = HERE
    for count, way in enumerate(steps_along(grid, HERE, bearing, 4), 1):
        at = grid.step(at, way)
        assert at == Coord(10 + count * across, 10)


def test_with_nothing_in_the_way_a_route_is_as_short_as_the_distance():
    for end in GRID.within(HERE, 6):
        assert len(find_route(GRID, HERE, end, lambda at, way: True)) == GRID.distance(HERE, end)
        assert len(list(straight_line(GRID, HERE, end))) == GRID.distance(HERE, end)


def test_the_search_for_a_route_gives_up():
    island = Coord(500, 505)
    assert find_route(GRID, Coord(500, 500), island, lambda at, way: GRID.step(at, way) != island) is None


def test_trails_are_bounded():
    party = Party().placed(Coord(0, 0))
    for row in range(1, 500):
        party = party.moved(Hex(at=Coord(0, row), terrain="open"), Coord(1, row))
    assert len(party.trail) == len(party.believed_trail) == TRAIL_LENGTH
    assert (party.trail[-1], party.believed_trail[-1]) == ((0, 499), (1, 499))
    assert len(party.sketches) <= 200
