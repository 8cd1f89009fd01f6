import pytest

from tests.dungeon.support import cellar


@pytest.fixture
async def table(table):
    """A wounded cleric with counted rations in a village, over a drawn dungeon and beside open land."""
    await table.referee("campaign settings", option="people", value="none")
    await table.referee("hex set", hex="0505", terrain="open", place="village")
    await table.referee("hex set", hex="0506", terrain="open")
    await table.referee("party", hex="0505", rations=40)
    await table.referee("dungeon import", file=cellar(), hex="0505")
    await table.player("character add", name="Odo", level=3, hp=30, ac=5, **{"class": "cleric"})
    await table.player("character set", name="Odo", hp=8)
    return table
