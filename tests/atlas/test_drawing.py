import io
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import dist
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from bot.maps import water
from bot.maps.closeup import draw_plots
from bot.maps.lettering import Labeller, drawable, folded, words
from bot.maps.overland import HexMarks, draw_map
from bot.maps.palette import PAPER, RED, WASHES
from bot.maps.pen import bearing, moved, stamp
from bot.maps.sheet import ColourIndex
from bot.maps.symbols import SYMBOLS, symbol
from bot.maps.terrain import ON_A_HEX, scatter
from bot.rules.atlas.charts import (
    BandMark,
    Chart,
    LairSymbol,
    Mark,
    PlotChart,
    PlotMark,
    SettlementSymbol,
    Tile,
    frame_around,
)
from bot.rules.atlas.ground import TERRAINS
from bot.rules.grid import DIRECTIONS, Coord, Grid, opposite

GRID = Grid()


def crowded(centre, radius, grid=GRID):
    """Every terrain, symbol and set of river sides, with awkward names."""
    frame, symbols = frame_around(grid, centre, radius), list(SYMBOLS)
    names = ["W" * 80, "Ærø 🐉", "龍", "Saint Ælfric's Long Rest by the Water", ""]
    sides = [tuple(way for bit, way in enumerate(DIRECTIONS) if n >> bit & 1) for n in range(64)]
    tiles = [Tile(at, TERRAINS[n % 8], sides[n % 64], names[n % 5]) for n, at in enumerate(frame.hexes)]
    marks = [
        Mark(at, symbols[(n + k) % 13], names[k]) for n, at in enumerate(frame.hexes) for k in range(n % 5)
    ]
    return Chart(
        for_referee=True, grid=grid, hex_miles=5, frame=frame, tiles=tuple(tiles), marks=tuple(marks)
    )


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


@pytest.mark.parametrize(("centre", "radius"), [(Coord(0, 0), 0), (Coord(999, 999), 2), (Coord(99, 99), 5)])
def test_a_crowded_map_draws_anywhere_in_the_numbering(centre, radius):
    assert opened(draw_map(crowded(centre, radius))).width >= 1_200


def test_even_crowded_pictures_are_small_enough_for_a_phone():
    assert len(draw_map(crowded(Coord(20, 20), 6))) < 500 * 1024
    ground = tuple(TERRAINS[plot // 11] for plot in range(88))
    tile = Tile(Coord(5, 5), "woods", ("north", "south"))
    plots = PlotChart(for_referee=True, grid=GRID, hex_miles=5, tile=tile, ground=ground, marks=())
    assert len(draw_plots(plots)) < 160 * 1024


def test_256_colours_keep_every_wash_and_a_lone_small_mark():
    picture = Image.new("RGB", (2_400, 2_400), PAPER)
    for column, wash in enumerate(WASHES.values()):
        picture.paste(wash, (column * 300, 0, column * 300 + 300, 2_000))
    stamp(picture, symbol("party", 6), (1_000, 1_000))
    indexed = ColourIndex(picture).apply(picture).convert("RGB")
    assert {PAPER, RED, *WASHES.values()} <= {colour for _, colour in indexed.getcolors()}
    error = ImageChops.difference(picture, indexed).crop((992, 992, 1_008, 1_008))
    assert max(ImageStat.Stat(error).mean) < 5


def test_maps_drawn_at_once_are_the_same_as_one_drawn_alone():
    chart = crowded(Coord(7, 7), 1)
    with ThreadPoolExecutor(4) as pool:
        assert {*pool.map(draw_map, [chart] * 4)} == {draw_map(chart)}


@pytest.mark.parametrize("even_raised", [False, True])
def test_the_raised_column_is_drawn_higher(even_raised):
    chart = crowded(Coord(5, 5), 1, Grid(even_raised))
    odd, even = Tile(Coord(5, 5), "desert"), Tile(Coord(6, 5), "swamp")
    picture = opened(draw_map(replace(chart, tiles=(odd, even), marks=())))

    def top(terrain):
        apart = ImageChops.difference(picture, Image.new("RGB", picture.size, WASHES[terrain])).convert("L")
        rows = apart.point(lambda level: 255 * (level < 6)).resize((1, picture.height), Image.Resampling.BOX)
        return next(y for y, share in enumerate(rows.tobytes()) if 18 < share < 100)

    assert (top("swamp") < top("desert")) == even_raised


@pytest.mark.parametrize("way", DIRECTIONS)
def test_a_river_leaves_one_hex_where_it_enters_the_next(way):
    leaves, enters = water.course((way,), 0)[0][0], water.course((opposite(way),), 1)[0][0]
    assert dist(leaves, moved(enters, bearing(60 * DIRECTIONS.index(way), 3**0.5))) < 1e-9


def test_terrains_and_symbols_differ_in_shape_and_not_only_in_colour():
    def shapes(terrain, seed=1):
        return [(at, sprite.getchannel("A").tobytes()) for at, sprite in scatter(ON_A_HEX[terrain], 40, seed)]

    assert all(shapes(one) != shapes(other) for one, other in combinations(TERRAINS, 2))
    assert shapes("woods") == shapes("woods") != shapes("woods", 2)
    assert len({symbol(name, 20).convert("L").tobytes() for name in SYMBOLS}) == len(SYMBOLS)
    assert {*get_args(SettlementSymbol), *get_args(LairSymbol)} < set(SYMBOLS)


def test_accents_greek_and_cyrillic_are_drawn_and_what_cannot_be_is_left_out():
    name = "Château Łódź Ærø Ğış Việt Δράκος Чернолесье"
    assert drawable(name) == name
    assert drawable("Cha\u0302teau 🐉 龍") == "Château"
    assert words("Łódź", 30).tobytes() != words("Lodz", 30).tobytes()
    assert folded("Wolverhampton-upon-Sea") == "Wolverhampton-upon-Sea"
    assert folded("The Very Long and Winding Road Home") == "The Very Long\nand Winding…"


def test_a_label_takes_the_next_free_spot_or_is_left_out():
    labeller, label = Labeller(Image.new("RGB", (400, 400))), words("Ashford", 30)
    spots = [(5, 5), (130, 130), (150, 135), (130, 200)]
    assert [labeller.put(label, spots, 30) for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize("terrain", TERRAINS)
def test_plots_draw_for_every_terrain(terrain):
    index = TERRAINS.index(terrain)
    bands = tuple(BandMark(10_000, 5, way) for way in DIRECTIONS)
    marks = tuple(PlotMark(88, name, "W" * 80, bands) for name in list(SYMBOLS)[:index])
    ground = (terrain,) * 80 + (TERRAINS[index - 1],) * 8
    tile = Tile(Coord(0, 999), terrain, DIRECTIONS[:index] if index < 7 else None)
    chart = PlotChart(for_referee=True, grid=GRID, hex_miles=5, tile=tile, ground=ground, marks=marks)
    commonest = sorted(opened(draw_plots(chart)).getcolors(2**20), reverse=True)[:3]
    assert WASHES[terrain] in [colour for _, colour in commonest]


@pytest.mark.parametrize("others", [(), ("lair",), ("party",), ("lair", "party"), ("village", "party")])
def test_a_dungeon_leaves_room_for_the_name_of_its_town(others):
    at, labeller = Coord(5, 5), Labeller(picture := Image.new("RGB", (400, 400)))
    marks = [Mark(at, name, "") for name in ("town", "dungeon", *others)]
    HexMarks((200, 200), 100, marks, Tile(at, "open")).draw_symbols(picture, labeller)
    assert labeller.is_free((160, 235, 240, 280))
