"""Rations, each of which feeds one person for a day."""

from msgspec import Struct

from bot.rules.dice import Dice
from bot.rules.limits import Count
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures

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
        return Food(min(self.rations + other.rations, MOST_RATIONS), max(self.hungry, other.hungry))


FOOD_FIGURES = TableSpec("food-figures", figures(FoodFigures))


def after_days(
    food: Food, days: int, mouths: int, book: Rulebook, dice: Dice, *, forages: bool, hunts: bool
) -> tuple[Food, int]:
    """What is left, and how much was found on the way."""
    rules, found = book[FOOD_FIGURES], 0
    for _ in range(days):
        today = max(dice.roll(rules.foraged), 0) if forages and dice.happens(rules.forage) else 0
        today += max(dice.roll(rules.hunted), 0) if hunts and dice.happens(rules.hunt) else 0
        left, found = min(food.rations + today - mouths, MOST_RATIONS), found + today
        food = Food(max(left, 0), food.hungry + 1 if left < 0 else 0)
    return food, found
