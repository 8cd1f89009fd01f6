import pytest

from tests.lairs.scenes import arrange


@pytest.fixture
async def table(table):
    """Nobody lives in these hexes, so no castle's master takes a lair's turn."""
    await table.referee("campaign settings", option="people", value="none")
    return table


@pytest.fixture
async def trolls(table):
    """Hex 0304 holds one lair: ten trolls, of whom four are two miles north."""
    await arrange(table)
    return table
