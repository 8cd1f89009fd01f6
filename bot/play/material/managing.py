"""/table set and /table remove."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action, anywhere
from bot.engine.documents import Key
from bot.play.atlas import LEVELS, open_dungeon, require_hex
from bot.play.material import catalogue
from bot.play.material.house import own_monsters, remove_monsters, restore_shipped
from bot.rules import BESTIARY, Coord, either, limits, names
from bot.rules.encounters.matrix import read_ground
from bot.rules.material.own_tables import reached_from


class SetTable(Request, frozen=True):
    table: str
    open: bool | None = None
    terrain: str = ""
    hex: str = ""
    level: int | None = None
    dungeon: str = ""
    serves: bool = True


class ServePlaces(Request, frozen=True):
    """Has the tables of one import serve the places that they are named for."""

    settings: tuple[SetTable, ...]


class RemoveTable(Request, frozen=True):
    table: str = ""
    monster: str = ""


class AlreadyRolled(Struct, frozen=True):
    """What was rolled in some places before a table came to serve them."""

    terrain: str
    at: Coord | None
    lairs: int
    unmet: int  # of those, how many could be rolled again
    rooms: bool


class TableSet(Secret, frozen=True):
    name: str
    open: bool | None
    closed_calls: tuple[str, ...]  # closed tables whose results players will see through it
    serves: bool
    places: tuple[str, ...]
    rolled: AlreadyRolled | None


class PlacesServed(Secret, frozen=True):
    tables: tuple[TableSet, ...]


class TableRemoved(Secret, frozen=True):
    name: str
    callers: tuple[str, ...]


class RuleRestored(Secret, frozen=True):
    name: str


class MonstersRemoved(Secret, frozen=True):
    names: tuple[str, ...]


@action(referee=True, when=anywhere)
def set_table(game: Game, request: SetTable) -> Outcome:
    """Open or close a table, or say which places it serves."""
    return Outcome(secret=_set(game, request))


@action(referee=True, when=anywhere, bulk=True)
def serve_places(game: Game, request: ServePlaces) -> Outcome:
    """Have several tables serve their places, as one change."""
    return Outcome(secret=PlacesServed(tuple(_set(game, each) for each in request.settings)))


def _set(game: Game, request: SetTable) -> TableSet:
    listing = catalogue.find_table(game, request.table)
    if not isinstance(listing, catalogue.TableListing):
        raise Refusal(
            f"{listing} is a shipped table. Export it, and import a copy under another name.",
            hint=f"/table export table:{listing}",
        )
    places, serves = _places(game, request), request.serves
    if not serves:
        served = catalogue.places_served(game).get(listing.key, {})
        stopped = {key.path: place for key, place in places} or served
        if not stopped or not stopped.keys() <= served.keys():
            now = either(list(served.values())[:10], "and") or "no place"
            raise Refusal(f"There is nothing to stop: {listing.name} serves {now}.")
        for path in stopped:
            game.write(path, None)
    elif not places and request.open is None:
        raise Refusal(
            "Say whether it is open to players, or which terrain, hex or level it serves.",
            hint=f"/table set table:{listing.name} terrain:woods",
        )
    for key, place in places if serves else ():
        game.put(key, catalogue.ServedPlace(listing.key, place))
    if request.open is not None:
        game.save(catalogue.LISTINGS, replace(listing, open=request.open))
    reached = reached_from([listing.name], catalogue.call_graph(game)) if request.open else set()
    closed = tuple(each.name for each in catalogue.listings(game) if each.name in reached and not each.open)
    words = tuple(place for _, place in places) if serves else tuple(stopped.values())
    rolled = _already_rolled(game, request) if serves else None
    return TableSet(listing.name, request.open, closed, serves, words, rolled)


@action(referee=True, when=anywhere, bulk=True)
def remove_table(game: Game, request: RemoveTable) -> Outcome:
    """Remove a table, a house rule or some of the campaign's monsters."""
    if not request.table.strip() and not request.monster.strip():
        raise Refusal("Name a table or a monster to remove.", hint="/table list")
    found = catalogue.find_table(game, request.table) if request.table.strip() else BESTIARY.name
    if found == BESTIARY.name:
        return _remove_monsters(game, request.monster)
    if request.monster.strip():
        raise Refusal("Name a table or a monster to remove, not both.")
    if isinstance(found, catalogue.TableListing):
        callers = tuple(name for name, called in catalogue.call_graph(game).items() if found.name in called)
        catalogue.drop_table(game, found)
        return Outcome(secret=TableRemoved(found.name, callers))
    if not catalogue.is_replaced(game, found):
        raise Refusal(
            f"{found} is a shipped table, and this campaign has not replaced it.", hint="/table list"
        )
    restore_shipped(game, found)
    return Outcome(secret=RuleRestored(found))


def _places(game: Game, request: SetTable) -> list[tuple[Key[catalogue.ServedPlace], str]]:
    places = []
    if request.terrain.strip():
        terrain = read_ground(request.terrain)
        places.append((catalogue.terrain_key(terrain), str(terrain)))
    if request.hex.strip():
        at = require_hex(game, request.hex)
        places.append((catalogue.hex_key(at), f"hex {at}"))
    if request.level is not None:
        level = limits.within(request.level, 1, limits.DUNGEON_LEVEL, "The level")
        dungeon = open_dungeon(game, request.dungeon).name if request.dungeon.strip() else ""
        places.append((catalogue.level_key(dungeon, level), f"level {level} of {dungeon or 'every dungeon'}"))
    elif request.dungeon.strip():
        raise Refusal(
            "Say which level of that dungeon.", hint=f"/table set table:{request.table[:80]} level:1"
        )
    return places


def _already_rolled(game: Game, request: SetTable) -> AlreadyRolled:
    terrain = read_ground(request.terrain) if request.terrain.strip() else ""
    at = require_hex(game, request.hex) if request.hex.strip() else None
    lairs = (
        [lair for lair in catalogue.lairs_served(game, terrain, at) if not lair.cleared]
        if terrain or at
        else []
    )
    dungeon = names.fold(request.dungeon)
    rooms = request.level is not None and any(
        level.level == request.level and dungeon in ("", names.fold(level.dungeon))
        for level in game.all(LEVELS.at())
    )
    return AlreadyRolled(terrain, at, len(lairs), sum(lair.may_reroll for lair in lairs), rooms)


def _remove_monsters(game: Game, typed: str) -> Outcome:
    own = {key: row[0] for key, row in own_monsters(game).items()}
    if not own:
        raise Refusal("This campaign has no monsters of its own, and the shipped ones stay.")
    if typed.strip():
        creature = game.bestiary.find(typed)
        if names.fold(creature.name) not in own:
            raise Refusal(
                f"The {creature.name} is a shipped monster, and those stay.",
                hint="/table show table:bestiary",
            )
        own = {names.fold(creature.name): creature.name}
    remove_monsters(game, own)
    return Outcome(secret=MonstersRemoved(tuple(own.values())))
