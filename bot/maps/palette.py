"""Inks and washes. Every terrain and place has a shape of its own too, so none is told by colour alone."""

from bot.rules.atlas.ground import Terrain

Colour = tuple[int, int, int]

MARGIN = (238, 227, 200)
PAPER = (246, 239, 219)
WHITE = (253, 250, 240)
INK = (54, 42, 32)
SOFT_INK = (104, 86, 64)
RULING = (158, 143, 110)
FAINT = (229, 219, 193)
RED = (166, 44, 34)
LAIR_INK = (138, 44, 34)
ROOF = (190, 96, 66)
STONE = (206, 196, 178)
SHORE = (58, 100, 126)
WATER = (164, 200, 208)
BEACH = (236, 224, 184)

WASHES: dict[Terrain, Colour] = {
    "open": (228, 226, 178),
    "woods": (178, 198, 142),
    "hills": (226, 206, 156),
    "wooded hills": (197, 198, 140),
    "swamp": (180, 198, 176),
    "mountain": (204, 188, 166),
    "desert": (243, 222, 166),
    "water": WATER,
}


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one` with a share of `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
