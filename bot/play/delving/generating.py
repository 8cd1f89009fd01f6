"""Rolling a whole level, and drawing a map around rooms that have none."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Secret, action
from bot.play.atlas.dungeons import Floor, find_floor, make_current
from bot.play.atlas.rooms import DrawLevel, rooms_on
from bot.play.delving.building import (
    ask_before_replacing,
    clear_level,
    neighbours_of,
    redraw_known_rooms,
    save_level,
    theme_of,
)
from bot.play.dungeon.rooms import KeyReport, key_of
from bot.play.dungeon.stocker import Stocker
from bot.play.dungeon.stocking import Stocking, floor_to_stock, place_dungeon
from bot.rules import limits
from bot.rules.dungeon.features import FEWEST_ROOMS, MOST_ROOMS, ROOM_RULINGS, explained, with_features
from bot.rules.dungeon.fitting import fitted, stairs_of, with_keys
from bot.rules.dungeon.layout import lay_out
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.themes import Describer, layout_of


class GenerateLevel(Stocking, frozen=True, kw_only=True):
    rooms: int | None = None
    hex: str = ""


class LevelMade(Secret, frozen=True):
    key: KeyReport
    reading: str = ""  # what sort of file it came from
    remarks: tuple[str, ...] = ()


@action(referee=True, bulk=True)
def generate_level(game: Game, request: GenerateLevel) -> Outcome:
    if request.rooms is not None:
        hint = "/dungeon generate level:1 rooms:20"
        limits.within(request.rooms, FEWEST_ROOMS, MOST_ROOMS, "The number of rooms", hint=hint)
    floor = floor_to_stock(game, request)
    place_dungeon(game, floor, request.hex, request)
    if before := rooms_on(game, floor):
        again = replace(request, level=floor.level, dungeon=floor.dungeon)
        draw = DrawLevel(level=floor.level, dungeon=floor.dungeon)
        ask_before_replacing(
            floor, before, again, {} if _is_drawn(before) else {"Draw a map around them": draw}
        )
    roll_level(game, floor, request.rooms, clear_level(game, floor, before))
    make_current(game, floor)
    return Outcome(secret=LevelMade(key_of(game, floor)), reroll=True)


@action(referee=True, bulk=True)
def draw_level(game: Game, request: DrawLevel) -> Outcome:
    floor = find_floor(game, request.dungeon, request.level)
    rooms, name = rooms_on(game, floor), f"Level {floor.level} of {floor.dungeon}"
    if not rooms or _is_drawn(rooms):
        raise Refusal(f"{name} has {'a map already' if rooms else 'no rooms'}.", hint="/dungeon map")
    if len(rooms) > limits.ROOMS_A_CALL:
        raise Refusal(f"A map can have at most {limits.ROOMS_A_CALL} rooms, and {name} has {len(rooms):,}.")
    _draw_around(game, floor, [explained(room, game.book, game.dice) for room in rooms])
    redraw_known_rooms(game, rooms_on(game, floor))
    make_current(game, floor)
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
