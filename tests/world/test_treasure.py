from bot.play.atlas.dungeons import ROOMS
from bot.rules.dungeon.rooms import Room
from bot.rules.treasure.hoards import Hoard
from tests.world.scenes import HERE, SOUTH, add_lair, place_party

NO = 100


async def test_a_type_gives_named_gems_a_total_and_shares(table):
    await place_party(table, size=4)
    table.dice.queue(NO, NO, 1, 2, 1, 2, 26, 2, 75, 2, NO, NO, 4)
    said = await table.referee("treasure", type="d")
    assert said.private
    assert said.text.splitlines() == [
        "**Treasure: 2,200 gp** for type D",
        "Coins: 2,000 gp",
        "Gems: 2 garnets (100 gp each)",
        "Experience: 2,200 if brought home, 550 each for 4",
    ]


async def test_a_creature_gives_its_own_type_scaled_to_its_number(table):
    table.dice.queue(*[NO] * 5)
    said = await table.referee("treasure", type="Ogres", count=7)
    assert said.verdict == "**Treasure: 667 gp** for 7 ogres (1,000 gp + C)"


async def test_with_no_options_it_uses_the_party_s_level(table):
    await place_party(table, level=4)
    table.dice.queue(3, *[NO] * 4)
    assert (await table.referee("treasure")).verdict == "**Treasure: 300 gp** for dungeon level 4"


async def test_reveal_does_not_say_what_the_magic_is(table):
    table.dice.queue(NO, NO, 1, 1, NO, NO, 1, 1, 5)
    said = await table.referee("treasure", type="B")
    assert "cursed sword" in said
    found = await table.referee.press(said, "Reveal")
    assert found.verdict == "**The party finds 1,000 gp and 1 unidentified item.**"
    assert "cursed" not in table.seen_by(table.player)


async def test_a_map_leads_to_a_real_hoard_that_is_still_there(table):
    await place_party(table, at=HERE)
    table.dice.queue(NO, NO, NO, 1, 1)
    assert "A map to a barrow" in await table.referee("treasure", type="A water")
    await add_lair(table, "ogre", 4, hoard=Hoard(gold=5, value=5), looted=True)
    await add_lair(table, "troll", 4, SOUTH, hoard=Hoard(gold=5, value=5))
    table.dice.queue(NO, NO, NO, 1, 1)
    said = await table.referee("treasure", type="A water")
    assert "A map to the troll hoard in hex 0305" in said
    await table.referee.press(said, "Reveal")
    assert "troll" not in table.seen_by(table.player)


async def test_a_map_can_lead_to_a_dungeon_room(table):
    async with table.arranging() as game:
        game.save(ROOMS, Room(dungeon="Tonisborg", level=2, label="12a", hoard=Hoard(gold=5, value=5)))
    table.dice.queue(NO, NO, NO, 1, 1)
    assert "A map to room 12a on level 2 of Tonisborg" in await table.referee("treasure", type="A water")


async def test_bad_input_is_refused(table):
    for options, cause in [
        ({}, "Say which"),
        ({"type": "Z"}, "The types are A, A desert"),
        ({"type": "skeleton"}, "no treasure"),
        ({"level": 0}, "from 1 to 50"),
        ({"type": "D", "level": 2}, "not both"),
        ({"type": "D", "count": 3}, "goes with a creature"),
        ({"type": "orc", "count": 0}, "from 1 to 10,000"),
    ]:
        assert cause in await table.referee.is_refused("treasure", **options)


async def test_it_is_the_referee_s_alone(table):
    assert "referee" in await table.player.is_refused("treasure", type="D")
    assert await table.player.suggestions("treasure", "type") == []
    assert await table.referee.suggestions("treasure", "type", "ogre") == ["ogre"]
