"""What a party can do outdoors: travel, camp, search and hunt."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play.atlas.documents import HEXES, SETTLEMENTS, grid_of, party_of, pass_time, rest_of_day, today
from bot.play.atlas.dungeons import come_above_ground
from bot.play.atlas.known_map import chart_dungeon
from bot.play.atlas.new_hexes import hex_at
from bot.play.encounters.reports import NoEncounter
from bot.play.lairs.searching import search_hex
from bot.play.party.supplies import eat
from bot.play.travel.march import Itinerary, Leg, March, check_here, make_plan
from bot.play.travel.party import (
    JOURNEY,
    KnownPosition,
    TruePosition,
    journey_of,
    known_position,
    place_party,
    true_position,
)
from bot.rules.grid import Coord, Direction, opposite
from bot.rules.names import fold
from bot.rules.travel.routes import Mode, read_bearing
from bot.rules.words import either

Activity = Literal["travel", "camp", "search", "hunt"]

_STAYS: tuple[Activity, ...] = ("camp", "search", "hunt")

# The middle of the four-digit numbers, which leaves room on every side.
FIRST_HEX = Coord(50, 50)


class Travel(Request, frozen=True):
    to: str  # a direction or a hex; or "camp", "search" or "hunt"
    mode: Mode | None = None
    start: Coord | None = None  # for a button: where the party was when it was offered
    onward: str = ""  # for a camp or a search: where Go on leads afterwards
    seeking: int | None = None  # the lair there that a hook leads to


class Sights(Struct, frozen=True):
    """What a journey passes, as anyone in the party would know it."""

    passed: tuple[str, ...] = ()
    entrance: str = ""  # of a dungeon where it stops
    found: int = 0  # rations


class TripSeen(Public, frozen=True):
    activity: Activity
    mode: Mode
    days: float
    position: KnownPosition
    sighting: Public | None
    sights: Sights


class Trip(Secret, frozen=True, kw_only=True):
    """A journey, camp or search in full, for the referee."""

    activity: Activity
    mode: Mode
    days: float
    at: Coord
    position: TruePosition
    events: tuple[Outcome, ...]  # each check, and then any search
    onward: str  # where Go on leads
    legs: tuple[Leg, ...] = ()
    bound_for: Coord | None = None  # if the party has not got there
    days_left: float = 0
    barred: Direction | None = None
    zigzag: bool = False
    started_at: Coord | None = None  # if it had no place until now
    slowed: bool = False
    sights: Sights = Sights()

    @property
    def event(self) -> Public | Secret | None:
        """What was met, or what a search came to."""
        last = self.events[-1].secret if self.events else None
        return None if isinstance(last, NoEncounter) else last


@action(referee=True)
def travel(game: Game, request: Travel) -> Outcome:
    at, mode = party_of(game).at, request.mode or journey_of(game).mode
    if request.start and request.start != at:
        raise Refusal("The party has moved since then. Nothing has changed.", hint="/party")
    here = at or _place_first(game, request)
    come_above_ground(game)
    day, stays = today(game), [each for each in _STAYS if each == fold(request.to)]
    if stays:
        trip = _stay(game, here, mode, request, stays[0])
    else:
        trip = _go(game, here, mode, request, started_at=None if at else here)
    journey = journey_of(game)
    seeking = (trip.bound_for or trip.at, request.seeking) if request.seeking else journey.seeking
    game.save(JOURNEY, replace(journey, onward=trip.onward, seeking=seeking))
    hunts = trip.activity == "hunt" and trip.event is None
    found = eat(game, today(game) - day, forages=hunts or trip.activity == "travel", hunts=hunts)
    sights = Sights(tuple(dict.fromkeys(_passed(trip))), _entrance_seen(game, trip), found)
    trip = replace(trip, sights=sights, position=true_position(game))
    last = trip.events[-1] if trip.event else Outcome()
    seen = TripSeen(trip.activity, mode, trip.days, known_position(game), last.reveal, sights)
    return Outcome(secret=trip, reveal=seen, on_reveal=last.on_reveal, reroll=True)


def _passed(trip: Trip) -> Iterator[str]:
    """A place's name would tell a lost party where it is."""
    for leg in trip.legs:
        if leg is not trip.legs[-1] and leg.seen.dwellings and not trip.position.believed:
            yield leg.seen.dwellings.name or leg.seen.people
        if leg.seen.hex.landmark:
            yield leg.seen.hex.landmark
    yield from (
        each.secret.folk for each in trip.events if isinstance(each.secret, NoEncounter) and each.secret.folk
    )


def _entrance_seen(game: Game, trip: Trip) -> str:
    """A dungeon that the referee placed may be a secret, and has no entrance written for it."""
    for dungeon in trip.position.dungeons:
        if dungeon.entrance and trip.event is None and not trip.bound_for:
            chart_dungeon(game, dungeon)
            return dungeon.entrance
    return ""


def _place_first(game: Game, request: Travel) -> Coord:
    """With no map and only a direction, any hex will do to start from."""
    mapped = game.all(HEXES.at(), 1)
    if mapped or not read_bearing(request.to):
        example = mapped[0].at if mapped else FIRST_HEX
        raise Refusal("Say first which hex the party sets out from.", hint=f"/party hex:{example}")
    place_party(game, FIRST_HEX, request)
    return FIRST_HEX


def _stay(game: Game, at: Coord, mode: Mode, request: Travel, activity: Activity) -> Trip:
    """A camp lasts until morning and a search or a hunt a day. An encounter leaves no time to search."""
    days = rest_of_day(game) if activity == "camp" else 1
    pass_time(game, days)
    checked = check_here(game, hex_at(game, at, asking=request), mode, night=activity == "camp")
    searches = activity == "search" and isinstance(checked.secret, NoEncounter)
    return Trip(
        activity=activity,
        mode=mode,
        days=days,
        at=at,
        events=(checked, search_hex(game, hex_at(game, at))) if searches else (checked,),
        position=true_position(game),
        onward=request.onward,
    )


def _go(game: Game, at: Coord, mode: Mode, request: Travel, started_at: Coord | None) -> Trip:
    plan = make_plan(game, party_of(game).believed or at, request.to, mode)
    march = March(game, at, mode, request)
    if not plan.steps and not march.journey.days_left:
        believes = "believes that it is" if party_of(game).believed else "is"
        raise Refusal(f"The party {believes} in {plan.end} already.", hint="/travel to:north")
    march.follow(plan.steps)
    if march.barred and not march.legs:
        raise _why_barred(game, at, march.barred, mode, request.to)
    unfinished = len(march.legs) < len(plan.steps)
    return Trip(
        activity="travel",
        mode=mode,
        days=march.days,
        at=march.at,
        position=true_position(game),
        events=tuple(march.checks),
        onward=_onward(game, plan, march, unfinished=unfinished),
        legs=tuple(march.legs),
        bound_for=plan.end if unfinished else None,
        days_left=march.journey.days_left,
        barred=march.barred,
        zigzag=plan.bearing in ("east", "west"),
        started_at=started_at,
        slowed=march.slowed,
    )


def _onward(game: Game, plan: Itinerary, march: March, *, unfinished: bool) -> str:
    """Go on finishes what was begun. Unless that led to a town, it then keeps to the direction or river."""
    if not march.barred and (unfinished or march.journey.days_left):
        return str(plan.end)
    sides = hex_at(game, march.at).river_sides
    if march.journey.mode == "boat" and march.legs and sides:
        ahead = [side for side in sides if side != opposite(march.legs[-1].went)]
        return ahead[0] if len(ahead) == 1 else ""
    if march.barred or (not plan.bearing and game.get(SETTLEMENTS.at(march.at))):
        return ""
    return plan.bearing or (plan.steps[-1] if plan.steps else "")


def _why_barred(game: Game, at: Coord, way: Direction, mode: Mode, typed: str) -> Refusal:
    onward = grid_of(game).step(at, way)
    if onward is None:
        return Refusal(f"The hex numbers end at {at}, so there is nothing to the {way} of it.")
    if mode == "boat":
        here = hex_at(game, at)
        if here.river_sides:
            advice = f" Its river runs {either(here.river_sides, 'and')}."
        else:
            advice = " /hex set can give a hex a river, or make it water."
        return Refusal(
            f"A boat needs water or a river, and none leads {way} from {at}.{advice}",
            hint=f"/travel to:{typed.strip()} mode:foot",
        )
    there = game.get(HEXES.at(onward))
    return Refusal(
        f"Hex {onward} is {there.terrain if there else 'unknown'}, which cannot be crossed over land.",
        hint=f"/travel to:{typed.strip()} mode:boat",
    )
