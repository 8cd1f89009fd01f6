"""Whole campaigns under the bot, by a cautious and a reckless player. Nothing here is timed."""

import asyncio
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from bot.client import load_subjects
from tests.simulated.campaigns import Result, play_campaign
from tests.simulated.players import Cautious, Reckless


class Measure(NamedTuple):
    """A row of the benchmark's table, for the cautious player beside the reckless one."""

    name: str
    cautious: str
    reckless: str
    target: str = ""
    met: bool = True

    def __str__(self):
        result = ("met" if self.met else "**missed**") if self.target else ""
        return f"| {self.name} | {self.cautious} | {self.reckless}, reckless | | {self.target} | {result} |"


def _one_campaign(player, trips, seed):
    try:
        return asyncio.run(play_campaign(player, seed, trips))
    except Exception as error:
        return Result(faults=[f"An error: {error!r}"])


def _trips_to_level_2(result):
    return next((number for number, trip in enumerate(result.trips, 1) if trip.best_level > 1), float("inf"))


def _figures(results):
    firsts, trips = (
        [each.trips[0] for each in results if each.trips],
        [one for each in results for one in each.trips],
    )
    return (
        statistics.mean(each.wiped_out for each in firsts),
        statistics.mean(each.deaths > 0 for each in firsts),
        statistics.median(map(_trips_to_level_2, results)),
        max(each.longest_idle for each in results),
        sum(len(each.faults) for each in results),
        statistics.mean(each.wiped_out for each in trips),
        statistics.mean(each.gold for each in trips),
        statistics.mean(each.presses for each in trips),
    )


_MEASURES = (
    ("Wiped out on its first trip", "{:.1%}", "at most 1 in 8", lambda share: share <= 1 / 8),
    ("Loses someone on its first trip", "{:.1%}", "1 in 4 to 1 in 2", lambda share: 1 / 4 <= share <= 1 / 2),
    ("Trips until a survivor reaches level 2, median", "{:g}", "3 to 6", lambda trips: 3 <= trips <= 6),
    ("Presses running with nothing to decide or find", "{}", "at most 3", lambda presses: presses <= 3),
    ("Dead ends, errors, or secrets on a card", "{}", "none", lambda faults: not faults),
    ("Wiped out, of all trips", "{:.1%}", "", bool),
    ("Gold brought home a trip, mean", "{:,.0f}", "", bool),
    ("Presses a trip, mean", "{:.0f}", "", bool),
)


async def campaigns_under_the_bot(sizes):
    with ProcessPoolExecutor(mp_context=get_context("forkserver"), initializer=load_subjects) as pool:
        played = [
            list(pool.map(partial(_one_campaign, player, sizes.trips), range(sizes.seeds)))
            for player in (Cautious, Reckless)
        ]
    for player, results in zip((Cautious, Reckless), played, strict=True):
        for seed, result in enumerate(results):
            for fault in result.faults[:1]:
                print(f"{player.__name__}, seed {seed}: {fault}", file=sys.stderr)
    for (name, form, target, is_met), *both in zip(_MEASURES, *map(_figures, played), strict=True):
        yield Measure(
            name, *(form.format(each).replace("inf", "never") for each in both), target, is_met(both[0])
        )
