"""Weather, rations and what a journey passes."""

from itertools import pairwise

import pytest

from bot.play.party.supplies import FOOD
from bot.play.situation.clock import days_passed, pass_time
from bot.rules.colour.country import WEATHERS, weather_on
from bot.rules.party.haul import Food, after_days
from tests.atlas.maps import import_map
from tests.support.dice import exact_odds

QUIET = 1


@pytest.fixture
async def road(table):
    await import_map(table, '0501 grass\n0502 grass village "Ashby"\n0503 grass\n0504 grass')
    await table.referee("party", hex="0501", size=4)
    table.dice.queue(*[QUIET] * 40, sides=20)
    return table


def test_weather_suits_the_season_and_mostly_follows_from_the_day_before(book):
    days = [weather_on(day, 7, book) for day in range(360)]
    assert [each.season for each in days[::90]] == ["spring", "summer", "autumn", "winter"]
    steps = [book[WEATHERS][each.season].index(each) for each in days]
    assert sum(abs(one - other) <= 1 for one, other in pairwise(steps)) > 260
    assert 0 < sum(each.slows for each in days) < 60


@pytest.mark.parametrize(("setting", "slowed"), [("told", False), ("slows", True)])
async def test_a_storm_halves_travel_only_if_asked(road, book, setting, slowed):
    storm = next(day for day in range(360) if all(weather_on(day + n, 0, book).slows for n in (0, 1)))
    async with road.arranging() as game:
        pass_time(game, storm, "search")
    await road.referee("campaign settings", option="weather", value=setting)
    said = await road.referee("travel", to="s")
    assert days_passed(road.game()) == storm + 1 + slowed
    assert weather_on(storm + 1 + slowed, 0, book).weather in await road.referee.press(said, "Reveal")


async def test_a_journey_tells_of_the_village_on_the_way_and_counts_no_food_until_given_some(road):
    told = await road.referee.press(await road.referee("travel", to="0503"), "Reveal")
    assert ("passes Ashby" in told, "ration" in told, road.game().get(FOOD.at())) == (True, False, None)


async def test_rations_run_out_and_hunger_is_reported(road):
    await road.referee("party", rations=6)
    road.dice.queue(6, 6, 6, sides=6)
    said = await road.referee("travel", to="0504")
    assert road.game().get(FOOD.at()) == Food(0, hungry=2)
    assert "hungry for 2 days" in await road.player("status")
    road.dice.queue(6, 1, *[2] * 6, sides=6)
    await road.referee.press(said, "Hunt")
    assert road.game().get(FOOD.at()) == Food(8)


def test_foraging_feeds_a_few_one_day_in_six(book):
    odds = exact_odds(lambda dice: after_days(Food(9), 1, 1, book, dice, forages=True, hunts=False)[1])
    assert (odds[0] * 6, odds[6] * 36) == (5, 1)


async def test_ordinary_folk_pass_now_and_then_but_only_where_people_live(road):
    passed = dict.fromkeys(("0501", "0502"), 0)
    for hex_ in [*passed] * 36:
        passed[hex_] += "Reveal" in (await road.referee("encounter", hex=hex_, roll=QUIET)).buttons
    assert passed["0501"] == 0
    assert 1 <= passed["0502"] <= 14
