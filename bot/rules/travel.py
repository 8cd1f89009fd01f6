"""Where the party is and believes it is, the ways across the map, and the days that they take."""

import heapq
import re
from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import DIRECTIONS, Coord, Dice, Direction, Grid, limits, names
from bot.rules.atlas.charts import KnownLair, as_seen
from bot.rules.atlas.ground import Hex, TerrainRow, by_terrain
from bot.rules.tables import ChanceText, Rulebook, TableSpec, figures

_TYPED = re.compile(r"(?:([0-9]{1,3}) ?(?:hex(?:es)? )?)?([a-z ]+?) ?([0-9]{1,3})?")
_MOST_TRIED = 3_000

TRAIL_LENGTH = 40
_MOST_SKETCHES = 200


class Party(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where the party is and has been, where it believes it is, and its size and speed."""

    at: Coord | None = None  # a secret while the party is lost
    believed: Coord | None = None  # where a lost party thinks it is; None if it is not lost
    trail: tuple[Coord, ...] = ()  # the latest hexes entered, oldest first
    believed_trail: tuple[Coord, ...] = ()  # the same journey as the players know it
    sketches: tuple[Hex, ...] = ()  # ground that a lost party has seen, placed where it believed it was
    unplaced_lairs: tuple[KnownLair, ...] = ()  # found while lost, so not yet on the players' map
    dungeon: str = ""  # the dungeon and level last used
    level: int | None = None
    size: int | None = None
    speed: int | None = None  # in inches

    @property
    def reckoned(self) -> Coord | None:
        """Where the players think the party is."""
        return self.believed or self.at

    def placed(self, at: Coord) -> "Party":
        """Set the party down in a hex, with no trail that leads there."""
        return replace(self, at=at, trail=(at,)).oriented()

    def moved(self, into: Hex, believed: Coord) -> "Party":
        """Move one hex on. A lost party sketches the ground where it believes it is."""
        moved = replace(self, at=into.at, trail=(*self.trail, into.at)[-TRAIL_LENGTH:])
        if believed == into.at:
            return moved.oriented()
        drawn = replace(as_seen(into, None).hex, at=believed, name="")
        fresh = () if any(each.at == believed for each in self.sketches) else (drawn,)
        return replace(
            moved,
            believed=believed,
            believed_trail=(*self.believed_trail, believed)[-TRAIL_LENGTH:],
            sketches=(*self.sketches, *fresh)[-_MOST_SKETCHES:],
        )

    def oriented(self) -> "Party":
        """The party once it knows where it is, and the way that it really came."""
        return replace(self, believed=None, believed_trail=self.trail, sketches=())

    def merged(self, other: "Party") -> "Party":
        """Two parties as one, in this one's place if it has any."""
        placed = self if self.at or not other.at else other
        return replace(
            placed,
            unplaced_lairs=self.unplaced_lairs + other.unplaced_lairs,
            size=self.size and other.size and min(self.size + other.size, limits.GROUP_SIZE),
            speed=min(filter(None, (self.speed, other.speed)), default=None),
        )


Mode = Literal["foot", "mounted", "boat"]


class TravelDaysRow(TerrainRow, frozen=True):
    days: Annotated[float, Meta(ge=0.05, le=10)] | None = None


class LostChanceRow(TerrainRow, frozen=True):
    chance: ChanceText = "0%"


class TravelFigures(Struct, frozen=True):
    mounted_share: Annotated[float, Meta(ge=0.1, le=2)]
    boat_hexes: Annotated[float, Meta(ge=0.1, le=100)]
    hex_miles: Annotated[int, Meta(ge=1, le=100)]


DAYS = TableSpec("travel-days", by_terrain(TravelDaysRow))
LOST = TableSpec("getting-lost", by_terrain(LostChanceRow))
TRAVEL_FIGURES = TableSpec("travel-figures", figures(TravelFigures))


def days_to_enter(hex_: Hex, mode: Mode, miles: int, book: Rulebook) -> float:
    """The days that it takes to enter a hex `miles` wide, which `can_enter` must allow."""
    rules = book[TRAVEL_FIGURES]
    days = 1 / rules.boat_hexes if mode == "boat" else book[DAYS][hex_.terrain].days or 0
    return days * (rules.mounted_share if mode == "mounted" else 1) * miles / rules.hex_miles


def can_enter(here: Hex | None, way: Direction, there: Hex | None, mode: Mode, book: Rulebook) -> bool:
    """Whether a party can go from one hex to the next, as far as is known. An unknown hex is None."""
    if mode != "boat":
        return there is None or book[DAYS][there.terrain].days is not None
    if (here and way in here.river_sides) or (there and there.terrain == "water"):
        return True
    if here and there is None:
        return is_undrawn_river(here)
    if not (here and there and there.river):
        return False
    # A river whose course nobody has drawn is taken to reach whatever water is next to it.
    return here.terrain == "water" or (here.river and not (here.river_sides and there.river_sides))


def is_undrawn_river(hex_: Hex) -> bool:
    """Whether a hex has a river whose course nobody has drawn.

    Such a river runs whichever way a boat first takes into unknown land.
    """
    return hex_.river and not hex_.river_sides and hex_.terrain != "water"


def roll_astray(hex_: Hex, book: Rulebook, dice: Dice) -> Direction | None:
    """A day's check for getting lost: the way that the party really goes, if it is."""
    lost = dice.happens(book[LOST]["water" if hex_.river else hex_.terrain].chance)
    return dice.pick(DIRECTIONS) if lost else None


Bearing = Direction | Literal["east", "west"]

_COMPASS: tuple[Bearing, ...] = (*DIRECTIONS, "east", "west")
_BEARINGS = {
    spelling: way
    for way in _COMPASS
    for spelling in (way.replace("-", ""), "".join(part[0] for part in way.split("-")))
}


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
    return grid.distance(start, end), grid.crow_flies(start, end)
