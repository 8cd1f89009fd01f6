"""A campaign out to a file, with a gazetteer to read, and back in."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.engine import Confirmable, Game, Outcome, Refusal, Request, Secret, action, anywhere, confirm
from bot.engine.callers import PARTY_CHANNELS, UNLINKED, Unlinked
from bot.engine.documents import FIRST_PARTY, SHELVES, shelf_of, split_party
from bot.engine.game import COUNTERS, IdCounter
from bot.engine.house_tables import HOUSE_TABLES
from bot.engine.references import missing_creatures, missing_documents, path_in_words, unplayable_tables
from bot.engine.settings import CHOSEN_SETTINGS, SETTINGS
from bot.formats.export import read_export, write_export
from bot.formats.shipped import shipped_tables
from bot.play import atlas
from bot.play.campaign.parties import ListedParty, listed_parties
from bot.play.material import OWN_TABLES
from bot.play.party import roster_of
from bot.play.world import realms_of
from bot.rules import BESTIARY, Bestiary, Coord, counted, fold, limits
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement
from bot.rules.dungeon.rooms import Room, key_order
from bot.rules.errors import UnknownCreature
from bot.rules.party.characters import Character
from bot.rules.tables import Table
from bot.rules.world.realms import Realm

_MOST_NOTES = 6
_EXPORT_WRAPPING = 100  # bytes


def read_document(path: str, stored: bytes) -> Struct:
    """Decode one document of an export, refusing it if it is unknown, too large, malformed or misfiled."""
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
    limits.within(game.count(atlas.HEXES.at()), 0, limits.MAP_HEXES, "The number of hexes")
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


class GazetteerHex(Struct, frozen=True):
    hex: Hex
    settlement: Settlement | None
    household: atlas.Household | None
    lairs: list[atlas.ListedLair]


class Gazetteer(Struct, frozen=True):
    """A whole campaign, for reading."""

    parties: list[tuple[ListedParty, list[Character]]]
    realms: tuple[Realm, ...]
    hexes: list[GazetteerHex]
    dungeons: list[tuple[atlas.Dungeon, list[Room]]]
    bestiary: Bestiary


def gazetteer_of(game: Game) -> Gazetteer:
    """Gather every party, realm, hex and dungeon, secrets and all, in the order that they are read."""
    lairs: defaultdict[Coord, list[atlas.ListedLair]] = defaultdict(list)
    for each in atlas.listed_lairs(game, game.all(atlas.LAIRS.at())):
        lairs[each.lair.at].append(each)
    settlements = {settlement.at: settlement for settlement in game.all(atlas.SETTLEMENTS.at())}
    households = {at: atlas.household_of(game, settlement) for at, settlement in settlements.items()}
    hexes = [
        GazetteerHex(hex_, settlements.get(hex_.at), households.get(hex_.at), lairs[hex_.at])
        for hex_ in sorted(game.all(atlas.HEXES.at()), key=lambda hex_: hex_.at)
    ]
    dungeons = [
        (dungeon, sorted(game.all(atlas.ROOMS.at(fold(dungeon.name))), key=key_order))
        for dungeon in game.all(atlas.DUNGEONS.at())
    ]
    parties = []
    for party in listed_parties(game):
        with game.as_party(party.id):
            parties.append((party, roster_of(game)))
    return Gazetteer(parties, realms_of(game), hexes, dungeons, game.bestiary)


class ExportCampaign(Request, frozen=True):
    """/campaign export."""


class ImportCampaign(Confirmable, frozen=True):
    data: bytes


class CampaignContents(Struct, frozen=True):
    hexes: int
    lairs: int
    rooms: int
    tables: int
    parties: int

    def __str__(self) -> str:
        counts = [counted(self.hexes, "hex", "hexes"), counted(self.lairs, "lair")]
        counts += [counted(self.rooms, "room"), counted(self.tables, "table")]
        if self.parties > 1:
            counts.append(counted(self.parties, "party", "parties"))
        return ", ".join(counts)


class CampaignExported(Secret, frozen=True):
    contents: CampaignContents
    extension: str
    data: bytes
    gazetteer: Gazetteer
    needs_mib: int  # what a host must allow for it to be imported, if that is more than usual


class CampaignImported(Secret, frozen=True):
    contents: CampaignContents
    notes: tuple[str, ...]
    unattached: tuple[str, ...]  # parties that no channel plays


@action(referee=True, when=anywhere, view=True, bulk=True, file=True, alone=lambda _: True)
def export_campaign(game: Game, request: ExportCampaign) -> Outcome:
    """Pack the campaign as a file, with its gazetteer. Refuses one too large to import or to upload."""
    size, most = game.reader.size(game.campaign), max(limits.CAMPAIGN_BYTES, game.caller.import_limit)
    if size > most:
        raise limits.over_import_limit("This campaign", most)
    game.progress("Packing the campaign")
    extension, data = write_export(_portable_documents(game))
    if len(data) > game.caller.upload_limit:
        packed, limit = len(data) / 2**20, game.caller.upload_limit / 2**20
        raise Refusal(
            f"The export is {packed:.1f} MiB, and Discord takes {limit:g} MiB here. "
            "A boosted server takes more, and the bot's host can make a backup of any size."
        )
    mebibytes = (size + _EXPORT_WRAPPING) // 2**20 + 1
    needs = mebibytes if mebibytes > limits.IMPORT_MIB else 0
    return Outcome(secret=CampaignExported(contents_of(game), extension, data, gazetteer_of(game), needs))


@action(referee=True, when=anywhere, bulk=True, file=True, alone=lambda _: True)
def import_campaign(game: Game, request: ImportCampaign) -> Outcome:
    """Replace the campaign with an export that has been checked, asking first if anything would be lost."""
    most = game.caller.import_limit
    if game.reader.size(game.campaign) > most:  # it is held in memory too, so that it can be brought back
        raise limits.over_import_limit("The campaign that it would replace", most)
    game.progress("Checking the export")
    parties, held = game.parties, contents_of(game)
    leaving = [path for path in _portable_documents(game) if shelf_of(path) is not COUNTERS]
    for path in leaving:
        game.write(path, None)
    arriving = dict.fromkeys(_admit(game, *document) for document in read_export(request.data, most))
    notes = check_campaign(game, arriving)
    if leaving:
        warning = f"Importing replaces all that this campaign holds: {held}, and every character."
        confirm(request, f"{warning} /undo can bring that back.", "Replace it")
    for given in game.all(PARTY_CHANNELS.at()):
        if given.party != FIRST_PARTY and game.parties.get(given.party) != parties.get(given.party):
            game.delete(PARTY_CHANNELS.key_of(given))
            game.save(UNLINKED, Unlinked(abs(game.caller.id)))
    game.party = game.party if game.party in game.parties else FIRST_PARTY
    unattached = tuple(each.name for each in listed_parties(game) if not each.channels)
    if unattached:
        game.save(UNLINKED, Unlinked(abs(game.caller.id)))
    game.progress("Saving")
    return Outcome(secret=CampaignImported(contents_of(game), tuple(notes[:_MOST_NOTES]), unattached))


def contents_of(game: Game) -> CampaignContents:
    """Count the campaign's hexes, lairs, rooms, tables and parties."""
    tables = game.count(OWN_TABLES.at()) + game.count(HOUSE_TABLES.at())
    return CampaignContents(
        game.count(atlas.HEXES.at()),
        game.count(atlas.LAIRS.at()),
        game.count(atlas.ROOMS.at()),
        tables,
        len(game.parties),
    )


def _portable_documents(game: Game) -> dict[str, bytes]:
    shelves = (shelf for _, shelf in sorted(SHELVES.items()) if shelf.portable)
    return {path: stored for shelf in shelves for path, stored in game.read_shelf(shelf).items()}


def _admit(game: Game, path: str, stored: bytes) -> str:
    document = read_document(path, stored)
    if isinstance(document, IdCounter) and (present := game.read(path)):
        # Old buttons hold this campaign's ids, so none may be given out again.
        document = IdCounter(max(document.last, COUNTERS.decode(present).last))
    game.write(path, msgspec.json.encode(document))
    return path
