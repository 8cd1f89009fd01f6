"""Rolling on a campaign's own tables, and the places whose encounters they give."""

from functools import cache

from msgspec import Struct

from bot.engine.documents import Key, Shelf
from bot.engine.game import Game
from bot.rules.grid import Coord
from bot.rules.material.mentions import find_creatures
from bot.rules.material.own_tables import Draw, OwnTable
from bot.rules.names import fold


class Service(Struct, frozen=True):
    table: str  # folded
    place: str  # in words: "woods", "hex 0304" or "level 2 of Tonisborg"


OWN_TABLES = Shelf("table", OwnTable, key=lambda table: [fold(table.name)])
SERVICES = Shelf("table-service", Service, refers=lambda service: [OWN_TABLES.at(service.table)])


class Drawn(Struct, frozen=True):
    """A result. Its `table` and `text` are the referee's own words, so a reply escapes them."""

    table: str
    text: str  # with its dice rolled and its calls followed
    working: tuple[str, ...] = ()  # each throw, such as "1d6 (3) = 3"
    creature: str | None = None  # its name in the bestiary
    count: int | None = None  # None if the row gives no number


def terrain_key(terrain: str) -> Key[Service]:
    return SERVICES.at("terrain", terrain)


def hex_key(coord: Coord) -> Key[Service]:
    return SERVICES.at("hex", coord)


def level_key(dungeon: str, level: int) -> Key[Service]:
    """With no dungeon, that level of every dungeon."""
    return SERVICES.at("level", level, fold(dungeon))


def draw_for_hex(game: Game, coord: Coord | None, terrain: str) -> Drawn | None:
    """Roll on the table that serves this hex, or else its terrain. None if no table does."""
    service = (game.get(hex_key(coord)) if coord else None) or game.get(terrain_key(terrain))
    return _draw_for(game, service)


def draw_for_level(game: Game, dungeon: str, level: int) -> Drawn | None:
    """Roll on the table that serves this level of the dungeon so named. None if no table does."""
    return _draw_for(game, game.get(level_key(dungeon, level)) or game.get(level_key("", level)))


def draw_on(game: Game, table: OwnTable, entered: int | None = None) -> Drawn:
    draw = Draw(game.dice, cache(lambda name: game.get(OWN_TABLES.at(fold(name)))))
    text, creature, count = find_creatures(draw.on(table, entered), game.bestiary, game.dice)
    return Drawn(table.name, text, tuple(draw.working), creature.name if creature else None, count)


def _draw_for(game: Game, service: Service | None) -> Drawn | None:
    table = game.get(OWN_TABLES.at(service.table)) if service else None
    return draw_on(game, table) if table else None
