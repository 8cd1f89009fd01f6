"""Taking a town's jobs and doing them, as a referee would record it."""

from msgspec.structs import replace

from bot.play.atlas.documents import LAIRS, grid_of
from bot.play.atlas.dungeons import all_dungeons, rooms_on
from bot.play.party.haul import haul_of
from bot.play.situation.place import Floor, journey_of
from bot.play.travel.march import can_be_walked
from bot.play.world.jobs import job_as_seen, on_the_board
from bot.play.world.offers import _new_job
from bot.play.world.records import TOWNS, JobMark, undertaken_by
from bot.rules.lairs.lair import Lair
from bot.rules.treasure.hoards import Hoard
from bot.rules.world.jobs import Lead
from cogs.world.jobs import task_of


def home(table):
    return journey_of(table.game()).home


def jobs_of(table, at=None):
    return on_the_board(table.game(), table.game().get(TOWNS.at(at or home(table))))


def state_of(table, job, where=None):
    own, mark = undertaken_by(table.game(where)), JobMark(home(table), job.id)
    return "done" if mark in own.done else "taken" if mark in own.taken else "none"


def check_is_real(game, job):
    lead = job.lead
    assert ("{" in job.pitch + job.fared, job.reward > 0, job.last_day > 0) == (False, True, True)
    if lead.lair:
        lair = game.get(LAIRS.at(lead.at, lead.lair))
        assert (game.bestiary[lair.creature].many, lair.population > 0) == (job.who, True)
        assert lead.about != "prisoners" or lair.prisoners
        assert lead.about != "hoard" or job.sought in lair.hoard.sought
    else:
        assert (lead.dungeon, lead.at) in [(each.name, each.at) for each in all_dungeons(game)]


async def job_at_a_lair(table, task, creature="orc", population=3, **fields):
    """Have the home town offer just one job, at a new lair next to it."""
    async with table.arranging() as game:
        town = game.get(TOWNS.at(home(table)))
        at = next(
            each for each in grid_of(game).neighbours(town.at).values() if can_be_walked(game, town.at, each)
        )
        fields = {"id": game.new_id("lair"), "plot": 77, "hoard": Hoard(gold=10, value=10)} | fields
        lair = game.save(
            LAIRS, Lair(at=at, creature=creature, population=population, strength=population, **fields)
        )
        town = replace(town, jobs=())
        job = _new_job(game, town, [Lead(task, at, lair.id)], must_suit=False)
        game.save(TOWNS, town.with_job(job))
    return job


async def visit(table, **where):
    return await table.referee.press(await table.referee("status", **where), "Visit")


async def take(table, job, by=None, **where):
    by = by or table.referee
    board = await by.press(await by("status", **where), "Jobs")
    if job.pitch not in board.text.replace("\\", ""):
        board = await by.choose(
            board, f"{job.reward:,} gp: {task_of(job_as_seen(table.game(), home(table), job))}"[:90]
        )
    return await by.press(board, "Take the job")


async def overcome(table, said, **form):
    return await table.referee.press(said, "Record result", **({"killed": "all", "looted": True} | form))


async def do(table, job, **where):
    """Go to a job's place, and kill and loot all that is there, or get down to its level."""
    lead, referee = job.lead, table.referee
    await referee("party", hex=str(lead.at), **where)
    if lead.lair:
        while table.game().get(LAIRS.at(lead.at, lead.lair)).at_home:  # those who were out come back
            shown = await referee("lair show", lair=f"{lead.at}/{lead.lair}", **where)
            await overcome(table, await referee.press(shown, "Approach"))
    elif lead.about == "dungeon":
        await referee("dungeon generate", dungeon=lead.dungeon, level=lead.level, **where)
        await referee("room enter", room="1", dungeon=lead.dungeon, level=lead.level, **where)
    else:
        for room in rooms_on(table.game(), Floor(lead.dungeon, 1)):
            if room.living:
                await overcome(
                    table,
                    await referee("room enter", room=room.label, dungeon=lead.dungeon, level=1, **where),
                )


async def come_home(table, **where):
    """Bring the party to its town. Gives what is said there, and the gold that it adds to the haul."""
    before = haul_of(table.game(**where)).gold
    await table.referee("party", hex=str(home(table)), **where)
    said = await table.referee.press(await table.referee("status", **where), "Jobs")
    return said, haul_of(table.game(**where)).gold - before
