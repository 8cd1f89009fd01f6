"""How an import reads, and other changes to a campaign's tables."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import dotted, lines, plain, shortened, small
from bot.engine import Button, Reply, Request, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.atlas import ImportMap
from bot.play.campaign import ImportCampaign
from bot.play.creatures import ShowMonster
from bot.play.dungeon import ImportDungeon
from bot.play.fight import AddToFight
from bot.play.lairs import LairsRerolled, RerollLairs
from bot.play.material import managing
from bot.play.material.house import HouseRule, MonstersAdded
from bot.play.material.importing import FileForAnotherCommand, ImportedSheet, TableAdded, TablesImported
from bot.play.material.viewing import RollTable
from bot.rules import counted, either, sentence
from cogs.creatures import stat_line
from cogs.doubts import correct_button, doubt_lines
from cogs.material.views import few_names, row_line, table_buttons, table_size

_SAMPLE_LENGTH = 100
_SAMPLE_MONSTERS, _SAMPLE_TABLES = 3, 5
_MOST_LEFT_OUT = 200


@renders
def _for_another_command(report: FileForAnotherCommand) -> Reply:
    data = report.request.data
    commands: dict[str, tuple[str, Request]] = {
        "campaign": ("/campaign import", ImportCampaign(data)),
        "dungeon": ("/dungeon import", ImportDungeon(data=data)),
        "map": ("/hex import", ImportMap(data)),
    }
    command, request = commands[report.kind]
    buttons = [button(f"Import the {report.kind}", request, style="primary")]
    if report.kind != "campaign" and not report.fault:
        buttons.append(button("It is a table", replace(report.request, anyway=True)))
    verdict = f"That looks like a {report.kind}, which is for `{command}`. Nothing is imported yet."
    return Reply(lines(verdict, small(report.fault and f"As a table: {plain(report.fault)}")), tuple(buttons))


@renders
def _imported(report: TablesImported) -> Reply:
    readings, left_out = report.readings, report.left_out
    top = _one(readings[0]) if len(readings) == 1 else _several(readings)
    reasons = [plain(each) for each in left_out[:_MOST_LEFT_OUT]]
    reasons += [f"And {len(left_out) - len(reasons):,} more."] if left_out[_MOST_LEFT_OUT:] else []
    summary = f"**Left out:** {reasons.pop() if len(reasons) == 1 else f'{len(left_out):,}, named below.'}"
    doubts = [
        doubt for each in readings if isinstance(each.kept, MonstersAdded) for doubt in each.kept.doubts
    ]
    first, others = doubt_lines(doubts)
    text = lines(
        *(top.text.splitlines()[:1] if doubts else [top.text]),
        *first,
        summary if left_out else None,
        *map(small, _notes(readings)),
        *others,
        *map(small, reasons),
        small("`/undo` takes this back.") if any(_changes(each.kept) for each in readings) else None,
    )
    plain_buttons = [*correct_button(doubts), *(each for each in top.buttons if not each.menu)]
    return Reply(text, (*plain_buttons, *_offer(report.offers), *(each for each in top.buttons if each.menu)))


def _one(reading: ImportedSheet) -> Reply:
    kept, sample, more = reading.kept, [], 0
    buttons: Sequence[Button] = ()
    if isinstance(kept, TableAdded):
        more = kept.listing.rows - len(kept.sample)
        sample = [row_line(numbers, shortened(words, _SAMPLE_LENGTH)) for numbers, words in kept.sample]
        buttons = table_buttons(kept.listing, show=bool(more))
    elif isinstance(kept, MonstersAdded):
        shown = kept.sample[:_SAMPLE_MONSTERS]
        more = kept.new + kept.changed - len(shown)
        sample = [f"{plain(each.name)}: {shortened(stat_line(each), 200)}" for each in shown]
        buttons = _monster_buttons([each.name for each in kept.sample])
    form = None if reading.is_correction else f"Read as {reading.form}."
    return Reply(lines(_verdict(reading), *sample, _more(more), form), tuple(buttons))


def _several(readings: Sequence[ImportedSheet]) -> Reply:
    kept = [each.kept for each in readings]
    monsters = [each.new + each.changed + each.same for each in kept if isinstance(each, MonstersAdded)]
    counts = {"table": len(kept) - len(monsters), "monster": sum(monsters)}
    names = [each.listing.name for each in kept if isinstance(each, TableAdded)]
    # A change to the rules matters most, so it is never among the "more".
    parts = [_part(each) for each in sorted(readings, key=lambda each: isinstance(each.kept, TableAdded))]
    text = lines(
        f"**Imported {either([counted(count, what) for what, count in counts.items() if count], 'and')}.**",
        *parts[:_SAMPLE_TABLES],
        _more(len(parts[_SAMPLE_TABLES:])),
    )
    return Reply(text, tuple(menu("Roll on", {name: RollTable(name) for name in names[:MENU_CHOICES]})))


def _part(reading: ImportedSheet) -> str:
    kept = reading.kept
    if isinstance(kept, TableAdded):
        return dotted(
            f"{plain(kept.listing.name)}: {table_size(kept.listing)}", "replaced" if kept.replaced else None
        )
    if isinstance(kept, MonstersAdded) and kept.sample:
        return f"Monsters: {shortened(plain(', '.join(each.name for each in kept.sample)), _SAMPLE_LENGTH)}"
    return _verdict(reading)


def _more(count: int) -> str | None:
    return f"and {count:,} more" if count else None


def _monster_buttons(names: Sequence[str]) -> list[Button]:
    if len(names) != 1:
        return menu("Stat block of", {name: ShowMonster(name) for name in names})
    return [
        button("Start fight", AddToFight(names[0], 1), style="primary", presses="any"),
        button("Stat block", ShowMonster(names[0]), presses="any"),
    ]


def _offer(offers: Sequence[managing.SetTable]) -> list[Button]:
    places = [each.terrain or f"level {each.level}" for each in offers]
    kinds = dict.fromkeys("terrains" if each.terrain else "levels" for each in offers)
    label = either(places, "and") if len(places) < 3 else f"these {len(places)} {either(list(kinds), 'and')}"
    return [button(f"Use for {label}", managing.ServePlaces(tuple(offers)))] if offers else []


def _notes(readings: Sequence[ImportedSheet]) -> list[str]:
    """Each note once, after the names of the tables that it is about."""
    about: dict[str, list[str]] = {}
    for reading in readings:
        kept = reading.kept
        name = kept.listing.name if isinstance(kept, TableAdded) else getattr(kept, "name", "Monsters")
        for note in reading.notes:
            about.setdefault(note, []).append(name)
    return [
        plain(note if len(names) == len(readings) else f"{', '.join(dict.fromkeys(names))}: {note}")
        for note, names in about.items()
    ]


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
        if kept.adds:
            return f"**House rule: {counted(kept.changed, 'row')} of yours in the table {kept.name}.**"
        facts = dotted(plain(kept.dice), counted(kept.rows, "row"), f"{kept.changed:,} changed")
        return f"**House rule: yours replaces the shipped table {kept.name}.** {facts}"
    if not kept.sample:
        return f"**The bestiary is unchanged:** it has those {counted(kept.same, 'monster')} already."
    if reading.is_correction:
        return f"**Corrected {counted(len(kept.sample), 'monster')}.**"
    changed = f" {kept.changed:,} changed, {kept.new:,} new." if kept.changed else ""
    return f"**Imported {counted(kept.new + kept.changed, 'monster')}.**{changed}"


@renders
def _places_served(report: managing.PlacesServed) -> Reply:
    if len(report.tables) == 1:
        return _table_set(report.tables[0])
    places = [place.removesuffix(" of every dungeon") for each in report.tables for place in each.places]
    rolled = [each.rolled for each in report.tables if each.rolled]
    stays = any(each.lairs or each.rooms for each in rolled)
    rerolls = {sentence(each.terrain): RerollLairs(each.terrain, None) for each in rolled if each.unmet}
    text = lines(
        f"**Your tables give the encounters for {few_names(places)}.**",
        "Lairs and rooms that are already rolled there stay as they are." if stays else None,
        small(*(f"{place}: {plain(each.name)}" for place, each in zip(places, report.tables, strict=True))),
    )
    return Reply(text, tuple(menu("Reroll lairs not yet met", rerolls)))


@renders
def _table_set(report: managing.TableSet) -> Reply:
    facts = [] if report.open is None else [f"is {'open' if report.open else 'closed'} to players"]
    if report.places:
        facts.append(
            f"{'gives' if report.serves else 'no longer gives'} the encounters for {few_names(report.places)}"
        )
    through = (
        report.closed_calls
        and f"Through it, players will also see results from {few_names(report.closed_calls)}."
    )
    reply = _already_rolled(report.rolled) if report.rolled else Reply("")
    verdict = f"**{plain(report.name)} {either(facts, 'and')}.**"
    return Reply(lines(verdict, through or None, reply.text), reply.buttons)


def _already_rolled(rolled: managing.AlreadyRolled) -> Reply:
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
def _table_removed(report: managing.TableRemoved) -> Reply:
    calls = f"The calls to it in {few_names(report.callers)} now stay as text." if report.callers else None
    return Reply(lines(f"**Removed {plain(report.name)}.**", calls))


@renders
def _rule_restored(report: managing.RuleRestored) -> Reply:
    return Reply(f"**The shipped table {report.name} is back.**")


@renders
def _monsters_removed(report: managing.MonstersRemoved) -> Reply:
    return Reply(f"**Removed your stat lines for {few_names(report.names)}.**")
