"""Kills and wounds, and the morale checks that they bring."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action, anywhere
from bot.play.fight.morale_checks import MoraleResult, check_if_due, with_flight
from bot.play.fight.state import require_fight, save_fight
from bot.play.fight.views import FightPanel, one_group, panel_of
from bot.play.situation import WITH_MONSTERS, stored_fight
from bot.rules import limits
from bot.rules.fight import groups

_HINT = "/fight hit group:ghouls kills:1"
_NUMBERS_LISTED = 20


class HitGroup(Request, frozen=True):
    """Kill or wound some of a group. With neither `kills` nor `damage`, one is killed."""

    group: str | int = ""
    kills: int | None = None
    damage: int | None = None
    which: int | None = None


class RunDown(Request, frozen=True):
    """Catch creatures that have just fled."""

    group: int
    count: int


class GroupHit(Secret, frozen=True):
    group: groups.FightGroup
    kills: int
    wounded: groups.Member | None
    morale: MoraleResult | None
    panel: FightPanel


class GroupCaught(Secret, frozen=True):
    group: groups.FightGroup
    count: int
    panel: FightPanel


@action(referee=True, when=WITH_MONSTERS)
def hit_group(game: Game, request: HitGroup) -> Outcome:
    """Take kills or damage off a group, and check its morale if that falls due."""
    fight = require_fight(game)
    before = one_group(game, fight, request.group, hint=_HINT)
    group, wounded = _apply_hit(game, before, request)
    group, morale = check_if_due(game, group) if not wounded or group.size == 1 else (group, None)
    group = groups.roll_front_rank_hp(replace(group, adopted=group.declared), game.book, game.dice)
    fight = save_fight(game, replace(fight.with_groups(group), target=group.id))
    morale = morale and with_flight(game, morale, fight)
    report = GroupHit(group, group.killed - before.killed, wounded, morale, panel_of(game, fight))
    if group.hidden:
        return Outcome(secret=report)
    return Outcome(secret=report, reveal=morale.verdict if morale else None)


def no_such_number(group: groups.FightGroup, typed: str) -> Refusal:
    """The refusal of a number that none of a group has, which lists those that they do have."""
    numbers = [str(member.number) for member in group.members]
    listed = ", ".join(
        numbers if len(numbers) <= _NUMBERS_LISTED else [*numbers[:_NUMBERS_LISTED], "…", numbers[-1]]
    )
    return Refusal(f"None of them is number {typed}. Choose from {listed}.")


def _apply_hit(
    game: Game, group: groups.FightGroup, request: HitGroup
) -> tuple[groups.FightGroup, groups.Member | None]:
    """The group afterwards, and the member that was hurt if it lives."""
    if request.kills is not None and request.damage is not None:
        raise Refusal("Give kills or damage, not both.", hint=_HINT)
    group = groups.reaching_number(groups.roll_front_rank_hp(group, game.book, game.dice), request.which or 0)
    victim = next(
        (member for member in groups.in_target_order(group) if request.which in (None, member.number)), None
    )
    if victim is None:
        raise no_such_number(group, str(request.which))
    if request.damage is None:
        kills = 1 if request.kills is None else request.kills
        if group.standing is not None and kills > group.standing:
            hint = f"/fight hit kills:{group.standing}"
            raise Refusal(
                f"That is more kills than the {group.creature.counted(group.standing)} left.", hint=hint
            )
        limits.within(kills, 1, group.standing or limits.GROUP_SIZE, "The kills", hint=_HINT)
        return groups.after_kills(group, kills, request.which), None
    limits.within(request.damage, 1, limits.DAMAGE, "The damage", hint="/fight hit damage:4")
    group = groups.after_wounds(
        group, [(groups.with_hit_points(victim, group, game.book, game.dice), request.damage)]
    )
    return group, next((member for member in group.members if member.number == victim.number), None)


@action(referee=True, when=anywhere)
def run_down(game: Game, request: RunDown) -> Outcome:
    """Make captives of some who have just fled, if they can still be caught."""
    fight = stored_fight(game)
    group = fight.group(request.group) if fight else None
    if fight is None or group is None or group.fled - len(group.routed) + group.crushed < request.count:
        raise Refusal("They are beyond catching now. Nothing has changed.", hint="/status")
    fled, captured = group.fled - request.count, group.captured + request.count
    group = replace(group, fled=fled, captured=captured, fled_wounded=group.fled_wounded[:fled])
    fight = save_fight(game, fight.with_groups(group))
    return Outcome(secret=GroupCaught(group, request.count, panel_of(game, fight)))
