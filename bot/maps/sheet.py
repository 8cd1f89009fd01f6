"""The sheet around a map: its title, border, compass, legend and scale.

It is saved in 256 colours, which makes a PNG of under half the size in a fraction of the time. Pillow's own
choice of colours is either slow, or tints the washes and dulls the smallest marks.
"""

import io
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import chain
from math import ceil

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.maps import palette
from bot.maps.lettering import drawable, fresh_words, words
from bot.maps.palette import RED, RULING, WASHES, WHITE, Colour
from bot.maps.pen import HEXAGON, Pen, Sprite, curve, stamp
from bot.maps.symbols import SYMBOLS, compass, dot, symbol
from bot.maps.terrain import ON_A_PLOT, scatter
from bot.maps.water import draw_river
from bot.rules.atlas.ground import TERRAINS, Terrain

Legend = list[tuple[str, Sprite]]

# The sheet is measured in hundredths of the map's width, so that it reads alike on a phone at any radius.
_EDGE, _HEAD, _ROW, _FOOT, _KEY = 3.4, 13, 4.7, 7.6, 2.2
_COLUMNS = 6
_COMPRESSION = 4  # the usual 6 takes half as long again, to save a twentieth

_SAMPLE = (149, 151)  # primes, so as not to fall into step with the grid
_COMMONEST = 64
# Lettering and small marks, with their soft edges. A sample can miss these, so every picture has them.
_EDGES = (
    (palette.INK, palette.MARGIN, 14),
    (palette.RED, palette.WHITE, 8),
    (palette.LAIR_INK, palette.PAPER, 8),
    (palette.ROOF, palette.INK, 4),
    (palette.SHORE, palette.WATER, 4),
)
_ALWAYS = (
    *palette.WASHES.values(),
    palette.STONE,
    *(
        palette.mix(ink, ground, step / steps)
        for ink, ground, steps in _EDGES
        for step in range(steps, -1, -1)
    ),
)


class ColourIndex:
    """The colours that suit one picture: its flat ones exactly, and a spread of the rest."""

    def __init__(self, picture: Image.Image) -> None:
        sample = picture.resize(_SAMPLE, Image.Resampling.NEAREST)
        commonest = [colour for colour, _ in Counter(_colours(sample.tobytes())).most_common(_COMMONEST)]
        spread = sample.quantize(256 - len(_ALWAYS) - _COMMONEST, Image.Quantize.MAXCOVERAGE).getpalette()
        # Pillow matches a pixel by the top six bits of each channel, so it is given colours in that form.
        chosen: dict[bytes, palette.Colour] = {}
        for colour in (palette.MARGIN, palette.PAPER, *_ALWAYS, *commonest, *_colours(bytes(spread or ()))):
            chosen.setdefault(bytes(level & 0b11111100 for level in colour), colour)
        self._matched = Image.new("P", (1, 1))
        self._matched.putpalette(b"".join(chosen))
        self._shown = bytes(chain.from_iterable(chosen.values()))

    def apply(self, picture: Image.Image) -> Image.Image:
        """A picture in these colours alone, with no dithering."""
        indexed = picture.quantize(palette=self._matched, dither=Image.Dither.NONE)
        indexed.putpalette(self._shown)
        return indexed


def _colours(levels: bytes) -> Iterable[palette.Colour]:
    return zip(levels[::3], levels[1::3], levels[2::3], strict=True)


class Margins(Struct, frozen=True, kw_only=True):
    """What is written around a map."""

    title: str
    subtitle: str
    legend: Callable[[int], Legend]  # given how many pixels a key may reach each way
    step_pixels: float  # one step of the scale
    step_length: float
    measure: str = "miles"
    note: str


def publish(picture: Image.Image, margins: Margins) -> bytes:
    """A map on its sheet, as a PNG."""
    unit = picture.width / 100
    left, top = round(_EDGE * unit), round(_HEAD * unit)
    index = ColourIndex(picture)
    # Full colour takes four times the memory, so the sheet is drawn shut and opened out once it is indexed.
    shut = index.apply(_shut_sheet(picture.width, left, top, margins))
    sheet = shut.crop((0, top, shut.width, top + 1))
    sheet = sheet.resize((shut.width, shut.height - 1 + picture.height), Image.Resampling.NEAREST)
    sheet.paste(shut.crop((0, 0, shut.width, top)))
    sheet.paste(shut.crop((0, top + 1, shut.width, shut.height)), (0, top + picture.height))
    sheet.paste(index.apply(picture), (left, top))
    png = io.BytesIO()
    sheet.save(png, "PNG", compress_level=_COMPRESSION)
    return png.getvalue()


def _shut_sheet(across: int, left: int, top: int, margins: Margins) -> Image.Image:
    """The sheet for a map that is one pixel high."""
    unit, bottom = across / 100, top + 1
    legend = margins.legend(round(_KEY * unit))
    height = bottom + round((2 + _ROW * ceil(len(legend) / _COLUMNS) + _FOOT) * unit)
    sheet = Image.new("RGB", (across + 2 * left, height), palette.MARGIN)
    for gap, width in ((0.1, 0.1), (0.8, 0.32)):
        out = round(gap * unit)
        corners = (left - out, top - out, left + across + out - 1, bottom + out - 1)
        ImageDraw.Draw(sheet).rectangle(corners, outline=palette.INK, width=max(1, round(width * unit)))
    _head(sheet, margins, unit)
    for index, (text, key) in enumerate(legend):
        row, column = divmod(index, _COLUMNS)
        x, y = left + (column * 100 / _COLUMNS + _KEY) * unit, bottom + (2 + _ROW * (row + 0.5)) * unit
        stamp(sheet, key, (x, y))
        _write(sheet, words(text, round(1.85 * unit)), x + (_KEY - 0.2) * unit, y)
    _foot(sheet, margins, unit)
    return sheet


def _write(sheet: Image.Image, label: Sprite, left: float, middle: float) -> None:
    stamp(sheet, label, (left + label.width / 2, middle))


def _head(sheet: Image.Image, margins: Margins, unit: float) -> None:
    text = drawable(margins.title)
    title = fresh_words(text, round(5.2 * unit))
    if title.width > 88 * unit:
        title = fresh_words(text, int(5.2 * unit * 88 * unit / title.width))
    _write(sheet, title, (_EDGE - 2.1) * unit, 5.3 * unit)
    subtitle = fresh_words(margins.subtitle, round(2.9 * unit), palette.SOFT_INK, italic=True)
    _write(sheet, subtitle, (_EDGE - 1.3) * unit, 9.6 * unit)
    east = sheet.width - (_EDGE + 3.4) * unit
    stamp(sheet, compass(round(4 * unit)), (east, 8 * unit))
    stamp(sheet, words("N", round(2.2 * unit)), (east, 2.6 * unit))


def _foot(sheet: Image.Image, margins: Margins, unit: float) -> None:
    left, middle, size = (_EDGE + 1) * unit, sheet.height - 3 * unit, round(2.3 * unit)
    stride = next(each for each in (1, 2, 5) if each * margins.step_pixels > 5.5 * unit or each == 5)
    length = stride * margins.step_pixels
    steps = max(1, min(5, int(36 * unit / length)))
    for step in range(steps + 1):
        x = left + step * length
        if step < steps:
            bar = (x, middle - 0.4 * unit, x + length, middle + 0.4 * unit)
            ImageDraw.Draw(sheet).rectangle(
                bar, palette.WHITE if step % 2 else palette.INK, palette.INK, max(1, round(unit / 8))
            )
        stamp(sheet, words(f"{step * stride * margins.step_length:g}", size), (x, middle - 1.9 * unit))
    measure = words(margins.measure, size, italic=True)
    _write(sheet, measure, left + steps * length + 0.8 * unit, middle - 0.2 * unit)
    note = words(margins.note, size, palette.SOFT_INK, italic=True)
    _write(sheet, note, sheet.width - (_EDGE - 1) * unit - note.width, middle - 0.2 * unit)


@lru_cache(maxsize=64)
def hexagon(size: int, fill: Colour | None, ink: Colour) -> Sprite:
    """An outlined hex with a radius of `size` pixels. With no `fill` it is clear inside."""
    pen = Pen(size, 1.05)
    pen.shape(HEXAGON, fill, ink, max(0.02, 1.3 / size))
    return pen.sprite()


def land_legend(shown: Collection[str], size: int) -> Legend:
    """The legend for the terrains and symbols on a map, and any of "river", "trail" and "band"."""
    entries = [(terrain.capitalize(), _swatch(terrain, size)) for terrain in TERRAINS if terrain in shown]
    entries += [("River", _river_key(size))] if "river" in shown else []
    entries += [
        (text, symbol(name, round(size * 0.8))) for name, (text, _) in SYMBOLS.items() if name in shown
    ]
    entries += [("Trail", _trail_key(size))] if "trail" in shown else []
    entries += [("Band", dot(size * 0.6, WHITE, RED))] if "band" in shown else []
    return entries


@lru_cache(maxsize=32)
def _swatch(terrain: Terrain, size: int) -> Sprite:
    swatch = hexagon(size, WASHES[terrain], RULING).copy()
    for (x, y), feature in scatter(ON_A_PLOT[terrain], size * 0.95, 1):
        corner = (
            (swatch.width - feature.width) / 2 + x * 0.6,
            (swatch.height - feature.height) / 2 + y * 0.6 - size / 10,
        )
        swatch.alpha_composite(feature, (round(corner[0]), round(corner[1])))
    return swatch


def _river_key(size: int) -> Sprite:
    pen = Pen(size)
    draw_river(
        pen, (tuple(curve([(-0.8, 0.4), (-0.3, -0.6), (0.3, 0.6), (0.8, -0.4)])),), rises=False, scale=2
    )
    return pen.sprite()


def _trail_key(size: int) -> Sprite:
    pen = Pen(size)
    for step in range(4):
        pen.disc((step * 0.46 - 0.69, 0), 0.15, RED)
    return pen.sprite()
