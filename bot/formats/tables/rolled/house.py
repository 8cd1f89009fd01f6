"""A sheet as a campaign's replacement for a shipped table."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.formats.tables import dates
from bot.formats.tables.headings import heading, is_roll_heading, split_dice
from bot.formats.tables.rolled.own import read_own_table
from bot.formats.tables.rolled.spans import check_cover, dice_for, fits, read_spans
from bot.formats.tables.sheet import PREAMBLE, Line, Sheet, check_rows, check_width, quoted, rows_under
from bot.rules import Refusal, candidates, either, fold
from bot.rules.notation import read_formula
from bot.rules.tables import Table

_COMMENTARY = "meaning"  # no rule reads this column


def padded(table: Table) -> tuple[tuple[str, ...], ...]:
    """A table's rows, each with a cell for every column."""
    return tuple(row + ("",) * (len(table.columns) - len(row)) for row in table.rows)


def as_house(shipped: Table) -> Table:
    """A shipped table, marked as a campaign's own."""
    return replace(shipped, source="This campaign's referee", standing="house", note="", optional=())


def _find_header(sheet: Sheet, shipped: Table) -> tuple[int, list[int | None]]:
    """The line most like the shipped table's header, and where each of its columns is on that line."""
    found = [(index, _indexes(line, shipped)) for index, line in enumerate(sheet.lines[:PREAMBLE])]
    return min(found, key=lambda header: header[1].count(None))


def with_all_columns(sheet: Sheet, tables: Iterable[Table]) -> list[str]:
    """The names of those tables whose every column the sheet has, but for any that may be left out."""
    seen = {_singular(cell) for line in sheet.lines[:PREAMBLE] for cell in line.cells}
    likely = (
        table
        for table in tables
        if all(_singular(column) in seen for column in table.columns[1:] if column not in table.optional)
    )
    return [table.name for table in likely if not _missing(table, _find_header(sheet, table)[1])]


def _missing(shipped: Table, indexes: Sequence[int | None]) -> list[str]:
    found = zip(shipped.columns, indexes, strict=True)
    return [name for name, index in found if index is None and name not in shipped.optional]


def has_some_columns(sheet: Sheet, table: Table) -> bool:
    """Whether a sheet has a table's first column, and at least one more."""
    first, *others = _find_header(sheet, table)[1]
    return first is not None and any(each is not None for each in others)


def read_house_table(
    sheet: Sheet, shipped: Table, notes: list[str], *, in_part: bool = False
) -> tuple[Table, list[str]]:
    """The replacement, with the shipped columns in their order, and where each of its rows came from.

    in_part: it may leave out any columns but the first and one more.
    """
    house = as_house(shipped)
    at, indexes = _find_header(sheet, shipped)
    missing = _missing(shipped, indexes)
    if missing and shipped.dice and len(shipped.columns) == 2:
        return _from_any_table(sheet, house, notes), []
    if missing and missing != [_COMMENTARY] and not (in_part and has_some_columns(sheet, shipped)):
        raise Refusal(
            f"To replace the shipped table {shipped.name}, the header needs {either(missing, 'and')}. "
            "For a table of your own, give it another name.",
            hint=f"/table export table:{shipped.name}",
        )
    header, lines = sheet.lines[at], rows_under(sheet, at)
    check_rows(lines)
    if extra := [cell for index, cell in enumerate(header.cells) if cell and index not in indexes]:
        if in_part and (meant := candidates(extra[0], {fold(name): name for name in missing})):
            raise header.refusal(f"there is no column “{extra[0][:40]}”. Did you mean {either(meant)}?")
        notes.append(f"Columns left out: {', '.join(extra)}.")
    for line in lines:
        check_width(line, header)
    lines = [Line(line.where, tuple(line.cell(index) for index in indexes)) for line in lines]
    if shipped.dice:
        stated = split_dice(header.cell(indexes[0]))[0] or sheet.dice
        dice, lines = _in_rolled_order(lines, stated, shipped.dice, notes)
        house = replace(house, dice=dice)
    return replace(house, rows=_as_shipped(lines, shipped)), [line.where for line in lines]


def _indexes(header: Line, shipped: Table) -> list[int | None]:
    found = {_singular(cell): index for index, cell in reversed(list(enumerate(header.cells)))}
    indexes = [
        header.cells.index(column) if column in header.cells else found.get(_singular(column))
        for column in shipped.columns
    ]
    if shipped.dice and indexes[0] is None:
        rolls = (
            index
            for index, cell in enumerate(header.cells)
            if is_roll_heading(cell) or heading(split_dice(cell)[1]) == heading(shipped.columns[0])
        )
        indexes[0] = next(rolls, None)
    return indexes


def _singular(cell: str) -> str:
    """`Mountains` heads the column `mountain`, and `Wood` the column `woods`."""
    return heading(cell).removesuffix("s")


def _from_any_table(sheet: Sheet, house: Table, notes: list[str]) -> Table:
    own = read_own_table(sheet, house.name, notes)
    if own.picking != "one":
        raise Refusal(f"The table {house.name} must give one result for each roll.")
    lines = [Line("a row", (own.numbers(row), own.text(row))) for row in own.rows]
    return replace(house, dice=own.dice, rows=_as_shipped(lines, house))


def _in_rolled_order(
    lines: Sequence[Line], stated: str, usual: str, notes: list[str]
) -> tuple[str, list[Line]]:
    spans = read_spans(lines, 0, stated or usual, notes)
    is_usual = read_formula(stated or usual) == read_formula(usual) and (stated or fits(spans, usual))
    dice = usual if is_usual else dice_for(spans, stated)
    check_cover(spans, dice)
    ordered = sorted(spans, key=lambda span: span.low)
    return dice, [Line(span.line.where, (str(span), *span.line.cells[1:])) for span in ordered]


def _as_shipped(lines: Sequence[Line], shipped: Table) -> tuple[tuple[str, ...], ...]:
    """The cells, with each word that the shipped column has in the letter case that the rules know."""
    columns = [set(column) for column in zip(*padded(shipped), strict=True)]
    spellings = [{cell.casefold(): cell for cell in sorted(column)} for column in columns]
    for line in lines:
        if dated := next(filter(dates.is_date, line.cells), None):
            raise line.refusal(
                f"a spreadsheet has turned a range into the date {quoted(dated)}. {dates.ADVICE}"
            )
    return tuple(
        tuple(
            cell if cell in column else spelt.get(cell.casefold(), cell)
            for cell, column, spelt in zip(line.cells, columns, spellings, strict=True)
        )
        for line in lines
    )
