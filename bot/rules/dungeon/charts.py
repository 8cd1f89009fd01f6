"""What a level's map shows. A chart holds only what may be drawn, so a picture can give away nothing else."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.known import NAMELESS, KnownRoom
from bot.rules.dungeon.plan import Corridor, Door, Opening, Space
from bot.rules.dungeon.rooms import Room


class ChartedRoom(Struct, frozen=True, omit_defaults=True):
    """A room or passage to draw."""

    space: Space
    label: str = ""
    monsters: tuple[tuple[int, str], ...] = ()  # each kind's number and noun, such as 20 and "orcs"
    trap: bool = False
    treasure: bool = False
    party: bool = False


class ChartedWay(Struct, frozen=True, omit_defaults=True):
    """A corridor and its doors."""

    corridor: Corridor
    opening: Opening
    door: Door = "open"
    trap: bool = False
    unexplored: bool = False  # its last square is only glimpsed, and is not drawn as part of any space


class LevelChart(Struct, frozen=True, kw_only=True):
    """All that the map of one level shows."""

    for_referee: bool
    dungeon: str
    level: int
    rooms: tuple[ChartedRoom, ...]
    ways: tuple[ChartedWay, ...]


def referees_chart(rooms: Sequence[Room], bestiary: Bestiary, party_in: str = "") -> LevelChart | None:
    """Of one level's rooms. None if none of them is drawn."""
    charted = tuple(
        ChartedRoom(
            room.space,
            room.label,
            _monsters(room, bestiary),
            bool(room.trap or (room.cache and room.cache.trap)),
            room.has_treasure,
            room.label == party_in,
        )
        for room in rooms
        if room.space
    )
    # Each corridor is kept by the rooms at both its ends, and a door may be secret from only one.
    sides = [(room, way, way.corridor) for room in rooms for way in room.exits if way.corridor]
    sides.sort(key=lambda each: (each[1].door == "secret", not each[1].climbs))
    ways = {
        frozenset((room.address, way.to)): ChartedWay(corridor, way.opening, way.door_now, bool(way.trap))
        for room, way, corridor in sides
    }
    if not charted:
        return None
    return LevelChart(
        for_referee=True,
        dungeon=rooms[0].dungeon,
        level=rooms[0].level,
        rooms=charted,
        ways=(*ways.values(),),
    )


def players_chart(rooms: Sequence[KnownRoom], party_in: str = "") -> LevelChart | None:
    """Of a party's copies of one level's rooms. It has no labels, which would tell of the rooms between."""
    charted = tuple(
        ChartedRoom(room.space, trap=bool(room.traps), party=room.label == party_in)
        for room in rooms
        if room.space
    )
    sides = [(room, way, way.corridor) for room in rooms for way in room.exits if way.corridor]
    sides.sort(key=lambda each: (each[1].door != "open", not each[1].climbs, each[2].path))
    ways = {
        frozenset((room.address, way.to)) if way.walked else corridor: ChartedWay(
            corridor, way.opening, way.door, unexplored=not way.walked
        )
        for room, way, corridor in sides
    }
    if not charted:
        return None
    return LevelChart(
        for_referee=False,
        dungeon=max(room.called for room in rooms) or NAMELESS,
        level=rooms[0].level,
        rooms=charted,
        ways=(*ways.values(),),
    )


def _monsters(room: Room, bestiary: Bestiary) -> tuple[tuple[int, str], ...]:
    if room.on_entry is not None:
        return ((0, "monsters"),)
    return tuple(
        (
            each.count,
            creature.noun(each.count) if (creature := bestiary.get(each.creature)) else each.creature,
        )
        for each in room.living.values()
    )
