"""The edges of floors, in squares. A loop runs clockwise around floor, and the other way around rock."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import pairwise
from math import sin

from bot.maps.pen import Point, bearing, between, box, curve
from bot.rules.dungeon.charts import ChartedWay, LevelChart
from bot.rules.dungeon.plan import STEPS, Cell, Space, is_bend

Edge = tuple[Cell, Cell]  # the squares on its inside and its outside
Loop = list[Point]
Outline = list[Loop]  # the outermost first

# Clockwise from the north: the step out through each side of a square, and the corner where that side starts.
_SIDES = tuple(zip(STEPS.values(), ((0, 0), (1, 0), (1, 1), (0, 1)), strict=True))


def _rings(squares: Set[Cell]) -> Iterator[list[tuple[Cell, Edge]]]:
    """Each boundary's edges in order, with the corners that they start from."""
    left = {
        (x, y, side)
        for side, ((east, south), _) in enumerate(_SIDES)
        for x, y in squares
        if (x + east, y + south) not in squares
    }
    for x, y, side in sorted(left):
        ring = []
        while (x, y, side) in left:
            left.remove((x, y, side))
            (east, south), corner = _SIDES[side]
            ring.append(((x + corner[0], y + corner[1]), ((x, y), (x + east, y + south))))
            ahead, round_the_corner = (x - south, y + east), (x - south + east, y + east + south)
            if ahead not in squares:
                side = (side + 1) % 4
            elif round_the_corner in squares:
                (x, y), side = round_the_corner, (side - 1) % 4
            else:
                x, y = ahead
        if ring:
            yield ring


def straight_outline(squares: Set[Cell]) -> Outline:
    """The outline that follows the squares' edges exactly, with a point only at each corner."""
    rings = ([corner for corner, _ in ring] for ring in _rings(squares))
    return [_bends([ring[-1], *ring, ring[0]]) for ring in rings]


def _bends(path: Sequence[Cell]) -> list[Point]:
    threes = zip(path, path[1:], path[2:], strict=False)
    return [at for before, at, after in threes if is_bend(before, after)]


def _noise(x: float, y: float) -> float:
    """A number from -1 to 1 that looks random, and is always the same for one place."""
    return sin(x * 12.9898 + y * 78.233) * 43_758.5453 % 2 - 1


def rough_outline(squares: Set[Cell], is_held: Callable[[Edge], bool]) -> Outline:
    """Walls that stray by under half a square, and not at all along the edges that are held."""
    outline = []
    for ring in _rings(squares):
        loop: Loop = []
        for _, edge in ring:
            (x, y), beyond = edge
            east, south = beyond[0] - x, beyond[1] - y
            across, down = x + 0.5 + east / 2, y + 0.5 + south / 2
            if is_held(edge):
                loop += [(across - south * along, down + east * along) for along in (-0.45, 0.45)]
                continue
            # Both walls of a tunnel share one drift, so that it winds and is never pinched shut.
            drift = east * sin(down * 1.3 + across * 0.4) + south * sin(across * 1.2 - down * 0.5)
            out = 0.08 + 0.16 * drift + 0.16 * _noise(across, down)
            loop.append((across + east * out, down + south * out))
        crags = [
            (x + 0.07 * _noise(x, y), y + 0.07 * _noise(y, x)) for x, y in curve(loop, closed=True, cuts=1)
        ]
        outline.append(crags)
    return outline


def _round_outline(space: Space) -> Outline:
    x, y, wide, long = space.bounds
    sides = space.sides if space.sides > 2 else 64
    corners = [bearing(180 + 360 * (corner + 0.5) / sides) for corner in range(sides)]
    across, down = zip(*corners, strict=True)
    span, middle = max(2 * max(across), max(down) - min(down)), (max(down) + min(down)) / 2
    return [[(x + wide * (0.5 + a / span), y + long * (0.5 + (b - middle) / span)) for a, b in corners]]


def is_hole(loop: Loop) -> bool:
    """Whether a loop runs anticlockwise, and so around rock."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*loop, loop[0]])) < 0


def _strip(start: Point, end: Point) -> Outline:
    """The squares from one to another in a straight line."""
    (west, east), (north, south) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return [box(west, north, east + 1, south + 1)]


class Floors:
    """The outlines of a chart's spaces and corridors, which overlap only where one opens into another."""

    def __init__(self, chart: LevelChart) -> None:
        self.squares = [room.space.squares for room in chart.rooms]
        self.room_at: dict[Cell, int] = {at: room for room, floor in enumerate(self.squares) for at in floor}
        self._spaces = [room.space for room in chart.rooms]
        self.bounds = [space.bounds for space in self._spaces]
        self._taken = {*self.room_at, *(square for way in chart.ways for square in way.corridor.path)}
        self._stairs = {stair.at for space in self._spaces for stair in space.stairs}
        self._mouths: set[Edge] = set()
        self._doorways: set[Cell] = set()
        for way in chart.ways:
            path = way.corridor.path
            if way.corridor.rough and not way.corridor.doors:
                self._mouths.update(pairwise(path), pairwise(path[::-1]))
            last_edge = 2 * len(path) - 3
            ends = (*way.corridor.doors, last_edge) if way.unexplored else way.corridor.doors
            self._doorways.update(path[(end + far) // 2] for end in ends for far in (0, 1))
            self._doorways.update(path[1:-1] if way.opening == "steps" else ())
        self.rooms = [self._room(*each) for each in zip(self._spaces, self.squares, strict=True)]
        self.outlines = [*self.rooms, *(outline for way in chart.ways for outline in self._way(way))]
        self.outlines += [_strip(square, square) for square in sorted(self._stairs)]

    def _room(self, space: Space, squares: Set[Cell]) -> Outline:
        if space.walls == "round":
            return _round_outline(space)
        return (
            straight_outline(squares) if space.walls == "straight" else rough_outline(squares, self._is_held)
        )

    def _is_held(self, edge: Edge) -> bool:
        """Whether a rough wall keeps to the grid: at doors and stairs, or with no rock to stray into."""
        inside, outside = edge
        if inside in self._doorways or inside in self._stairs:
            return True
        if inside in self.room_at and self._spaces[self.room_at[inside]].walls != "rough":
            return True
        return outside in self._taken and edge not in self._mouths

    def _way(self, way: ChartedWay) -> Iterator[Outline]:
        whole = way.corridor.path
        path = whole[:-1] if way.unexplored else whole
        yield from self._inward(whole[0], whole[1])
        if not way.unexplored:
            yield from self._inward(whole[-1], whole[-2])
        else:
            halfway = any(door % 2 == 0 for door in way.corridor.doors)
            yield _strip(path[-1], between(path[-1], whole[-1], halfway / 2))
        if way.corridor.rough and len(path) > 1:
            yield rough_outline(set(path), self._is_held)
            return
        yield from (_strip(*run) for run in pairwise([path[0], *_bends(path), path[-1]]))

    def _inward(self, end: Cell, before: Cell) -> Iterator[Outline]:
        """Strips that run a corridor on to a round room's middle, as its wall can lie deep in its squares."""
        if end in self.room_at and (space := self._spaces[self.room_at[end]]).walls == "round":
            x, y, wide, long = space.bounds
            middle = (x + (wide - 1) / 2, y + (long - 1) / 2)
            turn = (middle[0], end[1]) if end[1] == before[1] else (end[0], middle[1])
            yield from (_strip(end, turn), _strip(turn, middle))
