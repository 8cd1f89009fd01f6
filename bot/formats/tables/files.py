"""Works out what kind of file a table came in, and writes one out."""

import re
from collections.abc import Collection, Sized
from typing import Literal

from msgspec.structs import replace

from bot.formats.tables.columns import split_side_by_side
from bot.formats.tables.delimited import read_delimited, write_csv
from bot.formats.tables.foundry import read_foundry
from bot.formats.tables.lists import read_list
from bot.formats.tables.markdown import read_markdown, sections_of, without_markup
from bot.formats.tables.sheet import MOST_LINES, MOST_SHEETS, Sheet, tidy_lines, too_many_rows
from bot.formats.tables.toml import looks_like_toml, read_toml, write_toml
from bot.formats.tables.workbook import expanded_size, read_workbook, write_workbook
from bot.formats.text import decode
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.tables import Table

FileFormat = Literal["csv", "xlsx", "toml"]

_FOREIGN = {
    b"%PDF": "I cannot read a PDF. Copy the table out of it, and use /table paste.",
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as .xlsx or as CSV.",
    b"{\\rtf": "That is rich text. Save it as plain text, or use /table paste.",
    b"\x1f\x8b": "That file is compressed. Unpack it first.",
}
_DELIMITED = ("csv", "tsv")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_SPACED_TITLE = re.compile(r"[^\n]++\n\s*\n\S[^\n]*+\n\S")


def read_sheets(data: bytes, suffix: str, headings: Collection[str]) -> list[Sheet]:
    """The tables in a file. Its content decides how it is read; the suffix only settles doubts."""
    if len(data) > limits.TABLE_FILE_BYTES:
        raise Refusal(f"A table file can be at most {limits.TABLE_FILE_BYTES / 2**20:g} MiB.")
    for start, advice in _FOREIGN.items():
        if data.startswith(start):
            raise Refusal(advice)
    sheets = read_workbook(data) if data.startswith(b"PK\3\4") else _read_text(decode(data), suffix, headings)
    sheets = [each for sheet in sheets for each in split_side_by_side(sheet)]
    _check_count(sheets)
    if not any(sheet.lines for sheet in sheets):
        raise Refusal("There is no table in that: it is empty.")
    return [_listed(sheet) for sheet in sheets if sheet.lines]


def write_table(table: Table, file_format: FileFormat, *, titled: bool = False) -> bytes | None:
    """The table as a file, or None if that would be too large to import. `titled` puts its title on top."""
    first, *others = table.columns
    if table.dice:
        column, _, picking = first.removesuffix(")").partition(" (")
        first = f"{column} ({table.dice}{picking and ', '}{picking})"
    rows = [*([(table.title,)] if titled else []), (first, *others), *table.rows]
    if file_format == "xlsx":
        data = write_workbook(table.name, rows)
        return data if expanded_size(data) <= limits.TABLE_FILE_BYTES else None
    data = write_csv(rows) if file_format == "csv" else write_toml(table)
    return data if len(data) <= limits.TABLE_FILE_BYTES else None


def _read_text(text: str, suffix: str, headings: Collection[str]) -> list[Sheet]:
    if text.count("\n", 0, len(text.rstrip())) > MOST_LINES and suffix != "json" and not _JSON.match(text):
        raise too_many_rows()
    text = _FENCE.sub("", text).rstrip()
    if suffix == "json" or _JSON.match(text):
        return read_foundry(text)
    if suffix == "toml" or looks_like_toml(text):
        return read_toml(text)
    sections = [(1, text)] if suffix in _DELIMITED else sections_of(text)
    _check_count(sections)
    # Blank lines in place of what came before keep the line numbers true.
    return [
        sheet for line, part in sections for sheet in _read_part("\n" * (line - 1) + part, suffix, headings)
    ]


def _check_count(tables: Sized) -> None:
    if len(tables) > MOST_SHEETS:
        raise Refusal(f"A file can have at most {MOST_SHEETS} tables, and that has {len(tables):,}.")


def _read_part(text: str, suffix: str, headings: Collection[str]) -> list[Sheet]:
    if suffix not in _DELIMITED and (tables := read_markdown(text)):
        return tables
    sheet = read_delimited(text, headings, expected=suffix in _DELIMITED)
    if sheet and not _is_tabbed_list(sheet, suffix):
        return [sheet]
    numbered = enumerate(text.split("\n"), 1)
    lines = tidy_lines((f"line {n}", [without_markup(line)]) for n, line in numbered if line)
    return [read_list(lines, spaced_title=bool(_SPACED_TITLE.match(text.lstrip())))] if lines else []


def _is_tabbed_list(sheet: Sheet, suffix: str) -> bool:
    """A paste may have a tab after each number or bullet, and still wrap its rows as a list does."""
    if sheet.form != "TSV" or suffix in _DELIMITED or any(len(line.cells) > 2 for line in sheet.lines):
        return False
    rows = [line for line in sheet.lines if len(line.cells) > 1]
    wraps = any(len(line.filled) == 1 for line in sheet.lines[len(sheet.lines) - len(rows) :])
    return wraps or all(line.cell(0) in "•-*" for line in rows)


def _listed(sheet: Sheet) -> Sheet:
    """A single column of a spreadsheet is read as a list is."""
    if sheet.headed or any(len(line.cells) > 1 for line in sheet.lines):
        return sheet
    found = read_list(sheet.lines)
    title, dice = sheet.title or found.title, sheet.dice or found.dice
    return replace(
        sheet, lines=found.lines, headed=True, title=title, dice=dice, notes=sheet.notes + found.notes
    )
