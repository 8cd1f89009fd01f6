import subprocess
import sys

import pytest
from msgspec.structs import replace

from bot.engine.settings import CHOSEN_SETTINGS, ChosenSettings
from bot.play.atlas.documents import HEXES, KNOWN_HEXES, LAIRS
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import Coord
from bot.rules.travel import Party
from tests.atlas.scenes import BEYOND, HOME, WOOD, all_of, change, lair, put, settle


async def test_the_referees_map_is_private_and_described(table):
    await settle(table)
    await put(table, Hex(at=BEYOND, terrain="swamp"), lair(2, BEYOND, "hydra"))
    said = await table.referee("map")
    assert said.private
    assert said.verdict == "**The referee's map: 3 hexes around 0504.**"
    assert "The party is in 0505" in said
    assert (await said.file()).startswith(b"\x89PNG")
    description = said.attachments[0].description
    assert "0504: Forêt d'Łódź, woods, river, lair (Trolls)." in description
    assert "0604: swamp, unfound lair (Hydra)." in description


async def test_not_one_byte_of_the_players_map_depends_on_a_secret(table):
    async def asked():
        calls = [{}, {"radius": 1}, {"hex": "0604", "radius": 0}, {"hex": "Owl Tor"}]
        return [await all_of(await table.player("map", **call)) for call in calls]

    await settle(table)
    before = await asked()
    await put(
        table,
        Hex(at=BEYOND, terrain="water", river=True, river_sides=("south-west",), name="Owl Tor"),
        Hex(at=Coord(5, 3), terrain="hills", river=True),
        Hex(at=Coord(60, 60), terrain="desert"),
        Settlement(at=BEYOND, kind="castle", name="Dread"),
        lair(2, WOOD, "ogre"),
        lair(4, WOOD, "wight", plot=4, found=True),
        lair(3, BEYOND, "hydra", found=True),
        Party(at=BEYOND, believed=HOME, trail=(WOOD, BEYOND), believed_trail=(WOOD, HOME)),
    )
    await change(table, HEXES.at(WOOD), note="Ambush", lair_count=5)
    await change(table, LAIRS.at(WOOD, 1), population=0, bands=None, note="Raided")
    await table.referee("hex detail", hex="0604")
    assert await asked() == before

    preview = await table.referee("map", view="players", radius=1)
    assert await all_of(await table.referee.press(preview, "Post it")) == before[1]
    assert "they think they are in 0505" in await table.referee("map", radius=1)


async def test_the_players_map_keeps_a_found_lair_as_they_found_it(table):
    await settle(table)
    before = await all_of(await table.player("map"))
    await table.referee("lair set", lair="0504/1", name="Grimfang", site="a bridge", population=2)
    await table.referee("lair clear", lair="0504/1")
    async with table.arranging() as game:
        game.new_id("lair")
    await table.referee("world advance", days=3600)
    (newcomers,) = table.game().all(LAIRS.at())
    assert newcomers.id != 1
    assert await all_of(await table.player("map")) == before

    await put(table, lair(newcomers.id, WOOD, "ogre"))
    await table.referee("lair set", lair="ogres", found=True)
    assert "river, lair (Ogres)." in (await table.player("map")).attachments[0].description
    await table.referee("lair set", lair="ogres", found=False)
    assert "lair" not in await table.player("map")


async def test_the_players_map_keeps_a_hex_as_they_saw_it_until_it_is_revealed_again(table):
    async def asked():
        calls = [{}, {"hex": "0505", "radius": 0}, {"hex": "Forêt d'Łódź"}, {"hex": "Dread"}]
        maps = [await all_of(await table.player("map", **call)) for call in calls]
        return maps, (await table.player("status")).text

    await settle(table)
    await table.referee.press(await table.referee("hex detail"), "Reveal")
    before = await asked()
    await table.referee("hex set", hex="0504", name="-", river=False)
    changed = await table.referee("hex set", terrain="swamp", name="Dread", place="tower")
    await table.referee("hex detail")
    assert "as it was" in changed
    assert await asked() == before
    await table.referee.press(changed, "Reveal")
    assert "Dread (0505), swamp" in await table.player("status")
    assert "up close" not in await table.player("map", hex="Dread", radius=0)


async def test_a_lost_partys_sketch_looks_like_a_revealed_hex(table):
    seen = Hex(at=HOME, terrain="hills", river=True, revealed=True)
    await put(table, seen, Party(at=HOME))
    found = await all_of(await table.player("map"))
    async with table.arranging() as game:
        game.delete(KNOWN_HEXES.at(HOME))
    await put(
        table,
        Hex(at=HOME, terrain="swamp"),
        Settlement(at=HOME, kind="town"),
        Party(at=BEYOND, believed=HOME, sketches=(replace(seen, revealed=False),)),
    )
    assert await all_of(await table.player("map")) == found


async def test_a_referee_looks_over_the_players_map_before_posting_it(table):
    await settle(table)
    preview = await table.referee.press(await table.referee("map"), "Players' map")
    assert preview.private
    assert "map-" not in table.seen_by(table.player)
    posted = await table.referee.press(preview, "Post it")
    assert not posted.private
    assert await posted.file() == await preview.file()


async def test_a_blank_map_says_the_same_whatever_the_referee_has(table):
    assert "/hex generate" in await table.referee.is_refused("map")
    blank = await table.player.is_refused("map")
    await put(table, Hex(at=HOME, terrain="open"))
    assert (await table.player.is_refused("map")).text == blank.text


async def test_bad_input_is_refused(table):
    await settle(table)
    assert "0 to 25" in await table.referee.is_refused("map", radius=26)
    assert "0 to 25" in await table.player.is_refused("map", radius=-1)
    assert "cannot read" in await table.player.is_refused("map", hex="up north")
    assert "referee" in await table.player.is_refused("map", view="referee")


@pytest.mark.parametrize("chosen", [{"hex-miles": "6"}, {"raised-columns": "even"}])
async def test_the_map_follows_the_settings(table, chosen):
    await settle(table)
    before = await (await table.referee("map", radius=1)).file()
    async with table.arranging() as game:
        game.put(CHOSEN_SETTINGS.at(), ChosenSettings(chosen))
    assert await (await table.referee("map", radius=1)).file() != before


def test_pillow_is_not_loaded_until_a_map_is_drawn():
    code = "import sys, bot.client; bot.client.load_subjects(); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
