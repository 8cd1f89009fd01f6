"""Digging a level room by room, and the ways that are added once every room has its place.

Each room is dug off an earlier one, as near the middle of the level as it will fit.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import hypot
from operator import itemgetter

from bot.rules import Dice
from bot.rules.dungeon.layout.ground import (
    BENT_COURSES,
    MOST_LINKS,
    SHORT_COURSES,
    Course,
    Dig,
    Ground,
    Tunnel,
    straight,
)
from bot.rules.dungeon.layout.shapes import AROUND, StyleFigures, cells_of, moved, niches, stretched_over
from bot.rules.dungeon.plan import Space

_LONGEST_LOOP = 16  # squares of corridor
_MOST_ROUTES = 12  # tried for each part that is cut off

_PORTRAIT = 1.35  # how much dearer it is to grow east or west
_PULL = 0.75  # of the room before, where the centre pulls 2 at the rim
_JUNCTION_PULL = 7  # in squares, until a junction has its three ways
_PARENTS = 3  # compared at a time
_MOST_OPEN = 12  # parents kept in mind, so that a room costs no more in a large level
_MOST_MISSES = 2

_Offer = tuple[float, complex, Dig, complex, complex, Course]  # cost, shift, parent, doorway, way, course


class Growth:
    """A level that is growing about its centre."""

    def __init__(self, centre: complex, radius: float, style: StyleFigures, dice: Dice) -> None:
        self.ground, self.centre, self.style, self.dice = Ground(), centre, style, dice
        self.radius = radius  # that it is expected to reach
        self._open: list[Dig] = []

    def place(self, space: Space, label: str, stairs: list[complex], avoid: set[complex]) -> Dig | None:
        """Put a room over the given stairs, if it will go there and keep off the other ones."""
        for each in self._positions(space, stairs):
            clear = avoid.isdisjoint(cells_of(each.blocks, 1))
            if clear and self.ground.taken.isdisjoint(cells_of(each.blocks)):
                dig = self._add(Dig(each, label))
                dig.stairs += stairs
                for way, side in dig.doorways.items():
                    dig.doorways[way] = [at for at in side if at not in stairs]
                return dig
        return None

    def grow(
        self, space: Space, label: str, near: complex | None, partners: Sequence[Dig] = ()
    ) -> Dig | None:
        """Dig a room off one of its partners, or else off whatever is handy. A passage may find no place."""
        shape = Dig(space, label)
        for courses in (SHORT_COURSES[:3], SHORT_COURSES[3:]) if partners else ():
            if dig := self.attach(shape, partners, near, courses):
                return dig
        self._open = [dig for dig in self._open if dig.misses < _MOST_MISSES]
        parents = sorted(self._open, key=lambda dig: self._cost(dig.middle, near) - _junction_pull(dig))
        self._open = parents[:_MOST_OPEN]
        for first in range(0, len(parents), _PARENTS):
            if dig := self.attach(shape, parents[first : first + _PARENTS], near):
                return dig
        # Nothing is in the way beyond the outermost rooms, and each has kept a link in hand.
        return self.attach(shape, self.ground.digs, near, [straight(2)], spare=0) if label else None

    def attach(
        self,
        shape: Dig,
        parents: Sequence[Dig],
        near: complex | None = None,
        courses: Sequence[Course] = (),
        spare: int = 1,
    ) -> Dig | None:
        """Dig a shape at the cheapest clear place off any parent that would still have `spare` links."""
        offers: list[_Offer] = []
        for parent in parents:
            if len(parent.links) < MOST_LINKS - spare and (parent.is_room or shape.is_room):
                for course in courses or [self._course(shape, parent)]:
                    offers += self._offers(shape, parent, course, near)
            parent.misses += 1
        offers.sort(key=itemgetter(0))
        for _, shift, parent, at, way, course in offers:
            if self.ground.taken.isdisjoint(map(shift.__add__, shape.cells)):
                path = [at + square * way for square in course]
                beside = {at + step - shift for at in path[1:-2] for step in AROUND}
                if (
                    beside.isdisjoint(shape.cells)
                    and shape.top + shift.imag >= self.ground.north
                    and self.ground.is_clear(path)
                ):
                    for each in parents:
                        each.misses -= 1
                    dig = self._add(Dig(moved(shape.space, shift), shape.label))
                    self.ground.link(Tunnel(parent, dig, path))
                    return dig
        return None

    def _positions(self, space: Space, stairs: list[complex]) -> Iterable[Space]:
        """Where a room could lie, the most central first. One stair may be anywhere against a wall."""
        if len(stairs) != 1:
            return [stretched_over(space, stairs) if stairs else space]
        middle = Dig(space).middle
        shifts = [stairs[0] - at for at, _ in niches(space)]
        return (moved(space, by) for by in sorted(shifts, key=lambda by: self._off_centre(middle + by)))

    def _course(self, shape: Dig, parent: Dig) -> Course:
        if not parent.is_room and self.style.doors > 50:
            return straight(1)  # doors open straight off a hall
        if shape.is_room and self.dice.die(100) <= self.style.bends:
            return self.dice.pick(BENT_COURSES[:4])
        return straight(self.dice.die(self.style.gap))

    def _offers(self, shape: Dig, parent: Dig, course: Course, near: complex | None) -> Iterator[_Offer]:
        taken, pull = self.ground.taken, _junction_pull(parent)
        for way, side in parent.doorways.items():
            reach, facing = course[-1] * way, (course[-2] - course[-1]) * way
            for at in _good_doorways(side, parent):
                if at + reach not in taken and at + 2 * way not in taken:
                    for doorway in _good_doorways(shape.doorways[facing], shape):
                        shift = at + reach - doorway
                        yield self._cost(shape.middle + shift, near) - pull, shift, parent, at, way, course

    def _add(self, dig: Dig) -> Dig:
        self._open.append(dig)
        return self.ground.add(dig)

    def _off_centre(self, at: complex) -> float:
        """The cost of being off centre. Its contours are upright rectangles with rounded corners."""
        off = at - self.centre
        across, down = off.real * off.real * _PORTRAIT, off.imag * off.imag
        return hypot(across, down) / self.radius

    def _cost(self, at: complex, near: complex | None) -> float:
        return self._off_centre(at) + (0 if near is None else _PULL * abs(at - near))


def _junction_pull(dig: Dig) -> int:
    return _JUNCTION_PULL if not dig.is_room and len(dig.links) < 3 else 0


def _good_doorways(side: list[complex], dig: Dig) -> list[complex]:
    """The middle of a side and a square near each end, since a door in a corner looks like an accident."""
    if dig.is_room and len(side) > 2:
        side = side[1:-1]
    return side if len(side) <= 3 else [side[0], side[len(side) // 2], side[-1]]


class _Parts:
    """Which spaces can reach which."""

    def __init__(self, digs: Iterable[Dig], tunnels: Iterable[Tunnel]) -> None:
        self.of = {dig: [dig] for dig in digs}
        for start, end, _ in tunnels:
            self.join(start, end)

    def join(self, start: Dig, end: Dig) -> bool:
        """Make one part of two spaces' parts, and say whether they were apart."""
        small, large = sorted((self.of[start], self.of[end]), key=len)
        if small is not large:
            large += small
            self.of.update(dict.fromkeys(small, large))
        return small is not large


def ranked_tunnels(ground: Ground, dice: Dice) -> list[Tunnel]:
    """The best short way between each two neighbours. Those of junctions come first, then the shorter."""
    best: dict[tuple[Dig, Dig], Tunnel] = {}
    for tunnel in sorted(ground.short_tunnels(), key=_awkwardness):
        if tunnel[:2] not in best and ground.can_link(tunnel):
            best[tunnel[:2]] = tunnel
    return sorted(best.values(), key=lambda each: _awkwardness(each) + dice.die(6))


def _awkwardness(tunnel: Tunnel) -> float:
    start, end, path = tunnel
    off_centre = abs(path[0] - start.middle) + abs(path[-1] - end.middle)
    return len(path) + off_centre / 2 - (0 if start.is_room and end.is_room else 5)


def connect(ground: Ground, tunnels: list[Tunnel]) -> bool:
    """Join up the parts that grew from different stairs, if that can be done."""
    parts = _Parts(ground.digs, ground.tunnels)
    for tunnel in tunnels:
        if parts.of[tunnel.start] is not parts.of[tunnel.end] and ground.can_link(tunnel):
            ground.link(tunnel)
            parts.join(tunnel.start, tunnel.end)
    while len(reached := parts.of[ground.digs[0]]) < len(ground.digs):
        others = [dig for dig in ground.digs if parts.of[dig] is not reached]
        pairs = sorted(product(reached, others), key=_apart)
        routed = next((pair for pair in pairs[:_MOST_ROUTES] if ground.route(*pair)), None)
        if not routed:
            return False
        parts.join(*routed)
    return True


def add_loops(ground: Ground, tunnels: list[Tunnel], wanted: int) -> list[Tunnel]:
    """Dig up to `wanted` tunnels that close loops, the widest first. Half the dead ends are left alone."""
    kept = set([dig for dig in ground.digs[1:] if dig.is_room and len(dig.links) == 1][::2])
    loops: list[Tunnel] = []
    for steps in (3, 2, 1):
        for tunnel in tunnels:
            welcome = len(loops) < wanted and kept.isdisjoint(tunnel[:2])
            if welcome and tunnel.end not in _within(tunnel.start, steps) and ground.can_link(tunnel):
                ground.link(tunnel)
                loops.append(tunnel)
    if len(loops) < wanted / 2:  # too few rooms face each other, so a corridor must go round
        last = [dig for dig in ground.digs[-_MOST_ROUTES:] if dig not in kept]
        for start, end in sorted(combinations(last, 2), key=_apart)[: 2 * _MOST_ROUTES]:
            if (
                len(loops) < wanted / 2
                and end not in _within(start, 2)
                and ground.route(start, end, _LONGEST_LOOP)
            ):
                loops.append(ground.tunnels[-1])
    return loops


def _within(start: Dig, steps: int) -> set[Dig]:
    close = {start}
    for _ in range(steps):
        close.update([other for dig in close for other in dig.links])
    return close


def _apart(pair: tuple[Dig, Dig]) -> float:
    return abs(pair[0].middle - pair[1].middle)


def keep_needed(ground: Ground, partners: dict[str, list[str]]) -> list[Tunnel]:
    """The ways that a key asks for, and no more of the others than it takes to reach every room."""
    asked = [each for each in ground.tunnels if each.end.label in partners[each.start.label]]
    parts = _Parts(ground.digs, asked)
    return asked + [each for each in ground.tunnels if parts.join(each.start, each.end)]
