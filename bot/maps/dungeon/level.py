"""A chart of one level as a picture."""

from collections import defaultdict
from functools import partial
from itertools import pairwise

from bot.maps.dungeon.frame import framed, middle_of
from bot.maps.dungeon.labels import LevelLabels
from bot.maps.dungeon.masonry import draw_ground
from bot.maps.dungeon.outlines import Floors
from bot.maps.dungeon.signs import level_legend, sign
from bot.maps.pen import Point, between, moved, stamp
from bot.maps.sheet import Margins, publish
from bot.rules.dungeon.charts import ChartedWay, LevelChart
from bot.rules.dungeon.plan import FEET_A_SQUARE, STEPS, Heading, Space, Square, Stair, is_bend


def draw_level(chart: LevelChart) -> bytes:
    """Draw one level of a dungeon, as a PNG."""
    return _Drawing(chart).draw()


class _Drawing:
    """A level's picture in the making."""

    def __init__(self, chart: LevelChart) -> None:
        self.chart, self.frame = framed(chart)
        self.floors = Floors(self.chart)
        self.picture, clear = draw_ground(self.chart, self.floors, self.frame)
        self.labels = LevelLabels(self.picture, clear, self.frame, self.floors)
        self.secrets: list[Point] = []

    def draw(self) -> bytes:
        """Add the doors, fittings and writing to the ground, and give the sheet as a PNG."""
        chart = self.chart
        for way in chart.ways:
            self._way(way)
        for room in chart.rooms:
            self._fittings(room.space)
        for at in self.secrets:
            self.labels.secret(at)
        for way in chart.ways:
            if way.trap:
                seen = way.corridor.path[: -1 if way.unexplored else None]
                self.labels.mark("Trap", middle_of(seen[len(seen) // 2]))
        self.labels.label_rooms(chart.rooms)
        for stair in (stair for room in chart.rooms for stair in room.space.stairs):
            word = self._name_of(stair).removeprefix("Stairs ").lower()
            self.labels.caption(word, stair.at)
        return publish(self.picture, self._margins())

    def _stamp(self, name: str, at: Point, heading: Heading = "north") -> None:
        stamp(self.picture, sign(name, self.frame.size, heading), self.frame.pixel(at))
        self.labels.shown.add(name)

    def _way(self, way: ChartedWay) -> None:
        path, doors = way.corridor.path, way.corridor.doors
        if way.unexplored and not doors:
            self._stamp("Unexplored", middle_of(path[-1]), path[-2].heading_to(path[-1]))
        if way.opening in ("steps", "stairs"):
            for square, after in pairwise(path[1:]):
                self._treads(middle_of(square), square.heading_to(after))
            if len(path) == 2 and not (way.unexplored and doors):
                self._treads(between(middle_of(path[0]), middle_of(path[1]), 0.5), way.corridor.heading)
        for door in doors:
            self._door(_door_of(way), way, door)

    def _treads(self, at: Point, heading: Heading) -> None:
        self._stamp("Steps", at, heading)
        self.labels.reserve(at, 0.4, 0.4)

    def _door(self, name: str, way: ChartedWay, door: int) -> None:
        """Draw a door, facing along its corridor where there is room, to leave rooms clear for writing."""
        path = way.corridor.path
        before, after = path[(door - 1) // 2], path[(door + 1) // 2]
        onward = path[min(door // 2 + 1, len(path) - 1)]
        on_a_bend = is_bend(before, onward)
        at = between(middle_of(before), middle_of(after), 0.5 if door % 2 or on_a_bend else 1)
        forward = (door < len(path)) != (len(path) < 4 and len(way.corridor.doors) > 1)
        heading = before.heading_to(after) if forward and not way.unexplored else after.heading_to(before)
        self._stamp(name, at, heading)
        ahead, deep = (0.25, 0.4) if name == "Door" else (0, 0.18)
        across, down = (deep, 0.45) if STEPS[heading][0] else (0.45, deep)
        self.labels.reserve(moved(at, STEPS[heading], ahead), across, down)
        if name == "Secret door":
            self.secrets.append(moved(at, STEPS[heading], 0.54))

    def _name_of(self, stair: Stair) -> str:
        return "Way in" if stair.goes == "up" and self.chart.level == 1 else f"Stairs {stair.goes}"

    def _fittings(self, space: Space) -> None:
        if space.water:
            self.labels.shown.add("Water")
        for pillar in space.pillars:
            self._stamp("Pillar", pillar)
            self.labels.reserve(pillar, 0.15, 0.15)
        flights: defaultdict[Square, list[Stair]] = defaultdict(list)
        for stair in space.stairs:
            flights[stair.at].append(stair)
        for square, stairs in flights.items():
            self.labels.reserve(middle_of(square), 0.5, 0.5)
            for index, stair in enumerate(stairs):
                # Flights that share a square lie side by side.
                share, name = 1 / len(stairs), self._name_of(stair)
                flight = sign(name, self.frame.size, stair.heading if share == 1 else "north")
                flight = flight.resize((max(1, round(flight.width * share)), flight.height))
                at = (square.x + (index + 0.5) * share, square.y + 0.5)
                stamp(self.picture, flight, self.frame.pixel(at))
                self.labels.shown.add(name)

    def _margins(self) -> Margins:
        chart, size = self.chart, self.frame.size
        squares = 100 if size < 3 else 1 if size * 5 > self.frame.width * 0.055 else 10  # a step of the scale
        whose = "The referee’s map" if chart.for_referee else "As far as the party has seen"
        return Margins(
            title=chart.dungeon,
            subtitle=f"Level {chart.level} · {whose}",
            legend=partial(level_legend, self.labels.shown),
            step_pixels=squares * size,
            step_length=squares * FEET_A_SQUARE,
            measure="feet",
            note=f"{FEET_A_SQUARE}-foot squares",
        )


def _door_of(way: ChartedWay) -> str:
    if way.door == "secret":
        return "Secret door"
    if way.opening == "portcullis":
        return "Portcullis"
    if way.door == "locked":
        return "Locked door"
    return "Door" if way.opening == "door" else "Arch"
