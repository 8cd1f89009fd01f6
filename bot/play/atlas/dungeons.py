"""A campaign's dungeons, and which level of which one a command means."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Shelf
from bot.play.atlas.documents import PARTY, party_of
from bot.rules import limits, names
from bot.rules.grid import Coord

UNNAMED = "The Dungeon"
MOST_DUNGEONS = 200


class Dungeon(Struct, frozen=True, omit_defaults=True):
    """A dungeon's name, and the hex that it lies in if that is known."""

    name: str
    at: Coord | None = None


class Floor(Struct, frozen=True):
    """Names one level of one dungeon."""

    dungeon: str
    level: int


DUNGEONS = Shelf("dungeon", Dungeon, key=lambda dungeon: [names.fold(dungeon.name)])


def all_dungeons(game: Game) -> list[Dungeon]:
    return game.all(DUNGEONS.at(), MOST_DUNGEONS)


def dungeons_in(game: Game, at: Coord) -> list[Dungeon]:
    return [dungeon for dungeon in all_dungeons(game) if dungeon.at == at]


def find_dungeon(game: Game, typed: str) -> Dungeon:
    """The existing dungeon that a name means, typos and all."""
    if dungeon := game.get(DUNGEONS.at(names.fold(typed))):
        return dungeon
    known = {dungeon.name: dungeon for dungeon in all_dungeons(game)}
    return known[names.choose(typed, known, "dungeon", hint="/stock level level:1 rooms:20")]


def open_dungeon(game: Game, typed: str, at: Coord | None = None) -> Dungeon:
    """The dungeon of this name, founded if it is new. With `at`, it lies in that hex from now on."""
    name = limits.tidy_name(typed, "A dungeon's name")
    if not names.fold(name):
        raise Refusal("A dungeon's name needs a letter or a number in it.")
    known = game.get(DUNGEONS.at(names.fold(name)))
    if known is None and game.count(DUNGEONS.at()) >= MOST_DUNGEONS:
        raise Refusal(f"A campaign can have at most {MOST_DUNGEONS} dungeons.")
    if known and at is None:
        return known
    return game.save(DUNGEONS, Dungeon(known.name if known else name, at))


def find_floor(game: Game, dungeon: str, level: int | None) -> Floor:
    """A level of a known dungeon. What is left out is the one last used."""
    current = party_of(game).dungeon or UNNAMED  # which may not be founded yet
    name = current if dungeon.strip() in ("", current) else find_dungeon(game, dungeon).name
    return _floor(game, name, level)


def open_floor(game: Game, dungeon: str, level: int | None) -> Floor:
    """Like `find_floor`, but a new name founds a dungeon."""
    return _floor(game, open_dungeon(game, dungeon.strip() or party_of(game).dungeon or UNNAMED).name, level)


def make_current(game: Game, floor: Floor) -> None:
    """Make this the level that commands mean when they name none."""
    party = party_of(game)
    if (party.dungeon, party.level) != (floor.dungeon, floor.level):
        game.save(PARTY, replace(party, dungeon=floor.dungeon, level=floor.level))


def _floor(game: Game, dungeon: str, level: int | None) -> Floor:
    if level is None:
        party = party_of(game)
        same_dungeon = names.fold(party.dungeon or dungeon) == names.fold(dungeon)
        level = (party.level if same_dungeon else None) or 1
    return Floor(dungeon, limits.within(level, 1, limits.DUNGEON_LEVEL, "The level"))
