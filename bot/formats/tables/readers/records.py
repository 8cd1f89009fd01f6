"""JSON and YAML files: Foundry's roll tables, monsters as records, and plain lists."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct

from bot.formats.tables.markup.html import without_html
from bot.formats.tables.monsters.labels import as_sheet
from bot.formats.tables.monsters.records import find_records
from bot.formats.tables.sheet import Sheet, check_count, check_rows, clean, quoted, tidy_lines
from bot.rules import Refusal
from bot.rules.material.own_tables import AGAIN, DIGIT_DICE, is_dice
from bot.rules.notation import read_formula
from bot.rules.tables import spell_span

_FORM = "a Foundry RollTable"
_Row = tuple[str, int, int, str]  # where it is, its range and its words


class _Result(Struct, rename="camel"):
    type: int | str | None = 0
    text: str | None = None
    name: str | None = None
    description: str | None = None
    range: list[int | None] | None = None
    weight: float | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None


class _RollTable(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None
    flags: dict[str, object] | None = None


def read_foundry(record: Mapping[str, object]) -> Sheet:
    """Read one RollTable. If it cannot be read, its sheet carries the fault."""
    title = clean(name) if isinstance(name := record.get("name"), str) else ""
    try:
        return _sheet(msgspec.convert(record, _RollTable, strict=False), title)
    except msgspec.ValidationError as error:
        fault = f"That is not a Foundry RollTable: {str(error).replace('`', '')}."
    except Refusal as refusal:
        fault = refusal.message
    return Sheet(form=_FORM, lines=(), title=title, fault=fault)


def _sheet(table: _RollTable, title: str) -> Sheet:
    check_rows(table.results)
    results = {f"result {number}": result for number, result in enumerate(table.results, 1)}
    # Under any other name, a table that rolls on itself must still do so.
    words = {where: _words(each).replace(f"[{title}]", f"[{AGAIN}]") for where, each in results.items()}
    ranged = [
        (where, min(ends), max(ends), words[where])
        for where, each in results.items()
        if (ends := [end for end in each.range or () if end is not None])
    ]
    ose = (table.flags or {}).get("ose")
    is_treasure = isinstance(ose, dict) and ose.get("treasure")
    dice = ""
    notes: list[str] = []
    if is_treasure or not ranged:
        column = "roll (1d100, chance each)" if is_treasure else "weight"
        rows = [
            (at, (f"{1 if each.weight is None else each.weight:g}", words[at]))
            for at, each in results.items()
        ]
    else:
        dice, ranged = _as_rolled(clean(table.formula or ""), ranged, notes)
        if left_out := len(results) - sum(where in results for where, *_ in ranged):
            notes.append(f"Results that its dice cannot reach were left out: {left_out:,}.")
        overlaps = any(b[1] <= a[2] for a, b in pairwise(ranged))
        column = "roll (overlapping)" if overlaps else "roll"
        rows = [(where, (spell_span(low, high), text)) for where, low, high, text in ranged]
    lines = tidy_lines([("the header", (column, "result")), *rows])
    return Sheet(form=_FORM, lines=lines, title=title, dice=dice, headed=True, notes=tuple(notes))


def _as_rolled(dice: str, rows: list[_Row], notes: list[str]) -> tuple[str, list[_Row]]:
    """The dice and rows that give Foundry's odds. It rolls again on a total that has no result."""
    rows = sorted(rows, key=lambda row: row[1])
    dice = f"1{dice}" if dice.lower() in DIGIT_DICE else dice  # there a d66 has 66 sides
    if dice and not is_dice(dice) and not re.fullmatch("[0-9]{1,4}", dice):
        raise Refusal(f"I cannot roll the table's formula, {quoted(dice)}. Change it to plain dice.")
    lowest, highest = read_formula(dice).bounds() if dice else (rows[0][1], max(row[2] for row in rows))
    rows = [row for row in rows if row[1] <= highest and row[2] >= lowest]
    if not rows:
        raise Refusal(f"The table's formula, {quoted(dice)}, reaches none of its results.")
    if lowest == highest:
        return "1d1", [(where, 1, 1, text) for where, _, _, text in rows]
    if (top := max(row[2] for row in rows)) < highest and re.fullmatch("1?d[0-9]+", dice.lower()):
        notes.append(
            f"Its formula is {dice}, but its rows end at {top}. Foundry rolls again, so it is 1d{top}."
        )
        dice, highest = f"1d{top}", top
    gaps, expected = [], lowest
    for _, low, high, _ in [*rows, ("", highest + 1, highest + 1, "")]:
        gaps += [("a gap", expected, low - 1, f"[{AGAIN}]")] if low > expected else []
        expected = max(expected, high + 1)
    if gaps:
        notes.append(f"On a total with no result, such as {gaps[0][1]}, it rolls again as Foundry does.")
    return dice, sorted(rows + gaps, key=lambda row: row[1])


def _words(result: _Result) -> str:
    name, description = without_html(result.text or result.name or ""), without_html(result.description or "")
    source = f"{result.collection} {result.document_collection} {result.document_uuid}"
    # A link names its document's type. One from before that has only its compendium's name to go by.
    is_table = "RollTable" in source or (not result.document_uuid and re.search(r"(?i)\.[\w-]*table", source))
    if name and is_table and result.type not in (0, "0", "text"):
        return f"[{name}]"
    return ": ".join(dict.fromkeys(part for part in (name, description) if part)) or "nothing"


def read_records(documents: object, form: str) -> list[Sheet]:
    """Read decoded JSON or YAML as monsters, roll tables or plain lists."""
    records = find_records(documents)
    tables = [record for record, stats in records if not stats]
    check_count(tables)
    monsters = [(f"monster {number}", stats) for number, (_, stats) in enumerate(records, 1) if stats]
    sheets = [*as_sheet(monsters, f"monsters in {form}"), *map(read_foundry, tables)]
    if not (sheets := sheets or _lists(documents, f"a list in {form}")):
        raise Refusal(f"That {form} is not a Foundry RollTable, a list, or monsters with names and Hit Dice.")
    return sheets


def _lists(documents: Any, form: str) -> list[Sheet]:  # noqa: ANN401
    """A list of results, or several by name."""
    named = documents[0] if len(documents) == 1 else None
    named = named if isinstance(named, dict) else {"": named}
    if not all(
        isinstance(rows, list) and all(isinstance(row, str) for row in rows) for rows in named.values()
    ):
        return []
    check_count(named)
    grids = {
        name: tidy_lines((f"row {number}", [row]) for number, row in enumerate(["result", *rows]))
        for name, rows in named.items()
    }
    return [Sheet(form=form, lines=lines, title=clean(name), headed=True) for name, lines in grids.items()]
