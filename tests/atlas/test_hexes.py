import pytest

from bot.play.atlas.documents import HEXES
from bot.play.situation.place import party_of
from bot.rules import limits
from bot.rules.atlas.ground import Hex
from bot.rules.grid import Coord
from tests.atlas.maps import assert_rivers_join, import_map, stored, whole_map


async def test_generating_keeps_what_is_known_and_can_be_undone(table):
    await table.referee("hex set", hex="1010", terrain="desert", name="Anvil")
    before = table.snapshot()
    said = await table.referee("hex generate", hex="10.10", radius=2)
    assert said.private
    assert said.verdict == "**Rolled 18 hexes around 1010.**"
    assert len(whole_map(table)) == 19
    assert stored(table, "1010").terrain == "desert"
    assert (await table.referee.press(said, "Map")).attachments
    assert "already" in await table.referee("hex generate", hex="1010", radius=1)
    await table.referee.undo()
    assert table.snapshot() == before


async def test_show_tells_all_that_is_in_a_hex(table):
    await table.referee("hex set", hex="0304", terrain="hills", name="**Tor", note="Bones", place="keep")
    await table.referee("party", hex="0304", dungeon="The Pit")
    await table.referee("encounter", monster="troll")
    await table.restart()
    said = await table.referee("hex show")
    assert said.verdict == r"**\*\*Tor (0304) is hills.**"
    for words in (
        "The keep of",
        "is held by",
        "Dungeon: The Pit",
        "Lair 0304/1",
        "Note: Bones",
        "party is here",
    ):
        assert words in said
    assert "troll" in (await table.referee.choose(said, "0304/1")).verdict


async def test_showing_an_unknown_hex_offers_to_roll_it(table):
    asked = await table.referee("hex show", hex="0304")
    assert not whole_map(table)
    table.dice.queue(10)
    assert (await table.referee.press(asked, "Roll it")).verdict == "**Hex 0304 is swamp.**"


async def test_rivers_set_by_hand_join_up_and_come_apart(table):
    await table.referee("hex set", hex="0104", terrain="water")
    for hex_ in ("0101", "0103", "0102"):
        await table.referee("hex set", hex=hex_, terrain="open", river=True)
    assert stored(table, "0102").river_sides == stored(table, "0103").river_sides == ("north", "south")
    await table.referee("hex set", hex="0102", river=False)
    assert stored(table, "0103").river_sides == ("south",)
    assert_rivers_join(whole_map(table))


async def test_a_hex_goes_by_its_name_until_that_is_taken_away(table):
    await table.referee("hex set", hex="0304", terrain="hills", name="Château", note="Old")
    assert await table.referee.suggestions("hex show", "hex", "cha") == ["0304"]
    assert await table.player.suggestions("hex show", "hex", "cha") == []
    assert "0304" in await table.referee("hex show", hex="chateua")
    await table.referee("hex set", hex="0305", terrain="hills", name="Chateau")
    assert "0304 (Château) or 0305 (Chateau)" in await table.referee.is_refused("hex show", hex="chateau")
    await table.referee("hex set", hex="0304", name="-", note="-")
    assert stored(table, "0304") == Hex(at=Coord(3, 4), terrain="hills")
    assert "0305" in await table.referee("hex show", hex="chateau")


async def test_reveal_gives_the_ground_and_its_people_and_nothing_else(table):
    await table.referee("hex set", hex="0304", terrain="hills", name="Owl Tor", note="Bones", place="castle")
    await table.referee("encounter", hex="0304", monster="troll")
    await table.player.is_refused("map", hex="Owl Tor")
    await table.player.is_refused("hex reveal", hex="0304")
    said = await table.referee.press(await table.referee("hex show", hex="0304"), "Reveal")
    assert not said.private
    assert said.text == "**Now on the map: Owl Tor (0304), hills.**\nThe castle of Owl Tor."
    assert (await table.player("map", hex="Owl Tor")).attachments
    assert "Players have seen it" in await table.referee.is_refused("undo")


async def test_revealing_a_radius_rolls_no_hexes(table):
    await import_map(table, "0304 forest\n0305 hill\n0909 hill")
    assert "2 hexes around 0304" in await table.referee("hex reveal", hex="0304", radius=3)
    assert [hex_.revealed for hex_ in whole_map(table).values()] == [True, True, False]


async def test_a_long_list_can_be_paged_through_and_searched(table):
    await table.referee("hex generate", hex="1010", radius=6)
    await table.referee("hex set", hex="1010", terrain="desert", note="A buried\nbell")
    listed = await table.referee.read_all(await table.referee("hex list"))
    assert "Page 2" in listed
    assert all(f"**{at}** {hex_.terrain}" in listed for at, hex_ in whole_map(table).items())
    assert (await table.referee("hex list", search="BELL desert")).verdict == "**1 hex with “BELL desert”**"


async def test_the_party_is_remembered_and_players_learn_only_its_hex(table):
    await table.referee("hex set", hex="0304", terrain="woods", place="none")
    await table.referee("party", hex="0304", dungeon="Secret Pit", level=3, size=6, speed=9)
    assert "Secret Pit · level 3 · 6 strong · move 9" in await table.referee("party")
    assert "**The party is in 0304, woods.**\nDay 1 of spring, year 1" in await table.player("status")
    assert "Pit" not in table.seen_by(table.player)
    await table.referee("party", dungeon="Elsewhere")
    assert party_of(table.game()).level == 1


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("hex generate", {"hex": "up north", "radius": 1}, "cannot read"),
        ("hex generate", {"hex": "0304", "radius": 26}, "from 0 to 25"),
        ("hex set", {"hex": "0304", "terrain": "lava"}, "Choose open, woods"),
        ("hex set", {"hex": "0304", "name": "x" * 81}, "at most 80"),
        ("hex set", {"hex": "0304"}, "Say what to change"),
        ("hex show", {}, "/party hex:"),
        ("hex reveal", {"hex": "0304"}, "not on the map"),
        ("hex export", {}, "no hexes"),
        ("party", {"hex": "0304", "level": 0}, "from 1 to 50"),
    ],
)
async def test_bad_input_changes_nothing(table, command, options, cause):
    assert cause in await table.referee.is_refused(command, **options)


async def test_the_limit_counts_the_hexes_that_stand(table, monkeypatch):
    monkeypatch.setattr(limits, "MAP_HEXES", 8)
    async with table.arranging() as game:
        game.put(HEXES.at("0101"), Hex(at=Coord(1, 1), terrain="open"))
    await table.referee("hex generate", hex="1010", radius=1)
    assert "at most 8 hexes" in await table.referee.is_refused("encounter", hex="2020")
    await table.referee("undo")
    assert "Rolled 7" in await table.referee("hex generate", hex="2020", radius=1)
