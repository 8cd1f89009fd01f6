"""A table that the bot referees. Its seat is held by `table.referee`, who has no character."""

from msgspec.structs import replace

from bot.play.atlas.dungeons import LEVELS, ROOMS, level_of, rooms_on
from bot.play.fight import yet_to_act
from bot.play.party import living
from bot.play.situation import situation_of, stored_fight
from tests.dungeon.support import visit_of
from tests.party.support import give_character
from tests.players.support import card, in_the_cellar, put

NO_SURPRISE = (6, 6, 1, 1)  # and then the distance
ATTACKS, HOSTILE, UNCERTAIN, FRIENDLY = (1, 1), (2, 2), (3, 4), (6, 6)
PARTY_FIRST, MONSTERS_FIRST = (6, 1), (1, 6)


async def from_nothing(table, person=None):
    person = person or table.player
    return await person.press(await person("play"), "Let the bot referee")


async def hand_over(table):
    """Give the table to the bot, with the seat-holder's own character out of the way in town."""
    await give_character(table.referee, "Holder", "fighter", away="town")
    return await table.referee("campaign settings", option="referee", value="bot")


async def under_the_bot(table, **fields):
    """Odo is the player's, and stands in room 1 of the cellar. Gives the card."""
    await in_the_cellar(table, **fields)
    await hand_over(table)
    return card(table)


async def with_bram(table, **fields):
    """A second player, whose Ulf is with the party."""
    bram = await table.add_person("Bram")
    await give_character(bram, "Ulf", "fighter", "sword", **fields)
    await table.player("play")
    return bram


async def press(table, label, *faces, by=None):
    """Press the newest card, with these faces for the first dice. Any that are not rolled are put away."""
    table.dice.queue(*faces)
    shown = card(table)
    label = (
        label
        if label in shown.moves
        else next((each for each in shown.moves if each.startswith(label)), label)
    )
    said = await (by or table.player).press(shown, label)
    table.dice.faces.clear()
    return said


async def walk_into(table, creature, count, *faces, **fields):
    await put(table, "2", creature, count, **fields)
    return await press(table, "East door", *faces)


async def in_a_long_fight(table, by=None):
    """Against zombies, who attack at once, never run and take many blows. The party goes first."""
    await put(table, "2", "zombie", 12)
    return await press(table, "East door", *NO_SURPRISE, *PARTY_FIRST, by=by)


def fight(table):
    return stored_fight(table.game())


def waiting(table):
    return [each.name for each in yet_to_act(table.game(), fight(table))]


def along(table):
    return sorted(each.name for each in living(table.game()))


def place(table):
    now = situation_of(table.game())
    return now.visit.room if now.visit else now.place


async def clear_the_level(table):
    """Empty the party's level of monsters and traps, and keep wanderers off it."""
    async with table.arranging() as game:
        floor = visit_of(table).floor
        game.save(LEVELS, replace(level_of(game, floor), quiet=True))
        for room in rooms_on(game, floor):
            game.save(ROOMS, replace(room, groups=(), trap=None))


async def past_the_sentries(table):
    """Enter the home town's dungeon, and find it empty."""
    await press(table, "Enter the dungeon")
    await clear_the_level(table)
    await table.player("play")
