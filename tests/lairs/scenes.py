"""A hex with known lairs, and ways to meet them."""

import msgspec

from bot.play.atlas.documents import HEXES, LAIRS
from bot.play.atlas.people import relation_between
from bot.rules.atlas.ground import Hex
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Band, Lair
from bot.rules.treasure.hoards import Hoard

AT = Coord(3, 4)
TROLLS = {
    "at": AT,
    "creature": "troll",
    "population": 10,
    "strength": 10,
    "plot": 50,
    "site": "a ruined mill",
    "bands": (Band(4, 2, "north", 1),),
    "hoard": Hoard(gold=7_777, value=7_777),
}


async def arrange(table, *lairs, lair_count=None):
    """Each lair is given as its differences from the trolls'."""
    lairs = lairs or [{}]
    async with table.arranging() as game:
        for changes in lairs:
            lair = Lair(id=game.new_id("lair"), **TROLLS | changes)
            game.write(LAIRS.key_of(lair).path, msgspec.json.encode(lair))  # even with no stat line
            game.put(HEXES.at(lair.at), Hex(at=lair.at, terrain="hills", lair_count=lair_count or 1))


async def add_neighbour(table, mood, **changes):
    """Another lair, with the first id that gives it this relation with the oldest."""
    async with table.arranging() as game:
        others = (Lair(id=number, **TROLLS | changes) for number in range(100, 1_000))
        lair = next(
            each for each in others if relation_between(game, lairs_of(table)[0], each).result == mood
        )
        game.put(LAIRS.at(lair.at, lair.id), lair)
        game.put(HEXES.at(lair.at), Hex(at=lair.at, terrain="hills", lair_count=1))
    return lair


def lairs_of(table):
    return sorted(table.game().all(LAIRS.at()), key=lambda lair: lair.id)


async def meet(table, *, at_home=False, monster="troll"):
    table.dice.queue(1 if at_home else 100, sides=100)
    return await table.referee("encounter", hex="0304", monster=monster)
