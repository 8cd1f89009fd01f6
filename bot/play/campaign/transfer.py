"""A campaign out to a file, and back in."""

import msgspec
from msgspec import Struct

from bot.engine.actions import Outcome, Question, Request, Secret, action
from bot.engine.documents import SHELVES, shelf_of
from bot.engine.game import COUNTERS, HOUSE_TABLES, Counter, Game
from bot.formats.export import read_export, write_export
from bot.play.atlas.documents import HEXES, LAIRS
from bot.play.atlas.rooms import ROOMS
from bot.play.campaign.gazetteer import Gazetteer, gazetteer_of
from bot.play.campaign.soundness import check_campaign, read_document
from bot.play.tables.serving import OWN_TABLES
from bot.rules.errors import Refusal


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
    check_campaign(game, arriving)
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
    shelves = (shelf for _, shelf in sorted(SHELVES.items()) if shelf.portable)
    return {path: stored for shelf in shelves for path, stored in game.read_shelf(shelf).items()}


def _admit(game: Game, path: str, stored: bytes) -> None:
    document = read_document(path, stored)
    if isinstance(document, Counter) and (present := game.read(path)):
        # Old buttons hold this campaign's ids, so none may be given out again.
        document = Counter(max(document.last, COUNTERS.decode(present).last))
    game.write(path, msgspec.json.encode(document))
