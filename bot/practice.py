"""The practice table: the real bot on a simulated Discord, served to a browser on loopback."""

import asyncio
import logging
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import simcord

from bot.chat.text import unmarked
from bot.client import Lairkeeper, system_die
from bot.rules.formula import Die

_SETTLE_SECONDS = 120


class PracticeTable(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    referee: simcord.MemberActor
    player: simcord.MemberActor


@asynccontextmanager
async def practice_table(database: Path, die: Die = system_die) -> AsyncIterator[PracticeTable]:
    # The bot has no use for voice or message text, and the library warns of both.
    logging.getLogger("discord").setLevel(logging.ERROR)
    async with simcord.run(
        Lairkeeper(database, die=die, shard_count=1), settle_timeout=_SETTLE_SECONDS
    ) as env:
        try:
            # Ids come from the simulated clock. The seats are made at a fixed time, so that they are the
            # same at every sitting; then it moves to the present, so that no interaction's id is.
            await env.advance_time(1)
            env.backend.bot_user.name = "Lairkeeper"
            server = env.create_guild("Blackmoor")
            channel = server.create_text_channel("practice-table")
            referee, player = (server.add_member(env.create_user(name)) for name in ("Referee", "Cleo"))
            await env.settle()
            _catch_up(env)
            yield PracticeTable(env, channel, referee, player)
        finally:
            assert isinstance(env.bot, Lairkeeper)
            await env.bot.close_store()


async def run_demo(database: Path, *, serve: bool) -> None:
    async with practice_table(database) as table:
        await play_opening(table)
        if not serve:
            return
        viewers = [table.referee, table.player]
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as preview:
            print(f"The practice table is at {preview.url}")
            print("Type / for the commands, and switch seats at the top. Ctrl+C here stops it.", flush=True)
            await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            while not closed.done():
                await asyncio.wait([closed], timeout=0.5)
                _catch_up(table.env)


async def play_opening(table: PracticeTable) -> None:
    async def say(who: simcord.MemberActor, command: str, **options: object) -> None:
        result = await who.slash(table.channel, command, **options)
        message = result.followups[-1] if result.followups else result.response
        assert message
        print(f"{who.name}: /{command}", *(f"{name}:{value}" for name, value in options.items()))
        for line in message.content.splitlines():
            print(
                f"    {unmarked(line.removeprefix('-# ')).replace(table.referee.mention, table.referee.name)}"
            )
        print(f"    (only {who.name} sees this)\n" if message.ephemeral else "")

    await say(table.referee, "campaign start")


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
