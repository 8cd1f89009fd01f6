"""How a lair comes to be found."""

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.engine.actions import anywhere
from bot.play.atlas import LAIRS, as_party_knows, is_kind_known, kind_of, lairs_in, note_party_at
from bot.play.lairs.founding import fill_hex
from bot.rules.atlas.ground import Hex
from bot.rules.bestiary import Creature
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.lairs.tables import LAIR_FIGURES


class LairSighted(Public, frozen=True):
    site: str
    who: str  # such as "orcs" or "the wizard"; empty if nobody is to be seen
    empty: bool


class RevealSearch(Request, frozen=True):
    """What Reveal does for a lair that a search has found."""

    at: Coord
    lair: int
    seen: LairSighted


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
    hidden = [lair for lair in lairs if lair.plot and not as_party_knows(game, lair).found]
    if not hidden:
        return Outcome(secret=Searched(hex_.at, ""))
    tracked = [lair for lair in hidden if lair.last_met is not None]
    rules = game.book[LAIR_FIGURES]
    chance = rules.search_once_met if tracked else rules.search
    if not game.dice.happens(chance):
        return Outcome(secret=Searched(hex_.at, chance))
    return lair_found(game, game.dice.pick(tracked or hidden), chance)


def lair_found(game: Game, lair: Lair, chance: str) -> Outcome:
    """The party comes to a lair, by a search that had this chance or by knowing the way."""
    searched, seen = Searched(lair.at, chance, lair, kind_of(game, lair)), _sighted(game, lair)
    return Outcome(secret=searched, reveal=seen, on_reveal=RevealSearch(lair.at, lair.id, seen))


def _sighted(game: Game, lair: Lair) -> LairSighted:
    kind = kind_of(game, lair)
    who = kind.many if lair.population > 1 else f"the {kind.name}"
    return LairSighted(lair.site, who if is_kind_known(game, lair) and not lair.cleared else "", lair.cleared)


@action(referee=True, when=anywhere)
def reveal_search(game: Game, request: RevealSearch) -> Outcome:
    lair = game.get(LAIRS.at(request.at, request.lair))
    if lair is None:
        raise Refusal("That lair has changed hands since the search, so there is nothing to reveal.")
    note_party_at(game, lair)
    seen = _sighted(game, lair)
    return Outcome(public=None if seen == request.seen else seen)
