"""A created world's safe ground, and the master of its home dungeon."""

import re

import pytest

from bot.play.atlas.documents import KNOWN_HEXES, LAIRS, grid_of
from bot.play.atlas.dungeons import find_dungeon
from bot.play.lairs.holder import lair_origin
from bot.play.situation.place import situation_of
from bot.play.world.records import TOWNS
from tests.world.jobs import come_home, home, overcome, visit


@pytest.fixture(autouse=True)
async def world(table):
    await table.referee("world create")


def town(table):
    return table.game().get(TOWNS.at(home(table)))


async def meet_the_master(table):
    name = town(table).shadow
    await table.referee("dungeon generate", dungeon=name, level=3)
    master = find_dungeon(table.game(), name).master
    return master, await table.referee("room enter", dungeon=name, level=3, room=master.room.label)


async def test_the_masters_fall_changes_the_town_pays_once_and_names_the_next_threat(table):
    first = town(table).shadow
    master, met = await meet_the_master(table)
    assert master.row.name.casefold() in (await table.referee.press(met, "Reveal")).text.casefold()
    await overcome(table, met)
    said, paid = await come_home(table)
    heir = find_dungeon(table.game(), town(table).shadow)
    assert (paid, heir.name != first, heir.master.row != master.row) == (1_000, True, True)
    assert (heir.in_a_sentence in said, table.game().get(KNOWN_HEXES.at(heir.at)).dungeon) == (True, True)
    seen = await visit(table)
    assert [each in seen for each in (master.row.relief, master.row.trouble, heir.master.row.trouble)] == [
        True,
        False,
        True,
    ]
    assert (await come_home(table))[1] == 0


async def test_a_master_who_still_stands_is_not_mourned(table):
    master, met = await meet_the_master(table)
    await overcome(table, met, killed=f"all {master.row.followers}", looted=False)
    assert (await come_home(table))[1] == 0
    assert master.row.trouble in await visit(table)


async def test_a_check_at_home_meets_only_its_people(table):
    answers = [await table.referee("encounter") for _ in range(30)]
    assert any("Reveal" in each.buttons for each in answers)
    assert not any("Start fight" in each.buttons for each in answers)
    assert not table.game().all(LAIRS.at(home(table)))


async def test_next_to_home_a_band_is_a_tenth_of_its_lair_at_most_and_can_be_evaded(table):
    game, counts = table.game(), []
    for at in grid_of(game).neighbours(home(table)).values():
        await table.referee("party", hex=str(at), size=40)
        for _ in range(12):
            met = await table.referee("encounter")
            meeting = situation_of(table.game()).meeting
            if "Evade" in met.buttons and (origin := meeting.foes[0].origin).kind == "lair":
                (lair,) = (
                    each
                    for each in table.game().all(LAIRS.at())
                    if lair_origin(each).path[:2] == origin.path[:2]
                )
                counts.append(meeting.foes[0].count)
                assert counts[-1] <= max(1, lair.population // 10)
                chance = re.search(r"(\d+)%", (await table.referee.press(met, "Evade")).text)
                assert int(chance[1]) >= 50
    assert max(counts) > 1
