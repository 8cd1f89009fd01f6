"""Finding and saving a scene's fight, and asking whether one that was left idle is still on."""

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import OFF, ON, Game, Outcome, Public, Question, Refusal, Request, Setting, action, run_within
from bot.engine.actions import NO_REQUEST, anywhere, load_if_any, load_request, store_request
from bot.play import situation as situations
from bot.play.ledger import keep_fight
from bot.play.party import living, save_character
from bot.rules.calendar import CALENDAR
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.melee import with_initiative
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.fight.rounds import Fight, new_fight_after

PLAY_BY_POST = Setting(
    "play-by-post",
    subject="Fight",
    values={
        OFF: "a fight left for 12 hours asks if it is still on",
        ON: "a slow game: a fight waits, and under the bot it takes two to start one",
    },
)

_IDLE_HOURS = 12
_SLOW_DAYS = 5  # once it has gone on after a gap: longer than between posts, and shorter than a week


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


def current_fight(game: Game) -> Fight | None:
    """The scene's fight while any group is still in it, hidden or not."""
    fight = situations.stored_fight(game)
    return fight if fight and fight.present else None


def fight_to_join(game: Game, *, hidden: bool = False) -> Fight:
    """The fight that newcomers join: the one that is on, or else a new one.

    Players must not be able to tell that hidden groups are waiting, so those never keep a fight going.
    """
    fight = situations.stored_fight(game)
    if fight and (fight.present if hidden else fight.in_sight):
        return fight
    if fight and hidden and fight.seen:
        return replace(fight, groups=fight.seen, unseen_round=None, latecomers=())
    return new_fight_after(fight, game.new_id("fight"))


def latest_fight(game: Game, fight_id: int) -> Fight:
    """A button's own fight, even if what is in question has ended it."""
    fight = situations.stored_fight(game)
    if fight is None or fight.id != fight_id:
        raise situations.no_fight(pressed=True)
    return fight


def require_round(now: int, expected: int | None) -> None:
    """Refuse a button that was made for another round. With None, any round will do."""
    if expected not in (None, now):
        raise Refusal(f"That button is for round {expected}, and this is round {now}.", hint="/status")


def known_groups(game: Game, fight: Fight | None) -> list[FightGroup]:
    """Those still in the fight that the caller may know of."""
    if fight is None:
        return []
    return fight.present if game.sees_secrets else fight.in_sight


def require_fight(game: Game, fight_id: int | None = None) -> Fight:
    """The fight that is on, which must be a button's own. To a player, one with nobody in sight is over."""
    fight = current_fight(game)
    if fight and known_groups(game, fight) and fight_id in (None, fight.id):
        return fight
    raise situations.no_fight(pressed=fight_id is not None)


def save_fight(game: Game, fight: Fight) -> Fight:
    """Store the scene's fight through the ledger, with any initiative and countdowns that are due.

    Gives the fight as it is stored, which knows where its fugitives went.
    """
    before = situations.stored_fight(game)
    if fight.in_sight and (fight.unseen_round or fight.latecomers):
        fight = replace(fight, unseen_round=None, latecomers=())
    if fight.in_sight and not (before and before.in_sight):
        _note_fight_begun(game)
    is_new = not (before and before.in_sight and (before.id, before.round) == (fight.id, fight.round))
    if fight.melee or (is_new and fight.in_sight and living(game)):
        fight = _with_return_rolled(game, with_initiative(fight, game.book, game.dice))
    if is_new and fight.in_sight:
        _count_down_conditions(game, fight)
        fight = replace(fight, round_began=game.caller.now if game.bot_referees else 0)
    if not (before and fight.in_sight) or _all_but_hidden(before) != _all_but_hidden(fight):
        fight = replace(fight, touched=int(game.caller.now))
    return keep_fight(game, game.scene, fight) or fight


def _note_fight_begun(game: Game) -> None:
    """Tell the situation that a fight has begun.

    Underground a fight takes a turn, and spends any surprise. Outdoors it is the end of the meeting.
    """
    situation = situations.situation_of(game)
    if situation.visit is None:
        situations.change_situation(game, meeting=None)
    elif situation.walking:
        situations.change_visit(game, walk=replace(situation.visit.walk, fought=True))


def _count_down_conditions(game: Game, fight: Fight) -> None:
    """Bring characters' conditions that go by rounds up to this one, so that they can outlast the fight."""
    for character in (each for each in living(game) if any(one.last_round for one in each.conditions)):
        now = fight.id, fight.round, situations.days_passed(game), game.book[CALENDAR]
        left = {each: each.rounds_left(*now) for each in character.conditions if each.last_round}
        kept = (each for each in character.conditions if left.get(each, 1) > 0)
        conditions = tuple(each.lasting(left[each], *now) if each in left else each for each in kept)
        save_character(game, replace(character, conditions=conditions))


def is_indoors(game: Game, fight: Fight) -> bool:
    """Whether a fight is within walls. A room's own monsters are, wherever the party is said to be."""
    from_a_room = any(group.origin and group.origin.kind == "room" for group in fight.seen)
    return from_a_room or situations.situation_of(game).place == "underground"


def _all_but_hidden(fight: Fight) -> tuple[object, ...]:
    return fight.round, fight.attempts, fight.seen, fight.melee


def _with_return_rolled(game: Game, fight: Fight) -> Fight:
    for group in (each for each in fight.seen if each.fled and not each.back_in_round):
        figures = game.book[COMBAT_FIGURES]
        rounds = figures.back_from_a_room if is_indoors(game, fight) else figures.back_from_afar
        fight = fight.with_groups(replace(group, back_in_round=fight.round + max(1, game.dice.roll(rounds))))
    return fight


def referee_ends_rounds(game: Game, fight: Fight) -> bool:
    """Whether only a referee may end a round: there is one, and a melee has blows or their monsters in it."""
    is_theirs = fight.melee and (fight.melee.attacked or any(each.is_referees for each in fight.in_sight))
    return bool((is_theirs or game.bot_referees) and game.referees)


def is_idle(game: Game, fight: Fight) -> bool:
    """Whether the fight has been left so long that it may be over. By post, or under the bot, never."""
    hours = _SLOW_DAYS * 24 if fight.slow else _IDLE_HOURS
    return game.caller.now - fight.touched >= hours * 3600 and not (
        game.is_on(PLAY_BY_POST) or game.bot_referees
    )


def may_set_aside(game: Game, fight: Fight) -> bool:
    """Whether the caller may drop this fight for a new one.

    A player may not, with a referee's monsters in sight.
    """
    return not (game.is_player and any(group.is_referees for group in fight.in_sight))


def new_fight_request(fight: Fight, request: Request | None) -> NewFight:
    """The request that sets this fight aside, and then makes `request` in the new one."""
    return NewFight(fight.id, store_request(request))


def ask_if_idle(game: Game, fight: Fight | None, request: Request, anew: Request | None) -> None:
    """Ask before going on with a fight that was left long ago. `anew` is what a new one would start with."""
    if not (fight and known_groups(game, fight) and is_idle(game, fight)):
        return
    gap = f"{_SLOW_DAYS} days" if fight.slow else f"{_IDLE_HOURS} hours"
    left = f"Nothing has happened in this fight for over {gap}."
    same: dict[str, Request] = {"Same fight": SameFight(fight.id, store_request(request))}
    if may_set_aside(game, fight):
        raise Question(f"{left} Same fight or new?", same | {"New fight": new_fight_request(fight, anew)})
    raise Question(f"{left} Go on with it, or ask the referee to end it.", same)


@action(referee=False, when=anywhere)
def same_fight(game: Game, request: SameFight) -> Outcome:
    """Go on with an idle fight, which may wait longer from now on, and do what was first asked."""
    save_fight(game, replace(require_fight(game, request.fight), touched=int(game.caller.now), slow=True))
    return run_within(game, load_request(request.then))


@action(referee=False, when=anywhere)
def new_fight(game: Game, request: NewFight) -> Outcome:
    """Set a fight aside and begin another, with whatever was first asked."""
    fight = latest_fight(game, request.fight)
    if not may_set_aside(game, fight):
        raise Refusal("Only the referee can end this fight, since it has their monsters in it.")
    # Groups that lie in wait are not a player's to end.
    save_fight(game, new_fight_after(None if game.is_referee else fight, game.new_id("fight")))
    if then := load_if_any(request.then):
        return run_within(game, then)
    return Outcome(public=FightSetAside(game.caller.name))
