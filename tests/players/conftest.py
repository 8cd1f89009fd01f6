import pytest

from tests.players.support import in_the_cellar


@pytest.fixture
async def inside(table):
    await in_the_cellar(table)
    return table
