"""An evening alone, and one of four players, in a channel that has no referee."""

from bot.play.fight.state import PLAY_BY_POST
from bot.play.party import living, roster_of
from bot.play.party.belongings import supply_of
from bot.play.situation import situation_of, stored_fight
from tests.evenings.support import Evening

HOURS = 3600


async def test_one_player_types_one_command_for_two_trips_with_a_death_and_a_restart(fresh_table):
    table, player = fresh_table, fresh_table.player
    evening = Evening(table, player)
    await evening.press(player, "Let the bot referee", await evening.type(player, "play"))

    def is_home():
        return "party comes home" in evening.card

    await evening.lead_until(lambda: is_home() and any(each.dead for each in roster_of(table.game())))
    assert {"Take the job", "All attack", "Go home"} <= set(evening.labels)

    torches = supply_of(table.game(), "torch")
    await evening.press(player, "6 torches · 1 gp", await evening.press(player, "Shop"))
    assert supply_of(table.game(), "torch") == torches + 6

    before = table.snapshot()
    await table.wait(24 * HOURS)
    await table.restart()
    assert table.snapshot() == before
    await evening.lead_until(lambda: evening.is_fighting)
    await evening.lead_until(is_home)
    assert situation_of(table.game()).place == "town"
    assert any(each.experience for each in living(table.game()))
    assert evening.typed == {player: 1}


async def test_of_four_players_one_comes_late_one_leaves_mid_fight_and_it_goes_on_by_post(fresh_table):
    table, cleo = fresh_table, fresh_table.player
    bram, dara, finn = [await table.add_person(name) for name in ("Bram", "Dara", "Finn")]
    evening = Evening(table, cleo, bram, dara)
    await evening.press(cleo, "Let the bot referee", await evening.type(cleo, "play"))
    for player in (bram, dara):
        await evening.type(player, "play")

    def along():
        return {each.player for each in living(table.game()) if not each.hireling}

    await evening.lead_until(lambda: situation_of(table.game()).visit)
    await evening.type(finn, "play")
    await evening.lead_until(lambda: finn.id in along())
    evening.players.append(finn)

    await evening.lead_until(lambda: evening.is_fighting)
    evening.players.remove(bram)
    left_in = stored_fight(table.game())
    await evening.fight_a_round()
    assert stored_fight(table.game()).round == left_in.round
    await table.wait(61)
    await evening.press(dara, "Go on without them")
    assert not evening.is_fighting or stored_fight(table.game()).round > left_in.round

    await evening.press(cleo, "Play by post", await evening.press(cleo, "The seat"))
    assert table.game().is_on(PLAY_BY_POST)

    evening.seen, evening.pause = evening.card, 5 * HOURS
    await table.restart()
    await evening.lead_until(lambda: " proposes" in evening.told and "party comes home" in evening.card)
    assert situation_of(table.game()).place == "town"
    assert "Not waited for" in evening.told
    assert evening.typed == dict.fromkeys((cleo, bram, dara, finn), 1)
