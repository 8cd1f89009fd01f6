"""How an encounter check reads."""

from collections.abc import Iterator

from bot.chat.rendering import renders
from bot.chat.text import dotted, lines, percent, plain
from bot.engine.replies import Button, Reply, button
from bot.play.encounters.evasion import EvadeEncounter, EvasionSeen, EvasionTried
from bot.play.encounters.reports import (
    Encounter,
    Happening,
    NoEncounter,
    Occasion,
    Residents,
    Sighting,
)
from bot.play.lairs.finding import reference
from bot.play.lairs.showing import ShowLair
from bot.play.origins import StartFight
from bot.rules.encounters.approach import Surprise
from bot.rules.encounters.matrix import Check
from bot.rules.grid import opposite
from bot.rules.words import counted, sentence
from cogs.creatures import stat_line
from cogs.hex_names import hex_heading
from cogs.lairs.results import record_button
from cogs.lairs.wording import belongings, history


@renders
def _no_encounter(report: NoEncounter) -> Reply:
    return Reply(lines("**No encounter.**", occasion_line(report.occasion)))


@renders
def _happening(report: Happening) -> Reply:
    return Reply(lines(f"**{plain(' '.join(report.drawn.text.split()))}**", occasion_line(report.occasion)))


@renders
def _encounter(report: Encounter) -> Reply:
    approach, (first, *retinue) = report.approach, report.groups
    who = plain(" with ".join(map(str, report.groups)))
    where = " at their lair" if report.lair_reached else ""
    return Reply(
        lines(
            f"**{who}{where}, {approach.yards:,} yards away: {plain(report.reaction.mood.result)}.** "
            + surprise_told(approach.surprise),
            stat_line(first.creature, first.hit_dice),
            *(f"{plain(sentence(each.creature.many))}: {stat_line(each.creature)}" for each in retinue),
            f"Your table says: {plain(drawn.text)}" if (drawn := report.occasion.drawn) else None,
            _whence(report.residents) if report.residents else "Wanderers, with no lair here.",
            belongings(report.lair_reached) if report.lair_reached else None,
            f"Nearby: {plain(people.in_words)}." if (people := report.occasion.people) else None,
            "-# " + dotted(occasion_line(report.occasion), *_dice(report)),
        ),
        tuple(_buttons(report)),
    )


@renders
def _sighting(report: Sighting) -> Reply:
    where = f" Their lair is here: {plain(report.site)}." if report.site else ""
    who = plain(" with ".join(report.groups))
    return Reply(f"**{who}, {report.yards:,} yards away.**{surprise_felt(report.surprise)}{where}")


@renders
def _evasion_tried(report: EvasionTried) -> Reply:
    chance = report.evasion.chance
    needed = f"d100 = {report.roll}, needed {chance} or less ({chance}%)" if chance else "No chance"
    return Reply(lines(_evasion(escaped=report.escaped), dotted(needed, ", ".join(report.evasion.working))))


@renders
def _evasion_seen(report: EvasionSeen) -> Reply:
    return Reply(_evasion(escaped=report.escaped))


def _evasion(*, escaped: bool) -> str:
    return "**The party gets away.**" if escaped else "**The party cannot get away.**"


def surprise_felt(surprise: Surprise) -> str:
    """For players, to follow another sentence."""
    if surprise.party:
        return " Both sides are taken by surprise." if surprise.monsters else " You are taken by surprise."
    return " You have not been noticed." if surprise.monsters else ""


def surprise_told(surprise: Surprise) -> str:
    if surprise.party:
        return "Both sides are surprised." if surprise.monsters else "The party is surprised."
    return "The party has surprise." if surprise.monsters else "No surprise."


def _whence(residents: Residents) -> str:
    lair, met = residents.lair, residents.met
    name = f"{plain(lair.name)}, a lair" if lair.name else "a lair"
    home = f"{name} of {lair.population:,}"
    site = plain(lair.site)
    if met.band:
        way = f"{counted(met.band.miles or 0, 'mile')} {opposite(met.band.direction)} of here"
        whence = f"A band from {home}: {site}, {way}."
    elif met.how == "at home":
        away = lair.population - met.count
        whence = f"{sentence(home)}: {site}." + (f" {away:,} out." if away else "")
    elif met.how == "straggler":
        whence = f"A straggler from {home}: {site}."
    else:
        whence = (
            f"Away from {name}: {site}."
            if lair.plot
            else "Their kind keeps no lair, but these live in this hex."
        )
    arrival = "in earshot" if met.band else "will come home just after this"
    coming = f"{residents.coming:,} more {arrival}." if residents.coming else ""
    before = history(residents.days_since, residents.lost) if residents.days_since is not None else ""
    return lines(f"{whence} {coming}".strip(), before, lair.note and f"Note: {plain(lair.note)}")


def occasion_line(occasion: Occasion) -> str:
    place, ground, check, drawn = occasion.place, occasion.ground, occasion.check, occasion.drawn
    if place is None:
        where = sentence(ground)
    else:
        checked_as = f", checked as {ground}" if ground != place.terrain else ""
        where = f"{hex_heading(place)}, {place.terrain}{checked_as}"
    return dotted(
        where,
        _check(check) if check else None,
        f"from your table {plain(drawn.table)}" if drawn else None,
    )


def _check(check: Check) -> str:
    if check.needed is None:
        return f"{check.throw}, with a {percent(check.chance)} chance"
    return f"{check.throw}, needed {check.needed} ({percent(check.chance)})"


def _dice(report: Encounter) -> Iterator[str]:
    if report.residents and (roll := report.residents.met.in_lair_roll):
        yield f"d100 = {roll}, {report.groups[0].creature.lair}% in lair"
    yield f"reaction {report.reaction.throw}"


def _buttons(report: Encounter) -> Iterator[Button]:
    first = report.groups[0]
    yield button("Start fight", StartFight(report.foes))
    yield button(
        "Evade",
        EvadeEncounter(first.creature.name, first.count, report.approach.surprise, report.occasion.ground),
    )
    if report.residents:
        yield record_button(report)
        yield button("Show lair", ShowLair(reference(report.residents.lair)), presses="any")
