"""Whether the documents of an export make a campaign that can be played."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.engine import Game, Refusal
from bot.engine.documents import shelf_of, split_party
from bot.engine.references import missing_creatures, missing_documents, path_in_words, unplayable_tables
from bot.engine.settings import CHOSEN_SETTINGS, SETTINGS
from bot.formats.shipped import shipped_tables
from bot.play.atlas import HEXES
from bot.rules import limits
from bot.rules.bestiary import BESTIARY
from bot.rules.errors import UnknownCreature
from bot.rules.tables import Table


def read_document(path: str, stored: bytes) -> Struct:
    shelf = shelf_of(path)
    if shelf is None or not shelf.portable or not (path.isascii() and path.isprintable()):
        raise _damaged(path, "is nothing that a campaign holds")
    if len(stored) > shelf.most_bytes:
        raise _damaged(path, f"is over {shelf.most_bytes / 2**20:g} MiB, the limit for its kind")
    try:
        document: Struct = shelf.decode(stored)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(path, f"cannot be read ({str(error)[:200].replace('`', '')})") from error
    if shelf.key and (proper := shelf.key_of(document).path) != split_party(path)[1]:
        raise _damaged(path, f"holds what belongs at {proper[:200]}")
    if shelf.owner in ("scene", "user") and not path.partition("/")[2].isdecimal():
        raise _damaged(path, f"belongs to no {shelf.owner}")
    if isinstance(document, Table):
        _check_layout(path, document)
    return document


def _check_layout(path: str, house: Table) -> None:
    shipped = shipped_tables().get(house.name)
    if (
        not shipped
        or house.columns != shipped.columns[: len(house.columns) if house.name == BESTIARY.name else None]
        or not all(0 < len(row) <= len(house.columns) for row in house.rows)
    ):
        raise _damaged(path, "is not laid out as a shipped table is")
    if len(house.rows) > limits.TABLE_ROWS:
        raise _damaged(path, f"has over {limits.TABLE_ROWS:,} rows, the limit")


def check_campaign(game: Game, arrived: Iterable[str]) -> list[str]:
    """Refuse documents that are each sound, and together are not. Gives notes on what was let through.

    Release 1 could lose a monster or a table that was still in use, and its exports must open.
    """
    limits.within(game.count(HEXES.at()), 0, limits.MAP_HEXES, "The number of hexes")
    limits.within(len(game.parties), 1, limits.PARTIES, "The number of parties")
    for option, value in game.chosen_settings.items():
        if option not in SETTINGS or value not in SETTINGS[option].values:
            raise _damaged(CHOSEN_SETTINGS.name, f"has {option[:80]} set to {value[:80]}, which it cannot be")
    notes = _check_house_rules(game)
    for path in arrived:
        notes += _check_references(game, path)
    return list(dict.fromkeys(notes))


def _check_references(game: Game, path: str) -> list[str]:
    shelf = shelf_of(path)
    assert shelf
    document = shelf.decode(game.read(path) or b"")
    for missing in missing_documents(game, path, shelf, document):
        if not shelf.expendable:
            raise _damaged(path, f"needs {missing[:200]}, which is missing")
        game.write(path, None)
        return [f"It lacks {path_in_words(missing)[:200]}, so what depended on that was left out."]
    for kind, number in shelf.ids(document).items():
        if number > game.last_id(kind):
            raise _damaged(path, f"has a number that counter/{kind} has not reached")
    return [
        f"It has no stat line for {creature[:80]}, which is in use. /table import can add one."
        for creature in missing_creatures(game, shelf, document)
    ]


def _check_house_rules(game: Game) -> list[str]:
    faults = unplayable_tables(game).values()
    for fault in faults:
        if not isinstance(fault, UnknownCreature):
            raise Refusal(f"That export has a house rule that cannot be played. {fault.message}")
    return [f"A house rule needs a monster that it lacks. {fault.message}" for fault in faults]


def _damaged(path: str, fault: str) -> Refusal:
    return Refusal(f"That export is damaged: {path[:200]} {fault}. Nothing has changed.")
