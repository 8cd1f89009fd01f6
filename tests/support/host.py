"""`lairkeeper` in a process of its own, with a scratch folder and the loopback server for its Discord."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from bot.host.config import HOST_SETTINGS
from tests.support.forks import CAN_FORK, Forked
from tests.support.loopback import PATIENCE, TOKEN, serve_loopback

ROOT = Path(__file__).resolve().parents[2]


class Ended(NamedTuple):
    code: int
    output: str


class Host:
    forks = CAN_FORK  # or else each process loads the bot for itself, as it must if its memory is measured

    def __init__(self, folder, discord, module):
        self.folder, self.discord, self.module = folder, discord, module
        self.database = folder / "bot.db"
        self.process = None
        self._spawned = []
        # This also keeps a developer's own .env from being read.
        (folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")

    async def start(self, **settings):
        """Start the bot, and wait until it is connected."""
        self.discord.ready.clear()
        self.process = await self._spawn(["run"], settings)
        waits = [asyncio.create_task(each.wait()) for each in (self.discord.ready, self.process)]
        await asyncio.wait(waits, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        assert self.discord.ready.is_set(), self.output

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.ended()

    async def kill(self):
        self.process.kill()
        await self.ended()

    async def ended(self):
        return await _ended(self.process)

    async def lairkeeper(self, *arguments, **settings):
        """Run a command to its end, beside the bot if that is running."""
        return await _ended(await self._spawn(arguments, settings))

    @property
    def output(self):
        return self.process.log.read_text("utf-8")

    async def logs(self, words):
        await self.until(lambda: words in self.output)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():  # noqa: ASYNC110 - files give no event to wait on
                await asyncio.sleep(0.005)

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()

    def documents(self):
        return self.query("SELECT * FROM documents")

    async def _spawn(self, arguments, settings):
        environment = {name: value for name, value in os.environ.items() if name not in HOST_SETTINGS}
        environment |= {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "LAIRKEEPER_DB": str(self.database)}
        arguments, environment = (str(self.discord.port), self.module, *arguments), environment | settings
        log = self.folder / f"output-{len(self._spawned)}.txt"
        with log.open("wb") as output:
            if self.forks:
                process = Forked(arguments, self.folder, environment, log)
            else:
                process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-m", "tests.support.launcher", *arguments),
                    cwd=self.folder,
                    env=environment,
                    stdout=output,
                    stderr=output,
                )
        process.log = log
        self._spawned.append(process)
        return process


async def _ended(process):
    code = await asyncio.wait_for(process.wait(), PATIENCE)
    return Ended(code, process.log.read_text("utf-8"))


@asynccontextmanager
async def open_host(folder, module="bot", *, discord=None):
    """Give it another host's `discord` to have both on one loopback server, and start one at a time."""
    async with nullcontext(discord) if discord else serve_loopback() as loopback:
        host = Host(folder, loopback, module)
        try:
            yield host
        finally:
            for process in host._spawned:
                if process.returncode is None:
                    process.kill()
                await process.wait()
