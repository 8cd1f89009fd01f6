"""What holds in every created world. Set WORLD_SEEDS for more of them."""

import os
import random

import pytest

from bot.play.atlas.dungeons import dungeons_in, find_dungeon, rooms_on
from bot.play.situation.place import Floor
from bot.play.world.leads import danger_of
from bot.rules.dungeon.pacing import gold_in
from tests.world.jobs import check_is_real, come_home, do, home, jobs_of, state_of, take

SEEDS = range(int(os.environ.get("WORLD_SEEDS", 3)))


@pytest.fixture(params=SEEDS)
async def world(table, request):
    table.dice.random = random.Random(request.param)
    await table.referee("world create")
    return table


async def test_every_job_is_real_and_is_paid_once_and_two_suit_a_new_party(world):
    jobs = jobs_of(world)
    assert (len(jobs), sum(not danger_of(world.game(), each.lead) for each in jobs) >= 2) == (3, True)
    for job in jobs:
        check_is_real(world.game(), job)
        await take(world, job)
    for job in jobs:
        assert state_of(world, job) == "taken"
        await do(world, job)
        assert state_of(world, job) == "done", job
        assert [(await come_home(world))[1], (await come_home(world))[1]] == [job.reward, 0]


async def test_the_home_dungeon_is_paced_and_has_a_quiet_entrance_signs_and_a_master(world):
    await world.referee.press(await world.referee("status"), "Enter the dungeon")
    (dungeon,) = (each for each in dungeons_in(world.game(), home(world)) if not each.site)
    for level in (2, 3):
        await world.referee("dungeon generate", dungeon=dungeon.name, level=level)
    game, row = world.game(), dungeon.master.row
    levels = [rooms_on(game, Floor(dungeon.name, level)) for level in (1, 2, 3)]
    for rooms, (least, most) in zip(
        levels, [(6_000, 10_000), (6_000, 10_000), (12_000, 20_000)], strict=True
    ):
        assert sum(not room.passage for room in rooms) == 20
        assert least <= gold_in(rooms) <= most
    assert not next(room for room in levels[0] if "up" in room.stairs).living
    assert [[room.sign for room in rooms if room.sign] for rooms in levels] == [
        [row.first_sign],
        [row.second_sign],
        [],
    ]
    master = find_dungeon(game, dungeon.name).master
    assert next(room for room in levels[2] if room.address == master.room).groups[0].creature == row.creature
