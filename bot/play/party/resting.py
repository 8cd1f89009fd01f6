"""Waiting for some days, in town or to catch up with another party."""

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Several, action
from bot.play import situation
from bot.play.party.fallen import check_nobody_down
from bot.play.party.players import own_character
from bot.rules.calendar import date_in_words


class Rest(Request, frozen=True):
    """Wait until a day, and bring the world up to it."""

    since: int
    until: int
    quietly: bool = False  # to skip ahead, which the referee announces or not


class Rested(Public, frozen=True):
    days: int
    date: str
    told: tuple[Public, ...]
    skipped: bool


class RestedInFull(Secret, frozen=True):
    rested: Rested
    world: Public | Secret | None


@action(referee=False, when=situation.AT_PEACE, bulk=True, queues=False)
def rest(game: Game, request: Rest) -> Outcome:
    """Pass the days until a date, unless the date has moved since that was offered.

    In a town, anyone with a character may ask. What the world did meanwhile is for a referee alone.
    """
    if not game.is_referee:
        situation.IN_TOWN(game, request)
        own_character(game)
    if not request.quietly:
        check_nobody_down(game, request)
    if situation.today(game) != request.since:
        raise Refusal("The date has moved since then. Nothing has changed.", hint="/world advance days:7")
    passing = situation.pass_time(game, request.until - situation.days_passed(game), "wait")
    rested = Rested(
        passing.days, date_in_words(request.until, game.book), tuple(passing.told), request.quietly
    )
    world = passing.world.secret if passing.world else None
    if request.quietly:
        return Outcome(secret=RestedInFull(rested, world), reveal=rested)
    news = passing.world.reveal if passing.world and game.reveals_at_once else None
    return Outcome(
        public=Several((rested, news)) if news else rested,
        secret=world if game.referees else None,
        referees_undo=True,
    )
