"""What every kind of table file is read into: lines of cells that remember where they were."""

import re
import unicodedata
from collections.abc import Iterable, Sequence, Sized

from msgspec import Struct

from bot.rules import Refusal, limits, narrowed

MOST_COLUMNS = 100
MOST_SHEETS = 100
# Titles, blank lines and wrapped rows come on top of a table's own rows.
MOST_LINES = 5 * limits.TABLE_ROWS
# How far down a header is looked for.
PREAMBLE = 20

_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff]")
_LIGATURE = re.compile(r"[ﬀ-ﬆ]")


class Line(Struct, frozen=True):
    """One row of cells, and where in the file it was."""

    where: str  # such as "line 4"
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """The cell in a column, or nothing if the line is shorter."""
        return "" if column is None or column >= len(self.cells) else self.cells[column]

    @property
    def filled(self) -> list[str]:
        """Its cells that are not empty."""
        return [cell for cell in self.cells if cell]

    def refusal(self, fault: str) -> Refusal:
        """A refusal that says where the line is."""
        return Refusal(f"{self.where.capitalize()}: {fault}")


NO_LINE = Line("", ())


class Sheet(Struct, frozen=True, kw_only=True):
    """One table of a file, as cells whose meaning has not been read yet."""

    form: str  # what kind of file it was, in words
    lines: tuple[Line, ...]
    title: str = ""
    label: str = ""  # a worksheet's name, or a TOML table's key
    dice: str = ""
    headed: bool = False  # its first line is known to be the header
    notes: tuple[str, ...] = ()  # what was assumed in reading it
    labelled: bool = False  # its rows are monsters, gathered from stat blocks or records
    prose: bool = False  # nothing says that it is rolled on, and it reads as part of a page's text
    fault: str = ""  # why it cannot be read, where the file's other tables can


def clean(text: str) -> str:
    """Text on one line, without the invisible characters and ligatures that a PDF leaves in it."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text))
    return " ".join((text if text.isascii() else narrowed(text)).split())


def quoted(text: str) -> str:
    """A file's words in quotation marks, cut short."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def too_many_rows() -> Refusal:
    """The refusal of a table with too many."""
    return Refusal(f"A table can have at most {limits.TABLE_ROWS:,} rows, and that has more.")


def check_rows(rows: Sized) -> None:
    """Refuse a table with no rows, or too many."""
    if not rows:
        raise Refusal("That table has no rows.")
    if len(rows) > limits.TABLE_ROWS:
        raise too_many_rows()


def check_count(tables: Sized) -> None:
    """Refuse a file with too many tables."""
    if len(tables) > MOST_SHEETS:
        raise Refusal(f"A file can have at most {MOST_SHEETS} tables, and that has {len(tables):,}.")


def tidy_lines(rows: Iterable[tuple[str, Sequence[str]]]) -> tuple[Line, ...]:
    """Lines of clean cells, less the empty lines and the empty columns."""
    lines: list[Line] = []
    for where, raw in rows:
        cells = [clean(cell) if cell else "" for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        lines.append(line := Line(where, tuple(cells)))
        if len(lines) > MOST_LINES:
            raise too_many_rows()
        if len(cells) > MOST_COLUMNS:
            raise line.refusal(f"a table can have at most {MOST_COLUMNS} columns.")
        if max(map(len, cells)) > limits.NOTE_LENGTH:
            raise line.refusal(f"a cell can have at most {limits.NOTE_LENGTH:,} characters.")
    used = {column for line in lines for column, cell in enumerate(line.cells) if cell}
    if len(used) == max(used, default=-1) + 1:
        return tuple(lines)
    return tuple(
        Line(line.where, tuple(cell for column, cell in enumerate(line.cells) if column in used))
        for line in lines
    )


def rows_under(sheet: Sheet, header: int) -> list[Line]:
    """The lines after the header, less its repeats at the top of each printed page."""
    return [line for line in sheet.lines[header + 1 :] if line.cells != sheet.lines[header].cells]


def check_width(line: Line, header: Line) -> None:
    """Refuse a line with more cells than its header."""
    if len(line.cells) > len(header.cells):
        raise line.refusal(
            f"it has {len(line.cells)} cells, and the header has {len(header.cells)}. "
            "Put quotation marks round a cell that holds a comma."
        )
