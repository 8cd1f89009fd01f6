"""The spells that a caster has ready or a scroll holds, and what magic items do."""

import re
from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.bestiary import Creature
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.fight.attacks import Training, read_class_and_level
from bot.rules.limits import Positive
from bot.rules.names import fold
from bot.rules.tables import Rulebook, TableSpec, rows_as


class SpellList(Struct, frozen=True):
    role: Training = field(name="class")
    level: Positive
    spells: str

    @property
    def names(self) -> list[str]:
        return [each.strip() for each in self.spells.split(",")]


def _read_numbers(cell: str) -> list[int]:
    if not re.fullmatch("(?:[0-9]{1,2}(?: |$)){0,9}", cell):
        raise Refusal(f"I cannot read “{cell[:40]}” as numbers of spells. Write them like 4 3 2.")
    return [int(each) for each in cell.split()]


class SpellsReady(Struct, frozen=True):
    role: Training = field(name="class")
    level: Positive
    numbers: Annotated[str, _read_numbers] = ""


class MagicEffect(Struct, frozen=True):
    item: str
    effect: str = ""
    spells: Annotated[int, Meta(ge=0, le=20)] = 0


SPELLS = TableSpec("spells", rows_as(SpellList))
SPELLS_READY = TableSpec("spells-ready", rows_as(SpellsReady))
MAGIC_EFFECTS = TableSpec(
    "magic-effects", lambda table: {fold(row.item): row for row in rows_as(MagicEffect)(table)}
)


def roll_spells(creature: Creature, book: Rulebook, dice: Dice) -> tuple[str, ...]:
    """A caster's, as one phrase for each level of spell."""
    if not creature.casts:
        return ()
    role, level = read_class_and_level(creature.casts)
    reached = [row for row in book[SPELLS_READY] if row.role == role and row.level <= level]
    numbers = _read_numbers(max(reached, key=lambda row: row.level).numbers) if reached else []
    lists = {row.level: row.names for row in book[SPELLS] if row.role == role}
    return tuple(
        _in_words([dice.pick(lists[spell_level]) for _ in range(number)])
        for spell_level, number in enumerate(numbers, 1)
        if spell_level in lists
    )


def with_its_effect(item: str, book: Rulebook, dice: Dice) -> str:
    """Such as `potion of healing: heals d6+1`. A scroll's spells are all of one class."""
    if (row := book[MAGIC_EFFECTS].get(fold(item))) is None:
        return item
    if not row.spells:
        return f"{item}: {row.effect}" if row.effect else item
    role = dice.pick(book[SPELLS]).role
    lists = [each for each in book[SPELLS] if each.role == role]
    return f"{item}: {_in_words([dice.pick(dice.pick(lists).names) for _ in range(row.spells)])} ({role})"


def _in_words(spells: list[str]) -> str:
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in Counter(spells).items())
