"""Rivers and shores. Each meets a hex's side at a fixed place, so that it joins up with the next hex's."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, pi, sin
from random import Random

from bot.maps.palette import BEACH, SHORE, WATER, WHITE, mix
from bot.maps.pen import HEXAGON, Pen, Point, Sprite, bearing, between, curve, moved
from bot.rules import DIRECTIONS, Coord, Direction

RiverSides = tuple[Direction, ...]
Course = tuple[tuple[Point, ...], ...]  # branches; one that rises in the hex ends at its spring

_VARIANTS = 3
_APOTHEM = 3**0.5 / 2
_WIDTH, _BANK = 0.115, 0.024
_SLANT = 28  # degrees. Crossing a side aslant keeps a river from looking ruled
_CROSSING = 0.34  # how far from a side's middle, so that a river passes beside the hex's number
_BEACH = 0.17


def variant_of(at: Coord) -> int:
    """Which of a few shapes a hex's river or shore takes. There are few, so that sprites are used again."""
    return (at.column * 2 + at.row) % _VARIANTS


def _crossing(side: Direction) -> tuple[Point, Point]:
    """Where a river crosses a side, and the way inward from there."""
    index = DIRECTIONS.index(side)
    along = bearing(60 * (index % 3) + 90, _CROSSING if index % 3 == 0 else 0)
    return moved(bearing(60 * index, _APOTHEM), along), bearing(60 * index + 180 + _SLANT * (index % 3 > 0))


@lru_cache(maxsize=256)
def course(sides: RiverSides, variant: int) -> Course:
    """A river's path through a hex of radius 1."""
    chance = Random(f"{sides}{variant}")
    middle = (chance.uniform(-0.12, 0.12), chance.uniform(0.05, 0.25))
    if not sides:
        return (_wind([(0.62, 0.35), (0.3, 0.5), middle, (-0.6, 0)], chance),)
    ends = [[at, moved(at, inward, 0.36)] for at, inward in map(_crossing, sides)]
    if len(ends) == 1:
        return (_wind([*ends[0], middle, moved(middle, ends[0][1], -0.35)], chance),)
    first, second = max(pairwise([*ends, ends[0]]), key=lambda pair: dist(pair[0][0], pair[1][0]))
    pull = 0.7 if dist(first[0], second[0]) > 1.1 else 0.15  # between near sides, more would make a hairpin
    main = _wind([*first, between(between(first[1], second[1], 0.5), middle, pull), *second[::-1]], chance)
    junction = main[len(main) // 2]
    return (main, *(_wind([*end, junction], chance) for end in ends if end not in (first, second)))


def _wind(points: Sequence[Point], chance: Random) -> tuple[Point, ...]:
    return meander(curve(points, cuts=4), chance, 0.07, 10)


def meander(line: Sequence[Point], chance: Random, width: float, pace: float) -> tuple[Point, ...]:
    """A line that swings from side to side in the middle, and holds steady at its ends."""
    steps = [dist(*leg) for leg in pairwise(line)]
    length, gone, phase = sum(steps), 0.0, chance.uniform(0, 2 * pi)
    wound = [line[0]]
    for (start, end), step in zip(pairwise(line), steps, strict=True):
        gone += step
        swing = width * sin(pi * gone / length) ** 2 * sin(phase + gone * pace)
        wound.append(moved(end, (start[1] - end[1], end[0] - start[0]), swing / step if step else 0))
    return tuple(wound)


def draw_river(pen: Pen, branches: Course, *, rises: bool, scale: float = 1) -> None:
    """Draw a river's banks and then its water. One that `rises` here tapers to its spring."""
    for ink, extra in ((SHORE, 2 * _BANK), (WATER, 0)):
        for branch in branches:
            for index, leg in enumerate(pairwise(branch)):
                taper = min(1, 1.6 * (1 - index / len(branch))) if rises else 1
                pen.line(leg, ink, (_WIDTH * taper + extra) * scale)


@lru_cache(maxsize=128)
def river(sides: RiverSides, variant: int, size: int) -> Sprite:
    """The river that crosses these sides, as a sprite for a hex with a radius of `size` pixels."""
    pen = Pen(size, 1.1)
    draw_river(pen, course(sides, variant), rises=len(sides) < 2)
    return pen.sprite()


@lru_cache(maxsize=32)
def joint(side: Direction, size: int, *, mouth: bool) -> Sprite:
    """Opens a river's rounded end at a side of its hex: into the next river, or across a beach."""
    at, inward = _crossing(side)
    pen = Pen(size, 1.4)
    if mouth:
        across = (inward[1], -inward[0])
        flare = [(0.03, 0.5), (-0.08, 0.5), (-0.17, 0.7), (-0.25, 1.5)]
        banks = [
            [moved(moved(at, inward, deep), across, wide * _WIDTH * hand) for deep, wide in flare]
            for hand in (1, -1)
        ]
        for bank in banks:
            pen.line(bank[:3], SHORE, 2 * _BANK)
        pen.shape([*banks[0], moved(at, inward, -0.32), *banks[1][::-1]], WATER)
    pen.line([moved(at, inward, 0.07), moved(at, inward, -0.07)], WATER, _WIDTH * 0.94)
    return pen.sprite()


@lru_cache(maxsize=128)
def shore(land: RiverSides, variant: int, size: int) -> Sprite:
    """The beaches of a water hex, along the sides where there is land."""
    pen, chance = Pen(size, 1.05), Random(f"{land}{variant}")
    sides = [DIRECTIONS.index(side) for side in land]
    for first in [side for side in sides if (side - 1) % 6 not in sides] or [0]:
        run = next((length for length in range(1, 6) if (first + length) % 6 not in sides), 6)
        corners = [HEXAGON[(first + step) % 6] for step in range(run + 1)]
        bays = [
            between(between(*side, share), (0, 0), _BEACH + chance.uniform(-0.1, 0.07))
            for side in pairwise(corners)
            for share in (0.17, 0.5, 0.83)
        ]
        if run == 6:
            coast = curve(bays, closed=True)
            coast.append(coast[0])
        else:
            start = between(corners[0], HEXAGON[first - 1], _BEACH)
            coast = curve([start, *bays, between(corners[-1], HEXAGON[(first + run + 1) % 6], _BEACH)])
        pen.line(coast, mix(WATER, WHITE, 0.35), 0.15)
        pen.shape([*corners, *coast[::-1]], BEACH)
        pen.line(coast, SHORE, 0.03)
    pen.keep_within([moved((0, 0), corner, 1.012) for corner in HEXAGON])
    return pen.sprite()
