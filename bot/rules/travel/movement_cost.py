"""How long a hex takes to enter, which can be entered at all, and getting lost."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules.dice import Dice
from bot.rules.grid import DIRECTIONS, Direction
from bot.rules.hexes.ground import Hex, TerrainRow, by_terrain
from bot.rules.tables import ChanceText, Rulebook, TableSpec, figures

Mode = Literal["foot", "mounted", "boat"]


class TravelDaysRow(TerrainRow, frozen=True):
    days: Annotated[float, Meta(ge=0.05, le=10)] | None = None


class LostChanceRow(TerrainRow, frozen=True):
    chance: ChanceText = "0%"


class TravelFigures(Struct, frozen=True):
    mounted_share: Annotated[float, Meta(ge=0.1, le=2)]
    boat_hexes: Annotated[float, Meta(ge=0.1, le=100)]
    hex_miles: Annotated[int, Meta(ge=1, le=100)]


DAYS = TableSpec("travel-days", by_terrain(TravelDaysRow))
LOST = TableSpec("getting-lost", by_terrain(LostChanceRow))
TRAVEL_FIGURES = TableSpec("travel-figures", figures(TravelFigures))


def days_to_enter(hex_: Hex, mode: Mode, miles: int, book: Rulebook) -> float:
    """For a hex `miles` wide that `can_enter` allows."""
    rules = book[TRAVEL_FIGURES]
    days = 1 / rules.boat_hexes if mode == "boat" else book[DAYS][hex_.terrain].days or 0
    return days * (rules.mounted_share if mode == "mounted" else 1) * miles / rules.hex_miles


def can_enter(here: Hex | None, way: Direction, there: Hex | None, mode: Mode, book: Rulebook) -> bool:
    """Whether a party can go from one hex to the next, as far as is known. An unknown hex is None."""
    if mode != "boat":
        return there is None or book[DAYS][there.terrain].days is not None
    if (here and way in here.river_sides) or (there and there.terrain == "water"):
        return True
    if here and there is None:
        return is_undrawn_river(here)
    if not (here and there and there.river):
        return False
    # A river whose course nobody has drawn is taken to reach whatever water is next to it.
    return here.terrain == "water" or (here.river and not (here.river_sides and there.river_sides))


def is_undrawn_river(hex_: Hex) -> bool:
    """Such a river runs whichever way a boat first takes into unknown land."""
    return hex_.river and not hex_.river_sides and hex_.terrain != "water"


def roll_astray(hex_: Hex, book: Rulebook, dice: Dice) -> Direction | None:
    """A day's check for getting lost: the way that the party really goes, if it is."""
    lost = dice.happens(book[LOST]["water" if hex_.river else hex_.terrain].chance)
    return dice.pick(DIRECTIONS) if lost else None
