"""What each side of the screen knows of the wilderness. Every map reads the campaign through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.engine.documents import Shelf
from bot.engine.game import Game
from bot.play.atlas.documents import CHARTED, HEXES, LANDMARKS, grid_of, party_of
from bot.play.hexes.revealing import sight_of
from bot.play.lairs.founding import lairs_in
from bot.play.lairs.searching import label_of
from bot.rules.charting import Sight
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.lairs.lair import Lair
from bot.rules.maps import Den, Mark
from bot.rules.plots.ground import Plots

PLOTS = Shelf("plots", Plots, key=lambda plots: [plots.at], refers=lambda plots: [HEXES.at(plots.at)])


class Knowledge(ABC):
    referee: bool

    def __init__(self, game: Game, party: Coord | None, trail: Sequence[Coord]) -> None:
        self.grid, self.party, self.trail, self._game = grid_of(game), party, list(pairwise(trail)), game

    @abstractmethod
    def sight(self, at: Coord) -> Sight | None: ...

    @abstractmethod
    def plots(self, at: Coord) -> Plots | None: ...

    @abstractmethod
    def places(self) -> set[Coord]:
        """Every hex that is known. The cost grows with the map."""

    @abstractmethod
    def _own_marks(self, at: Coord) -> Iterator[Mark]: ...

    def hex(self, at: Coord) -> Hex | None:
        return sight.hex if (sight := self.sight(at)) else None

    def marks(self, at: Coord) -> Iterator[Mark]:
        if (sight := self.sight(at)) and (homes := sight.dwellings):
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
        self._sketches = {sketch.at: Sight(sketch) for sketch in party.sketches}

    def sight(self, at: Coord) -> Sight | None:
        return self._game.get(CHARTED.at(at)) or self._sketches.get(at)

    def plots(self, at: Coord) -> Plots | None:
        return sight.plots if (sight := self.sight(at)) else None

    def places(self) -> set[Coord]:
        charted = {sight.hex.at for sight in self._game.all(CHARTED.at())}
        return charted | self._sketches.keys() | ({self.party} if self.party else set())

    def _own_marks(self, at: Coord) -> Iterator[Mark]:
        if self._game.get(CHARTED.at(at)):
            yield from (Mark(at, "lair", each.label) for each in self._game.all(LANDMARKS.at(at)))


class RefereesKnowledge(Knowledge):
    referee = True

    def __init__(self, game: Game) -> None:
        party = party_of(game)
        super().__init__(game, party.at, party.trail)
        self._believed = party.believed

    def hex(self, at: Coord) -> Hex | None:
        return self._game.get(HEXES.at(at))

    def sight(self, at: Coord) -> Sight | None:
        return sight_of(self._game, hex_) if (hex_ := self.hex(at)) else None

    def plots(self, at: Coord) -> Plots | None:
        """A hex's plots, unless its terrain has changed since they were rolled."""
        hex_, plots = self.hex(at), self._game.get(PLOTS.at(at))
        return plots if hex_ and plots and plots.terrain == hex_.terrain else None

    def places(self) -> set[Coord]:
        known = {hex_.at for hex_ in self._game.all(HEXES.at())}
        return known | {at for at in (self.party, self._believed) if at}

    def _own_marks(self, at: Coord) -> Iterator[Mark]:
        if self.hex(at):
            for lair in lairs_in(self._game, at):
                yield Mark(at, den_of(lair), label_of(self._game, lair))
        if at == self._believed:
            yield Mark(at, "believed")


def den_of(lair: Lair) -> Den:
    return "cleared lair" if lair.cleared else "lair" if lair.found else "unfound lair"
