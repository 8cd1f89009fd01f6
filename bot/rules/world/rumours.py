"""Tales drawn from what is really there, which tell no more than a tale would."""

from bot.rules.atlas.ground import Terrain
from bot.rules.grid import Coord, Direction, Grid

NEARBY = 3  # hexes; anywhere else is far off

_COUNTRY: dict[Terrain | None, str] = {
    "open": "in the open country",
    "mountain": "in the mountains",
    "water": "on the water",
    None: "in the wilds",
}


def whereabouts(at: Coord, terrain: Terrain | None, told_at: Coord | None, grid: Grid) -> str:
    """Such as "in the woods to the north-east": never a hex, nor a distance."""
    country = _COUNTRY.get(terrain, f"in the {terrain}")
    if told_at is None:
        return f"somewhere {country}"
    if told_at == at:
        return f"{country} hereabouts"
    return (
        f"{country} {'far ' if grid.distance(told_at, at) > NEARBY else ''}to the {_way(told_at, at, grid)}"
    )


def directions_to(at: Coord, terrain: Terrain | None, start: Coord, grid: Grid, hex_miles: int) -> str:
    """As someone who wants the party to get there would give them."""
    if at == start:
        return whereabouts(at, terrain, start, grid)
    country = _COUNTRY.get(terrain, f"in the {terrain}")
    return f"{country} {grid.distance(start, at) * hex_miles} miles {_way(start, at, grid)}"


def _way(start: Coord, end: Coord, grid: Grid) -> Direction:
    steps = grid.neighbours(start)
    return min(steps, key=lambda way: _crow_flies(steps[way], end, grid))


def _crow_flies(start: Coord, end: Coord, grid: Grid) -> float:
    """The square of the distance between two hexes' centres."""
    down = end.row - start.row - (grid.is_raised(end.column) - grid.is_raised(start.column)) / 2
    return 0.75 * (end.column - start.column) ** 2 + down**2
