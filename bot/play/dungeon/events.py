"""What can happen in one step of a crawl, as the characters would know it."""

from typing import Literal

from msgspec import Struct

from bot.engine import Public
from bot.play.fight import CharacterView
from bot.rules.dungeon.plan import Climb, Heading, Opening
from bot.rules.dungeon.rooms import Exit, Room
from bot.rules.fight.numbers import Peril, SavingThrow

Opener = Literal["force", "key", "thief", "axe", "spell"]


class WaySeen(Struct, frozen=True):
    """An exit, with no word of where it leads."""

    opening: Opening
    heading: Heading | None = None
    climb: Climb | None = None
    secret: bool = False

    @property
    def name(self) -> str:
        """What the characters would call it, such as "north door" or "stairs down"."""
        words = (self.heading, "secret" if self.secret else "", self.opening, self.climb)
        return " ".join(word for word in words if word)

    @property
    def as_found(self) -> str:
        """What a secret one is called when it is first found."""
        if self.climb:
            return f"secret stairs {self.climb}"
        return f"a secret door in the {self.heading} wall" if self.heading else "a secret door"


class DoorHolds(Public, frozen=True):
    way: WaySeen
    locked: bool  # or else stuck


class LockGives(Public, frozen=True):
    """A door has been got open, or with no `way` whatever held a treasure."""

    way: WaySeen | None
    by: Opener
    noisy: bool = False
    behind: bool = False  # the party has gone through, and `way` is as it looks from there


class LockHolds(Public, frozen=True):
    """A thief has failed to pick a door's lock, or with no `way` a treasure's."""

    thief: str
    way: WaySeen | None


class TrapRemoved(Public, frozen=True):
    thief: str
    trap: str


class MindsFelt(Public, frozen=True):
    """The ways beyond which something thinks."""

    ways: tuple[WaySeen, ...]


class TrapSprung(Public, frozen=True):
    effect: str  # with its victim in it
    victim: CharacterView | None
    damage: int
    against: Peril | None
    save: SavingThrow | None
    condition: str = ""  # that it has brought


class RoomSearched(Public, frozen=True):
    """All that has been found, by a search or on the referee's word."""

    doors: tuple[WaySeen, ...] = ()
    things: tuple[str, ...] = ()
    by_magic: bool = False


class SoundsHeard(Public, frozen=True):
    sounds: tuple[tuple[WaySeen, str], ...]


class PrizeTaken(Public, frozen=True):
    """Treasure in the referee's own words, which are theirs to read out. Its worth is in the haul for all."""

    gold: int
    has_more: bool


class CrawlNews(Public, frozen=True):
    """Something that has no particulars."""

    what: Literal["rested", "ran", "lit", "lantern", "dark", "ambush"]


class TurnsPass(Public, frozen=True):
    """The party has spent some turns on nothing in particular."""

    turns: int


def way_seen(room: Room, way: Exit) -> WaySeen:
    """An exit as it looks from a room. One to another level is stairs."""
    if way.to.level != room.level:
        return WaySeen("stairs", None, "up" if way.to.level < room.level else "down", way.door == "secret")
    climb: Climb | None = None if way.opening != "steps" else "up" if way.climbs else "down"
    return WaySeen(way.opening, way.heading, climb, way.door == "secret")
