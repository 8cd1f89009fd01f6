"""Arranges the symbols and names of one hex."""

from collections.abc import Sequence
from typing import get_args

from PIL import Image

from bot.maps.lettering import Labeller, around, folded, words, write_number
from bot.maps.palette import INK, LAIR_INK, RED, SHORE, WHITE, Colour, mix
from bot.maps.pen import Point, moved, stamp
from bot.maps.symbols import symbol
from bot.maps.terrain import Obstacle
from bot.rules.atlas.charts import LairSymbol, Mark, SettlementSymbol, Symbol, Tile

_DENS, _HOMES = get_args(LairSymbol), get_args(SettlementSymbol)
_GREAT = ("city", "town", "castle")
_FEW_LAIRS = 12  # hexes with lairs
_CRAMPED, _ROOMY = 40, 100  # a hex's radius in pixels


class HexMarks:
    """One symbol stands for a hex's living lairs, with their number in its mouth, and one for the cleared."""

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
        """The middle, a free flank, or else behind the west flank. The foot of the hex is for names."""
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
        return {name for name, _, _ in self._signs}

    @property
    def obstacles(self) -> list[Obstacle]:
        return [(at, reach * 0.75) for _, at, reach in self._signs]

    def draw_symbols(self, picture: Image.Image, labeller: Labeller) -> None:
        for name, spot, reach in self._signs:
            at, size = moved(self._centre, spot, self._size), round(reach * self._size)
            stamp(picture, symbol(name, size), at)
            labeller.reserve(around(at, size * 0.9, size * 0.7))
            if name in ("lair", "unfound lair") and len(self._dens) > 1:
                write_number(
                    picture, str(len(self._dens)), moved(at, (0, 0.2), size), round(size * 1.1), WHITE
                )

    @staticmethod
    def label_all(hexes: Sequence["HexMarks"], labeller: Labeller) -> None:
        """Parties and the greatest places come first. Unfound lairs are named only on a quiet map."""
        for here in hexes:
            for name in here._parties:
                here._label(labeller, name, RED, 0.85)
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
            ink = mix(SHORE, INK, 0.3) if self._tile.terrain == "water" else INK
            self._label(labeller, self._tile.name, ink, 1, italic=not self._homes)
        self._label(labeller, home, INK, 1 if self._homes and self._homes[0].symbol in _GREAT else 0.88)
        for dungeon in self._dungeons:
            self._label(labeller, dungeon.label, INK, 0.85, italic=True)

    def _label_lairs(self, labeller: Labeller) -> None:
        more = f"\u00a0+{len(self._dens) - 1}" if len(self._dens) > 1 else ""
        self._label(labeller, self._dens[0].label + more, LAIR_INK, 0.8, italic=True)

    def _label(
        self, labeller: Labeller, text: str, ink: Colour, scale: float, *, italic: bool = False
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
