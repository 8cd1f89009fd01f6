"""Groups joining a fight, and coming into the players' sight."""

from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.engine.recording import encode_request
from bot.engine.reveal import Reveal
from bot.play.fight.state import (
    NewFight,
    ask_if_idle,
    current_fight,
    fight_to_join,
    new_fight_request,
    require_fight,
    save_fight,
)
from bot.play.fight.views import FightPanel, GroupView, ShowFight, panel_of, view_of
from bot.play.origins import StartFight
from bot.rules import limits
from bot.rules.bestiary import Creature, pick_variety
from bot.rules.fight.groups import FightGroup, merge_declared, roll_front_rank_hp
from bot.rules.fight.rounds import Fight
from bot.rules.foes import Foes
from bot.rules.hit_dice import HitDice

_MOST_GROUPS = 20
_ADD_HINT = "/fight add monster:ghoul count:7"


class AddToFight(Request, frozen=True):
    monster: str
    count: int
    description: str = ""
    hidden: bool = False


class BringIntoSight(Request, frozen=True):
    groups: tuple[int, ...]


class GroupsJoined(Secret, frozen=True):
    groups: tuple[FightGroup, ...]
    panel: FightPanel
    instead: NewFight | None  # if they joined others, who may be left over from an earlier fight


class CameIntoSight(Public, frozen=True):
    fight: int
    views: tuple[GroupView, ...]
    turnable: bool


def new_group(
    game: Game, creature: Creature, count: int | None, hit_dice: HitDice | None = None
) -> FightGroup:
    if count is not None:
        limits.within(count, 1, limits.GROUP_SIZE, "The count", hint=_ADD_HINT)
    creature = pick_variety(creature, game.book, game.dice)
    return FightGroup(
        id=game.new_id("group"),
        creature=creature,
        hit_dice=hit_dice or game.dice.pick(creature.hit_dice),
        reserve=count,
        score=creature.morale,
    )


def with_newcomer(fight: Fight, group: FightGroup) -> Fight:
    if len(fight.present) >= _MOST_GROUPS:
        raise Refusal(f"A fight holds at most {_MOST_GROUPS} groups at once.", hint="/fight end")
    # The record of those long gone makes way, so that a fight cannot grow without end.
    kept = fight.groups if len(fight.groups) < 2 * _MOST_GROUPS else tuple(fight.present)
    return replace(fight, groups=(*kept, group))


def with_group_shown(fight: Fight, group: FightGroup) -> Fight:
    """Show a group. If players had named these creatures for themselves, the two become one."""
    group = replace(group, hidden=False)
    twin = next((each for each in fight.in_sight if _is_the_same(group, each)), None)
    if twin is None:
        return fight.with_groups(group)
    others = tuple(each for each in fight.groups if each is not twin)
    return replace(fight, groups=others).with_groups(merge_declared(group, twin))


def _is_the_same(placed: FightGroup, named: FightGroup) -> bool:
    if placed.declared or not named.declared or placed.description or named.description:
        return False
    reinforcing = named.standing is not None and named.id < placed.id and not placed.origin
    return named.creature.name == placed.creature.name and not reinforcing


@action(referee=True)
def add_to_fight(game: Game, request: AddToFight) -> Outcome:
    creature = game.bestiary.find(request.monster, hint=_ADD_HINT)
    description = limits.tidy_name(request.description, "A description") if request.description else ""
    group = replace(new_group(game, creature, request.count), hidden=request.hidden, description=description)
    return _join(game, request, [group])


@action(referee=True)
def start_fight(game: Game, request: StartFight) -> Outcome:
    request = replace(request, revealed=request.revealed or _was_revealed(game))
    fight = current_fight(game)
    there = {group.origin for group in fight.present if group.origin} if fight else set()
    coming = [foes for foes in request.foes if foes.count > 0 and foes.origin not in there]
    if not coming:
        ask_if_idle(game, fight, request, request)
        raise Refusal(
            "They are in the fight already." if there else "Nobody is there to fight.", hint="/status"
        )
    return _join(game, request, [_arriving(game, foes, revealed=request.revealed) for foes in coming])


def _was_revealed(game: Game) -> bool:
    """Whether the message that was pressed has been revealed in this channel or thread."""
    if game.pressed_on is None:
        return False
    reveal = encode_request(Reveal(game.pressed_on.id))
    later = game.reader.changes_since(game.pressed_on)
    return any(entry.request == reveal and entry.channel == game.caller.channel for entry in later)


def _arriving(game: Game, foes: Foes, *, revealed: bool) -> FightGroup:
    group = new_group(game, game.bestiary[foes.creature], min(foes.count, limits.GROUP_SIZE), foes.hit_dice)
    score = (foes.led and group.creature.led) or group.score
    hidden = not (revealed and foes.shown)
    return replace(group, origin=foes.origin, hit_points=foes.hit_points, score=score, hidden=hidden)


def _join(game: Game, request: Request, groups: Sequence[FightGroup]) -> Outcome:
    fight = fight_to_join(game)
    ask_if_idle(game, fight, request, request)
    instead = new_fight_request(fight, request) if fight.present and isinstance(request, StartFight) else None
    for group in groups:
        group = roll_front_rank_hp(group, game.book, game.dice)
        fight = with_newcomer(fight, group)
        if not group.hidden:
            fight = with_group_shown(fight, group)
    save_fight(game, fight)
    return Outcome(secret=GroupsJoined(tuple(groups), panel_of(game, fight), instead))


def reveal_foes(game: Game, revealed: Sequence[Foes]) -> None:
    """For a Reveal that follows Start fight: those that it shows come into sight."""
    fight = current_fight(game)
    if fight is None:
        return
    shown = {foes.origin for foes in revealed if foes.shown and foes.origin}
    if coming := [group for group in fight.present if group.hidden and group.origin in shown]:
        save_fight(game, reduce(with_group_shown, coming, fight))


@action(referee=True)
def bring_into_sight(game: Game, request: BringIntoSight) -> Outcome:
    fight = require_fight(game)
    coming = [group for group in fight.present if group.hidden and group.id in request.groups]
    if not coming:
        raise Refusal("They are in sight already, or have left the fight.", hint="/status")
    fight = reduce(with_group_shown, coming, fight)
    save_fight(game, fight)
    shown = [fight.group(group.id) or group for group in coming]
    turnable = any(group.creature.undead or group.description for group in shown)
    views = tuple(view_of(game, fight, group) for group in shown)
    return Outcome(public=CameIntoSight(fight.id, views, turnable), then=ShowFight())
