"""Slipping away from what has been met."""

from itertools import pairwise

from msgspec.structs import replace

from bot.engine.actions import Outcome, Public, Question, Request, Secret, action
from bot.engine.game import Game
from bot.play.atlas.documents import party_of
from bot.rules.encounters.approach import Evasion, Surprise, chance_to_evade
from bot.rules.encounters.tables import EVASION, GROUND_COLUMNS, Ground


class EvadeEncounter(Request, frozen=True):
    creature: str
    count: int
    surprise: Surprise
    ground: Ground
    size: int | None = None  # the party's, if the campaign does not know it


class EvasionTried(Secret, frozen=True):
    evasion: Evasion
    roll: int

    @property
    def escaped(self) -> bool:
        return self.roll <= self.evasion.chance


class EvasionSeen(Public, frozen=True):
    escaped: bool


@action(referee=True)
def evade(game: Game, request: EvadeEncounter) -> Outcome:
    party = party_of(game)
    size = request.size or party.size
    if size is None:
        raise _ask_size(game, request)
    evasion = chance_to_evade(
        game.bestiary[request.creature],
        request.count,
        game.book,
        size=size,
        speed=party.speed,
        surprise=request.surprise,
        woods=game.book[GROUND_COLUMNS][request.ground] == "woods",
    )
    tried = EvasionTried(evasion, game.dice.die(100))
    return Outcome(secret=tried, reveal=EvasionSeen(tried.escaped))


def _ask_size(game: Game, request: EvadeEncounter) -> Question:
    sizes = sorted({row.party for row in game.book[EVASION]})[:20]
    labels = [f"{low}-{high - 1}" for low, high in pairwise(sizes)] + [f"{sizes[-1]} or more"]
    return Question(
        "How many are in the party? Set its size and speed with /party, and I will not ask again.",
        {label: replace(request, size=size) for label, size in zip(labels, sizes, strict=True)},
    )
