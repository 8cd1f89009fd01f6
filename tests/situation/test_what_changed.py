"""What the party has done to a place is so on its key, on both maps, and for whoever comes next."""

from msgspec.structs import replace

from bot.maps.overland import HexMarks
from bot.play.atlas.documents import HEXES, LAIRS
from bot.play.atlas.dungeons import KNOWN_ROOMS
from bot.play.atlas.known_map import known_lair
from bot.play.lairs.stories import prisoners_of
from bot.play.party.haul import haul_of
from bot.play.situation.place import JOURNEY, Journey
from bot.rules.atlas.charts import Mark
from bot.rules.bestiary import HitDice
from bot.rules.dungeon.charts import players_chart, referees_chart
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Cache, Trap
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Retinue
from bot.rules.treasure.hoards import Hoard
from bot.rules.wounds import Wound
from tests.dungeon.support import NAME, change, key_of, press
from tests.party.support import thread_with_party

PIT = Trap("pit", effect="{who} falls")


def charts(table):
    game = table.game()
    known = game.all(KNOWN_ROOMS.at(NAME.lower(), 1))
    return referees_chart(list(key_of(table).values()), game.bestiary), players_chart(known)


def doors(chart):
    return [way.door for way in chart.ways]


async def test_a_door_that_has_been_opened_is_open_on_both_maps_and_is_behind_the_party(table):
    locked = await press(table, await table.referee("room enter", room="2"), "to room 3")
    locked = await table.referee.press(locked, "Light a torch")
    assert all("locked" in doors(chart) for chart in charts(table))
    through = await press(table, locked, "Break it down", 1)
    assert all("locked" not in doors(chart) for chart in charts(table))
    seen = await table.referee.press(through, "Reveal")
    assert ("It is west of you now" in seen, "east door is" in seen) == (True, False)
    assert "locked" not in await table.referee("room show", room="2")


async def test_treasure_hidden_since_a_search_must_be_found_anew(table):
    said = await press(table, await table.referee("dungeon enter"), "Search", 6, 1)
    await change(table, "1", hoard=Hoard(value=90))
    stale = await table.referee("status")
    await change(table, "1", cache=Cache("hidden", "under a slab"))
    assert "Loot" not in (await table.referee("status")).moves
    assert "hidden" in await table.referee.press(stale, "Loot")
    found = await press(table, await table.referee("status"), "Search", 6, 1)
    assert ("slab" in said, "slab" in found, "Loot" in found.buttons) == (False, True, True)


async def test_a_trap_and_a_secret_door_that_are_found_are_so_in_the_key_and_on_the_map(table):
    await change(table, "1", trap=PIT)
    said = await table.referee("dungeon enter")
    assert "found" not in await table.referee("room show", room="1")
    await press(table, said, "Search", 1, 1)
    room, key = await table.referee("room show", room="1"), await table.referee("room list")
    for text in (room.text, (await key.file(1)).decode()):
        assert "pit (found)" in text
        assert "secret door to 4 (found)" in text
    players = charts(table)[1]
    assert ([each.trap for each in players.rooms], "secret" in doors(players)) == ([True], True)


async def test_a_door_that_is_added_is_drawn_and_can_be_walked(table):
    await table.referee("room enter", room="4")
    before = [len(chart.ways) for chart in charts(table)]
    await table.referee("room link", room="4", to="3")
    assert [len(chart.ways) for chart in charts(table)] == [count + 1 for count in before]
    key = key_of(table)
    path = key["4"].exit_to(key["3"].address).corridor.path
    assert (path[0] in key["4"].space.squares, path[-1] in key["3"].space.squares) == (True, True)
    assert not any(square in room.space.squares for room in key.values() for square in path[1:-1])
    assert (await table.referee("dungeon map")).attachments


async def test_the_key_has_wounds_only_until_they_heal(table):
    await change(table, "2", groups=(RoomGroup("orc", 2, HitDice(1), wounded=(Wound(6, 2, 0),)),))
    assert b"1 wounded" in await (await table.referee("room list")).file(1)
    await table.referee("world advance", days=5)
    assert b"wounded" not in await (await table.referee("room list")).file(1)


async def test_monsters_with_no_stat_line_are_still_something(table):
    await change(table, "1", strangers=True, feature="3 grues")
    for command, options in (("room show", {"room": "1"}), ("dungeon enter", {})):
        seen = await table.referee.press(await table.referee(command, **options), "Reveal")
        assert seen.verdict == "**Something is here.**"


async def lair_of_gnolls(table, **fields):
    await table.referee("lair add", monster="gnoll", hex="0506", population=3)
    async with table.arranging() as game:
        (lair,) = game.all(LAIRS.at())
        return game.save(
            LAIRS, replace(lair, **{"bands": (), "retinue": None, "hoard": Hoard(value=50)} | fields)
        )


async def test_a_lair_whose_followers_die_last_is_still_its_founders(table):
    lair = await lair_of_gnolls(table, retinue=Retinue("followers", "troll", 1), prisoners=4)
    named = prisoners_of(table.game(), lair)[0]
    await table.referee.press(
        await table.referee.press(await table.referee("lair show", hex="0506"), "Approach"), "Start fight"
    )
    await table.referee("fight hit", group="gnolls", kills=3)
    await table.referee("fight hit", group="troll", kills=1)
    (lair,) = table.game().all(LAIRS.at())
    assert (lair.creature, lair.cleared, prisoners_of(table.game(), lair)[0]) == ("gnoll", True, named)


async def test_a_second_party_finds_a_cleared_lair_empty(table):
    lair = await lair_of_gnolls(table)
    async with table.arranging() as game:
        game.save(HEXES, replace(game.get(HEXES.at(lair.at)), lair_count=1))
    met = await table.referee.press(await table.referee("lair show", hex="0506"), "Approach")
    await table.referee.press(met, "Record result", killed="all")
    hawks = await thread_with_party(table, "Hawks")
    await table.referee("party", hex="0506", where=hawks)
    async with table.arranging(hawks) as game:
        game.save(JOURNEY, Journey(seeking=(lair.at, lair.id)))
    assert "empty lair" in await table.referee.press(await table.referee("status", where=hawks), "Approach")
    table.dice.queue(1, 1)
    found = await table.referee("travel", to="search", where=hawks)
    assert "empty lair" in await table.referee.press(found, "Reveal")
    assert known_lair(table.game(hawks), lair).cleared


async def test_looting_a_lair_from_afar_asks(table):
    await lair_of_gnolls(table)
    asked = await table.referee.press(await table.referee("lair show", hex="0506"), "Loot")
    assert ("3 gnolls" in asked, haul_of(table.game()).gold) == (True, 0)
    await table.referee.press(asked, "Loot it all the same")
    assert haul_of(table.game()).gold == 50


def test_a_cleared_lair_has_a_mark_beside_the_living():
    marks = [Mark(Coord(1, 1), symbol) for symbol in ("lair", "unfound lair", "cleared lair", "lair")]
    assert HexMarks((0, 0), 60, marks, None).symbols == {"lair", "cleared lair"}


async def test_a_walking_party_takes_no_hidden_treasure_from_another_room(table):
    await change(table, "2", hoard=Hoard(value=90), cache=Cache("hidden", "under a slab"))
    prepared = await table.referee("room show", room="2")
    await table.referee("dungeon enter")
    assert "Loot" not in (await table.referee("room show", room="2")).moves
    assert "yet to be found" in await table.referee.press(prepared, "Loot")
