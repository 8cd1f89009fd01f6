"""/encounter and /reaction, and the buttons that approach or evade what is met."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.play.atlas import HEXES, find_hex, hex_at, is_known_empty, people_at
from bot.play.encounters.castles import meet_master, with_master
from bot.play.encounters.check import check_for_encounter, meet_at_home, meet_creature
from bot.play.encounters.reports import MEETING, CheckContext, Facing
from bot.play.fight import FoesSeen, StartFight, sighted_now
from bot.play.lairs import AboutLair, find_lair, lair_found, reference
from bot.play.ledger import record_move, still_there
from bot.play.party import party_size
from bot.play.situation import AT_PEACE, Move, change_situation, come_up, party_of, situation_of, where_now
from bot.play.status import status_section
from bot.rules import Coord, limits
from bot.rules.atlas.ground import TERRAINS
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import Evasion, Reaction, Surprise, chance_to_evade, roll_reaction
from bot.rules.encounters.matrix import EVASION, GROUND_COLUMNS, Ground, read_ground
from bot.rules.foes import Foes
from bot.rules.world.jobs import JOB_FIGURES


class CheckForEncounter(Request, frozen=True):
    hex: str = ""
    terrain: str = ""
    roll: int | None = None
    force: bool = False
    monster: str = ""


class ApproachLair(AboutLair, frozen=True):
    """Meet those who are at home in a lair."""


class ApproachCastle(Request, frozen=True):
    at: Coord


@action(referee=True, when=anywhere)
def encounter(game: Game, request: CheckForEncounter) -> Outcome:
    """Check for an encounter, or meet a named creature. With no hex given, the party comes above ground."""
    if request.roll is not None and (request.force or request.monster):
        raise Refusal(
            "With force or monster there is no check to roll, so leave out roll.",
            hint="/encounter force:True",
        )
    creature = request.monster and game.bestiary.find(request.monster, hint="/encounter monster:troll")
    ground = (
        read_ground(request.terrain, hint="/encounter terrain:woods") if request.terrain.strip() else None
    )
    terrain = None if ground == "river" or ground == "city" else ground
    at = find_hex(game, request.hex)
    if not request.hex.strip():
        come_up(game)
    hex_ = hex_at(game, at, terrain=terrain, asking=request) if at else None
    ground = ground or (hex_.terrain if hex_ else "open" if creature else None)
    if ground is None:
        raise Question(
            "What is the ground? With a hex, or the party placed by /party, what is met keeps a lair.",
            {each.capitalize(): replace(request, terrain=each) for each in TERRAINS},
        )
    if creature:
        return meet_creature(game, hex_, ground, creature)
    return check_for_encounter(game, hex_, ground, entered=request.roll, force=request.force)


@action(referee=True, party=True, when=anywhere)
def approach_lair(game: Game, request: ApproachLair) -> Outcome:
    """Meet those at home in a lair. A cleared one can only be found."""
    lair = find_lair(game, request)
    if is_known_empty(game, lair):
        raise Refusal(f"Lair {reference(lair)} is cleared, so nobody is at home.")
    outcome = lair_found(game, lair, "") if lair.cleared else meet_at_home(game, hex_at(game, lair.at), lair)
    return replace(outcome, witnessed=where_now(game) == lair.at)


@action(referee=True, when=anywhere)
def approach_castle(game: Game, request: ApproachCastle) -> Outcome:
    """Go up to a castle and meet its master, with no check."""
    hex_ = hex_at(game, request.at)
    if not (household := with_master(game, people_at(game, hex_))):
        raise Refusal(f"Hex {hex_.at} has no castle with a master now.")
    return meet_master(game, CheckContext(hex_, hex_.terrain, None), household)


class EvadeEncounter(Request, frozen=True):
    creature: str
    count: int
    surprise: Surprise
    ground: Ground
    size: int | None = None  # the party's, if the campaign does not know it


class EvasionTried(Secret, frozen=True):
    evasion: Evasion
    roll: int

    @property
    def escaped(self) -> bool:
        """Whether the d100 came within the chance to evade."""
        return self.roll <= self.evasion.chance


class EvasionSeen(Public, frozen=True):
    escaped: bool


@action(referee=True, party=True, when=anywhere)
def evade(game: Game, request: EvadeEncounter) -> Outcome:
    """Roll for the party to get away, asking its size if that is unknown. Success ends the meeting."""
    party = party_of(game)
    size = request.size or party_size(game)
    if size is None:
        raise _ask_size(game, request)
    evasion = chance_to_evade(
        game.bestiary[request.creature],
        request.count,
        game.book,
        size=size,
        speed=party.speed,
        surprise=request.surprise,
        woods=game.book[GROUND_COLUMNS][request.ground] == "woods",
    )
    here, least = game.get(HEXES.at(party.at)) if party.at else None, game.book[JOB_FIGURES].haven_evasion
    if here and here.haven and evasion.chance < least:
        evasion = Evasion(least, ("so near home",))
    tried = EvasionTried(evasion, game.dice.die(100))
    meeting = situation_of(game).meeting
    is_theirs = bool(meeting and meeting.ground and meeting.foes[0].creature == request.creature)
    if meeting and is_theirs:
        change_situation(game, meeting=None if tried.escaped else replace(meeting, ground=None))
    return Outcome(secret=tried, reveal=EvasionSeen(tried.escaped), witnessed=is_theirs)


def _ask_size(game: Game, request: EvadeEncounter) -> Question:
    sizes = sorted({row.party for row in game.book[EVASION]})[:20]
    labels = [f"{low}-{high - 1}" for low, high in pairwise(sizes)] + [f"{sizes[-1]} or more"]
    return Question(
        "How many are in the party? Set its size and speed with /party, and I will not ask again.",
        {label: replace(request, size=size) for label, size in zip(labels, sizes, strict=True)},
    )


class RollReaction(Request, frozen=True):
    modifier: int = 0
    roll: int | None = None


class ReactionRolled(Secret, frozen=True):
    reaction: Reaction


class MoodShown(Public, frozen=True):
    mood: str


@action(referee=True, when=anywhere)
def ask_reaction(game: Game, request: RollReaction) -> Outcome:
    """Roll a reaction in secret, or read one from real dice. Reveal gives only the mood."""
    limits.within(
        request.modifier,
        -limits.REACTION_MODIFIER,
        limits.REACTION_MODIFIER,
        "The modifier",
        hint="/reaction modifier:1",
    )
    reaction = roll_reaction(game.book, game.dice, request.modifier, request.roll)
    return Outcome(
        secret=ReactionRolled(reaction), reveal=MoodShown(reaction.mood.result), reroll=request.roll is None
    )


@MEETING.source(10)
def _fight_or_evade(game: Game, meeting: Meeting) -> Iterator[Move]:
    first = meeting.foes[0]
    foes, is_seen = meeting.foes, game.reveals_at_once and meeting.feet > 0  # with no distance, behind walls
    if is_seen:
        foes = tuple(replace(each, shown=True) for each in foes)
    yield Move(StartFight(foes, revealed=is_seen, surprise=meeting.surprise), ruling=not meeting.feet)
    if meeting.ground and game.bestiary.get(first.creature):
        yield Move(EvadeEncounter(first.creature, first.count, meeting.surprise, meeting.ground))
    yield record_move(game, meeting.foes, meeting.site)


@status_section(15, on_card=True)
def _still_facing(game: Game) -> Facing | FoesSeen | None:
    """Those met outdoors, for the referee. A player is told of any that Reveal has shown here and today."""
    if not game.sees_secrets:
        seen = tuple(count_in_words(each.creature, each.count, game.bestiary) for each in sighted_now(game))
        return FoesSeen(seen, earlier=True) if seen and AT_PEACE.holds(game) else None
    meeting = MEETING.present(game)
    return Facing(_in_words(game, meeting.foes), MEETING.about(game, meeting)) if meeting else None


def _in_words(game: Game, foes: Iterable[Foes]) -> tuple[str, ...]:
    left = ((each.creature, still_there(game, each)) for each in foes)
    return tuple(count_in_words(name, count, game.bestiary) for name, count in left if count)
