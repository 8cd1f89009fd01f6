"""Reduces a floor to few passages. Each corridor square starts as one, and most end up within a way."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dungeon.plan import Corridor, Door, Heading, Opening, Square

_MOST_SQUARES, _MOST_WAYS = 30, 6  # of one passage
_LONGEST_WAY = 500


class Doorway(Struct, frozen=True):
    """What stands in a square of corridor."""

    opening: Opening = "door"
    door: Door = "open"
    trap: str = ""
    facing: Heading | None = None  # steps go down this way, and a secret door is hidden only going this way
    locked: bool = False  # a file gives it a lock, which `door` cannot say of a secret one


_NO_DOOR = Doorway("passage")


class TracedWay(Struct, frozen=True):
    """A link as it is seen from one end."""

    corridor: Corridor
    doorway: Doorway = _NO_DOOR
    backward: bool = False  # it runs against its doorway's facing

    def reversed(self) -> "TracedWay":
        """The same way, from its other end."""
        backward = self.doorway.facing is not None and not self.backward
        return TracedWay(self.corridor.reversed(), self.doorway, backward)

    def then(self, onward: "TracedWay") -> "TracedWay | None":
        """The two as one way, unless one link could not tell all that is on them."""
        first, second = self.corridor, onward.corridor
        with_doors = [way for way in (self, onward) if way.corridor.doors] or [self]
        kinds = {(way.doorway.opening, way.doorway.door, way.backward) for way in with_doors}
        path = first.path + second.path[1:]
        if len(kinds) > 1 or with_doors[0].doorway.door == "secret" or len(path) > _LONGEST_WAY:
            return None
        if all(way.doorway.trap for way in (self, onward)):
            return None
        doors = first.doors + tuple(door + 2 * (len(first.path) - 1) for door in second.doors)
        return replace(max(with_doors, key=lambda way: way.doorway.trap), corridor=Corridor(path, doors))


class FloorNetwork:
    """Spaces and the ways between them, never two between one pair. Each space goes by one of its squares."""

    def __init__(self, rooms: Iterable[Square], corridors: Iterable[Square]) -> None:
        self.passages = {square: {square} for square in corridors}
        self.ways: dict[Square, dict[Square, TracedWay]] = {space: {} for space in (*rooms, *self.passages)}

    def join(self, start: Square, end: Square, way: TracedWay) -> None:
        """Add a way between two spaces, from both its ends."""
        self.ways[start][end], self.ways[end][start] = way, way.reversed()

    def hang_door(self, at: Square, doorway: Doorway, *, stays: bool) -> None:
        """Put a door in its square. If the square must stay a passage, the door goes on its edge."""
        sides = {space: way for space, way in self.ways[at].items() if not way.corridor.doors}
        ends = sorted(sides, key=lambda space: sides[space].corridor.heading == doorway.facing)
        if not stays and len(ends) == 2 and self._is_between(at):
            path = sides[ends[0]].corridor.path[::-1] + sides[ends[1]].corridor.path[1:]
            if len(path) == 3:
                self.remove(at)
                self.join(ends[0], ends[1], TracedWay(Corridor(path, (2,)), doorway))
                return
        hidden_all_round = doorway.door == "secret" and not doorway.facing
        for space in ends if hidden_all_round else ends[:1]:
            way = sides[space].corridor
            backward = way.heading == doorway.facing
            self.join(space, at, TracedWay(replace(way, doors=(1,)).reversed(), doorway, backward))

    def dissolve(self, at: Square) -> None:
        """Make one way of a square that only leads from one space to another."""
        if self._is_between(at):
            start, end = self.ways[at]
            if way := self.ways[start][at].then(self.ways[at][end]):
                self.remove(at)
                self.join(start, end, way)

    def gather(self) -> None:
        """Merge neighbouring passages, dead ends first, and give each the corridor up to its doors."""
        before = 0
        while before != len(self.passages):
            before = len(self.passages)
            pairs = sorted(
                (min(len(self.ways[one]), len(self.ways[other])), len(way.corridor.path), one, other)
                for one in self.passages
                for other, way in self.ways[one].items()
                if other in self.passages and one < other
            )
            for *_, one, other in pairs:
                if other in self.ways.get(one, ()):
                    # A neighbour of both closes a loop, and must come too.
                    self._merge({one, other} | (self.ways[one].keys() & self.ways[other].keys()))
        for passage in self.passages:
            self._spread(passage)

    def _is_between(self, at: Square) -> bool:
        ends = list(self.ways[at])
        return len(ends) == 2 and ends[1] not in self.ways[ends[0]]

    def remove(self, passage: Square) -> None:
        """Take out a passage, and every way to it."""
        del self.passages[passage]
        for space in self.ways.pop(passage):
            del self.ways[space][passage]

    def _merge(self, group: set[Square]) -> None:
        if any(space not in self.passages for space in group):
            return
        ways = [each for space in sorted(group) for each in self.ways[space].items()]
        inner = [way.corridor for end, way in ways if end in group]
        outer = {end: way for end, way in ways if end not in group}
        if len(inner) + len(outer) < len(ways) or len(outer) > _MOST_WAYS or any(way.doors for way in inner):
            return
        squares = set().union(*(self.passages[space] for space in group), *(way.path for way in inner))
        if len(squares) <= _MOST_SQUARES:
            for space in group:
                self.remove(space)
            merged = min(group)
            self.passages[merged], self.ways[merged] = squares, {}
            for end, way in outer.items():
                self.join(merged, end, way)

    def _spread(self, passage: Square) -> None:
        squares = self.passages[passage]
        for end, way in sorted(self.ways[passage].items(), key=lambda each: len(each[1].corridor.path)):
            path, doors = way.corridor.path, way.corridor.doors
            taken = (doors[0] - 1) // 2 if doors else len(path) - 2
            if len(squares) + taken <= _MOST_SQUARES:
                squares.update(path[: taken + 1])
                rest = Corridor(path[taken:], tuple(door - 2 * taken for door in doors))
                self.join(passage, end, replace(way, corridor=rest))
