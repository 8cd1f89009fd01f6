"""Questioning captives, and letting them go."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play.dungeon import CRAWL
from bot.play.fight import FIGHT, FightPanel
from bot.play.ledger import Captives, attitude_of, captives_of, keep_attitude, keep_captives
from bot.play.situation import AT_PEACE, Move, Moves, MoveSet, situation_of, today, way_on
from bot.play.status import status_section
from bot.play.talk.telling import OF_CAPTIVES, speech_of, true_thing
from bot.play.travel import ROAD
from bot.rules import fold, has_moods
from bot.rules.colour.stories import can_talk
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.foes import Foes
from bot.rules.talk.attitudes import after_favour


class QuestionCaptives(Request, frozen=True):
    of: Foes


class ReleaseCaptives(Request, frozen=True):
    """Let some captives go, or in a town hand them over."""

    of: Foes
    in_town: bool = False


class CaptivesSpoke(Public, frozen=True):
    who: str
    speech: str
    telling: str
    is_mapped: bool


class CaptivesGone(Public, frozen=True):
    who: str
    speech: str
    handed_over: bool


class CaptivesInFull(Secret, frozen=True):
    seen: CaptivesSpoke | CaptivesGone
    moves: Moves


class CaptivesHeld(Secret, frozen=True):
    who: tuple[str, ...]
    moves: Moves


CAPTIVES = MoveSet("captives", lambda game: captives_of(game) or None)


@CAPTIVES.source(10)
def _question_or_release(game: Game, held: Sequence[Captives]) -> Iterator[Move]:
    for each in reversed(held):
        who = _in_words(game, each) if held[1:] else ""
        if _can_be_questioned(game, each):
            yield Move(QuestionCaptives(each.foes), who, known_as=who)
        yield Move(ReleaseCaptives(each.foes, situation_of(game).place == "town"), who, known_as=who)


CRAWL.source(16)(lambda game, _: CAPTIVES.now(game))
ROAD.source(50)(lambda game, _: CAPTIVES.now(game))


@FIGHT.source(40)
def _after_the_fight(game: Game, panel: FightPanel) -> Moves:
    return () if panel.present else CAPTIVES.now(game)


def _can_be_questioned(game: Game, captives: Captives) -> bool:
    """Whether they can talk and have not, and know the place. Those from a room know only its dungeon."""
    creature, origin, visit = (
        game.bestiary.get(captives.foes.creature),
        captives.foes.origin,
        situation_of(game).visit,
    )
    if captives.questioned or not (creature and can_talk(creature, game.book)):
        return False
    if origin and origin.kind == "room":
        return bool(visit and fold(visit.dungeon) == fold(origin.path[0]))
    return not (visit and origin and origin.kind in ("lair", "castle"))


def _in_words(game: Game, captives: Captives) -> str:
    foes = captives.foes
    return captives.called or count_in_words(foes.creature, foes.count, game.bestiary)


def captives_in_words(game: Game) -> tuple[str, ...]:
    """The party's captives as its players know them, such as "2 orcs"."""
    return tuple(_in_words(game, each) for each in captives_of(game))


def _held(game: Game, foes: Foes) -> Captives:
    if captives := next((each for each in captives_of(game) if each.is_of(foes)), None):
        return captives
    raise Refusal("The party holds no such captives now. Nothing has changed.", hint="/status")


@action(referee=True, party=True, when=AT_PEACE)
def question_captives(game: Game, request: QuestionCaptives) -> Outcome:
    """Have captives tell one true thing, of a trap, a hoard or their friends."""
    captives = _held(game, request.of)
    if not _can_be_questioned(game, captives):
        raise Refusal("They have no more to tell. Nothing has changed.")
    keep_captives(game, replace(captives, questioned=True))
    telling, mapping = true_thing(game, captives.foes, OF_CAPTIVES)
    speech = "" if captives.called else speech_of(game, game.bestiary[captives.foes.creature], "questioned")
    spoke = CaptivesSpoke(_in_words(game, captives), speech, telling, mapping is not None)
    return replace(_told(game, spoke), on_reveal=mapping)


@action(referee=True, party=True, when=AT_PEACE)
def release_captives(game: Game, request: ReleaseCaptives) -> Outcome:
    """Part with captives, who leave the country. To let them go is a favour that their fellows remember."""
    captives, in_town = _held(game, request.of), situation_of(game).place == "town"
    keep_captives(game, replace(captives, foes=replace(captives.foes, count=0)))
    creature, speech = game.bestiary.get(captives.foes.creature), ""
    if creature and has_moods(creature, game.book) and not in_town:
        attitude = attitude_of(game, [captives.foes], None)
        keep_attitude(game, captives.foes, after_favour(attitude, today(game), game.book))
        speech = "" if captives.called else speech_of(game, creature, "released")
    return _told(game, CaptivesGone(_in_words(game, captives), speech, in_town))


def _told(game: Game, seen: CaptivesSpoke | CaptivesGone) -> Outcome:
    return Outcome(
        secret=CaptivesInFull(seen, (*CAPTIVES.now(game), *way_on(game))), reveal=seen, witnessed=True
    )


@status_section(34)
def _captives_held(game: Game) -> CaptivesHeld | None:
    who = captives_in_words(game) if game.sees_secrets else ()
    return CaptivesHeld(who, CAPTIVES.now(game)) if who else None
