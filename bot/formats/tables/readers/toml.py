"""Our own TOML, laid out as in `tables/`, in and out."""

import re
import tomllib
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.formats.tables.sheet import Sheet, clean, quoted, tidy_lines
from bot.rules import Refusal, limits
from bot.rules.material.own_tables import is_dice
from bot.rules.tables import Table

_OPENING = re.compile(r"^[ \t]*rows[ \t]*=[ \t]*\[", re.MULTILINE)
# tomllib's time grows with the square of the number of parts in a dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
# Its memory is over a hundred bytes for each digit of a number.
_LONG_NUMBER = re.compile(rf"\b[0-9]\w{{{limits.NOTE_LENGTH}}}")


class _Fields(Struct):
    rows: list[list[str | int | float | bool] | str]
    columns: list[str] = []
    title: str = ""
    dice: str = ""


def looks_like_toml(text: str) -> bool:
    """Whether a text is laid out as our own tables are."""
    return bool(_OPENING.search(text))


def read_toml(text: str) -> list[Sheet]:
    """Read each table of a TOML file as a sheet."""
    if _LONG_KEY.search(text):
        raise Refusal("That TOML has a key with too many dots in it.")
    if _LONG_NUMBER.search(text):
        raise Refusal(f"That TOML has a number of over {limits.NOTE_LENGTH:,} digits.")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That is not valid TOML: {str(error)[:200]}.") from error
    tables = {"": document} if isinstance(document.get("rows"), list) else document
    return [_sheet(clean(key), fields) for key, fields in tables.items() if isinstance(fields, dict)]


def write_toml(table: Table) -> bytes:
    """Write a table as it would stand in `tables/`."""
    fields = {"title": table.title, "source": table.source, "standing": table.standing}
    fields |= {"note": table.note, "dice": table.dice}
    key = table.name if re.fullmatch(r"[A-Za-z0-9_-]+", table.name) else _string(table.name)
    lines = [f"[{key}]", *(f"{name} = {_string(value)}" for name, value in fields.items() if value)]
    lines += [
        f"columns = {_array(table.columns)}",
        "rows = [",
        *(f"    {_array(row)}," for row in table.rows),
    ]
    return "\n".join([*lines, "]", ""]).encode()


def _sheet(key: str, raw: object) -> Sheet:
    try:
        fields = msgspec.convert(raw, _Fields)
        rows = [
            (f"row {number}", [row] if isinstance(row, str) else [_text(cell) for cell in row])
            for number, row in enumerate(fields.rows, 1)
        ]
    except ValueError as error:
        raise Refusal(f"{quoted(key)} is not laid out as a table: {str(error).replace('`', '')}.") from error
    if fields.dice and not is_dice(fields.dice):
        raise Refusal(f"I cannot read {quoted(fields.dice)} as dice. Write them like 1d20 or 2d6.")
    return Sheet(
        form="TOML",
        lines=tidy_lines([("the columns", fields.columns), *rows]),
        title=clean(fields.title),
        label=key,
        dice=clean(fields.dice),
        headed=bool(fields.columns),
    )


def _text(cell: str | float | bool) -> str:
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def _string(text: str) -> str:
    # A JSON string is a TOML one too.
    return msgspec.json.encode(text).decode()


def _array(cells: Iterable[str]) -> str:
    return f"[{', '.join(map(_string, cells))}]"
