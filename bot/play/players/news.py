"""What has just happened, as it is told beside the party's card."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot.engine import Public, Several
from bot.play import dungeon, situation
from bot.play.dungeon import CrawlNews
from bot.play.encounters import EncounterSeen, MasterSeen
from bot.play.fight import Chased, PlayersFight
from bot.play.lairs import LairSighted
from bot.play.party import CameHome, SeenTo, TakeThing, Upkeep
from bot.play.talk import CaptivesSpoke, Spoken
from bot.play.travel import KnownPosition, TripSeen
from bot.play.world import TownSeen, WorldCreated
from bot.rules.atlas.charts import KnownHex


class Chosen(Public, frozen=True):
    """Who pressed, and what."""

    by: str
    move: situation.Move


class ByTheWay(Public, frozen=True):
    """A report that follows the verdict, and is not one itself."""

    report: Public


class Closing(Public, frozen=True):
    """A kind of report that is told last, after the card."""


class Tucked(Public, frozen=True):
    """A report whose buttons make way for the card's, and go under More moves."""

    report: Public


def each_of(report: Public) -> Iterator[Public]:
    """The single reports that one is made of."""
    if isinstance(report, Several):
        for each in report.reports:
            yield from each_of(each)
    else:
        yield report


# A card that tells only of these may be rewritten by the next press. Anything else stays in the channel.
_SLIGHT = (dungeon.SoundsHeard, dungeon.DoorHolds, dungeon.LockGives, dungeon.LockHolds, Upkeep)
_SLIGHT_NEWS = (dungeon.RoomSearched(), CrawlNews("rested"), CrawlNews("lit"), CrawlNews("lantern"))


def is_slight(report: Public | None) -> bool:
    """Whether a report would be no loss to the channel's story."""
    if not isinstance(report, dungeon.StepSeen):
        return report is None or isinstance(report, Chosen)
    is_routine = (isinstance(each, _SLIGHT) or each in _SLIGHT_NEWS for each in report.events)
    return not report.happening and all(is_routine)


def changes_the_map(report: Public) -> bool:
    """Whether a report is of a move that has put the party, or something else, at a new spot on its map."""
    match report:
        case dungeon.StepSeen():
            has_door = any(isinstance(each, dungeon.RoomSearched) and each.doors for each in report.events)
            return has_door or bool(report.scene and (report.scene.size or report.scene.exits))
        case TripSeen():
            return report.activity == "travel" or isinstance(report.sighting, LairSighted)
        case Spoken() | CaptivesSpoke():
            return report.is_mapped
    return isinstance(report, dungeon.CameOut | TownSeen)


def unsaid(
    report: Public, beside: Collection[type], *, in_room: bool, has_met: bool, by_the_bot: bool
) -> Public | None:
    """A report without what the card or the others `beside` it say, and without moves that the card has."""
    match report:
        case dungeon.StepSeen() if in_room:
            events = tuple(
                each for each in report.events if not (Chased in beside and each == CrawlNews("ran"))
            )
            return replace(report, scene=None, events=events) if events or report.happening else None
        case TripSeen(sighting=EncounterSeen() | MasterSeen()) if has_met:
            return replace(report, sighting=None)
        case TripSeen(position=KnownPosition(seen=KnownHex() as seen)) if TownSeen in beside:
            return replace(report, position=replace(report.position, seen=replace(seen, dwellings=None)))
        case EncounterSeen() if has_met:
            return None
        case TownSeen():
            return replace(report, moves=())
        case WorldCreated() if by_the_bot:  # Jobs has them, made to fit the party once it is whole
            return replace(report, town=replace(report.town, moves=(), jobs=(), for_hire=()))
        case WorldCreated():
            return replace(report, town=replace(report.town, moves=()))
        case SeenTo() if by_the_bot:
            return replace(report, moves=())
        case CameHome():
            return replace(
                report, moves=tuple(each for each in report.moves if isinstance(each.request, TakeThing))
            )
    return report


class Withheld(Public, frozen=True):
    """The party's card cannot be had here just now."""


class FightWithNoCard(Public, frozen=True):
    """The moves of a fight that has no roster, and so no initiative."""

    view: PlayersFight | None
    moves: situation.Moves
