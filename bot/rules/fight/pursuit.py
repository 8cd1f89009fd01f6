"""Whether monsters catch a party that runs from them."""

from typing import Literal

from msgspec import Struct

from bot.rules.bestiary import Wits
from bot.rules.dice import Dice
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.limits import Percent
from bot.rules.tables import Rulebook, TableSpec, rows_as

Bait = Literal["food", "treasure"]


class Temptation(Struct, frozen=True):
    wits: Wits
    food: Percent
    treasure: Percent


PURSUIT = TableSpec("pursuit", rows_as(Temptation))


def catches_up(group: FightGroup, party_speed: int, book: Rulebook, dice: Dice, *, underground: bool) -> bool:
    """Both sides move at once, so only the faster gain. Underground they must also follow past a corner."""
    creature = group.creature
    if (max(creature.move, creature.fly) or creature.swim) <= party_speed or group.helpless == group.standing:
        return False
    return not underground or dice.happens(book[COMBAT_FIGURES].past_a_corner)


def stops_for(group: FightGroup, bait: Bait, book: Rulebook, dice: Dice) -> bool:
    chances = (getattr(row, bait) for row in book[PURSUIT] if row.wits == group.creature.wits)
    return dice.happens(f"{next(chances, 0)}%")
