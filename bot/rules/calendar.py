"""The game's date. A campaign begins on day 0, the first of spring in year 1."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.tables import Rulebook, TableSpec, figures

SEASONS = ("spring", "summer", "autumn", "winter")


class Calendar(Struct, frozen=True):
    days_a_month: Annotated[int, Meta(ge=7, le=100)]
    months_a_season: Annotated[int, Meta(ge=1, le=6)]
    turns_a_day: Annotated[int, Meta(ge=1)]
    rounds_a_turn: Annotated[int, Meta(ge=1)] = 10

    @property
    def rounds_a_day(self) -> int:
        """How many rounds of a fight make a day."""
        return self.rounds_a_turn * self.turns_a_day

    @property
    def days_a_season(self) -> int:
        """The length of a season, in days."""
        return self.days_a_month * self.months_a_season

    @property
    def days_a_year(self) -> int:
        """The length of the four seasons together, in days."""
        return self.days_a_season * len(SEASONS)


WEEK = 7  # days
CALENDAR = TableSpec("calendar", figures(Calendar))


def date_in_words(day: float, book: Rulebook) -> str:
    """A day of the campaign as a date, such as "day 12 of spring, year 1"."""
    year, day_of_year = divmod(int(day), book[CALENDAR].days_a_year)
    season, day_of_season = divmod(day_of_year, book[CALENDAR].days_a_season)
    return f"day {day_of_season + 1} of {SEASONS[season]}, year {year + 1}"


def time_ago(days: int, book: Rulebook) -> str:
    """So many days back, as someone would say it: "yesterday", "5 days ago" or "last month"."""
    if months := days // book[CALENDAR].days_a_month:
        return "last month" if months == 1 else f"{months} months ago"
    return {0: "today", 1: "yesterday"}.get(days, f"{days} days ago")
