"""Loads the tables that come with the bot."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from bot.rules import Refusal
from bot.rules.registry import Registry
from bot.rules.tables import SPECS, Rulebook, Table


def tables_folder() -> Path:
    """A wheel carries the tables inside the package; a checkout keeps them beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "tables" if (package / "tables").is_dir() else package.parent / "tables"


@cache
def shipped_tables() -> Mapping[str, Table]:
    """Every table that comes with the bot, by name. The files are read once."""
    tables = Registry[str, Table]("shipped table")
    for path in sorted(tables_folder().glob("*.toml")):
        try:
            for name, table in read_toml_tables(path.read_text("utf-8")).items():
                tables[name] = table
        except Refusal as refusal:
            raise Refusal(f"{path.name}: {refusal.message}") from refusal
    return tables


@cache
def check_shipped_tables() -> None:
    """Refuse to start on a table that is missing or that the rules could not play. Once is enough."""
    book = Rulebook(shipped_tables())
    for name in SPECS:
        if name not in book.shipped:
            raise Refusal(f"The table {name} is missing from {tables_folder()}.")
        book.check(name)


def read_toml_tables(text: str) -> dict[str, Table]:
    """The tables in a TOML file's text, by name, or a refusal that says what is wrong."""
    try:
        return {name: _table(name, fields) for name, fields in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"This is not valid TOML: {error}.") from error


def _table(name: str, fields: dict[str, Any]) -> Table:
    try:
        rows = [
            [str(cell).lower() if isinstance(cell, bool) else str(cell) for cell in row]
            for row in fields["rows"]
        ]
        if named := fields.pop("cells", None):
            rows = _with_named_cells(rows, fields["columns"], named)
        return msgspec.convert({**fields, "name": name, "rows": rows}, Table)
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Refusal(f"The table {name} is not laid out as a table: {error}.") from error


def _with_named_cells(
    rows: list[list[str]], columns: list[str], named: dict[str, dict[str, object]]
) -> list[list[str]]:
    """Rows filled out with the cells that a wide table gives under a row's first cell and a column's name."""
    full = {row[0]: dict.fromkeys(columns, "") | dict(zip(columns, row, strict=False)) for row in rows}
    for first, cells in named.items():
        if unknown := cells.keys() - columns:
            raise KeyError(min(unknown))
        full[first] |= {column: str(cell) for column, cell in cells.items()}
    return [list(row.values()) for row in full.values()]
