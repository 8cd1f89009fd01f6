"""Evenings that between them store every kind of document."""

from msgspec.structs import replace

from bot.play.atlas.dungeons import ROOMS
from bot.play.party import living, roster_of, save_character, save_haul
from bot.play.situation.place import party_of
from bot.rules.party.haul import Haul
from tests.atlas.maps import import_map
from tests.dungeon.support import NAME, cellar, change, press
from tests.evenings.support import Evening
from tests.party.support import errand, give_character, thread_with_party
from tests.support.campaigns import do


async def play_an_evening(table):
    """Under a person, in a campaign of any age."""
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


async def spend_and_take_captives(table):
    """A rich character's errands, a surrender, and blows that wait for the referee's word."""
    referee, player = table.referee, await table.add_person("Bram")
    await referee.press(await referee("world create", name="Eastby"), "Add a region")
    await give_character(player, "Ida", "fighter", "sword", gold=5_000)
    house = await player.press(await player.choose(await errand(player, "Inn"), "Buy a house"), "Buy it")
    await player.press(await player.press(house, "Strongbox"), "Put in gold", amount="100")
    temple = await errand(player, "Temple")
    await player.press(temple, next(each for each in temple.buttons if "otion" in each))
    await player.choose(await errand(player, "Sage"), "rich hoard")

    await do(referee, "dungeon enter", dungeon=NAME)
    await do(referee, "fight add", monster="goblin", count=3)
    await do(referee, "fight set", group="goblins", cornered=True)
    await referee.press(await do(referee, "morale", who="goblins", roll=12), "Reveal")
    joined = await referee("fight add", monster="zombie", count=2)
    await referee.press(next(each for each in (joined, *joined.earlier) if each.private), "Monsters attack")


async def play_under_the_bot(table):
    """Two players make some trips, and stop by post in the middle of a fight. A third has been barred."""
    cleo, (bram, dara) = table.player, [await table.add_person(name) for name in ("Bram", "Dara")]
    evening = Evening(table, cleo)
    await evening.press(cleo, "Let the bot referee", await evening.type(cleo, "play"))
    await evening.press(cleo, "Enter the dungeon")
    async with table.arranging() as game:  # the first party is lost, with its goods
        save_haul(game, Haul(300))
        for each in living(game):
            save_character(game, replace(each, dead=True))
    await evening.type(cleo, "play")
    await evening.lead_until(
        lambda: evening.told.count("party comes home") >= 3 and "comes home" in evening.card
    )
    for player in (dara, bram):
        await evening.type(player, "play")
    evening.players.append(bram)
    name = next(each.name for each in roster_of(table.game()) if each.player == dara.id)
    await cleo.choose(await cleo.press(evening.card, "The seat"), f"Bar {name}")
    await cleo.press(await cleo.press(evening.card, "The seat"), "Play by post")
    await evening.type(bram, "play")
    await evening.lead_until(lambda: evening.is_fighting)
