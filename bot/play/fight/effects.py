"""Damage, healing, saves and conditions that a referee types, for any number of victims at once."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.creatures import edition_of
from bot.play.fight import views
from bot.play.fight.damage import HitGroup, hit_group, no_such_number
from bot.play.fight.doses import GroupAffected, after_dose, group_after_dose
from bot.play.fight.fighters import CharacterView, character_view
from bot.play.fight.morale_checks import MoraleResult, check_if_due, with_flight
from bot.play.fight.state import current_fight, require_fight, save_fight
from bot.play.party import living, on_roster, save_character
from bot.rules import Throw, fold, limits, read_whole_number
from bot.rules.conditions import read_condition
from bot.rules.fight.attacks import read_damage
from bot.rules.fight.groups import (
    FightGroup,
    Member,
    in_target_order,
    reaching_number,
    roll_front_rank_hp,
    with_members,
)
from bot.rules.fight.numbers import PERILS, Peril, SavingThrow, roll_save
from bot.rules.fight.rounds import Fight
from bot.rules.magic.effects import ATTACK_EFFECTS, Dose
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
    dose: Dose
    save: Peril | None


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
    dose = effect.dose
    is_for_all = effect.save or dose.condition or dose.lifts_all
    is_a_blow = dose.damage > 0 and not (is_for_all or dose.burns)
    if is_a_blow and (one is not None or not which):
        return hit_group(game, HitGroup(group.id, damage=dose.damage, which=one))
    return _affect_groups(game, fight, [group], which or ("all" if is_for_all else ""), effect)


def _characters_called(game: Game, typed: str) -> list[Character]:
    if typed == WHOLE_PARTY:
        return living(game)
    fight = current_fight(game)
    character = on_roster(game, typed)
    is_a_group = fight and fold(typed) in map(fold, views.group_labels(fight.present).values())
    return [character] if character and not is_a_group else []


def _read_effect(game: Game, request: TypedDamage, fight: Fight | None) -> _Effect:
    save = next((peril for name, peril in PERILS.items() if name in request.save.lower()), None)
    dose = _read_condition(game, request.condition, fight) if request.condition.strip() else Dose()
    typed = _DAMAGE.fullmatch(" ".join(request.damage.split()))
    if not typed:
        if not save and dose == Dose():
            raise Refusal("Give some damage, a save or a condition.", hint="/fight hit damage:4")
        return _Effect(dose, save)
    number, kind = read_whole_number(typed["dice"]), typed["kind"].lower()
    throw = game.dice.throw(read_damage(typed["dice"])) if number is None else None
    total = limits.within(max(throw.total, 1) if throw else number or 0, 1, limits.DAMAGE, "The damage")
    damage = -total if typed["heals"] or _HEALING.search(kind) else total
    return _Effect(
        replace(
            dose, damage=damage, fire="fire" in kind, burns="fire" in kind or "acid" in kind, throw=throw
        ),
        save,
    )


def _read_condition(game: Game, typed: str, fight: Fight | None) -> Dose:
    """A typed condition.

    With no length it is for the fight, unless a monster's blow would bring it for good.
    """
    condition, rounds = read_condition(typed, game.book)
    if condition is None:
        return Dose(lifts_all=True)
    for_good = any(
        each.condition == condition.word and not each.length for each in game.book[ATTACK_EFFECTS].values()
    )
    return Dose(condition=condition, rounds=rounds, for_the_fight=bool(fight) and not (rounds or for_good))


def _affect_groups(
    game: Game, fight: Fight, groups: Sequence[FightGroup], which: str, effect: _Effect
) -> Outcome:
    if not groups:
        raise Refusal("None is in sight. Nothing has changed.")
    tallies, checks = [], []
    for before in groups:
        group, victims = _victims(before, which, healing=effect.dose.damage < 0)
        group, saved = group_after_dose(game, fight, group, victims, *effect, halves=True)
        killed = group.killed - before.killed
        shaken = killed or group.helpless > before.helpless or (group.size == 1 and effect.dose.damage > 0)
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
    report = EffectInFull(in_full, effect.dose.throw, morale_results, views.panel_of(game, fight))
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


def _affect_characters(
    game: Game, fight: Fight | None, characters: Sequence[Character], effect: _Effect
) -> Outcome:
    affected = []
    for before in characters:
        save = effect.save and roll_save(before, effect.save, 0, edition_of(game), game.book, game.dice)
        after = after_dose(
            game, fight, before, effect.dose.after_save(saved=bool(save and save.made), halves=True)
        )
        affected.append((character_view(game, save_character(game, after), fight), save))
    seen = _seen(effect, characters=tuple(affected))
    if fight and fight.melee and fight.in_sight:
        return Outcome(public=replace(seen, throw=effect.dose.throw), then=views.ShowFight())
    return Outcome(
        secret=EffectInFull(seen, effect.dose.throw, (), views.panel_of(game, fight) if fight else None),
        reveal=seen,
    )


def _seen(
    effect: _Effect,
    groups: tuple[GroupAffected, ...] = (),
    characters: tuple[tuple[CharacterView, SavingThrow | None], ...] = (),
) -> EffectSeen:
    condition = effect.dose.condition
    word = condition.word if condition else "none" if effect.dose.lifts_all else ""
    return EffectSeen(
        effect.dose.damage, word, bool(condition and condition.helpless), effect.save, groups, characters
    )
