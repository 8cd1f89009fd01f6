"""How a group regards a party: as first rolled, then as blood, talk and favours move it, and time wears off.

It moves by whole rows of the reaction table, so that a referee's own table serves as well as ours.
"""

from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.calendar import CALENDAR
from bot.rules.encounters.approach import REACTION, Mood, Reaction
from bot.rules.limits import Count, Positive
from bot.rules.tables import Rulebook, TableSpec, figures

Stance = Literal["attacks", "hostile", "uncertain", "friendly"]


class TalkFigures(Struct, frozen=True):
    blood: Count
    favour: Count
    trip_days: Positive
    toll: Count
    least_price: Positive
    rooms_known: Positive
    hexes_known: Count


TALK_FIGURES = TableSpec("talk-figures", figures(TalkFigures))


class Parley(Struct, frozen=True, omit_defaults=True):
    """What has passed between a party and a group on one trip."""

    trip: Count = 0  # the party's homecomings so far
    day: Count = 0
    talked: bool = False
    gifted: bool = False
    told: bool = False  # their one true thing
    toll: Count = 0  # that they have named
    paid: bool = False
    ruled: bool = False  # the referee has said how they take it, so Talk rolls no dice


class Attitude(Struct, frozen=True, omit_defaults=True):
    """One group's memory of one party."""

    first: Reaction | None = None  # None if they were fought before any was rolled
    shift: int = 0  # rows, by talk and favours
    shifted_on: Count = 0
    blood: Count = 0  # killed or captured since then
    bled_on: Count = 0
    spoken: bool = False  # they have ever had words
    want: str = ""  # if their story's would not do
    parley: Parley = Parley()


def stances(book: Rulebook) -> list[Stance]:
    """What each row of the reaction table comes to.

    The worst of several hostile rows attacks, and the first of several others is uncertain.
    """
    moods = book[REACTION].results
    hostile = [row for row, mood in enumerate(moods) if mood.hostile]
    mild = [row for row, mood in enumerate(moods) if not mood.hostile]
    special: dict[int, Stance] = {hostile[0]: "attacks"} if hostile[1:] else {}
    special |= {mild[0]: "uncertain"} if mild[1:] else {}
    return [special.get(row, "hostile" if mood.hostile else "friendly") for row, mood in enumerate(moods)]


def middle_row(book: Rulebook) -> int:
    """The first row of the reaction table that is not hostile."""
    return next((row for row, mood in enumerate(book[REACTION].results) if not mood.hostile), 0)


def row_of(reaction: Reaction | None, book: Rulebook) -> int:
    """The row of the reaction table that a roll came to. With no roll, the middle one."""
    return book[REACTION].row_at(reaction.throw.total + reaction.modifier) if reaction else middle_row(book)


def row_now(attitude: Attitude, day: int, book: Rulebook) -> int:
    """The row that an attitude stands at on a day. Whatever has moved it wears off in a year."""
    row = row_of(attitude.first, book) + _left_of(attitude.shift, day - attitude.shifted_on, book)
    if attitude.blood:
        fall = max(0, row - middle_row(book)) + book[TALK_FIGURES].blood
        row -= _left_of(fall, day - attitude.bled_on, book)
    return max(0, min(row, len(book[REACTION].results) - 1))


def _left_of(rows: int, days: int, book: Rulebook) -> int:
    share = min(1, max(0, 1 - days / book[CALENDAR].days_a_year))
    return ceil(abs(rows) * share) * (1 if rows > 0 else -1)


def mood_now(attitude: Attitude, day: int, book: Rulebook) -> Mood:
    """The result of the reaction table that an attitude stands at on a day."""
    return book[REACTION].results[row_now(attitude, day, book)]


def stance_now(attitude: Attitude, day: int, book: Rulebook) -> Stance:
    """What an attitude comes to on a day."""
    return stances(book)[row_now(attitude, day, book)]


def moved_to(attitude: Attitude, row: int, day: int, book: Rulebook) -> Attitude:
    """An attitude that stands at a row from this day, whatever blood there has been."""
    row = max(0, min(row, len(book[REACTION].results) - 1))
    return replace(attitude, shift=row - row_of(attitude.first, book), shifted_on=day, blood=0, bled_on=0)


def after_blood(attitude: Attitude, count: int, day: int) -> Attitude:
    """An attitude once more of them are killed or captured. Less than none takes that back."""
    blood = max(0, attitude.blood + count)
    return replace(attitude, blood=blood, bled_on=0 if not blood else day if count > 0 else attitude.bled_on)


def after_favour(attitude: Attitude, day: int, book: Rulebook) -> Attitude:
    """An attitude once the party has done them a good turn."""
    return moved_to(attitude, row_now(attitude, day, book) + book[TALK_FIGURES].favour, day, book)


def on_trip(attitude: Attitude, trip: int, day: int, book: Rulebook) -> Attitude:
    """An attitude without what passed on an earlier trip, or so long ago that it counts as one."""
    parley = attitude.parley
    is_same = parley.trip == trip and day - parley.day < book[TALK_FIGURES].trip_days
    return attitude if is_same and parley != Parley() else replace(attitude, parley=Parley(trip, day))


def lets_by(attitude: Attitude, day: int, book: Rulebook) -> bool:
    """Whether they let the party pass: they have been paid, or have had words with it and are friendly."""
    if attitude.parley.paid and not attitude.blood:
        return True
    return attitude.spoken and stance_now(attitude, day, book) == "friendly"
