"""Trees, hills and the other features that stand for terrain, scattered a little differently in each hex."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist
from random import Random

from bot.maps.palette import INK, SHORE, WATER, WHITE, mix
from bot.maps.pen import Pen, Point, Sprite, bearing, curve, moved
from bot.rules import Coord
from bot.rules.atlas.ground import Terrain

Feature = Callable[[Pen, Random], None]

VARIANTS = 6
_LEAF, _LEAF_SHADE, _LEAF_INK = (132, 164, 98), (98, 134, 80), (48, 72, 46)
_EARTH_INK, _REED_INK = (112, 84, 50), (56, 88, 72)
Spot = tuple[Point, float, tuple[Feature, ...]]  # where, how large, and what may stand there
Obstacle = tuple[Point, float]  # a centre and a radius

_DODGES = ((0.0, 0.0), (0.12, 0.0), (-0.12, 0.0), (0.0, 0.12), (0.2, 0.08), (-0.2, 0.08))
_SHRUNK = 0.7
_FARTHEST = 0.72


def tree(pen: Pen, chance: Random) -> None:
    """Draw a broadleaf tree, lit from the upper left."""
    pen.line([(0, 0.3), (0, 0.92)], _LEAF_INK, 0.17)
    turn = chance.uniform(0, 50)
    lobes = [moved((0, -0.15), bearing(turn + 51.4 * lobe, chance.uniform(0.4, 0.5))) for lobe in range(7)]
    for radius, colour in ((0.42, _LEAF_INK), (0.32, _LEAF_SHADE)):
        for lobe in [*lobes, (0, -0.15)]:
            pen.disc(lobe, radius, colour)
    for x, y in [*lobes, (0, -0.15)]:
        pen.disc((x * 0.72 - 0.11, y * 0.72 - 0.16), 0.27, _LEAF)


def fir(pen: Pen, chance: Random) -> None:
    """Draw a fir of three tiers, shaded on the east."""
    wide, top = chance.uniform(0.56, 0.68), (0, chance.uniform(-1.1, -0.95))
    tiers = [(0.55, -0.38), (0.28, -0.38), (0.8, 0.12), (0.45, 0.12), (1, 0.62)]
    east = [(x * wide, y) for x, y in tiers]
    outline = [top, *east, *[(-x, y) for x, y in reversed(east)]]
    pen.line([(0, 0.5), (0, 0.92)], _LEAF_INK, 0.17)
    pen.shape(outline, mix(_LEAF, _LEAF_SHADE, 0.5))
    pen.shape([top, *east, (0, 0.62)], mix(_LEAF_SHADE, _LEAF_INK, 0.3))
    pen.shape(outline, None, _LEAF_INK, 0.1)


def hill(pen: Pen, chance: Random) -> None:
    """Draw a rounded hill, with its east slope shaded and hatched."""
    lean, high = chance.uniform(-0.15, 0.1), chance.uniform(-0.62, -0.42)
    ridge = curve([(-1, 0.36), (-0.7, 0.2), (lean - 0.3, high), (lean + 0.3, high), (0.72, 0.2), (1, 0.36)])
    pen.shape(ridge, (236, 218, 170))
    slope = ridge[len(ridge) // 2 :]
    pen.shape([*slope, *curve([(0.25, 0.38), (lean + 0.42, 0.05), slope[0]])], (203, 174, 120))
    for x, y in slope[4:15:3]:
        pen.line([(x - 0.03, y + 0.05), (x - 0.13, min(y + 0.3, 0.38))], _EARTH_INK, 0.035)
    pen.line(ridge, _EARTH_INK, 0.07)


def peak(pen: Pen, chance: Random) -> None:
    """Draw a mountain with snow at its top and its east face in shadow."""
    top = (chance.uniform(-0.14, 0.1), chance.uniform(-1, -0.82))
    shoulder = chance.uniform(-0.25, 0.05)
    west = [(-0.98, 0.62), (-0.58, shoulder + 0.05), (-0.46, shoulder + 0.08), (top[0] - 0.24, -0.48), top]
    east = [top, (top[0] + 0.3, -0.42), (0.46, -0.36 - shoulder / 2), (0.64, 0.12), (0.98, 0.62)]
    spine = [top, (top[0] - 0.04, -0.42), (top[0] + 0.14, -0.12), (-0.02, 0.22), (0.2, 0.68)]
    pen.shape([*west, *spine], (232, 222, 202))
    pen.shape([top, west[3], (top[0] - 0.2, -0.26), (top[0] - 0.08, -0.4), spine[1]], WHITE)
    pen.shape([*east, *reversed(spine)], (146, 126, 108))
    pen.line(spine[:4], INK, 0.035)
    pen.line([west[2], (-0.38, shoulder + 0.32), (-0.48, 0.5)], _EARTH_INK, 0.03)
    pen.line([*west, *east], INK, 0.06)


def reeds(pen: Pen, chance: Random) -> None:
    """Draw five reeds that stand in water."""
    pen.line([(-0.95, 0.42), (0.95, 0.42)], SHORE, 0.09)
    pen.line([(chance.uniform(-0.7, -0.3), 0.7), (chance.uniform(0.2, 0.7), 0.7)], SHORE, 0.08)
    for blade in range(-2, 3):
        tip = moved((blade * 0.15, 0.35), bearing(blade * 21, chance.uniform(0.9, 1.15) - abs(blade) * 0.2))
        pen.line(curve([(blade * 0.15, 0.36), (blade * 0.2, 0), tip], cuts=2), _REED_INK, 0.09)
        if blade == 0:
            pen.line([tip, moved(tip, (0, 0.25))], _EARTH_INK, 0.2)


def tuft(pen: Pen, chance: Random) -> None:
    """Draw three blades of grass."""
    for blade in (-1, 0, 1):
        tip = moved((blade * 0.3, 0.4), bearing(blade * 28, chance.uniform(0.75, 1) - abs(blade) * 0.2))
        pen.line([(blade * 0.3, 0.4), tip], (138, 148, 84), 0.15)


def dune(pen: Pen, chance: Random) -> None:
    """Draw a dune with a shaded lee, and a few grains below it."""
    crest = (chance.uniform(-0.05, 0.25), -0.3)
    lee = curve([crest, (crest[0] + 0.3, 0.05), (0.95, 0.2)])
    pen.shape([*lee, *curve([(0.1, 0.3), (crest[0] + 0.12, 0.05), crest])], (222, 188, 120))
    pen.line([*curve([(-1, 0.22), (-0.4, 0.08), crest]), *lee], (164, 120, 60), 0.065)
    for step in range(4):
        pen.disc((step * 0.3 - 0.7, chance.uniform(0.38, 0.58)), 0.04, (164, 120, 60))


def wave(pen: Pen, chance: Random) -> None:
    """Draw a row of two or three ripples."""
    for start in (-0.9, -0.3, 0.3)[: chance.choice((2, 3, 3))]:
        trough = curve([(start, -0.12), (start + 0.3, 0.28), (start + 0.6, -0.12)])
        pen.line(trough, mix(WATER, SHORE, 0.55), 0.09)


@lru_cache(maxsize=512)
def picture_of(feature: Feature, size: int, variant: int) -> Sprite:
    """A feature as a sprite. Each variant always comes out the same."""
    pen = Pen(size)
    feature(pen, Random(variant))
    return pen.sprite()


_TREES = (tree, tree, fir)


def _spots(reach: float, features: tuple[Feature, ...], *spots: Point) -> list[Spot]:
    return [(spot, reach, features) for spot in spots]


# In a hex of radius 1, leaving the top clear for its number.
ON_A_HEX: dict[Terrain, list[Spot]] = {
    "open": _spots(0.14, (tuft,), (-0.45, -0.05), (0.35, -0.12), (0, 0.25), (-0.3, 0.58), (0.45, 0.42)),
    "woods": _spots(0.22, _TREES, (-0.4, -0.14), (0, -0.12), (0.4, -0.14), (-0.6, 0.15), (0.6, 0.15))
    + _spots(0.22, _TREES, (-0.2, 0.2), (0.2, 0.2), (-0.34, 0.53), (0, 0.56), (0.34, 0.53)),
    "hills": _spots(0.38, (hill,), (-0.33, -0.03), (0.36, 0.12), (-0.06, 0.5)),
    "wooded hills": _spots(0.38, (hill,), (-0.3, -0.03), (0.14, 0.52))
    + _spots(0.22, _TREES, (0.22, -0.13), (0.56, 0.06), (-0.52, 0.28), (-0.28, 0.52)),
    "swamp": _spots(0.22, (reeds,), (-0.42, -0.08), (0.4, -0.08), (0, 0.18), (-0.3, 0.52), (0.34, 0.5)),
    "mountain": _spots(0.36, (peak,), (-0.42, 0.02), (0.44, 0.08))
    + _spots(0.52, (peak,), (0, 0.27))
    + _spots(0.26, (peak,), (-0.27, 0.56)),
    "desert": _spots(0.34, (dune,), (-0.3, -0.1), (0.36, 0.15), (-0.12, 0.5)),
    "water": _spots(0.22, (wave,), (-0.28, 0.02), (0.3, 0.16), (-0.06, 0.44)),
}

# In a square from -1 to 1.
ON_A_PLOT: dict[Terrain, list[Spot]] = {
    "open": _spots(0.24, (tuft,), (-0.4, 0.4), (0.4, -0.1)),
    "woods": _spots(0.42, _TREES, (-0.48, 0.1), (0.42, -0.1), (0.02, 0.45)),
    "hills": _spots(0.56, (hill,), (0.25, -0.05), (-0.2, 0.45)),
    "wooded hills": _spots(0.6, (hill,), (-0.2, 0.05)) + _spots(0.4, _TREES, (0.42, 0.38)),
    "swamp": _spots(0.38, (reeds,), (-0.38, 0.4), (0.38, -0.05)),
    "mountain": _spots(0.72, (peak,), (-0.12, 0.2)) + _spots(0.42, (peak,), (0.45, 0.5)),
    "desert": _spots(0.62, (dune,), (0, 0.2)),
    "water": _spots(0.42, (wave,), (0, 0.2)),
}


def seed_of(at: Coord) -> int:
    """A number of a hex's own, so that it is drawn the same way every time."""
    return at.column * 1_000 + at.row


def scatter(
    spots: Sequence[Spot], size: float, seed: int, obstacles: Sequence[Obstacle] = ()
) -> Iterator[tuple[Point, Sprite]]:
    """Features from back to front, each with its offset in pixels. One that is in the way moves or goes."""
    chance = Random(seed).random
    flip = 1 if chance() < 0.5 else -1
    jittered = [
        ((x * flip + (chance() - 0.5) * 0.1, y + (chance() - 0.5) * 0.09), reach, features)
        for (x, y), reach, features in spots
    ]
    for spot, reach, features in sorted(jittered, key=lambda each: each[0][1] + each[1] / 2):
        feature, variant = features[int(chance() * len(features))], int(chance() * VARIANTS)
        if found := _room(spot, reach, obstacles):
            yield moved((0, 0), found[0], size), picture_of(feature, round(found[1] * size), variant)


def _room(spot: Point, reach: float, obstacles: Sequence[Obstacle]) -> tuple[Point, float] | None:
    near = [(centre, radius) for centre, radius in obstacles if dist(spot, centre) < radius + reach + 0.2]
    # A small feature is one of many, and would only crowd its fellows by moving.
    tries = [(spot, reach)]
    if near and reach > 0.25:
        dodges = (moved(spot, dodge) for dodge in _DODGES)
        tries += [(at, reach * _SHRUNK) for at in dodges if dist(at, (0, 0)) < _FARTHEST]
    for at, size in tries:
        if all(dist(at, centre) > radius + size * 0.6 for centre, radius in near):
            return at, size
    return None
