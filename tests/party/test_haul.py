"""Loot, going home and rest."""

import pytest

from bot.play.party.haul import haul_of
from bot.play.situation.clock import today
from bot.play.world.news import world_day
from bot.rules.treasure.hoards import Hoard
from bot.rules.wounds import regained_in
from tests.books.test_holders import from_a_castle
from tests.lairs.scenes import arrange
from tests.party.support import bring_home, roster


@pytest.fixture
async def company(table):
    await table.player("character add", name="Odo", hp=7, **{"class": "fighter"})
    await table.player("character add", name="Ada", hp=4, **{"class": "thief"})
    await table.player("character add", name="Tom", hireling=True)


def experience(table):
    return {name: each.experience for name, each in roster(table).items()}


async def of_a_room(table):
    await table.referee("stock room", room="1", monster="orc", points=7)
    found = await table.referee("room set", room="1", treasure="1,200 gp and a crown")
    return await table.referee.press(found, "Record result", killed="all")


async def of_a_lair(table):
    await arrange(table)
    return await table.referee("lair show", lair="trolls")


async def of_a_castle(table):
    met = await from_a_castle(table)
    return await table.referee.press(met, "Record result", killed="all")


async def of_a_roll(table):
    return await table.referee("treasure", type="H")


@pytest.mark.parametrize("treasure", [of_a_room, of_a_lair, of_a_castle, of_a_roll])
async def test_loot_goes_in_with_one_press_and_only_once(table, treasure):
    found = await treasure(table)
    before = table.snapshot()
    await table.referee.press(found, "Loot")
    haul = haul_of(table.game())
    assert haul.gold
    await table.referee.press(found, "Loot")
    assert haul_of(table.game()) == haul
    await table.referee.undo()
    assert table.snapshot() == before


async def test_players_see_the_haul_but_not_what_its_magic_is(table):
    await arrange(table, {"hoard": Hoard(gold=50, value=50, magic=("a cursed sword",))})
    await table.referee.press(await table.referee("lair show", lair="trolls"), "Loot")
    assert "unknown item" in await table.player("haul")
    await table.player.is_refused("haul", add="1,000 gp")
    await table.referee.press(await table.referee("haul"), "Go home")
    assert "cursed" not in table.seen_by(table.player)
    assert "cursed" in table.seen_by(table.referee)


async def test_shares_add_up_and_undo_takes_them_back(table, company):
    panel = await table.referee("haul", add="1,001 gp")
    before = table.snapshot()
    await table.referee.press(panel, "Go home")
    assert experience(table) == {"Ada": 401, "Odo": 400, "Tom": 200}
    assert haul_of(table.game()).gold == 0
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_second_go_home_banks_nothing_even_of_a_later_haul(table, company):
    first, second = await table.referee("haul", add="500"), await table.referee("haul")
    await table.referee.press(first, "Go home")
    await table.referee("haul", add="70 gp")
    before = table.snapshot()
    for panel in (first, second):
        assert (await table.referee.press(panel, "Go home")).private
    assert table.snapshot() == before


async def test_the_living_start_ticked_and_the_referee_can_change_that(table, company):
    await table.player("character set", name="Ada", dead=True)
    panel = await table.referee("haul", add="300 gp")
    assert "No share for Ada" in panel
    panel = await table.referee.press(panel, "Who shares", **{"sharing#0": ["Ada", "Odo"]})
    await table.referee.press(panel, "Go home")
    assert experience(table) == {"Ada": 150, "Odo": 150, "Tom": 0}


async def test_a_level_is_earned_and_its_hit_points_are_rolled_once(table, company):
    home = await bring_home(table, 7_500)
    ada, odo, _ = roster(table).values()
    assert [(each.level, each.experience) for each in (ada, odo)] == [(2, 2_399), (2, 3_000)]
    assert "601 XP lost" in home
    other = await table.add_person("Bran")
    assert (await other.press(home, "Roll hit points")).private
    table.dice.queue(3, 5)
    await table.player.press(home, "Roll hit points")
    assert (await table.player.press(home, "Roll hit points")).private
    assert [each.hit_points for each in roster(table).values()] == [7, 11, None]


async def test_nobody_goes_home_in_a_fight_or_unasked_from_afar(table):
    await table.referee("campaign settings", option="people", value="none")
    await table.referee("party", hex="0505", size=4)
    await table.referee("fight add", monster="orc", count=3)
    await table.referee("fight set", group="orcs", score=12)
    await table.referee("fight hit", group="orcs", kills=2)
    assert "fight" in await bring_home(table, 402)
    await table.referee("fight end")
    asked = await table.referee.press(await table.referee("haul"), "Go home")
    assert (asked.private, haul_of(table.game()).gold) == (True, 402)
    await table.referee.press(asked, "Go home")
    assert "100 gp each for 4, and 2 over" in table.seen_by(table.player)
    assert "Overcame 2 orcs" in table.seen_by(table.player)


async def test_a_rest_offers_to_end_a_fight_first(table, company):
    home = await bring_home(table, 10)
    await table.referee("fight add", monster="orc", count=3)
    asked = await table.referee.press(home, "Rest a week")
    assert today(table.game()) == 0
    await table.referee.press(asked, "End fight")
    assert today(table.game()) == 7


async def test_rest_moves_the_date_heals_and_brings_the_world_up_once(table, company):
    await table.player("character set", name="Odo", hp=1)
    home = await bring_home(table, 10)
    await table.referee.press(home, "Rest a week")
    game = table.game()
    assert (today(game), world_day(game)) == (7, 7)
    assert roster(table)["Odo"].lost == 6 - regained_in(7, game.book) < 6
    assert (await table.referee.press(home, "Rest a month")).private
    assert today(table.game()) == 7


@pytest.mark.parametrize("words", ["-301 gp", "0", "4 cp"])
async def test_the_haul_refuses_what_would_add_nothing_or_overdraw_it(table, words):
    await table.referee("haul", add="300 gp")
    await table.referee.is_refused("haul", add=words)


async def test_a_thing_can_be_dropped(table):
    await table.referee("haul", add="a rope")
    await table.referee.choose(await table.referee("haul", add="a silver key"), "rope")
    assert [each.name for each in haul_of(table.game()).things] == ["a silver key"]
