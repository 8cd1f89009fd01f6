"""`python launch.py benchmark` prints each target as met or missed, in a Markdown table."""

import argparse
import asyncio
import gc
import os
import platform
import random
import sqlite3
import sys

import discord

from tests.benchmark import aged, bulk, neighbour, ordinary, simulated
from tests.benchmark.bench import FULL, QUICK
from tests.support.host import Host

PARTS = {
    "floor": ordinary.against_the_floor,
    "hexes": ordinary.as_a_campaign_grows,
    "campaigns": ordinary.as_campaigns_multiply,
    "parties": ordinary.as_parties_multiply,
    "year": aged.after_a_year,
    "map": bulk.drawing_a_map,
    "level": bulk.generating_a_level,
    "world": bulk.creating_a_world,
    "bulk": bulk.during_bulk_jobs,
    "neighbour": neighbour.beside_a_bad_neighbour,
    "play": simulated.campaigns_under_the_bot,
}


async def measure(parts, sizes):
    print(
        f"{platform.system()} on {os.cpu_count()} {platform.machine()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"discord.py {discord.__version__}.\n"
    )
    print("| Measure | Lairkeeper | Compared with | Ratio | Target | Result |\n|---|--:|---|--:|---|---|")
    for part in parts:
        async for row in PARTS[part](sizes):
            print(row, flush=True)
        gc.collect()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python launch.py benchmark", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="tiny sizes, only to see that it runs")
    parser.add_argument("--only", choices=PARTS, action="append", help="one part of it")
    options = parser.parse_args()
    if sys.platform != "linux":
        sys.exit("The benchmark reads each process's memory from /proc, so it needs Linux.")
    Host.forks = options.quick
    random.seed(0)
    gc.disable()  # a pause in the measuring process would be counted against the bot
    asyncio.run(measure(options.only or PARTS, QUICK if options.quick else FULL))
