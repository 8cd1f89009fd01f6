"""Who lives in a hex, how they stand with their neighbours, and where their bands are.

Relations and bands follow from facts that were rolled when a lair was founded. So they are the same whenever
they are asked for, and looking at a lair writes nothing that could get in the way of undo or Reroll.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Setting, Shelf
from bot.play.atlas.documents import HEXES, SETTLEMENTS, grid_of, hex_miles
from bot.play.situation import all_fighters
from bot.rules import Coord, Creature, HitDice, steady_dice
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import CHANCES, Castle, Settlement, is_peopled, roll_castle, roll_settlement
from bot.rules.encounters.approach import Mood, roll_reaction
from bot.rules.lairs.bands import band_plot, ranges_overlap, with_bands
from bot.rules.lairs.lair import Band, Lair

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


def household_of(game: Game, settlement: Settlement | None) -> Household | None:
    """A settlement's castle with the troops left in it, or None if it has no castle."""
    if not (settlement and settlement.castle):
        return None
    companies = tuple(
        Company(creature, troop.count, role=troop.role)
        for troop in settlement.castle.troops
        if troop.count and (creature := game.bestiary.get(troop.creature))
    )
    return Household(settlement.at, settlement.castle, companies)


def names_near(game: Game, at: Coord) -> set[str]:
    """The names of the places around a hex, which a new one must not take.

    A castle counts by the first word of its name too, since that is rolled as a village's is.
    """
    grid = grid_of(game)
    if game.count(SETTLEMENTS.at()) > _FEW_SETTLEMENTS:
        near = game.get_many(SETTLEMENTS, grid.within(at, _NAMES_APART))
    else:
        every = game.search(SETTLEMENTS.at()).values()
        near = [each for each in every if grid.distance(at, each.at) <= _NAMES_APART]
    return {word for each in near for name in each.names for word in (name, name.partition(" ")[0])}


class Neighbour(Struct, frozen=True):
    lair: Lair
    who: str  # such as "6 trolls"
    mood: Mood


def relation_between(game: Game, one: Lair, other: Lair) -> Mood | None:
    """How two lairs stand with each other. None unless both are living and their ranges overlap."""
    kind, other_kind = game.bestiary.get(one.creature), game.bestiary.get(other.creature)
    if one.id == other.id or one.cleared or other.cleared or not (kind and other_kind):
        return None
    if not ranges_overlap(kind, other_kind, grid_of(game).distance(one.at, other.at) * hex_miles(game)):
        return None
    return roll_reaction(game.book, steady_dice(*sorted(map(_identity, (one, other))))).mood


def neighbours_among(game: Game, lair: Lair, others: Sequence[Lair]) -> tuple[Neighbour, ...]:
    """Those of the other lairs that share a range with this one, each with its mood."""
    return tuple(
        Neighbour(other, game.bestiary[other.creature].counted(other.population), mood)
        for other in others
        if (mood := relation_between(game, lair, other))
    )


def with_bands_placed(game: Game, lair: Lair, hex_lairs: Sequence[Lair]) -> Lair:
    """The lair with its bands rolled. One that is on a hostile lair of the same hex turns for home."""
    if lair.bands is None and fighting_from(game, lair):
        lair = replace(lair, bands=())  # nobody goes out in the middle of a fight
    lair = with_bands(lair, game.book, steady_dice(_identity(lair), lair.population, lair.meetings))
    others = [other for other in hex_lairs if other.id != lair.id and other.plot]
    if not others:
        return lair

    def placed(band: Band) -> Band:
        plot = band_plot(lair, band, hex_miles(game))
        moods = (relation_between(game, lair, other) for other in others if other.plot == plot)
        return replace(band, miles=0) if any(mood and mood.hostile for mood in moods) else band

    return replace(lair, bands=tuple(map(placed, lair.bands or ())))


def fighting_from(game: Game, lair: Lair) -> int:
    """How many of a lair's creatures are in a fight now."""
    own = ("lair", str(lair.at), str(lair.id))
    groups = (each.group for each in all_fighters(game)) if lair.meetings else ()
    return sum(
        each.standing or 0
        for each in groups
        if each.origin and (each.origin.kind, *each.origin.path[:2]) == own
    )


def _identity(lair: Lair) -> str:
    return f"{lair.id} {lair.at} {lair.plot} {lair.creature}"
