"""The rock as it is dug: what is taken, and where a corridor can still go."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from bot.rules.dungeon.layout.shapes import AROUND, WAYS, cells_of
from bot.rules.dungeon.plan import FARTHEST, Space

MOST_LINKS = 6
_LONGEST_PATH = 2_000

Course = tuple[complex, ...]  # a corridor's squares, from a doorway at 0 that faces east


def _course(*steps: complex) -> Course:
    return tuple(accumulate(steps, initial=0j))


def straight(gap: int) -> Course:
    """A straight course, with `gap` squares between its two doorways."""
    return _course(*[1] * (gap + 1))


BENT_COURSES = tuple(
    _course(*steps)
    for left in (
        (1, 1, 1j, 1j),
        (1, 1, 1j, 1, 1),
        (1, 1, 1, 1j, 1j),
        (1, 1, 1j, 1j, 1j),
        (1, 1, 1j, 1j, 1, 1),
    )
    for steps in (left, [step.conjugate() for step in left])
)
SHORT_COURSES = (*(straight(gap) for gap in range(1, 7)), *BENT_COURSES)
# For each way that a doorway faces: where each short course ends, and how a doorway there must face.
_ENDS = {way: [(each[-1] * way, (each[-2] - each[-1]) * way, each) for each in SHORT_COURSES] for way in WAYS}


class Dig:
    """A room or passage. Its doorways are the squares that could have one, by the way that they face."""

    def __init__(self, space: Space, label: str = "") -> None:
        self.space, self.label = space, label
        self.is_room = bool(label)  # a passage has no label yet
        self.cells = cells_of(space.blocks)
        x, y, wide, long = space.bounds
        self.top, self.middle = y, complex(x + (wide - 1) / 2, y + (long - 1) / 2)
        self.doorways = _doorways(space, self.cells)
        self.links: dict[Dig, list[complex]] = {}  # each path starts here
        self.stairs: list[complex] = []
        self.misses = 0  # times that nothing could be dug off it


def _doorways(space: Space, cells: list[complex]) -> dict[complex, list[complex]]:
    wide = space.blocks[0].wide
    if space.walls == "round":
        return {way: [cells[len(cells) // 2] + way * (wide // 2)] for way in WAYS}
    if len(space.blocks) == 1:
        return dict(
            zip(WAYS, (cells[:wide], cells[wide - 1 :: wide], cells[-wide:], cells[::wide]), strict=True)
        )
    floor = set(cells)
    ahead = {
        way: (way + way * 1j, way - way * 1j, 2 * way, 2 * way + way * 1j, 2 * way - way * 1j) for way in WAYS
    }
    return {
        way: [at for at in cells if at + way not in floor and floor.isdisjoint(map(at.__add__, ahead[way]))]
        for way in WAYS
    }


class Tunnel(NamedTuple):
    """A corridor, before it has doors."""

    start: Dig
    end: Dig
    path: list[complex]


class Ground:
    """Everything dug so far. A square of rock is kept between any two things, even at their corners."""

    def __init__(self) -> None:
        self.digs: list[Dig] = []
        self.tunnels: list[Tunnel] = []
        self.floor: dict[complex, Dig | None] = {}  # None in a corridor
        self.taken: set[complex] = set()  # the floor and its walls
        self.north = -FARTHEST  # nothing is dug beyond this

    def add(self, dig: Dig) -> Dig:
        """Take up a space's floor and the walls around it, and give it back."""
        self.digs.append(dig)
        self.floor.update(dict.fromkeys(dig.cells, dig))
        self.taken.update(cells_of(dig.space.blocks, 1))
        return dig

    def link(self, tunnel: Tunnel) -> None:
        """Dig a tunnel, and note it in the spaces at both its ends."""
        start, end, path = tunnel
        self.tunnels.append(tunnel)
        start.links[end], end.links[start] = path, path[::-1]
        self.floor.update(dict.fromkeys(path[1:-1]))
        self.taken.update([at + step for at in path[1:-1] for step in AROUND])

    def is_clear(self, path: Sequence[complex]) -> bool:
        """Whether a corridor would touch nothing but what is at its two ends."""
        floor = self.floor
        if path[1] in floor or not self.taken.isdisjoint(path[2:-2]):
            return False
        for mouth, ends in ((path[1], path[:3:2]), (path[-2], path[-3::2])):
            own = [floor[at] for at in ends if at in floor]
            if any(floor[at] not in own for at in floor.keys() & map(mouth.__add__, AROUND)):
                return False
        return True

    def can_link(self, tunnel: Tunnel) -> bool:
        """Whether a tunnel is clear, and joins two unlinked spaces, one a room, with links to spare."""
        start, end, path = tunnel
        has_spare_link = max(len(start.links), len(end.links)) < MOST_LINKS
        return (
            has_spare_link
            and (start.is_room or end.is_room)
            and end not in start.links
            and self.is_clear(path)
        )

    def short_tunnels(self) -> Iterator[Tunnel]:
        """The short tunnels that would run from one doorway to another, if nothing is in the way."""
        order = {dig: index for index, dig in enumerate(self.digs)}
        floor = self.floor
        for start in self.digs:
            for way, doorways in start.doorways.items():
                for at in doorways:
                    for reach, facing, squares in _ENDS[way][: 1 if at + 2 * way in floor else None]:
                        end = floor.get(at + reach)
                        if end is None or order[end] <= order[start] or end in start.links:
                            continue
                        if at + reach in end.doorways[facing]:
                            yield Tunnel(start, end, [at + square * way for square in squares])

    def route(self, start: Dig, end: Dig, longest: int = _LONGEST_PATH) -> bool:
        """Link two spaces by any way round that a short search finds."""
        goals = {path[2]: path[:2] for path in self._mouths(end)}
        if not goals:
            return False
        aim = min(goals, key=lambda at: abs(at - start.middle))
        before: dict[complex, complex] = {}
        queue: list[tuple[float, int, complex]] = []
        for doorway, mouth, at in self._mouths(start):
            before[mouth], before[at] = doorway, mouth
            heappush(queue, (_steps(aim - at), len(before), at))
        for _ in range(300 + 4 * int(_steps(aim - start.middle))):
            if not queue:
                break
            at = heappop(queue)[2]
            if at.imag < self.north:
                continue
            if at in goals:
                path = [*goals[at], at]
                while path[-1] in before:
                    path.append(before[path[-1]])
                tunnel = Tunnel(start, end, path[::-1])
                if found := len(path) <= longest and self.can_link(tunnel):
                    self.link(tunnel)
                return found
            for step in [at + way for way in WAYS if at + way not in self.taken and at + way not in before]:
                before[step] = at
                turns = step - at != at - before[at]
                heappush(queue, (_steps(aim - step) + turns / 2, len(before), step))
        return False

    def _mouths(self, dig: Dig) -> list[list[complex]]:
        """The first three squares of each corridor that could leave a space."""
        paths = ([at, at + way, at + 2 * way] for way, side in dig.doorways.items() for at in side)
        return [path for path in paths if path[2] not in self.taken and self.is_clear(path)]


def _steps(offset: complex) -> float:
    return abs(offset.real) + abs(offset.imag)
