"""A new world, its towns and their news."""

import random
from collections import Counter

import pytest

from bot.play.atlas.documents import HEXES, KNOWN_HEXES, LAIRS, SETTLEMENTS, grid_of
from bot.play.atlas.dungeons import all_dungeons
from bot.play.dungeon.stocker import Stocker
from bot.play.situation.place import Floor, party_of, situation_of
from bot.play.world.news import realms_of
from bot.play.world.records import TOWNS
from tests.atlas.maps import import_map
from tests.party.support import roster
from tests.world.jobs import check_is_real, job_at_a_lair, jobs_of, visit


@pytest.fixture
async def town(table):
    """The referee's view of the home town."""
    return await table.referee("world create", name="Thornwick")


async def test_one_typed_command_gets_from_an_empty_channel_to_the_first_room(fresh_table):
    table = fresh_table
    started = await table.referee("campaign start")
    assert "referee" in await table.player.press(started, "Create a world")
    town = await table.referee.press(started, "Create a world")
    (posted,) = (each for each in town.earlier if not each.private)
    assert (await posted.file()).startswith(b"\x89PNG")
    await table.referee.press(town, "Enter the dungeon")
    assert situation_of(table.game()).visit.room == "1"


async def test_a_world_has_its_region_realms_and_dungeons_and_shows_players_little(table, town):
    game = table.game()
    home, dungeons = party_of(game).at, [each for each in all_dungeons(game) if not each.site]
    assert (game.count(HEXES.at()), len(realms_of(game)), len(dungeons)) == (61, 2, 3)
    assert game.get(SETTLEMENTS.at(home)).name == "Thornwick"
    assert (bool(game.all(LAIRS.at())), game.all(LAIRS.at(home))) == (True, [])
    (first,) = (each for each in dungeons if each.at == home)
    stocker = Stocker(game, Floor(first.name, 1))
    assert stocker.check().at_most == 2
    assert not any("wildcard" in stocker.budget().working for _ in range(60))
    assert game.count(KNOWN_HEXES.at()) <= 9
    assert str(home) not in table.seen_by(table.player).replace(f"map-{home}", "").partition("[(")[0]
    await table.referee.undo()
    assert not table.game().all(HEXES.at())


async def test_a_campaign_with_a_map_is_asked_and_loses_nothing(table):
    await import_map(table, "0505 grass village\n0506 hill\n0605 hill")
    await table.referee("party", hex="0505")
    before = {
        path: stored for path, stored in table.snapshot().items() if path.startswith(("hex/", "settlement/"))
    }
    await table.referee.press(await table.referee.is_refused("world create"), "Add a region")
    assert before.items() <= table.snapshot().items()
    assert table.game().count(HEXES.at()) == 64


@pytest.mark.parametrize("seed", range(6))
async def test_every_job_and_true_rumour_leads_to_something_real(table, seed):
    table.dice.random = random.Random(seed)
    await table.referee("world create")
    await table.referee("world advance", days=400)
    for settlement in table.game().all(SETTLEMENTS.at())[:4]:
        await table.referee.press(await table.referee("hex show", hex=str(settlement.at)), "Visit")
        jobs = jobs_of(table, settlement.at)
        assert len(jobs) == 3
        for job in jobs:
            check_is_real(table.game(), job)
    for _ in range(8):
        table.dice.queue(1)
        said = await table.referee("world rumour")
        assert ("\nTrue: " in said, "{" in said) == (True, False)
        # Reveal looks the thing up, and refuses if it is not there.
        assert (await table.referee.press(said, "Reveal")).text == said.verdict


async def test_a_town_is_the_same_tomorrow_but_for_a_job_that_is_done_with(table, town):
    before = jobs_of(table)
    (posted,), town = town.earlier, await table.referee.press(await table.referee("status"), "Visit")
    assert all(line in town for line in posted.text.splitlines())
    await table.referee("world advance", days=1)
    await table.referee.choose(await visit(table), "Drop: ")
    assert before[0].patron not in await table.referee.press(town, "Reveal")
    assert (len(jobs_of(table)), set(before) & set(jobs_of(table))) == (3, set(before[1:]))


async def test_a_job_is_followed_to_its_lair_and_the_party_comes_back_by_buttons(table, town):
    home, lead = party_of(table.game()).at, (await job_at_a_lair(table, "menace")).lead
    town = await visit(table)
    said = await table.referee.choose(town, f"({lead.at})")
    while party_of(table.game()).at != lead.at:
        said = await table.referee.press(said, "Go on")
    await table.referee.press(await table.referee.press(said, "Approach"), "Reveal")
    assert table.game().get(LAIRS.at(lead.at, lead.lair)).found
    said = await table.referee.choose(said, "Back to Thornwick")
    while party_of(table.game()).at != home:
        said = await table.referee.press(said, "Go on")
    assert "Visit" in said.moves


async def test_a_hireling_joins_in_one_press_once_and_is_played_by_whoever_hired(table, town):
    (posted,) = (each for each in town.earlier if not each.private)
    await table.player.choose(posted, posted.choices[0])
    (hireling,) = roster(table).values()
    assert (hireling.hireling, hireling.player, bool(hireling.score and hireling.hit_points)) == (
        True,
        table.player.id,
        True,
    )
    assert "hired already" in await table.referee.choose(town, posted.choices[0])
    await table.referee("travel", to="n")
    assert "not there" in await table.player.choose(posted, posted.choices[1])


async def test_a_village_on_a_bare_map_rolls_what_it_needs_for_jobs(table):
    said = await table.referee("hex set", hex="2020", terrain="open", place="village", name="Ash")
    await table.referee.press(said, "Visit")
    assert table.game().all(TOWNS.at())[0].jobs


async def test_new_hexes_have_dungeons_and_landmarks_and_a_dungeon_is_reached_by_name(table):
    await table.referee("hex generate", hex="2020", radius=12)
    game = table.game()
    dungeons, landmarks = all_dungeons(game), Counter(bool(each.landmark) for each in game.all(HEXES.at()))
    assert (20 < len(dungeons) < 60, 120 < landmarks[True] < 195) == (True, True)
    goal = dungeons[0]
    await table.referee("party", hex=str(next(iter(grid_of(game).neighbours(goal.at).values()))))
    table.dice.queue(1, sides=20)
    said = await table.referee("travel", to=goal.name)
    assert goal.entrance in await table.referee.press(said, "Reveal")
    assert table.game().get(KNOWN_HEXES.at(goal.at)).dungeon
    await table.referee("dungeon enter")
    assert situation_of(table.game()).visit.dungeon == goal.name


async def test_every_month_has_news_and_the_gazette_has_no_hex_of_a_lair(table, town):
    said = await table.referee("world advance", days=30)
    assert "Nothing of note" not in said
    await table.referee("world advance", days=700)
    gazette = await table.referee.press(await table.referee("world news"), "Reveal")
    assert not gazette.private
    assert 3 <= gazette.text.count("\n- ") <= 9
    assert " of 5" not in gazette
