"""/dungeon, and how a level's key reads in chat and as a file."""

from collections.abc import Sequence
from itertools import groupby

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat import Interaction, Subject, download, help_topic, render, renders
from bot.chat.text import dotted, lines, markdown_file, plain, shortened, small
from bot.engine import Button, File, Reply, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.atlas import DrawLevel, MapView, ShowLevelMap
from bot.play.dungeon.levels import GenerateLevel, ImportDungeon, LevelMade, StockTheRest
from bot.play.dungeon.moving import EnterDungeon
from bot.play.dungeon.refilling import Restocked
from bot.play.dungeon.rooms import KeyReport, ShowRoom
from bot.rules import Bestiary, counted, limits, sentence
from bot.rules.dungeon.charts import KnownRoom, referees_chart
from bot.rules.dungeon.features import FEWEST_ROOMS, MOST_ROOMS
from bot.rules.dungeon.rooms import Room
from cogs.atlas.maps import file_stem, level_picture
from cogs.doubts import correct_button, doubt_lines
from cogs.dungeon.room_replies import room_details
from cogs.dungeon.wording import budget_line, found_mark, occupants, room_marks
from cogs.options import WHERE, DungeonLevel, dungeon_names, hex_names, level_name

_GLANCE = 50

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
    strange = [f"{room.feature} (room {room.label})" for room in report.key.rooms if room.strangers]
    first, others = doubt_lines(report.doubts)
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
        *first,
        *map(plain, report.remarks),
        f"Not in the bestiary, so kept as words: {plain(shortened('; '.join(strange), _LONGEST_STORY))}"
        if strange
        else None,
        None if report.filled is None else _filled(report.filled, report.key.stocked),
        f"Your file leaves {counted(unstocked, 'room')} empty." if unstocked else None,
        *others,
        small(report.reading and f"Read as {report.reading}", "The attached key has every room in full"),
    )
    stocks = [stock] if unstocked else []
    return Reply(text, (enter, *correct_button(report.doubts), *stocks, *key.buttons), key.files)


def _filled(filled: int, rolled: int) -> str:
    return f"Of {counted(rolled, 'room')} rolled for, the dice filled {f'{filled:,}' if filled else 'none'}."


@renders
def _key(report: KeyReport) -> Reply:
    floor, bestiary = report.floor, report.bestiary
    rooms = [room for room in report.rooms if not (room.passage and room.bare)]
    name = level_name(floor.dungeon, floor.level)
    notable = [room for room in rooms if not room.bare]
    count = sum(not room.passage for room in rooms)
    occupied = sum(room.occupied or room.strangers for room in rooms)
    text = lines(
        f"**{sentence(name)}: {counted(count, 'room')}, {occupied:,} occupied, {report.gold:,} gp**",
        *(
            f"**{plain(room.label)}** {_glance(room, bestiary, report.known.get(room.label))}"
            for room in notable
        ),
        _labels("Emptied", [room for room in rooms if room.bare and room.emptied]),
        _labels("Empty", [room for room in rooms if room.bare and not room.emptied]),
        small(
            f"Stocked {counted(report.stocked, 'room')} by {report.method}" if report.stocked else None,
            f"{report.skipped:,} left as they were" if report.skipped else None,
        ),
    )
    chart = referees_chart(report.rooms, bestiary, report.party_in)
    pictures = (level_picture(chart),) if chart else ()
    markdown = _markdown(report) + "".join(f"\n![The referee's map]({each.name})\n" for each in pictures)
    file = File(f"{file_stem(floor.dungeon, floor.level)}.md", markdown.encode(), "The level's key in full")
    draw = () if chart else (button("Draw a map", DrawLevel(level=floor.level, dungeon=floor.dungeon)),)
    return Reply(text, (*draw, *_open_menu(notable, bestiary)), (*pictures, file))


@renders
def _restocked(report: Restocked) -> Reply:
    changed, bestiary = report.changed, report.bestiary
    spared = f"{counted(report.spared, 'written or locked room')} left alone" if report.spared else None
    text = lines(
        f"**{plain(report.dungeon)} is restocked: {len(changed):,} of "
        f"{counted(report.tried, 'emptied room')} changed.**",
        *(f"Level {room.level}, **{plain(room.label)}** {_glance(room, bestiary)}" for room in changed),
        small("Those still empty may fill next time" if len(changed) < report.tried else None, spared),
    )
    return Reply(text, _open_menu(changed, bestiary))


def _glance(room: Room, bestiary: Bestiary, known: KnownRoom | None = None) -> str:
    feature, prize, note = (
        plain(shortened(" ".join(text.split()), _GLANCE)) for text in (room.feature, room.prize, room.note)
    )
    hoard = room.hoard and f"{room.hoard.value:,} gp{' and magic' if room.hoard.magic else ''}"
    others = {
        f"trap{found_mark(room.trap, known) if room.trap else ''}": room.trap,
        "oddity": room.oddity,
        "key": room.key,
    }
    things = (word for word, thing in others.items() if thing)
    return dotted(plain(occupants(room, bestiary)), feature, hoard or prize, *things, note, room_marks(room))


def _labels(heading: str, rooms: Sequence[Room]) -> str:
    """`Empty: 1–4, 7, 12a`."""

    def run_of(index: int) -> object:
        label = rooms[index].label
        return int(label) - index if label.isascii() and label.isdecimal() else label

    runs = [[plain(rooms[index].label) for index in run] for _, run in groupby(range(len(rooms)), run_of)]
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs]
    return f"{heading}: {', '.join(spans)}" if spans else ""


def _open_menu(rooms: Sequence[Room], bestiary: Bestiary) -> tuple[Button, ...]:
    mixed = len({room.level for room in rooms}) > 1
    choices = {
        f"{f'Level {room.level}, ' if mixed else ''}{room.label}: {occupants(room, bestiary)}": ShowRoom(
            room=room.label, level=room.level, dungeon=room.dungeon
        )
        for room in rooms[:MENU_CHOICES]
    }
    return tuple(
        menu("Open a room" if len(rooms) <= MENU_CHOICES else "Open one of the first rooms", choices)
    )


def _markdown(report: KeyReport) -> str:
    title = f"# {sentence(level_name(report.floor.dungeon, report.floor.level))}"
    rooms = (room_section(room, report.bestiary, report.known.get(room.label)) for room in report.rooms)
    return markdown_file([title, plain(report.story), *(f"## {room}" for room in rooms)])


def room_section(room: Room, bestiary: Bestiary, known: KnownRoom | None = None) -> str:
    """A room in full, for a file. The first line is its heading."""
    heading = f"{room.label}, {room.name}" if room.name else room.label
    return lines(
        f"{plain(heading)}: {plain(occupants(room, bestiary))}",
        room_details(room, bestiary, known),
        budget_line(room.budget, room.bought, bestiary),
        sentence(room_marks(room)),
    )
