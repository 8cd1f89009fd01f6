"""The signs of a dungeon, and its legend. Each is drawn facing north, with a square as its unit."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

from PIL import Image

from bot.maps.lettering import words
from bot.maps.palette import INK, PAPER, RED, ROOF, SHORE, STONE, WASHES, WATER, WHITE, Colour, mix
from bot.maps.pen import Pen, Sprite, bearing, box, curve, moved
from bot.maps.sheet import Legend
from bot.maps.symbols import symbol
from bot.rules.dungeon.plan import STEPS, Heading

_GOLD, _WOOD = (232, 186, 72), (226, 196, 140)


def _jambs(pen: Pen, gap: float = 0.32, deep: float = 0.11) -> None:
    pen.shape(box(-gap, -0.13, gap, 0.13), WHITE)
    for hand in (-1, 1):
        pen.shape(box(hand * gap, -deep, hand * 0.56, deep), INK)


def _swing(pen: Pen) -> None:
    _jambs(pen)
    hinge = (-0.31, 0.04)
    arc = [moved(hinge, bearing(degrees, 0.64)) for degrees in range(0, 91, 10)]
    pen.shape([hinge, *arc], _WOOD, INK, 0.04)
    pen.line([hinge, arc[0]], INK, 0.11)


def _locked(pen: Pen) -> None:
    _jambs(pen)
    pen.shape(box(-0.3, -0.22, 0.3, 0.22), ROOF, INK, 0.09)


def _secret(pen: Pen) -> None:
    _jambs(pen, 0.44, 0.07)
    pen.line([(-0.5, 0), (0.5, 0)], INK, 0.07)


def _portcullis(pen: Pen) -> None:
    _jambs(pen, 0.44)
    for x in (-0.26, 0, 0.26):
        pen.disc((x, 0), 0.095, INK)


def _steps(pen: Pen) -> None:
    for y, half in ((0.33, 0.36), (0, 0.29), (-0.33, 0.22)):
        pen.line([(-half, y), (half, y)], INK, 0.08)


def _down(pen: Pen) -> None:
    """Treads that narrow into the dark."""
    pen.shape(box(-0.47, -0.47, 0.47, 0.47), INK)
    for tread in range(4):
        y, half = 0.4 - 0.21 * tread, 0.38 - 0.095 * tread
        pen.shape(box(-half, y - 0.12, half, y), mix(WHITE, INK, 0.14 * tread))


def _up(pen: Pen, ground: Colour = WHITE) -> None:
    """Treads that widen into the light."""
    pen.shape(box(-0.45, -0.45, 0.45, 0.45), ground, INK, 0.04)
    for tread in range(4):
        y, half = 0.3 - 0.2 * tread, 0.07 + 0.09 * tread
        pen.line([(-half, y), (half, y)], INK, 0.075)


def _fading(pen: Pen) -> None:
    for band in range(12):
        near, far, share = 0.6 - band * 0.09, 0.51 - band * 0.09, band / 12
        pen.shape(box(-0.58, far, 0.58, near), mix(INK, PAPER, share**0.8))
        pen.shape(box(-0.42, far, 0.42, near), mix(WHITE, PAPER, share))


def _pillar(pen: Pen) -> None:
    pen.disc((0.06, 0.06), 0.21, STONE)
    pen.disc((0, 0), 0.2, INK)
    pen.disc((0, 0), 0.11, STONE)


def _ripple(pen: Pen) -> None:
    for x in (-0.26, 0):
        pen.line(curve([(x, -0.05), (x + 0.13, 0.12), (x + 0.26, -0.05)]), mix(SHORE, WATER, 0.25), 0.04)


def _water(pen: Pen) -> None:
    pen.shape(curve(box(-0.6, -0.5, 0.6, 0.5), closed=True), WATER, SHORE, 0.04)
    _ripple(pen)


def _trap(pen: Pen) -> None:
    corners = [(0, -0.42), (0.45, 0.38), (-0.45, 0.38)]
    pen.shape(corners, None, WHITE, 0.18)
    pen.shape(corners, RED, RED, 0.06)
    pen.line([(0, -0.14), (0, 0.08)], WHITE, 0.11)
    pen.disc((0, 0.26), 0.065, WHITE)


def _treasure(pen: Pen) -> None:
    lid = curve([(-0.44, 0), (-0.44, -0.34), (0.44, -0.34), (0.44, 0)])
    pen.shape([*lid, (0.44, 0.34), (-0.44, 0.34)], None, WHITE, 0.2)
    pen.shape([*lid, (0.44, 0.34), (-0.44, 0.34)], _GOLD, INK, 0.07)
    pen.line([(-0.44, -0.03), (0.44, -0.03)], INK, 0.06)
    pen.shape(box(-0.08, -0.11, 0.08, 0.14), INK)


_DOORS: dict[str, Callable[[Pen], None]] = {
    "Door": _swing,
    "Locked door": _locked,
    "Secret door": _secret,
    "Portcullis": _portcullis,
    "Arch": partial(_jambs, gap=0.29, deep=0.15),
}
# In the legend's order, by its words.
_IN_LEGEND: dict[str, Callable[[Pen], None]] = _DOORS | {
    "Way in": partial(_up, ground=WASHES["woods"]),
    "Stairs up": _up,
    "Stairs down": _down,
    "Steps": _steps,
    "Unexplored": _fading,
    "Pillar": _pillar,
    "Water": _water,
    "Trap": _trap,
    "Treasure": _treasure,
}


@lru_cache(maxsize=256)
def sign(name: str, size: int, heading: Heading = "north") -> Sprite:
    """The sign that the legend calls `name`, for squares of `size` pixels, turned to face a heading."""
    if name == "Party":
        return symbol("party", size // 2)
    pen = Pen(size, 0.75)
    (_ripple if name == "ripple" else _IN_LEGEND[name])(pen)
    return pen.sprite().rotate(-90 * list(STEPS).index(heading))


def level_legend(shown: Collection[str], reach: int) -> Legend:
    """The legend's words and keys for the signs that a level shows."""
    legend = [(name, _legend_sign(name, reach)) for name in (*_IN_LEGEND, "Party") if name in shown]
    if "Monsters" in shown:
        legend.append(("Monsters", words("12", round(reach * 1.3), RED)))
    return legend


@lru_cache(maxsize=64)
def _legend_sign(name: str, reach: int) -> Sprite:
    size = round(reach * (1.35 if name in _DOORS else 1.5))
    if name not in (*_DOORS, "Steps"):
        return sign(name, size)
    pen = Pen(size, 0.75)
    pen.shape(box(-0.56, -0.68, 0.56, 0.62), INK)
    pen.shape(box(-0.44, -0.68, 0.44, 0.62), WHITE)
    key = Image.alpha_composite(pen.sprite(), sign(name, size))
    if name == "Secret door":
        letter = words("S", round(size * 0.75), RED)
        key.alpha_composite(
            letter, ((key.width - letter.width) // 2, key.height // 3 - letter.height * 5 // 9)
        )
    return key
