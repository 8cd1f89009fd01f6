"""A chart of hexes as a picture: the land, and the symbols and names in each hex."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from math import pi, sin
from typing import get_args

from PIL import Image

from bot.maps import palette, water
from bot.maps.lettering import Labeller, around, drawable, folded, words, write_number
from bot.maps.pen import Point, Sprite, between, moved, stamp
from bot.maps.sheet import Margins, hexagon, land_legend, publish
from bot.maps.symbols import dot, symbol
from bot.maps.terrain import ON_A_HEX, Obstacle, scatter, seed_of
from bot.rules import DIRECTIONS, Coord, Direction
from bot.rules.atlas.charts import Chart, LairSymbol, Mark, SettlementSymbol, Symbol, Tile
from bot.rules.atlas.ground import Terrain

# A hex's radius in pixels, by the most hexes across or down. There are few, so that sprites are used again.
_SIZES = ((5, 148), (7, 108), (9, 84), (11, 70), (15, 60), (25, 52), (35, 44))
_SMALLEST = 36
_NARROWEST = 1_200

_DENS, _HOMES = get_args(LairSymbol), get_args(SettlementSymbol)
_GREAT = ("city", "town", "castle")
_LIVING = ("lair", "unfound lair")
_FEW_LAIRS = 12  # hexes with lairs
_CRAMPED, _ROOMY = 40, 100  # a hex's radius in pixels
_NUMBER_INK = palette.mix(palette.INK, palette.SOFT_INK, 0.3)


class HexMarks:
    """The symbols and names in one hex.

    One symbol stands for its living lairs, with their number in its mouth, and one for the cleared.
    """

    def __init__(self, centre: Point, size: int, marks: Sequence[Mark], tile: Tile | None) -> None:
        self._centre, self._size, self._tile = centre, size, tile
        self._homes = [mark for mark in marks if mark.symbol in _HOMES]
        dens = sorted((mark for mark in marks if mark.symbol in _DENS), key=lambda m: _DENS.index(m.symbol))
        self._dens = [den for den in dens if den.symbol != "cleared lair"] or dens
        self._dungeons = [mark for mark in marks if mark.symbol == "dungeon"]
        self._parties = [mark.label for mark in marks if mark.symbol == "party" and mark.label]
        party = [mark.symbol for mark in marks if mark.symbol in ("party", "believed")]
        self._signs: list[tuple[Symbol, Point, float]] = []
        if len(self._homes) > 1:
            self._signs.append((self._homes[1].symbol, (0.48, -0.06), 0.26))
        if self._homes:
            main = self._homes[0].symbol
            self._signs.append(
                (main, (-0.04 * (len(self._homes) > 1), -0.04), 0.37 if main in _GREAT else 0.3)
            )
        if self._dungeons:
            self._signs.append(("dungeon", *self._dungeon_place(with_party=bool(party))))
        if self._dens:
            afloat = tile and tile.terrain == "water"  # its number may sit lower, under a shore
            self._signs.append((self._dens[0].symbol, (-0.48, 0.2) if afloat else (-0.6, 0), 0.22))
        if self._dens and self._dens[0].symbol != dens[-1].symbol == "cleared lair":
            self._signs.append(("cleared lair", (-0.36, 0.4), 0.16))
        if party:
            beside = (0.62, 0.1) if len(self._homes) < 2 else (0.82, 0.22) if self._dens else (-0.62, 0.1)
            taken = self._homes or self._dungeons
            self._signs.append((party[0], beside if taken else (0, 0.02), max(0.3, 16 / size)))

    def _dungeon_place(self, *, with_party: bool) -> tuple[Point, float]:
        """Where a dungeon's sign goes, and how far it reaches.

        The middle, a free flank, or else behind the west flank. The foot of the hex is for names.
        """
        if not self._homes:
            return (0, -0.02), 0.28
        on_the_flanks = with_party + (len(self._homes) > 1)
        if not on_the_flanks:
            return (0.6, 0.02), 0.22
        if on_the_flanks == 1 and not self._dens:
            return (-0.6, 0.02), 0.22
        return (-0.56, -0.31), 0.18

    @property
    def symbols(self) -> set[Symbol]:
        """The symbols that are drawn here, for the legend."""
        return {name for name, _, _ in self._signs}

    @property
    def obstacles(self) -> list[Obstacle]:
        """The circles about its symbols that trees and hills must keep out of."""
        return [(at, reach * 0.75) for _, at, reach in self._signs]

    def draw_symbols(self, picture: Image.Image, labeller: Labeller) -> None:
        """Stamp the hex's symbols, and keep labels off them."""
        for name, spot, reach in self._signs:
            at, size = moved(self._centre, spot, self._size), round(reach * self._size)
            stamp(picture, symbol(name, size), at)
            labeller.reserve(around(at, size * 0.9, size * 0.7))
            if name in _LIVING and len(self._dens) > 1:
                write_number(
                    picture, str(len(self._dens)), moved(at, (0, 0.2), size), round(size * 1.1), palette.WHITE
                )

    @staticmethod
    def label_all(hexes: Sequence["HexMarks"], labeller: Labeller) -> None:
        """Write the names, parties and great places first. Unfound lairs are named only on a quiet map."""
        for here in hexes:
            for name in here._parties:
                here._label(labeller, name, palette.RED, 0.85)
        for here in sorted(hexes, key=lambda here: not any(home.symbol in _GREAT for home in here._homes)):
            here._label_place(labeller)
        with_lairs = [here for here in hexes if here._dens]
        for here in with_lairs:
            found = here._dens[0].symbol == "lair"
            if found or len(with_lairs) <= _FEW_LAIRS or here._size >= _ROOMY:
                here._label_lairs(labeller)

    def _label_place(self, labeller: Labeller) -> None:
        home = next((home.label for home in self._homes if home.label), "")
        if self._size < _CRAMPED and not any(each.symbol in _GREAT for each in self._homes):
            home = ""  # the names of hundreds of villages would hide the land
        if self._tile and self._tile.name not in ("", home):
            ink = (
                palette.mix(palette.SHORE, palette.INK, 0.3) if self._tile.terrain == "water" else palette.INK
            )
            self._label(labeller, self._tile.name, ink, 1, italic=not self._homes)
        self._label(
            labeller, home, palette.INK, 1 if self._homes and self._homes[0].symbol in _GREAT else 0.88
        )
        for dungeon in self._dungeons:
            self._label(labeller, dungeon.label, palette.INK, 0.85, italic=True)

    def _label_lairs(self, labeller: Labeller) -> None:
        more = f"\u00a0+{len(self._dens) - 1}" if len(self._dens) > 1 else ""
        self._label(labeller, self._dens[0].label + more, palette.LAIR_INK, 0.8, italic=True)

    def _label(
        self, labeller: Labeller, text: str, ink: palette.Colour, scale: float, *, italic: bool = False
    ) -> None:
        """Try a label in the lower part of its hex, then smaller. With no room it is left out."""
        text = folded(text)
        one_line = text.replace("\n", " ")
        for form, shrink in ((text, 1), (text, 0.82), (one_line, 0.82), (text, 0.66)) if text else ():
            size = round(min(8 + 0.3 * self._size, 41) * scale * shrink)
            label = words(form, size, ink, italic=italic, halo=True)
            first = 0.26 * self._size + label.height / 2 - size * 0.3
            downs = [*range(round(first), round(self._size * 0.8), max(2, size // 6)), 0, -first / 3]
            spots = (
                moved(self._centre, (across * self._size, down))
                for across in (0, 0.15, -0.15, 0.3, -0.3)
                for down in downs
            )
            if labeller.put(label, spots, size):
                return


def draw_map(chart: Chart) -> bytes:
    """Draw a chart of hexes, as a PNG."""
    return _Overland(chart).draw()


class _Overland:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.tiles = {tile.at: tile for tile in chart.tiles}
        self.columns = [at.column for at in chart.frame.hexes]
        self.halves = [self._half_rows(at.column, at.row) for at in chart.frame.hexes]
        across, down = max(self.columns) - min(self.columns), max(self.halves) - min(self.halves)
        self.size = next((size for most, size in _SIZES if max(across, down // 2) < most), _SMALLEST)
        self.half = round(self.size * 3**0.5 / 2)
        width = max(round((1.5 * across + 2.5) * self.size), _NARROWEST)
        height = (down + 2) * self.half + self.size // 2
        self.picture = Image.new("RGB", (width, height), palette.PAPER)
        self.origin = (
            round(width / 2 - (min(self.columns) + across / 2) * 1.5 * self.size),
            round(height / 2 - (min(self.halves) + down / 2) * self.half),
        )

    def draw(self) -> bytes:
        """Draw the land, then the symbols, names, trail and numbers, and give the sheet as a PNG."""
        chart = self.chart
        by_hex: defaultdict[Coord, list[Mark]] = defaultdict(list)
        for mark in chart.marks:
            by_hex[mark.at].append(mark)
        marks = {
            at: HexMarks(self._centre(*at), self.size, by_hex[at], self.tiles.get(at))
            for at in chart.frame.hexes
        }
        self._rule_paper()
        self._wash()
        self._waters()
        for tile in sorted(chart.tiles, key=lambda tile: self._centre(*tile.at)[1]):
            self._features(tile, marks[tile.at])
        labeller = Labeller(self.picture)
        numbers = {at: self._number_place(at) for at in chart.frame.hexes}
        for at, (spot, size) in numbers.items():
            labeller.reserve(around(spot, 0.3 * size * len(str(at)), 0.4 * size))
        for here in marks.values():
            here.draw_symbols(self.picture, labeller)
        HexMarks.label_all(list(marks.values()), labeller)
        self._trail(labeller)
        for at, (spot, size) in numbers.items():
            write_number(
                self.picture, str(at), spot, size, _NUMBER_INK if at in self.tiles else palette.RULING
            )
        return publish(
            self.picture, self._margins({name for here in marks.values() for name in here.symbols})
        )

    def _half_rows(self, column: int, row: int) -> int:
        return 2 * row + (not self.chart.grid.is_raised(column))

    def _centre(self, column: int, row: int) -> Point:
        return moved(self.origin, (column * 1.5 * self.size, self._half_rows(column, row) * self.half))

    def _stamp(self, sprite: Sprite, at: tuple[int, int]) -> None:
        stamp(self.picture, sprite, self._centre(*at))

    def _rule_paper(self) -> None:
        """Rule the hexes that have no tile. A faint grid runs on to the border, as on hex paper."""
        framed, ghost = set(self.chart.frame.hexes), hexagon(self.size, None, palette.FAINT)
        beyond = _NARROWEST // (3 * self.size) + 1
        for column in range(min(self.columns) - beyond, max(self.columns) + beyond + 1):
            for row in range(min(self.halves) // 2 - 1, max(self.halves) // 2 + 2):
                if (column, row) not in framed:
                    self._stamp(ghost, (column, row))
        blank = hexagon(self.size, None, palette.mix(palette.FAINT, palette.RULING, 0.35))
        for at in self.chart.frame.hexes:
            if at not in self.tiles:
                self._stamp(blank, at)

    def _wash(self) -> None:
        for tile in sorted(self.chart.tiles, key=lambda tile: tile.terrain != "water"):
            wash = palette.WASHES[tile.terrain]
            if tile.terrain == "water":
                fill, ink = wash, palette.mix(wash, palette.INK, 0.14)
            else:
                fill, ink = palette.mix(wash, palette.WHITE, seed_of(tile.at) % 7 % 3 * 0.05), palette.RULING
            self._stamp(hexagon(self.size, fill, ink), tile.at)

    def _waters(self) -> None:
        for tile in self.chart.tiles:
            if tile.terrain == "water" and (land := self._shores(tile)):
                self._stamp(water.shore(land, water.variant_of(tile.at), self.size), tile.at)
        for tile in self.chart.tiles:
            if tile.river is not None:
                self._stamp(water.river(tile.river, water.variant_of(tile.at), self.size), tile.at)
        for tile in self.chart.tiles:
            for side in tile.river or ():
                joint = water.joint(side, self.size, mouth=self._beside(tile, side) == "water")
                self._stamp(joint, tile.at)

    def _beside(self, tile: Tile, way: Direction) -> Terrain | None:
        at = self.chart.grid.step(tile.at, way)
        return self.tiles[at].terrain if at in self.tiles else None

    def _shores(self, tile: Tile) -> water.RiverSides:
        return tuple(way for way in DIRECTIONS if self._beside(tile, way) not in (None, "water"))

    def _features(self, tile: Tile, marks: HexMarks) -> None:
        centre = self._centre(*tile.at)
        course = () if tile.river is None else water.course(tile.river, water.variant_of(tile.at))
        obstacles = marks.obstacles + [(point, 0.08) for branch in course for point in branch[::5]]
        for spot, sprite in scatter(ON_A_HEX[tile.terrain], self.size, seed_of(tile.at), obstacles):
            stamp(self.picture, sprite, moved(centre, spot))

    def _trail(self, labeller: Labeller) -> None:
        footprint = dot(1.4 + self.size * 0.037)
        for start, end in self.chart.trail:
            for step in range(11):
                at = between(self._centre(*start), self._centre(*end), step / 10)
                if start.column == end.column:  # bow out around the name and number in its way
                    at = moved(at, (-0.62 * self.size, 0), sin(pi * step / 10))
                if labeller.is_free(around(at, footprint.width / 3, footprint.width / 3)):
                    stamp(self.picture, footprint, at)

    def _number_place(self, at: Coord) -> tuple[Point, int]:
        """Where a hex's number goes, clear of any river or shore, and its type size."""
        number, tile = str(at), self.tiles.get(at)
        size = round(min(0.37 * self.size, 14 + 0.15 * self.size) * (1 if len(number) == 4 else 0.8))
        across, down = 0.0, size * 0.66 - self.half
        if tile and "north" in (tile.river or ()):
            across = -0.17 * self.size
        if tile and tile.terrain == "water" and self._shores(tile):
            down += 0.26 * self.size
        return moved(self._centre(*at), (across, down)), size

    def _margins(self, symbols: set[str]) -> Margins:
        chart = self.chart
        shown = symbols | {tile.terrain for tile in chart.tiles}
        shown |= {"river" for tile in chart.tiles if tile.river is not None} | {"trail" for _ in chart.trail}
        dens = Counter(mark.at for mark in chart.marks if mark.symbol in _LIVING)
        note = f"{chart.hex_miles}-mile hexes"
        if any(count > 1 for count in dens.values()):
            note += " · a numbered cave is that many lairs"
        return Margins(
            title=f"The Lands about {_landmark(chart)}",
            subtitle="The referee’s map" if chart.for_referee else "As far as the party knows them",
            legend=partial(land_legend, shown),
            step_pixels=2 * self.half,
            step_length=chart.hex_miles,
            note=note,
        )


def _landmark(chart: Chart) -> str:
    """The name nearest the middle of the map, if one is near enough to stand for it."""
    centre = chart.frame.centre
    places = [(tile.at, tile.name) for tile in chart.tiles]
    places += [(mark.at, mark.label) for mark in chart.marks if mark.symbol in _HOMES]
    near = [(away, name) for at, name in places if name and (away := chart.grid.distance(centre, at)) <= 2]
    names = (drawable(name) for _, name in sorted(near, key=lambda place: place[0]))
    return next(filter(None, names), f"Hex {centre}")
