"""A sheet as a table to roll on, and such a table as a grid."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import accumulate, takewhile
from math import gcd, lcm

from msgspec.structs import replace

from bot.formats.tables import dates, headings
from bot.formats.tables.headings import heading, is_roll_heading, split_dice, takes_modifier
from bot.formats.tables.rolled.columns import stack_cells
from bot.formats.tables.rolled.spans import Span, check_cover, dice_for, is_span, read_spans
from bot.formats.tables.sheet import NO_LINE, PREAMBLE, Line, Sheet, check_rows, quoted, rows_under
from bot.rules import Refusal, limits
from bot.rules.formula import ways_of
from bot.rules.material.creatures_in_text import is_count_heading
from bot.rules.material.own_tables import DIGIT_DICE, OwnRow, OwnTable, Picking
from bot.rules.notation import read_formula
from bot.rules.tables import Table, read_span, spell_span

# 3, 2.5, 2,5, .25, 40% or 3x. A comma before three digits is no decimal point.
_WEIGHT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2}|\.[0-9]{3,6})?|\.[0-9]{1,6}) ?[%x×]?")


def title_of(sheet: Sheet) -> str:
    """The title that the file gives, or else a line by itself at the top of its grid."""
    if sheet.title or sheet.headed or len(sheet.lines) < 2:
        return sheet.title
    top, *others = sheet.lines[0].filled
    return (
        "" if others or is_roll_heading(top) or (is_span(top) and not _header_at(sheet)) else top.lstrip("# ")
    )


def read_own_table(sheet: Sheet, name: str, notes: list[str]) -> OwnTable:
    """Read a sheet as a table to roll on. What was assumed joins `notes`."""
    header, lines = stack_cells(*split_header(sheet, notes))
    check_rows(lines)
    header, lines = _with_one_roll_column(*_with_fullest_dice(header, lines, notes))
    roll = _roll_column(header, lines)
    weight = _column(header, headings.WEIGHT)
    if roll is None and weight is None and all(line.cell(0).endswith("%") for line in lines):
        weight = 0
    if weight is not None and not _mostly_weights(lines, weight):
        weight = None
    dice = split_dice(header.cell(roll))[0] or sheet.dice
    picking = _picking(header.cell(roll))
    if picking == "chance each":
        spans, dice = [Span(1, int(_weight(line, roll, most=100)), line) for line in lines], "1d100"
    else:
        lines = _without_subheadings(lines, notes) if roll == 0 else lines
        spans = _weighed(lines, weight, dice, notes) if roll is None else read_spans(lines, roll, dice, notes)
        modified = takes_modifier(header.cell(roll)) or any(span.is_open for span in spans)
        dice = dice_for(spans, dice, modified=modified)
        check_cover(spans, dice, overlapping=picking == "overlapping", modified=modified)
    width = len(header.cells) or Counter(len(line.cells) for line in lines).most_common(1)[0][0]
    # Beside a column of rolls, a weight is a thing's own.
    kept = [column for column in range(width) if column != (weight if roll is None else roll)] or [width]
    spans = [replace(span, line=_with_counts_undated(span.line, header, kept, notes)) for span in spans]
    rows = sorted((_row(span, kept, width) for span in spans), key=lambda row: row.low)
    columns = tuple(header.cell(column) for column in kept) if len(kept) > 1 and header.cells else ()
    table = OwnTable(name=name, dice=dice, picking=picking, columns=columns, rows=tuple(rows))
    if not table.endings(rows):
        raise Refusal(f"Every row of {name} rolls on it again, which is a loop that never ends.")
    return table


def as_exportable(table: OwnTable) -> Table:
    """A referee's table in the shape that files are written from."""
    width = max(len(row.cells) for row in table.rows)
    manners = [
        *([] if table.picking == "one" else [table.picking]),
        *(["with a modifier"] if table.needs_modifier else []),
    ]
    return Table(
        name=table.name,
        title=table.name,
        source="",
        standing="house",
        dice=table.dice,
        columns=(
            f"roll ({', '.join(manners)})" if manners else "roll",
            *(table.columns or ["result"] * width),
        ),
        rows=tuple((table.numbers(row), *row.cells) for row in table.rows),
    )


def as_own_table(table: Table) -> OwnTable:
    """A shipped table in the shape that is rolled on and shown."""
    rows = tuple(OwnRow(*read_span(row[0]), row[1:]) for row in table.rows)
    return OwnTable(name=table.title, dice=table.dice, columns=table.columns[1:], rows=rows)


def _header_at(sheet: Sheet) -> int | None:
    """The first line near the top that has a heading we know, and comes before any numbered row."""
    for index, line in enumerate(sheet.lines[:PREAMBLE]):
        if len(line.filled) > 1 and is_span(line.cell(0)) and not line.cell(0)[:4].isdigit():
            break
        known = [is_roll_heading(cell) or heading(cell) in headings.WEIGHT for cell in line.filled]
        # Dice in the last cell head a column of rolls, or else they are a row's number of monsters.
        below = [each.cell(len(line.cells) - 1) for each in sheet.lines[index + 1 : index + 3]]
        ends_well = not split_dice(line.filled[-1])[0] or (
            len(below) > 1 and all(map(is_span, below)) and not line.filled[-1][0].isdigit()
        )
        if len(known) > 1 and (known[0] or (any(known) and ends_well)):
            return index
    return None


def split_header(sheet: Sheet, notes: list[str]) -> tuple[Line, list[Line]]:
    """The header, if there is one, and the rows."""
    index = 0 if sheet.headed else _header_at(sheet)
    if index is None:
        wide = [n for n, line in enumerate(sheet.lines) if len(line.filled) > 1] or [0]
        numbered = [n for n in wide if is_span(sheet.lines[n].cell(0))]
        start = numbered[0] if 2 * len(numbered) >= len(wide) else wide[0] + 1
        if start == wide[0]:
            return NO_LINE, list(sheet.lines[start:])
        index = max(n for n in wide if n < start)
        notes.append(f"{sheet.lines[index].where.capitalize()} was taken for the header.")
    return sheet.lines[index], rows_under(sheet, index)


def _column(header: Line, words: Collection[str]) -> int | None:
    return next((column for column, cell in enumerate(header.cells) if heading(cell) in words), None)


def _with_fullest_dice(header: Line, lines: list[Line], notes: list[str]) -> tuple[Line, list[Line]]:
    """Of several columns of rolls, such as `B: d4` and `X: d%`, the one that has a number in every row."""
    rolled = list(takewhile(lambda column: _has_rolls(header, lines, column), range(len(header.cells) - 1)))
    full = next((column for column in rolled if all(is_span(line.cell(column)) for line in lines)), 0)
    if not full:
        return header, lines
    notes.append(f"It is rolled by {header.cell(full)}, the column that covers every row.")
    header, *lines = (
        Line(each.where, (each.cell(full), *each.cells[len(rolled) :])) for each in (header, *lines)
    )
    return header, lines


def _has_rolls(header: Line, lines: Sequence[Line], column: int) -> bool:
    cells = (line.cell(column).strip("-–—") for line in lines)
    return bool(split_dice(header.cell(column))[0]) and all(map(is_span, filter(None, cells)))


def _without_subheadings(lines: list[Line], notes: list[str]) -> list[Line]:
    rows = [line for line in lines if len(line.cells) > 1 or not line.cell(0)[0].isalpha()]
    if not rows or len(rows) == len(lines) or len(lines[-1].cells) == 1:
        return lines
    notes.append("Rows with only a heading in them were left out.")
    return rows


def _with_one_roll_column(header: Line, lines: list[Line]) -> tuple[Line, list[Line]]:
    """Columns `from` and `to` become one of ranges."""
    at = _column(header, headings.LOW)
    if at is None or heading(header.cell(at + 1)) not in headings.HIGH:
        return header, lines

    def merged(line: Line, cell: str) -> Line:
        return Line(line.where, (*line.cells[:at], cell, *line.cells[at + 2 :]))

    return merged(header, "roll"), [
        merged(line, "-".join(filter(None, line.cells[at : at + 2]))) for line in lines
    ]


def _roll_column(header: Line, lines: Sequence[Line]) -> int | None:
    named = [column for column, cell in enumerate(header.cells) if is_roll_heading(cell)]
    if named[:1] == [0] and len(header.cells) > 1:
        return 0
    first_is_weight = heading(header.cell(0)) in headings.WEIGHT or lines[0].cell(0).endswith("%")
    for column in [*named, *([] if first_is_weight or len(header.cells) == 1 else [0])]:
        if 2 * sum(is_span(line.cell(column)) for line in lines) >= len(lines):
            return column
    return None


def _picking(roll_heading: str) -> Picking:
    if "chance each" in roll_heading.lower():
        return "chance each"
    return "overlapping" if "overlapping" in roll_heading.lower() else "one"


def _mostly_weights(lines: Sequence[Line], column: int) -> bool:
    """As a column of `3 lb` or of `rare` is not."""
    return 2 * sum(bool(_WEIGHT.fullmatch(line.cell(column))) for line in lines) >= len(lines)


def _weight(line: Line, column: int | None, most: int = 1_000_000) -> Fraction:
    found = _WEIGHT.fullmatch(line.cell(column) or "1")
    if not found or (weight := Fraction(found[1].replace(",", "."))) > most:
        raise line.refusal(f"I cannot read {quoted(line.cell(column))} as a weight or a chance.")
    return weight


def _weighed(lines: Sequence[Line], column: int | None, dice: str, notes: list[str]) -> list[Span]:
    """Spans as wide as the weights, which are all 1 where there is no column of them."""
    weights = [_weight(line, column) for line in lines]
    scale = Fraction(lcm(*(weight.denominator for weight in weights)))
    if sum(weights) * scale > limits.SIDES:
        scale /= gcd(*(int(weight * scale) for weight in weights))
    widths = [int(weight * scale) for weight in weights]
    if not 0 < sum(widths) <= limits.SIDES:
        raise Refusal(
            f"As whole numbers the weights must add up to from 1 to {limits.SIDES:,}, not {sum(widths):,}."
        )
    if column is not None:
        notes.append(
            "The weights became ranges." + (" Rows that weigh 0 were left out." if 0 in widths else "")
        )
    is_digits = dice in DIGIT_DICE.values()
    if is_digits and len(totals := list(ways_of(read_formula(dice)))) == len(lines) and column is None:
        return [Span(total, total, line) for total, line in zip(totals, lines, strict=True)]
    below = read_formula(dice).bounds()[0] - 1 if dice and not is_digits else 0
    return [
        Span(below + top - width + 1, below + top, line)
        for line, width, top in zip(lines, widths, accumulate(widths), strict=True)
        if width
    ]


def _with_counts_undated(line: Line, header: Line, kept: Sequence[int], notes: list[str]) -> Line:
    """Under a heading such as `No.`, the date `4-Jan` was once 1-4."""
    cells = list(line.cells)
    for column in kept:
        if dates.is_date(line.cell(column)) and is_count_heading(header.cell(column)):
            cells[column] = spell_span(*dates.ranges_behind(cells[column])[0])
            notes.append(dates.PUT_BACK)
    return Line(line.where, tuple(cells))


def _row(span: Span, kept: Sequence[int], width: int) -> OwnRow:
    cells = [span.line.cell(column) for column in kept]
    # Cells past the last column come of commas that were not in quotation marks.
    cells[-1] = ", ".join(filter(None, [cells[-1], *span.line.cells[max(width, kept[-1] + 1) :]]))
    if not any(cells):
        raise span.line.refusal("it has no result.")
    if len(cells[-1]) > limits.NOTE_LENGTH:
        raise span.line.refusal(f"a cell can have at most {limits.NOTE_LENGTH:,} characters.")
    return OwnRow(span.low, span.high, tuple(cells))
