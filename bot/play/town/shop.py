"""Buying and selling. Each answer is private, so that a whole party can shop at once."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from bot.engine import Game, Outcome, Public, action
from bot.play.party import (
    CharacterSheet,
    Parcel,
    after_buying,
    check_may_use,
    going_by_gear,
    loose,
    parting_with,
    receiving,
    save_character,
    sheet_of,
    thing_called,
)
from bot.play.situation import ERRANDS, IN_TOWN, Errand, Move, today
from bot.play.town.market import Customer, customer_of, note_sold, on_an_errand, times_sold, town_here
from bot.rules import Refusal
from bot.rules.calendar import CALENDAR
from bot.rules.party.characters import Character
from bot.rules.party.gear import may_use, slot_of, weapon_dice
from bot.rules.party.things import Thing, by_label, goods_of, known_name, thing_in_words
from bot.rules.tables import Rulebook
from bot.rules.town import rarity_of, sale_price, stock_of

ShopPage = Literal["weapons", "armour", "gear", "sell"]


class OpenShop(Errand, frozen=True, kw_only=True):
    page: ShopPage = "gear"


class Buy(Errand, frozen=True, kw_only=True):
    item: str
    price: int  # as it was offered


class Sell(Errand, frozen=True, kw_only=True):
    """Sell one of a thing, or a lot of what is sold in lots."""

    what: str


class Ware(Struct, frozen=True):
    """One row of a shop's menu."""

    words: str
    price: int
    request: Buy | Sell
    damage: str = ""
    armour: int | None = None
    barred: bool = False  # by the customer's class
    rare: str = ""  # a magic item, and what it does


class Deal(Struct, frozen=True):
    """What has just been bought or sold."""

    sold: bool
    what: str
    price: int


class ShopShown(Public, frozen=True):
    town: str
    page: ShopPage
    customer: Customer
    sheet: CharacterSheet
    wares: tuple[Ware, ...]
    deal: Deal | None


@ERRANDS.source(10)
def _shop(game: Game, _: object) -> list[Move]:
    return [Move(OpenShop(), urgent=True)]


@action(referee=False, when=IN_TOWN, view=True)
def open_shop(game: Game, request: OpenShop) -> Outcome:
    """Show the caller one page of the shop, for one of their characters."""
    return _shown(game, on_an_errand(game, request.who), request.page)


@action(referee=False, when=IN_TOWN)
def buy(game: Game, request: Buy) -> Outcome:
    """Buy a lot of something, if the character can afford it and their class can use it."""
    buyer, book = on_an_errand(game, request.who), game.book
    if (rare := _rarity(game)) and (known_name(rare[0], book), rare[1]) == (request.item, request.price):
        check_may_use(buyer, rare[0], book)
        buyer = save_character(game, going_by_gear(after_buying(buyer, *rare, book), rare[0], book))
        note_sold(game, _season(game))
        return _shown(game, buyer, "gear", Deal(False, request.item, request.price))
    offers = (
        (goods, price)
        for goods, price in stock_of(town_here(game).services, book).items()
        if goods.item == request.item
    )
    goods, price = next(offers, (None, None))
    if goods is None or price != request.price:
        raise Refusal("That is not for sale here at that price now. Nothing has changed.")
    check_may_use(buyer, thing := goods.a_lot(), book)
    buyer = save_character(game, going_by_gear(after_buying(buyer, thing, price, book), thing, book))
    return _shown(game, buyer, goods.kind, Deal(False, thing_in_words(thing, book), price))


@action(referee=False, when=IN_TOWN)
def sell(game: Game, request: Sell) -> Outcome:
    """Sell something for its part of the price."""
    seller, book = on_an_errand(game, request.who), game.book
    thing = thing_called(seller.things, request.what, seller.name, book)
    count = _sold_at_once(thing, book) or 1
    seller, parcel = parting_with(seller, request.what, str(count), book)
    if not (price := sale_price(thing, count, book)):
        raise Refusal("The shop will give nothing for that. Nothing has changed.")
    seller = save_character(game, receiving(seller, Parcel(price)))
    return _shown(game, seller, "sell", Deal(True, parcel.in_words(book), price))


def _season(game: Game) -> str:
    return f"season {today(game) // game.book[CALENDAR].days_a_season}"


def _rarity(game: Game) -> tuple[Thing, int] | None:
    """This season's magic item and its price, unless the shop is a small one or has sold it."""
    here = town_here(game)
    has_it = here.services.full_shop and not times_sold(game, _season(game))
    return rarity_of(here.key, _season(game), game.book) if has_it else None


def _sold_at_once(thing: Thing, book: Rulebook) -> int:
    goods = goods_of(thing, book)
    return thing.count - thing.kit if goods and goods.lot > 1 else min(1, thing.count - thing.kit)


def _shown(game: Game, character: Character, page: ShopPage, deal: Deal | None = None) -> Outcome:
    wares = _bids(game, character) if page == "sell" else _stock(game, character, page)
    town, sheet = town_here(game).settlement.name, sheet_of(game, character)
    return Outcome(
        public=ShopShown(town, page, customer_of(game, character), sheet, tuple(wares), deal), aside=True
    )


def _stock(game: Game, character: Character, page: ShopPage) -> Iterator[Ware]:
    book = game.book
    for goods, price in stock_of(town_here(game).services, book).items():
        if goods.kind == page:
            yield Ware(
                thing_in_words(goods.a_lot(), book),
                price,
                Buy(who=character.name, item=goods.item, price=price),
                weapon_dice(goods, book) if slot_of(goods) in ("hand", "bow") else "",
                goods.armour if slot_of(goods) == "body" else None,
                character.kept and not may_use(character, goods, book),
            )
    if page == "gear" and (rare := _rarity(game)):
        name = known_name(rare[0], book)
        yield Ware(name, rare[1], Buy(who=character.name, item=name, price=rare[1]), rare=rare[0].name)


def _bids(game: Game, character: Character) -> Iterator[Ware]:
    for label, thing in by_label(character.things, game.book).items():
        if price := sale_price(thing, count := _sold_at_once(thing, game.book), game.book):
            yield Ware(
                thing_in_words(loose(thing, count), game.book), price, Sell(who=character.name, what=label)
            )
