"""Works out what kind of file a table came in, and writes one out."""

import re
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from bot.formats.tables.markup.json_yaml import BrokenYaml, load_json, load_yaml
from bot.formats.tables.monsters.stat_blocks import monsters_down_the_side
from bot.formats.tables.readers.delimited import read_delimited, write_csv
from bot.formats.tables.readers.lists import read_list
from bot.formats.tables.readers.pages import read_page
from bot.formats.tables.readers.records import read_records
from bot.formats.tables.readers.toml import looks_like_toml, read_toml, write_toml
from bot.formats.tables.readers.workbook import expanded_size, read_workbook, write_workbook
from bot.formats.tables.rolled.columns import split_side_by_side, split_stacked
from bot.formats.tables.rolled.house import padded
from bot.formats.tables.sheet import MOST_LINES, Sheet, check_count, too_many_rows
from bot.formats.text import decode
from bot.rules import Refusal, limits
from bot.rules.tables import Table

FileFormat = Literal["csv", "xlsx", "toml"]

_FOREIGN = {
    b"%PDF": "I cannot read a PDF. Copy the table out of it, and use /table paste.",
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as .xlsx or as CSV.",
    b"{\\rtf": "That is rich text. Save it as plain text, or use /table paste.",
    b"\x1f\x8b": "That file is compressed. Unpack it first.",
}
_COPY_IT = "Copy the table from the page, and use /table paste."
_OTHER_FORMATS = {
    r"\A\s*+<(?:!doctype|html|\?xml)": f"That is a web page's source. {_COPY_IT}",
    r"^\{\|": f"That is a wiki's source. {_COPY_IT}",
    r"^;\w.*\n[0-9]+,": "I cannot read Hex Describe's format. Give each table a heading and a list.",
}
_JSON = re.compile(r'\s*+(?:(?:\[\s*+)?\{\s*+"|\[\s*+"[^"\n]*+",)')  # {" or [{" or ["a",
_YAML_RECORD, _YAML_MAPPING = r"^[ -]*+name: .*\n +\w+:", r"\A[\w ]+:\n +(?:- )?\w+:"
_YAML = re.compile(f"{_YAML_RECORD}|{_YAML_MAPPING}", re.MULTILINE)
# All of it in one code block, as it is when copied from a chat.
_FENCED = re.compile(r"\A(\s*+)```(?!statblock)\w*[ \t]*(\n(?:(?!```).)*+)```\Z", re.DOTALL)
_MOST_TAGS = 60_000


def read_sheets(data: bytes, suffix: str) -> list[Sheet]:
    """The tables in a file. Its content decides how it is read; the suffix only settles doubts."""
    if len(data) > limits.TABLE_FILE_BYTES:
        raise Refusal(f"A table file can be at most {limits.TABLE_FILE_BYTES / 2**20:g} MiB.")
    for start, advice in _FOREIGN.items():
        if data.startswith(start):
            raise Refusal(advice)
    sheets = read_workbook(data) if data.startswith(b"PK\3\4") else _read_text(decode(data), suffix)
    sheets = [each for sheet in sheets if sheet.lines or sheet.fault for each in _parts(sheet)]
    check_count(sheets)
    if not any(sheet.lines for sheet in sheets):
        raise Refusal(sheets[0].fault if sheets else "There is no table in that: it is empty.")
    return sheets


def write_table(table: Table, file_format: FileFormat, *, titled: bool = False) -> bytes | None:
    """The table as a file, or None if that would be too large to import. `titled` puts its title on top."""
    first, *others = table.columns
    if table.dice:
        column, _, picking = first.removesuffix(")").partition(" (")
        first = f"{column} ({table.dice}{picking and ', '}{picking})"
    rows = [*([(table.title,)] if titled else []), (first, *others), *padded(table)]
    if file_format == "xlsx":
        data = write_workbook(table.name, rows)
        return data if expanded_size(data) <= limits.TABLE_FILE_BYTES else None
    data = write_csv(rows) if file_format == "csv" else write_toml(table)
    return data if len(data) <= limits.TABLE_FILE_BYTES else None


def _read_text(text: str, suffix: str) -> list[Sheet]:
    if text.rstrip().count("\n") > MOST_LINES and suffix != "json" and not _JSON.match(text):
        raise too_many_rows()
    text = _FENCED.sub(r"\1\2", text.rstrip()).rstrip()
    if text.count("<") > _MOST_TAGS:
        raise Refusal(f"A file can have at most {_MOST_TAGS:,} HTML tags. Split it in two.")
    if suffix == "json" or _JSON.match(text):
        return read_records(load_json(text), "JSON")
    if suffix == "toml" or looks_like_toml(text):
        return read_toml(text)
    if suffix in ("yaml", "yml"):
        return read_records(load_yaml(text), "YAML")
    for pattern, advice in _OTHER_FORMATS.items():
        if suffix != "csv" and re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            raise Refusal(advice)
    if suffix in ("csv", "tsv") and (sheet := read_delimited(text, expected=True)):
        return [sheet]
    if _YAML.search(text) and not re.search("^(?:---|```|# )", text, re.MULTILINE):
        with suppress(BrokenYaml):
            return read_records(load_yaml(text), "YAML")
    return read_page(text, suffix)


def _parts(sheet: Sheet) -> list[Sheet]:
    """A sheet may hold several tables, or stat blocks with their labels down the side."""
    if sheet.labelled or sheet.fault:
        return [sheet]
    if not sheet.headed and (monsters := monsters_down_the_side(sheet)):
        return monsters
    return [_listed(each) for part in split_stacked(sheet) for each in split_side_by_side(part) if each.lines]


def _listed(sheet: Sheet) -> Sheet:
    """A single column of a spreadsheet is read as a list is."""
    if sheet.headed or any(len(line.cells) > 1 for line in sheet.lines):
        return sheet
    found = read_list(sheet.lines)
    title, dice = sheet.title or found.title, sheet.dice or found.dice
    return replace(
        sheet, lines=found.lines, headed=True, title=title, dice=dice, notes=sheet.notes + found.notes
    )
