"""Where the party is, whichever command moved it or merely looked."""

import pytest

from bot.play.party.lights import is_dark
from bot.play.situation.clock import today
from bot.play.situation.fights import fight_in_sight, stored_fight
from bot.play.situation.place import situation_of
from bot.rules.bestiary import HitDice
from bot.rules.dungeon.purchase import RoomGroup
from tests.dungeon.support import cellar, change, key_of, press, visit_of


def place(table):
    return situation_of(table.game()).place


async def test_the_party_goes_from_town_to_the_road_and_underground(table):
    places = [place(table)]
    for command, options in [
        ("dungeon enter", {}),
        ("party", {"hex": "0506"}),
        ("hex set", {"hex": "0506", "place": "village"}),
    ]:
        await table.referee(command, **options)
        places.append(place(table))
    assert places == ["town", "underground", "road", "town"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("travel", {"to": "south"}),
        ("explore", {}),
        ("room enter", {"room": "2"}),
        ("dungeon enter", {}),
        ("party", {"hex": "0506"}),
        ("world advance", {"days": 3}),
    ],
)
async def test_nobody_walks_out_of_a_fight_and_ending_it_to_go_on_is_one_undo(table, command, options):
    await table.referee("fight add", monster="orc", count=3)
    before = table.snapshot()
    asked = await table.referee.is_refused(command, **options)
    await table.referee.press(asked, "End fight")
    assert not stored_fight(table.game())
    assert table.snapshot().keys() - before.keys() or table.snapshot()["party"] != before["party"]
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_fight_that_nobody_can_see_holds_nobody_up(table):
    await table.referee("fight add", monster="orc", count=3, hidden=True)
    await table.referee("party", hex="0506")
    assert place(table) == "road"


async def test_fleeing_is_one_undo(table):
    await change(table, "2", groups=(RoomGroup("zombie", 2, HitDice(2)),))
    met = await press(table, await table.referee("dungeon enter"), "to room 2", 2)
    await table.referee("party", speed=30)
    before = table.snapshot()
    await table.referee.press(met, "Flee")
    assert (visit_of(table).room, fight_in_sight(table.game())) == ("1", None)
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_players_status_underground_has_the_room_last_revealed(table):
    await change(table, "1", description="Eels hang drying")
    await change(table, "2", description="A sunken altar")
    first = await table.referee("dungeon enter")
    status = await table.player("status")
    assert ("underground" in status, "0505" in status, "Eels" in status) == (True, False, False)
    await table.referee.press(first, "Reveal")
    await press(table, first, "to room 2", 2)
    status = await table.player("status")
    assert ("Eels hang" in status, "altar" in status, "village" in status) == (True, False, False)


@pytest.mark.parametrize("command", ["dungeon enter", "room enter"])
async def test_preparing_and_looking_neither_move_a_walking_party_nor_end_its_trip(table, command):
    await table.referee("room set", room="3", monster="2 orcs")
    await change(table, "4", emptied=True, note="")
    await table.referee(command, **({"room": "1"} if command == "room enter" else {}))
    await table.referee.press(await table.referee("room show", room="3"), "Reveal")
    assert "restocked" in await table.referee("stock again")
    await table.referee.press(await table.referee("stock room", level=2), "Reveal")
    assert (visit_of(table).level, visit_of(table).room, visit_of(table).entered) == (1, "1", ((1, "1"),))
    assert not key_of(table)["3"].entered


async def test_otherwise_a_rooms_reveal_enters_it(table):
    for room in "13":
        await table.referee.press(await table.referee("room show", room=room), "Reveal")
        assert visit_of(table).room == room


async def test_a_trip_ends_when_the_party_comes_out(table):
    back = await press(
        table, await press(table, await table.referee("dungeon enter"), "Search", 6, 1), "Leave"
    )
    assert "1 turn" in back
    await table.referee("world advance", days=3)
    await press(table, await table.referee("dungeon enter"), "Leave")
    last = situation_of(table.game()).last_visit
    assert (last.turns, len(last.entered)) == (0, 1)


@pytest.mark.parametrize("overland", [True, False])
async def test_a_players_map_offers_the_levels_that_they_mapped(fresh_table, overland):
    table = fresh_table
    await table.referee("campaign start", where=(pit := await table.add_channel("pit")))
    if overland:
        await table.referee("party", hex="0101", where=pit)
    await table.referee("dungeon import", file=cellar(), where=pit)
    await press(table, await table.referee("dungeon enter", where=pit), "Leave")
    shown = await table.player.press(await table.player("map", where=pit), "Level 1 of the dungeon")
    assert shown.attachments
    assert "Eel" not in table.seen_by(table.player, pit)


async def test_room_enter_and_explore_are_the_crawl(table):
    await table.referee("room set", room="3", monster="2 orcs")
    await table.player("torch", turns=5)
    await table.referee("room enter", room="3")
    met = situation_of(table.game()).meeting
    assert (bool(met.reaction), today(table.game()), visit_of(table).turns) == (True, 0, 0)
    table.dice.queue(1, 1, 1, 1, 1)
    said = await table.referee("explore", turns=5)
    assert "a rest is due" in said
    assert is_dark(table.game())
    table.dice.queue(6)
    await table.referee("explore")
    assert situation_of(table.game()).meeting.foes
    assert "Wanderers" in await table.referee("status")


async def test_a_meeting_on_the_road_is_in_status_until_it_is_dealt_with(table):
    await table.referee("encounter", monster="troll")
    status = await table.referee("status")
    assert {"Start fight", "Evade", "Record result"} <= set(status.moves)
    assert "troll" not in await table.player("status")
    await table.referee.press(status, "Record result", killed="all")
    assert "Start fight" not in (await table.referee("status")).moves


async def test_status_forgets_a_fight_once_the_party_has_moved_on(table):
    await table.referee("room set", room="1", monster="2 orcs", treasure="40 gp")
    await table.referee.press(await table.referee("dungeon enter"), "Start fight")
    await table.referee("fight hit", group="orcs", kills=2)
    assert "fight is over" in await table.referee("status")
    await table.referee("world advance", days=360)
    assert "fight" not in await table.referee("status")


async def test_a_way_down_that_the_party_has_left_behind_takes_it_nowhere(table):
    offered = await table.referee("status")
    table.dice.queue(1, 1, 1)
    await table.referee("travel", to="0506")
    assert "has moved" in await table.referee.press(offered, "Enter the dungeon")
    assert place(table) == "road"


async def test_a_journey_from_underground_says_that_the_party_comes_up(table):
    await table.referee("dungeon enter")
    table.dice.queue(1)
    camp = await table.referee("travel", to="camp")
    assert ("comes up" in camp, "comes up" in await table.referee.press(camp, "Reveal")) == (True, True)
