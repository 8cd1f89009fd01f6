from msgspec.structs import replace

from bot.formats.maps.text_mapper import write_text_mapper
from bot.play.atlas.documents import HEXES, SETTLEMENTS
from bot.play.atlas.map_files import ExportMap, ImportMap, export_map
from bot.play.atlas.map_files import import_map as run_import
from bot.play.atlas.new_hexes import roll_hexes
from bot.rules import limits
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import Coord
from tests.atlas.maps import GRID, assert_rivers_join, import_map, stored, whole_map


def drawn(game):
    """All that a map file holds."""
    hexes = [replace(hex_, note="", revealed=False, landmark="") for hex_ in game.all(HEXES.at())]
    people = [
        (each.at, each.kind, each.count, each.name, each.has_castle) for each in game.all(SETTLEMENTS.at())
    ]
    return hexes, people


async def test_an_import_says_how_it_was_read_and_can_be_undone(table):
    before = table.snapshot()
    said = await import_map(
        table,
        '0304 light-green forest-hill tower "Owl Tor"\n0405 **lava\n0505 marsh\n'
        "0304-0405-0505 river\n0304-0505 trail\ninclude more.txt",
    )
    assert said.private
    assert said.verdict == "**Imported 3 hexes**, read as Text Mapper."
    assert r"“\*\*lava” (line 2)." in said
    assert "left out: trail." in said
    assert "taken as open: line 2." in said
    assert "`include` was not followed" in said
    assert_rivers_join(whole_map(table))
    assert (await table.referee.press(said, "Map")).attachments
    assert "The tower of Owl Tor." in await table.referee("hex show", hex="owl tor")
    await table.referee("undo")
    assert table.snapshot() == before


async def test_an_import_keeps_what_the_file_does_not_speak_of(table):
    await table.referee("hex set", hex="0304", terrain="open", name="Tor", note="Bones", place="shrine")
    await table.referee("hex reveal", hex="0304")
    said = await import_map(table, "0304, hills\n0305, swamp")
    assert "read as a list of hex, terrain." in said
    assert "1 hex already known" in said
    hex_ = stored(table, "0304")
    assert (hex_.terrain, hex_.name, hex_.note, hex_.revealed) == ("hills", "Tor", "Bones", True)
    assert "shrine" in await table.referee("hex show", hex="0304")


SWAPPED = "0505 grass\n0605 marsh\n0505-0605 river\noption swap-even-odd\noption global"


async def test_a_first_map_says_which_columns_sit_higher_and_so_does_its_export(table):
    said = await import_map(table, SWAPPED)
    assert "`raised-columns` is now even" in said
    assert "not followed" not in said
    assert stored(table, "0505").river_sides == ("north-east",)
    assert b"\noption swap-even-odd\n" in await (await table.referee("hex export")).file()
    assert "raised-columns" not in await import_map(table, SWAPPED)


async def test_a_map_in_play_keeps_its_columns_and_says_so(table):
    await table.referee("hex set", hex="0101", terrain="open")
    said = await import_map(table, f"{SWAPPED}\noption horizontal")
    assert "set `raised-columns` to even" in said
    assert "Options not followed: horizontal." in said
    assert stored(table, "0505").river_sides == ("south-east",)


async def test_a_shift_is_told(table):
    said = await import_map(table, "0000 grass\n-0300 marsh\n00-01 sand")
    assert "Imported 3 hexes" in said
    assert "shifted by 4 columns and 1 row: its 0000 is 0401 here" in said


async def test_a_bad_file_changes_nothing(table):
    for data, cause in [
        (b"0101 grass\n01x2 grass\n012345678 grass", "Line"),
        (b"#" * 2**22, "limit is 2 MiB"),
    ]:
        assert cause in await table.referee.is_refused("hex import", file=("map.txt", data))
    await table.player.is_refused("hex import", file=("map.txt", b"0101 grass"))


async def test_export_then_import_gives_the_same_map(table):
    await table.referee("hex generate", hex="9999", radius=8)
    await table.referee("hex set", hex="9999", name='“É” & "<b>" #1 &amp;', place="city", river=True)
    await table.referee("hex set", hex="0101", terrain="water", river=True)
    exported = await table.referee("hex export")
    assert exported.private
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    said = await table.referee("hex import", file=("map.txt", await exported.file()), where=elsewhere)
    assert "Not understood" not in said
    assert drawn(table.game(elsewhere)) == drawn(table.game())


async def test_the_largest_map_fits_one_file_and_comes_back_the_same(table):
    game, other = table.game(), table.game()
    places = [Coord(100 + n // 200, 100 + n % 200) for n in range(limits.MAP_HEXES)]
    roll_hexes(game, places)
    for at in places[::3]:
        game.put(SETTLEMENTS.at(at), Settlement(at=at, kind="villages", count=10, name="Ravenbridge"))
    (data,) = export_map(game, ExportMap()).secret.files
    assert len(data) <= limits.TABLE_FILE_BYTES
    run_import(other, ImportMap(data))
    assert drawn(other) == drawn(game)


async def test_a_map_too_large_for_one_file_comes_in_parts_that_join_up(table, monkeypatch):
    game, other = table.game(), table.game()
    hexes = roll_hexes(game, GRID.within(Coord(50, 50), 10))
    monkeypatch.setattr(limits, "TABLE_FILE_BYTES", 1_000)
    parts = write_text_mapper(hexes, {}, GRID)
    assert len(parts) > 1
    for part in parts:
        assert len(part) <= 1_000
        run_import(other, ImportMap(part))
    assert drawn(other) == drawn(game)
