"""Emptied rooms fill again: at the referee's word, or by the weeks that they have stood empty."""

from itertools import groupby

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Secret, Where, action, anywhere
from bot.play import atlas
from bot.play.dungeon.entering import walks_elsewhere
from bot.play.dungeon.stocker import DRESSING, Stocker
from bot.play.situation import change_situation, situation_of, today
from bot.rules import Bestiary, fold
from bot.rules.calendar import WEEK
from bot.rules.dungeon.features import ROOM_RULINGS, with_signs_of_newcomers
from bot.rules.dungeon.rooms import Room, key_order

_MOST_WEEKS = 200


class StockAgain(atlas.OnFloor, frozen=True, kw_only=True):
    """Restock a level's emptied rooms. With no level, the whole dungeon."""

    by_weeks: bool = False  # each has a chance for every week that it has stood empty, and not one roll now


class Restocked(Secret, frozen=True):
    dungeon: str
    changed: list[Room]
    tried: int
    spared: int  # emptied, but written or locked
    bestiary: Bestiary


@action(referee=True, when=anywhere, bulk=True)
def stock_again(game: Game, request: StockAgain) -> Outcome:
    """Roll again for the emptied rooms of a level or a whole dungeon, but none that is written or locked."""
    floor = atlas.find_floor(game, request.dungeon, request.level)
    whole = request.level is None
    rooms = (
        sorted(game.all(atlas.ROOMS.at(fold(floor.dungeon))), key=key_order)
        if whole
        else atlas.rooms_on(game, floor)
    )
    due = [room for room in rooms if room.may_restock]
    spared = sum(room.emptied and not room.occupied for room in rooms) - len(due)
    due = [room for room in due if weeks_empty(game, room) or not request.by_weeks]
    situation = situation_of(game)
    if situation.visit and situation.visit.walk.entrance:  # nothing moves in under the party's feet
        due = [room for room in due if walks_elsewhere(game, room)]
    if not due:
        where = floor.dungeon if whole else f"Level {floor.level} of {floor.dungeon}"
        but = " Rooms that you wrote or locked are never restocked." if spared else ""
        raise Refusal(f"{where} has no emptied room to restock.{but}", hint="/room list")
    changed = []
    for each_floor, on_it in groupby(due, atlas.floor_of):
        stocker = Stocker(game, each_floor)
        roll = _refill if request.by_weeks else _restock
        changed += [_showing_it(game, fresh) for room in on_it if (fresh := roll(stocker, room))]
    for room in changed:
        game.save(atlas.ROOMS, room)
    atlas.make_current(game, floor)
    if (
        (visit := situation.visit or situation.last_visit)
        and fold(visit.dungeon) == fold(floor.dungeon)
        and whole
    ):
        change_situation(
            game, **{"visit" if situation.visit else "last_visit": replace(visit, restocked=True)}
        )
    return Outcome(secret=Restocked(floor.dungeon, changed, len(due), spared, game.bestiary), reroll=True)


def weeks_empty(game: Game, room: Room) -> int:
    """The whole weeks for which an emptied room has yet to have its chance."""
    return max(0, today(game) - room.emptied_on) // WEEK


def is_due_to_refill(game: Game, dungeon: str) -> bool:
    """Whether any of a dungeon's rooms has stood emptied for a week. A small site is left to new jobs."""
    if today(game) < WEEK or atlas.find_dungeon(game, dungeon).site:
        return False
    emptied = game.search(atlas.ROOMS.at(fold(dungeon)), Where("emptied", True)).values()
    return any(
        room.may_restock and weeks_empty(game, room) and walks_elsewhere(game, room) for room in emptied
    )


def _cleared(room: Room) -> Room:
    """An emptied room, ready to be stocked. Treasure that was left behind stays."""
    return replace(
        room.blank(),
        hoard=room.hoard,
        prize=room.prize,
        cache=room.cache,
        dressing=room.dressing,
        emptied=True,
    )


def _restock(stocker: Stocker, room: Room) -> Room | None:
    """The room if its one roll brings anything new. If not, it has its chance again next time."""
    fresh = stocker.roll(_cleared(room))
    return fresh if fresh.occupied or fresh.feature or fresh.hoard != room.hoard else None


def _refill(stocker: Stocker, room: Room) -> Room | None:
    """The room if monsters have come in any of its weeks. If not, those weeks are spent."""
    game, weeks = stocker.game, weeks_empty(stocker.game, room)
    if any(game.dice.happens(game.book[ROOM_RULINGS].refill) for _ in range(min(weeks, _MOST_WEEKS))):
        return stocker.stock(_cleared(room), stocker.budget())
    game.save(atlas.ROOMS, replace(room, emptied_on=room.emptied_on + weeks * WEEK))
    return None


def _showing_it(game: Game, room: Room) -> Room:
    """A room that has filled again, with a sign of that if it has words to read aloud."""
    shows = room.description and game.is_on(DRESSING)
    return with_signs_of_newcomers(room, game.book, atlas.colour_dice(game, room.address)) if shows else room
