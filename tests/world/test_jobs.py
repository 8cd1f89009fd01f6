"""A job from the town's board to its pay."""

import pytest
from msgspec.structs import replace

from bot.play.atlas.documents import KNOWN_HEXES, KNOWN_LAIRS, LAIRS
from bot.play.atlas.dungeons import DUNGEONS, all_dungeons, rooms_on
from bot.play.party.haul import haul_of
from bot.play.situation.place import Floor, party_of, situation_of
from bot.play.world.jobs import jobs_in_hand
from bot.play.world.leads import danger_of, dungeon_of, hit_dice_at, progress_of
from bot.play.world.records import TOWNS
from bot.rules.colour.towns import TOWN_SEASONS
from bot.rules.dungeon.sites import Site
from bot.rules.party.things import Thing
from tests.party.support import give_character
from tests.players.support import card, lead
from tests.world.jobs import come_home, do, home, job_at_a_lair, jobs_of, overcome, state_of, take, visit


@pytest.fixture(autouse=True)
async def world(table):
    await table.referee("world create", name="Thornwick")


def at_a_site(table):
    return next(job for job in jobs_of(table) if (each := dungeon_of(table.game(), job.lead)) and each.site)


async def test_players_take_a_job_walk_its_site_and_are_paid_with_nothing_typed(table):
    await table.referee("campaign settings", option="travel-checks", value="off")
    await table.referee("campaign settings", option="getting-lost", value="off")
    await give_character(table.player, "Odo", "fighter", Thing("torch", count=6), Thing("rations", count=20))
    await lead(table)
    job = at_a_site(table)
    await take(table, job, table.player)
    assert table.game().get(KNOWN_HEXES.at(job.lead.at)).dungeon
    await table.player.press(card(table), card(table).buttons[0])
    await table.player.press(card(table), "Enter the dungeon")
    assert situation_of(table.game()).visit.dungeon == job.lead.dungeon
    assert 7 <= sum(not room.passage for room in rooms_on(table.game(), Floor(job.lead.dungeon, 1))) <= 8
    await do(table, job)
    await table.referee.press(await table.referee("party", hex=str(job.lead.at)), "Reveal")
    before = haul_of(table.game()).gold
    assert card(table).buttons[0] == "Back to Thornwick"
    said = await table.player.press(card(table), "Back to Thornwick")
    assert (party_of(table.game()).at, haul_of(table.game()).gold - before) == (home(table), job.reward)
    assert (job.patron in said, state_of(table, job), job in jobs_of(table)) == (True, "none", False)


@pytest.mark.parametrize("task", ["menace", "hoard", "prisoners"])
async def test_each_task_at_a_lair_is_done_when_the_world_says(table, task):
    job = await job_at_a_lair(table, task, prisoners=2 * (task == "prisoners"))
    await take(table, job)
    assert table.game().get(KNOWN_LAIRS.at(job.lead.at, 77))
    await table.referee("party", hex=str(job.lead.at))
    met = await table.referee.press(
        await table.referee("lair show", lair=f"{job.lead.at}/{job.lead.lair}"), "Approach"
    )
    await overcome(table, met, killed="1", looted=False)
    assert state_of(table, job) == "taken"
    await do(table, job)
    assert (state_of(table, job), bool(haul_of(table.game()).things)) == ("done", task == "hoard")
    assert (await come_home(table))[1] == job.reward
    assert not haul_of(table.game()).things, "what was fetched is handed over"


async def test_an_undo_takes_back_the_deed_and_the_pay(table):
    job = await job_at_a_lair(table, "menace", population=1)
    await take(table, job)
    await do(table, job)
    await table.referee.undo()
    assert state_of(table, job) == "taken"
    await do(table, job)
    await come_home(table)
    await table.referee.undo()
    assert (state_of(table, job), haul_of(table.game()).gold) == ("done", 10)


async def test_a_job_is_taken_once(table):
    board = await table.player.press(await table.player("status"), "Jobs")
    assert "party" in await table.player.press(board, "Take the job")
    await table.referee.press(
        await table.referee.press(await table.referee("status"), "Jobs"), "Take the job"
    )
    before = table.snapshot()
    assert (await table.player.press(board, "Take the job")).private
    assert table.snapshot() == before


async def test_a_job_that_was_done_unasked_is_paid_on_taking_it(table):
    job = await job_at_a_lair(table, "menace")
    await do(table, job)
    board, paid = await come_home(table)
    await table.referee.press(board, "Take the job")
    assert (paid, haul_of(table.game()).gold, job in jobs_of(table)) == (0, 10 + job.reward, False)


async def test_a_second_party_is_told_that_it_was_done(table):
    job, thread = await job_at_a_lair(table, "menace"), await table.add_thread("hawks")
    await table.referee("campaign party", name="Hawks", where=thread)
    await table.referee("party", hex=str(home(table)), where=thread)
    await take(table, job)
    await take(table, job, where=thread)
    await do(table, job)
    assert [state_of(table, job), state_of(table, job, thread)] == ["done", "taken"]
    said, paid = await come_home(table, where=thread)
    assert ("Another party has done it" in said, paid, state_of(table, job, thread)) == (True, 0, "none")
    assert (await come_home(table))[1] == job.reward


async def test_a_job_past_its_last_day_is_not_paid(table):
    job = await job_at_a_lair(table, "menace", locked=True)
    await take(table, job)
    await table.referee("world advance", days=job.last_day + 1)
    await do(table, job)
    said, paid = await come_home(table)
    assert ("last day" in said, paid, state_of(table, job)) == (True, 0, "none")


async def test_a_job_done_in_time_is_paid_on_a_late_return(table):
    job = await job_at_a_lair(table, "menace")
    await take(table, job)
    await do(table, job)
    await table.referee("world advance", days=job.last_day + 1)
    assert (await come_home(table))[1] == job.reward


async def test_a_lair_that_the_referee_clears_is_no_deed_of_the_partys(table):
    job = await job_at_a_lair(table, "menace")
    await take(table, job)
    await table.referee("lair clear", lair=f"{job.lead.at}/{job.lead.lair}")
    said, paid = await come_home(table)
    assert ("no longer wanted" in said, paid) == (True, 0)


async def test_the_referee_marks_a_job_done_or_dropped(table):
    first, second, _ = jobs_of(table)
    panel = await visit(table)
    await table.referee.choose(panel, "Done: ")
    assert haul_of(table.game()).gold == first.reward
    assert "over already" in await table.referee.choose(panel, "Drop: ")
    await table.referee.choose(await visit(table), "Drop: ")
    assert not {first.id, second.id} & {each.id for each in jobs_of(table)}
    assert haul_of(table.game()).gold == first.reward


async def test_a_job_says_what_weapons_it_needs_and_how_the_last_party_fared(table):
    job = await job_at_a_lair(table, "menace", "werewolf", 9)
    said = await take(table, job)
    assert ("needs silver" in said, "deadly" in said, bool(job.fared)) == (True, True, True)


async def test_jobs_grow_with_the_party_and_the_wilds_do_not(table):
    game = table.game()
    before, lairs = hit_dice_at(game, at_a_site(table).lead), game.all(LAIRS.at())
    for name in ("Odo", "Ada", "Tom", "Wat"):
        await table.player("character add", name=name, level=5, hp=25)
    async with table.arranging() as game:
        game.save(TOWNS, replace(game.get(TOWNS.at(home(table))), jobs=()))
    await visit(table)
    game = table.game()
    suitable = [hit_dice_at(game, job.lead) for job in jobs_of(table) if not danger_of(game, job.lead)]
    assert (len(suitable) >= 2, max(suitable) > before) == (True, True)
    assert [each.population for each in game.all(LAIRS.at())] == [each.population for each in lairs]


async def test_years_of_jobs_do_not_fill_the_map_with_sites(table):
    for _ in range(12):
        await table.referee("world advance", days=45)
        await come_home(table)  # to hear that the last one has lapsed
        await visit(table)
        await take(table, jobs_of(table)[0])
    assert 1 <= sum(bool(each.site) for each in all_dungeons(table.game())) <= 6


async def test_a_town_follows_the_seasons(table):
    spring = table.game().get(TOWNS.at(home(table))).life
    await table.referee("world advance", days=95)
    said, summer = await visit(table), table.game().get(TOWNS.at(home(table))).life
    assert summer.bustle in [row.line for row in table.game().book[TOWN_SEASONS]["summer"]]
    assert (summer.bustle in said, summer.inn, summer.people != spring.people) == (True, spring.inn, True)


async def at_a_site_with(table, task, creature):
    """Take the town's job at a site, made over for this task and these creatures. Gives it and its rooms."""
    job = at_a_site(table)
    async with table.arranging() as game:
        site = Site(
            "camp", creature, 4, **({"captive": "Ursel"} if task == "prisoners" else {"thing": "a spoon"})
        )
        game.save(DUNGEONS, replace(dungeon_of(game, job.lead), site=site))
        job = replace(
            job, lead=replace(job.lead, about=task), who=f"{creature}s", sought=site.captive or site.thing
        )
        game.save(TOWNS, game.get(TOWNS.at(home(table))).with_job(job))
    await take(table, job)
    await table.referee("party", hex=str(job.lead.at))
    return job, rooms_of(table, job)


def rooms_of(table, job):
    return rooms_on(table.game(), Floor(job.lead.dungeon, 1))


async def enter(table, room):
    return await table.referee("room enter", dungeon=room.dungeon, level=1, room=room.label)


async def test_a_site_can_be_cleared_by_routs_alone(table):
    job, _ = await at_a_site_with(table, "menace", "orc")
    for _ in range(3):
        room = next((each for each in rooms_of(table, job) if each.living), None)
        if room:
            await overcome(table, await enter(table, room), killed="", fled="all", looted=False)
    assert state_of(table, job) == "done"


async def test_friendly_captors_hand_over_their_captive(table):
    job, rooms = await at_a_site_with(table, "prisoners", "orc")
    for room in sorted((each for each in rooms if each.living), key=lambda each: bool(each.captive)):
        assert state_of(table, job) == "taken"
        met = await enter(table, room)
        await table.referee.press(await table.referee.press(met, "Overrule the reaction"), "Friendly")
        said = await table.referee.press(met, "Talk")
    assert ("hand over Ursel" in said, state_of(table, job)) == (True, "done")
    assert (await come_home(table))[1] == job.reward


async def test_friendly_captors_at_a_lair_do_too(table):
    job = await job_at_a_lair(table, "prisoners", population=1, prisoners=1)
    await take(table, job)
    await table.referee("party", hex=str(job.lead.at))
    met = await table.referee.press(
        await table.referee("lair show", lair=f"{job.lead.at}/{job.lead.lair}"), "Approach"
    )
    await table.referee.press(await table.referee.press(met, "Overrule the reaction"), "Friendly")
    await table.referee.press(met, "Talk")
    assert (await come_home(table))[1] == job.reward


async def test_what_is_sought_outlasts_the_referees_changes_to_its_site(table):
    job, rooms = await at_a_site_with(table, "hoard", "orc")
    (room,) = (each for each in rooms if each.hoard and each.hoard.sought)
    await table.referee("room set", dungeon=room.dungeon, level=1, room=room.label, treasure="100 gp")
    assert progress_of(table.game(), job) == "to do"
    asked = await table.referee("dungeon generate", dungeon=room.dungeon, level=1, rooms=12)
    await table.referee.press(asked, asked.buttons[0])
    assert (len(rooms_of(table, job)) >= 12, progress_of(table.game(), job)) == (True, "to do")


async def test_players_are_told_in_the_field_that_more_are_left_and_that_time_has_run_out(table):
    job, rooms = await at_a_site_with(table, "menace", "orc")
    room = next(each for each in rooms if each.living)
    met = await enter(table, room)
    await table.referee.press(met, "Reveal")
    await table.referee.press(met, "Start fight")
    await table.referee("fight hit", group="orcs", kills=room.groups[0].count)
    assert [each.is_unfinished for each in jobs_in_hand(table.game())] == [True]
    await table.referee("world advance", days=job.last_day + 1)
    assert "Too late" in await table.player("status")
