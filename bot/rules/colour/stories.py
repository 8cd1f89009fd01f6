"""What creatures are doing and what they want, who leads them, how they are armed and whom they hold."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct, field

from bot.rules import Creature, CreatureKind, Dice, broad_kind, counted, either, fold, has_moods, tables
from bot.rules.limits import Positive

_FEWEST_IN_A_BAND = 20
_PRISONERS_NAMED = 3

Surroundings = Literal["land", "water", "lair", "dungeon", "town"]
Temper = Literal["", "hostile", "mild"]  # towards the party. A row with none suits both

_TALKERS = ("men", "humanoids", "giants", "fey", "dragons", "undead")
_MANY = 3


class Story(Struct, frozen=True, omit_defaults=True):
    """The colour of one group. Only `doing` and `arms` can be seen."""

    doing: str = ""
    why: str = ""
    arms: str = ""
    leader: str = ""  # such as "Gashnak, who collects left boots"
    officers: str = ""
    want: str = ""
    prisoners: str = ""
    alone: bool = False


class Fact(Struct, frozen=True):
    """Something that is so in the campaign, with the words for a line's blanks."""

    name: str
    other: str = ""
    where: str = ""
    when: str = ""

    def told(self, line: str) -> str:
        """A table's line, with its blanks filled from this fact."""
        return tables.filled_in(line, other=self.other, where=self.where, when=self.when)


class DoingRow(Struct, frozen=True):
    where: str
    doing: str
    only: str = ""
    number: Literal["", "one", "many"] = ""


class WantRow(Struct, frozen=True):
    want: str
    only: str = ""
    mood: Temper = ""


class NamesRow(Struct, frozen=True):
    whose: str = field(name="for")
    names: str
    bynames: str = ""


class TraitRow(Struct, frozen=True):
    whose: str = field(name="for")
    trait: str


class FactDoingRow(Struct, frozen=True):
    fact: str
    sort: Literal["talkers", "animals"] = field(name="class")
    doing: str
    why: str


class FactWantRow(Struct, frozen=True):
    fact: str
    sort: Literal["talkers", "animals"] = field(name="class")
    want: str
    mood: Temper = ""


DOINGS = {
    kind: tables.TableSpec(f"doings-{kind}", tables.rows_as(DoingRow)) for kind in get_args(CreatureKind)
}
WANTS = {
    kind: tables.TableSpec(f"wants-{kind}", tables.rows_as(WantRow))
    for kind in get_args(CreatureKind)
    if kind != "mindless"
}
LEADER_NAMES = tables.TableSpec("leader-names", tables.by_name(NamesRow, "whose"))
LEADER_TRAITS = tables.TableSpec("leader-traits", tables.by_name(TraitRow, "whose"))
FACT_DOINGS = tables.TableSpec("doings-from-facts", tables.grouped(FactDoingRow, "fact"))
FACT_WANTS = tables.TableSpec("wants-from-facts", tables.grouped(FactWantRow, "fact"))


@lru_cache(maxsize=2048)
def listed(cell: str) -> frozenset[str]:
    """The names in a cell, folded."""
    return frozenset(map(fold, cell.split(",")))


def can_talk(creature: Creature, book: tables.Rulebook) -> bool:
    """Whether a creature is of a kind that speaks, and is not mindless."""
    return broad_kind(creature, book) in _TALKERS and creature.wits != "mindless"


def doing_tests(creature: Creature, count: int, where: Surroundings) -> list[Callable[[DoingRow], bool]]:
    """Two tests of whether a row suits: in these surroundings, or failing that on land."""
    name, number = fold(creature.name), "one" if count == 1 else "many" if count >= _MANY else ""

    def suits(tag: str) -> Callable[[DoingRow], bool]:
        return lambda row: (
            tag in row.where and row.number in ("", number) and (not row.only or name in listed(row.only))
        )

    return [suits(where), suits("land")]


def wants_of(
    creature: Creature, book: tables.Rulebook
) -> tuple[Sequence[WantRow], Callable[[WantRow], bool]]:
    """The wants of a creature's kind, and a test of whether one suits it."""
    rows, name = (
        book[WANTS[broad_kind(creature, book)]] if has_moods(creature, book) else (),
        fold(creature.name),
    )
    return rows, lambda row: not row.only or name in listed(row.only)


def suits_temper(want: str, creature: Creature, book: tables.Rulebook, *, hostile: bool) -> bool:
    """Whether a want suits those who are hostile to the party, or those who are not."""
    unfit = "mild" if hostile else "hostile"
    if own := [row.mood for row in wants_of(creature, book)[0] if row.want == want]:
        return unfit not in own
    from_facts = (row for rows in book[FACT_WANTS].values() for row in rows if row.mood == unfit)
    return not any(_as_told(row.want).fullmatch(want) for row in from_facts)


@lru_cache(maxsize=512)
def _as_told(line: str) -> re.Pattern[str]:
    """What matches a table's line, however its blanks are filled."""
    return re.compile(".*".join(map(re.escape, re.split(r" ?\{\w+\}", line))))


def doings_from(fact: Fact, creature: Creature, book: tables.Rulebook) -> list[FactDoingRow]:
    """What a fact could have a creature doing, as a talker or as an animal."""
    return [row for row in book[FACT_DOINGS].get(fact.name, ()) if row.sort == _sort(creature, book)]


def wants_from(fact: Fact, creature: Creature, book: tables.Rulebook) -> list[str]:
    """What a fact could make a creature want, with the blanks filled."""
    rows = book[FACT_WANTS].get(fact.name, ())
    return [fact.told(row.want) for row in rows if row.sort == _sort(creature, book)]


def roll_name(book: tables.Rulebook, dice: Dice, whose: str = "man", kind: CreatureKind = "men") -> str:
    """Roll a name, perhaps with a byname: from the creature's own list, or else its kind's, or else any."""
    every = book[LEADER_NAMES]
    rows = every.get(fold(whose)) or every.get(kind) or [row for each in every.values() for row in each]
    name, byname = (
        dice.pick(cell.split(",")).strip() for cell in (dice.pick(rows).names, dice.pick(rows).bynames)
    )
    return f"{name} {byname}" if byname and " " not in name and dice.die(4) > 1 else name


def roll_leader(creature: Creature, book: tables.Rulebook, dice: Dice) -> str:
    """Roll a leader's name and trait, for those who can talk."""
    if not can_talk(creature, book):
        return ""
    kind, every = broad_kind(creature, book), book[LEADER_TRAITS]
    name, traits = (
        roll_name(book, dice, creature.name, kind),
        every.get(fold(creature.name)) or every.get(kind),
    )
    return f"{name}, {dice.pick(traits).trait}" if traits else name


def _sort(creature: Creature, book: tables.Rulebook) -> str:
    return "talkers" if can_talk(creature, book) else "animals" if has_moods(creature, book) else ""


class ArmsRow(Struct, frozen=True):
    creatures: str
    arms: str
    percent: Positive


class OfficerRow(Struct, frozen=True):
    creatures: str
    role: str = field(name="class")
    level: tables.DiceText
    per: Positive
    chance: tables.ChanceText = "100%"


class KnowledgeRow(Struct, frozen=True):
    fact: str
    knows: str


ARMS = tables.TableSpec("bands-of-men", tables.by_name(ArmsRow, "creatures"))
OFFICERS = tables.TableSpec("band-leaders", tables.by_name(OfficerRow, "creatures"))
PRISONERS = tables.TableSpec("lair-prisoners", tables.texts)
KNOWLEDGE = tables.TableSpec("prisoners-knowledge", tables.grouped(KnowledgeRow, "fact"))


def arms_of(creature: Creature, count: int, book: tables.Rulebook) -> str:
    """How a band is armed, in shares that add up to its number. Nothing is said of a small one."""
    rows = book[ARMS].get(fold(creature.name))
    if not rows or count < _FEWEST_IN_A_BAND:
        return ""
    shares = [count * row.percent // sum(each.percent for each in rows) for row in rows]
    shares[0] += count - sum(shares)
    return ", ".join(f"{share:,} {row.arms}" for share, row in zip(shares, rows, strict=True) if share)


def roll_officers(creature: Creature, count: int, book: tables.Rulebook, dice: Dice) -> str:
    """Roll a band's officers, who are among its number. It has one magic-user and one cleric at most."""
    rows = [row for row in book[OFFICERS].get(fold(creature.name), ()) if row.per <= count]
    if not rows:
        return ""
    casters = {row.role: row for row in rows if row.role != "fighter" and count >= _FEWEST_IN_A_BAND}
    found = [(row, count // row.per) for row in rows if row.role == "fighter"] + [
        (row, 1) for row in casters.values()
    ]
    said = [
        f"{counted(number, row.role)} of level {dice.roll(row.level)}"
        for row, number in found
        if dice.happens(row.chance)
    ]
    return either(said, "and")


def roll_prisoners(
    count: int, known: Sequence[Fact], book: tables.Rulebook, dice: Dice
) -> tuple[list[str], str]:
    """Roll the first few prisoners' names, and a line on them all. The first knows one of these facts."""
    names = list(dict.fromkeys(roll_name(book, dice) for _ in range(min(count, _PRISONERS_NAMED))))
    first, facts = (
        f"{names[0]}, {dice.pick(book[PRISONERS])}",
        [each for each in known if each.name in book[KNOWLEDGE]],
    )
    if facts:
        fact = dice.pick(facts)
        first += f", {fact.told(dice.pick(book[KNOWLEDGE][fact.name]).knows)}"
    others = [*names[1:], *([f"{count - len(names):,} more"] if count > len(names) else [])]
    return names, f"{first}; also {either(others, 'and')}" if others else first
