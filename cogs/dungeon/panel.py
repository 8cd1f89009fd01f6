"""How each step of a crawl reads to the referee."""

from collections.abc import Iterator

from bot.chat import render, renders
from bot.chat.rendering import folded
from bot.chat.text import countdown, dotted, lines, percent, plain, small
from bot.engine import Reply, button, menu
from bot.play.dungeon.crawl import CrawlStep
from bot.play.dungeon.events import CrawlNews, LockGives, TurnsPass
from bot.play.dungeon.moving import DungeonLeft, WaysBack
from bot.play.dungeon.scene import CrawlScene, VisitRecap, WayOut
from bot.play.dungeon.stocking import StockAgain
from bot.play.party import ShowHaul, Upkeep
from bot.rules.dungeon.exploring import TurnsChecked
from bot.rules.words import counted, either, sentence
from cogs.dungeon.controls import controls
from cogs.dungeon.events import told, turns_pass
from cogs.dungeon.room_replies import occupancy_line, room_details, room_warnings
from cogs.dungeon.wording import budget_line, exit_in_words, occupants, room_heading, stat_lines
from cogs.encounters.wording import surprise_for_referee
from cogs.lairs.wording import story_lines
from cogs.party.lights import lights_in_words
from cogs.places import level_name
from cogs.situation import buttons_for
from cogs.travel.journeys import travel_buttons

_MOST_FACES = 12


@renders
def _step(report: CrawlStep) -> Reply:
    scene = report.scene
    events = [each for each in report.events if not isinstance(each, TurnsPass)]
    minor = [each for each in events if isinstance(each, LockGives | Upkeep) or each == CrawlNews("lit")]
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
    """As a part of /status."""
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
    """On one line, since a room has much else to say."""
    return " ".join(story_lines(scene.meeting.story).splitlines()) if scene.meeting else ""


def _exits(scene: CrawlScene) -> str:
    def notes(way: WayOut) -> tuple[str, ...]:
        who = plain(occupants(way.beyond, scene.report.bestiary)) if way.beyond.occupied else ""
        return "" if way.found else "not found", who, way.threat

    ways = [exit_in_words(scene.room, way.exit, scene.known, *notes(way)) for way in scene.ways]
    ways += [f"stairs {goes}" for goes in scene.stairs]
    return f"Exits: {dotted(*ways) or 'none'}"


def _clock(scene: CrawlScene) -> str:
    return dotted(lights_in_words(scene.lights) or "no torch is burning", _rest(scene))


def _rest(scene: CrawlScene) -> str:
    return "a rest is due" if scene.rest_due else ""


@renders
def _ways_back(report: WaysBack) -> Reply:
    choices = {
        f"{sentence(way.room.title)}{f', {way.room.name}' if way.room.name else ''}"
        f" (level {way.room.level}, {counted(way.doors, 'door')} back)": way.go
        for way in report.ways
    }
    count = len(choices)
    verdict = f"**{counted(count, 'mapped room')} {'has' if count == 1 else 'have'} a way still to try.**"
    return Reply(verdict, tuple(menu("Go back to…", choices)))


@renders
def _left(report: DungeonLeft) -> Reply:
    dungeon = report.recap.visit.dungeon
    events = [render(each).text for each in report.events]
    text = told(
        [f"**The party is out of {plain(dungeon)}.**", *events, sentence(visit_in_words(report.recap))]
    )
    onward = travel_buttons(report.moves) if report.moves[1:] else buttons_for(report.moves)
    return Reply(text, (button("Haul", ShowHaul(), presses="any"), *onward))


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
    danger = {"1974": "", "dark": "in the dark: "}.get(check.danger, f"{check.danger}: ")
    if not faces:
        return f"{danger}next check in {counted(check.every - stretch.unchecked, 'turn')}"
    rolled = ", ".join(map(str, faces)) if len(faces) <= _MOST_FACES else f"{len(faces)} checks"
    return f"{danger}d{check.die} ({rolled}), monsters on a {check.face} ({percent(check.chance)})"
