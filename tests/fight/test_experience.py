"""A creature is overcome once, however the fight began or ended."""

import pytest

from bot.play.fight.state import current_fight
from bot.play.party.haul import overcome_so_far
from tests.fight.support import enlist, experience, foes, panel_now
from tests.lairs.scenes import arrange, lairs_of, meet


async def test_a_fight_that_a_cleric_opens_by_turning_is_worth_its_monsters(table):
    await enlist(table.player, "Cleo", "cleric", level=5)
    for _ in range(3):
        table.dice.queue(6, 6, sides=6)
        await table.player("turn", undead="ghoul", count=6)
        if current_fight(table.game()):
            await table.referee("fight round")
        table.dice.by_sides.clear()
    while current_fight(table.game()):
        await table.referee("fight hit", kills=1)
    assert experience(table) == 150


async def test_those_that_a_player_named_count_only_under_a_referee(fresh_table):
    await fresh_table.player("turn", undead="skeleton", count=2, level=8)
    assert (foes(fresh_table).destroyed, experience(fresh_table)) == (2, 0)
    await fresh_table.referee("campaign start")
    await fresh_table.player("turn", undead="skeleton", count=2)
    assert overcome_so_far(fresh_table.game()).counts == {"skeletons": 2}


async def test_those_that_turn_out_to_be_the_referees_count_once(table):
    await table.referee("fight add", monster="skeleton", count=20, hidden=True)
    await table.player("turn", undead="skeleton", count=20, level=8)
    destroyed = foes(table, 1).destroyed
    await table.referee("fight set", group="skeletons", hidden=False)
    assert overcome_so_far(table.game()).counts == {"skeletons": destroyed}


async def test_a_players_undo_takes_it_back_past_a_secret_change(table):
    await table.player("turn", undead="skeleton", count=20, level=8)
    await table.referee("fight add", monster="troll", count=1, hidden=True)
    await table.player.undo()
    assert experience(table) == 0


async def test_going_home_does_not_name_one_that_was_killed_in_hiding(table, odo):
    await table.referee("fight add", monster="troll", count=1, hidden=True)
    await table.referee("fight hit", kills=1)
    home = await table.referee.press(await table.referee("haul"), "Go home")
    assert (home.private, "troll" in home, "1 unseen foe" in home) == (False, False, True)


@pytest.mark.parametrize("hidden", [True, False])
async def test_a_kill_is_taken_back_whole_though_its_group_was_since_shown_or_hidden(table, hidden):
    await table.referee("fight add", monster="zombie", count=3, hidden=hidden)
    await table.referee("fight hit", kills=1)
    panel = await table.referee("fight set", hidden=not hidden)
    await table.referee.press(panel, "Take back a kill: zombie #1")
    overcome = overcome_so_far(table.game())
    assert (overcome.counts, overcome.experience, overcome.unseen) == ({}, 0, 0)


async def fight_the_lair(table, monster):
    met = await meet(table, monster=monster, at_home=True)
    await table.referee.press(met, "Reveal")
    await table.referee.press(met, "Start fight")


@pytest.mark.parametrize(("monster", "count", "routs"), [("wereboar", 5, 1), ("ogre", 4, 3)])
async def test_a_lair_counts_once_however_often_it_runs(table, monster, count, routs):
    await arrange(table, {"creature": monster, "population": count, "strength": count, "bands": ()})
    for _ in range(routs):
        await fight_the_lair(table, monster)
        await table.referee("morale", score=2, who=monster)
        assert (current_fight(table.game()), sum(overcome_so_far(table.game()).counts.values())) == (
            None,
            count,
        )
    await fight_the_lair(table, monster)
    killed = await table.referee("fight hit", kills=count)
    assert sum(overcome_so_far(table.game()).counts.values()) == count
    await table.referee.choose(killed, "Take back a kill")
    assert (foes(table).standing, lairs_of(table)[0].population) == (1, 1)
    await table.referee("fight hit", kills=1)
    assert sum(overcome_so_far(table.game()).counts.values()) == count


@pytest.mark.parametrize("by", ["menu", "number"])
async def test_a_mistaken_kill_is_taken_back_with_its_experience_after_play_has_gone_on(table, odo, by):
    asked = await table.referee("room set", room="1", monster="4 zombies")
    room = await table.referee.press(asked, "Add it to the key")
    await table.referee.press(room, "Reveal")
    await table.referee.press(room, "Start fight")
    first = foes(table).members[0]
    await table.referee("fight hit", damage=40)
    await table.player("attack", roll=2)
    if by == "menu":
        await table.referee.choose(await panel_now(table), "Take back a kill: zombie #1")
    else:
        await table.referee("fight set", number=4)
    assert (foes(table).size, foes(table).killed, foes(table).members[0], experience(table)) == (
        4,
        0,
        first,
        0,
    )
    assert "4 zombies" in await table.referee("room show", room="1")


async def test_more_than_there_were_is_no_correction(table):
    await table.referee("fight add", monster="zombie", count=4)
    await table.referee("fight hit", kills=1)
    await table.referee("fight set", number=9)
    assert (foes(table).standing, foes(table).killed) == (9, 1)
