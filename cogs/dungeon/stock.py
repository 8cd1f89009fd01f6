"""/stock."""

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic
from bot.play.dungeon.refilling import StockAgain
from bot.play.dungeon.stocking import Buying, Special, StockLevel, StockRoom, StockSpecial
from bot.rules.dungeon.purchase import MethodName
from cogs.dungeon.rooms import monsters_or_any, room_labels
from cogs.options import WHERE, DungeonLevel, Points, RoomCount, RoomNumber, dungeon_names, hex_names

_METHOD = "How the points are rolled. Leave it out for the level's or the campaign's"

help_topic(
    "dungeons",
    """
**Dungeons**
A room rolls protection points and buys its monsters with them. Work in any of three ways:
`/stock level level:1 rooms:20` stocks a level ahead of time.
Add `creatures:on entry` to note only the points; `/room enter` spends them.
`/stock room` rolls one room as the door opens, and **Next room** rolls another.
`monster:any` draws on every table, and `points:60 monster:ogre` buys what you name.
`/room list` is the key. `/room set` writes or locks a room, and `/room link` adds a door.
`/explore` passes turns and checks for wandering monsters. Anyone can light a `/torch`.
`/stock again` refills emptied rooms; `/stock special` adds an orc base or a trove.
-# The methods follow D. H. Boggs and Justin Alexander. The five monster tables and `megarry` are \
reconstructions; rerolls, caps on numbers, dressing and the size of a special are rulings.
""",
    to="Stock a dungeon of my own",
)


class StockCog(Subject):
    group = "stock"

    @app_commands.command(description="Referee: stock one room by protection points")
    @app_commands.describe(
        room="Its label, such as 12, 12a or Crypt. Leave it out for the next number",
        method=_METHOD,
        points="Spend these points in place of rolling them. The room is occupied",
        monster="Buy this creature, or any to roll on every table. The room is occupied",
        **WHERE,
    )
    @app_commands.autocomplete(monster=monsters_or_any, dungeon=dungeon_names)
    async def room(
        self,
        interaction: Interaction,
        level: DungeonLevel | None = None,
        room: str = "",
        method: MethodName | None = None,
        points: Points | None = None,
        monster: str = "",
        dungeon: str = "",
    ) -> None:
        request = StockRoom(
            level=level, room=room, method=method, points=points, monster=monster, dungeon=dungeon
        )
        await self.answer(interaction, request)

    @app_commands.command(description="Referee: stock a whole level of numbered rooms")
    @app_commands.describe(
        level="The dungeon level",
        rooms="How many rooms it has",
        method=_METHOD,
        monster="Who lives in the occupied rooms, or any to roll on every table",
        creatures="Buy them now, or note only the points and buy when a room is entered",
        first="The first room's number, if it is not 1",
        dungeon=WHERE["dungeon"],
        hex="The hex that the dungeon lies in, such as 0304",
    )
    @app_commands.autocomplete(monster=monsters_or_any, dungeon=dungeon_names, hex=hex_names)
    async def level(
        self,
        interaction: Interaction,
        level: DungeonLevel,
        rooms: RoomCount,
        method: MethodName | None = None,
        monster: str = "",
        creatures: Buying = "now",
        first: RoomNumber = 1,
        dungeon: str = "",
        hex: str = "",
    ) -> None:
        request = StockLevel(
            level=level,
            rooms=rooms,
            method=method,
            monster=monster,
            creatures=creatures,
            first=first,
            dungeon=dungeon,
            hex=hex,
        )
        await self.answer(interaction, request)

    @app_commands.command(description="Referee: restock emptied rooms, but none that you wrote or locked")
    @app_commands.describe(
        level="Only this level. Leave it out for the whole dungeon", dungeon=WHERE["dungeon"]
    )
    @app_commands.autocomplete(dungeon=dungeon_names)
    async def again(
        self, interaction: Interaction, level: DungeonLevel | None = None, dungeon: str = ""
    ) -> None:
        await self.answer(interaction, StockAgain(level=level, dungeon=dungeon))

    @app_commands.command(description="Referee: place an orc tribe's home base or a special trove")
    @app_commands.describe(
        kind="Leave it out to roll",
        level="Leave it out to roll among the dungeon's levels",
        room="Leave it out to roll among the level's empty rooms",
        tribe="The orcs' name. Leave it out to roll",
        dungeon=WHERE["dungeon"],
    )
    @app_commands.autocomplete(room=room_labels, dungeon=dungeon_names)
    async def special(
        self,
        interaction: Interaction,
        kind: Special | None = None,
        level: DungeonLevel | None = None,
        room: str = "",
        tribe: str = "",
        dungeon: str = "",
    ) -> None:
        await self.answer(
            interaction, StockSpecial(kind=kind, level=level, room=room, tribe=tribe, dungeon=dungeon)
        )
