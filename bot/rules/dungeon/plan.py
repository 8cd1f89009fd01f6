"""The shape of a level on a grid of ten-foot squares. x runs east and y south."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

T = TypeVar("T")

_LONGEST_SIDE = 200  # of a Block

FEET_A_SQUARE = 10
FARTHEST = 1_000  # squares from the origin

Heading = Literal["north", "east", "south", "west"]
Door = Literal["open", "locked", "secret"]  # an open one is shut, perhaps, but neither locked nor hidden
Opening = Literal["door", "passage", "portcullis", "steps", "stairs"]  # steps stay within a level
Climb = Literal["up", "down"]
Cell = tuple[int, int]  # a Square, or a plain pair where very many are made

STEPS: dict[Heading, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE: dict[Heading, Heading] = {"north": "south", "east": "west", "south": "north", "west": "east"}

_Along = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
_Side = Annotated[int, Meta(ge=1, le=_LONGEST_SIDE)]
_Fraction = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]


class Square(NamedTuple):
    """One square of the grid."""

    x: _Along
    y: _Along

    def towards(self, heading: Heading) -> "Square":
        """The next square in that direction."""
        return Square(self.x + STEPS[heading][0], self.y + STEPS[heading][1])

    def heading_to(self, other: "Square") -> Heading:
        """The way that another square mostly lies. On a diagonal, it is north or south."""
        across, down = other.x - self.x, other.y - self.y
        if abs(across) > abs(down):
            return "east" if across > 0 else "west"
        return "south" if down > 0 else "north"

    def steps_to(self, other: "Square") -> int:
        """How many squares away another is, with no diagonal steps."""
        return abs(other.x - self.x) + abs(other.y - self.y)


class Block(NamedTuple):
    """A rectangle of squares, from its north-west one."""

    x: _Along
    y: _Along
    wide: _Side
    long: _Side

    def squares(self) -> Iterator[Square]:
        """Each of its squares, row by row from the north."""
        return (Square(self.x + x, self.y + y) for y in range(self.long) for x in range(self.wide))


class Stair(Struct, frozen=True):
    """A flight to the level above or below. Up from level 1 is the way out."""

    at: Square
    goes: Climb
    heading: Heading = "north"  # the way that one faces on leaving the level by it


class Space(Struct, frozen=True, omit_defaults=True):
    """The floor of one room or passage."""

    blocks: Annotated[tuple[Block, ...], Meta(min_length=1, max_length=1_000)]
    # Straight walls follow the blocks, and rough ones waver about them. Round ones fit within the bounds.
    walls: Literal["straight", "round", "rough"] = "straight"
    sides: Annotated[int, Meta(ge=0, le=12)] = 0  # of a round room that is really a regular polygon
    pillars: tuple[tuple[_Fraction, _Fraction], ...] = ()  # whole numbers are the corners of squares
    water: tuple[Square, ...] = ()
    stairs: tuple[Stair, ...] = ()

    @property
    def squares(self) -> set[Square]:
        """Every square of its floor."""
        return {square for block in self.blocks for square in block.squares()}

    @property
    def area(self) -> int:
        """The size of its floor, in squares. No two blocks overlap."""
        return sum(block.wide * block.long for block in self.blocks)

    @property
    def bounds(self) -> Block:
        """The smallest block that holds it all."""
        west, north = min(each.x for each in self.blocks), min(each.y for each in self.blocks)
        east = max(each.x + each.wide for each in self.blocks)
        return Block(west, north, east - west, max(each.y + each.long for each in self.blocks) - north)

    @property
    def middle(self) -> Square:
        """The middle square of its largest block, and so always on its floor."""
        x, y, wide, long = max(self.blocks, key=lambda block: block.wide * block.long)
        return Square(x + wide // 2, y + long // 2)


class Corridor(Struct, frozen=True, omit_defaults=True):
    """Squares that each touch the next. The first is in one space and the last in another."""

    path: Annotated[tuple[Square, ...], Meta(min_length=2, max_length=2_000)]
    # In half squares along the path: 1 is the edge after the first square, and 2 the middle of the second.
    doors: tuple[Annotated[int, Meta(ge=1)], ...] = ()
    rough: bool = False

    @property
    def heading(self) -> Heading:
        """The way that it leaves its first space."""
        return self.path[0].heading_to(self.path[1])

    def reversed(self) -> "Corridor":
        """The same corridor and doors, from the other end."""
        end = 2 * (len(self.path) - 1)
        return replace(self, path=self.path[::-1], doors=tuple(end - door for door in self.doors[::-1]))


class Link(Struct, frozen=True):
    """The one way between two spaces. Its corridor runs from `start` to `end`, and steps go down that way."""

    start: str
    end: str
    corridor: Corridor | None = None  # None in a key that has no drawing
    opening: Opening = "door"
    door: Door = "open"
    plain_from_end: bool = False  # a secret door that is hidden only on the side of `start`
    heading: Heading | None = None  # from `start`, where a key gives it and there is no corridor
    trap: str = ""  # in a file's own words
    locked: bool = False  # a file gives it a lock, which `door` cannot say of a secret one


class Plan(Struct, frozen=True):
    """One level's spaces by label, and the ways between them."""

    spaces: dict[str, Space]
    links: tuple[Link, ...]
    passages: frozenset[str] = frozenset()  # the spaces that are junctions or dead ends, and no rooms


class RoomWish(Struct, frozen=True):
    """What a room must be like, before it has a place."""

    label: str
    squares: int  # at least
    feature: Literal["", "round", "pillars", "water"] = ""


def passage_label(index: int) -> str:
    """The label of a level's passage, counting from 0: A to Z, then AA, since rooms have the numbers."""
    rest, last = divmod(index, 26)
    return (passage_label(rest - 1) if rest else "") + chr(ord("A") + last)


def blocks_of(squares: Iterable[Cell]) -> tuple[Block, ...]:
    """Rectangles that cover the squares, each as wide as it can be and then as long."""
    left, blocks = set(squares), []
    for x, y in sorted(left, key=lambda square: square[::-1]):
        if (x, y) in left:
            wide = long = 1
            while wide < _LONGEST_SIDE and (x + wide, y) in left:
                wide += 1
            while long < _LONGEST_SIDE and all((x + across, y + long) in left for across in range(wide)):
                long += 1
            blocks.append(Block(x, y, wide, long))
            left.difference_update(blocks[-1].squares())
    return tuple(blocks)


def is_bend(before: Cell, after: Cell) -> bool:
    """Whether a path turns at the square between these two."""
    return before[0] != after[0] and before[1] != after[1]


def shifted(square: Square, east: int, south: int) -> Square:
    """The square that is so far east and south of this one."""
    return Square(square.x + east, square.y + south)


def shifted_space(space: Space, east: int, south: int) -> Space:
    """A space moved east and south, with its pillars, water and stairs."""
    return replace(
        space,
        blocks=tuple(Block(x + east, y + south, wide, long) for x, y, wide, long in space.blocks),
        pillars=tuple((round(x + east, 4), round(y + south, 4)) for x, y in space.pillars),
        water=tuple(shifted(square, east, south) for square in space.water),
        stairs=tuple(replace(stair, at=shifted(stair.at, east, south)) for stair in space.stairs),
    )


def flood(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> list[T]:
    """All that the first start leads to, the nearest first, and then what each later start adds."""
    met: dict[T, None] = {}
    for start in starts:
        queue = [start]
        for place in queue:
            if place not in met:
                met[place] = None
                queue += neighbours(place)
    return list(met)
