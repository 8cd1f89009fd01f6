"""Stopping in a settlement: its inn and people, its season and its jobs, and who is for hire there."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play import atlas, situation
from bot.play.party import find_listed
from bot.play.travel import ROAD
from bot.play.world import jobs
from bot.play.world.leads import danger_of, dungeon_of, fights_at
from bot.play.world.masters import master_over
from bot.play.world.offers import with_jobs_renewed
from bot.play.world.records import TOWNS, JobMark, Town, undertaken_by
from bot.rules import Coord, either
from bot.rules.atlas.settlements import Settlement
from bot.rules.calendar import CALENDAR, SEASONS
from bot.rules.colour import towns
from bot.rules.colour.stories import roll_name
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.world.jobs import Job


class VisitTown(Request, frozen=True):
    at: Coord
    posted: bool = False  # the players have just been told of it


class RevealTown(Request, frozen=True):
    """What Reveal does for a settlement: it tells the jobs that hold now, and maps their dungeons."""

    at: Coord


class ForHire(Struct, frozen=True):
    """An applicant, without their morale."""

    name: str
    calling: str
    trait: str
    wage: int


class TownSeen(Public, frozen=True):
    at: Coord
    place: str
    life: towns.TownLife
    trouble: str  # that a dungeon's master makes
    jobs: tuple[jobs.JobSeen, ...]
    for_hire: tuple[ForHire, ...]
    moves: situation.Moves  # the players'


class TownInFull(Secret, frozen=True):
    seen: TownSeen
    truths: tuple[jobs.Destination, ...]
    posted: bool
    moves: situation.Moves


TOWN = situation.MoveSet("town", lambda game: game.get(TOWNS.at(at)) if (at := ROAD.present(game)) else None)


@ROAD.source(30)
def _visit(game: Game, at: Coord) -> list[situation.Move]:
    is_new = situation.journey_of(game).last_stop != at
    return [situation.Move(VisitTown(at), urgent=is_new)] if game.get(atlas.SETTLEMENTS.at(at)) else []


@TOWN.source(10)
def _jobs_not_taken(game: Game, town: Town) -> Iterator[situation.Move]:
    """For the referee: the way to each job that the party has not taken, and the rulings that end it."""
    taken = undertaken_by(game).taken
    for job in (each for each in jobs.on_the_board(game, town) if JobMark(town.at, each.id) not in taken):
        yield from (*jobs.way_to(game, town.at, job, taken=False), *jobs.rulings_on(game, town.at, job))


@action(referee=True, party=True, when=anywhere, bulk=True, queues=False)
def visit_town(game: Game, request: VisitTown) -> Outcome:
    """Show the referee a settlement and where its jobs really lead, with its moves if the party is there."""
    town = open_town(game, request.at)
    seen, is_here = _seen(game, town), ROAD.present(game) == town.at
    truths = tuple(_really_there(game, job) for job in jobs.on_the_board(game, town))
    in_full = TownInFull(
        seen,
        truths,
        request.posted,
        (*TOWN.now(game), *jobs.IN_HAND.now(game), *ROAD.now(game)) if is_here else (),
    )
    if request.posted:
        return Outcome(secret=in_full)
    return Outcome(secret=in_full, reveal=seen, on_reveal=RevealTown(town.at), witnessed=is_here)


@action(referee=True, when=anywhere)
def reveal_town(game: Game, request: RevealTown) -> Outcome:
    """Post a settlement as it is now, and not as it was when the referee looked."""
    return Outcome(public=tell_of_town(game, request.at))


def tell_of_town(game: Game, at: Coord) -> TownSeen:
    """A settlement as the players see it. Its jobs' dungeons go on their map, unless they are lost."""
    town = game.save(TOWNS, replace(open_town(game, at), told=True))
    for job in () if situation.party_of(game).believed else jobs.on_the_board(game, town):
        if dungeon := dungeon_of(game, job.lead):
            atlas.put_on_map(game, dungeon)
    return _seen(game, town)


def _settlement(game: Game, at: Coord) -> Settlement:
    if settlement := game.get(atlas.SETTLEMENTS.at(at)):
        return settlement
    raise Refusal(f"Nobody lives in hex {at} now.", hint=f"/hex set hex:{at} place:village")


def applicants_in(game: Game, settlement: Settlement) -> list[towns.Applicant]:
    """Those who are for hire in a settlement this month, and are on no roster."""
    applicants = towns.applicants_at(
        settlement, situation.today(game) // game.book[CALENDAR].days_a_month, game.book
    )
    return [each for each in applicants if not find_listed(game, each.character.name)]


def for_hire_of(applicant: towns.Applicant) -> ForHire:
    """An applicant as players know them."""
    return ForHire(applicant.character.name, applicant.calling, applicant.trait, applicant.wage)


def open_town(game: Game, at: Coord) -> Town:
    """Bring a settlement up to the party's date: its season, its people's affairs and its jobs."""
    settlement, season = _settlement(game, at), situation.today(game) // game.book[CALENDAR].days_a_season
    if situation.party_of(game).at == at:
        situation.forget_heading(game)
        journey = situation.journey_of(game)
        game.save(situation.JOURNEY, replace(journey, home=journey.home or at, last_stop=at))
    town = game.get(TOWNS.at(at)) or Town(at, _roll_life(game, settlement, season))
    if town.life.season < season:
        town = replace(
            town, life=replace(town.life, people=_roll_people(game, settlement), season=season, bustle="")
        )
    if not town.life.bustle and (
        rows := game.book[towns.TOWN_SEASONS].get(name := SEASONS[season % len(SEASONS)])
    ):
        town = replace(town, life=replace(town.life, bustle=atlas.next_row(game, f"town-{name}", rows).line))
    return game.save(TOWNS, with_jobs_renewed(game, town))


def _roll_life(game: Game, settlement: Settlement, season: int) -> towns.TownLife:
    people, book = _roll_people(game, settlement), game.book
    sight, inn = (
        atlas.next_row(game, "sights", book[towns.TOWN_SIGHTS]),
        atlas.next_row(game, "inns", book[towns.INNS]),
    )
    return towns.TownLife(sight, inn, people, season)


def _roll_people(game: Game, settlement: Settlement) -> tuple[str, ...]:
    book, dice = game.book, atlas.colour_dice(game, settlement.at)
    folk = [
        atlas.next_row(game, "townsfolk", book[towns.TOWNSFOLK])
        for _ in range(2 if towns.is_large(settlement) else 1)
    ]
    return tuple(f"{roll_name(book, dice)}, {row.trade}, {row.matter}" for row in folk)


def _really_there(game: Game, job: Job) -> jobs.Destination:
    counts = Counter[str]()
    for group in (group for fight in fights_at(game, job.lead) for group in fight):
        counts[group.creature] += group.count
    who = either([count_in_words(name, count, game.bestiary) for name, count in counts.items()], "and")
    return jobs.Destination(job.lead, who or job.lead.dungeon, danger_of(game, job.lead))


def _seen(game: Game, town: Town) -> TownSeen:
    settlement = _settlement(game, town.at)
    for_hire = tuple(map(for_hire_of, applicants_in(game, settlement)))
    errands = situation.ERRANDS.now(game) if town.at == situation.party_of(game).reckoned else ()
    return TownSeen(
        town.at,
        settlement.in_words,
        replace(town.life, sight=town.relief or town.life.sight),
        master.row.trouble if (master := master_over(game, town)) else "",
        tuple(jobs.job_as_offered(game, town.at, job) for job in jobs.on_the_board(game, town)),
        for_hire,
        errands,
    )
