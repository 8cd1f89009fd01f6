"""What the party can do underground, and the ways down from a hex."""

from collections.abc import Iterator
from typing import TypedDict

from msgspec.structs import replace

from bot.engine import Game, Request
from bot.play.atlas import KNOWN_ROOMS, dungeons_in
from bot.play.dungeon import staying
from bot.play.dungeon.crawl import TakesTime
from bot.play.dungeon.doors import may_pick
from bot.play.dungeon.events import Opener
from bot.play.dungeon.moving import (
    EnterDungeon,
    GoBack,
    GoThrough,
    LeaveDungeon,
    TakeStairs,
    route_to,
    route_to_untried,
)
from bot.play.dungeon.refilling import StockAgain, is_due_to_refill
from bot.play.dungeon.rooms import EnterRoom
from bot.play.dungeon.scene import CRAWL, CrawlScene, exit_as_seen, wanderers_left
from bot.play.dungeon.walking_on import WalkOn, way_to_the_unknown
from bot.play.fight import StartFight
from bot.play.ledger import fighters_among, free_to_fight, record_move
from bot.play.party import FALLEN, light_to_hand, standing
from bot.play.situation import GoOn, Move, Moves, situation_of
from bot.play.travel import ROAD
from bot.rules import Coord, fold, limits
from bot.rules.dungeon.rooms import Address, Exit, number_of
from bot.rules.foes import Foes

_MOST_ENTRANCES = 3


class _Here(TypedDict):
    dungeon: str
    at: Address


def _here(scene: CrawlScene) -> _Here:
    return _Here(dungeon=scene.room.dungeon, at=scene.room.address)


@ROAD.source(20)
def _ways_down(game: Game, at: Coord) -> Iterator[Move]:
    dungeons = dungeons_in(game, at)[:_MOST_ENTRANCES]
    # One that the referee placed may be a secret, until the party has been down it.
    known = [each for each in dungeons if each.entrance or game.all(KNOWN_ROOMS.at(fold(each.name)), 1)]
    for each in dungeons:
        yield Move(
            EnterDungeon(dungeon=each.name, start=at),
            each.name if dungeons[1:] else "",
            ruling=each not in known,
            known_as=each.name if each.entrance and known[1:] else "",
        )


@CRAWL.source(10)
def _for_the_moment(game: Game, scene: CrawlScene) -> Iterator[Move]:
    room, walk, here = scene.room, scene.visit.walk, _here(scene)
    walking, onward = situation_of(game).walking, _onward(game, scene)
    blocked = room.exit_to(walk.blocked) if walk.blocked else None
    if blocked and not (blocked.is_locked or blocked.state == "stuck"):
        blocked = None
    can_see = scene.lights or walk.in_the_dark or not (walking and light_to_hand(game))
    if not can_see:
        goes_on = isinstance(onward, TakesTime) and not (blocked or scene.wanderers)
        yield Move(
            replace(onward, light="torch") if goes_on and onward else staying.Relight(**here),
            "light",
            urgent=True,
            known_as="light",
        )
    if blocked:
        yield from (
            Move(GoThrough(**here, to=blocked.to, by=by), urgent=True) for by in _openers(game, blocked)
        )
    if foes := wanderers_left(game) or (scene.report.foes if walking else ()):
        if any(free_to_fight(game, each) for each in foes):
            yield Move(_fight(game, scene, foes), urgent=True, ruling=not scene.facing)
            yield Move(staying.FleeHere(**here), urgent=True, ruling=not scene.facing)
        if all(one.party == game.party for each in foes for one in fighters_among(game, each)):
            yield record_move(
                game, foes, scene.report.site if room.has_treasure and not scene.wanderers else None
            )
    if walking and room.has_treasure and not room.hides_treasure:
        is_guarded = bool(room.in_sight or room.strangers)
        yield Move(staying.LootRoom(**here), urgent=not foes, ruling=is_guarded)
    if onward and not blocked and (can_see or isinstance(onward, staying.Explore)):
        yield Move(onward, "onward", urgent=True, ruling=isinstance(onward, GoThrough), known_as="onward")
    elif walk.fought:
        yield Move(GoOn(), urgent=True, ruling=True)


def _fight(game: Game, scene: CrawlScene, foes: tuple[Foes, ...]) -> Request:
    """The request that starts a fight here.

    Wanderers from /explore can be fought wherever the party is by then.
    """
    if scene.wanderers and scene.meeting and not (scene.visit.walk.entrance or scene.visit.walk.fought):
        return StartFight(foes, revealed=game.reveals_at_once, surprise=scene.meeting.surprise)
    return staying.FightHere(**_here(scene))


def _onward(game: Game, scene: CrawlScene) -> TakesTime | staying.Explore | None:
    """The rest of a move that was cut short."""
    room, to, here = scene.room, scene.visit.walk.onward, _here(scene)
    if isinstance(to, int):
        return staying.Explore(turns=to, level=room.level, dungeon=room.dungeon) if to else None
    if to == "out":
        return LeaveDungeon(**here)
    if any(way.found and way.exit.to == to for way in scene.ways):
        return GoThrough(**here, to=to)
    return GoBack(**here, to=to) if route_to(game, room, to) else None


def _openers(game: Game, way: Exit) -> tuple[Opener, ...]:
    if not way.is_locked:
        return ("force",)
    return ("thief", "axe") if may_pick(game, way) else ("axe",)


@CRAWL.source(20)
def _in_the_room(game: Game, scene: CrawlScene) -> Iterator[Move]:
    room, here = scene.room, _here(scene)
    if situation_of(game).walking:
        yield Move(staying.RestATurn(**here), urgent=scene.rest_due)
        yield from (Move(kind(**here), urgent=True) for kind in (staying.SearchRoom, staying.ListenAtDoors))
        if staying.meddling_in(game, room) and standing(game):
            yield Move(staying.Meddle(**here), urgent=True)
        for way in sorted((way for way in scene.ways if way.found), key=lambda way: way.explored):
            yield Move(GoThrough(**here, to=way.exit.to), (scene, way), known_as=exit_as_seen(scene, way))
        for goes in room.loose_stairs:
            if goes == "up" and room.level == 1:
                yield Move(LeaveDungeon(**here), "stairs", known_as="stairs")
            elif goes == "up" or room.level < limits.DUNGEON_LEVEL:
                yield Move(TakeStairs(**here, goes=goes))
        if not (room.space or room.has_doors) and (number := number_of(room.label)) is not None:
            beyond = EnterRoom(room=str(number + 1), level=room.level, dungeon=room.dungeon, stock=True)
            yield Move(beyond, "next")
        if game.bot_referees:
            if way_to_the_unknown(game, room):
                yield Move(WalkOn(**here), urgent=True)
        elif game.reveals_at_once and (back := route_to_untried(game, room)):
            yield Move(GoBack(**here, to=back[-1].to), "untried", known_as="untried")
    yield Move(staying.Explore(level=room.level, dungeon=room.dungeon), urgent=not situation_of(game).walking)
    yield Move(LeaveDungeon(**here))


@CRAWL.source(30)
def _rulings(game: Game, scene: CrawlScene) -> Iterator[Move]:
    room, known, here = scene.room, scene.known, _here(scene)
    if not situation_of(game).walking:
        return
    if room.traps_unknown(known.traps, [each.to for each in known.exits]):
        yield Move(staying.LetThemFind(**here))
    if room.hides_treasure:
        yield Move(staying.LetThemFind(**here, treasure=True))
    yield from (
        Move(staying.LetThemFind(**here, door=way.exit.to), way.beyond) for way in scene.ways if not way.found
    )


@CRAWL.source(15)
def _see_to_the_fallen(game: Game, scene: CrawlScene) -> Moves:
    return FALLEN.now(game)


@CRAWL.source(14)
def _on_coming_back(game: Game, scene: CrawlScene) -> Iterator[Move]:
    visit = scene.visit
    if (
        visit.walk.entrance == scene.room.address
        and not visit.entered[1:]
        and is_due_to_refill(game, visit.dungeon)
    ):
        yield Move(StockAgain(dungeon=visit.dungeon, by_weeks=True), urgent=True)
