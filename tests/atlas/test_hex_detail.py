from bot.play.atlas.documents import HEXES, LAIRS, SETTLEMENTS
from bot.play.atlas.known_map import PLOTS
from bot.play.atlas.people import UNINHABITED, Uninhabited
from bot.rules.atlas.ground import Hex
from bot.rules.lairs.lair import Band
from bot.rules.travel import Party
from tests.atlas.scenes import BEYOND, HOME, WOOD, all_of, change, lair, put, settle


async def test_plots_are_rolled_once_and_outlive_a_restart(table):
    await put(table, Hex(at=HOME, terrain="swamp"))
    table.dice.queue(58, 54, sides=100)
    first = await table.referee("hex detail", hex="0505")
    assert first.private
    assert "Hex 0505 up close: 58 plots of swamp" in first.verdict
    assert "from plot 54" in first
    await table.restart()
    again = await table.referee("hex detail", hex="0505")
    assert (again.text, await again.file()) == (first.text, await first.file())
    assert (first.buttons, again.buttons) == (["Reroll", "Reveal"], ["Reveal"])


async def test_it_agrees_with_what_was_known_and_says_where_bands_are(table):
    await settle(table)
    bands = (Band(1, 5, "north"), Band(1, None, "south"), Band(2, 0, "south"))
    await put(table, lair(2, WOOD, "ogre", plot=1, bands=bands), lair(3, WOOD, "zombie", plot=None))
    said = await table.referee("hex detail", hex="0504")
    assert "plots of woods" in said.verdict
    assert "A river" in said
    assert "Plot 39: 6 trolls · found · 1 at 2 miles north (plot 19)" in said
    assert "6 ogres · 1 at 5 miles north (beyond the hex) · 1 over a day away · 2 heading home" in said
    assert "Roaming: 6 zombies" in said
    assert "3 villages around Ashford" in await table.referee("hex detail")


async def test_an_unknown_hex_is_rolled_and_a_second_look_changes_nothing(table):
    await put(table, Hex(at=HOME, terrain="open"), lair(1, HOME, "troll"))
    before = table.snapshot()
    await table.referee("hex detail", hex="0505")
    await table.referee("hex detail", hex="0909")
    await table.referee("hex detail", hex="0505")
    assert table.game().get(HEXES.at("0909"))
    await table.referee.undo()
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_new_river_keeps_the_ground_and_a_new_terrain_does_not(table):
    await settle(table)
    dry = await table.referee("hex detail")
    await change(table, HEXES.at(HOME), river=True, river_sides=("south",))
    wet = await table.referee("hex detail")
    assert wet.verdict == dry.verdict
    assert "A river crosses its north and south sides." in wet
    assert await wet.file() != await dry.file()
    await change(table, HEXES.at(HOME), terrain="mountain")
    assert "has changed" in await table.referee.press(wet, "Reveal")
    high = await table.referee("hex detail")
    assert "plots of mountain" in high.verdict
    assert "It was open" in high
    assert "Ashford" in high


async def test_a_swamps_own_roll_settles_it_unless_it_is_known_to_be_empty(table):
    async with table.arranging() as game:
        game.put(UNINHABITED.at(BEYOND), Uninhabited(BEYOND))
    for at in (HOME, BEYOND):
        await put(table, Hex(at=at, terrain="swamp"))
        table.dice.queue(1, 39, 40, 5)
        await table.referee("hex detail", hex=str(at))
        assert table.game().get(PLOTS.at(at)).peopled
    assert [settlement.at for settlement in table.game().all(SETTLEMENTS.at())] == [HOME]


async def test_players_see_plots_once_revealed_and_only_what_they_have_found(table):
    await settle(table)
    await table.player.is_refused("hex detail", hex="0504")
    detail = await table.referee("hex detail", hex="0504")
    assert "up close" not in await table.player("map", hex="0504", radius=0)
    revealed = await table.referee.press(detail, "Reveal")
    assert not revealed.private
    assert "Plot 39: a lair, Trolls" in revealed
    await put(table, lair(2, WOOD, "ogre"), Hex(at=BEYOND, terrain="water"))
    await change(table, LAIRS.at(WOOD, 1), population=40, bands=(Band(9, 1, "south"),))
    assert await all_of(await table.player("map", hex="0504", radius=0)) == await all_of(revealed)
    assert "6 ogres" in await table.referee("map", hex="0504", radius=0)
    assert "ogre" not in table.seen_by(table.player).lower()


async def test_a_lost_partys_own_hex_is_not_revealed(table):
    await put(table, Hex(at=BEYOND, terrain="hills"), Party(at=BEYOND, believed=HOME))
    assert "is lost" in await table.referee.press(await table.referee("hex detail"), "Reveal")
    assert "0604" not in table.seen_by(table.player)
