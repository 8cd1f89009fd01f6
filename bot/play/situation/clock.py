"""The one clock. Whatever passes time says how long and doing what, and the rest follows from one list."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Shelf
from bot.play.situation.place import Place, change_situation, situation_of, where_now
from bot.rules.calendar import CALENDAR
from bot.rules.limits import Count
from bot.rules.registry import Registry

Doing = Literal["travel", "search", "hunt", "explore", "camp", "wait"]  # only waiting brings the world along


class Clock(Struct, frozen=True, omit_defaults=True):
    """The party's date, in days since the campaign began."""

    days: Annotated[float, Meta(ge=0)] = 0.0
    rested: Count = 0  # days running


class Passing(Struct, kw_only=True):
    """Some time that has just passed. Each step of the list reads it, and may add to it."""

    doing: Doing
    place: Place
    turns: int
    days: int  # that have dawned
    hungry: int = 0  # the last of those
    found: int = 0  # rations
    told: list[Public] = []
    world: Outcome | None = None

    @property
    def is_rest(self) -> bool:
        """Whether the time was spent in camp or waiting."""
        return self.doing in ("camp", "wait")


Step = Callable[[Game, Passing], None]

CLOCK = Shelf(
    "clock",
    Clock,
    owner="party",
    merge=lambda one, other: max(one, other, key=lambda each: each.days),
    usual=True,
)
_STEPS = Registry[int, Step]("step of the clock")


def as_time_passes(order: int) -> Callable[[Step], Step]:
    """Add a step to the clock's list: light is 10, conditions 20, food 30, healing 40, spells 50, pay 60,
    captives 70 and the world 90.
    """
    return _STEPS.at(order)


def clock_of(game: Game) -> Clock:
    """The party's clock, which stands at day 0 until time first passes."""
    return game.get_once(CLOCK.at()) or Clock()


def days_passed(game: Game) -> float:
    """The party's date, with the part of today that has gone."""
    return clock_of(game).days


def today(game: Game) -> int:
    """The party's date, in whole days since the campaign began."""
    return int(days_passed(game))


def rest_of_day(game: Game) -> float:
    """The days until the next morning: a whole one, if it is morning now."""
    return 1 - days_passed(game) % 1


def pass_time(game: Game, days: float, doing: Doing) -> Passing:
    """Move the party's date on, and do all that so much time does."""
    clock, turns = clock_of(game), game.book[CALENDAR].turns_a_day
    before, after = clock.days, clock.days + days
    if abs(after - round(after)) < 1e-6:  # three thirds of a day must make a whole one
        after = float(round(after))
    game.save(CLOCK, replace(clock, days=after))
    if doing != "explore":
        change_situation(game, meeting=None)
    passing = Passing(
        doing=doing,
        place=situation_of(game).place,
        turns=round(after * turns) - round(before * turns),
        days=int(after) - int(before),
    )
    for _, step in sorted(_STEPS.items()):
        step(game, passing)
    return passing


def present_moment(game: Game) -> str:
    """A mark that stays the same until the party moves on, or the day ends."""
    return msgspec.json.encode([today(game), where_now(game)]).decode()
