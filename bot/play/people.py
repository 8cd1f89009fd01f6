"""Who lives in a hex, and meeting the master of a castle."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.play.actions import Public, Secret
from bot.play.atlas import HEXES, SETTLEMENTS, grid_of
from bot.play.documents import Shelf
from bot.play.game import Game
from bot.play.origins import HAUNTS, Haunt, Refuge
from bot.play.settings import Setting
from bot.rules import limits
from bot.rules.bestiary import Creature
from bot.rules.foes import Foes, Origin
from bot.rules.grid import Coord, read_coord
from bot.rules.hexes.ground import Hex
from bot.rules.people.settlements import (
    Castle,
    Role,
    Settlement,
    Stance,
    is_peopled,
    roll_castle,
    roll_sally,
    roll_settlement,
    roll_stance,
)
from bot.rules.people.tables import CHANCES
from bot.rules.reaction import Reaction, roll_reaction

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


NOBODY = Shelf("nobody", Nobody, refers=lambda nobody: [HEXES.at(nobody.at)])  # by hex


class Company(Struct, frozen=True):
    role: Role
    creature: Creature
    count: int


class Household(Struct, frozen=True):
    """A castle with the stat lines of those who are left in it. For referees only."""

    at: Coord
    castle: Castle
    companies: tuple[Company, ...]


class MasterSeen(Public, frozen=True):
    stance: Stance
    followers: tuple[str, ...]  # such as "3 griffons"


class MasterMet(Secret, frozen=True):
    household: Household
    stance: Stance
    hexes_off: int
    reaction: Reaction

    @property
    def present(self) -> tuple[Company, ...]:
        """The men stay behind the walls."""
        companies = self.household.companies
        return tuple(each for each in companies if each.role != "men" or self.stance == "within")

    @property
    def foes(self) -> tuple[Foes, ...]:
        at = str(self.household.at)
        return tuple(
            Foes(each.creature.name, each.count, Origin("castle", (at, each.role)), led=True)
            for each in self.present
        )

    @property
    def seen(self) -> MasterSeen:
        followers = [each for each in self.present if each.role != "master" and self.stance != "within"]
        return MasterSeen(self.stance, tuple(each.creature.counted(each.count) for each in followers))


def people_at(game: Game, place: Hex) -> Settlement | None:
    """A stored hex's people, rolled the first time that they are asked for. A view must not call this."""
    if settlement := game.get(SETTLEMENTS.at(place.at)):
        if settlement.has_castle and not settlement.castle:
            castle = roll_castle(game.book, game.dice, settlement.name)
            game.put(SETTLEMENTS.at(place.at), settlement := replace(settlement, castle=castle))
        return settlement
    if (
        game.setting(PEOPLE) == "none"
        or place.terrain not in game.book[CHANCES]
        or game.get(NOBODY.at(place.at))
    ):
        return None
    if is_peopled(place.terrain, game.book, game.dice):
        return settle(game, place)
    game.put(NOBODY.at(place.at), Nobody(place.at))
    return None


def settle(game: Game, place: Hex) -> Settlement | None:
    """The settlement of a hex where some other roll has put people, as a swamp's plots can."""
    country = game.setting(PEOPLE)
    if country != "none" and not game.get(SETTLEMENTS.at(place.at)):
        settlement = roll_settlement(place.at, game.book, game.dice, wild=country == "wild")
        game.put(SETTLEMENTS.at(place.at), settlement)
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


def masters_about(game: Game, place: Hex) -> list[Household]:
    """Each counts as one more lair in an encounter: the hex's own master, and any who come this far."""
    settlements = [people_at(game, place)]
    if game.all(SETTLEMENTS.at(), 1):
        near = grid_of(game).within(place.at, roll_sally(game.book, game.dice))
        settlements += [game.get(SETTLEMENTS.at(there)) for there in near if there != place.at]
    households = (household_of(game, settlement) for settlement in settlements if settlement)
    return [household for household in households if household and household.castle.has_master]


def meet_master(game: Game, household: Household, at: Coord, *, night: bool = False) -> MasterMet:
    hexes_off = grid_of(game).distance(at, household.at)
    stance = "comes out" if hexes_off else roll_stance(game.book, game.dice, night=night)
    return MasterMet(household, stance, hexes_off, roll_reaction(game.book, game.dice))


def _home_of(game: Game, origin: Origin) -> Settlement | None:
    return game.get(SETTLEMENTS.at(read_coord(origin.path[0]))) if origin.path else None


def _lose(game: Game, origin: Origin, killed: int) -> None:
    if (home := _home_of(game, origin)) and home.castle:
        troops = tuple(
            replace(troop, count=min(max(0, troop.count - killed), limits.GROUP_SIZE))
            if troop.role == origin.path[-1]
            else troop
            for troop in home.castle.troops
        )
        game.put(SETTLEMENTS.at(home.at), replace(home, castle=replace(home.castle, troops=troops)))


def _refuges(game: Game, origin: Origin) -> Sequence[Refuge]:
    if not ((home := _home_of(game, origin)) and (household := household_of(game, home))):
        return []
    men = [each.creature.counted(each.count) for each in household.companies if each.role == "men"]
    return [Refuge(f"{household.castle.name}, in hex {home.at}", ", ".join(men) or "no garrison")]


# Those who run from a fight are home again by nightfall, so flight changes nothing.
HAUNTS["castle"] = Haunt(_lose, lambda game, origin, fled: None, _refuges)
