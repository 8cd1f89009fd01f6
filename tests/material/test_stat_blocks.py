"""One monster reads the same however its stat block was written."""

import json

import pytest

from tests.fight.support import enlist, monsters_attack
from tests.material.support import bring, own_tables, upload

TRAIT = "Undead: Makes no sound."
ONE_LINE = (
    "Peat Wight: AC 5 [14], HD 3* (13hp), Att 2 × claw (1d4 + paralysis), MV 120’ (40’), ML 9, NA 1d4 (2d4)"
)
FIGURES = {
    "Armor Class": "5 [14]",
    "Hit Dice": "3* (13hp)",
    "Attacks": "2 × claw (1d4 + paralysis)",
    "Movement": "120’ (40’)",
    "Morale": "9",
    "Number Appearing": "1d4 (2d4)",
}


def each_figure(layout):
    return "".join(layout.format(*figure) for figure in FIGURES.items())


YAML = (
    "name: Peat Wight\nac: 5 [14]\nhit_dice: 3*\nattack: 2 claws\ndamage: 1d4 all + paralysis\nspeed: 40'\n"
    "moral: 9\nnbr: 1d4, Wild 2d4\ntraits:\n  - name: Undead\n    desc: Makes no sound.\n"
)
ACTOR = {
    "name": "Peat Wight",
    "system": {
        "hp": {"hd": "3d8", "value": 13},
        "ac": {"value": 5},
        "movement": {"base": 120},
        "details": {"morale": 9, "appearing": {"d": "1d4", "w": "2d4"}},
    },
    "items": [
        {"name": "Claw", "type": "weapon", "system": {"damage": "1d4 + paralysis", "counter": {"max": 2}}},
        {"name": "Undead", "type": "ability", "system": {"description": "<p>Makes no sound.</p>"}},
    ],
}
SAME_MONSTER = {
    "one line.txt": f"{ONE_LINE}\n{TRAIT}",
    "from a PDF.txt": "PEAT WIGHT\nA brown corpse that walks the fen\nby night.\n"
    "AC 5 [14], HD 3* (13hp), Att 2 ×\n"
    f"claw (1d4 + paralysis), MV 120’\n(40’), ML 9, NA\n1d4 (2d4)\n▶ {TRAIT}",
    "run together.txt": f"Peat Wight\n{each_figure('{} {} ')}\n{TRAIT}",
    "labels.txt": "Peat Wight\n" + each_figure("{}: {}\n") + TRAIT,
    "values apart.txt": "Peat Wight\n" + each_figure("{}\n{}\n") + TRAIT,
    "from a site.txt": "Peat Wight\nA brown corpse.\n\n" + each_figure("{}\t{}\n") + TRAIT,
    "bullets.md": "# Fen\n## Peat Wight\n" + each_figure("- **{}:** {}\n") + f"### Abilities\n- {TRAIT}",
    "grid.md": "# Peat Wight\n\nA corpse.\n\n---\n\n"
    + each_figure("|{}|{}|\n").replace("\n", "\n|-|-|\n", 1)
    + f"\n- {TRAIT}",
    "wide grid.md": f"# Peat Wight\n|{'|'.join(FIGURES)}|\n{'|-' * 6}|\n"
    f"|{'|'.join(FIGURES.values())}|\n\n{TRAIT}",
    "side.csv": "Name,Peat Wight\n" + each_figure("{},{}\n") + f"Special,{TRAIT}",
    "sheet.csv": f"Name,{','.join(FIGURES)},Special\nPeat Wight,{','.join(FIGURES.values())},{TRAIT}",
    "module.txt": "3 Peat Wights (AC 5, HD 3*, hp 13, #AT 2, D 1d4 + paralysis, MV 12”, ML 9, NA 2d4) wait.\n"
    + TRAIT,
    "basic fantasy.txt": "Peat Wight*\nArmor Class: 14\nHit Dice: 3*\nNo. of Attacks: 2 claws\nDamage: 1d4 + "
    f"paralysis\nMovement: 40'\nNo. Appearing: 1d4, Wild 2d4, Lair 3d4\nMorale: 9\n{TRAIT}",
    "shadowdark.txt": "PEAT WIGHT\nAC 14, HP 13, ATK 2 claw +3 (1d4 + paralyze), MV near, S +2, D +1, C +0,\n"
    "I -2, W +0, Ch -1, ML 9, NA 2d4, LV 3\nUndead. Makes no sound.",
    "counted attacks.txt": "Peat Wight\nNo. Enc.: 1d4 (2d4)\nMovement: 120' (40')\nArmor Class: 5\n"
    f"Hit Dice: 3\nAttacks: 2 (claws)\nDamage: 1d4 + paralysis/1d4 + paralysis\nMorale: 9\n{TRAIT}",
    "full-width.txt": "Peat Wight：ＡＣ ５，ＨＤ ３，Att 2 × claw (1d4 + paralysis)，"
    f"ＭＶ １２，ＭＬ：９，ＮＡ ２ｄ４\n{TRAIT}",
    "record.yaml": YAML,
    "record.txt": YAML,
    "front matter.md": f"---\n{YAML}---\n# Peat Wight\n**AC** 14, **HD** 3",
    "a little front matter.md": f"---\nname: Peat Wight\nhd: 3\n---\n{ONE_LINE}\n\n{TRAIT}",
    "plug-in.md": f"---\ntags: [monster]\n---\n```statblock\n{YAML}```\nThey hate the dry.",
    "record.json": json.dumps({"Peat Wight": FIGURES | {"special": TRAIT}}),
    "actor.json": json.dumps(ACTOR),
}


@pytest.mark.parametrize("filename", SAME_MONSTER)
async def test_a_monster_reads_the_same_however_it_was_written(table, filename):
    said = await bring(table, SAME_MONSTER[filename], filename)
    assert (said.verdict, "Left out" in said) == ("**Imported 1 monster.**", False)
    wight = table.game().bestiary["Peat Wight"]
    assert (wight.name, wight.ac, wight.hd, wight.move, wight.morale) == ("Peat Wight", 5, "3", 12, 9)
    assert (wight.number, wight.attacks, wight.undead) == ("2d4", "2×1d4 paralysis", "hd")
    assert wight.special.startswith(TRAIT)


async def test_a_pasted_stat_block_can_fight_at_once(table):
    await enlist(table.player, "Odo")
    said = await table.referee.fill_in("table paste", {"text": ONE_LINE})
    assert "paralysis" in await table.referee.press(said, "Stat block")
    assert "Peat Wight" in await table.referee.press(said, "Start fight")
    assert "d20: 1, 2" in await monsters_attack(table, 1, 2)


async def test_stat_blocks_from_different_books_may_be_pasted_together(table):
    text = "Sand Flea\nArmor Class: 16\nHit Dice: 2\nMovement: 20'\n\nDune Cat\nAC 6, HD 3+1, MV 60' (20')"
    assert "Imported 2 monsters" in await bring(table, text, "desert.txt")
    flea, cat = (table.game().bestiary[name] for name in ("Sand Flea", "Dune Cat"))
    assert (flea.ac, flea.move, cat.ac, cat.move) == (3, 6, 6, 6)


async def test_a_page_may_hold_a_family_and_what_is_true_of_all(table):
    page = (
        "# Shades\n- **Bodiless:** Can only be harmed by magic.\n- **Shy:** They flee from song.\n\n"
        "||Pale Shade|Dark Shade|\n|-|-|-|\n|Armor Class:|13|15|\n|Hit Dice:|2|5|\n|Morale:|10||"
    )
    await bring(table, page)
    shades = [table.game().bestiary[f"{kind} shade"] for kind in ("pale", "dark")]
    assert [(each.hd, each.morale, each.hurt_by) for each in shades] == [
        ("2", 10, "magic"),
        ("5", 10, "magic"),
    ]
    assert own_tables(table) == {}


async def test_a_table_and_its_monsters_come_in_together(table):
    text = "Fen\n1-5 1d6 peat wights\n6 A heron\n\n" + ONE_LINE
    assert (await bring(table, text, "fen.txt")).verdict == "**Imported 1 table and 1 monster.**"
    assert "Start fight" in (await table.referee("table roll", table="Fen", roll=1)).buttons


@pytest.mark.parametrize(
    "rows",
    [
        ["1 Orcs: AC 6, HD 1", "2 Elves: AC 5, HD 1+1"],
        ["Rain", "A pedlar (AC 9, HD 1) and his mule", "A shrine", "Crows", "Fog"],
        ["1. Imps: AC 6, HD 1", "1. A shrine", "1. Elks: AC 7, HD 4", "1. Heavy rain"],
        ["- Imps: AC 6, HD 1", "- Elks: AC 7, HD 4", "- A pedlar wants to go home.", "- It rains."],
        ["Leather, AC 7", "Plate, AC 3, move 6"],
    ],
)
async def test_figures_in_the_rows_of_a_table_leave_it_a_table(table, rows):
    await bring(table, "\n".join(rows), "road.txt")
    assert len(own_tables(table)["road"]) == len(rows)


async def test_a_stat_block_needs_a_name_and_hit_dice(table):
    figures = {"text": "AC 7, HD 2, MV 9"}
    assert "no name" in await table.referee.fill_in("table paste", figures)
    assert "Snark: AC 7" in await table.referee.fill_in("table paste", figures, name="Snark")
    other_game = upload("Boojum\nArmor Class 15\nHit Points 9\nSpeed 30 ft.")
    assert "no Hit Dice" in await table.referee.is_refused("table import", file=other_game)
