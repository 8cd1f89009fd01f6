"""Rolling what is on each plot. It takes no account of lairs, so the ground cannot give one away."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.atlas.ground import Terrain, TerrainRow, by_terrain
from bot.rules.atlas.plot_layout import (
    PLOT_NUMBERS,
    Plot,
    adjoining,
    areas,
    distance_squared,
    on_edge,
    roll_plot,
)
from bot.rules.dice import Dice
from bot.rules.grid import Coord
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures, rolled

_SITES = 11  # enough for the most villages, and a castle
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
    """On the best ground, and apart if they can be. Every hex has them, in case it is settled later."""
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
