"""A referee's own rows of effects."""

import pytest

from bot.engine.house_tables import HOUSE_TABLES
from bot.play.material.catalogue import LISTINGS
from bot.rules.magic.effects import effect_called
from bot.rules.magic.spells import spells_of
from tests.fight.support import face, foes
from tests.magic.support import caster
from tests.party.support import give_character


async def import_effects(
    table, *rows, header="effect,casters,reach,number,save,halves,damage,condition,length,bonus"
):
    return await table.referee("table import", file=("effects.csv", "\n".join([header, *rows]).encode()))


async def test_a_referee_adds_a_spell_by_importing_a_row_and_later_another(table):
    await import_effects(table, "ice knives,magic-user 1,foes,3,,,2 a level")
    await import_effects(table, "Courage,cleric 1,party,,,,,brave,3 rounds,hit +2", "sleep,,foes,1,,,,asleep")
    await caster(table, "ice knives", level=2)
    await give_character(table.referee, "Odo")
    await face(table, "orc", 5)
    await table.player("cast", spell="ice knives")
    book = table.game().book
    assert [each.wounds for each in foes(table).members] == [4, 4, 4, 0, 0]
    assert (
        spells_of("cleric", book)["Courage"],
        effect_called("sleep", book).number,
        effect_called("light", book).does,
    ) == (1, "1", "light")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("zap,wizard 1,foe,,,,d6", "as casters"),
        ("zap,,everyone,,,,d6", "reach cannot be"),
        ("zap,,foes,lots,,,d6", "lots"),
        ("zap,,foe,,luck,,d6", "save cannot be"),
        ("zap,,foe,,,true,d6", "halves needs a save"),
        ("zap,,foe,,,,d6 each week", "as an amount"),
        ("zap,,self,,,,,lucky,ages", "ages"),
        ("zap,,self,,,,,lucky,2,luck +1", "as a bonus"),
        ("zap,,self", "does nothing"),
        ("zap,,self,,,,,lucky,1 hour", "as a length"),
    ],
)
async def test_a_bad_row_is_refused_with_its_line_and_the_cause(table, row, cause):
    before = table.snapshot()
    said = await import_effects(table, "fine,,foe,,,,d6", row)
    assert (cause in said, "line 3" in said, table.snapshot()) == (True, True, before)


async def test_a_table_of_ones_own_can_still_be_called_effects(table):
    await import_effects(table, "1-3,Smoke", "4-6,Frogs", header="d6,Effect")
    assert [each.name for each in table.game().all(LISTINGS.at())] == ["effects (yours)"]


@pytest.mark.parametrize("column", ["damge", "halfes"])
async def test_a_misspelt_column_is_refused_by_name(table, column):
    said = await import_effects(table, "zap,foe,d6", header=f"effect,reach,{column}")
    assert (f"no column “{column}”" in said, table.game().all(HOUSE_TABLES.at())) == (True, [])
