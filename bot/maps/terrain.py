"""Scatters each terrain's features over a hex or a plot, a little differently for every number."""

from collections.abc import Iterator, Sequence
from math import dist
from random import Random

from bot.maps.features import VARIANTS, Feature, dune, fir, hill, peak, picture_of, reeds, tree, tuft, wave
from bot.maps.pen import Point, Sprite, moved
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Terrain

Spot = tuple[Point, float, tuple[Feature, ...]]  # where, how large, and what may stand there
Obstacle = tuple[Point, float]  # a centre and a radius

_TREES = (tree, tree, fir)
_DODGES = ((0.0, 0.0), (0.12, 0.0), (-0.12, 0.0), (0.0, 0.12), (0.2, 0.08), (-0.2, 0.08))
_SHRUNK = 0.7
_FARTHEST = 0.72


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
