from bot.play.atlas.documents import LAIRS
from bot.rules.treasure.hoards import Hoard
from tests.lairs.scenes import add_neighbour
from tests.world.scenes import HERE, SOUTH, add_lair, place_party


async def test_realms_are_named_listed_and_removed(table):
    assert "No realms yet" in await table.referee("world realm")
    await table.referee("world realm", name="**Egg")
    assert "Ten is now a realm" in await table.referee("world realm", name=" Ten ")
    assert "already" in await table.referee.is_refused("world realm", name="ten")
    assert "Choose" in await table.referee.is_refused("world realm", name="Duchy", remove=True)
    assert await table.player.suggestions("world realm", "name") == []
    await table.referee("world realm", name="ten", remove=True)
    assert (await table.referee("world realm")).text == "**1 realm**\n- \\*\\*Egg: quiet"


async def test_a_war_reaches_the_news_and_the_rumours(table):
    for name in ("Ten", "Egg"):
        await table.referee("world realm", name=name)
    table.dice.queue(3, 4)
    await table.referee("world advance", days=90)
    assert "*Summer, year 1*\n- Ten goes to war with Egg." in await table.referee("world news")
    table.dice.queue(1, 1)
    said = await table.referee("world rumour")
    assert "Ten is at war with Egg" in said.verdict
    assert "for 4 more seasons" in said
    assert "seasons" not in await table.referee.press(said, "Reveal")


async def test_a_revealed_rumour_gives_a_direction_and_no_hex_number_or_value(table):
    await place_party(table, at=HERE)
    await add_lair(table, "troll", 7, SOUTH, hoard=Hoard(gold=4321, value=4321))
    table.dice.queue(2)
    said = await table.referee("world rumour")
    assert said.private
    assert "The truth: 7 trolls at lair 0305/1 · 4,321 gp" in said
    heard = await table.referee.press(said, "Reveal")
    assert not heard.private
    assert heard.text == (
        "**A rumour:** They say that treasure lies in the woods to the south, and that trolls guard it."
    )
    assert not table.game().get(LAIRS.at(SOUTH, 1)).found


async def test_a_raid_is_talked_of_for_a_year(table):
    await add_lair(table, "troll", 10)
    await add_neighbour(table, "hostile", creature="gnoll", at=SOUTH, bands=None, hoard=None)
    table.dice.queue(1, 6, 1, 6)
    said = await table.referee("world advance", days=90)
    assert "The trolls of 0304 raid the gnolls of 0305: the lair is wiped out." in said
    table.dice.queue(1)
    assert "trolls falling upon gnolls" in (await table.referee.press(said, "Rumour")).verdict
    table.dice.queue(100, sides=100)
    await table.referee("world advance", days=360)
    assert "nothing to tell" in await table.referee.is_refused("world rumour")


async def test_rumours_tell_only_of_what_is_still_there(table):
    await add_lair(table, "troll", 7, hoard=Hoard(gold=9, value=9), looted=True)
    assert "nothing to tell" in await table.referee.is_refused("world rumour")
    await add_lair(table, "orc", 70, SOUTH, prisoners=3)
    assert "3 prisoners" in await table.referee("world rumour", hex="0304")
