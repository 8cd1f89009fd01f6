import json

import pytest

from bot.play.material.catalogue import roll_for_hex, roll_for_level
from bot.rules.grid import Coord
from tests.material.support import add, upload, workbook

FOREST = "d6 Result\n1-3 2d4 wolves\n4-6 A fallen tree"


async def test_an_import_says_how_it_was_read_and_can_be_undone(table):
    before = table.snapshot()
    said = await table.referee("table import", file=upload("01–50 Orc\n51–00 Elf", "old_road.txt"))
    assert said.private
    assert said.text.startswith(
        "**Imported old road:** 1d100 · 2 rows\n1-50: Orc\n51-100: Elf\nRead as a numbered"
    )
    assert (await table.referee("table roll", table="Old Road", roll=100)).verdict == "**Elf**"
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_paste_takes_its_name_from_the_form_or_its_title(table):
    assert "Imported Woods:" in await table.referee.fill_in("table paste", {"text": FOREST}, name="Woods")
    assert "Imported Dark Wood:" in await table.referee.fill_in(
        "table paste", {"text": f"Dark Wood\n{FOREST}"}
    )
    assert "Imported Table 1:" in await table.referee.fill_in("table paste", {"text": FOREST})
    assert "Only" in await table.player.fill_in("table paste", {"text": FOREST})


async def test_a_first_import_offers_the_seat_and_then_goes_ahead(fresh_table):
    asked = await fresh_table.referee("table import", file=upload(FOREST, "Forest.txt"))
    assert "Imported Forest" in await fresh_table.referee.press(asked, asked.buttons[0])


async def test_a_refused_file_changes_nothing(table):
    assert "Line 2" in await table.referee.is_refused("table import", file=upload("1-3 Orc\n5-6 Elf"))
    assert "2 MiB" in await table.referee.is_refused("table import", file=upload(b"x\n" * 2**21))
    overlapping = [["1-3", "a"], ["3-6", "b"]]
    book = upload(workbook(Bad=overlapping, Worse=overlapping), "both.xlsx")
    assert "In Bad: Row 2" in await table.referee.is_refused("table import", file=book)


async def test_the_good_tables_of_a_file_come_in_and_the_others_are_named(table):
    reaction = [["2d6", "result", "hostile"], ["2-12", "attacks", "maybe"]]
    book = upload(
        workbook(Good=[["a"], ["b"]], Bad=[["1-3", "a"], ["3-6", "b"]], reaction=reaction), "x.xlsx"
    )
    said = await table.referee("table import", file=book)
    assert all(each in said for each in ("Imported Good", "In Bad: Row 2", "In reaction: "))
    assert table.game().book.table("reaction").standing != "house"
    assert "Left out" not in await table.referee("table import", file=book, name="Good")


async def test_a_row_rolls_its_dice_and_its_creature_starts_a_fight(table):
    await add(table, "Forest", FOREST)
    table.dice.queue(2, 3, 4)
    said = await table.referee("table roll", table="forest")
    assert said.private
    assert said.text.startswith("**7 wolves**\nForest · 1d6 (2) = 2 · 2d4 (3, 4) = 7\n7 wolves: AC")
    assert (await table.referee.press(said, "Reveal")).text == "**7 wolves**"
    assert "7 wolves" in await table.referee.press(said, "Start fight")


async def test_tables_in_one_file_call_each_other(table):
    page = "# Loot\n|d2|Result|\n|-|-|\n|1-2|a [colours] hat|\n\n"
    page += "# Colours\n|Result|\n|-|\n|red|\n|@everyone **blue|"
    assert "It calls Colours" in await table.referee("table import", file=upload(page, "notes.md"))
    table.dice.queue(1, 2)
    assert (await table.referee("table roll", table="Loot")).verdict == r"**a @everyone \*\*blue hat**"
    assert "Loot" in await table.referee("table remove", table="Colours")
    assert r"a \[colours\] hat" in await table.referee("table roll", table="Loot")


async def test_a_loop_is_refused_by_name(table):
    assert "No table is called beta yet" in await add(table, "Alpha", "see [Beta]\nx")
    said = await table.referee.is_refused("table import", file=upload("see [alpha]\ny"), name="Beta")
    assert "Alpha → Beta → Alpha" in said


async def test_players_know_only_open_tables(table):
    await add(table, "Traitors", "the duke")
    assert "opened no table" in await table.player.is_refused("table roll", table="Traitors")
    said = await table.referee.press(await add(table, "Trinkets", "a ring of [Traitors]"), "Open to players")
    assert "also see results from Traitors" in said
    assert await table.player.suggestions("table roll", "table") == ["Trinkets"]
    for command in ("table show", "table export", "table set", "table remove"):
        assert await table.player.suggestions(command, "table") == []
        await table.player.is_refused(command, table="Trinkets")
    await table.player.is_refused("table roll", table="Traitor")
    await table.player.is_refused("table roll", table="reaction")
    assert "Trinkets" in await table.player("table list")
    rolled = await table.player("table roll", table="trinket")
    assert (rolled.verdict, rolled.private) == ("**a ring of the duke**", False)
    assert "Traitors" not in table.seen_by(table.player)
    await table.referee("table set", table="Trinkets", open=False)
    assert "opened no table" in await table.player.press(rolled, "Roll again")


async def test_a_table_serves_a_terrain_a_hex_or_a_level(table):
    for name in ("Orcs", "Ghouls"):
        await add(table, name, f"3 {name}")
    await table.referee("table set", table="Orcs", terrain="forest", level=2)
    await table.referee("table set", table="Ghouls", hex="0304", level=2, dungeon="Crypt")
    game = table.game()
    assert roll_for_hex(game, Coord(3, 4), "woods").creature == "ghoul"
    assert roll_for_hex(game, Coord(3, 5), "woods").creature == "orc"
    assert roll_for_hex(game, Coord(3, 5), "swamp") is None
    assert roll_for_level(game, "Crypt", 2).creature == "ghoul"
    assert roll_for_level(game, "Mine", 2).count == 3
    assert roll_for_level(game, "Crypt", 1) is None
    assert "serves hex 0304 and level 2 of Crypt" in await table.referee("table list")
    await table.referee.is_refused("table set", table="Orcs", hex="0304", serves=False)
    await table.referee("table set", table="Orcs", terrain="woods", serves=False)
    await table.referee("table remove", table="Ghouls")
    assert roll_for_hex(table.game(), Coord(3, 4), "woods") is None
    assert roll_for_level(table.game(), "Crypt", 2).creature == "orc"


async def test_a_serving_tables_creature_keeps_a_lair(table):
    await table.referee.choose(await add(table, "Fen", "2d4 ghouls"), "Swamp")
    assert "ghoul" in await table.referee("encounter", hex="0304", terrain="swamp", force=True)
    assert "ghoul" in await table.referee("lair list", hex="0304")


async def test_importing_again_replaces_the_rows_and_keeps_the_rest(table):
    await add(table, "Forest", FOREST)
    await table.referee("table set", table="Forest", open=True, terrain="woods")
    assert "Replaced forest" in await add(table, "forest", "an owl")
    assert "open to players · serves woods\n1: an owl" in await table.referee("table show", table="Forest")


async def test_every_row_of_a_long_table_can_be_reached(table):
    await add(table, "Long", "\n".join(f"thing number {n}" for n in range(1, 201)))
    assert "200: thing number 200" in await table.referee.read_all(
        await table.referee("table show", table="Long")
    )


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "toml"])
async def test_own_tables_come_back_from_an_export_unchanged(table, file_format):
    results = [{"text": "a", "range": [1, 2], "weight": 30}, {"text": "b", "range": [2, 2], "weight": 5}]
    sources = {
        "Café “Noir”, 1d6": 'd8,Who,HD\n1-2,=1+1,1/2\n3,@x,\n4-7,"""Hi,"" he said",-1\n8,\'Tis,2-12',
        "Overlapping": json.dumps({"results": results}),
        "Hoard Z": json.dumps({"results": results, "flags": {"ose": {"treasure": True}}}),
        "Modified": "d4\n0 or less low\n1-4 even\n5+ high",
        "Sixty-six": "d66\n11-36 low\n41-66 high",
    }
    for name, content in sources.items():
        await add(table, name, content)
        before = table.snapshot()
        said = await table.referee("table export", table=name, format=file_format)
        await table.referee("table remove", table=name)
        await table.referee("table import", file=(said.attachments[0].filename, await said.file()))
        assert table.snapshot() == before


async def test_a_map_is_handed_to_its_own_command(table):
    for content in ("0101 forest\n0102 swamp\n0103 hill", "hex,terrain\n101,woods\n102,swamp"):
        said = await table.referee.is_refused("table import", file=upload(content))
        assert "/hex import" in said
    said = await table.referee.fill_in("table paste", {"text": "0101 forest\n0102 swamp"})
    assert "2 hexes" in (await table.referee.press(said, "Import the map")).verdict
    assert "Imported" in await add(table, "Ground", "From,To,Result\n1,2,woods\n3,6,hills")


KEY = "Old Mill\n1. Porch. Door east to 2.\n2. Store. 3 zombies. 12 gp.\n3. Loft. Empty."
PLAN = {
    "title": "Old Mill",
    "rects": [
        {"x": 0, "y": 0, "w": 3, "h": 3},
        {"x": 3, "y": 1, "w": 1, "h": 1},
        {"x": 4, "y": 0, "w": 3, "h": 3},
    ],
    "doors": [{"x": 3, "y": 1, "dir": {"x": 1, "y": 0}, "type": 6}],
}


@pytest.mark.parametrize("content", [KEY, json.dumps(PLAN)])
async def test_a_dungeon_is_handed_to_its_own_command(table, content):
    said = await table.referee.is_refused("table import", file=upload(content))
    assert "/dungeon import" in said
    assert "Old Mill" in (await table.referee.press(said, "Import the dungeon")).verdict


async def test_the_referee_may_say_that_a_key_is_a_table(table):
    said = await table.referee.fill_in("table paste", {"text": KEY})
    assert "Imported Old Mill:** 1d3" in await table.referee.press(said, "It is a table")


async def test_a_campaign_is_handed_to_its_own_command_which_still_asks(table):
    await add(table, "Forest", FOREST)
    export = await (await table.referee("campaign export")).file()
    said = await table.referee.is_refused("table import", file=upload(export))
    assert "/campaign import" in said
    assert "Replace it" in (await table.referee.press(said, "Import the campaign")).buttons


async def test_a_modifier_reaches_the_rows_past_the_die(table):
    said = await add(table, "Temper", "d6 Temper\n0 or less Meek\n1-4 Calm\n5-6 Cross\n7-9 Wild\n10+ Berserk")
    assert "modifier" in said
    for modifier, result in [(0, "Cross"), (2, "Wild"), (40, "Berserk"), (-9, "Meek")]:
        said = await table.referee("table roll", table="Temper", roll=6, modifier=modifier)
        assert said.verdict == f"**{result}**"
    table.dice.queue(5)
    assert "-9 makes -4" in await table.referee.press(said, "Roll again")
    await table.referee.is_refused("table roll", table="Temper", modifier=1_001)


async def test_an_import_lists_the_rows_with_no_creature_and_offers_the_place_in_its_name(table):
    said = await add(table, "Marsh encounters", "1 2d4 ghouls\n2 A heron\n3 Three trolls\n4-6 Fog")
    assert "no creature that I know: 2 and 4-6." in said
    assert "encounters for swamp" in await table.referee.press(said, "Use for swamp")
    assert roll_for_hex(table.game(), None, "swamp").table == "Marsh encounters"
    said = await add(table, "Marsh plants", "Sedge\nSundew")
    assert "creature" not in said
    assert "Use for swamp" not in said.buttons


async def test_a_list_may_start_with_a_call(table):
    assert "1d3" in await add(table, "Either", "[A]\nsome rope\na lamp")


@pytest.mark.parametrize(
    ("answer", "standing"), [("Use as the house rule", True), ("Keep as my own table", False)]
)
async def test_a_shipped_table_pasted_back_is_offered_as_the_house_rule(table, answer, standing):
    exported = await (await table.referee("table export", table="new-hex")).file()
    edited = exported.decode("utf-8-sig").replace("swamp", "desert")
    asked = await table.referee.fill_in("table paste", {"text": edited})
    assert "shipped table new-hex" in asked
    assert ("House rule" in await table.referee.press(asked, answer)) == standing
