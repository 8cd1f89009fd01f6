"""Smooth lines. A sprite is drawn large, shrunk once and then pasted as often as it is needed."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, cos, radians, sin

from PIL import Image, ImageDraw

from bot.maps.palette import Colour

Point = tuple[float, float]
Sprite = Image.Image


class Pen:
    """Draws around (0, 0), as far as `reach` units each way, where a unit is `size` pixels."""

    def __init__(self, size: float, reach: float = 1.2) -> None:
        self._fineness = 4 if size * reach < 80 else 3 if size * reach < 300 else 2
        self._middle = ceil(size * reach) * self._fineness
        self._scale = size * self._fineness
        # Premultiplied, which saves Pillow a full-sized copy when it shrinks the drawing.
        self._image = Image.new("RGBa", (2 * self._middle, 2 * self._middle))
        self._draw = ImageDraw.Draw(self._image)

    def shape(
        self, points: Sequence[Point], fill: Colour | None, ink: Colour | None = None, width: float = 0
    ) -> None:
        """Draw a polygon: filled if there is a `fill`, and outlined if there is an `ink`."""
        if fill:
            self._draw.polygon([self._pixel(point) for point in points], fill)
        if ink:
            self.line([*points, points[0]], ink, width)

    def line(self, points: Sequence[Point], ink: Colour, width: float) -> None:
        """Draw a line through the points, with round ends and joints."""
        self._draw.line([self._pixel(point) for point in points], ink, max(1, round(width * self._scale)))
        for point in points:
            self.disc(point, width / 2, ink)

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        """Draw a filled circle."""
        (x, y), reach = self._pixel(centre), max(radius * self._scale - 0.5, 0)
        self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), fill)

    def keep_within(self, outline: Sequence[Point]) -> None:
        """Rub out all that has been drawn outside a polygon."""
        outside = Image.new("1", self._image.size, 1)
        ImageDraw.Draw(outside).polygon([self._pixel(point) for point in outline], 0)
        self._image.paste((0, 0, 0, 0), mask=outside)

    def sprite(self) -> Sprite:
        """The drawing shrunk to its true size, which smooths its edges."""
        return self._image.reduce(self._fineness).convert("RGBA")

    def _pixel(self, point: Point) -> Point:
        return self._middle + point[0] * self._scale, self._middle + point[1] * self._scale


def stamp(picture: Image.Image, sprite: Sprite, at: Point) -> None:
    """Paste a sprite with its middle at a point."""
    picture.paste(sprite, (round(at[0]) - sprite.width // 2, round(at[1]) - sprite.height // 2), sprite)


def between(start: Point, end: Point, share: float) -> Point:
    """The point that is a share of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def moved(point: Point, by: Point, times: float = 1) -> Point:
    """A point plus an offset, taken so many times."""
    return point[0] + by[0] * times, point[1] + by[1] * times


def bearing(degrees: float, length: float = 1) -> Point:
    """The offset of a step in a direction, given in degrees clockwise from north."""
    return length * sin(radians(degrees)), -length * cos(radians(degrees))


def curve(points: Sequence[Point], *, closed: bool = False, cuts: int = 3) -> list[Point]:
    """A line with its corners cut until it is smooth."""
    line = list(points)
    for _ in range(cuts):
        legs = pairwise([*line, line[0]] if closed else line)
        inner = [between(start, end, share) for start, end in legs for share in (0.25, 0.75)]
        line = inner if closed else [line[0], *inner, line[-1]]
    return line


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """A rectangle's corners, clockwise from the top left."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


HEXAGON = [bearing(60 * corner - 30) for corner in range(6)]  # side 0, the north, runs from corner 0 to 1
