"""Every table is a grid of text, so that any of them can be exported, edited and put back.

A subject declares each table that it needs as a `TableSpec`, whose reader turns the grid into typed values.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache, wraps
from typing import Annotated, Any, Generic, Literal, TypeVar, cast, get_args, get_origin, get_type_hints
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import Dice, read_chance
from bot.rules.errors import Refusal
from bot.rules.names import fold
from bot.rules.notation import read_formula
from bot.rules.registry import Registry
from bot.rules.words import either, sentence

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
R = TypeVar("R", bound=Struct)

Standing = Literal["sourced", "ruling", "reconstruction", "house"]

# A field of one of these types is checked when its table is read.
DiceText = Annotated[str, read_formula]
ChanceText = Annotated[str, read_chance]

_BLANK = re.compile(r"\{(\w+)\}")
_SPAN = re.compile(r"(-?[0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?")


class Table(Struct, frozen=True, kw_only=True, cache_hash=True, omit_defaults=True, weakref=True):
    """A table as text. With `dice`, the first cell of each row is the totals that give it: `7` or `3-5`."""

    name: str
    title: str
    source: str
    standing: Standing
    note: str = ""
    dice: str = ""
    columns: tuple[str, ...]
    optional: tuple[str, ...] = ()  # those of them that a referee's file may leave out
    rows: tuple[tuple[str, ...], ...]


class RolledTable(Struct, Generic[T], frozen=True, cache_hash=True):
    """A table that is rolled on."""

    dice: str
    tops: tuple[int, ...]  # the highest total that gives each result
    results: tuple[T, ...]

    def at(self, total: int) -> T:
        """The result for a total. One past either end of the table counts as that end."""
        return self.results[self.row_at(total)]

    def row_at(self, total: int) -> int:
        """The place among `results` of the one for a total."""
        return min(bisect_left(self.tops, total), len(self.tops) - 1)

    def roll(self, dice: Dice) -> T:
        """Roll the table's own dice, and give the result for their total."""
        return self.at(dice.roll(self.dice))


class TableSpec(Generic[T]):
    """A shipped table that a rule depends on.

    `check` refuses a table whose cells are well formed but unusable, such as one that names no known
    creature. It runs at start-up and whenever a referee imports a replacement. With `extends`, a
    referee's rows are read after the shipped ones rather than in their place.
    """

    def __init__(
        self,
        name: str,
        read: Callable[[Table], T],
        *,
        check: "Callable[[T, Rulebook], object] | None" = None,
        extends: bool = False,
    ) -> None:
        self.name, self.read, self.check, self.extends = name, read, check, extends
        SPECS[name] = self


SPECS = Registry[str, TableSpec[Any]]("table")
_MOST_WORKED_OUT = 512
_READINGS: WeakKeyDictionary[Table, dict[TableSpec[Any], Any]] = WeakKeyDictionary()


class Rulebook:
    """The tables in force for one campaign: its own where it has them, otherwise the shipped ones.

    `chosen` gives a setting's value by its name, if the campaign has chosen one.
    """

    def __init__(
        self,
        shipped: Mapping[str, Table],
        house: Callable[[str], Table | None] = lambda _: None,
        chosen: Callable[[str], str | None] = lambda _: None,
    ) -> None:
        self.shipped, self.chosen = shipped, chosen
        self._house = house
        self._read: dict[str, Any] = {}
        self.worked_out: dict[tuple[object, Hashable], Any] = {}  # by `once_a_book`

    def table(self, name: str) -> Table:
        """The named table as text: the campaign's own, or else the shipped one."""
        return self._house(name) or self.shipped[name]

    def __getitem__(self, spec: TableSpec[T]) -> T:
        try:
            value: T = self._read[spec.name]
        except KeyError:
            value = self._read[spec.name] = _read(spec, self.shipped[spec.name], self._house(spec.name))
        return value

    def check(self, name: str) -> None:
        """Refuse the named table if the rules could not play it."""
        spec = SPECS[name]
        value = self[spec]
        if spec.check:
            spec.check(value, self)


def once_a_book(rule: Callable[[K, Rulebook], T]) -> Callable[[K, Rulebook], T]:
    """Keep what a rule gives for a value, as long as the book is in force. The result must not be changed."""

    @wraps(rule)
    def kept(value: K, book: Rulebook) -> T:
        try:
            result: T = book.worked_out[rule, value]
        except KeyError:
            if len(book.worked_out) >= _MOST_WORKED_OUT:
                book.worked_out.clear()
            result = book.worked_out[rule, value] = rule(value, book)
        return result

    return kept


def _read(spec: TableSpec[T], shipped: Table, house: Table | None) -> T:
    """Read the table in force by its spec. A reading is kept for as long as its table is, and no longer."""
    readings = _READINGS.setdefault(house or shipped, {})
    if spec not in readings:
        table = house or shipped
        if house and spec.extends:
            table = replace(house, columns=shipped.columns, rows=shipped.rows + widened(house, shipped).rows)
        readings[spec] = spec.read(table)
    return cast("T", readings[spec])


def widened(house: Table, shipped: Table) -> Table:
    """A house table with any columns added since it was stored. A row takes its shipped namesake's."""
    width = len(house.columns)
    if width >= len(shipped.columns):
        return house
    later = {fold(row[0]): row[width:] for row in shipped.rows}
    rows = tuple((*row, *[""] * (width - len(row)), *later.get(fold(row[0]), ())) for row in house.rows)
    return replace(house, columns=shipped.columns, rows=rows)


def rows_as(row_type: type[R]) -> Callable[[Table], tuple[R, ...]]:
    """Reads each row as a struct whose fields are the columns. An empty cell takes the field's default."""

    def read(table: Table) -> tuple[R, ...]:
        if not table.rows:
            raise Refusal(f"The table {table.name} has no rows.")
        return tuple(
            _convert(dict(zip(table.columns, row, strict=False)), row_type, f"{table.name}, row {number}")
            for number, row in enumerate(table.rows, 1)
        )

    return read


def figures(figures_type: type[R]) -> Callable[[Table], R]:
    """Reads a table of named numbers as one struct. Its columns are `figure`, `value` and `meaning`."""
    return lambda table: _convert({row[0]: "".join(row[1:2]) for row in table.rows}, figures_type, table.name)


def by_name(row_type: type[R], field: str) -> Callable[[Table], dict[str, list[R]]]:
    """Files each row under every name, folded, that a cell of it lists between commas."""

    def read(table: Table) -> dict[str, list[R]]:
        filed: dict[str, list[R]] = {}
        for row in rows_as(row_type)(table):
            for name in dict.fromkeys(map(fold, getattr(row, field).split(","))):
                filed.setdefault(name, []).append(row)
        return filed

    return read


def grouped(row_type: type[R], column: str) -> Callable[[Table], dict[str, tuple[R, ...]]]:
    """Reads rows by the word in one column. If that takes one of a few words, each must have a row."""

    def read(table: Table) -> dict[str, tuple[R, ...]]:
        rows, words = rows_as(row_type)(table), dict(_choices(row_type)).get(column, {}).values()
        groups = {
            word: tuple(row for row in rows if getattr(row, column) == word)
            for word in dict.fromkeys((*words, *(getattr(row, column) for row in rows)))
        }
        if missing := [word for word, group in groups.items() if not group]:
            raise Refusal(f"In {table.name}, there is no row for {either(missing)}.")
        return groups

    return read


def row_from(rows: Iterable[T], number: int, start: Callable[[T], int]) -> T | None:
    """The row that serves a number, where each serves from its start up to the next row's."""
    return max((row for row in rows if start(row) <= number), key=start, default=None)


def filled_in(cell: str, **words: object) -> str:
    """A cell's `{blanks}` filled. One that has no word is left as the referee typed it."""

    def word(blank: re.Match[str]) -> str:
        filled = str(words.get(blank[1], blank[0]))
        return sentence(filled) if cell[: blank.start()].endswith((". ", "! ", "? ", "“")) else filled

    return _BLANK.sub(word, cell)


def rolled(row_type: type[R]) -> Callable[[Table], RolledTable[R]]:
    """Reads a table that is rolled on, each row as a struct."""
    return lambda table: _rolled(table, rows_as(row_type)(table))


def rolled_text(table: Table) -> RolledTable[str]:
    """Reads a table that is rolled on and has one column of results."""
    for number, row in enumerate(table.rows, 1):
        if not "".join(row[1:2]):
            raise Refusal(f"In {table.name}, row {number}: it has no result.")
    return _rolled(table, tuple(row[1] for row in table.rows))


def texts(table: Table) -> tuple[str, ...]:
    """Reads a rolled table of one column of results as a deck, in which every row is as likely as another."""
    return rolled_text(table).results


def read_span(cell: str) -> tuple[int, int]:
    """The lowest and highest of a cell such as `7` or `3-5`, or a refusal."""
    found = _SPAN.fullmatch(cell.strip())
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise Refusal(f"I cannot read “{cell}” as a number or a range such as 3-5.")
    return int(found[1]), int(found[2] or found[1])


def spell_span(low: int, high: int) -> str:
    """A range as a cell has it: `3-5`, or `7` if its ends are the same."""
    return str(low) if low == high else f"{low}-{high}"


def _rolled(table: Table, results: tuple[T, ...]) -> RolledTable[T]:
    if not table.dice:
        raise Refusal(f"The table {table.name} is rolled on, so it needs dice.")
    expected, highest = read_formula(table.dice).bounds()
    tops = []
    for number, row in enumerate(table.rows, 1):
        low, high = read_span(row[0])
        if low != expected:
            fault = f"leaves a gap at {expected}" if low > expected else f"overlaps at {low}"
            raise Refusal(f"In {table.name}, row {number} {fault}.")
        tops.append(high)
        expected = high + 1
    if expected <= highest:
        raise Refusal(f"In {table.name}, no row covers {expected}, which {table.dice} can make.")
    return RolledTable(table.dice, tuple(tops), results)


def _convert(cells: Mapping[str, str], struct: type[R], where: str) -> R:
    filled = {column: cell for column, cell in cells.items() if cell}
    try:
        for field, choices in _choices(struct):
            if field in filled:
                filled[field] = _chosen(field, filled[field], choices)
        for field, check in _cell_checks(struct):
            if field in filled:
                check(filled[field])
        return msgspec.convert(filled, struct, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"In {where}: {_explain(error, filled)}") from error
    except Refusal as refusal:
        raise Refusal(f"In {where}: {refusal.message}") from refusal


@lru_cache
def _cell_checks(struct: type[Struct]) -> list[tuple[str, Callable[[str], object]]]:
    hints = get_type_hints(struct, include_extras=True)
    return [
        (field.encode_name, note)
        for field in msgspec.structs.fields(struct)
        for note in getattr(hints[field.name], "__metadata__", ())
        if callable(note)
    ]


@lru_cache
def _choices(struct: type[Struct]) -> list[tuple[str, dict[str, str]]]:
    """The fields that take one of a few words, and those words by their folded form."""
    return [
        (field.encode_name, {fold(word): word for word in get_args(field.type)})
        for field in msgspec.structs.fields(struct)
        if get_origin(field.type) is Literal and all(isinstance(word, str) for word in get_args(field.type))
    ]


def _chosen(field: str, cell: str, choices: Mapping[str, str]) -> str:
    if cell in choices.values():
        return cell
    if fold(cell) not in choices:
        raise Refusal(
            f"{field} cannot be “{cell}”. Choose {either([word for word in choices.values() if word])}."
        )
    return choices[fold(cell)]


def _explain(error: msgspec.ValidationError, cells: Mapping[str, str]) -> str:
    problem, _, path = str(error).replace("`", "").partition(" - at $.")
    if missing := problem.partition("missing required field ")[2]:
        return f"{missing} is missing."
    if not path:
        return f"{problem}."
    expected = re.sub(r", got \w+| \| null", "", problem).replace("Expected", "expected")
    for jargon, words in {"int": "a whole number", "float": "a number", "bool": "true or false"}.items():
        expected = re.sub(rf"\b{jargon}\b", words, expected)
    return f"{path} cannot be “{cells.get(path, '')}” ({expected})."
