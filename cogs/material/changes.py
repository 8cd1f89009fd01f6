"""How changes to a campaign's tables read."""

from bot.chat import renders
from bot.chat.text import lines, plain, small
from bot.engine import Reply, button, menu
from bot.play.lairs import LairsRerolled, RerollLairs
from bot.play.material.managing import (
    AlreadyRolled,
    MonstersRemoved,
    PlacesServed,
    RuleRestored,
    TableRemoved,
    TableSet,
)
from bot.rules.words import counted, either, sentence
from cogs.material.views import first_few


@renders
def _places_served(report: PlacesServed) -> Reply:
    if len(report.tables) == 1:
        return _table_set(report.tables[0])
    places = [place.removesuffix(" of every dungeon") for each in report.tables for place in each.places]
    rolled = [each.rolled for each in report.tables if each.rolled]
    stays = any(each.lairs or each.rooms for each in rolled)
    rerolls = {sentence(each.terrain): RerollLairs(each.terrain, None) for each in rolled if each.unmet}
    text = lines(
        f"**Your tables give the encounters for {first_few(places)}.**",
        "Lairs and rooms that are already rolled there stay as they are." if stays else None,
        small(*(f"{place}: {plain(each.name)}" for place, each in zip(places, report.tables, strict=True))),
    )
    return Reply(text, tuple(menu("Reroll lairs not yet met", rerolls)))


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
