"""How a journey reads, and the buttons that carry it on."""

from collections import defaultdict
from collections.abc import Iterator

from bot.chat.rendering import render, renders
from bot.chat.text import dotted, lines, percent
from bot.engine.replies import Button, Reply, button, menu
from bot.play.encounters.reports import NoEncounter
from bot.play.maps.overland import ShowMap
from bot.play.travel.moves import Doing, Travel, Trip, TripSeen
from bot.play.travel.party import FindBearings, TruePosition
from bot.rules.grid import DIRECTIONS, Coord
from bot.rules.travel.going import Mode
from bot.rules.words import either, noun
from cogs.hexes.wording import people_line, place_in_words

_VERBS: dict[Doing, str] = {"travel": "reaches", "camp": "camps in", "search": "searches"}
_MODES: dict[Mode, str] = {"foot": "on foot", "mounted": "mounted", "boat": "by boat"}
_FRACTIONS = {0.25: "¼", 0.33: "⅓", 0.5: "½", 0.67: "⅔", 0.75: "¾"}


def travel_buttons(at: Coord, onward: str, *, lost: bool) -> tuple[Button, ...]:
    return (
        *([button("Go on", Travel(onward, start=at))] if onward else []),
        button("Camp", Travel("camp", start=at, onward=onward)),
        button("Search", Travel("search", start=at, onward=onward)),
        button("Map", ShowMap(), presses="any"),
        *([button("Find bearings", FindBearings())] if lost else []),
        *menu("Travel one hex…", {way.capitalize(): Travel(way, start=at) for way in DIRECTIONS}),
    )


def lost_line(position: TruePosition) -> str | None:
    return (
        f"**Lost:** the players believe that they are in {position.believed}." if position.believed else None
    )


@renders
def _trip(report: Trip) -> Reply:
    sight = report.position.sight
    assert sight
    bound = f", bound for {report.bound_for}" if report.bound_for else ""
    where = f"The party {_verb(report)} {place_in_words(sight.hex)}{bound}."
    event = report.met.report if report.met else report.searched
    lead = render(event) if event else Reply(f"**{where}{' No encounter.' if report.checks else ''}**")
    text = lines(
        lead.text,
        f"\n**{where}**" if event else None,
        None if report.met else people_line(sight.people),
        lost_line(report.position),
        *_course(report),
        dotted(_time(report.doing, report.days, report.mode), f"now {report.position.date}"),
        None if report.met else _quiet_checks(report),
    )
    onward = travel_buttons(report.at, report.onward, lost=report.position.believed is not None)
    return Reply(text, (*lead.buttons, *onward))


@renders
def _trip_seen(report: TripSeen) -> Reply:
    sight = report.position.sight
    where = f"The party {_VERBS[report.doing]} {place_in_words(sight.hex) if sight else 'unmapped ground'}."
    return Reply(
        lines(
            render(report.sighting).text if report.sighting else None,
            where if report.sighting else f"**{where}**",
            people_line(sight.people) if sight else None,
            dotted(_time(report.doing, report.days, report.mode), f"now {report.position.date}"),
        )
    )


def _verb(report: Trip) -> str:
    if report.doing == "search" and not report.searched:
        return "has its search cut short in"
    return "stops in" if report.bound_for or report.days_left else _VERBS[report.doing]


def _course(report: Trip) -> Iterator[str]:
    if report.started_at:
        yield f"It set out from {report.started_at}, having had no place on the map."
    passed = report.legs[:-1]
    if passed:
        yield f"By way of {'; '.join(place_in_words(leg.sight.hex) for leg in passed)}."
    for leg in report.legs:
        if leg.went != leg.meant:
            yield f"It strayed {leg.went} into {leg.sight.hex.at}, meaning to go {leg.meant}."
    if report.zigzag and report.legs:
        first = ", then ".join(leg.meant for leg in report.legs[:2])
        yield f"No side faces east or west, so it zigzags along the row: {first}."
    if report.days_left:
        yield f"{_days(report.days_left)} more to cross this hex."
    if report.barred:
        yield f"It can go no further {report.barred} {_MODES[report.mode]}."
    if report.mode == "boat" and report.legs and (sides := report.legs[-1].sight.hex.river_sides):
        yield f"The river runs {either(sides, 'and')}." if len(sides) > 1 else "The river ends here."


def _quiet_checks(report: Trip) -> str | None:
    quiet = [each.report.occasion.check for each in report.checks if isinstance(each.report, NoEncounter)]
    by_chance: defaultdict[str, list[str]] = defaultdict(list)
    for check in filter(None, quiet):
        by_chance[percent(check.chance)].append(str(check.throw.total))
    if by_chance:
        rolls = dotted(*(f"{', '.join(totals)} ({chance} chance)" for chance, totals in by_chance.items()))
        return f"-# Nothing met on {'a roll' if len(quiet) == 1 else 'rolls'} of {rolls}"
    return None if report.checks else "-# No check until the day ends"


def _time(doing: Doing, days: float, mode: Mode) -> str:
    if doing == "camp" and days < 1:
        return "Until morning"
    return f"{_days(days)} {_MODES[mode]}" if doing == "travel" else _days(days)


def _days(days: float) -> str:
    """Such as "2 days", "1½ days" or "0.6 days"."""
    days = round(days, 2)
    if fraction := _FRACTIONS.get(round(days % 1, 2)):
        return f"{int(days)}{fraction} days" if days > 1 else f"{fraction} day"
    return f"{days:g} {noun(days, 'day')}"
