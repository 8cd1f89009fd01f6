"""Fights to play rules on, and house creatures to put in them."""

from msgspec.structs import replace

from bot.engine.house_tables import HOUSE_TABLES
from bot.formats.shipped import shipped_tables
from bot.rules.bestiary import BESTIARY
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight
from bot.rules.tables import Rulebook


def group_of(kind, count, **marks):
    creature = Rulebook(shipped_tables())[BESTIARY][kind] if isinstance(kind, str) else kind
    fields = {"id": 1, "hit_dice": creature.hit_dice[0], "score": creature.morale} | marks
    return FightGroup(creature=creature, reserve=count, **fields)


def fight_of(*groups):
    return Fight(1, tuple(replace(group, id=place) for place, group in enumerate(groups, 1)))


def streaks(group):
    """Every creature's streak, longest first."""
    return sorted([member.streak for member in group.members] + [0] * (group.reserve or 0), reverse=True)


async def add_house_creatures(table, *creatures):
    shipped = shipped_tables()["bestiary"]
    rows = tuple(tuple(str(creature.get(column, "")) for column in shipped.columns) for creature in creatures)
    async with table.arranging() as game:
        game.put(HOUSE_TABLES.at("bestiary"), replace(shipped, rows=rows))
