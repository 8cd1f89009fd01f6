import csv
import io

import pytest
from openpyxl import load_workbook

from bot.engine.house_tables import HOUSE_TABLES
from bot.formats.shipped import shipped_tables
from bot.formats.tables.files import read_sheets, write_table
from bot.formats.tables.rolled.house import padded, read_house_table
from bot.play.material.importing import ImportTable, import_table
from bot.play.material.viewing import ExportTable, export_table
from bot.rules.tables import Table
from tests.material.support import add, upload

HOSTILE = "Roll;HOSTILE;Result\n2-11;TRUE;Attacks\n12;FALSE;Friendly"


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "toml"])
async def test_every_shipped_table_survives_export_and_import(table, file_format):
    game = table.game()
    for name, shipped in shipped_tables().items():
        file = export_table(game, ExportTable(name, file_format)).secret
        (reading,) = import_table(game, ImportTable(file.data, file.filename)).secret.readings
        assert not game.changes(), name
        assert not reading.notes, name
        (sheet,) = read_sheets(file.data, file_format)
        house, _ = read_house_table(sheet, shipped, [])
        assert (house.dice, house.columns, house.rows) == (shipped.dice, shipped.columns, padded(shipped))


@pytest.mark.parametrize(
    "name",
    [
        "Weather",
        "Inns",
        "Traps",
        "Hooks",
        "Hirelings",
        "Landmarks",
        "Prisoners",
        "Oddities",
        "Townsfolk",
        "Names",
    ],
)
async def test_no_shipped_table_takes_a_name_that_a_referee_would_give_their_own(table, name):
    await table.referee("table import", file=(f"{name}.txt", b"1-3 Foul\n4-6 Fair\n"))
    table.dice.queue(5)
    assert "Fair" in await table.referee("table roll", table=name)
    assert not any(path.startswith("house") for path in table.snapshot())


async def test_an_edited_export_is_played_in_one_campaign_until_removed(table):
    exported = await (await table.referee("table export", table="new-hex")).file()
    edited = upload(exported.replace(b"swamp", b"desert"), "new-hex_1.csv")
    assert "House rule" in await table.referee("table import", file=edited)
    table.dice.queue(10, sides=10)
    assert "desert" in await table.referee("encounter", hex="0304")
    assert table.game(await table.add_channel("other")).book.table("new-hex").standing == "sourced"
    assert "House rules: new-hex" in await table.referee("table list")
    await table.referee("table remove", table="new-hex")
    assert "swamp" in await table.referee("table show", table="new-hex")
    await table.referee.is_refused("table remove", table="new-hex")


async def test_a_replacement_is_stored_in_the_shipped_layout(table):
    await add(table, "Reaction", HOSTILE)
    house = table.game().get(HOUSE_TABLES.at("reaction"))
    assert (house.standing, house.dice, house.columns) == ("house", "2d6", ("roll", "result", "hostile"))
    assert house.rows == (("2-11", "attacks", "true"), ("12", "friendly", "false"))


async def test_a_plain_list_can_replace_a_table_of_one_result(table):
    await add(table, "new-hex", "Desert\nMountain")
    assert table.game().book.table("new-hex").dice == "1d2"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("reaction", HOSTILE.replace("FALSE", "maybe"), "line 3: hostile cannot be “maybe”"),
        ("reaction", "1 Angry\n2 Glad", "give it another name"),
        ("varieties", "family,creature,share\ngiant,snark,1", "snark"),
        ("varieties", "family,creature,share\ngiant,orc,2-Jan", "Line 2: a spreadsheet has turned"),
        ("calendar", "figure,value\ndays_a_month,28", "months_a_season is missing"),
    ],
)
async def test_a_replacement_that_cannot_be_played_is_refused(table, name, content, cause):
    said = await table.referee.is_refused("table import", file=upload(content), name=name)
    assert cause in said.text.replace("\\", "")


def test_exported_cells_are_neither_formulas_nor_dates():
    cells = ("=1+1", "+1", "-1", "@x", "1-2", "1/2")
    grid = Table(name="x", title="x", source="", standing="house", columns=tuple("abcdef"), rows=(cells,))
    written = list(csv.reader(io.StringIO(write_table(grid, "csv").decode())))[1]
    assert written == ["'=1+1", "'+1", "'-1", "'@x", "1–2", "'1/2"]
    row = load_workbook(io.BytesIO(write_table(grid, "xlsx"))).active[2]
    assert [(cell.value, cell.data_type, cell.number_format) for cell in row] == [
        (c, "s", "@") for c in cells
    ]


async def test_a_matrix_may_be_typed_as_a_book_prints_it(table):
    header = "Die,Open,River,Mountains,Desert,Wood,Swamp"
    typed = f"{header}\n1-14,-,—,,None,,\n15-20,Orcs,Nixies,Trolls,Nomads,Ents,Undead"
    assert "House rule" in await table.referee("table import", file=upload(typed), name="encounter matrix")
    assert "troll" in (await table.referee("encounter", terrain="mountain", roll=15)).verdict
