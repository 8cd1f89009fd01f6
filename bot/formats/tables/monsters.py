"""A sheet as a bestiary."""

import re
from collections.abc import Mapping, Sequence

from bot.formats.tables.headings import MONSTER, heading, is_roll_heading
from bot.formats.tables.sheet import PREAMBLE, Line, Sheet, check_width, quoted, rows_under
from bot.formats.tables.stats import Cells, StatReader, is_nothing
from bot.rules import limits
from bot.rules.combat.attacks import NO_ATTACKS
from bot.rules.errors import Refusal
from bot.rules.material.monsters import ImportFigures, as_spoken, irregular_plural
from bot.rules.names import fold
from bot.rules.words import either, noun

_STATS = {"hd", "ac", "morale", "number", "move", "lair"}
_BEYOND_DICE = re.compile(r"\+ ?[a-z]|\+ ?[0-9]+-| or ", re.IGNORECASE)
_AS_PRINTED = "Attacks in full: "
_PRINTED = _STATS | {"fly", "swim", "alignment", "undead", "thac0", "saves_as", "xp", "hurt_by"}


def is_bestiary(sheet: Sheet) -> bool:
    """Whether it has names and stats. With a column of rolls too, it is an encounter table."""
    at, indexes = _find_header(sheet)
    stats = _STATS & set(indexes)
    is_rolled = any(is_roll_heading(cell) for cell in sheet.lines[at].cells[:1])
    return (len(stats) > 2 or {"name", "hd"} <= set(indexes)) and not is_rolled


def read_monsters(
    sheet: Sheet, known: Mapping[str, Cells], figures: ImportFigures, notes: list[str]
) -> list[tuple[str, Cells]]:
    """Where each monster is, and its cells. One that is `known` keeps what the sheet leaves unsaid."""
    at, indexes = _find_header(sheet)
    header, lines = sheet.lines[at], rows_under(sheet, at)
    if "name" not in indexes:
        raise Refusal(
            "A bestiary needs a header with at least Name and HD.", hint="/table export table:bestiary"
        )
    reader = StatReader(
        figures,
        *([line.cell(indexes.get(field)) for line in lines] for field in ("move", "ac")),
        to_hit_is_bonus=not heading(header.cell(indexes.get("thac0"))).startswith("thac"),
    )
    # In our own export every cell is as it is meant, the empty ones too.
    is_ours = "standing" in indexes and "led" in indexes
    monsters: dict[str, tuple[Line, Cells]] = {}
    for line in lines:
        check_width(line, header)
        name = line.cell(indexes["name"])
        if (len(line.filled) == 1 and len(indexes) > 2) or fold(name) == "total":
            reader.assumed.setdefault("heading", f"Headings and totals, such as {line.where}, were left out.")
            continue
        if fold(name) in monsters:
            raise line.refusal(f"{quoted(name)} is on {monsters[fold(name)][0].where} too. Keep one of them.")
        typed = {field: line.cell(index) for field, index in indexes.items()}
        try:
            monsters[fold(name)] = (
                line,
                _monster(typed, known.get(fold(name)), reader, figures, is_ours=is_ours),
            )
        except Refusal as refusal:
            raise line.refusal(
                f"{name[: limits.NAME_LENGTH]}: {refusal.message}".removeprefix(": ")
            ) from refusal
    if not monsters:
        raise Refusal("That bestiary has a header and no monsters.")
    notes += [
        *reader.assumed.values(),
        *_column_notes(header, indexes, [each for _, each in monsters.values()]),
    ]
    return [(line.where, cells) for line, cells in monsters.values()]


def _find_header(sheet: Sheet) -> tuple[int, dict[str, int]]:
    found = [(at, _indexes(line)) for at, line in enumerate(sheet.lines[:PREAMBLE])]
    return max(found, key=lambda header: len(header[1]))


def _indexes(header: Line) -> dict[str, int]:
    # A heading may carry its unit or its other form in brackets: "Move (ft)", "AC [AAC]".
    found = {heading(cell.partition("(")[0]): index for index, cell in enumerate(header.cells)}
    found |= {heading(cell): index for index, cell in enumerate(header.cells)}
    indexes = {field: next((found[n] for n in names if n in found), None) for field, names in MONSTER.items()}
    if indexes["name"] is None and indexes["hd"] and heading(header.cell(0)) in ("", "type"):
        indexes["name"], indexes["type"] = 0, indexes["type"] or None
    if indexes["number"] == 0 and heading(header.cell(0)) == "no":
        indexes["number"] = None  # it numbers the rows
    return {field: index for field, index in indexes.items() if index is not None}


def _monster(
    typed: Cells, known: Cells | None, reader: StatReader, figures: ImportFigures, *, is_ours: bool
) -> Cells:
    name = limits.tidy_name(typed.pop("name"), "A monster's name")
    kind = typed.pop("type", "")
    cells = dict(known) if known else _named(name)
    attacks, damage = typed.pop("attacks", None), typed.pop("damage", "")
    cells |= (
        {"attacks": attacks} if is_ours and attacks is not None else _attacks(attacks or "", damage, reader)
    )
    for field, cell in typed.items():
        if field == "standing" or (known and cell == known[field]):
            continue
        if is_nothing(cell) and (field, cell) != ("attacks_bx", NO_ATTACKS):
            if is_ours or (cell and field not in ("hd", "morale")):
                cells[field] = ""
        elif field in _PRINTED:
            cells |= getattr(reader, field)(cell)
        else:
            cells[field] = limits.tidy_name(cell, "A plural") if field == "plural" else cell
    if not is_ours and _BEYOND_DICE.search(printed := ", ".join(filter(None, (attacks, damage)))):
        kept = [
            each for each in cells.get("special", "").split("; ") if each and not each.startswith(_AS_PRINTED)
        ]
        cells["special"] = "; ".join([*kept, f"{_AS_PRINTED}{printed.replace(';', ',')}"])
    if "undead" in kind.lower() and not cells.get("undead"):
        cells["undead"] = "hd"
    if not cells.get("hd"):
        raise Refusal("it has no Hit Dice. Give it some in a column called HD.")
    if not cells.get("morale"):
        cells["morale"] = str(figures.morale)
        reader.assumed.setdefault("morale", f"Those with no morale, such as {name}, have {figures.morale}.")
    return cells


def _attacks(attacks: str, damage: str, reader: StatReader) -> Cells:
    """A referee's serve under both editions."""
    given = ["" if is_nothing(cell) else cell for cell in (attacks, damage)]
    if any(given):
        return {"attacks_bx": ""} | reader.attacks(*given)
    return {"attacks": NO_ATTACKS, "attacks_bx": ""} if fold(attacks) in ("none", "nil") else {}


def _named(name: str) -> Cells:
    spoken = as_spoken(name)
    if name.count(", ") != 1:
        return {"name": name, "plural": irregular_plural(name)}
    return {"name": name, "plural": noun(2, spoken, irregular_plural(spoken)), "aliases": spoken}


def _column_notes(header: Line, indexes: Mapping[str, int], monsters: Sequence[Cells]) -> list[str]:
    notes = []
    lacking = {
        "number": "no number appearing, so they come alone",
        "lair": "no % in lair, so they keep no hoard",
    }
    for field, words in lacking.items():
        if field not in indexes and not all(monster.get(field) for monster in monsters):
            notes.append(f"The sheet gives {words}.")
    if extra := [
        cell[:40] for index, cell in enumerate(header.cells) if cell and index not in indexes.values()
    ]:
        notes.append(f"Columns left out: {either(extra, 'and')}.")
    return notes
