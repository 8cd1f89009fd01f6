"""How each step of a crawl reads to the referee."""

from bot.chat import render, renders
from bot.chat.rendering import folded
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Reply, button, menu
from bot.play.dungeon.crawl import CrawlStep
from bot.play.dungeon.events import CrawlNews, LockGives
from bot.play.dungeon.moving import DungeonLeft, EnterDungeon, WaysBack
from bot.play.dungeon.scene import CrawlScene, WayOut
from bot.play.homecoming import ShowHaul
from bot.rules.words import counted, either, sentence
from cogs.dungeon.controls import controls
from cogs.dungeon.events import told
from cogs.dungeon.exploring import lights_in_words, visit_in_words
from cogs.dungeon.room_replies import room_details, room_warnings
from cogs.dungeon.wording import exit_in_words, occupants, room_heading, stat_lines
from cogs.encounters.wording import surprise_for_referee
from cogs.lairs.wording import story_lines
from cogs.places import level_name
from cogs.travel.journeys import travel_buttons


@renders
def _step(report: CrawlStep) -> Reply:
    scene = report.scene
    minor = [each for each in report.events if isinstance(each, LockGives) or each == CrawlNews("lit")]
    major = [render(each).text for each in report.events if each not in minor]
    happening = report.happening and f"**Your table says: {plain(' '.join(report.happening.split()))}**"
    parts = [
        _wanderers(scene) if report.wanderers_came or report.whole else "",
        happening,
        render(report.loot).text if report.loot else "",
        *major,
        _room(scene) if report.whole else "",
        " ".join(render(each).text.replace("**", "") for each in minor),
    ]
    passes = {0: None, 1: "A turn passes"}.get(report.turns, f"{report.turns:,} turns pass")
    text = lines(
        told(parts), _exits(scene) if report.whole else None, small(passes, _clock(scene), *report.working)
    )
    return folded(Reply(text, controls(scene, report)), keep_last=report.whole)


@renders
def _scene(report: CrawlScene) -> Reply:
    """As a part of /status."""
    where = small(sentence(level_name(report.room.dungeon, report.room.level)), _rest(report))
    if report.fighting:
        return Reply(lines(f"**In {room_heading(report.room)}.**", where))
    return Reply(lines(told([_wanderers(report), _room(report)]), _exits(report), where), controls(report))


def _room(scene: CrawlScene) -> str:
    room, bestiary = scene.room, scene.report.bestiary
    who = plain(occupants(room, bestiary)) + (
        ", with treasure" if room.has_treasure and not room.living else ""
    )
    warnings = room_warnings(scene.report)
    met = "" if scene.wanderers else _meeting(scene)
    came_from = scene.walk.came_from
    level = f", on level {room.level}" if came_from and came_from.level != room.level else ""
    return lines(
        f"**{sentence(room_heading(room))}{level}: {who}{met or '.**'} {warnings}".strip(),
        "" if scene.wanderers else _story(scene),
        room_details(room, bestiary, brief=True),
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

    ways = [exit_in_words(scene.room, way.exit, *notes(way)) for way in scene.ways]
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
    enter = (button("Enter the dungeon", EnterDungeon(dungeon=dungeon), presses="any"),)
    onward = travel_buttons(report.position) if report.position.seen else enter
    return Reply(text, (button("Haul", ShowHaul(), presses="any"), *onward))
