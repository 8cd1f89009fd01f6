"""How a level's key reads, in chat and as a Markdown file."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat import renders
from bot.chat.text import dotted, lines, markdown_file, plain, shortened, small
from bot.engine import Button, File, Reply, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.atlas import DrawLevel
from bot.play.dungeon.rooms import KeyReport, ShowRoom
from bot.play.dungeon.stocking import Restocked
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.charts import referees_chart
from bot.rules.dungeon.known import KnownRoom
from bot.rules.dungeon.rooms import Room
from bot.rules.words import counted, sentence
from cogs.atlas.maps import file_stem, level_picture
from cogs.dungeon.room_replies import room_details
from cogs.dungeon.wording import budget_line, found_mark, occupants, room_marks
from cogs.places import level_name

_GLANCE = 50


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
