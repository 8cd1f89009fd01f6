"""A hex's plots as a picture: their ground and river, and the places and bands on them."""

from collections import Counter
from functools import cache, partial
from math import dist
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.maps import water
from bot.maps.lettering import Labeller, around, drawable, folded, words, write_number
from bot.maps.palette import INK, LAIR_INK, PAPER, RED, RULING, SHORE, SOFT_INK, WASHES, WHITE, Colour, mix
from bot.maps.pen import HEXAGON, Pen, Point, Sprite, between, curve, moved, stamp
from bot.maps.sheet import Margins, land_legend, publish
from bot.maps.symbols import dot, symbol
from bot.maps.terrain import ON_A_PLOT, Obstacle, scatter, seed_of
from bot.rules import DIRECTIONS, noun
from bot.rules.atlas.charts import BandMark, PlotChart, PlotMark, Tile
from bot.rules.atlas.plots import ACROSS, HIGH, PLOT_NUMBERS, cell, plot_from, unit_step

# From the middle, in plots. It is a little wider than a true hex, to hold every plot whole.
_OUTLINE = [(-3.45, -5.0), (3.45, -5.0), (6.65, 0.0), (3.45, 5.0), (-3.45, 5.0), (-6.65, 0.0)]
_STRETCH = (_OUTLINE[2][0] * 1.02, _OUTLINE[0][1] / HEXAGON[0][1] * 1.02)
_SKETCH = 16  # pixels to a plot, at which the washes' edges are worked out

PLOT = 92  # pixels
WIDE, TALL = ACROSS + 2, HIGH + 2  # the picture, in plots
_SIZE = (WIDE * PLOT, TALL * PLOT)

_SHARED = ((0.0, 0.08), (0.36, 0.3), (-0.36, 0.3), (0.36, -0.2), (-0.36, -0.1))  # for marks on one plot
_SIGNS = {"farms": 0.32, "hamlet": 0.34, "town": 0.5, "city": 0.55, "castle": 0.46}
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1), (1.3, 0), (-1.3, 0))
_LABEL, _COUNTER = 31, 20


def middle_of(plot: int) -> Point:
    """Where a plot's middle is, in plots from the middle of the hex."""
    return moved(cell(plot), (0.5 - ACROSS / 2, 0.5 - HIGH / 2))


def pixel(at: Point) -> Point:
    """The pixel of a point that is given in plots from the middle of the hex."""
    return moved((WIDE * PLOT / 2, TALL * PLOT / 2), at, PLOT)


def mark_positions(chart: PlotChart) -> list[tuple[Point, PlotMark]]:
    """Each mark and where it stands, in plots. Those that share a plot are set apart."""
    sharing: Counter[int] = Counter()
    placed = []
    for mark in chart.marks:
        placed.append((moved(middle_of(mark.plot), _SHARED[sharing[mark.plot] % len(_SHARED)]), mark))
        sharing[mark.plot] += 1
    return placed


def draw_marks(picture: Image.Image, chart: PlotChart, labeller: Labeller) -> None:
    """Draw the places with their names, and each band as a counter with a dotted line from its lair."""
    marks = [(pixel(at), mark) for at, mark in mark_positions(chart)]
    bands = [
        (at, pixel(_band_place(mark.plot, band, chart.hex_miles)), band.size)
        for at, mark in marks
        for band in mark.bands
    ]
    for lair, band, _ in bands:
        steps = max(1, round(dist(lair, band) / 14))
        for step in range(steps):
            stamp(picture, dot(2.8), between(lair, band, step / steps))
    for at, mark in marks:
        size = round(
            _SIGNS.get(mark.symbol, 0.36) * PLOT * (1 if mark.label or mark.symbol == "castle" else 0.8)
        )
        stamp(picture, symbol(mark.symbol, size), at)
        labeller.reserve(around(at, size * 0.9, size * 0.75))
    for _, band, number in bands:
        counter = _counter(number)
        if not labeller.put(counter, _beside(band, counter, (0, 0.5, 0.9)), _LABEL):
            stamp(picture, counter, band)
    for at, mark in marks:
        if text := folded(mark.label):
            den = mark.symbol.endswith("lair")
            label = words(text, _LABEL, LAIR_INK if den else INK, italic=den, halo=True)
            labeller.put(label, _beside(at, label, (0.5,), clear=0.28 * PLOT), _LABEL)


def _band_place(home: int, band: BandMark, hex_miles: int) -> Point:
    """Where a band's counter goes: on its plot, or beyond the hex, as far its way as the picture goes."""
    if plot := plot_from(home, band.direction, band.miles, hex_miles):
        return moved(middle_of(plot), _SHARED[0])
    way, length = unit_step(band.direction), min(band.miles * HIGH / hex_miles, WIDE)
    steps = (moved(middle_of(home), way, length * step / 40) for step in range(40, -1, -1))
    return next(at for at in steps if abs(at[0]) < WIDE / 2 - 0.35 and abs(at[1]) < TALL / 2 - 0.35)


def _counter(number: int) -> Sprite:
    counter = dot(_COUNTER, WHITE, RED)
    face = counter.convert("RGB")
    write_number(face, str(number), (face.width / 2, face.height / 2), min(24, 62 // len(str(number))), INK)
    face.putalpha(counter.getchannel("A"))
    return face


def _beside(at: Point, sprite: Sprite, shares: tuple[float, ...], clear: float = 0) -> list[Point]:
    """Spots below, above, beside and then aslant of a point, by shares of a sprite's own size."""
    return [
        moved(at, (x * (sprite.width * share + clear), y * (sprite.height * share + clear * far)))
        for share in shares
        for far in (0.65, 1.1)
        for x, y in _WAYS
    ]


def draw_plots(chart: PlotChart) -> bytes:
    """Draw one hex up close, as a PNG."""
    tile, ground, river = chart.tile, _ground(chart), _river(chart.tile)
    if river:
        pen = Pen(PLOT, WIDE / 2)
        water.draw_river(pen, river, rises=len(tile.river or ()) < 2, scale=1.6)
        stamp(ground, pen.sprite(), pixel((0, 0)))
    picture = Image.new("RGB", _SIZE, PAPER)
    inside, outline = _hexagon()
    picture.paste(ground, mask=inside)
    stamp(picture, outline, pixel((0, 0)))
    banks = [(point, 0.14) for branch in river for point in branch]
    obstacles = banks + [(at, 0.3) for at, _ in mark_positions(chart)]
    for plot in PLOT_NUMBERS:
        _features(picture, chart, plot, obstacles)
    labeller = Labeller(picture)
    _neighbours(picture, chart, labeller)
    draw_marks(picture, chart, labeller)
    for point, radius in banks:
        labeller.reserve(around(pixel(point), radius * PLOT * 0.7, radius * PLOT * 0.7))
    for plot in PLOT_NUMBERS:
        _number(picture, plot, WASHES[chart.ground[plot - 1]], labeller)
    return publish(picture, _margins(chart))


@cache
def _hexagon() -> tuple[Image.Image, Sprite]:
    """A mask of what is inside the hex, and its outline."""
    mask, pen = Image.new("1", _SIZE), Pen(PLOT, WIDE / 2)
    ImageDraw.Draw(mask).polygon([pixel(corner) for corner in _OUTLINE], 1)
    pen.shape(_OUTLINE, None, INK, 0.04)
    return mask, pen.sprite()


@cache
def _nearest_plots() -> list[int]:
    """For each square of the picture, the plot whose ground runs on into it."""
    squares = ((column - 1, row - 1) for row in range(TALL) for column in range(WIDE))
    return [min(PLOT_NUMBERS, key=lambda plot: dist(cell(plot), square)) for square in squares]


def _ground(chart: PlotChart) -> Image.Image:
    """Washes with rounded, uneven edges, and the plots ruled over them."""
    main, sketch = chart.tile.terrain, (WIDE * _SKETCH, TALL * _SKETCH)
    ground = Image.new("RGB", _SIZE, WASHES[main])
    grain = Random(seed_of(chart.tile.at)).randbytes(9 * WIDE * TALL)
    noise = Image.frombytes("L", (WIDE * 3, TALL * 3), grain).resize(sketch)
    for terrain in sorted(set(chart.ground) - {main}):
        squares = bytes(255 * (chart.ground[plot - 1] == terrain) for plot in _nearest_plots())
        blocks = Image.frombytes("L", (WIDE, TALL), squares).resize(sketch, Image.Resampling.NEAREST)
        blurred = blocks.filter(ImageFilter.GaussianBlur(_SKETCH * 0.2))
        height = Image.blend(blurred, noise, 0.27).resize(_SIZE)
        ground.paste(WASHES[terrain], mask=height.point([255 * (level > 128) for level in range(256)], "1"))
        edge = height.point([max(0, 255 - abs(level - 128) * 40) for level in range(256)])
        ground.paste(SHORE if "water" in (terrain, main) else mix(WASHES[terrain], INK, 0.4), mask=edge)
    return ImageChops.multiply(ground, _ruling())


@cache
def _ruling() -> Image.Image:
    ruling = Image.new("RGB", _SIZE, (255, 255, 255))
    for plot in PLOT_NUMBERS:
        square = around(pixel(middle_of(plot)), PLOT / 2, PLOT / 2)
        ImageDraw.Draw(ruling).rectangle(square, None, (208, 202, 190))
    return ruling


def _river(tile: Tile) -> water.Course:
    """The course that the overland map gives it, with the smaller bends that show up close."""
    chance, branches = Random(seed_of(tile.at)), []
    for branch in () if tile.river is None else water.course(tile.river, water.variant_of(tile.at)):
        line = [(x * _STRETCH[0], y * _STRETCH[1]) for x, y in branch]
        # Each half bends by itself, so that the middle stays where other branches join it.
        halves = line[: len(line) // 2 + 1], line[len(line) // 2 :]
        bent = (water.meander(curve(half, cuts=1), chance, 0.2, 3.6) for half in halves)
        branches.append(tuple(point for half in bent for point in half))
    return tuple(branches)


def _features(picture: Image.Image, chart: PlotChart, plot: int, obstacles: list[Obstacle]) -> None:
    seed = seed_of(chart.tile.at) * 100 + plot
    chance = Random(seed + 0.5)
    middle = moved(middle_of(plot), (chance.uniform(-0.05, 0.05), chance.uniform(-0.03, 0.06)))
    near = [(moved(moved((0, 0), at, 2), middle, -2), 2 * r) for at, r in obstacles if dist(at, middle) < 1]
    for spot, sprite in scatter(ON_A_PLOT[chart.ground[plot - 1]], PLOT / 2, seed, near):
        stamp(picture, sprite, moved(pixel(middle), spot))


def _number(picture: Image.Image, plot: int, wash: Colour, labeller: Labeller) -> None:
    """Write a plot's number in the first of its corners that is clear."""
    half = 6.5 * len(str(plot))
    for east, south in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        at = moved(pixel(middle_of(plot)), (east * (PLOT / 2 - 5 - half), south * (PLOT / 2 - 13)))
        if labeller.is_free(around(at, half - 2, 6)):
            if south > 0:  # where trees and hills stand
                stamp(picture, dot(10, wash, wash), at)
            write_number(picture, str(plot), at, 21, mix(SOFT_INK, INK, 0.3))
            return


def _neighbours(picture: Image.Image, chart: PlotChart, labeller: Labeller) -> None:
    for way, there in chart.grid.neighbours(chart.tile.at).items():
        side = DIRECTIONS.index(way)
        edge = between(_OUTLINE[side], _OUTLINE[(side + 1) % 6], 0.5)
        at = moved(edge, unit_step(way), 0.95 if side % 3 else 0.55)
        write_number(picture, str(there), pixel(at), 30, RULING)
        labeller.reserve(around(pixel(at), 9 * len(str(there)), 12))


def _margins(chart: PlotChart) -> Margins:
    tile, miles, name = chart.tile, chart.hex_miles / HIGH, drawable(chart.tile.name)
    shown: set[str] = {*chart.ground, *(mark.symbol for mark in chart.marks)}
    shown |= {"band" for mark in chart.marks if mark.bands} | ({"river"} if tile.river is not None else set())
    return Margins(
        title=f"{name}, Hex {tile.at}" if name else f"Hex {tile.at} Up Close",
        subtitle="The referee’s map" if chart.for_referee else "As far as the party knows it",
        legend=partial(land_legend, shown),
        step_pixels=PLOT / miles,
        step_length=1,
        note=f"One plot is {miles:g} {noun(miles, 'mile')} across",
    )
