"""What has happened in the world, and how much of it is kept."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.rules.grid import Coord

WildKind = Literal["raid", "raid repulsed", "resettled", "migration", "increase", "new master"]
RealmKind = Literal["begins", "ends", "war", "treaty", "conquest"]

KEPT = 200  # of each of the three sorts


class Group(Struct, frozen=True, array_like=True):
    """The creatures of one lair, as they were before the news."""

    creatures: str  # plural unless there is one
    count: int
    at: Coord


class WildNews(Struct, frozen=True, omit_defaults=True):
    day: int
    kind: WildKind
    who: Group
    whom: Group | None = None  # those raided, or those who left a lair vacant
    number: int = 0  # how many the loser of a raid lost, or how many there are after an increase
    known: bool = False  # it touches a place that the party knows

    @property
    def loser(self) -> Group | None:
        return {"raid": self.whom, "raid repulsed": self.who}.get(self.kind)


class RealmNews(Struct, frozen=True, omit_defaults=True):
    day: int
    kind: RealmKind
    realm: str
    other: str  # the other realm, or the event that begins or ends


class News(Struct, frozen=True, omit_defaults=True):
    """Newest first. Each sort is kept apart, so that a busy wilderness cannot crowd out the rest."""

    known: tuple[WildNews, ...] = ()
    realms: tuple[RealmNews, ...] = ()
    elsewhere: tuple[WildNews, ...] = ()

    @classmethod
    def of(cls, wilds: Iterable[WildNews], realms: Iterable[RealmNews]) -> "News":
        """From events in the order that they happened."""
        latest = list(wilds)[::-1]
        return cls(
            tuple(item for item in latest if item.known),
            tuple(realms)[::-1],
            tuple(item for item in latest if not item.known),
        )

    def after(self, older: "News") -> "News":
        return News(
            (self.known + older.known)[:KEPT],
            (self.realms + older.realms)[:KEPT],
            (self.elsewhere + older.elsewhere)[:KEPT],
        )
