"""A referee's own random tables, and rolling on them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules import Dice, Refusal, fold, limits
from bot.rules.notation import read_formula
from bot.rules.tables import spell_span

# One row for a total; every row that covers a total; or a d100 for each row by itself.
Picking = Literal["one", "overlapping", "chance each"]

# Each d6 gives one digit.
DIGIT_DICE = {"d66": "1d6x10+1d6", "d666": "1d6x100+1d6x10+1d6"}
AGAIN = "roll again"  # in brackets, a roll on the same table

_MOST_DICE = 5_000
_MOST_CHARACTERS = 20_000

_POOL = r"[0-9]{0,4}d(?:[0-9]{1,5}|%)(?:k[hl]?[0-9]{1,3})?"
_TERM = rf"(?:{_POOL}|[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}})"
_BRACKETED = r"\[\[?([^\[\]]{1,200})\]\]?"
_LOOSE_DICE = rf"(?<![\w/])({_POOL}(?: ?[-+x×*] ?{_TERM}){{0,9}})(?![0-9]|(?![cseg]p\b|pp\b)\w)"
_ROLLABLE = re.compile(f"{_BRACKETED}|{_LOOSE_DICE}", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d]")
_DAMAGE = re.compile(r"\b(?:damage|dmg)\b", re.IGNORECASE)


class OwnRow(Struct, frozen=True, array_like=True):
    """The totals that give a row, and its cells."""

    low: int
    high: int
    cells: tuple[str, ...]


class OwnTable(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A table that a referee imported."""

    name: str
    dice: str
    picking: Picking = "one"
    columns: tuple[str, ...] = ()  # the headings of the cells, where there are several
    rows: Annotated[tuple[OwnRow, ...], Meta(min_length=1, max_length=limits.TABLE_ROWS)]

    def numbers(self, row: OwnRow) -> str:
        """The rolls that give a row, as they are shown."""
        return f"{row.high}%" if self.picking == "chance each" else spell_span(row.low, row.high)

    def text(self, row: OwnRow) -> str:
        """A row's words, with its columns joined."""
        headings = dict(enumerate(self.columns[1:], 1))
        return " · ".join(
            f"{headings[index]}: {cell}" if headings.get(index) else cell
            for index, cell in enumerate(row.cells)
            if cell
        )

    def calls(self) -> tuple[str, ...]:
        """The folded names of the other tables that its rows ask for, whether or not they exist."""
        names = dict.fromkeys(name for row in self.rows for name in self.calls_in(row))
        return tuple(name for name in names if not self.is_called(name))

    def calls_in(self, row: OwnRow) -> list[str]:
        """The names of the tables that a row would roll on."""
        return [fold(words) for words in _bracketed(self.text(row)) if _is_name(words)]

    def is_called(self, name: str) -> bool:
        """Whether a call means this table itself."""
        return fold(name) in (AGAIN, fold(self.name))

    def endings(self, rows: Iterable[OwnRow]) -> list[OwnRow]:
        """Those rows that do not roll again. A heading is read once, however many rows it is part of."""

        @cache
        def asks_again(text: str) -> bool:
            return any(self.is_called(words) and _is_name(words) for words in _bracketed(text))

        headings = dict(enumerate(self.columns[1:], 1))
        return [
            row
            for row in rows
            if not any(
                asks_again(cell) or asks_again(headings.get(index, ""))
                for index, cell in enumerate(row.cells)
                if cell
            )
        ]

    @property
    def needs_modifier(self) -> bool:
        """Whether some rows lie past what its dice can make."""
        lowest, highest = read_formula(self.dice).bounds()
        return self.picking != "chance each" and any(
            row.low > highest or row.high < lowest for row in self.rows
        )


def is_dice(text: str) -> bool:
    """Whether a text is dice that a table could be rolled with."""
    try:
        read_formula(text)
    except Refusal:
        return False
    return not text.strip().isdigit()


def _bracketed(text: str) -> Iterable[str]:
    rollable = _ROLLABLE.finditer(text[:_MOST_CHARACTERS])  # a longer row is never rolled
    return dict.fromkeys(found[1] for found in rollable if found[1])


def _is_name(words: str) -> bool:
    return bool(_LETTER.search(words)) and not is_dice(words)


def check_calls(graph: Mapping[str, Sequence[str]]) -> None:
    """Refuse tables that call each other in a loop, or too deeply. `graph` has each one's calls."""
    heights: dict[str, int] = {}

    def height(name: str, path: tuple[str, ...]) -> int:
        if name in path:
            loop = " → ".join((*path[path.index(name) :], name))
            raise Refusal(f"That would make a loop that never ends: {loop}. Take one of those calls out.")
        if len(path) + heights.get(name, 1) > limits.TABLE_NESTING:
            raise Refusal(
                f"Tables can call each other at most {limits.TABLE_NESTING} deep, and {path[0]} goes deeper."
            )
        if name not in heights:
            heights[name] = 1 + max((height(called, (*path, name)) for called in graph[name]), default=0)
        return heights[name]

    for name in graph:
        height(name, ())


def reached_from(starts: Iterable[str], graph: Mapping[str, Sequence[str]]) -> set[str]:
    """The tables that these call, directly or through others."""
    reached: set[str] = set()
    pending = list(starts)
    while pending:
        new = set(graph.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached


class TableRoller:
    """One roll on a table and on all that it calls. Its refusals name no table, since a player may ask."""

    def __init__(self, dice: Dice, find: Callable[[str], OwnTable | None]) -> None:
        self._source, self._find = dice, find
        self._dice = Dice(self._counted_die)
        self._thrown = self._characters = self._repeats = 0
        self._endings: dict[str, list[OwnRow]] = {}
        self.working: list[str] = []

    def on(self, table: OwnTable, entered: int | None = None, depth: int = 1, modifier: int = 0) -> str:
        """Roll on a table, or take the roll that was entered, and follow its calls."""
        if depth > limits.TABLE_NESTING:
            raise Refusal(f"Tables can call each other at most {limits.TABLE_NESTING} deep.")
        texts = [self.filled(table, row, depth) for row in self._rows(table, entered, modifier)]
        return "; ".join(text for text in texts if text) or "nothing"

    def filled(self, table: OwnTable, row: OwnRow, depth: int = 1) -> str:
        """A row's words, with its dice rolled and its calls followed."""
        text = table.text(row)
        self._spend(characters=len(text) + 1)

        def fill(found: re.Match[str]) -> str:
            bracketed, loose = found.groups()
            if bracketed and table.is_called(bracketed):
                return self._again(table, depth)
            if bracketed and _LETTER.search(bracketed) and (called := self._find(bracketed)):
                return self.on(called, depth=depth + 1)
            beside = text[max(found.start() - 9, 0) : found.end() + 8]
            if is_dice(bracketed or loose) and not (loose and _DAMAGE.search(beside)):
                return str(self._throw(bracketed or loose))
            # A wiki's link to a page that is no table is only its name.
            return bracketed if found[0] == f"[[{bracketed}]]" else found[0]

        return _ROLLABLE.sub(fill, text)

    def _again(self, table: OwnTable, depth: int) -> str:
        """So that it always ends, the last rolls are made among the rows that do not roll again."""
        self._repeats += 1
        if self._repeats < limits.TABLE_NESTING:
            return self.on(table, depth=depth)
        self._spend(characters=len(table.rows) // 5)
        if table.name not in self._endings:
            self._endings[table.name] = table.endings(table.rows)
        endings = self._endings[table.name]
        return self.filled(table, self._source.pick(endings), depth) if endings else "nothing"

    def _rows(self, table: OwnTable, entered: int | None, modifier: int) -> Iterator[OwnRow]:
        if table.picking == "chance each":
            if entered is not None or modifier:
                raise Refusal("Each row of that table has a roll of its own, so leave roll and modifier out.")
            return (row for row in table.rows if self._dice.roll(table.dice) <= row.high)
        total = self._throw(table.dice, entered, modifier)
        if modifier:
            # A total that has no row, past either end or between two rows of a d66, has the nearest.
            total = min(
                (min(max(total, row.low), row.high) for row in table.rows), key=lambda n: abs(n - total)
            )
        # Looking through a long table is work too.
        self._spend(characters=len(table.rows) // 50)
        return (row for row in table.rows if row.low <= total <= row.high)

    def _throw(self, formula: str, entered: int | None = None, modifier: int = 0) -> int:
        throw = self._dice.throw(formula, entered)
        self.working.append(throw.with_modifier(modifier))
        return throw.total + modifier

    def _counted_die(self, sides: int) -> int:
        self._spend(dice=1)
        return self._source.die(sides) if sides > 1 else 1

    def _spend(self, *, dice: int = 0, characters: int = 0) -> None:
        self._thrown += dice
        self._characters += characters
        if self._thrown > _MOST_DICE or self._characters > _MOST_CHARACTERS:
            raise Refusal(
                f"That table asks for too much at once: the limits are {_MOST_DICE:,} dice "
                f"and {_MOST_CHARACTERS:,} characters."
            )
