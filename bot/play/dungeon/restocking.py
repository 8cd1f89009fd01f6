"""Between expeditions, emptied rooms fill again."""

from itertools import groupby

from msgspec.structs import replace

from bot.engine.actions import Outcome, Secret, action
from bot.engine.game import Game
from bot.play.atlas.dungeons import find_floor, remember
from bot.play.atlas.rooms import ROOMS, OnFloor, floor_of, rooms_on
from bot.play.dungeon.stocker import Stocker
from bot.play.dungeon.visits import VISIT
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.rooms import Room, key_order
from bot.rules.errors import Refusal
from bot.rules.names import fold


class StockAgain(OnFloor, frozen=True, kw_only=True):
    """With no level, the whole dungeon."""


class Restocked(Secret, frozen=True):
    dungeon: str
    changed: list[Room]
    tried: int
    spared: int  # emptied, but written or locked
    bestiary: Bestiary


@action(referee=True, bulk=True)
def stock_again(game: Game, request: StockAgain) -> Outcome:
    floor = find_floor(game, request.dungeon, request.level)
    whole = request.level is None
    rooms = sorted(game.all(ROOMS.at(fold(floor.dungeon))), key=key_order) if whole else rooms_on(game, floor)
    due = [room for room in rooms if room.may_restock]
    spared = sum(room.emptied and not room.occupied for room in rooms) - len(due)
    if not due:
        where = floor.dungeon if whole else f"Level {floor.level} of {floor.dungeon}"
        but = " Rooms that you wrote or locked are never restocked." if spared else ""
        raise Refusal(f"{where} has no emptied room to restock.{but}", hint="/room list")
    changed = []
    for each_floor, on_it in groupby(due, floor_of):
        stocker = Stocker(game, each_floor)
        changed += [fresh for room in on_it if (fresh := _restock(stocker, room))]
    for room in changed:
        game.save(ROOMS, room)
    remember(game, floor)
    if (visit := game.get(VISIT.at())) and fold(visit.dungeon) == fold(floor.dungeon) and whole:
        game.save(VISIT, replace(visit, restocked=True))
    return Outcome(secret=Restocked(floor.dungeon, changed, len(due), spared, game.bestiary), reroll=True)


def _restock(stocker: Stocker, room: Room) -> Room | None:
    """The room if anything new has come. Treasure left behind stays, and so does its chance next time."""
    cleared = replace(room.blank(), hoard=room.hoard, prize=room.prize, dressing=room.dressing, emptied=True)
    fresh = stocker.stock(cleared, stocker.budget() if stocker.check().occupied else None)
    return fresh if fresh.occupied or fresh.feature or fresh.hoard != room.hoard else None
