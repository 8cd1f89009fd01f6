"""What a document needs and the campaign lacks. Imports and undo both ask."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from msgspec import Struct

from bot.engine.callers import party_record
from bot.engine.documents import Shelf, shelf_of, split_party
from bot.engine.game import Game
from bot.engine.house_tables import HOUSE_TABLES
from bot.rules import Refusal
from bot.rules.tables import SPECS


def missing_documents(game: Game, path: str, shelf: Shelf[Any], document: Struct) -> list[str]:
    """The paths of what a document refers to and the campaign lacks, its party's record included."""
    needed = (*party_record(split_party(path)[0]), *shelf.refers(document))
    return [key.path for key in needed if game.read(key.path) is None]


def missing_creatures(game: Game, shelf: Shelf[Any], document: Struct) -> list[str]:
    """The creatures that a document needs and the bestiary lacks."""
    return [creature for creature in shelf.creatures(document) if not game.bestiary.get(creature)]


def unplayable_tables(game: Game) -> dict[str, Refusal]:
    """The tables that the rules could not play under the campaign's house rules, and why."""
    faults = {}
    for name in SPECS if game.count(HOUSE_TABLES.at()) else ():  # the shipped ones were checked at the start
        try:
            game.book.check(name)
        except Refusal as refusal:
            faults[name] = refusal
    return faults


def broken_references(game: Game, paths: Iterable[str], *, tables: bool) -> set[str]:
    """Each thing that these documents lack, in words. With `tables`, each broken house rule too."""
    broken = {f"the table {name} unplayable" for name in unplayable_tables(game)} if tables else set()
    for path in paths:
        if (shelf := shelf_of(path)) and (stored := game.read(path)):
            document = shelf.decode(stored)
            lacks = map(path_in_words, missing_documents(game, path, shelf, document))
            needs = (*lacks, *(f"the monster {each}" for each in missing_creatures(game, shelf, document)))
            broken.update(f"{path_in_words(path)} without {each}" for each in needs)
    return broken


def path_in_words(path: str) -> str:
    """A document's path as a refusal names it, such as "lair 0304 1"."""
    return unquote(path).removeprefix("of-").replace("/", " ")
