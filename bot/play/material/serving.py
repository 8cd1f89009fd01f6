"""Rolling on a campaign's own tables, and the places whose encounters they give."""

from functools import cache

from msgspec import Struct

from bot.engine import Game, Shelf
from bot.engine.documents import Key
from bot.play.atlas import HEXES, LAIRS
from bot.rules import limits
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.own_tables import OwnTable, TableRoller
from bot.rules.names import fold


class ServedPlace(Struct, frozen=True):
    """A terrain, hex or level whose encounters come from one of the campaign's own tables."""

    table: str  # folded
    place: str  # in words: "woods", "hex 0304" or "level 2 of Tonisborg"


OWN_TABLES = Shelf("table", OwnTable, key=lambda table: [fold(table.name)], most_bytes=limits.TABLE_BYTES)
SERVED_PLACES = Shelf(
    "table-service", ServedPlace, refers=lambda service: [OWN_TABLES.at(service.table)], expendable=True
)


class TableResult(Struct, frozen=True):
    """A result. Its `table` and `text` are the referee's own words, so a reply escapes them."""

    table: str
    text: str  # with its dice rolled and its calls followed
    working: tuple[str, ...] = ()  # each throw, such as "1d6 (3) = 3"
    creature: str | None = None  # its name in the bestiary
    count: int | None = None  # None if the row gives no number


def terrain_key(terrain: str) -> Key[ServedPlace]:
    return SERVED_PLACES.at("terrain", terrain)


def hex_key(coord: Coord) -> Key[ServedPlace]:
    return SERVED_PLACES.at("hex", coord)


def level_key(dungeon: str, level: int) -> Key[ServedPlace]:
    """With no dungeon, that level of every dungeon."""
    return SERVED_PLACES.at("level", level, fold(dungeon))


def roll_for_hex(game: Game, coord: Coord | None, terrain: str) -> TableResult | None:
    """Roll on the table for this hex, or else its terrain. A river's comes before both, and water's after."""
    keys = [*([hex_key(coord)] if coord else []), terrain_key(terrain)]
    if terrain == "river":
        keys = [terrain_key("river"), *keys[:-1], terrain_key("water")]
    return _roll_for(game, next(filter(None, map(game.get, keys)), None))


def lairs_served(game: Game, terrain: str, at: Coord | None) -> list[Lair]:
    """The lairs of a hex, and of every hex of a terrain that has no table of its own. For bulk actions."""
    hexes = [hex_.at for hex_ in game.all(HEXES.at()) if hex_.terrain == terrain] if terrain else []
    served = {each for each in hexes if not game.get(hex_key(each))} | {at}
    return [lair for lair in game.all(LAIRS.at() if terrain else LAIRS.at(at)) if lair.at in served]


def roll_for_level(game: Game, dungeon: str, level: int) -> TableResult | None:
    """Roll on the table that serves this level of the dungeon so named. None if no table does."""
    return _roll_for(game, game.get(level_key(dungeon, level)) or game.get(level_key("", level)))


def roll_on(game: Game, table: OwnTable, entered: int | None = None, modifier: int = 0) -> TableResult:
    draw = TableRoller(game.dice, cache(lambda name: game.get(OWN_TABLES.at(fold(name)))))
    text, creature, count = find_creatures(
        draw.on(table, entered, modifier=modifier), game.bestiary, game.dice
    )
    return TableResult(table.name, text, tuple(draw.working), creature.name if creature else None, count)


def _roll_for(game: Game, service: ServedPlace | None) -> TableResult | None:
    table = game.get(OWN_TABLES.at(service.table)) if service else None
    return roll_on(game, table) if table else None
