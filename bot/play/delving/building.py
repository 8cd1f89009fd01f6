"""Putting a drawn level into a dungeon: in place of what was there, and joined to its neighbours."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Confirmable, Game, Question, Refusal, Request, Shelf, confirm
from bot.play.atlas.dungeons import DUNGEONS, VISIT, Floor, open_dungeon
from bot.play.atlas.rooms import (
    KNOWN_ROOMS,
    LEVELS,
    ROOMS,
    known_room,
    level_of,
    room_key,
    room_of_party,
    rooms_on,
)
from bot.play.dungeon.visits import room_as_seen
from bot.rules.dungeon.fitting import joined_by_stairs
from bot.rules.dungeon.rooms import Depth, Label, Room, Theme, key_order, number_of
from bot.rules.dungeon.themes import theme_for
from bot.rules.names import fold
from bot.rules.words import counted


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
    dungeon = open_dungeon(game, name)
    theme = dungeon.theme or theme_for(dungeon.name, game.book, game.dice, built=built)
    game.save(DUNGEONS, replace(dungeon, theme=theme))
    return theme


def neighbours_of(game: Game, floor: Floor) -> tuple[list[Room], list[Room]]:
    """The rooms of the level above, and of the level below."""
    return rooms_on(game, Floor(floor.dungeon, floor.level - 1)), rooms_on(
        game, Floor(floor.dungeon, floor.level + 1)
    )


def ask_before_replacing(
    floor: Floor, rooms: Sequence[Room], replacing: Confirmable, answers: Mapping[str, Request]
) -> None:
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
        game.delete(ROOMS.key_of(room))
        for way in (way for way in room.exits if way.to.level != floor.level):
            if beyond := game.get(room_key(floor.dungeon, way.to)):
                game.save(ROOMS, beyond.without_exit(room.address))
    game.save(LEVELS, replace(level_of(game, floor), entrance="", story=""))
    for party in game.parties if rooms else ():
        with game.as_party(party):
            for known in game.all(KNOWN_ROOMS.at(fold(floor.dungeon), floor.level)):
                game.delete(KNOWN_ROOMS.key_of(known))
            for key in game.all(HELD_KEYS.at(fold(floor.dungeon), floor.level)):
                game.delete(HELD_KEYS.key_of(key))
            if room_of_party(game, floor) and (visit := game.get(VISIT.at())):
                game.save(VISIT, replace(visit, room="", walk=None))
    return max((room.stocking + 1 for room in rooms), default=0)


def save_level(game: Game, floor: Floor, rooms: Sequence[Room]) -> None:
    level, highest = level_of(game, floor), max(number_of(room.label) or 0 for room in rooms)
    game.save(LEVELS, replace(level, highest=highest))
    saved = {room.address: room for room in rooms}
    above, below = neighbours_of(game, floor)
    for upper, lower in ((above, None), (None, below)):
        own = sorted((room for room in saved.values() if room.level == floor.level), key=key_order)
        changed = joined_by_stairs(own if upper is None else upper, own if lower is None else lower)
        saved |= {room.address: room for room in changed}
    for room in saved.values():
        game.save(ROOMS, room)


def redraw_known_rooms(game: Game, rooms: Sequence[Room]) -> None:
    """Rooms that were entered before they had a shape now go on each party's map."""
    for party in game.parties:
        with game.as_party(party):
            for room in (each for each in rooms if known_room(game, each.dungeon, each.address)):
                game.save(KNOWN_ROOMS, room_as_seen(game, room))
