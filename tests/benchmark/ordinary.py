"""The four jobs and the moves of a scene: against the floor, and as campaigns and the database grow."""

import asyncio
import random
import statistics
import time
from collections import defaultdict

from bot.rules import limits
from bot.store.entries import ENTRY_COLUMNS
from tests.benchmark.bench import (
    JOBS,
    NOTE,
    Row,
    hex_name,
    in_turn,
    peak_mebibytes,
    play,
    running,
    settle_campaign,
    succeed,
    timed_row,
)
from tests.benchmark.scenes import BOTS_ROUND, casting, fighting, fighting_under_the_bot, walking


async def against_the_floor(sizes):
    async with running() as bot, running("tests.benchmark.floor") as floor:
        channels = range(1, sizes.channels + 1)
        for channel in channels:
            await succeed(bot, "campaign start", channel=channel)
        ours, bare = await in_turn(sizes, lambda job: play(bot, job), lambda _: play(floor, NOTE))
        for job in JOBS:
            yield timed_row(f"`/{job}`, median", ours[job], bare[job], "floor", 1.6)
        async for row in _in_scenes(bot, floor, sizes, {1: fighting, 2: casting, 3: walking}):
            yield row

        rates = [
            (await _rate(bot, JOBS, channels, sizes), await _rate(floor, [NOTE], channels, sizes))
            for _ in range(sizes.rounds)
        ]
        ours, bare = map(statistics.median, zip(*rates, strict=True))
        measure = f"Actions a second, {sizes.channels} channels at once"
        yield Row(measure, f"{ours:,.0f}", f"{bare:,.0f}, floor", ours / bare, 0.6, at_least=True)

        ours, bare = peak_mebibytes(bot), peak_mebibytes(floor)
        yield Row(
            "Peak memory over all of that", f"{ours:.1f} MiB", f"{bare:.1f} MiB, floor", ours / bare, 1.5
        )
        # Last, since its cards have pictures, and so load Pillow.
        async for row in _in_scenes(bot, floor, sizes, {4: fighting_under_the_bot}):
            yield row


async def as_a_campaign_grows(sizes):
    few, many = sizes.hexes, sizes.hexes * 10
    async with running() as small, running() as large:
        await asyncio.gather(settle_campaign(small, few), settle_campaign(large, many))
        before, after = await in_turn(
            sizes, lambda job: play(small, job, hexes=few), lambda job: play(large, job, hexes=many)
        )
    for job in JOBS:
        yield timed_row(f"`/{job}` with {many:,} hexes", after[job], before[job], f"{few:,} hexes", 1.2)


async def as_campaigns_multiply(sizes):
    few, many = sizes.campaigns, sizes.campaigns * 10
    async with running() as small, running() as large:
        await _fill(small, few)
        await _fill(large, many)
        # The same number are played in, so that both bots meet campaigns of the same age.
        before, after = await in_turn(
            sizes,
            lambda job: play(small, job, random.randint(1, few)),
            lambda job: play(large, job, random.randint(1, few) * 10),
        )
    for job in JOBS:
        yield timed_row(
            f"`/{job}` with {many:,} campaigns", after[job], before[job], f"{few:,} campaigns", 1.2
        )


async def as_parties_multiply(sizes):
    threads = range(2, limits.PARTIES + 1)
    async with running() as alone, running() as crowded:
        for host in (alone, crowded):
            host.discord.threads = dict.fromkeys(threads, 1)
            await succeed(host, "campaign start")
        for thread in threads:
            await succeed(crowded, "campaign party", channel=thread, name=random.randbytes(8).hex())
            await succeed(crowded, "party", channel=thread, hex=hex_name(thread))
        await succeed(alone, "party", hex=hex_name(threads[-1]))
        before, after = await in_turn(
            sizes, lambda job: play(alone, job, threads[-1]), lambda job: play(crowded, job, threads[-1])
        )
    for job in JOBS:
        yield timed_row(f"`/{job}` with {limits.PARTIES} parties", after[job], before[job], "one party", 1.2)


async def _in_scenes(bot, floor, sizes, scenes):
    async def beside(exchange):
        """The floor's time for as many requests."""
        if exchange.requests == 1:
            return await play(floor, NOTE)
        return (await (await succeed(floor, NOTE, text="Seven ghouls", twice=True)).follow_up()).seconds

    for number, scene in scenes.items():
        channel = sizes.channels + number
        await succeed(bot, "campaign start", channel=channel)
        ours, bare = defaultdict(list), defaultdict(list)
        async for move, exchange in scene(bot, channel):
            if len(ours[move]) == sizes.warm_up + sizes.samples:
                break
            ours[move].append(exchange.seconds)
            bare[move].append(await beside(exchange))
        for move, times in ours.items():
            target = 3 if move == BOTS_ROUND else 2
            yield timed_row(
                f"{move}, median", times[sizes.warm_up :], bare[move][sizes.warm_up :], "floor", target
            )


async def _rate(host, jobs, channels, sizes):
    async def keep_busy(channel):
        for number in range(sizes.actions_a_round):
            await play(host, jobs[(channel + number) % len(jobs)], channel)

    started = time.perf_counter()
    await asyncio.gather(*map(keep_busy, channels))
    return len(channels) * sizes.actions_a_round / (time.perf_counter() - started)


async def _fill(host, campaigns):
    """Play a little in one campaign, then copy its journal, which makes the documents, to all the others."""
    await succeed(host, "campaign start")
    for job in JOBS * 3:
        await play(host, job)
    await host.stop()
    columns = [*ENTRY_COLUMNS.split(", "), "changes"]
    moved = {"id": "n * 1000 + position", "campaign": "n", "place": "n"}
    host.query(
        "WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?) "
        f"INSERT INTO journal ({', '.join(columns)}) SELECT {', '.join(moved.get(c, c) for c in columns)} "
        "FROM copies, journal ORDER BY n, position",
        campaigns,
    )
    await host.start()
