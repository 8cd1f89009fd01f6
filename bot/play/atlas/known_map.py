"""What the players have been shown of the wilderness, and what each side of the screen may know.

Every map reads the campaign through this alone.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.play.atlas import documents
from bot.play.atlas.dungeons import Dungeon, all_dungeons
from bot.play.atlas.people import people_at
from bot.play.situation import PARTY, party_of
from bot.rules import Coord, Creature, sentence
from bot.rules.atlas.charts import UNKNOWN_LAIR, KnownHex, KnownLair, LairSymbol, Mark, as_seen
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.plots import Plots
from bot.rules.lairs.lair import Lair
from bot.rules.travel import Party


def hex_as_seen(game: Game, hex_: Hex) -> KnownHex:
    """What the players would learn of a hex and its settlement if they saw it now."""
    return as_seen(hex_, game.get(documents.SETTLEMENTS.at(hex_.at)))


def known_hex(game: Game, at: Coord) -> KnownHex | None:
    """What the players' map has in a hex. Nothing in it tells a revealed hex from a lost party's sketch."""
    sketches = (KnownHex(each) for each in party_of(game).sketches if each.at == at)
    return game.get(documents.KNOWN_HEXES.at(at)) or next(sketches, None)


def is_outdated(game: Game, hex_: Hex) -> bool:
    """Whether a hex has changed since the players last saw it."""
    charted = game.get(documents.KNOWN_HEXES.at(hex_.at))
    return charted is not None and replace(
        charted, plots=None, dungeon=False, dungeon_name=""
    ) != hex_as_seen(game, hex_)


def reveal_hex(game: Game, hex_: Hex, plots: Plots | None = None) -> None:
    """Copy a hex to the players' map as it is now. They keep its plots for as long as its terrain lasts."""
    people_at(game, hex_)
    before = game.get(documents.KNOWN_HEXES.at(hex_.at))
    if plots is None and before and before.hex.terrain == hex_.terrain:
        plots = before.plots
    seen = hex_as_seen(game, hex_)
    game.save(
        documents.KNOWN_HEXES, replace(before or seen, hex=seen.hex, dwellings=seen.dwellings, plots=plots)
    )
    game.save(documents.HEXES, replace(hex_, revealed=True))


def chart_dungeon(game: Game, dungeon: Dungeon) -> None:
    """Mark a dungeon, if its hex is on the players' map. Not for a lost party: it would say where it is."""
    known = game.get(documents.KNOWN_HEXES.at(dungeon.at)) if dungeon.at else None
    if known and not party_of(game).believed:
        # A name that the referee typed may be a secret. One that was rolled is what folk call the place.
        name = dungeon.name if dungeon.entrance else known.dungeon_name
        game.save(documents.KNOWN_HEXES, replace(known, dungeon=True, dungeon_name=name))


def lair_as_seen(game: Game, lair: Lair) -> KnownLair | None:
    """The mark that a lair would get on the players' map now, or None if it has no site."""
    if lair.plot is None:
        return None
    label = map_label(game, lair) if is_kind_known(game, lair) or lair.name else UNKNOWN_LAIR
    return KnownLair(lair.at, lair.plot, label, lair.cleared)


def is_kind_known(game: Game, lair: Lair) -> bool:
    """Whether the party can tell what lives in a lair.

    A lone creature is not seen about its lair, so its kind is known only once it has been met.
    """
    if lair.population > 1 or lair.cleared:
        return True
    if lair.last_met is None or lair.met_by == game.party:
        return lair.last_met is not None
    return (known := known_lair(game, lair)) is not None and known.label != UNKNOWN_LAIR


def is_charted(game: Game, hex_: Hex) -> bool:
    """Whether it is on this party's map. A hex's own flag says only that some party has seen it."""
    return game.get(documents.KNOWN_HEXES.at(hex_.at)) is not None


def as_party_knows(game: Game, lair: Lair) -> Lair:
    """The lair for a report: found only if this party has found it."""
    return replace(lair, found=False) if lair.found and lair.plot and not known_lair(game, lair) else lair


def known_lair(game: Game, lair: Lair) -> KnownLair | None:
    """What the party has noted at a lair's spot, which may be of earlier occupants."""
    unplaced = (
        each for each in party_of(game).unplaced_lairs if (each.at, each.plot) == (lair.at, lair.plot)
    )
    return next(unplaced, None) or game.get(documents.KNOWN_LAIRS.at(lair.at, lair.plot))


def is_mark_outdated(game: Game, lair: Lair) -> bool:
    """Whether a lair has changed since the party marked it on its map."""
    known = known_lair(game, lair)
    return known is not None and known != lair_as_seen(game, lair)


def is_known_empty(game: Game, lair: Lair) -> bool:
    """Whether a lair is cleared, and the party has found it. Players who lead must have seen it so."""
    is_news = game.reveals_at_once and is_mark_outdated(game, lair)
    return lair.cleared and as_party_knows(game, lair).found and not is_news


def as_found_lair(game: Game, lair: Lair) -> Lair:
    """Mark a lair on the players' map as it is now, and give it as found.

    A lost party's mark is held back, since it would tell them where they are.
    """
    if (seen := lair_as_seen(game, lair)) is None:
        return lair
    if (party := party_of(game)).believed:
        game.save(PARTY, replace(party, unplaced_lairs=(*_others_unplaced(party, lair), seen)))
    else:
        game.save(documents.KNOWN_LAIRS, seen)
    return replace(lair, found=True)


def as_unfound_lair(game: Game, lair: Lair) -> Lair:
    """Take the lair off the players' map."""
    if (party := party_of(game)).unplaced_lairs:
        game.save(PARTY, replace(party, unplaced_lairs=_others_unplaced(party, lair)))
    game.delete(documents.KNOWN_LAIRS.at(lair.at, lair.plot))
    return replace(lair, found=bool(game.of_every_party(documents.KNOWN_LAIRS.at(lair.at, lair.plot))))


def note_party_at(game: Game, lair: Lair) -> None:
    """The party has stood at a lair, so it knows the lair and its hex."""
    game.save(documents.LAIRS, as_found_lair(game, lair))
    hex_ = game.get(documents.HEXES.at(lair.at))
    if hex_ and not (is_charted(game, hex_) or party_of(game).believed):
        reveal_hex(game, hex_)


def put_on_map(game: Game, place: Lair | Dungeon) -> None:
    """Mark a place that the party has been told of, and its hex."""
    if place.at and (hex_ := game.get(documents.HEXES.at(place.at))):
        reveal_hex(game, hex_)
    if isinstance(place, Lair):
        game.save(documents.LAIRS, as_found_lair(game, place))
    else:
        chart_dungeon(game, place)


def _others_unplaced(party: Party, lair: Lair) -> tuple[KnownLair, ...]:
    return tuple(each for each in party.unplaced_lairs if (each.at, each.plot) != (lair.at, lair.plot))


def map_label(game: Game, lair: Lair) -> str:
    """What a map calls a lair: its name, or else its kind of creature."""
    kind = documents.kind_of(game, lair)
    return lair.name or sentence(kind.noun(max(kind.most_appearing, 1)))


class ListedLair(Struct, frozen=True):
    """A lair with its stat line."""

    lair: Lair
    creature: Creature


def listed_lairs(game: Game, lairs: Iterable[Lair]) -> tuple[ListedLair, ...]:
    """Lairs by hex and then age, as this party knows them, each with its stat line."""
    in_order = sorted(lairs, key=lambda lair: (lair.at, lair.id))
    return tuple(ListedLair(as_party_knows(game, lair), documents.kind_of(game, lair)) for lair in in_order)


PLOTS = Shelf(
    "plots", Plots, key=lambda plots: [plots.at], refers=lambda plots: [documents.HEXES.at(plots.at)]
)


class Knowledge(ABC):
    """The wilderness as the players know it, or as the referee does."""

    referee: bool

    def __init__(self, game: Game, party: Coord | None, trail: Sequence[Coord]) -> None:
        self._game, self.grid = game, documents.grid_of(game)
        self.party, self.trail = party, list(pairwise(trail))

    @abstractmethod
    def seen(self, at: Coord) -> KnownHex | None:
        """A hex with its dwellings, or None if this side does not know it."""

    @abstractmethod
    def plots(self, at: Coord) -> Plots | None:
        """A hex's plots, if this side has them."""

    @abstractmethod
    def coords(self) -> set[Coord]:
        """Every hex that is known. The cost grows with the map."""

    @abstractmethod
    def _own_marks(self, at: Coord) -> Iterator[Mark]: ...

    def hex(self, at: Coord) -> Hex | None:
        """A hex's ground alone, or None if this side does not know it."""
        return seen.hex if (seen := self.seen(at)) else None

    def marks(self, at: Coord) -> Iterator[Mark]:
        """What a map draws in a hex: its homes, then its lairs and dungeons, then the party."""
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
        """A hex as it was last revealed, or else as a lost party has sketched it."""
        return self._game.get(documents.KNOWN_HEXES.at(at)) or self._sketches.get(at)

    def plots(self, at: Coord) -> Plots | None:
        """A hex's plots, once the referee has revealed them."""
        return seen.plots if (seen := self.seen(at)) else None

    def coords(self) -> set[Coord]:
        """The hexes charted or sketched, and the one that the party thinks it is in."""
        charted = {seen.hex.at for seen in self._game.all(documents.KNOWN_HEXES.at())}
        return charted | self._sketches.keys() | ({self.party} if self.party else set())

    def _own_marks(self, at: Coord) -> Iterator[Mark]:
        if known := self._game.get(documents.KNOWN_HEXES.at(at)):
            yield from (
                Mark(at, known_symbol(each), each.label)
                for each in self._game.all(documents.KNOWN_LAIRS.at(at))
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
        """The hex as it is stored, revealed or not."""
        return self._game.get(documents.HEXES.at(at))

    def seen(self, at: Coord) -> KnownHex | None:
        """A hex and its settlement as they are now."""
        return hex_as_seen(self._game, hex_) if (hex_ := self.hex(at)) else None

    def plots(self, at: Coord) -> Plots | None:
        """A hex's plots, unless its terrain has changed since they were rolled."""
        hex_, plots = self.hex(at), self._game.get(PLOTS.at(at))
        return plots if hex_ and plots and plots.terrain == hex_.terrain else None

    def coords(self) -> set[Coord]:
        """Every hex on the map, and any other that has a party's or a dungeon's mark."""
        known = {hex_.at for hex_ in self._game.all(documents.HEXES.at())}
        return known | {at for at in (self.party, self._believed, *self._marks) if at}

    def _own_marks(self, at: Coord) -> Iterator[Mark]:
        if self.hex(at):
            for lair in documents.lairs_in(self._game, at):
                yield Mark(at, lair_symbol(lair), map_label(self._game, lair))
        yield from self._marks.get(at, ())
        if at == self._believed:
            yield Mark(at, "believed")


def lair_symbol(lair: Lair) -> LairSymbol:
    """How the referee's map draws a lair: cleared, found or unfound."""
    return "cleared lair" if lair.cleared else "lair" if lair.found else "unfound lair"


def known_symbol(known: KnownLair) -> LairSymbol:
    """How the players' map draws a lair: cleared or not, as they last saw it."""
    return "cleared lair" if known.cleared else "lair"
