"""What the players have been shown of the wilderness. These are copies, so no secret change reaches them."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.atlas.charts import SettlementSymbol
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.plot_layout import Plot
from bot.rules.atlas.plots import Plots
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import Coord

UNKNOWN_LAIR = "Lair"  # the label of one whose creature has not been seen

_SYMBOLS: dict[str, SettlementSymbol] = {
    "farm": "farms",
    "hamlet": "hamlet",
    "town": "town",
    "city": "city",
    "castle": "castle",
    "keep": "castle",
    "tower": "tower",
    "shrine": "shrine",
}


class KnownSettlement(Struct, frozen=True):
    """A settlement as a traveller sees it."""

    words: str  # such as "6 villages around Ashford, with a castle"
    name: str
    count: int
    symbol: SettlementSymbol
    castle: bool  # besides its own symbol


class KnownHex(Struct, frozen=True, omit_defaults=True):
    """A hex as a traveller sees it."""

    hex: Hex
    dwellings: KnownSettlement | None = None
    plots: Plots | None = None  # once they have been revealed
    dungeon: bool = False  # the party knows of one here
    dungeon_name: str = ""

    @property
    def people(self) -> str:
        return self.dwellings.words if self.dwellings else ""

    @property
    def names(self) -> list[str]:
        return list(filter(None, [self.hex.name, self.dwellings.name if self.dwellings else ""]))

    def merged(self, other: "KnownHex") -> "KnownHex":
        plots = self.plots or (other.plots if other.hex.terrain == self.hex.terrain else None)
        return replace(
            self,
            plots=plots,
            dungeon=self.dungeon or other.dungeon,
            dungeon_name=self.dungeon_name or other.dungeon_name,
        )


class KnownLair(Struct, frozen=True):
    """A lair as the party last knew it."""

    at: Coord
    plot: Plot
    label: str
    cleared: bool = False

    def merged(self, other: "KnownLair") -> "KnownLair":
        """Whichever says more."""
        return max(self, other, key=lambda each: (each.cleared, each.label != UNKNOWN_LAIR))


def as_seen(hex_: Hex, settlement: Settlement | None) -> KnownHex:
    """Copy what a traveller would see of a hex, and leave out the referee's notes."""
    seen = Hex(
        at=hex_.at,
        terrain=hex_.terrain,
        river=hex_.river,
        river_sides=hex_.river_sides,
        name=hex_.name,
        landmark=hex_.landmark,
    )
    if settlement is None:
        return KnownHex(seen)
    symbol = _SYMBOLS.get(settlement.kind.removesuffix("s"), "village")
    castle = settlement.has_castle and symbol not in ("castle", "tower")
    return KnownHex(
        seen, KnownSettlement(settlement.in_words, settlement.name, settlement.count, symbol, castle)
    )
