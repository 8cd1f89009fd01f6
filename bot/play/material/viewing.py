"""/table roll, list, show and export."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.formats.tables.files import FileFormat, write_table
from bot.formats.tables.rolled.own import as_exportable, as_own_table
from bot.play.fight import RevealFoes
from bot.play.ledger import wanderers_origin
from bot.play.material import catalogue
from bot.play.material.house import in_force, own_monsters
from bot.rules import BESTIARY, Creature, limits, names, pick_variety
from bot.rules.foes import Foes
from bot.rules.material.own_tables import OwnTable
from bot.rules.tables import Table

MOST_MODIFIER = 1_000

RowText = tuple[str, str]  # a row's numbers, and its words


class RollTable(Request, frozen=True):
    table: str
    roll: int | None = None
    modifier: int = 0


class ListTables(Request, frozen=True):
    shipped: bool = False


class ShowTable(Request, frozen=True):
    table: str


class ExportTable(Request, frozen=True):
    table: str
    format: FileFormat = "csv"


class OpenTableRoll(Public, frozen=True):
    table: str
    text: str
    working: tuple[str, ...]
    roller: str
    modifier: int


class RevealedTableRoll(Public, frozen=True):
    text: str


class RefereesTableRoll(Secret, frozen=True):
    drawn: catalogue.TableResult
    creature: Creature | None
    foes: tuple[Foes, ...]
    modifier: int


class OpenTables(Public, frozen=True):
    listings: tuple[catalogue.TableListing, ...]


class ListedTable(Struct, frozen=True):
    listing: catalogue.TableListing
    serves: tuple[str, ...]


class RefereesTables(Secret, frozen=True):
    own: tuple[ListedTable, ...]
    replaced: tuple[str, ...]
    monsters: int


class ShippedTables(Secret, frozen=True):
    tables: tuple[Table, ...]


class OwnTableShown(Secret, frozen=True):
    entry: ListedTable
    rows: tuple[RowText, ...]


class ShippedTableShown(Secret, frozen=True):
    table: Table


class ExportedTable(Secret, frozen=True):
    name: str
    is_shipped: bool
    filename: str
    data: bytes


def row_texts(table: OwnTable, limit: int = limits.TABLE_ROWS) -> tuple[RowText, ...]:
    """A table's rows as their numbers and their words."""
    return tuple((table.numbers(row), table.text(row)) for row in table.rows[:limit])


@action(referee=False, when=anywhere)
def roll_table(game: Game, request: RollTable) -> Outcome:
    """Roll on a table that the caller may know of."""
    found = catalogue.find_table(game, request.table)
    if isinstance(found, catalogue.TableListing):
        table = catalogue.rows_of(game, found)
    elif game.book.table(found).dice:
        table = as_own_table(game.book.table(found))
    else:
        raise Refusal(f"The table {found} is looked up, not rolled on.", hint=f"/table show table:{found}")
    modifier = limits.within(request.modifier, -MOST_MODIFIER, MOST_MODIFIER, "The modifier")
    drawn = catalogue.roll_on(game, table, request.roll, modifier)
    if not game.sees_secrets:
        return Outcome(
            public=OpenTableRoll(drawn.table, drawn.text, drawn.working, game.caller.name, modifier)
        )
    creature = pick_variety(game.bestiary[drawn.creature], game.book, game.dice) if drawn.creature else None
    if creature and drawn.count is None:
        number = game.dice.throw(creature.number)
        count = limits.group_size(number.total)
        drawn = replace(drawn, count=count, working=(*drawn.working, f"number appearing {number}"))
    foes = (Foes(creature.name, drawn.count or 1, wanderers_origin(game), shown=True),) if creature else ()
    report, seen = RefereesTableRoll(drawn, creature, foes, modifier), RevealedTableRoll(drawn.text)
    return Outcome(secret=report, reveal=seen, on_reveal=RevealFoes(foes) if foes else None)


@action(referee=False, when=anywhere, view=True)
def list_tables(game: Game, request: ListTables) -> Outcome:
    """List the tables that the caller may know of."""
    if not game.sees_secrets:
        return Outcome(public=OpenTables(tuple(catalogue.listings(game))), aside=True)
    if request.shipped:
        return Outcome(
            secret=ShippedTables(tuple(game.book.table(name) for name in sorted(game.book.shipped)))
        )
    served = catalogue.places_served(game)
    own = tuple(
        ListedTable(each, tuple(served.get(each.key, {}).values())) for each in catalogue.listings(game)
    )
    replaced = tuple(
        name
        for name in sorted(game.book.shipped)
        if name != BESTIARY.name and catalogue.is_replaced(game, name)
    )
    return Outcome(secret=RefereesTables(own, replaced, len(own_monsters(game))))


@action(referee=True, when=anywhere, view=True, bulk=True)
def show_table(game: Game, request: ShowTable) -> Outcome:
    """Show a table's rows."""
    found = catalogue.find_table(game, request.table)
    if not isinstance(found, catalogue.TableListing):
        return Outcome(secret=ShippedTableShown(game.book.table(found)))
    entry = ListedTable(found, tuple(catalogue.places_served(game).get(found.key, {}).values()))
    return Outcome(secret=OwnTableShown(entry, row_texts(catalogue.rows_of(game, found))))


@action(referee=True, when=anywhere, view=True, bulk=True, file=True)
def export_table(game: Game, request: ExportTable) -> Outcome:
    """Give a table as a file that can be imported again."""
    found = catalogue.find_table(game, request.table)
    is_own = isinstance(found, catalogue.TableListing)
    table = (
        as_exportable(catalogue.rows_of(game, found))
        if isinstance(found, catalogue.TableListing)
        else in_force(game, found)
    )
    data = write_table(table, request.format, titled=is_own)
    if data is None:
        raise Refusal(
            f"As {request.format}, that table would be too large to import again.",
            hint=f"/table export table:{table.name} format:csv",
        )
    stem = re.sub(r"[^a-z0-9]+", "-", names.fold(table.name)).strip("-") or "table"
    return Outcome(secret=ExportedTable(table.name, not is_own, f"{stem}.{request.format}", data))
