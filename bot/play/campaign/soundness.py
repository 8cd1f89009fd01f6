"""Whether the documents of an export make a campaign that can be played."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from bot.engine.documents import Shelf, shelf_of
from bot.engine.game import COUNTERS, HOUSE_TABLES, Counter, Game
from bot.engine.settings import CHOICES, SETTINGS, Choices
from bot.play.atlas.documents import CHARTED, HEXES, LAIRS, LANDMARKS, SETTLEMENTS
from bot.play.atlas.dungeons import DUNGEONS
from bot.play.atlas.rooms import LEVELS, ROOMS
from bot.play.maps.knowledge import PLOTS
from bot.play.morale import HIRELINGS
from bot.play.people import NOBODY
from bot.play.tables.catalogue import CALLS, LISTINGS
from bot.play.tables.serving import OWN_TABLES
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.lairs.lair import Lair
from bot.rules.names import fold
from bot.rules.tables import SPECS

# The parts of the key of each document that says what it is. Under any other, a change would copy it.
_FILED_BY: dict[Shelf[Any], Callable[[Any], tuple[object, ...]]] = {
    **dict.fromkeys((HEXES, SETTLEMENTS, NOBODY, PLOTS), lambda each: (each.at,)),
    **dict.fromkeys((DUNGEONS, HIRELINGS, OWN_TABLES, LISTINGS), lambda each: (fold(each.name),)),
    LAIRS: lambda lair: (lair.at, lair.id),
    CHARTED: lambda sight: (sight.hex.at,),
    LANDMARKS: lambda mark: (mark.at, mark.plot),
    LEVELS: lambda level: (fold(level.dungeon), level.level),
    ROOMS: lambda room: (fold(room.dungeon), room.level, fold(room.label)),
    HOUSE_TABLES: lambda table: (table.name,),
    CALLS: lambda calls: (calls.caller,),
}


def read_document(path: str, stored: bytes) -> Struct:
    shelf = shelf_of(path)
    if shelf is None or not shelf.portable or not (path.isascii() and path.isprintable()):
        raise _damaged(path, "is nothing that a campaign holds")
    try:
        document: Struct = shelf.decode(stored)
    except (msgspec.ValidationError, RecursionError) as error:
        raise _damaged(path, f"cannot be read ({str(error)[:200].replace('`', '')})") from error
    if shelf in _FILED_BY and (proper := shelf.at(*_FILED_BY[shelf](document)).path) != path:
        raise _damaged(path, f"holds what belongs at {proper[:200]}")
    return document


def check_campaign(game: Game, arrived: Mapping[str, bytes]) -> None:
    """Refuse documents that are each sound, and together are not."""
    limits.within(game.count(HEXES.at()), 0, limits.HEXES, "The number of hexes")
    for option, value in (game.get(CHOICES.at()) or Choices()).chosen.items():
        if option not in SETTINGS or value not in SETTINGS[option].values:
            raise _damaged(CHOICES.name, f"has {option[:80]} set to {value[:80]}, which it cannot be")
    _check_house_rules(game)
    last_lair = (game.get(COUNTERS.at("lair")) or Counter()).last
    for path, stored in arrived.items():
        shelf = shelf_of(path)
        assert shelf
        document = shelf.decode(stored)
        for key in shelf.refers(document):
            if key.path not in arrived:
                raise _damaged(path, f"needs {key.path[:200]}, which is missing")
        for creature in shelf.creatures(document):
            if not game.bestiary.get(creature):
                raise _damaged(path, f"has a {creature[:80]}, which is in no bestiary")
        if isinstance(document, Lair) and document.id > last_lair:
            raise _damaged(path, "has a number that counter/lair has not reached")


def _check_house_rules(game: Game) -> None:
    for house in game.all(HOUSE_TABLES.at()):
        shipped = game.book.shipped.get(house.name)
        if not shipped or house.columns != shipped.columns or not all(house.rows):
            raise _damaged(HOUSE_TABLES.at(house.name).path, "is not laid out as a shipped table is")
    for name in SPECS:
        try:
            game.book.check(name)
        except Refusal as refusal:
            raise Refusal(
                f"That export has a house rule that cannot be played. {refusal.message}"
            ) from refusal


def _damaged(path: str, fault: str) -> Refusal:
    return Refusal(f"That export is damaged: {path[:200]} {fault}. Nothing has changed.")
