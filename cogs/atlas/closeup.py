"""/hex detail."""

from collections import Counter
from typing import get_args

from discord import app_commands

from bot.chat import Interaction, Subject, renders
from bot.chat.text import dotted, lines, plain
from bot.engine import Button, File, Reply, button
from bot.play.atlas.closeup import DetailHex, PlayersPlots, RefereesPlots, RevealPlots
from bot.play.atlas.known_map import ListedLair
from bot.rules.atlas.charts import LairSymbol, PlotChart
from bot.rules.atlas.plot_layout import plot_from
from bot.rules.lairs.lair import Band
from bot.rules.words import counted, either, noun, sentence, unmarked
from cogs.atlas.wording import castle_lines
from cogs.places import hex_names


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
