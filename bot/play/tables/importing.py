"""/table import and /table paste: working out what a file holds, and keeping it."""

import re

from msgspec import Struct

from bot.engine import Game, Outcome, Refusal, Request, Secret, action
from bot.formats.export import is_export
from bot.formats.maps.reading import read_map
from bot.formats.tables import headings
from bot.formats.tables.files import read_sheets, write_table
from bot.formats.tables.house import with_all_columns
from bot.formats.tables.monsters import is_bestiary
from bot.formats.tables.own import as_exportable, read_own_table, title_of
from bot.formats.tables.sheet import Sheet
from bot.play.atlas.documents import grid_of
from bot.play.tables.catalogue import (
    LISTINGS,
    MOST_TABLES,
    TableListing,
    call_graph,
    missing_calls,
    save_table,
    shipped_names,
)
from bot.play.tables.house import HouseRule, MonstersAdded, add_monsters, replace_shipped
from bot.play.tables.viewing import RowText, row_texts
from bot.rules import limits, names
from bot.rules.bestiary import BESTIARY
from bot.rules.material.own_tables import reached_from
from bot.rules.words import either

_SAMPLE_ROWS = 4
_TELLING_COLUMNS = 4  # so many columns, all a shipped table's, are no coincidence
# What browsers and spreadsheets add to a file's name: "reaction (1)", "Copy of reaction - Sheet1".
_COPY = re.compile(r"^copy of | \(?(?:[0-9]{1,2}|copy|edited|sheet ?1)\)?$")


class ImportTable(Request, frozen=True):
    data: bytes
    filename: str
    name: str = ""


class PasteTable(Request, frozen=True):
    text: str = ""
    name: str = ""


class TableAdded(Struct, frozen=True):
    listing: TableListing
    sample: tuple[RowText, ...]
    replaced: bool


class ImportedSheet(Struct, frozen=True):
    kept: TableAdded | HouseRule | MonstersAdded
    form: str
    notes: list[str]


class TablesImported(Secret, frozen=True):
    readings: tuple[ImportedSheet, ...]


@action(referee=True, bulk=True)
def import_table(game: Game, request: ImportTable) -> Outcome:
    stem, dot, suffix = request.filename.rpartition(".")
    stem = (stem if dot else suffix).replace("_", " ")
    stem = re.sub(r" - Sheet ?1$", "", stem)  # as Google Sheets names a download
    try:
        return _import(game, request.data, suffix.lower(), request.name, stem)
    except Refusal as refusal:
        if is_export(request.data):
            raise Refusal("That is a whole campaign, not a table.", hint="/campaign import") from refusal
        if _is_map(game, request.data):
            raise Refusal(f"{refusal.message} It looks like a map.", hint="/hex import") from refusal
        raise


@action(referee=True, bulk=True)
def paste_table(game: Game, request: PasteTable) -> Outcome:
    return _import(game, request.text.encode(errors="replace"), "", request.name, "")


def _import(game: Game, data: bytes, suffix: str, name: str, stem: str) -> Outcome:
    name = limits.tidy_name(name, "A table's name") if name.strip() else ""
    columns = {headings.heading(column) for table in game.book.shipped.values() for column in table.columns}
    sheets = read_sheets(data, suffix, headings.KNOWN | columns)
    if name and len(sheets) > 1:
        sheets = [sheet for sheet in sheets if names.fold(name) in map(names.fold, _labels(sheet))][:1]
        if not sheets:
            raise Refusal(
                "That file has several tables. Leave name out to import all, or give the name of one."
            )
    readings: list[ImportedSheet] = []
    for sheet in sheets:
        labels = [name] if name else _labels(sheet, stem if len(sheets) == 1 else "")
        try:
            readings.append(_import_sheet(game, sheet, labels, readings, named=bool(name)))
        except Refusal as refusal:
            where = f"In {labels[0]}: " if labels and len(sheets) > 1 else ""
            raise Refusal(where + refusal.message, hint=refusal.hint) from refusal
    _note_calls(game, readings)
    return Outcome(secret=TablesImported(tuple(readings)))


def _is_map(game: Game, data: bytes) -> bool:
    try:
        hexes = read_map(data, grid_of(game)).hexes.values()
    except Refusal:
        return False
    return 2 * sum(bool(entry.terrain) for entry in hexes) > len(hexes)


def _labels(sheet: Sheet, stem: str = "") -> list[str]:
    """What the table might be called, the best first."""
    labels = (title_of(sheet), sheet.label, stem)
    return [
        " ".join(label.split()) for label in labels if names.fold(label) and len(label) <= limits.NAME_LENGTH
    ]


def _import_sheet(
    game: Game, sheet: Sheet, labels: list[str], earlier: list[ImportedSheet], *, named: bool
) -> ImportedSheet:
    notes = list(sheet.notes)
    shipped = _shipped_meant(game, sheet, labels, named=named)
    kept: TableAdded | HouseRule | MonstersAdded
    if shipped == BESTIARY.name:
        kept = add_monsters(game, sheet, notes)
    elif shipped:
        kept = replace_shipped(game, sheet, shipped, notes)
    else:
        name = labels[0] if labels else _unused_name(game)
        taken = {each.kept.listing.key for each in earlier if isinstance(each.kept, TableAdded)}
        kept = _add(game, sheet, _unused_name(game, name) if names.fold(name) in taken else name, notes)
    return ImportedSheet(kept, sheet.form, list(dict.fromkeys(notes)))


def _shipped_meant(game: Game, sheet: Sheet, labels: list[str], *, named: bool) -> str | None:
    known = shipped_names(game)
    folded = [names.fold(label) for label in labels]
    called = next((known[label] for label in folded if label in known), None)
    whole = with_all_columns(sheet, game.book.shipped.values())
    if called in whole:
        return called
    if not named:
        copied = (known.get(_COPY.sub("", label)) for label in folded)
        telling = [name for name in whole if len(game.book.shipped[name].columns) >= _TELLING_COLUMNS]
        if meant := next((name for name in copied if name in whole), len(telling) == 1 and telling[0]):
            return meant
    return BESTIARY.name if is_bestiary(sheet) else called


def _unused_name(game: Game, stem: str = "Table") -> str:
    numbered = (f"{stem[: limits.NAME_LENGTH - 4]} {number}" for number in range(1, MOST_TABLES + 2))
    return next(name for name in numbered if not game.get(LISTINGS.at(names.fold(name))))


def _add(game: Game, sheet: Sheet, name: str, notes: list[str]) -> TableAdded:
    if not names.fold(name):
        raise Refusal("A table's name needs a letter or a number in it.")
    table = read_own_table(sheet, name, notes)
    if write_table(as_exportable(table), "csv", titled=True) is None:
        raise Refusal("With its numbers, that table would pass the limit for a table file. Split it in two.")
    replaced = game.get(LISTINGS.at(names.fold(name))) is not None
    return TableAdded(save_table(game, table), row_texts(table, _SAMPLE_ROWS), replaced)


def _note_calls(game: Game, readings: list[ImportedSheet]) -> None:
    graph = call_graph(game)
    opened = [listing.name for listing in game.all(LISTINGS.at(), MOST_TABLES) if listing.open]
    within_reach = reached_from(opened, graph)
    for reading in readings:
        if isinstance(reading.kept, TableAdded):
            listing = reading.kept.listing
            if called := graph[listing.name]:
                reading.notes.append(f"It calls {either(called, 'and')}.")
            if missing := missing_calls(game, listing):
                reading.notes.append(f"No table is called {either(missing[:5])} yet, so that stays as text.")
            if listing.name in within_reach and not listing.open:
                reading.notes.append("An open table calls it, so players will see its results.")
