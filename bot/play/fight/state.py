"""Keeping a scene's fight, and telling lairs and rooms what became of their creatures."""

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import (
    OFF,
    ON,
    Game,
    Outcome,
    Public,
    Question,
    Refusal,
    Request,
    Setting,
    Shelf,
    action,
    run_within,
)
from bot.engine.actions import NO_REQUEST, load_request, store_request
from bot.play.origins import ORIGIN_HANDLERS
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight, only_hidden_groups

FIGHTS = Shelf(
    "fight",
    Fight,
    owner="scene",
    names=lambda fight: [each.who for each in fight.attempts],
    forget=lambda fight, person: fight.without_names(person.names),
)

PLAY_BY_POST = Setting(
    "play-by-post",
    subject="Fight",
    values={OFF: "a fight left for 12 hours asks if it is still on", ON: "a fight waits as long as it takes"},
)

_IDLE_HOURS = 12


class SameFight(Request, frozen=True):
    """Go on with an idle fight, and then do what was first asked."""

    fight: int
    then: Raw


class NewFight(Request, frozen=True):
    """Set a fight aside and start another."""

    fight: int
    then: Raw = NO_REQUEST  # what to do first in the new one


class FightSetAside(Public, frozen=True):
    by: str


def stored_fight(game: Game) -> Fight | None:
    """The scene's latest fight, even if it is over."""
    return game.get(FIGHTS.at(game.scene))


def current_fight(game: Game) -> Fight | None:
    fight = stored_fight(game)
    return fight if fight and fight.present else None


def fight_to_join(game: Game) -> Fight:
    return current_fight(game) or Fight(game.new_id("fight"))


def known_groups(game: Game, fight: Fight | None) -> list[FightGroup]:
    """Those still in the fight that the caller may know of."""
    if fight is None:
        return []
    return fight.present if game.is_referee else fight.in_sight


def require_fight(game: Game, fight_id: int | None = None) -> Fight:
    """The fight that is on, which must be a button's own. To a player, one with nobody in sight is over."""
    fight = current_fight(game)
    if fight and known_groups(game, fight) and fight_id in (None, fight.id):
        return fight
    if fight_id is None:
        raise Refusal("There is no fight here.", hint="/fight add monster:orc count:6")
    raise Refusal("That fight is over. Nothing has changed.", hint="/status")


def save_fight(game: Game, fight: Fight) -> None:
    before = stored_fight(game) if any(group.origin for group in fight.groups) else None
    for group in fight.groups:
        if group.origin and (handler := ORIGIN_HANDLERS.get(group.origin.kind)):
            was = before and before.group(group.id)
            lost, fled = group.lost - (was.lost if was else 0), group.fled - (was.fled if was else 0)
            # Any who come back from flight must be there before they can be lost.
            for tell, count in (
                (handler.flee, min(fled, 0)),
                (handler.lose, lost),
                (handler.flee, max(fled, 0)),
            ):
                if count:
                    tell(game, group.origin, count)
    game.put(FIGHTS.at(game.scene), replace(fight, touched=int(game.caller.now)))


def new_fight_request(fight: Fight, request: Request | None) -> NewFight:
    return NewFight(fight.id, store_request(request))


def ask_if_idle(game: Game, fight: Fight | None, request: Request, anew: Request | None) -> None:
    """Ask before going on with a fight that was left long ago. `anew` is what a new one would start with."""
    if fight is None or game.caller.now - fight.touched < _IDLE_HOURS * 3600:
        return
    if known_groups(game, fight) and not game.is_on(PLAY_BY_POST):
        raise Question(
            f"Nothing has happened in this fight for over {_IDLE_HOURS} hours. Same fight or new?",
            {
                "Same fight": SameFight(fight.id, store_request(request)),
                "New fight": new_fight_request(fight, anew),
            },
        )


@action(referee=False)
def same_fight(game: Game, request: SameFight) -> Outcome:
    save_fight(game, require_fight(game, request.fight))
    return run_within(game, load_request(request.then))


@action(referee=False)
def new_fight(game: Game, request: NewFight) -> Outcome:
    fight = stored_fight(game)
    if fight is None or fight.id != request.fight:
        raise Refusal("That fight is over. Nothing has changed.", hint="/status")
    # Groups that lie in wait are not a player's to end.
    waiting = () if game.is_referee else only_hidden_groups(fight).groups
    save_fight(game, Fight(game.new_id("fight"), waiting))
    if request.then == NO_REQUEST:
        return Outcome(public=FightSetAside(game.caller.name))
    return run_within(game, load_request(request.then))
