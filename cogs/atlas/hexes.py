"""/hex: making, showing, changing, importing and exporting the map."""

from collections.abc import Iterable, Iterator, Sequence

import discord
from discord import app_commands

from bot.chat import Interaction, Subject, download, help_topic, renders, suggests
from bot.chat.text import lines, plain
from bot.engine import File, Game, Reply, button
from bot.play.atlas.documents import ERASE
from bot.play.atlas.hexes import DUNGEON, NO_PLACE, GenerateHexes, ListHexes, RevealHexes, SetHex, ShowHex
from bot.play.atlas.map_files import ExportMap, ImportMap, MapExported, MapImported
from bot.play.atlas.maps import ShowMap
from bot.play.atlas.people import PEOPLE
from bot.play.campaign import ChangeSetting
from bot.rules import Coord, counted, either, first_few, limits, noun
from bot.rules.atlas.ground import PLACES
from cogs.atlas.wording import census_lines, hex_count
from cogs.options import Radius, hex_names, terrain_names

_MOST_LINES_NAMED = 5

_HEX = "A number such as 0304, or a name. By default, where the party is"

help_topic(
    "hexes",
    """
**The hex map**
Hexes are numbered column then row: `0304`, `03.04` and `3,4` are the same. A hex's name works too.
A hex is rolled when first needed, and then kept. `/hex generate` rolls a stretch ahead of time.
`/hex show` and `/hex list` say what is there. `/hex set` changes terrain, river, name, note or place.
Players know the hexes that the party has entered, and those that you `/hex reveal`.
`/hex import` reads Text Mapper, or lines of `hex, terrain, name`. `/hex export` writes Text Mapper.
`/campaign settings` has the size of a hex, and regions, which make forests and ranges.
-# The terrain roll is Blackmoor's. Rivers are a reconstruction, and regions are our own.
""",
    to="Make or import a hex map",
)


@suggests(referee=False)
def _places(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [*PLACES, DUNGEON, NO_PLACE]


class HexesCog(Subject):
    group = "hex"

    @app_commands.command(description="Referee: roll the unknown hexes around one")
    @app_commands.describe(hex="The middle hex, such as 1010", radius="How many hexes out, from 0 to 25")
    @app_commands.autocomplete(hex=hex_names)
    async def generate(self, interaction: Interaction, hex: str, radius: Radius) -> None:
        await self.answer(interaction, GenerateHexes(hex, radius))

    @app_commands.command(description="Referee: all that is in a hex")
    @app_commands.describe(hex=_HEX)
    @app_commands.autocomplete(hex=hex_names)
    async def show(self, interaction: Interaction, hex: str = "") -> None:
        await self.answer(interaction, ShowHex(hex))

    @app_commands.command(name="list", description="Referee: every known hex, a line each")
    @app_commands.describe(search="Only those with these words, such as swamp, river, castle or a name")
    async def list_(self, interaction: Interaction, search: str = "") -> None:
        await self.answer(interaction, ListHexes(search))

    @app_commands.command(name="set", description="Referee: change a hex, or add one to the map")
    @app_commands.describe(
        hex=_HEX,
        terrain="Its terrain",
        river="Whether it has a river, which joins up with those next to it",
        name=f"Players learn it with the hex. {ERASE} takes it away",
        note=f"For referees only. {ERASE} takes it away",
        place="A village, town, castle, dungeon or the like",
    )
    @app_commands.autocomplete(hex=hex_names, terrain=terrain_names, place=_places)
    async def set_(
        self,
        interaction: Interaction,
        hex: str = "",
        terrain: str = "",
        river: bool | None = None,
        name: str = "",
        note: str = "",
        place: str = "",
    ) -> None:
        await self.answer(interaction, SetHex(hex, terrain, river, name, note, place))

    @app_commands.command(description="Referee: put hexes on the players' map, for good")
    @app_commands.describe(hex=_HEX, radius="Also the known hexes this far around it")
    @app_commands.autocomplete(hex=hex_names)
    async def reveal(self, interaction: Interaction, hex: str = "", radius: Radius = 0) -> None:
        await self.answer(interaction, RevealHexes(hex, radius))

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
    listed = first_few([f"{number:,}" for number in numbers], _MOST_LINES_NAMED)
    return f"{noun(len(numbers), 'line')} {listed}"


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
