"""Whole pages, Obsidian notes and Foundry's habits."""

import json

import pytest

from bot.play.material.catalogue import roll_for_hex, roll_for_level
from tests.material.support import bring, own_tables, upload


def grid(header, *rows):
    lines = [header, "|".join("-" * (header.count("|") + 1)), *rows]
    return "".join(f"|{line}|\n" for line in lines)


TREES, HERBS = grid("d2|Tree", "1|Ash", "2|Yew"), grid("d2|Herb", "1|Rue", "2|Mint")
LONG_PROSE = "The road is long and few walk it. Those who do go armed, and sleep by turns. " * 5


@pytest.mark.parametrize(
    ("page", "trees", "herbs"),
    [
        (f"{TREES}^trees\n\n{HERBS}^herbs", "trees", "herbs"),
        ("# Green\n\n- Ash\n- Yew\n\n^old-trees\n\n1. Rue\n2. Mint\n^herbs", "old trees", "herbs"),
        (f"## Trees\n{TREES}^9c41ab\n## Herbs\n{HERBS}", "Trees", "Herbs"),
        (f"## Green\n\n{TREES}\n{HERBS}", "Green Tree", "Green Herb"),
        (f"# Green\n**Tall**\n{TREES}\nLow:\n{HERBS}", "Tall", "Low"),
        (grid("d2|Tree", "1|Ash", "2|Yew", "d2|Herb", "1|Rue", "2|Mint"), "notes", "Herb"),
        ("Tall\n====\n\nAsh\nYew\n\nLow\n===\n\nRue\nMint", "Tall", "Low"),
        (f"## Getting Lost\n{TREES}\n## Herbs\n{HERBS}", "Getting Lost (yours)", "Herbs"),
    ],
)
async def test_each_table_of_a_page_has_its_own_name_and_keeps_it(table, page, trees, herbs):
    for _ in range(2):
        await bring(table, page)
        assert own_tables(table) == {trees: ["Ash", "Yew"], herbs: ["Rue", "Mint"]}


async def test_the_prose_of_a_page_stays_out_unless_it_is_named(table):
    page = (
        "# Camp\n- [Trees](#trees)\n- [Tolls](#tolls)\n\n## How it works\n- Roll at dusk.\n- Go on.\n\n"
        f"## Tolls\n{grid('Bridge|Toll', 'North|1 sp', 'South|2 sp')}\n## Trees\n{LONG_PROSE}\n\n{TREES}"
    )
    assert "How it works and Tolls, which read as prose" in await bring(table, page)
    assert own_tables(table) == {"Trees": ["Ash", "Yew"]}
    assert "Imported Tolls" in await table.referee("table import", file=upload(page), name="Tolls")


@pytest.mark.parametrize(
    "text",
    [
        f"# The Road\n\n{LONG_PROSE}\n\n## Inns\n\nThere are none.",
        f"{LONG_PROSE}\n\n{LONG_PROSE}",
        "The road is long and few walk it. Those who do go armed and\n"
        "sleep by turns, for the hills are full of things that come\ndown at night.",
    ],
)
async def test_prose_becomes_a_table_only_if_the_referee_insists(table, text):
    asked = await table.referee.is_refused("table import", file=upload(text))
    assert "Imported" in await table.referee.press(asked, "Import it anyway")


async def test_the_line_over_the_divider_is_no_row(table):
    assert "1d2" in await bring(table, grid("Craft", "Smith", "Dyer"))


async def test_a_link_is_its_words_and_its_creature_can_fight(table):
    await bring(table, grid("d2|Met", '1|[Orc](/wiki/Orc "Orc") (2d4)', "2|[[Troll]], with 1d6*10 gp"))
    table.dice.queue(1, 2)
    said = await table.referee("table roll", table="notes", roll=1)
    assert (said.verdict, "Start fight" in said.buttons) == ("**Orc (3)**", True)
    table.dice.queue(4)
    assert (await table.referee("table roll", table="notes", roll=2)).verdict == "**Troll, with 40 gp**"


async def test_obsidians_dice_roll_on_the_table_that_they_name(table):
    finds = grid("dice: 1d2|Find", "1|Mud", "2|`dice: 2d[[Plants#^herbs]]`")
    await bring(table, f"## Finds\n{finds}\n{HERBS}^herbs")
    table.dice.queue(2, 1)
    assert (await table.referee("table roll", table="Finds", roll=2)).verdict == "**Mint, Rue**"


async def test_a_column_for_each_level_is_a_table_that_one_press_sets_to_serve(table):
    said = await bring(
        table, "# Mine\n" + grid("d2|Level 1|Levels 2-3", "1|Orc (2)|Ogre (1)", "2|Orc (3)|Ogre")
    )
    await table.referee.press(said, "Use for these 3 levels")
    met = [roll_for_level(table.game(), "Any", level).creature for level in (1, 2, 3)]
    assert met == ["orc", "ogre", "ogre"]


async def test_a_header_within_a_grid_starts_more_terrains(table):
    page = grid(
        "d2|Forest|Hills", "1|Elf|Orc", "2|Elf|—", "d2|Marsh|Desert", "1|Troll|Mummy", "2|Troll|Mummy"
    )
    await table.referee.press(await bring(table, page), "Use for these 4 terrains")
    assert own_tables(table)["notes Hills"] == ["Orc", "nothing"]
    assert roll_for_hex(table.game(), None, "swamp").creature == "troll"
    await table.referee.undo()
    assert roll_for_hex(table.game(), None, "woods") is None


@pytest.mark.parametrize(
    ("header", "row", "tables"),
    [
        (
            "Woods|Hills|Remarks",
            "Elf|Orc|by night",
            {"notes Woods": ["Elf · Remarks: by night"], "notes Hills": ["Orc · Remarks: by night"]},
        ),
        (
            "Woods|No.|Hills|No.",
            "Elf|2|Orc|9",
            {"notes Woods": ["Elf · No.: 2"], "notes Hills": ["Orc · No.: 9"]},
        ),
        ("Monster|Day|Night", "Orc|asleep|out", {"notes": ["Orc · Day: asleep · Night: out"]}),
    ],
)
async def test_a_column_that_only_tells_of_another_is_no_table(table, header, row, tables):
    await bring(table, grid(f"d2|{header}", f"1-2|{row}"))
    assert own_tables(table) == tables


async def test_a_page_of_many_tables_fits_a_phone(table):
    said = await bring(table, "".join(f"## Wood {letter}\n{TREES}\n" for letter in "abcdefghi"))
    assert (said.verdict, len(said.choices)) == ("**Imported 9 tables.**", 9)


def foundry(formula, *results, name="Slips"):
    link = {"type": 2, "documentCollection": "RollTable"}
    rows = [{"text": text, "range": ends} | (link if text == name else {}) for text, *ends in results]
    return json.dumps({"name": name, "formula": formula, "results": rows})


async def test_a_constant_formula_gives_every_row_each_time(table):
    await bring(table, foundry("1", ("Flint", 1, 1), ("Steel", 1, 1)), "kit.json")
    assert (await table.referee("table roll", table="Slips")).verdict == "**Flint; Steel**"


async def test_foundrys_d66_has_66_sides(table):
    said = await bring(table, foundry("d66", ("Flint", 1, 5), ("Steel", 6, 66)), "kit.json")
    assert "1d66 · 2 rows" in said


async def test_a_row_may_roll_twice_more_and_it_always_ends(table):
    file = upload(foundry("1d100", ("Bruise", 1, 1), ("Slips", 2, 100), ("Slips", 2, 100)), "slips.json")
    await table.referee("table import", file=file, name="Falls")
    table.dice.queue(1, 1)
    assert (await table.referee("table roll", table="Falls", roll=4)).verdict == "**Bruise; Bruise**"
    results = (await table.referee("table roll", table="Falls", roll=4)).verdict.strip("*").split("; ")
    assert set(results) == {"Bruise"}
    assert len(results) <= 21
    endless = upload(foundry("1d2", ("Slips", 1, 2)), "slips.json")
    assert "never ends" in await table.referee.is_refused("table import", file=endless)


async def test_a_compendium_gives_the_tables_that_can_be_rolled(table):
    pack = [foundry("1d3", ("Ice", 1, 2)), foundry("1d6 + @level", ("Oil", 1, 6), name="Odd")]
    said = await bring(table, "\n".join(pack), "tables.db")
    assert all(each in said for each in ("Imported Slips:** 1d2", "rows end at 2", "In Odd: I cannot roll"))
