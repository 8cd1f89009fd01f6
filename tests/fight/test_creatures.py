"""/monster, stat lines, and a referee's own monsters in a fight."""

import pytest
from msgspec.structs import replace

from bot.engine.house_tables import HOUSE_TABLES
from bot.formats.shipped import shipped_tables
from tests.fight.support import face, foes, monsters_attack


async def imported(table, header, row):
    said = await table.referee(
        "table import", file=("beasts.csv", f"Name,HD,{header}\ngrue,3,{row}\n".encode())
    )
    assert "Imported" in said
    return table.game().bestiary["grue"]


async def test_the_stat_line_follows_the_edition_and_monster_has_the_rest(table):
    assert "Att d6 + paralysis (not elves)" in await table.referee("fight add", monster="ghoul", count=1)
    await table.referee("campaign settings", option="combat", value="bx")
    table.dice.queue(8, 8, 8, sides=8)
    assert "#1: **24**" in await table.referee("fight add", monster="wight", count=1)
    block = await table.referee("monster", name="ghouls")
    assert all(each in block for each in ("3×d3 + paralysis", "THAC0 18", "death 12", "25 XP"))
    await table.referee.is_refused("monster", name="zzzz")


async def test_a_caster_brings_spells_to_a_fight(table):
    assert "Spells: " in await table.referee("fight add", monster="wizard", count=1)
    assert len(foes(table).spells) == 5


@pytest.mark.parametrize(
    ("attacks", "damage", "spelt"),
    [
        ("2 × claw (1d4), 1 × bite (2d6 + poison)", "", "2×1d4, 2d6 poison"),
        ("2 claws/1 bite", "1-3/1-3/1-8", "2×1-3, 1-8"),
        ("2 claws, 1 bite", "1d4 claw, 1d10 bite", "2×1d4, 1d10"),
        ("3", "1d6", "3×1d6"),
        ("1 weapon", "", "d6"),
        ("", "2d8", "2d8"),
        ("1 × weapon (1d8 or by weapon) or 1 × boulder (3d6)", "", "1d8"),
        ("1 × touch (energy drain)", "", "drains"),
        ("2×d4, breath 3d6", "", "2×d4, breath 3d6"),
        ("none", "", "none"),
        ("99 tentacles", "", ""),
    ],
)
async def test_attacks_are_read_as_books_print_them(table, attacks, damage, spelt):
    assert (await imported(table, "Attacks,Damage", f'"{attacks}","{damage}"')).attacks == spelt


@pytest.mark.parametrize("typed", ["1250", "1,250", "1.250", "1 250", "1250.0", "1250 XP"])
async def test_experience_is_read_however_a_spreadsheet_writes_it(table, typed):
    assert (await imported(table, "XP", f'"{typed}"')).xp == 1_250


async def test_an_own_monster_can_have_every_figure_and_fights_by_them(table, odo):
    header = "Move,Attacks,THAC0,Save As,XP,Hurt by,Regains,Special"
    grue = await imported(
        table, header, '"6, swim 12",2×d4,10 [+9],C5,"1,234",fire,2,Fears light; Eats the lost'
    )
    assert (grue.swim, grue.thac0, grue.saves_as, grue.xp) == (12, 10, "cleric 5", 1_234)
    assert "Eats the lost." in await table.referee("monster", name="grue")
    await face(table, "grue", 1)
    assert "land 1 of 2" in await monsters_attack(table, 6, 5)
    assert "no harm" in await table.player("attack", roll=20)


async def test_a_house_bestiary_with_release_1s_columns_keeps_the_shipped_attacks(table):
    shipped = shipped_tables()["bestiary"]
    width = shipped.columns.index("standing") + 1
    ghoul = next(row for row in shipped.rows if row[0] == "ghoul")
    rows = (("ghoul", "", "1", "1", *ghoul[4:width]), ("grue", *ghoul[1:width]))
    async with table.arranging() as game:
        game.save(HOUSE_TABLES, replace(shipped, columns=shipped.columns[:width], rows=rows))
    for _ in range(2):
        kinds = table.game().bestiary
        assert (kinds["ghoul"].ac, kinds["ghoul"].attacks, kinds["grue"].attacks) == (
            1,
            "d6 paralysis (not elves)",
            "",
        )
        await table.referee("table import", file=("more.csv", b"Name,HD\nboggle,1\n"))


async def test_what_the_bot_cannot_roll_of_an_attack_is_kept_in_words(table):
    grue = await imported(table, "Attacks,Hurt by", "1 × beak (1d3 + blood sucking),+1 weapons")
    assert (grue.attacks, grue.hurt_by) == ("1d3 blood sucking", "magic")
