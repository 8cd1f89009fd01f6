"""What one side of the screen knows of the wilderness. Every map reads the campaign through this alone."""

from collections.abc import Iterator
from itertools import pairwise

from bot.play.atlas import HEXES, SETTLEMENTS, grid_of, party_of
from bot.play.documents import Shelf
from bot.play.game import Game
from bot.play.lairs.founding import kind_of, lairs_in
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.lairs.lair import Lair
from bot.rules.maps import Den, Home, Mark
from bot.rules.people.settlements import Settlement
from bot.rules.plots.ground import Plots

PLOTS = Shelf("plots", Plots, refers=lambda plots: [HEXES.at(plots.at)])  # by hex

_HOMES: dict[str, Home] = {
    "farm": "farms",
    "hamlet": "hamlet",
    "town": "town",
    "city": "city",
    "castle": "castle",
    "keep": "castle",
    "tower": "tower",
    "shrine": "shrine",
}


class Knowledge:
    def __init__(self, game: Game, *, referee: bool) -> None:
        self.referee, self.grid, self._game = referee, grid_of(game), game
        party = party_of(game)
        self.party = party.at if referee else party.reckoned
        self.trail = list(pairwise(party.trail if referee else party.believed_trail))
        self._believed = party.believed if referee and party.believed != party.at else None
        # Blank hexes where a lost party had walked would tell the players that it was lost.
        self._sketches = {} if referee else {sketch.at: sketch for sketch in party.sketches}
        self._unplaced = party.unplaced_lairs  # found while lost, so the players cannot say where

    def hex(self, at: Coord) -> Hex | None:
        return self._charted(at) or self._sketches.get(at)

    def places(self) -> set[Coord]:
        """Every hex that is known. The cost grows with the map."""
        charted = {each.at for each in self._game.all(HEXES.at()) if self.referee or each.revealed}
        return charted | self._sketches.keys() | {at for at in (self.party, self._believed) if at}

    def settlement(self, at: Coord) -> Settlement | None:
        return self._game.get(SETTLEMENTS.at(at)) if self._charted(at) else None

    def lairs(self, at: Coord) -> list[Lair]:
        lairs = lairs_in(self._game, at) if self._charted(at) else []
        return [lair for lair in lairs if self.referee or (lair.found and lair.id not in self._unplaced)]

    def plots(self, at: Coord) -> Plots | None:
        """A hex's plots, unless its terrain has changed since they were rolled."""
        hex_, plots = self._charted(at), self._game.get(PLOTS.at(at))
        current = hex_ and plots and plots.terrain == hex_.terrain and (self.referee or plots.revealed)
        return plots if current else None

    def marks(self, at: Coord) -> Iterator[Mark]:
        if settlement := self.settlement(at):
            home, *castle = homes_of(settlement)
            yield Mark(at, home, settlement.name)
            yield from (Mark(at, symbol) for symbol in castle)
        yield from (Mark(at, self.den_of(lair), self.label_of(lair)) for lair in self.lairs(at))
        if at == self.party:
            yield Mark(at, "party")
        if at == self._believed:
            yield Mark(at, "believed")

    def den_of(self, lair: Lair) -> Den:
        """A lair can fall where nobody sees, so the players' stays as they found it."""
        if self.referee and lair.cleared:
            return "cleared lair"
        return "lair" if lair.found else "unfound lair"

    def label_of(self, lair: Lair) -> str:
        kind = kind_of(self._game, lair)
        words = kind.many if kind.most_appearing > 1 else kind.name
        return lair.name or words[:1].upper() + words[1:]

    def _charted(self, at: Coord) -> Hex | None:
        hex_ = self._game.get(HEXES.at(at))
        return hex_ if hex_ and (self.referee or hex_.revealed) else None


def homes_of(settlement: Settlement) -> list[Home]:
    """Its own symbol, then its castle's if it has one besides."""
    home = _HOMES.get(settlement.kind.removesuffix("s"), "village")
    return [home, "castle"] if settlement.has_castle and home not in ("castle", "tower") else [home]
