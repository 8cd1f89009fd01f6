"""The shapes of rooms, and the figures that each style of level is dug by.

A cell is a square as the complex number x + yj, to be moved by + and turned by *.
"""

from collections.abc import Iterable
from math import ceil, sqrt
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.rules import Dice, Refusal
from bot.rules.dungeon.plan import Block, RoomWish, Space, Square, blocks_of, shifted_space
from bot.rules.tables import Table, TableSpec, figures, rows_as

LayoutStyle = Literal["built", "mine", "caves"]

_Percent = Annotated[int, Meta(ge=0, le=100)]
_Count = Annotated[int, Meta(ge=1, le=1_000)]
_Rooms = Annotated[int, Meta(ge=3, le=1_000)]


class StyleFigures(Struct, frozen=True):
    """How one style of level is dug."""

    style: LayoutStyle
    rough: _Percent
    shaped: _Percent
    stretch: Annotated[int, Meta(ge=100, le=400)]
    gap: Annotated[int, Meta(ge=1, le=6)]
    bends: _Percent
    hall: Annotated[int, Meta(ge=3, le=20)]
    doors: _Percent

    @property
    def is_mostly_rough(self) -> bool:
        """Whether most rooms have rough walls, in which case passages do too."""
        return self.rough > 50


class LayoutFigures(Struct, frozen=True):
    """What every style of level has in common."""

    smallest_room: Annotated[int, Meta(ge=9, le=50)]
    room_spread: Annotated[int, Meta(ge=0, le=50)]
    rooms_a_loop: _Count
    loops_a_secret: _Count
    rooms_a_hidden: _Rooms
    rooms_a_junction: _Rooms
    rooms_a_blind: _Rooms
    locked: _Percent
    portcullis: _Percent
    steps: _Percent
    polygon: _Percent
    two_stairs: _Count
    three_stairs: _Count


def _read_styles(table: Table) -> dict[LayoutStyle, StyleFigures]:
    styles = {row.style: row for row in rows_as(StyleFigures)(table)}
    for name in get_args(LayoutStyle):
        if name not in styles:
            raise Refusal(f"In {table.name}, there is no row for {name}.")
    return styles


LAYOUT_STYLES = TableSpec("layout-styles", _read_styles)
LAYOUT_FIGURES = TableSpec("layout-figures", figures(LayoutFigures))


WAYS = (-1j, 1 + 0j, 1j, -1 + 0j)
AROUND = tuple(complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))


def cells_of(blocks: Iterable[Block], margin: int = 0) -> list[complex]:
    """The cells of some blocks, row by row, with each block grown by a margin all round."""
    return [
        across + down * 1j
        for x, y, wide, long in blocks
        for down in range(y - margin, y + long + margin)
        for across in range(x - margin, x + wide + margin)
    ]


def square_of(cell: complex) -> Square:
    """A cell as the `Square` that a plan keeps."""
    return Square(int(cell.real), int(cell.imag))


def moved(space: Space, by: complex) -> Space:
    """A space shifted by an offset that is given as a cell."""
    return shifted_space(space, *square_of(by))


def niches(space: Space) -> list[tuple[complex, complex]]:
    """Each whole square that is against a wall, and the way to that wall."""
    cells = cells_of(space.blocks)
    if space.walls == "round":
        reach = space.blocks[0].wide * 0.43 - 0.7  # within even a hexagon
        cells = [at for at in cells if abs(at - cells[len(cells) // 2]) <= reach]
    floor = set(cells)
    return [(at, way) for at in cells for way in WAYS if at + way not in floor]


def passage_shape(length: int, style: StyleFigures, dice: Dice) -> Space:
    """A passage one square wide, which by a roll runs east or south from the origin."""
    block = dice.pick((Block(0, 0, length, 1), Block(0, 0, 1, length)))
    return Space((block,), "rough" if style.is_mostly_rough else "straight")


def room_shape(wish: RoomWish, style: StyleFigures, figures: LayoutFigures, dice: Dice) -> Space:
    """Roll a shape near the origin that suits a wish's size and feature."""
    area = max(wish.squares, figures.smallest_room + dice.die(figures.room_spread + 1) - 1)
    if wish.feature == "round":
        return _round_shape(area, figures, dice)
    rough, shaped = dice.die(100) <= style.rough, dice.die(100) <= style.shaped
    least = {"pillars": 5, "water": 4}.get(wish.feature, 3)
    core_area = area * (1 if not shaped else 0.45 if rough else 0.7)
    wide = max(least, round(sqrt(core_area * 100 / (99 + dice.die(style.stretch - 99)))))
    long, upright = max(least, ceil(core_area / wide)), dice.die(2) == 1
    while True:
        core = Block(0, 0, wide, long) if upright else Block(0, 0, long, wide)
        additions = (_lobes if rough else _wings)(core, dice) if shaped else []
        space = Space((core, *additions), "rough" if rough else "straight")
        if space.area >= wish.squares:
            return space
        long += 1


def _round_shape(area: int, figures: LayoutFigures, dice: Dice) -> Space:
    across = ceil(sqrt(area / 0.7)) | 1  # odd, so that each side has a middle square
    sides = 0
    if dice.die(100) <= figures.polygon:
        sides = dice.pick((6, 8)) if across <= 7 and area <= 0.64 * across * across else 8
    return Space((Block(0, 0, max(across, 5), max(across, 5)),), "round", sides)


def _wing(of: Block, side: int, before: int, after: int, deep: int) -> Block:
    """A block against one side of another, clockwise from 0 for north, and short of each end by so much."""
    x, y, wide, long = of
    if side % 2:
        return Block(x + wide if side == 1 else x - deep, y + before, deep, long - before - after)
    return Block(x + before, y + long if side == 2 else y - deep, wide - before - after, deep)


def _wings(core: Block, dice: Dice) -> list[Block]:
    """The blocks that make a room an L, a T or a cross, or give it an apse."""
    side = dice.die(2) * 2 - 1 - (core.wide >= core.long)  # a long one
    along, across = max(core.wide, core.long), min(core.wide, core.long)
    inset, deep = max(1, along // 4), max(2, ceil(across * 0.8))
    match dice.die(4) if along > 3 else 4:
        case 1:
            return [_wing(core, side, *dice.pick(((0, along // 2), (along // 2, 0))), deep)]
        case 2:
            return [_wing(core, side, inset, inset, deep)]
        case 3:
            return [_wing(core, each, inset, inset, (deep + 1) // 2) for each in (side, (side + 2) % 4)]
    return [_wing(core, (side + dice.pick((1, 3))) % 4, 1, 1, 1 + (across > 3))]


def _lobes(core: Block, dice: Dice) -> list[Block]:
    """Uneven bulges on every side, each narrower than the last."""
    lobes = []
    for side in range(4):
        lobe = core
        for _ in range(1 + (min(core.wide, core.long) + dice.die(4)) // 7):
            along = lobe.long if side % 2 else lobe.wide
            if along < 3:
                break
            lost = dice.die(along // 2) + (along > 4)
            before = dice.die(lost + 1) - 1
            lobes.append(lobe := _wing(lobe, side, before, lost - before, 1))
    return lobes


def stretched_over(space: Space, stairs: list[complex]) -> Space:
    """The room, grown to hold stairs that are given no room of their own."""
    first, *others = stairs
    x, y = square_of(first)
    radius = ceil((max(abs(at - first) for at in stairs) + 0.7) / 0.86)
    if space.walls == "round" and radius <= 12:
        radius = max(radius, space.blocks[0].wide // 2)
        return Space((Block(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1),), "round")
    space = moved(space, first - complex(*space.middle))
    galleries = []
    for stair in map(square_of, others):
        galleries.append(Block(min(x, stair.x), y, abs(stair.x - x) + 1, 1))
        galleries.append(Block(stair.x, min(y, stair.y), 1, abs(stair.y - y) + 1))
    added = blocks_of(set(map(square_of, cells_of(galleries, 1))) - space.squares)
    return Space(space.blocks + added, "rough" if space.walls == "rough" else "straight")
