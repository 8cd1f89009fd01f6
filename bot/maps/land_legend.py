"""The legend of a map of the wilderness."""

from collections.abc import Collection
from functools import lru_cache

from bot.maps.palette import RED, RULING, WASHES, WHITE, Colour
from bot.maps.pen import HEXAGON, Pen, Sprite, curve
from bot.maps.sheet import Legend
from bot.maps.symbols import SYMBOLS, dot, symbol
from bot.maps.terrain import ON_A_PLOT, scatter
from bot.maps.water import draw_river
from bot.rules.atlas.ground import TERRAINS, Terrain


@lru_cache(maxsize=64)
def hexagon(size: int, fill: Colour | None, ink: Colour) -> Sprite:
    """An outlined hex with a radius of `size` pixels. With no `fill` it is clear inside."""
    pen = Pen(size, 1.05)
    pen.shape(HEXAGON, fill, ink, max(0.02, 1.3 / size))
    return pen.sprite()


def land_legend(shown: Collection[str], size: int) -> Legend:
    """The legend for the terrains and symbols on a map, and any of "river", "trail" and "band"."""
    entries = [(terrain.capitalize(), _swatch(terrain, size)) for terrain in TERRAINS if terrain in shown]
    entries += [("River", _river_key(size))] if "river" in shown else []
    entries += [
        (text, symbol(name, round(size * 0.8))) for name, (text, _) in SYMBOLS.items() if name in shown
    ]
    entries += [("Trail", _trail_key(size))] if "trail" in shown else []
    entries += [("Band", dot(size * 0.6, WHITE, RED))] if "band" in shown else []
    return entries


@lru_cache(maxsize=32)
def _swatch(terrain: Terrain, size: int) -> Sprite:
    swatch = hexagon(size, WASHES[terrain], RULING).copy()
    for (x, y), feature in scatter(ON_A_PLOT[terrain], size * 0.95, 1):
        corner = (
            (swatch.width - feature.width) / 2 + x * 0.6,
            (swatch.height - feature.height) / 2 + y * 0.6 - size / 10,
        )
        swatch.alpha_composite(feature, (round(corner[0]), round(corner[1])))
    return swatch


def _river_key(size: int) -> Sprite:
    pen = Pen(size)
    draw_river(
        pen, (tuple(curve([(-0.8, 0.4), (-0.3, -0.6), (0.3, 0.6), (0.8, -0.4)])),), rises=False, scale=2
    )
    return pen.sprite()


def _trail_key(size: int) -> Sprite:
    pen = Pen(size)
    for step in range(4):
        pen.disc((step * 0.46 - 0.69, 0), 0.15, RED)
    return pen.sprite()
