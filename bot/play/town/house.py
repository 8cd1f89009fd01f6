"""The party's house in a town, and its strongbox, which is there for whoever comes after them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Confirmable, Game, Outcome, Public, Shelf, action, confirm
from bot.engine.documents import Key
from bot.play.party import (
    GOLD,
    Parcel,
    after_paying,
    labelled_with_number,
    loose,
    parting_with,
    read_amount,
    receiving,
    save_character,
    thing_called,
)
from bot.play.situation import IN_TOWN, Errand, Move, Moves
from bot.play.town.inn import INN
from bot.play.town.market import Customer, customer_of, on_an_errand, town_here
from bot.rules import Refusal, limits
from bot.rules.limits import Count
from bot.rules.party.characters import Character
from bot.rules.party.things import Things, by_label, thing_in_words, with_things, without
from bot.rules.town import TOWN_FIGURES

_BOX = "The strongbox"


class Strongbox(Struct, frozen=True, omit_defaults=True):
    """That the party has a house, and what is kept there."""

    gold: Count = 0
    things: Things = ()

    def __add__(self, other: "Strongbox") -> "Strongbox":
        return Strongbox(self.gold + other.gold, with_things(self.things, *other.things))


STRONGBOXES = Shelf("strongbox", Strongbox, owner="party", merge=Strongbox.__add__)  # by town


class BuyHouse(Confirmable, frozen=True, kw_only=True):
    who: str


class OpenStrongbox(Errand, frozen=True, kw_only=True):
    """Look in the strongbox."""


class UseStrongbox(Errand, frozen=True, kw_only=True):
    """Put in or take out some gold, or one of a thing."""

    takes: bool
    what: str = GOLD
    amount: str = ""


class HouseBought(Public, frozen=True):
    name: str
    town: str
    price: int


class StrongboxShown(Public, frozen=True):
    customer: Customer
    gold: int
    things: tuple[str, ...]
    moves: Moves


class StrongboxUsed(Public, frozen=True):
    name: str
    takes: bool
    what: str
    gold: int  # that is in it now


def _box_key(game: Game) -> Key[Strongbox]:
    return STRONGBOXES.at(town_here(game).key)


@INN.source(20)
def _house(game: Game, customer: Character) -> Iterator[Move]:
    if customer.name and game.get(_box_key(game)):
        yield Move(OpenStrongbox(who=customer.name), urgent=True)
    elif customer.name:
        yield Move(BuyHouse(who=customer.name), game.book[TOWN_FIGURES].house)


@action(referee=False, when=IN_TOWN)
def buy_house(game: Game, request: BuyHouse) -> Outcome:
    """Buy the party a house here out of one purse, after asking."""
    if game.get(_box_key(game)):
        raise Refusal("The party has a house here already. Nothing has changed.")
    price = game.book[TOWN_FIGURES].house
    buyer = after_paying(on_an_errand(game, request.who), price, "a house")
    confirm(request, f"Spend {price:,} gp of {buyer.name}'s on a house, for the whole party?", "Buy it")
    save_character(game, buyer)
    game.put(_box_key(game), Strongbox())
    return Outcome(public=HouseBought(buyer.name, town_here(game).settlement.name, price))


def _box(game: Game) -> Strongbox:
    if box := game.get(_box_key(game)):
        return box
    raise Refusal("The party has no house here. Nothing has changed.")


@action(referee=False, when=IN_TOWN, view=True)
def open_strongbox(game: Game, request: OpenStrongbox) -> Outcome:
    """Show what is in the strongbox, and offer to move gold or things either way."""
    box, character, moves = _box(game), on_an_errand(game, request.who), []
    for takes, holder in ((False, character), (True, box)):
        use = UseStrongbox(who=character.name, takes=takes)
        moves += [Move(use, urgent=True)] if holder.gold else []
        labelled = by_label(holder.things, game.book).items()
        moves += (
            Move(replace(use, what=label), labelled_with_number(label, each))
            for label, each in labelled
            if each.count > each.kit
        )
    things = tuple(thing_in_words(each, game.book) for each in box.things)
    return Outcome(
        public=StrongboxShown(customer_of(game, character), box.gold, things, tuple(moves)), aside=True
    )


@action(referee=False, when=IN_TOWN)
def use_strongbox(game: Game, request: UseStrongbox) -> Outcome:
    """Move gold or a thing between a character and the strongbox. It is the party's, so the party is told."""
    box, character = _box(game), on_an_errand(game, request.who)
    if not request.takes:
        character, parcel = parting_with(character, request.what, request.amount, game.book)
        box += Strongbox(*parcel)
        limits.within(len(box.things), 0, limits.THINGS, "The number of things in a strongbox")
    elif request.what == GOLD:
        parcel = Parcel(read_amount(request.amount, box.gold, _BOX, "gp"))
        box, character = replace(box, gold=box.gold - parcel.gold), receiving(character, parcel)
    else:
        thing = thing_called(box.things, request.what, _BOX, game.book)
        parcel = Parcel(things=(loose(thing, 1),))
        box, character = replace(box, things=without(box.things, thing)), receiving(character, parcel)
    save_character(game, character)
    game.put(_box_key(game), box)
    return Outcome(public=StrongboxUsed(character.name, request.takes, parcel.in_words(game.book), box.gold))
