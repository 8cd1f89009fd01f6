"""What the players have been shown of the wilderness. These are copies, so no secret change reaches them."""

from msgspec import Struct

from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.maps import Home
from bot.rules.people.settlements import Settlement
from bot.rules.plots.ground import Plots
from bot.rules.plots.layout import Plot

_HOMES: dict[str, Home] = {
    "farm": "farms",
    "hamlet": "hamlet",
    "town": "town",
    "city": "city",
    "castle": "castle",
    "keep": "castle",
    "tower": "tower",
    "shrine": "shrine",
}


class Dwellings(Struct, frozen=True):
    """A settlement as a traveller sees it."""

    words: str  # such as "6 villages around Ashford, with a castle"
    name: str
    count: int
    symbol: Home
    castle: bool  # besides its own symbol


class Sight(Struct, frozen=True, omit_defaults=True):
    """A hex as a traveller sees it."""

    hex: Hex
    dwellings: Dwellings | None = None
    plots: Plots | None = None  # once they have been revealed

    @property
    def people(self) -> str:
        return self.dwellings.words if self.dwellings else ""


class Landmark(Struct, frozen=True):
    """A lair as it was when found."""

    at: Coord
    plot: Plot
    label: str


def look_at(hex_: Hex, settlement: Settlement | None) -> Sight:
    seen = Hex(
        at=hex_.at, terrain=hex_.terrain, river=hex_.river, river_sides=hex_.river_sides, name=hex_.name
    )
    if settlement is None:
        return Sight(seen)
    symbol = _HOMES.get(settlement.kind.removesuffix("s"), "village")
    castle = settlement.has_castle and symbol not in ("castle", "tower")
    return Sight(seen, Dwellings(settlement.in_words, settlement.name, settlement.count, symbol, castle))
