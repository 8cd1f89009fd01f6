"""The 88 square plots of a hex, numbered in reading order."""

from collections.abc import Iterable
from math import cos, floor, radians, sin
from typing import Annotated

from msgspec import Meta

from bot.rules.dice import Dice
from bot.rules.grid import DIRECTIONS, Direction

ROWS = (6, 8, 8, 10, 12, 12, 10, 8, 8, 6)
ACROSS, HIGH = max(ROWS), len(ROWS)
PLOT_NUMBERS = range(1, sum(ROWS) + 1)

Plot = Annotated[int, Meta(ge=PLOT_NUMBERS[0], le=PLOT_NUMBERS[-1])]

_CELLS = [((ACROSS - width) // 2 + step, row) for row, width in enumerate(ROWS) for step in range(width)]
_NUMBERS = dict(zip(_CELLS, PLOT_NUMBERS, strict=True))


def roll_plot(dice: Dice) -> int:
    """d100, rolled again if it names no plot."""
    while (plot := dice.die(100)) not in PLOT_NUMBERS:
        pass
    return plot


def cell(plot: int) -> tuple[int, int]:
    """Its column and row, from 0 at the top left."""
    return _CELLS[plot - 1]


def adjoining(plot: int) -> list[int]:
    """The plots that share a side with this one."""
    column, row = cell(plot)
    sides = [(column, row - 1), (column - 1, row), (column + 1, row), (column, row + 1)]
    return [_NUMBERS[side] for side in sides if side in _NUMBERS]


def on_edge(plot: int) -> bool:
    return len(adjoining(plot)) < 4


def distance_squared(one: int, other: int) -> int:
    """The square of the distance between two plots, which orders them without rounding."""
    (column, row), (other_column, other_row) = cell(one), cell(other)
    return (column - other_column) ** 2 + (row - other_row) ** 2


def areas(plots: Iterable[int]) -> list[list[int]]:
    """The connected areas that some plots make, in the order of their first plots."""
    left, found = set(plots), []
    while left:
        area = [min(left)]
        left.remove(area[0])
        for plot in area:
            joined = [other for other in adjoining(plot) if other in left]
            left.difference_update(joined)
            area += joined
        found.append(sorted(area))
    return found


def unit_step(direction: Direction) -> tuple[float, float]:
    """A step of one that way: east, then south."""
    angle = radians(60 * DIRECTIONS.index(direction))
    return round(sin(angle), 9), round(-cos(angle), 9)


def plot_from(start: int, direction: Direction, miles: float, hex_miles: int) -> int | None:
    """The plot so many miles from another, or None if that is outside the hex."""
    (column, row), (east, south) = cell(start), unit_step(direction)
    steps = miles * HIGH / hex_miles
    return _NUMBERS.get((floor(column + 0.5 + east * steps), floor(row + 0.5 + south * steps)))
