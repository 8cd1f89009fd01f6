"""CSV and its relations, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from bot.formats.delimiters import detect_delimiter
from bot.formats.shipped import shipped_tables
from bot.formats.tables.headings import HIGH, LOW, RESULT, ROLL, WEIGHT, heading, is_roll_heading
from bot.formats.tables.monsters.labels import LABELS
from bot.formats.tables.rolled.spans import is_span
from bot.formats.tables.sheet import Sheet, tidy_lines
from bot.rules import Refusal

_FORMS = {"\t": "TSV", ";": "CSV with semicolons", "|": "columns between bars", ",": "CSV"}
_DECLARED = re.compile(r'"?sep=([,;|\t])"?(?=\n)', re.IGNORECASE)
_THOUSANDS = re.compile(r"(?m)^[0-9]{1,3}(?:,[0-9]{3})+(?= [a-zA-Z])")

# A spreadsheet would run these as formulas or turn them into dates, so they are written after an apostrophe.
_RISKY = re.compile(r"'*(?:[-=+@]|[0-9]+(?:[-–/][0-9]+){1,2}$)")
# A range is safe with an en dash, which looks better.
_RANGE = re.compile(r"[0-9]+[-–][0-9]+")


def read_delimited(text: str, *, expected: bool, first: int = 1) -> Sheet | None:
    """None if the text has no columns. Unless they are `expected`, a comma may be only a comma."""
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        signs, even, _, delimiter = detect_delimiter(
            _THOUSANDS.sub("a sum", text),
            _is_header,
            lambda row: is_span(_unguarded(row[0])),
        )
        if not signs and not (even and (expected or delimiter == "\t")):
            return _one_column(text) if expected else None
    try:
        lines = tidy_lines(_rows(text, delimiter, first))
    except _BadQuotes:
        if delimiter != "\t":
            raise
        # Cells pasted from a page keep their own quotation marks.
        lines = tidy_lines((f"line {n}", line.split("\t")) for n, line in enumerate(text.split("\n"), first))
    return Sheet(form=_FORMS[delimiter], lines=lines)


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Write rows as CSV that no spreadsheet will run, or turn into dates."""
    output = io.StringIO()
    csv.writer(output).writerows([_guarded(cell) for cell in row] for row in rows)
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return output.getvalue().encode("utf-8-sig")


class _BadQuotes(Refusal):
    pass


@cache
def _known() -> set[str]:
    shipped = (heading(column) for table in shipped_tables().values() for column in table.columns)
    return (ROLL | WEIGHT | RESULT | LOW | HIGH).union(shipped, *LABELS.values())


def _is_header(row: list[str]) -> bool:
    return len(row) > 1 and (is_roll_heading(row[0]) or sum(heading(cell) in _known() for cell in row) > 1)


def _one_column(text: str) -> Sheet | None:
    """A spreadsheet puts quotation marks round the cells of a single column too."""
    try:
        return Sheet(form="CSV", lines=tidy_lines(_rows(text, "\0")))
    except _BadQuotes:
        return None


def _rows(text: str, delimiter: str, first: int = 1) -> Iterator[tuple[str, list[str]]]:
    # Strict reading would refuse the space that people leave after a closing quotation mark.
    text = re.sub(rf'(?<=[^\s{delimiter}]") +(?=[{delimiter}\n]|$)', "", text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    start = first
    try:
        for row in reader:
            if row:
                yield f"line {start}", [_unguarded(cell) for cell in row]
            start = reader.line_num + first
    except csv.Error as error:
        fault = "a cell is far too long" if "limit" in str(error) else "its quotation marks do not pair up"
        raise _BadQuotes(f"Line {start}: {fault}.") from error


def _guarded(cell: str) -> str:
    if _RANGE.fullmatch(cell) and "-" in cell:
        return cell.replace("-", "–")
    return f"'{cell}" if _RISKY.match(cell) else cell


def _unguarded(cell: str) -> str:
    if _RANGE.fullmatch(cell):
        return cell.replace("–", "-")
    return cell.removeprefix("'") if _RISKY.match(cell) else cell
