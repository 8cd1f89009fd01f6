import pytest

from bot.play.atlas.dungeons import UNNAMED, rooms_on
from bot.play.situation.place import Floor
from bot.rules.dice import Dice
from bot.rules.dungeon.keyed import room_from_key
from bot.rules.dungeon.rooms import Room
from tests.dungeon.reading import read
from tests.dungeon.support import cellar


@pytest.fixture
def key(table):
    """The stored rooms of a level, by label."""
    return lambda level=1, dungeon=UNNAMED: {
        room.label: room for room in rooms_on(table.game(), Floor(dungeon, level))
    }


@pytest.fixture
def rooms(book):
    """A file's rooms by label, with every die showing 2."""

    def filled(document):
        dice = Dice(lambda sides: min(2, sides))
        return {
            each.label: room_from_key(Room(dungeon="d", level=1, label=each.label), each, book, dice)
            for each in read(document).rooms
        }

    return filled


@pytest.fixture
def stock(table):
    """Stock the next room with a number of ogres, who have treasure only if asked."""

    async def ogres(count, *, treasure=False, **options):
        table.dice.queue(1 if treasure else 6)
        return await table.referee("stock room", points=15 * count, monster="ogre", **options)

    return ogres


@pytest.fixture
async def cellar_table(table):
    await table.referee("dungeon import", file=cellar())
    return table
