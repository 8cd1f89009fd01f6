"""A small country for the tests of maps."""

from msgspec.structs import replace

from bot.play.atlas.documents import HEXES, KNOWN_HEXES, LAIRS, SETTLEMENTS
from bot.play.atlas.known_map import as_found_lair, hex_as_seen
from bot.play.situation.place import PARTY
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Band, Lair
from bot.rules.travel import Party

HOME, WOOD, BEYOND = Coord(5, 5), Coord(5, 4), Coord(6, 4)


def lair(number, at, creature, **more):
    return Lair(
        **{"id": number, "at": at, "creature": creature, "population": 6, "strength": 6, "plot": 39} | more
    )


async def put(table, *documents):
    async with table.arranging() as game:
        for each in documents:
            if isinstance(each, Party):
                game.put(PARTY.at(), each)
            elif isinstance(each, Lair):
                game.put(LAIRS.at(each.at, each.id), each)
            else:
                game.put((HEXES if isinstance(each, Hex) else SETTLEMENTS).at(each.at), each)
        for each in documents:
            if isinstance(each, Lair) and each.found:
                as_found_lair(game, each)
            elif isinstance(each, Hex) and each.revealed:
                game.put(KNOWN_HEXES.at(each.at), hex_as_seen(game, each))


async def change(table, key, **fields):
    async with table.arranging() as game:
        game.put(key, replace(game.get(key), **fields))


async def settle(table):
    """Two revealed hexes, with a village and a lair that has been found."""
    await put(
        table,
        Hex(at=HOME, terrain="open", revealed=True),
        Hex(at=WOOD, terrain="woods", river=True, name="Forêt d'Łódź", revealed=True),
        Settlement(at=HOME, kind="villages", count=3, name="Ashford"),
        lair(1, WOOD, "troll", found=True, bands=(Band(1, 2, "north"),)),
        Party(at=HOME, trail=(WOOD, HOME), believed_trail=(WOOD, HOME)),
    )


async def all_of(said):
    """Everything that a message shows."""
    files = [(each.filename, each.description, await each.read()) for each in said.attachments]
    return said.text, said.buttons, files
