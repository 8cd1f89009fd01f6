"""Nobody is held up for ever, and nobody is walked to their death by post."""

import pytest
from msgspec.structs import replace

from bot.play.party import haul_of, save_character, save_haul
from bot.play.party.shares import pay_off
from bot.play.situation.clock import today
from bot.rules.party.haul import Haul
from tests.party.support import roster, things_of
from tests.players.support import card
from tests.referee import support
from tests.referee.support import along, fight, in_a_long_fight, place, press, under_the_bot, waiting

HOURS = 3600


async def two_in_the_cellar(table, *, by_post=False):
    await under_the_bot(table, hit_points=900)
    if by_post:
        await table.referee("campaign settings", option="play-by-post", value="on")
    await support.clear_the_level(table)
    return await support.with_bram(table, hit_points=900)


async def miss_a_round(table):
    await press(table, "Attack")
    await table.wait(61)
    return await press(table, "Go on without them")


def pinged(table, said):
    return set(table.env.backend.get_message(table.channel.id, said.message.id).allowed_mentions.users)


async def test_the_round_waits_for_everyone_and_for_a_minute(table):
    bram = await two_in_the_cellar(table)
    await in_a_long_fight(table)
    assert "your own Odo" in await press(table, "Go on without them")
    await press(table, "Attack")
    assert "waits for Ulf" in await press(table, "Attack")
    assert "seconds more" in await press(table, "Go on without them")
    assert (fight(table).round, waiting(table)) == (1, ["Ulf"])
    await press(table, "Attack", by=bram)
    assert (fight(table).round, waiting(table)) == (2, ["Odo", "Ulf"])


async def test_the_absent_attack_and_after_two_rounds_are_not_waited_for_until_they_press(table):
    bram = await two_in_the_cellar(table)
    await in_a_long_fight(table)
    things = things_of(table, "Ulf")
    assert "Ulf" in (await miss_a_round(table)).verdict
    await miss_a_round(table)
    await press(table, "Attack")
    assert (fight(table).round, things_of(table, "Ulf")) == (4, things)
    await press(table, "Attack", by=bram)
    await press(table, "Attack")
    await press(table, "Attack")
    assert (fight(table).round, waiting(table)) == (5, ["Ulf"])


async def test_whoever_is_absent_for_three_fights_flees_with_the_party_and_goes_home_with_their_share(table):
    bram = await two_in_the_cellar(table)
    async with table.arranging() as game:
        save_haul(game, Haul(100))
    await in_a_long_fight(table)
    for number in range(3):
        assert along(table) == ["Odo", "Ulf"]
        await (miss_a_round(table) if number < 2 else press(table, "Attack"))
        await press(table, "Flee")
        if number < 2:
            await press(table, "East door", *support.NO_SURPRISE, *support.PARTY_FIRST)
    ulf = roster(table)["Ulf"]
    assert (along(table), ulf.gold, haul_of(table.game()).gold) == (["Odo"], 50, 50)
    assert ulf.experience >= 50
    await bram("play")
    assert along(table) == ["Odo", "Ulf"]


async def test_the_seats_holder_sends_a_player_to_town_and_bars_their_presses(table):
    bram = await two_in_the_cellar(table)
    assert not (await press(table, "The seat", by=bram)).moves
    await table.referee.choose(await press(table, "The seat", by=table.referee), "Send Ulf to town")
    assert along(table) == ["Odo"]
    await bram("play")
    await table.referee.choose(await press(table, "The seat", by=table.referee), "Bar Ulf's player")
    assert "barred" in await bram.is_refused("play")
    assert "barred" in await bram.is_refused("character roll")
    await table.referee.choose(await press(table, "The seat", by=table.referee), "Let Ulf's player back")
    await bram("play")
    assert along(table) == ["Odo", "Ulf"]


async def test_by_post_a_second_move_running_needs_anothers_press_or_twelve_hours(table):
    bram = await two_in_the_cellar(table, by_post=True)
    moved = await press(table, "East door")
    proposed = await table.player.choose(moved, "West door")
    assert (place(table), proposed.private, pinged(table, proposed)) == ("2", False, {bram.id})
    assert (await table.player.press(proposed, proposed.buttons[0])).private
    await bram.press(proposed, proposed.buttons[0])
    assert place(table) == "1"
    await press(table, "Search")
    await table.wait(12 * HOURS)
    await table.player.choose(card(table), "East door")
    assert place(table) == "2"


async def test_by_post_a_fight_needs_a_second_word_and_each_round_pings_and_waits_twelve_hours(table):
    bram = await two_in_the_cellar(table, by_post=True)
    await support.put(table, "2", "orc", 12)
    met = await press(table, "East door", *support.NO_SURPRISE, *support.UNCERTAIN, by=bram)
    assert "second player" in await table.player.is_refused("attack")
    proposed = await table.player.press(met, "Fight")
    assert fight(table) is None
    table.dice.queue(*support.PARTY_FIRST)
    begun = await bram.press(proposed, "Fight")
    assert pinged(table, begun) == {table.player.id}
    await press(table, "Attack", 1)
    await table.wait(11 * HOURS)
    assert "more to act" in await press(table, "Go on without them")
    await table.wait(HOURS)
    assert pinged(table, await press(table, "Go on without them", 1)) == {bram.id}
    assert fight(table).round == 2


async def test_by_post_a_fight_that_nobody_answers_can_be_started_after_twelve_hours(table):
    await two_in_the_cellar(table, by_post=True)
    met = await support.walk_into(table, "orc", 12, *support.NO_SURPRISE, *support.UNCERTAIN)
    await table.wait(13 * HOURS)
    proposed = await table.player.press(met, "Fight")
    assert fight(table) is None
    await table.wait(12 * HOURS)
    await table.player.press(proposed, "Fight")
    assert fight(table).in_sight


async def test_by_post_one_player_cannot_rest_the_weeks_away(fresh_table):
    table = fresh_table
    await support.from_nothing(table)
    await table.player("campaign settings", option="play-by-post", value="on")
    bram = await table.add_person("Bram")
    town = await bram("play")
    for _ in range(2):
        said = await table.player.press(await table.player.press(town, "Inn"), "Rest a week")
    assert (today(table.game()), "proposes" in said) == (7, True)
    await bram.press(said, said.buttons[0])
    assert today(table.game()) == 14


async def test_a_new_character_on_the_card_is_for_whoever_has_lost_one(table):
    bram = await two_in_the_cellar(table)
    async with table.arranging() as game:
        save_character(game, replace(roster(table)["Ulf"], dead=True))
    await table.player("play")
    assert "still have yours" in await press(table, "Roll a new character")
    await press(table, "Roll a new character", by=bram)
    assert len(along(table)) == 2


@pytest.mark.parametrize("odd_pieces", [0, 1])
async def test_what_one_who_leaves_takes_of_an_odd_award_is_what_the_haul_loses(table, odd_pieces):
    await two_in_the_cellar(table)
    async with table.arranging() as game:
        save_haul(game, Haul(experience=11, odd_pieces=odd_pieces))
        (share,) = pay_off(game, [roster(table)["Ulf"].id])
    assert share.for_deeds + haul_of(table.game()).experience == 11
    assert roster(table)["Ulf"].experience == share.for_deeds
