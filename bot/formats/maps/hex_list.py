"""Reads plain lists of `hex, terrain, name`, as typed or as a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from bot.formats.maps.chart import Chart, Entry, is_colour, on_line, read_hex_number
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.names import fold

_SEPARATORS = "\t;|,"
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
_PLAIN = ("hex", "terrain", "name", "note")
_NO = frozenset(["", "no", "n", "false", "0", "none", "n/a"])
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,3})?"
_FIRST_ROW = re.compile(
    rf"[|\s,;]{{0,9}}[\"']?{_NUMBER}[\"']?\s{{0,80}}?([\t;|,])(?![0-9]{{1,3}} [^\t;|,]*$)(.*)"
)
_NUMBERED = re.compile(r"\s*[0-9]{3}[0-9.]{1,4}[ -]")
_SWALLOWED_ROW = re.compile(rf"\n{_NUMBER}[\t;|,]")
_OPENING_LINES = 200


def read_hex_list(text: str) -> Chart | None:
    """None if the text is not laid out as a list."""
    lines = text.split("\n")
    layout = _find_layout(lines)
    if layout is None:
        return None
    first, separator, columns = layout
    chart = Chart(f"a list of {', '.join(dict.fromkeys(filter(None, columns or _PLAIN[:3])))}")
    rows = [row for row in _rows(lines, first, separator) if not _heading(row[1])]
    numbers: list[tuple[int, str]] = []
    for line, cells in rows:
        named = _name_cells(cells, columns)
        with on_line(line):
            _read_row(chart, named, line)
        numbers.append((line, named.get("hex", "")))
    _refuse_lost_zeros(numbers)
    return chart


def _find_layout(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """Where the list starts, its separator, and its columns if it has a header."""
    for index, line in enumerate(lines):
        if line.lstrip().startswith("#") or not line.strip():
            continue
        for separator in _SEPARATORS if index < _OPENING_LINES else "":
            if columns := _heading(line.split(separator)):
                return index, separator, columns
        if row := _FIRST_ROW.fullmatch(line):
            # Text Mapper may be spaced with tabs, and then a colour comes before the terrain.
            return None if row[1] == "\t" and is_colour(row[2].split("\t")[0]) else (index, row[1], [])
        if _NUMBERED.match(line):
            break
    return None


def _heading(cells: Sequence[str]) -> list[str]:
    """The column that each cell names, if together they are a header."""
    columns = [_HEADINGS.get(fold(cell).strip("\"'*#.: "), "") for cell in cells]
    placed = "hex" in columns or {"column", "row"} <= set(columns)
    return columns if placed and "terrain" in columns else []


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
    if not columns:
        cells = cells[next(index for index, cell in enumerate(cells) if cell) :]
        split_number = len(cells) > 2 and all(cell.isdigit() and len(cell) < 4 for cell in cells[:2])
        columns = ("column", "row", *_PLAIN[1:]) if split_number else _PLAIN
    if columns[-1] in ("name", "note"):
        # Nobody quotes the commas in what they type last.
        cells = [*cells[: len(columns) - 1], ", ".join(filter(None, cells[len(columns) - 1 :]))]
    return dict(reversed(list(zip(columns, cells, strict=False))))


def _read_row(chart: Chart, cells: dict[str, str], line: int) -> None:
    number = (cells.get("hex") or f"{cells.get('column', '')} {cells.get('row', '')}").strip("' ")
    if not number[:1].isdigit() and not cells.get("terrain", "")[:1].isalpha():
        chart.skipped.append(line)
        return
    at = read_hex_number(number)
    name = cells.get("name", "")
    entry = Entry(
        line=line,
        words=chart.understand(f"{cells.get('terrain', '')} {cells.get('place', '')}", line),
        name=name and limits.tidy_name(name),
        note=limits.tidy_note(cells.get("note", "")),
    )
    if fold(cells.get("river", "")) not in _NO:
        entry.words.add("river")
    earlier = chart.add(at, entry)
    if (earlier.words, earlier.name, earlier.note) != (entry.words, entry.name, entry.note):
        raise Refusal(f"Hex {at} is given differently on line {earlier.line:,}. Keep one of the two.")


def _refuse_lost_zeros(numbers: Sequence[tuple[int, str]]) -> None:
    """A spreadsheet reads 03.10 as a number and saves it as 3.1, which would pass for 03.01."""
    rows = [(line, text, text.replace(",", ".").partition(".")[2]) for line, text in numbers]
    width = max((len(row) for _, _, row in rows if row.startswith("0")), default=0)
    for line, text, row in rows:
        if 0 < len(row) < width:
            raise Refusal(
                f"Line {line:,}: “{text}” may have lost a last 0 in a spreadsheet. "
                "Format the hex column as text, and write the number in full."
            )
