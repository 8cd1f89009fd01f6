"""How a lair comes to be found."""

from msgspec.structs import replace

from bot.engine.actions import Outcome, Public, Request, Secret, action
from bot.engine.game import Game
from bot.play.atlas.documents import LAIRS, LANDMARKS, PARTY, party_of
from bot.play.lairs.founding import fill_hex, kind_of, lairs_in
from bot.rules.bestiary import Creature
from bot.rules.charting import Landmark
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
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
    """A day's search. Offer `seen` and `on_reveal` as the outcome's: a lair is found once it is revealed."""

    at: Coord
    chance: str  # empty if there was nothing to find
    lair: Lair | None = None
    creature: Creature | None = None

    @property
    def seen(self) -> LairSighted | None:
        return LairSighted(self.lair.site, self.creature.many) if self.lair and self.creature else None

    @property
    def on_reveal(self) -> MarkLairFound | None:
        return MarkLairFound(self.at, self.lair.id) if self.lair else None


def search_hex(game: Game, place: Hex) -> Searched:
    """Look for an unfound lair, rolling any that the hex lacks. Those already met are tracked first."""
    lairs = lairs_in(game, place.at)
    lairs += fill_hex(game, place, lairs)
    hidden = [lair for lair in lairs if lair.plot and not (lair.found or lair.cleared)]
    if not hidden:
        return Searched(place.at, "")
    tracked = [lair for lair in hidden if lair.last_met is not None]
    rules = game.book[LAIR_FIGURES]
    chance = rules.search_once_met if tracked else rules.search
    if not game.dice.happens(chance):
        return Searched(place.at, chance)
    lair = game.dice.pick(tracked or hidden)
    return Searched(place.at, chance, lair, kind_of(game, lair))


def discovered(game: Game, lair: Lair) -> Lair:
    """The lair as found. A lost party cannot put it on its map, which would tell them where they are."""
    if lair.plot is None:
        return lair
    party, landmark = party_of(game), Landmark(lair.at, lair.plot, label_of(game, lair))
    if not party.believed:
        game.save(LANDMARKS, landmark)
    elif landmark not in party.unplaced_lairs:
        game.save(PARTY, replace(party, unplaced_lairs=(*party.unplaced_lairs, landmark)))
    return replace(lair, found=True)


def forgotten(game: Game, lair: Lair) -> Lair:
    """The lair as unfound, and off the players' map."""
    party = party_of(game)
    others = tuple(each for each in party.unplaced_lairs if (each.at, each.plot) != (lair.at, lair.plot))
    if others != party.unplaced_lairs:
        game.save(PARTY, replace(party, unplaced_lairs=others))
    game.delete(LANDMARKS.at(lair.at, lair.plot))
    return replace(lair, found=False)


def label_of(game: Game, lair: Lair) -> str:
    """What a map calls it."""
    kind = kind_of(game, lair)
    return lair.name or sentence(kind.noun(max(kind.most_appearing, 1)))


@action(referee=True)
def mark_lair_found(game: Game, request: MarkLairFound) -> Outcome:
    if lair := game.get(LAIRS.at(request.at, request.lair)):
        game.save(LAIRS, discovered(game, lair))
    return Outcome()
