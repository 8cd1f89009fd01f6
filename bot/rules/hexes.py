"""The ground of the wilderness."""

from typing import Literal, get_args

from msgspec import Struct

from bot.rules.grid import Coord, Direction

Terrain = Literal["open", "woods", "hills", "wooded hills", "swamp", "mountain", "desert", "water"]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)


class Hex(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Once it is `revealed`, players may know its terrain, river and name."""

    at: Coord
    terrain: Terrain
    river: bool = False
    river_sides: tuple[Direction, ...] = ()  # where the river crosses into other hexes, if that is known
    name: str = ""
    note: str = ""
    revealed: bool = False
    lair_count: int | None = None  # how many lairs it can hold; None until that is rolled
