"""Rooms, lairs, maps and exports agree, whatever is done to them."""

import re

import pytest

from bot.play.atlas.documents import LAIRS, SETTLEMENTS
from bot.play.atlas.dungeons import ROOMS
from bot.play.atlas.known_map import PlayersKnowledge, RefereesKnowledge, known_lair
from bot.play.situation.clock import pass_time, today
from bot.rules.atlas.charts import KnownLair
from bot.rules.lairs.lair import Retinue
from tests.lairs.scenes import AT, arrange, lairs_of, meet
from tests.support.host import ROOT

GRUE = ("beasts.csv", b"Name,HD,AC,ML,% in Lair\ngrue,3,5,9,40\n")


@pytest.fixture
async def table(table):
    await table.referee("campaign settings", option="people", value="none")
    return table


async def room_of(table, label, monster):
    asked = await table.referee("room set", room=label, monster=monster)
    return await table.referee.press(asked, "Add it to the key")


def heads(table):
    return {room.label: room.head_count for room in table.game().all(ROOMS.at())}


def marks(table, known):
    return [(mark.symbol, mark.label) for mark in known(table.game()).marks(AT)]


async def approach(table, **lair):
    return await table.referee.press(await table.referee("lair show", **lair), "Approach")


async def imported_elsewhere(table, export=None):
    export = export or await (await table.referee("campaign export")).file()
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    return await table.referee("campaign import", file=("campaign.json", export), where=elsewhere)


@pytest.mark.parametrize("typed", ["1", "1 orc", "1 Orcs"])
async def test_a_number_is_read_with_or_without_its_kind(table, typed):
    await table.referee.press(await room_of(table, "1", "6 orcs"), "Record result", killed=typed)
    await arrange(table, {"creature": "orc"})
    await table.referee.press(await approach(table), "Record result", killed=typed)
    assert (heads(table), lairs_of(table)[0].population) == ({"1": 5}, 9)


async def test_a_later_message_counts_its_own_dead(table):
    await table.referee.press(await room_of(table, "1", "6 ogres"), "Record result", killed="2")
    await table.referee.press(await table.referee("room show", room="1"), "Record result", killed="2")
    assert heads(table) == {"1": 2}


@pytest.mark.parametrize("change", [{"count": 9}, {"count": 2}, {"monster": "9 skeletons"}])
async def test_a_fight_follows_its_room(table, change):
    await table.referee.press(await room_of(table, "1", "8 skeletons"), "Start fight")
    assert "In a fight now" in await table.referee("room set", room="1", **change)
    assert f"**{heads(table)['1']} skeletons**" in await table.referee("status")
    await table.referee("room clear", room="1")
    assert "no fight" in await table.referee.is_refused("fight hit")


@pytest.mark.parametrize(
    ("lair", "killed", "left"),
    [
        (
            {"creature": "wizard", "population": 1, "retinue": Retinue("followers", "man-at-arms", 7)},
            "wizard",
            "7 men-at-arms",
        ),
        (
            {"creature": "goblin", "retinue": Retinue("leaders", "hobgoblin", 2)},
            "all goblins",
            "2 hobgoblins",
        ),
    ],
)
async def test_leaders_and_followers_hold_a_lair_by_themselves(table, lair, killed, left):
    await arrange(table, lair | {"bands": ()})
    met = await approach(table)
    await table.referee.press(met, "Start fight")
    await table.referee.press(met, "Record result", killed=killed)
    assert left in (await table.referee("lair show")).verdict
    assert left in await table.referee("status")
    assert (await approach(table)).verdict.startswith(f"**{left} at their lair")
    await table.referee.press(met, "Record result", killed="all")
    assert lairs_of(table)[0].cleared


async def test_the_rest_are_home_for_the_second_assault(table):
    await table.referee("lair add", monster="goblin", hex="0304", population=200)
    await table.referee.press(await approach(table), "Record result", killed="all")
    rest = lairs_of(table)[0].population
    assert f"At home: {rest}" in await table.referee("lair show")
    met = await approach(table)
    assert met.verdict.startswith(f"**{rest} goblins at their lair")
    assert "is cleared" in await table.referee.press(met, "Record result", killed="all")


async def test_a_routed_lair_is_shown_as_the_party_would_next_find_it(table):
    await arrange(table)
    await table.referee.press(await approach(table), "Record result", killed="1", fled="rest")
    assert "At home: 9" in await table.referee("lair show")
    assert (await approach(table)).verdict.startswith("**9 trolls at their lair")


async def test_wanderers_arrive_in_the_room_that_they_run_for(table):
    await room_of(table, "8", "1 ogre"), await room_of(table, "9", "3 orcs")
    await table.referee("room link", room="8", to="9")
    await table.referee("room enter", room="8")
    table.dice.queue(6, 2, 1, 4, 1, 2)
    await table.referee.press(met := await table.referee("explore"), "Start fight")
    count = int(re.search(r": (\d+) ", met.verdict)[1])
    assert "They run for room 9, next door (3 orcs)." in await table.referee("morale", who="orcs", score=2)
    assert heads(table) == {"8": 1, "9": 3 + count}


async def test_an_added_group_runs_for_the_nearest_refuge_or_is_said_to_have_none(table):
    async def rout(monster):
        await table.referee("fight add", monster=monster, count=3)
        return await table.referee("morale", who=monster, score=2)

    assert "No refuge is known" in await rout("troll")
    await arrange(table)
    await table.referee("party", hex="0304")
    assert "No refuge is known" in await rout("orc")
    assert "They run for lair 0304/1" in await rout("troll")
    assert lairs_of(table)[0].population == 13
    await room_of(table, "1", "1 ogre"), await room_of(table, "2", "1 ogre")
    await table.referee("room enter", room="1")
    assert "They run for room 2" in await rout("troll")
    assert heads(table) == {"1": 1, "2": 4}


async def test_the_referee_is_told_where_turned_undead_went(table):
    await room_of(table, "9", "1 ogre")
    crypt = await room_of(table, "1", "2 ghouls")
    await table.referee.press(crypt, "Reveal"), await table.referee.press(crypt, "Start fight")
    for _ in range(3):
        turned = await table.player("turn", level=4)
    assert heads(table) == {"1": 0, "9": 3}
    for said in (await table.referee.press(turned, "Referee"), await table.referee("status")):
        assert "2 fled to room 9" in said
    assert "fled to room 9" in await table.referee("room show", room="1")
    assert "room 9" not in table.seen_by(table.player)
    await table.player.press(turned, "A round was skipped")
    assert heads(table) == {"1": 2, "9": 1}


async def test_a_stormed_lair_is_found_and_a_cleared_one_shows_as_cleared(table):
    await arrange(table)
    await table.referee.press(await approach(table), "Record result", killed="all", looted=True)
    assert (lairs_of(table)[0].found, marks(table, PlayersKnowledge)) == (True, [("lair", "Trolls")])
    await table.referee.press(await approach(table), "Record result", killed="all")
    assert marks(table, PlayersKnowledge) == marks(table, RefereesKnowledge) == [("cleared lair", "Trolls")]


async def test_a_change_that_the_party_did_not_make_reaches_its_map_when_the_referee_says(table):
    await arrange(table)
    await table.referee.press(await approach(table), "Reveal")
    cleared = await table.referee("lair clear")
    assert marks(table, PlayersKnowledge) == [("lair", "Trolls")]
    await table.referee.press(cleared, "Update players' map")
    assert marks(table, PlayersKnowledge) == [("cleared lair", "Trolls")]
    async with table.arranging() as game:
        game.delete(LAIRS.at(AT, 1))
    await arrange(table, {"creature": "orc"})
    await table.referee.press(await table.referee("lair show"), "Update players' map")
    assert known_lair(table.game(), lairs_of(table)[0]) == KnownLair(AT, 50, "Orcs")


@pytest.mark.parametrize("ending", [{"kills": 6}, None])
async def test_the_end_of_a_fight_offers_the_loot_once(table, ending):
    await arrange(table)
    await table.referee.press(met := await approach(table), "Start fight")
    over = await table.referee("fight hit", **ending) if ending else await table.referee("fight end")
    assert "7,777 gp" in await table.referee.press(over, "Loot")
    again = await table.referee.press(met, "Record result", looted=True)
    assert ("already looted" in again, "7,777" in again) == (True, False)


async def test_reveal_on_a_room_shows_it_as_it_is_now(table):
    room = await room_of(table, "1", "4 orcs")
    await table.referee.press(room, "Record result", fled="all")
    assert (await table.referee.press(room, "Reveal")).text == "**You see nobody here.**"


async def test_reveal_refuses_creatures_that_have_gone_and_a_rumour_from_an_undone_year(table):
    await arrange(table, {"hoard": None})
    await table.referee.press(met := await meet(table), "Record result", killed="all")
    assert "nothing to reveal" in await table.referee.press(met, "Reveal")
    await table.referee("world realm", name="Ten")
    while "quiet" in await table.referee("world realm"):
        await table.referee("world advance", days=90)
    table.dice.queue(1, 1)
    rumour = await table.referee("world rumour")
    assert "Ten" in rumour
    await table.referee("world realm", name="Ten", remove=True)
    assert "no longer so" in await table.referee.press(rumour, "Reveal")
    for _ in range(3):
        await table.referee.undo()
    assert (await table.referee.press(rumour, "Reveal")).private
    assert "rumour" not in table.seen_by(table.player)


async def test_a_table_says_what_it_will_not_change_and_offers_to_reroll_unmet_lairs(table):
    await arrange(table, {}, {"last_met": 0}, {"locked": True}, lair_count=3)
    await table.referee("table import", file=("hills.txt", b"1-6 12 wolves\n"))
    said = await table.referee("table set", table="hills", terrain="hills")
    assert "The 3 lairs already rolled there will still be met; 1 could be rolled again" in said
    await table.referee.press(said, "Reroll lairs not yet met")
    assert [(lair.id, lair.creature) for lair in lairs_of(table)] == [(2, "troll"), (3, "troll"), (4, "wolf")]


@pytest.mark.parametrize("ground", ["river", "city"])
async def test_a_river_or_a_city_can_be_served(table, ground):
    await arrange(table)
    await table.referee("table import", file=("own.txt", b"1-6 12 pirates\n"))
    await table.referee("table set", table="own", terrain=ground)
    assert "**12 pirates" in await table.referee("encounter", hex="0304", terrain=ground, force=True)


async def test_a_city_encounter_leaves_the_hexs_lairs_out_of_it(table):
    await arrange(table, {"creature": "ent"})
    before = table.snapshot()
    for _ in range(5):
        assert "Wanderers" in await table.referee("encounter", hex="0304", terrain="city", force=True)
    assert table.snapshot() == before


async def test_preparing_a_level_moves_nobody_who_is_exploring(table):
    await table.referee("stock level", level=1, rooms=3)
    table.dice.queue(1, sides=6)
    await table.referee("explore")
    await table.referee("stock level", level=5, rooms=3)
    assert "Level 5" in await table.referee("room set", room="2", note="Mine")
    assert "level 1" in await table.referee("party")
    assert "Level 1" in await table.referee("explore")
    assert "Level 1" in await table.referee("room enter", room="2")
    await table.referee("party", hex="0101")
    await table.referee("stock room", level=3)
    assert "Level 3" in await table.referee("explore")


async def test_a_dungeon_is_drawn_and_its_name_is_a_place(table):
    await table.referee("stock level", level=1, rooms=3, dungeon="Tonisborg", hex="0304")
    assert ("dungeon", "Tonisborg") in marks(table, RefereesKnowledge)
    assert "1 dungeon" in await table.referee("map")
    assert await table.referee.suggestions("travel", "to", "toni") == ["0304"]
    assert "0304" in (await table.referee("party", hex="tonisborg")).verdict
    assert marks(table, PlayersKnowledge) == [("party", "")]
    await table.referee("room enter", room="1")
    assert marks(table, PlayersKnowledge) == [("dungeon", ""), ("party", "")]
    await table.player.is_refused("map", hex="Tonisborg")


async def test_a_rolled_villages_name_is_a_place_and_does_not_repeat_nearby(table):
    await table.referee("campaign settings", option="people", value="settled")
    await table.referee("hex generate", hex="1010", radius=5)
    settlements = table.game().all(SETTLEMENTS.at())
    assert len({each.name for each in settlements}) == len(settlements) > 20
    village = settlements[0]
    assert str(village.at) in (await table.referee("hex show", hex=village.name.lower())).verdict
    await table.player.is_refused("map", hex=village.name)
    await table.referee("party", hex=village.name)
    assert (await table.player("map", hex=village.name)).attachments


async def test_an_advance_says_that_the_world_was_behind_and_offers_the_rest(table):
    async with table.arranging() as game:
        pass_time(game, 11, "search")
    said = await table.referee("world advance", days=30)
    assert ("to day 31 of spring" in said.verdict, "11 days behind the party" in said) == (True, True)
    await table.referee.press(said, "On to day 42 of spring, year 1")
    assert today(table.game()) == 41


async def test_a_lair_cannot_come_back_without_its_monster(table):
    await table.referee("table import", file=GRUE)
    await table.referee("lair add", monster="grue", hex="0304")
    await table.referee("lair clear")
    await table.referee("table remove", monster="grue")
    assert "no longer has grue" in await table.referee.is_refused("lair set", population=3)
    assert (await imported_elsewhere(table)).text.count("\n") == 1


async def test_undo_in_a_channel_leaves_whole_what_a_thread_built(table):
    thread = await table.add_thread("aside")
    await table.referee("table import", file=("first.csv", b"Name,HD\nboggle,1\n"))
    await table.referee("table import", file=GRUE)
    await table.referee("lair add", monster="grue", hex="0304", where=thread)
    assert "without the monster grue" in await table.referee.is_refused("undo")

    await table.referee("lair clear")
    await table.referee("table remove", monster="grue", where=thread)
    assert "without the monster grue" in await table.referee.is_refused("undo")

    await table.referee("table import", file=("omens.txt", b"1-6 A raven\n"))
    await table.referee("table set", table="omens", terrain="woods")
    await table.referee("table set", table="omens", serves=False)
    await table.referee("table remove", table="omens", where=thread)
    assert "without table omens" in await table.referee.is_refused("undo")
    assert (await imported_elsewhere(table)).text.count("\n") == 1


async def test_an_export_with_release_1s_broken_references_imports_with_notes(table):
    said = await imported_elsewhere(
        table, (ROOT / "tests/released/version_1/broken_references.json").read_bytes()
    )
    assert "is imported" in said
    assert all(words in said for words in ("no stat line for grue", "lacks table omens"))
