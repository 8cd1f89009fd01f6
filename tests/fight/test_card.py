"""The newest card is true, whatever has changed."""

import pytest

from tests.fight.support import enlist, face, foes, monsters_attack, newest_card, panel_now
from tests.party.support import roster


async def test_the_card_has_the_hit_points_that_apply_leaves(table, odo):
    await face(table, "ogre", 1)
    await monsters_attack(table, 20)
    assert roster(table)["Odo"].lost
    assert f"**Odo** {roster(table)['Odo'].left}/20 hp" in newest_card(table)


async def test_damage_healing_conditions_and_their_undoing_each_bring_it(table, odo):
    await face(table, "ogre", 1)
    for form, shown in [
        ({"damage": "12"}, "8/20 hp\n"),
        ({"damage": "-5"}, "13/20 hp\n"),
        ({"condition": "blind"}, "**blind**"),
    ]:
        await table.referee.press(await panel_now(table), "Damage", group=["Odo"], **form)
        assert shown in newest_card(table)
    await table.referee.undo()
    panel = await table.referee.undo()
    assert "🔴 **Odo** 8/20 hp\n" in newest_card(table)
    assert (await table.referee.press(panel, "Play the round")).earlier


async def test_a_change_to_the_roster_brings_it_and_a_plain_roll_does_not(table, odo):
    await face(table, "ogre", 1)
    assert "Round 1" not in await table.player("roll", dice="d6")
    assert "**Odo** 7/20 hp" in await table.player("character set", name="Odo", hp=7)
    assert "Yet to act: Odo, Tom" in await table.player("character add", name="Tom", hireling=True)


async def test_a_press_on_an_older_card_posts_a_new_one(table, odo):
    await enlist(bran := await table.add_person("Bran"), "Bran")
    _, old = await face(table, "ogre", 3)
    newer = await table.player("attack", roll=2)
    assert (await bran.press(old, "Attack")).message.id not in (old.message.id, newer.message.id)
    assert "Yet to act: the monsters." in newest_card(table)


async def test_a_private_change_to_monsters_waits_for_reveal_and_its_undoing_does_not(table, odo):
    panel, _ = await face(table, "zombie", 4)
    seen = table.seen_by(table.player)
    await table.referee.press(panel, "Kill one")
    await table.referee.undo()
    killed = await table.referee.press(await panel_now(table), "Kill one")
    assert table.seen_by(table.player) == seen
    assert "**3 zombies**" in await table.referee.press(killed, "Reveal")
    panel = await table.referee.undo()
    assert "**4 zombies**" in newest_card(table)
    await table.referee.press(panel, "Kill one")
    assert foes(table).standing == 3


async def test_no_card_follows_a_command_with_secret_options(table, odo):
    await face(table, "ogre", 1)
    seen = table.seen_by(table.player)
    changed = await table.referee("character set", name="Odo", hp=7, morale=9)
    await table.referee("fight add", monster="vampire", count=1, description="a stranger")
    assert table.seen_by(table.player) == seen
    assert "**Odo** 7/20 hp" in await table.referee.press(changed, "Reveal")


@pytest.mark.parametrize("others", [0, 1])
async def test_players_are_told_when_a_group_that_they_saw_is_undone(table, odo, others):
    if others:
        await face(table, "orc", 2)
    await table.referee("fight add", monster="ogre", count=2)
    undone = await table.referee.undo()
    (told,) = undone.earlier
    assert (told.private, "ogre" in told, "**2 orcs**" in told) == (False, False, bool(others))
    assert ("Play the round" in undone.buttons) == bool(others)


async def test_players_are_told_when_revealed_damage_is_undone_with_no_fight_on(table, odo):
    await table.referee.press(await table.referee("fight set", group="Odo", condition="blind"), "Reveal")
    (told,) = (await table.referee.undo()).earlier
    assert (told.private, told.verdict.startswith("**Undone"), roster(table)["Odo"].conditions) == (
        False,
        True,
        (),
    )


async def test_the_last_card_is_posted_once(table, odo):
    await face(table, "zombie", 1)
    await table.player("character set", name="Odo", hp=7)
    assert "The fight is over" in await table.player("attack", roll=20, damage="8")
    assert "The fight is over" not in await table.player("character set", name="Odo", hp=9)
