"""An import is right, or says where it is unsure."""

import json

import pytest

from bot.rules.fight.numbers import monster_numbers
from tests.material.support import bring, monsters_of, own_tables, summary, upload


def actor(name, *items, **system):
    figures = {"hp": {"hd": "2d8"}, "ac": {"value": 6}, "aac": {"value": 13}, "movement": {"base": 120}}
    return json.dumps({"name": name, "type": "monster", "system": figures | system, "items": list(items)})


def weapon(name, damage, pattern="green", times=1, save=""):
    system = {"damage": damage, "pattern": pattern, "counter": {"max": times}, "save": save}
    return {"name": name, "type": "weapon", "system": system}


def one(book, content, suffix="txt"):
    monsters, doubts = monsters_of(book, content, suffix)
    (cells,) = monsters.values()
    assert doubts == []
    return cells


def test_an_actor_with_armour_class_zero_leaves_the_others_alone(book):
    pack = f"{actor('Newt')}\n{actor('Idol', ac={'value': 0}, aac={'value': 19})}"
    monsters, doubts = monsters_of(book, pack, "db")
    assert ([each["ac"] for each in monsters.values()], doubts) == (["6", "0"], [])


@pytest.mark.parametrize("odd", ["Mould,20,1,0", "Pixie,14,1,near", "Hare,7,1,40' (10')", "Comet,7,1,480"])
def test_one_odd_row_changes_no_other(book, odd):
    sheet = "Name,AC,HD,MV\nNewt,7,1,6\nCrow,9,1,20\n"
    alone, _ = monsters_of(book, sheet, "csv")
    beside, _ = monsters_of(book, sheet + odd, "csv")
    assert {name: beside[name] for name in alone} == alone


@pytest.mark.parametrize(
    ("base", "note", "paces"),
    [(240, "Flying", ("24", "24")), (60, "150' Flying", ("6", "15")), (90, "Hops", ("9", None))],
)
def test_an_actors_movement_is_its_base_and_its_note(book, base, note, paces):
    cells = one(book, actor("Kite", movement={"base": base, "value": note}), "json")
    assert (cells["move"], cells.get("fly")) == paces


def test_an_actors_whole_numbers_may_have_a_point(book):
    assert one(book, actor("Kite", movement={"base": 90.0}, ac={"value": 6.0}), "json")["move"] == "9"


def test_an_actors_weapons_of_one_colour_are_one_routine(book):
    poison = {"name": "Poison", "type": "ability", "system": {"description": "<p>It kills.</p>"}}
    items = [
        weapon("Claw", "1d4", times=2),
        weapon("Tail", "1d6", save="death"),
        weapon("Rock", "3d6", "red"),
    ]
    assert one(book, actor("Brute", *items, poison), "json")["attacks"] == "2×1d4, 1d6 poison"


@pytest.mark.parametrize("name", ["Tor Ape", "Ogre"])
def test_a_basic_fantasy_actor_is_read_by_its_own_fields(book, name):
    system = {
        "armorClass": {"value": 15},
        "hitDice": {"size": "d8", "number": 5, "mod": 1},
        "attackBonus": {"value": 1},
        "move": {"value": "30"},
        "biography": "<p>No. of Attacks: 2 fists</p>",
    }
    fist = {"name": "Fist", "type": "weapon", "system": {"damage": {"value": "1d12"}}}
    cells = one(book, json.dumps({"name": name, "system": system, "items": [fist]}), "json")
    assert [cells.get(each) or "" for each in ("ac", "hd", "move", "attacks", "thac0")] == [
        "4",
        "5+1",
        "9",
        "2×1d12",
        "",
    ]


def test_a_trait_that_is_named_like_a_figure_is_a_trait(book):
    cells = one(
        book, "# Mink\nAC 7, HD 1, MV 12\n\n- **Swimming:** Very well.\n- **Morale:** Never checks.", "md"
    )
    assert cells["special"] == "Swimming: Very well.; Morale: Never checks."


def test_a_familys_traits_go_to_its_members_and_no_others(book):
    page = (
        "# Beast-folk\n- **Hide:** Only harmed by silver or magic.\n"
        "## Weremole\nAC 6, HD 2\n## Werecrow\nAC 7, HD 1\n"
        "# Vermin\n## Mite\nAC 8, HD 1"
    )
    monsters, _ = monsters_of(book, page, "md")
    assert [each.get("hurt_by") for each in monsters.values()] == ["silver, magic", "silver, magic", None]


def test_a_plug_ins_layout_says_that_feet_are_a_rounds(book):
    fence = '```statblock\nname: Wax Man\nlayout: BFRPG\nac: 6 [13]\nhit_dice: 4\nspeed: "30\'"\n```'
    assert one(book, fence, "md")["move"] == "9"


def test_a_tight_line_is_a_monster(book):
    cells = one(book, "**Pike,Old**: AC7[12],HD2,2×bite(1d6),THAC0 18[+1],MV120',F1,ML7,C,XP20", "md")
    fields = ("name", "ac", "hd", "attacks", "move", "saves_as", "morale", "alignment", "xp")
    assert [cells[each] for each in fields] == [
        "Pike, Old",
        "7",
        "2",
        "2×1d6",
        "12",
        "fighter 1",
        "7",
        "C",
        "20",
    ]


async def test_a_sheet_with_levels_for_hit_dice_is_monsters(table):
    await bring(table, "Name,AC,HP,LV\nBog Frog,12,4,1\nTin Squire,15,18,4", "fen.csv")
    assert (table.game().bestiary["tin squire"].hd, own_tables(table)) == ("4", {})


async def test_figures_with_no_hit_dice_are_asked_about_before_they_are_a_table(table):
    asked = await table.referee("table import", file=upload("Name,AC,HP\nFrog,12,4\nSquire,15,18", "fen.csv"))
    assert ("looks like monsters" in asked, own_tables(table)) == (True, {})
    await table.referee.press(asked, "It is a table")
    assert list(own_tables(table)) == ["fen"]


async def test_a_numbered_table_of_stat_lines_says_that_they_stay_text(table):
    assert "monsters' figures" in await bring(table, "1 Imps: AC 6, HD 1\n2 Elks: AC 5, HD 4", "road.txt")


@pytest.mark.parametrize("edition", ["1974", "bx"])
async def test_a_blocks_own_saves_are_the_ones_rolled(table, edition):
    await bring(table, "Reeve: AC 9, HD 1, SV D14 W15 P16 B17 S18 (NH), ML 6", "reeve.txt")
    game = table.game()
    reeve = game.bestiary["reeve"]
    assert [*monster_numbers(reeve, reeve.hit_dice[0], edition, game.book).saves.values()] == [
        14,
        15,
        16,
        17,
        18,
    ]


async def test_doubts_are_on_the_first_page_and_are_corrected_at_once(table):
    rows = "".join(f"Imp {number},7,1,8\n" for number in range(300))
    said = await bring(table, f"Name,AC,HD,ML\n{rows}Lichen,never missed,2,12\nWasp,7,1,0", "vermin.csv")
    assert all(words in said for words in ("Lichen**, AC “never missed”", "Wasp**, morale “0” → 8"))
    before = table.snapshot()
    await table.referee.press(said, "Correct", text="Lichen / AC: 9\nWasp / morale: 11")
    bestiary = table.game().bestiary
    assert (bestiary["lichen"].ac, bestiary["lichen"].hd, bestiary["wasp"].morale) == (9, "2", 11)
    await table.referee.undo()
    assert table.snapshot() == before
    assert "Line 2" in await table.referee.press(said, "Correct", text="Lichen / AC: 9\nWasps are brave")
    assert table.snapshot() == before
    assert "“bold”" in await table.referee.press(said, "Correct", text="Wasp / morale: bold")


async def test_a_correction_is_taken_at_its_word(table):
    said = await bring(table, 'Name,HD,Attacks\nGhoul,2,"1 × claw (1d4), 1 × tail"', "ghoul.csv")
    assert table.game().bestiary["ghoul"].attacks_bx == "3×d3 paralysis (not elves)"
    await table.referee.press(said, "Correct", text="ghoul / attacks: 2×d4")
    assert [each.effect for each in table.game().bestiary["ghoul"].attacks_in("bx")] == [""]


def test_only_a_link_to_a_roll_table_is_a_call():
    rows = [
        {
            "type": "document",
            "name": name,
            "documentUuid": f"Compendium.our-tables.odds.{kind}.x",
            "range": [n, n],
        }
        for n, (name, kind) in enumerate([("Rope", "Item"), ("Gems", "RollTable")], 1)
    ]
    assert summary(json.dumps({"formula": "1d2", "results": rows}), "json")[1] == [
        ("1", "Rope"),
        ("2", "[Gems]"),
    ]


async def test_the_prose_between_stat_blocks_is_no_table(table):
    block = "{}\nArmor Class: 14\nHit Dice: 2\n\n{}\n\n@@\n\n"
    prose = [
        f"{'It squats in the mud. ' * 10}If it bursts, roll 2d6 for the mess.",
        "It is brown.\nIt is also wet.",
    ]
    await bring(table, "".join(map(block.format, ["Mudder", "Sludger"], prose)), "wet.txt")
    assert own_tables(table) == {}
