"""What the players have been shown of the wilderness, and what a map of it may draw.

What is known is a copy, so no secret change reaches it. A chart holds only what may be drawn, so a picture
cannot give away anything else.
"""

from collections.abc import Callable, Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.atlas.ground import Hex, Terrain
from bot.rules.atlas.plots import Plot, Plots
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import DIRECTIONS, Coord, Direction, Grid, opposite, turned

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
    """The frame of all hexes within a radius of the centre. With none given, the usual radius."""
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
    """A hex as it is drawn, its river joined only to hexes that the reader may know."""
    river = _river_sides(hex_, known, grid) if hex_.river and hex_.terrain != "water" else None
    return Tile(hex_.at, hex_.terrain, river, hex_.name)


def _river_sides(hex_: Hex, known: HexLookup, grid: Grid) -> tuple[Direction, ...]:
    """The sides that a river is drawn across. With no course given, it joins rivers, and then any water."""
    around = {way: there for way, at in grid.neighbours(hex_.at).items() if (there := known(at))}
    sides = set(hex_.river_sides)
    for way, there in around.items():
        thirds = [around.get(turned(way, turn)) for turn in (-1, 1)]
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
    """Whether to leave out the link between two rivers that both touch a third.

    Three that all touch would make a ring. Each of the three leaves out the same side of it.
    """
    pairs = [(one, other), (one, third), (other, third)]
    if _given(one, other, grid) or not all(_joins(*pair, grid) for pair in pairs):
        return False
    guessed = [sorted((a.at, b.at)) for a, b in pairs if not _given(a, b, grid)]
    return guessed[0] == max(guessed)


UNKNOWN_LAIR = "Lair"  # the label of one whose creature has not been seen

_SYMBOLS: dict[str, SettlementSymbol] = {
    "farm": "farms",
    "hamlet": "hamlet",
    "town": "town",
    "city": "city",
    "castle": "castle",
    "keep": "castle",
    "tower": "tower",
    "shrine": "shrine",
}


class KnownSettlement(Struct, frozen=True):
    """A settlement as a traveller sees it."""

    words: str  # such as "6 villages around Ashford, with a castle"
    name: str
    count: int
    symbol: SettlementSymbol
    castle: bool  # besides its own symbol


class KnownHex(Struct, frozen=True, omit_defaults=True):
    """A hex as a traveller sees it."""

    hex: Hex
    dwellings: KnownSettlement | None = None
    plots: Plots | None = None  # once they have been revealed
    dungeon: bool = False  # the party knows of one here
    dungeon_name: str = ""

    @property
    def people(self) -> str:
        """Its settlement in words, or an empty string if none is known."""
        return self.dwellings.words if self.dwellings else ""

    @property
    def names(self) -> list[str]:
        """The names that it goes by: the hex's own, and its settlement's."""
        return list(filter(None, [self.hex.name, self.dwellings.name if self.dwellings else ""]))

    def merged(self, other: "KnownHex") -> "KnownHex":
        """This copy of a hex, with any dungeon that the other knows of, and its plots if they still fit."""
        plots = self.plots or (other.plots if other.hex.terrain == self.hex.terrain else None)
        return replace(
            self,
            plots=plots,
            dungeon=self.dungeon or other.dungeon,
            dungeon_name=self.dungeon_name or other.dungeon_name,
        )


class KnownLair(Struct, frozen=True):
    """A lair as the party last knew it."""

    at: Coord
    plot: Plot
    label: str
    cleared: bool = False

    def merged(self, other: "KnownLair") -> "KnownLair":
        """Whichever of two copies says more: that it is cleared, or else what lives there."""
        return max(self, other, key=lambda each: (each.cleared, each.label != UNKNOWN_LAIR))


def as_seen(hex_: Hex, settlement: Settlement | None) -> KnownHex:
    """Copy what a traveller would see of a hex, and leave out the referee's notes."""
    seen = Hex(
        at=hex_.at,
        terrain=hex_.terrain,
        river=hex_.river,
        river_sides=hex_.river_sides,
        name=hex_.name,
        landmark=hex_.landmark,
    )
    if settlement is None:
        return KnownHex(seen)
    symbol = _SYMBOLS.get(settlement.kind.removesuffix("s"), "village")
    castle = settlement.has_castle and symbol not in ("castle", "tower")
    return KnownHex(
        seen, KnownSettlement(settlement.in_words, settlement.name, settlement.count, symbol, castle)
    )
