"""A sheet as a bestiary. Stat blocks and records come this way too, as the rows of one."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate, filterfalse, takewhile

from bot.formats.tables.headings import heading, is_roll_heading
from bot.formats.tables.monsters.cells import Cells, StatReader, is_none, is_nothing
from bot.formats.tables.monsters.conventions import of_most, shown_by
from bot.formats.tables.monsters.labels import CORRECTIONS, IGNORED, LABELS, STAT_BLOCKS, Stats, squeezed
from bot.formats.tables.sheet import PREAMBLE, Line, Sheet, check_width, quoted, rows_under
from bot.rules import Creature, Refusal, either, fold, limits, noun, read_hit_dice
from bot.rules.fight.attacks import NO_ATTACKS, USUAL_DAMAGE
from bot.rules.material.attacks_in_text import PrintedAttacks, spell_attacks
from bot.rules.material.monsters import (
    Doubt,
    ImportFigures,
    as_spoken,
    by_other_names,
    doubt_about,
    irregular_plural,
)
from bot.rules.material.specials import read_special
from bot.rules.tables import Table, rows_as

_STATS = {"hd", "ac", "morale", "number", "move", "lair"}
_LACKING = {
    "number": "no number appearing, so they come alone",
    "lair": "no % in lair, so they keep no hoard",
}

_NO_NAME = "that monster has no name. Put one before its figures."
# No reader checks these.
_UNCHECKED = {"led", "chainmail", "attacks", "attacks_bx", "stars", "regains", "casts", "wits"}
_ABILITIES = {"type", "game", "attacks", "damage", "special"}  # read together, but in our own export
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?E\+0[0-9]")  # as a spreadsheet may show a whole number
_ATTACK_BONUS = re.compile(r"[a-z)] \(?(\+[0-9]{1,2})(?: \(|,)", re.IGNORECASE)  # "1 claw +2 (1d6)"
_AS_PRINTED = "Attacks in full: "
_MOST_SPECIALS, _LONGEST_SPECIAL = 50, 300


class MonsterFile:
    """Reads the monsters of one sheet. A cell that cannot be read costs only itself, and leaves a doubt."""

    def __init__(
        self, known: Mapping[str, Cells], shipped: Mapping[str, Cells], figures: ImportFigures
    ) -> None:
        self.doubts: list[Doubt] = []
        self.left_out: list[str] = []
        self._known, self._shipped, self._reader = known, by_other_names(shipped), StatReader(figures)
        self._is_ours = False  # in our own export every cell is as it is meant, the empty ones too

    @property
    def notes(self) -> list[str]:
        """What was assumed of the whole file."""
        return list(self._reader.assumed.values())

    def read(self, sheet: Sheet) -> list[tuple[str, Cells]]:
        """Where each monster is, and its cells. One that is known keeps what is left unsaid."""
        at, indexes = _find_header(sheet)
        header, lines, reader = sheet.lines[at], rows_under(sheet, at), self._reader
        if "name" not in indexes:
            raise Refusal(
                "A bestiary needs a header with at least Name and HD.", hint="/table export table:bestiary"
            )
        rows = [_gathered({field: line.cell(index) for field, index in indexes.items()}) for line in lines]
        self._is_ours, shown = "standing" in indexes and "led" in indexes, list(map(shown_by, rows))
        # Stat blocks that were pasted together may come from different books.
        if rows and not self._is_ours and sheet.form not in (STAT_BLOCKS, CORRECTIONS):
            reader.most = of_most(shown)
        has_hit_dice = any(row.get("hd") for row in rows)
        monsters: dict[str, tuple[str, Cells]] = {}
        for line, typed, reader.own in zip(lines, rows, shown, strict=True):
            name = typed.pop("name")
            is_units = not name and not re.search("[0-9]", "".join(line.cells))
            is_heading = is_units or (len(line.filled) == 1 and len(indexes) > 2) or fold(name) == "total"
            if is_heading and not sheet.labelled:
                reader.assumed.setdefault(
                    "heading", f"Headings and totals, such as {line.where}, were left out."
                )
                continue
            key = next(
                (each for each in (fold(name), fold(name).removesuffix("s")) if each in self._known),
                fold(name),
            )
            try:
                check_width(line, header)
                if key in monsters:
                    raise line.refusal(f"{quoted(name)} is on {monsters[key][0]} too. Keep one of them.")
                if not (name and (has_hit_dice or key in self._known)):
                    raise Refusal("it has no Hit Dice. Give it some, labelled HD." if name else _NO_NAME)
                monsters[key] = (
                    line.where,
                    self._monster(key, name, typed, is_exact=sheet.form == CORRECTIONS),
                )
            except Refusal as refusal:
                fault = f"{name[: limits.NAME_LENGTH]}: {refusal.message}".removeprefix(": ")
                is_placed = refusal.message.lower().startswith(line.where)
                self.left_out.append(refusal.message if is_placed else line.refusal(fault).message)
        if not monsters:
            raise Refusal(
                self.left_out[0] if self.left_out else "That bestiary has a header and no monsters."
            )
        reader.assumed |= {note: note for note in _column_notes(header, indexes, monsters.values())}
        return list(monsters.values())

    def _monster(self, key: str, name: str, typed: Stats, *, is_exact: bool) -> Cells:
        reader, known = self._reader, self._known.get(key)
        kin = {} if self._is_ours else self._shipped.get(key) or self._shipped.get(fold(as_spoken(name)), {})
        cells = dict(known or {**kin, "aliases": "", **_named(limits.tidy_name(name, "A monster's name"))})
        doubts = (
            {}
            if cells.get("hd") or not is_nothing(typed.get("hd", ""))
            else {"hd": "it is given no Hit Dice"}
        )
        for field, cell in typed.items():
            is_unchanged = known and cell == known.get(field) and (self._is_ours or field != "ac")
            is_read_here = field != "standing" and (self._is_ours or field not in _ABILITIES)
            if is_read_here and not is_unchanged:
                try:
                    reader.doubt = ""
                    cells |= self._cell(field, cell)
                except Refusal as refusal:
                    reader.doubt = refusal.message
                doubts |= {field: reader.doubt} if reader.doubt else {}
        cells["hd"] = cells.get("hd") or "1"
        if not self._is_ours:
            typed["attacks"], doubt = self._abilities(typed, cells, {} if is_exact else kin)
            doubts |= {"attacks": doubt} if doubt else {}
        if not cells.get("morale"):
            cells["morale"] = usual = str(reader.figures.morale)
            if "morale" not in doubts:
                reader.assumed.setdefault("morale", f"Those with no morale, such as {name}, have {usual}.")
        self.doubts += (doubt_about(cells, field, typed.get(field, ""), why) for field, why in doubts.items())
        return cells

    def _cell(self, field: str, cell: str) -> Cells:
        if is_nothing(cell) and not (field.startswith("attacks") and cell == NO_ATTACKS):
            return {field: ""} if field not in ("hd", "morale") and (self._is_ours or is_none(cell)) else {}
        read: Callable[[str], Cells] | None = getattr(self._reader, field, None)
        if read and not (self._is_ours and field == "ac" and cell.isdigit()):
            return read(f"{float(cell):.0f}" if _EXPONENT.fullmatch(cell) else cell)
        if field in _UNCHECKED:
            _check(field, cell)
        return {field: limits.tidy_name(cell, "A plural") if field == "plural" else cell}

    def _abilities(self, typed: Stats, cells: Cells, shipped: Cells) -> tuple[str, str]:
        """Read attacks and specials into the cells. Gives the attacks as typed, and any doubt about them."""
        told = [
            each for each in typed.get("special", "").split("; ")[:_MOST_SPECIALS] if not is_nothing(each)
        ]
        for field, value in (each for words in told for each in read_special(words).cells.items()):
            if not typed.get(field) and (field == "morale" or not cells.get(field)):
                cells[field] = value
        if "undead" in typed.get("type", "").lower() and not cells.get("undead"):
            cells["undead"] = "hd"
        given = [
            "" if is_nothing(cell) else cell for cell in (typed.get("attacks", ""), typed.get("damage", ""))
        ]
        printed, doubt = ", ".join(filter(None, given)), ""
        if not printed and is_none(typed.get("attacks", "")):
            given[0] = NO_ATTACKS
        attacks = PrintedAttacks(given[0], given[1], read_hit_dice(cells["hd"]))
        if not (attacks.is_bare and "standing" in cells):  # a known monster keeps its own
            try:
                spelt = spell_attacks(attacks, told, shipped, cells["name"])
                if not ((doubt := attacks.doubt) and shipped):
                    cells |= {"attacks": spelt if printed or spelt != USUAL_DAMAGE else "", "attacks_bx": ""}
            except Refusal as refusal:
                doubt = refusal.message
        in_full = [] if attacks.is_whole and not doubt else [_AS_PRINTED + printed.replace(";", ",")]
        if told or (printed and in_full):
            kept = (shipped if told else cells).get("special", "").split("; ")
            cells["special"] = _fitted(
                told, [each for each in kept if not each.startswith(_AS_PRINTED)], in_full
            )
        return printed or "; ".join(told), doubt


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


def _check(field: str, cell: str) -> None:
    cells = {"name": "x", "hd": "1", "morale": "8", field: cell}
    table = Table(
        name="x", title="", source="", standing="house", columns=(*cells,), rows=((*cells.values(),),)
    )
    try:
        rows_as(Creature)(table)
    except Refusal as refusal:
        raise Refusal(refusal.message.partition(": ")[2]) from refusal


def _fitted(told: list[str], kept: list[str], in_full: list[str]) -> str:
    """Specials cut down to what a stat block has room for. Those that a monster had are never cut."""
    last = "; ".join(filter(None, [*(each for each in kept if each not in told), *map(_opening, in_full)]))
    room = limits.NOTE_LENGTH // 2
    first = takewhile(lambda text: len(text) <= room, accumulate(map(_opening, told), "{}; {}".format))
    return "; ".join(filter(None, [max(first, key=len, default=""), last]))


def _opening(text: str) -> str:
    if len(text) <= _LONGEST_SPECIAL:
        return text
    return text[: text.rfind(". ", 0, _LONGEST_SPECIAL) + 1] or f"{text[:_LONGEST_SPECIAL]}…"


def is_bestiary(sheet: Sheet) -> bool:
    """Whether it has names and stats. With a column of rolls too, it is an encounter table."""
    at, indexes = _find_header(sheet)
    fields = indexes.keys()
    has_level = {"name", "level"} <= fields and fields & {"ac", "aac"}
    has_stats = len(_STATS & fields) > 2 or {"name", "hd"} <= fields or bool(has_level)
    return has_stats and not is_roll_heading(sheet.lines[at].cell(0))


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


def _column_notes(
    header: Line, indexes: Mapping[str, int], monsters: Collection[tuple[str, Cells]]
) -> list[str]:
    notes = []
    for field, words in _LACKING.items():
        if field not in indexes and not all(monster.get(field) for _, monster in monsters):
            notes.append(f"It gives {words}.")
    used = set(indexes.values())
    if extra := [cell[:40] for index, cell in enumerate(header.cells) if cell and index not in used]:
        notes.append(f"Columns left out: {either(extra, 'and')}.")
    return notes
