"""/travel, how a journey reads, and the buttons that carry it on."""

from collections import defaultdict
from collections.abc import Iterator

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, help_topic, render, renders, suggests
from bot.chat.rendering import folded
from bot.chat.text import dotted, lines, percent, plain, small
from bot.engine import Button, Game, Reply, button
from bot.play.atlas import ShowMap, grid_of
from bot.play.encounters import NoEncounter
from bot.play.lairs import Searched
from bot.play.situation import Moves, party_of
from bot.play.travel.moves import Activity, Sights, Travel, Trip, TripSeen
from bot.play.travel.party import FindBearings, KnownPosition, TruePosition
from bot.play.world import Destination
from bot.rules import DIRECTIONS, counted, either, noun
from bot.rules.atlas.settlements import Settlement
from bot.rules.travel import Mode, read_bearing
from cogs.atlas.wording import dungeon_line, people_line, place_in_words
from cogs.options import hex_choices, hex_label
from cogs.party.wording import upkeep_line
from cogs.situation import buttons_for, labels, menu_for

help_topic(
    "travel",
    """
**Travel**
`/travel to:ne` goes one hex, `to:3 north` three, and `to:0812` or `to:Owl Tor` all the way there.
No side of a hex faces east or west, so those zigzag along the row. `mode` is remembered.
The date moves, and the party stops at an encounter. **Go on**, **Camp** and **Search** come next.
Each hex entered goes on the players' map by itself. **Reveal** tells them of the journey and what they see.
`/party` shows where the party is, or places it. Give it `rations`, and they are eaten outside settlements.
`/campaign settings` has `travel-checks` and `getting-lost`. A lost party's players see only where it \
believes it is, until you press **Find bearings**.
-# Getting lost is the 1974 game's. Hills, smaller hexes, camping and searching are our rulings.
""",
    to="Travel overland",
)
_VERBS: dict[Activity, str] = {
    "travel": "reaches",
    "camp": "camps in",
    "search": "searches",
    "hunt": "hunts in",
}
_MOST_SIGHTS = 5
_MODES: dict[Mode, str] = {"foot": "on foot", "mounted": "mounted", "boat": "by boat"}
_FRACTIONS = {0.25: "¼", 0.33: "⅓", 0.5: "½", 0.67: "⅔", 0.75: "¾"}


@suggests(referee=True)
def _destinations(game: Game, typed: app_commands.Namespace) -> Iterator[Suggestion]:
    to = (typed.to or "").strip()
    if bearing := read_bearing(to):
        way, count = bearing
        value = way if count == 1 else f"{count} {way}"
        if count > 1 or to.lower() != value:
            yield value, f"{to} is {counted(count, 'hex', 'hexes')} {way}"
    yield from hex_choices(game, to, _ways(game))


def _ways(game: Game) -> Iterator[Suggestion]:
    at = party_of(game).at
    if at is None:
        yield from ((way, "one hex") for way in DIRECTIONS)
    else:
        for way, there in grid_of(game).neighbours(at).items():
            yield way, f"{there} · {hex_label(game, there)}"
    yield from (
        ("east", "along the row"),
        ("west", "along the row"),
        ("camp", "until morning"),
        ("search", "this hex, for a day"),
        ("hunt", "for food, for a day"),
    )


class TravelCog(Subject):
    @app_commands.command(description="Referee: move the party overland, stopping at any encounter")
    @app_commands.describe(
        to="A direction such as ne or 3 north, a hex such as 0304, a hex's name, camp, search or hunt",
        mode="As last time, if left out. At first, on foot",
    )
    @app_commands.autocomplete(to=_destinations)
    async def travel(self, interaction: Interaction, to: str, mode: Mode | None = None) -> None:
        await self.answer(interaction, Travel(to, mode))


def travel_buttons(moves: Moves) -> tuple[Button, ...]:
    """The buttons for the party's moves. What this place offers comes first, and the ways on are a menu."""
    ways = [each for each in moves if isinstance(each.request, Travel) and not each.urgent]
    others = buttons_for(each for each in moves if each not in ways)
    hunt = [each for each in others if each.label == "Hunt"]
    usual = (each for each in others if each not in hunt)
    return (
        (*usual, button("Map", ShowMap(), presses="any"), *hunt, *menu_for("Travel…", ways)) if moves else ()
    )


def _travel_label(request: Travel, about: Settlement | Destination | str) -> str:
    if isinstance(about, Settlement):
        return f"Back to {about.name or about.at}"
    if isinstance(about, Destination):
        return f"To {'the lair of ' if about.lead.lair else ''}{about.what} ({about.lead.at})"
    return (
        "Go on" if about else request.to.capitalize() + (f", {_MODES[request.mode]}" if request.mode else "")
    )


labels(Travel, _travel_label)
labels(FindBearings, "Find bearings")


def conditions(position: KnownPosition | TruePosition, found: int = 0) -> str:
    """The date, the weather and the food."""
    food = position.food
    rations = food and (
        f"hungry for {counted(food.hungry, 'day')}" if food.hungry else counted(food.rations, "ration")
    )
    return dotted(
        position.date,
        plain(position.weather),
        f"{rations}{f' ({found:,} found)' if found else ''}" if food else None,
    )


def _passing(sights: Sights) -> str:
    return f"It passes {plain('; '.join(sights.passed[-_MOST_SIGHTS:]))}." if sights.passed else ""


def lost_line(position: TruePosition) -> str | None:
    """A line that says where the players believe they are, if the party is lost."""
    return (
        f"**Lost:** the players believe that they are in {position.believed}." if position.believed else None
    )


@renders
def _trip(report: Trip) -> Reply:
    seen = report.position.seen
    assert seen
    bound = f", bound for {report.bound_for}" if report.bound_for else ""
    where = f"{_party(report)} {_verb(report)} {place_in_words(seen.hex)}{bound}."
    event = report.event
    met = event and not isinstance(event, Searched)
    lead = render(event) if event else Reply(f"**{where}{' No encounter.' if report.events else ''}**")
    when = _when(report, slowed=report.slowed)
    buttons = travel_buttons(report.position.moves)
    if met:
        # What is met takes the eye, so the journey has one line and the small print.
        said, _, small_print = lead.text.partition("\n-# ")
        stop = " ".join(filter(None, [f"**{where}**", lost_line(report.position)]))
        text = lines(
            said,
            stop,
            small(when, upkeep_line(report.sights.told), _passing(report.sights), *_course(report)),
            small(small_print),
        )
        onward = [each for each in buttons if each.label == "Go on"]
        others = [each for each in buttons if each not in onward]
        return folded(Reply(text, (*lead.buttons[:2], *onward, *lead.buttons[2:], *others)), keep_last=1)
    text = lines(
        lead.text,
        f"**{where}**" if event else None,
        people_line(seen.people),
        *(render(each).text for each in report.sights.welcome),
        *map(dungeon_line, report.position.dungeons),
        _passing(report.sights),
        lost_line(report.position),
        " ".join(_course(report)),
        when,
        upkeep_line(report.sights.told),
        _quiet_checks(report),
    )
    return folded(Reply(text, (*lead.buttons, *buttons)), keep_last=1)


@renders
def _trip_seen(report: TripSeen) -> Reply:
    seen = report.position.seen
    place = place_in_words(seen.hex) if seen else "unmapped ground"
    where = f"{_party(report)} {_VERBS[report.activity]} {place}."
    return Reply(
        lines(
            render(report.sighting).text if report.sighting else None,
            where if report.sighting else f"**{where}**",
            people_line(seen.people) if seen else None,
            *(render(each).text for each in report.sights.welcome),
            _passing(report.sights),
            upkeep_line(report.sights.told),
            report.sights.entrance and f"A way leads underground here: {plain(report.sights.entrance)}.",
            _when(report),
        )
    )


def _party(trip: Trip | TripSeen) -> str:
    return "The party comes up, and" if trip.sights.came_up else "The party"


def _verb(report: Trip) -> str:
    if report.activity == "search" and not isinstance(report.event, Searched):
        return "has its search cut short in"
    return "stops in" if report.bound_for or report.days_left else _VERBS[report.activity]


def _course(report: Trip) -> Iterator[str]:
    if report.started_at:
        yield f"It set out from {report.started_at}, having had no place on the map."
    passed = report.legs[:-1]
    if passed:
        yield f"By way of {'; '.join(place_in_words(leg.seen.hex) for leg in passed)}."
    if strayed := [leg for leg in report.legs if leg.went != leg.meant]:
        ways = ", then ".join(f"{leg.went} into {leg.seen.hex.at}" for leg in strayed)
        meant = either(list(dict.fromkeys(leg.meant for leg in strayed)), "and")
        yield f"It strayed {ways}, meaning to go {meant}."
    if report.zigzag and report.legs:
        first = ", then ".join(leg.meant for leg in report.legs[:2])
        yield f"No side faces east or west, so it zigzags along the row: {first}."
    if report.days_left:
        yield f"{_days(report.days_left)} more to cross this hex."
    if report.barred:
        yield f"It can go no further {report.barred} {_MODES[report.mode]}."
    if report.mode == "boat" and report.legs and (sides := report.legs[-1].seen.hex.river_sides):
        yield f"The river runs {either(sides, 'and')}." if len(sides) > 1 else "The river ends here."


def _quiet_checks(report: Trip) -> str | None:
    quiet = [each.secret.context.check for each in report.events if isinstance(each.secret, NoEncounter)]
    by_chance: defaultdict[str, list[str]] = defaultdict(list)
    for check in filter(None, quiet):
        by_chance[percent(check.chance)].append(str(check.throw.total))
    if by_chance:
        rolls = dotted(*(f"{', '.join(totals)} ({chance} chance)" for chance, totals in by_chance.items()))
        return f"-# Nothing met on {'a roll' if len(quiet) == 1 else 'rolls'} of {rolls}"
    return None if report.events else "-# No check until the day ends"


def _when(trip: Trip | TripSeen, *, slowed: bool = False) -> str:
    """The time that was spent, and how things stand after it."""
    spent = "Until morning" if trip.activity == "camp" and trip.days < 1 else _days(trip.days)
    if trip.activity == "travel":
        spent += f" {_MODES[trip.mode]}"
    if slowed:
        spent += ", slowed by the weather"
    return dotted(spent, f"now {conditions(trip.position, trip.sights.found)}")


def _days(days: float) -> str:
    """A length of time, such as "2 days", "1½ days" or "0.6 days"."""
    days = round(days, 2)
    if fraction := _FRACTIONS.get(round(days % 1, 2)):
        return f"{int(days)}{fraction} days" if days > 1 else f"{fraction} day"
    return f"{days:g} {noun(days, 'day')}"
