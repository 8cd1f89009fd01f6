"""A referee's own tables in the matrix's place."""

import pytest

from tests.lairs.scenes import lairs_of
from tests.material.support import add, upload


async def serve(table, rows, **place):
    await add(table, "Wilds", rows)
    await table.referee("table set", table="Wilds", **place)


async def test_the_matrix_can_be_exported_filled_with_creatures_and_imported(table):
    exported = await table.referee("table export", table="encounter-matrix")
    edited = (await exported.file()).replace(b"lycanthrope", b"True Trolls")
    await table.referee("table import", file=upload(edited, "encounter-matrix.csv"))
    assert "troll" in (await table.referee("encounter", hex="0304", terrain="woods", roll=20)).verdict
    assert [lair.creature for lair in lairs_of(table)] == ["troll"]
    unknown = upload(edited.replace(b"True Trolls", b"Jabberwocks"), "encounter-matrix.csv")
    assert "Jabberwocks" in await table.referee.is_refused("table import", file=unknown)


async def test_a_table_that_serves_a_terrain_gives_creatures_that_keep_lairs(table):
    await serve(table, "1-3 2d4 wolves, starving\n4-6 an ogre", terrain="woods")
    table.dice.queue(1, 3, 4, 1)
    said = await table.referee("encounter", hex="0304", terrain="woods", roll=20)
    assert "Your table says: 7 wolves, starving" in said
    (lair,) = lairs_of(table)
    assert (lair.creature, lair.population) == ("wolf", 7)
    assert "wol" in (await table.referee("encounter", hex="0304", force=True)).verdict
    assert "Wilds" not in await table.referee("encounter", terrain="swamp", force=True)


async def test_a_row_with_no_creature_is_shown_and_founds_nothing(table):
    await serve(table, "1-3 A cairn, freshly piled\n4-6 Nothing", terrain="open")
    table.dice.queue(1, 6)
    for verdict in ("**A cairn, freshly piled**", "**No encounter.**"):
        assert (await table.referee("encounter", hex="0304", terrain="open", roll=20)).verdict == verdict
    assert lairs_of(table) == []


async def test_populating_draws_on_the_table_that_serves_the_hex(table):
    await table.referee("encounter", hex="0304", terrain="open", roll=1)
    await serve(table, "1 A cairn\n2-6 owlbears", hex="0304")
    table.dice.queue(3)
    await table.referee("hex populate", hex="0304")
    assert [lair.creature for lair in lairs_of(table)] == ["owlbear"] * 3


@pytest.mark.parametrize(
    ("row", "faces", "met"),
    [("Men, bandits (3d10)", (4, 5, 8), "17 bandits"), ("Goblins x2d4", (3, 4), "7 goblins")],
)
async def test_the_rows_own_number_is_the_number_met(table, row, faces, met):
    await serve(table, f"1-3 {row}\n4-6 Rain", terrain="woods")
    for where in ({}, *({"hex": f"0{column}04"} for column in range(1, 7))):
        table.dice.queue(1, *faces)
        said = await table.referee("encounter", terrain="woods", roll=20, **where)
        assert met in said.verdict
    assert met in await table.referee.press(said, "Start fight")


@pytest.mark.parametrize("is_open", [False, True])
async def test_a_row_with_no_creature_is_revealed_only_from_an_open_table(table, is_open):
    await serve(table, "1-3 A fallen tree\n4-6 A fallen tree", terrain="woods", open=is_open)
    assert ("Reveal" in (await table.referee("encounter", terrain="woods", force=True)).moves) == is_open
    for hex_ in ("0304", "0303"):
        await table.referee("hex set", hex=hex_, terrain="woods")
    await table.referee("party", hex="0304")
    table.dice.queue(20, sides=20)
    said = await table.referee("travel", to="north")
    assert "A fallen tree" in said
    assert ("A fallen tree" in await table.referee.press(said, "Reveal")) == is_open
