"""What the measurements share: bots to measure, campaigns to play in, and the four jobs."""

import asyncio
import random
import re
import statistics
import tempfile
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.host import open_host
from tests.support.loopback import REFEREE, TOKEN, Upload

JOBS = ("turn", "morale", "encounter", "stock room")
NOTE = "note"  # the floor's one command
MAP_COLUMNS = 100
ONLOOKER = 99  # a user

_TERRAINS = ("open", "open", "open", "woods", "woods", "hills", "wooded hills", "swamp", "mountain")


class Sizes(NamedTuple):
    samples: int = 400
    channels: int = 50
    rounds: int = 5
    actions_a_round: int = 20
    hexes: int = 2_000  # and ten times as many
    campaigns: int = 1_000  # likewise
    radius: int = 25
    rooms: int = 500
    days: int = 3_600
    table_rows: int = 10_000
    repeats: int = 30
    export_mib: int = 120
    seeds: int = 200  # campaigns for each simulated player
    trips: int = 10
    trips_a_year: int = 104
    entries: int = 10_000
    pictures: int = 20
    warm_up: int = 10  # samples that are left out


FULL = Sizes()
QUICK = Sizes(3, 3, 1, 4, 100, 5, 2, 5, 30, 20, 2, 1, 1, 1, 1, 300, 1, 1)


class Row(NamedTuple):
    measure: str
    ours: str
    against: str
    ratio: float
    target: float
    at_least: bool = False

    @property
    def met(self):
        return self.ratio >= self.target if self.at_least else self.ratio <= self.target

    def __str__(self):
        target = f"at {'least' if self.at_least else 'most'} {self.target:g}"
        cells = (self.measure, self.ours, self.against, f"{self.ratio:.2f}", target)
        return f"| {' | '.join(cells)} | {'met' if self.met else '**missed**'} |"


def timed_row(measure, ours, against, name, target):
    """A row that compares the medians of two lists of seconds."""
    ours, against = statistics.median(ours), statistics.median(against)
    return Row(measure, f"{ours * 1000:.2f} ms", f"{against * 1000:.2f} ms, {name}", ours / against, target)


@asynccontextmanager
async def running(module="bot", *, fill=None, **settings):
    """`fill` is given the database's path before the bot starts."""
    # In the checkout and not the system's scratch folder, which may be in memory and make durability free.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as folder:
        async with open_host(Path(folder), module) as host:
            if fill:
                await fill(host.database)
            await host.start(DISCORD_TOKEN=TOKEN, **settings)
            yield host


async def succeed(host, command, **options):
    """A refusal is quick, so one that went unnoticed would flatter the figures."""
    answer = await host.discord.ask(command, **options)
    assert answer.text.startswith("**"), f"/{command}: {answer.text}\n{host.output}"
    return answer


async def play(host, job, channel=1, hexes=MAP_COLUMNS, user=REFEREE):
    """Seconds from the interaction leaving the gateway to its reply arriving."""
    options = {
        NOTE: {"text": "Seven ghouls"},
        "turn": {"undead": "ghouls", "level": 3, "count": 7},
        "morale": {"who": "orcs"},
        "encounter": {"hex": hex_name(random.randrange(hexes)), "force": True},
        "stock room": {"level": random.randint(1, 6)},
    }
    return (await succeed(host, job, channel=channel, user=user, **options[job])).seconds


def peak_mebibytes(host):
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*([0-9]+)", status)[1]) / 1024


async def longest_wait(host, asking, channel):
    """What `asking` gives, and the longest that another user waited meanwhile for /turn or /log."""
    job, waits = asyncio.ensure_future(asking), []
    while not waits or not job.done():
        waits.append(await play(host, "turn", channel, user=ONLOOKER))
        if len(waits) % 10 == 1:
            waits.append((await succeed(host, "log", channel=channel, user=ONLOOKER)).seconds)
        await asyncio.wait([job], timeout=0.01)
    return job.result(), max(waits)


def hex_name(number):
    row, column = divmod(number, MAP_COLUMNS)
    return f"{column:03}.{row:03}"


def map_file(hexes):
    lines = (f"{hex_name(number)}, {random.choice(_TERRAINS)}" for number in range(hexes))
    return Upload("map.txt", "\n".join(lines).encode())


def covering(hexes):
    """Centres whose radius-25 circles cover a map."""
    rows = hexes // MAP_COLUMNS
    return [
        f"{column:03}.{min(row, rows - 1):03}"
        for column in (12, 37, 62, 87)
        for row in range(18, rows + 18, 36)
    ]


async def settle_campaign(host, hexes, channel=1):
    """A campaign with a map of this many hexes, all of them populated."""
    await succeed(host, "campaign start", channel=channel)
    await succeed(host, "hex import", channel=channel, file=map_file(hexes))
    for centre in covering(hexes):
        await succeed(host, "hex populate", channel=channel, hex=centre, radius=25)
    query = "SELECT count(*) FROM documents WHERE campaign = ? AND key LIKE 'hex/%'"
    assert host.query(query, channel) == [(hexes,)]


async def in_turn(sizes, *players):
    """Each player's times for each job, taken in turn so that a busy moment slows all alike."""
    times = {player: defaultdict(list) for player in players}
    for sample in range(-sizes.warm_up, sizes.samples):
        for job in JOBS:
            for player in players:
                seconds = await player(job)
                if sample >= 0:
                    times[player][job].append(seconds)
    return times.values()
