"""Passing time for the whole campaign, as one change."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.atlas import HEXES, LAIRS, SETTLEMENTS, grid_of, relation_between
from bot.play.lairs import roll_resident
from bot.play.party import Rested, RestedInFull
from bot.play.situation import AT_PEACE, Passing, as_time_passes, pass_time, today
from bot.play.status import status_section
from bot.play.world import news as world_news
from bot.rules import limits
from bot.rules.atlas.settlements import roll_castle
from bot.rules.calendar import CALENDAR, date_in_words
from bot.rules.lairs.lair import Lair
from bot.rules.world.lair_simulation import LairSimulation, SimulationContext
from bot.rules.world.news import WORLD_FIGURES, LairNews, LocalNews, News, NewsGroup
from bot.rules.world.realms import RealmSimulation

_HINT = "/world advance days:30"


class AdvanceWorld(Request, frozen=True):
    """Pass some days, from the world's date or the party's, whichever is earlier."""

    days: int


class CatchUpWorld(Request, frozen=True):
    """Bring the world up to the party's date."""


class WorldAdvanced(Secret, frozen=True, kw_only=True):
    days: int
    date: str
    date_moved: bool = False
    was_behind: int = 0  # if days were given, how many of them the party had already lived through
    onward_date: str = ""  # what the date would be had they been counted from the party's
    told: tuple[Public, ...] = ()  # by the clock
    behind: int  # days that the world has still to catch up
    news: News  # of these days alone
    tally: Counter[str]
    living_lairs: int


class WorldBehind(Secret, frozen=True):
    days: int


class WorldAhead(Secret, frozen=True):
    days: int


@status_section(40)
def _world_behind(game: Game) -> WorldBehind | None:
    behind = world_news.days_behind(game)
    return WorldBehind(behind) if behind >= game.book[CALENDAR].days_a_month else None


@action(referee=True, when=AT_PEACE, bulk=True)
def advance_world(game: Game, request: AdvanceWorld) -> Outcome:
    """Pass some days in the world, and move the party's date on by any that it has not lived through."""
    days = limits.within(request.days, 1, _most_days(game), "The number of days", hint=_HINT)
    was_behind = world_news.days_behind(game)
    passing = pass_time(game, days - was_behind, "wait") if days > was_behind else None
    outcome = passing.world if passing else _pass_days(game, days)
    told = tuple(passing.told) if passing else ()
    if outcome is None:  # another party has taken the world further than this one has come
        waited = Rested(days, date_in_words(today(game), game.book), told, skipped=True)
        return Outcome(
            secret=RestedInFull(waited, WorldAhead(world_news.world_day(game) - today(game))), reveal=waited
        )
    assert isinstance(outcome.secret, WorldAdvanced)
    onward = date_in_words(world_news.world_day(game) + was_behind, game.book)
    report = replace(
        outcome.secret, date_moved=bool(passing), was_behind=was_behind, onward_date=onward, told=told
    )
    return replace(outcome, secret=report)


@action(referee=True, when=anywhere, bulk=True)
def catch_up_world(game: Game, request: CatchUpWorld) -> Outcome:
    """Pass the days that the world is behind the party, up to the most for one call. The date stays."""
    if not world_news.days_behind(game):
        raise Refusal("The world has already caught up with the date. Give days to move both on.", hint=_HINT)
    return _pass_days(game, world_news.days_behind(game))


@as_time_passes(90)
def _bring_the_world_along(game: Game, passing: Passing) -> None:
    """Catch the world up when the party waits.

    On the road or underground the world is left behind, so that a move stays quick and can be rerolled.
    """
    if passing.doing == "wait" and world_news.days_behind(game):
        passing.world = _pass_days(game, world_news.days_behind(game))


def _most_days(game: Game) -> int:
    return limits.YEARS_A_CALL * game.book[CALENDAR].days_a_year


def _pass_days(game: Game, days: int) -> Outcome:
    start = world_news.world_day(game)
    end = start + min(days, _most_days(game))
    lairs = game.all(LAIRS.at())
    simulation = LairSimulation(game.all(HEXES.at()), lairs, _simulation_context(game))
    realms = RealmSimulation(world_news.realms_of(game), game.book, game.dice)
    local = _pass_months(game, simulation, realms, start, end)
    for lair in lairs:
        simulation.note_increase(lair, end)
    _save_lairs(game, lairs, simulation.lairs())
    world_news.save_realms(game, tuple(realms.by_name.values()))
    news = News.of(simulation.news, realms.news, local)
    game.save(world_news.NEWS, news.after(world_news.news_of(game)))
    game.save(world_news.WORLD_DATE, world_news.WorldDate(end))
    report = WorldAdvanced(
        days=end - start,
        date=date_in_words(end, game.book),
        behind=world_news.days_behind(game),
        news=news,
        tally=simulation.tally,
        living_lairs=sum(not lair.cleared for lair in simulation.lairs()),
    )
    return Outcome(secret=report, reveal=world_news.gazette_of(game, news))


def _pass_months(
    game: Game, simulation: LairSimulation, realms: RealmSimulation, start: int, end: int
) -> list[LocalNews]:
    """Run each month, season and spring between two days, and give the local news.

    Things happen on the calendar's own first days, wherever a call begins and ends.
    """
    calendar = game.book[CALENDAR]
    month, places, local = calendar.days_a_month, world_news.known_places(game), []
    for day in range(start - start % month + month, end + 1, month):
        game.progress(f"The world has reached {date_in_words(day, game.book)}")
        simulation.pass_month(day)
        if day % calendar.days_a_season == 0:
            realms.pass_season(day)
            simulation.pass_season(day)
        if day % calendar.days_a_year == 0:
            simulation.pass_spring(day)
            simulation.news += _fill_castles(game, day)
        if places:
            local.append(world_news.something_small(game, day, places, simulation.lairs_in))
    return local


def _simulation_context(game: Game) -> SimulationContext:
    def are_hostile(one: Lair, other: Lair) -> bool:
        mood = relation_between(game, one, other)
        return mood is not None and mood.hostile

    new_id = partial(game.new_id, "lair")
    return SimulationContext(
        game.book, game.dice, grid_of(game), are_hostile, partial(roll_resident, game), new_id
    )


def _fill_castles(game: Game, day: int) -> list[LairNews]:
    """Roll for a new master in each castle that has none, and give the news.

    A castle loses its master only to the party, so the party knows the place.
    """
    news = []
    for settlement in game.all(SETTLEMENTS.at()):
        old = settlement.castle
        if old and not old.has_master and game.dice.happens(game.book[WORLD_FIGURES].resettled):
            castle = roll_castle(game.book, game.dice, old.name)
            game.save(SETTLEMENTS, replace(settlement, castle=castle))
            news.append(LairNews(day, "new master", NewsGroup(castle.master, 1, settlement.at), known=True))
    return news


def _save_lairs(game: Game, before: Sequence[Lair], after: Sequence[Lair]) -> None:
    gone = {lair.id: lair for lair in before}
    for lair in after:
        if gone.pop(lair.id, None) is not lair:
            game.save(LAIRS, lair)
    for lair in gone.values():
        game.delete(LAIRS.at(lair.at, lair.id))
