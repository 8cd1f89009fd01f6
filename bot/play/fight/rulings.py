"""The referee's small rulings in a melee: another try, and who is surprised."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, action
from bot.play.fight.attacks import MakeAttack
from bot.play.fight.card import card_of
from bot.play.fight.state import require_fight, require_round, save_fight
from bot.play.fight.views import ShowFight, players_view
from bot.play.situation import IN_A_FIGHT
from bot.rules.fight.groups import Surprised


class AllowAnotherTry(Request, frozen=True):
    fight: int
    round: int
    who: str


class SetSurprise(Request, frozen=True):
    fight: int
    surprised: Surprised


class TryAllowed(Public, frozen=True):
    who: str
    attack: MakeAttack


@action(referee=True, when=IN_A_FIGHT)
def allow_another_try(game: Game, request: AllowAnotherTry) -> Outcome:
    """Excuse a character's attempts this round, so that they can act again."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, request.round)
    if not fight.has_tried(request.who):
        raise Refusal(f"{request.who} can act already. Nothing has changed.")
    attempts = (replace(each, excused=True) if each.who == request.who else each for each in fight.attempts)
    save_fight(game, replace(fight, attempts=tuple(attempts)))
    return Outcome(public=TryAllowed(request.who, MakeAttack(fight=fight.id)), then=ShowFight())


@action(referee=True, when=IN_A_FIGHT)
def set_surprise(game: Game, request: SetSurprise) -> Outcome:
    """Say which side is surprised, if either. Only the first round allows it."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, 1)
    fight = save_fight(
        game, fight.with_groups(*(replace(each, surprised=request.surprised) for each in fight.in_sight))
    )
    return Outcome(public=card_of(game, fight) or players_view(game, fight), then=ShowFight())
