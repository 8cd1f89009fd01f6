"""The ground of the wilderness."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from bot.rules import Coord, Dice, Direction, Refusal, either, names
from bot.rules.tables import ChanceText, Rulebook, Table, TableSpec, figures, rolled, rows_as

Terrain = Literal["open", "woods", "hills", "wooded hills", "swamp", "mountain", "desert", "water"]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

# What a referee's own map can mark in a hex, the greatest first.
TOWNS = ("city", "town", "village")
PLACES = (*TOWNS, "castle", "keep", "tower", "shrine")

_OTHER_WORDS: dict[Terrain, str] = {
    "open": "clear plain grass grassland field farmland meadow prairie steppe heath moor bush bushes scrub",
    "woods": "wood woodland forest tree fir jungle taiga",
    "hills": "hill highland badland",
    "swamp": "marsh marshes bog fen wetland",
    "mountain": "peak volcano",
    "desert": "sand dune waste wasteland",
    "water": "lake sea ocean",
}
TERRAIN_WORDS: dict[str, Terrain] = {terrain: terrain for terrain in TERRAINS} | {
    spelling: terrain
    for terrain in TERRAINS
    for word in [terrain, *_OTHER_WORDS.get(terrain, "").split()]
    for spelling in ([word] if word.endswith("s") else [word, f"{word}s"])
}
TERRAIN_WORDS |= dict.fromkeys(
    ["wooded hill", "forest hill", "forest hills", "forested hills"], "wooded hills"
)


class Hex(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One hex of the referee's map."""

    at: Coord
    terrain: Terrain
    river: bool = False
    river_sides: tuple[Direction, ...] = ()  # where the river crosses into other hexes, if that is known
    name: str = ""
    note: str = ""
    revealed: bool = False  # whether the players' map has it, as it was then
    lair_count: Annotated[int, Meta(ge=0, le=100)] | None = None  # how many it can hold, once rolled
    landmark: str = ""
    haven: Literal["", "town", "near"] = ""  # it is a created world's home, or next to that


class TerrainRow(Struct, frozen=True):
    terrain: Terrain


class HexFigures(Struct, frozen=True):
    copies_neighbour: ChanceText


R = TypeVar("R", bound=TerrainRow)


def by_terrain(row_type: type[R]) -> Callable[[Table], dict[Terrain, R]]:
    """Reads a table that must have a row for every terrain."""

    def read(table: Table) -> dict[Terrain, R]:
        rows = {row.terrain: row for row in rows_as(row_type)(table)}
        if missing := [terrain for terrain in TERRAINS if terrain not in rows]:
            raise Refusal(f"The table {table.name} has no row for {either(missing)}.")
        return rows

    return read


NEW_HEX = TableSpec("new-hex", rolled(TerrainRow))
HEX_FIGURES = TableSpec("hex-figures", figures(HexFigures))


def read_terrain(typed: str, *, hint: str = "") -> Terrain:
    """The terrain that a user meant, by our name for it or a common one such as "forest"."""
    found = names.candidates(typed, TERRAIN_WORDS)
    if len(found) != 1:
        raise Refusal(
            f"I know no terrain called “{typed.strip()[:40]}”. Choose {either(TERRAINS)}.", hint=hint
        )
    return found[0]


def roll_terrain(book: Rulebook, dice: Dice, region: Sequence[Terrain] = ()) -> Terrain:
    """A new hex's terrain. Given its neighbours' as a `region`, it may copy one of them."""
    if region and dice.happens(book[HEX_FIGURES].copies_neighbour):
        return dice.pick(region)
    return book[NEW_HEX].roll(dice).terrain
