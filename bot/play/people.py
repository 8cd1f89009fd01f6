"""Who lives in a hex."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.documents import Shelf
from bot.engine.game import Game
from bot.engine.settings import Setting
from bot.play.atlas.documents import HEXES, SETTLEMENTS
from bot.rules.bestiary import Creature
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.people.settlements import (
    Castle,
    Role,
    Settlement,
    is_peopled,
    roll_castle,
    roll_settlement,
)
from bot.rules.people.tables import CHANCES

PEOPLE = Setting(
    "people",
    subject="World",
    values={
        "wild": "wild country: farms, hamlets, villages and castles",
        "settled": "settled country, with towns and cities too",
        "none": "no settlements but those of an imported map",
    },
)


class Nobody(Struct, frozen=True):
    """A hex whose people were rolled, and it has none."""

    at: Coord


NOBODY = Shelf("nobody", Nobody, key=lambda each: [each.at], refers=lambda each: [HEXES.at(each.at)])


class Company(Struct, frozen=True):
    role: Role
    creature: Creature
    count: int


class Household(Struct, frozen=True):
    """A castle with the stat lines of those who are left in it. For referees only."""

    at: Coord
    castle: Castle
    companies: tuple[Company, ...]


def people_at(game: Game, place: Hex) -> Settlement | None:
    """A stored hex's people, rolled the first time that they are asked for. A view must not call this."""
    if settlement := game.get(SETTLEMENTS.at(place.at)):
        if settlement.has_castle and not settlement.castle:
            castle = roll_castle(game.book, game.dice, settlement.name)
            game.save(SETTLEMENTS, settlement := replace(settlement, castle=castle))
        return settlement
    if (
        game.setting(PEOPLE) == "none"
        or place.terrain not in game.book[CHANCES]
        or game.get(NOBODY.at(place.at))
    ):
        return None
    if is_peopled(place.terrain, game.book, game.dice):
        return settle(game, place)
    game.save(NOBODY, Nobody(place.at))
    return None


def settle(game: Game, place: Hex) -> Settlement | None:
    """The settlement of a hex where some other roll has put people, as a swamp's plots can."""
    country = game.setting(PEOPLE)
    if country != "none" and not game.get(SETTLEMENTS.at(place.at)):
        settlement = roll_settlement(place.at, game.book, game.dice, wild=country == "wild")
        game.save(SETTLEMENTS, settlement)
        game.delete(NOBODY.at(place.at))
    return people_at(game, place)


def household_of(game: Game, settlement: Settlement) -> Household | None:
    if not settlement.castle:
        return None
    companies = tuple(
        Company(troop.role, creature, troop.count)
        for troop in settlement.castle.troops
        if troop.count and (creature := game.bestiary.get(troop.creature))
    )
    return Household(settlement.at, settlement.castle, companies)
