"""A table's column of numbers: reading it, finding its dice, and refusing its gaps and overlaps."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bot.formats.tables import dates
from bot.formats.tables.sheet import Line, quoted
from bot.rules import Refusal, limits
from bot.rules.formula import ways_of
from bot.rules.material.own_tables import DIGIT_DICE
from bot.rules.notation import read_formula
from bot.rules.tables import spell_span

_NUMBER = "[0-9]{1,9}"
_TO = r"(?: ?[-‐‑‒–—−～〜] ?| (?:to|à|bis) | ?\.\. ?|--)"
_UP, _DOWN = r"\+| or (?:more|higher|above)", " or (?:less|lower|below)"
SPAN = rf"(?P<low>{_NUMBER})(?:{_TO}(?P<high>{_NUMBER})|(?P<up>{_UP})|(?P<down>{_DOWN}))?"

_CELL = re.compile(rf"(?:(?P<minus>[-−–])|\+)?{SPAN}(?:[.,]0+|[.):%])?", re.IGNORECASE)
_LIST = re.compile(r"[0-9]{1,3}(?:(?:, ?| or | ?& ?)(?!0+\b)[0-9]{1,2})+")  # "1, 2 or 3", but not "1,00"
_AT_MOST = re.compile(r"(?:≤|<=) ?([-−]?[0-9]+)|([0-9]+)[-–]")
_AT_LEAST = re.compile(r"(?:≥|>=) ?([0-9]+)")
_USUAL_DICE = {
    (count, count * sides): f"{count}d{sides}" for count in (2, 3, 4) for sides in (4, 6, 8, 10, 12, 20)
}
_USUAL_DICE |= {(11, 66): DIGIT_DICE["d66"], (111, 666): DIGIT_DICE["d666"]}


class Span(Struct, frozen=True):
    """The totals that give one row."""

    low: int
    high: int
    line: Line
    is_open: bool = False  # as `9+` is

    def __str__(self) -> str:
        return spell_span(self.low, self.high)


def is_span(cell: str) -> bool:
    """Whether a cell is a roll or a range of them."""
    return bool(_CELL.fullmatch(as_range(cell)) or _LIST.fullmatch(cell) or dates.ranges_behind(cell))


def as_range(cell: str) -> str:
    """`1, 2, 3` is `1-3`, and `≤2` is `2 or less`. Anything else stays as it is."""
    if cell.isdigit():
        return cell
    if _LIST.fullmatch(cell):
        numbers = [int(digits) for digits in re.findall("[0-9]+", cell)]
        is_run = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        return spell_span(numbers[0], numbers[-1]) if is_run else cell
    if found := _AT_MOST.fullmatch(cell):
        return f"{found[1] or found[2]} or less"
    return f"{found[1]}+" if (found := _AT_LEAST.fullmatch(cell)) else cell


def is_usual_run(low: int, high: int) -> bool:
    """Whether some common dice make the totals from `low` to `high`."""
    return low in (0, 1) or (low, high) in _USUAL_DICE


def span_ends(found: re.Match[str], *, first: bool) -> tuple[int, int]:
    """The ends of a match of `SPAN`. Anywhere but at the start, `00` is 100 and `0` is 10."""

    def value(digits: str) -> int:
        return int(digits) or 10 ** len(digits)

    low = int(found["low"]) if first else value(found["low"])
    return low, value(found["high"]) if found["high"] else low


def read_spans(lines: Sequence[Line], column: int, dice: str, notes: list[str]) -> list[Span]:
    """Each line's span, in the order of the lines."""
    lowest, highest = read_formula(dice).bounds() if dice else (1, 0)
    spans: list[Span] = []
    for index, line in enumerate(lines):
        cell = as_range(line.cell(column))
        if _LIST.fullmatch(cell):
            spans += [Span(int(digits), int(digits), line) for digits in re.findall("[0-9]+", cell)]
            continue
        if dates.ranges_behind(cell) and not (cell.isdigit() and int(cell) <= highest):
            expected = spans[-1].high + 1 if spans else lowest if dice else None
            following = lines[index + 1].cell(column) if index + 1 < len(lines) else ""
            spans.append(_undated(line, cell, expected, following))
            notes.append(dates.PUT_BACK)
            continue
        found = _CELL.fullmatch(cell)
        if not found:
            fault = f"I cannot read {quoted(cell)} as" if cell else "it lacks"
            raise line.refusal(f"{fault} a number or a range such as 3-5.")
        low, high = span_ends(found, first=not spans or spans[-1].high < 0)
        if found["minus"]:
            low, high = -low, high if found["high"] else -low
        if high < low:
            raise line.refusal(f"the range {cell} runs backwards.")
        low, high = min(low, lowest) if found["down"] else low, max(high, highest) if found["up"] else high
        spans.append(Span(low, high, line, bool(found["down"] or found["up"])))
    return spans


def _undated(line: Line, cell: str, expected: int | None, following: str) -> Span:
    after = _CELL.fullmatch(following) if not dates.ranges_behind(following) else None
    fitting = [
        (low, high)
        for low, high in dict.fromkeys(dates.ranges_behind(cell))
        if (low <= 3 if expected is None else low == expected)
        and (not after or span_ends(after, first=False)[0] == high + 1)
    ]
    if not fitting:
        raise line.refusal(
            f"{quoted(cell)} looks like a range that a spreadsheet turned into a date, "
            f"and the rows beside it do not settle which. {dates.ADVICE}"
        )
    return Span(*fitting[0], line)


def dice_for(spans: Sequence[Span], stated: str, *, modified: bool = False) -> str:
    """The dice that the spans are rolled with: those stated, or else the ones that they imply."""
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    if (digits := DIGIT_DICE.get(stated.lower(), stated)) in DIGIT_DICE.values():
        # A table that has every number from 1 to 66 is for one die of that many sides.
        plain = f"1d{read_formula(digits).bounds()[1]}"
        return plain if not modified and fits(spans, plain) else digits
    if stated and (modified or (low, read_formula(stated).bounds()) != (0, (1, high + 1))):
        return str(read_formula(stated))
    if (low, high) in _USUAL_DICE:
        return _USUAL_DICE[low, high]
    # Dice that are read from 0, as in 00-99.
    sides, less = (high + 1, "-1") if low == 0 else (high, "")
    limits.within(sides, 1, limits.SIDES, "The sides of a table's die")
    return f"1d{sides}{less}"


def check_cover(
    spans: Sequence[Span], dice: str, *, overlapping: bool = False, modified: bool = False
) -> None:
    """Refuse spans that miss a total or give one twice, or that the dice cannot reach unless `modified`."""
    lowest, highest = read_formula(dice).bounds()
    possible = set(ways_of(read_formula(dice))) if dice in DIGIT_DICE.values() else None
    reach: Span | None = None
    for span in sorted(spans, key=lambda span: span.low):
        expected = reach.high + 1 if reach else lowest
        if not modified and (span.low > highest or span.high < lowest):
            raise span.line.refusal(f"{dice} cannot make {span}. Change the dice or the row.")
        if span.low > expected and not (possible and possible.isdisjoint(range(expected, span.low))):
            raise span.line.refusal(
                f"there is a gap before it. No row covers {spell_span(expected, span.low - 1)}."
            )
        if reach and span.low < expected and not overlapping:
            shared = spell_span(span.low, min(span.high, reach.high))
            raise span.line.refusal(f"{span} overlaps {reach} on {reach.line.where}. Both cover {shared}.")
        reach = span if not reach or span.high > reach.high else reach
    if reach and reach.high < highest:
        missing = spell_span(reach.high + 1, highest)
        raise reach.line.refusal(f"there is a gap after it. No row covers {missing}, which {dice} can make.")


def fits(spans: Sequence[Span], dice: str) -> bool:
    try:
        check_cover(spans, dice)
    except Refusal:
        return False
    return True
