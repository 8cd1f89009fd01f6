"""What a settlement has to sell, and what it pays."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules import limits
from bot.rules.dice import steady_dice
from bot.rules.limits import Count, Percent
from bot.rules.magic.spells import may_turn_up, with_its_effect
from bot.rules.names import fold
from bot.rules.party.things import MAGIC_ITEMS, Goods, Thing, all_goods, goods_of, magic_of
from bot.rules.tables import DiceText, Rulebook, TableSpec, by_name, figures, rows_as


class Services(Struct, frozen=True):
    """What one kind of settlement has, besides an inn."""

    kind: str = ""
    full_shop: bool = False
    temple: Annotated[int, Meta(ge=0, le=limits.CHARACTER_LEVEL)] = 0  # its priest's level
    sage: bool = False


class TownFigures(Struct, frozen=True):
    sale_percent: Percent
    drinks: DiceText
    house: Count
    potions: Count
    rarity_from: Count
    rarity_to: Count
    naming: Count
    asking: Count
    rich: Count
    scribing: Count
    scribing_days: Annotated[int, Meta(ge=0, le=100)]


class TempleFee(Struct, frozen=True):
    spell: str
    fee: Count
    priest: Count = 1


SERVICES = TableSpec("town-services", by_name(Services, "kind"))
TOWN_FIGURES = TableSpec("town-figures", figures(TownFigures))

TEMPLE_FEES = TableSpec("temple-fees", rows_as(TempleFee))


def services_of(kind: str, book: Rulebook) -> Services:
    """What a kind of settlement has. One with no row has only a small shop."""
    return book[SERVICES].get(fold(kind), [Services()])[0]


def stock_of(services: Services, book: Rulebook) -> dict[Goods, int]:
    """What a settlement's shop sells, with the price of a lot."""
    prices = {each: each.price_in(book) for each in all_goods(book) if services.full_shop or each.village}
    return {each: price for each, price in prices.items() if price is not None}


def sale_price(thing: Thing, count: int, book: Rulebook) -> int:
    """What a shop pays for some of a thing. Nothing, for one that is unknown or has no price."""
    if item := magic_of(thing, book):
        left = Fraction(item.charges - thing.spent, item.charges) if item.charges else 1
        worth = Fraction(item.price * left if thing.is_known else 0)
    else:
        worth = (
            Fraction(goods.price_in(book) or 0, goods.lot)
            if (goods := goods_of(thing, book))
            else Fraction(0)
        )
    return int(worth * count * book[TOWN_FIGURES].sale_percent / 100)


def rarity_of(town: str, season: str, book: Rulebook) -> tuple[Thing, int] | None:
    """The magic item that a town's shop has for one season, and its price."""
    prices, dice = book[TOWN_FIGURES], steady_dice("rarity", town, season)
    rows = [
        each
        for each in book[MAGIC_ITEMS].values()
        if prices.rarity_from <= each.price <= prices.rarity_to and not each.cursed
        if may_turn_up(each.item, book)
    ]
    row = dice.pick(rows) if rows else None
    return (Thing(with_its_effect(row.item, book, dice)), row.price) if row else None
