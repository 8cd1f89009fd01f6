"""What a map shows. A chart holds only what may be drawn, so a picture cannot give away anything else."""

from collections.abc import Callable, Collection
from typing import Literal

from msgspec import Struct

from bot.rules.atlas.ground import Hex, Terrain
from bot.rules.grid import DIRECTIONS, Coord, Direction, Grid, opposite

SettlementSymbol = Literal["farms", "hamlet", "village", "town", "city", "castle", "tower", "shrine"]
LairSymbol = Literal["lair", "unfound lair", "cleared lair"]
Symbol = SettlementSymbol | LairSymbol | Literal["dungeon", "party", "believed"]

HexLookup = Callable[[Coord], Hex | None]  # the hexes that one reader may know

_SMALLEST_RADIUS, _USUAL_RADIUS, _LARGEST_WHOLE_RADIUS = 2, 5, 10


class Tile(Struct, frozen=True):
    """One hex to draw."""

    at: Coord
    terrain: Terrain
    river: tuple[Direction, ...] | None = None  # the sides that its river crosses, which may be none
    name: str = ""


class Mark(Struct, frozen=True):
    """A symbol to draw in a hex."""

    at: Coord
    symbol: Symbol
    label: str = ""


class Frame(Struct, frozen=True):
    """The hexes that a picture covers."""

    centre: Coord
    radius: int
    hexes: tuple[Coord, ...]


class Chart(Struct, frozen=True, kw_only=True):
    """All that one overland map shows."""

    for_referee: bool
    grid: Grid
    hex_miles: int
    frame: Frame
    tiles: tuple[Tile, ...]
    marks: tuple[Mark, ...] = ()
    trail: tuple[tuple[Coord, Coord], ...] = ()  # steps between neighbouring hexes


class BandMark(Struct, frozen=True):
    size: int
    miles: int
    direction: Direction


class PlotMark(Struct, frozen=True):
    plot: int
    symbol: Symbol
    label: str = ""
    bands: tuple[BandMark, ...] = ()


class PlotChart(Struct, frozen=True, kw_only=True):
    """All that the map of one hex's plots shows."""

    for_referee: bool
    grid: Grid
    hex_miles: int
    tile: Tile
    ground: tuple[Terrain, ...]  # by plot
    marks: tuple[PlotMark, ...] = ()


def frame_around(grid: Grid, centre: Coord, radius: int | None) -> Frame:
    radius = _USUAL_RADIUS if radius is None else radius
    return Frame(centre, radius, tuple(grid.within(centre, radius)))


def frame_known(
    grid: Grid, known: Collection[Coord], party: Coord | None, radius: int | None, *, border: int
) -> Frame:
    """All that is known, and a border of hexes; or if that is too much to read, the party's part of it."""
    columns, rows = [at.column for at in known], [at.row for at in known]
    west, east, north, south = min(columns), max(columns), min(rows), max(rows)
    middle = Coord((west + east) // 2, (north + south) // 2)
    reach = max(grid.distance(middle, at) for at in known)
    if radius is not None or max(east - west, south - north) > 2 * _LARGEST_WHOLE_RADIUS:
        nearest = min(known, key=lambda at: (grid.distance(middle, at), at))
        return frame_around(grid, party or nearest, radius)
    if reach < _SMALLEST_RADIUS:
        return frame_around(grid, middle, _SMALLEST_RADIUS)
    bordered = {near for at in known for near in grid.within(at, border)}
    inside = {
        at for at in grid.within(middle, reach) if west <= at.column <= east and north <= at.row <= south
    }
    return Frame(middle, reach + border, tuple(sorted(bordered | inside)))


def tile_of(hex_: Hex, known: HexLookup, grid: Grid) -> Tile:
    river = _river_sides(hex_, known, grid) if hex_.river and hex_.terrain != "water" else None
    return Tile(hex_.at, hex_.terrain, river, hex_.name)


def _river_sides(hex_: Hex, known: HexLookup, grid: Grid) -> tuple[Direction, ...]:
    """A river whose course was never given joins the rivers beside it, and then any water."""
    around = {way: there for way, at in grid.neighbours(hex_.at).items() if (there := known(at))}
    sides = set(hex_.river_sides)
    for way, there in around.items():
        thirds = [around.get(DIRECTIONS[(DIRECTIONS.index(way) + turn) % 6]) for turn in (-1, 1)]
        if _joins(hex_, there, grid) and not any(
            third and _is_short_cut(hex_, there, third, grid) for third in thirds
        ):
            sides.add(way)
    if not hex_.river_sides and len(sides) < 2:
        sides.update([way for way, there in around.items() if there.terrain == "water"][:1])
    return tuple(way for way in DIRECTIONS if way in sides)


def _given(one: Hex, other: Hex, grid: Grid) -> bool:
    return any(grid.step(one.at, way) == other.at for way in one.river_sides) or any(
        grid.step(one.at, opposite(way)) == other.at for way in other.river_sides
    )


def _joins(one: Hex, other: Hex, grid: Grid) -> bool:
    if not (one.river and other.river) or "water" in (one.terrain, other.terrain):
        return False
    return not (one.river_sides and other.river_sides) or _given(one, other, grid)


def _is_short_cut(one: Hex, other: Hex, third: Hex, grid: Grid) -> bool:
    """Three rivers that all touch would make a ring. Each of the three leaves out the same side of it."""
    pairs = [(one, other), (one, third), (other, third)]
    if _given(one, other, grid) or not all(_joins(*pair, grid) for pair in pairs):
        return False
    guessed = [sorted((a.at, b.at)) for a, b in pairs if not _given(a, b, grid)]
    return guessed[0] == max(guessed)
