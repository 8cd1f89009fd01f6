"""Creatures, and finding them by name."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules import names
from bot.rules.dice import Dice
from bot.rules.errors import Refusal, UnknownCreature
from bot.rules.fight.attacks import (
    USUAL_DAMAGE,
    Attack,
    Edition,
    read_attacks,
    read_class_and_level,
    read_harms,
    read_regeneration,
    read_saves,
)
from bot.rules.names import fold
from bot.rules.notation import read_formula
from bot.rules.tables import DiceText, Rulebook, Standing, Table, TableSpec, figures, rows_as
from bot.rules.words import counted, noun

_PATTERN = re.compile(r"([0-9]{1,3})(?:([+-])([0-9]{1,3}))?")
_ALTERNATIVES = re.compile(r"(?!1/)[1-9][0-9]?(?:/[1-9][0-9]?)+")
_HALF = ("1/2", "½", "0.5", ".5")


class HitDice(Struct, frozen=True, omit_defaults=True):
    """One value of Hit Dice, such as 4+1."""

    count: Annotated[int, Meta(ge=0, le=999)]
    bonus: int = 0
    half: bool = False

    @property
    def size(self) -> tuple[int, int]:
        """Puts Hit Dice in order, with any plus or minus as a step."""
        return self.count, -1 if self.half else (self.bonus > 0) - (self.bonus < 0)

    def average(self, sides: int) -> float:
        """The mean hit points, on dice of so many sides."""
        return self.count * (sides + 1) / (4 if self.half else 2) + self.bonus

    def roll(self, sides: int, dice: Dice) -> int:
        """Hit points, never fewer than one a die."""
        total = sum(dice.die(sides) for _ in range(self.count))
        return max(self.count, ((total + 1) // 2 if self.half else total) + self.bonus)

    def __str__(self) -> str:
        return "1/2" if self.half else f"{self.count}{self.bonus:+}" if self.bonus else str(self.count)


@lru_cache(maxsize=256)
def read_hit_dice(text: str) -> tuple[HitDice, ...]:
    """Every value that the text allows: one, unless it is a choice."""
    compact = "".join(text.split()).replace("–", "-").replace("−", "-")
    if compact in _HALF:
        return (HitDice(1, half=True),)
    if _ALTERNATIVES.fullmatch(compact):
        return tuple(HitDice(count) for count in sorted(map(int, compact.split("/"))))
    found = _PATTERN.fullmatch(compact)
    if not found or not int(found[1]):
        raise Refusal(f"I cannot read “{text}” as Hit Dice. Write them like 2, 4+1, 1-1, 1/2 or 7-9.")
    count, other = int(found[1]), int(found[3] or 0)
    if found[2] == "-" and other > count:
        return tuple(HitDice(each) for each in range(count, other + 1))
    return (HitDice(count, -other if found[2] == "-" else other),)


MoraleScore = Annotated[int, Meta(ge=2, le=12)]
Inches = Annotated[int, Meta(ge=0)]
Wits = Literal["mindless", "half-witted", "clever"]


class Creature(Struct, frozen=True, kw_only=True):
    """A stat line. Documents refer to a creature by its `name`."""

    name: str
    plural: str = ""
    number: DiceText = "1"
    ac: int | None = None
    move: Inches = 0
    fly: Inches = 0
    hd: Annotated[str, read_hit_dice]
    lair: Annotated[int, Meta(ge=0, le=100)] = 0  # % in lair; 0 for a creature that keeps none
    treasure: str = ""
    alignment: str = "N"
    morale: MoraleScore
    led: MoraleScore | None = None  # its morale when led, or in its lair
    chainmail: Annotated[float, Meta(gt=0, le=1_000_000)] | None = None
    undead: str = ""  # the row of the turning table that it uses, or "hd" to turn by Hit Dice
    banes: str = ""  # what wards it off, separated by commas
    aliases: str = ""
    note: str = ""
    standing: Standing = "sourced"
    swim: Inches = 0
    attacks: Annotated[str, read_attacks] = ""
    attacks_bx: Annotated[str, read_attacks] = ""
    thac0: Annotated[int, Meta(ge=-20, le=40)] | None = None  # each of these three, if not by its Hit Dice
    saves_as: Annotated[str, read_saves] = ""
    xp: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    stars: Annotated[int, Meta(ge=0, le=20)] = 0  # special powers, each worth more experience
    hurt_by: Annotated[str, read_harms] = ""
    regains: Annotated[str, read_regeneration] = ""
    casts: Annotated[str, read_class_and_level] = ""
    wits: Wits = "clever"
    special: str = ""  # separated by semicolons, the one not to forget first
    only_named: str = ""  # "yes" for one that no shipped table rolls

    @property
    def many(self) -> str:
        """Its plural."""
        return self.noun(2)

    @property
    def hit_dice(self) -> tuple[HitDice, ...]:
        """Each size that it comes in, the least first."""
        return read_hit_dice(self.hd)

    @property
    def most_appearing(self) -> int:
        """The largest number that can appear."""
        return read_formula(self.number).bounds()[1]

    @property
    def speed(self) -> int:
        """Its best move in inches, which is also its lair's range in miles."""
        return max(self.move, self.fly, self.swim)

    @property
    def is_bx_extra(self) -> bool:
        """Whether it is shipped only for referees to name, so that no shipped table rolls it."""
        return bool(self.only_named) and self.standing != "house"

    def attacks_in(self, edition: Edition) -> tuple[Attack, ...]:
        """Its attacks under an edition. With none given, it has the usual blow."""
        return read_attacks((edition == "bx" and self.attacks_bx) or self.attacks or USUAL_DAMAGE)

    def noun(self, count: int | None) -> str:
        """Its name or its plural, to suit a number."""
        return noun(count or 0, self.name, self.plural)

    def counted(self, count: int) -> str:
        """A number of them in words, such as "3 orcs"."""
        return counted(count, self.name, self.plural)


class Bestiary:
    """A campaign's creatures, by name, plural and alias."""

    def __init__(self, table: Table) -> None:
        # A later row replaces an earlier one, which is how a referee's creature replaces a shipped one.
        by_name = {names.fold(creature.name): creature for creature in rows_as(Creature)(table)}
        self.creatures = tuple(by_name.values())
        self.by_any_name = by_name
        for creature in sorted(self.creatures, key=lambda each: each.is_bx_extra):
            aliases = [alias for alias in creature.aliases.split(",") if alias.strip()]
            for other in (creature.many, *aliases, *(noun(2, alias) for alias in aliases)):
                self.by_any_name.setdefault(names.fold(other), creature)
        self._without_extras = {name: each for name, each in by_name.items() if not each.is_bx_extra}

    def get(self, name: str) -> Creature | None:
        """The creature with exactly this name, plural or alias."""
        return self.by_any_name.get(name) or self.by_any_name.get(names.fold(name))

    def __getitem__(self, name: str) -> Creature:
        """The creature that a table or a document names."""
        if creature := self.get(name):
            return creature
        raise UnknownCreature(f"The bestiary has no creature called “{name}”.")

    def names_for(self, typed: str) -> dict[str, Creature]:
        """The names to match against. B/X's extras give way unless named in full: "tro" is a troll."""
        is_whole = self.get(typed) or self.get(names.without_article(typed))
        if not is_whole and len(names.candidates(typed, self._without_extras)) == 1:
            return self._without_extras
        return self.by_any_name

    def find(self, typed: str, *, hint: str = "") -> Creature:
        """The creature that a user meant."""
        return names.match(typed, self.names_for(typed), "creature", hint=hint)


class Variety(Struct, frozen=True):
    """One member of a family of creatures, such as the stone giant, and its share of the odds."""

    family: str
    creature: str
    share: Annotated[int, Meta(ge=1, le=1000)] = 1


class CreatureFigures(Struct, frozen=True):
    hit_die: Annotated[int, Meta(ge=2, le=20)]


def _check_varieties(varieties: tuple[Variety, ...], book: Rulebook) -> None:
    for variety in varieties:
        book[BESTIARY][variety.family], book[BESTIARY][variety.creature]


BESTIARY = TableSpec("bestiary", Bestiary, extends=True)
VARIETIES = TableSpec("varieties", rows_as(Variety), check=_check_varieties)
CREATURE_FIGURES = TableSpec("creature-figures", figures(CreatureFigures))


def pick_variety(creature: Creature, book: Rulebook, dice: Dice) -> Creature:
    """Which giant, dragon or other member of a family it is. Any other creature is itself."""
    shares = [
        row.creature for row in book[VARIETIES] if row.family == creature.name for _ in range(row.share)
    ]
    return book[BESTIARY][dice.pick(shares)] if shares else creature


def average_hit_points(hit_dice: HitDice, book: Rulebook) -> float:
    """The mean hit points of some Hit Dice."""
    return hit_dice.average(book[CREATURE_FIGURES].hit_die)


def roll_hit_points(creature: Creature, hit_dice: HitDice, bx_die: int, book: Rulebook, dice: Dice) -> int:
    """`bx_die` is 0 in 1974, where a dragon's age is one roll for all its dice. Heads are not rolled."""
    sides, attacks = bx_die or book[CREATURE_FIGURES].hit_die, creature.attacks_in("1974")
    if any(each.times is None for each in attacks):
        return max(1, hit_dice.count * sides)
    if not bx_die and any(each.manner == "breath" and not (each.damage or each.effect) for each in attacks):
        return max(1, hit_dice.count * dice.die(sides) + hit_dice.bonus)
    return hit_dice.roll(sides, dice)


CreatureKind = Literal[
    "men", "humanoids", "giants", "beasts", "flyers", "swimmers", "undead", "dragons", "fey", "mindless"
]


class KindRow(Struct, frozen=True):
    creature: str
    kind: CreatureKind


def _read_kinds(table: Table) -> dict[str, CreatureKind]:
    return {fold(row.creature): row.kind for row in rows_as(KindRow)(table)}


CREATURE_KINDS = TableSpec("creature-kinds", _read_kinds, extends=True)


def broad_kind(creature: Creature, book: Rulebook) -> CreatureKind:
    """A referee's own creature is judged by its stat line, unless they have listed it."""
    if listed := book[CREATURE_KINDS].get(fold(creature.name)):
        return listed
    signs: dict[CreatureKind, bool] = {
        "undead": bool(creature.undead),
        "dragons": fold(creature.name).endswith("dragon"),
        "swimmers": creature.swim > creature.move,
        "flyers": creature.fly > creature.move,
        "humanoids": creature.wits == "clever" and len(creature.attacks_in("bx")) == 1,
    }
    return next((kind for kind, shown in signs.items() if shown), "beasts")


def has_moods(creature: Creature, book: Rulebook) -> bool:
    """An ooze or a skeleton is neither friendly nor hostile."""
    kind = broad_kind(creature, book)
    return kind != "mindless" and (kind, creature.wits) != ("undead", "mindless")


def are_friends(name: str, other_name: str, book: Rulebook) -> bool:
    """Creatures of one kind are, and so are the undead, and folk of a sort who share an alignment."""
    one, other = book[BESTIARY].get(name), book[BESTIARY].get(other_name)
    if one is None or other is None or one == other:
        return name == other_name
    kinds = {broad_kind(one, book), broad_kind(other, book)}
    if kinds in ({"undead"}, {"fey"}, {"men"}) or kinds <= {"humanoids", "giants"}:
        return not set(one.alignment).isdisjoint(other.alignment)
    return False
