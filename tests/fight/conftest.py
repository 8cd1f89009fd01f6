import pytest

from tests.fight.support import enlist


@pytest.fixture
async def odo(table):
    """The player's fighter, who hits armour class 0 on a 19."""
    await enlist(table.player, "Odo")
