"""/hex import and export."""

from collections.abc import Iterator, Sequence

import discord
from discord import app_commands

from bot.chat import Interaction, Subject, download, renders
from bot.chat.text import lines, plain
from bot.engine import File, Reply, button
from bot.play.atlas.map_files import ExportMap, ImportMap, MapExported, MapImported
from bot.play.atlas.maps import ShowMap
from bot.play.atlas.people import PEOPLE
from bot.play.campaign import ChangeSetting
from bot.rules import limits
from bot.rules.grid import Coord
from bot.rules.words import counted, either
from cogs.atlas.wording import census_lines, hex_count

_MOST_LINES_NAMED = 5


class HexFilesCog(Subject):
    group = "hex"

    @app_commands.command(name="import", description="Referee: bring in your own map")
    @app_commands.describe(file="Text Mapper text, or lines of: hex, terrain, name")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def request() -> ImportMap:
            return ImportMap(await download(file, limits.TABLE_FILE_BYTES))

        await self.answer(interaction, request)

    @app_commands.command(description="Referee: the map as a Text Mapper file")
    async def export(self, interaction: Interaction) -> None:
        await self.answer(interaction, ExportMap())


@renders
def _map_imported(report: MapImported) -> Reply:
    strange = ", ".join(f"“{plain(word)}” (line {line:,})" for word, line in report.strange)
    text = lines(
        f"**Imported {hex_count(report.census.hexes)}**, read as {report.reading}.",
        census_lines(report.census),
        f"{counted(report.named, 'name')} kept." if report.named else None,
        f"{hex_count(report.replaced)} already known took the file's ground." if report.replaced else None,
        f"No terrain, so taken as open: {_line_numbers(report.guessed)}." if report.guessed else None,
        f"Not a hex, so passed over: {_line_numbers(report.skipped)}." if report.skipped else None,
        "Its `include` was not followed." if report.includes else None,
        *_layout_lines(report),
        "Your places are the only ones: no more will be rolled." if report.stopped_people else None,
        f"Only drawn, so left out: {either(report.symbols, 'and')}." if report.symbols else None,
        strange and f"Not understood, and left out: {strange}.",
        "-# `/undo` takes this back. Past the edge of your map I ask what is there.",
    )
    roll_people = button("Roll people too", ChangeSetting(PEOPLE.name, PEOPLE.default))
    draw = button("Map", ShowMap(), presses="any")
    return Reply(text, (draw, roll_people) if report.stopped_people else (draw,))


def _layout_lines(report: MapImported) -> Iterator[str]:
    if any(report.shift):
        across, down = report.shift
        yield (
            f"It has negative numbers, so every hex is shifted by {counted(across, 'column')} and "
            f"{counted(down, 'row')}: its 0000 is {Coord(across, down)} here."
        )
    if report.swapped:
        yield "Even columns sit higher, as the file says: `raised-columns` is now even."
    elif report.swapped is False:
        yield (
            "The file's even columns sit higher, but your map's odd ones do, so neighbours and rivers "
            "differ. To follow the file, `/undo`, set `raised-columns` to even in `/campaign settings`, "
            "and import again."
        )
    if "horizontal" in report.options:
        yield "Its hexes have pointed tops and mine flat ones, so some neighbours and rivers differ."
    if report.options:
        yield f"Options not followed: {plain(', '.join(report.options[:_MOST_LINES_NAMED]))}."


def _line_numbers(numbers: Sequence[int]) -> str:
    shown = [f"{number:,}" for number in numbers[:_MOST_LINES_NAMED]]
    more = [f"{len(numbers) - len(shown):,} more"] if len(numbers) > len(shown) else []
    return f"{'line' if len(numbers) == 1 else 'lines'} {either(shown + more, 'and')}"


@renders
def _map_exported(report: MapExported) -> Reply:
    several = len(report.files) > 1
    text = lines(
        f"**Exported {hex_count(report.hexes)} as Text Mapper text.**",
        f"It is in {len(report.files)} parts, each small enough to import." if several else None,
        "Text Mapper raises the odd columns, where your map raises the even. "
        "Only its Obsidian plugin follows the file's `swap-even-odd`."
        if report.even_raised
        else None,
        "-# It has unrevealed hexes too. Notes and lairs are in `/campaign export`.",
    )
    files = (
        File(f"map-{part}.txt" if several else "map.txt", data, "The hex map, as Text Mapper text")
        for part, data in enumerate(report.files, 1)
    )
    return Reply(text, files=tuple(files))
