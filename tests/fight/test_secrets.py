import re

import pytest


async def all_a_player_can_try(table, where=None):
    """The answers to everything by which a player might learn of a group."""
    player = table.player
    replies = [
        await player("status", where=where),
        await player("turn", level=4, where=where),
        await player("morale", where=where),
        await player("morale", who="pale", where=where),
        await player("morale", who="wraith", roll=7, where=where),
    ]
    for options in (
        {"undead": "wraith", "level": 6, "count": 1},
        {},
        {},
        {},
        {"undead": "wraith", "count": 1},
    ):
        replies.append(await player("turn", where=where, **options))
    offered = [
        await player.suggestions(*asked, where=where) for asked in (("turn", "undead"), ("morale", "who"))
    ]
    return [(said.text, said.buttons) for said in replies], offered


async def test_a_hidden_group_makes_no_difference_to_anything_a_player_sees(table):
    empty = await table.add_channel("empty")
    await table.referee("campaign start", where=empty)
    await table.referee("fight add", monster="wraith", count=5, description="pale figures", hidden=True)
    assert (await table.referee("fight round")).private
    assert (await table.referee("morale")).private
    assert "hidden" in await table.referee.is_refused("turn", undead="wraith", level=9)
    assert await table.player.suggestions("fight hit", "group") == []
    assert await all_a_player_can_try(table) == await all_a_player_can_try(table, empty)


@pytest.mark.parametrize("level", [1, 5])
async def test_described_groups_that_resist_all_read_alike(table, level):
    seen = set()
    for monster in ("spectre", "mummy", "vampire", "orc"):
        await table.referee("fight add", monster=monster, count=1, description="a tall stranger")
        table.dice.queue(1, 1, sides=6)
        table.dice.queue(20, 20, sides=20)
        replies = [
            await table.player("turn", level=level),
            await table.player("ward", item="garlic", who="Tom"),
        ]
        seen.add(repr(replies))
        await table.referee("fight end")
    (alike,) = seen
    assert "fails to turn a tall stranger" in alike
    assert "needed" not in alike


async def test_a_described_group_keeps_its_kind_and_numbers_for_the_referee(table):
    await table.referee("fight add", monster="wight", count=2, description="pale figures")
    said = await table.player("turn", undead="pale figures", level=3, roll=9)
    assert "repels both pale figures" in said
    assert "needed 9 (28%)" in await table.referee.press(said, "Referee")
    await table.player.press(said, "Referee")
    await table.player.press(said, "Next round")
    await table.referee("turn", undead="wights", level=5)
    await table.referee("morale", who="wight")
    await table.referee("fight hit")
    await table.referee.undo()
    await table.referee.undo()
    for command in ("status", "log", "morale"):
        await table.player(command)
    assert not re.search("wight|needed|%|never", table.seen_by(table.player), re.IGNORECASE)
    assert (await table.player.suggestions("turn", "undead"))[0] == "pale figures"

    right, wrong = [await table.player("turn", undead=guess) for guess in ("wight", "ghoul")]
    assert repr(right).replace("wight", "ghoul") == repr(wrong)
    assert "pale figures" in (await table.player.press(right, "pale figures")).verdict

    await table.referee("fight set", description="none")
    assert "2 wights" in await table.player("status")


async def test_a_players_new_fight_leaves_hidden_groups_waiting(table):
    await table.referee("fight add", monster="wight", count=2)
    await table.player("turn", level=5)
    await table.referee("fight set", hidden=True)
    await table.player("turn", undead="ghoul", count=2)
    await table.player.press(await table.player("turn", count=1), "New fight")
    assert "**2 wights** · hidden\n" in await table.referee("status")


async def test_a_new_fight_does_not_name_the_described_group_that_it_replaces(table):
    await table.referee("fight add", monster="wight", count=2, description="pale figures")
    await table.wait(13 * 3600)
    said = await table.referee.press(await table.referee("turn", level=5), "New fight")
    assert "Referee starts a new fight" in said
    assert "wight" not in table.seen_by(table.player)
    assert "no fight" in await table.referee.is_refused("fight end")


async def test_a_described_group_that_shrugs_off_a_mixed_turn_is_said_to(table):
    await table.referee("fight add", monster="skeleton", count=2)
    await table.referee("fight add", monster="spectre", count=2, description="pale figures")
    assert "- Pale figures: unaffected" in await table.player("turn", level=2)


async def test_no_card_follows_a_command_that_says_what_a_described_group_is(table):
    await table.player("character add", name="Odo", hp=8, ac=5)
    joined = await table.referee("fight add", monster="vampire", count=1, description="pale stranger")
    assert joined.private
    assert not joined.earlier
    card = await table.referee.press(joined, "Reveal")
    assert "pale stranger" in card.text.lower()
    assert "Attack" in card.buttons
    assert "vampire" not in table.seen_by(table.player).lower()
