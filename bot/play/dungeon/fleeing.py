"""The party runs."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, action, run_within
from bot.play.atlas.documents import party_of
from bot.play.atlas.dungeons import can_go_on
from bot.play.dungeon.moving import GoOn
from bot.play.dungeon.scene import InScene
from bot.play.dungeon.staying import FightHere
from bot.play.fight.party import why_fallen
from bot.play.fight.state import is_underground, require_fight, require_round, save_fight
from bot.play.fight.views import GroupView, ShowFight, view_of
from bot.play.ledger.fights import is_fighting
from bot.play.party.roster import living
from bot.rules.fight.groups import FightGroup, with_standing
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.fight.pursuit import Bait, catches_up, stops_for
from bot.rules.fight.rounds import Fight


class Flee(Request, frozen=True):
    fight: int


class FleeHere(InScene, frozen=True, kw_only=True):
    """From monsters that have just been met underground."""


class DropBait(Request, frozen=True):
    """Anyone may, in the round that the party ran."""

    fight: int
    round: int
    bait: Bait


class Chased(Public, frozen=True):
    """Who is still after the party, and who is not."""

    fight: int
    round: int
    chasing: tuple[GroupView, ...]
    shaken_off: tuple[GroupView, ...]
    dropped: Bait | None
    speed: int
    fallen: tuple[str, ...]


@action(referee=True)
def flee(game: Game, request: Flee) -> Outcome:
    fight = require_fight(game, request.fight)
    speed, underground = _party_speed(game), is_underground(game, fight)
    outcome = _chase(
        game,
        fight,
        lambda group: catches_up(group, speed, game.book, game.dice, underground=underground),
        None,
    )
    return replace(outcome, then=GoOn()) if can_go_on(game) and not is_fighting(game) else outcome


@action(referee=True)
def flee_here(game: Game, request: FleeHere) -> Outcome:
    run_within(game, FightHere(dungeon=request.dungeon, at=request.at))
    outcome = flee(game, Flee(require_fight(game).id))
    return replace(outcome, then=ShowFight()) if is_fighting(game) else outcome


@action(referee=False)
def drop_bait(game: Game, request: DropBait) -> Outcome:
    fight = require_fight(game, request.fight)
    require_round(fight.round, request.round)
    outcome = _chase(
        game, fight, lambda group: not stops_for(group, request.bait, game.book, game.dice), request.bait
    )
    return replace(outcome, referees_undo=True)


def _party_speed(game: Game) -> int:
    return party_of(game).speed or game.book[COMBAT_FIGURES].party_move


def _chase(game: Game, fight: Fight, keeps_up: Callable[[FightGroup], bool], dropped: Bait | None) -> Outcome:
    """Those who give up leave the fight, and go back to wherever they came from."""
    if not fight.in_sight:
        raise Refusal("Nothing is in sight to run from. Nothing has changed.")
    lost = [group for group in fight.in_sight if not keeps_up(group)]
    shaken_off = tuple(view_of(game, fight, group) for group in lost)
    fight = save_fight(
        game,
        fight.with_groups(*(replace(with_standing(group, 0), slain=(), shaken_off=True) for group in lost)),
    )
    chasing = tuple(view_of(game, fight, group) for group in fight.in_sight)
    fallen = tuple(each.name for each in living(game) if why_fallen(game, each, fight))
    return Outcome(
        public=Chased(fight.id, fight.round, chasing, shaken_off, dropped, _party_speed(game), fallen)
    )
