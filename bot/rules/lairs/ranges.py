"""How far a lair's creatures roam, and whose paths they cross."""

from bot.rules.bestiary import Creature
from bot.rules.lairs.lair import Band, Lair
from bot.rules.plots.layout import plot_from


def ranges_overlap(one: Creature, other: Creature, miles_apart: int) -> bool:
    return miles_apart <= one.speed + other.speed


def band_plot(lair: Lair, band: Band, hex_miles: int) -> int | None:
    """The plot that an outlying band is on, if it is in its lair's hex."""
    return plot_from(lair.plot, band.direction, band.miles, hex_miles) if lair.plot and band.miles else None
