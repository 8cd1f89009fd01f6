"""The buttons of a crawl: what the moment calls for, Listen, Search and Map, the exits, and the rest."""

from msgspec.structs import replace

from bot.engine import Button, Request, button, menu
from bot.engine.replies import MENU_CHOICES, MORE_MOVES
from bot.play.atlas import DrawLevel, PostLevelMap, ShowLevelMap
from bot.play.dungeon.crawl import CrawlStep
from bot.play.dungeon.moving import EnterDungeon, GoBack, GoThrough, LeaveDungeon, ListWaysBack, TakeStairs
from bot.play.dungeon.rooms import EnterRoom, FightRoom, PriceRoom, RoomFields, ShowRoom
from bot.play.dungeon.scene import CrawlScene, WayOut
from bot.play.dungeon.staying import (
    Explore,
    FightHere,
    FleeHere,
    LetThemFind,
    ListenAtDoors,
    LootRoom,
    Relight,
    RestATurn,
    SearchRoom,
)
from bot.play.situation import GoOn, Move
from bot.rules.dungeon.rooms import Exit, Room
from bot.rules.words import counted, sentence
from cogs.dungeon.wording import way_name
from cogs.situation import buttons_for, labels, menu_for

_BESIDE_REVEAL = 4
_STEPS = {
    "force": "Force",
    "thief": "Pick the lock",
    "axe": "Break it down",
    "light": "Light a torch",
    "onward": "Go on",
    "stairs": "Stairs up, and out",
    "": "Leave the dungeon",
}


def controls(scene: CrawlScene, step: CrawlStep | None = None) -> tuple[Button, ...]:
    """Those that the moment calls for are buttons, and the others go in a menu."""
    room, moves = scene.room, scene.moves
    ways = [each for each in moves if _is_an_exit(each)]
    # Whoever has just typed the command is likely to want it again.
    again = Explore if step and step.checked else EnterRoom if step and step.stocked else ()
    urgent = [each for each in moves if each.urgent or isinstance(each.request, again)]
    urgent.sort(key=lambda each: isinstance(each.request, SearchRoom | ListenAtDoors))
    buttons = [
        replace(each, style="primary") if each.label in ("Light a torch", "Force") else each
        for each in buttons_for(urgent)
    ]
    if room.space:
        buttons.append(button("Map", ShowLevelMap(level=room.level, dungeon=room.dungeon), presses="any"))
    more = [replace(each, menu=MORE_MOVES) for each in buttons[_BESIDE_REVEAL:]]
    more += menu_for(MORE_MOVES, (each for each in moves if each not in (*ways, *urgent)))
    more += menu(MORE_MOVES, _looks(scene)) if scene.visit.walking and scene.visit.room else []
    return (*buttons[:_BESIDE_REVEAL], *menu_for("Go through…", ways), *more[:MENU_CHOICES])


def _is_an_exit(move: Move) -> bool:
    is_a_way = isinstance(move.request, GoThrough | TakeStairs) or move.about == "stairs"
    return is_a_way and not move.urgent


def _looks(scene: CrawlScene) -> dict[str, Request]:
    room = scene.room
    here = RoomFields(room=room.label, level=room.level, dungeon=room.dungeon, stocking=room.stocking)
    looks: dict[str, Request] = {"Go back to…": ListWaysBack(dungeon=room.dungeon, at=room.address)}
    if room.space:
        looks["Post the players' map"] = PostLevelMap(level=room.level, dungeon=room.dungeon)
    else:
        looks["Draw a map"] = DrawLevel(level=room.level, dungeon=room.dungeon)
    if room.budget and room.occupied:
        looks["What else?"] = PriceRoom(**here)
    return looks | {"Look again": GoOn(), "The room in full": ShowRoom(**here)}


def _step(request: GoThrough | GoBack | LeaveDungeon, about: tuple[CrawlScene, WayOut] | str) -> str:
    if isinstance(about, str):
        by = request.by if isinstance(request, GoThrough) else None
        return _STEPS[by or about]
    scene, way = about
    to = way.exit.to
    level = f" on level {to.level}" if to.level != scene.room.level else ""
    been = " (the way back)" if to == scene.visit.walk.came_from else " (explored)" if way.explored else ""
    beyond = to.label if way.beyond.passage else way.beyond.title
    return f"{sentence(way_name(way.seen))} to {beyond}{level}{been}"


def _found(request: LetThemFind, beyond: Room) -> str:
    if request.door:
        return f"They find the secret door to {beyond.title}"
    return "They find the treasure" if request.treasure else "They spot the trap"


def _into(request: EnterRoom, about: Exit | str) -> str:
    if isinstance(about, Exit):
        return f"Room {about.to.label}, level {about.to.level} ({about.door_now} door)"
    return "Next room" if about else "Enter"


labels(GoThrough, _step)
labels(GoBack, _step)
labels(LeaveDungeon, _step)
labels(TakeStairs, lambda request, _: f"Stairs {request.goes}")
labels(Explore, lambda request, cut: f"Go on: {counted(request.turns, 'turn')}" if cut else "Next turn")
labels(Relight, "Light a torch")
labels(SearchRoom, "Search")
labels(ListenAtDoors, "Listen")
labels(RestATurn, "Rest")
labels(LootRoom, "Loot")
labels(FightHere, "Start fight", presses="any")
labels(FightRoom, "Start fight", presses="any")
labels(FleeHere, "Flee")
labels(LetThemFind, _found)
labels(EnterRoom, _into)
labels(EnterDungeon, lambda _, name: f"Enter {name or 'the dungeon'}", presses="any")
