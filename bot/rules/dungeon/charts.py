"""A party's copy of the rooms that it has been in, and what a level's map may draw.

A chart holds only what may be drawn, so a picture can give away nothing else.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Bestiary
from bot.rules.dungeon.plan import Corridor, Door, Opening, Space
from bot.rules.dungeon.rooms import Address, Depth, Exit, Label, Room

NAMELESS = "the dungeon"  # to a party that does not know its name

_TORCHLIGHT = 3  # squares


class KnownExit(Struct, frozen=True, omit_defaults=True):
    """A way out that the party has seen."""

    to: Address
    opening: Opening = "door"
    door: Door = "open"  # a lock is not known until it is tried
    corridor: Corridor | None = None  # as far as it has been seen
    walked: bool = False
    climbs: bool = False


class Hearsay(Struct, frozen=True, omit_defaults=True):
    """Something true that the party has been told of a room."""

    of: Address
    about: Literal["trap", "hoard", "door", "friends", "monsters", "stairs"]
    space: Space | None = None
    monsters: tuple[tuple[int, str], ...] = ()


class KnownRoom(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A room as the party last saw it."""

    dungeon: str
    level: Depth
    label: Label
    space: Space | None = None
    exits: tuple[KnownExit, ...] = ()
    searched: bool = False
    traps: tuple[str, ...] = ()  # the names of those that it has found or sprung, and so avoids
    called: str = ""  # what the party knows the dungeon as
    heard: tuple[Hearsay, ...] = ()  # here, of this level's rooms
    held: bool = False  # by monsters that would not let the party by, when it left
    warned: tuple[Address, ...] = ()  # where the ways led that then had a sign of danger

    @property
    def address(self) -> Address:
        """Its level and label, as an exit names them."""
        return Address(self.level, self.label)

    def exit_to(self, to: Address) -> KnownExit | None:
        """The way from here to another room, if the party knows of one."""
        return next((each for each in self.exits if each.to == to), None)

    def seeing(self, room: Room, exits: tuple[Exit, ...]) -> "KnownRoom":
        """The copy after another look at the room. A secret door stays unknown, unless it had been found."""
        seen = (
            _copy(way, self.exit_to(way.to)) for way in exits if way.door != "secret" or self.exit_to(way.to)
        )
        return replace(self, space=room.space, exits=tuple(seen))

    def learning(self, way: Exit, *, walked: bool = False) -> "KnownRoom":
        """The copy after finding a secret door, trying a locked one, or going through any."""
        before = self.exit_to(way.to)
        known = _copy(
            way, KnownExit(way.to, door=way.door_now, walked=walked or bool(before and before.walked))
        )
        exits = tuple(known if each is before else each for each in self.exits)
        return replace(self, exits=exits if before else (*exits, known))

    def merged(self, other: "KnownRoom") -> "KnownRoom":
        """All that two parties' copies know between them. Of two copies of a way, a walked one wins."""
        exits = sorted((*other.exits, *self.exits), key=lambda each: each.walked)
        return replace(
            self,
            space=self.space or other.space,
            exits=tuple({each.to: each for each in exits}.values()),
            called=self.called or other.called,
            searched=self.searched or other.searched,
            traps=tuple(dict.fromkeys(self.traps + other.traps)),
            heard=tuple({(each.of, each.about): each for each in self.heard + other.heard}.values()),
        )


def _copy(way: Exit, before: KnownExit | None) -> KnownExit:
    walked, corridor = bool(before and before.walked), way.corridor
    door = before.door if before and before.door == way.door_now else "open"
    seen = _glimpse(corridor) if corridor and not walked else corridor
    return KnownExit(way.to, way.opening, door, seen, walked, way.climbs)


def _glimpse(corridor: Corridor) -> Corridor:
    """What is seen of a corridor: to its first door, or else as far as a torch shows in a straight line."""
    path = corridor.path
    if corridor.doors:
        return replace(corridor, path=path[: (corridor.doors[0] + 1) // 2 + 1], doors=corridor.doors[:1])
    end = 2
    while end < min(len(path), _TORCHLIGHT + 1) and path[end] == path[end - 1].towards(corridor.heading):
        end += 1
    return replace(corridor, path=path[:end])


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
    """The referee's chart of one level's rooms. None if none of them is drawn."""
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
    """The chart of a party's copies of one level's rooms. None if none of them is drawn.

    It has no labels, which would tell of the rooms between.
    """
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
        rooms=(*charted, *_only_heard_of(rooms)),
        ways=(*ways.values(),),
    )


def _only_heard_of(rooms: Sequence[KnownRoom]) -> Iterable[ChartedRoom]:
    """The rooms that the party has been told of and not seen, each marked with what it was told."""
    seen, charted = {room.address for room in rooms}, dict[Address, ChartedRoom]()
    for each in (each for room in rooms for each in room.heard if each.of not in seen):
        if each.space:
            before = charted.get(each.of, ChartedRoom(each.space))
            charted[each.of] = replace(
                before,
                monsters=each.monsters or before.monsters,
                trap=before.trap or each.about == "trap",
                treasure=before.treasure or each.about == "hoard",
            )
    return charted.values()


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
