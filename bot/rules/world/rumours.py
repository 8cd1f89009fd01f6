"""Tales drawn from what is really there, which tell no more than a tale would."""

import re

from bot.rules.dice import Dice
from bot.rules.grid import Coord, Grid
from bot.rules.hexes.ground import Terrain
from bot.rules.tables import Rulebook
from bot.rules.world.tables import TALES, Topic

NEARBY = 3  # hexes; anywhere else is far off

_BLANK = re.compile(r"\{(who|whom|what|where)\}")
_COUNTRY: dict[Terrain | None, str] = {
    "open": "in the open country",
    "mountain": "in the mountains",
    "water": "on the water",
    None: "in the wilds",
}


def tell_tale(topic: Topic, book: Rulebook, dice: Dice, **facts: str) -> str:
    return _BLANK.sub(lambda blank: facts.get(blank[1], ""), dice.pick(book[TALES][topic]))


def whereabouts(at: Coord, terrain: Terrain | None, told_at: Coord | None, grid: Grid) -> str:
    """Such as "in the woods to the north-east": never a hex, nor a distance."""
    country = _COUNTRY.get(terrain, f"in the {terrain}")
    if told_at is None:
        return f"somewhere {country}"
    if told_at == at:
        return f"{country} hereabouts"
    steps = grid.neighbours(told_at)
    way = min(steps, key=lambda way: _crow_flies(steps[way], at, grid))
    return f"{country} {'far ' if grid.distance(told_at, at) > NEARBY else ''}to the {way}"


def _crow_flies(start: Coord, end: Coord, grid: Grid) -> float:
    """The square of the distance between two hexes' centres."""
    down = end.row - start.row - (grid.is_raised(end.column) - grid.is_raised(start.column)) / 2
    return 0.75 * (end.column - start.column) ** 2 + down**2
