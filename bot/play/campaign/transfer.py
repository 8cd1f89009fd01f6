"""A campaign out to a file, and back in."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from bot.formats.export import read_export, write_export
from bot.play.actions import Outcome, Question, Request, Secret, action
from bot.play.atlas import HEXES, LAIRS
from bot.play.campaign.gazetteer import Gazetteer, gazetteer_of
from bot.play.documents import SHELVES, shelf_of
from bot.play.dungeon.key import ROOMS
from bot.play.game import COUNTERS, HOUSE_TABLES, Game
from bot.play.settings import CHOICES, SETTINGS, Choices
from bot.play.tables.serving import OWN_TABLES
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.tables import SPECS


class ExportCampaign(Request, frozen=True):
    pass


class ImportCampaign(Request, frozen=True):
    data: bytes
    confirmed: bool = False


class Contents(Struct, frozen=True):
    hexes: int
    lairs: int
    rooms: int
    tables: int


class CampaignExported(Secret, frozen=True):
    contents: Contents
    extension: str
    data: bytes
    gazetteer: Gazetteer


class CampaignImported(Secret, frozen=True):
    contents: Contents


@action(referee=True, view=True, bulk=True)
def export_campaign(game: Game, request: ExportCampaign) -> Outcome:
    game.progress("Packing the campaign")
    extension, data = write_export(_portable_documents(game))
    if len(data) > game.asker.upload_limit:
        size, limit = len(data) / 2**20, game.asker.upload_limit / 2**20
        raise Refusal(
            f"The export is {size:.1f} MiB, and Discord takes {limit:g} MiB here. "
            "A boosted server takes more, and the bot's host can make a backup of any size."
        )
    return Outcome(secret=CampaignExported(contents_of(game), extension, data, gazetteer_of(game)))


@action(referee=True, bulk=True)
def import_campaign(game: Game, request: ImportCampaign) -> Outcome:
    game.progress("Checking the export")
    arriving, present = read_export(request.data), _portable_documents(game)
    leaving = [path for path in present if shelf_of(path) is not COUNTERS]
    for path in leaving:
        game.write(path, None)
    for path, document in arriving.items():
        _admit(game, path, document)
    _check(game, arriving)
    if leaving and not request.confirmed:
        raise Question(
            "This campaign is not empty. Importing replaces all that it holds; /undo can bring that back.",
            {"Replace it": ImportCampaign(request.data, confirmed=True)},
        )
    game.progress("Saving")
    return Outcome(secret=CampaignImported(contents_of(game)))


def contents_of(game: Game) -> Contents:
    tables = game.count(OWN_TABLES.at()) + game.count(HOUSE_TABLES.at())
    return Contents(game.count(HEXES.at()), game.count(LAIRS.at()), game.count(ROOMS.at()), tables)


def _portable_documents(game: Game) -> dict[str, bytes]:
    documents: dict[str, bytes] = {}
    for name in sorted(name for name, shelf in SHELVES.items() if shelf.portable):
        if lone := game.read(name):
            documents[name] = lone
        documents |= game.read_folder(name)
    return documents


def _admit(game: Game, path: str, stored: bytes) -> None:
    shelf = shelf_of(path)
    if shelf is None or not shelf.portable or not (path.isascii() and path.isprintable()):
        raise _damaged(path, "is nothing that a campaign holds")
    try:
        document = shelf.decode(stored)
    except (msgspec.ValidationError, RecursionError) as error:
        raise _damaged(path, f"cannot be read ({str(error)[:200]})") from error
    if shelf is COUNTERS and (present := game.read(path)):
        # Old buttons hold this campaign's ids, so none may be given out again.
        document = max(document, COUNTERS.decode(present), key=lambda counter: counter.last)
    game.write(path, msgspec.json.encode(document))


def _check(game: Game, arriving: Mapping[str, bytes]) -> None:
    limits.within(game.count(HEXES.at()), 0, limits.HEXES, "The number of hexes")
    for option, value in (game.get(CHOICES.at()) or Choices()).chosen.items():
        if option not in SETTINGS or value not in SETTINGS[option].values:
            raise _damaged(CHOICES.name, f"has {option[:80]} set to {value[:80]}, which it cannot be")
    for name in SPECS:
        game.book.check(name)
    for path, stored in arriving.items():
        shelf = shelf_of(path)
        assert shelf
        document = shelf.decode(stored)
        for key in shelf.refers(document):
            if key.path not in arriving:
                raise _damaged(path, f"needs {key.path[:200]}, which is missing")
        for creature in shelf.creatures(document):
            if not game.bestiary.get(creature):
                raise _damaged(path, f"has a {creature[:80]}, which is in no bestiary")


def _damaged(path: str, fault: str) -> Refusal:
    return Refusal(f"That export is damaged: {path[:200]} {fault}. Nothing has changed.")
