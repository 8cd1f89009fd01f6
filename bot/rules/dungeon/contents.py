"""What a room holds besides bought monsters: treasure, dressing, or something special."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.bestiary import BESTIARY
from bot.rules.dice import Dice
from bot.rules.dungeon.points import STOCKING_FIGURES, StockingMethod
from bot.rules.dungeon.purchase import RULINGS, roll_group
from bot.rules.dungeon.rooms import Room
from bot.rules.tables import Rulebook, TableSpec, rolled_text
from bot.rules.treasure.hoards import lair_hoard, room_hoard

ROOM_DRESSING = TableSpec("dungeon-dressing", rolled_text)
TRIBES = TableSpec("orc-tribes", rolled_text)


def furnish(room: Room, method: StockingMethod, book: Rulebook, dice: Dice, *, dressing: bool) -> Room:
    """Roll for treasure, unless some is still lying there. A room left with nothing is dressed."""
    chance = method.treasure if room.occupied else book[STOCKING_FIGURES].unguarded_treasure
    if not room.has_treasure and dice.happens(chance):
        return replace(room, hoard=room_hoard(room.level, book, dice))
    if dressing and not (room.occupied or room.has_treasure or room.feature or room.dressing):
        return replace(room, dressing=book[ROOM_DRESSING].roll(dice))
    return room


def orc_base(room: Room, tribe: str, book: Rulebook, dice: Dice) -> Room:
    """A whole tribe at home, with the hoard of a lair. With no `tribe`, one is rolled."""
    tribe = tribe or book[TRIBES].roll(dice)
    creature = book[BESTIARY][book[RULINGS].base_creature]
    count = limits.group_size(dice.roll(creature.number))
    return replace(
        room,
        groups=(replace(roll_group(creature, count, book, dice), led=True),),
        hoard=lair_hoard(creature, count, book, dice) or None,
        feature=f"Home base of the {tribe} {creature.many}",
    )


def trove(room: Room, book: Rulebook, dice: Dice) -> Room:
    rulings = book[RULINGS]
    hoards = [room_hoard(room.level + rulings.trove_depth, book, dice) for _ in range(rulings.trove_rolls)]
    return replace(room, hoard=max(hoards, key=lambda hoard: hoard.value), feature="A special trove")
