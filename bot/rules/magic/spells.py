"""The lists of spells, how many a caster has ready, and those that are written on scrolls."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules import Dice, Refusal, fold
from bot.rules.bestiary import Creature
from bot.rules.fight import attacks
from bot.rules.limits import Positive
from bot.rules.magic.effects import (
    EFFECTS,
    Effect,
    can_be_ruled_on,
    can_be_worked,
    effect_called,
    is_given_out,
    read_casters,
)
from bot.rules.party.characters import Character, level_or_first
from bot.rules.party.classes import CharacterClass, TwoTables
from bot.rules.party.things import MAGIC_ITEMS, Thing, goods_of, magic_of
from bot.rules.tables import Rulebook, TableSpec, once_a_book, row_from, rows_as
from bot.rules.words import tallied


class SpellList(Struct, frozen=True):
    role: attacks.Training = field(name="class")
    level: Positive
    spells: str

    @property
    def names(self) -> list[str]:
        """The spells that the row lists between commas."""
        return [each.strip() for each in self.spells.split(",")]


def _read_numbers(cell: str) -> list[int]:
    if not re.fullmatch("(?:[0-9]{1,2}(?: |$)){0,9}", cell):
        raise Refusal(f"I cannot read “{cell[:40]}” as numbers of spells. Write them like 4 3 2.")
    return [int(each) for each in cell.split()]


class SpellsReady(Struct, frozen=True):
    role: CharacterClass = field(name="class")
    level: Positive
    numbers: Annotated[str, _read_numbers] = ""


class MagicEffect(Struct, frozen=True):
    item: str
    effect: str = ""
    spells: Annotated[int, Meta(ge=0, le=20)] = 0


SPELLS = TwoTables("spells", rows_as(SpellList))


SPELLS_READY = TwoTables("spells-ready", rows_as(SpellsReady))
USUAL_SPELLS = TableSpec("spells-usual", rows_as(SpellList))
_ON_A_SCROLL = re.compile(r"scroll of \w+ spells?: (.*) \(([a-z-]+)\)")


MAGIC_EFFECTS = TableSpec(
    "magic-effects", lambda table: {fold(row.item): row for row in rows_as(MagicEffect)(table)}
)


@once_a_book
def spells_of(role: str | None, book: Rulebook) -> dict[str, int]:
    """The level of each spell that a class can cast, a referee's own among them.

    An elf has the magic-user's.
    """
    role = "magic-user" if role == "elf" else role
    listed = {name: row.level for row in SPELLS.of(book) if row.role == role for name in row.names}
    rows = (each for variants in book[EFFECTS].values() for each in variants.values() if each.casters)
    added = {each.name: level for each in rows if (level := read_casters(each.casters).get(role or ""))}
    spells = {name: level for name, level in listed.items() if fold(name) not in map(fold, added)} | added
    if can_be_ruled_on(book):
        return spells
    return {name: level for name, level in spells.items() if can_be_worked(effect_called(name, book, role))}


@once_a_book
def has_spells(role: str | None, book: Rulebook) -> bool:
    """Whether a class has spells at some level."""
    return role == "elf" or any(row.role == role for row in SPELLS_READY.of(book))


def slots_of(role: str | None, level: int, book: Rulebook) -> list[int]:
    """How many spells of each level a caster has ready. B/X's rows serve for an elf who has no others."""
    rows = [row for row in SPELLS_READY.of(book) if row.role == role]
    if role == "elf" and not rows:
        rows = [row for row in SPELLS_READY.of(book, "bx") if row.role == role]
    row = row_from(rows, level, lambda row: row.level) if rows else None
    return _read_numbers(row.numbers) if row else []


def spells_within_reach(character: Character, book: Rulebook) -> dict[str, int]:
    """The spells of those levels that a character can cast, each with its level."""
    return _within_reach((character.role, level_or_first(character)), book)


@once_a_book
def _within_reach(caster: tuple[str | None, int], book: Rulebook) -> dict[str, int]:
    levels = len(slots_of(*caster, book))
    known = spells_of(caster[0], book) if levels else {}
    return {name: level for name, level in known.items() if level <= levels}


def prepared(character: Character, chosen: Sequence[str], book: Rulebook) -> list[str]:
    """A day's spells, by level: the latest that were chosen, and the usual ones for any that are lacking."""
    return list(_prepared((character.role, level_or_first(character), tuple(chosen)), book))


@once_a_book
def _prepared(caster: tuple[str | None, int, tuple[str, ...]], book: Rulebook) -> list[str]:
    own_role, own_level, chosen = caster
    slots = slots_of(own_role, own_level, book)
    known = spells_of(own_role, book) if slots else {}
    role = "cleric" if own_role == "cleric" else "magic-user"
    spells: list[str] = []
    for level, number in enumerate(slots, 1):
        listed = [name for name in known if known[name] == level]
        usual = [
            name
            for row in book[USUAL_SPELLS]
            if (row.role, row.level) == (role, level)
            for name in row.names
            if name in listed
        ]
        own = [name for name in chosen if name in listed][-number:] if number else []
        spells += [*own, *islice(cycle(usual or listed), number - len(own))]
    return spells


def spells_left(character: Character, book: Rulebook) -> list[str]:
    """The spells that a character has yet to cast today, if the bot keeps their sheet."""
    today = Counter(prepared(character, character.spells, book) if character.kept else ())
    return list((today - Counter(character.spent)).elements())


def roll_spells(creature: Creature, book: Rulebook, dice: Dice) -> tuple[str, ...]:
    """Roll the spells that a monster has ready, as one phrase for each level.

    The first of each is for a fight.
    """
    if not creature.casts:
        return ()
    role, level = attacks.read_class_and_level(creature.casts)
    known, phrases = spells_of(role, book), []
    for spell_level, number in enumerate(slots_of(role, level, book), 1):
        if number and (listed := [name for name in known if known[name] == spell_level]):
            effects = ((name, effect_called(name, book, role)) for name in listed)
            warlike = [
                name
                for name, each in effects
                if each and (each.is_hostile or (each.heals and not each.lifts))
            ]
            phrases.append(
                spells_in_words(
                    [dice.pick(warlike or listed), *(dice.pick(listed) for _ in range(number - 1))]
                )
            )
    return tuple(phrases)


def with_its_effect(item: str, book: Rulebook, dice: Dice) -> str:
    """A magic item and what it does, such as `potion of healing: heals d6+1`.

    A scroll's spells are all of one class.
    """
    if (row := book[MAGIC_EFFECTS].get(fold(item))) is None:
        return item
    if not row.spells:
        return f"{item}: {row.effect}" if row.effect else item
    role = dice.pick(SPELLS.of(book)).role
    rows = (each.names for each in SPELLS.of(book) if each.role == role)
    lists = [
        [name for name in names if is_given_out(effect_called(name, book, role), book)] for names in rows
    ]
    if not any(lists):
        return item
    spells = [dice.pick(dice.pick(list(filter(None, lists)))) for _ in range(row.spells)]
    return f"{item}: {spells_in_words(spells)} ({role})"


def may_turn_up(item: str, book: Rulebook) -> bool:
    """Whether a magic item may be found or sold. Under the bot it needs a bonus, spells or an effect."""
    if can_be_ruled_on(book):
        return True
    carried, told = book[MAGIC_ITEMS].get(fold(item)), book[MAGIC_EFFECTS].get(fold(item))
    has_own_working = (carried and carried.bonus) or (told and told.spells)
    return bool(has_own_working) or can_be_worked(effect_of_thing(Thing(item), book))


def spells_in_words(spells: Iterable[str]) -> str:
    """Spells as a phrase, such as `sleep ×2, light`."""
    return ", ".join(tallied(spells))


def read_spells(phrase: str) -> list[str]:
    """The spells in a phrase, each as often as it is there."""
    parts = (each.partition(" ×") for each in phrase.split(", ") if each)
    return [
        name
        for name, _, count in parts
        for _ in range(int(count) if count.isdecimal() and len(count) < 3 else 1)
    ]


def spells_in(thing: Thing, book: Rulebook) -> list[str]:
    """The spells on a scroll, or the one that an item such as a wand of sleep is named for."""
    if found := _ON_A_SCROLL.fullmatch(thing.name):
        return read_spells(found[1])
    name = thing.name.partition(": ")[0]
    every = {fold(each): each for role in ("cleric", "magic-user") for each in spells_of(role, book)}
    spell = every.get(fold(name.partition(" of ")[2]))
    return [spell] if spell and not effect_called(name, book) else []


def scroll_of(spells: Sequence[str], role: str) -> Thing:
    """A scroll with some spells of one class on it."""
    number = {1: "one spell", 2: "two spells", 3: "three spells"}.get(len(spells), f"{len(spells)} spells")
    return Thing(f"scroll of {number}: {spells_in_words(spells)} ({role})")


def scroll_without(scroll: Thing, spell: str) -> Thing | None:
    """What is left of a scroll once a spell has been read from it, if anything."""
    found = _ON_A_SCROLL.fullmatch(scroll.name)
    left = list((Counter(read_spells(found[1]) if found else ()) - Counter([spell])).elements())
    return scroll_of(left, found[2]) if found and left else None


def effect_of_thing(thing: Thing, book: Rulebook) -> Effect | None:
    """The row for using a thing, unless a house rule has given the thing other words."""
    name, _, words = thing.name.partition(": ")
    shipped = Rulebook(book.shipped)[MAGIC_EFFECTS].get(fold(name))
    is_usable = magic_of(thing, book) or ((goods := goods_of(thing, book)) and goods.kind == "gear")
    return (
        effect_called(name, book, reworded=bool(shipped and words and words != shipped.effect))
        if is_usable
        else None
    )
