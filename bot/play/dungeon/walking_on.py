"""Explore, on the party's card: walking on through what is bare, by the party's own map."""

from itertools import chain

from bot.engine import Game, Outcome, Public, Refusal, action
from bot.play.atlas import known_room
from bot.play.dungeon.crawl import TakesTime
from bot.play.dungeon.entering import room_as_seen, ways_from
from bot.play.dungeon.events import LockGives
from bot.play.dungeon.moving import mapped_routes, route_to_untried, setting_out, walk_along
from bot.play.dungeon.scene import ways_warned
from bot.play.party import goods_lost_here
from bot.play.situation import EXPLORING
from bot.rules.dungeon.rooms import Exit, Room
from bot.rules.dungeon.walking import is_rest_due

_MOST_LEGS = 30


class WalkOn(TakesTime, frozen=True, kw_only=True):
    """Go on to the next fork, sign, find or meeting."""


class BareRoomsPassed(Public, frozen=True):
    count: int


def way_to_the_unknown(game: Game, start: Room) -> tuple[Exit, ...]:
    """The route to and through the nearest way on this level that is untried, unlocked and has no sign.

    Failing that, from a room with no way left to try, the route to the nearest that has one.
    """
    for room, route in chain([(start, ())], mapped_routes(game, start, safely=True)):
        known = room_as_seen(game, room)
        warned = known.warned if route else ways_warned(game, room)
        for way in ways_from(game, room) if room.level == start.level else ():
            copy, there = known.exit_to(way.to), known_room(game, room.dungeon, way.to)
            is_open = copy and not (copy.walked or copy.door == "locked") and way.to.level == room.level
            if is_open and way.to not in warned and not (there and there.held):
                return (*route, way)
    return route_to_untried(game, start, safely=True)


@action(referee=True, party=True, when=EXPLORING)
def walk_on(game: Game, request: WalkOn) -> Outcome:
    """Walk until there is something to decide or to find. Stuck doors are forced, and due rests taken."""
    crawl, bare = setting_out(game, request), 0
    if not (route := way_to_the_unknown(game, crawl.room)):
        raise Refusal("The party knows of no safe way that it has not tried. Nothing has changed.")
    for _ in range(_MOST_LEGS):
        is_new = known_room(game, crawl.room.dungeon, route[-1].to) is None
        if is_rest_due(crawl.walk, game.book) and not crawl.rest():
            break
        if not walk_along(crawl, route, "force"):
            break
        if crawl.room.in_sight or (is_new and _is_worth_a_halt(game, crawl.room)):
            break
        if not (route := way_to_the_unknown(game, crawl.room)):
            break
        bare += is_new and not crawl.room.passage
        crawl.events = [each for each in crawl.events if not isinstance(each, LockGives)]
    crawl.events += [BareRoomsPassed(bare)] if bare else []
    return crawl.outcome()


def _is_worth_a_halt(game: Game, room: Room) -> bool:
    """Whether a new room shows a fork, stairs, a sign or a find. Nothing hidden counts."""
    untried = [way for way in room_as_seen(game, room).exits if not way.walked]
    has_stairs = "down" in room.stairs or any(way.to.level != room.level for way in untried)
    has_sign = room.sign or room.oddity or (room.trap and room.trap.sign) or ways_warned(game, room)
    has_find = room.captive or (room.has_treasure and not (room.hides_treasure or room.strangers))
    return bool(untried[1:] or has_stairs or has_sign or has_find or game.get(goods_lost_here(game)))
