"""Paced treasure leaves alone what the referee makes, and emptied rooms fill again."""

import random

import pytest

from bot.play.atlas.dungeons import ROOMS
from bot.play.dungeon.making import TREASURE
from bot.rules.dungeon.features import REFILL_SIGNS
from tests.dungeon.support import NAME, cellar, change, key_of


@pytest.mark.parametrize("command", ["stock level", "stock room", "dungeon import"])
async def test_what_is_stocked_or_imported_is_the_same_under_either_treasure(table, command):
    made = []
    for value in ("rolled", "paced"):
        await table.referee("campaign settings", option="treasure", value=value)
        table.dice.random = random.Random(1)
        await table.referee(
            command,
            **(
                {"file": cellar()}
                if "import" in command
                else {"level": 1} | ({"rooms": 9} if "level" in command else {})
            ),
        )
        made.append([(room.groups, room.hoard) for room in table.game().all(ROOMS.at())])
        await table.referee.undo()
    assert made[0] == made[1] != []


async def test_only_a_created_world_is_paced_and_not_if_the_referee_chose(table):
    assert table.game().setting(TREASURE) == "rolled"
    await table.referee("world create")
    assert table.game().setting(TREASURE) == "paced"
    await table.referee.undo()
    await table.referee("campaign settings", option="treasure", value="rolled")
    await table.referee("world create")
    assert table.game().setting(TREASURE) == "rolled"


@pytest.fixture
async def emptied(table):
    """A level of 20 rooms that were all emptied today. Room 2 is locked, and room 3 written."""
    await table.referee("dungeon generate", dungeon=NAME, level=1, rooms=20)
    for label, room in key_of(table).items():
        if not room.passage:
            await change(table, label, groups=(), emptied=True, locked=label == "2", authored=label == "3")


def occupied(table):
    return {label: room for label, room in key_of(table).items() if room.occupied}


async def test_restock_is_not_offered_within_the_week(table, emptied):
    await table.referee("world advance", days=6)
    assert "Restock" not in (await table.referee("dungeon enter")).moves


async def test_after_some_weeks_rooms_refill_show_it_and_have_had_their_chance(table, emptied):
    await table.referee("world advance", days=70)
    entered = await table.referee("dungeon enter")
    assert not occupied(table), "a person is asked first"
    await table.referee.press(entered, "Restock")
    refilled = occupied(table)
    assert (len(refilled) >= 5, refilled.keys() & {"1", "2", "3"}) == (True, set())
    signs = [row.sign for rows in table.game().book[REFILL_SIGNS].values() for row in rows]
    assert all(room.dressing in signs for room in refilled.values())
    assert (await table.referee.press(entered, "Restock")).private
    assert occupied(table) == refilled
