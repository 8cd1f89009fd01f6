"""Words and numbers, and finding room for them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from textwrap import wrap
from threading import Lock

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.maps.palette import INK, PAPER, Colour
from bot.maps.pen import Point, Sprite, stamp
from bot.rules import limits

Box = tuple[float, float, float, float]

_LINE_LENGTH = 13
_WORD_LENGTH = 22  # a longer word is broken
_BUCKET = 128
_HALO = [min(level * 8, 250) for level in range(256)]
_NO_SUCH_LETTER = "\uffff"

# Maps are drawn in threads, and FreeType lets only one at a time use a font.
_FREETYPE = Lock()


@lru_cache(maxsize=32)
def _font(size: int, italic: bool) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / ("EBGaramond-Italic.ttf" if italic else "EBGaramond.ttf")
    # The basic layout is the one that every machine has.
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([650])
    return font


@lru_cache(maxsize=1024)
def _can_draw(letter: str) -> bool:
    with _FREETYPE:
        font = _font(20, False)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_SUCH_LETTER))


def drawable(text: str) -> str:
    """Text without what the font lacks, such as emoji, which would show as empty boxes."""
    composed = unicodedata.normalize("NFC", text[: limits.NOTE_LENGTH])  # an export's names can be any length
    return " ".join("".join(filter(_can_draw, composed)).split())


def folded(text: str) -> str:
    """A name as a label: two short lines at most."""
    text = drawable(text)
    longest = min(max(map(len, text.split()), default=0), _WORD_LENGTH)
    return "\n".join(wrap(text, max(_LINE_LENGTH, longest), max_lines=2, placeholder="…"))


@lru_cache(maxsize=1024)
def breadth(text: str, *, italic: bool = False) -> float:
    """The width of a text's longest line, in type sizes. It is far quicker than writing it."""
    with _FREETYPE:
        return max(map(_font(100, italic).getlength, text.split("\n"))) / 100


def fresh_words(
    text: str, size: int, ink: Colour = INK, *, italic: bool = False, halo: bool = False
) -> Sprite:
    """Centred lines, whose sprite is as high for any one line as for another."""
    rows, leading, pad = text.split("\n"), round(size * 0.88), size * 3 // 10
    with _FREETYPE:
        font = _font(size, italic)
        width = round(max(map(font.getlength, rows))) + 2 * pad
        mask = Image.new("L", (width, leading * len(rows) + 2 * pad + 2))
        for index, row in enumerate(rows):
            baseline = pad + leading * index + round(size * 0.72)
            ImageDraw.Draw(mask).text((width // 2, baseline), row, 255, font, "ms")
    sprite = Image.new("RGBA", mask.size, PAPER if halo else ink)
    if halo:
        sprite.paste(ink, mask=mask)
        mask = mask.filter(ImageFilter.GaussianBlur(size * 0.11)).point(_HALO)
    sprite.putalpha(mask)
    return sprite


# Labels come again and again. A title does not, and can take megabytes.
words = lru_cache(maxsize=512)(fresh_words)


@lru_cache(maxsize=256)
def _digit(digit: str, size: int, ink: Colour) -> Sprite:
    """One digit in Pillow's own sans serif, which, a little thickened, reads smaller than Garamond does."""
    large = size * 4
    mask = Image.new("L", (round(size * (0.3 if digit == "." else 0.6)) * 4, large))
    with _FREETYPE:
        ImageDraw.Draw(mask).text(
            (mask.width / 2, large * 0.86),
            digit,
            255,
            ImageFont.load_default(large),
            "ms",
            stroke_width=size / 16,
        )
    sprite = Image.new("RGBA", (mask.width // 4, size), ink)
    sprite.putalpha(mask.reduce(4))
    return sprite


def write_number(picture: Image.Image, number: str, at: Point, size: int, ink: Colour) -> None:
    """Write a number with its middle at a point, from digits that are drawn once and kept."""
    digits = [_digit(digit, size, ink) for digit in number]
    x = round(at[0] - sum(digit.width for digit in digits) / 2)
    for digit in digits:
        picture.paste(digit, (x, round(at[1]) - size // 2), digit)
        x += digit.width


def around(at: Point, across: float, down: float) -> Box:
    """The box that reaches so far across and down on each side of a point."""
    return at[0] - across, at[1] - down, at[0] + across, at[1] + down


class Labeller:
    """Keeps labels off each other, off whatever is reserved, and inside the picture."""

    def __init__(self, picture: Image.Image) -> None:
        self._picture = picture
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def reserve(self, box: Box) -> None:
        """Keep later labels out of a box."""
        for bucket in _buckets(box):
            self._taken[bucket].append(box)

    def is_free(self, box: Box) -> bool:
        """Whether a box is inside the picture and overlaps nothing that is reserved."""
        left, top, right, bottom = box
        if left < 0 or top < 0 or right > self._picture.width or bottom > self._picture.height:
            return False
        return not any(
            left < other[2] and other[0] < right and top < other[3] and other[1] < bottom
            for bucket in _buckets(box)
            for other in self._taken[bucket]
        )

    def put(self, label: Sprite, spots: Iterable[Point], size: int) -> bool:
        """Write a label of this type size at the first spot with room for it, if any has."""
        for spot in spots:
            box = around(spot, label.width / 2 - size * 0.2, label.height / 2 - size * 0.34)
            if self.is_free(box):
                self.reserve(box)
                stamp(self._picture, label, spot)
                return True
        return False


def _buckets(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(side // _BUCKET) for side in box)
    return ((column, row) for column in range(left, right + 1) for row in range(top, bottom + 1))
