"""Finding a way across the grid."""

import heapq
import re
from collections.abc import Callable, Iterator
from typing import Literal

from bot.rules import limits, names
from bot.rules.grid import DIRECTIONS, Coord, Direction, Grid

Bearing = Direction | Literal["east", "west"]

_COMPASS: tuple[Bearing, ...] = (*DIRECTIONS, "east", "west")
_BEARINGS = {
    spelling: way
    for way in _COMPASS
    for spelling in (way.replace("-", ""), "".join(part[0] for part in way.split("-")))
}
_TYPED = re.compile(r"(?:([0-9]{1,3}) ?(?:hex(?:es)? )?)?([a-z ]+?) ?([0-9]{1,3})?")
_MOST_TRIED = 3_000


def read_bearing(typed: str) -> tuple[Bearing, int] | None:
    """A direction and a number of hexes, from text such as "ne", "North-East" or "3 south"."""
    found = _TYPED.fullmatch(names.fold(typed[: limits.NAME_LENGTH]))
    bearing = _BEARINGS.get(found[2].replace(" ", "")) if found else None
    return (bearing, int(found[1] or found[3] or 1)) if found and bearing else None


def steps_along(grid: Grid, start: Coord, bearing: Bearing, hexes: int) -> list[Direction]:
    """The steps along a bearing. No side faces east or west, so those zigzag along the row's number."""
    if bearing != "east" and bearing != "west":
        return [bearing] * hexes
    down: Direction = "south-east" if bearing == "east" else "south-west"
    up: Direction = "north-east" if bearing == "east" else "north-west"
    return [down if grid.is_raised(start.column + step) else up for step in range(hexes)]


def straight_line(grid: Grid, start: Coord, end: Coord) -> Iterator[tuple[Coord, Direction]]:
    """Each hex on the way to `end`, and the side by which it is left."""
    while start != end:
        way, there = min(grid.neighbours(start).items(), key=lambda step: _gap(grid, step[1], end))
        yield start, way
        start = there


def find_route(
    grid: Grid, start: Coord, end: Coord, passable: Callable[[Coord, Direction], bool]
) -> list[Direction] | None:
    """The steps of a shortest way, or None if there is none near enough to find."""
    pending: list[tuple[int, int, Coord, tuple[Direction, ...]]] = [(0, 0, start, ())]
    tried: set[Coord] = set()
    while pending and len(tried) < _MOST_TRIED:
        *_, here, steps = heapq.heappop(pending)
        if here == end:
            return list(steps)
        if here in tried:
            continue
        tried.add(here)
        for way, there in grid.neighbours(here).items():
            if there not in tried and passable(here, way):
                left, flight = _gap(grid, there, end)
                heapq.heappush(pending, (len(steps) + 1 + left, flight, there, (*steps, way)))
    return None


def _gap(grid: Grid, start: Coord, end: Coord) -> tuple[int, int]:
    """How far apart two hexes are: in steps, and then by a measure of the crow's flight."""
    half_rows = 2 * (end.row - start.row) - grid.is_raised(end.column) + grid.is_raised(start.column)
    return grid.distance(start, end), 3 * (end.column - start.column) ** 2 + half_rows**2
