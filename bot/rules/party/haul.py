"""What a party carries: its rations, and the haul that it shares at home."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Dice
from bot.rules.limits import Count, Percent
from bot.rules.party.characters import Character
from bot.rules.party.prizes import Prize
from bot.rules.party.things import Thing, Things, with_one_changed, with_things
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures
from bot.rules.treasure.hoards import Hoard


class HaulFigures(Struct, frozen=True):
    hireling_percent: Percent
    home_within: Annotated[int, Meta(ge=0, le=5)]
    short_rest: Annotated[int, Meta(ge=1, le=100)]
    castle_treasure: str
    bait_percent: Percent = 25


HAUL_FIGURES = TableSpec("haul-figures", figures(HaulFigures))


class Haul(Struct, frozen=True, omit_defaults=True):
    """All that a party has taken since it was last home, and the things that nobody took before."""

    gold: Count = 0  # coins, gems and jewelry, by their worth
    things: Things = ()
    homecomings: Count = 0
    experience: Count = 0  # that the referee has awarded
    stored: Things = ()
    sharing: dict[int, bool] = {}  # by id, those whom the referee has ticked or unticked
    odd_pieces: Count = 0  # that have been given out, which says whose turn is next

    def __add__(self, other: "Haul") -> "Haul":
        return replace(
            self,
            gold=max(0, self.gold + other.gold),
            things=with_things(self.things, *other.things),
            experience=max(0, self.experience + other.experience),
            stored=with_things(self.stored, *other.stored),
            sharing=self.sharing | other.sharing,
        )

    def with_hoard(self, hoard: Hoard) -> "Haul":
        """Add a hoard: its worth as gold, and its magic and maps as things that are not yet identified."""
        magic = (Thing(item, "unidentified item") for item in hoard.magic)
        maps = (Thing(f"a map to {place}", "map") for place in hoard.maps)
        return self + Haul(hoard.value, (*magic, *maps, *map(Thing, hoard.sought)))

    def with_prize(self, prize: Prize) -> "Haul":
        """Add treasure that was read from a referee's words."""
        return self + Haul(prize.gold, prize.things, experience=prize.experience)

    @property
    def all_things(self) -> Things:
        """Every thing that the party holds in common, the latest finds first."""
        return self.things + self.stored

    def with_changed(self, old: Thing, new: Thing | None) -> "Haul":
        """The haul with one thing in another's place, or with None taken out."""
        if old in self.things:
            return replace(self, things=with_one_changed(self.things, old, new))
        return replace(self, stored=with_one_changed(self.stored, old, new))

    def without(self, thing: Thing, count: int) -> "Haul":
        """The haul with some of a thing taken out."""
        return self.with_changed(
            thing, replace(thing, count=thing.count - count) if count < thing.count else None
        )


def shares_of(
    total: int, sharers: Sequence[Character], book: Rulebook, turn: int = 0
) -> tuple[list[int], int]:
    """Whole shares that add up to the total, and how many odd pieces there were.

    Those go by turns to whoever was rounded down, where `turn` is how many have been given before.
    """
    weights = [book[HAUL_FIGURES].hireling_percent if each.hireling else 100 for each in sharers]
    weights = weights if any(weights) else [1] * len(weights)
    shares = [total * weight // sum(weights) for weight in weights]
    short = [index for index, weight in enumerate(weights) if total * weight % sum(weights)]
    odd = total - sum(shares) if sharers else 0
    for piece in range(turn, turn + odd):
        shares[short[piece % len(short)]] += 1
    return shares, odd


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
    for_all: bool = True  # or else only those eat it whose sheets the bot keeps

    def merged(self, other: "Food") -> "Food":
        """Two parties' food as one: all their rations, and the longer of their hungers."""
        rations = min(self.rations + other.rations, MOST_RATIONS)
        return Food(rations, max(self.hungry, other.hungry), self.for_all or other.for_all)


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
        food = replace(food, rations=max(left, 0), hungry=food.hungry + 1 if left < 0 else 0)
    return food, found
