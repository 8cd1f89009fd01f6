import pytest

from bot.play.atlas.documents import LAIRS
from bot.play.situation.place import party_of
from tests.atlas.maps import assert_rivers_join, import_map, position, stored, whole_map

VALE = """
0501 grass
0502 forest "Owl Wood"
0503 mountain
0504 grass village "Ashford"
0505 water
0506 grass
0604 grass
0605 grass
0606 grass
0502-0503-0504-0505 river
"""
QUIET = 1  # on the d20 of the encounter matrix


@pytest.fixture
async def vale(table):
    await import_map(table, VALE)
    await table.referee("party", hex="0501")
    return table


async def choose(table, option, value, **where):
    await table.referee("campaign settings", option=option, value=value, **where)


async def test_a_journey_needs_no_preparation(table):
    await choose(table, "people", "none")
    table.dice.queue(7, 1, QUIET)
    said = await table.referee("travel", to="ne")
    assert said.private
    assert said.verdict == "**The party reaches 5150, woods. No encounter.**"
    assert "2 days on foot · now day 3 of spring, year 1" in said
    assert [hex_.revealed for hex_ in whole_map(table).values()] == [True, True]


async def test_going_to_a_named_hex_moves_the_date_and_can_be_undone(vale):
    before = vale.snapshot()
    vale.dice.queue(QUIET, QUIET, QUIET, sides=20)
    said = await vale.referee("travel", to="ashford", mode="mounted")
    assert position(vale) == ("0504", 3)
    assert "By way of Owl Wood (0502), woods with a river; 0503" in said
    assert "The village of Ashford." in await vale.player("status")
    await vale.referee("undo")
    assert vale.snapshot() == before


async def test_an_encounter_stops_the_party_and_go_on_finishes_the_journey(vale):
    vale.dice.queue(20, sides=20)
    met = await vale.referee("travel", to="0504")
    assert position(vale) == ("0502", 2)
    assert "yards away" in met.verdict
    assert {"Reveal", "Start fight", "Evade", "Go on", "Camp", "Search"} <= set(met.moves)
    assert not stored(vale, "0503").revealed
    seen = await vale.referee.press(met, "Reveal")
    assert "yards away" in seen.verdict
    assert "Morale" not in seen
    await vale.restart()
    vale.dice.queue(QUIET, QUIET, QUIET, sides=20)
    camped = await vale.referee.press(met, "Camp")
    assert position(vale) == ("0502", 3)
    await vale.referee.press(camped, "Go on")
    assert position(vale) == ("0504", 7)
    assert "has moved since" in await vale.referee.press(met, "Go on")
    assert position(vale) == ("0504", 7)


async def test_a_reroll_takes_back_the_journey_and_its_lair(vale):
    vale.dice.queue(20, sides=20)
    met = await vale.referee("travel", to="2 s")
    vale.dice.queue(QUIET, QUIET, sides=20)
    await vale.referee.press(met, "Reroll")
    assert position(vale) == ("0503", 5)
    assert not vale.game().all(LAIRS.at())


async def test_a_boat_makes_three_hexes_a_day_and_the_mode_is_remembered(vale):
    await vale.referee("party", hex="0502")
    vale.dice.queue(13, 13, 13, sides=20)  # nothing on a river, though in the mountains it would be
    said = await vale.referee("travel", to="s", mode="boat")
    assert "⅓ day by boat" in said
    await vale.referee.press(await vale.referee.press(said, "Go on"), "Go on")
    assert position(vale) == ("0505", 1)
    assert "mode:foot" in await vale.referee.is_refused("travel", to="s")


async def test_a_boat_needs_no_map_and_go_on_follows_the_river(table):
    await table.referee("hex set", hex="2020", terrain="hills")
    await table.referee("party", hex="2020")
    assert "/hex set" in await table.referee.is_refused("travel", to="s", mode="boat")
    await table.referee("hex set", river=True)
    table.dice.queue(*[7] * 4, sides=10)  # open ground, where a river runs on
    table.dice.queue(*[QUIET] * 4, sides=20)
    said = await table.referee("travel", to="s", mode="boat")
    for _ in range(3):
        assert "The river runs" in said
        said = await table.referee.press(said, "Go on")
    hexes = whole_map(table)
    assert [hex_.river for hex_ in hexes.values()] == [True] * 5
    assert_rivers_join(hexes)


async def test_walkers_go_round_a_lake(vale):
    await vale.referee("party", hex="0504")
    assert "mode:boat" in await vale.referee.is_refused("travel", to="south")
    await import_map(vale, "0404 water\n0405 water")
    vale.dice.queue(QUIET, QUIET, QUIET, sides=20)
    said = await vale.referee("travel", to="0506")
    assert "By way of 0604, open country; 0605, open country." in said
    await vale.referee.choose(said, "North-east")
    assert position(vale) == ("0605", 4)


async def test_smaller_hexes_take_less_time(vale):
    await choose(vale, "hex-miles", "6")
    assert "1.2 days on foot" in await vale.referee("travel", to="s")


async def test_checks_by_the_day_can_stop_the_party_part_way_across_a_hex(vale):
    await choose(vale, "travel-checks", "day")
    await vale.referee("party", hex="0502")
    vale.dice.queue(QUIET, 11, sides=20)
    met = await vale.referee("travel", to="s")
    assert position(vale) == ("0503", 2)
    assert "1 day more to cross this hex" in met
    vale.dice.queue(QUIET, sides=20)
    await vale.referee.press(met, "Go on")
    assert position(vale) == ("0503", 3)
    assert "No check until the day ends" in await vale.referee("travel", to="s", mode="mounted")


async def test_a_search_takes_a_day_and_finds_a_lair_once_revealed(vale):
    await vale.referee("lair add", monster="troll")
    vale.dice.queue(QUIET, sides=20)
    vale.dice.queue(*[1] * 200, sides=6)
    said = await vale.referee("travel", to="search")
    assert "finds a lair" in said.verdict
    assert position(vale) == ("0501", 1)
    await vale.referee.press(said, "Reveal")
    assert sum(lair.found for lair in vale.game().all(LAIRS.at())) == 1


async def test_at_the_edge_of_an_imported_map_the_referee_is_asked(vale):
    await vale.referee("party", hex="0605")
    vale.dice.queue(QUIET, QUIET, sides=20)
    stopped = await vale.referee("travel", to="2 south")
    asked = await vale.referee.press(stopped, "Go on")
    assert "0607 is not on your map" in asked
    assert position(vale) == ("0606", 1)
    assert "reaches 0607, desert" in await vale.referee.press(asked, "Desert")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"to": "sideways"}, "A direction works too"),
        ({"to": "s", "mode": "boat"}, "A boat needs water"),
        ({"to": "0606", "mode": "boat"}, "A boat needs water"),
        ({"to": "0505"}, "no way over land"),
        ({"to": "0501"}, "already"),
        ({"to": "2 n"}, "numbers end at 0500"),
        ({"to": "9999"}, "at most 25"),
    ],
)
async def test_a_bad_journey_moves_nobody(vale, options, cause):
    assert cause in await vale.referee.is_refused("travel", **options)


async def test_only_the_referee_is_offered_the_ground_ahead(vale):
    assert await vale.referee.suggestions("travel", "to", "se") == ["south-east", "search"]
    assert await vale.referee.suggestions("travel", "to", "ash") == ["0504"]
    assert await vale.player.suggestions("travel", "to", "") == []


async def go_south(table, where, woods, *dice):
    """From open ground into the only woods near. Gives all that a player can then see."""
    await import_map(table, "0505 grass village\n0506 hill\n0605 hill", where=where)
    await table.referee("hex set", hex=woods, terrain="woods", where=where)
    await choose(table, "getting-lost", "on", where=where)
    await table.referee("party", hex="0505", where=where)
    table.dice.queue(*dice)
    said = await table.referee("travel", to="s", where=where)
    told = await table.referee.press(said, "Reveal")
    status, drawn = await table.player("status", where=where), await table.player("map", where=where)
    return said, (told.text, status.text, drawn.text, drawn.attachments[0].description, await drawn.file())


async def test_a_lost_party_sees_just_what_it_would_if_it_were_not(table):
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    _, on_course = await go_south(table, elsewhere, "0506", 2, 6, QUIET)
    said, astray = await go_south(table, table.channel, "0605", 1, 3, 6, QUIET)
    assert astray == on_course
    assert position(table) == ("0605", 2)
    assert "the players believe that they are in 0506" in said
    await table.referee.is_refused("hex reveal")
    assert "Reveal" not in (await table.referee("hex show")).buttons
    assert "0605" not in table.seen_by(table.player)
    assert not stored(table, "0605").revealed

    found = await table.referee.press(said, "Find bearings")
    assert found.verdict == "**The party finds its bearings. It is in 0605, woods.**"
    assert (stored(table, "0605").revealed, stored(table, "0506").revealed) == (True, False)
    assert not party_of(table.game()).sketches


async def test_a_lair_found_while_lost_stays_off_the_players_map(table):
    await import_map(table, "0505 grass village\n0605 forest\n0506 forest")
    await table.referee("hex reveal", hex="0505", radius=1)
    await table.referee("lair add", monster="troll", hex="0605")
    await choose(table, "getting-lost", "on")
    await table.referee("party", hex="0505")
    table.dice.queue(1, 3, 6, QUIET)
    said = await table.referee("travel", to="s")
    before = await (await table.player("map")).file()
    table.dice.queue(QUIET, sides=20)
    table.dice.queue(*[1] * 200, sides=6)
    assert "lair" in await table.referee.press(await table.referee.press(said, "Search"), "Reveal")
    assert await (await table.player("map")).file() == before
