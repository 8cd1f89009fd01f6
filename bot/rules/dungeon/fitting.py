"""Fitting rooms to a plan: their shapes and exits, the keys to their locks, and stairs between levels."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from bot.rules.dice import Dice
from bot.rules.dungeon.features import roll_key
from bot.rules.dungeon.plan import FEET_A_SQUARE, Climb, Link, Plan, Square
from bot.rules.dungeon.rooms import MOST_EXITS, Address, Exit, Room, Trap
from bot.rules.dungeon.routes import reachable
from bot.rules.dungeon.squares import OPPOSITE
from bot.rules.tables import Rulebook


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
    there = replace(there, trap=Trap(link.trap) if link.trap else None)
    back = replace(
        there,
        to=Address(level, link.start),
        door="open" if link.plain_from_end else link.door,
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
    """Each locked door gets a key, in a room that can be reached from the entrance without it."""
    by_address = {room.address: room for room in rooms}
    while True:
        opened = reachable(by_address[entrance], by_address.get, _ways_with_keys)
        near = [by_address[entrance], *(room for room, _ in opened)]
        locks = [
            (room, way) for room in near for way in room.exits if way.door == "locked" and not way.key_in
        ]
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
    """In squares, between their nearest stairs. Where either is not drawn, any pair is as good as another."""
    pairs = product(stairs_of([top], "down"), stairs_of([foot], "up"))
    return min((one.steps_to(other) for one, other in pairs), default=1)
