"""Undo takes back what was meant, and asks when that is in doubt."""

import pytest

from tests.lairs.scenes import arrange, meet


async def test_undo_asks_unless_it_is_the_callers_own_last_doing(table):
    before = table.snapshot()
    await table.player("turn", undead="ghoul", level=4, count=2)
    await table.player("roll", dice="d6")
    asked = await table.player.is_refused("undo")
    assert "“Cleo repels both ghouls”" in asked
    assert "Undone" in await table.player.press(asked, "Undo it")
    assert table.snapshot() == before

    await table.player("torch")
    asked = await table.referee.is_refused("undo")
    assert "not yours: “Cleo lights a torch”" in asked
    assert "Undone" in await table.player("undo")
    assert "undone already" in await table.referee.press(asked, "Undo it")


async def test_the_answer_undoes_what_was_asked_about_and_nothing_later(table):
    await table.player("torch")
    asked = await table.referee("undo")
    await table.referee("campaign settings", option="hex-miles", value="6")
    assert "Cleo lights a torch" in await table.referee.press(asked, "Undo it")
    assert set(table.snapshot()) == {"seat", "settings"}


async def test_a_referee_goes_back_past_a_reveal_knowingly(table):
    await arrange(table)
    before = table.snapshot()
    await table.referee("world advance", days=360)
    await table.referee.press(await table.referee("reaction", roll=12), "Reveal")
    asked = await table.referee.is_refused("undo")
    assert "Players have since seen “Reaction: friendly”" in asked
    assert (await table.referee.press(asked, "Undo it")).private
    assert table.snapshot() == before


@pytest.mark.parametrize("answer", ["Undo it", "Only the Reveal"])
async def test_what_a_reveal_put_on_the_map_goes_with_it(table, answer):
    await arrange(table)
    snapshots = {"Undo it": table.snapshot()}
    met = await meet(table, at_home=True)
    snapshots["Only the Reveal"] = table.snapshot()
    await table.referee.press(met, "Reveal")
    await table.referee.press(await table.referee("undo"), answer)
    assert table.snapshot() == snapshots[answer]
    assert (await table.referee.press(met, "Reveal")).private == (answer == "Undo it")


async def test_a_change_of_seat_is_still_final(table):
    await table.referee("campaign referee", user=table.player.actor)
    assert "final" in await table.referee.is_refused("undo")


async def test_undo_in_a_fight_gives_the_panel_as_it_now_is(table):
    await table.referee.press(await table.referee("fight add", monster="zombie", count=6), "Kill one")
    undone = await table.referee("undo")
    assert ("**Undone:** 1 zombie killed" in undone.verdict, "**6 zombies**" in undone) == (True, True)
    assert "**5 zombies**" in await table.referee.press(undone, "Kill one")

    await table.player("turn", level=5)
    undone = await table.referee.undo()
    assert [said.private for said in (*undone.earlier, undone)] == [False, True]
    assert ("**5 zombies**" in undone, "Kill one" in undone.buttons) == (True, True)


SECRET_CHANGES = [
    ("fight add", {"monster": "ogre", "count": 1, "hidden": True}),
    ("fight set", {"group": "skeletons", "score": 7}),
    ("fight hit", {"group": "skeletons", "damage": 1}),
    ("room set", {"room": "1", "note": "A trapdoor"}),
]


@pytest.mark.parametrize(("command", "options"), SECRET_CHANGES)
async def test_a_players_undo_is_the_same_after_a_secret_change_and_keeps_it(table, command, options):
    room = await table.referee.press(
        await table.referee("room set", room="1", monster="8 skeletons"), "Add it to the key"
    )
    await table.referee.press(room, "Reveal")
    table.dice.queue(*[6] * 8)
    await table.referee.press(room, "Start fight")

    async def turn_and_undo(secretly):
        table.dice.queue(1, 1)
        await table.player("turn", level=5)
        if secretly:
            await table.referee(command, **options)
        return (await table.player("undo")).text, (await table.player("status")).text

    assert await turn_and_undo(False) == await turn_and_undo(True)
    assert "8 skeletons" in (shown := await table.referee("room show", room="1")).verdict
    panel = await table.referee.press(await table.referee("status"), "Run the fight")
    assert any(kept in panel.text + shown.text for kept in ("ogre", "morale 7", "**2**/3", "trapdoor"))


async def test_the_referee_can_still_undo_a_secret_change_after_the_player_has_undone(table):
    before = table.snapshot()
    await table.player("turn", undead="ghoul", level=4, count=2)
    await table.referee("fight add", monster="ogre", count=1, hidden=True)
    await table.player("undo")
    assert "Undone" in await table.referee("undo")
    assert table.snapshot() == before


async def test_a_player_cannot_undo_what_the_table_has_played_on_from(table):
    await table.referee("fight add", monster="ghoul", count=6)
    await table.player("turn", level=4)
    await table.referee("fight round")
    assert "depends on it" in await table.player.is_refused("undo")


async def test_a_player_cannot_undo_to_find_what_a_described_group_needs(table):
    await table.referee("fight add", monster="wight", count=2, description="pale figures")
    await table.player("turn", level=3, roll=9)
    assert "Only a referee" in await table.player.is_refused("undo")
