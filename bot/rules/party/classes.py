"""The classes and their levels, and what abilities give, under either set of rules."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, repeat
from typing import Annotated, Generic, Literal, NamedTuple, TypeVar, cast, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.bestiary import HitDice, MoraleScore, read_hit_dice
from bot.rules.errors import Refusal
from bot.rules.fight.attacks import Edition, read_damage
from bot.rules.limits import Count, Percent, Positive
from bot.rules.names import fold
from bot.rules.tables import DiceText, Rulebook, Table, TableSpec, by_name, figures, row_from, rows_as
from bot.rules.words import either

CharacterClass = Literal["fighter", "cleric", "magic-user", "thief", "dwarf", "elf", "halfling"]
Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Score = Annotated[int, Meta(ge=1, le=99)]
Abilities = tuple[Score, Score, Score, Score, Score, Score]
T = TypeVar("T")


def class_rules(book: Rulebook) -> Edition:
    """Whose levels, abilities, prices and spells a campaign has chosen."""
    return "bx" if book.chosen("classes") == "bx" else "1974"


class TwoTables(Generic[T]):
    """A table, and B/X's own, whose name ends in `-bx`. The setting `classes` says which is in force."""

    def __init__(
        self,
        name: str,
        read: Callable[[Table], T],
        check: Callable[[Edition, Rulebook], None] = lambda *_: None,
    ) -> None:
        self.specs: dict[Edition, TableSpec[T]] = {
            "1974": TableSpec(name, read, check=lambda _, book: check("1974", book)),
            "bx": TableSpec(f"{name}-bx", read, check=lambda _, book: check("bx", book)),
        }

    def of(self, book: Rulebook, edition: Edition | None = None) -> T:
        """The reading of the table that is in force, or of an edition's."""
        return book[self.specs[edition or class_rules(book)]]


class ClassRow(Struct, frozen=True):
    role: CharacterClass = field(name="class")
    rows_of: str
    die: Annotated[int, Meta(ge=1, le=100)]
    then_experience: Positive
    then_hit_points: Count
    top: Positive = limits.CHARACTER_LEVEL


class LevelRow(Struct, frozen=True):
    rows_of: str
    level: Positive
    hit_dice: Annotated[str, read_hit_dice]
    experience: Count | None = None


class ClassLevel(NamedTuple):
    """The least experience of one level of a class, and its Hit Dice."""

    experience: int
    hit_dice: HitDice


def _check_classes(edition: Edition, book: Rulebook) -> None:
    classes, levels = CLASSES.specs[edition].name, LEVEL_ROWS.specs[edition].name
    for role in get_args(CharacterClass):
        if role not in CLASSES.of(book, edition):
            raise Refusal(f"The table {classes} needs a row for the {role}.")
        rows = _rows(role, book, edition)
        if not rows or [row.level for row in rows] != list(range(1, len(rows) + 1)):
            raise Refusal(f"The table {levels} needs the {role}'s levels in order, from 1.")
        if any(low.experience >= high.experience for low, high in pairwise(levels_of(role, book, edition))):
            raise Refusal(
                f"In the table {levels}, each of the {role}'s must need more experience than the last."
            )


CLASSES: TwoTables[dict[CharacterClass, ClassRow]] = TwoTables(
    "classes", lambda table: {row.role: row for row in rows_as(ClassRow)(table)}, _check_classes
)
LEVEL_ROWS: TwoTables[dict[str, list[LevelRow]]] = TwoTables(
    "levels", by_name(LevelRow, "rows_of"), _check_classes
)


def _rows(role: CharacterClass, book: Rulebook, edition: Edition | None) -> tuple[LevelRow, ...]:
    return tuple(LEVEL_ROWS.of(book, edition).get(fold(CLASSES.of(book, edition)[role].rows_of), ()))


def levels_of(role: CharacterClass, book: Rulebook, edition: Edition | None = None) -> Sequence[ClassLevel]:
    """A class's levels from 1, far enough past the highest that a character there has two more to look up."""
    return _levels(CLASSES.of(book, edition)[role], _rows(role, book, edition))


@lru_cache(maxsize=64)
def _levels(steps: ClassRow, rows: tuple[LevelRow, ...]) -> tuple[ClassLevel, ...]:
    levels = [ClassLevel(rows[0].experience or 0, read_hit_dice(rows[0].hit_dice)[0])]
    for row in islice(chain(rows[1:], repeat(None)), limits.CHARACTER_LEVEL + 1):
        experience, hit_dice = levels[-1]
        more = replace(hit_dice, bonus=hit_dice.bonus + steps.then_hit_points)
        levels.append(
            ClassLevel(
                (row and row.experience) or experience + steps.then_experience,
                read_hit_dice(row.hit_dice)[0] if row else more,
            )
        )
    return tuple(levels)


def _read_needs(cell: str) -> list[tuple[int, int]]:
    """From `con 9, dex 9`: each ability's place among the six, and its least score."""
    found = [
        re.fullmatch(rf"({'|'.join(ABILITIES)}) ([0-9]{{1,2}})", each.strip())
        for each in cell.lower().split(",")
        if each
    ]
    if not all(found):
        raise Refusal(f"I cannot read “{cell[:40]}” as least scores. Write them like con 9, dex 9.")
    return [(ABILITIES.index(cast("Ability", each[1])), int(each[2])) for each in found if each]


def meets(abilities: Abilities, needs: str) -> bool:
    """Whether some abilities reach the least scores in a cell."""
    return all(abilities[place] >= least for place, least in _read_needs(needs))


class AbilityRow(Struct, frozen=True):
    """What a score gives. Each ability reads its own columns."""

    score: int = 0
    melee: int = 0
    missiles: int = 0
    armour: int = 0
    hit_die: int = 0
    magic_saves: int = 0
    reaction: int = 0
    hirelings: Count = 4
    loyalty: int = 0
    morale: MoraleScore | None = None
    experience: Annotated[int, Meta(ge=-100, le=100)] = 0


class RequisitesRow(Struct, frozen=True):
    role: CharacterClass = field(name="class")
    needs: Annotated[str, _read_needs]
    percent: Percent


class ClassTraits(Struct, frozen=True):
    role: CharacterClass = field(name="class")
    prime: Ability
    needs: Annotated[str, _read_needs] = ""
    share: Annotated[int, Meta(ge=1, le=100)] = 1
    weapons: str = ""
    armour: int = 0
    shield: bool = True
    small: bool = False


class CharacterFigures(Struct, frozen=True):
    ability: DiceText
    starting_gold: DiceText
    heirs_tax: Percent
    small_folk_levels: Count
    weapon: Annotated[str, read_damage]
    unarmed: Annotated[str, read_damage]
    unarmoured: int


def _read_traits(table: Table) -> dict[CharacterClass, ClassTraits]:
    rows = {row.role: row for row in rows_as(ClassTraits)(table)}
    if missing := [role for role in get_args(CharacterClass) if role not in rows]:
        raise Refusal(f"In {table.name}, there is no row for {either(missing)}.")
    return rows


ABILITY_ROWS = TwoTables("ability-scores", rows_as(AbilityRow))
TWO_REQUISITES = TableSpec("two-requisites-bx", rows_as(RequisitesRow))
CLASS_TRAITS = TableSpec("class-traits", _read_traits)
CHARACTER_FIGURES = TableSpec("character-figures", figures(CharacterFigures))


def gift_of(abilities: Abilities | None, ability: Ability, book: Rulebook) -> AbilityRow:
    """What one of a character's abilities gives. Nothing, if theirs are not known."""
    score = abilities[ABILITIES.index(ability)] if abilities else -1
    return row_from(ABILITY_ROWS.of(book), score, lambda row: row.score) or AbilityRow()


def prime_bonus(abilities: Abilities | None, role: CharacterClass | None, book: Rulebook) -> int:
    """The percentage that a prime requisite adds to experience."""
    if not (abilities and role):
        return 0
    if class_rules(book) == "bx" and (rows := [row for row in book[TWO_REQUISITES] if row.role == role]):
        return next((row.percent for row in rows if meets(abilities, row.needs)), 0)
    return gift_of(abilities, book[CLASS_TRAITS][role].prime, book).experience
