"""A hex's plots as a picture."""

from collections import Counter
from functools import lru_cache
from math import dist
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.maps import water
from bot.maps.lettering import Labeller, around, drawable, folded, words, write_number
from bot.maps.palette import INK, PAPER, RED, RULING, SHORE, SOFT_INK, WASHES, WHITE, Colour, mix
from bot.maps.pen import HEXAGON, Pen, Point, Sprite, between, moved, stamp
from bot.maps.sheet import Margins, publish
from bot.maps.symbols import dot, symbol
from bot.maps.terrain import ON_A_PLOT, Obstacle, scatter, seed_of
from bot.rules.grid import DIRECTIONS
from bot.rules.hexes import Terrain
from bot.rules.maps import BandMark, PlotChart, PlotMark
from bot.rules.plots.layout import ACROSS, HIGH, PLOTS, cell, heading

_PLOT = 92  # pixels
_WIDE, _TALL = ACROSS + 2, HIGH + 2  # the picture, in plots
_MIDDLE = (_WIDE * _PLOT / 2, _TALL * _PLOT / 2)
# From the middle, in plots. It is a little wider than a true hex, to hold every plot whole.
_OUTLINE = [(-3.45, -5.0), (3.45, -5.0), (6.65, 0.0), (3.45, 5.0), (-3.45, 5.0), (-6.65, 0.0)]
_STRETCH = (_OUTLINE[2][0], _OUTLINE[0][1] / HEXAGON[0][1])
_SHARED = ((0.0, 0.08), (0.3, 0.26), (-0.3, 0.26), (0.3, -0.2), (-0.3, -0.1))  # for marks on one plot
_SIGN = {"farms": 0.3, "hamlet": 0.32, "town": 0.5, "city": 0.55, "castle": 0.46}
_LABEL, _SKETCH = 31, 16


def draw_plots(chart: PlotChart) -> bytes:
    picture = Image.new("RGB", (_WIDE * _PLOT, _TALL * _PLOT), PAPER)
    picture.paste(_ground(chart), mask=_inside())
    tile, labeller = chart.tile, Labeller(picture)
    course = () if tile.river is None else water.course(tile.river, water.variant_of(tile.at))
    branches = tuple(tuple((x * _STRETCH[0], y * _STRETCH[1]) for x, y in branch) for branch in course)
    pen = Pen(_PLOT, _WIDE / 2)
    water.draw_river(pen, branches, rises=len(tile.river or ()) < 2, scale=1.7)
    pen.shape(_OUTLINE, None, INK, 0.04)
    stamp(picture, pen.sprite(), _MIDDLE)
    places = _places(chart)
    obstacles = [(point, 0.1) for branch in branches for point in branch] + [(at, 0.3) for at, _ in places]
    for plot in PLOTS:
        _plot(picture, chart, plot, obstacles)
    for way, there in chart.grid.neighbours(tile.at).items():
        side = DIRECTIONS.index(way)
        at = moved(
            between(_OUTLINE[side], _OUTLINE[(side + 1) % 6], 0.5), heading(way), 0.95 if side % 3 else 0.6
        )
        labeller.reserve(write_number(picture, str(there), _pixel(at), 30, RULING))
    _marks(picture, places, labeller, chart.hex_miles)
    return publish(picture, _margins(chart))


def _middle_of(plot: int) -> Point:
    return moved(cell(plot), (0.5 - ACROSS / 2, 0.5 - HIGH / 2))


def _pixel(at: Point) -> Point:
    return moved(_MIDDLE, at, _PLOT)


@lru_cache(maxsize=1)
def _inside() -> Image.Image:
    mask = Image.new("L", (_WIDE * _PLOT, _TALL * _PLOT))
    ImageDraw.Draw(mask).polygon([_pixel(corner) for corner in _OUTLINE], 255)
    return mask


def _ground(chart: PlotChart) -> Image.Image:
    """Washes with rounded, uneven edges, and the plots ruled over them."""
    size, sketch = (_WIDE * _PLOT, _TALL * _PLOT), (_WIDE * _SKETCH, _TALL * _SKETCH)
    ground = Image.new("RGB", size, WASHES[chart.tile.terrain])
    nearest = [
        min(PLOTS, key=lambda plot: dist(cell(plot), (column - 1, row - 1)))
        for row in range(_TALL)
        for column in range(_WIDE)
    ]
    noise = Image.frombytes(
        "L", (_WIDE * 3, _TALL * 3), Random(seed_of(chart.tile.at)).randbytes(9 * len(nearest))
    )
    for terrain in sorted(set(chart.ground) - {chart.tile.terrain}):
        cells = Image.frombytes(
            "L", (_WIDE, _TALL), bytes(255 * (chart.ground[p - 1] == terrain) for p in nearest)
        )
        soft = cells.resize(sketch, Image.Resampling.NEAREST).filter(ImageFilter.GaussianBlur(_SKETCH * 0.2))
        uneven = Image.blend(soft, noise.resize(sketch, Image.Resampling.BICUBIC), 0.24)
        height = uneven.resize(size, Image.Resampling.BICUBIC)
        ground.paste(WASHES[terrain], mask=height.point([255 * (level > 128) for level in range(256)]))
        edge = height.point([max(0, 255 - abs(level - 128) * 40) for level in range(256)])
        ground.paste(_edge_ink(terrain, chart.tile.terrain), mask=edge)
    ruling = Image.new("RGB", size, (255, 255, 255))
    for plot in PLOTS:
        ImageDraw.Draw(ruling).rectangle(
            around(_pixel(_middle_of(plot)), _PLOT / 2, _PLOT / 2), None, (216, 210, 198)
        )
    return ImageChops.multiply(ground, ruling)


def _edge_ink(one: Terrain, other: Terrain) -> Colour:
    return SHORE if "water" in (one, other) else mix(WASHES[one], INK, 0.4)


def _plot(picture: Image.Image, chart: PlotChart, plot: int, obstacles: list[Obstacle]) -> None:
    middle = _middle_of(plot)
    near = [(moved(moved((0, 0), at, 2), middle, -2), 2 * r) for at, r in obstacles if dist(at, middle) < 1]
    spots = ON_A_PLOT[chart.ground[plot - 1]]
    for spot, sprite in scatter(spots, _PLOT / 2, seed_of(chart.tile.at) * 100 + plot, near):
        stamp(picture, sprite, moved(_pixel(middle), spot))
    corner = moved(_pixel(middle), (5 + 6.5 * len(str(plot)) - _PLOT / 2, 14 - _PLOT / 2))
    write_number(picture, str(plot), corner, 21, SOFT_INK)


def _places(chart: PlotChart) -> list[tuple[Point, PlotMark]]:
    sharing: Counter[int] = Counter()
    places = []
    for mark in chart.marks:
        places.append((moved(_middle_of(mark.plot), _SHARED[sharing[mark.plot] % len(_SHARED)]), mark))
        sharing[mark.plot] += 1
    return places


def _marks(
    picture: Image.Image, places: list[tuple[Point, PlotMark]], labeller: Labeller, hex_miles: int
) -> None:
    bands = [
        (_pixel(at), _pixel(_band_place(mark.plot, band, hex_miles)), band.size)
        for at, mark in places
        for band in mark.bands
    ]
    for lair, band, _ in bands:
        steps = max(1, round(dist(lair, band) / 14))
        for step in range(steps):
            stamp(picture, dot(2.8), between(lair, band, step / steps))
    for at, mark in places:
        size = round(_SIGN.get(mark.symbol, 0.36) * _PLOT)
        stamp(picture, symbol(mark.symbol, size), _pixel(at))
        labeller.reserve(around(_pixel(at), size * 0.9, size * 0.75))
    for _, band, number in bands:
        counter = _counter(number)
        if not labeller.place(counter, _beside(band, counter, (0, 0.6, 1.1)), 20):
            stamp(picture, counter, band)
    for at, mark in places:
        if text := folded(mark.label):
            den = mark.symbol.endswith("lair")
            label = words(text, _LABEL, mix(RED, INK, 0.25) if den else INK, italic=den, halo=True)
            labeller.place(label, _beside(_pixel(at), label, (0.5,), clear=0.34 * _PLOT), _LABEL)


def _band_place(plot: int, band: BandMark, hex_miles: int) -> Point:
    """Where a band is, or if that is off the picture, the last point on its way there that is not."""
    way = heading(band.direction)
    steps = (moved(_middle_of(plot), way, band.miles * HIGH / hex_miles * n / 40) for n in range(40, -1, -1))
    return next(at for at in steps if abs(at[0]) < _WIDE / 2 - 0.3 and abs(at[1]) < _TALL / 2 - 0.3)


def _counter(number: int) -> Sprite:
    counter = dot(20, WHITE, RED).copy()
    face = counter.convert("RGB")
    write_number(face, str(number), (face.width / 2, face.height / 2), min(24, 62 // len(str(number))), INK)
    face.putalpha(counter.getchannel("A"))
    return face


def _beside(at: Point, sprite: Sprite, shares: tuple[float, ...], clear: float = 0) -> list[Point]:
    """Spots below, above, beside and then aslant of a point, by shares of a sprite's own size."""
    ways = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1), (1.3, 0), (-1.3, 0))
    return [
        moved(at, (x * (sprite.width * share + clear), y * (sprite.height * share + clear * far)))
        for share in shares
        for far in (0.65, 1.1)
        for x, y in ways
    ]


def _margins(chart: PlotChart) -> Margins:
    tile, miles = chart.tile, chart.hex_miles / HIGH
    shown: set[str] = {*chart.ground, *(mark.symbol for mark in chart.marks)}
    shown |= {"band" for mark in chart.marks if mark.bands} | ({"river"} if tile.river is not None else set())
    name = drawable(tile.name)
    return Margins(
        title=f"{name}, Hex {tile.at}" if name else f"Hex {tile.at} Up Close",
        subtitle="The referee’s map" if chart.for_referee else "As far as the party knows it",
        shown=shown,
        step_pixels=_PLOT / miles,
        step_miles=1,
        note=f"One plot is {miles:g} mile{'s' * (miles != 1)} across",
    )
