"""Into a dungeon, from room to room, and out again."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Secret, action
from bot.engine.replies import MENU_CHOICES
from bot.play import atlas
from bot.play import situation as situations
from bot.play.dungeon.crawl import Crawl, TakesTime
from bot.play.dungeon.doors import go_through, known_way
from bot.play.dungeon.entering import name_for_players, room_as_seen, ways_from
from bot.play.dungeon.events import CrawlNews, Opener
from bot.play.dungeon.making import roll_level, save_level
from bot.play.dungeon.meetings import bars_the_way
from bot.play.dungeon.scene import InScene, VisitRecap, recap, room_here
from bot.play.party import burning_lights
from bot.play.travel import ROAD
from bot.rules import Coord, fold, limits
from bot.rules.dungeon.fitting import reachable
from bot.rules.dungeon.plan import Climb
from bot.rules.dungeon.rooms import Address, Exit, Room
from bot.rules.dungeon.walking import Walk


class EnterDungeon(atlas.OnFloor, frozen=True, kw_only=True):
    """Go down into a dungeon. A level that has no rooms is rolled first."""

    start: Coord | None = None  # for a button: the hex that the party was in when it was offered


class GoThrough(TakesTime, frozen=True, kw_only=True):
    to: Address
    by: Opener | None = None


class TakeStairs(TakesTime, frozen=True, kw_only=True):
    """Take stairs to a level that has yet to be rolled."""

    goes: Climb


class ListWaysBack(InScene, frozen=True, kw_only=True):
    """Which rooms on the party's map have a way still to try."""


class GoBack(TakesTime, frozen=True, kw_only=True):
    to: Address


class LeaveDungeon(TakesTime, frozen=True, kw_only=True):
    """Go out by the shortest way that the party has walked."""


class WayBack(Struct, frozen=True):
    room: Room
    doors: int
    go: GoBack


class WaysBack(Secret, frozen=True):
    ways: tuple[WayBack, ...]


class DungeonLeft(Secret, frozen=True):
    recap: VisitRecap
    events: tuple[Public, ...]
    moves: situations.Moves


class CameOut(Public, frozen=True):
    dungeon: str
    welcome: tuple[Public, ...]


@action(referee=True, party=True, when=situations.AT_PEACE, bulk=True, queues=False)
def enter_dungeon(game: Game, request: EnterDungeon) -> Outcome:
    """Set the party down at a level's entrance with a light, or look round if it is walking there already."""
    if request.start and request.start != situations.party_of(game).at:
        raise Refusal("The party has moved since then. Nothing has changed.", hint="/status")
    floor, situation = _floor_to_enter(game, request), situations.situation_of(game)
    if situation.walking and atlas.room_of_party(game, floor):
        return _look_round(game)
    atlas.open_dungeon(game, floor.dungeon)
    first = atlas.entrance_of(game, _rooms_rolled_if_need_be(game, floor))
    crawl = Crawl.arriving(game, first)
    crawl.walk = Walk(entrance=first.address)
    if not burning_lights(game):
        crawl.light_torch()
    return crawl.outcome()


def _look_round(game: Game) -> Outcome:
    """Bring back the party's room, where a fight's turn now passes. If it ran, it is in the room behind."""
    crawl, fight = Crawl(game), situations.stored_fight(game)
    if (walk := crawl.walk).fought and fight and fight.was_fled:
        crawl.events.append(CrawlNews("ran"))
        crawl.walk, crawl.meeting = replace(walk, blocked=None, onward=0), None
        behind = walk.came_from and game.get(atlas.room_key(crawl.room.dungeon, walk.came_from))
        if behind and (bars_the_way(game, crawl.room) or not _was_held(game, behind)):
            crawl.arrive(behind)
        elif _is_way_out(crawl, crawl.room):
            return _come_out(crawl)
    crawl.whole = True
    if walk.fought:
        crawl.spend(0)
    return replace(crawl.outcome(), witnessed=walk.fought)


@action(referee=True, party=True, when=situations.EXPLORING)
def go_through_exit(game: Game, request: GoThrough) -> Outcome:
    """Take the party through one exit that it knows of, unless something stops it."""
    crawl = setting_out(game, request)
    return _follow(crawl, [known_way(crawl, request.to)], request.by)


@action(referee=True, party=True, when=situations.EXPLORING, bulk=True, queues=False)
def take_stairs(game: Game, request: TakeStairs) -> Outcome:
    """Take the party up or down a level, which is first rolled and joined on if need be."""
    crawl = setting_out(game, request)
    room = crawl.room
    level = room.level + (1 if request.goes == "down" else -1)
    if not 1 <= level <= limits.DUNGEON_LEVEL:
        raise Refusal(
            f"The stairs are choked with rubble: a dungeon has at most {limits.DUNGEON_LEVEL} levels."
        )
    if request.goes in room.loose_stairs:
        beyond = situations.Floor(room.dungeon, level)
        save_level(game, beyond, _rooms_rolled_if_need_be(game, beyond))
        crawl.room = room_here(game)
    flight = next((way for way in crawl.room.exits if way.to.level == level), None)
    if flight is None:
        raise Refusal("Those stairs lead nowhere now. Nothing has changed.", hint="/status")
    return _follow(crawl, [flight])


@action(referee=True, when=situations.EXPLORING, view=True)
def list_ways_back(game: Game, request: ListWaysBack) -> Outcome:
    """List the mapped rooms that have a way still to try, the nearest first."""
    here = room_here(game, request)
    untried = (
        WayBack(room, len(route), GoBack(dungeon=request.dungeon, at=request.at, to=room.address))
        for room, route in mapped_routes(game, here)
        if has_way_not_taken(game, room)
    )
    if ways := tuple(islice(untried, MENU_CHOICES)):
        return Outcome(secret=WaysBack(ways))
    raise Refusal("No other room on the party's map has a way that it has not tried.")


@action(referee=True, party=True, when=situations.EXPLORING)
def go_back(game: Game, request: GoBack) -> Outcome:
    """Walk the party to a mapped room by the shortest way that it has walked, until something stops it."""
    crawl = setting_out(game, request)
    route = route_to(game, crawl.room, request.to)
    if route is None:
        raise Refusal("The party knows no way there now. Nothing has changed.", hint="/status")
    return _follow(crawl, route)


@action(referee=True, party=True, when=situations.EXPLORING)
def leave_dungeon(game: Game, request: LeaveDungeon) -> Outcome:
    """Walk the party out, unless something stops it on the way.

    A party that was put in a room by /room enter knows no way out, and is simply let go.
    """
    crawl = Crawl(game, request)
    routes = (route for room, route in _safe_routes_first(game, crawl.room) if _is_way_out(crawl, room))
    if route := () if _is_way_out(crawl, crawl.room) else next(routes, ()):
        crawl = setting_out(game, request)
        if not walk_along(crawl, route) or bars_the_way(game, crawl.room):
            crawl.walk = replace(crawl.walk, onward="out")
            return crawl.outcome()
    return _come_out(crawl)


def _is_way_out(crawl: Crawl, room: Room) -> bool:
    return room.address == crawl.walk.entrance or (room.level == 1 and "up" in room.stairs)


def _come_out(crawl: Crawl) -> Outcome:
    game, dungeon = crawl.game, crawl.room.dungeon
    visit = situations.go_down(game, atlas.floor_of(crawl.room))
    situations.come_up(game)
    situations.forget_heading(game)
    welcome = situations.welcome_here(game)
    moves = ROAD.now(game) or (situations.Move(EnterDungeon(dungeon=dungeon)),)
    left = DungeonLeft(recap(game, visit), (*crawl.events, *welcome), moves)
    return Outcome(secret=left, reveal=CameOut(name_for_players(game, dungeon), welcome), witnessed=True)


def _floor_to_enter(game: Game, request: EnterDungeon) -> situations.Floor:
    """The level to enter. With no name, of the dungeon that the party is in, or in its hex, or last used."""
    usual = atlas.find_floor(game, request.dungeon, request.level)
    situation = situations.situation_of(game)
    if (
        (visit := situation.visit)
        and situation.walking
        and (not request.dungeon.strip() or usual.dungeon == visit.dungeon)
    ):
        return atlas.find_floor(game, visit.dungeon, request.level or visit.level)
    at = None if request.dungeon.strip() else situations.party_of(game).at
    nearby = [each.name for each in atlas.dungeons_in(game, at)] if at else []
    name = nearby[0] if nearby and usual.dungeon not in nearby else usual.dungeon
    if request.level is None:  # the way in is the top level, whichever was last prepared
        return situations.Floor(
            name, min((each.level for each in game.all(atlas.LEVELS.at(fold(name)))), default=1)
        )
    return situations.Floor(name, usual.level)


def _rooms_rolled_if_need_be(game: Game, floor: situations.Floor) -> list[Room]:
    if not atlas.rooms_on(game, floor, 1):
        roll_level(game, floor)
    return atlas.rooms_on(game, floor)


def setting_out(game: Game, request: TakesTime) -> Crawl:
    """Begin a move: see to the light, and forget any move that was cut short."""
    crawl = Crawl(game, request)
    crawl.require_light(request)
    crawl.walk = replace(crawl.walk, blocked=None, onward=0)
    return crawl


def walk_along(crawl: Crawl, route: Sequence[Exit], by: Opener | None = None) -> bool:
    """Take the party along a route. False if it is stopped short, as it is by any monsters on the way."""
    return all(
        not (index and bars_the_way(crawl.game, crawl.room))
        and go_through(crawl, known_way(crawl, way.to), by)
        for index, way in enumerate(route)
    )


def _follow(crawl: Crawl, route: Sequence[Exit], by: Opener | None = None) -> Outcome:
    if not walk_along(crawl, route, by):
        crawl.walk = replace(crawl.walk, onward=route[-1].to)
    return crawl.outcome()


def route_to(game: Game, start: Room, to: Address) -> tuple[Exit, ...] | None:
    """The shortest way that the party has walked to a room, if any."""
    return next((route for room, route in _safe_routes_first(game, start) if room.address == to), None)


def route_to_untried(game: Game, start: Room, *, safely: bool = False) -> tuple[Exit, ...]:
    """From a room where every way has been taken, the route to the nearest where one has not."""
    routes = () if has_way_not_taken(game, start) else mapped_routes(game, start, safely=safely)
    return next((route for room, route in routes if has_way_not_taken(game, room)), ())


def _safe_routes_first(game: Game, start: Room) -> Iterator[tuple[Room, tuple[Exit, ...]]]:
    yield from mapped_routes(game, start, safely=True)
    yield from mapped_routes(game, start)


def _was_held(game: Game, room: Room) -> bool:
    return bool((known := atlas.known_room(game, room.dungeon, room.address)) and known.held)


def mapped_routes(
    game: Game, start: Room, *, safely: bool = False
) -> Iterator[tuple[Room, tuple[Exit, ...]]]:
    """The rooms that the party can reach by ways that it has walked, the nearest first, with each way.

    `safely` keeps out of the rooms where it left monsters.
    """

    def room_at(to: Address) -> Room | None:
        room = game.get(atlas.room_key(start.dungeon, to))
        return None if room and safely and _was_held(game, room) else room

    def walked(room: Room) -> list[Exit]:
        known = room_as_seen(game, room)
        return [way for way in ways_from(game, room) if (copy := known.exit_to(way.to)) and copy.walked]

    return reachable(start, room_at, walked)


def has_way_not_taken(game: Game, room: Room) -> bool:
    """Whether the party's map shows a way from a room that it has not walked, or stairs that lead further."""
    is_untried = any(not way.walked for way in room_as_seen(game, room).exits)
    return is_untried or any(goes == "down" or room.level > 1 for goes in room.loose_stairs)


situations.SCENES["room"] = _look_round
