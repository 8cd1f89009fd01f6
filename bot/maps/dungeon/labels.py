"""Finds room for what is written on a level. Each thing is as large as will fit, and near its place."""

from collections.abc import Iterable, Sequence, Set
from itertools import product
from math import dist, floor, hypot
from statistics import median
from textwrap import wrap

from PIL import Image

from bot.maps.dungeon.frame import LevelFrame, middle_of
from bot.maps.dungeon.outlines import Floors
from bot.maps.dungeon.signs import sign
from bot.maps.lettering import Box, Labeller, around, breadth, drawable, folded, words
from bot.maps.palette import INK, RED, SOFT_INK, Colour
from bot.maps.pen import Point, moved, stamp
from bot.rules.dungeon.charts import ChartedRoom
from bot.rules.dungeon.plan import Cell

_Try = tuple[str, int, bool]  # a text, its type size, and whether it must keep within the walls

_TYPE_SIZES = (84, 72, 62, 54, 47, 41, 36, 31, 27, 23, 20, 17, 14)
_FEW_KINDS = 3
# Nearest first, and below before above.
_NUDGES = sorted(product(range(-6, 7), repeat=2), key=lambda step: (hypot(*step), -step[1], -step[0]))[:113]


def _heart(squares: Set[Cell]) -> Point:
    """The middle of the widest part of a floor."""
    core = squares
    for _ in range(3):
        rows = {(x, y) for x, y in core if (x - 1, y) in core and (x + 1, y) in core}
        core = {(x, y) for x, y in rows if (x, y - 1) in rows and (x, y + 1) in rows} or core
    x, y = (sum(each) / len(core) for each in zip(*core, strict=True))
    nearest = min(core, key=lambda square: (dist(square, (x, y)), square))
    return moved((x, y), (0.5, 0.5)) if dist(nearest, (x, y)) < 0.75 else middle_of(nearest)


class LevelLabels:
    """Writes on a level's picture, and notes which signs the legend must explain."""

    def __init__(self, picture: Image.Image, clear: Image.Image, frame: LevelFrame, floors: Floors) -> None:
        self._picture, self._clear, self._frame, self._floors = picture, clear, frame, floors
        self._labeller = Labeller(picture)
        self.shown: set[str] = set()
        across = median([len(squares) for squares in floors.squares] or [1]) ** 0.5
        self._largest = max(14, min(max(1.8, 0.48 * across) * frame.size, 46 + 0.4 * frame.size))

    def reserve(self, at: Point, across: float, down: float) -> None:
        """Keep writing out of a box about a point, measured in squares."""
        size = self._frame.size
        self._labeller.reserve(around(self._frame.pixel(at), across * size, down * size))

    def mark(self, name: str, at: Point, room: int | None = None) -> None:
        """Stamp a sign near a point, smaller if room is short. It is never left out."""
        full = round(self._sizes(1, 0)[0] * (0.9 if name == "Party" else 0.62))
        at, small = self._frame.pixel(at), full * 4 // 5
        for size, within in ((full, True), (small, True), (small, False)):
            if spot := self._place(at, size * 0.5, size * 0.46, room, within=within):
                at = spot
                break
        stamp(self._picture, sign(name, size), at)
        self.shown.add(name)

    def secret(self, at: Point) -> None:
        """Write the S of a secret door. One serves two doors that are close together."""
        size, at = max(12, round(min(self._frame.size * 1.05, 60))), self._frame.pixel(at)
        if self._labeller.is_free(around(at, 1, 1)):
            stamp(self._picture, words("S", size, RED), at)
            self._labeller.reserve(around(at, size * 0.3, size * 0.4))

    def caption(self, text: str, square: Cell) -> None:
        """Write a word in small italics near a square, if there is room."""
        sizes = self._sizes(0.54, 0.38)
        at, room = self._frame.pixel(middle_of(square)), self._floors.room_at.get(square)
        self._write(
            [*((text, size, True) for size in sizes), (text, sizes[-1], False)], at, room, INK, italic=True
        )

    def label_rooms(self, rooms: Sequence[ChartedRoom]) -> None:
        """Write each room's label, monsters and signs. Labels go first, as monsters may spill over walls."""
        hearts = [_heart(squares) for squares in self._floors.squares]
        feet = [self._label(index, room, hearts[index]) for index, room in enumerate(rooms)]
        for index, room in enumerate(rooms):
            if room.party:
                aside = self._largest / self._frame.size * bool(room.monsters)
                self.mark("Party", moved(hearts[index], (1, -0.5), aside), index)
        for index, room in enumerate(rooms):
            if room.monsters:
                self._monsters(index, room.monsters, feet[index])
        for index, room in enumerate(rooms):
            if room.trap:
                self.mark("Trap", hearts[index], index)
            if room.treasure:
                self.mark("Treasure", hearts[index], index)

    def _sizes(self, most: float, least: float) -> list[int]:
        sizes = [size for size in _TYPE_SIZES if size <= most * self._largest] or [_TYPE_SIZES[-1]]
        return [size for size in sizes if size >= least * self._largest] or sizes[:1]

    def _label(self, index: int, room: ChartedRoom, heart: Point) -> Point:
        """Write a room's label, and give the middle of its foot."""
        text, at = drawable(room.label), self._frame.pixel(heart)
        if not text:
            return at
        passage = text.isalpha() and text.isupper() and len(text) < 3
        most, fair = (0.56, 0.3) if passage else (1, 0.6) if len(text) < 5 else (0.7, 0.36)
        lines = len(room.monsters[:_FEW_KINDS]) or room.party
        at = moved(at, (0, -0.3 * self._largest), lines)
        text = "\n".join(wrap(text, max(13, len(text) // 3), max_lines=4, placeholder="…"))
        tries = [(text, size, True) for size in self._sizes(most, fair)]
        tries += [(form, size, False) for size in self._sizes(fair, 0) for form in (text, folded(text))]
        ink = SOFT_INK if passage else INK
        # Where stairs fill the floor, it goes beside the room.
        box = self._write(tries, at, index, ink) or self._write(tries[-4:], at, None, ink)
        return ((box[0] + box[2]) / 2, box[3]) if box else at

    def _monsters(self, room: int, monsters: Sequence[tuple[int, str]], foot: Point) -> None:
        kinds = [f"{count or ''} {folded(noun)}".strip() for count, noun in monsters]
        full = "\n".join(kinds[:_FEW_KINDS])
        if len(kinds) > _FEW_KINDS:
            full += "…"
        forms = [full, "\n".join(full.rsplit(" ", 1))] if len(kinds) == 1 and len(full) > 9 else [full]
        counts = "+".join(str(count or "?") for count, _ in monsters)
        sizes = self._sizes(0.67, 0.42)
        tries = [(form, size, True) for size in sizes for form in forms]
        if self._frame.size > 18 or not any(count for count, _ in monsters):
            tries += [(form, sizes[-1], False) for form in forms]
        tries += [(counts, size, True) for size in sizes] + [(counts, sizes[-1], False), (counts, 14, False)]
        self._write(tries, foot, room, RED, hanging=True)
        self.shown.add("Monsters")

    def _write(
        self,
        tries: Iterable[_Try],
        at: Point,
        room: int | None,
        ink: Colour,
        *,
        italic: bool = False,
        hanging: bool = False,
    ) -> Box | None:
        for text, size, within in tries:
            across = size * (breadth(text, italic=italic) / 2 + 0.06)
            down = size * (0.4 + 0.44 * text.count("\n"))
            if spot := self._place(moved(at, (0, down + 1), hanging), across, down, room, within=within):
                stamp(self._picture, words(text, size, ink, italic=italic, halo=not within), spot)
                return around(spot, across, down)
        return None

    def _place(
        self, at: Point, across: float, down: float, room: int | None, *, within: bool
    ) -> Point | None:
        step, half = self._largest / 4.5, (across + 2, down + 2)
        left, top, right, bottom = 0.0, 0.0, float(self._frame.width), float(self._frame.height)
        if room is not None and within:
            west, north, wide, long = self._floors.bounds[room]
            left, top = moved(self._frame.pixel((west, north)), half)
            right, bottom = moved(self._frame.pixel((west + wide, north + long)), half, -1)
        for east, south in _NUDGES if left < right and top < bottom else ():
            x, y = at[0] + east * step, at[1] + south * step
            if left < x < right and top < y < bottom:
                box = around((x, y), across, down)
                if self._labeller.is_free(box) and (room is None or self._suits(box, room, within=within)):
                    self._labeller.reserve(box)
                    return x, y
        return None

    def _suits(self, box: Box, room: int, *, within: bool) -> bool:
        """Whether a box touches this room's floor and no other's, and no wall if it must be `within`."""
        size, (x, y) = self._frame.size, self._frame.origin
        columns = range(floor((box[0] - x) / size), floor((box[2] - x) / size) + 1)
        rows = range(floor((box[1] - y) / size), floor((box[3] - y) / size) + 1)
        under = set(map(self._floors.room_at.get, product(columns, rows)))
        if not within:
            return under - {None} == {room}
        return under == {room} and 0 not in self._clear.crop(box).tobytes()
