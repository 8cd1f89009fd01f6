"""How imports, and other changes to a campaign's tables, read."""

from bot.chat import renders
from bot.chat.text import dotted, lines, plain, shortened
from bot.engine import Reply, button
from bot.play.lairs.editing import LairsRerolled, RerollLairs
from bot.play.tables.house import HouseRule, MonstersAdded
from bot.play.tables.importing import ImportedSheet, TableAdded, TablesImported
from bot.play.tables.managing import AlreadyRolled, MonstersRemoved, RuleRestored, TableRemoved, TableSet
from bot.rules.words import counted, either
from cogs.creatures import stat_line
from cogs.tables.views import first_few, row_line, table_buttons, table_size

_SAMPLE_LENGTH = 100


@renders
def _imported(report: TablesImported) -> Reply:
    first, *others = report.readings
    undo = "-# `/undo` takes this back."
    if others:
        parts = (lines(_verdict(each), *_notes(each)) for each in report.readings)
        return Reply(lines(f"**Imported {len(report.readings)} tables.**", *parts, undo))
    kept = first.kept
    if isinstance(kept, TableAdded):
        more = kept.listing.rows - len(kept.sample)
        sample = [row_line(numbers, shortened(words, _SAMPLE_LENGTH)) for numbers, words in kept.sample]
        sample += [f"and {more:,} more"] if more else []
        buttons = table_buttons(kept.listing, show=bool(more))
    elif isinstance(kept, MonstersAdded):
        sample = [f"{plain(each.name)}: {shortened(stat_line(each), 200)}" for each in kept.sample]
        buttons = ()
    else:
        sample, buttons = [], ()
    reading = lines(f"Read as {first.form}.", *_notes(first))
    return Reply(lines(_verdict(first), *sample, reading, undo if _changes(kept) else None), buttons)


def _notes(reading: ImportedSheet) -> list[str]:
    return [f"- {plain(note)}" for note in reading.notes]


def _changes(kept: TableAdded | HouseRule | MonstersAdded) -> bool:
    if isinstance(kept, MonstersAdded):
        return bool(kept.sample)
    return isinstance(kept, TableAdded) or kept.changed is not None


def _verdict(reading: ImportedSheet) -> str:
    kept = reading.kept
    if isinstance(kept, TableAdded):
        verb = "Replaced" if kept.replaced else "Imported"
        return f"**{verb} {plain(kept.listing.name)}:** {table_size(kept.listing)}"
    if isinstance(kept, HouseRule):
        if kept.changed is None:
            return f"**{kept.name} is the same as the shipped table,** which this campaign plays."
        facts = dotted(plain(kept.dice), counted(kept.rows, "row"), f"{kept.changed:,} changed")
        return f"**House rule: yours replaces the shipped table {kept.name}.** {facts}"
    if not kept.sample:
        return f"**The bestiary is unchanged:** it has those {counted(kept.same, 'monster')} already."
    changed = f" {kept.changed:,} changed, {kept.new:,} new." if kept.changed else ""
    return f"**Imported {counted(kept.new + kept.changed, 'monster')}.**{changed}"


@renders
def _table_set(report: TableSet) -> Reply:
    facts = [] if report.open is None else [f"is {'open' if report.open else 'closed'} to players"]
    if report.places:
        facts.append(
            f"{'gives' if report.serves else 'no longer gives'} the encounters for {first_few(report.places)}"
        )
    through = (
        report.closed_calls
        and f"Through it, players will also see results from {first_few(report.closed_calls)}."
    )
    reply = _already_rolled(report.rolled) if report.rolled else Reply("")
    verdict = f"**{plain(report.name)} {either(facts, 'and')}.**"
    return Reply(lines(verdict, through or None, reply.text), reply.buttons)


def _already_rolled(rolled: AlreadyRolled) -> Reply:
    text = lines(
        f"It gives new lairs and wanderers. The {counted(rolled.lairs, 'lair')} already rolled there "
        f"will still be met; {rolled.unmet or 'none'} could be rolled again."
        if rolled.lairs
        else None,
        "It gives new rooms and wanderers. Rooms already stocked stay as they are." if rolled.rooms else None,
    )
    reroll = button("Reroll lairs not yet met", RerollLairs(rolled.terrain, rolled.at))
    return Reply(text, (reroll,) if rolled.unmet else ())


@renders
def _lairs_rerolled(report: LairsRerolled) -> Reply:
    verdict = f"**Rerolled {counted(report.lairs, 'lair')} in {counted(report.hexes, 'hex', 'hexes')}.**"
    return Reply(lines(verdict, "-# `/undo` brings the old ones back."))


@renders
def _table_removed(report: TableRemoved) -> Reply:
    calls = f"The calls to it in {first_few(report.callers)} now stay as text." if report.callers else None
    return Reply(lines(f"**Removed {plain(report.name)}.**", calls))


@renders
def _rule_restored(report: RuleRestored) -> Reply:
    return Reply(f"**The shipped table {report.name} is back.**")


@renders
def _monsters_removed(report: MonstersRemoved) -> Reply:
    return Reply(f"**Removed your stat lines for {first_few(report.names)}.**")
