import pytest

from bot.formats.tables.files import read_sheets
from bot.formats.tables.monsters.bestiary import MonsterFile
from bot.rules.material.monsters import IMPORT_FIGURES
from tests.material.support import upload

SHEET = """My monsters
Monster;AC;Hit Dice;Move;No. App.;% in Lair;Treasure Type;AL;ML;Turn as;XP
Bog Hag;7 [12];3+1*;120' (40');1d6 (2d6);25%;C;Chaotic;9;;75
Barrow Wolf;6;2;18;2-8;Nil;Nil;N;12;Wight;20
Gloom;5;4;9/18;1;-;;C;;yes;90
"""


async def bring_in(table, sheet=SHEET):
    return await table.referee("table import", file=upload(sheet, "stuff.csv"))


def cells(book, heading, cell):
    (sheet,) = read_sheets(f"Name\t{heading}\tHit Die\nImp\t{cell}\t1".encode(), "tsv")
    ((_, monster),) = MonsterFile({}, {}, book[IMPORT_FIGURES]).read(sheet)
    return monster


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("HD", "3+1** (14hp)", {"hd": "3+1"}),
        ("HD", "1-1", {"hd": "1-1"}),
        ("HD", "7 to 9", {"hd": "7-9"}),
        ("HD", "1-4 hp", {"hd": "1/2"}),
        ("HD", "2-Jan", {"hd": "1/2"}),
        ("HIT DICE", "3d8 + 1", {"hd": "3+1"}),
        ("Armour Class", "−2 [21]", {"ac": "-2"}),
        ("AC", "(2)", {"ac": "-2"}),
        ("AC", "2-", {"ac": "-2"}),
        ("AC", "14", {"ac": "5"}),
        ("MV", "90’ (30’) / 180’ (60’) flying", {"move": "9", "fly": "18"}),
        ("Move", "60' (20'), swim 120'", {"move": "6", "fly": None}),
        ("Move", '12"/24"', {"move": "12", "fly": "24"}),
        ("Movement", "120 (40)", {"move": "12", "fly": None}),
        ("No. Appearing", "1d8 (0)", {"number": "1d8"}),
        ("NA", "0 (3d6)", {"number": "3d6"}),
        ("No. App.", "12-Feb", {"number": "2-12"}),
        ("No. App.", "1940-04-01", {"number": "4-40"}),
        ("% in Lair", "0.25", {"lair": "25"}),
        ("%Lair", "05%", {"lair": "5"}),
        ("Morale", "8 (10 with king)", {"morale": "8", "led": "10"}),
        ("Alignment", "Lawful or Neutral", {"alignment": "LN"}),
        ("HD", "1/6", {"hd": "1/2"}),
        ("HD", "8, 12 or 16", {"hd": "8/12/16"}),
        ("AC", "1.4E+01", {"ac": "5"}),
        ("Lair%", "35", {"lair": "35"}),
        ("Treas", "E", {"treasure": "E"}),
        ("No. Appearing", "1d3, Wild 3d4, Lair 5d6", {"number": "3d4"}),
        ("No. Appearing", "1d3, Lair 5d6", {"number": "1d3"}),
        ("Move", "60’ (20’) / 120’ (40’) in water", {"move": "6", "fly": None, "swim": "12"}),
        ("Move", "60’ (20’) / 120’ (40’) in webs", {"move": "6", "fly": None}),
        ("Move", "9/12 (swimming)", {"move": "9", "fly": None, "swim": "12"}),
        ("Move", "50' (10') Fly 80'", {"move": "15", "fly": "24"}),
        ("MV", "double near (fly)", {"move": "24", "fly": "24"}),
        ("AC", "15 (m)", {"ac": "4", "hurt_by": "magic"}),
        ("Attacks", "2 × claw (1d6), bite (2d8) or breath", {"attacks": "2×1d6, 2d8, breath"}),
        ("Attacks", "4 to 9 × bite (1d8)", {"attacks": "heads×1d8"}),
        ("Attacks", "1 stone club +3 (1d8)", {"attacks": "1d8", "thac0": "16"}),
        ("Type", "Lesser undead", {"undead": "hd"}),
    ],
)
def test_cells_are_read_as_books_print_them(book, heading, cell, expected):
    monster = cells(book, heading, cell)
    assert {field: monster.get(field) for field in expected} == expected


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("HD", "lots"),
        ("HD", "Nil"),
        ("HD", "4 7"),
        ("Wits", "sly"),
        ("ML", "15"),
        ("AC", "#DIV/0!"),
        ("% in Lair", "140%"),
        ("NA", "herd"),
        ("NA", "9-90000"),
    ],
)
def test_a_bad_cell_costs_only_itself_and_is_doubted(book, heading, cell):
    (sheet,) = read_sheets(f"Name\t{heading}\tHit Die\tMove\nImp\t{cell}\t1\t9".encode(), "tsv")
    file = MonsterFile({}, {}, book[IMPORT_FIGURES])
    ((_, monster),) = file.read(sheet)
    assert (monster["hd"], monster["move"], monster["morale"]) == ("1", "9", "8")
    assert [(each.monster, each.words) for each in file.doubts] == [("Imp", cell)]


async def test_a_bestiary_is_known_by_its_columns_and_says_what_it_assumed(table):
    said = await bring_in(table)
    assert said.verdict == "**Imported 3 monsters.**"
    for words in ("1d6 (2d6) was read as 2d6", "was read as 12", "such as Gloom, have 8"):
        assert words in said
    hag = table.game().bestiary["bog hags"]
    assert (hag.ac, hag.hd, hag.move, hag.number, hag.lair, hag.alignment) == (7, "3+1", 12, "2d6", 25, "C")


async def test_the_good_rows_come_in_and_each_other_is_named(table):
    sheet = "Name,AC,HD,Regains\nMidge,9,1,\nLichen,never missed,2,\nGoat,6,3,\nGoat,5,4,\nNewt,7,1,fast"
    said = await bring_in(table, sheet)
    assert said.verdict == "**Imported 4 monsters.**"
    assert all(each in said for each in ("“never missed”", "Line 5: “Goat” is on line 4", "“fast”"))


@pytest.mark.parametrize(
    ("sheet", "moves"),
    [
        ("Name,Armor Class,Hit Dice,Movement\nA,14,1,40'\nB,13,2,60' (10')", [12, 18]),
        ("Name,Armor Class,Hit Dice,Movement\nA,14,1,120' (40')\nB,13,2,30' (10')", [12, 3]),
        ("Name,AC,LV,MV\nA,9,1,near\nB,14,4,double near", [12, 24]),
    ],
)
async def test_a_sheets_paces_are_read_by_its_own_games_habits(table, sheet, moves):
    await bring_in(table, sheet)
    assert [table.game().bestiary[name].move for name in "AB"] == moves


async def test_new_creatures_work_everywhere(table):
    await bring_in(table)
    assert "Bog Hag" in await table.referee("encounter", hex="0304", terrain="swamp", monster="bog hag")
    assert "Bog Hag" in await table.referee("stock room", level=2, monster="bog hag")
    assert await table.referee.suggestions("encounter", "monster", "barrow w") == ["Barrow Wolf"]


@pytest.mark.parametrize(("undead", "needed"), [("Barrow Wolves", 9), ("Gloom", 11)])
async def test_new_undead_turn_as_a_named_kind_or_by_hit_dice(table, undead, needed):
    await bring_in(table)
    assert f"needed {needed}" in await table.referee("turn", undead=undead, level=3, count=2)


async def test_an_unknown_kind_of_undead_turns_by_hit_dice_and_the_reply_says_so(table):
    assert "has no snark" in await bring_in(table, "Name,HD,Turns as\nShade,2,Snark\nHaunt,2,Specters")
    assert [table.game().bestiary[name].undead for name in ("Shade", "Haunt")] == ["hd", "spectre"]


async def test_a_second_import_adds_and_a_known_monster_keeps_what_is_left_unsaid(table):
    await bring_in(table)
    assert "1 changed, 1 new" in await bring_in(table, "name,hd\nImp,1\nGHOUL,3")
    bestiary = table.game().bestiary
    assert [bestiary[name].hd for name in ("Bog Hag", "Imp", "ghoul")] == ["3+1", "1", "3"]
    assert (bestiary["ghoul"].name, bestiary["ghoul"].undead) == ("ghoul", "ghoul")
    before = table.snapshot()
    exported = await (await table.referee("table export", table="bestiary")).file()
    await table.referee("table remove", table="bestiary")
    assert table.game().bestiary["ghoul"].hd == "2"
    await bring_in(table, exported)
    assert set(table.game().bestiary.creatures) == set(bestiary.creatures)
    assert table.snapshot().keys() == before.keys()


@pytest.mark.parametrize(
    ("command", "options", "use"),
    [
        ("encounter", {"hex": "0304", "terrain": "swamp"}, "lair 0304"),
        ("stock room", {"level": 1}, "room"),
    ],
)
async def test_a_monster_in_use_cannot_be_removed(table, command, options, use):
    await bring_in(table)
    await table.referee(command, monster="Bog Hag", **options)
    assert use in await table.referee.is_refused("table remove", monster="bog hag")
    await table.referee.is_refused("table remove", table="bestiary")
    await table.referee("table remove", monster="Gloom")
    assert not table.game().bestiary.get("Gloom")


async def test_a_fight_outlasts_its_monsters_removal(table):
    await bring_in(table)
    await table.referee("fight add", monster="Bog Hag", count=3)
    await table.referee("table remove", monster="bog hag")
    assert "Bog Hag" in await table.referee("fight hit", kills=1)


async def test_a_monster_that_a_house_rule_names_cannot_be_removed(table):
    await bring_in(table)
    await table.referee("table import", file=upload("family,creature,share\ngiant,Gloom,1", "varieties.csv"))
    assert "would break the table varieties" in await table.referee.is_refused(
        "table remove", monster="Gloom"
    )


async def test_a_name_as_an_index_has_it_is_known_as_it_is_spoken(table):
    await table.referee("table import", file=upload('Name,HD,No. App.\n"Beetle, Tomb",2,2d4', "vermin.csv"))
    await table.referee("table import", file=upload("1-5 Tomb beetles\n6 Dust"), name="crypt")
    table.dice.queue(1, 3, 4)
    assert "7 Tomb Beetles" in await table.referee("table roll", table="crypt")


async def test_a_name_may_start_with_an_article(table):
    await table.referee("table import", file=upload("Name,HD\nThe Grave King,9", "kings.csv"))
    await table.referee("table import", file=upload("1-5 The Grave King, asleep\n6 Dust"), name="crypt")
    assert "Start fight" in (await table.referee("table roll", table="crypt", roll=1)).buttons
