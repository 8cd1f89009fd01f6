"""Whether the documents of an export make a campaign that can be played."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from bot.engine import Game, Refusal
from bot.engine.documents import shelf_of
from bot.engine.game import HOUSE_TABLES
from bot.engine.settings import CHOSEN_SETTINGS, SETTINGS
from bot.play.atlas.documents import HEXES
from bot.rules import limits
from bot.rules.tables import SPECS


def read_document(path: str, stored: bytes) -> Struct:
    shelf = shelf_of(path)
    if shelf is None or not shelf.portable or not (path.isascii() and path.isprintable()):
        raise _damaged(path, "is nothing that a campaign holds")
    try:
        document: Struct = shelf.decode(stored)
    except (msgspec.ValidationError, RecursionError) as error:
        raise _damaged(path, f"cannot be read ({str(error)[:200].replace('`', '')})") from error
    if shelf.key and (proper := shelf.key_of(document).path) != path:
        raise _damaged(path, f"holds what belongs at {proper[:200]}")
    if shelf.owner in ("scene", "user") and not path.partition("/")[2].isdecimal():
        raise _damaged(path, f"belongs to no {shelf.owner}")
    return document


def check_campaign(game: Game, arrived: Mapping[str, bytes]) -> None:
    """Refuse documents that are each sound, and together are not."""
    limits.within(game.count(HEXES.at()), 0, limits.MAP_HEXES, "The number of hexes")
    for option, value in game.chosen_settings.items():
        if option not in SETTINGS or value not in SETTINGS[option].values:
            raise _damaged(CHOSEN_SETTINGS.name, f"has {option[:80]} set to {value[:80]}, which it cannot be")
    _check_house_rules(game)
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
        for kind, number in shelf.ids(document).items():
            if number > game.last_id(kind):
                raise _damaged(path, f"has a number that counter/{kind} has not reached")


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
