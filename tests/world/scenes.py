"""Small campaigns for the tests of treasure, people and the living world."""

from bot.play.atlas.documents import HEXES, LAIRS
from bot.play.situation.place import PARTY
from bot.rules.atlas.ground import Hex
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.travel import Party

HERE, SOUTH = Coord(3, 4), Coord(3, 5)


async def place_party(table, **fields):
    async with table.arranging() as game:
        game.put(PARTY.at(), Party(**fields))


async def add_lair(table, creature, population, at=HERE, **fields):
    async with table.arranging() as game:
        fields = {"id": game.new_id("lair"), "strength": population, "plot": 40} | fields
        lair = Lair(at=at, creature=creature, population=population, **fields)
        game.put(HEXES.at(at), Hex(at=at, terrain="woods", lair_count=game.count(LAIRS.at(at)) + 1))
        game.put(LAIRS.at(at, lair.id), lair)
    return lair
