"""Flat-topped hexes, numbered column then row."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bot.rules.errors import Refusal

Direction = Literal["north", "north-east", "south-east", "south", "south-west", "north-west"]

# In the order of a d6, clockwise from north.
DIRECTIONS: tuple[Direction, ...] = ("north", "north-east", "south-east", "south", "south-west", "north-west")
LAST = 999

_STEPS = dict(zip(DIRECTIONS, [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)], strict=True))
_TYPED = re.compile(r"([0-9]{1,3})\s*[.,\s]\s*([0-9]{1,3})|([0-9]{2})([0-9]{2})|([0-9]{3})([0-9]{3})")


class Coord(NamedTuple):
    column: Annotated[int, Meta(ge=0, le=LAST)]
    row: Annotated[int, Meta(ge=0, le=LAST)]

    def __str__(self) -> str:
        column, row = self
        return f"{column:02}{row:02}" if column < 100 and row < 100 else f"{column:03}.{row:03}"


def read_coord(typed: str) -> Coord:
    """The hex typed as `0304`, `03.04` or `3,4`, or a refusal."""
    found = _TYPED.fullmatch(typed.strip())
    if not found:
        raise Refusal(
            f"I cannot read “{typed[:40]}” as a hex. Give its column then its row: 0304, 03.04 or 3,4."
        )
    column, row = (int(number) for number in found.groups() if number)
    return Coord(column, row)


def turned(heading: Direction, sixths: int) -> Direction:
    """The direction so many sixths of a turn clockwise. Less than none turns the other way."""
    return DIRECTIONS[(DIRECTIONS.index(heading) + sixths) % len(DIRECTIONS)]


def opposite(direction: Direction) -> Direction:
    """The direction that leads back."""
    return turned(direction, 3)


class Grid(Struct, frozen=True):
    """How the hexes lie. Odd columns sit half a hex higher, as in Text Mapper, unless `even_raised`."""

    even_raised: bool = False

    def is_raised(self, column: int) -> bool:
        """Whether a column sits half a hex higher than those beside it."""
        return column % 2 != self.even_raised

    def step(self, start: Coord, direction: Direction) -> Coord | None:
        """The next hex that way, or None past the edge of the numbering."""
        across, down = _STEPS[direction]
        return self._coord(start.column + across, self._slant(start) + down)

    def neighbours(self, start: Coord) -> dict[Direction, Coord]:
        """The hexes next to this one, by direction. At the edge of the numbering there are fewer than six."""
        return {way: there for way in DIRECTIONS if (there := self.step(start, way))}

    def distance(self, start: Coord, end: Coord) -> int:
        """The fewest steps from one hex to another."""
        across, down = end.column - start.column, self._slant(end) - self._slant(start)
        return max(abs(across), abs(down), abs(across + down))

    def crow_flies(self, start: Coord, end: Coord) -> int:
        """The square of the distance between two hexes' centres, in half rows, so that it is whole."""
        half_rows = 2 * (end.row - start.row) - self.is_raised(end.column) + self.is_raised(start.column)
        return 3 * (end.column - start.column) ** 2 + half_rows**2

    def within(self, centre: Coord, radius: int) -> Iterator[Coord]:
        """The hexes no more than `radius` steps away, column by column."""
        slant = self._slant(centre)
        for across in range(-radius, radius + 1):
            for down in range(max(-radius, -radius - across), min(radius, radius - across) + 1):
                if there := self._coord(centre.column + across, slant + down):
                    yield there

    def _slant(self, at: Coord) -> int:
        """The row in axial coordinates, where each step is the same sum in every column."""
        return at.row - self._drop(at.column)

    def _coord(self, column: int, slant: int) -> Coord | None:
        row = slant + self._drop(column)
        return Coord(column, row) if 0 <= column <= LAST and 0 <= row <= LAST else None

    def _drop(self, column: int) -> int:
        return (column + (not self.even_raised)) // 2
