from hypothesis import given
from hypothesis import strategies as st

from bot.rules.atlas.charts import frame_known, tile_of
from bot.rules.atlas.ground import Hex
from bot.rules.grid import Coord, Grid, opposite

GRID, MIDDLE = Grid(), Coord(10, 10)


def rivers(*hexes, grid=GRID):
    known = {each.at: each for each in hexes}
    return {each.at: tile_of(each, known.get, grid).river for each in hexes}


def river(at, *sides):
    return Hex(at=at, terrain="open", river=True, river_sides=sides)


def test_rivers_side_by_side_keep_the_courses_they_were_given():
    east = GRID.step(MIDDLE, "north-east")
    assert set(rivers(river(MIDDLE, "north", "south"), river(east, "north", "south")).values()) == {
        ("north", "south")
    }


def test_a_river_with_no_course_joins_the_next_and_runs_to_water():
    north, lake = GRID.step(MIDDLE, "north"), Hex(at=GRID.step(MIDDLE, "south"), terrain="water", river=True)
    assert rivers(river(MIDDLE), river(north), lake) == {
        MIDDLE: ("north", "south"),
        north: ("south",),
        lake.at: None,
    }


def test_three_rivers_that_touch_make_no_ring():
    three = [MIDDLE, GRID.step(MIDDLE, "north"), GRID.step(MIDDLE, "north-east")]
    assert sorted(map(len, rivers(*map(river, three)).values())) == [1, 1, 2]


@given(st.booleans(), st.sets(st.integers(0, 18)))
def test_guessed_courses_meet_at_both_ends_and_leave_no_neighbour_cut_off(even_raised, chosen):
    grid = Grid(even_raised)
    places = [at for index, at in enumerate(grid.within(MIDDLE, 2)) if index in chosen]
    sides = rivers(*map(river, places), grid=grid)
    for at in places:
        assert all(opposite(way) in sides[grid.step(at, way)] for way in sides[at])
        assert bool(sides[at]) == any(there in sides for there in grid.neighbours(at).values())


def test_a_small_map_is_framed_whole_and_a_large_one_around_the_party():
    party = Coord(2, 2)
    small = {Coord(column, row) for column in range(1, 21) for row in range(1, 11)}
    assert set(frame_known(GRID, small, party, None, border=0).hexes) == small
    large = {Coord(column, row) for column in range(1, 41) for row in range(1, 11)}
    assert frame_known(GRID, large, party, None, border=0).centre == party


def test_far_apart_hexes_are_not_framed_by_the_nothing_between_them():
    known = {Coord(1, 1), Coord(90, 90)}
    assert frame_known(GRID, known, None, None, border=0).centre in known
