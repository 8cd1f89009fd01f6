"""Passing time for the whole campaign, as one change."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action
from bot.play.atlas.documents import HEXES, LAIRS, SETTLEMENTS, grid_of, pass_time, today
from bot.play.atlas.neighbours import relation_between
from bot.play.lairs.founding import roll_resident
from bot.play.status import status_section
from bot.play.world.news import (
    NEWS,
    WORLD_DATE,
    WorldDate,
    days_behind,
    gazette_of,
    known_places,
    news_of,
    something_small,
    world_day,
)
from bot.play.world.realms import realms_of, save_realms
from bot.rules import limits
from bot.rules.atlas.settlements import roll_castle
from bot.rules.calendar import CALENDAR, date_in_words
from bot.rules.lairs.lair import Lair
from bot.rules.world.lair_simulation import LairSimulation, SimulationContext
from bot.rules.world.news import LairNews, LocalNews, News, NewsGroup
from bot.rules.world.realms import RealmSimulation
from bot.rules.world.tables import WORLD_FIGURES

_HINT = "/world advance days:30"


class AdvanceWorld(Request, frozen=True):
    days: int | None = None


class WorldAdvanced(Secret, frozen=True, kw_only=True):
    days: int
    date: str
    date_moved: bool
    was_behind: int  # if days were given, how many of them the party had already lived through
    onward_date: str  # what the date would be had they been counted from the party's
    behind: int  # days that the world has still to catch up
    news: News  # of these days alone
    tally: Counter[str]
    living_lairs: int


class WorldBehind(Secret, frozen=True):
    days: int


@status_section(40)
def _world_behind(game: Game) -> WorldBehind | None:
    behind = days_behind(game)
    return WorldBehind(behind) if behind >= game.book[CALENDAR].days_a_month else None


@action(referee=True, bulk=True)
def advance_world(game: Game, request: AdvanceWorld) -> Outcome:
    start = world_day(game)
    end = start + _days_to_pass(game, request)
    was_behind = days_behind(game) if request.days else 0
    lairs = game.all(LAIRS.at())
    simulation = LairSimulation(game.all(HEXES.at()), lairs, _simulation_context(game))
    realms = RealmSimulation(realms_of(game), game.book, game.dice)
    local = _pass_months(game, simulation, realms, start, end)
    for lair in lairs:
        simulation.note_increase(lair, end)
    _save_lairs(game, lairs, simulation.lairs())
    save_realms(game, tuple(realms.by_name.values()))
    news = News.of(simulation.news, realms.news, local)
    game.save(NEWS, news.after(news_of(game)))
    game.save(WORLD_DATE, WorldDate(end))
    if date_moved := end > today(game):
        pass_time(game, end - today(game))
    report = WorldAdvanced(
        days=end - start,
        date=date_in_words(end, game.book),
        date_moved=date_moved,
        was_behind=was_behind,
        onward_date=date_in_words(end + was_behind, game.book),
        behind=days_behind(game),
        news=news,
        tally=simulation.tally,
        living_lairs=sum(not lair.cleared for lair in simulation.lairs()),
    )
    return Outcome(secret=report, reveal=gazette_of(game, news, end))


def _days_to_pass(game: Game, request: AdvanceWorld) -> int:
    most = limits.YEARS_A_CALL * game.book[CALENDAR].days_a_year
    if request.days is not None:
        return limits.within(request.days, 1, most, "The number of days", hint=_HINT)
    if not days_behind(game):
        raise Refusal("The world has already caught up with the date. Give days to move both on.", hint=_HINT)
    return min(days_behind(game), most)


def _pass_months(
    game: Game, simulation: LairSimulation, realms: RealmSimulation, start: int, end: int
) -> list[LocalNews]:
    """Things happen on the calendar's own first days, wherever a call begins and ends."""
    calendar = game.book[CALENDAR]
    month, places, local = calendar.days_a_month, known_places(game), []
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
            local.append(something_small(game, day, places, simulation.lairs_in))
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
    """A castle loses its master only to the party, so the party knows the place."""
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
