"""/dungeon."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat import Interaction, Subject, download, help_topic, render, renders
from bot.chat.text import dotted, lines, plain, shortened, small
from bot.engine import Reply, button
from bot.play.atlas import MapView, ShowLevelMap
from bot.play.dungeon.levels import GenerateLevel, ImportDungeon, LevelMade, StockTheRest
from bot.play.dungeon.moving import EnterDungeon
from bot.rules import limits
from bot.rules.dungeon.features import FEWEST_ROOMS, MOST_ROOMS
from bot.rules.words import counted
from cogs.places import WHERE, dungeon_names, hex_names
from cogs.ranges import DungeonLevel

_HEX = "The hex that the dungeon lies in, such as 0304"
_LONGEST_STORY = 200

help_topic(
    "delving",
    """
**Walking a dungeon**
`/dungeon enter` takes the party in, and rolls a level if there is none. From there it is all buttons: \
pick an exit, **Reveal** what they see, **Listen**, **Search**, **Loot** or **Start fight**.
A search finds traps, keys and hidden treasure, and perhaps a secret door.
Time passes as they go, so torches burn and monsters wander by. `/status` brings the room back.
`/dungeon generate level:1` draws and stocks a level ahead of time.
`/dungeon import` reads a One Page Dungeon or donjon JSON file, or a key that you typed.
`/dungeon map` is your map. `/map` shows players only what they have seen.
-# Doors, surprise and listening are the 1974 game's. Layouts, traps and all the prose are our rulings.
""",
    to="Walk a dungeon",
)


class DungeonCog(Subject):
    group = "dungeon"

    @app_commands.command(description="Referee: draw, stock and describe a whole level")
    @app_commands.describe(
        level="The dungeon level",
        rooms="How many rooms it has, if not 20",
        dungeon="Its name, which can set its character: a crypt, mine, caves, stronghold or temple",
        hex=_HEX,
    )
    @app_commands.autocomplete(dungeon=dungeon_names, hex=hex_names)
    async def generate(
        self,
        interaction: Interaction,
        level: DungeonLevel,
        rooms: Range[int, FEWEST_ROOMS, MOST_ROOMS] | None = None,
        dungeon: str = "",
        hex: str = "",
    ) -> None:
        await self.answer(interaction, GenerateLevel(level=level, rooms=rooms, dungeon=dungeon, hex=hex))

    @app_commands.command(name="import", description="Referee: bring in a level of your own")
    @app_commands.describe(
        file="One Page Dungeon or donjon JSON, or a key such as: 2. Guardroom. 4 skeletons. Door to 3.",
        level="The dungeon level. Leave it out for the file's, or else 1",
        dungeon="The dungeon's name. Leave it out for the file's title",
        hex=_HEX,
    )
    @app_commands.autocomplete(dungeon=dungeon_names, hex=hex_names)
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        level: DungeonLevel | None = None,
        dungeon: str = "",
        hex: str = "",
    ) -> None:
        async def request() -> ImportDungeon:
            data = await download(file, limits.TABLE_FILE_BYTES)
            return ImportDungeon(data=data, level=level, dungeon=dungeon, hex=hex)

        await self.answer(interaction, request)

    @app_commands.command(description="Referee: take the party in, and walk it from room to room by buttons")
    @app_commands.describe(
        dungeon="Leave it out for the one in the party's hex, or else the one last used",
        level="Leave it out for the top one. A level with no rooms is rolled",
    )
    @app_commands.autocomplete(dungeon=dungeon_names)
    async def enter(
        self, interaction: Interaction, dungeon: str = "", level: DungeonLevel | None = None
    ) -> None:
        await self.answer(interaction, EnterDungeon(dungeon=dungeon, level=level))

    @app_commands.command(description="Referee: draw a level, with its monsters, traps and secret doors")
    @app_commands.describe(view="Look at the players' map of it, and post that", **WHERE)
    @app_commands.autocomplete(dungeon=dungeon_names)
    async def map(
        self,
        interaction: Interaction,
        level: DungeonLevel | None = None,
        dungeon: str = "",
        view: MapView | None = None,
    ) -> None:
        await self.answer(interaction, ShowLevelMap(level=level, dungeon=dungeon, view=view))


@renders
def _level_made(report: LevelMade) -> Reply:
    """With a map to look at, the key is left to its file."""
    key, floor = render(report.key), report.key.floor
    unstocked = sum(room.awaits_stocking for room in report.key.rooms)
    strange = sum(room.strangers for room in report.key.rooms)
    stock = button("Stock the rest", StockTheRest(level=floor.level, dungeon=floor.dungeon))
    enter = button(
        "Enter the dungeon",
        EnterDungeon(level=floor.level, dungeon=floor.dungeon),
        style="primary",
        presses="any",
    )
    text = lines(
        key.verdict if len(key.files) > 1 else key.text,
        plain(shortened(dotted(*report.key.story.splitlines()), _LONGEST_STORY)),
        *map(plain, report.remarks),
        f"The bestiary lacks the monsters of {counted(strange, 'room')}, so they are kept as words."
        if strange
        else None,
        f"The file leaves {counted(unstocked, 'room')} empty." if unstocked else None,
        small(report.reading and f"Read as {report.reading}", "The file has every room in full"),
    )
    return Reply(text, (enter, *[stock] * bool(unstocked), *key.buttons), key.files)
