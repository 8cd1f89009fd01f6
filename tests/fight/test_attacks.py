"""/attack and /save."""

import re

import pytest

from bot.play.party.haul import overcome_so_far
from bot.play.situation.fights import stored_fight
from tests.fight.support import face, foes, next_round, panel_now
from tests.party.support import roster


async def test_with_no_fight_an_attack_says_what_armour_class_it_hits(table, odo):
    assert "hits AC 5 for 3" in await table.player("attack", roll=14, damage="3")
    await table.referee("campaign settings", option="armour", value="ascending")
    assert "hits AC 14" in await table.player("attack", roll=14)
    assert "misses" in await table.player("attack", roll=9)


async def test_a_stranger_is_asked_once_and_the_attack_goes_ahead(table):
    await table.referee("fight add", monster="ogre", count=2)
    asked = await table.player.is_refused("attack", roll=20, damage="2")
    assert (
        await table.player.press(asked, "Give class and level", name="Odo", role=["thief"], level="100")
    ).private
    made = await table.player.press(asked, "Give class and level", name="Odo", role=["thief"], level="3")
    assert (made.private, foes(table).members[0].wounds, roster(table)["Odo"].level) == (False, 2, 3)
    await next_round(table)
    assert not (await table.player.press(made, "Attack")).private


async def test_a_cleric_whom_turn_remembers_is_not_asked(table):
    await table.player("turn", undead="ghoul", count=7, level=3, cleric="Anselm")
    await table.referee("fight round")
    assert "Anselm" in (await table.player("attack")).verdict
    assert roster(table)["Anselm"].role == "cleric"


@pytest.mark.parametrize(("roll", "wounds"), [(12, 0), (13, 4)])
async def test_a_hit_comes_off_the_target_and_shows_neither_its_armour_nor_its_hit_points(
    table, odo, roll, wounds
):
    await face(table, "orc", 3, hit_points=77)
    await table.player("attack", roll=roll, damage="4")
    assert sum(each.wounds for each in foes(table).members) == wounds
    said = "\n".join(each.content for each in table.channel.history(viewer=table.player.actor))
    assert not re.search(r"\b(77|73|AC 6)\b", said)


async def test_a_kill_brings_morale_and_the_end_gives_the_tally_the_experience_and_the_loot(table, odo):
    await table.referee("stock room", room="1", monster="orc", points=7)
    room = await table.referee("room set", room="1", treasure="90 gp")
    await table.referee.press(room, "Reveal")
    await table.referee.press(room, "Start fight")
    table.dice.queue(6, 6)
    end = await table.player("attack", roll=20, damage="9")
    assert ("morale breaks" in end, "1 orc killed, 1 fled" in end) == (True, True)
    assert overcome_so_far(table.game()).experience == 20
    await table.referee.press(await panel_now(table), "Loot")
    await table.referee.press(await table.referee("haul"), "Go home")
    assert roster(table)["Odo"].experience == 110


async def test_those_who_are_routed_and_later_killed_count_once(table):
    await table.referee("stock room", room="2", monster="orc", points=7)
    room = await table.referee("stock room", room="1", monster="orc", points=11)
    await table.referee.press(room, "Record result", fled="all")
    await table.referee.press(await table.referee("room show", room="2"), "Record result", killed="all")
    assert overcome_so_far(table.game()).counts == {"orcs": 5}


async def test_an_attack_keeps_the_target_the_weapon_and_its_dice(table, odo):
    await face(table, "ghoul", 3)
    await face(table, "wight", 1, hit_points=30)
    made = await table.player("attack", target="wight", weapon="silver", damage="d8+1", roll=2)
    await next_round(table)
    table.dice.queue(20, 8)
    await table.player.press(made, "Attack")
    assert foes(table, 1).members[0].wounds == 9


async def test_a_plain_weapon_does_a_wight_no_harm(table, odo):
    await face(table, "wight", 1)
    assert "no harm" in await table.player("attack", roll=20)
    assert foes(table).members[0].wounds == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "trolls"}, "Nothing in sight"),
        ({"damage": "lots"}, "lots"),
        ({"damage": "1000d100"}, "damage"),
        ({"roll": 21}, "21"),
        ({"modifier": 99}, "modifier"),
    ],
)
async def test_a_mistake_changes_nothing(table, odo, options, cause):
    await face(table, "orc", 3)
    await table.referee("fight add", monster="troll", count=1, hidden=True)
    assert cause in await table.player.is_refused("attack", **options)


async def test_nobody_attacks_what_is_hidden_or_while_they_are_down(table, odo):
    nothing = await table.player.is_refused("attack", target="troll")
    await table.referee("fight add", monster="troll", count=1, hidden=True)
    assert (await table.player.is_refused("attack", target="troll")).text == nothing.text
    await face(table, "orc", 3)
    await table.player("character set", name="Odo", hp=0)
    assert "is down" in await table.player.is_refused("attack")


async def test_once_blows_are_struck_the_referee_ends_the_round_and_allows_second_tries(table, odo):
    _, card = await face(table, "ghoul", 3)
    await table.player("attack", roll=2)
    await table.player.is_refused("attack")
    assert "Next round" not in card.buttons
    await table.referee.choose(await panel_now(table), "Allow another try: Odo")
    assert not (await table.player("attack", roll=2)).private
    await table.player.is_refused("attack")
    assert stored_fight(table.game()).round == 1


async def test_with_no_referee_a_second_attack_begins_the_next_round(fresh_table):
    await fresh_table.player("turn", undead="ghoul", count=7, level=3, roll=2)
    await fresh_table.player("attack", roll=2)
    assert "Round 3" in await fresh_table.player("attack", roll=2)


async def test_when_attacks_are_only_told_they_wait_for_the_referee(table, odo):
    await table.referee("campaign settings", option="player-attacks", value="told")
    await face(table, "ogre", 2)
    before = foes(table)
    told = await table.player("attack", roll=19, damage="5")
    assert (await table.player.press(told, "Apply")).private
    await table.player.is_refused("attack")
    assert foes(table) == before
    await next_round(table)
    await table.referee.press(told, "Apply")
    await table.referee.press(told, "Apply")
    assert [each.wounds for each in foes(table).members] == [5, 0]


async def test_the_dark_costs_four_once_the_last_light_is_out(table, odo):
    await table.referee("room enter", room="1")
    assert "hits AC 5" in await table.player("attack", roll=14)
    await table.player("torch", burns="real time")
    assert "hits AC 5" in await table.player("attack", roll=14)
    await table.wait(61 * 60)
    assert "hits AC 9" in await table.player("attack", roll=14)


async def test_an_undone_attack_is_taken_back_and_its_card_still_works(table, odo):
    _, card = await face(table, "ogre", 2, hit_points=50)
    table.dice.queue(20, 6)
    card = await table.player.press(card, "Attack")
    await table.player.undo()
    assert (foes(table).members[0].wounds, stored_fight(table.game()).attempts) == (0, ())
    assert not (await table.player.press(card, "Attack")).private


@pytest.mark.parametrize(("roll", "verdict"), [(12, "fails to save"), (13, "saves")])
async def test_a_save_counts_the_characters_own_bonus(table, odo, roll, verdict):
    await table.player("character set", name="Odo", save=2)
    assert f"Odo {verdict} against breath" in await table.player("save", against="breath", roll=roll)


async def test_armour_class_is_typed_and_shown_as_the_campaign_writes_it(table):
    await table.referee("campaign settings", option="armour", value="ascending")
    assert "AC 15" in await table.player("character add", name="Odo", ac=15)
    assert roster(table)["Odo"].armour == 4
    assert "AC 11" in await table.referee("monster", name="medusa")


async def test_a_dead_characters_player_is_told_so(table, odo):
    await table.player("character set", name="Odo", dead=True)
    assert "Odo is dead" in await table.player.is_refused("attack")


async def test_a_player_cannot_end_a_round_once_anyone_has_attacked(table):
    await table.referee("fight add", monster="ghoul", count=7)
    turned = await table.player("turn", level=3, roll=2)
    await table.referee.press(await table.referee.choose(await panel_now(table), "Monsters attack"), "Apply")
    assert "Only the referee" in await table.player.press(turned, "Next round")
