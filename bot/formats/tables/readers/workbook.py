"""Excel workbooks, in and out. openpyxl is slow to load, so it is imported on first use."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from bot.formats.tables.sheet import MOST_COLUMNS, MOST_LINES, Sheet, clean, tidy_lines, too_many_rows
from bot.rules import Refusal, limits

_UNREADABLE = "I cannot open that as an Excel workbook. Save it again as .xlsx or as CSV."
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?[0-9]*", re.IGNORECASE)
_MOST_PARTS = 1_000

# openpyxl warns of each feature that it drops, and only the cells matter here.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> list[Sheet]:
    """Each visible worksheet that has anything in it but notes."""
    try:
        sheets = list(_sheets(_unpacked(data)))
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook makes zipfile and openpyxl raise errors of almost any type.
        raise Refusal(_UNREADABLE) from error
    left_out = tuple(f"The sheet {sheet.label} was left out." for sheet in sheets if _is_commentary(sheet))
    return [replace(sheet, notes=left_out) for sheet in sheets if not _is_commentary(sheet)] or sheets


def expanded_size(data: bytes) -> int:
    """The bytes of a workbook once it is unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(part.file_size for part in _parts(archive))


def write_workbook(name: str, rows: Iterable[Sequence[str]]) -> bytes:
    """Write rows as a workbook of one sheet."""
    from openpyxl import Workbook

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = re.sub(r"[^\w -]", " ", name)[:31].strip() or "Sheet"
    widths: dict[str, int] = {}
    for row_number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            if text:
                cell = sheet.cell(row_number, column, text)
                # As text, a cell neither runs as a formula nor becomes a date when it is edited.
                cell.data_type, cell.number_format = "s", "@"
                widths[cell.column_letter] = max(widths.get(cell.column_letter, 0), len(text))
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = min(width + 3, 60)
        sheet.column_dimensions[letter].number_format = "@"
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _is_commentary(sheet: Sheet) -> bool:
    return sheet.label.lower() in ("about", "cover", "info", "instructions", "notes", "read me", "readme")


def _parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook uncompressed, having read no more of any part than the size that it declares."""
    if (size := expanded_size(data)) > limits.TABLE_FILE_BYTES:
        raise Refusal(
            f"That workbook would expand to {size / 2**20:,.1f} MiB, and the limit is "
            f"{limits.TABLE_FILE_BYTES / 2**20:g} MiB. Save the sheet that you want as CSV."
        )
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(output, "w") as copy:
        parts = {part.filename: part for part in _parts(archive)}
        for name, part in parts.items():
            if len(parts) > _MOST_PARTS or part.compress_type not in (
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            ):
                raise Refusal(_UNREADABLE)
            with archive.open(part) as stream:
                copy.writestr(name, stream.read(part.file_size))
    return output


def _sheets(file: io.BytesIO) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    rows_left = MOST_LINES
    workbook: Any = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # the size that a sheet declares is often wrong
        rows = []
        for number, row in enumerate(sheet.iter_rows(), 1):
            if (rows_left := rows_left - 1 - len(row) // MOST_COLUMNS) < 0:
                raise too_many_rows()
            rows.append((f"row {number}", [_text(cell) for cell in row]))
        if lines := tidy_lines(rows):
            label = "" if _UNNAMED.fullmatch(sheet.title) else clean(sheet.title)
            yield Sheet(form="an Excel sheet", lines=lines, label=label)


def _text(cell: Any) -> str:  # noqa: ANN401
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, int | float):
        return f"{value * 100:.10g}%" if "%" in cell.number_format else f"{value:.12g}"
    return str(value)
