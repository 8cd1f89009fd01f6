"""The signs for settlements, lairs, dungeons and the party, and the compass rose."""

from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image, ImageFilter

from bot.maps.palette import INK, PAPER, RED, ROOF, SOFT_INK, STONE, WHITE, Colour, mix
from bot.maps.pen import Pen, Point, Sprite, bearing, box, curve, moved
from bot.rules.atlas.charts import Symbol

_LINE = 0.085


def _house(pen: Pen, x: float, foot: float, half: float) -> None:
    eaves = foot - half * 1.1
    pen.shape(box(x - half, eaves, x + half, foot), WHITE, INK, _LINE)
    pen.shape(
        [(x - half * 1.25, eaves), (x, eaves - half * 1.15), (x + half * 1.25, eaves)], ROOF, INK, _LINE
    )
    pen.shape(box(x - half * 0.22, foot - half * 0.65, x + half * 0.22, foot), INK)


def _spire(pen: Pen, x: float, top: float, foot: float, half: float = 0.17) -> None:
    eaves = top + half * 3.2
    pen.shape(box(x - half, eaves, x + half, foot), WHITE, INK, _LINE)
    pen.shape([(x - half * 1.3, eaves), (x, top), (x + half * 1.3, eaves)], ROOF, INK, _LINE)


def _wall(pen: Pen, left: float, top: float, right: float, merlons: int, fill: Colour = STONE) -> None:
    step = (right - left) / (2 * merlons - 1)
    battlement: list[Point] = [
        (left + (index + end) * step, top + 0.15 * (index % 2))
        for index in range(2 * merlons - 1)
        for end in (0, 1)
    ]
    pen.shape([*battlement, (right, 0.7), (left, 0.7)], fill, INK, _LINE * 0.85)


def _arch(half: float, top: float) -> list[Point]:
    return curve([(-half, 0.7), (-half, top), (half, top), (half, 0.7)])


def _farms(pen: Pen) -> None:
    pen.shape([(-0.6, 0.1), (0.9, 0.1), (0.7, 0.68), (-0.85, 0.68)], (226, 196, 112), INK, _LINE * 0.7)
    for furrow in (0.15, 0.38, 0.61):
        pen.line([(furrow + 0.03, 0.14), (furrow - 0.16, 0.64)], SOFT_INK, 0.05)
    _house(pen, -0.36, 0.36, 0.3)


def _hamlet(pen: Pen) -> None:
    _house(pen, 0.34, 0.42, 0.3)
    _house(pen, -0.3, 0.64, 0.32)


def _village(pen: Pen) -> None:
    _spire(pen, 0.02, -0.85, 0.45, 0.2)
    _house(pen, 0.5, 0.6, 0.3)
    _house(pen, -0.42, 0.68, 0.32)


def _town(pen: Pen) -> None:
    _spire(pen, 0, -0.92, 0.3)
    _house(pen, -0.48, 0.25, 0.27)
    _house(pen, 0.48, 0.25, 0.27)
    _wall(pen, -0.88, 0.14, 0.88, 5)
    pen.shape(_arch(0.16, 0.34), INK)


def _city(pen: Pen) -> None:
    for x, top in ((-0.4, -0.75), (0.4, -0.85), (0, -1.1)):
        _spire(pen, x, top, 0.3)
    _wall(pen, -0.8, 0.08, 0.8, 5)
    for x in (-0.85, 0.85):
        _spire(pen, x, -0.6, 0.7, 0.18)
    pen.shape(_arch(0.18, 0.28), INK)


def _castle(pen: Pen) -> None:
    pen.line([(0, -0.4), (0, -1)], INK, 0.06)
    pen.shape([(0, -1), (0.42, -0.86), (0, -0.7)], INK)
    _wall(pen, -0.32, -0.52, 0.32, 3, WHITE)
    _wall(pen, -0.5, 0.05, 0.5, 4)
    for left in (-0.85, 0.4):
        _wall(pen, left, -0.28, left + 0.45, 2)
    pen.shape(_arch(0.17, 0.28), INK)


def _tower(pen: Pen) -> None:
    _wall(pen, -0.36, -0.8, 0.36, 3)
    pen.line([(0, -0.35), (0, -0.12)], INK, 0.11)
    pen.shape(_arch(0.15, 0.25), INK)


def _shrine(pen: Pen) -> None:
    for x in (-0.42, 0, 0.42):
        pen.shape(box(x - 0.1, -0.15, x + 0.1, 0.55), WHITE, INK, _LINE * 0.8)
    pen.shape([(-0.68, -0.15), (0, -0.65), (0.68, -0.15)], STONE, INK, _LINE)
    pen.shape(box(-0.68, 0.52, 0.68, 0.7), STONE, INK, _LINE)


def _dungeon(pen: Pen) -> None:
    """An arch of dressed stones, with steps that go down into the dark."""
    spring = (0, -0.05)

    def arch(radius: float) -> list[Point]:
        crown = [moved(spring, bearing(degrees, radius)) for degrees in range(-90, 91, 15)]
        return [(-radius, 0.7), *crown, (radius, 0.7)]

    pen.shape(arch(0.86), STONE, INK, _LINE)
    for degrees in (-90, -54, -18, 18, 54, 90):
        pen.line([spring, moved(spring, bearing(degrees, 0.86))], INK, _LINE * 0.7)
    pen.shape(arch(0.54), INK)
    for right, top, shade in ((-0.16, -0.06, 0), (0.12, 0.19, 0.15), (0.4, 0.44, 0.35)):
        pen.shape(box(-0.44, top, right, top + 0.25), mix(WHITE, SOFT_INK, shade))


def _cave(pen: Pen, rock: Colour, *, crossed: bool = False) -> None:
    west = [(-1.1, 0.7), (-0.92, 0.08), (-0.7, -0.06), (-0.6, -0.55), (-0.28, -0.66), (-0.06, -0.98)]
    east = [(-0.06, -0.98), (0.32, -0.74), (0.56, -0.68), (0.72, -0.16), (0.94, 0.04), (1.1, 0.7)]
    pen.shape([*west, *east], rock)
    pen.shape([*east, (0.1, 0.7)], mix(rock, INK, 0.22))
    pen.shape([*west, *east], None, INK, 0.1)
    if crossed:
        for hand in (-0.38, 0.38):
            pen.line([(hand, -0.28), (-hand, 0.45)], INK, 0.16)
    else:
        pen.shape(
            [(-0.55, 0.7), (-0.48, -0.05), (-0.24, -0.42), (0.2, -0.42), (0.46, -0.05), (0.55, 0.7)], INK
        )


def _banner(pen: Pen, cloth: Colour, ground: Colour) -> None:
    pen.disc((0, 0), 1, INK)
    pen.disc((0, 0), 0.91, ground)
    pen.shape([(-0.34, -0.54), (0.62, -0.46), (0.32, -0.18), (0.62, 0.1), (-0.34, 0.1)], cloth, WHITE, 0.02)
    pen.line([(-0.34, -0.6), (-0.34, 0.62)], cloth, 0.13)


def _believed(pen: Pen) -> None:
    pen.disc((0, 0), 1, WHITE)
    for dash in range(10):
        pen.line([bearing(36 * dash, 0.93), bearing(36 * dash + 16, 0.93)], RED, 0.11)
    pen.line(curve([(-0.3, -0.28), (-0.2, -0.6), (0.42, -0.5), (0.25, -0.08), (0, 0), (0, 0.2)]), RED, 0.17)
    pen.disc((0, 0.52), 0.12, RED)


# In the legend's order, with its words.
SYMBOLS: dict[Symbol, tuple[str, Callable[[Pen], None]]] = {
    "city": ("City", _city),
    "town": ("Town", _town),
    "village": ("Village", _village),
    "hamlet": ("Hamlet", _hamlet),
    "farms": ("Farms", _farms),
    "castle": ("Castle", _castle),
    "tower": ("Tower", _tower),
    "shrine": ("Shrine", _shrine),
    "lair": ("Lair", partial(_cave, rock=mix(RED, ROOF, 0.5))),
    "unfound lair": ("Unfound lair", partial(_cave, rock=WHITE)),
    "cleared lair": ("Cleared lair", partial(_cave, rock=STONE, crossed=True)),
    "dungeon": ("Dungeon", _dungeon),
    "party": ("Party", partial(_banner, cloth=WHITE, ground=RED)),
    "believed": ("Their guess", _believed),
}


@lru_cache(maxsize=128)
def symbol(name: Symbol, size: int) -> Sprite:
    """A sign that reaches `size` pixels each way, with a rim of paper that lifts it off the terrain."""
    pen = Pen(size, 1.35)
    SYMBOLS[name][1](pen)
    sign = pen.sprite()
    rim = Image.new("RGBA", sign.size, PAPER)
    spread = sign.getchannel("A").filter(ImageFilter.GaussianBlur(size * 0.06))
    rim.putalpha(spread.point(lambda alpha: min(alpha * 4, 235)))
    return Image.alpha_composite(rim, sign)


@lru_cache(maxsize=32)
def dot(radius: float, fill: Colour = RED, rim: Colour = WHITE) -> Sprite:
    """A rimmed disc with a radius in pixels, for a trail or a counter."""
    pen = Pen(radius, 1.5)
    pen.disc((0, 0), 1 + min(0.4, 2.5 / radius), rim)
    pen.disc((0, 0), 1, fill)
    return pen.sprite()


@lru_cache(maxsize=8)
def compass(size: int) -> Sprite:
    """A rose with a point for each of the six ways out of a hex."""
    pen = Pen(size, 1.1)
    for radius in (0.56, 0.48):
        pen.shape([bearing(6 * step, radius) for step in range(60)], None, SOFT_INK, 0.022)
    for degrees in range(300, -1, -60):
        tip = bearing(degrees, 0.78 if degrees else 1.05)
        pen.shape([(0, 0), bearing(degrees - 30, 0.26), tip], WHITE, INK, 0.022)
        pen.shape([(0, 0), bearing(degrees + 30, 0.26), tip], INK if degrees else RED, INK, 0.022)
    return pen.sprite()
