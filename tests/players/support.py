"""A table whose players make the party's moves."""

from msgspec.structs import replace

from bot.play.party.haul import haul_of
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.party.things import Thing
from tests.dungeon.support import cellar, change, key_of
from tests.party.support import give_character


async def lead(table):
    await table.referee("campaign settings", option="reveal", value="at-once")


async def in_the_cellar(table, **fields):
    """Odo is the player's, and stands in room 1 with a torch lit. No door sticks. Gives the card."""
    await table.referee("dungeon import", file=cellar())
    await give_character(table.player, "Odo", "fighter", Thing("torch", count=6), "sword", **fields)
    for label, room in key_of(table).items():
        opened = tuple(way if way.is_locked else replace(way, state="opened") for way in room.exits)
        await change(table, label, exits=opened, description=f"Puddle {label}.")
    await lead(table)
    await table.referee("dungeon enter")
    return card(table)


def card(table):
    """The channel's newest public message, as it reads now."""
    return table.posted()[-1]


async def move(table, label, *faces, by=None):
    """Make a move on the newest card, with these faces for the first dice."""
    table.dice.queue(*faces)
    said = await (by or table.player).press(card(table), label)
    assert not table.dice.faces, said
    return said


async def put(table, label, creature, count, **fields):
    """Put monsters of 4 hit points each in a room."""
    hit_dice = table.game().bestiary[creature].hit_dice[0]
    await change(table, label, groups=(RoomGroup(creature, count, hit_dice, hit_points=4),), **fields)


async def meet(table, creature, count, reaction=(3, 4), *, unnoticed=False, **fields):
    """Walk east from room 1 into some monsters. With no `reaction`, none is rolled."""
    await put(table, "2", creature, count, **fields)
    surprise = (6, 1, 1) if unnoticed else (6, 6, 1, 1)  # and then the distance
    return await move(table, "East door", *surprise, *(reaction or ()))


def gold(table):
    return haul_of(table.game()).gold
