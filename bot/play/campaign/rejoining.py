"""Parties that come upon each other, and that become one again."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import (
    Confirmable,
    Game,
    Outcome,
    Public,
    Refusal,
    Request,
    Secret,
    Shelf,
    action,
    anywhere,
    confirm,
)
from bot.engine.callers import PARTY_CHANNELS, PARTY_NAMES, PartyChannel
from bot.engine.documents import FIRST_PARTY, SHELVES, in_party
from bot.engine.hooks import before_commit, notice
from bot.play import situation as situations
from bot.play.atlas import KNOWN_HEXES, KNOWN_LAIRS, KNOWN_ROOMS, LAIRS, ROOMS, SETTLEMENTS, note_place
from bot.play.fight import current_fight
from bot.play.party import Rest, bring_characters
from bot.play.world import world_day
from bot.rules import fold
from bot.rules.calendar import date_in_words
from bot.rules.limits import Count
from bot.rules.travel import Party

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
    """Note the party's date on each place that this action changed, once there are other parties."""
    changed = [path for shelf in _PLACES for path in game.overwritten(shelf)]
    if 0 < len(changed) <= _MOST_PLACES and _has_other_parties(game):
        for key in map(LAST_CHANGED.at, changed):
            if situations.today(game) > (game.get(key) or LastChanged(0, game.party)).day:
                game.put(key, LastChanged(situations.today(game), game.party))


@notice
def future_met(game: Game) -> FutureMet | None:
    """Outside a fight, tell the referee if a place just read was changed after the party's date."""
    met = [path for shelf in _PLACES for path in game.looked_at(shelf)]
    if not (0 < len(met) <= _MOST_PLACES and _has_other_parties(game)):
        return None
    changes = game.get_many(LAST_CHANGED, met)
    if game.looked_at(LAIRS):
        changes.append(LastChanged(world_day(game), -1))
    latest = max(changes, key=lambda each: each.day, default=None)
    if latest is None or latest.day <= situations.today(game) or current_fight(game):
        return None
    return FutureMet(
        game.parties.get(latest.party, ""), Rest(situations.today(game), latest.day, quietly=True)
    )


@notice
def parties_meet(game: Game) -> PartiesMeet | None:
    """Tell the referee of other parties on the level, or in the hex, that this one has just entered."""
    if (
        game.has_written(situations.SITUATION.at())
        and (floor := _floor_of(game.get(situations.SITUATION.at())))
        and floor != _floor_of(game.was(situations.SITUATION.at()))
    ):
        visits = game.of_every_party(situations.SITUATION.at())
        return _meeting(
            game, [party for party, each in visits.items() if _floor_of(each) == floor], underground=True
        )
    if (
        game.has_written(situations.PARTY.at())
        and (at := situations.party_of(game).at)
        and at != (game.was(situations.PARTY.at()) or Party()).at
    ):
        places = game.of_every_party(situations.PARTY.at())
        return _meeting(game, [party for party, each in places.items() if each.at == at], underground=False)
    return None


def _has_other_parties(game: Game) -> bool:
    return game.party != FIRST_PARTY or len(game.parties) > 1


def _floor_of(situation: situations.Situation | None) -> tuple[str, int] | None:
    visit = situation.visit if situation else None
    return (fold(visit.dungeon), visit.level) if visit else None


def _meeting(game: Game, parties: list[int], *, underground: bool) -> PartiesMeet | None:
    others = [party for party in parties if party != game.party]
    return PartiesMeet({party: game.parties[party] for party in others}, underground) if others else None


class ShareMaps(Request, frozen=True):
    party: int


class RejoinParty(Confirmable, frozen=True):
    """Bring another party into this one."""

    party: int


class DisbandParty(Confirmable, frozen=True):
    """Give all that this party has to the first, and free its channels."""

    party: int


class MapsShared(Public, frozen=True):
    names: tuple[str, str]


class PartiesRejoined(Public, frozen=True):
    gone: str
    name: str
    date: str
    disbanded: bool


@action(referee=True, when=anywhere, bulk=True)
def share_maps(game: Game, request: ShareMaps) -> Outcome:
    """Give this party and another all that either knows of hexes, lairs and rooms."""
    other, before = _other_party(game, request.party), len(game.changes())
    for shelf in (KNOWN_HEXES, KNOWN_LAIRS, KNOWN_ROOMS):
        shared = _merged(game, shelf, game.party, request.party)
        for party in (game.party, request.party):
            _write_as(game, party, shared)
    if len(game.changes()) == before:
        raise Refusal("Their maps are the same already. Nothing has changed.")
    return Outcome(public=MapsShared((game.parties[game.party], other)))


@action(referee=True, when=anywhere, bulk=True)
def rejoin_party(game: Game, request: RejoinParty) -> Outcome:
    """Make one party of this and another, here and at the later date, after asking."""
    other, here = _other_party(game, request.party), game.party
    _check_no_fight(game, here, request.party)
    shares = "The earlier waits for the later date, and they share their roster, haul and map."
    confirm(request, f"Join “{other}” to this party, here? {shares}", "Rejoin")
    kept, gone = (FIRST_PARTY, here) if request.party == FIRST_PARTY else (here, request.party)
    for given in _channels_of(game, gone):
        game.save(PARTY_CHANNELS, replace(given, party=kept))
    return _unite(game, here, request.party, kept, disbanded=False)


@action(referee=True, when=anywhere, bulk=True)
def disband_party(game: Game, request: DisbandParty) -> Outcome:
    """Give all that a party has to the first party and free its channels, after asking."""
    parties = game.parties
    if request.party not in parties:
        raise Refusal("That party has gone. Nothing has changed.", hint="/campaign party")
    _check_no_fight(game, FIRST_PARTY, request.party)
    warning = (
        f"Disband “{parties[request.party]}”? Its roster, haul and map go to "
        f"“{parties[FIRST_PARTY]}”, which takes the later date."
    )
    confirm(request, warning, "Disband")
    for given in _channels_of(game, request.party):
        game.delete(PARTY_CHANNELS.key_of(given))
    return _unite(game, FIRST_PARTY, request.party, FIRST_PARTY, disbanded=True)


def _other_party(game: Game, party: int) -> str:
    if party == game.party or party not in game.parties:
        raise Refusal("That party has gone, or is this one now. Nothing has changed.", hint="/campaign party")
    return game.parties[party]


def _channels_of(game: Game, party: int) -> list[PartyChannel]:
    return [each for each in game.all(PARTY_CHANNELS.at()) if each.party == party]


def _check_no_fight(game: Game, *parties: int) -> None:
    for fight in game.search(situations.FIGHTS.at()).values():
        if fight.present and fight.party in parties:
            raise Refusal(
                f"“{game.parties[fight.party]}” is in a fight. End that first, where it is being played.",
                hint="/fight end",
            )


def _unite(game: Game, staying: int, coming: int, kept: int, *, disbanded: bool) -> Outcome:
    """Make one party of two, where the first of them stands, under the id `kept`."""
    gone, parties = coming if kept == staying else staying, game.parties
    with game.as_party(coming):
        situations.come_up(game)
    clocks = game.of_every_party(situations.CLOCK.at())
    latest = max(clocks.get(party, situations.Clock()).days for party in (staying, coming))
    for party in (staying, coming):
        with game.as_party(party):
            if latest > situations.days_passed(game):
                situations.pass_time(game, latest - situations.days_passed(game), "camp")
    for shelf in (each for each in SHELVES.values() if each.owner == "party"):
        united = _merged(game, shelf, staying, coming)
        for party in (staying, coming):
            _write_as(game, party, dict.fromkeys(game.read_party_shelf(party, shelf)))
        _write_as(game, kept, united)
    bring_characters(game, gone, kept)
    game.delete(situations.FIGHTS.at(gone))
    game.delete(PARTY_NAMES.at(gone))
    game.party = kept
    note_place(game)
    return Outcome(
        public=PartiesRejoined(
            parties[gone], parties[kept], date_in_words(situations.today(game), game.book), disbanded
        )
    )


def _merged(game: Game, shelf: Shelf[Any], staying: int, coming: int) -> dict[str, bytes]:
    merged = game.read_party_shelf(staying, shelf)
    for path, stored in game.read_party_shelf(coming, shelf).items():
        if shelf.merge and path in merged:
            document = shelf.merge(shelf.decode(merged[path]), shelf.decode(stored))
            merged[path] = msgspec.json.encode(document)
        else:
            merged[path] = stored
    return merged


def _write_as(game: Game, party: int, documents: Mapping[str, bytes | None]) -> None:
    for path, stored in documents.items():
        game.write(in_party(party, path), stored)
