"""The monsters' attack: who can get at whom, and what comes of each blow."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Dice, fold
from bot.rules.bestiary import HitDice
from bot.rules.fight import numbers
from bot.rules.fight.attacks import MOST_ATTACKS, Attack, Edition, Manner, read_class_and_level
from bot.rules.fight.groups import FightGroup, Member, reaching_number, with_hit_points, with_members
from bot.rules.fight.rounds import Fight
from bot.rules.magic.effects import Dose, Effect, effect_called, is_of_sort, roll_dose, special_called
from bot.rules.magic.spells import read_spells
from bot.rules.party.characters import Character, level_or_first
from bot.rules.party.gear import armour_of
from bot.rules.tables import Rulebook

ANYONE = Character()  # stands in for a party that has no roster

_SAVE_MODIFIER = re.compile(r"save ([+-][0-9]{1,2})")


class Blow(Struct, frozen=True, omit_defaults=True):
    """One attack by one creature on one character, rolled but not yet applied."""

    group: int
    number: int
    target: str
    manner: Manner | Literal["spell"] = "blow"
    face: int = 0
    lands: bool = False
    best_armour: int | None = None  # that it would hit, where the target's is not known
    damage: int = 0
    effect: str = ""  # as the stat line has it, or the spell
    save: numbers.SavingThrow | None = None
    dose: Dose | None = None  # what the effect brings, besides damage
    on_itself: bool = False


def may_attack(fight: Fight, member: Member, name: str) -> bool:
    """Whether a creature may attack the named character: it is not helpless, nor held off from them."""
    if not (member.held_by or member.still_held_by):
        return not member.helpless
    sheltering = not (fight.melee and fight.melee.unsheltered)
    return not member.helpless and not any(
        fold(each.who) == fold(name) or (each.shelters and sheltering) for each in fight.holding_off(member)
    )


def _attackers(group: FightGroup, wanted: int) -> list[Member]:
    """The members who might strike, those held off first, since they have fewer to choose from.

    Of an unknown number, only those told apart.
    """
    ready = with_members(group, 1 if group.reserve is None else wanted + len(group.members))
    able = [each for each in (*group.slain, *ready.members) if not each.helpless]
    held = [each for each in able if each.held_by or each.still_held_by]
    free = [each for each in able if not (each.held_by or each.still_held_by)]
    return held[: wanted * 2] + free[:wanted]


def still_stands(fight: Fight, blow: Blow) -> bool:
    """Whether a blow's creature could strike it now, after all that has happened since it was rolled."""
    group = fight.group(blow.group)
    if group is None or group.hidden:
        return False
    members = (*reaching_number(group, blow.number).members, *(() if blow.on_itself else group.slain))
    return any(each.number == blow.number and may_attack(fight, each, blow.target) for each in members)


class MonstersTurn:
    """Rolls for every creature that can reach someone. `standing` are the characters who have not fallen."""

    def __init__(
        self, fight: Fight, standing: Sequence[Character], edition: Edition, book: Rulebook, dice: Dice
    ) -> None:
        self.fight, self.standing = fight, standing
        self.edition, self.book, self.dice = edition, book, dice
        self._figures = book[numbers.COMBAT_FIGURES]
        narrow = fight.melee and fight.melee.narrow
        self._abreast = self._figures.abreast_narrow if narrow else self._figures.abreast
        self._engaged = {each.name: 0 for each in standing}
        self._stricken: set[str] = set()  # by a spell, just now
        self._thac0s: dict[int, int] = {}  # by group
        self._attacks: dict[int, list[list[Attack]]] = {}  # likewise: its breaths, gazes and blows
        # Those with no roster all have one name.
        self._most_on_one = self._abreast * len(standing) // max(len(self._engaged), 1)
        self._armour = {each.name: armour_of(each, book, truly=True) for each in standing}
        self._all_in_the_rear = all(each.rank == "rear" for each in standing)
        self._has_wards = any(one.boon.keeps_off for each in standing for one in each.conditions)

    def roll(self, groups: Sequence[FightGroup]) -> tuple[Blow, ...]:
        """Roll the attacks of these groups. The strongest get to the front first."""
        room = self._abreast * len(self.standing)
        for group in groups:
            attacks = group.creature.attacks_in(self.edition)
            self._attacks[group.id] = [
                [each for each in attacks if each.manner == manner] for manner in ("breath", "gaze", "blow")
            ]
            self._thac0s[group.id] = numbers.monster_thac0(
                group.creature, group.hit_dice, self.edition, self.book
            )
        return tuple(
            blow
            for group in sorted(groups, key=lambda each: each.hit_dice.size, reverse=True)
            for member in _attackers(group, room)
            for blow in self._attacks_of(group, member)
        )

    def _attacks_of(self, group: FightGroup, member: Member) -> Iterator[Blow]:
        allowed = self.standing
        if member.held_by or member.still_held_by:
            allowed = [each for each in allowed if may_attack(self.fight, member, each.name)]
        if group.spells and (cast := self._spell(group, member, allowed)):
            yield from cast
            return
        breaths, gazes, blows = self._attacks[group.id]
        if allowed and breaths and self._breathes(member):
            yield from self._breath(group, member, breaths[0], allowed)
            return
        for gaze in gazes if allowed else ():
            target = self.dice.pick(allowed)
            yield self._landed(Blow(group.id, member.number, target.name, "gaze"), group, gaze, target)
        if self._has_wards:
            allowed = [each for each in allowed if not self._is_kept_off(group, each)]
        if blows and (reached := self._reach(group, allowed)):
            for attack in blows:
                for _ in range(_heads(group, member) if attack.times is None else attack.times):
                    yield self._blow(group, member, attack, reached)

    def _is_kept_off(self, group: FightGroup, target: Character) -> bool:
        return any(
            is_of_sort(group.creature, sort, self.book)
            for each in target.conditions
            for sort in each.boon.keeps_off
        )

    def _spell(self, group: FightGroup, member: Member, allowed: Sequence[Character]) -> list[Blow]:
        """The blows of a caster's greatest spell that would do something: a cure if it is badly hurt."""
        if not group.creature.casts:
            return []
        role, level = read_class_and_level(group.creature.casts)
        left = Counter(name for phrase in reversed(group.spells) for name in read_spells(phrase)) - Counter(
            member.cast
        )
        effects = [
            each for name in left if (each := effect_called(name, self.book, role)) and not each.at_peace
        ]
        is_reeling = 0 < member.hit_points <= 2 * member.wounds and member not in group.slain
        if cure := next((each for each in effects if is_reeling and each.heals and not each.lifts), None):
            dose = roll_dose(cure, level, self.book, self.dice)
            return [Blow(group.id, member.number, "", "spell", effect=cure.name, dose=dose, on_itself=True)]
        for effect in (
            each
            for each in effects
            if each.is_hostile and each.affects in ("", "living", "persons") and each.does != "rout"
        ):
            if victims := self._victims(
                effect, [each for each in allowed if each.name not in self._stricken]
            ):
                dose = roll_dose(effect, level, self.book, self.dice, is_spell=True)
                blows = (
                    Blow(group.id, member.number, each.name, "spell", lands=True, effect=effect.name)
                    for each in victims
                )
                modifier = effect.alone if len(victims) == 1 else 0
                return [
                    self._dosed(blow, effect, dose, each, modifier)
                    for blow, each in zip(blows, victims, strict=True)
                ]
        return []

    def _victims(self, effect: Effect, exposed: Sequence[Character]) -> list[Character]:
        """Those whom a spell reaches, where a level counts as a Hit Die. The first of them sets how many."""
        sizes = {each: HitDice(max(1, level_or_first(each))) for each in exposed}
        victims, quota, left = [], None, 0
        for each in self.dice.shuffled(each for each in sizes if effect.quota_for(sizes[each])):
            if quota is None and (quota := effect.quota_for(sizes[each])):
                left = self.dice.roll(quota.number)
            if (
                quota
                and quota.cost_of(sizes[each]) <= left
                and (quota.most is None or sizes[each].size <= quota.most)
            ):
                victims.append(each)
                left -= quota.cost_of(sizes[each])
        return victims

    def _dosed(self, blow: Blow, effect: Effect, dose: Dose | None, target: Character, modifier: int) -> Blow:
        """A blow with its effect's save rolled, and what is left of the effect.

        With no dose, one is rolled.
        """
        save = self._save(target, effect.peril, modifier) if effect.peril else None
        is_saved = bool(save and save.made)
        if dose is None and (target == ANYONE or (is_saved and not effect.halves)):
            return replace(blow, save=save)
        dose = (dose or roll_dose(effect, 1, self.book, self.dice)).after_save(
            saved=is_saved, halves=effect.halves
        )
        if blow.manner == "spell" and dose.condition and (dose.condition.helpless or dose.condition.is_death):
            self._stricken.add(target.name)
        if dose.condition and dose.condition.is_death and not target.kept:  # that is for their table to say
            dose = replace(dose, condition=None, fells=True)
        return replace(
            blow, save=save, damage=blow.damage + dose.damage, dose=replace(dose, damage=0, throw=None)
        )

    def _reach(self, group: FightGroup, allowed: Sequence[Character]) -> Character | None:
        """Engage whoever within reach has the fewest on them. None if there is no room."""
        past_the_front = group.surprised == "party" or self._all_in_the_rear
        fewest, free = self._most_on_one - 1, dict[str, Character]()
        for each in allowed:
            if (past_the_front or each.rank == "front") and (on_them := self._engaged[each.name]) <= fewest:
                if on_them < fewest:
                    fewest, free = on_them, {}
                free[each.name] = each
        if not free:
            return None
        target = self.dice.pick(list(free.values()))
        self._engaged[target.name] += 1
        return target

    def _blow(self, group: FightGroup, member: Member, attack: Attack, target: Character) -> Blow:
        thac0 = self._thac0s[group.id]
        blow = Blow(group.id, member.number, target.name, face=self.dice.roll(numbers.D20))
        if (armour := self._armour[target.name]) is not None:
            lands = numbers.hits(blow.face, member.boon.hit, thac0, armour, self.edition)
            return self._landed(blow, group, attack, target) if lands else blow
        if (best := numbers.best_armour_hit(blow.face, member.boon.hit, thac0, self.edition)) is None:
            return blow
        return replace(blow, best_armour=best, damage=self._damage(group, attack), effect=attack.effect)

    def _breathes(self, member: Member) -> bool:
        figures = self._figures
        return member.breaths < figures.breaths and self.dice.roll(figures.breath_dice) >= figures.breathes_on

    def _breath(
        self, group: FightGroup, member: Member, attack: Attack, caught: Sequence[Character]
    ) -> Iterator[Blow]:
        member = with_hit_points(member, group, self.book, self.dice)
        own = member.left if self.edition == "bx" else member.hit_points
        damage = self._damage(group, attack) if attack.damage or attack.effect else own
        for target in dict.fromkeys(caught):
            blow = Blow(group.id, member.number, target.name, "breath", lands=True, damage=damage)
            if attack.effect:
                yield self._with_effect(blow, attack.effect, target)
            else:
                save = self._save(target, "breath", 0)
                yield replace(blow, save=save, damage=damage // 2 if save and save.made else damage)

    def _landed(self, blow: Blow, group: FightGroup, attack: Attack, target: Character) -> Blow:
        return self._with_effect(
            replace(blow, lands=True, damage=self._damage(group, attack)), attack.effect, target
        )

    def _with_effect(self, blow: Blow, words: str, target: Character) -> Blow:
        """A blow with its special.

        One that allows no save is only stated, for a character who is on paper.
        """
        if not words:
            return blow
        effect = special_called(words, self.book)
        if effect is None or not (effect.peril or target.kept):
            return replace(blow, effect=words)
        if target.role == "elf" and "not elves" in words:
            return blow
        modifier, levels = _SAVE_MODIFIER.search(words), re.search("[0-9]+", words)
        blow = self._dosed(
            replace(blow, effect=words), effect, None, target, int(modifier[1]) if modifier else 0
        )
        return (
            replace(blow, dose=replace(blow.dose, drains=int(levels[0])))
            if blow.dose and blow.dose.drains and levels
            else blow
        )

    def _damage(self, group: FightGroup, attack: Attack) -> int:
        damage = numbers.damage_at_size(attack, group.creature, group.hit_dice)
        return max(1, self.dice.roll(damage)) if damage else 0

    def _save(self, target: Character, peril: numbers.Peril, modifier: int) -> numbers.SavingThrow | None:
        if target == ANYONE:
            return None
        return numbers.roll_save(target, peril, modifier, self.edition, self.book, self.dice)


def _heads(group: FightGroup, member: Member) -> int:
    heads = min(group.hit_dice.count, MOST_ATTACKS)
    return heads - heads * member.wounds // member.hit_points if member.hit_points else heads
