"""A campaign after a year of weekly play, beside one on its first evening."""

import statistics
import time
from collections import defaultdict
from contextlib import closing
from functools import partial

from bot.client import load_subjects
from bot.play.party.resting import Rest
from bot.play.situation import today
from bot.store.entries import ENTRY_COLUMNS
from tests.benchmark.bench import JOBS, Row, in_turn, play, running, succeed, timed_row
from tests.benchmark.scenes import SCENES
from tests.books.twins import PLAYERS
from tests.simulated.campaigns import sitting_at
from tests.simulated.players import Cautious
from tests.support.loopback import REFEREE

_CHANNEL = 100
_SEARCH_SECONDS = 0.1


async def after_a_year(sizes):
    load_subjects()
    async with (
        running(fill=partial(_play, 1)) as new,
        running(fill=partial(_play, sizes.trips_a_year)) as old,
    ):
        for host in (new, old):
            await _hand_to_a_person(host)
        yield await _searching(old, sizes)
        for scene in SCENES:
            before, after = await _side_by_side(sizes, scene(new, _CHANNEL), scene(old, _CHANNEL))
            for move in after:
                yield timed_row(f"{move} after a year", after[move], before[move], "a new campaign", 1.3)
            for host in (new, old):
                await host.discord.ask(
                    "campaign settings", channel=_CHANNEL, option="referee", value="person"
                )
                await host.discord.ask("fight end", channel=_CHANNEL)
        for host in (new, old):
            await succeed(host, "party", channel=_CHANNEL, hex="5050")
        before, after = await in_turn(sizes, partial(_job, new), partial(_job, old))
        for job in JOBS:
            yield timed_row(f"`/{job}` after a year", after[job], before[job], "a new campaign", 1.3)


async def _job(host, job):
    if job == "turn":  # with a roster, a fight allows one try a round
        await host.discord.ask("fight end", channel=_CHANNEL)
    return await play(host, job, _CHANNEL)


async def _play(trips, database):
    async with sitting_at(database, Cautious, seed=0) as sitting:
        sitting.campaign.now = time.time() - 365 * 86_400
        result = await sitting.play(trips, _rest_a_week)
    assert len(result.trips) == trips, result.faults


async def _rest_a_week(sitting):
    """So that the world moves on, and old jobs give way to new ones."""
    sitting.player.set_out()
    with closing(sitting.campaign.game()) as game:
        day = today(game)
    rested = await sitting.ask(Rest(day, day + 7), "Rest a week")
    return rested if rested.is_public else None


async def _hand_to_a_person(host):
    """The one who played takes the table back, and their seat goes to the referee of the timed scenes."""
    own = {"channel": _CHANNEL, "user": PLAYERS[0]}
    await succeed(host, "campaign settings", option="referee", value="person", **own)
    await succeed(host, "campaign settings", option="reveal", value="by-hand", **own)
    await host.stop()
    host.query(
        "UPDATE documents SET value = json_set(value, '$.referees', json_array(?)) WHERE key = 'seat'",
        REFEREE,
    )
    await host.start()


async def _side_by_side(sizes, *scenes):
    times = [defaultdict(list) for _ in scenes]
    while (
        not times[0]
        or min(len(each) for own in times for each in own.values()) < sizes.warm_up + sizes.samples
    ):
        for own, scene in zip(times, scenes, strict=True):
            move, exchange = await anext(scene)
            own[move].append(exchange.seconds)
    return [{move: each[sizes.warm_up :] for move, each in own.items()} for own in times]


async def _searching(host, sizes):
    """The year's entries are repeated, without their changes, until the log is full. None has the word."""
    columns = ENTRY_COLUMNS.split(", ")
    copied = ", ".join({"id": "-abs(random())", "undoes": "NULL"}.get(each, each) for each in columns)
    logged = "FROM journal WHERE kind <> 'view'"
    while (lacking := sizes.entries - host.query(f"SELECT count(*) {logged}")[0][0]) > 0:
        host.query(
            f"INSERT INTO journal ({ENTRY_COLUMNS}, changes) SELECT {copied}, '[]' {logged} LIMIT ?", lacking
        )
    times = [
        (await succeed(host, "log", channel=_CHANNEL, search="zeppelin")).seconds
        for _ in range(sizes.repeats)
    ]
    taken = statistics.median(times)
    measure = f"`/log` search over {sizes.entries:,} entries, median"
    return Row(
        measure, f"{taken * 1000:.0f} ms", f"{_SEARCH_SECONDS * 1000:.0f} ms", taken / _SEARCH_SECONDS, 1
    )
