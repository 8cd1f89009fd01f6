"""Adding hexes to a map so that its rivers join up.

Where a river crosses between two known hexes, both list that side. A side that leads to an unknown hex is a
promise: when that hex is made, the river enters it and runs on.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Dice
from bot.rules.atlas.ground import Hex, Terrain, TerrainRow, by_terrain, roll_terrain
from bot.rules.grid import DIRECTIONS, Coord, Direction, Grid, opposite, turned
from bot.rules.tables import ChanceText, Rulebook, TableSpec

# A house table may have no ground low enough for a river.
_MOST_REROLLS = 20


class RiverRow(TerrainRow, frozen=True):
    height: Annotated[int, Meta(ge=0)]
    spring: ChanceText = "0%"


RIVERS = TableSpec("rivers", by_terrain(RiverRow))


class _RiverCourse(Struct, frozen=True):
    """A river being traced: where it has got to, and the sides that it crossed to get there."""

    at: Coord
    crossings: tuple[tuple[Coord, Direction], ...] = ()


class MapBuilder:
    """Adds hexes and rivers, gathering them in `changed`. `known` looks up a hex as it was before."""

    def __init__(self, known: Callable[[Coord], Hex | None], grid: Grid, book: Rulebook, dice: Dice) -> None:
        self.changed: dict[Coord, Hex] = {}
        self._known, self._grid, self._book, self._dice = known, grid, book, dice
        self._new: set[Coord] = set()

    def get(self, at: Coord) -> Hex | None:
        """A hex with any changes made here, or None if it is unknown."""
        return self.changed.get(at) or self._known(at)

    def roll(self, coords: Sequence[Coord], *, regions: bool = False) -> None:
        """Roll unknown hexes: all of their ground first, so that the rivers can find a way through it."""
        for at in coords:
            self._store(at, self._terrain_for(at, regions))
        for at in coords:
            self._take_in_rivers(at)
        for at in coords:
            hex_ = self.changed[at]
            if not hex_.river and self._dice.happens(self._book[RIVERS][hex_.terrain].spring):
                self._run_river(at, self._dice.pick(DIRECTIONS))

    def add(self, at: Coord, terrain: Terrain) -> None:
        """Add an unknown hex whose terrain is given."""
        self._store(at, terrain)
        self._take_in_rivers(at)

    def add_river(self, at: Coord) -> None:
        """Give a known hex a river, joined to up to two neighbours: loose ends first, then open water."""
        here = self.get(at)
        assert here
        if here.river:
            return
        self.changed[at] = replace(here, river=True)
        around = dict(self._around(at))
        rivers = sorted(
            (way for way in around if around[way].river and around[way].terrain != "water"),
            key=lambda way: len(around[way].river_sides),
        )
        ends = [way for way in rivers if len(around[way].river_sides) < 2]
        mouths = [way for way in around if around[way].terrain == "water"]
        # One side is enough to meet a river that is passing by. Two would make a loop.
        for way in [*(ends or rivers[:1]), *mouths[:1]][:2]:
            self.join(at, way)

    def remove_river(self, at: Coord) -> None:
        """Take the river out of a known hex, and close its neighbours' sides that led to it."""
        here = self.get(at)
        assert here
        self.changed[at] = replace(here, river=False, river_sides=())
        for way, there in self._around(at):
            if opposite(way) in there.river_sides:
                sides = tuple(side for side in there.river_sides if side != opposite(way))
                self.changed[there.at] = replace(there, river_sides=sides)

    def join(self, at: Coord, way: Direction) -> None:
        """Carry a river across one side of a hex."""
        for coord, side in ((at, way), (self._grid.step(at, way), opposite(way))):
            if coord and (hex_ := self.get(coord)):
                sides = tuple(each for each in DIRECTIONS if each == side or each in hex_.river_sides)
                self.changed[coord] = replace(hex_, river=True, river_sides=sides)

    def _store(self, at: Coord, terrain: Terrain) -> None:
        self.changed[at] = Hex(at=at, terrain=terrain)
        self._new.add(at)

    def _around(self, at: Coord) -> Iterator[tuple[Direction, Hex]]:
        for way, coord in self._grid.neighbours(at).items():
            if there := self.get(coord):
                yield way, there

    def _inflows(self, at: Coord) -> dict[Direction, Hex]:
        return {
            way: there
            for way, there in self._around(at)
            if there.at not in self._new and opposite(way) in there.river_sides
        }

    def _height(self, terrain: Terrain) -> int:
        return self._book[RIVERS][terrain].height

    def _terrain_for(self, at: Coord, regions: bool) -> Terrain:
        region = [there.terrain for _, there in self._around(at)] if regions else []
        upstream = [there.terrain for there in self._inflows(at).values()]
        for _ in range(_MOST_REROLLS):
            terrain = roll_terrain(self._book, self._dice, region)
            if all(self._height(terrain) <= self._height(above) for above in upstream):
                return terrain
        return min(upstream, key=self._height)

    def _take_in_rivers(self, at: Coord) -> None:
        inflows, flowing = self._inflows(at), self.changed[at].river
        for way in inflows:
            self.join(at, way)
        if inflows and not flowing and self._height(self.changed[at].terrain) > 0:
            self._run_river(at, opposite(next(iter(inflows))))

    def _run_river(self, start: Coord, heading: Direction) -> None:
        """Run a river on from a hex, as near to one heading as the ground allows. Hemmed in, it stops."""
        for turn in (0, 1, -1, 2, -2, 3):
            if course := self._find_course(start, turned(heading, turn)):
                for at, way in course.crossings:
                    self.join(at, way)
                return

    def _find_course(self, start: Coord, heading: Direction) -> _RiverCourse | None:
        # Keeping within a sixth of a turn of one heading, a river bends but never coils.
        ways = [turned(heading, turn) for turn in (-1, 0, 1)]
        pending, tried = [_RiverCourse(start)], {start}
        while pending:
            course = pending.pop()
            here = self.get(course.at)
            if here is None or (course.crossings and (here.river or self._height(here.terrain) == 0)):
                return course
            for way in self._dice.shuffled(way for way in ways if way not in here.river_sides):
                coord = self._grid.step(here.at, way)
                if coord and coord not in tried and self._may_flow(here, self.get(coord)):
                    tried.add(coord)
                    pending.append(_RiverCourse(coord, (*course.crossings, (here.at, way))))
        return None

    def _may_flow(self, here: Hex, there: Hex | None) -> bool:
        if there is None:
            return True
        # Older ground stays as it was: dry land stays dry, and what the players have mapped is left alone.
        wet = there.river or there.terrain == "water"
        open_to_it = there.at in self._new or (wet and not there.revealed)
        return open_to_it and self._height(there.terrain) <= self._height(here.terrain)
