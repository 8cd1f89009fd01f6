"""What each side of the screen knows of the wilderness. Every map reads the campaign through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.engine import Game, Shelf
from bot.play.atlas.documents import HEXES, KNOWN_HEXES, KNOWN_LAIRS, grid_of, lairs_in
from bot.play.atlas.dungeons import all_dungeons
from bot.play.atlas.known_map import hex_as_seen, map_label
from bot.play.situation import PARTY, party_of
from bot.rules.atlas.charts import LairSymbol, Mark
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.known_map import KnownHex, KnownLair
from bot.rules.atlas.plots import Plots
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair

PLOTS = Shelf("plots", Plots, key=lambda plots: [plots.at], refers=lambda plots: [HEXES.at(plots.at)])


class Knowledge(ABC):
    """The wilderness as the players know it, or as the referee does."""

    referee: bool

    def __init__(self, game: Game, party: Coord | None, trail: Sequence[Coord]) -> None:
        self.grid, self.party, self.trail, self._game = grid_of(game), party, list(pairwise(trail)), game

    @abstractmethod
    def seen(self, at: Coord) -> KnownHex | None: ...

    @abstractmethod
    def plots(self, at: Coord) -> Plots | None: ...

    @abstractmethod
    def coords(self) -> set[Coord]:
        """Every hex that is known. The cost grows with the map."""

    @abstractmethod
    def _own_marks(self, at: Coord) -> Iterator[Mark]: ...

    def hex(self, at: Coord) -> Hex | None:
        return seen.hex if (seen := self.seen(at)) else None

    def marks(self, at: Coord) -> Iterator[Mark]:
        if (seen := self.seen(at)) and (homes := seen.dwellings):
            yield Mark(at, homes.symbol, homes.name)
            if homes.castle:
                yield Mark(at, "castle")
        yield from self._own_marks(at)
        if at == self.party:
            yield Mark(at, "party")


class PlayersKnowledge(Knowledge):
    referee = False

    def __init__(self, game: Game) -> None:
        party = party_of(game)
        super().__init__(game, party.reckoned, party.believed_trail)
        # Blank hexes where a lost party had walked would tell the players that it was lost.
        self._sketches = {sketch.at: KnownHex(sketch) for sketch in party.sketches}

    def seen(self, at: Coord) -> KnownHex | None:
        return self._game.get(KNOWN_HEXES.at(at)) or self._sketches.get(at)

    def plots(self, at: Coord) -> Plots | None:
        return seen.plots if (seen := self.seen(at)) else None

    def coords(self) -> set[Coord]:
        charted = {seen.hex.at for seen in self._game.all(KNOWN_HEXES.at())}
        return charted | self._sketches.keys() | ({self.party} if self.party else set())

    def _own_marks(self, at: Coord) -> Iterator[Mark]:
        if known := self._game.get(KNOWN_HEXES.at(at)):
            yield from (
                Mark(at, known_symbol(each), each.label) for each in self._game.all(KNOWN_LAIRS.at(at))
            )
            if known.dungeon:
                yield Mark(at, "dungeon", known.dungeon_name.removeprefix("The "))


class RefereesKnowledge(Knowledge):
    referee = True

    def __init__(self, game: Game) -> None:
        party = party_of(game)
        super().__init__(game, party.at, party.trail)
        self._believed = party.believed
        names = game.parties
        placed = game.of_every_party(PARTY.at()) if len(names) > 1 else {}
        parties = [Mark(each.at, "party", names[id_]) for id_, each in placed.items() if each.at]
        dungeons = [
            Mark(each.at, "dungeon", each.name.removeprefix("The ")) for each in all_dungeons(game) if each.at
        ]
        self._marks: dict[Coord, list[Mark]] = {}
        for mark in (*dungeons, *parties):
            self._marks.setdefault(mark.at, []).append(mark)

    def hex(self, at: Coord) -> Hex | None:
        return self._game.get(HEXES.at(at))

    def seen(self, at: Coord) -> KnownHex | None:
        return hex_as_seen(self._game, hex_) if (hex_ := self.hex(at)) else None

    def plots(self, at: Coord) -> Plots | None:
        """A hex's plots, unless its terrain has changed since they were rolled."""
        hex_, plots = self.hex(at), self._game.get(PLOTS.at(at))
        return plots if hex_ and plots and plots.terrain == hex_.terrain else None

    def coords(self) -> set[Coord]:
        known = {hex_.at for hex_ in self._game.all(HEXES.at())}
        return known | {at for at in (self.party, self._believed, *self._marks) if at}

    def _own_marks(self, at: Coord) -> Iterator[Mark]:
        if self.hex(at):
            for lair in lairs_in(self._game, at):
                yield Mark(at, lair_symbol(lair), map_label(self._game, lair))
        yield from self._marks.get(at, ())
        if at == self._believed:
            yield Mark(at, "believed")


def lair_symbol(lair: Lair) -> LairSymbol:
    return "cleared lair" if lair.cleared else "lair" if lair.found else "unfound lair"


def known_symbol(known: KnownLair) -> LairSymbol:
    return "cleared lair" if known.cleared else "lair"
