"""A job from being taken to being paid. The world itself says when it is done."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Where, action, anywhere
from bot.engine.hooks import before_commit, notice
from bot.play import atlas, situation
from bot.play.creatures import edition_of
from bot.play.dungeon import room_origin
from bot.play.encounters import ApproachLair
from bot.play.fight import fight_just_over
from bot.play.lairs import lair_origin
from bot.play.party import has_just_gained, haul_of, save_haul
from bot.play.status import status_section
from bot.play.travel import ROAD, Travel, can_travel
from bot.play.world import leads
from bot.play.world.offers import is_on_offer, way_from
from bot.play.world.records import (
    TOWNS,
    UNDERTAKEN,
    JobMark,
    Town,
    Undertaken,
    keep_undertaken,
    undertaken_by,
)
from bot.rules import Coord
from bot.rules.atlas.settlements import Settlement
from bot.rules.calendar import WEEK, date_in_words
from bot.rules.dungeon.walking import Threat, weapons_needed
from bot.rules.foes import Origin
from bot.rules.party.haul import Haul
from bot.rules.words import in_a_sentence
from bot.rules.world.jobs import Job, Lead, Task

_MOST_LAIRS = 5  # that one deed can change


class JobSeen(Struct, frozen=True, kw_only=True):
    """A job as its patron tells it."""

    mark: JobMark
    task: Task
    who: str
    sought: str
    place: str  # a dungeon's or a site's name
    level: int
    where: str
    patron: str
    reward: int
    due: str
    state: Literal["offered", "taken", "done", "late"]
    is_pressing: bool = False  # its last day is within the week
    is_unfinished: bool = False  # the party has just beaten some of those whom it is against
    danger: Threat = ""
    needs: str = ""  # silver or magic, to hurt them
    pitch: str = ""
    fared: str = ""


class Destination(Struct, frozen=True):
    """A lair or a dungeon that a move leads to."""

    lead: Lead
    what: str  # such as "7 trolls", or for players "trolls"
    threat: Threat = ""


class JobEnded(Public, frozen=True):
    job: JobSeen
    how: Literal["paid", "forestalled", "late", "void"]


class JobsInHand(Public, frozen=True):
    jobs: tuple[JobSeen, ...]
    moves: situation.Moves = ()


class JobDone(Secret, frozen=True):
    jobs: tuple[JobSeen, ...]


class MarkJob(Request, frozen=True):
    """The referee's word that a job is done, or is dropped."""

    mark: JobMark
    done: bool


class JobMarked(Public, frozen=True):
    job: JobSeen
    done: bool
    welcome: tuple[Public, ...]


def job_as_seen(game: Game, town: Coord, job: Job) -> JobSeen:
    """A job's terms, and how far the party has got with it.

    It says nothing of how things stand at its place.
    """
    mark, own, lead = JobMark(town, job.id), undertaken_by(game), job.lead
    return JobSeen(
        mark=mark,
        task=lead.about,
        who=job.who,
        sought=job.sought,
        place=in_a_sentence(lead.dungeon),
        level=lead.level,
        where=way_from(game, town, lead),
        patron=job.patron,
        reward=job.reward,
        due=date_in_words(job.last_day, game.book),
        state="done" if mark in own.done else "taken" if mark in own.taken else "offered",
    )


def job_as_offered(game: Game, town: Coord, job: Job) -> JobSeen:
    """A job in its patron's words, with its danger to the party as things are now."""
    groups = (group for fight in leads.fights_at(game, job.lead) for group in fight)
    needs, danger = weapons_needed(groups, edition_of(game), game.book), leads.danger_of(game, job.lead)
    return replace(job_as_seen(game, town, job), danger=danger, needs=needs, pitch=job.pitch, fared=job.fared)


def on_the_board(game: Game, town: Town) -> list[Job]:
    """The jobs that the party could take in a town, with any that it has done and not been paid for."""
    done = undertaken_by(game).done
    return [
        job
        for job in town.jobs
        if is_on_offer(game, job) or (JobMark(town.at, job.id) in done and not job.closed)
    ]


def _taken(game: Game) -> Iterator[tuple[Town, Job]]:
    for mark in undertaken_by(game).taken:
        if (town := game.get(TOWNS.at(mark.town))) and (job := town.job(mark.number)):
            yield town, job


def jobs_in_hand(game: Game) -> tuple[JobSeen, ...]:
    """The jobs that the party has taken, and has not heard the last of."""
    return tuple(_as_in_hand(game, town, job) for town, job in _taken(game))


def _as_in_hand(game: Game, town: Town, job: Job) -> JobSeen:
    seen, days_left = job_as_seen(game, town.at, job), job.last_day - situation.today(game)
    if seen.state == "done" or days_left < 0:
        return seen if seen.state == "done" else replace(seen, state="late")
    fight = fight_just_over(game) if situation.party_of(game).at == job.lead.at else None
    is_won = fight and not (fight.was_fled or fight.was_lost)
    is_theirs = fight and any(each.creature.many == job.who and not each.description for each in fight.seen)
    return replace(seen, is_pressing=days_left < WEEK, is_unfinished=bool(is_won and is_theirs))


@before_commit
def follow_jobs(game: Game) -> None:
    """Note any job that this action has done, or by a correction has undone again."""
    places = (
        [
            Where("jobs[].lead.lair", int(path.rpartition("/")[2]))
            for path in game.overwritten(atlas.LAIRS)[:_MOST_LAIRS]
        ]
        if has_just_gained(game)
        else []
    )
    if (
        game.has_written_under(atlas.ROOMS)
        and not game.awaits_party
        and (visit := situation.situation_of(game).visit)
    ):
        places.append(Where("jobs[].lead.dungeon", visit.dungeon))
    for place in places:
        for town in game.search(TOWNS.at(), place).values():
            for job in (
                each
                for each in town.jobs
                if place.value in each.lead.place and not (each.closed or each.ruled)
            ):
                _follow(game, town.at, job)


def _follow(game: Game, town: Coord, job: Job) -> None:
    """Clearing and fetching are the party's only if it has just won or taken something."""
    is_achieved, day = leads.progress_of(game, job) == "achieved", situation.today(game)
    is_own_work = job.lead.about in ("dungeon", "prisoners") or has_just_gained(game)
    if is_achieved and is_own_work and job.done_on is None and (day <= job.last_day or not job.last_day):
        _note_done(game, town, replace(job, done_on=day))
        _free_the_captive(game, job)
    elif not is_achieved and job.done_on == day and JobMark(town, job.id) in undertaken_by(game).done:
        _note_done(game, town, replace(job, done_on=None))


def _note_done(game: Game, at: Coord, job: Job) -> None:
    town, own, mark = game.get(TOWNS.at(at)), undertaken_by(game), JobMark(at, job.id)
    assert town
    game.save(TOWNS, town.with_job(job))
    others = tuple(each for each in own.done if each != mark)
    keep_undertaken(game, replace(own, done=others if job.done_on is None else (*others, mark)))


def _free_the_captive(game: Game, job: Job) -> None:
    held = (
        atlas.rooms_on(game, situation.Floor(job.lead.dungeon, 1))
        if job.lead.dungeon and job.lead.about == "prisoners"
        else ()
    )
    for room in (each for each in held if each.captive):
        game.save(atlas.ROOMS, replace(room, captive=""))


def let_captive_go(game: Game, holder: Origin | None) -> str:
    """Have creatures hand over whomever the party was sent to free from their room or lair, and name them."""
    for town, job in _taken(game):
        if not (holder and job.lead.about == "prisoners" and is_on_offer(game, job)):
            continue
        lair, site = leads.lair_of(game, job.lead), situation.Floor(job.lead.dungeon, 1)
        cells = (
            [] if lair else [room_origin(each, None) for each in atlas.rooms_on(game, site) if each.captive]
        )
        if lair and lair_origin(lair).path[:2] == holder.path[:2]:
            game.save(atlas.LAIRS, replace(lair, prisoners=0))
        elif not any(each.path[:3] == holder.path[:3] for each in cells):
            continue
        _note_done(game, town.at, replace(job, done_on=situation.today(game), ruled=True))
        _free_the_captive(game, job)
        return job.sought or "the prisoners"
    return ""


@notice
def _just_done(game: Game) -> JobDone | None:
    if not game.has_written(UNDERTAKEN.at()):
        return None
    before = (game.was(UNDERTAKEN.at()) or Undertaken()).done
    done = tuple(each for each in jobs_in_hand(game) if each.state == "done" and each.mark not in before)
    return JobDone(done) if done else None


@situation.WELCOMES.at(10)
def settle_jobs(game: Game, at: Coord) -> Iterator[JobEnded]:
    """Pay for the jobs that the party took in a town and has done, and tell it of any that are over."""
    for town, job in [each for each in _taken(game) if each[0].at == at]:
        seen = job_as_seen(game, at, job)
        if seen.state == "done" and not job.closed:
            _pay(game, job)
            game.save(TOWNS, (game.get(TOWNS.at(at)) or town).with_job(replace(job, closed=True)))
            yield JobEnded(seen, "paid")
        elif not is_on_offer(game, job):
            is_late = situation.today(game) > job.last_day and not job.closed
            yield JobEnded(seen, "forestalled" if job.done_on is not None else "late" if is_late else "void")
        else:
            continue
        keep_undertaken(game, undertaken_by(game).without(seen.mark))


def _pay(game: Game, job: Job) -> None:
    """Put a reward in the haul, and hand over what was fetched if the haul has it."""
    haul = haul_of(game)
    thing = next(
        (each for each in haul.all_things if job.lead.about == "hoard" and each.name == job.sought), None
    )
    save_haul(game, (haul.without(thing, 1) if thing else haul) + Haul(job.reward))


@action(referee=True, when=anywhere)
def mark_job(game: Game, request: MarkJob) -> Outcome:
    """Have a job count as done by this party, whatever the world says, or take it off the board."""
    town, own = game.get(TOWNS.at(request.mark.town)), undertaken_by(game)
    job = town.job(request.mark.number) if town else None
    if town is None or job is None or job.closed or (request.done and request.mark in own.done):
        raise Refusal("That job is over already. Nothing has changed.", hint="/status")
    seen = job_as_seen(game, town.at, job)
    if request.done:
        keep_undertaken(game, own.merged(Undertaken((request.mark,))))
        _note_done(game, town.at, replace(job, done_on=situation.today(game), ruled=True))
    else:
        game.save(TOWNS, town.with_job(replace(job, closed=True)))
        keep_undertaken(game, own.without(request.mark))
    marked = JobMarked(seen, request.done, situation.welcome_here(game) if request.done else ())
    return Outcome(secret=marked, reveal=marked, witnessed=request.done or request.mark in own.taken)


def rulings_on(game: Game, town: Coord, job: Job) -> Iterator[situation.Move]:
    """The referee's moves that end a job."""
    seen = job_as_seen(game, town, job)
    yield from (
        situation.Move(MarkJob(seen.mark, done), seen)
        for done in (True, False)
        if not (done and seen.state == "done")
    )


def way_to(game: Game, at: Coord, job: Job, *, taken: bool) -> Iterator[situation.Move]:
    """The one move from a hex to a job's place. Until the job is taken, it is the referee's."""
    lead, lair = job.lead, leads.lair_of(game, job.lead)
    told = Destination(lead, job.who if lead.lair else in_a_sentence(lead.dungeon))
    truth = Destination(lead, atlas.kind_of(game, lair).counted(lair.population)) if lair else told
    if lead.at == at and lair and not taken:
        yield situation.Move(ApproachLair(f"{at}/{lead.lair}"), truth, ruling=True)
    elif lead.at != situation.party_of(game).reckoned and can_travel(game, str(lead.at)):
        way = Travel(str(lead.at), start=at, seeking=lead.lair)
        yield situation.Move(way, truth, urgent=taken, ruling=not taken, known_as=told)


IN_HAND = situation.MoveSet("jobs", lambda game: list(_taken(game)) or None)


@IN_HAND.source(10)
def _rulings(game: Game, taken: list[tuple[Town, Job]]) -> Iterator[situation.Move]:
    return (move for town, job in taken if not job.closed for move in rulings_on(game, town.at, job))


@ROAD.source(5)
def _there_and_back(game: Game, at: Coord) -> Iterator[situation.Move]:
    """The way to each job in hand, or once it is done the way back to its patron."""
    done = undertaken_by(game).done
    for town, job in _taken(game):
        if JobMark(town.at, job.id) not in done:
            yield from way_to(game, at, job, taken=True) if situation.today(game) <= job.last_day else ()
        elif town.at != situation.party_of(game).reckoned and can_travel(game, str(town.at)):
            home = game.get(atlas.SETTLEMENTS.at(town.at))
            known = Settlement(at=town.at, kind="town", name=home.name if home else "")
            yield situation.Move(Travel(str(town.at), start=at), known, urgent=True, known_as=known)


@status_section(36, on_card=True)
def _in_hand(game: Game) -> JobsInHand | None:
    """The party's jobs. That one is done is no news to players until it has been revealed."""
    jobs = jobs_in_hand(game)
    if game.sees_secrets:
        return JobsInHand(jobs, moves) if (moves := IN_HAND.now(game)) else None
    return (
        JobsInHand(
            jobs
            if game.reveals_at_once
            else tuple(replace(each, state="taken") if each.state == "done" else each for each in jobs)
        )
        if jobs
        else None
    )
