"""Works out how a list of hexes is laid out: where it starts, what separates its cells, and its columns."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from bot.formats.delimiters import detect_delimiter
from bot.formats.maps.chart import is_colour, is_terrain
from bot.rules import limits
from bot.rules.names import fold

_HEADINGS = {
    heading: column
    for column, headings in {
        "hex": "hex, hexes, hex number, hex no, hex id, number, coord, coords, coordinate, coordinates",
        "column": "column, col, x",
        "row": "row, y",
        "terrain": "terrain, terrain type, type, ground, biome",
        "name": "name, hex name, label, title",
        "note": "note, notes, description",
        "place": "place, settlement, feature, features",
        "river": "river",
    }.items()
    for heading in headings.split(", ")
}
HEX_THEN_DELIMITER = r"[0-9][0-9.]{2,6}[\t;|,]"
_NUMBER = re.compile(r"[0-9]{1,6}(?:[., ][0-9]{1,3})?")
_TEXT_MAPPER = re.compile(r"\s*[0-9][0-9.,]{2,6}(?: +[^\s|;,]|-[0-9])")
_OPENING_LINES = 200
_WIDEST = 50


def find_start(lines: Sequence[str]) -> tuple[int, str] | None:
    """The line of the header or first row, and the delimiter. None if this is not a list."""
    written = ((index, line) for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
    opening = dict(takewhile(lambda each: not _is_text_mapper(each[1]), islice(written, _OPENING_LINES)))
    delimiter = detect_delimiter("\n".join(opening.values()), read_header, _is_row).character
    for index, line in opening.items():
        cells = [cell.strip().strip("\"'") for cell in line.split(delimiter, _WIDEST)]
        filled = [cell for cell in cells if cell]
        if read_header(cells) or (_is_row(filled) and len(cells) > 1) or re.match(HEX_THEN_DELIMITER, line):
            # Text Mapper may be spaced with tabs, and then a colour comes before the terrain.
            return None if delimiter == "\t" and is_colour("".join(filled[1:2])) else (index, delimiter)
    return None


def _is_text_mapper(line: str) -> bool:
    return bool(_TEXT_MAPPER.match(line)) and not re.match(r"\s*[0-9]+,", line)


def read_header(cells: Sequence[str]) -> list[str]:
    """The column that each cell names, if together they are a header."""
    columns = [_HEADINGS.get(fold(cell).strip("*#.: "), "") for cell in cells[:_WIDEST]]
    placed = "hex" in columns or {"column", "row"} <= set(columns)
    return columns if placed and "terrain" in columns else []


def guess_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """With no header, the numbers and the terrain are known by sight. Then come the name and a note."""
    sample = rows[: limits.HEXES]
    width = min(max(map(len, sample)), _WIDEST)
    cells = [[row[index] for row in sample if index < len(row) and row[index]] for index in range(width)]
    numbers = [sum(bool(_NUMBER.fullmatch(cell.strip("'"))) for cell in column) for column in cells]
    hexes = numbers.index(max(numbers))
    pair = cells[hexes : hexes + 2]
    split = len(pair) == 2 and all(each and each[0].isdigit() and len(each[0]) < 4 for each in pair)
    columns = {hexes: "column", hexes + 1: "row"} if split else {hexes: "hex"}
    left = [index for index in range(width) if index not in columns and cells[index]]
    if left:
        left.remove(terrain := max(left, key=lambda index: sum(map(is_terrain, cells[index]))))
        columns |= {terrain: "terrain"} | dict(zip(left, ["name", "note"], strict=False))
    return [columns.get(index, "") for index in range(max(columns) + 1)]


def _is_row(cells: Sequence[str]) -> bool:
    numbered = [bool(_NUMBER.fullmatch(cell.strip("'"))) for cell in cells]
    if len(cells) == 2 and len(cells[0]) < 3 and cells[1][:1].isdigit():
        return False  # "3,4 woods", whose comma is part of the hex
    return any(numbered[:1]) or (any(numbered) and any(map(is_terrain, cells)))
