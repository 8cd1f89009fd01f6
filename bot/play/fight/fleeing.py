"""The party runs."""

from collections.abc import Callable
from math import ceil
from typing import get_args

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, action, run_within
from bot.engine.journal import Recall
from bot.play.fight.state import is_indoors, require_fight, require_round, save_fight
from bot.play.fight.views import GroupView, view_of
from bot.play.party import drop_food, has_food_to_spare, haul_of, living, save_haul, why_fallen
from bot.play.situation import IN_A_FIGHT, GoOn, Move, Moves, party_of, way_on
from bot.rules.fight.groups import FightGroup, with_standing
from bot.rules.fight.melee import Bait, catches_up, stops_for
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.fight.rounds import Fight
from bot.rules.party.haul import HAUL_FIGURES


class Flee(Request, frozen=True):
    fight: int


class DropBait(Request, frozen=True):
    """Drop something to stop a chase. Anyone may, in the round that the party ran."""

    fight: int
    round: int
    bait: Bait


class Chased(Public, frozen=True):
    """Who is still after the party, and who is not."""

    chasing: tuple[GroupView, ...]
    shaken_off: tuple[GroupView, ...]
    dropped: Bait | None
    speed: int
    fallen: tuple[str, ...]
    moves: Moves
    gold: int = 0  # that was dropped, if the haul says


@action(referee=True, party=True, when=IN_A_FIGHT)
def flee(game: Game, request: Flee) -> Outcome:
    """Run from the groups in sight. If none keeps up, bring back the party's room or hex."""
    fight = require_fight(game, request.fight)
    fight = replace(fight, ran_in=fight.round, dropped=())
    speed, underground = _party_speed(game), is_indoors(game, fight)
    outcome = _chase(
        game,
        fight,
        lambda group: catches_up(group, speed, game.book, game.dice, underground=underground),
        None,
    )
    if not way_on(game):
        return outcome
    return replace(run_within(game, GoOn()), public=outcome.public, then=Recall(game.caller.id, "secret"))


@action(referee=False, when=IN_A_FIGHT)
def drop_bait(game: Game, request: DropBait) -> Outcome:
    """Drop food or treasure, and see which of the pursuers stop for it."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, request.round)
    if request.bait in fight.dropped:
        raise Refusal(f"The party has dropped {request.bait} already. Nothing has changed.")
    if request.bait == "food":
        drop_food(game)
    gold = _drop_treasure(game) if request.bait == "treasure" and game.reveals_at_once else 0
    fight = replace(fight, dropped=(*fight.dropped, request.bait))
    outcome = _chase(
        game, fight, lambda group: not stops_for(group, request.bait, game.book, game.dice), request.bait
    )
    assert isinstance(outcome.public, Chased)
    return replace(outcome, public=replace(outcome.public, gold=gold), referees_undo=True)


def can_drop(game: Game, bait: Bait) -> bool:
    """Whether the party has any of a bait. Where players lead, its treasure is the haul's, or is on paper."""
    if bait == "food":
        return has_food_to_spare(game)
    is_counted = game.reveals_at_once and (party := living(game)) and all(each.kept for each in party)
    return bool(haul_of(game).gold or not is_counted)


def _drop_treasure(game: Game) -> int:
    """Take a share of the haul's gold, since with the players leading no referee is there to say how much."""
    if not can_drop(game, "treasure"):
        raise Refusal("The party has no treasure to drop. Nothing has changed.")
    haul = haul_of(game)
    gold = ceil(haul.gold * game.book[HAUL_FIGURES].bait_percent / 100)
    save_haul(game, replace(haul, gold=haul.gold - gold))
    return gold


def _party_speed(game: Game) -> int:
    return party_of(game).speed or game.book[COMBAT_FIGURES].party_move


def _chase(game: Game, fight: Fight, keeps_up: Callable[[FightGroup], bool], dropped: Bait | None) -> Outcome:
    """Settle who keeps up. Those who give up leave the fight, and go back to wherever they came from."""
    lost = [group for group in fight.in_sight if not keeps_up(group)]
    shaken_off = tuple(view_of(game, fight, group) for group in lost)
    fight = save_fight(
        game,
        fight.with_groups(*(replace(with_standing(group, 0), slain=(), shaken_off=True) for group in lost)),
    )
    chasing = tuple(view_of(game, fight, group) for group in fight.in_sight)
    fallen = tuple(each.name for each in living(game) if why_fallen(game, each, fight))
    baits = get_args(Bait) if chasing and not dropped else ()
    moves = tuple(
        Move(DropBait(fight.id, fight.round, bait), bait)
        for bait in baits
        if can_drop(game, bait) or not game.reveals_at_once
    )
    return Outcome(
        public=Chased(chasing, shaken_off, dropped, _party_speed(game), fallen, moves), stands=bool(moves)
    )
