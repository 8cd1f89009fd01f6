"""Hoards: rolled for a lair by its creature's treasure type, or for a room by its level."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict

from bot.rules import Creature, Dice, Refusal, fold
from bot.rules.magic.spells import may_turn_up, with_its_effect
from bot.rules.notation import read_formula
from bot.rules.tables import Rulebook
from bot.rules.treasure import tables
from bot.rules.treasure.tables import HoardOdds, ValueWord

_METALS = {"c": "copper", "s": "silver", "g": "gold"}
_COINS = re.compile(
    r"(?<![a-z0-9])((?:[0-9]|d[0-9])[-–+x×*,d0-9 ]*?) ?(cp|sp|gp|copper|silver|gold)\b\.?( each| ea\b\.?)?",
    re.IGNORECASE,
)
_JOINTS = re.compile(r"[+,;&]|\band\b")
_PADDING = re.compile(r"^type | land$", re.IGNORECASE)
_NOTHING = ("", "nil", "none", "—", "–")
_MOST_PURSES = 20  # rolled one by one; a larger crowd carries the same on average
_MOST_TYPES = 10
_MOST_GEMS = 6


class Lot(Struct, frozen=True, array_like=True):
    """Gems or jewelry of one value. They share a name, which keeps a great hoard small."""

    count: int
    name: str  # plural if there are several
    each: int  # in gold pieces


class Hoard(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Coins, gems, jewelry, magic and maps. An empty one is false."""

    copper: int = 0
    silver: int = 0
    gold: int = 0
    gems: tuple[Lot, ...] = ()
    jewelry: tuple[Lot, ...] = ()
    magic: tuple[str, ...] = ()
    maps: tuple[str, ...] = ()  # where each leads
    sought: tuple[str, ...] = ()  # things that a patron wants back
    value: int = 0  # in gold pieces, without the magic and maps
    unread: str = ""  # treasure that a stat line asks for and the tables do not know

    def __bool__(self) -> bool:
        return self != _EMPTY

    def __add__(self, other: "Hoard") -> "Hoard":
        return Hoard(**{name: value + getattr(other, name) for name, value in asdict(self).items()})


_EMPTY = Hoard()


class Coins(Struct, frozen=True):
    metal: str
    amount: str
    each: bool


class TreasureFormula(Struct, frozen=True):
    """A treasure text, read: `1,000 gp + C` is some coins and one type."""

    coins: tuple[Coins, ...]
    types: tuple[str, ...]  # as written; the tables may not know them


@lru_cache(maxsize=256)
def read_treasure_formula(text: str) -> TreasureFormula:
    """Split a treasure text into its coins and its types. Whatever is not coins is taken for a type."""
    coins = []

    def take_coins(found: re.Match[str]) -> str:
        try:
            read_formula(found[1])
        except Refusal:
            return found[0]
        coins.append(Coins(_METALS[found[2][0].lower()], found[1], bool(found[3])))
        return "+"

    parts = _JOINTS.split(_COINS.sub(take_coins, " ".join(text[:200].split())))
    types = [_PADDING.sub("", part.strip()) for part in parts]
    return TreasureFormula(
        tuple(coins), tuple(name for name in types if fold(name) not in _NOTHING)[:_MOST_TYPES]
    )


def lair_hoard(creature: Creature, population: int, book: Rulebook, dice: Dice) -> Hoard:
    """What a lair holds. With fewer than the mean number appearing, it is smaller in proportion."""
    mean = sum(read_formula(creature.number).bounds()) / 2
    share = population / mean if population < mean else 1
    return roll_hoard(creature.treasure, book, dice, population=population, share=share)


def roll_hoard(text: str, book: Rulebook, dice: Dice, *, population: int = 1, share: float = 1) -> Hoard:
    """The hoard for a treasure text. What cannot be read is kept in words, and is never refused."""
    recipe, heap = read_treasure_formula(text), _HoardBuilder(book, dice, share)
    for coins in recipe.coins:
        purses = min(population, _MOST_PURSES) if coins.each else 1
        total = sum(max(0, dice.roll(coins.amount)) for _ in range(purses))
        heap.coins[coins.metal] += total * population // max(purses, 1) if coins.each else heap.scaled(total)
    unread = []
    for name in recipe.types:
        if odds := book[tables.TYPES].get(fold(name)):
            heap.add(odds)
        else:
            unread.append(name)
    return heap.hoard(", ".join(unread))


def room_hoard(level: int, book: Rulebook, dice: Dice) -> Hoard:
    """The treasure of a dungeon room that has some."""
    rows = sorted(book[tables.LEVEL_ODDS], key=lambda row: row.level)
    heap = _HoardBuilder(book, dice, 1)
    heap.add(next((row for row in reversed(rows) if row.level <= level), rows[0]))
    return heap.hoard()


def hoard_worth_just(value: int, book: Rulebook, dice: Dice, magic: Sequence[str] = ()) -> Hoard:
    """A hoard of an exact worth.

    Up to half is in gems and jewelry, a tenth in silver, and the rest in gold.
    """
    heap, spare = _HoardBuilder(book, dice, 1), value // 2
    for lots, roll in ((heap.jewelry, jewelry_value), *[(heap.gems, gem_value)] * dice.die(_MOST_GEMS)):
        if (worth := roll(book, dice)) <= spare:
            lots[worth] += 1
            spare -= worth
    coins = value - value // 2 + spare
    heap.coins.update(
        silver=coins // 10 * book[tables.TREASURE_FIGURES].silver_a_gold, gold=coins - coins // 10
    )
    heap.magic += magic
    return heap.hoard()


def gem_value(book: Rulebook, dice: Dice) -> int:
    """Roll one gem's worth in gold pieces, with the chance that it is a finer one."""
    gem = book[tables.GEMS].roll(dice)
    return gem.finer if dice.happens(book[tables.TREASURE_FIGURES].finer_gem) else gem.value


def jewelry_value(book: Rulebook, dice: Dice) -> int:
    """Roll the worth of one piece of jewelry, which is at least a gold piece."""
    return max(1, dice.roll(book[tables.JEWELRY].roll(dice).value))


def experience_for(hoard: Hoard, book: Rulebook) -> int:
    """The experience that a hoard's worth in gold brings. Magic and maps bring none."""
    return hoard.value * book[tables.TREASURE_FIGURES].experience_a_gold


class _HoardBuilder:
    """A hoard while it is being rolled. Gems and jewelry are counted by their value."""

    def __init__(self, book: Rulebook, dice: Dice, share: float) -> None:
        self.book, self.dice, self.share = book, dice, share
        self.coins: Counter[str] = Counter()
        self.gems: Counter[int] = Counter()
        self.jewelry: Counter[int] = Counter()
        self.magic: list[str] = []
        self.maps: list[str] = []

    def add(self, odds: HoardOdds) -> None:
        """Roll one row of odds, and add what it gives."""
        book, dice = self.book, self.dice
        for metal, cell in (("copper", odds.copper), ("silver", odds.silver), ("gold", odds.gold)):
            self.coins[metal] += self._number(cell)
        self.gems.update(gem_value(book, dice) for _ in range(self._number(odds.gems)))
        self.jewelry.update(jewelry_value(book, dice) for _ in range(self._number(odds.jewelry)))
        draws = tables.read_draws(amount) if (amount := self._amount(odds.magic)) else []
        for draw in draws[: self.scaled(len(draws))]:
            kind = dice.pick(book[tables.MAGIC_KINDS][draw])
            if kind == tables.MAP:
                self.maps.append(dice.pick(book[tables.MAGIC][kind]))
            elif items := _items_to_find(kind, book):
                self.magic.append(dice.pick(items))

    def scaled(self, number: int) -> int:
        """A number in proportion to the hoard's share. Some never becomes none."""
        return number if self.share == 1 or not number else max(1, round(number * self.share))

    def hoard(self, unread: str = "") -> Hoard:
        """Finish the hoard: name its gems and jewelry, say what its magic does, and total its worth."""
        rates = self.book[tables.TREASURE_FIGURES]
        copper, silver, gold = (self.coins[metal] for metal in _METALS.values())
        gems = tuple(self._gems(*lot) for lot in sorted(self.gems.items(), reverse=True))
        jewelry = tuple(self._jewelry(*lot) for lot in sorted(self.jewelry.items(), reverse=True))
        coins = copper // rates.copper_a_gold + silver // rates.silver_a_gold + gold
        return Hoard(
            copper=copper,
            silver=silver,
            gold=gold,
            gems=gems,
            jewelry=jewelry,
            magic=tuple(with_its_effect(item, self.book, self.dice) for item in self.magic),
            maps=tuple(self.maps),
            value=coins + sum(lot.count * lot.each for lot in (*gems, *jewelry)),
            unread=unread,
        )

    def _amount(self, cell: str) -> str:
        chance, amount = tables.read_cell(cell)
        return amount if not chance or self.dice.happens(chance) else ""

    def _number(self, cell: str) -> int:
        return self.scaled(max(0, self.dice.roll(amount))) if (amount := self._amount(cell)) else 0

    def _gems(self, each: int, count: int) -> Lot:
        return Lot(count, self._word(self.book[tables.STONES], each).for_count(count), each)

    def _jewelry(self, each: int, count: int) -> Lot:
        material = self._word(self.book[tables.MATERIALS], each)
        form = self._word(self.book[tables.FORMS], each)
        return Lot(count, f"{material.name} {form.for_count(count)}", each)

    def _word(self, words: Sequence[ValueWord], worth: int) -> ValueWord:
        """One of the grandest words that the worth deserves."""
        grade = max((word.value for word in words if word.value <= worth), default=words[0].value)
        return self.dice.pick([word for word in words if word.value == grade])


def _items_to_find(kind: str, book: Rulebook) -> list[str]:
    """The magic items of a kind that may turn up, or if there are none those of every kind."""
    every = (item for other, items in book[tables.MAGIC].items() if other != tables.MAP for item in items)
    own = [each for each in book[tables.MAGIC][kind] if may_turn_up(each, book)]
    return own or [each for each in every if may_turn_up(each, book)]
