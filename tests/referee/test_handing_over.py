"""The table goes to the bot, to a person and back."""

from bot.play.fight import PLAY_BY_POST
from bot.play.party.haul import haul_of
from bot.play.situation import party_of
from bot.play.situation.place import situation_of
from tests.party.support import give_character, roster, thread_with_party
from tests.players.support import card, in_the_cellar
from tests.referee import support
from tests.referee.support import along, fight, hand_over, place, press, under_the_bot, waiting


async def test_mid_fight_to_a_person_and_back(table):
    await under_the_bot(table, hit_points=200)
    await support.in_a_long_fight(table)
    await table.referee("campaign settings", option="referee", value="person")
    assert "Referee" in card(table).buttons
    await table.referee("character remove", name="Holder")
    await press(table, "Attack")
    assert (fight(table).round, waiting(table)) == (1, [])
    await hand_over(table)
    assert (fight(table).round, waiting(table), "Referee" in card(table).moves) == (2, ["Odo"], False)


async def test_the_seat_offers_to_referee_and_the_players_keep_their_card(fresh_table):
    table = fresh_table
    await support.from_nothing(table)
    panel = await table.player.press(await press(table, "The seat"), "Referee it myself")
    assert (panel.private, table.game().bot_referees, table.game().reveals_at_once) == (True, False, True)
    assert "Referee" in card(table).buttons
    assert (await table.player("lair list", hex=str(party_of(table.game()).at))).private


async def test_a_typed_in_character_keeps_their_sheet_here_or_stays_in_town(table):
    await in_the_cellar(table)
    bram, dara = await table.add_person("Bram"), await table.add_person("Dara")
    await bram("character add", name="Ulf", level=3, hp=14, **{"class": "fighter"})
    await dara("character add", name="Wat")
    await hand_over(table)
    assert along(table) == ["Odo"]
    await press(table, "Keep my sheet here", by=bram)
    assert (along(table), roster(table)["Ulf"].level, roster(table)["Ulf"].hit_points) == (
        ["Odo", "Ulf"],
        3,
        14,
    )
    assert "Keep my sheet here" in (await dara("play")).buttons
    await table.referee("campaign settings", option="referee", value="person")
    assert along(table) == ["Holder", "Odo", "Ulf", "Wat"]


async def test_a_fight_whose_party_is_all_on_paper_waits_for_them(table):
    await table.player("character add", name="Odo", level=3, hp=14, ac=4, **{"class": "fighter"})
    await table.referee("fight add", monster="zombie", count=6)
    await hand_over(table)
    assert (along(table), fight(table).round) == ([], 1)
    await press(table, "Keep my sheet here")
    assert waiting(table) == ["Odo"]
    await press(table, "Flee")
    assert place(table) == "town"  # of the world that it then needed


async def test_monsters_in_hiding_come_into_a_fight_that_is_on_and_otherwise_stay_where_they_were(table):
    await in_the_cellar(table, hit_points=200)
    await table.referee("fight add", monster="troll", count=1, hidden=True)
    await hand_over(table)
    assert (fight(table), "troll" in table.seen_by(table.player)) == (None, False)
    await table.referee("campaign settings", option="referee", value="person")
    await table.referee("fight add", monster="orc", count=6)
    await table.referee("fight add", monster="ogre", count=1, hidden=True)
    await table.referee("campaign settings", option="referee", value="bot")
    assert [each.creature.name for each in fight(table).in_sight] == ["orc", "ogre"]


async def test_a_party_that_was_put_in_a_room_by_hand_walks_on_from_it(table):
    await give_character(table.player, "Odo")
    await table.referee("stock level", level=1, rooms=3)
    await table.referee("room clear", room="2")
    await table.referee.press(await table.referee("room show", room="2"), "Reveal")
    await hand_over(table)
    assert (place(table), "Go home" in card(table).moves) == ("2", True)


async def test_an_export_of_the_bots_campaign_opens_under_the_bot(table):
    await under_the_bot(table)
    shown = await table.referee.press(await table.referee("campaign export"), "Look all the same")
    other = await table.add_channel("other")
    await table.referee("campaign start", where=other)
    await table.referee("campaign import", file=("campaign.json", await shown.file()), where=other)
    assert "Puddle 1." in await table.player("play", where=other)


async def test_a_person_too_can_start_a_lost_party_again_and_undo_that(table):
    await in_the_cellar(table)
    await table.referee("haul", add="300 gp")
    await table.referee("character set", name="Odo", dead=True)
    assert "Start again in town" not in (await table.player("status")).moves
    before = table.snapshot()
    await table.referee.press(await table.referee("status"), "Start again in town")
    assert (place(table), haul_of(table.game()).gold) == ("town", 0)
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_second_party_is_refereed_in_its_own_thread_and_leaves_the_first_alone(table):
    await in_the_cellar(table)
    thread, bram = await thread_with_party(table, "Hawks"), await table.add_person("Bram")
    await hand_over(table)
    first = roster(table), situation_of(table.game())
    said = await bram("play", where=thread)
    assert (said.private, [each.player for each in roster(table, thread).values()]) == (False, [bram.id])
    assert {"Go home", "Jobs"} & set(said.moves)
    assert (roster(table), situation_of(table.game())) == first


async def test_the_seats_button_for_play_by_post_is_answered_once_and_in_public(table):
    await table.referee("campaign settings", option="referee", value="bot")
    seat = await table.referee.press(await table.referee("play"), "The seat")
    said = await table.referee.press(seat, "Play by post")
    assert (said.private, said.earlier, table.game().is_on(PLAY_BY_POST)) == (False, [], True)
