"""Whether there is an encounter and with what, and the tables that say so."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from bot.rules import BESTIARY, Creature, Dice, Throw, chance_at_least, either, fold, pick_variety, tables
from bot.rules.atlas.ground import TERRAINS, Terrain, read_terrain
from bot.rules.errors import Refusal, UnknownCreature
from bot.rules.formula import chance_of, ways_of
from bot.rules.lairs.tables import possible_results, roll_until, split_cell
from bot.rules.limits import Percent
from bot.rules.notation import read_formula

Ground = Terrain | Literal["river", "city"]
MatrixColumn = Literal["open", "river", "mountain", "desert", "woods", "swamp", "city"]
CreatureLists = Mapping[tuple[str, MatrixColumn | None], tuple[str, ...]]

GROUNDS: tuple[Ground, ...] = (*TERRAINS, "river", "city")
COLUMNS: tuple[MatrixColumn, ...] = get_args(MatrixColumn)

# How a referee copying a printed table may write an empty cell.
_BLANKS = ("", "–", "—", "none", "nothing", "no encounter")


class MatrixRow(Struct, frozen=True):
    open: str = ""
    river: str = ""
    mountain: str = ""
    desert: str = ""
    woods: str = ""
    swamp: str = ""

    def cell(self, column: MatrixColumn) -> str:
        """What the row gives in a column, which is empty for no encounter. A city uses the open column."""
        cell: str = getattr(self, column, self.open)
        return "" if says_nothing(cell) else cell


class Check1974(Struct, frozen=True):
    column: MatrixColumn
    check: tables.DiceText
    needed: int
    types: str


class CreatureList(Struct, frozen=True, kw_only=True):
    name: str = field(name="list")
    column: MatrixColumn | None = None
    creatures: str


class GroundColumn(Struct, frozen=True):
    ground: Ground
    column: MatrixColumn


class EncounterFigures(Struct, frozen=True):
    surprise: tables.ChanceText
    yards: tables.DiceText
    yards_surprised: tables.DiceText
    few: Percent
    some: Percent
    unseen_factor: Annotated[int, Meta(ge=1, le=100)]
    woods_bonus: Percent
    speed_bonus: Percent
    surprised_in_woods: Percent


class EvasionRow(Struct, frozen=True):
    party: Annotated[int, Meta(ge=1)]
    few: Percent
    some: Percent
    many: Percent


def read_ground(typed: str, *, hint: str = "") -> Ground:
    """A terrain, or the river or city that is checked as one."""
    others: dict[str, Ground] = {"river": "river", "boat": "river", "city": "city", "town": "city"}
    return others.get(fold(typed)) or read_terrain(typed, hint=hint)


def says_nothing(cell: str) -> bool:
    """Whether a cell means no encounter, as a blank, a dash or "none" does."""
    return fold(cell).rstrip(".") in _BLANKS


def creatures_for(entry: str, column: MatrixColumn, book: tables.Rulebook) -> tuple[str, ...]:
    """What a cell can give, each with equal odds: the list that it names, or else the one creature."""
    lists, name = book[LISTS], fold(entry)
    return lists.get((name, column)) or lists.get((name, None)) or (entry,)


def _matrix(table: tables.Table) -> tables.RolledTable[MatrixRow]:
    if missing := [column for column in MatrixRow.__struct_fields__ if column not in table.columns]:
        raise Refusal(f"The table {table.name} has no column for {either(missing)}.")
    return tables.rolled(MatrixRow)(table)


def _lists(table: tables.Table) -> CreatureLists:
    return {
        (fold(row.name), row.column): split_cell(row.creatures) for row in tables.rows_as(CreatureList)(table)
    }


def _check_cells(cells: Iterable[str], column: MatrixColumn, where: str, book: tables.Rulebook) -> None:
    for cell in cells:
        for name in creatures_for(cell, column, book):
            if not book[BESTIARY].get(name):
                raise UnknownCreature(
                    f"In {where}, “{name}” under {column} is neither a creature nor a list."
                    " Check its spelling, or import it as a monster first."
                )


def _check_matrix(matrix: tables.RolledTable[MatrixRow], book: tables.Rulebook) -> None:
    for column in COLUMNS:
        cells = [cell for row in possible_results(matrix) if (cell := row.cell(column))]
        if not cells:
            raise Refusal(f"In encounter-matrix, the {column} column needs at least one encounter.")
        _check_cells(cells, column, "encounter-matrix", book)


def _check_1974(checks: Mapping[MatrixColumn, Check1974], book: tables.Rulebook) -> None:
    _require_rows(COLUMNS, checks, "encounters-1974")
    for row in checks.values():
        chance_at_least(row.check, row.needed)
        _check_cells(split_cell(row.types), row.column, "encounters-1974", book)


def _check_lists(lists: CreatureLists, book: tables.Rulebook) -> None:
    for creatures in lists.values():
        for name in creatures:
            book[BESTIARY][name]
    book.check(MATRIX.name)
    book.check(CHECKS_1974.name)


def _require_rows(needed: Iterable[str], rows: Iterable[str], where: str) -> None:
    if missing := sorted(set(needed) - set(rows)):
        raise Refusal(f"The table {where} has no row for {either(missing)}.")


MATRIX = tables.TableSpec("encounter-matrix", _matrix, check=_check_matrix)
CHECKS_1974: tables.TableSpec[Mapping[MatrixColumn, Check1974]] = tables.TableSpec(
    "encounters-1974",
    lambda table: {row.column: row for row in tables.rows_as(Check1974)(table)},
    check=_check_1974,
)
LISTS: tables.TableSpec[CreatureLists] = tables.TableSpec("encounter-lists", _lists, check=_check_lists)
GROUND_COLUMNS: tables.TableSpec[Mapping[Ground, MatrixColumn]] = tables.TableSpec(
    "encounter-columns",
    lambda table: {row.ground: row.column for row in tables.rows_as(GroundColumn)(table)},
    check=lambda columns, _: _require_rows(GROUNDS, columns, "encounter-columns"),
)
ENCOUNTER_FIGURES = tables.TableSpec("encounter-figures", tables.figures(EncounterFigures))
EVASION = tables.TableSpec(
    "evasion", lambda table: sorted(tables.rows_as(EvasionRow)(table), key=lambda row: row.party)
)


class EncounterCheck(Struct, frozen=True):
    """The roll for whether anything is met."""

    throw: Throw
    met: bool
    chance: Fraction
    needed: int | None  # None if the encounters are not all at the top of the column
    entry: str = ""  # the matrix's cell, which says what as well as whether


class Matrix(Struct, frozen=True):
    """One column of the Blackmoor matrix, or of the 1974 tables."""

    book: tables.Rulebook
    column: MatrixColumn
    original: bool = False

    @classmethod
    def on(cls, ground: Ground, book: tables.Rulebook, *, original: bool = False) -> "Matrix":
        """The column that serves this ground. With `original`, that of the 1974 tables."""
        return cls(book, book[GROUND_COLUMNS][ground], original)

    def check(self, dice: Dice, entered: int | None = None) -> EncounterCheck:
        """Roll whether anything is met, or take the total that was `entered`."""
        if self.original:
            row = self.book[CHECKS_1974][self.column]
            throw = dice.throw(row.check, entered)
            return EncounterCheck(
                throw, throw.total >= row.needed, chance_at_least(row.check, row.needed), row.needed
            )
        matrix = self.book[MATRIX]
        throw = dice.throw(matrix.dice, entered)
        entry = matrix.at(throw.total).cell(self.column)
        return EncounterCheck(throw, bool(entry), *_column_odds(matrix, self.column), entry)

    def entry(self, dice: Dice) -> str:
        """Roll a list or a creature, given that there is an encounter."""
        if self.original:
            return dice.pick(split_cell(self.book[CHECKS_1974][self.column].types))
        return roll_until(self.book[MATRIX], lambda row: row.cell(self.column), dice).cell(self.column)

    def creature(self, dice: Dice, entry: str = "") -> Creature:
        """Pick the creature that is met from an entry, which is rolled if none is given."""
        name = dice.pick(creatures_for(entry or self.entry(dice), self.column, self.book))
        return pick_variety(self.book[BESTIARY][name], self.book, dice)


@lru_cache(maxsize=16)  # few, since each keeps its matrix, and a house rule can be large
def _column_odds(matrix: tables.RolledTable[MatrixRow], column: MatrixColumn) -> tuple[Fraction, int | None]:
    dice = read_formula(matrix.dice)
    meeting = [total for total in ways_of(dice) if matrix.at(total).cell(column)]
    chance = chance_of(dice, lambda total: matrix.at(total).cell(column))
    return chance, meeting[0] if chance == chance_at_least(matrix.dice, meeting[0]) else None
