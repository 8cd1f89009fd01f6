"""The /table commands, and their autocomplete."""

from collections.abc import Iterable
from typing import Literal

import discord
from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, download, help_topic, suggests
from bot.engine import Field, Form, Game
from bot.play.material.catalogue import is_replaced, listings
from bot.play.material.house import own_monsters
from bot.play.material.importing import ImportTable, PasteTable
from bot.play.material.managing import RemoveTable, SetTable
from bot.play.material.viewing import MOST_MODIFIER, ExportTable, ListTables, RollTable, ShowTable
from bot.rules import limits
from bot.rules.tables import Table
from cogs.options import DiceTotal, DungeonLevel, dungeon_names, ground_names, hex_names

help_topic(
    "tables",
    """
**Your own tables, monsters and house rules**
`/table paste` takes a table or a stat block copied from anywhere. `/table import` takes text, Markdown, \
CSV, Excel, TOML, JSON, YAML or a Foundry RollTable. `/table roll` rolls on it.
In a row, `2d4 wolves` rolls its dice, and `[Trinkets]` rolls on the table of that name.
`/table set` opens a table to players, or has it give the encounters of a terrain, a hex or a dungeon level.
Monsters: paste a stat block, or import a sheet with the columns Name and HD, and any of AC, Move, \
Attacks, No. App., % in Lair, Treasure, ML and Turns as.
House rules: `/table export` a shipped table, edit it and import it. `/table remove` brings the old one back.
""",
    to="Bring in my own tables and monsters",
)

_Modifier = app_commands.Range[int, -MOST_MODIFIER, MOST_MODIFIER]
_ROWS = Field("text", "The table", "d6 Result\n1-3 2d4 wolves\n4-6 An ogre, asleep", required=True, long=True)
_NAME = Field("name", "Its name", "Leave empty to use its title")


def _own(game: Game) -> list[Suggestion]:
    return [listing.name for listing in listings(game)]


def _shipped(tables: Iterable[Table]) -> list[Suggestion]:
    return sorted((table.name, table.title) for table in tables)


@suggests(referee=False)
def _rollable(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    shipped = game.book.shipped.values() if game.sees_secrets else ()
    return _own(game) + _shipped(table for table in shipped if table.dice)


@suggests(referee=True)
def _any_table(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return _own(game) + _shipped(game.book.shipped.values())


@suggests(referee=True)
def _own_table(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return _own(game)


@suggests(referee=True)
def _removable(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return _own(game) + _shipped(
        table for table in game.book.shipped.values() if is_replaced(game, table.name)
    )


@suggests(referee=True)
def _own_monster(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return (row[0] for row in own_monsters(game).values()) if game.sees_secrets else ()


class TablesCog(Subject):
    group = "table"

    @app_commands.command(
        name="import", description="Referee: bring in a table, a bestiary or a house rule from a file"
    )
    @app_commands.describe(
        file="Text, Markdown, CSV, TSV, Excel, TOML, JSON, YAML or a Foundry RollTable",
        name="What to call it, or the shipped table that it replaces. By default, its title or file name",
    )
    @app_commands.autocomplete(name=_any_table)
    async def import_(self, interaction: Interaction, file: discord.Attachment, name: str = "") -> None:
        async def request() -> ImportTable:
            return ImportTable(await download(file, limits.TABLE_FILE_BYTES), file.filename, name)

        await self.answer(interaction, request)

    @app_commands.command(
        description="Referee: paste in a table or a stat block from a PDF, a page or a spreadsheet"
    )
    @app_commands.describe(name="What to call it. By default, its title")
    async def paste(self, interaction: Interaction, name: str = "") -> None:
        form = Form("Paste a table", (_ROWS,) if name else (_ROWS, _NAME))
        await self.ask(interaction, form, PasteTable(name=name))

    @app_commands.command(description="Roll on a table")
    @app_commands.describe(
        table="Which table", roll="The total of your real dice", modifier="Added to the total"
    )
    @app_commands.autocomplete(table=_rollable)
    async def roll(
        self, interaction: Interaction, table: str, roll: DiceTotal | None = None, modifier: _Modifier = 0
    ) -> None:
        await self.answer(interaction, RollTable(table, roll, modifier))

    @app_commands.command(name="list", description="List the tables that you can use")
    async def list_(self, interaction: Interaction) -> None:
        await self.answer(interaction, ListTables())

    @app_commands.command(description="Referee: read a table, your own or a shipped one")
    @app_commands.describe(table="Which table")
    @app_commands.autocomplete(table=_any_table)
    async def show(self, interaction: Interaction, table: str) -> None:
        await self.answer(interaction, ShowTable(table))

    @app_commands.command(description="Referee: get a table as a file, to keep or to edit and import again")
    @app_commands.describe(
        table="Your own table or a shipped one", format="The kind of file. By default, CSV"
    )
    @app_commands.autocomplete(table=_any_table)
    async def export(
        self, interaction: Interaction, table: str, format: Literal["csv", "xlsx", "toml"] = "csv"
    ) -> None:
        await self.answer(interaction, ExportTable(table, format))

    @app_commands.command(
        name="set", description="Referee: open a table to players, or have it give a place's encounters"
    )
    @app_commands.describe(
        table="One of your own tables",
        open="Whether players can roll on it",
        terrain="It gives the encounters of this terrain, or of a river or city",
        hex="It gives this hex's encounters",
        level="It gives this dungeon level's monsters",
        dungeon="The dungeon that the level is in. By default, every dungeon",
        serves="False stops it serving the places that you name, or all of them",
    )
    @app_commands.autocomplete(table=_own_table, terrain=ground_names, hex=hex_names, dungeon=dungeon_names)
    async def set_(
        self,
        interaction: Interaction,
        table: str,
        open: bool | None = None,
        terrain: str = "",
        hex: str = "",
        level: DungeonLevel | None = None,
        dungeon: str = "",
        serves: bool = True,
    ) -> None:
        await self.answer(interaction, SetTable(table, open, terrain, hex, level, dungeon, serves))

    @app_commands.command(description="Referee: remove a table or a monster of your own, or a house rule")
    @app_commands.describe(
        table="Your own table, a shipped one that you replaced, or bestiary for all your monsters",
        monster="One of your own monsters",
    )
    @app_commands.autocomplete(table=_removable, monster=_own_monster)
    async def remove(self, interaction: Interaction, table: str = "", monster: str = "") -> None:
        await self.answer(interaction, RemoveTable(table, monster))
