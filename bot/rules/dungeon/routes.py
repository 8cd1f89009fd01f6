"""Ways from room to room."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from bot.rules.dungeon.plan import STEPS, Corridor, Door, Square
from bot.rules.dungeon.rooms import Address, Exit, Room, key_order

_MOST_SEARCHED = 500
_LARGEST_SUITE = 30  # rooms
_MOST_SQUARES = 20_000


def reachable(
    start: Room,
    room_at: Callable[[Address], Room | None],
    ways_from: Callable[[Room], Iterable[Exit]] = lambda room: room.exits,
) -> Iterator[tuple[Room, tuple[Exit, ...]]]:
    """Other rooms, those with the fewest doors between first, and the way to each."""
    seen = {start.address}
    frontier = deque[tuple[Room, tuple[Exit, ...]]]([(start, ())])
    while frontier:
        room, route = frontier.popleft()
        for way in ways_from(room):
            if way.to not in seen and len(seen) < _MOST_SEARCHED:
                seen.add(way.to)
                if beyond := room_at(way.to):
                    frontier.append((beyond, (*route, way)))
                    yield frontier[-1]


def is_shut_away(room: Room, room_at: Callable[[Address], Room | None]) -> bool:
    """Whether its key means it to be reached only by a secret or a locked door.

    So it is if all its doors are secret, or if such a door leads from earlier in the key to it or to the
    rooms that open off it. Room 1 is where the party comes in.
    """

    def door_in(inner: Room, way: Exit) -> Door:
        """From the far side, where alone it may be hidden."""
        outer = room_at(way.to)
        return ((outer and outer.exit_to(inner.address)) or way).door

    def open_ways(inner: Room) -> Iterator[Exit]:
        return (way for way in inner.exits if way.to.level == room.level and door_in(inner, way) == "open")

    if room.exits and room.label != "1" and all(door_in(room, way) == "secret" for way in room.exits):
        return True
    suite = [room, *(each for each, _ in islice(reachable(room, room_at, open_ways), _LARGEST_SUITE))]
    first = min(map(key_order, suite))
    return any(
        door_in(each, way) != "open" and key_order(outer) < first
        for each in suite
        for way in each.exits
        if (outer := room_at(way.to))
    )


def corridor_between(here: Room, there: Room, level: Sequence[Room]) -> Corridor | None:
    """The shortest new corridor between two drawn rooms. It crosses others only if it must, and no room."""
    if not (here.space and there.space and here.level == there.level):
        return None
    floors = {square for room in level if room.space for square in room.space.squares}
    dug = {square for room in level for way in room.exits if way.corridor for square in way.corridor.path}
    ends = here.space.squares, there.space.squares
    path = _shortest(*ends, floors | dug) or _shortest(*ends, floors)
    return Corridor(path, tuple(sorted({1, 2 * len(path) - 3}))) if path else None


def _shortest(starts: set[Square], ends: set[Square], taken: set[Square]) -> tuple[Square, ...]:
    came_from: dict[Square, Square | None] = dict.fromkeys(sorted(starts))
    frontier = deque(came_from)
    while frontier and len(came_from) < _MOST_SQUARES:
        square = frontier.popleft()
        for onward in map(square.towards, STEPS):
            if onward in ends:
                path = [onward, square]
                while before := came_from[path[-1]]:
                    path.append(before)
                return tuple(reversed(path))
            if onward not in came_from and onward not in taken:
                came_from[onward] = square
                frontier.append(onward)
    return ()
