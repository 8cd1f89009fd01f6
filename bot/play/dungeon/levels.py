"""Making a whole level, by dice or from a file, and putting it in its dungeon."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import (
    Confirmable,
    Game,
    Outcome,
    Question,
    Refusal,
    Request,
    Secret,
    Shelf,
    action,
    anywhere,
    confirm,
)
from bot.formats.dungeons.reading import read_dungeon
from bot.play import atlas
from bot.play.dungeon.entering import room_as_seen
from bot.play.dungeon.rooms import KeyReport, key_of
from bot.play.dungeon.stocker import Stocker
from bot.play.dungeon.stocking import Stocking, floor_to_stock, place_dungeon
from bot.play.material import add_keys_monsters, serve_wanderers
from bot.play.situation import Floor, change_situation, change_visit
from bot.rules import counted, fold, limits
from bot.rules.dungeon.features import FEWEST_ROOMS, MOST_ROOMS, ROOM_RULINGS, explained, with_features
from bot.rules.dungeon.fitting import fitted, joined_by_stairs, stairs_of, with_keys
from bot.rules.dungeon.keyed import DungeonKey, room_from_key
from bot.rules.dungeon.layout import lay_out
from bot.rules.dungeon.rooms import Depth, Label, Room, Theme, key_order, number_of
from bot.rules.dungeon.themes import Describer, layout_of, theme_for
from bot.rules.dungeon.walking import Walk
from bot.rules.material.monsters import Doubt


class HeldKey(Struct, frozen=True):
    """A key that the party has, known by the room that it lay in."""

    dungeon: str
    level: Depth
    label: Label


HELD_KEYS = Shelf(
    "held-key",
    HeldKey,
    owner="party",
    key=lambda key: [fold(key.dungeon), key.level, fold(key.label)],
    merge=lambda key, _: key,
)


def theme_of(game: Game, name: str, *, built: bool = False) -> Theme:
    """A dungeon keeps the theme that it is first given."""
    dungeon = atlas.open_dungeon(game, name)
    theme = dungeon.theme or theme_for(dungeon.name, game.book, game.dice, built=built)
    game.save(atlas.DUNGEONS, replace(dungeon, theme=theme))
    return theme


def neighbours_of(game: Game, floor: Floor) -> tuple[list[Room], list[Room]]:
    """The rooms of the level above, and of the level below."""
    return atlas.rooms_on(game, Floor(floor.dungeon, floor.level - 1)), atlas.rooms_on(
        game, Floor(floor.dungeon, floor.level + 1)
    )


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


def clear_level(game: Game, floor: Floor, rooms: Sequence[Room]) -> int:
    """Gives a `stocking` that none of these rooms had, so that their buttons cannot act on new ones."""
    for room in rooms:
        game.delete(atlas.ROOMS.key_of(room))
        for way in (way for way in room.exits if way.to.level != floor.level):
            if beyond := game.get(atlas.room_key(floor.dungeon, way.to)):
                game.save(atlas.ROOMS, beyond.without_exit(room.address))
    game.save(atlas.LEVELS, replace(atlas.level_of(game, floor), entrance="", story=""))
    for party in game.parties if rooms else ():
        with game.as_party(party):
            for known in game.all(atlas.KNOWN_ROOMS.at(fold(floor.dungeon), floor.level)):
                game.delete(atlas.KNOWN_ROOMS.key_of(known))
            for key in game.all(HELD_KEYS.at(fold(floor.dungeon), floor.level)):
                game.delete(HELD_KEYS.key_of(key))
            if atlas.room_of_party(game, floor):
                change_visit(game, room="", walking=False, walk=Walk(), shown=None)
                change_situation(game, meeting=None)
    return max((room.stocking + 1 for room in rooms), default=0)


def save_level(game: Game, floor: Floor, rooms: Sequence[Room]) -> None:
    """Keep a level's rooms, with its stairs joined to the levels above and below."""
    level, highest = atlas.level_of(game, floor), max(number_of(room.label) or 0 for room in rooms)
    game.save(atlas.LEVELS, replace(level, highest=highest))
    saved = {room.address: room for room in rooms}
    above, below = neighbours_of(game, floor)
    for upper, lower in ((above, None), (None, below)):
        own = sorted((room for room in saved.values() if room.level == floor.level), key=key_order)
        changed = joined_by_stairs(own if upper is None else upper, own if lower is None else lower)
        saved |= {room.address: room for room in changed}
    for room in saved.values():
        game.save(atlas.ROOMS, room)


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
    _draw_around(game, floor, [explained(room, game.book, game.dice) for room in rooms])
    redraw_known_rooms(game, atlas.rooms_on(game, floor))
    atlas.make_current(game, floor)
    return Outcome(secret=LevelMade(key_of(game, floor)), reroll=True)


def roll_level(game: Game, floor: Floor, count: int | None = None, stocking: int = 0) -> None:
    """Stock first, and then draw each room to hold what it has."""
    stocker, numbers = Stocker(game, floor), range(1, 1 + (count or game.book[ROOM_RULINGS].rooms))
    blank = (
        Room(dungeon=floor.dungeon, level=floor.level, label=str(each), stocking=stocking) for each in numbers
    )
    stocked = (replace(stocker.roll(room), dressing="") for room in blank)
    _draw_around(game, floor, [explained(room, game.book, game.dice) for room in stocked])


def _draw_around(game: Game, floor: Floor, rooms: Sequence[Room]) -> None:
    book, dice, theme = game.book, game.dice, theme_of(game, floor.dungeon)
    above, below = neighbours_of(game, floor)
    describer = Describer(theme, book, dice, (room.description for room in above if not room.passage))
    described, wishes = zip(*map(describer.plan, with_features(rooms, book, dice)), strict=True)
    doors = [
        (room.label, way.to.label) for room in rooms for way in room.exits if way.to.level == floor.level
    ]
    plan = lay_out(
        wishes,
        book,
        dice,
        style=layout_of(theme, book),
        up=stairs_of(above, "down") or None,
        down=() if floor.level == limits.DUNGEON_LEVEL else stairs_of(below, "up") or None,
        entrance=floor.level == 1,
        joined=[pair for pair in doors if pair[0] < pair[1]],
    )
    passages = (
        Room(dungeon=floor.dungeon, level=floor.level, label=label, stocking=rooms[0].stocking, passage=True)
        for label in sorted(plan.passages)
    )
    drawn = fitted([*described, *map(describer.describe, passages)], plan)
    save_level(game, floor, with_keys(drawn, drawn[0].address, book, dice))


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
    for room in with_keys(list(described.values()), atlas.entrance_of(game, rooms).address, book, dice):
        game.save(atlas.ROOMS, room)
    key = replace(key_of(game, floor), stocked=len(due), method=stocker.method.method)
    return Outcome(secret=LevelMade(key), reroll=True)


def _floor_for(game: Game, request: ImportDungeon, key: DungeonKey) -> Floor:
    level = request.level or key.level or 1
    if request.dungeon.strip() or not fold(key.title):
        return floor_to_stock(game, request if request.level else replace(request, level=level))
    return atlas.open_floor(game, key.title[: limits.NAME_LENGTH], level)
