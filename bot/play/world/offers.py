"""Keeping a town's jobs on offer: two that suit the party that asks, and one that may be anything."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game
from bot.play import atlas
from bot.play.lairs import fill_hex, prisoners_of
from bot.play.situation import Floor, today
from bot.play.travel import can_be_walked
from bot.play.world import leads
from bot.play.world.records import UNDERTAKEN, Town
from bot.play.world.sites import lead_to_a_site
from bot.rules import Coord, Dice, steady_dice
from bot.rules.colour.country import COLOUR_FIGURES
from bot.rules.colour.stories import roll_name
from bot.rules.dungeon.sites import creatures_for
from bot.rules.tables import filled_in
from bot.rules.words import in_a_sentence, sentence
from bot.rules.world.jobs import (
    JOB_FIGURES,
    JOB_THINGS,
    LAST_PARTY,
    Job,
    Lead,
    last_day_for,
    pitches_for,
    reward_for,
)


def is_on_offer(game: Game, job: Job) -> bool:
    """Whether a job can still be done by this party, on its date."""
    is_in_time = not job.last_day or today(game) <= job.last_day
    return not job.closed and job.done_on is None and is_in_time and leads.progress_of(game, job) == "to do"


def with_jobs_renewed(game: Game, town: Town) -> Town:
    """A town with new jobs for any that are over, and enough that suit the party. One that is taken stays."""
    rules, parties = game.book[JOB_FIGURES], game.of_every_party(UNDERTAKEN.at()).values()
    taken = {mark.number for each in parties for mark in each.taken if mark.town == town.at}
    offered = [
        _brought_up_to_date(game, town.at, job, job.id in taken)
        for job in town.jobs
        if is_on_offer(game, job)
    ]
    suitable = [job for job in offered if not leads.danger_of(game, job.lead)]
    spare = [job for job in offered if not (job in suitable or job.id in taken or job.firm)]
    too_many = max(0, len(offered) - len(suitable) - max(0, rules.jobs - rules.suitable))
    offered = [job for job in offered if job not in spare[::-1][:too_many]]
    over = [
        job
        for job in town.jobs
        if not is_on_offer(game, job) and (job.id in taken or _may_be_claimed(game, job))
    ]
    town = replace(town, jobs=(*over, *offered))
    if len(suitable) >= rules.suitable and len(offered) >= rules.jobs:
        return town
    _roll_the_neighbourhood(game, town.at)
    near = leads.leads_near(game, town.at)
    for _ in range(rules.suitable - len(suitable)):
        offered += [new] if (new := _new_job(game, town, near, must_suit=True)) else []
        town = town.with_job(new) if new else town
    for _ in range(rules.jobs - len(offered)):
        town = town.with_job(new) if (new := _new_job(game, town, near, must_suit=False)) else town
    return town


def _may_be_claimed(game: Game, job: Job) -> bool:
    return job.done_on is not None and not job.closed and today(game) <= job.last_day


def _brought_up_to_date(game: Game, town: Coord, job: Job, is_taken: bool) -> Job:
    """A job with its terms set, if it has none.

    A site that is yet to be rolled is fitted to the party, though its patron never offers less than before.
    """
    dungeon, strength = leads.dungeon_of(game, job.lead), leads.strength_of_party(game)
    if dungeon and (site := dungeon.site) and site.strength != strength and not is_taken:
        could_hold = site.creature in (row.creature for row in creatures_for(strength, game.book))
        if (could_hold or strength < site.strength) and not atlas.rooms_on(game, Floor(dungeon.name, 1), 1):
            game.save(atlas.DUNGEONS, replace(dungeon, site=replace(site, strength=strength)))
            return replace(job, reward=max(job.reward, _reward(game, town, job.lead, steady_dice(job))))
    return job if job.last_day else _with_terms(game, town, job, steady_dice(job))


def _roll_the_neighbourhood(game: Game, town: Coord) -> None:
    """Give the hexes next to a town their ground and their lairs, if they have none yet."""
    around = list(atlas.grid_of(game).within(town, 1))
    atlas.roll_hexes(game, () if game.get(atlas.IMPORTED_MAP.at()) else around)
    for hex_ in game.get_many(atlas.HEXES, around):
        if hex_.lair_count is None:
            fill_hex(game, hex_, atlas.lairs_in(game, hex_.at))


def _new_job(game: Game, town: Town, near: Sequence[Lead], *, must_suit: bool) -> Job | None:
    """A job at the nearest place that has none, or else at a site that is made for it.

    A task that the town lacks comes first, and a small party's match before an army.
    """
    places, tasks = {job.lead.place for job in town.jobs}, [job.lead.about for job in town.jobs]
    grid, dice = atlas.grid_of(game), atlas.colour_dice(game, town.at, town.offered)

    def merit(lead: Lead) -> tuple[object, ...]:
        is_an_army = leads.hit_dice_at(game, lead) > game.book[COLOUR_FIGURES].hook_hit_dice
        return is_an_army, tasks.count(lead.about), max(1, grid.distance(town.at, lead.at)), dice.die(1_000)

    free = (
        each for each in near if each.place not in places and not (must_suit and leads.danger_of(game, each))
    )
    lead = next((each for each in sorted(free, key=merit) if can_be_walked(game, town.at, each.at)), None)
    if (lead := lead or lead_to_a_site(game, town, dice)) is None:
        return None
    job = _with_terms(
        game, town.at, Job(id=town.offered + 1, lead=lead, pitch="", patron=roll_name(game.book, dice)), dice
    )
    return _told(game, town.at, _with_thing_hidden(game, job), must_suit=must_suit)


def _with_terms(game: Game, town: Coord, job: Job, dice: Dice) -> Job:
    """A job with whom it is against, whom or what it seeks, its pay unless it has some, and its last day."""
    lead, who, sought = job.lead, "", ""
    if lair := leads.lair_of(game, lead):
        who = atlas.kind_of(game, lair).many
        sought = "".join(prisoners_of(game, lair)[0][:1]) if lead.about == "prisoners" else ""
    elif (dungeon := leads.dungeon_of(game, lead)) and (site := dungeon.site) and lead.about != "dungeon":
        who, sought = game.bestiary[site.creature].many, site.captive or site.thing
    last_day = last_day_for(today(game), atlas.grid_of(game).distance(town, lead.at), game.book)
    return replace(
        job, who=who, sought=sought, reward=job.reward or _reward(game, town, lead, dice), last_day=last_day
    )


def _reward(game: Game, town: Coord, lead: Lead, dice: Dice) -> int:
    more = dice.roll(game.book[COLOUR_FIGURES].dungeon_reward) if lead.about == "dungeon" else 0
    return reward_for(
        leads.hit_dice_at(game, lead), atlas.grid_of(game).distance(town, lead.at), game.book
    ) + max(0, more)


def _with_thing_hidden(game: Game, job: Job) -> Job:
    """A job to fetch something from a lair, with that thing put in the lair's hoard."""
    lair = leads.lair_of(game, job.lead)
    if not (lair and lair.hoard and job.lead.about == "hoard"):
        return job
    thing = next(iter(lair.hoard.sought), None) or atlas.next_row(game, "job-things", game.book[JOB_THINGS])
    game.save(atlas.LAIRS, replace(lair, hoard=replace(lair.hoard, sought=(thing,))))
    return replace(job, sought=thing)


def _told(game: Game, town: Coord, job: Job, *, must_suit: bool) -> Job:
    """A job with its patron's words. For one that may be anything, they say how the last party fared."""
    lead, book = job.lead, game.book
    rows = pitches_for(lead.about, game.bestiary.get(job.who) if job.who else None, book)
    line = atlas.next_row(game, f"hooks-{lead.about}", rows).hook
    blanks = {
        "patron": job.patron,
        "who": job.who,
        "captive": job.sought,
        "thing": job.sought,
        "reward": f"{job.reward:,} gp",
    }
    pitch = filled_in(line, name=in_a_sentence(lead.dungeon), where=way_from(game, town, lead), **blanks)
    fates = () if must_suit else book[LAST_PARTY].get(leads.danger_of(game, lead) or "fair", ())
    return replace(
        job, pitch=sentence(pitch), fared=atlas.next_row(game, "last-party", fates).line if fates else ""
    )


def way_from(game: Game, town: Coord, lead: Lead) -> str:
    """The way from a town to a lead's place."""
    return "just outside town" if lead.at == town else atlas.way_in_words(game, lead.at, town)
