"""The one table of effects, which spells, items, monsters' specials, traps and oddities all use."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.bestiary import Creature, HitDice, broad_kind
from bot.rules.boons import Sort, read_boon
from bot.rules.calendar import CALENDAR
from bot.rules.conditions import LONGEST_WORD, Condition, Conditions, condition_called
from bot.rules.dice import Dice, Throw
from bot.rules.errors import Refusal
from bot.rules.fight.attacks import read_harms
from bot.rules.fight.numbers import PERILS, Peril
from bot.rules.limits import Count
from bot.rules.magic.amounts import FOR_THE_FIGHT, Quota, amount_at, length_at, read_quotas
from bot.rules.names import fold
from bot.rules.party.classes import class_rules
from bot.rules.tables import DiceText, Rulebook, Table, TableSpec, figures, rows_as

Reach = Literal["self", "friend", "party", "foe", "foes", "place"]
Escape = Literal["", "hit", Peril]  # a saving throw, or the user's own roll to hit
Working = Literal[
    "",
    "light",
    "darkness",
    "noise",
    "open",
    "find magic",
    "find minds",
    "find traps",
    "find doors",
    "dispel",
    "raise",
    "drain",
    "charm",
    "rout",
    "referee",
]
ALL_THEY_HAVE = "all"  # as damage
_VARIANT = re.compile(r"(.*?)(?: \((bx|cleric)\))?")
_CASTER = re.compile(r"(cleric|magic.?user) ?([1-9])")

_STEMS = {"asleep": "sle(?:ep|pt)", "charmed": "charm", "held": "h[oe]ld"}


def read_casters(cell: str) -> dict[str, int]:
    """From `magic-user 3, cleric 2`: the level of the spell on each class's list."""
    found = [_CASTER.fullmatch(each.strip()) for each in cell.lower().split(",") if each.strip()]
    if not all(found):
        raise Refusal(f"I cannot read “{cell[:40]}” as casters. Write them like magic-user 3, cleric 2.")
    return {"cleric" if each[1] == "cleric" else "magic-user": int(each[2]) for each in found if each}


def _check_damage(cell: str) -> object:
    return cell == ALL_THEY_HAVE or amount_at(cell)


class Effect(Struct, frozen=True):
    """One row: whom it reaches, the save, and what it does."""

    name: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = field(name="effect")
    casters: Annotated[str, read_casters] = ""
    reach: Reach = "self"
    affects: Literal["", Sort] = ""
    number: Annotated[str, read_quotas] = ""
    save: Escape = ""
    halves: bool = False  # a save does, where it would otherwise avoid everything
    alone: Annotated[int, Meta(ge=-20, le=20)] = 0  # added to the save, if it is aimed at just one
    damage: Annotated[str, _check_damage] = ""
    fire: bool = False
    heals: Annotated[str, amount_at] = ""
    condition: Annotated[str, Meta(max_length=LONGEST_WORD)] = ""
    length: Annotated[str, length_at] = ""  # with none, until it is lifted
    bonus: Annotated[str, read_boon] = ""
    lifts: str = ""
    does: Working = ""
    within: Annotated[str, amount_at] = ""  # days since death
    at_peace: bool = False
    told: str = ""

    def __post_init__(self) -> None:
        faults = {
            "it does nothing. Give it damage, heals, condition, bonus, lifts or does": not (
                self.damage or self.heals or self.condition or self.bonus or self.lifts or self.does
            ),
            "a bonus needs a condition to go by, such as blessed": self.bonus and not self.condition,
            "it cannot both damage and heal": self.damage and self.heals,
            "a foe cannot be healed": self.heals and self.is_hostile,
            "only a monster's special can drain, so it can have no casters": self.does == "drain"
            and self.casters,
            "halves needs a save": self.halves and not self.peril,
            f"reach must be foe or foes for {self.does}": self.does in ("charm", "rout")
            and not self.is_hostile,
            "reach must be friend for raise or dispel": self.does in ("raise", "dispel")
            and self.reach != "friend",
            "reach cannot be place for damage, heals or a condition": self.reach == "place"
            and (self.damage or self.heals or self.condition),
        }
        if fault := next((words for words, is_so in faults.items() if is_so), None):
            raise ValueError(fault)

    @property
    def is_hostile(self) -> bool:
        """Whether it is aimed at the other side."""
        return self.reach in ("foe", "foes")

    @property
    def peril(self) -> Peril | None:
        """What its saving throw is against, if it has one."""
        return PERILS.get(self.save)

    def quota_for(self, hit_dice: HitDice) -> Quota | None:
        """How many of a size it reaches. None if they are too great for it."""
        return next(
            (each for each in read_quotas(self.number) if each.most is None or hit_dice.size <= each.most),
            None,
        )


class MagicFigures(Struct, frozen=True):
    item_level: Annotated[int, Meta(ge=1, le=limits.CHARACTER_LEVEL)]
    person_under: Count


def _by_name_and_variant(table: Table) -> dict[str, dict[str, Effect]]:
    """A later row takes an earlier one's place, and one with no brackets that of its variants too."""
    effects: dict[str, dict[str, Effect]] = {}
    for row in rows_as(Effect)(table):
        found = _VARIANT.fullmatch(row.name)
        assert found
        variants = effects.get(fold(found[1]), {}) if found[2] else {}
        effects[fold(found[1])] = variants | {found[2] or "": replace(row, name=found[1])}
    return effects


class AttackEffect(Struct, frozen=True):
    """A monster's special that calls for a save, and what failing it brings."""

    effect: str
    save: Peril
    condition: str
    turns: DiceText = ""
    fells: bool = False

    def as_effect(self) -> Effect:
        """The same as a row of effects."""
        length = FOR_THE_FIGHT if self.fells and not self.turns else "".join(self.turns.split())
        return Effect(
            self.effect,
            reach="foe",
            save=self.save,
            damage=ALL_THEY_HAVE if self.fells else "",
            condition=self.condition,
            length=length,
        )


EFFECTS = TableSpec("effects", _by_name_and_variant, extends=True)
ATTACK_EFFECTS = TableSpec(
    "attack-effects",
    lambda table: {fold(row.effect): row.as_effect() for row in rows_as(AttackEffect)(table)},
)
MAGIC_FIGURES = TableSpec("magic-figures", figures(MagicFigures))


def effect_called(
    name: str, book: Rulebook, role: str | None = None, *, reworded: bool = False
) -> Effect | None:
    """The row for a spell, item, trap or oddity, under the campaign's rules and in a class's hands.

    reworded: a house rule says in other words what it does, so a shipped row may no longer be true of it.
    """
    variants = book[EFFECTS].get(fold(name), {})
    if reworded and variants == Rulebook(book.shipped)[EFFECTS].get(fold(name)):
        return None
    return variants.get(role or "?") or variants.get(class_rules(book)) or variants.get("")


def can_be_worked(effect: Effect | None) -> bool:
    """Whether the bot can apply an effect with no ruling."""
    return effect is not None and effect.does != "referee"


def can_be_ruled_on(book: Rulebook) -> bool:
    """Whether a person is there to rule on what the bot cannot work."""
    return book.chosen("referee") != "bot"


def is_given_out(effect: Effect | None, book: Rulebook) -> bool:
    """Whether something with this effect may turn up."""
    return can_be_ruled_on(book) or can_be_worked(effect)


def special_called(words: str, book: Rulebook) -> Effect | None:
    """The effect of a monster's blow, gaze or breath, by its words or else the first of them."""
    if not (first := fold(words).partition(" ")[0]):
        return None
    effect = book[ATTACK_EFFECTS].get(first) or effect_called(words, book) or effect_called(first, book)
    if effect and effect.does == "drain" and not re.fullmatch(r"drains(?: [0-9]{1,2} levels?)?", words):
        return None
    return effect if effect and effect.is_hostile and effect.save != "hit" else None


def is_of_sort(creature: Creature, sort: str, book: Rulebook) -> bool:
    """Whether a kind of creature is one that an effect tells apart. Every kind is of no sort."""
    kind, needs = broad_kind(creature, book), read_harms(creature.hurt_by, "bx")
    is_undead, is_small = (
        bool(creature.undead) or kind == "undead",
        creature.hit_dice[0].count < book[MAGIC_FIGURES].person_under,
    )
    return {
        "living": not is_undead,
        "persons": not is_undead and (kind == "men" or (kind in ("humanoids", "fey") and is_small)),
        "undead": is_undead,
        "lycanthropes": "silver" in needs and not is_undead,
        "enchanted": "magic" in needs and "silver" not in needs,
    }.get(sort, True)


def is_proof_against(creature: Creature, effect: Effect) -> bool:
    """Whether a stat line's specials say that it cannot be slept, charmed or held, as this effect would."""
    stems = _STEMS.get(effect.condition)
    return bool(
        stems
        and re.search(
            rf"(?:cannot be|immune to|unaffected by|proof against)[^;]*\b(?:{stems})",
            creature.special.lower(),
        )
    )


class Dose(Struct, frozen=True, omit_defaults=True):
    """What an effect comes to for one victim, once its dice are rolled."""

    damage: int = 0  # less than none heals
    fire: bool = False
    burns: bool = False  # by fire or acid, so that it cannot be regenerated
    fells: bool = False
    condition: Condition | None = None  # with no length of its own: that is one of the next three
    rounds: Count = 0
    turns: Count = 0
    for_the_fight: bool = False
    lifts: tuple[str, ...] = ()
    lifts_all: bool = False
    drains: Count = 0
    does: Working = ""
    throw: Throw | None = None  # of the damage

    def after_save(self, *, saved: bool, halves: bool) -> "Dose":
        """What is left of it for one who has rolled a save. Healing is never lessened."""
        if not saved:
            return self
        damage = self.damage if self.damage < 0 else self.damage // 2 if halves else 0
        return Dose(damage, self.fire, self.burns)

    def leaves(self, conditions: Conditions) -> Conditions:
        """Those of some conditions that it does not lift."""
        return tuple(each for each in conditions if not (self.lifts_all or fold(each.word) in self.lifts))


def roll_dose(effect: Effect, level: int, book: Rulebook, dice: Dice, *, is_spell: bool = False) -> Dose:
    """Roll an effect's damage or healing, and its length, at a caster's level."""
    amount = effect.heals or ("" if effect.damage == ALL_THEY_HAVE else effect.damage)
    throw = dice.throw(amount_at(amount, level)) if amount else None
    formula, unit = length_at(effect.length, level) if effect.length else ("", "")
    length = max(1, dice.roll(formula)) if formula else 0
    condition = condition_called(effect.condition, book) if effect.condition else None
    fells = effect.damage == ALL_THEY_HAVE
    return Dose(
        damage=max(1, throw.total) * (-1 if effect.heals else 1) if throw else 0,
        fire=effect.fire,
        burns=effect.fire,
        fells=fells,
        condition=condition
        and replace(
            condition,
            helpless=condition.helpless or fells or effect.does == "charm",
            boon=read_boon(effect.bonus),
            cast_at=level if is_spell and not (effect.does == "raise" or effect.heals) else 0,
            unseen=bool(effect.heals),
            senses=effect.does if effect.does.startswith("find") else "",
        ),
        rounds=length if unit == "round" else 0,
        turns=length * {"turn": 1, "day": book[CALENDAR].turns_a_day}.get(unit, 0),
        for_the_fight=unit == FOR_THE_FIGHT,
        lifts=tuple(fold(each) for each in effect.lifts.split(",") if each.strip()),
        drains=int(effect.does == "drain"),
        does=effect.does,
        throw=throw,
    )
