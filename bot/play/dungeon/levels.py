"""Making a whole level, by dice or from a file, and putting it in its dungeon."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine import (
    Confirmable,
    Game,
    Outcome,
    Question,
    Refusal,
    Request,
    Secret,
    action,
    anywhere,
    confirm,
)
from bot.formats.dungeons.reading import read_dungeon
from bot.play import atlas
from bot.play.dungeon.entering import room_as_seen
from bot.play.dungeon.making import clear_level, draw_around, roll_level, save_level, theme_of
from bot.play.dungeon.rooms import KeyReport, key_of
from bot.play.dungeon.stocker import Stocker
from bot.play.dungeon.stocking import Stocking, floor_to_stock, place_dungeon
from bot.play.material import add_keys_monsters, serve_wanderers
from bot.play.situation import Floor
from bot.rules import counted, fold, limits
from bot.rules.dungeon.features import FEWEST_ROOMS, MOST_ROOMS, explained, with_features
from bot.rules.dungeon.fitting import fitted, with_keys
from bot.rules.dungeon.keyed import DungeonKey, room_from_key
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.themes import Describer
from bot.rules.material.monsters import Doubt


def ask_before_replacing(
    floor: Floor, rooms: Sequence[Room], replacing: Confirmable, answers: Mapping[str, Request]
) -> None:
    """Ask before a level's rooms are lost, or refuse if one is locked."""
    name = f"Level {floor.level} of {floor.dungeon}"
    has = f"{name} has {counted(sum(not room.passage for room in rooms), 'room')} already."
    if locked := next((room for room in rooms if room.locked), None):
        refusal = f"{has} Room {locked.label} is locked, so they cannot be replaced."
        raise Question(refusal, answers) if answers else Refusal(refusal)
    loses = "Replacing them loses their monsters, treasure and notes, and what the players have mapped."
    confirm(replacing, f"{has} {loses}", "Replace them", stakes=rooms, others=answers)


def redraw_known_rooms(game: Game, rooms: Sequence[Room]) -> None:
    """Rooms that were entered before they had a shape now go on each party's map."""
    for party in game.parties:
        with game.as_party(party):
            for room in (each for each in rooms if atlas.known_room(game, each.dungeon, each.address)):
                game.save(atlas.KNOWN_ROOMS, room_as_seen(game, room))


class GenerateLevel(Stocking, frozen=True, kw_only=True):
    rooms: int | None = None
    hex: str = ""


class LevelMade(Secret, frozen=True):
    key: KeyReport
    reading: str = ""  # what sort of file it came from
    remarks: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # about the file's own monsters
    filled: int | None = None  # of the rooms just stocked, those that the dice put something in


@action(referee=True, when=anywhere, bulk=True)
def generate_level(game: Game, request: GenerateLevel) -> Outcome:
    """Roll and draw a whole level, asking first if it has rooms."""
    if request.rooms is not None:
        hint = "/dungeon generate level:1 rooms:20"
        limits.within(request.rooms, FEWEST_ROOMS, MOST_ROOMS, "The number of rooms", hint=hint)
    floor = floor_to_stock(game, request)
    place_dungeon(game, floor, request.hex, request)
    if before := atlas.rooms_on(game, floor):
        again = replace(request, level=floor.level, dungeon=floor.dungeon)
        draw = atlas.DrawLevel(level=floor.level, dungeon=floor.dungeon)
        ask_before_replacing(
            floor, before, again, {} if _is_drawn(before) else {"Draw a map around them": draw}
        )
    roll_level(game, floor, request.rooms, clear_level(game, floor, before))
    atlas.make_current(game, floor)
    return Outcome(secret=LevelMade(key_of(game, floor)), reroll=True)


@action(referee=True, when=anywhere, bulk=True)
def draw_level(game: Game, request: atlas.DrawLevel) -> Outcome:
    """Draw a map around the rooms that a level has."""
    floor = atlas.find_floor(game, request.dungeon, request.level)
    rooms, name = atlas.rooms_on(game, floor), f"Level {floor.level} of {floor.dungeon}"
    if not rooms or _is_drawn(rooms):
        raise Refusal(f"{name} has {'a map already' if rooms else 'no rooms'}.", hint="/dungeon map")
    if len(rooms) > limits.ROOMS_A_CALL:
        raise Refusal(f"A map can have at most {limits.ROOMS_A_CALL} rooms, and {name} has {len(rooms):,}.")
    save_level(
        game, floor, draw_around(game, floor, [explained(room, game.book, game.dice) for room in rooms])
    )
    redraw_known_rooms(game, atlas.rooms_on(game, floor))
    atlas.make_current(game, floor)
    return Outcome(secret=LevelMade(key_of(game, floor)), reroll=True)


def _is_drawn(rooms: Sequence[Room]) -> bool:
    return any(room.space for room in rooms)


class ImportDungeon(Stocking, frozen=True, kw_only=True):
    """With no `dungeon`, it takes the file's title."""

    data: bytes
    hex: str = ""


class StockTheRest(atlas.OnFloor, frozen=True, kw_only=True):
    """Roll for the rooms of which an imported file said nothing."""


@action(referee=True, when=anywhere, bulk=True, file=True)
def import_dungeon(game: Game, request: ImportDungeon) -> Outcome:
    """Make a level from a file, with its own monsters and its wandering list."""
    game.progress("Reading the dungeon")
    key = read_dungeon(request.data)
    floor = _floor_for(game, request, key)
    place_dungeon(game, floor, request.hex, request)
    if before := atlas.rooms_on(game, floor):
        again = replace(request, level=floor.level, dungeon=floor.dungeon)
        deeper = (Floor(floor.dungeon, each) for each in range(floor.level + 1, limits.DUNGEON_LEVEL + 1))
        free = next((each.level for each in deeper if not atlas.rooms_on(game, each, 1)), None)
        below = {f"Make it level {free}": replace(again, level=free, seal="")} if free else {}
        ask_before_replacing(floor, before, again, below)
    stocking, remarks = clear_level(game, floor, before), list(key.remarks)
    doubts = add_keys_monsters(game, key, remarks)
    serve_wanderers(game, key, floor.dungeon, floor.level, remarks)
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
    wanderers = [f"Wandering {line.replace('. ', ': ', 1)}" for line in key.wanderers]
    story = "\n".join(filter(None, [key.story, *wanderers]))
    game.save(
        atlas.LEVELS,
        replace(atlas.level_of(game, floor), story=story, entrance=next(iter(key.plan.spaces), "")),
    )
    save_level(game, floor, fitted(rooms, key.plan))
    atlas.make_current(game, floor)
    return Outcome(secret=LevelMade(key_of(game, floor), key.reading, tuple(remarks), doubts))


@action(referee=True, when=anywhere, bulk=True)
def stock_the_rest(game: Game, request: StockTheRest) -> Outcome:
    """Stock and describe the rooms that a file left empty, and hide the keys."""
    floor = atlas.find_floor(game, request.dungeon, request.level)
    book, dice, rooms = game.book, game.dice, atlas.rooms_on(game, floor)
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
    keyed = with_keys(list(described.values()), atlas.entrance_of(game, rooms).address, book, dice)
    after = {room.label: game.save(atlas.ROOMS, room) for room in keyed}
    filled = sum(after[room.label].has_contents for room in due)
    key = replace(key_of(game, floor), stocked=len(due), method=stocker.method.method)
    return Outcome(secret=LevelMade(key, filled=filled), reroll=True)


def _floor_for(game: Game, request: ImportDungeon, key: DungeonKey) -> Floor:
    level = request.level or key.level or 1
    if request.dungeon.strip() or not fold(key.title):
        return floor_to_stock(game, request if request.level else replace(request, level=level))
    return atlas.open_floor(game, key.title[: limits.NAME_LENGTH], level)
