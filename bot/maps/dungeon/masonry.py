"""Rock, walls, floors and water.

Every floor is inked a little too large, and then cleared a little too small. That leaves a wall wherever two
only touch, and none where they overlap. It is done in one channel, for speed, and tinted afterwards.
"""

from collections.abc import Set
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, floor
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.maps.dungeon.frame import LevelFrame, middle_of
from bot.maps.dungeon.outlines import Floors, Loop, Outline, is_hole, rough_outline, straight_outline
from bot.maps.dungeon.signs import sign
from bot.maps.palette import FAINT, INK, PAPER, SHORE, WATER, WHITE, mix
from bot.maps.pen import bearing, between, moved, stamp
from bot.rules.dungeon.charts import LevelChart
from bot.rules.dungeon.plan import Cell, Space

_STROKE, _WASH, _PAPER, _FLOOR = 20, 208, 240, 255
_TINTS = ((0, INK), (_WASH, mix(FAINT, INK, 0.04)), (_PAPER, PAPER), (_FLOOR, WHITE))
_PALETTE = bytes(
    level
    for (start, dark), (end, light) in pairwise(_TINTS)
    for tone in range(start, end)
    for level in mix(dark, light, (tone - start) / (end - start))
) + bytes(WHITE)
_RULED = 52  # how much darker the floor's grid is
# Few tones make a small PNG.
_SHADOW = [_FLOOR - min(5, (255 - level) // 30) * 11 for level in range(256)]
_PATCHES = 15  # along a tile of hatching, so that each has a number in one byte


def draw_ground(chart: LevelChart, floors: Floors, frame: LevelFrame) -> tuple[Image.Image, Image.Image]:
    """Draw the rock, walls, floors and water. Gives the picture, and a mask of its floors."""
    solid, clear = (Image.new("L", (frame.width, frame.height)) for _ in range(2))
    for outline in floors.outlines:
        _fill(outline, frame, (solid, frame.half_wall), (clear, -frame.half_wall * (frame.size > 3)))
    tones = _rock(solid, chart, frame)
    tones.paste(0, mask=solid)
    tones.paste(_paving(clear, frame), mask=clear)
    tones.putpalette(_PALETTE)
    picture = tones.convert("RGB")
    for room, squares, outline in zip(chart.rooms, floors.squares, floors.rooms, strict=True):
        if room.space.water:
            _draw_water(picture, clear, room.space, squares, outline, frame)
    return picture, clear


def _mitres(loop: Loop, frame: LevelFrame) -> list[tuple[complex, complex]]:
    """Each corner's pixel, and how it moves when the sides move outward by one."""
    points = [complex(*frame.pixel(point)) for point in loop]
    outward = [(b - a) / (abs(b - a) or 1) * -1j for a, b in pairwise([points[-1], *points, points[0]])]
    sums = [a + b for a, b in pairwise(outward)]
    return [(point, out / max(0.6, abs(out) ** 2 / 2)) for point, out in zip(points, sums, strict=True)]


def _fill(outline: Outline, frame: LevelFrame, *masks: tuple[Image.Image, int]) -> None:
    """Adds an outline to masks, each grown by some pixels. Slanting sides are drawn large and shrunk."""
    loops = [(_mitres(loop, frame), loop is not outline[0] and is_hole(loop)) for loop in outline]
    across, down = zip(*(point for loop in outline for point in loop), strict=True)
    spare = (2 * frame.half_wall, 2 * frame.half_wall)
    left, top = map(floor, moved(frame.pixel((min(across), min(down))), spare, -1))
    right, bottom = map(ceil, moved(frame.pixel((max(across), max(down))), spare))
    area = (right - left) * (bottom - top)
    is_upright = all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(outline[0]))
    fineness = 1 if is_upright or area > 2_000_000 else 3 if area < 400_000 else 2
    corner = complex(left - 0.5, top - 0.5)
    for mask, grow in masks:
        shape = Image.new("L", ((right + 1 - left) * fineness, (bottom + 1 - top) * fineness))
        for mitres, hole in loops:
            points = [(at + out * grow - corner) * fineness for at, out in mitres]
            ImageDraw.Draw(shape).polygon([(at.real, at.imag) for at in points], 0 if hole else 255)
        mask.paste(255, (left, top), shape.reduce(fineness) if fineness > 1 else shape)


def _paving(clear: Image.Image, frame: LevelFrame) -> Image.Image:
    """A grid, in the shadow of the north and west walls."""
    step = max(2, round(frame.size / 7))
    light = ImageChops.offset(clear.reduce(step), 1).filter(ImageFilter.BoxBlur(0.7))
    light = light.resize((light.width * step // 2, light.height * step // 2), Image.Resampling.BILINEAR)
    whole = (0, 0, clear.width // 2, clear.height // 2)
    paving = light.point(_SHADOW).resize(clear.size, Image.Resampling.NEAREST, whole)
    if frame.size >= 8:
        draw, thick = ImageDraw.Draw(paving), 1 + (frame.size > 48)
        for x in range(frame.origin[0] % frame.size, frame.width, frame.size):
            draw.line((x, 0, x, frame.height), _FLOOR - _RULED, thick)
        for y in range(frame.origin[1] % frame.size, frame.height, frame.size):
            draw.line((0, y, frame.width, y), _FLOOR - _RULED, thick)
    return paving


def _rock(solid: Image.Image, chart: LevelChart, frame: LevelFrame) -> Image.Image:
    """Whole patches of hatching, wherever one lies near a wall."""
    patch = max(9, round(5 + frame.size * 0.3))
    near = (
        solid.reduce(patch).filter(ImageFilter.BoxBlur(1)).point([255 * (level > 10) for level in range(256)])
    )
    strokes, numbers = _hatching(patch)
    rock = Image.new("L", solid.size, _PAPER)
    for x, y in product(range(0, near.width, _PATCHES), range(0, near.height, _PATCHES)):
        wanted = near.crop((x, y, x + _PATCHES, y + _PATCHES)).tobytes()
        if any(wanted):
            rock.paste(strokes, ((x - 1) * patch, (y - 1) * patch), numbers.point(wanted.ljust(256, b"\0")))
    for way in chart.ways:
        if way.unexplored:  # what lies ahead is not known to be rock
            before, last = (middle_of(square) for square in way.corridor.path[-2:])
            for share in (1, 1.5, 2, 2.5):
                stamp(rock, _clearing(frame.size), frame.pixel(between(before, last, share)))
    return rock


@lru_cache(maxsize=8)
def _clearing(size: int) -> Image.Image:
    spot = Image.new("L", (3 * size, 3 * size))
    spot.paste(255, (size * 7 // 8, size * 7 // 8, size * 17 // 8, size * 17 // 8))
    return Image.merge("LA", (Image.new("L", spot.size, _PAPER), spot.filter(ImageFilter.BoxBlur(size / 6))))


@lru_cache(maxsize=16)
def _hatching(patch: int) -> tuple[Image.Image, Image.Image]:
    """A tile of patches that overlap at all angles, and which patch each pixel belongs to."""
    chance, large, side = Random(patch), 3 * patch, (_PATCHES + 2) * patch
    strokes, numbers = Image.new("L", (3 * side, 3 * side), _WASH), Image.new("L", (side, side), 255)
    draw, lines = ImageDraw.Draw(strokes), 4 if patch < 15 else 5
    for number in chance.sample(range(_PATCHES**2), _PATCHES**2):
        row, column = divmod(number, _PATCHES)
        middle = ((column + chance.uniform(1.4, 1.6)) * large, (row + chance.uniform(1.4, 1.6)) * large)
        turn = column * 67 + row * 104 + chance.uniform(-18, 18)
        corners = [moved(middle, bearing(turn + 90 * corner, 0.92 * large)) for corner in range(4)]
        draw.polygon(corners, _WASH)
        ImageDraw.Draw(numbers).polygon([(x / 3, y / 3) for x, y in corners], number)
        for line in range(lines):
            start, end = (
                between(rail[0], rail[1], (line + chance.uniform(0.4, 0.6)) / lines)
                for rail in (corners[:2], corners[:1:-1])
            )
            draw.line([between(start, end, chance.uniform(0, 0.12)), end], _STROKE, round(2 + patch / 8))
    return strokes.reduce(3).point([min(_WASH, (tone + 8) // 48 * 48 + 16) for tone in range(256)]), numbers


def _draw_water(
    picture: Image.Image,
    clear: Image.Image,
    space: Space,
    squares: Set[Cell],
    walls: Outline,
    frame: LevelFrame,
) -> None:
    """Draw a room's pool. Water runs on under the walls that it reaches, and is cut off at them."""
    x, y, wide, long = space.bounds
    left, top = map(round, frame.pixel((x - 1, y - 1)))
    size = frame.size
    close = LevelFrame(size, (wide + 2) * size, (long + 2) * size, ((1 - x) * size, (1 - y) * size))
    beside = {(x + east, y + south) for x, y in space.water for east, south in product((-1, 0, 1), repeat=2)}
    wet = {*space.water, *(beside - squares)}
    shore = straight_outline(wet) if space.walls == "straight" else rough_outline(wet, lambda _: False)
    pool = Image.new("RGB", (close.width, close.height), SHORE)
    room, edge, shallows, deep = (Image.new("L", pool.size) for _ in range(4))
    _fill(walls, close, (room, frame.half_wall))
    room = ImageChops.darker(room, clear.crop((left, top, left + close.width, top + close.height)))
    _fill(shore, close, (edge, 0), (shallows, -1 - size // 30), (deep, -2 - size // 8))
    pool.paste(mix(WATER, WHITE, 0.35), mask=shallows)
    pool.paste(WATER, mask=deep)
    for square in space.water:
        if (square.x + 2 * square.y) % 3 == 0:
            stamp(pool, sign("ripple", size), close.pixel(middle_of(square)))
    picture.paste(pool, (left, top), ImageChops.darker(room, edge))
