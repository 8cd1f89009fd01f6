"""/room and /explore, and the rooms and monsters that options suggest."""

from collections.abc import Iterable, Iterator

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, suggests
from bot.engine import Game
from bot.play.atlas import find_floor, get_room, rooms_on
from bot.play.dungeon.editing import Clearing, ClearRoom, DoorChoice, LinkRooms, SetRoom
from bot.play.dungeon.rooms import EnterRoom, ListRooms, ShowRoom
from bot.play.dungeon.staying import Explore
from bot.play.dungeon.stocker import ANY
from bot.rules import limits
from bot.rules.dungeon.walking import Danger
from cogs.creatures import creature_names
from cogs.dungeon.wording import occupants
from cogs.options import WHERE, DungeonLevel, HeadcountOrNone, Points, Turns, dungeon_names

_ROOM = {"room": "Its label, such as 12, 12a or Crypt", **WHERE}


@suggests(referee=True)
def room_labels(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    """Suggest the rooms of the level typed so far, each with who is in it."""
    return _rooms(game, typed.dungeon, typed.level, typed.room)


@suggests(referee=True)
def far_room_labels(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    """Suggest rooms for the other side of a door, on `to_level` if that is given."""
    return _rooms(game, typed.dungeon, typed.to_level or typed.level, typed.to)


@suggests(referee=True)
def monsters_or_any(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    """Suggest `any`, and then every creature by name."""
    names = sorted(creature.name for creature in game.bestiary.creatures)
    return [(ANY, "roll on all five tables"), *names]


def _rooms(game: Game, dungeon: str | None, level: object, label: str | None) -> Iterator[Suggestion]:
    """The room typed so far comes first, since a large level is not read whole."""
    floor = find_floor(game, dungeon or "", level if isinstance(level, int) else None)
    exact = get_room(game, floor, label) if label else None
    for room in ([exact] if exact else []) + rooms_on(game, floor, limits.ROOMS_A_CALL):
        yield room.label, occupants(room, game.bestiary)


class RoomCog(Subject):
    group = "room"

    @app_commands.command(description="Referee: show what is in a room")
    @app_commands.describe(**_ROOM)
    @app_commands.autocomplete(room=room_labels, dungeon=dungeon_names)
    async def show(
        self, interaction: Interaction, room: str, level: DungeonLevel | None = None, dungeon: str = ""
    ) -> None:
        await self.answer(interaction, ShowRoom(room=room, level=level, dungeon=dungeon))

    @app_commands.command(name="list", description="Referee: a level's key, at a glance and as a file")
    @app_commands.describe(**WHERE)
    @app_commands.autocomplete(dungeon=dungeon_names)
    async def key(
        self, interaction: Interaction, level: DungeonLevel | None = None, dungeon: str = ""
    ) -> None:
        await self.answer(interaction, ListRooms(level=level, dungeon=dungeon))

    @app_commands.command(
        description="Referee: the party goes into a room, and any points waiting there are spent"
    )
    @app_commands.describe(monster="What its waiting points buy, or any to roll on every table", **_ROOM)
    @app_commands.autocomplete(room=room_labels, monster=monsters_or_any, dungeon=dungeon_names)
    async def enter(
        self,
        interaction: Interaction,
        room: str,
        monster: str = "",
        level: DungeonLevel | None = None,
        dungeon: str = "",
    ) -> None:
        await self.answer(interaction, EnterRoom(room=room, monster=monster, level=level, dungeon=dungeon))

    @app_commands.command(
        name="set", description="Referee: write or lock a room. Restocking then leaves it alone"
    )
    @app_commands.describe(
        monster="Who is there now: ogre, or a list such as 2 ogres, 10 goblins",
        count="How many",
        points="Points to spend when the room is entered",
        treasure="Its treasure in your own words, or none",
        dressing="What anyone who enters sees, or none",
        note="For referees only, or none",
        locked="A locked room is never restocked or stocked over",
        **_ROOM,
    )
    @app_commands.autocomplete(room=room_labels, monster=creature_names, dungeon=dungeon_names)
    async def write(
        self,
        interaction: Interaction,
        room: str,
        monster: str = "",
        count: HeadcountOrNone | None = None,
        points: Points | None = None,
        treasure: str = "",
        dressing: str = "",
        note: str = "",
        locked: bool | None = None,
        level: DungeonLevel | None = None,
        dungeon: str = "",
    ) -> None:
        request = SetRoom(
            room=room,
            monster=monster,
            count=count,
            points=points,
            treasure=treasure,
            dressing=dressing,
            note=note,
            locked=locked,
            level=level,
            dungeon=dungeon,
        )
        await self.answer(interaction, request)

    @app_commands.command(description="Referee: empty a room, so that it can be restocked")
    @app_commands.describe(
        what="Its monsters, unless you say. Everything takes its note and lock too", **_ROOM
    )
    @app_commands.autocomplete(room=room_labels, dungeon=dungeon_names)
    async def clear(
        self,
        interaction: Interaction,
        room: str,
        what: Clearing = "monsters",
        level: DungeonLevel | None = None,
        dungeon: str = "",
    ) -> None:
        await self.answer(interaction, ClearRoom(room=room, what=what, level=level, dungeon=dungeon))

    @app_commands.command(
        description="Referee: put a door between two rooms. Broken monsters run through doors"
    )
    @app_commands.describe(
        to="The room on the other side, or several: 2, 3, 5",
        door="What kind, or none to take it away",
        to_level="The other room's level, for stairs",
        **_ROOM,
    )
    @app_commands.autocomplete(room=room_labels, to=far_room_labels, dungeon=dungeon_names)
    async def link(
        self,
        interaction: Interaction,
        room: str,
        to: str,
        door: DoorChoice = "open",
        to_level: DungeonLevel | None = None,
        level: DungeonLevel | None = None,
        dungeon: str = "",
    ) -> None:
        request = LinkRooms(room=room, to=to, door=door, to_level=to_level, level=level, dungeon=dungeon)
        await self.answer(interaction, request)


class ExploringCog(Subject):
    @app_commands.command(
        description="Referee: pass turns underground: torches burn, and monsters may wander by"
    )
    @app_commands.describe(
        turns="Ten minutes each. They stop when something comes",
        danger="How often this level is checked from now on: as in 1974, or Shadowdark's three grades",
        **WHERE,
    )
    @app_commands.autocomplete(dungeon=dungeon_names)
    async def explore(
        self,
        interaction: Interaction,
        turns: Turns = 1,
        danger: Danger | None = None,
        level: DungeonLevel | None = None,
        dungeon: str = "",
    ) -> None:
        await self.answer(interaction, Explore(turns=turns, danger=danger, level=level, dungeon=dungeon))
