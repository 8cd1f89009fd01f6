"""Reads plain lists of `hex, terrain, name`, as typed or as a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from bot.formats.maps.chart import Chart, Entry, on_line, read_hex_number
from bot.formats.maps.list_layout import HEX_THEN_DELIMITER, find_start, guess_columns, read_header
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.names import fold

_NO = frozenset(["", "no", "n", "false", "0", "none", "n/a"])
_SWALLOWED_ROW = re.compile(rf"\n{HEX_THEN_DELIMITER}")


def read_hex_list(text: str) -> Chart | None:
    """None if the text is not laid out as a list."""
    lines = text.split("\n")
    start = find_start(lines)
    rows = list(_rows(lines, *start)) if start else []
    if not rows:
        return None
    columns = read_header(rows[0][1]) or guess_columns([cells for _, cells in rows])
    chart = Chart(f"a list of {', '.join(dict.fromkeys(filter(None, columns)))}")
    named = [(line, _name_cells(cells, columns)) for line, cells in rows if not read_header(cells)]
    for line, cells in named:
        with on_line(line):
            _read_row(chart, cells, line)
    _refuse_lost_zeros([(line, cells.get("hex", "")) for line, cells in named])
    return chart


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
