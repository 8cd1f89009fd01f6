"""RollTable JSON, as every version of Foundry VTT exports it."""

import html
import re
from itertools import pairwise

import msgspec
from msgspec import Struct

from bot.formats.tables.sheet import Sheet, clean, quoted, tidy_lines, too_many_rows
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.material.own_tables import is_dice
from bot.rules.notation import read_formula
from bot.rules.tables import spell_span

_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sup|sub)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINK = re.compile(r"@(\w{1,20}\[[^\[\]]{0,300}\])(?:\{([^{}]{0,200})\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,12} )?([^\[\]#]{1,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?"
)


class _Result(Struct, rename="camel"):
    type: int | str | None = 0
    text: str | None = None
    name: str | None = None
    description: str | None = None
    range: tuple[int, int] | None = None
    weight: float | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None


class _RollTable(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None
    flags: dict[str, object] | None = None


def read_foundry(text: str) -> list[Sheet]:
    try:
        tables = msgspec.json.decode(text, type=_RollTable | list[_RollTable], strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That JSON is not a Foundry RollTable: {str(error).replace('`', '')}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        byte = re.search(r"byte ([0-9]+)", str(error))
        line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        raise Refusal(
            f"Line {line}: the JSON is broken or cut short. Export it from Foundry again."
        ) from error
    return [_sheet(table) for table in (tables if isinstance(tables, list) else [tables])]


def _sheet(table: _RollTable) -> Sheet:
    if len(table.results) > limits.TABLE_ROWS:
        raise too_many_rows()
    results = {f"result {number}": result for number, result in enumerate(table.results, 1)}
    ranges = {where: result.range for where, result in results.items() if result.range}
    ose = (table.flags or {}).get("ose")
    is_treasure = isinstance(ose, dict) and ose.get("treasure")
    dice, notes = "", []
    if is_treasure or not ranges:
        column = "roll (1d100, chance each)" if is_treasure else "weight"
        cells = {where: f"{1 if each.weight is None else each.weight:g}" for where, each in results.items()}
    else:
        dice = clean(table.formula or "")
        if dice and not is_dice(dice):
            raise Refusal(f"I cannot roll the table's formula, {quoted(dice)}. Change it to plain dice.")
        if dice:
            lowest, highest = read_formula(dice).bounds()
            beyond = {where for where, (low, high) in ranges.items() if low > highest or high < lowest}
            results = {where: result for where, result in results.items() if where not in beyond}
            notes = [f"Results that {dice} cannot reach were left out: {len(beyond):,}."] if beyond else []
        overlaps = any(b[0] <= a[1] for a, b in pairwise(sorted(ranges.values())))
        column = "roll (overlapping)" if overlaps else "roll"
        cells = {where: spell_span(*span) for where, span in ranges.items()}
    rows = [(where, (cells.get(where, ""), _words(result))) for where, result in results.items()]
    return Sheet(
        form="a Foundry RollTable",
        lines=tidy_lines([("the header", (column, "result")), *rows]),
        title=clean(table.name or ""),
        dice=dice,
        headed=True,
        notes=tuple(notes),
    )


def _words(result: _Result) -> str:
    name, description = _plain(result.text or result.name or ""), _plain(result.description or "")
    source = f"{result.collection} {result.document_collection} {result.document_uuid}"
    is_link = result.type not in (0, "0", "text")
    if name and is_link and "table" in source.lower():
        return f"[{name}]"
    return ": ".join(dict.fromkeys(part for part in (name, description) if part)) or "nothing"


def _plain(markup: str) -> str:
    def link(found: re.Match[str]) -> str:
        label = found[2] or found[1].partition("[")[2].removesuffix("]").rpartition(".")[2]
        return f"[{label}]" if "RollTable" in found[1] else label

    # Python refuses to read a number of thousands of digits, even in an entity.
    text = html.unescape(re.sub(r"&#[0-9]{8,}", "", _TAG.sub(" ", _INLINE_TAG.sub("", markup))))
    return clean(_INLINE_ROLL.sub(lambda roll: f"[{roll[1].strip()}]", _LINK.sub(link, text)))
