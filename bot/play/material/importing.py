"""/table import and /table paste: working out what a file holds, and keeping it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Question, Refusal, Request, Secret, action, anywhere
from bot.formats.tables.files import read_sheets, write_table
from bot.formats.tables.monsters.bestiary import is_bestiary
from bot.formats.tables.monsters.labels import CORRECTIONS, Stats, as_sheet, field_of, with_name
from bot.formats.tables.rolled.alternatives import split_alternatives
from bot.formats.tables.rolled.house import has_some_columns, with_all_columns
from bot.formats.tables.rolled.own import as_exportable, read_own_table, title_of
from bot.formats.tables.sheet import Sheet, check_count
from bot.play.material.advice import (
    Adviser,
    OtherKind,
    is_map,
    is_numbered,
    looks_like_monsters,
    other_kind,
    shipped_alike,
    shipped_meant,
)
from bot.play.material.catalogue import LISTINGS, MOST_TABLES, TableListing, save_table, shipped_names
from bot.play.material.house import HouseRule, MonstersAdded, add_monsters, replace_shipped
from bot.play.material.managing import SetTable
from bot.play.material.viewing import RowText, row_texts
from bot.rules import BESTIARY, either, fold, limits
from bot.rules.magic.effects import EFFECTS
from bot.rules.material.own_tables import OwnTable

_SAMPLE_ROWS = 4
_CORRECTION = re.compile(r"(.{1,100}?) ?/ ?([\w %]{1,30}): ?(.*)")


class ImportTable(Request, frozen=True):
    data: bytes
    filename: str
    name: str = ""
    anyway: bool = False  # the referee was asked, and says that it is a table of their own


class PasteTable(Request, frozen=True):
    text: str = ""
    name: str = ""


class CorrectMonsters(Request, frozen=True):
    """The referee's answer to an import's doubts: a line for each figure, such as `Bog Hag / AC: 5`."""

    text: str = ""


class TableAdded(Struct, frozen=True):
    listing: TableListing
    sample: tuple[RowText, ...]
    replaced: bool


class ImportedSheet(Struct, frozen=True):
    kept: TableAdded | HouseRule | MonstersAdded
    form: str
    notes: list[str]

    @property
    def is_correction(self) -> bool:
        """Whether it came from Correct, and not from a file."""
        return self.form == CORRECTIONS


class TablesImported(Secret, frozen=True):
    readings: tuple[ImportedSheet, ...]
    left_out: tuple[str, ...]  # each row or table, and why
    offers: tuple[SetTable, ...]  # the places that the tables are named for


class FileForAnotherCommand(Secret, frozen=True):
    """Its renderer offers that command, which lies above this subject."""

    kind: OtherKind
    request: ImportTable
    fault: str = ""  # why it could not be a table, if that was tried


@action(referee=True, when=anywhere, bulk=True, file=True)
def import_table(game: Game, request: ImportTable) -> Outcome:
    """Keep what a file holds, or offer the command that it is for."""
    if not request.anyway and (kind := other_kind(game, request.data)):
        return Outcome(secret=FileForAnotherCommand(kind, request))
    try:
        return Outcome(secret=_Importer(game, request).run())
    except Refusal as refusal:
        if request.anyway or game.changes() or not is_map(game, request.data):
            raise
        return Outcome(secret=FileForAnotherCommand("map", request, refusal.message))


@action(referee=True, when=anywhere, bulk=True, file=True)
def paste_table(game: Game, request: PasteTable) -> Outcome:
    """Import pasted text as if it were a file."""
    return import_table(game, ImportTable(request.text.encode(errors="replace"), "", request.name))


@action(referee=True, when=anywhere, bulk=True, file=True)
def correct_monsters(game: Game, request: CorrectMonsters) -> Outcome:
    """Change the figures that each line names, and no others."""
    monsters: dict[str, tuple[str, Stats]] = {}
    for number, line in enumerate(request.text.splitlines(), 1):
        found = _CORRECTION.fullmatch(line.strip())
        creature, field = (game.bestiary.get(found[1]), field_of(found[2])) if found else (None, None)
        if found and creature and field and field != "name":
            _, stats = monsters.setdefault(creature.name, (f"line {number}", {"name": creature.name}))
            stats[field] = found[3]
        elif line.strip():
            raise Refusal(f"Line {number} should be a known monster and one figure, like “Bog Hag / AC: 5”.")
    if not monsters:
        raise Refusal("That corrects nothing. Nothing has changed.")
    (sheet,), left_out = as_sheet(list(monsters.values()), CORRECTIONS), list[str]()
    kept = add_monsters(game, sheet, [], left_out)
    return Outcome(secret=TablesImported((ImportedSheet(kept, sheet.form, []),), tuple(left_out), ()))


class _Importer:
    """Keeps each part of a file that can be read, and notes why any other cannot."""

    def __init__(self, game: Game, request: ImportTable) -> None:
        self._game, self._request = game, request
        self._name = limits.tidy_name(request.name, "A table's name") if request.name.strip() else ""
        stem, dot, self._suffix = request.filename.rpartition(".")
        # Google Sheets adds the sheet's name to a download's.
        self._stem = re.sub(r" - Sheet ?1$", "", (stem if dot else self._suffix).replace("_", " "))
        self._readings: list[ImportedSheet] = []
        self._tables: dict[str, tuple[OwnTable, list[str], str]] = {}  # with its notes, and its column
        self._refusals: list[Refusal] = []
        self._left_out: list[str] = []
        self._prose: list[str] = []

    def run(self) -> TablesImported:
        sheets = self._sheets()
        is_alone = sum(not sheet.prose for sheet in sheets) <= 1
        for sheet in sheets:
            labels = [self._name] if self._name else _labels(sheet, self._stem if is_alone else "")
            try:
                self._take(sheet, labels, is_picked=bool(self._name) and fold(self._name) in _keys(sheet))
            except Refusal as refusal:
                self._note(refusal, labels[0] if labels and len(sheets) > 1 else "")
        if not self._readings:
            answers = {"Import it anyway": replace(self._request, anyway=True)}
            prose = Question(
                "That reads as prose. I found no stat block in it, and no table to roll on.", answers
            )
            raise self._refusals[0] if self._refusals else prose
        if self._prose:
            parts = either(self._prose, "and")
            self._left_out.append(f"{parts}, which read as prose. To import one anyway, give its name.")
        adviser = Adviser(self._game)
        offers = [offer for each in self._tables.values() for offer in adviser.advise(*each)]
        return TablesImported(tuple(self._readings), tuple(self._left_out), tuple(offers))

    def _sheets(self) -> list[Sheet]:
        sheets = read_sheets(self._request.data, self._suffix.lower())
        if not self._name or len(sheets) == 1:
            return sheets
        picked = [sheet for sheet in sheets if fold(self._name) in _keys(sheet)][:1]
        if len(picked := picked or [sheet for sheet in sheets if not sheet.prose]) != 1:
            raise Refusal(
                "That file has several tables. Leave name out to import all, or give the name of one."
            )
        return picked

    def _note(self, refusal: Refusal, label: str) -> None:
        if isinstance(refusal, Question):
            raise refusal
        message = f"In {label}: {refusal.message}" if label else refusal.message
        self._refusals.append(Refusal(message, hint=refusal.hint))
        self._left_out.append(self._refusals[-1].message)

    def _take(self, sheet: Sheet, labels: list[str], *, is_picked: bool) -> None:
        if sheet.fault:
            raise Refusal(sheet.fault)
        game, notes = self._game, list(sheet.notes)
        shipped = shipped_meant(game, sheet, labels, named=bool(self._name))
        is_whole = shipped and with_all_columns(sheet, [game.book.shipped[shipped]])
        if shipped and (is_whole or is_bestiary(sheet)):
            self._keep_shipped(sheet, shipped, labels, notes)
        elif sheet.prose and not (is_picked or self._request.anyway):
            self._prose.append(labels[0] if labels else sheet.lines[-1].where.capitalize())
        elif shipped and (shipped != EFFECTS.name or has_some_columns(sheet, game.book.shipped[shipped])):
            self._keep_namesake(sheet, shipped, labels, notes)
        else:
            self._keep_own(sheet, (labels or _labels(sheet, self._stem) or [""])[0], notes)

    def _keep_shipped(self, sheet: Sheet, shipped: str, labels: list[str], notes: list[str]) -> None:
        kept: HouseRule | MonstersAdded
        if shipped != BESTIARY.name:
            kept = replace_shipped(self._game, sheet, shipped, notes)
        else:
            name = labels[0] if labels and fold(labels[0]) != BESTIARY.name else ""
            sheet = with_name(sheet, name, is_chosen=bool(self._name))
            kept = add_monsters(self._game, sheet, notes, self._left_out)
        self._readings.append(ImportedSheet(kept, sheet.form, list(dict.fromkeys(notes))))

    def _keep_namesake(self, sheet: Sheet, shipped: str, labels: list[str], notes: list[str]) -> None:
        """A heading may be a shipped table's name by chance. A file's name, or one that is typed, is not."""
        try:
            self._keep_shipped(sheet, shipped, labels, notes)
        except Refusal:
            if self._name or not shipped_names(self._game).keys() & _keys(sheet):
                raise
            note = f"It is not laid out as the shipped table {shipped}, which stays as it is."
            self._keep_own(sheet, labels[0], [*sheet.notes, note])

    def _keep_own(self, sheet: Sheet, name: str, notes: list[str]) -> None:
        if not (name or self._readings or self._request.anyway) and (
            alike := shipped_alike(self._game, sheet)
        ):
            raise Question(
                f"That looks like the shipped table {alike}. Is it to replace that one in this campaign?",
                {
                    "Use as the house rule": replace(self._request, name=alike),
                    "Keep as my own table": replace(self._request, anyway=True),
                },
            )
        if looks_like_monsters(sheet):
            self._doubt_a_table(sheet, notes)
        columns = split_alternatives(sheet)
        check_count([*self._tables, *columns])
        for heading, column in columns:
            whole = f"{name[: limits.NAME_LENGTH // 2]} {heading}".strip()[: limits.NAME_LENGTH]
            self._add(column, whole, list(notes), heading)
        if not columns:
            self._add(sheet, name, notes)

    def _doubt_a_table(self, sheet: Sheet, notes: list[str]) -> None:
        """Ask about rows of monsters' figures, unless they are numbered or are one table of many."""
        if self._request.anyway or self._readings or is_numbered(sheet):
            notes.append(
                "Its rows give monsters' figures, which stay as text. Unnumbered, they would be monsters."
            )
            return
        raise Question(
            "That looks like monsters, but I cannot find each one's name and Hit Dice. Head their columns "
            "Name and HD, or write each like “Bog Hag: AC 7, HD 3”. Nothing is imported yet.",
            {"It is a table": replace(self._request, anyway=True)},
        )

    def _add(self, sheet: Sheet, name: str, notes: list[str], column: str = "") -> None:
        game = self._game
        table = read_own_table(sheet, self._free_name(name), notes)
        if write_table(as_exportable(table), "csv", titled=True) is None:
            raise Refusal(
                "With its numbers, that table would pass the limit for a table file. Split it in two."
            )
        replaced = game.get(LISTINGS.at(fold(table.name))) is not None
        kept = TableAdded(save_table(game, table), row_texts(table, _SAMPLE_ROWS), replaced)
        notes = list(dict.fromkeys(notes))
        self._readings.append(ImportedSheet(kept, sheet.form, notes))
        self._tables[fold(table.name)] = table, notes, column

    def _free_name(self, name: str) -> str:
        """The same file gives the same names each time, so that importing it again replaces its tables."""
        if name and not fold(name):
            raise Refusal("A table's name needs a letter or a number in it.")
        if fold(name) in shipped_names(self._game):
            name = f"{name[: limits.NAME_LENGTH - 8]} (yours)"
        stem = name[: limits.NAME_LENGTH - 4] or "Table"
        numbered = (f"{stem} {number}" for number in range(1, MOST_TABLES + 2))
        if not name:
            return next(each for each in numbered if not self._game.get(LISTINGS.at(fold(each))))
        return next(each for each in (name, *numbered) if fold(each) not in self._tables)


def _labels(sheet: Sheet, stem: str = "") -> list[str]:
    """What the table might be called, the best first."""
    labels = (title_of(sheet), sheet.label, stem)
    return [" ".join(label.split()) for label in labels if fold(label) and len(label) <= limits.NAME_LENGTH]


def _keys(sheet: Sheet) -> set[str]:
    return set(map(fold, _labels(sheet)))
