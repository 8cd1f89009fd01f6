"""The grammar of attacks and specials, and what a shipped monster keeps."""

import random

import pytest

from bot.rules.fight.attacks import read_attacks
from tests.material.support import monsters_of


def read(book, attacks, damage="", special="", name="Grue", hd="4"):
    text = f"Name\tHD\tAttacks\tDamage\tSpecial\n{name}\t{hd}\t{attacks}\t{damage}\t{special}"
    monsters, doubts = monsters_of(book, text, "tsv")
    (cells,) = monsters.values()
    return cells, doubts


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("2 claws, 1 bite + squeeze", "1d3 claw, 1d12 bite, 2d4 squeeze", "2×1d3, 1d12"),
        ("1 bite, 2 hooves", "1d6 hoof, 1d4 bite", "1d4, 2×1d6"),
        ("2 claws, 1 stinger", "1d8 claw, 1d4 + poison sting", "2×1d8, 1d4 poison"),
        ("2 claws/1 bite", "1-3/1-3/2-8", "2×1-3, 2-8"),
        ("claw/claw/bite", "1d4/1d4/1d8", "2×1d4, 1d8"),
        ("claw/bite", "1d4/1d8", "1d4, 1d8"),
        ("3 (2 claws, bite)", "1d4/1d4/1d8", "2×1d4, 1d8"),
        ("3", "1d4/1d4/1d8", "2×1d4, 1d8"),
        ("3", "1d4 (x2), 1d8", "2×1d4, 1d8"),
        ("3 (1d4/1d4/1d8)", "", "2×1d4, 1d8"),
        ("", "1d4/1d8", "1d4, 1d8"),
        ("two claws (1d4) and one bite (1d6)", "", "2×1d4, 1d6"),
        ("Claw x2 (1d4), Bite (1d6 + 1)", "", "2×1d4, 1d6+1"),
        ("claw (1d4) x2", "", "2×1d4"),
        ("1 × horn/kick (2d6)", "", "2d6"),
        ("1 horn/kick", "2d6", "2d6"),
        ("1 × bite (1), 1 × kick (1d4)", "", "1, 1d4"),
        ("1 bite", "1 point + poison", "1 poison"),
        ("1 weapon", "by weapon", "d6"),
        ("1 × weapon (1d8 or by weapon)", "", "1d8"),
        ("1 × club (2d6) or 1 × rock (3d6)", "", "2d6"),
        ("1 × club (2d6) or [2 × fist (1d6), 1 × bite (1d4)]", "", "2d6"),
        ("1 bite or 1 spit", "1d4 bite, blindness spit", "1d4"),
        ("1 bite or breath", "1d8 or 1d6 per Hit Die", "1d8, breath 4d6"),
        (
            "2 claws, 1 bite or breath, 1 tail",
            "1d4 claw, 2d8 bite or 3d6 breath, 1d6 tail",
            "2×1d4, 2d8, 1d6, breath 3d6",
        ),
        ("1 × bite (1d10 + petrification), 1 × gaze (petrification)", "", "1d10 stone, gaze stone"),
        ("1 bite + gaze", "1d6 bite, petrification gaze", "1d6, gaze stone"),
        ("1 × gore (2d6) or 1 × breath (turns to stone)", "", "2d6, breath stone"),
        ("1 stone hammer", "2d8 stone hammer", "2d8"),
        ("1 weapon", "2d8 stone hammer", "2d8"),
        ("1 × stone axe (1d8)", "", "1d8"),
        ("1d8 stone axe", "", "1d8"),
        ("1 thrown stone", "1d4 stone", "1d4"),
        ("1 × slap (1d4 + stone dust)", "", "1d4 with stone dust"),
        ("1 × venomous bite (1d4)", "", "1d4 poison"),
        ("1 × bite (1d4, no poison)", "", "1d4"),
        ("1 × bite (1d4 + poison, save at +2)", "", "1d4 poison (save +2)"),
        ("1 × touch (1d6 + energy drain of two levels)", "", "1d6 drains 2 levels"),
        ("1 × bite (1d6 + blood drain)", "", "1d6 blood drain"),
        ("1 touch", "1d4 + 1 point Strength loss", "1d4 strength loss 1"),
        ("1 × touch (rusts)", "", "rusts"),
        ("1 × fists (2d8), magic", "", "2d8"),
        ("None, but it shrieks", "None", "none"),
        ("2×d4, d6 rot, gaze stone, breath 3d6", "", "2×d4, d6 rot, gaze stone, breath 3d6"),
    ],
)
def test_attacks_are_read_as_books_print_them(book, attacks, damage, expected):
    cells, doubts = read(book, attacks, damage)
    assert (cells["attacks"], doubts) == (expected, [])


@pytest.mark.parametrize(
    ("special", "expected"),
    [
        ("Paralysis: Lasts an hour.", "2×1d4 paralysis, 1d6 paralysis"),
        ("Paralysis: Whoever is clawed must save. Elves are immune.", "2×1d4 paralysis (not elves), 1d6"),
        ("Venom: Its bite kills.", "2×1d4, 1d6 poison"),
        ("bite is poisonous", "2×1d4, 1d6 poison"),
        ("Petrification: All who meet its gaze must save.", "2×1d4, 1d6, gaze stone"),
        ("Frost breath: 3 times a day, for 4d6 damage.", "2×1d4, 1d6, breath 4d6"),
        ("Immune to poison", "2×1d4, 1d6"),
        ("Undead: Poison and paralysis do nothing to it.", "2×1d4, 1d6"),
        ("Camouflage: It looks at rest like stone.", "2×1d4, 1d6"),
        ("Amphibious; Breathes water", "2×1d4, 1d6"),
    ],
)
def test_a_special_that_is_an_effect_is_rolled(book, special, expected):
    cells, doubts = read(book, "2 × claw (1d4), 1 × bite (1d6)", special=special)
    assert (cells["attacks"], cells["special"], doubts) == (expected, special, [])


@pytest.mark.parametrize(
    ("attacks", "damage", "special", "why"),
    [
        ("1 claw, 1 bite, 1 tail", "1d4/1d8", "", "do not pair off"),
        ("1 × claw (1d4), 1 × tail (1d6)", "", "Poison: Save or die.", "which attack"),
        ("1 × poison fang (1d4)", "", "", "a name"),
        ("1 × bite (1d6) or breath", "", "", "no damage"),
        ("1 × bite (1d6), 1 × gaze", "", "", "its gaze"),
        ("1 × bite (1d6), 1 × tail", "", "", "no damage"),
        ("1 × axe (1d8) or 2 × claw (1d4), 1 × bite (1d6)", "", "", "go together"),
        ("40 × bite (1d4)", "", "", "number of attacks"),
    ],
)
def test_a_guess_about_attacks_is_a_doubt(book, attacks, damage, special, why):
    _, (doubt,) = read(book, attacks, damage, special)
    assert why in doubt.why
    assert doubt.words.startswith(attacks)


@pytest.mark.parametrize(
    ("name", "attacks", "expected"),
    [
        ("Ghoul", "2 × claw (1d6)", "2×1d6 paralysis (not elves)"),
        ("Ghoul", "2 × claw (1d6 + paralysis)", "2×1d6 paralysis (not elves)"),
        ("Medusa", "1 × snakes (1d8)", "1d8 poison, gaze stone"),
        ("Red Dragon", "2 × claw (1d6), 1 × bite (3d8)", "2×1d6, 3d8, breath"),
        ("Chimera", "2 × claw (1d6)", "2×1d6, breath 3d6"),
        ("Chimera", "2 × claw (1d6) or 1 × breath (4d6)", "2×1d6, breath 4d6"),
        ("Wyvern", "1 × bite (2d6), 1 × tail (1d8)", "2d6, 1d8 poison"),
        ("Wraith", "1 × touch (energy drain)", "d6 drains 1 level"),
        ("Specter", "1 × touch (1d4)", "1d4 drains 2 levels"),
        ("Scorpion, Giant", "2 × claw (1d6), 1 × tail (1d4)", "2×1d6, 1d4 poison"),
        ("Spider", "1 × bite (1)", "1"),
        ("Spectre", "1 × touch (1d6 + energy drain)", "1d6 drains 2 levels"),
    ],
)
def test_a_shipped_monster_keeps_the_powers_that_a_file_leaves_unsaid(book, name, attacks, expected):
    cells, doubts = read(book, attacks, name=name)
    assert (cells["attacks"], doubts) == (expected, [])


def test_no_shipped_monster_loses_anything_to_a_file_that_says_little(book):
    shipped = book.shipped["bestiary"]
    rows = "".join(f"{row[0]}\t7\t1 weapon\t\t—\tvaries\t?\tKeen nose\n" for row in shipped.rows)
    monsters, doubts = monsters_of(book, f"Name\tHD\tAtt\tDmg\tAC\tNA\tTT\tSpecial\n{rows}", "tsv")
    assert doubts == []
    for row in shipped.rows:
        before, after = dict(zip(shipped.columns, row, strict=False)), monsters[row[0]]
        assert after.pop("special") == "; ".join(filter(None, ["Keen nose", before.pop("special", "")]))
        assert {field: after[field] for field in before} == before | {"hd": "7"}


def test_no_cell_breaks_the_grammar_or_loses_its_monster(book):
    picker = random.Random(26)
    words = (
        "2|1|0|99|×|x|claw|bite|breath|gaze|stone|poison|1d4|d0|1-4|(|)|[|]|/|,|or|and|+|per HD|none|:|heads"
    )
    pieces = [*words.split("|"), "|", "two", "drains 1 level", "weapon", "-", "½"]
    for _ in range(1_500):
        attacks, damage, special = (" ".join(picker.choices(pieces, k=picker.randrange(9))) for _ in range(3))
        cells, _ = read(book, attacks, damage, special, name=picker.choice(["Grue", "Medusa"]))
        read_attacks(cells.get("attacks") or "d6")
