"""Fights that start from a room or an encounter."""

import pytest


async def start_in_room(table, monster, points):
    room = await table.referee("stock room", level=1, room="1", monster=monster, points=points)
    return await table.referee.press(room, "Start fight")


async def room_now(table):
    return (await table.referee("room show", room="1")).verdict


async def test_a_secret_encounter_then_a_morale_check_on_it(table):
    met = await table.referee("encounter", hex="0304", terrain="woods", monster="ogre")
    assert (await table.referee("morale", who="ogre")).private
    assert (await table.referee.press(met, "Start fight")).private
    assert "ogre" not in (await table.player.suggestions("morale", "who"))[0]
    await table.player.is_refused("morale")
    await table.player("status")
    broken = await table.referee("morale", roll=12)
    assert broken.private
    assert "their lair" in broken
    await table.player("log")
    assert "ogre" not in table.seen_by(table.player).lower()


async def test_one_press_brings_them_into_sight_and_their_losses_come_off_the_room(table):
    started = await start_in_room(table, "zombie", 18)
    panel = await table.referee.press(started, "Bring into sight")
    (seen,) = panel.earlier
    assert (seen.text, seen.private, panel.private) == ("**You face 5 zombies.**", False, True)
    await table.referee.press(panel, "Kill one")
    table.dice.queue(1, 1)
    assert "destroys 2 of 4 zombies" in await table.player("turn", level=5)
    assert "2 zombies" in await room_now(table)
    await table.referee.undo()
    assert "4 zombies" in await room_now(table)
    table.dice.queue(6, 6)
    assert "destroys all 4" in await table.player("turn", level=5)
    assert "That fight is over" in await table.player.press(seen, "Turn undead")


async def test_a_room_cannot_join_the_fight_twice(table):
    await start_in_room(table, "orc", 18)
    before = table.snapshot()
    again = await table.referee.press(await table.referee("room show", room="1"), "Start fight")
    assert "in the fight already" in again
    assert table.snapshot() == before


async def test_flight_empties_the_room_unless_a_round_was_skipped(table):
    await table.referee.press(await start_in_room(table, "ghoul", 14), "Bring into sight")
    for _ in range(3):
        said = await table.player("turn", level=4)
    assert "ghoul" not in await room_now(table)
    await table.player.press(said, "A round was skipped")
    assert "2 ghouls" in await room_now(table)


async def test_what_players_did_before_the_group_was_shown_carries_over(table):
    started = await start_in_room(table, "skeleton", 9)
    table.dice.queue(1, 1)
    said = await table.player("turn", undead="skeleton", level=4)
    await table.referee.press(started, "Bring into sight")
    assert "3 skeletons" in await room_now(table)
    table.dice.queue(1, 1)
    assert "destroys 2 of 3 skeletons" in await table.player.press(said, "Turn again")


async def test_joining_leftovers_offers_a_new_fight(table):
    await table.referee("fight add", monster="goblin", count=2)
    started = await start_in_room(table, "orc", 18)
    assert "goblins" in started
    fresh = await table.referee.press(started, "New fight")
    assert "5 orcs" in fresh
    assert "goblins" not in fresh


async def meet_in_room(table):
    return await table.referee("stock room", level=1, room="1", monster="orc", points=14)


async def meet_wandering(table):
    table.dice.queue(6, 2, 1, 4, 1, 2)
    return await table.referee("explore", level=2)


@pytest.mark.parametrize("meet", [meet_in_room, meet_wandering])
@pytest.mark.parametrize("presses", [("Reveal", "Start fight"), ("Start fight", "Reveal")])
async def test_what_reveal_shows_is_in_sight_whichever_is_pressed_first(table, meet, presses):
    met = await meet(table)
    for label in presses:
        assert "Fight" not in await table.player("status")
        await table.referee.press(met, label)
    assert "- 4 orcs" in await table.player("status")


async def test_those_who_came_after_the_reveal_stay_hidden(table):
    met = await meet_in_room(table)
    await table.referee.press(met, "Reveal")
    beyond = await table.referee("stock room", monster="ogre", points=15)
    await table.referee("room link", room="1", to="2")
    await table.referee.press(beyond, "Record result", fled="all")
    assert "Some are hidden" in await table.referee.press(met, "Start fight")
    assert "- 4 orcs" in await table.player("status")
    assert "ogre" not in table.seen_by(table.player)


async def test_a_reveal_still_counts_after_the_idle_question(table):
    await table.referee("fight add", monster="goblin", count=2)
    await table.wait(13 * 3600)
    met = await meet_in_room(table)
    await table.referee.press(met, "Reveal")
    await table.referee.press(await table.referee.press(met, "Start fight"), "New fight")
    assert "- 4 orcs" in await table.player("status")


async def test_wanderers_killed_are_in_the_recap(table):
    await table.referee.press(await meet_wandering(table), "Start fight")
    await table.referee("fight hit", kills=4)
    assert "killed 4 orcs" in await table.referee("status")
