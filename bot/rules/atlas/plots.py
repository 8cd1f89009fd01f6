"""The 88 square plots of a hex, and rolling what is on each.

The rolls take no account of lairs, so the ground cannot give one away.
"""

from collections.abc import Iterable, Sequence
from math import cos, floor, radians, sin
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules import DIRECTIONS, Coord, Dice, Direction
from bot.rules.atlas.ground import Terrain, TerrainRow, by_terrain
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures, rolled

_SITES = 11  # enough for the most villages, and a castle

ROWS = (6, 8, 8, 10, 12, 12, 10, 8, 8, 6)
ACROSS, HIGH = max(ROWS), len(ROWS)
PLOT_NUMBERS = range(1, sum(ROWS) + 1)

Plot = Annotated[int, Meta(ge=PLOT_NUMBERS[0], le=PLOT_NUMBERS[-1])]

_CELLS = [((ACROSS - width) // 2 + step, row) for row, width in enumerate(ROWS) for step in range(width)]
_NUMBERS = dict(zip(_CELLS, PLOT_NUMBERS, strict=True))


def roll_plot(dice: Dice) -> int:
    """Roll a plot on d100, and again if that names none."""
    while (plot := dice.die(100)) not in PLOT_NUMBERS:
        pass
    return plot


def cell(plot: int) -> tuple[int, int]:
    """A plot's column and row, from 0 at the top left."""
    return _CELLS[plot - 1]


def adjoining(plot: int) -> list[int]:
    """The plots that share a side with this one."""
    column, row = cell(plot)
    sides = [(column, row - 1), (column - 1, row), (column + 1, row), (column, row + 1)]
    return [_NUMBERS[side] for side in sides if side in _NUMBERS]


def on_edge(plot: int) -> bool:
    """Whether a plot has a side on the edge of its hex."""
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


_UNFIT: tuple[Terrain, ...] = ("mountain", "swamp", "water")  # for building on, from bad to worst


class PlotFigures(Struct, frozen=True):
    edge_dice: DiceText
    edge_joins_on: int
    people_in_swamp: ChanceText


class OtherAreas(Struct, frozen=True):
    open: Terrain
    woods: Terrain
    hills: Terrain
    wooded_hills: Terrain
    mountain: Terrain
    desert: Terrain
    water: Terrain


class ShareRow(TerrainRow, frozen=True):
    fewest: Plot


PLOT_FIGURES = TableSpec("plot-figures", figures(PlotFigures))
SWAMP_AREAS = TableSpec("plot-swamp-areas", rolled(TerrainRow))
OTHER_AREAS = TableSpec("plot-other-areas", rolled(OtherAreas))
SHARES = TableSpec("plot-shares", by_terrain(ShareRow))


class Plots(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The ground on each of a hex's plots."""

    at: Coord
    terrain: Terrain  # the hex's, when these were rolled
    spread: Plot  # how many plots that terrain spread to
    start: Plot
    ground: Annotated[tuple[Terrain, ...], Meta(min_length=len(PLOT_NUMBERS), max_length=len(PLOT_NUMBERS))]
    sites: Annotated[tuple[Plot, ...], Meta(min_length=2)]  # where people would build, the chief place first
    peopled: bool = False  # by a swamp's own roll


def roll_plots(at: Coord, terrain: Terrain, book: Rulebook, dice: Dice) -> Plots:
    """Roll a hex's plots: the spread of its terrain, what fills the rest, and where people would build."""
    count = max(roll_plot(dice), book[SHARES][terrain].fewest)
    start = roll_plot(dice)
    ground = dict.fromkeys(spread(start, count, book, dice), terrain)
    peopled: list[int] = []
    for area in areas(plot for plot in PLOT_NUMBERS if plot not in ground):
        ground |= dict.fromkeys(area, _roll_area(terrain, book, dice))
        if terrain == "swamp" and dice.happens(book[PLOT_FIGURES].people_in_swamp):
            peopled += area
    by_plot = tuple(ground[plot] for plot in PLOT_NUMBERS)
    sites = _roll_sites(by_plot, peopled, dice)
    return Plots(
        at=at, terrain=terrain, spread=count, start=start, ground=by_plot, sites=sites, peopled=bool(peopled)
    )


def spread(start: int, count: int, book: Rulebook, dice: Dice) -> set[int]:
    """So many connected plots, the nearest to `start` first. Those on the edge may be refused."""
    rule = book[PLOT_FIGURES]
    taken: set[int] = set()
    waiting: set[int] = {start}
    refused: set[int] = set()
    while len(taken) < count:
        plot = min(waiting or refused, key=lambda each: (distance_squared(start, each), each))
        untried = plot in waiting and plot != start
        waiting.discard(plot)
        if untried and on_edge(plot) and dice.roll(rule.edge_dice) < rule.edge_joins_on:
            refused.add(plot)
            continue
        refused.discard(plot)
        taken.add(plot)
        waiting.update(set(adjoining(plot)) - taken - refused)
    return taken


def _roll_area(terrain: Terrain, book: Rulebook, dice: Dice) -> Terrain:
    if terrain == "swamp":
        return book[SWAMP_AREAS].roll(dice).terrain
    found: Terrain = getattr(book[OTHER_AREAS].roll(dice), terrain.replace(" ", "_"))
    return found


def _roll_sites(ground: Sequence[Terrain], peopled: Sequence[int], dice: Dice) -> tuple[int, ...]:
    """Pick where people would build: on the best ground, and apart if they can be.

    Every hex has such sites, in case it is settled later.
    """
    sites: list[int] = []

    def drawback(plot: int) -> tuple[bool, int, bool, bool]:
        terrain = ground[plot - 1]
        crowded = any(distance_squared(plot, site) <= 2 for site in sites)
        unfit = _UNFIT.index(terrain) if terrain in _UNFIT else -1
        return plot not in peopled, unfit, crowded, not sites and on_edge(plot)

    while len(sites) < _SITES:
        free = {plot: drawback(plot) for plot in PLOT_NUMBERS if plot not in sites}
        least = min(free.values())
        sites.append(dice.pick([plot for plot in free if free[plot] == least]))
    return tuple(sites)
