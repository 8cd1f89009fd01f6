"""What an encounter check can come to, and the meeting that it leaves the party in."""

from msgspec import Struct

from bot.engine import Game, Public, Secret
from bot.play.atlas import Company
from bot.play.ledger import free_to_fight
from bot.play.material import TableResult
from bot.play.situation import ABOVE_GROUND, Moves, MoveSet, change_situation, situation_of, where_now
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement
from bot.rules.colour.stories import Story
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import Approach, Reaction, Surprise
from bot.rules.encounters.matrix import EncounterCheck, Ground
from bot.rules.foes import Foes
from bot.rules.lairs.bands import LairMeeting
from bot.rules.lairs.lair import Lair


class CheckContext(Struct, frozen=True):
    """Where a check was made, and how it went."""

    hex: Hex | None
    ground: Ground
    check: EncounterCheck | None  # None if it was skipped
    drawn: TableResult | None = None  # what the referee's own table gave
    people: Settlement | None = None


class HomeLair(Struct, frozen=True):
    """The lair that those met belong to."""

    lair: Lair
    met: LairMeeting
    coming: int  # how many more are within earshot
    days_since: int | None  # None at a first meeting
    lost: int  # killed since then


class NoEncounter(Secret, frozen=True):
    """Nothing is met."""

    context: CheckContext
    folk: str = ""  # ordinary people who pass by


class FolkSeen(Public, frozen=True):
    folk: str


class Happening(Secret, frozen=True):
    """A row of the referee's own table that names no creature."""

    context: CheckContext
    drawn: TableResult


class HappeningSeen(Public, frozen=True):
    text: str


class EncounterSeen(Public, frozen=True):
    """What the characters see of an encounter."""

    groups: tuple[str, ...]  # such as "4 trolls"
    yards: int
    surprise: Surprise
    site: str  # empty unless the party is at their lair
    doing: str
    arms: str


class Encounter(Secret, frozen=True):
    """Creatures are met."""

    context: CheckContext
    groups: tuple[Company, ...]  # those met, then their retinue if it is with them
    approach: Approach
    reaction: Reaction | None  # None for the mindless
    foes: tuple[Foes, ...]
    story: Story
    residents: HomeLair | None = None  # None for wanderers
    moves: Moves = ()

    @property
    def lair_reached(self) -> Lair | None:
        """Their lair, if they were met at home."""
        return self.residents.lair if self.residents and self.residents.met.how == "at home" else None

    @property
    def seen(self) -> EncounterSeen:
        """What Reveal tells the players, which leaves out the reaction, the leader and the want."""
        site = self.lair_reached.site if self.lair_reached else ""
        groups, approach, story = tuple(map(str, self.groups)), self.approach, self.story
        return EncounterSeen(groups, approach.yards, approach.surprise, site, story.doing, story.arms)


class Facing(Secret, frozen=True):
    """Those whom the party has met outdoors, and has yet to deal with."""

    who: tuple[str, ...]
    moves: Moves


def _met_outdoors(game: Game) -> Meeting | None:
    meeting = situation_of(game).meeting
    if not (meeting and meeting.foes and ABOVE_GROUND.holds(game)):
        return None
    return meeting if all(free_to_fight(game, each) == each.count for each in meeting.foes) else None


MEETING = MoveSet("meeting", _met_outdoors)


def note_meeting(game: Game, context: CheckContext, meeting: Meeting) -> Moves:
    """Give a meeting's moves. One in the party's own hex becomes part of its situation."""
    if context.hex and where_now(game) == context.hex.at:
        change_situation(game, meeting=meeting)
    return MEETING.about(game, meeting)
