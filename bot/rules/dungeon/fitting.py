"""Fitting rooms to a plan: their shapes and exits, the ways between them, and the keys to their doors."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product

from msgspec.structs import replace

from bot.rules import Dice
from bot.rules.dungeon.features import roll_key
from bot.rules.dungeon.keyed_traps import read_trap
from bot.rules.dungeon.plan import FEET_A_SQUARE, OPPOSITE, STEPS, Climb, Corridor, Door, Link, Plan, Square
from bot.rules.dungeon.rooms import MOST_EXITS, Address, Exit, Room, key_order
from bot.rules.tables import Rulebook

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
        """The kind of a door as seen from the far side, where alone it may be hidden."""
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


def fitted(rooms: Sequence[Room], plan: Plan) -> list[Room]:
    """The rooms of one level with their spaces and exits. A door that a room had already keeps its kind."""
    by_label = {room.label: room for room in rooms}
    for label, space in plan.spaces.items():
        stairs = tuple(dict.fromkeys(stair.goes for stair in space.stairs))
        by_label[label] = replace(by_label[label], space=space, passage=label in plan.passages, stairs=stairs)
    for link in plan.links:
        for label, way in zip((link.start, link.end), exits_of(link, plan, rooms[0].level), strict=True):
            if before := by_label[label].exit_to(way.to):
                way = replace(way, door=before.door, state=before.state, trap=before.trap)
            by_label[label] = by_label[label].with_exit(way)
    return list(by_label.values())


def exits_of(link: Link, plan: Plan, level: int) -> tuple[Exit, Exit]:
    """A link as two exits: from its start, and from its end."""
    there = Exit(Address(level, link.end), link.door, link.opening, link.heading)
    there = replace(there, trap=read_trap(link.trap), locked=link.locked and link.door == "secret")
    back = replace(
        there,
        to=Address(level, link.start),
        door=link.door if not link.plain_from_end else "locked" if link.locked else "open",
        heading=link.heading and OPPOSITE[link.heading],
        climbs=link.opening == "steps",
    )
    if (corridor := link.corridor) is None:
        return there, back
    path, start, end = corridor.path, plan.spaces[link.start].middle, plan.spaces[link.end].middle
    feet = FEET_A_SQUARE * (start.steps_to(path[0]) + len(path) - 1 + path[-1].steps_to(end))
    return (
        replace(there, corridor=corridor, heading=corridor.heading, feet=feet),
        replace(back, corridor=corridor.reversed(), heading=corridor.reversed().heading, feet=feet),
    )


def with_keys(rooms: Sequence[Room], entrance: Address, book: Rulebook, dice: Dice) -> list[Room]:
    """The rooms with a key for each locked door, where it can be reached from the entrance without it."""
    by_address = {room.address: room for room in rooms}
    while True:
        opened = reachable(by_address[entrance], by_address.get, _ways_with_keys)
        near = [by_address[entrance], *(room for room, _ in opened)]
        locks = [(room, way) for room in near for way in room.exits if way.is_locked and not way.key_in]
        spots = [room.address for room in near if not (room.key or room.passage or room.written)]
        if not (locks and spots):
            return list(by_address.values())
        for room, way in locks[: len(spots)]:
            if (now := by_address[room.address].exit_to(way.to)) and not now.key_in:
                # The nearest rooms come first, so the key lies no farther in than its lock.
                spots.remove(spot := dice.pick(spots[: near.index(room) + 2]))
                by_address[spot] = replace(by_address[spot], key=roll_key(book, dice))
                for here, there in ((room.address, way.to), (way.to, room.address)):
                    if (side := by_address.get(here)) and (door := side.exit_to(there)):
                        by_address[here] = side.with_exit(replace(door, key_in=spot.label))


def _ways_with_keys(room: Room) -> Iterator[Exit]:
    return (way for way in room.exits if way.door == "open" or way.key_in)


def stairs_of(rooms: Sequence[Room], goes: Climb) -> list[Square]:
    """The squares of these rooms' stairs that go one way, up or down."""
    return [stair.at for room in rooms if room.space for stair in room.space.stairs if stair.goes == goes]


def joined_by_stairs(upper: Sequence[Room], lower: Sequence[Room]) -> list[Room]:
    """The rooms of two levels that change when every stair between them is made to lead somewhere.

    Stairs that line up are one flight. Any other leads to the nearest that goes the other way, or on a
    level that has none, to its first room from above and its last from below.
    """
    tops, feet = (
        [room for room in rooms if goes in room.stairs] for rooms, goes in ((upper, "down"), (lower, "up"))
    )
    if not (upper and lower and (tops or feet)):
        return []
    before = {room.address: room for room in (*upper, *lower)}
    other_level = {upper[0].level: lower[0].level, lower[0].level: upper[0].level}
    rooms = {
        address: replace(
            room, exits=tuple(way for way in room.exits if not _is_flight(way, other_level[room.level]))
        )
        for address, room in before.items()
    }
    pairs = sorted(product(tops or upper[-1:], feet or lower[:1]), key=lambda pair: _apart(*pair))
    joined: set[Address] = set()
    for top, foot in pairs:
        ends = rooms[top.address], rooms[foot.address]
        is_needed = not {top.address, foot.address} <= joined or (top.space and _apart(top, foot) == 0)
        if (
            is_needed
            and all(len(end.exits) < MOST_EXITS for end in ends)
            and not ends[0].exit_to(foot.address)
        ):
            rooms[top.address] = ends[0].with_exit(Exit(foot.address, "open", "stairs"))
            rooms[foot.address] = ends[1].with_exit(Exit(top.address, "open", "stairs", climbs=True))
            joined |= {top.address, foot.address}
    return [room for address, room in rooms.items() if room != before[address]]


def _is_flight(way: Exit, level: int) -> bool:
    return way.opening == "stairs" and way.to.level == level


def _apart(top: Room, foot: Room) -> int:
    """The squares between two rooms' nearest stairs. If either is not drawn, all pairs count alike."""
    pairs = product(stairs_of([top], "down"), stairs_of([foot], "up"))
    return min((one.steps_to(other) for one, other in pairs), default=1)
