"""Spending protection points on creatures."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules import limits
from bot.rules.bestiary import BESTIARY, Bestiary, Creature, average_hit_points, pick_variety
from bot.rules.dice import Dice
from bot.rules.dungeon.points import STOCKING_FIGURES, StockingMethod, as_fraction
from bot.rules.errors import Refusal
from bot.rules.hit_dice import HitDice
from bot.rules.limits import GroupSize
from bot.rules.tables import RolledTable, Rulebook, TableSpec, figures, rolled_text
from bot.rules.wounds import Wounded

CreatureRoller = Callable[[], Creature]


class RoomGroup(Struct, frozen=True, omit_defaults=True):
    """The creatures of one kind in a room."""

    creature: str
    count: GroupSize
    hit_dice: HitDice
    age: Literal["very young", "very old"] | None = None  # of a lone specimen
    hit_points: Annotated[int, Meta(ge=1)] | None = None  # likewise
    led: bool = False
    wounded: Wounded = ()

    def in_words(self, bestiary: Bestiary) -> str:
        """Plain text, which outlasts a creature's removal from the bestiary."""
        if self.age and self.count == 1:
            return f"1 {self.age} {self.creature}"
        return count_in_words(self.creature, self.count, bestiary)


class Bought(Struct, frozen=True):
    """A group as points bought it, and its price."""

    group: RoomGroup
    cost: Annotated[float, Meta(gt=0)]  # of one


class StockingRulings(Struct, frozen=True):
    rerolls: Annotated[int, Meta(ge=0, le=20)]
    most_kinds: Annotated[int, Meta(ge=1, le=10)]
    base_creature: str
    trove_depth: Annotated[int, Meta(ge=0, le=limits.DUNGEON_LEVEL)]
    trove_rolls: Annotated[int, Meta(ge=1, le=20)]


def _check_creatures(table: RolledTable[str], book: Rulebook) -> None:
    for name in table.results:
        book[BESTIARY][name]


RULINGS = TableSpec(
    "stocking-rulings", figures(StockingRulings), check=lambda read, book: book[BESTIARY][read.base_creature]
)
MONSTER_TABLES = tuple(
    TableSpec(f"dungeon-monsters-{number}", rolled_text, check=_check_creatures) for number in range(1, 6)
)
GLOOMEN = TableSpec("dungeon-monsters-gloomen", rolled_text, check=_check_creatures)


def count_in_words(name: str, count: int, bestiary: Bestiary) -> str:
    creature = bestiary.get(name)
    return creature.counted(count) if creature else f"{count:,} × {name}"


def monster_table_index(level: int, book: Rulebook) -> int:
    """The level's place in `MONSTER_TABLES`."""
    return min((level - 1) // book[STOCKING_FIGURES].levels_a_table, len(MONSTER_TABLES) - 1)


def level_roller(method: StockingMethod, level: int, book: Rulebook, dice: Dice) -> CreatureRoller:
    """How this method rolls a creature here. Any shift of table is rolled now, once for the room."""
    index = monster_table_index(level, book)
    if method.twist == "shift":
        sides = book[STOCKING_FIGURES].twist_die
        index += {1: -1, sides: 1}.get(dice.die(sides), 0)
    by_level = MONSTER_TABLES[min(max(index, 0), len(MONSTER_TABLES) - 1)]
    table = book[GLOOMEN if method.monsters == "gloomen" else by_level]
    return lambda: book[BESTIARY][table.roll(dice)]


def any_level_roller(book: Rulebook, dice: Dice) -> CreatureRoller:
    return lambda: book[BESTIARY][book[dice.pick(MONSTER_TABLES)].roll(dice)]


def roll_group(creature: Creature, count: int, book: Rulebook, dice: Dice) -> RoomGroup:
    """A group of a given size, with its variety and any range of Hit Dice rolled."""
    creature = pick_variety(creature, book, dice)
    return RoomGroup(creature.name, count, dice.pick(creature.hit_dice))


class Market(Struct, frozen=True):
    """Spends protection points on creatures, at the prices in force."""

    book: Rulebook
    dice: Dice
    chainmail: bool = False

    def cost(self, creature: Creature, hit_dice: HitDice) -> float:
        return (self.chainmail and creature.chainmail) or average_hit_points(hit_dice, self.book)

    def affordable(self, points: Fraction, creature: Creature) -> tuple[int, int]:
        """The fewest and the most that the points could buy, over its range of Hit Dice."""
        counts = [points // as_fraction(self.cost(creature, hit_dice)) for hit_dice in creature.hit_dice]
        return min(counts), max(counts)

    def buy_named(self, points: Fraction, creature: Creature) -> Bought:
        offer = self._offer(creature)
        count = points // as_fraction(offer.cost)
        if count > limits.GROUP_SIZE:
            raise Refusal(
                f"Those points buy {creature.counted(count)}, and a group can have at most "
                f"{limits.GROUP_SIZE:,}. Give fewer points."
            )
        return _take(offer, count) if count else self._specimen(offer, points)

    def buy_rolled(self, points: Fraction, draw: CreatureRoller) -> tuple[Bought, ...]:
        bought: list[Bought] = []
        while points and len(bought) < self.book[RULINGS].most_kinds:
            offer, count = self._shop(points, draw, {each.group.creature for each in bought})
            if not count:
                return tuple(bought) or (self._specimen(offer, points),)
            most = limits.group_size(self.book[BESTIARY][offer.group.creature].most_appearing)
            bought.append(_take(offer, min(count, most)))
            if count < most:
                break
            points -= most * as_fraction(offer.cost)
        return tuple(bought)

    def _shop(self, points: Fraction, draw: CreatureRoller, taken: set[str]) -> tuple[Bought, int]:
        """The first new kind that the points can buy, and how many; or the last one tried, and none."""
        for _ in range(1 + self.book[RULINGS].rerolls):
            offer = self._offer(draw())
            if offer.group.creature not in taken and (count := points // as_fraction(offer.cost)):
                return offer, count
        return offer, 0

    def _offer(self, creature: Creature) -> Bought:
        one = roll_group(creature, 1, self.book, self.dice)
        return Bought(one, self.cost(self.book[BESTIARY][one.creature], one.hit_dice))

    def _specimen(self, offer: Bought, points: Fraction) -> Bought:
        one = offer.group
        age: Literal["very young", "very old"] = "very young" if self.dice.die(2) == 1 else "very old"
        hit_points = max(int(points), one.hit_dice.count)
        return Bought(RoomGroup(one.creature, 1, one.hit_dice, age, hit_points), offer.cost)


def _take(offer: Bought, count: int) -> Bought:
    return Bought(RoomGroup(offer.group.creature, count, offer.group.hit_dice), offer.cost)
