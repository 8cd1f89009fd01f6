import pytest

from bot.play.atlas.dungeons import UNNAMED, Floor
from bot.play.atlas.rooms import rooms_on


@pytest.fixture
def key(table):
    """The stored rooms of a level, by label."""
    return lambda level=1, dungeon=UNNAMED: {
        room.label: room for room in rooms_on(table.game(), Floor(dungeon, level))
    }


@pytest.fixture
def stock(table):
    """Stock the next room with a number of ogres, who have treasure only if asked."""

    async def ogres(count, *, treasure=False, **options):
        table.dice.queue(1 if treasure else 6)
        return await table.referee("stock room", points=15 * count, monster="ogre", **options)

    return ogres
