"""What an uploaded file or table seems to be, and what could be done with it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from bot.engine import Game, Refusal
from bot.formats.dungeons.reading import is_dungeon
from bot.formats.export import is_export
from bot.formats.maps.reading import read_map
from bot.formats.tables.monsters.bestiary import is_bestiary
from bot.formats.tables.monsters.labels import CORE, field_of
from bot.formats.tables.rolled.alternatives import place_in
from bot.formats.tables.rolled.house import with_all_columns
from bot.formats.tables.sheet import Sheet
from bot.formats.text import decode
from bot.play.atlas import grid_of
from bot.play.material.catalogue import LISTINGS, MOST_TABLES, call_graph, shipped_names
from bot.play.material.managing import SetTable
from bot.rules import BESTIARY, Dice, either, first_few, fold, limits
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.own_tables import OwnRow, OwnTable, TableRoller, reached_from

_ENCOUNTERS = re.compile("encounter|wander|monster", re.IGNORECASE)
_SAMPLE = _MOST_NAMED = 20
_MOST_SEARCHED = 100_000  # characters, in a whole import

OtherKind = Literal["campaign", "dungeon", "map"]

_TELLING_COLUMNS = 4  # so many columns, all a shipped table's, are no coincidence
# What browsers and spreadsheets add to a file's name: "reaction (1)", "Copy of reaction - Sheet1".
_COPY = re.compile(r"^copy of | \(?(?:[0-9]{1,2}|copy|edited|sheet ?1)\)?$")
_HEX_LINE = re.compile(r'^"?(?:-?[0-9]{2}\.?-?[0-9]{2}|[0-9]{3}\.[0-9]{3})"?[ \t,;]', re.MULTILINE)
_FIGURE = re.compile(r"\b(AC|HD|HP|ML|THAC0)[ :=]*[-0-9]", re.IGNORECASE)
_TABLE_LINE = re.compile(r'^"?0*[12]\b(?!\.[0-9])', re.MULTILINE)


def other_kind(game: Game, data: bytes) -> OtherKind | None:
    """What a file is, if it is plainly for another command."""
    if is_export(data):
        return "campaign"
    if len(data) > limits.TABLE_FILE_BYTES or data.startswith(b"PK"):
        return None
    try:
        text = decode(data)
    except Refusal:
        return None
    if is_dungeon(text):
        return "dungeon"
    return "map" if _HEX_LINE.search(text) and not _TABLE_LINE.search(text) and is_map(game, data) else None


def is_map(game: Game, data: bytes) -> bool:
    """Whether a file reads as a map, with terrain in most of its hexes."""
    try:
        hexes = read_map(data, grid_of(game)).hexes.values()
    except Refusal:
        return False
    placed = sum(bool(entry.terrain) for entry in hexes)
    # A long list may have one row that starts with a number and mentions a hill.
    return 2 * placed > len(hexes) and 10 * placed > min(data.count(b"\n"), 100)


def shipped_meant(game: Game, sheet: Sheet, labels: list[str], *, named: bool) -> str | None:
    """The shipped table that a sheet is meant to replace or extend, if any."""
    known = shipped_names(game)
    folded = [fold(label) for label in labels]
    called = next((known[label] for label in folded if label in known), None)
    whole = [] if sheet.labelled else with_all_columns(sheet, game.book.shipped.values())
    if called in whole:
        return called
    if not named:
        copied = (known.get(_COPY.sub("", label)) for label in folded)
        telling = [name for name in whole if len(game.book.shipped[name].columns) >= _TELLING_COLUMNS]
        if meant := next((name for name in copied if name in whole), len(telling) == 1 and telling[0]):
            return meant
    return BESTIARY.name if is_bestiary(sheet) else called


def shipped_alike(game: Game, sheet: Sheet) -> str | None:
    """The shipped table whose columns a nameless sheet has, and a good part of whose rows."""
    cells = {fold(cell) for line in sheet.lines for cell in line.cells}

    def likeness(name: str) -> float:
        shipped = {fold(cell) for row in game.book.shipped[name].rows for cell in row}
        telling = {cell for cell in shipped if not cell.replace(" ", "").isdigit()} or shipped
        return len(telling & cells) / len(telling) + len(shipped & cells) / len(shipped | cells)

    best = max(with_all_columns(sheet, game.book.shipped.values()), key=likeness, default=None)
    return best if best and likeness(best) >= 0.75 else None


class Adviser:
    """Looks over one import's tables, once all of them and its monsters are in."""

    def __init__(self, game: Game) -> None:
        self._game, self._graph = game, call_graph(game)
        listings = game.all(LISTINGS.at(), MOST_TABLES)
        self._keys = {listing.key for listing in listings}
        opened = {listing.name for listing in listings if listing.open}
        self._exposed = reached_from(opened, self._graph) - opened
        self._offered: set[tuple[str, int | None]] = set()
        self._characters_left = _MOST_SEARCHED

    def advise(self, table: OwnTable, notes: list[str], column: str) -> list[SetTable]:
        """Adds to the notes, and gives the requests that have it serve the places that it is named for."""
        if called := self._graph[table.name]:
            notes.append(f"It calls {either(called, 'and')}.")
        missing = [key for key in table.calls() if key not in self._keys and not self._game.bestiary.get(key)]
        if missing:
            notes.append(f"No table is called {either(missing[:5])} yet, so that stays as text.")
        if table.name in self._exposed:
            notes.append("An open table calls it, so players will see its results.")
        if table.needs_modifier:
            notes.append(f"Some rows lie past {table.dice}. The modifier of /table roll reaches them.")
        places = [place for place in place_in(column or table.name) if place not in self._offered]
        found = self._search(table, table.rows[:_SAMPLE])
        is_named = (column and places) or _ENCOUNTERS.search(table.name)
        if not is_named and 4 * sum(found) < max(len(found), 1):
            return []
        found += self._search(table, table.rows[_SAMPLE:])
        rows = (row for row, has_one in zip(table.rows, found, strict=False) if not has_one)
        if bare := [table.numbers(row) for row in rows if not self._calls(table, row)]:
            notes.append(f"Rows with no creature that I know: {first_few(bare, _MOST_NAMED)}.")
        if len(found) < len(table.rows):
            notes.append("There was too much to search every row for a creature now.")
        self._offered.update(places)
        return [SetTable(table.name, terrain=terrain, level=level) for terrain, level in places]

    def _calls(self, table: OwnTable, row: OwnRow) -> bool:
        return any(name in self._keys or table.is_called(name) for name in table.calls_in(row))

    def _search(self, table: OwnTable, rows: Sequence[OwnRow]) -> list[bool]:
        """Whether each row has a creature, for as many as there is time for."""
        return [self._has_creature(table, row) for row in rows if self._characters_left > 0]

    def _has_creature(self, table: OwnTable, row: OwnRow) -> bool:
        self._characters_left -= max(len(table.text(row)), 20)
        highest = Dice(lambda sides: sides)
        with suppress(Refusal):
            text = TableRoller(highest, lambda _: None).filled(table, row) if table.endings([row]) else ""
            return find_creatures(text, self._game.bestiary, highest)[1] is not None
        return False


def looks_like_monsters(sheet: Sheet) -> bool:
    """Whether its header, or most of its rows, give the figures of a monster."""
    top = {field_of(cell) for line in sheet.lines[:1] for cell in line.cells}
    rows = [" ".join(line.cells)[: limits.NOTE_LENGTH] for line in sheet.lines[:_SAMPLE]]
    with_figures = sum(len({each.upper() for each in _FIGURE.findall(row)}) > 1 for row in rows)
    return len(top & (CORE | {"hp", "damage"})) > 1 or 2 * with_figures > len(rows)


def is_numbered(sheet: Sheet) -> bool:
    """Whether it has dice, or rows that start with their numbers."""
    return bool(sheet.dice) or all(line.cell(0)[:1].isdigit() for line in sheet.lines[1:_SAMPLE])
