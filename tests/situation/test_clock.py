"""The same days do the same things, whichever command passed them."""

import pytest

from bot.engine import run_within
from bot.play.party.lights import burning_lights
from bot.play.party.resting import Rest
from bot.play.party.supplies import FOOD
from bot.play.situation.clock import today
from bot.play.situation.place import party_of
from bot.play.world.news import NEWS, gazette_of, news_of, world_day
from bot.rules.grid import Coord
from bot.rules.world.news import LocalNews, News
from tests.dungeon.support import press
from tests.party.support import bring_home, roster, thread_with_party


def upkeep(table):
    game = table.game()
    odo = roster(table)["Odo"]
    return odo.left, game.get(FOOD.at()).rations, burning_lights(game), [each.word for each in odo.conditions]


async def camp(table, days):
    for _ in range(days):
        table.dice.queue(1)
        await table.referee("travel", to="camp")


async def advance(table, days):
    await table.referee("world advance", days=days)


async def advance_by_the_day(table, days):
    for _ in range(days):
        await advance(table, 1)


async def skip_ahead(table, days):
    async with table.arranging() as game:
        run_within(game, Rest(today(game), today(game) + days, quietly=True))


async def wait_for_another_party(table, days):
    hawks = await thread_with_party(table, "Hawks")
    await table.referee("world advance", days=days, where=hawks)
    asked = await table.referee.choose(await table.referee("campaign party"), "Rejoin")
    await table.referee.press(asked, "Rejoin")


WAYS = [camp, advance, advance_by_the_day, skip_ahead, wait_for_another_party]


@pytest.mark.parametrize("spend", WAYS)
@pytest.mark.parametrize(
    ("hex_", "rations", "hit_points", "left"),
    [("0505", 40, 17, 40), ("0506", 40, 17, 30), ("0506", 4, 11, 0)],
)
async def test_ten_days_of_rest_are_the_same_by_any_command(table, spend, hex_, rations, hit_points, left):
    await table.referee("party", hex=hex_, rations=rations)
    await table.player("torch", kind="lantern")
    await table.player("torch", burns="real time")
    await table.player("character add", name="Ada", hp=9)
    await table.player("character set", name="Ada", hp=2)
    await table.referee("party", size=1)
    await table.referee("fight set", group="Ada", condition="stone")
    await table.referee("fight set", group="Odo", condition="blind 30")
    await spend(table, 10)
    assert today(table.game()) == 10
    assert upkeep(table) == (hit_points, left, (), [])
    statue = roster(table)["Ada"]
    assert (statue.left, [each.word for each in statue.conditions]) == (2, ["petrified"])


async def test_a_day_underground_eats_rations_and_heals_nobody(table):
    await table.referee("party", rations=0)
    table.dice.queue(*[1] * 144)
    assert "Hungry" in await table.referee("explore", turns=144)
    await table.referee("party", rations=3)
    table.dice.queue(*[1] * 144)
    await table.referee("explore", turns=144)
    assert upkeep(table)[:2] == (8, 2)


async def test_a_march_breaks_a_rest(table):
    await camp(table, 2)
    table.dice.queue(6, 1)
    await table.referee("travel", to="south")
    await camp(table, 1)
    assert upkeep(table)[0] == 9


async def test_rest_after_going_home_counts_as_in_town(table):
    await table.referee("party", hex="0506")
    await table.referee.press(await bring_home(table, 10), "Rest a week")
    assert upkeep(table)[:2] == (14, 40)


async def test_dropped_food_is_a_days(table):
    await table.referee("party", size=4, speed=1)
    await table.referee("fight add", monster="ogre", count=1)
    table.dice.queue(*[1] * 3, sides=6)
    caught = await table.referee.choose(
        await table.referee.press(await table.referee("status"), "Run the fight"), "Flee"
    )
    await table.player.press(caught, "Drop food")
    assert upkeep(table)[1] == 36


async def test_a_light_has_a_kind_and_a_length(table):
    assert "lantern.** It lasts 24 turns" in await table.player("torch", kind="lantern")
    await table.player("torch", turns=2)
    await press(table, await table.referee("dungeon enter"), "Search", 6, 1)
    assert [(each.kind, each.turns) for each in burning_lights(table.game())] == [
        ("lantern", 23),
        ("torch", 1),
    ]
    await table.player.is_refused("torch", turns=0)


async def test_a_condition_with_a_length_outlasts_its_fight_and_says_how_long_is_left(table):
    await table.referee("fight add", monster="orc", count=3)
    await table.referee("fight set", group="Odo", condition="held 4")
    await table.referee("fight set", group="Odo", condition="dizzy")
    assert "held, 3 rounds left" in await table.referee("fight round")
    await table.referee("fight end")
    sheet = await table.player("character list")
    assert ("held, 3 rounds left" in sheet, "dizzy" in sheet) == (True, False)
    await table.referee("fight add", monster="orc", count=3)
    assert "held" in await table.player.is_refused("attack")
    for _ in range(3):
        card = await table.referee("fight round")
    assert "held" not in card
    await table.referee("fight end")
    assert "held" not in await table.player("character list")


async def test_a_party_behind_the_world_moves_no_further_than_it_was_told_and_hears_only_its_own_news(table):
    hawks = await thread_with_party(table, "Hawks")
    await table.referee("party", hex="0505", where=hawks)
    await table.referee.press(await table.referee("world create"), "Add a region")
    await table.referee("world advance", days=371)
    await table.referee("world advance", days=30, where=hawks)
    assert (today(table.game(hawks)), today(table.game()), world_day(table.game())) == (30, 371, 371)
    async with table.arranging() as arranged:
        here, there = Coord(5, 5), party_of(arranged).at
        local = [
            LocalNews(40, here, "Later"),
            LocalNews(30, there, "Elsewhere"),
            LocalNews(30, here, "Heard"),
        ]
        arranged.save(NEWS, News(local=tuple(local)))
    gazette = gazette_of(game := table.game(hawks), news_of(game))
    assert (gazette.date, gazette.lines) == ("day 31 of spring, year 1", ("Heard",))
