"""The tables that a campaign has, which one a name means, and the places that they serve."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from bot.engine import Game, Refusal, Shelf
from bot.engine.documents import Key
from bot.engine.house_tables import HOUSE_TABLES
from bot.play.atlas import HEXES, LAIRS
from bot.rules import Coord, fold, limits, names
from bot.rules.lairs.lair import Lair
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.own_tables import OwnTable, Picking, TableRoller, check_calls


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
    """Where the table that serves a terrain is noted."""
    return SERVED_PLACES.at("terrain", terrain)


def hex_key(coord: Coord) -> Key[ServedPlace]:
    """Where the table that serves a hex is noted."""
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
    """Roll on one of the campaign's tables, and find the creature in the result."""
    draw = TableRoller(game.dice, cache(lambda name: game.get(OWN_TABLES.at(fold(name)))))
    text, creature, count = find_creatures(
        draw.on(table, entered, modifier=modifier), game.bestiary, game.dice
    )
    return TableResult(table.name, text, tuple(draw.working), creature.name if creature else None, count)


def _roll_for(game: Game, service: ServedPlace | None) -> TableResult | None:
    table = game.get(OWN_TABLES.at(service.table)) if service else None
    return roll_on(game, table) if table else None


MOST_TABLES = 500


class TableListing(Struct, frozen=True, omit_defaults=True):
    """A table's name and size, without its rows."""

    name: str
    dice: str
    rows: int
    picking: Picking = "one"
    open: bool = False  # players may know of it and roll on it

    @property
    def key(self) -> str:
        """Its name as it is compared."""
        return names.fold(self.name)


class TableCalls(Struct, frozen=True):
    """The tables that one table's rows roll on."""

    caller: str  # a folded name, as the others are
    called: tuple[str, ...]


LISTINGS = Shelf(
    "table-listing", TableListing, key=lambda each: [each.key], refers=lambda each: [OWN_TABLES.at(each.key)]
)
CALLS = Shelf(
    "table-calls",
    TableCalls,
    key=lambda each: [each.caller],
    refers=lambda each: [LISTINGS.at(each.caller)],
    most_bytes=limits.TABLE_BYTES,
)


def listings(game: Game) -> list[TableListing]:
    """The campaign's own tables that the caller may know of."""
    sees_secrets = game.sees_secrets
    return [each for each in game.all(LISTINGS.at(), MOST_TABLES) if each.open or sees_secrets]


def shipped_names(game: Game) -> dict[str, str]:
    """Each shipped table's name, by its folded name or title."""
    shipped = game.book.shipped.values()
    return {names.fold(label): table.name for table in shipped for label in (table.name, table.title)} | {
        names.fold(table.name): table.name for table in shipped
    }


def is_replaced(game: Game, name: str) -> bool:
    """Whether a house rule stands in for a shipped table."""
    return game.read(HOUSE_TABLES.at(name).path) is not None


def find_table(game: Game, typed: str) -> TableListing | str:
    """One of the campaign's own tables or, for a referee, the name of a shipped one."""
    exact = game.get(LISTINGS.at(names.fold(typed)))
    if exact and (exact.open or game.sees_secrets):
        return exact
    own = {listing.key: listing for listing in listings(game)}
    if not own and not game.sees_secrets:
        raise Refusal("The referee has opened no table to players.")
    shipped = shipped_names(game) if game.sees_secrets else {}
    if names.fold(typed) not in shipped and len(found := names.candidates(typed, own)) == 1:
        return found[0]
    known = shipped | {key: listing.name for key, listing in own.items()}
    name = names.match(typed, known, "table", hint="/table list")
    return own.get(names.fold(name), name)


def rows_of(game: Game, listing: TableListing) -> OwnTable:
    """The whole table behind a listing."""
    table = game.get(OWN_TABLES.at(listing.key))
    assert table, "a listing is written and removed with its table"
    return table


def save_table(game: Game, table: OwnTable) -> TableListing:
    """Add a table, or put it in place of its namesake, whose players and places it keeps."""
    key = names.fold(table.name)
    former = game.get(LISTINGS.at(key))
    if not former and game.count(LISTINGS.at()) >= MOST_TABLES:
        raise Refusal(f"A campaign can have at most {MOST_TABLES} tables of its own.", hint="/table remove")
    listing = TableListing(
        table.name, table.dice, len(table.rows), table.picking, bool(former and former.open)
    )
    game.save(OWN_TABLES, table)
    game.save(LISTINGS, listing)
    game.save(CALLS, TableCalls(key, table.calls()))
    return listing


def drop_table(game: Game, listing: TableListing) -> None:
    """Remove a table, which then serves no place."""
    for path in places_served(game).get(listing.key, {}):
        game.write(path, None)
    game.delete(OWN_TABLES.at(listing.key))
    game.delete(LISTINGS.at(listing.key))
    game.delete(CALLS.at(listing.key))


def places_served(game: Game) -> dict[str, dict[str, str]]:
    """For each table's folded name, the places that it serves, by their keys. For bulk actions."""
    served: dict[str, dict[str, str]] = {}
    for path, stored in game.read_folder(SERVED_PLACES.name).items():
        service = SERVED_PLACES.decode(stored)
        served.setdefault(service.table, {})[path] = service.place
    return served


def call_graph(game: Game) -> Mapping[str, list[str]]:
    """For each table's name, the tables that it calls. Refuses a loop. For a referee's bulk actions."""
    spelt = {listing.key: listing.name for listing in listings(game)}
    graph = {
        spelt[calls.caller]: [spelt[key] for key in calls.called if key in spelt]
        for calls in game.all(CALLS.at(), MOST_TABLES)
    }
    check_calls(graph)
    return graph


def row_for_players(game: Game, drawn: TableResult) -> str:
    """Its words if the referee has opened its table to them, and otherwise none."""
    listing = game.get(LISTINGS.at(fold(drawn.table)))
    return drawn.text if listing and listing.open else ""
