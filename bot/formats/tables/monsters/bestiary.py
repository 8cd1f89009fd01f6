"""A sheet as a bestiary. Stat blocks and records come this way too, as the rows of one."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse

from bot.formats.tables.headings import heading, is_roll_heading
from bot.formats.tables.monsters.cells import Cells, StatReader, is_nothing
from bot.formats.tables.monsters.conventions import Conventions, conventions_of
from bot.formats.tables.monsters.labels import IGNORED, LABELS, STAT_BLOCKS, Stats, squeezed
from bot.formats.tables.sheet import PREAMBLE, Line, Sheet, check_width, quoted, rows_under
from bot.rules import Creature, Refusal, either, fold, limits, noun
from bot.rules.fight.attacks import NO_ATTACKS
from bot.rules.material.monsters import ImportFigures, as_spoken, irregular_plural
from bot.rules.tables import Table, rows_as

_STATS = {"hd", "ac", "morale", "number", "move", "lair"}
_LACKING = {
    "number": "no number appearing, so they come alone",
    "lair": "no % in lair, so they keep no hoard",
}

_UNCHECKED = {"led", "chainmail", "attacks_bx", "stars", "regains", "casts", "wits"}  # no reader reads these
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?E\+0[0-9]")  # as a spreadsheet may show a whole number
_ATTACK_BONUS = re.compile(r"[a-z)] \(?(\+[0-9]{1,2})(?: \(|,)", re.IGNORECASE)  # "1 claw +2 (1d6)"
_BEYOND_DICE = re.compile(r"\+ ?[a-z]|\+ ?[0-9]+-| or ", re.IGNORECASE)
_AS_PRINTED = "Attacks in full: "
_ONLY_HURT = r"(?:only (?:be )?(?:harmed|hurt|hit|damaged)|(?:harmed|hurt|hit|damaged) only) by [^.;]{0,30}?"
_EACH_ROUND = r"\b([0-9]{1,2}) ?(?:hp|hit points?) (?:per|a|each|every) round"
# What a monster's specials may say that the bot can apply: the words, the field and its value.
_APPLIED = [
    (r"(?:^|; )undead(?:[:;,.]|$)", "undead", "hd"),
    (rf"{_ONLY_HURT}silver", "hurt_by", "silver, magic"),
    (rf"{_ONLY_HURT}(?:magic|\+1)|(?:\+1 or better|magic) weapons? to hit", "hurt_by", "magic"),
    (rf"{_ONLY_HURT}fire", "hurt_by", "fire"),
    (rf"regenerat[^;]{{0,100}}?{_EACH_ROUND}", "regains", r"\1"),
    (r"(?:^|; )[\w ]{1,20}: immune to morale", "morale", "12"),
]


def read_monster(typed: Stats, known: Cells | None, reader: StatReader, *, is_ours: bool) -> Cells:
    """One that is `known` keeps what is left unsaid. In our own export, every cell is as it is meant."""
    if not (typed := _gathered(typed))["name"]:
        raise Refusal("that monster has no name. Put one before its figures.")
    name = limits.tidy_name(typed.pop("name"), "A monster's name")
    kind, attacks, damage = typed.pop("type", ""), typed.pop("attacks", None), typed.pop("damage", "")
    cells = dict(known) if known else _named(name)
    if is_ours and attacks is not None:
        cells["attacks"] = attacks
    else:
        cells |= _attacks(attacks or "", damage, reader)
    for field, cell in typed.items():
        is_unchanged = known and cell == known.get(field) and (is_ours or field != "ac")
        if field != "standing" and not is_unchanged:
            cells |= _read_cell(field, cell, reader, is_ours=is_ours)
    if not is_ours:
        _apply_specials(typed, cells)
        _keep_in_full(", ".join(filter(None, (attacks, damage))), cells)
    if "undead" in kind.lower() and not cells.get("undead"):
        cells["undead"] = "hd"
    if not cells.get("hd"):
        raise Refusal("it has no Hit Dice. Give it some, labelled HD.")
    if not cells.get("morale"):
        cells["morale"] = usual = str(reader.figures.morale)
        reader.assumed.setdefault("morale", f"Those with no morale, such as {name}, have {usual}.")
    if any(typed.get(field) for field in _UNCHECKED):
        _check(cells)
    return cells


def _gathered(typed: Stats) -> Stats:
    """With each figure under one field, however many a book has for it."""
    typed = dict(typed)
    if (level := typed.pop("level", "")) and not typed.get("hd"):
        typed["hd"] = level
    if any(specials := [typed.pop(field, "") for field in ("special_attacks", "defences")]):
        typed["special"] = "; ".join(filterfalse(is_nothing, [*specials, typed.get("special", "")]))
    if not typed.get("bonus") and (found := _ATTACK_BONUS.search(typed.get("attacks", ""))):
        typed["bonus"] = found[1]
    for spare, field in (("aac", "ac"), ("bonus", "thac0")):
        if typed.get(field) or is_nothing(typed.get(spare, "")):
            typed.pop(spare, None)
    return typed


def _named(name: str) -> Cells:
    if name.count(", ") != 1:
        return {"name": name, "plural": irregular_plural(name)}
    spoken = as_spoken(name)
    return {"name": name, "plural": noun(2, spoken, irregular_plural(spoken)), "aliases": spoken}


def _attacks(attacks: str, damage: str, reader: StatReader) -> Cells:
    """A referee's serve under both editions."""
    if any(given := ["" if is_nothing(cell) else cell for cell in (attacks, damage)]):
        return {"attacks_bx": ""} | reader.attacks(*given)
    return {"attacks": NO_ATTACKS, "attacks_bx": ""} if fold(attacks) in ("none", "nil") else {}


def _read_cell(field: str, cell: str, reader: StatReader, *, is_ours: bool) -> Cells:
    if is_nothing(cell) and (field, cell) != ("attacks_bx", NO_ATTACKS):
        return {field: ""} if is_ours or (cell and field not in ("hd", "morale")) else {}
    read: Callable[[str], Cells] | None = getattr(reader, field, None)
    if read and not (is_ours and field == "ac" and cell.isdigit()):
        return read(f"{float(cell):.0f}" if _EXPONENT.fullmatch(cell) else cell)
    return {field: limits.tidy_name(cell, "A plural") if field == "plural" else cell}


def _apply_specials(typed: Stats, cells: Cells) -> None:
    for words, field, value in _APPLIED if typed.get("special") else ():
        is_unsaid = not typed.get(field) and (field == "morale" or not cells.get(field))
        if is_unsaid and (found := re.search(words, typed["special"], re.IGNORECASE)):
            cells[field] = found.expand(value)


def _keep_in_full(attacks: str, cells: Cells) -> None:
    """Attacks that say more than the bot rolls are kept as a special."""
    if _BEYOND_DICE.search(attacks):
        specials = filter(None, cells.get("special", "").split("; "))
        others = (each for each in specials if not each.startswith(_AS_PRINTED))
        cells["special"] = "; ".join([*others, _AS_PRINTED + attacks.replace(";", ",")])


def _check(cells: Cells) -> None:
    row = tuple(cells.values())
    try:
        rows_as(Creature)(
            Table(name="x", title="", source="", standing="house", columns=tuple(cells), rows=(row,))
        )
    except Refusal as refusal:
        raise Refusal(refusal.message.partition(": ")[2]) from refusal


def is_bestiary(sheet: Sheet) -> bool:
    """Whether it has names and stats. With a column of rolls too, it is an encounter table."""
    at, indexes = _find_header(sheet)
    fields = indexes.keys()
    has_level = {"name", "level"} <= fields and fields & {"ac", "aac"} and fields & {"move", "attacks"}
    has_stats = len(_STATS & fields) > 2 or {"name", "hd"} <= fields or bool(has_level)
    return has_stats and not is_roll_heading(sheet.lines[at].cell(0))


def read_monsters(
    sheet: Sheet, known: Mapping[str, Cells], figures: ImportFigures, notes: list[str], left_out: list[str]
) -> list[tuple[str, Cells]]:
    """Where each monster is, and its cells. The faults of other rows go in `left_out`."""
    at, indexes = _find_header(sheet)
    header, lines = sheet.lines[at], rows_under(sheet, at)
    if "name" not in indexes:
        raise Refusal(
            "A bestiary needs a header with at least Name and HD.", hint="/table export table:bestiary"
        )
    rows = [{field: line.cell(index) for field, index in indexes.items()} for line in lines]
    # In our own export every cell is as it is meant, the empty ones too.
    is_ours = "standing" in indexes and "led" in indexes
    reader, shared = StatReader(figures), Conventions() if is_ours else conventions_of(rows)
    monsters: dict[str, tuple[str, Cells]] = {}
    faults = []
    for line, typed in zip(lines, rows, strict=True):
        name, assumed = typed["name"], dict(reader.assumed)
        if not sheet.labelled and ((len(line.filled) == 1 and len(indexes) > 2) or fold(name) == "total"):
            reader.assumed.setdefault("heading", f"Headings and totals, such as {line.where}, were left out.")
            continue
        # Stat blocks that were pasted together may come from different books.
        reader.conventions = conventions_of([typed]) if sheet.form == STAT_BLOCKS else shared
        key = next((each for each in (fold(name), fold(name).removesuffix("s")) if each in known), fold(name))
        try:
            check_width(line, header)
            if key in monsters:
                raise line.refusal(f"{quoted(name)} is on {monsters[key][0]} too. Keep one of them.")
            monsters[key] = line.where, read_monster(typed, known.get(key), reader, is_ours=is_ours)
        except Refusal as refusal:
            fault = f"{name[: limits.NAME_LENGTH]}: {refusal.message}".removeprefix(": ")
            is_placed = refusal.message.lower().startswith(line.where)
            faults.append(refusal.message if is_placed else line.refusal(fault).message)
            reader.assumed = assumed
    if not monsters:
        raise Refusal(faults[0] if faults else "That bestiary has a header and no monsters.")
    left_out += faults
    notes += reader.assumed.values()
    notes += _column_notes(header, indexes, [cells for _, cells in monsters.values()])
    return list(monsters.values())


def _find_header(sheet: Sheet) -> tuple[int, dict[str, int]]:
    found = [(at, _indexes(line)) for at, line in enumerate(sheet.lines[:PREAMBLE])]
    return max(found, key=lambda header: len(header[1]))


def _indexes(header: Line) -> dict[str, int]:
    # A heading may carry its unit or its other form in brackets: "Move (ft)", "AC [AAC]".
    found = {squeezed(re.split(r"[(\[]", cell)[0]): index for index, cell in enumerate(header.cells)}
    found |= {squeezed(cell): index for index, cell in enumerate(header.cells)}
    indexes = {
        field: next((found[each] for name in names if (each := name.replace(" ", "")) in found), None)
        for field, names in LABELS.items()
        if field not in IGNORED
    }
    if indexes["name"] is None and indexes["hd"] and heading(header.cell(0)) in ("", "type"):
        indexes["name"], indexes["type"] = 0, indexes["type"] or None
    if indexes["number"] == 0 and heading(header.cell(0)) == "no":
        indexes["number"] = None  # it numbers the rows
    return {field: index for field, index in indexes.items() if index is not None}


def _column_notes(header: Line, indexes: Mapping[str, int], monsters: Sequence[Cells]) -> list[str]:
    notes = []
    for field, words in _LACKING.items():
        if field not in indexes and not all(monster.get(field) for monster in monsters):
            notes.append(f"It gives {words}.")
    used = set(indexes.values())
    if extra := [cell[:40] for index, cell in enumerate(header.cells) if cell and index not in used]:
        notes.append(f"Columns left out: {either(extra, 'and')}.")
    return notes
