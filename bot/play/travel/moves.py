"""What a party can do outdoors: travel, camp, search and hunt."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play import situation
from bot.play.atlas import (
    HEXES,
    LAIRS,
    SETTLEMENTS,
    chart_dungeon,
    grid_of,
    hex_at,
    is_known_empty,
    known_hex,
)
from bot.play.encounters import ApproachLair, NoEncounter
from bot.play.lairs import reference, search_hex
from bot.play.party import food_of
from bot.play.travel.march import Itinerary, Leg, March, check_here, is_open, make_plan
from bot.play.travel.party import (
    ROAD,
    FindBearings,
    KnownPosition,
    TruePosition,
    known_position,
    place_party,
    true_position,
)
from bot.rules import DIRECTIONS, Coord, Direction, either, fold, opposite
from bot.rules.atlas.settlements import Settlement
from bot.rules.travel import Mode, read_bearing

Activity = Literal["travel", "camp", "search", "hunt"]

_STAYS: tuple[Activity, ...] = ("camp", "search", "hunt")

# The middle of the four-digit numbers, which leaves room on every side.
FIRST_HEX = Coord(50, 50)


class Travel(Request, frozen=True):
    to: str  # a direction or a hex; or "camp", "search" or "hunt"
    mode: Mode | None = None
    start: Coord | None = None  # for a button: where the party was when it was offered
    onward: str = ""  # for a camp or a search: where Go on leads afterwards
    seeking: int | None = None  # the lair there that a job leads to


class Sights(Struct, frozen=True):
    """What a journey passes, as anyone in the party would know it."""

    passed: tuple[str, ...] = ()
    entrance: str = ""  # of a dungeon where it stops
    found: int = 0  # rations
    told: tuple[Public, ...] = ()  # by the clock
    welcome: tuple[Public, ...] = ()  # in a settlement where it stops
    came_up: bool = False  # it set out from underground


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


@action(referee=True, party=True, when=situation.AT_PEACE)
def travel(game: Game, request: Travel) -> Outcome:
    """Go somewhere, camp, search or hunt, with its time and its checks. Reveal tells the players."""
    at, mode = situation.party_of(game).at, request.mode or situation.journey_of(game).mode
    if request.start and request.start != at:
        raise Refusal("The party has moved since then. Nothing has changed.", hint="/party")
    here, visit = at or _place_first(game, request), situation.situation_of(game).visit
    situation.come_up(game)
    situation.change_situation(game, home=False)
    if stays := [each for each in _STAYS if each == fold(request.to)]:
        trip = _stay(game, here, mode, request, stays[0])
    else:
        trip = _go(game, here, mode, request, started_at=None if at else here)
    journey = situation.journey_of(game)
    seeking = (trip.bound_for or trip.at, request.seeking) if request.seeking else journey.seeking
    game.save(situation.JOURNEY, replace(journey, onward=trip.onward, seeking=seeking))
    sights = replace(
        trip.sights, passed=tuple(dict.fromkeys(_passed(trip))), entrance=_entrance_seen(game, trip)
    )
    sights = replace(sights, came_up=bool(visit and visit.is_begun), welcome=situation.welcome_here(game))
    trip = replace(trip, sights=sights, position=true_position(game))
    last = trip.events[-1] if trip.event else Outcome()
    seen = TripSeen(trip.activity, mode, trip.days, known_position(game), last.reveal, sights)
    return Outcome(secret=trip, reveal=seen, on_reveal=last.on_reveal, reroll=True, witnessed=True)


def _passed(trip: Trip) -> Iterator[str]:
    """The settlements, landmarks and folk on the way.

    Settlements are left out for a lost party, since a name would tell it where it is.
    """
    for leg in trip.legs:
        if leg is not trip.legs[-1] and leg.seen.dwellings and not trip.position.believed:
            yield leg.seen.dwellings.name or leg.seen.people
        if leg.seen.hex.landmark:
            yield leg.seen.hex.landmark
    yield from (
        each.secret.folk for each in trip.events if isinstance(each.secret, NoEncounter) and each.secret.folk
    )


def _entrance_seen(game: Game, trip: Trip) -> str:
    """The entrance of a dungeon where the party ends in peace, which goes on the players' map.

    A dungeon that the referee placed may be a secret, and has no entrance written for it.
    """
    for dungeon in trip.position.dungeons:
        if dungeon.entrance and trip.event is None and not trip.bound_for:
            is_old_news = (known := known_hex(game, trip.at)) and known.dungeon and known.dwellings
            chart_dungeon(game, dungeon)
            return "" if is_old_news else dungeon.entrance
    return ""


def _place_first(game: Game, request: Travel) -> Coord:
    """Place a party that is in no hex, or refuse. With no map and only a direction, any hex will do."""
    mapped = game.all(HEXES.at(), 1)
    if mapped or not read_bearing(request.to):
        example = mapped[0].at if mapped else FIRST_HEX
        raise Refusal("Say first which hex the party sets out from.", hint=f"/party hex:{example}")
    place_party(game, FIRST_HEX, request)
    return FIRST_HEX


def _stay(game: Game, at: Coord, mode: Mode, request: Travel, activity: Activity) -> Trip:
    """Camp until morning, or search or hunt for a day. An encounter leaves no time to search."""
    days = situation.rest_of_day(game) if activity == "camp" else 1
    if activity == "hunt":  # the check comes first, since it says whether there is time to hunt
        checked = check_here(game, hex_at(game, at, asking=request), mode)
        meeting, is_quiet = situation.situation_of(game).meeting, isinstance(checked.secret, NoEncounter)
        passing = situation.pass_time(game, days, "hunt" if is_quiet else "search")
        situation.change_situation(game, meeting=meeting)
    else:
        passing = situation.pass_time(game, days, activity)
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
        sights=_sights([passing]),
    )


def _sights(passings: Sequence[situation.Passing]) -> Sights:
    told = tuple(report for each in passings for report in each.told)
    return Sights(found=sum(each.found for each in passings), told=told)


def _go(game: Game, at: Coord, mode: Mode, request: Travel, started_at: Coord | None) -> Trip:
    plan = make_plan(game, situation.party_of(game).believed or at, request.to, mode)
    march = March(game, at, mode, request)
    if not plan.steps and not march.journey.days_left:
        believes = "believes that it is" if situation.party_of(game).believed else "is"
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
        sights=_sights(march.passings),
    )


def _onward(game: Game, plan: Itinerary, march: March, *, unfinished: bool) -> str:
    """Where Go on leads, if anywhere.

    It finishes what was begun. Unless that led to a town, it then keeps to the direction or river.
    """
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
    if not game.sees_secrets:  # the party may not be where it believes
        return Refusal(f"The way {way} is barred. Nothing has changed.")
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


def can_travel(game: Game, to: str) -> bool:
    """Whether the party could set out for a hex, or in a direction."""
    party, journey = situation.party_of(game), situation.journey_of(game)
    if party.at is None:
        return False
    try:
        steps = make_plan(game, party.believed or party.at, to, journey.mode).steps
    except Refusal:
        return False
    return is_open(game, party.at, steps[0], journey.mode) if steps else journey.days_left > 0


@ROAD.source(10)
def _what_it_came_for(game: Game, at: Coord) -> Iterator[situation.Move]:
    seeking = situation.journey_of(game).seeking
    lair = game.get(LAIRS.at(*seeking)) if seeking and seeking[0] == at else None
    if lair and not is_known_empty(game, lair):
        yield situation.Move(ApproachLair(reference(lair)))


@ROAD.source(40)
def _ways_on(game: Game, at: Coord) -> Iterator[situation.Move]:
    journey, reckoned = situation.journey_of(game), situation.party_of(game).reckoned
    if journey.onward and can_travel(game, journey.onward):
        yield situation.Move(Travel(journey.onward, start=at), "onward", urgent=True, known_as="onward")
    if situation.party_of(game).believed:
        yield situation.Move(FindBearings())
    for stay in _STAYS if food_of(game) else _STAYS[:2]:
        yield situation.Move(Travel(stay, start=at, onward=journey.onward), urgent=True)
    for stop in dict.fromkeys((journey.home, journey.last_stop)):
        # A lost party may be there already without knowing it.
        if (
            stop
            and stop != reckoned
            and (town := game.get(SETTLEMENTS.at(stop)))
            and can_travel(game, str(stop))
        ):
            known = Settlement(at=stop, kind=town.kind, name=town.name)
            yield situation.Move(Travel(str(stop), start=at), town, known_as=known)
    yield from (situation.Move(Travel(way, start=at)) for way in DIRECTIONS if can_travel(game, way))
