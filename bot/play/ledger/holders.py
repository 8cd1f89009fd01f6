"""Whatever holds creatures: the interface of a room, a lair or a castle, and a band with no home."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Secret, Shelf
from bot.engine.documents import Key
from bot.play.atlas import note_in_visit
from bot.play.situation import Whereabouts, where_now
from bot.rules import Coord, read_coord
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.foes import Foes, Losses, Origin
from bot.rules.limits import GroupSize
from bot.rules.registry import Registry
from bot.rules.treasure.hoards import Hoard
from bot.rules.wounds import Wounded

_KIND = "wanderers"


class Holding(Struct, frozen=True):
    """The living creatures of one kind in one place, those in a fight included."""

    key: tuple[object, ...]  # the same for any two origins that mean these creatures
    count: int
    wounded: Wounded  # but for those in a fight, who have their wounds with them
    kin: "Holding | None" = None  # all among whom they come and go, as a lair's bands do, if that is more


class Refuge(Struct, frozen=True):
    """Somewhere that broken monsters could run, and that a captive could tell of. For referees only."""

    place: str  # plain text, such as "room 12a" or "their lair, 3 miles north"
    holds: str  # such as "4 ogres"
    origin: Origin
    way_known: bool = True  # if not, the referee may pick another


class Spoils(Struct, frozen=True):
    """What there is to take from a place."""

    hoard: Hoard | None
    prize: str = ""  # in the referee's own words
    prisoners: int = 0
    unrolled: str = ""  # a treasure type, to roll when it is taken
    freed: str = ""  # who the prisoners are


class Holder(ABC):
    """Where one group of foes belongs. Their place may have gone or shrunk since, and every method copes.

    Only the ledger calls these, so a holder keeps nothing but a number and some wounds.
    """

    shelf: ClassVar[Shelf[Any]]  # that keeps their numbers
    by_hex: ClassVar[bool] = False  # its keys and its origins both start with a hex
    all_fight: ClassVar[bool] = False  # while any of a holding are in a fight, all are
    parts_of_home: ClassVar[int] = 2  # how much of an origin's path all its creatures share

    def __init__(self, game: Game, foes: Foes, origin: Origin) -> None:
        self.game, self.foes, self.origin = game, foes, origin

    @abstractmethod
    def holding(self) -> Holding | None:
        """How many of the foes' kind are there, and their wounds.

        None if the place has gone, or has other occupants now.
        """

    @abstractmethod
    def keep(self, count: int, wounded: Wounded) -> None:
        """Set the numbers of a holding that exists."""

    @abstractmethod
    def refuges(self) -> list[Refuge]:
        """Where they would run, the likeliest first."""

    @abstractmethod
    def report(self) -> Secret:
        """Who is left, to follow a result."""

    @classmethod
    def refuges_near(cls, game: Game, creature: str, where: Whereabouts) -> list[Refuge]:
        """Places of this kind that creatures with no home could run to."""
        return []

    @property
    def home(self) -> tuple[str, ...]:
        """What stands for all who live there, of whatever kind, for as long as it does not change hands."""
        return self.origin.kind, *self.origin.path[: self.parts_of_home]

    def exists(self) -> bool:
        """Whether the place is still the one that was meant, even if none of these foes is left."""
        return self.holding() is not None

    def admit(self, wounded: Wounded) -> Origin | None:
        """Take the foes in as fugitives. Gives the origin that they now have, or None if they cannot come."""
        if (holding := self.holding()) is None:
            return None
        self.keep(holding.count + self.foes.count, holding.wounded + wounded)
        return self.origin

    def company(self) -> tuple[Foes, ...]:
        """All who could come out with fugitives that have reached this place, and the fugitives too."""
        holding = self.holding()
        return (replace(self.foes, count=holding.count),) if holding else ()

    def note_met(self) -> None:
        """Note that the party has seen them, fought them or taken their treasure."""
        return

    def note_losses(self, losses: Losses) -> None:
        """Note that some have just been killed or captured. They have been taken off already."""
        return

    def note_flight(self, to: Origin | None) -> None:
        """Note which holder their fugitives have joined, or with None that they reached none."""
        return

    def spoils(self) -> Spoils | None:
        """What there is to take from the place, if anything."""
        return None

    def remove_spoils(self) -> None:
        """Leave the place looted."""
        return


HOLDERS = Registry[str, type[Holder]]("holder")  # by the kind of their origins


class WanderingBand(Struct, frozen=True):
    """The number and wounds of creatures with no home.

    Kept from the first time that anything happens to them.
    """

    count: GroupSize
    wounded: Wounded = ()


class WanderersLeft(Secret, frozen=True):
    who: str  # such as "3 orcs", or empty


WANDERING_BANDS = Shelf("wandering-band", WanderingBand)  # by origin


def wanderers_origin(game: Game, index: int = 0) -> Origin:
    """A new band's origin, for creatures met by this action wherever the party is."""
    return Origin(_KIND, (str(game.caller.id), str(index)))


def outdoor_origin(game: Game, index: int, at: Coord | None) -> Origin:
    """A new band's origin that also names its hex, so that it runs for somewhere near that."""
    return Origin(_KIND, (*wanderers_origin(game, index).path, str(at or "")))


def refuges_near(game: Game, creature: str, where: Whereabouts) -> list[Refuge]:
    """The places of every kind that creatures with no home could run to from there."""
    return [each for holder in HOLDERS.values() for each in holder.refuges_near(game, creature, where)]


class WanderersHolder(Holder):
    """The holder of a band with no home, which is the band itself."""

    shelf = WANDERING_BANDS
    parts_of_home = 1

    def holding(self) -> Holding:
        """The band as it is stored, or as it was met if nothing has happened to it."""
        band = self.game.get(self._key) or WanderingBand(self.foes.count)
        return Holding((self.origin,), band.count, band.wounded)

    def keep(self, count: int, wounded: Wounded) -> None:
        """Store the band's number and wounds."""
        self.game.put(self._key, WanderingBand(count, wounded))

    def refuges(self) -> list[Refuge]:
        """Places near the hex that the band was met in, or near the party if it was not met outdoors."""
        where = where_now(self.game)
        if len(self.origin.path) == 3:
            where = None
            with suppress(Refusal):
                where = read_coord(self.origin.path[2])
        return refuges_near(self.game, self.foes.creature, where)

    def report(self) -> WanderersLeft:
        """How many of the band are left, in words."""
        count = self.holding().count
        return WanderersLeft(count_in_words(self.foes.creature, count, self.game.bestiary) if count else "")

    def note_losses(self, losses: Losses) -> None:
        """Count the dead and the captives towards the party's visit, if it is underground."""
        note_in_visit(self.game, self.foes.creature, losses)

    @property
    def _key(self) -> Key[WanderingBand]:
        return WANDERING_BANDS.at(*self.origin.path)


HOLDERS[_KIND] = WanderersHolder


def holder_of(game: Game, foes: Foes) -> Holder | None:
    """The room, lair, castle or band that the foes' origin names. None if they have no origin."""
    kind = HOLDERS.get(foes.origin.kind) if foes.origin else None
    return kind(game, foes, foes.origin) if kind and foes.origin else None
