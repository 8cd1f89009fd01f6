"""A referee's own dungeon level, from a file."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, action
from bot.formats.dungeons.reading import read_dungeon
from bot.play.atlas.dungeons import Floor, find_floor, make_current, open_floor
from bot.play.atlas.rooms import LEVELS, ROOMS, OnFloor, entrance_of, level_of, rooms_on
from bot.play.delving.building import ask_before_replacing, clear_level, save_level, theme_of
from bot.play.delving.generating import LevelMade
from bot.play.dungeon.rooms import key_of
from bot.play.dungeon.stocker import Stocker
from bot.play.dungeon.stocking import Stocking, floor_to_stock, place_dungeon
from bot.rules import limits
from bot.rules.dungeon.features import explained, with_features
from bot.rules.dungeon.fitting import fitted, with_keys
from bot.rules.dungeon.keyed import DungeonKey, room_from_key
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.themes import Describer
from bot.rules.names import fold


class ImportDungeon(Stocking, frozen=True, kw_only=True):
    """With no `dungeon`, it takes the file's title."""

    data: bytes
    hex: str = ""


class StockTheRest(OnFloor, frozen=True, kw_only=True):
    """Roll for the rooms of which an imported file said nothing."""


@action(referee=True, bulk=True, file=True)
def import_dungeon(game: Game, request: ImportDungeon) -> Outcome:
    game.progress("Reading the dungeon")
    key = read_dungeon(request.data)
    floor = _floor_for(game, request, key)
    place_dungeon(game, floor, request.hex, request)
    if before := rooms_on(game, floor):
        again = replace(request, level=floor.level, dungeon=floor.dungeon)
        deeper = (Floor(floor.dungeon, each) for each in range(floor.level + 1, limits.DUNGEON_LEVEL + 1))
        free = next((each.level for each in deeper if not rooms_on(game, each, 1)), None)
        below = {f"Make it level {free}": replace(again, level=free, seal="")} if free else {}
        ask_before_replacing(floor, before, again, below)
    stocking = clear_level(game, floor, before)
    rooms = [
        room_from_key(
            Room(
                dungeon=floor.dungeon,
                level=floor.level,
                label=each.label,
                stocking=stocking,
                stairs=each.stairs,
            ),
            each,
            game.book,
            game.dice,
        )
        for each in key.rooms
    ]
    wanderers = [f"Wandering {number}: {line}" for number, line in enumerate(key.wanderers, 1)]
    story = "\n".join(filter(None, [key.story, *wanderers]))
    game.save(LEVELS, replace(level_of(game, floor), story=story, entrance=next(iter(key.plan.spaces), "")))
    save_level(game, floor, fitted(rooms, key.plan))
    make_current(game, floor)
    return Outcome(secret=LevelMade(key_of(game, floor), key.reading, key.remarks))


@action(referee=True, bulk=True)
def stock_the_rest(game: Game, request: StockTheRest) -> Outcome:
    floor = find_floor(game, request.dungeon, request.level)
    book, dice, rooms = game.book, game.dice, rooms_on(game, floor)
    due = [room for room in rooms if room.awaits_stocking]
    if not due:
        raise Refusal(f"Level {floor.level} of {floor.dungeon} has no room left to stock.", hint="/room list")
    stocker, describer = (
        Stocker(game, floor),
        Describer(theme_of(game, floor.dungeon, built=True), book, dice),
    )
    described = {room.label: room if room.written else describer.describe(room) for room in rooms}
    stocked = [
        explained(stocker.roll(replace(described[room.label], unstocked=False)), book, dice) for room in due
    ]
    described |= {room.label: room for room in with_features(stocked, book, dice)}
    for room in with_keys(list(described.values()), entrance_of(game, rooms).address, book, dice):
        game.save(ROOMS, room)
    key = replace(key_of(game, floor), stocked=len(due), method=stocker.method.method)
    return Outcome(secret=LevelMade(key), reroll=True)


def _floor_for(game: Game, request: ImportDungeon, key: DungeonKey) -> Floor:
    level = request.level or key.level or 1
    if request.dungeon.strip() or not fold(key.title):
        return floor_to_stock(game, request if request.level else replace(request, level=level))
    return open_floor(game, key.title[: limits.NAME_LENGTH], level)
