"""The tables of the encounter check."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from bot.rules.bestiary import BESTIARY
from bot.rules.dice import chance_at_least
from bot.rules.errors import Refusal
from bot.rules.hexes.ground import TERRAINS, Terrain
from bot.rules.lairs.tables import listed, possible_results
from bot.rules.names import fold
from bot.rules.tables import ChanceText, DiceText, Rolled, Rulebook, Table, TableSpec, figures, grid, rolled
from bot.rules.words import either

Ground = Terrain | Literal["river", "city"]
Column = Literal["open", "river", "mountain", "desert", "woods", "swamp", "city"]
Percent = Annotated[int, Meta(ge=0, le=100)]
Lists = Mapping[tuple[str, Column | None], tuple[str, ...]]

GROUNDS: tuple[Ground, ...] = (*TERRAINS, "river", "city")
COLUMNS: tuple[Column, ...] = get_args(Column)

# How a referee copying a printed table may write an empty cell.
_BLANKS = ("", "–", "—", "none", "nothing", "no encounter")


class MatrixRow(Struct, frozen=True):
    open: str = ""
    river: str = ""
    mountain: str = ""
    desert: str = ""
    woods: str = ""
    swamp: str = ""

    def cell(self, column: Column) -> str:
        cell: str = getattr(self, column, self.open)
        return "" if says_nothing(cell) else cell


class Check1974(Struct, frozen=True):
    column: Column
    check: DiceText
    needed: int
    types: str


class CreatureList(Struct, frozen=True, kw_only=True):
    name: str = field(name="list")
    column: Column | None = None
    creatures: str


class GroundColumn(Struct, frozen=True):
    ground: Ground
    column: Column


class EncounterFigures(Struct, frozen=True):
    surprise: ChanceText
    yards: DiceText
    yards_surprised: DiceText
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


def says_nothing(cell: str) -> bool:
    return fold(cell).rstrip(".") in _BLANKS


def creatures_for(entry: str, column: Column, book: Rulebook) -> tuple[str, ...]:
    """What a cell can give, each with equal odds: the list that it names, or else the one creature."""
    lists, name = book[LISTS], fold(entry)
    return lists.get((name, column)) or lists.get((name, None)) or (entry,)


def _matrix(table: Table) -> Rolled[MatrixRow]:
    if missing := [column for column in MatrixRow.__struct_fields__ if column not in table.columns]:
        raise Refusal(f"The table {table.name} has no column for {either(missing)}.")
    return rolled(MatrixRow)(table)


def _lists(table: Table) -> Lists:
    return {(fold(row.name), row.column): listed(row.creatures) for row in grid(CreatureList)(table)}


def _check_cells(cells: Iterable[str], column: Column, where: str, book: Rulebook) -> None:
    for cell in cells:
        for name in creatures_for(cell, column, book):
            if not book[BESTIARY].get(name):
                raise Refusal(
                    f"In {where}, “{name}” under {column} is neither a creature nor a list."
                    " Check its spelling, or import it as a monster first."
                )


def _check_matrix(matrix: Rolled[MatrixRow], book: Rulebook) -> None:
    for column in COLUMNS:
        cells = [cell for row in possible_results(matrix) if (cell := row.cell(column))]
        if not cells:
            raise Refusal(f"In encounter-matrix, the {column} column needs at least one encounter.")
        _check_cells(cells, column, "encounter-matrix", book)


def _check_1974(checks: Mapping[Column, Check1974], book: Rulebook) -> None:
    _require_rows(COLUMNS, checks, "encounters-1974")
    for row in checks.values():
        chance_at_least(row.check, row.needed)
        _check_cells(listed(row.types), row.column, "encounters-1974", book)


def _check_lists(lists: Lists, book: Rulebook) -> None:
    for creatures in lists.values():
        for name in creatures:
            book[BESTIARY][name]
    book.check(MATRIX.name)
    book.check(CHECKS_1974.name)


def _require_rows(needed: Iterable[str], rows: Iterable[str], where: str) -> None:
    if missing := sorted(set(needed) - set(rows)):
        raise Refusal(f"The table {where} has no row for {either(missing)}.")


MATRIX = TableSpec("encounter-matrix", _matrix, check=_check_matrix)
CHECKS_1974: TableSpec[Mapping[Column, Check1974]] = TableSpec(
    "encounters-1974", lambda table: {row.column: row for row in grid(Check1974)(table)}, check=_check_1974
)
LISTS: TableSpec[Lists] = TableSpec("encounter-lists", _lists, check=_check_lists)
GROUND_COLUMNS: TableSpec[Mapping[Ground, Column]] = TableSpec(
    "encounter-columns",
    lambda table: {row.ground: row.column for row in grid(GroundColumn)(table)},
    check=lambda columns, _: _require_rows(GROUNDS, columns, "encounter-columns"),
)
ENCOUNTER_FIGURES = TableSpec("encounter-figures", figures(EncounterFigures))
EVASION = TableSpec("evasion", lambda table: sorted(grid(EvasionRow)(table), key=lambda row: row.party))
