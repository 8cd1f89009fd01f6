"""Arranges the symbols, bands and names on a hex's plots."""

from collections import Counter
from math import dist

from PIL import Image

from bot.maps.lettering import Labeller, around, folded, words, write_number
from bot.maps.palette import INK, LAIR_INK, RED, WHITE
from bot.maps.pen import Point, Sprite, between, moved, stamp
from bot.maps.symbols import dot, symbol
from bot.rules.atlas.charts import BandMark, PlotChart, PlotMark
from bot.rules.atlas.plot_layout import ACROSS, HIGH, cell, plot_from, unit_step

PLOT = 92  # pixels
WIDE, TALL = ACROSS + 2, HIGH + 2  # the picture, in plots

_SHARED = ((0.0, 0.08), (0.36, 0.3), (-0.36, 0.3), (0.36, -0.2), (-0.36, -0.1))  # for marks on one plot
_SIGNS = {"farms": 0.32, "hamlet": 0.34, "town": 0.5, "city": 0.55, "castle": 0.46}
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1), (1.3, 0), (-1.3, 0))
_LABEL, _COUNTER = 31, 20


def middle_of(plot: int) -> Point:
    """In plots, from the middle of the hex."""
    return moved(cell(plot), (0.5 - ACROSS / 2, 0.5 - HIGH / 2))


def pixel(at: Point) -> Point:
    return moved((WIDE * PLOT / 2, TALL * PLOT / 2), at, PLOT)


def mark_positions(chart: PlotChart) -> list[tuple[Point, PlotMark]]:
    sharing: Counter[int] = Counter()
    placed = []
    for mark in chart.marks:
        placed.append((moved(middle_of(mark.plot), _SHARED[sharing[mark.plot] % len(_SHARED)]), mark))
        sharing[mark.plot] += 1
    return placed


def draw_marks(picture: Image.Image, chart: PlotChart, labeller: Labeller) -> None:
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
    """Its plot; or beyond the hex, as far along its way as the picture goes."""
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
