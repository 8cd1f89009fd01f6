"""The news and rumours of the living world, the words for where they happen, and the world's tables."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.rules import Coord, Direction, Grid, Refusal
from bot.rules.atlas.ground import Terrain
from bot.rules.limits import Percent
from bot.rules.tables import ChanceText, DiceText, Table, TableSpec, figures, grouped, rolled, rows_as, texts

LairNewsKind = Literal["raid", "raid repulsed", "resettled", "migration", "increase", "new master"]
RealmNewsKind = Literal["begins", "ends", "war", "treaty", "conquest"]

NEWS_KEPT = 200  # of each sort


class NewsGroup(Struct, frozen=True, array_like=True):
    """The creatures of one lair, as they were before the news."""

    creatures: str  # plural unless there is one
    count: int
    at: Coord


class LairNews(Struct, frozen=True, omit_defaults=True):
    """Something that happened to a lair or a castle."""

    day: int
    kind: LairNewsKind
    who: NewsGroup
    whom: NewsGroup | None = None  # those raided, or those who left a lair vacant
    number: int = 0  # how many the loser of a raid lost, or how many there are after an increase
    known: bool = False  # it touches a place that the party knows

    @property
    def loser(self) -> NewsGroup | None:
        """Those who lost the raid. None for any other news."""
        return {"raid": self.whom, "raid repulsed": self.who}.get(self.kind)


class RealmNews(Struct, frozen=True, omit_defaults=True):
    """Something that happened to a realm."""

    day: int
    kind: RealmNewsKind
    realm: str
    other: str  # the other realm, or the event that begins or ends


class LocalNews(Struct, frozen=True):
    """Something small that happened near a place that the party knows."""

    day: int
    at: Coord
    text: str


class News(Struct, frozen=True, omit_defaults=True):
    """The news that is kept, newest first. Each sort is apart, so that none crowds out the rest."""

    known: tuple[LairNews, ...] = ()
    realms: tuple[RealmNews, ...] = ()
    elsewhere: tuple[LairNews, ...] = ()
    local: tuple[LocalNews, ...] = ()

    @classmethod
    def of(
        cls, lairs: Iterable[LairNews], realms: Iterable[RealmNews], local: Iterable[LocalNews] = ()
    ) -> "News":
        """Sort events into news, given in the order that they happened."""
        latest = list(lairs)[::-1]
        return cls(
            tuple(item for item in latest if item.known),
            tuple(realms)[::-1],
            tuple(item for item in latest if not item.known),
            tuple(local)[::-1],
        )

    def after(self, older: "News") -> "News":
        """This news ahead of the older, with the oldest of each sort dropped past the limit."""
        return News(
            (self.known + older.known)[:NEWS_KEPT],
            (self.realms + older.realms)[:NEWS_KEPT],
            (self.elsewhere + older.elsewhere)[:NEWS_KEPT],
            (self.local + older.local)[:NEWS_KEPT],
        )


NEARBY = 3  # hexes; anywhere else is far off

_COUNTRY: dict[Terrain | None, str] = {
    "open": "in the open country",
    "mountain": "in the mountains",
    "water": "on the water",
    None: "in the wilds",
}


def whereabouts(at: Coord, terrain: Terrain | None, told_at: Coord | None, grid: Grid) -> str:
    """Roughly where a place is, such as "in the woods to the north-east": never a hex, nor a distance."""
    country = _COUNTRY.get(terrain, f"in the {terrain}")
    if told_at is None:
        return f"somewhere {country}"
    if told_at == at:
        return f"{country} hereabouts"
    return (
        f"{country} {'far ' if grid.distance(told_at, at) > NEARBY else ''}to the {_way(told_at, at, grid)}"
    )


def directions_to(at: Coord, terrain: Terrain | None, start: Coord, grid: Grid, hex_miles: int) -> str:
    """The way to a place in miles and a direction, as told by someone who wants the party to get there."""
    if at == start:
        return whereabouts(at, terrain, start, grid)
    country = _COUNTRY.get(terrain, f"in the {terrain}")
    return f"{country} {grid.distance(start, at) * hex_miles} miles {_way(start, at, grid)}"


def _way(start: Coord, end: Coord, grid: Grid) -> Direction:
    steps = grid.neighbours(start)
    return min(steps, key=lambda way: grid.crow_flies(steps[way], end))


Topic = Literal["hoard", "prisoners", "raid", "war", "realm", "dungeon", "lair", "castle"]
Truth = Literal["true", "twisted", "false"]

_NEEDED_TOPICS = get_args(Topic)[:5]  # a house table from release 1 has no others


class WorldFigures(Struct, frozen=True):
    recovery: Percent
    raid: ChanceText
    raid_reach: Annotated[int, Meta(ge=0, le=3)]
    raid_luck: DiceText
    resettled: ChanceText
    resettled_in_quiet: ChanceText
    growth: DiceText
    migrating: Annotated[int, Meta(ge=1, le=90)]
    conquest: ChanceText


class RaidLoss(Struct, frozen=True):
    percent: Percent


class RealmEvent(Struct, frozen=True):
    event: str = ""
    seasons: DiceText = "1"
    war: bool = False


class TaleRow(Struct, frozen=True):
    about: Topic
    tale: str


class TruthRow(Struct, frozen=True):
    truth: Truth


class LocalNewsRow(Struct, frozen=True):
    about: Literal["town", "lair", "wild"]
    news: str


class GazetteRow(Struct, frozen=True):
    about: Literal[LairNewsKind, RealmNewsKind]
    line: str


def _tales(table: Table) -> dict[Topic, list[str]]:
    rows = rows_as(TaleRow)(table)
    tales = {topic: [row.tale for row in rows if row.about == topic] for topic in get_args(Topic)}
    if missing := [topic for topic, told in tales.items() if not told and topic in _NEEDED_TOPICS]:
        raise Refusal(f"The table {table.name} needs a tale about “{missing[0]}”.")
    return {topic: told for topic, told in tales.items() if told}


WORLD_FIGURES = TableSpec("world-figures", figures(WorldFigures))
RAID_LOSSES = TableSpec("world-raid-losses", rolled(RaidLoss))
REALM_EVENTS = TableSpec("world-realm-events", rolled(RealmEvent))
TALES = TableSpec("world-rumours", _tales)
RUMOUR_TRUTH = TableSpec("rumour-truth", rolled(TruthRow))
LOCAL_NEWS = TableSpec("world-local-news", grouped(LocalNewsRow, "about"))
GAZETTE = TableSpec("world-gazette", grouped(GazetteRow, "about"))
REALM_NAMES = TableSpec("world-realm-names", texts)
