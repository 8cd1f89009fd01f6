"""A room's protection points, and the monsters that they buy."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from bot.rules import Dice, Refusal, limits, read_chance, tables
from bot.rules.bestiary import BESTIARY, Bestiary, Creature, HitDice, average_hit_points, pick_variety
from bot.rules.limits import GroupSize
from bot.rules.notation import read_formula
from bot.rules.wounds import Wounded

MethodName = Literal["boggs", "arneson", "megarry", "1d10x15", "3d6x10", "1d20x10", "gloomen", "alexander"]
PointScale = Literal["boggs", "arneson", "megarry"]
DieSides = Annotated[int, Meta(ge=2, le=100)]

MOST_POINTS = 1_000_000


class StockingMethod(Struct, frozen=True, kw_only=True):
    """One way to roll a room's protection points."""

    method: MethodName
    dice: tables.DiceText = ""
    figures: PointScale | None = None
    monsters: Literal["level", "gloomen"] = "level"
    twist: Literal["wildcard", "shift"] | None = None
    chainmail: bool = False  # it always uses Chainmail's costs
    treasure: tables.ChanceText


class FromLevel(Struct, frozen=True):
    level: Annotated[int, Meta(ge=1)]


class LevelPoints(FromLevel, frozen=True):
    points: Annotated[float, Meta(gt=0, le=MOST_POINTS)]
    times_level: bool = False


class LevelChance(FromLevel, frozen=True):
    chance: tables.ChanceText


class StockingFigures(Struct, frozen=True):
    twist_die: DieSides
    wildcard_die: DieSides
    levels_a_table: Annotated[int, Meta(ge=1)]
    unguarded_treasure: tables.ChanceText


class Budget(Struct, frozen=True, omit_defaults=True):
    """Points, kept as a ratio because a wildcard can divide them by three."""

    method: MethodName
    ratio: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1)]]
    working: str = ""  # empty if the referee typed the points

    @property
    def points(self) -> Fraction:
        """The points as an exact fraction."""
        return Fraction(*self.ratio)


class OccupancyRoll(Struct, frozen=True):
    """The die that says whether a room has monsters."""

    face: int
    at_most: int
    sides: int

    @property
    def occupied(self) -> bool:
        """Whether the die fell low enough for monsters."""
        return self.face <= self.at_most


L = TypeVar("L", bound=FromLevel)


def _read_methods(table: tables.Table) -> dict[str, StockingMethod]:
    methods: dict[str, StockingMethod] = {row.method: row for row in tables.rows_as(StockingMethod)(table)}
    for name in get_args(MethodName):
        if name not in methods:
            raise Refusal(f"In {table.name}, there is no row for {name}.")
        low, high = read_formula(methods[name].dice or "1").bounds()
        if low < 1 or high > MOST_POINTS:
            raise Refusal(f"In {table.name}, the dice of {name} must make from 1 to {MOST_POINTS:,}.")
    return methods


def _check_levels(rows: Sequence[FromLevel], book: tables.Rulebook) -> None:
    levels = [row.level for row in rows]
    if levels[0] != 1 or levels != sorted(set(levels)):
        raise Refusal("The rows must start at level 1 and go deeper, with no level given twice.")


METHODS = tables.TableSpec("stocking-methods", _read_methods)
STOCKING_FIGURES = tables.TableSpec("stocking-figures", tables.figures(StockingFigures))
POINTS = {
    scale: tables.TableSpec(f"points-{scale}", tables.rows_as(LevelPoints), check=_check_levels)
    for scale in get_args(PointScale)
}
OCCUPANCY_TABLES = {
    name: tables.TableSpec(f"occupancy-{name}", tables.rows_as(LevelChance), check=_check_levels)
    for name in ("blackmoor", "tonisborg", "lively")
}


def roll_occupancy(level: int, table: str, book: tables.Rulebook, dice: Dice) -> OccupancyRoll:
    """Roll whether a room has monsters, at the chance that the named table gives its level."""
    at_most, sides = read_chance(_at_level(book[OCCUPANCY_TABLES[table]], level).chance)
    return OccupancyRoll(dice.die(sides), at_most, sides)


def roll_budget(name: MethodName, level: int, book: tables.Rulebook, dice: Dice, *, wildcard: bool) -> Budget:
    """Roll a room's points by a method, and keep the working. `wildcard` allows that twist, if it has it."""
    method = book[METHODS][name]
    points, factors = Fraction(1), []
    if method.figures:
        row = _at_level(book[POINTS[method.figures]], level)
        points = as_fraction(row.points) * (level if row.times_level else 1)
        factors.append(f"level {level} × {row.points:g}" if row.times_level else f"{row.points:g}")
    if method.dice:
        throw = dice.throw(method.dice)
        points *= throw.total
        factors.append(f"({throw.working})" if set(method.dice) & set("+-") else throw.working)
    working = " × ".join(factors) or "1"
    sizes = book[STOCKING_FIGURES]
    if wildcard and method.twist == "wildcard" and dice.die(sizes.twist_die) == sizes.twist_die:
        multiplies, face = dice.die(2) == 1, dice.die(sizes.wildcard_die)
        points = points * face if multiplies else points / face
        working += f" {'×' if multiplies else '÷'} wildcard {face}"
    return Budget(name, points.as_integer_ratio(), working)


def typed_budget(name: MethodName, points: float) -> Budget:
    """A budget of the points that a referee typed. Too few or too many are refused."""
    if not 1 <= points <= MOST_POINTS:
        raise Refusal(
            f"The points must be from 1 to {MOST_POINTS:,}, not {points:g}.", hint="/stock room points:60"
        )
    return Budget(name, as_fraction(points).as_integer_ratio())


def as_fraction(number: float) -> Fraction:
    """A number as the decimal that was written, and not the nearest binary fraction."""
    return Fraction(str(number))


def _at_level(rows: Sequence[L], level: int) -> L:
    return next(row for row in reversed(rows) if row.level <= level)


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
        """The group as plain text, such as "3 orcs", which outlasts its kind's removal from the bestiary."""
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


def _check_creatures(table: tables.RolledTable[str], book: tables.Rulebook) -> None:
    for name in table.results:
        book[BESTIARY][name]


RULINGS = tables.TableSpec(
    "stocking-rulings",
    tables.figures(StockingRulings),
    check=lambda read, book: book[BESTIARY][read.base_creature],
)
MONSTER_TABLES = tuple(
    tables.TableSpec(f"dungeon-monsters-{number}", tables.rolled_text, check=_check_creatures)
    for number in range(1, 6)
)
GLOOMEN = tables.TableSpec("dungeon-monsters-gloomen", tables.rolled_text, check=_check_creatures)


def count_in_words(name: str, count: int, bestiary: Bestiary) -> str:
    """A number of creatures, such as "3 orcs", or "3 × orc" if the bestiary no longer has them."""
    creature = bestiary.get(name)
    return creature.counted(count) if creature else f"{count:,} × {name}"


def monster_table_index(level: int, book: tables.Rulebook) -> int:
    """The level's place in `MONSTER_TABLES`."""
    return min((level - 1) // book[STOCKING_FIGURES].levels_a_table, len(MONSTER_TABLES) - 1)


def level_roller(method: StockingMethod, level: int, book: tables.Rulebook, dice: Dice) -> CreatureRoller:
    """How this method rolls a creature here. Any shift of table is rolled now, once for the room."""
    index = monster_table_index(level, book)
    if method.twist == "shift":
        sides = book[STOCKING_FIGURES].twist_die
        index += {1: -1, sides: 1}.get(dice.die(sides), 0)
    by_level = MONSTER_TABLES[min(max(index, 0), len(MONSTER_TABLES) - 1)]
    table = book[GLOOMEN if method.monsters == "gloomen" else by_level]
    return lambda: book[BESTIARY][table.roll(dice)]


def any_level_roller(book: tables.Rulebook, dice: Dice) -> CreatureRoller:
    """A way to roll a creature that picks afresh among all the levels' tables each time."""
    return lambda: book[BESTIARY][book[dice.pick(MONSTER_TABLES)].roll(dice)]


def roll_group(creature: Creature, count: int, book: tables.Rulebook, dice: Dice) -> RoomGroup:
    """A group of a given size, with its variety and any range of Hit Dice rolled."""
    creature = pick_variety(creature, book, dice)
    return RoomGroup(creature.name, count, dice.pick(creature.hit_dice))


class Market(Struct, frozen=True):
    """Spends protection points on creatures, at the prices in force."""

    book: tables.Rulebook
    dice: Dice
    chainmail: bool = False

    def cost(self, creature: Creature, hit_dice: HitDice) -> float:
        """The price of one: any Chainmail cost, if those are in force, or else its average hit points."""
        return (self.chainmail and creature.chainmail) or average_hit_points(hit_dice, self.book)

    def affordable(self, points: Fraction, creature: Creature) -> tuple[int, int]:
        """The fewest and the most that the points could buy, over its range of Hit Dice."""
        counts = [points // as_fraction(self.cost(creature, hit_dice)) for hit_dice in creature.hit_dice]
        return min(counts), max(counts)

    def buy_named(self, points: Fraction, creature: Creature) -> Bought:
        """Buy as many of one kind as the points allow. Too few points buy one very young or very old."""
        offer = self._offer(creature)
        count = points // as_fraction(offer.cost)
        if count > limits.GROUP_SIZE:
            raise Refusal(
                f"Those points buy {creature.counted(count)}, and a group can have at most "
                f"{limits.GROUP_SIZE:,}. Give fewer points."
            )
        return _take(offer, count) if count else self._specimen(offer, points)

    def buy_rolled(self, points: Fraction, draw: CreatureRoller) -> tuple[Bought, ...]:
        """Buy creatures as they are drawn. Points go on to a new kind once one has its most appearing."""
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
