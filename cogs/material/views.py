"""How a table, a list of tables and a roll on one read."""

from collections.abc import Sequence

from bot.chat import renders
from bot.chat.text import dotted, lines, plain
from bot.engine import Button, File, Reply, button, menu
from bot.play.fight import StartFight
from bot.play.material import viewing
from bot.play.material.catalogue import TableListing
from bot.play.material.managing import SetTable
from bot.rules import counted, first_few, sentence
from bot.rules.encounters.matrix import GROUNDS
from bot.rules.material.own_tables import DIGIT_DICE
from cogs.creatures import stat_line

_OBVIOUS = ("result", "value", "meaning")  # columns that need no label
_NAMED = 5
_LONGEST_WORKING = 300
_LONGEST_BOLD = 200
_PICKINGS = {
    "one": "",
    "overlapping": "rows overlap, so a roll can give several",
    "chance each": "a roll for each row",
}


def few_names(names: Sequence[str]) -> str:
    """The first few of a referee's names, as text."""
    return first_few([plain(name) for name in names], _NAMED)


def table_size(listing: TableListing) -> str:
    """A table's dice and its number of rows."""
    dice = next((name for name, each in DIGIT_DICE.items() if each == listing.dice), plain(listing.dice))
    return dotted(dice, counted(listing.rows, "row"), _PICKINGS[listing.picking])


def row_line(numbers: str, words: str) -> str:
    """One row of a table, as it is listed."""
    return f"{plain(numbers)}: {plain(words)}"


def table_buttons(listing: TableListing, *, show: bool = False) -> tuple[Button, ...]:
    """The buttons under a table."""
    name = listing.name
    terrains = {sentence(terrain): SetTable(name, terrain=terrain) for terrain in GROUNDS}
    return (
        button("Roll", viewing.RollTable(name), style="primary", presses="any"),
        *([button("Show all", viewing.ShowTable(name))] if show else []),
        button(f"{'Close' if listing.open else 'Open'} to players", SetTable(name, open=not listing.open)),
        *menu("Use for encounters in", terrains),
    )


@renders
def _open_draw(report: viewing.OpenTableRoll) -> Reply:
    source = dotted(f"{plain(report.roller)} on {plain(report.table)}", _working(report.working))
    return Reply(
        lines(_result(report.text), source),
        (button("Roll again", viewing.RollTable(report.table, modifier=report.modifier), presses="any"),),
    )


@renders
def _revealed_draw(report: viewing.RevealedTableRoll) -> Reply:
    return Reply(_result(report.text))


@renders
def _referees_draw(report: viewing.RefereesTableRoll) -> Reply:
    drawn, creature = report.drawn, report.creature
    text = lines(_result(drawn.text), dotted(plain(drawn.table), _working(drawn.working)))
    again = button("Roll again", viewing.RollTable(drawn.table, modifier=report.modifier), presses="any")
    if creature is None:
        return Reply(text, (again,))
    (foes,) = report.foes
    stats = f"{plain(sentence(creature.counted(foes.count)))}: {stat_line(creature)}"
    return Reply(lines(text, stats), (button("Start fight", StartFight((foes,)), presses="any"), again))


@renders
def _open_tables(report: viewing.OpenTables) -> Reply:
    if not report.listings:
        return Reply("**No table is open to players.**")
    heading = f"**{counted(len(report.listings), 'table')} open to players**"
    rows = (f"{plain(each.name)}: {table_size(each)}" for each in report.listings)
    rolls = menu("Roll on", {each.name: viewing.RollTable(each.name) for each in report.listings[:25]})
    return Reply(lines(heading, *rows), tuple(rolls))


@renders
def _referees_tables(report: viewing.RefereesTables) -> Reply:
    text = lines(
        f"**{counted(len(report.own), 'table') if report.own else 'No tables'} of your own**",
        *(f"{plain(entry.listing.name)}: {_about(entry)}" for entry in report.own),
        None if report.own else "Add one with `/table paste` or `/table import`.",
        f"House rules: {', '.join(report.replaced)}" if report.replaced else None,
        f"Your monsters: {report.monsters:,}, in `/table show table:bestiary`" if report.monsters else None,
    )
    rolls = menu(
        "Roll on", {entry.listing.name: viewing.RollTable(entry.listing.name) for entry in report.own[:25]}
    )
    return Reply(text, (button("Shipped tables", viewing.ListTables(shipped=True)), *rolls))


@renders
def _shipped_tables(report: viewing.ShippedTables) -> Reply:
    rows = (f"`{table.name}` {plain(table.title)} ({table.standing})" for table in report.tables)
    return Reply(lines(f"**{len(report.tables)} shipped tables.** Export one to edit it.", *rows))


@renders
def _own_table(report: viewing.OwnTableShown) -> Reply:
    listing = report.entry.listing
    heading = f"**{plain(listing.name)}** · {_about(report.entry)}"
    return Reply(lines(heading, *(row_line(*row) for row in report.rows)), table_buttons(listing))


@renders
def _shipped_table(report: viewing.ShippedTableShown) -> Reply:
    table = report.table
    rows = (
        row_line("".join(row[:1]), dotted(*_labelled(table.columns[1:], row[1:]))).removesuffix(": ")
        for row in table.rows
        if any(row[1:]) or not table.dice
    )
    text = lines(
        dotted(f"**{plain(table.title)}**", plain(table.dice), table.standing),
        f"Source: {plain(table.source)}",
        plain(table.note),
        *rows,
    )
    return Reply(text, (button("Export", viewing.ExportTable(table.name)),))


@renders
def _exported(report: viewing.ExportedTable) -> Reply:
    effect = "play it as a house rule" if report.is_shipped else "replace the table"
    text = f"**Here is {plain(report.name)}.** Edit it and `/table import` it to {effect}."
    return Reply(text, files=(File(report.filename, report.data, f"The table {report.name}"),))


def _about(entry: viewing.ListedTable) -> str:
    serves = f"serves {few_names(entry.serves)}" if entry.serves else None
    return dotted(table_size(entry.listing), "open to players" if entry.listing.open else None, serves)


def _labelled(columns: Sequence[str], cells: Sequence[str]) -> Sequence[str]:
    if len(columns) == 1:
        return cells
    labelled = ((column, cell) for column, cell in zip(columns, cells, strict=False) if cell)
    return [cell if column in _OBVIOUS else f"{column} {cell}" for column, cell in labelled]


def _result(text: str) -> str:
    shown = plain(text)
    return f"**{shown}**" if len(shown) <= _LONGEST_BOLD else shown


def _working(throws: Sequence[str]) -> str:
    working = dotted(*throws)
    return working if len(working) <= _LONGEST_WORKING else counted(len(throws), "roll")
