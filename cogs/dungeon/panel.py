"""How each step of a crawl, and a whole visit, read to the referee, and the labels of their moves."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.chat import render, renders
from bot.chat.rendering import folded
from bot.chat.text import countdown, dotted, lines, percent, plain, small
from bot.engine import Button, Reply, Request, button, menu
from bot.engine.replies import MORE_MOVES
from bot.play.atlas import DrawLevel, PostLevelMap, ShowLevelMap
from bot.play.dungeon import moving, staying
from bot.play.dungeon.crawl import CrawlStep
from bot.play.dungeon.events import CrawlNews, LockGives, TurnsPass
from bot.play.dungeon.refilling import StockAgain
from bot.play.dungeon.rooms import EnterRoom, FightRoom, PriceRoom, ShowRoom, room_fields
from bot.play.dungeon.scene import CrawlScene, ExitSeen, VisitRecap, WayOut
from bot.play.dungeon.walking_on import WalkOn
from bot.play.party import ShowHaul, Upkeep
from bot.play.situation import GoOn, Move
from bot.rules import counted, either, noun, sentence
from bot.rules.dungeon.rooms import Exit, Room
from bot.rules.dungeon.walking import TurnsChecked
from cogs.dungeon.events import told, turns_pass
from cogs.dungeon.room_replies import occupancy_line, room_details, room_warnings
from cogs.dungeon.wording import budget_line, exit_in_words, occupants, room_heading, stat_lines
from cogs.encounters import surprise_for_referee
from cogs.lairs.wording import story_lines
from cogs.options import level_name
from cogs.party.lights import lights_in_words
from cogs.situation import buttons_for, labels, menu_for
from cogs.travel.journeys import travel_buttons

_MOST_FACES = 12

_BESIDE_REVEAL = 4
_STEPS = {
    "force": "Force",
    "thief": "Pick the lock",
    "axe": "Break it down",
    "light": "Light a torch",
    "onward": "Go on",
    "stairs": "Stairs up, and out",
    "untried": "Back to an untried way",
    "": "Leave the dungeon",
}


def controls(scene: CrawlScene, step: CrawlStep | None = None) -> tuple[Button, ...]:
    """A room's buttons and menus.

    Moves that the moment calls for are buttons, and the others go in a menu.
    """
    room, moves = scene.room, scene.moves
    ways = [each for each in moves if _is_an_exit(each)]
    # Whoever has just typed the command is likely to want it again.
    again = staying.Explore if step and step.checked else EnterRoom if step and step.stocked else ()
    urgent = [each for each in moves if each.urgent or isinstance(each.request, again)]
    urgent.sort(key=lambda each: isinstance(each.request, staying.SearchRoom | staying.ListenAtDoors))
    buttons = [
        replace(each, style="primary") if each.label in ("Light a torch", "Force") else each
        for each in buttons_for(urgent)
    ]
    if room.space:
        buttons.append(button("Map", ShowLevelMap(level=room.level, dungeon=room.dungeon), presses="any"))
    more = [replace(each, menu=MORE_MOVES) for each in buttons[_BESIDE_REVEAL:]]
    more += menu_for(MORE_MOVES, (each for each in moves if each not in (*ways, *urgent)))
    more += menu(MORE_MOVES, _looks(scene)) if scene.visit.walking and scene.visit.room else []
    return (*buttons[:_BESIDE_REVEAL], *menu_for("Go through…", ways), *more)


def _is_an_exit(move: Move) -> bool:
    is_a_way = isinstance(move.request, moving.GoThrough | moving.TakeStairs) or move.about == "stairs"
    return is_a_way and not move.urgent


def _looks(scene: CrawlScene) -> dict[str, Request]:
    room = scene.room
    here = room_fields(room)
    looks: dict[str, Request] = {"Go back to…": moving.ListWaysBack(dungeon=room.dungeon, at=room.address)}
    if room.space:
        looks["Post the players' map"] = PostLevelMap(level=room.level, dungeon=room.dungeon)
    else:
        looks["Draw a map"] = DrawLevel(level=room.level, dungeon=room.dungeon)
    if room.budget and room.occupied:
        looks["What else?"] = PriceRoom(**here)
    return looks | {"Look again": GoOn(), "The room in full": ShowRoom(**here)}


def _move_label(
    request: moving.GoThrough | moving.GoBack | moving.LeaveDungeon,
    about: tuple[CrawlScene, WayOut] | ExitSeen | str,
) -> str:
    if isinstance(about, str):
        by = request.by if isinstance(request, moving.GoThrough) else None
        return _STEPS[by or about]
    if isinstance(about, ExitSeen):
        note = (
            "the way back"
            if about.came_by
            else "locked"
            if about.locked
            else "explored"
            if about.walked
            else ""
        )
        return sentence(about.way.name) + (f" ({note})" if note else "")
    scene, way = about
    to = way.exit.to
    level = f" on level {to.level}" if to.level != scene.room.level else ""
    been = " (the way back)" if to == scene.visit.walk.came_from else " (explored)" if way.explored else ""
    beyond = to.label if way.beyond.passage else way.beyond.title
    return f"{sentence(way.seen.name)} to {beyond}{level}{been}"


def _found(request: staying.LetThemFind, beyond: Room) -> str:
    if request.door:
        return f"They find the secret door to {beyond.title}"
    return "They find the treasure" if request.treasure else "They spot the trap"


def _into(request: EnterRoom, about: Exit | str) -> str:
    if isinstance(about, Exit):
        return f"Room {about.to.label}, level {about.to.level} ({about.door_now} door)"
    return "Next room" if about else "Enter"


labels(moving.GoThrough, _move_label)
labels(moving.GoBack, _move_label)
labels(moving.LeaveDungeon, _move_label)
labels(moving.TakeStairs, lambda request, _: f"Stairs {request.goes}")
labels(
    staying.Explore, lambda request, cut: f"Go on: {counted(request.turns, 'turn')}" if cut else "Next turn"
)
labels(StockAgain, "Restock")
labels(staying.Relight, "Light a torch")
labels(staying.SearchRoom, "Search")
labels(staying.ListenAtDoors, "Listen")
labels(staying.Meddle, "Meddle")
labels(staying.RestATurn, "Rest")
labels(staying.LootRoom, "Loot")
labels(staying.FightHere, "Start fight", presses="any")
labels(FightRoom, "Start fight", presses="any")
labels(staying.FleeHere, "Flee")
labels(staying.LetThemFind, _found)
labels(EnterRoom, _into)
labels(moving.EnterDungeon, lambda _, name: f"Enter {name or 'the dungeon'}", presses="any")


@renders
def _step(report: CrawlStep) -> Reply:
    scene = report.scene
    events = [each for each in report.events if not isinstance(each, TurnsPass)]
    minor = [
        each
        for each in events
        if isinstance(each, LockGives | Upkeep) or each in (CrawlNews("lit"), CrawlNews("lantern"))
    ]
    happening = report.happening and f"**Your table says: {plain(' '.join(report.happening.split()))}**"
    is_quiet = report.checked and not report.checked.met
    parts = [
        f"**{turns_pass(report.turns)}, and nothing comes.**" if is_quiet else "",
        _wanderers(scene) if report.wanderers_came or report.whole else "",
        happening,
        render(report.loot).text if report.loot else "",
        *(render(each).text for each in events if each not in minor),
        _room(scene) if report.whole else "",
        " ".join(render(each).text.replace("**", "") for each in minor),
    ]
    passes = turns_pass(report.turns) if report.turns and not is_quiet else None
    text = lines(
        told(parts) or "**Something comes, and passes by.**",
        _exits(scene) if report.whole else None,
        small(passes, _clock(scene), *report.working, *_dice(report)),
    )
    return folded(Reply(text, controls(scene, report)), keep_last=report.whole)


def _dice(report: CrawlStep) -> Iterator[str | None]:
    """What a typed command rolled: to stock its room, or for the turns that it passed."""
    room, bestiary = report.scene.room, report.scene.report.bestiary
    if report.stocked:
        yield from (occupancy_line(report.occupancy), budget_line(room.budget, room.bought, bestiary))
    if report.checked or not report.scene.visit.walk.entrance:
        yield sentence(level_name(room.dungeon, room.level))
    if report.checked:
        yield _checks(report.checked)
    if report.checked and report.bought:
        yield budget_line(report.bought.budget, report.bought.bought, bestiary)


@renders
def _scene(report: CrawlScene) -> Reply:
    """The party's room as a part of /status."""
    where = small(sentence(level_name(report.room.dungeon, report.room.level)), _rest(report))
    if not report.moves:
        return Reply(lines(f"**In {room_heading(report.room)}.**", where))
    return Reply(lines(told([_wanderers(report), _room(report)]), _exits(report), where), controls(report))


def _room(scene: CrawlScene) -> str:
    room, bestiary = scene.room, scene.report.bestiary
    if not scene.visit.room:
        return f"**Somewhere on {level_name(room.dungeon, room.level)}.**"
    who = plain(occupants(room, bestiary)) + (
        ", with treasure" if room.has_treasure and not room.living else ""
    )
    warnings = room_warnings(scene.report)
    met = "" if scene.wanderers else _meeting(scene)
    came_from = scene.visit.walk.came_from
    level = f", on level {room.level}" if came_from and came_from.level != room.level else ""
    return lines(
        f"**{sentence(room_heading(room))}{level}: {who}{met or '.**'} {warnings}".strip(),
        "" if scene.wanderers else _story(scene),
        room_details(room, bestiary, scene.known, brief=True),
    )


def _wanderers(scene: CrawlScene) -> str:
    bestiary = scene.report.bestiary
    who = plain(either([each.in_words(bestiary) for each in scene.wanderers], "and"))
    danger = scene.threat and f" {sentence(scene.threat)} for this party."
    return who and lines(
        f"**Wanderers: {who}{_meeting(scene)}{danger}", _story(scene), stat_lines(scene.wanderers, bestiary)
    )


def _meeting(scene: CrawlScene) -> str:
    """The end of a verdict, and the surprise that follows it."""
    if (meeting := scene.meeting) is None:
        return ""
    mood = f": {plain(meeting.reaction.mood.result)}" if meeting.reaction else ""
    return f", {meeting.feet:,} ft away{mood}.** {surprise_for_referee(meeting.surprise)}"


def _story(scene: CrawlScene) -> str:
    """The story of those that the party has met, on one line, since a room has much else to say."""
    return " ".join(story_lines(scene.meeting.story).splitlines()) if scene.meeting else ""


def _exits(scene: CrawlScene) -> str:
    def notes(way: WayOut) -> tuple[str, ...]:
        who = plain(occupants(way.beyond, scene.report.bestiary)) if way.beyond.occupied else ""
        return "" if way.found else "not found", who, way.threat

    ways = [exit_in_words(scene.room, way.exit, scene.known, *notes(way)) for way in scene.ways]
    ways += [f"stairs {goes}" for goes in scene.room.loose_stairs]
    return f"Exits: {dotted(*ways) or 'none'}"


def _clock(scene: CrawlScene) -> str:
    return dotted(lights_in_words(scene.lights) or "no light is burning", _rest(scene))


def _rest(scene: CrawlScene) -> str:
    return "a rest is due" if scene.rest_due else ""


@renders
def _ways_back(report: moving.WaysBack) -> Reply:
    choices = {
        f"{sentence(way.room.title)}{f', {way.room.name}' if way.room.name else ''}"
        f" (level {way.room.level}, {counted(way.doors, 'door')} back)": way.go
        for way in report.ways
    }
    count = len(choices)
    verdict = f"**{counted(count, 'mapped room')} {noun(count, 'has', 'have')} a way still to try.**"
    return Reply(verdict, tuple(menu("Go back to…", choices)))


@renders
def _left(report: moving.DungeonLeft) -> Reply:
    dungeon = report.recap.visit.dungeon
    events = [render(each).text for each in report.events]
    text = told(
        [f"**The party is out of {plain(dungeon)}.**", *events, sentence(visit_in_words(report.recap))]
    )
    onward = travel_buttons(report.moves) if report.moves[1:] else buttons_for(report.moves)
    return folded(Reply(text, (button("Haul", ShowHaul(), presses="any"), *onward)))


@renders
def _recap(report: VisitRecap) -> Reply:
    visit, scene = report.visit, report.scene
    room = f"room {plain(visit.room)}, " if visit.room else ""
    when = f"Last underground {countdown(visit.last_at)}" if report.over else "Underground"
    text = lines(
        f"**{when}:** {room}{level_name(visit.dungeon, visit.level)}",
        _wanderers(scene) if scene else None,
        visit_in_words(report),
        small(_rest(scene)) if scene else None,
    )
    restock = () if visit.restocked else (button("Restock", StockAgain(dungeon=visit.dungeon)),)
    return Reply(text, (*(controls(scene) if scene and scene.moves else ()), *restock))


def visit_in_words(report: VisitRecap) -> str:
    """A visit's turns, rooms, kills, captives and gold on one line."""
    visit = report.visit
    return dotted(
        counted(visit.turns, "turn") if visit.turns else None,
        f"{counted(len(visit.entered), 'room')} entered" if visit.entered else None,
        f"killed {plain(either(report.killed, 'and'))}" if report.killed else None,
        f"captured {plain(either(report.captured, 'and'))}" if report.captured else None,
        f"looted {visit.gold:,} gp" if visit.gold else None,
        "restocked since" if visit.restocked else None,
    )


def _checks(stretch: TurnsChecked) -> str:
    check, faces = stretch.check, stretch.faces
    if check is None:
        return "nothing wanders here"
    danger = {"1974": "", "dark": "in the dark: "}.get(check.danger, f"{check.danger}: ")
    if not faces:
        return f"{danger}next check in {counted(check.every - stretch.unchecked, 'turn')}"
    rolled = ", ".join(map(str, faces)) if len(faces) <= _MOST_FACES else f"{len(faces)} checks"
    return f"{danger}d{check.die} ({rolled}), monsters on a {check.face} ({percent(check.chance)})"


labels(WalkOn, "Explore", style="primary")
