from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.formats.shipped import shipped_tables
from bot.rules.atlas.ground import TERRAINS, Hex, read_terrain, roll_terrain
from bot.rules.atlas.map_builder import RIVERS, MapBuilder
from bot.rules.errors import Refusal
from bot.rules.grid import Coord, Grid
from bot.rules.tables import Rulebook
from tests.atlas.maps import GRID, assert_rivers_join
from tests.support.dice import exact_odds, scripted, seeded

MIDDLE = Coord(50, 50)


def rolled(book, radius, seed, *, regions=False):
    survey = MapBuilder(lambda at: None, GRID, book, seeded(seed))
    survey.roll(list(GRID.within(MIDDLE, radius)), regions=regions)
    return survey.changed


def test_a_new_hex_has_the_odds_of_the_d10(book):
    tenths = {"woods": 2, "hills": 2, "wooded hills": 2, "open": 3, "swamp": 1}
    assert exact_odds(lambda dice: roll_terrain(book, dice)) == {
        terrain: Fraction(count, 10) for terrain, count in tenths.items()
    }


def test_in_a_region_half_of_new_hexes_copy_a_neighbour(book):
    odds = exact_odds(lambda dice: roll_terrain(book, dice, ["desert", "mountain"]))
    assert (odds["desert"], odds["mountain"], odds["swamp"]) == (0.25, 0.25, Fraction(1, 20))


def test_regions_make_neighbours_alike(book):
    def alike(hexes):
        pairs = [(at, there) for at in hexes for there in GRID.neighbours(at).values() if there in hexes]
        return sum(hexes[at].terrain == hexes[there].terrain for at, there in pairs) / len(pairs)

    assert alike(rolled(book, 12, 1, regions=True)) > alike(rolled(book, 12, 1)) + 0.1


def test_rivers_leave_the_odds_of_a_whole_map_alone(book):
    hexes = rolled(book, 25, 1)
    shares = Counter(hex_.terrain for hex_ in hexes.values())
    assert shares["hills"] / len(hexes) == pytest.approx(0.2, abs=0.025)
    assert shares["open"] / len(hexes) == pytest.approx(0.3, abs=0.025)
    assert 0.03 < sum(hex_.river for hex_ in hexes.values()) / len(hexes) < 0.2


@pytest.mark.parametrize("seed", range(3))
def test_every_river_rises_in_hills_and_runs_down_to_swamp_or_the_edge(book, seed):
    hexes = rolled(book, 12, seed)
    assert_rivers_join(hexes)

    def height(at):
        return book[RIVERS][hexes[at].terrain].height if at in hexes else 0

    def reaches_an_end(at, seen):
        if height(at) == 0:
            return True
        onward = [GRID.step(at, side) for side in hexes[at].river_sides]
        return any(
            reaches_an_end(to, seen | {at}) for to in onward if to not in seen and height(to) <= height(at)
        )

    wet = [hex_ for hex_ in hexes.values() if hex_.river]
    assert wet
    assert all(reaches_an_end(hex_.at, set()) for hex_ in wet)
    ends = {hex_.terrain for hex_ in wet if len(hex_.river_sides) == 1}
    assert ends <= {"hills", "wooded hills", "swamp"}


def test_a_river_that_left_the_map_runs_on_through_ground_no_higher(book):
    known = {MIDDLE: Hex(at=MIDDLE, terrain="open", river=True, river_sides=("north", "south"))}
    survey = MapBuilder(known.get, GRID, book, scripted(3, 5, 1))  # hills and wooded hills are rolled again
    survey.roll([Coord(50, 51)])
    new = survey.changed[Coord(50, 51)]
    assert (new.terrain, len(new.river_sides), new.river_sides[0]) == ("woods", 2, "north")


@settings(max_examples=60)
@given(
    st.integers(0, 1000),
    st.booleans(),
    st.lists(
        st.tuples(
            st.sampled_from(["roll", "stretch", "add", "remove", *TERRAINS]),
            st.integers(0, 4),
            st.integers(0, 4),
        ),
        min_size=10,
        max_size=40,
    ),
)
def test_rivers_join_up_and_known_ground_stays_however_a_map_is_made(seed, even_raised, steps):
    book, dice, grid, hexes = Rulebook(shipped_tables()), seeded(seed), Grid(even_raised), {}
    for step, *numbers in steps:
        at, survey = Coord(*numbers), MapBuilder(hexes.get, grid, book, dice)
        if step in TERRAINS and at not in hexes:
            survey.add(at, step)
        else:
            survey.roll([each for each in grid.within(at, int(step == "stretch")) if each not in hexes])
        if step in ("add", "remove"):
            (survey.add_river if step == "add" else survey.remove_river)(at)
        assert all(hexes[at].terrain == hex_.terrain for at, hex_ in survey.changed.items() if at in hexes)
        hexes |= survey.changed
        assert_rivers_join(hexes, grid)


@pytest.mark.parametrize(
    ("typed", "terrain"),
    [("Forest", "woods"), ("wooded-hills", "wooded hills"), ("mountians", "mountain"), ("sea", "water")],
)
def test_terrain_goes_by_its_common_names(typed, terrain):
    assert read_terrain(typed) == terrain


def test_a_house_table_must_cover_every_terrain():
    shipped = shipped_tables()
    short = replace(shipped["rivers"], rows=shipped["rivers"].rows[1:])
    with pytest.raises(Refusal, match="no row for mountain"):
        Rulebook(shipped, {"rivers": short}.get).check("rivers")
