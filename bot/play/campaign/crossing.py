"""Telling the referee when one party comes upon another, or upon what another will do."""

from msgspec import Struct

from bot.engine import Game, Secret, Shelf
from bot.engine.documents import FIRST_PARTY
from bot.engine.hooks import before_commit, notice
from bot.play.atlas import LAIRS, ROOMS, SETTLEMENTS
from bot.play.fight import current_fight
from bot.play.party import Rest
from bot.play.situation import PARTY, SITUATION, Situation, party_of, today
from bot.play.world import world_day
from bot.rules.limits import Count
from bot.rules.names import fold
from bot.rules.travel.party import Party

_PLACES = (LAIRS, ROOMS, SETTLEMENTS)
_MOST_PLACES = 30  # an action that touches more is preparing the world, and not meeting it


class LastChanged(Struct, frozen=True):
    """The latest date on which a party changed a lair, room or castle. Kept once there are two parties."""

    day: Count
    party: int


LAST_CHANGED = Shelf("last-changed", LastChanged)  # by the path of the place


class PartiesMeet(Secret, frozen=True):
    others: dict[int, str]
    underground: bool


class FutureMet(Secret, frozen=True):
    """Something here was played at a date that this party has yet to reach."""

    party: str  # empty if it was the world that moved
    skip: Rest


@before_commit
def date_changes(game: Game) -> None:
    changed = [path for shelf in _PLACES for path in game.overwritten(shelf)]
    if 0 < len(changed) <= _MOST_PLACES and _has_other_parties(game):
        for key in map(LAST_CHANGED.at, changed):
            if today(game) > (game.get(key) or LastChanged(0, game.party)).day:
                game.put(key, LastChanged(today(game), game.party))


@notice
def future_met(game: Game) -> FutureMet | None:
    met = [path for shelf in _PLACES for path in game.looked_at(shelf)]
    if not (0 < len(met) <= _MOST_PLACES and _has_other_parties(game)):
        return None
    changes = game.get_many(LAST_CHANGED, met)
    if game.looked_at(LAIRS):
        changes.append(LastChanged(world_day(game), -1))
    latest = max(changes, key=lambda each: each.day, default=None)
    if latest is None or latest.day <= today(game) or current_fight(game):
        return None
    return FutureMet(game.parties.get(latest.party, ""), Rest(today(game), latest.day, quietly=True))


@notice
def parties_meet(game: Game) -> PartiesMeet | None:
    if (
        game.has_written(SITUATION.at())
        and (floor := _floor_of(game.get(SITUATION.at())))
        and floor != _floor_of(game.was(SITUATION.at()))
    ):
        visits = game.of_every_party(SITUATION.at())
        return _meeting(
            game, [party for party, each in visits.items() if _floor_of(each) == floor], underground=True
        )
    if (
        game.has_written(PARTY.at())
        and (at := party_of(game).at)
        and at != (game.was(PARTY.at()) or Party()).at
    ):
        places = game.of_every_party(PARTY.at())
        return _meeting(game, [party for party, each in places.items() if each.at == at], underground=False)
    return None


def _has_other_parties(game: Game) -> bool:
    return game.party != FIRST_PARTY or len(game.parties) > 1


def _floor_of(situation: Situation | None) -> tuple[str, int] | None:
    visit = situation.visit if situation else None
    return (fold(visit.dungeon), visit.level) if visit else None


def _meeting(game: Game, parties: list[int], *, underground: bool) -> PartiesMeet | None:
    others = [party for party in parties if party != game.party]
    return PartiesMeet({party: game.parties[party] for party in others}, underground) if others else None
