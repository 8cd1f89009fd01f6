"""The one place where an effect, once rolled, falls on a character or on some of a group."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.creatures import edition_of
from bot.play.fight.morale_checks import MoraleVerdict
from bot.play.fight.views import GroupView, is_well_known, view_of
from bot.play.party import after_harm, as_changed, why_fallen
from bot.play.situation import days_passed
from bot.rules import limits
from bot.rules.calendar import CALENDAR
from bot.rules.conditions import Condition, condition_called, with_condition
from bot.rules.fight.attacks import FIREPROOF, read_harms
from bot.rules.fight.groups import (
    FightGroup,
    Member,
    after_wounds,
    in_target_order,
    roll_front_rank_hp,
    with_hit_points,
    with_members,
    without_members,
)
from bot.rules.fight.numbers import D20, Peril, monster_save
from bot.rules.fight.rounds import Fight
from bot.rules.magic.effects import Dose, Effect, is_of_sort, is_proof_against
from bot.rules.party.characters import Character, after_drain
from bot.rules.party.gear import is_stuck

_NO_FIGHT = -1


class GroupAffected(Struct, frozen=True):
    """What one effect did to one group."""

    group: GroupView
    caught: int
    saved: int
    killed: int
    morale: MoraleVerdict | None = None


def after_dose(game: Game, fight: Fight | None, character: Character, dose: Dose, by: str = "") -> Character:
    """A character after a dose, for the caller to save. `by` is what brought it, as players know it."""
    before = character
    if dose.does == "raise":
        character = replace(
            character, dead=False, lost=max(0, (character.hit_points or 1) - 1), conditions=(), died_on=None
        )
    if character.dead:
        return character
    character = replace(character, conditions=dose.leaves(character.conditions))
    if "curse" in dose.lifts:
        things = (
            replace(each, chosen=False) if is_stuck(each, game.book) else each for each in character.things
        )
        character = replace(character, things=tuple(things))
    damage = limits.HIT_POINTS if dose.fells else dose.damage
    if (
        (new := _for_a_character(game, fight, dose)) and new.cast_at and new.until
    ):  # it cuts no like spell short
        new = replace(
            new, until=max(each.until for each in (new, *character.conditions) if each.word == new.word)
        )
    character = after_harm(game, fight, character, damage, new, by)
    if dose.drains and character.kept and not character.dead:
        character = as_changed(game, fight, character, after_drain(character, dose.drains, game.book), by)
    return (
        character
        if why_fallen(game, character, fight) or not before.felled_by
        else replace(character, felled_by="")
    )


def _for_a_character(game: Game, fight: Fight | None, dose: Dose) -> Condition | None:
    """A dose's condition as a character keeps it. With a length it outlasts the fight."""
    condition, calendar, day = dose.condition, game.book[CALENDAR], days_passed(game)
    if condition and dose.rounds:
        return condition.lasting(dose.rounds, *((fight.id, fight.round) if fight else (0, 0)), day, calendar)
    # A spell for the fight lasts out the turn that the fight takes, and poison only while they are down.
    if condition and dose.for_the_fight and (dose.fells or (fight and not condition.cast_at)):
        return replace(condition, fight=fight.id if fight else _NO_FIGHT)
    if condition and (turns := dose.turns or dose.for_the_fight):
        return replace(condition, until=day + turns / calendar.turns_a_day)
    return condition


def group_after_dose(
    game: Game,
    fight: Fight,
    group: FightGroup,
    victims: Sequence[Member],
    dose: Dose,
    save: Peril | None = None,
    *,
    halves: bool = False,
    modifier: int = 0,
) -> tuple[FightGroup, int]:
    """The group once some of it have rolled any saves and taken a dose, and how many saved."""
    needed = save and monster_save(group.creature, group.hit_dice, save, edition_of(game), game.book)
    saves = [
        needed is not None and game.dice.roll(D20) + modifier + each.boon.saves >= needed for each in victims
    ]
    failed = [victim for victim, saved in zip(victims, saves, strict=True) if not saved]
    if dose.fells or (dose.condition and dose.condition.is_death):
        return after_wounds(group, [(each, each.left) for each in failed]), sum(saves)
    if dose.does in ("charm", "rout"):
        return without_members(group, failed, fled=dose.does == "rout"), sum(saves)
    doses = [dose.after_save(saved=saved, halves=halves) for saved in saves]
    changed = [
        _with_conditions(game, fight, victim, each) for victim, each in zip(victims, doses, strict=True)
    ]
    if not dose.damage or (dose.fire and FIREPROOF in group.creature.hurt_by):
        return group.with_changed(*changed), sum(saves)
    blows = [
        (with_hit_points(victim, group, game.book, game.dice), each.damage)
        for victim, each in zip(changed, doses, strict=True)
    ]
    return after_wounds(group, blows, fire=dose.burns), sum(saves)


def _with_conditions(game: Game, fight: Fight, member: Member, dose: Dose) -> Member:
    """A creature's conditions last by the round, and at most for its fight."""
    held = dose.leaves(member.conditions)
    if dose.condition:
        rounds = dose.rounds or dose.turns * game.book[CALENDAR].rounds_a_turn
        last_round = fight.referees_round + rounds - 1 if rounds else 0
        held = with_condition(held, replace(dose.condition, fight=fight.id, last_round=last_round))
    return replace(member, conditions=held)


def could_affect(game: Game, effect: Effect, group: FightGroup) -> bool:
    """Whether an effect may do something to a group, for all that players know of its kind."""
    if group.helpless == group.standing and _only_binds(game, effect):
        return False
    is_open = _is_open_to(game, effect, group) and effect.quota_for(group.creature.hit_dice[0])
    return bool(is_open) or not is_well_known(game, group)


def _only_binds(game: Game, effect: Effect) -> bool:
    """Whether all that an effect does is to make helpless, and so is no use on those who are already."""
    return (
        bool(effect.condition and not (effect.damage or effect.does))
        and condition_called(effect.condition, game.book).helpless
    )


def bring_on_groups(
    game: Game, fight: Fight, first: int, effect: Effect, dose: Dose, *, alone: bool = False
) -> tuple[Fight, tuple[GroupAffected, ...]]:
    """Bring an effect on a group in sight, and on the others there while its number lasts.

    Any morale that it brings due is left to wait, as after a blow.
    """
    touched, quota, left = [], None, 0
    for before in sorted(fight.in_sight, key=lambda each: each.id != first)[
        : 1 if alone or effect.reach == "foe" else None
    ]:
        own = effect.quota_for(before.hit_dice) if _is_open_to(game, effect, before) else None
        if own and quota is None:
            quota, left = own, 1 if alone else game.dice.roll(own.number)
        count = left // own.cost_of(before.hit_dice) if own and own == quota else 0
        group = with_members(before, before.helpless + count)
        victims = [
            each for each in in_target_order(group) if not (each.helpless and _only_binds(game, effect))
        ][:count]
        left -= len(victims) * own.cost_of(before.hit_dice) if own else 0
        is_one = alone or before.standing == 1
        group, saved = group_after_dose(
            game,
            fight,
            group,
            victims,
            dose,
            effect.peril,
            halves=effect.halves,
            modifier=effect.alone if is_one else 0,
        )
        is_shaken = (
            group.lost > before.lost
            or group.helpless > before.helpless
            or bool(victims and dose.damage > 0 and group.size == 1)
        )
        group = roll_front_rank_hp(replace(group, shaken=before.shaken or is_shaken), game.book, game.dice)
        fight = fight.with_groups(group)
        if victims or before.id == first:
            touched.append(
                GroupAffected(view_of(game, fight, before), len(victims), saved, group.killed - before.killed)
            )
    return fight, tuple(touched)


def _is_open_to(game: Game, effect: Effect, group: FightGroup) -> bool:
    """Whether a kind is of the right sort for an effect, and not proof against it.

    A spell's damage is magic, and a thrown flame only fire.
    """
    creature, needs = group.creature, read_harms(group.creature.hurt_by, edition_of(game))
    if not is_of_sort(creature, effect.affects, game.book) or is_proof_against(creature, effect):
        return False
    if effect.fire:
        return FIREPROOF not in creature.hurt_by and (effect.save != "hit" or not needs or "fire" in needs)
    return not effect.damage or list(needs) != ["fire"]
