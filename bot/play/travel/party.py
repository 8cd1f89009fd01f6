"""Placing the party, and saying where it is."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Shelf, action
from bot.engine.documents import FIRST_PARTY
from bot.play.atlas.documents import CLOCK, HEXES, KNOWN_LAIRS, LAIRS, PARTY, SETTLEMENTS, party_of, today
from bot.play.atlas.dungeons import (
    VISIT,
    Dungeon,
    come_above_ground,
    dungeons_in,
    is_walking,
    open_dungeon,
    party_floor,
    visit_to,
)
from bot.play.atlas.hex_names import require_hex
from bot.play.atlas.known_map import hex_as_seen, is_charted, known_hex, reveal_hex
from bot.play.atlas.new_hexes import hex_at
from bot.play.lairs.finding import reference
from bot.play.ledger.fights import is_fighting
from bot.play.party.roster import living
from bot.play.party.supplies import FOOD, weather_today
from bot.play.status import status_section
from bot.rules import limits
from bot.rules.atlas.known_map import KnownHex
from bot.rules.atlas.settlements import Settlement
from bot.rules.calendar import date_in_words
from bot.rules.grid import Coord, Direction
from bot.rules.party.food import MOST_RATIONS, Food
from bot.rules.travel.party import Party
from bot.rules.travel.routes import Mode, read_bearing


class Journey(Struct, frozen=True, omit_defaults=True):
    """What one stretch of travel leaves for the next."""

    mode: Mode = "foot"
    days_left: Annotated[float, Meta(ge=0, le=2_000)] = 0  # in this hex, if an encounter cut it short
    checked_on: int | None = None  # the last day that was rolled for getting lost
    astray: Direction | None = None  # the way that the next step will really go
    onward: str = ""  # where Go on leads
    seeking: tuple[Coord, int] | None = None  # a lair that the party has been told the way to
    home: Coord | None = None  # the first settlement that it visited
    last_stop: Coord | None = None  # and the latest

    def merged(self, coming: "Journey") -> "Journey":
        return replace(
            self,
            seeking=self.seeking or coming.seeking,
            home=self.home or coming.home,
            last_stop=self.last_stop or coming.last_stop,
        )


JOURNEY = Shelf("journey", Journey, owner="party", merge=Journey.merged)


class SetParty(Request, frozen=True):
    hex: str = ""
    dungeon: str = ""
    level: int | None = None
    size: int | None = None
    speed: int | None = None
    by_roster: bool = False  # forget the size that was given
    rations: int | None = None


class FindBearings(Request, frozen=True):
    """Tell a lost party where it is."""


class KnownPosition(Public, frozen=True):
    """Where the players believe that they are."""

    seen: KnownHex | None
    date: str
    weather: str = ""
    food: Food | None = None


class TruePosition(Secret, frozen=True):
    """Where the party is, and what it could do there."""

    seen: KnownHex | None
    date: str
    believed: Coord | None
    weather: str
    food: Food | None
    dungeons: tuple[Dungeon, ...]
    may_visit: bool
    sought: str  # the reference of a lair here that it came to find
    onward: str
    ways_back: tuple[Settlement, ...]  # its home and its last stop, if it is somewhere else
    outdoors: bool  # and in no fight


class PartyShown(Secret, frozen=True):
    position: TruePosition
    party: Party
    roster: int
    starting_town: Coord | None


class BearingsFound(Public, frozen=True):
    seen: KnownHex
    mistaken_for: Coord


def journey_of(game: Game) -> Journey:
    return game.get(JOURNEY.at()) or Journey()


def forget_heading(game: Game) -> None:
    """A party that has stopped somewhere is going no particular way, unless it was bound for a hex."""
    if (journey := journey_of(game)).onward and read_bearing(journey.onward):
        game.save(JOURNEY, replace(journey, onward=""))


def starting_town(game: Game) -> Coord | None:
    """For a party that is not on the map: the home of the campaign's first party."""
    if party_of(game).at:
        return None
    with game.as_party(FIRST_PARTY):
        return journey_of(game).home


def known_position(game: Game) -> KnownPosition:
    at = party_of(game).reckoned
    return KnownPosition(
        known_hex(game, at) if at else None,
        date_in_words(today(game), game.book),
        _weather(game),
        game.get(FOOD.at()),
    )


def true_position(game: Game) -> TruePosition:
    party = party_of(game)
    hex_ = game.get(HEXES.at(party.at)) if party.at else None
    seen = hex_as_seen(game, hex_) if hex_ else None
    journey = journey_of(game)
    sought = (
        game.get(LAIRS.at(*journey.seeking)) if journey.seeking and journey.seeking[0] == party.at else None
    )
    stops = dict.fromkeys((journey.home, journey.last_stop))
    return TruePosition(
        seen,
        date_in_words(today(game), game.book),
        party.believed,
        _weather(game),
        game.get(FOOD.at()),
        tuple(dungeons_in(game, party.at)) if party.at else (),
        may_visit=bool(seen and seen.dwellings),
        sought=reference(sought) if sought and not sought.cleared else "",
        onward=journey.onward,
        ways_back=tuple(
            filter(None, (game.get(SETTLEMENTS.at(at)) for at in stops if at and at != party.at))
        ),
        outdoors=not (is_walking(game) or is_fighting(game)),
    )


def _weather(game: Game) -> str:
    weather = weather_today(game) if party_of(game).at and not is_walking(game) else None
    return weather.weather if weather else ""


def place_party(game: Game, at: Coord, asking: Request) -> None:
    hex_at(game, at, asking=asking)
    come_above_ground(game)
    if (party := party_of(game)).at != at:
        game.save(PARTY, party.placed(at))
        journey = journey_of(game)
        game.save(JOURNEY, Journey(journey.mode, home=journey.home, last_stop=journey.last_stop))
    learn_position(game)


def learn_position(game: Game) -> None:
    """The party learns where it is, and what it really came through and found goes on the players' map."""
    party = party_of(game)
    for at in (*party.trail, party.at):
        if (hex_ := game.get(HEXES.at(at))) and (at == party.at or not is_charted(game, hex_)):
            reveal_hex(game, hex_)
    for known_lair in party.unplaced_lairs:
        game.save(KNOWN_LAIRS, known_lair)
    game.save(PARTY, replace(party.oriented(), unplaced_lairs=()))


@action(referee=True)
def set_party(game: Game, request: SetParty) -> Outcome:
    at = require_hex(game, request.hex) if request.hex.strip() else None
    if at:
        place_party(game, at, request)
    party = before = party_of(game)
    if request.dungeon.strip():
        name = open_dungeon(game, request.dungeon, at).name
        party = replace(party, dungeon=name, level=party.level if name == party.dungeon else None)
    if request.level is not None:
        level = limits.within(request.level, 1, limits.DUNGEON_LEVEL, "The level", hint="/party level:1")
        party = replace(party, level=level)
    if request.size is not None:
        size = limits.within(request.size, 1, limits.GROUP_SIZE, "The party's size", hint="/party size:6")
        party = replace(party, size=size)
    if request.speed is not None:
        speed = limits.within(request.speed, 1, limits.SPEED, "The speed, in inches,", hint="/party speed:9")
        party = replace(party, speed=speed)
    if request.by_roster:
        party = replace(party, size=None)
    if request.rations is not None:
        game.save(FOOD, Food(limits.within(request.rations, 0, MOST_RATIONS, "The number of rations")))
    if party != before:
        game.save(PARTY, party)
    if request.dungeon.strip() or request.level is not None:
        game.save(VISIT, visit_to(game, party_floor(game)))
    return Outcome(secret=PartyShown(true_position(game), party, len(living(game)), starting_town(game)))


@action(referee=True)
def find_bearings(game: Game, request: FindBearings) -> Outcome:
    party = party_of(game)
    if not (party.at and party.believed):
        raise Refusal("The party is not lost. Nothing has changed.")
    learn_position(game)
    game.save(JOURNEY, replace(journey_of(game), astray=None))
    seen = hex_as_seen(game, hex_at(game, party.at))
    return Outcome(public=BearingsFound(seen, party.believed), final=True)


@status_section(20)
def _position(game: Game) -> KnownPosition | TruePosition | None:
    if party_of(game).at is None and not game.get(CLOCK.at()):
        return None
    return true_position(game) if game.is_referee else known_position(game)
