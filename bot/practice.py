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

from bot.client import Lairkeeper, system_die
from bot.engine.callers import SEAT
from bot.rules.formula import Die
from bot.rules.words import unmarked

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
        await play_opening(table, first_sitting=not _has_referee(table))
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


async def play_opening(table: PracticeTable, *, first_sitting: bool) -> None:
    if first_sitting:
        await _say(table, table.referee, "campaign start")
    else:
        print("The campaign goes on from last time.\n")
        await _say(table, table.referee, "lair list")
    await _say(table, table.player, "turn", undead="ghouls", level=3, count=7)
    await _say(table, table.player, "morale", who="Tom the torchbearer", score=7)
    await _say(table, table.referee, "encounter", hex="1010", force=True)
    await _say(table, table.referee, "stock room", level=3, monster="any")


async def _say(table: PracticeTable, seat: simcord.MemberActor, command: str, /, **options: object) -> None:
    print(f"{seat.name}: /{command}", *(f"{name}:{value}" for name, value in options.items()))
    message = _last_message(await seat.slash(table.channel, command, **options))
    if seat is table.player and message.ephemeral and "New fight" in _labels(message):
        # Asked whether a fight left overnight is still on.
        message = _last_message(await seat.click(message, label="New fight"))
    text = message.content.replace(table.referee.mention, table.referee.name)
    lines = [unmarked(line.removeprefix("-# ")) for line in text.splitlines()]
    buttons = " ".join(f"[{label}]" for label in _labels(message))
    privacy = f"(only {seat.name} sees this)" if message.ephemeral else ""
    print(*(f"    {line}" for line in (*lines, buttons, privacy) if line), "", sep="\n")


def _has_referee(table: PracticeTable) -> bool:
    assert isinstance(table.env.bot, Lairkeeper)
    return table.env.bot.store.reader.document(table.channel.id, SEAT.at().path) is not None


def _last_message(result: simcord.InteractionResult) -> simcord.ResponseMessage:
    message = result.followups[-1] if result.followups else result.response
    assert message
    return message


def _labels(message: simcord.ResponseMessage) -> list[str]:
    return [item["label"] for row in message.components for item in row["components"] if "label" in item]


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
