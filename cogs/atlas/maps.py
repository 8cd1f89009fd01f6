"""/map and /hex detail."""

import re
from collections import Counter, defaultdict
from typing import get_args

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, render, renders
from bot.chat.text import dotted, lines, plain
from bot.engine import Button, File, Reply, Request, button, menu
from bot.play.atlas import maps
from bot.play.atlas.closeup import DetailHex, PlayersPlots, RefereesPlots, RevealPlots
from bot.play.atlas.known_map import ListedLair
from bot.rules import Coord, counted, either, fold, noun, sentence, unmarked
from bot.rules.atlas.charts import Chart, LairSymbol, PlotChart, SettlementSymbol
from bot.rules.atlas.plots import plot_from
from bot.rules.dungeon.charts import LevelChart
from bot.rules.lairs.lair import Band
from cogs.atlas.wording import castle_lines, hex_count
from cogs.options import Radius, hex_names, level_name

help_topic(
    "maps",
    """
**Maps**
`/map` draws all that you know, or on a large map the party's part. `hex` and `radius` choose another.
A player's map is posted in the channel, and shows only what has been revealed.
A referee's is private. `view:players` shows the players' map, with a button to post it.
`/hex detail` rolls a hex's 88 plots once and keeps them, with its lairs and where their bands are. \
After **Reveal**, `/map hex:0304 radius:0` shows anyone the ground and what they have found there.
""",
    to="See a map",
)


class MapCog(Subject):
    @app_commands.command(description="Draw the map, as far as you know it")
    @app_commands.describe(
        hex="The hex in the middle; by default the party's, or the middle of all that is known",
        radius="How many hexes out, up to 25; 0 shows a hex up close, once it has been drawn so",
        view="A referee can look at the players' map, and post it",
    )
    @app_commands.autocomplete(hex=hex_names)
    async def map(
        self,
        interaction: Interaction,
        hex: str = "",
        radius: Radius | None = None,
        view: maps.MapView | None = None,
    ) -> None:
        await self.answer(interaction, maps.ShowMap(hex, radius, view))


@renders
def _players_map(report: maps.PlayersMap) -> Reply:
    return _map("The party's map", report.chart).with_buttons(
        menu("Levels that it has mapped", report.levels)
    )


@renders
def _referees_map(report: maps.RefereesMap) -> Reply:
    players = button("Players' map", report.players, presses="any")
    reply, frame = _map("The referee's map", report.chart), report.chart.frame
    closer = None if frame.radius else f"-# `/hex detail hex:{frame.centre}` draws it up close."
    return Reply(lines(reply.text, closer), (players,), reply.files)


@renders
def _preview(report: maps.MapPreview) -> Reply:
    return _to_post(render(report.seen), report.post)


def _to_post(reply: Reply, request: Request) -> Reply:
    """A players' map as the referee first sees it, with Post it in place of its buttons."""
    post = button("Post it", request, style="primary", presses="any")
    return Reply(lines(reply.text, "-# Only you see this until you post it."), (post,), reply.files)


def _map(whose: str, chart: Chart) -> Reply:
    from bot.maps.overland import draw_map  # Pillow is loaded only if a map is ever drawn

    known = hex_count(len(chart.tiles)) if chart.tiles else "nothing known"
    verdict = f"{whose}: {known} around {chart.frame.centre}."
    summary = _summary(chart)
    description = " ".join([verdict, *(f"{each}." for each in (summary, *_places(chart)) if each)])
    picture = File(f"map-{chart.frame.centre}.png", draw_map(chart), description)
    return Reply(lines(f"**{verdict}**", plain(summary)), files=(picture,))


def _summary(chart: Chart) -> str:
    at = {mark.symbol: mark.at for mark in chart.marks}
    settled = {mark.at for mark in chart.marks if mark.symbol in get_args(SettlementSymbol)}
    lairs = sum(mark.symbol in ("lair", "unfound lair") for mark in chart.marks)
    dungeons = sum(mark.symbol == "dungeon" for mark in chart.marks)
    terrains = Counter(tile.terrain for tile in chart.tiles).most_common()
    return sentence(
        dotted(
            f"the party is in {at['party']}" if "party" in at else None,
            f"they think they are in {at['believed']}" if "believed" in at else None,
            ", ".join(f"{count:,} {terrain}" for terrain, count in terrains),
            counted(len(settled), "settlement") if settled else None,
            counted(lairs, "lair") if lairs else None,
            counted(dungeons, "dungeon") if dungeons else None,
        )
    )


def _places(chart: Chart) -> list[str]:
    """What the picture marks, for those who cannot see it. The nearest hexes to its middle come first."""
    places: defaultdict[Coord, list[str]] = defaultdict(list)
    for tile in chart.tiles:
        places[tile.at] += filter(None, [tile.name, tile.terrain, "" if tile.river is None else "river"])
    for mark in chart.marks:
        places[mark.at].append(f"{mark.symbol} ({mark.label})" if mark.label else mark.symbol)
    marked = [at for at, words in places.items() if len(words) > 1]
    marked.sort(key=lambda at: chart.grid.distance(chart.frame.centre, at))
    return [f"{at}: {', '.join(places[at])}" for at in marked]


_OVERLAND = button("Wilderness map", maps.ShowMap(overland=True), presses="any")


def file_stem(dungeon: str, level: int) -> str:
    """A level's file name without its ending, such as `owl-barrow-level-2`."""
    return "-".join([*re.findall(r"[a-z0-9]+", fold(dungeon)), "level", str(level)])


def level_picture(chart: LevelChart) -> File:
    """Draw a level as a PNG, with a description for those who cannot see it."""
    from bot.maps.dungeon import draw_level  # Pillow is loaded only if a map is ever drawn

    whose = "The referee's" if chart.for_referee else "The party's"
    monsters = (
        f"{room.label or 'Told of'}: {count or ''} {noun}."
        for room in chart.rooms
        for count, noun in room.monsters
    )
    description = " ".join([f"{whose} map of level {chart.level}. {_level_summary(chart)}", *monsters])
    return File(f"{file_stem(chart.dungeon, chart.level)}.png", draw_level(chart), description)


@renders
def _referees_level(report: maps.RefereesLevel) -> Reply:
    chart = report.chart
    players = maps.ShowLevelMap(level=chart.level, dungeon=chart.dungeon, view="players")
    overland = [_OVERLAND] if report.overland else []
    buttons = (button("Players' map", players, presses="any"), *overland)
    return Reply(
        f"**The referee's map: {level_name(chart.dungeon, chart.level)}.**", buttons, (level_picture(chart),)
    )


@renders
def _players_level(report: maps.PlayersLevel) -> Reply:
    chart = report.chart
    text = lines(f"**The party's map: {level_name(chart.dungeon, chart.level)}.**", _level_summary(chart))
    reply = Reply(text, (_OVERLAND,) if report.overland else (), (level_picture(chart),))
    return _to_post(reply, report.post) if report.post else reply


def _level_summary(chart: LevelChart) -> str:
    untried = sum(way.unexplored for way in chart.ways)
    places = counted(len(chart.rooms), "room or passage", "rooms and passages")
    return f"{places}, and {counted(untried, 'way')} not yet taken." if untried else f"{places}."


class HexDetailCog(Subject):
    group = "hex"

    @app_commands.command(description="Referee: draw a hex up close: its 88 plots, its lairs and their bands")
    @app_commands.describe(hex="By default the party's")
    @app_commands.autocomplete(hex=hex_names)
    async def detail(self, interaction: Interaction, hex: str = "") -> None:
        await self.answer(interaction, DetailHex(hex))


@renders
def _players_plots(report: PlayersPlots) -> Reply:
    chart = report.chart
    return _with_picture(
        chart,
        _people(chart, report.people),
        *(
            f"Plot {mark.plot}: a {mark.symbol}, {plain(mark.label)}"
            for mark in chart.marks
            if mark.symbol in get_args(LairSymbol)
        ),
        f"-# `/map hex:{chart.tile.at} radius:0` shows this again.",
    )


@renders
def _referees_plots(report: RefereesPlots) -> Reply:
    chart, plots = report.chart, report.plots
    return _with_picture(
        chart,
        report.replaces and f"It was {report.replaces} when last drawn, so its plots were rolled again.",
        _people(chart, report.people),
        castle_lines(report.household) if report.household else None,
        *(_lair_line(listed, chart.hex_miles) for listed in report.lairs),
        f"-# {sentence(plots.terrain)} spread to {counted(plots.spread, 'plot')} from plot {plots.start}.",
        buttons=(button("Reveal", RevealPlots(plots.at), style="primary"),),
    )


def _with_picture(chart: PlotChart, *parts: str | None, buttons: tuple[Button, ...] = ()) -> Reply:
    from bot.maps.closeup import draw_plots  # Pillow is loaded only if a map is ever drawn

    tile = chart.tile
    name = f"{plain(tile.name)} ({tile.at})" if tile.name else f"Hex {tile.at}"
    (most, first), *rest = Counter(chart.ground).most_common()
    others = ", ".join(f"{count} {terrain}" for terrain, count in rest)
    sides = f" crosses its {either(tile.river, 'and')} {noun(len(tile.river), 'side')}" if tile.river else ""
    river = None if tile.river is None else f"A river{sides or ' runs in it'}."
    verdict = f"**{name} up close: {counted(first, 'plot')} of {most}.**"
    text = lines(verdict, others and f"The other plots: {others}.", river, *parts)
    description = " ".join(f"{unmarked(line).rstrip('.')}." for line in text.splitlines() if line[:2] != "-#")
    return Reply(text, buttons, (File(f"hex-{tile.at}.png", draw_plots(chart), description),))


def _people(chart: PlotChart, people: str) -> str:
    return people and f"Plot {chart.marks[0].plot}: {plain(people)}"


def _lair_line(listed: ListedLair, hex_miles: int) -> str:
    lair = listed.lair
    who = f"the cleared lair of {lair.creature}" if lair.cleared else listed.creature.counted(lair.population)
    return dotted(
        f"{f'Plot {lair.plot}' if lair.plot else 'Roaming'}: {plain(who)}",
        plain(lair.name),
        "found" if lair.found else None,
        *(_band(band, lair.plot, hex_miles) for band in lair.bands or () if lair.plot),
    )


def _band(band: Band, home: int, hex_miles: int) -> str:
    if not band.miles:
        return f"{band.size:,} {'over a day away' if band.miles is None else 'heading home'}"
    plot = plot_from(home, band.direction, band.miles, hex_miles)
    way = f"{counted(band.miles, 'mile')} {band.direction}"
    return f"{band.size:,} at {way} ({f'plot {plot}' if plot else 'beyond the hex'})"
