"""Reads plain lists of `hex, terrain, name`, as typed or as a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from bot.formats.delimiters import detect_delimiter
from bot.formats.maps.map_file import HexEntry, MapFile, is_colour, is_terrain, on_line, read_hex_number
from bot.rules import Refusal, fold, limits

_NO = frozenset(["", "no", "n", "false", "0", "none", "n/a"])
_HEX_THEN_DELIMITER = r"[0-9][0-9.]{2,6}[\t;|,]"
_SWALLOWED_ROW = re.compile(rf"\n{_HEX_THEN_DELIMITER}")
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
_NUMBER = re.compile(r"[0-9]{1,6}(?:[., ][0-9]{1,3})?")
_TEXT_MAPPER = re.compile(r"\s*-?[0-9][0-9.,]{2,6}(?: +[^\s|;,]|-[0-9])")
_OPENING_LINES = 200
_WIDEST = 50


def read_hex_list(text: str) -> MapFile | None:
    """Read a list with one hex to a row. None if the text is not laid out as a list."""
    lines = text.split("\n")
    start = _find_start(lines)
    rows = list(_rows(lines, *start)) if start else []
    if not rows:
        return None
    columns = _read_header(rows[0][1]) or _guess_columns([cells for _, cells in rows])
    file = MapFile(f"a list of {', '.join(dict.fromkeys(filter(None, columns)))}")
    named = [(line, _name_cells(cells, columns)) for line, cells in rows if not _read_header(cells)]
    for line, cells in named:
        with on_line(line):
            _read_row(file, cells, line)
    _refuse_lost_zeros([(line, cells.get("hex", "")) for line, cells in named])
    return file


def _rows(lines: Sequence[str], first: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO("\n".join(lines[first:])), delimiter=separator, skipinitialspace=True)
    line = first + 1
    try:
        for cells in reader:
            if any(_SWALLOWED_ROW.search(cell) for cell in cells):
                raise csv.Error
            if any(cell.strip("-:= ") for cell in cells) and not cells[0].lstrip().startswith("#"):
                yield line, [cell.strip() for cell in cells]
            line = first + reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {line:,}: A quotation mark is not closed, or a cell is too long.") from error


def _name_cells(cells: list[str], columns: Sequence[str]) -> dict[str, str]:
    if columns[-1] in ("name", "note"):
        # Nobody quotes the commas in what they type last.
        cells = [*cells[: len(columns) - 1], ", ".join(filter(None, cells[len(columns) - 1 :]))]
    return dict(reversed(list(zip(columns, cells, strict=False))))


def _read_row(file: MapFile, cells: dict[str, str], line: int) -> None:
    number = (cells.get("hex") or f"{cells.get('column', '')} {cells.get('row', '')}").strip("' ")
    if not number[:1].isdigit() and not cells.get("terrain", "")[:1].isalpha():
        file.skipped.append(line)
        return
    at = read_hex_number(number)
    name = cells.get("name", "")
    entry = HexEntry(
        line=line,
        words=file.understand(f"{cells.get('terrain', '')} {cells.get('place', '')}", line),
        name=name and limits.tidy_name(name),
        note=limits.tidy_note(cells.get("note", "")),
    )
    if "coast" in entry.words:
        entry.words.add("open")  # outside Text Mapper, a coast is land
    if fold(cells.get("river", "")) not in _NO:
        entry.words.add("river")
    earlier = file.add(at, entry)
    if (earlier.words, earlier.name, earlier.note) != (entry.words, entry.name, entry.note):
        raise Refusal(f"Hex {at} is given differently on line {earlier.line:,}. Keep one of the two.")


def _refuse_lost_zeros(numbers: Sequence[tuple[int, str]]) -> None:
    """Refuse a number that may have lost a last 0. A spreadsheet saves 03.10 as 3.1, which reads as 03.01."""
    rows = [(line, text, text.replace(",", ".").partition(".")[2]) for line, text in numbers]
    width = max((len(row) for _, _, row in rows if row.startswith("0")), default=0)
    for line, text, row in rows:
        if 0 < len(row) < width:
            raise Refusal(
                f"Line {line:,}: “{text}” may have lost a last 0 in a spreadsheet. "
                "Format the hex column as text, and write the number in full."
            )


def _find_start(lines: Sequence[str]) -> tuple[int, str] | None:
    """The line of the header or first row, and the delimiter. None if this is not a list."""
    written = ((index, line) for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
    opening = dict(takewhile(lambda each: not _is_text_mapper(each[1]), islice(written, _OPENING_LINES)))
    delimiter = detect_delimiter("\n".join(opening.values()), _read_header, _is_row).character
    for index, line in opening.items():
        cells = [cell.strip().strip("\"'") for cell in line.split(delimiter, _WIDEST)]
        filled = [cell for cell in cells if cell]
        if _read_header(cells) or (_is_row(filled) and len(cells) > 1) or re.match(_HEX_THEN_DELIMITER, line):
            # Text Mapper may be spaced with tabs, and then a colour comes before the terrain.
            return None if delimiter == "\t" and is_colour("".join(filled[1:2])) else (index, delimiter)
    return None


def _is_text_mapper(line: str) -> bool:
    return bool(_TEXT_MAPPER.match(line)) and not re.match(r"\s*[0-9]+,", line)


def _read_header(cells: Sequence[str]) -> list[str]:
    """The column that each cell names, if together they are a header."""
    columns = [_HEADINGS.get(fold(cell).strip("*#.: "), "") for cell in cells[:_WIDEST]]
    placed = "hex" in columns or {"column", "row"} <= set(columns)
    return columns if placed and "terrain" in columns else []


def _guess_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Name the columns with no header: the numbers and the terrain by sight, then the name and a note."""
    sample = rows[: limits.MAP_HEXES]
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
