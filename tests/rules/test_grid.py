import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.grid import Coord, Grid, opposite, read_coord

coords = st.builds(Coord, st.integers(0, 999), st.integers(0, 999))
grids = st.builds(Grid, st.booleans())


@pytest.mark.parametrize("typed", ["0304", "03.04", "3,4", "3 4", " 3, 4 "])
def test_spellings_of_one_hex(typed):
    assert read_coord(typed) == Coord(3, 4)


@pytest.mark.parametrize("typed", ["", "304", "north", "3,4,5", "-1,4"])
def test_an_unreadable_hex_is_refused(typed):
    with pytest.raises(Refusal, match="column then its row"):
        read_coord(typed)


def test_odd_columns_sit_higher_unless_the_even_ones_are_raised():
    assert Grid().step(Coord(3, 4), "north-east") == Coord(4, 3)
    assert Grid().step(Coord(4, 4), "north-east") == Coord(5, 4)
    assert Grid(even_raised=True).step(Coord(3, 4), "north-east") == Coord(4, 4)


@given(grids, coords)
def test_a_step_is_one_hex_and_can_be_retraced(grid, start):
    assert read_coord(str(start)) == start
    for direction, there in grid.neighbours(start).items():
        assert grid.distance(start, there) == 1
        assert grid.step(there, opposite(direction)) == start


@given(grids, st.integers(0, 6))
def test_a_radius_holds_every_hex_that_near(grid, radius):
    centre = Coord(31, 30)
    near = {
        Coord(c, r)
        for c in range(20, 42)
        for r in range(20, 42)
        if grid.distance(centre, Coord(c, r)) <= radius
    }
    assert set(grid.within(centre, radius)) == near
    assert len(near) == 1 + 3 * radius * (radius + 1)
