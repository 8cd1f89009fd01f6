"""Into a dungeon, from room to room, and out again."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.engine.replies import MENU_CHOICES
from bot.play.atlas.documents import party_of
from bot.play.atlas.dungeons import (
    VISIT,
    Floor,
    come_above_ground,
    dungeons_in,
    find_floor,
    open_dungeon,
    visit_to,
)
from bot.play.atlas.rooms import LEVELS, OnFloor, entrance_of, floor_of, known_room, room_key, rooms_on
from bot.play.dungeon.crawl import Crawl, TakesTime
from bot.play.dungeon.doors import go_through, known_way
from bot.play.dungeon.events import CrawlNews, Opener
from bot.play.dungeon.levels import roll_level, save_level
from bot.play.dungeon.scene import InScene, party_room, require_room
from bot.play.dungeon.visits import VisitRecap, name_for_players, recap, room_as_seen, ways_from
from bot.play.fight.rounds import require_no_fight
from bot.play.fight.state import stored_fight
from bot.play.party.lights import burning_lights
from bot.play.travel.party import TruePosition, forget_heading, true_position
from bot.rules import limits
from bot.rules.dungeon.plan import Climb
from bot.rules.dungeon.rooms import Address, Exit, Room, reachable
from bot.rules.dungeon.walking import Walk
from bot.rules.names import fold


class EnterDungeon(OnFloor, frozen=True, kw_only=True):
    """A level that has no rooms is rolled first."""


class GoOn(Request, frozen=True):
    """Bring back the hex that the party is in, or its room, where a fight's turn now passes."""

    torch: bool = False  # light one first, if none is burning


class GoThrough(TakesTime, frozen=True, kw_only=True):
    to: Address
    by: Opener | None = None


class TakeStairs(TakesTime, frozen=True, kw_only=True):
    """To a level that has yet to be rolled."""

    goes: Climb


class ListWaysBack(InScene, frozen=True, kw_only=True):
    """Which rooms on the party's map have a way still to try."""


class GoBack(TakesTime, frozen=True, kw_only=True):
    to: Address


class LeaveDungeon(TakesTime, frozen=True, kw_only=True):
    """By the shortest way that the party has walked."""


class WayBack(Struct, frozen=True):
    room: Room
    doors: int
    go: GoBack


class WaysBack(Secret, frozen=True):
    ways: tuple[WayBack, ...]


class DungeonLeft(Secret, frozen=True):
    recap: VisitRecap
    events: tuple[Public, ...]
    position: TruePosition


class CameOut(Public, frozen=True):
    dungeon: str


@action(referee=True, bulk=True, queues=False)
def enter_dungeon(game: Game, request: EnterDungeon) -> Outcome:
    floor, here = _floor_to_enter(game, request), party_room(game)
    if here and fold(here[0].dungeon) == fold(floor.dungeon) and request.level in (None, here[0].level):
        return go_on(game, GoOn())
    require_no_fight(game, request)
    open_dungeon(game, floor.dungeon)
    first = entrance_of(game, _rooms_rolled_if_need_be(game, floor))
    crawl = Crawl(game, first, Walk(entrance=first.address))
    if not burning_lights(game):
        crawl.light_torch()
    crawl.arrive(first)
    return crawl.outcome()


@action(referee=True)
def go_on(game: Game, request: GoOn) -> Outcome:
    if party_room(game) is None and party_of(game).at and not request.torch:
        return Outcome(secret=true_position(game))
    crawl = Crawl(game, *require_room(game))
    if request.torch and not burning_lights(game):
        crawl.light_torch()
    fight, walk = stored_fight(game), crawl.walk
    if walk.fought and fight and any(group.shaken_off for group in fight.groups):
        crawl.events.append(CrawlNews("ran"))
        crawl.walk = replace(walk, meeting=None)
        if behind := walk.came_from and game.get(room_key(crawl.room.dungeon, walk.came_from)):
            crawl.arrive(behind)
        elif _is_way_out(crawl, crawl.room):
            return _come_out(crawl)
    crawl.whole = True
    if walk.fought:
        crawl.spend(0)
    return crawl.outcome()


@action(referee=True)
def go_through_exit(game: Game, request: GoThrough) -> Outcome:
    crawl = _setting_out(game, request)
    return _follow(crawl, [known_way(crawl, request.to)], request, request.by)


@action(referee=True, bulk=True, queues=False)
def take_stairs(game: Game, request: TakeStairs) -> Outcome:
    crawl = _setting_out(game, request)
    room = crawl.room
    level = room.level + (1 if request.goes == "down" else -1)
    if not 1 <= level <= limits.DUNGEON_LEVEL:
        raise Refusal(
            f"The stairs are choked with rubble: a dungeon has at most {limits.DUNGEON_LEVEL} levels."
        )
    if request.goes in room.loose_stairs:
        beyond = Floor(room.dungeon, level)
        save_level(game, beyond, _rooms_rolled_if_need_be(game, beyond))
        crawl.room = require_room(game)[0]
    flight = next((way for way in crawl.room.exits if way.to.level == level), None)
    if flight is None:
        raise Refusal("Those stairs lead nowhere now. Nothing has changed.", hint="/status")
    return _follow(crawl, [flight], request)


@action(referee=True, view=True)
def list_ways_back(game: Game, request: ListWaysBack) -> Outcome:
    here, _ = require_room(game, request)
    untried = (
        WayBack(room, len(route), GoBack(dungeon=request.dungeon, at=request.at, to=room.address))
        for room, route in _mapped_routes(game, here)
        if _has_untried_way(game, room)
    )
    if ways := tuple(islice(untried, MENU_CHOICES)):
        return Outcome(secret=WaysBack(ways))
    raise Refusal("No other room on the party's map has a way that it has not tried.")


@action(referee=True)
def go_back(game: Game, request: GoBack) -> Outcome:
    crawl = _setting_out(game, request)
    route = next(
        (route for room, route in _mapped_routes(game, crawl.room) if room.address == request.to), None
    )
    if route is None:
        raise Refusal("The party knows no way there now. Nothing has changed.", hint="/status")
    return _follow(crawl, route, request)


@action(referee=True)
def leave_dungeon(game: Game, request: LeaveDungeon) -> Outcome:
    """A party that was put in a room by /room enter knows no way out, and is simply let go."""
    crawl = Crawl(game, *require_room(game, request))
    routes = (route for room, route in _mapped_routes(game, crawl.room) if _is_way_out(crawl, room))
    if route := () if _is_way_out(crawl, crawl.room) else next(routes, ()):
        crawl.require_light(request)
        if not _walk(crawl, route) or crawl.room.living:
            return crawl.outcome(_from_here(crawl, request))
    return _come_out(crawl)


def _is_way_out(crawl: Crawl, room: Room) -> bool:
    return room.address == crawl.walk.entrance or (room.level == 1 and "up" in room.stairs)


def _come_out(crawl: Crawl) -> Outcome:
    game = crawl.game
    visit = game.save(VISIT, visit_to(game, floor_of(crawl.room)))
    come_above_ground(game)
    forget_heading(game)
    left = DungeonLeft(recap(game, visit), tuple(crawl.events), true_position(game))
    return Outcome(secret=left, reveal=CameOut(name_for_players(game, crawl.room.dungeon)))


def _floor_to_enter(game: Game, request: EnterDungeon) -> Floor:
    """With no name: the one that the party is in, or the one in its hex, or else the one last used."""
    usual = find_floor(game, request.dungeon, request.level)
    if here := None if request.dungeon.strip() else party_room(game):
        return find_floor(game, here[0].dungeon, request.level or here[0].level)
    at = None if request.dungeon.strip() else party_of(game).at
    nearby = [each.name for each in dungeons_in(game, at)] if at else []
    name = nearby[0] if nearby and usual.dungeon not in nearby else usual.dungeon
    if request.level is None:  # the way in is the top level, whichever was last prepared
        return Floor(name, min((each.level for each in game.all(LEVELS.at(fold(name)))), default=1))
    return Floor(name, usual.level)


def _rooms_rolled_if_need_be(game: Game, floor: Floor) -> list[Room]:
    if not rooms_on(game, floor, 1):
        roll_level(game, floor)
    return rooms_on(game, floor)


def _setting_out(game: Game, request: TakesTime) -> Crawl:
    crawl = Crawl(game, *require_room(game, request))
    crawl.require_light(request)
    return crawl


def _walk(crawl: Crawl, route: Sequence[Exit], by: Opener | None = None) -> bool:
    """False if the party is stopped short of the end, as it is by any monsters on the way."""
    return all(
        not (index and crawl.room.living) and go_through(crawl, known_way(crawl, way.to), by)
        for index, way in enumerate(route)
    )


def _follow(crawl: Crawl, route: Sequence[Exit], request: TakesTime, by: Opener | None = None) -> Outcome:
    return crawl.outcome(None if _walk(crawl, route, by) else _from_here(crawl, request))


def _from_here(crawl: Crawl, request: TakesTime) -> TakesTime:
    return replace(request, at=crawl.room.address, light=None)


def _mapped_routes(game: Game, start: Room) -> Iterator[tuple[Room, tuple[Exit, ...]]]:
    def walked(room: Room) -> list[Exit]:
        known = room_as_seen(game, room)
        return [way for way in ways_from(game, room) if (copy := known.exit_to(way.to)) and copy.walked]

    return reachable(start, lambda to: game.get(room_key(start.dungeon, to)), walked)


def _has_untried_way(game: Game, room: Room) -> bool:
    unseen = (known_room(game, room.dungeon, way.to) is None for way in room_as_seen(game, room).exits)
    return any(unseen) or any(goes == "down" or room.level > 1 for goes in room.loose_stairs)
