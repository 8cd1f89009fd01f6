"""What the party can do about those whom it has met, short of a fight."""

from collections.abc import Iterator

from bot.engine import Game, Request
from bot.play.dungeon import CRAWL, CrawlScene, FightHere, FleeHere
from bot.play.encounters import MEETING, EvadeEncounter
from bot.play.fight import StartFight
from bot.play.ledger import attitude_of
from bot.play.situation import Move, Moves, situation_of
from bot.play.talk.paying import gifts_for
from bot.play.talk.regard import regard_of
from bot.rules.colour.stories import can_talk
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import Reaction
from bot.rules.foes import Foes
from bot.rules.talk.parley import spokesman


class WithThem(Request, frozen=True, kw_only=True):
    """A move in a meeting, which holds all that it needs, since a party with no place keeps no meeting."""

    foes: tuple[Foes, ...]
    reaction: Reaction | None = None
    here: bool = False  # it was the party's own meeting, and so ends when the party moves on


class Talk(WithThem, frozen=True, kw_only=True):
    """Roll their reaction again, once a trip."""


class OfferGift(WithThem, frozen=True, kw_only=True):
    gift: int | None = None  # its row. With none, it asks


class PayToll(WithThem, frozen=True, kw_only=True):
    gold: int


class LeaveThem(WithThem, frozen=True, kw_only=True):
    """Part from those who let the party go: wanderers move off, and from a room the party turns back."""


class Overrule(WithThem, frozen=True, kw_only=True):
    row: int | None = None  # of the reaction table. With none, it asks


@MEETING.source(20)
def _outdoors(game: Game, meeting: Meeting) -> Iterator[Move]:
    own = situation_of(game).meeting
    return _moves(game, meeting, here=bool(own and own.foes == meeting.foes))


@CRAWL.source(12)
def _underground(game: Game, scene: CrawlScene) -> Moves:
    return tuple(_moves(game, scene.facing, here=True)) if scene.facing else ()


def _moves(game: Game, meeting: Meeting, *, here: bool) -> Iterator[Move]:
    foes, reaction, regard = meeting.foes, meeting.reaction, regard_of(game, meeting)
    if creature := spokesman(foes, game.book):
        parley = attitude_of(game, foes, reaction).parley
        if regard.toll:
            yield Move(PayToll(foes=foes, reaction=reaction, here=here, gold=regard.toll))
        if can_talk(creature, game.book) and not parley.talked:
            yield Move(Talk(foes=foes, reaction=reaction, here=here))
        if not (parley.gifted or regard.lets_by) and gifts_for(game, creature):
            yield Move(OfferGift(foes=foes, reaction=reaction, here=here))
    if here and regard.lets_leave and not regard.lets_by:
        yield Move(LeaveThem(foes=foes, reaction=reaction, here=here))
    if creature:
        yield Move(Overrule(foes=foes, reaction=reaction, here=here))


def is_for_a_meeting(move: Move) -> bool:
    """Whether a move deals with those whom the party has met."""
    return isinstance(move.request, WithThem | FightHere | FleeHere | StartFight | EvadeEncounter)
