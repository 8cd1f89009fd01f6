"""Damage, healing, saves and conditions, for any number of creatures or characters at once."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.creatures import edition_of
from bot.play.fight import views
from bot.play.fight.damage import HitGroup, hit_group, no_such_number
from bot.play.fight.fighters import CharacterView, character_view
from bot.play.fight.morale_checks import MoraleResult, MoraleVerdict, check_if_due, with_flight
from bot.play.fight.state import current_fight, require_fight, save_fight
from bot.play.party import after_harm, living, on_roster, save_character
from bot.play.situation import days_passed
from bot.rules import Throw, fold, limits, read_whole_number
from bot.rules.calendar import CALENDAR
from bot.rules.conditions import Condition, read_condition, with_condition
from bot.rules.fight.attacks import FIREPROOF, read_damage
from bot.rules.fight.blows import ATTACK_EFFECTS
from bot.rules.fight.groups import (
    FightGroup,
    Member,
    after_wounds,
    in_target_order,
    reaching_number,
    roll_front_rank_hp,
    with_hit_points,
    with_members,
)
from bot.rules.fight.numbers import D20, PERILS, Peril, SavingThrow, monster_save, roll_save
from bot.rules.fight.rounds import Fight
from bot.rules.party.characters import Character

ALL_MONSTERS, WHOLE_PARTY = "All in sight", "The whole party"

_DAMAGE = re.compile(
    r"(?P<heals>-|(?:heal|cure)[a-z]* ?)?(?P<dice>.+?)(?P<kind>(?: [a-z]{2,})*)", re.IGNORECASE
)
_HEALING = re.compile(r"\b(?:heal|cure|curing|restor|regain)", re.IGNORECASE)
_NUMBERS = re.compile(r"#?([0-9]{1,6})(?: ?(?:[-–]|to) ?#?([0-9]{1,6}))?")
_HINT = "/fight set group:orcs #2 condition:asleep"


class TypedDamage(Request, frozen=True):
    """Damage, healing, a save or a condition, as typed in a form, whose boxes hold only text.

    A save halves the damage, and avoids the condition.
    """

    fight: int | None
    group: str = ""
    damage: str = ""
    which: str = ""
    save: str = ""
    condition: str = ""


class _Effect(NamedTuple):
    throw: Throw | None
    damage: int  # less than none heals
    kind: str  # such as "fire"
    save: Peril | None
    conditions: tuple[Condition | None, ...]  # one at most, where None lifts them all

    @property
    def burns(self) -> bool:
        """Whether it is fire or acid."""
        return "fire" in self.kind or "acid" in self.kind

    def damage_if(self, *, saved: bool) -> int:
        """The damage to one victim. A save halves harm, but not healing."""
        return self.damage // 2 if saved and self.damage > 0 else self.damage


class GroupAffected(Struct, frozen=True):
    """What one effect did to one group."""

    group: views.GroupView
    caught: int
    saved: int
    killed: int
    morale: MoraleVerdict | None


class EffectSeen(Public, frozen=True):
    """An effect, as far as players could see it."""

    damage: int
    condition: str  # "none" if they were lifted
    helpless: bool
    save: Peril | None
    groups: tuple[GroupAffected, ...]
    characters: tuple[tuple[CharacterView, SavingThrow | None], ...]
    throw: Throw | None = None


class EffectInFull(Secret, frozen=True):
    effect: EffectSeen  # on hidden groups too
    throw: Throw | None
    morale: tuple[MoraleResult, ...]
    panel: views.FightPanel | None


@action(referee=True, when=anywhere)
def typed_damage(game: Game, request: TypedDamage) -> Outcome:
    """Bring damage, healing, a save or a condition on characters, on one group or on all in sight."""
    name, _, numbers = (part.strip() for part in request.group.partition("#"))
    which, characters = request.which.strip() or numbers, _characters_called(game, request.group)
    if characters and request.fight is None and not current_fight(game):
        return _affect_characters(game, None, characters, _read_effect(game, request, None))
    fight = require_fight(game, request.fight)
    effect = _read_effect(game, request, fight)
    if characters:
        return _affect_characters(game, fight, characters, effect)
    if request.group == ALL_MONSTERS:
        return _affect_groups(game, fight, fight.in_sight, "all", effect)
    named = request.group if views.groups_called(game, fight.present, request.group, exactly=True) else name
    one, group = read_whole_number(which), views.one_group(game, fight, named, hint=_HINT)
    is_a_blow = effect.damage > 0 and not (effect.save or effect.conditions or effect.burns)
    if is_a_blow and (one is not None or not which):
        return hit_group(game, HitGroup(group.id, damage=effect.damage, which=one))
    return _affect_groups(
        game, fight, [group], which or ("all" if effect.save or effect.conditions else ""), effect
    )


def _characters_called(game: Game, typed: str) -> list[Character]:
    if typed == WHOLE_PARTY:
        return living(game)
    fight = current_fight(game)
    character = on_roster(game, typed)
    is_a_group = fight and fold(typed) in map(fold, views.group_labels(fight.present).values())
    return [character] if character and not is_a_group else []


def _read_effect(game: Game, request: TypedDamage, fight: Fight | None) -> _Effect:
    save = next((peril for name, peril in PERILS.items() if name in request.save.lower()), None)
    now = (fight.id, fight.referees_round) if fight else (0, 1)
    conditions = (read_condition(request.condition, *now, game.book),) if request.condition.strip() else ()
    typed = _DAMAGE.fullmatch(" ".join(request.damage.split()))
    if not typed:
        if not (save or conditions):
            raise Refusal("Give some damage, a save or a condition.", hint="/fight hit damage:4")
        return _Effect(None, 0, "", save, conditions)
    number = read_whole_number(typed["dice"])
    throw = game.dice.throw(read_damage(typed["dice"])) if number is None else None
    total = limits.within(max(throw.total, 1) if throw else number or 0, 1, limits.DAMAGE, "The damage")
    heals = typed["heals"] or _HEALING.search(typed["kind"])
    return _Effect(throw, -total if heals else total, typed["kind"].lower(), save, conditions)


def _affect_groups(
    game: Game, fight: Fight, groups: Sequence[FightGroup], which: str, effect: _Effect
) -> Outcome:
    if not groups:
        raise Refusal("None is in sight. Nothing has changed.")
    tallies, checks = [], []
    for before in groups:
        group, victims = _victims(before, which, healing=effect.damage < 0)
        group, saved = _after_effect(game, group, victims, effect)
        killed = group.killed - before.killed
        shaken = killed or group.helpless > before.helpless or (group.size == 1 and effect.damage > 0)
        group, morale = check_if_due(game, group) if shaken else (group, None)
        fight = fight.with_groups(
            roll_front_rank_hp(replace(group, adopted=group.declared), game.book, game.dice)
        )
        tallies.append((group, (len(victims), saved, killed, morale.verdict if morale else None)))
        checks.append(morale)
    fight = save_fight(game, replace(fight, target=groups[0].id))
    in_full, seen = (
        _seen(
            effect,
            groups=tuple(
                GroupAffected(views.view_of(game, fight, group, truly=truly), *tally)
                for group, tally in tallies
                if truly or not group.hidden
            ),
        )
        for truly in (True, False)
    )
    morale_results = tuple(with_flight(game, each, fight) for each in checks if each)
    report = EffectInFull(in_full, effect.throw, morale_results, views.panel_of(game, fight))
    return Outcome(secret=report, reveal=seen if seen.groups else None)


def _victims(group: FightGroup, which: str, *, healing: bool) -> tuple[FightGroup, list[Member]]:
    """The group with enough of it told apart, and those that `2`, `1-5, 8` or `all` means."""
    if not which:
        group = with_members(group, 1)
        return group, [
            max(group.members, key=lambda each: each.wounds) if healing else in_target_order(group)[0]
        ]
    if fold(which) == "all":
        group = with_members(group, group.standing or 1)
        return group, list(group.members)
    if _NUMBERS.sub("", which).replace("and", "").strip(" ,;"):
        raise Refusal(f"I cannot read “{which[:40]}” as their numbers. Write them like 2, 1-5 or all.")
    spans = [(int(low), int(high or low)) for low, high in _NUMBERS.findall(which)][: limits.NAME_LENGTH]
    group = reaching_number(group, max((high for _, high in spans), default=0))
    if not (
        victims := [each for each in group.members if any(low <= each.number <= high for low, high in spans)]
    ):
        raise no_such_number(group, which[:40])
    return group, victims


def _after_effect(
    game: Game, group: FightGroup, victims: Sequence[Member], effect: _Effect
) -> tuple[FightGroup, int]:
    """The group once its victims have rolled any saves and taken the effect, and how many saved."""
    needed = effect.save and monster_save(
        group.creature, group.hit_dice, effect.save, edition_of(game), game.book
    )
    saves = [needed is not None and game.dice.roll(D20) >= needed for _ in victims]
    if any(each and each.is_death for each in effect.conditions):
        doomed = [victim for victim, saved in zip(victims, saves, strict=True) if not saved]
        return after_wounds(group, [(each, each.left) for each in doomed]), sum(saves)
    changed = [
        victim
        if saved
        else replace(victim, conditions=reduce(with_condition, effect.conditions, victim.conditions))
        for victim, saved in zip(victims, saves, strict=True)
    ]
    if not effect.damage or ("fire" in effect.kind and FIREPROOF in group.creature.hurt_by):
        return group.with_changed(*changed), sum(saves)
    blows = [
        (with_hit_points(victim, group, game.book, game.dice), effect.damage_if(saved=saved))
        for victim, saved in zip(changed, saves, strict=True)
    ]
    return after_wounds(group, blows, fire=effect.burns), sum(saves)


def _affect_characters(
    game: Game, fight: Fight | None, characters: Sequence[Character], effect: _Effect
) -> Outcome:
    affected, conditions = [], [each and _for_a_character(game, fight, each) for each in effect.conditions]
    for before in characters:
        save = effect.save and roll_save(before, effect.save, 0, edition_of(game), game.book, game.dice)
        saved = bool(save and save.made)
        after = after_harm(game, fight, before, effect.damage_if(saved=saved), () if saved else conditions)
        affected.append((character_view(game, save_character(game, after), fight), save))
    seen = _seen(effect, characters=tuple(affected))
    if fight and fight.melee and fight.in_sight:
        return Outcome(public=replace(seen, throw=effect.throw), then=views.ShowFight())
    return Outcome(
        secret=EffectInFull(seen, effect.throw, (), views.panel_of(game, fight) if fight else None),
        reveal=seen,
    )


def _for_a_character(game: Game, fight: Fight | None, typed: Condition) -> Condition:
    """A typed condition as a character keeps it.

    With a length it outlasts the fight, and so does what a monster's blow would bring for good.
    """
    if typed.last_round:
        round_ = fight.referees_round if fight else 1
        rounds, now = typed.last_round - round_ + 1, (typed.fight, fight.round if fight else 0)
        return typed.lasting(rounds, *now, days_passed(game), game.book[CALENDAR])
    for_good = (each for each in game.book[ATTACK_EFFECTS].values() if not (each.turns or each.fells))
    return replace(typed, fight=0) if any(each.condition == typed.word for each in for_good) else typed


def _seen(
    effect: _Effect,
    groups: tuple[GroupAffected, ...] = (),
    characters: tuple[tuple[CharacterView, SavingThrow | None], ...] = (),
) -> EffectSeen:
    word = "".join(each.word if each else "none" for each in effect.conditions)
    return EffectSeen(
        effect.damage,
        word,
        any(each and each.helpless for each in effect.conditions),
        effect.save,
        groups,
        characters,
    )
