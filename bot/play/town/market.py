"""The town that the party is in, and who is spending there."""

from typing import NamedTuple

from msgspec import Struct

from bot.engine import Game, Public, Shelf
from bot.play.atlas import SETTLEMENTS
from bot.play.fight import check_able
from bot.play.party import home_town, own_character, own_living
from bot.play.situation import ERRANDS, Moves
from bot.play.status import status_section
from bot.rules import Coord
from bot.rules.atlas.settlements import Settlement
from bot.rules.party.characters import Character
from bot.rules.town import Services, services_of

_SOME_TOWN = Settlement(at=Coord(0, 0), kind="town")

_MOST_MARKS = 100


class TownHere(NamedTuple):
    """A town and what it has."""

    settlement: Settlement
    services: Services

    @property
    def is_on_the_map(self) -> bool:
        """Whether it is a real settlement, and not just some town."""
        return self.settlement is not _SOME_TOWN

    @property
    def key(self) -> str:
        """What its documents are filed under."""
        return str(self.settlement.at) if self.is_on_the_map else "home"


class Customer(Struct, frozen=True):
    """Whose purse is open, and the caller's other characters."""

    name: str
    gold: int
    others: tuple[str, ...]


class SoldOut(Struct, frozen=True):
    """The scarce things that a town has sold lately, such as "potion, week 3".

    All parties buy from one stock.
    """

    marks: tuple[str, ...] = ()


SOLD_OUT = Shelf("sold-out", SoldOut)  # by town


class ErrandsOffered(Public, frozen=True):
    moves: Moves


def town_here(game: Game) -> TownHere:
    """The party's settlement.

    One that has gone home from afar is in the last that it knew, or else in some town.
    """
    settlement = (game.get(SETTLEMENTS.at(at)) if (at := home_town(game)) else None) or _SOME_TOWN
    return TownHere(settlement, services_of(settlement.kind, game.book))


def times_sold(game: Game, mark: str) -> int:
    """How often this town has sold something scarce."""
    return (game.get(SOLD_OUT.at(town_here(game).key)) or SoldOut()).marks.count(mark)


def note_sold(game: Game, mark: str) -> None:
    """Note that this town has sold something scarce."""
    key = SOLD_OUT.at(town_here(game).key)
    game.put(key, SoldOut((*(game.get(key) or SoldOut()).marks, mark)[-_MOST_MARKS:]))


def on_an_errand(game: Game, who: str) -> Character:
    """The caller's character who runs an errand. One who is down or helpless cannot."""
    check_able(game, character := own_character(game, who), None)
    return character


def customer_of(game: Game, character: Character) -> Customer:
    """A character as a shop or an inn sees them."""
    others = tuple(each.name for each in own_living(game) if each.id != character.id)
    return Customer(character.name, character.gold, others)


@status_section(22, on_card=True)
def _errands(game: Game) -> ErrandsOffered | None:
    moves = tuple(move for move in ERRANDS.now(game) if game.sees_secrets or not move.is_referees)
    return ErrandsOffered(moves) if moves else None
