"""How a lair comes to be found."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, Secret, action
from bot.play.atlas.documents import KNOWN_LAIRS, LAIRS, PARTY, party_of
from bot.play.lairs.founding import fill_hex, kind_of, lairs_in
from bot.rules.bestiary import Creature
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.known_map import KnownLair
from bot.rules.lairs.lair import Lair
from bot.rules.lairs.tables import LAIR_FIGURES
from bot.rules.words import sentence


class MarkLairFound(Request, frozen=True):
    at: Coord
    lair: int


class LairSighted(Public, frozen=True):
    site: str
    creatures: str


class Searched(Secret, frozen=True):
    """What a day's search came to. The lair counts as found once that is revealed."""

    at: Coord
    chance: str  # empty if there was nothing to find
    lair: Lair | None = None
    creature: Creature | None = None


def search_hex(game: Game, hex_: Hex) -> Outcome:
    """Look for an unfound lair, rolling any that the hex lacks. Those already met are tracked first."""
    lairs = lairs_in(game, hex_.at)
    lairs += fill_hex(game, hex_, lairs)
    hidden = [lair for lair in lairs if lair.plot and not (lair.found or lair.cleared)]
    if not hidden:
        return Outcome(secret=Searched(hex_.at, ""))
    tracked = [lair for lair in hidden if lair.last_met is not None]
    rules = game.book[LAIR_FIGURES]
    chance = rules.search_once_met if tracked else rules.search
    if not game.dice.happens(chance):
        return Outcome(secret=Searched(hex_.at, chance))
    lair = game.dice.pick(tracked or hidden)
    kind = kind_of(game, lair)
    searched, seen = Searched(hex_.at, chance, lair, kind), LairSighted(lair.site, kind.many)
    return Outcome(secret=searched, reveal=seen, on_reveal=MarkLairFound(lair.at, lair.id))


def as_found_lair(game: Game, lair: Lair) -> Lair:
    """The lair as found. A lost party cannot put it on its map, which would tell them where they are."""
    if lair.plot is None:
        return lair
    party, known_lair = party_of(game), KnownLair(lair.at, lair.plot, map_label(game, lair))
    if not party.believed:
        game.save(KNOWN_LAIRS, known_lair)
    elif known_lair not in party.unplaced_lairs:
        game.save(PARTY, replace(party, unplaced_lairs=(*party.unplaced_lairs, known_lair)))
    return replace(lair, found=True)


def as_unfound_lair(game: Game, lair: Lair) -> Lair:
    """The lair as unfound, and off the players' map."""
    party = party_of(game)
    others = tuple(each for each in party.unplaced_lairs if (each.at, each.plot) != (lair.at, lair.plot))
    if others != party.unplaced_lairs:
        game.save(PARTY, replace(party, unplaced_lairs=others))
    game.delete(KNOWN_LAIRS.at(lair.at, lair.plot))
    return replace(lair, found=False)


def map_label(game: Game, lair: Lair) -> str:
    """What a map calls it."""
    kind = kind_of(game, lair)
    return lair.name or sentence(kind.noun(max(kind.most_appearing, 1)))


@action(referee=True)
def mark_lair_found(game: Game, request: MarkLairFound) -> Outcome:
    if lair := game.get(LAIRS.at(request.at, request.lair)):
        game.save(LAIRS, as_found_lair(game, lair))
    return Outcome()
