"""Following a plan hex by hex and day by day, until it ends or something stops the party."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Request
from bot.engine.game import Game
from bot.engine.settings import OFF, ON, Setting
from bot.play.atlas.documents import HEXES, PARTY, grid_of, hex_miles, party_of, pass_time, rest_of_day, today
from bot.play.atlas.new_hexes import hex_at, keep, survey_of
from bot.play.encounters.check import check_for_encounter
from bot.play.encounters.reports import Checked
from bot.play.hexes.revealing import reveal_hex, sight_of
from bot.play.people import people_at
from bot.play.travel.party import JOURNEY, journey_of, orient
from bot.play.travel.planning import is_open, is_uncharted
from bot.rules.charting import Sight
from bot.rules.grid import Coord, Direction
from bot.rules.hexes.ground import Hex
from bot.rules.travel.going import Mode, days_to_enter, is_undrawn_river, roll_astray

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


class Leg(Struct, frozen=True):
    sight: Sight
    meant: Direction
    went: Direction


def check_here(game: Game, hex_: Hex, mode: Mode, *, night: bool = False) -> Checked:
    afloat = mode == "boat" and hex_.river
    return check_for_encounter(game, hex_, "river" if afloat else hex_.terrain, night=night)


class March:
    def __init__(self, game: Game, at: Coord, mode: Mode, asking: Request) -> None:
        self.at = at
        self.journey = replace(journey_of(game), mode=mode)
        self.legs: list[Leg] = []
        self.checks: list[Checked] = []
        self.days = 0.0
        self.barred: Direction | None = None  # the way that could not be taken
        self._game, self._asking = game, asking

    @property
    def met(self) -> Checked | None:
        return self.checks[-1] if self.checks and self.checks[-1].met else None

    @property
    def _here(self) -> Hex:
        # Read afresh, since a check may have rolled its lairs.
        return hex_at(self._game, self.at, asking=self._asking)

    def follow(self, steps: Iterable[Direction]) -> None:
        self._cross()
        for way in steps:
            if self.met or not self._step(way):
                break
            self._cross()
            if self._game.setting(TRAVEL_CHECKS) == "hex":
                self.checks.append(check_here(self._game, self._here, self.journey.mode))
        self._game.save(JOURNEY, self.journey)

    def _step(self, meant: Direction) -> bool:
        game, mode, grid = self._game, self.journey.mode, grid_of(self._game)
        self._check_bearings()
        astray = self.journey.astray
        way = astray if astray and is_open(game, self.at, astray, mode) else meant
        onward, believed = grid.step(self.at, way), grid.step(party_of(game).reckoned or self.at, meant)
        if onward and is_uncharted(game, onward):
            if self.days:
                return False  # asking now would throw away the journey so far
            hex_at(game, onward, asking=self._asking)
        if not (onward and believed and is_open(game, self.at, way, mode)):
            self.barred = meant
            return False
        if mode == "boat" and is_undrawn_river(self._here) and not game.get(HEXES.at(onward)):
            (survey := survey_of(game)).join(self.at, way)
            keep(game, survey)
            if not party_of(game).believed:
                reveal_hex(game, self._here)
        there = hex_at(game, onward)
        # A house table can roll ground that nobody can enter.
        if not is_open(game, self.at, way, mode):
            self.barred = meant
            return False
        self._enter(there, believed)
        self.legs.append(Leg(sight_of(game, there), meant, way))
        days = days_to_enter(there, mode, hex_miles(game), game.book)
        self.journey = replace(self.journey, days_left=days, astray=None)
        return True

    def _enter(self, there: Hex, believed: Coord) -> None:
        game, party = self._game, party_of(self._game)
        self.at = there.at
        game.save(PARTY, party.moved(there, believed))
        if believed != there.at:
            people_at(game, there)
        elif party.believed:
            orient(game)
        else:
            reveal_hex(game, there)

    def _cross(self) -> None:
        """Spend the days that this hex still takes, unless a check at a day's end stops the party."""
        game = self._game
        while self.journey.days_left and not self.met:
            self._check_bearings()
            day, days = today(game), min(self.journey.days_left, rest_of_day(game))
            pass_time(game, days)
            self.days += days
            left = self.journey.days_left - days
            self.journey = replace(self.journey, days_left=left if left > _AN_INSTANT else 0)
            if today(game) > day and game.setting(TRAVEL_CHECKS) == "day":
                self.checks.append(check_here(game, self._here, self.journey.mode, night=True))

    def _check_bearings(self) -> None:
        game, journey = self._game, self.journey
        if not game.is_on(GETTING_LOST):
            self.journey = replace(journey, astray=None)
        elif journey.checked_on != today(game):
            astray = roll_astray(self._here, game.book, game.dice)
            self.journey = replace(journey, checked_on=today(game), astray=astray or journey.astray)
