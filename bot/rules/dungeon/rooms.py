"""A room of the key, and the ways between rooms."""

import re
from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Refusal, fold, limits
from bot.rules.dungeon.plan import FEET_A_SQUARE, Climb, Corridor, Door, Heading, Opening, Space
from bot.rules.dungeon.purchase import Bought, Budget, RoomGroup
from bot.rules.fight.numbers import Peril
from bot.rules.tables import DiceText
from bot.rules.treasure.hoards import Hoard
from bot.rules.wounds import Wounded

DoorState = Literal["untried", "stuck", "opened"]
Theme = Literal["crypt", "mine", "caves", "stronghold", "temple"]
Depth = Annotated[int, Meta(ge=1, le=limits.DUNGEON_LEVEL)]
Label = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]

MOST_EXITS = 20
LAST_NUMBER = 999_999

_NUMBERED = re.compile(r"(?:room ?|#)?0*([0-9]{1,6}[a-z]?)", re.IGNORECASE)


class Address(NamedTuple):
    """A room's level and label, within its dungeon."""

    level: Depth
    label: Label


class Trap(Struct, frozen=True, omit_defaults=True):
    """A trap. One from a referee's file has the file's words for its name, and no effect to read aloud."""

    name: str
    sign: str = ""  # what a careful player could notice
    effect: str = ""  # what is seen when it springs
    damage: DiceText = ""
    save: Peril | None = None  # which avoids the damage


class Oddity(Struct, frozen=True):
    """Something to meddle with."""

    thing: str
    meddling: str  # what comes of it


class Cache(Struct, frozen=True):
    """How treasure is kept where no monster guards it."""

    kept: Literal["hidden", "locked", "trapped"]
    where: str
    trap: Trap | None = None
    found: bool = False  # or, if it was locked, opened


class Exit(Struct, frozen=True, omit_defaults=True):
    """A way to another room."""

    to: Address
    door: Door
    opening: Opening = "door"
    heading: Heading | None = None
    corridor: Corridor | None = None  # from this room
    feet: limits.Count = 0  # from the middle of one room to the other's; 0 if it is not drawn
    state: DoorState = "untried"
    key_in: str = ""  # the room that its key was left in
    trap: Trap | None = None
    climbs: bool = False  # its steps or stairs go up from here
    locked: bool = False  # as well as secret
    defied: int | None = None  # the highest level of a thief whom its lock has beaten

    @property
    def is_locked(self) -> bool:
        """Whether it has a lock that has not yet been opened."""
        return (self.door == "locked" or self.locked) and self.state != "opened"

    @property
    def door_now(self) -> Door:
        """Its kind of door, where a lock that has been opened counts for nothing."""
        return "open" if self.door == "locked" and not self.is_locked else self.door


class Room(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A room of the key: its monsters, treasure, doors and notes."""

    dungeon: str
    level: Depth
    label: Label
    # A fight knows its group by index, so a wiped-out one stays listed until `stocking` moves on.
    groups: tuple[RoomGroup, ...] = ()
    stocking: int = 0  # how often its monsters have been replaced
    budget: Budget | None = None
    bought: tuple[Bought, ...] = ()
    on_entry: str | None = None  # while its points are unspent, the `monster` that was asked for
    hoard: Hoard | None = None
    prize: str = ""  # treasure in the referee's own words
    feature: str = ""  # what makes it special, or the row of a referee's table
    dressing: str = ""
    note: str = ""
    exits: Annotated[tuple[Exit, ...], Meta(max_length=MOST_EXITS)] = ()
    ran_to: Address | None = None  # where its monsters last fled
    authored: bool = False  # the referee set its contents
    locked: bool = False
    entered: bool = False
    emptied: bool = False
    name: str = ""  # such as "Guardroom"
    description: str = ""  # to read aloud. Unlike dressing, it outlasts a stocking
    space: Space | None = None
    stairs: tuple[Climb, ...] = ()  # which are exits only once the level beyond exists
    passage: bool = False  # a junction or a dead end, which is never stocked
    unstocked: bool = False  # a file left it empty, and it has yet to roll
    strangers: bool = False  # its feature names monsters from a file that the bestiary lacks
    trap: Trap | None = None
    oddity: Oddity | None = None
    meddled: bool = False
    cache: Cache | None = None
    sharing: str = ""  # why its kinds of monster are together
    key: str = ""  # to a locked door of this level, and where it lies
    sign: str = ""  # of the dungeon's master
    captive: str = ""  # whom a patron wants freed
    emptied_on: limits.Count = 0  # the day, or the last since then on which it had its chance to refill
    hidden: tuple[str, ...] = ()  # kinds of monster that its key does not put in plain sight

    @property
    def address(self) -> Address:
        """Its level and label, as an exit names them."""
        return Address(self.level, self.label)

    @property
    def living(self) -> dict[int, RoomGroup]:
        """The groups that have anyone left, by their index in `groups`."""
        return {index: group for index, group in enumerate(self.groups) if group.count}

    @property
    def in_sight(self) -> tuple[RoomGroup, ...]:
        """The living groups that are not hidden from someone who looks in."""
        return tuple(group for group in self.living.values() if group.creature not in self.hidden)

    @property
    def head_count(self) -> int:
        """How many monsters it has, of all kinds."""
        return sum(group.count for group in self.groups)

    @property
    def occupied(self) -> bool:
        """Whether it has living monsters, or points that will buy some on entry."""
        return bool(self.living) or self.on_entry is not None

    @property
    def has_treasure(self) -> bool:
        """Whether it holds a hoard, or a prize in the referee's words."""
        return bool(self.hoard or self.prize)

    @property
    def hides_treasure(self) -> bool:
        """Whether its treasure has yet to be found."""
        return bool(self.has_treasure and self.cache and self.cache.kept == "hidden" and not self.cache.found)

    @property
    def title(self) -> str:
        """What a sentence calls it, such as "room 12" or "passage A"."""
        return f"{'passage' if self.passage else 'room'} {self.label}"

    @property
    def size(self) -> str:
        """Its shape and size in words, such as "a room 30 × 40 ft". Empty if it is not drawn."""
        if (space := self.space) is None:
            return ""
        wide, long = self.width("east"), self.width("north")
        if self.passage:
            return f"{space.area * FEET_A_SQUARE:,} ft of passage"
        if space.walls == "round":
            return f"a {f'room of {space.sides} sides' if space.sides else 'round room'}, {wide} ft across"
        if space.walls == "rough":
            return f"a cave about {wide} × {long} ft"
        return f"a room {'about ' if len(space.blocks) > 1 else ''}{wide} × {long} ft"

    @property
    def loose_stairs(self) -> tuple[Climb, ...]:
        """Its stairs that lead to no room, by the way that they go."""
        joined = {
            "up" if way.to.level < self.level else "down" for way in self.exits if way.to.level != self.level
        }
        return tuple(goes for goes in self.stairs if goes not in joined)

    @property
    def has_doors(self) -> bool:
        """Whether any exit leads to a room of its own level."""
        return any(way.to.level == self.level for way in self.exits)

    @property
    def sights(self) -> tuple[str, ...]:
        """What meets the eye besides monsters and dressing. A trap's sign reads like any other line."""
        cache = self.cache if self.has_treasure else None
        in_view = cache.where.removeprefix("in ") if cache and cache.kept != "hidden" else ""
        lines = (
            self.description,
            self.sign,
            self.captive and f"{self.captive} is here, tied hand and foot",
            self.trap and self.trap.sign,
            self.oddity and f"One thing is odd. {self.oddity.thing}",
            in_view and f"There is {in_view}",
            cache and cache.trap and cache.trap.sign,
        )
        return tuple(line for line in lines if line)

    @property
    def written(self) -> bool:
        """Whether the referee has set its contents or given it a note."""
        return self.authored or bool(self.note)

    @property
    def has_contents(self) -> bool:
        """Whether it has monsters, treasure or anything else of note."""
        has_more = self.feature or self.trap or self.oddity or self.key or self.captive
        return bool(self.occupied or self.has_treasure or has_more)

    @property
    def bare(self) -> bool:
        """Whether it has nothing of note, and the referee has neither written in it nor locked it."""
        return not (self.has_contents or self.written or self.locked)

    @property
    def awaits_stocking(self) -> bool:
        """Whether a file left it empty, and it has not since been filled, locked or entered."""
        return self.unstocked and not (self.occupied or self.authored or self.locked or self.entered)

    @property
    def may_restock(self) -> bool:
        """Whether it is an emptied room that is still vacant, and is neither written in nor locked."""
        return self.emptied and not (self.occupied or self.written or self.locked or self.passage)

    def blank(self) -> "Room":
        """The room without its monsters, treasure and dressing. The rest belongs to the map, and stays."""
        return replace(
            self.vacated(),
            hoard=None,
            prize="",
            cache=None,
            feature="",
            strangers=False,
            dressing="",
            authored=False,
            entered=False,
            emptied=False,
            unstocked=False,
        )

    def width(self, heading: Heading | None) -> int | None:
        """How far it is across in feet, looking that way or else the longest. None if it is not drawn."""
        if self.space is None:
            return None
        _, _, wide, long = self.space.bounds
        return FEET_A_SQUARE * (
            max(wide, long) if heading is None else wide if heading in ("east", "west") else long
        )

    def traps_unknown(self, known: Collection[str], exits_seen: Collection[Address]) -> list[Trap]:
        """The traps on the room, its treasure and the exits seen, less those whose names are known."""
        on_doors = (way.trap for way in self.exits if way.to in exits_seen)
        traps = (self.trap, self.cache.trap if self.cache else None, *on_doors)
        return [trap for trap in dict.fromkeys(traps) if trap and trap.name not in known]

    def exit_to(self, to: Address) -> Exit | None:
        """The way from here to another room, if there is one."""
        return next((way for way in self.exits if way.to == to), None)

    def with_exit(self, way: Exit) -> "Room":
        """The room with an exit, in place of any that it had to the same room."""
        if self.exit_to(way.to):
            return replace(self, exits=tuple(way if each.to == way.to else each for each in self.exits))
        if len(self.exits) == MOST_EXITS:
            raise Refusal(
                f"Room {self.label} has {MOST_EXITS} doors already, which is the most there can be."
            )
        return replace(self, exits=(*self.exits, way))

    def without_exit(self, to: Address) -> "Room":
        """The room with no way to another. That room's way back is not touched."""
        return replace(self, exits=tuple(way for way in self.exits if way.to != to))

    def vacated(self) -> "Room":
        """The room without its monsters or the points that bought them."""
        room = replace(self, groups=(), budget=None, bought=(), on_entry=None, ran_to=None, sharing="")
        return replace(room, hidden=(), stocking=self.stocking + 1)

    def with_group(self, index: int, count: int, wounded: Wounded | None = None) -> "Room":
        """The room with another number in one of its groups."""
        group, count = self.groups[index], min(max(count, 0), limits.GROUP_SIZE)
        group = replace(group, count=count, wounded=(group.wounded if wounded is None else wounded)[:count])
        room = replace(self, groups=(*self.groups[:index], group, *self.groups[index + 1 :]))
        return replace(room, emptied=not room.occupied)

    def joined_by(self, newcomers: RoomGroup) -> tuple["Room", int]:
        """The room with more creatures, among their own kind if it has any, and the index of their group."""
        none = replace(newcomers, count=0, wounded=())
        kinds = [replace(group, count=0, wounded=()) for group in self.groups]
        room = self if none in kinds else replace(self, groups=(*self.groups, none))
        index = [*kinds, none].index(none)
        there = room.groups[index]
        return room.with_group(index, there.count + newcomers.count, there.wounded + newcomers.wounded), index


def read_label(typed: str) -> str:
    """A room's label. `012`, `#12` and `Room 12` are all `12`."""
    label = limits.tidy_name(typed, "A room's label")
    if not fold(label):
        raise Refusal("A room's label needs a letter or a number in it, like 12, 12a or Crypt.")
    return found[1] if (found := _NUMBERED.fullmatch(label)) else label


def number_of(label: str) -> int | None:
    """The number that a label starts with, if any: 12 for both `12` and `12a`."""
    found = re.match(r"[0-9]{1,6}(?![0-9])", label)
    return int(found[0]) if found else None


def key_order(room: Room) -> tuple[int, bool, int, str]:
    """A room's place in the key: by level, then 2 before 10, 12 before 12a, and numbers before names."""
    number = number_of(room.label)
    return room.level, number is None, number or 0, fold(room.label)
