"""An evening that uses all that release 2 added, for a campaign of any age."""

from bot.play.atlas.dungeons import ROOMS
from bot.play.situation.place import party_of
from tests.atlas.maps import import_map
from tests.dungeon.support import NAME, cellar, change, press
from tests.party.support import thread_with_party
from tests.support.campaigns import do


async def play_an_evening(table):
    referee, player = table.referee, table.player

    await do(referee, "campaign settings", option="play-by-post", value="on")
    await do(referee, "fight end")
    thread = await thread_with_party(table, "Hawks")
    await do(referee, "campaign link", channel=table.channel, where=await table.add_channel("dice"))

    town = await referee.press(await referee("world create", name="Thornwick"), "Add a region")
    await do(player, "character add", name="Odo", hp=30, ac=2, level=3, **{"class": "fighter"})
    for move in ("Hire", "Buy a week's rations", "Rumour", "Rumour", "Rumour"):
        assert "**" in (await press(table, town, move)).verdict
    await do(referee, "morale", who="Orc spy", score=7)
    await do(referee, "world advance", days=3)
    await referee.press(await referee("party", where=thread), "Start in town")
    await do(referee, "dungeon generate", dungeon="Deep Barrow", level=1, rooms=6)

    await do(referee, "dungeon import", file=cellar())
    for room, monster in {"1": "3 orcs", "2": "4 orcs"}.items():
        await do(referee, "room set", room=room, monster=monster, dungeon=NAME, level=1)
    await change(table, "1", key="an iron key", prize="300 gp")
    await press(table, await do(referee, "dungeon enter", dungeon=NAME), "Start fight")
    await do(referee, "morale", who="orcs", roll=12)
    await press(table, await do(referee, "status"), "Loot")
    assert sum(room.head_count for room in table.game().all(ROOMS.at(NAME.lower()))) == 7

    await import_map(table, "9090 grass village\n9091 hill")
    await do(referee, "travel", to="camp")
    wanderers = await do(referee, "encounter", terrain="city", monster="skeleton")
    await referee.press(wanderers, "Record result", killed="1")
    await referee.press(await do(referee, "encounter", terrain="city", monster="ghoul"), "Reveal")
    assert party_of(table.game()).at == party_of(table.game(thread)).at
