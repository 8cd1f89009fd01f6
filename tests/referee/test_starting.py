"""/play, and who is going."""

import pytest

from bot.play.dungeon import room_here
from tests.party.support import give_character, roster
from tests.players.support import card, in_the_cellar
from tests.referee import support
from tests.referee.support import along, fight, from_nothing, in_a_long_fight, place, press, under_the_bot


async def test_one_command_and_one_press_give_a_world_a_character_and_a_towns_card(fresh_table):
    table = fresh_table
    offer = await table.player("play")
    assert (offer.private, table.snapshot()) == (True, {})
    begun = await table.player.press(offer, "Let the bot referee")
    game = table.game()
    assert (game.bot_referees, game.referees, place(table)) == (True, (table.player.id,), "town")
    assert [each.player for each in roster(table).values()] == [table.player.id]
    assert (begun.private, len(begun.attachments)) == (False, 1)
    assert {"Fill the party", "Jobs", "Enter the dungeon"} <= set(begun.buttons)
    assert "Referee" not in begun.moves


async def test_fill_the_party_gives_four_characters_and_two_hirelings_once(fresh_table):
    table = fresh_table
    begun = await from_nothing(table)
    (first,) = roster(table).values()
    filled = await table.player.press(begun, "Fill the party")
    party = roster(table).values()
    assert sorted(each.hireling for each in party) == [False] * 4 + [True] * 2
    assert all(each.kept and each.player == table.player.id for each in party)
    assert (roster(table)[first.name].gold, "Fill the party" in filled.moves) == (first.gold, False)
    assert f"**{first.name}**" in await table.player.press(filled, "Sheet")
    assert (await table.player.press(begun, "Fill the party")).private
    await table.player.is_refused("character roll")
    assert len(roster(table)) == 6


async def test_a_friend_types_play_and_is_in_and_a_second_play_rolls_nobody(fresh_table):
    table = fresh_table
    await from_nothing(table)
    bram = await table.add_person("Bram")
    assert "Fill the party" not in (await bram("play")).moves
    said = await bram("play")
    assert len(along(table)) == 2
    assert all(name in said for name in along(table))


async def test_two_who_let_the_bot_referee_at_once_share_one_world(fresh_table):
    table = fresh_table
    offers = [await each("play") for each in (table.player, table.referee)]
    for person, offer in zip((table.player, table.referee), offers, strict=True):
        await person.press(offer, "Let the bot referee")
    assert (table.game().referees, len(along(table))) == ((table.player.id,), 2)
    assert sum(key.startswith("town/") for key in table.snapshot()) == 1


async def test_join_takes_a_player_off_the_list_and_puts_them_on_again(fresh_table):
    table = fresh_table
    await from_nothing(table)
    (first,), bram = along(table), await table.add_person("Bram")
    await bram("play")
    await press(table, "Join", by=bram)
    assert along(table) == [first]
    assert "not going" in await press(table, "Enter the dungeon", by=bram)
    await press(table, "Join", by=bram)
    assert len(along(table)) == 2


async def test_at_most_eight_go(fresh_table):
    table = fresh_table
    await from_nothing(table)
    for number in range(8):
        last = await table.add_person(f"Friend {number}")
        await last("play")
    assert (len(along(table)), len(roster(table))) == (8, 9)
    assert "the party is full" in await last("play")
    await press(table, "Join")
    await last("play")
    assert table.player.id not in {roster(table)[name].player for name in along(table)}
    assert len(along(table)) == 8


async def test_a_newcomer_arrives_at_the_next_place_with_no_monsters(table):
    await under_the_bot(table, hit_points=200)
    await in_a_long_fight(table)
    bram = await table.add_person("Bram")
    assert "sets out to join" in await bram("play")
    assert along(table) == ["Odo"]
    assert "on the way" in await press(table, "Attack", by=bram)
    await press(table, "Flee")
    assert (fight(table).in_sight, len(along(table))) == ([], 2)


async def test_under_a_person_play_shows_the_card_and_asks_before_it_rolls(table):
    await in_the_cellar(table)
    bram = await table.add_person("Bram")
    said = await bram("play")
    assert (said.private, "Puddle 1." in said, list(roster(table))) == (True, True, ["Odo"])
    assert "Let the bot referee" not in said.moves
    await bram.press(said, "Roll a character")
    assert len(roster(table)) == 2
    assert "Roll a character" not in (await table.player("play")).moves


async def test_after_a_month_and_a_restart_play_opens_with_three_lines_and_the_fight_goes_on(table):
    await under_the_bot(table, hit_points=200)
    await in_a_long_fight(table)
    assert "Welcome back" not in await table.player("play")
    before = table.snapshot()
    await table.wait(30 * 24 * 3600)
    await table.restart()
    said = await table.player("play")
    assert said.text.splitlines()[3].startswith("**Round 1")
    assert (said.verdict.startswith("**Welcome back"), table.snapshot()) == (True, before)
    await press(table, "Attack")
    assert fight(table).round == 2


async def test_it_plays_in_a_direct_message(fresh_table):
    person = fresh_table.player
    begun = await person.press(await person.in_private("play"), "Let the bot referee")
    entered = await person.press(begun, "Enter the dungeon")
    assert "Fight" in entered.buttons
    assert "Look all the same" in (await person.in_private("room list")).buttons


async def test_someone_whose_character_is_in_town_cannot_reach_the_party(table):
    await under_the_bot(table)
    bram = await table.add_person("Bram")
    await give_character(bram, "Ulf", "cleric", "rope", level=2, away="town")
    assert "in town" in await bram.is_refused("cast", spell="cure light wounds", target="Odo")
    gifts = await bram.press(await bram("character show"), "Give")
    assert "in town" in await bram.choose(gifts, "Rope")
    assert card(table).text.count("Ulf") == 0


async def test_a_thread_has_a_game_of_its_own_or_points_to_its_channels(fresh_table):
    table = fresh_table
    own, aside = await table.add_thread("ours"), await table.add_thread("chat")
    begun = await table.player.press(await table.player("play", where=own), "Let the bot referee")
    assert (
        "Fight" in (await table.player.press(begun, "Enter the dungeon")).buttons,
        table.snapshot(),
    ) == (True, {})
    await from_nothing(table)
    assert f"<#{table.channel.id}>" in await table.player.is_refused("play", where=aside)
    assert not (await table.player("roll", dice="d6", where=aside)).private


@pytest.mark.parametrize(("has_bot", "sentries"), [(True, 3), (False, 0)])
async def test_only_under_the_bot_are_there_sentries_at_the_home_dungeons_door(
    fresh_table, has_bot, sentries
):
    table = fresh_table
    await support.from_nothing(table)
    await press(table, "Fill the party")
    if not has_bot:
        await table.player("campaign settings", option="referee", value="person")
        await table.player("dungeon enter")
    else:
        await press(table, "Enter the dungeon")
    assert room_here(table.game()).head_count == sentries
