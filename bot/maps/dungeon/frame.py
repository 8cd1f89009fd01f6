"""Fits a chart to its picture, so that nothing later depends on where it lay or on its order."""

from msgspec import Struct, json
from msgspec.structs import replace

from bot.maps.pen import Point
from bot.rules.dungeon.charts import ChartedWay, LevelChart
from bot.rules.dungeon.plan import Block, Cell, Space, Square, shifted, shifted_space

# A square's side in pixels. There are few, so that sprites are used again.
_SIZES = (96, 80, 68, 58, 50, 44, 38, 34, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 3, 2, 1)
_USUAL, _LARGEST = (1_300, 1_800), (2_500, 2_250)
_CRAMPED = 18  # the picture grows before its squares get smaller than this
_NARROWEST = 1_200
_SPARE = 4  # squares of rock, shared between two sides


class LevelFrame(Struct, frozen=True):
    """A picture's measurements in pixels."""

    size: int  # of a square
    width: int
    height: int
    origin: tuple[int, int]

    def pixel(self, point: Point) -> Point:
        """The pixel of a point that is given in squares."""
        return self.origin[0] + point[0] * self.size, self.origin[1] + point[1] * self.size

    @property
    def half_wall(self) -> int:
        """Half the thickness of a wall, in pixels."""
        return round(min(1.35 + self.size * 0.055, 0.6 + self.size * 0.1))


def middle_of(square: Cell) -> Point:
    """The point at the middle of a square, whose own numbers are those of its north-west corner."""
    return square[0] + 0.5, square[1] + 0.5


def framed(chart: LevelChart) -> tuple[LevelChart, LevelFrame]:
    """The chart moved to the origin and put in a fixed order, and a frame that fits it."""
    known = {square for way in chart.ways if not way.unexplored for square in way.corridor.path}
    if any(way.unexplored for way in chart.ways):
        known.update(*(room.space.squares for room in chart.rooms))
    ways = [_as_seen(way, known) for way in chart.ways]
    blocks = [block for room in chart.rooms for block in room.space.blocks]
    blocks += [Block(x, y, 1, 1) for way in ways for x, y in way.corridor.path]
    west, north, across, down = Space(tuple(blocks)).bounds if blocks else (0, 0, 0, 0)
    usual, largest = (min(x / (across + _SPARE), y / (down + _SPARE)) for x, y in (_USUAL, _LARGEST))
    size = next((size for size in _SIZES if size <= max(usual, min(_CRAMPED, largest))), 1)
    spare = max(_SPARE * size, 60)
    width = max(across * size + spare, _NARROWEST)
    height = max(down * size + spare, min(width // 2, 720))
    rooms = [replace(room, space=shifted_space(room.space, -west, -north)) for room in chart.rooms]
    ways = [_shifted_way(way, -west, -north) for way in ways]
    chart = replace(
        chart, rooms=tuple(sorted(rooms, key=json.encode)), ways=tuple(sorted(ways, key=json.encode))
    )
    return chart, LevelFrame(size, width, height, ((width - across * size) // 2, (height - down * size) // 2))


def _as_seen(way: ChartedWay, known: set[Square]) -> ChartedWay:
    """A way as drawn. An unexplored one ends in the square that its first door stands in, or leads to."""
    path = way.corridor.path
    doors = sorted({min(door, 2 * len(path) - 3 + way.unexplored) for door in way.corridor.doors})
    if way.unexplored and doors:
        path, doors = path[: (doors[0] + 3) // 2], doors[:1]
    # One that opens straight onto known floor has nowhere to fade.
    unexplored = way.unexplored and (bool(doors) or path[-1] not in known)
    return replace(way, unexplored=unexplored, corridor=replace(way.corridor, path=path, doors=tuple(doors)))


def _shifted_way(way: ChartedWay, east: int, south: int) -> ChartedWay:
    path = tuple(shifted(square, east, south) for square in way.corridor.path)
    return replace(way, corridor=replace(way.corridor, path=path))
