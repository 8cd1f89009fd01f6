"""Who lives in a hex."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Setting, Shelf
from bot.play.atlas.documents import HEXES, SETTLEMENTS, grid_of
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import CHANCES, Castle, Settlement, is_peopled, roll_castle, roll_settlement
from bot.rules.bestiary import Creature
from bot.rules.grid import Coord
from bot.rules.hit_dice import HitDice

_NAMES_APART = 10  # hexes within which no rolled name comes twice
_FEW_SETTLEMENTS = 50  # quicker to read them all than to ask about 331 hexes
PEOPLE = Setting(
    "people",
    subject="World",
    values={
        "wild": "wild country: farms, hamlets, villages and castles",
        "settled": "settled country, with towns and cities too",
        "none": "no settlements but those of an imported map",
    },
)


class Uninhabited(Struct, frozen=True):
    """A hex whose people were rolled, and it has none."""

    at: Coord


UNINHABITED = Shelf(
    "nobody", Uninhabited, key=lambda each: [each.at], refers=lambda each: [HEXES.at(each.at)]
)


class Company(Struct, frozen=True):
    """Creatures of one kind, with their stat line."""

    creature: Creature
    count: int
    hit_dice: HitDice | None = None  # if a range of them has been rolled
    role: str = ""  # in a castle

    def __str__(self) -> str:
        return self.creature.counted(self.count)


class Household(Struct, frozen=True):
    """A castle with the stat lines of those who are left in it. For referees only."""

    at: Coord
    castle: Castle
    companies: tuple[Company, ...]


def people_at(game: Game, hex_: Hex) -> Settlement | None:
    """A stored hex's people, rolled the first time that they are asked for. A view must not call this."""
    if settlement := game.get(SETTLEMENTS.at(hex_.at)):
        if settlement.has_castle and not settlement.castle:
            castle = roll_castle(game.book, game.dice, settlement.name, names_near(game, hex_.at))
            game.save(SETTLEMENTS, settlement := replace(settlement, castle=castle))
        return settlement
    if (
        game.setting(PEOPLE) == "none"
        or hex_.terrain not in game.book[CHANCES]
        or game.get(UNINHABITED.at(hex_.at))
    ):
        return None
    if is_peopled(hex_.terrain, game.book, game.dice):
        return settle(game, hex_)
    game.save(UNINHABITED, Uninhabited(hex_.at))
    return None


def settle(game: Game, hex_: Hex) -> Settlement | None:
    """The settlement of a hex where some other roll has put people, as a swamp's plots can."""
    country = game.setting(PEOPLE)
    if country != "none" and not game.get(SETTLEMENTS.at(hex_.at)):
        settlement = roll_settlement(
            hex_.at, game.book, game.dice, wild=country == "wild", taken=names_near(game, hex_.at)
        )
        game.save(SETTLEMENTS, settlement)
        game.delete(UNINHABITED.at(hex_.at))
    return people_at(game, hex_)


def household_of(game: Game, settlement: Settlement) -> Household | None:
    if not settlement.castle:
        return None
    companies = tuple(
        Company(creature, troop.count, role=troop.role)
        for troop in settlement.castle.troops
        if troop.count and (creature := game.bestiary.get(troop.creature))
    )
    return Household(settlement.at, settlement.castle, companies)


def names_near(game: Game, at: Coord) -> set[str]:
    """A castle counts by the first word of its name too, since that is rolled as a village's is."""
    grid = grid_of(game)
    if game.count(SETTLEMENTS.at()) > _FEW_SETTLEMENTS:
        near = game.get_many(SETTLEMENTS, grid.within(at, _NAMES_APART))
    else:
        every = game.search(SETTLEMENTS.at()).values()
        near = [each for each in every if grid.distance(at, each.at) <= _NAMES_APART]
    return {word for each in near for name in each.names for word in (name, name.partition(" ")[0])}
