"""A town's jobs and its news, as the players come by them."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Several, action
from bot.play import atlas, world
from bot.play.dungeon import roll_level
from bot.play.party import check_is_in_party
from bot.play.situation import ERRANDS, IN_TOWN, Errand, Floor, Move, Moves, welcome_in
from bot.play.town.inn import INN
from bot.play.town.market import town_here
from bot.play.world import JobMark, JobSeen


class OpenJobs(Errand, frozen=True, kw_only=True):
    number: int = 0  # of the job to read. With none, the first that is not taken


class TakeJob(Request, frozen=True):
    mark: JobMark


class HearNews(Errand, frozen=True, kw_only=True):
    """Listen to what folk are saying."""


class JobShown(Public, frozen=True):
    job: JobSeen
    moves: Moves


class JobTaken(Public, frozen=True):
    job: JobSeen
    by: str


@ERRANDS.source(5)
def _jobs(game: Game, _: object) -> list[Move]:
    """Jobs, in a real settlement. Where the referee reveals by hand, only once they have told of it."""
    here = town_here(game)
    town = game.get(world.TOWNS.at(here.settlement.at)) if here.is_on_the_map else None
    is_open = here.is_on_the_map and (game.reveals_at_once or (town and town.told))
    return [Move(OpenJobs(), urgent=True)] if is_open else []


@INN.source(15)
def _news(game: Game, _: object) -> list[Move]:
    return [Move(HearNews(), urgent=True)] if game.reveals_at_once else []


@action(referee=False, when=IN_TOWN, bulk=True, queues=False)
def open_jobs(game: Game, request: OpenJobs) -> Outcome:
    """Show the caller one of the town's jobs, and the way to the others.

    Any that are over are settled first.
    """
    if not _jobs(game, True):
        raise Refusal("Nobody here has spoken of any work. Nothing has changed.", hint="/status")
    at = town_here(game).settlement.at
    if welcome := welcome_in(game, at):
        return Outcome(public=Several(welcome), referees_undo=True)
    jobs = [
        world.job_as_offered(game, at, job) for job in world.on_the_board(game, world.open_town(game, at))
    ]
    if not jobs:
        raise Refusal("Nobody here has any work for the party just now.")
    shown = min(
        jobs,
        key=lambda each: (
            each.mark.number != request.number,
            each.state != "done",
            each.state == "taken",
            bool(each.danger),
        ),
    )
    moves = [] if shown.state == "taken" else [Move(TakeJob(shown.mark))]
    moves += (Move(OpenJobs(number=each.mark.number), each) for each in jobs if each is not shown)
    return Outcome(public=JobShown(shown, tuple(moves)), aside=True, referees_undo=True)


@action(referee=False, when=IN_TOWN, bulk=True, queues=False)
def take_job(game: Game, request: TakeJob) -> Outcome:
    """Take on a job for the party, and put its place on the players' map.

    One done already is paid at once.
    """
    check_is_in_party(game)
    mark, own = request.mark, world.undertaken_by(game)
    town = game.get(world.TOWNS.at(mark.town)) if town_here(game).settlement.at == mark.town else None
    job = (
        next((each for each in world.on_the_board(game, town) if each.id == mark.number), None)
        if town
        else None
    )
    if job is None or mark in own.taken:
        problem = "The party has taken that job already" if job else "That job is not on offer here now"
        raise Refusal(f"{problem}. Nothing has changed.", hint="/status")
    world.keep_undertaken(game, replace(own, taken=(*own.taken, mark)))
    if mark in own.done:
        return Outcome(public=Several(welcome_in(game, mark.town)), referees_undo=True)
    dungeon, lair = world.dungeon_of(game, job.lead), world.lair_of(game, job.lead)
    if dungeon and dungeon.site and not atlas.rooms_on(game, Floor(dungeon.name, 1), 1):
        roll_level(game, Floor(dungeon.name, 1))
    if place := lair or dungeon:
        atlas.put_on_map(game, place)
    return Outcome(
        public=JobTaken(world.job_as_offered(game, mark.town, job), game.caller.name), referees_undo=True
    )


@action(referee=False, when=IN_TOWN, view=True)
def hear_news(game: Game, request: HearNews) -> Outcome:
    """Tell the caller the latest news of places that the party knows."""
    if not (game.reveals_at_once and (gazette := world.gazette_of(game, world.news_of(game)))):
        raise Refusal("There is no news yet. Some comes each month.")
    return Outcome(public=gazette, aside=True)
