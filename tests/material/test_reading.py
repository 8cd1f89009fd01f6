import io
import json
import zipfile
from datetime import datetime

import pytest

from bot.formats.tables.files import read_sheets
from bot.formats.tables.rolled.own import read_own_table, title_of
from bot.rules.errors import Refusal
from tests.material.support import read, summary, workbook

ROWS = [("1-2", "Orcs, angry"), ("3", "A café"), ("4-6", "2d4 wolves")]
CSV = 'd6,Result\n1-2,"Orcs, angry"\n3,A café\n4-6,2d4 wolves\n'
TSV = "d6\tResult\n1-2\tOrcs, angry\n3\tA café\n4-6\t2d4 wolves\n"
SAME_TABLE = {
    "clean": ("1-2 Orcs, angry\n3 A café\n4-6 2d4 wolves", "txt"),
    "pdf": ("Forest Encounters\nd6 Result\n1–2 Orcs,\nangry\n3 A café\n\n4–6 2d4\nwolves\n", ""),
    "pdf with tabs": ("Forest\nd6\tResult\n1–2\tOrcs, angry\n3\tA café\n4–6\t2d4\nwolves\n", ""),
    "numbers on their own lines": ("d6\n1-2\nOrcs, angry\n3\nA café\n4-6\n2d4 wolves", ""),
    "side by side in a grid": ("d6;Result;d6;Result\n1-2;Orcs, angry;4-6;2d4 wolves\n3;A café;;", "csv"),
    "a page number": ("d6 Result\n1-2 Orcs, angry\n3 A café\n4-6 2d4 wolves\n47", ""),
    "french": ("Dé;Résultat\n1 à 2;Orcs, angry\n3;A café\n04-juin;2d4 wolves", "csv"),
    "dice last": ('Result,d6\n"Orcs, angry",1-2\nA café,3\n2d4 wolves,4-6', "csv"),
    "subheadings": ("## Common\n1-2 Orcs, angry\n3 A café\n## Rare\n4-6 2d4 wolves", "md"),
    "stops": ("1-2. Orcs, angry\n3) A café\n4 - 6: 2d4 wolves", "txt"),
    "dashes": ("1-2 - Orcs, angry\n3 - A café\n4-6 - 2d4 wolves", "txt"),
    "open ends": ("1d6\n2 or less Orcs, angry\n3 A café\n4+ 2d4 wolves", "txt"),
    "fenced": ("```\n1-2 Orcs, angry\n3 A café\n4-6 2d4 wolves\n```", ""),
    "markdown": (
        "# Forest\n\nSome prose.\n\n| d6 | Result |\n|:-:|---|\n| 1-2 | **Orcs**, angry |\n"
        "| 3 | A [café](cafe.md) |\n| 4-6 | `2d4` wolves |\n\nMore prose.",
        "md",
    ),
    "listed numbers": ("|d6|Result|\n|-|-|\n|1, 2|Orcs, angry|\n|3|A café|\n|4,5,6|2d4 wolves|", "md"),
    "listed numbers, typed": ("d6 Result\n1,2 Orcs, angry\n3 A café\n4-6 2d4 wolves", ""),
    "signs for open ends": ("d6;Result\n≤2;Orcs, angry\n3;A café\n≥4;2d4 wolves", "csv"),
    "a callout": (
        "---\ntags: [woods]\n---\n> [!note]- Forest\n> | dice: 1d6 | Result |\n> |-|-|\n> |1-2|Orcs, angry|\n"
        '> |3|A [[Places/Inn|café]]|\n> |4-6|`dice: 2d4` [wolves](/w/Wolf "Wolf") <!-- grey -->|',
        "md",
    ),
    "a grid over two pages": (
        "|d6|Result|\n|-|-|\n|**Often**||\n|1-2|Orcs, angry|\n|3|A café|\n\n"
        "|d6|Result|\n|-|-|\n|4-6|2d4 wolves|",
        "md",
    ),
    "full-width digits": (workbook(Sheet1=[["１－２", "Orcs, angry"], *ROWS[1:]]), "xlsx"),
    "csv": (CSV, "csv"),
    "csv pasted": (CSV, ""),
    "csv without quotation marks": (CSV.replace('"', ""), "csv"),
    "csv without a header": (CSV.partition("\n")[2], "csv"),
    "csv with a title and empty rows": (
        ",,\n,Forest,\n,,\n" + "".join(f",{x}\n,,\n" for x in CSV.splitlines()),
        "csv",
    ),
    "csv out of order": ('RESULT,ROLL\n2d4 wolves,4-6\n"Orcs, angry",1-2\nA café,3', "csv"),
    "from and to": ('From,To,Result\n1,2,"Orcs, angry"\n3,3,A café\n4,6,2d4 wolves', "csv"),
    "weights": ('Result,Weight\n"Orcs, angry",2\nA café,1\n2d4 wolves,3', "csv"),
    "semicolons": (TSV.replace("\t", ";"), "csv"),
    "declared separator": ("sep=;\n" + TSV.replace("\t", ";"), "csv"),
    "tsv": (TSV, "tsv"),
    "bom": (CSV.encode("utf-8-sig"), "csv"),
    "windows": (CSV.replace("\n", "\r\n").encode("cp1252"), "csv"),
    "old mac": (CSV.replace("\n", "\r"), "csv"),
    "utf-16": (TSV.encode("utf-16"), "txt"),
    "dates": (CSV.replace("1-2", "2-Jan").replace("4-6", "04/06/2024"), "csv"),
    "xlsx": (workbook(Sheet1=[["Forest"], [], ["d6", "Result"], ROWS[0], [3, "A café"], ROWS[2]]), "xlsx"),
    "xlsx with notes": (workbook(Notes=[["By a friend"]], Forest=ROWS), "xlsx"),
    "xlsx with dates": (
        workbook(Sheet1=[[datetime.fromisoformat("2024-02-01"), "Orcs, angry"], *ROWS[1:]]),
        "xlsx",
    ),
    "toml": (f'[forest]\ndice = "1d6"\ncolumns = ["roll", "result"]\nrows = {json.dumps(ROWS)}', "toml"),
}


@pytest.mark.parametrize("saved", SAME_TABLE)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert summary(*SAME_TABLE[saved]) == ("1d6", ROWS)


@pytest.mark.parametrize(
    "results",
    [
        ["A sword, bent", "A key, rusty", "A hat, tall"],
        ["2-12 orcs", "1-6 trolls", "3-18 rats"],
        ["d6 wolves", "2d4 bats", "1d8 rats"],
        ["2 goblins", "3 orcs", "A troll"],
        ["1,000 gp", "2,000 sp", "5,000 cp"],
        ['"Halt," he says', "Nothing"],
    ],
)
@pytest.mark.parametrize("layout", ["{}", "- {}", "•\t{}", "1. {}"])
def test_a_plain_list_gives_each_line_equal_odds(results, layout):
    expected = [(str(number), result) for number, result in enumerate(results, 1)]
    assert summary("\n".join(map(layout.format, results))) == (f"1d{len(results)}", expected)


@pytest.mark.parametrize(
    "text",
    [
        "# Trinkets\na\nb",
        "Trinkets:\na\nb",
        "Trinkets\n\na\nb",
        "Trinkets\n* a\n* b",
        "d2 Trinkets\n1 a\n2 b",
    ],
)
def test_a_title_names_the_table_and_is_no_row(text):
    assert title_of(*read_sheets(text.encode(), "txt")) == "Trinkets"
    assert summary(text)[1] == [("1", "a"), ("2", "b")]


@pytest.mark.parametrize(
    ("first", "is_title"),
    [("Tavern names", True), ("TAVERNS", True), ("Taverns", False), ("No rumours", False)],
)
def test_an_unmarked_title_is_told_apart_or_else_pointed_out(first, is_title):
    (sheet,) = read_sheets(f"{first}\nThe Boar\nThe Sun".encode(), "txt")
    assert sheet.title == (first if is_title else "")
    assert any(f"“{first}” is a row" in note for note in sheet.notes) != is_title


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("Sky (d2)\n1 Rain\n2 Sun\n\nWind (d3)\n1 Calm\n2 Gust\n3 Gale", ""),
        ("Sky\n\nd2 Result\n1 Rain\n2 Sun\n\nWind\n\nd3 Result\n1 Calm\n2 Gust\n3 Gale", ""),
        ("# Weather\nProse.\n## Sky\n- Rain\n- Sun\n## Wind\n1. Calm\n1. Gust\n1. Gale", "md"),
        ("## Sky\n| d2 | Result |\n|-|-|\n| 1 | Rain |\n| 2 | Sun |\n## Wind\n- Calm\n- Gust\n- Gale", "md"),
        ("d2,Sky,,d3,Wind\n1,Rain,,1,Calm\n2,Sun,,2,Gust\n,,,3,Gale", "csv"),
        ("Sky,,Wind,\nRoll,Result,Roll,Result\n1,Rain,1,Calm\n2,Sun,2,Gust\n,,3,Gale", "csv"),
    ],
)
def test_a_page_or_a_sheet_may_hold_several_tables(text, suffix):
    tables = [read_own_table(sheet, title_of(sheet), []) for sheet in read_sheets(text.encode(), suffix)]
    assert {table.name: [table.text(row) for row in table.rows] for table in tables} == {
        "Sky": ["Rain", "Sun"],
        "Wind": ["Calm", "Gust", "Gale"],
    }


def test_a_wrapped_line_may_start_with_a_number():
    text = "20 Bad Omens\nd4 Result\n1 Orcs carrying\n20 gp each\n2-3 A half-\nelf\n4 A pit\n10 feet deep"
    assert summary(text)[1] == [
        ("1", "Orcs carrying 20 gp each"),
        ("2-3", "A half-elf"),
        ("4", "A pit 10 feet deep"),
    ]


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("01–50 Orc\n51–00 Elf", "1d100", "51-100"),
        ("d%\n01-99 Orc\n00 Elf", "1d100", "100"),
        ("d100\n00-49 Orc\n50-99 Elf", "1d100-1", "50-99"),
        ("1-9 Orc\n0 Elf", "1d10", "10"),
        ("2-6 Orc\n7-12 Elf", "2d6", "7-12"),
        ("1dF,Luck\n-1,Bad\n0,Fair\n+1,Good", "1d3 - 2", "1"),
        ("2d6 + Charisma\tMood\n6-\tCold\n7-12\tWarm\n13-15\tFond", "2d6", "13-15"),
        ("Few: d2,All: d6,Find\n1,1-4,Twig\n,5,Gem\n2,6,Nail", "1d6", "6"),
        ("25% Orc\n75% Elf", "1d100", "26-100"),
        ("d66\n" + "".join(f"{n}1-{n}6 Orc\n" for n in range(1, 7)), "1d6x10+1d6", "61-66"),
    ],
)
def test_the_dice_are_those_stated_or_implied(text, dice, last):
    found, rows = summary(text)
    assert (found, rows[-1][0]) == (dice, last)


def test_a_page_may_print_a_table_in_columns():
    assert summary("d6 Name\n1 Al 3 Cy 5 Ed\n2 Bo 4 Di 6 Flo") == summary("Al\nBo\nCy\nDi\nEd\nFlo")
    assert summary("1 lose 3 gp\n2 lose 4 gp")[1] == [("1", "lose 3 gp"), ("2", "lose 4 gp")]


def test_further_columns_keep_their_headings():
    assert summary("d2,Monster,No.\n1,Wolf,4-Jan\n2,Ogre,", "csv")[1] == [
        ("1", "Wolf · No.: 1-4"),
        ("2", "Ogre"),
    ]


@pytest.mark.parametrize(
    ("content", "suffix", "cause"),
    [
        ("1-3 Orc\n5-6 Elf", "", "Line 2: there is a gap before it. No row covers 4."),
        ("1-4 Orc\n4-6 Elf", "", "Line 2: 4-6 overlaps 1-4 on line 1. Both cover 4."),
        ("1 orc\n2 elf\n2 ent\n3 imp", "", "Line 3: 2 overlaps 2 on line 2"),
        ("d8 Result\n1-3 Orc\n4-6 Elf", "", "Line 3: there is a gap after it. No row covers 7-8"),
        ("d4,Result\n1-4,Orc\n5,Elf", "csv", "Line 3: 1d4 cannot make 5"),
        ("d6,Result\n1-3,Orc\n6-4,Elf", "csv", "Line 3: the range 6-4 runs backwards"),
        ("d6,Result\nl-3,Orc\n4-6,Elf", "csv", "Line 2: I cannot read “l-3”"),
        ("d6,Result\n1-3,Orc\n4-6,", "csv", "Line 3: it has no result"),
        (
            "d6,Result\n1,Orc\n4-Mar,Elf\n5-6,Ent",
            "csv",
            "Line 3: “4-Mar” looks like a range that a spreadsheet",
        ),
        ('d6,Result\n1-3,"Orc\n4-6,Elf', "csv", "Line 2: its quotation marks"),
        ("d6,Result\n", "csv", "no rows"),
        ("\n \n", "txt", "empty"),
        ("x\n" * 10_001, "txt", "at most 10,000 rows"),
        ("x" * 2_001, "txt", "Line 1: a cell can have at most 2,000"),
        ('{"name": "x",\n"results": [', "json", "Line 2: the JSON is broken"),
        ('{"name": "An actor"}', "json", "not a Foundry RollTable"),
        (";bog\n2,sedge\n1,[bird]", "txt", "Hex Describe"),
        ("<!DOCTYPE html>\n<p>Orc</p>", "html", "web page"),
        ("- &imp {name: Imp, hd: 1}\n- *imp", "yaml", "alias"),
        ("name: [Imp\nhd: 1", "yaml", "not valid YAML"),
        ("rows = [\n[1, 2", "toml", "not valid TOML"),
        ("a." * 100_000 + "a = 1", "toml", "too many dots"),
        (b"%PDF-1.7", "pdf", "/table paste"),
        (b"\x89PNG\r\n\x1a\n\0\0", "png", "not text"),
        (workbook(Sheet1=ROWS)[:-40], "xlsx", "cannot open"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_is_refused_with_its_line_and_cause(content, suffix, cause):
    with pytest.raises(Refusal) as refused:
        read(content, suffix)
    assert cause in refused.value.message


def test_a_workbook_that_would_expand_past_the_limit_is_refused():
    file = io.BytesIO(workbook(Sheet1=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 5_000_000)
    with pytest.raises(Refusal, match=r"would expand to 4\.8 MiB"):
        read(file.getvalue(), "xlsx")


def foundry(*results, **fields):
    return json.dumps({"name": "Forest", "formula": "1d6", "results": results, **fields})


@pytest.mark.parametrize("formula", ["1d6", ""])
@pytest.mark.parametrize(
    ("words", "link"),
    [
        (
            {"type": 0, "text": "<p>[[1d6]] <b>orc</b>s &amp; a dog</p>"},
            {"type": 1, "collection": "RollTable", "text": "Gems"},
        ),
        (
            {"type": "text", "text": "[[/r 1d6 # count]] @UUID[Actor.a1]{orcs} & a dog"},
            {"type": "document", "documentCollection": "RollTable", "text": "Gems"},
        ),
        (
            {"type": "text", "name": "", "description": "<p>[[1d6]] orcs &amp; a dog</p>"},
            {"type": "document", "documentUuid": "RollTable.b2", "name": "Gems", "description": ""},
        ),
    ],
)
def test_every_version_of_foundry_reads_alike(words, link, formula):
    text = foundry(
        words | {"range": [1, 4], "weight": 4}, link | {"range": [5, 6], "weight": 2}, formula=formula
    )
    assert summary(text, "json") == ("1d6", [("1-4", "[1d6] orcs & a dog"), ("5-6", "[Gems]")])


def test_foundry_rolls_again_where_it_has_no_result():
    low, high = {"text": "owl", "range": [1, 2]}, {"text": "<p>a</p><p>bat</p>", "range": [4, 5]}
    (sheet,) = read_sheets(foundry(low, high).encode(), "json")
    assert "its rows end at 5" in sheet.notes[0]
    assert summary(foundry(low, high), "json") == (
        "1d5",
        [("1-2", "owl"), ("3", "[roll again]"), ("4-5", "a bat")],
    )


def test_foundry_allows_overlaps_and_chances_for_each_row():
    coins, gems = (
        {"text": "coins", "range": [1, 6], "weight": 25},
        {"text": "gems", "range": [6, 6], "weight": 5},
    )
    assert read(foundry(coins, gems), "json").picking == "overlapping"
    treasure = foundry(coins, gems, flags={"ose": {"treasure": True}})
    assert summary(treasure, "json") == ("1d100", [("25%", "coins"), ("5%", "gems")])


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("d666 Tree\n111-366 Ash\n411-666 Yew", "1d6x100+1d6x10+1d6", "411-666"),
        ("d666 Tree\n1-400 Ash\n401-666 Yew", "1d666", "401-666"),
        ("d66 Tree\n1-30 Ash\n31-66 Yew", "1d66", "31-66"),
        ("d66\n" + "Ash\n" * 35 + "Yew", "1d6x10+1d6", "66"),
    ],
)
def test_d66_and_d666_are_digits_unless_the_rows_have_every_number(text, dice, last):
    found, rows = summary(text)
    assert (found, rows[-1]) == (dice, (last, "Yew"))


def test_a_workbook_may_be_typed_in_full_width_characters():
    book = workbook(Sheet1=[["ｄ６", "Result"], ["１－３", "２ｄ４ elk"], ["４～６", "Rain"]])
    assert summary(book, "xlsx") == ("1d6", [("1-3", "2d4 elk"), ("4-6", "Rain")])


def test_an_export_is_one_table_though_a_column_is_headed_with_dice():
    assert summary("roll (1d2),Find,d6,Worth\n1-2,Gem,1,9 gp", "csv")[1] == [
        ("1-2", "Gem · d6: 1 · Worth: 9 gp")
    ]
