"""What a party carries: its rations, and the haul that it shares at home."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Dice
from bot.rules.limits import Count, Percent
from bot.rules.party.characters import Character
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures
from bot.rules.treasure.hoards import Hoard
from bot.rules.treasure.tables import TREASURE_FIGURES

_AMOUNT = re.compile(
    r"(?<![\w.])(?<![0-9][,-])(-?)([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(\.[0-9]{1,2})? ?"
    r"([gsc]p|(?:gold|silver|copper)(?: pieces?| coins?|(?! (?!and\b|in\b)[a-z])))\b",
    re.IGNORECASE,
)
_THING_LENGTH = 200

SeenAs = Literal["itself", "unidentified item", "map", "other find"]


class HaulFigures(Struct, frozen=True):
    hireling_percent: Percent
    home_within: Annotated[int, Meta(ge=0, le=5)]
    short_rest: Annotated[int, Meta(ge=1, le=100)]
    castle_treasure: str


HAUL_FIGURES = TableSpec("haul-figures", figures(HaulFigures))


class Thing(Struct, frozen=True, array_like=True):
    """Something in a haul that is not counted in gold, and what players know it as."""

    name: str
    seen_as: SeenAs = "itself"


class Haul(Struct, frozen=True, omit_defaults=True):
    """All that a party has taken since it was last home."""

    gold: Count = 0  # coins, gems and jewelry, by their worth
    things: tuple[Thing, ...] = ()
    homecomings: Count = 0

    def __add__(self, other: "Haul") -> "Haul":
        return replace(self, gold=self.gold + other.gold, things=self.things + other.things)

    def with_hoard(self, hoard: Hoard) -> "Haul":
        """Add a hoard: its worth as gold, and its magic and maps as things that are not yet identified."""
        magic = (Thing(item, "unidentified item") for item in hoard.magic)
        maps = (Thing(f"a map to {place}", "map") for place in hoard.maps)
        return self + Haul(hoard.value, (*magic, *maps))

    def with_prize(self, words: str, book: Rulebook, seen_as: SeenAs = "other find") -> "Haul":
        """Add treasure in a referee's words: any sums in it are gold, and anything more is a thing."""
        gold, words = read_gold(words, book), " ".join(words.split())
        is_more = re.search(r"[^\W\d]", re.sub(r"\band\b", "", _AMOUNT.sub("", words)))
        things = (Thing(words[:_THING_LENGTH], seen_as),) if is_more else ()
        return replace(self, gold=max(0, self.gold + gold), things=self.things + things)


def read_gold(words: str, book: Rulebook) -> int:
    """The worth of the sums in some words, such as `300 gp and 1,000 sp`. `2 silver cups` is no sum."""
    rates = book[TREASURE_FIGURES]
    to_a_gold = {"g": 1, "s": rates.silver_a_gold, "c": rates.copper_a_gold}
    sums = (
        Fraction(sign + re.sub("[, ]", "", whole) + part) / to_a_gold[metal[0].lower()]
        for sign, whole, part, metal in _AMOUNT.findall(words)
    )
    return int(sum(sums))


def shares_of(total: int, sharers: Sequence[Character], book: Rulebook) -> list[int]:
    """Whole shares that add up to the total. The odd pieces go to those who were rounded down most."""
    weights = [book[HAUL_FIGURES].hireling_percent if each.hireling else 100 for each in sharers]
    weights = weights if any(weights) else [1] * len(weights)
    shares = [total * weight // sum(weights) for weight in weights]
    short = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % sum(weights)))
    for index in short[: total - sum(shares)]:
        shares[index] += 1
    return shares


MOST_RATIONS = 1_000_000


class FoodFigures(Struct, frozen=True):
    forage: ChanceText
    foraged: DiceText
    hunt: ChanceText
    hunted: DiceText
    weeks_price: Count


class Food(Struct, frozen=True, omit_defaults=True):
    """What a party has to eat."""

    rations: Count = 0
    hungry: Count = 0  # days running on which some went without

    def merged(self, other: "Food") -> "Food":
        """Two parties' food as one: all their rations, and the longer of their hungers."""
        return Food(min(self.rations + other.rations, MOST_RATIONS), max(self.hungry, other.hungry))


FOOD_FIGURES = TableSpec("food-figures", figures(FoodFigures))


def after_days(
    food: Food, days: int, mouths: int, book: Rulebook, dice: Dice, *, forages: bool, hunts: bool
) -> tuple[Food, int]:
    """Feed a party for some days. Gives what is left, and how much was found on the way."""
    rules, found = book[FOOD_FIGURES], 0
    for _ in range(days):
        today = max(dice.roll(rules.foraged), 0) if forages and dice.happens(rules.forage) else 0
        today += max(dice.roll(rules.hunted), 0) if hunts and dice.happens(rules.hunt) else 0
        left, found = min(food.rations + today - mouths, MOST_RATIONS), found + today
        food = Food(max(left, 0), food.hungry + 1 if left < 0 else 0)
    return food, found
