"""A picture in 256 colours, which makes a PNG of under half the size in a fraction of the time.

Pillow's own choice of colours is either slow, or tints the washes and dulls the smallest marks.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from PIL import Image

from bot.maps.palette import (
    INK,
    LAIR_INK,
    MARGIN,
    PAPER,
    RED,
    ROOF,
    SHORE,
    STONE,
    WASHES,
    WATER,
    WHITE,
    Colour,
    mix,
)

_SAMPLE = (149, 151)  # primes, so as not to fall into step with the grid
_COMMONEST = 64
# Lettering and small marks, with their soft edges. A sample can miss these, so every picture has them.
_EDGES = ((INK, MARGIN, 14), (RED, WHITE, 8), (LAIR_INK, PAPER, 8), (ROOF, INK, 4), (SHORE, WATER, 4))
_ALWAYS = (
    *WASHES.values(),
    STONE,
    *(mix(ink, ground, step / steps) for ink, ground, steps in _EDGES for step in range(steps, -1, -1)),
)


class ColourIndex:
    """The colours that suit one picture: its flat ones exactly, and a spread of the rest."""

    def __init__(self, picture: Image.Image) -> None:
        sample = picture.resize(_SAMPLE, Image.Resampling.NEAREST)
        commonest = [colour for colour, _ in Counter(_colours(sample.tobytes())).most_common(_COMMONEST)]
        spread = sample.quantize(256 - len(_ALWAYS) - _COMMONEST, Image.Quantize.MAXCOVERAGE).getpalette()
        # Pillow matches a pixel by the top six bits of each channel, so it is given colours in that form.
        chosen: dict[bytes, Colour] = {}
        for colour in (MARGIN, PAPER, *_ALWAYS, *commonest, *_colours(bytes(spread or ()))):
            chosen.setdefault(bytes(level & 0b11111100 for level in colour), colour)
        self._matched = Image.new("P", (1, 1))
        self._matched.putpalette(b"".join(chosen))
        self._shown = bytes(chain.from_iterable(chosen.values()))

    def apply(self, picture: Image.Image) -> Image.Image:
        indexed = picture.quantize(palette=self._matched, dither=Image.Dither.NONE)
        indexed.putpalette(self._shown)
        return indexed


def _colours(levels: bytes) -> Iterable[Colour]:
    return zip(levels[::3], levels[1::3], levels[2::3], strict=True)
