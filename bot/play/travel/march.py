"""Planning a journey, and following it hex by hex until it ends or something stops the party."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import OFF, ON, Game, Outcome, Refusal, Request, Setting
from bot.play import atlas
from bot.play.encounters import NoEncounter, check_for_encounter
from bot.play.party import note_hex_crossed, pace_today
from bot.play.situation import JOURNEY, PARTY, Passing, journey_of, party_of, pass_time, rest_of_day, today
from bot.play.travel.party import learn_position
from bot.rules import Coord, Direction, limits, travel
from bot.rules.atlas.charts import KnownHex
from bot.rules.atlas.ground import Hex

TRAVEL_CHECKS = Setting(
    "travel-checks",
    subject="Wilderness",
    values={"hex": "a check in each hex entered", "day": "a check at each day's end (1974)"},
)
GETTING_LOST = Setting(
    "getting-lost",
    subject="Wilderness",
    values={OFF: "the party keeps its way", ON: "the party can get lost"},
)

_AN_INSTANT = 1e-6
_HINT = "/travel to:north-east"


class Leg(Struct, frozen=True):
    """One hex entered, and the way that the party meant to go and really went."""

    seen: KnownHex
    meant: Direction
    went: Direction


def check_here(game: Game, hex_: Hex, mode: travel.Mode, *, night: bool = False) -> Outcome:
    """Check for an encounter in a hex: on its river for a boat, or else on its terrain."""
    afloat = mode == "boat" and hex_.river
    return check_for_encounter(game, hex_, "river" if afloat else hex_.terrain, night=night)


class March:
    """A journey while it is being made."""

    def __init__(self, game: Game, at: Coord, mode: travel.Mode, asking: Request) -> None:
        self.at = at
        self.journey = replace(journey_of(game), mode=mode)
        self.legs: list[Leg] = []
        self.checks: list[Outcome] = []
        self.days = 0.0
        self.passings: list[Passing] = []
        self.slowed = False  # by the weather
        self.barred: Direction | None = None  # the way that could not be taken
        self._game, self._asking = game, asking

    @property
    def met(self) -> bool:
        """Whether the latest check met something, which stops the party."""
        return bool(self.checks) and not isinstance(self.checks[-1].secret, NoEncounter)

    @property
    def _here(self) -> Hex:
        # Read afresh, since a check may have rolled its lairs.
        return atlas.hex_at(self._game, self.at, asking=self._asking)

    def follow(self, steps: Iterable[Direction]) -> None:
        """Finish crossing this hex, take each step until the party is stopped, and save the journey."""
        self._cross()
        for way in steps:
            if self.met or not self._step(way):
                break
            self._cross()
            if self._game.setting(TRAVEL_CHECKS) == "hex":
                self.checks.append(check_here(self._game, self._here, self.journey.mode))
        self._game.save(JOURNEY, self.journey)

    def _step(self, meant: Direction) -> bool:
        game, mode, grid = self._game, self.journey.mode, atlas.grid_of(self._game)
        self._check_bearings()
        astray = self.journey.astray
        way = astray if astray and is_open(game, self.at, astray, mode) else meant
        onward, believed = grid.step(self.at, way), grid.step(party_of(game).reckoned or self.at, meant)
        if onward and is_uncharted(game, onward):
            if self.days:
                return False  # asking now would throw away the journey so far
            atlas.hex_at(game, onward, asking=self._asking)
        if not (onward and believed and is_open(game, self.at, way, mode)):
            self.barred = meant
            return False
        if mode == "boat" and travel.is_undrawn_river(self._here) and not game.get(atlas.HEXES.at(onward)):
            (builder := atlas.map_builder(game)).join(self.at, way)
            atlas.save_hexes(game, builder)
            if not party_of(game).believed:
                atlas.reveal_hex(game, self._here)
        there = atlas.hex_at(game, onward)
        # A house table can roll ground that nobody can enter.
        if not is_open(game, self.at, way, mode):
            self.barred = meant
            return False
        self._enter(there, believed)
        self.legs.append(Leg(atlas.hex_as_seen(game, there), meant, way))
        days = travel.days_to_enter(there, mode, atlas.hex_miles(game), game.book)
        self.journey = replace(self.journey, days_left=days, astray=None)
        return True

    def _enter(self, there: Hex, believed: Coord) -> None:
        game, party = self._game, party_of(self._game)
        self.at = there.at
        game.save(PARTY, party.moved(there, believed))
        if believed != there.at:
            atlas.people_at(game, there)
        elif party.believed:
            learn_position(game)
        else:
            atlas.reveal_hex(game, there)
        atlas.note_place(game)
        known = atlas.known_hex(game, there.at) if believed == there.at else None
        note_hex_crossed(game, known.names[0] if known and known.names else "")

    def _cross(self) -> None:
        """Spend the days that this hex still takes, unless a check at a day's end stops the party."""
        game = self._game
        while self.journey.days_left and not self.met:
            self._check_bearings()
            day, pace = today(game), pace_today(game)
            days = min(self.journey.days_left / pace, rest_of_day(game))
            self.slowed |= pace < 1
            self.passings.append(pass_time(game, days, "travel"))
            self.days += days
            left = self.journey.days_left - days * pace
            self.journey = replace(self.journey, days_left=left if left > _AN_INSTANT else 0)
            if today(game) > day and game.setting(TRAVEL_CHECKS) == "day":
                self.checks.append(check_here(game, self._here, self.journey.mode, night=True))

    def _check_bearings(self) -> None:
        game, journey = self._game, self.journey
        if not game.is_on(GETTING_LOST):
            self.journey = replace(journey, astray=None)
        elif journey.checked_on != today(game):
            astray = travel.roll_astray(self._here, game.book, game.dice)
            self.journey = replace(journey, checked_on=today(game), astray=astray or journey.astray)


class Itinerary(Struct, frozen=True):
    """A way as the party reckons it. If it is lost, these are not the hexes that it will cross."""

    steps: tuple[Direction, ...]
    end: Coord
    bearing: travel.Bearing | None = None  # if one was typed in place of a hex


def make_plan(game: Game, start: Coord, typed: str, mode: travel.Mode) -> Itinerary:
    """The steps to a typed hex or along a typed bearing, or a refusal. A lost party plans a straight line."""
    if bearing := travel.read_bearing(typed):
        return _along(game, start, *bearing)
    end, grid = _destination(game, typed), atlas.grid_of(game)
    if (distance := grid.distance(start, end)) > limits.RADIUS:
        raise Refusal(
            f"Hex {end} is {distance:,} hexes away, and one journey covers at most {limits.RADIUS}.",
            hint=f"/party hex:{end}",
        )
    if party_of(game).believed:
        return Itinerary(tuple(way for _, way in travel.straight_line(grid, start, end)), end)
    steps = travel.find_route(grid, start, end, lambda at, way: is_open(game, at, way, mode))
    if steps is None:
        if mode == "boat":
            raise Refusal(
                f"A boat needs water or a river, and none is known to lead from {start} to {end}.",
                hint=f"/travel to:{end} mode:foot",
            )
        raise Refusal(f"There is no way over land from {start} to {end}.", hint=f"/travel to:{end} mode:boat")
    return Itinerary(tuple(steps), end)


def is_open(game: Game, at: Coord, way: Direction, mode: travel.Mode) -> bool:
    """Whether a step from a hex can be taken in this mode of travel, as far as the map is known."""
    onward = atlas.grid_of(game).step(at, way)
    if onward is None:
        return False
    return travel.can_enter(
        game.get(atlas.HEXES.at(at)), way, game.get(atlas.HEXES.at(onward)), mode, game.book
    )


def is_uncharted(game: Game, at: Coord) -> bool:
    """Whether only the referee can say what a hex is."""
    return not game.get(atlas.HEXES.at(at)) and game.get(atlas.IMPORTED_MAP.at()) is not None


def _along(game: Game, start: Coord, bearing: travel.Bearing, hexes: int) -> Itinerary:
    limits.within(hexes, 1, limits.RADIUS, "The number of hexes", hint=f"/travel to:3 {bearing}")
    grid, end = atlas.grid_of(game), start
    steps = travel.steps_along(grid, start, bearing, hexes)
    for way in steps:
        if (onward := grid.step(end, way)) is None:
            raise Refusal(f"The hex numbers end at {end}, so there is nothing to the {way} of it.")
        end = onward
    return Itinerary(tuple(steps), end, bearing)


def _destination(game: Game, typed: str) -> Coord:
    if not typed.strip():
        raise Refusal("Say which way, or to which hex.", hint=_HINT)
    try:
        return atlas.require_hex(game, typed)
    except Refusal as refusal:
        raise Refusal(
            f"{refusal.message} A direction works too: n, ne, se, s, sw or nw.", hint=_HINT
        ) from refusal


def can_be_walked(game: Game, start: Coord, end: Coord) -> bool:
    """Whether there is a way on foot between two hexes, as far as the map is known."""
    return (
        travel.find_route(atlas.grid_of(game), start, end, lambda at, way: is_open(game, at, way, "foot"))
        is not None
    )
