"""The simulated server: its channels, its people and its clock.

Ids come from the simulated clock, and a database knows its campaign and referee by id. So people and
channels are made at a fixed time and in a fixed order. Only then does the clock move to the present.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import simcord

from bot.client import Lairkeeper, system_die
from bot.rules.formula import Die

_SETTLE_SECONDS = 120


class PracticeTable(NamedTuple):
    """A simulated server with the bot, one channel and two people."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    referee: simcord.MemberActor
    player: simcord.MemberActor


class SimulatedServer(NamedTuple):
    """The people and channels that the page offers. It starts with the first two and the first one."""

    env: simcord.Env
    people: list[simcord.MemberActor]
    channels: list[simcord.ChannelHandle]


@asynccontextmanager
async def practice_table(
    database: Path, die: Die = system_die, now: datetime | None = None
) -> AsyncIterator[PracticeTable]:
    """Run the bot on a simulated server, whose clock is set to `now` or else the present."""
    async with _table_at_fixed_time(database, die) as table:
        catch_up(table.env, now)
        yield table


@asynccontextmanager
async def practice_server(database: Path, die: Die) -> AsyncIterator[SimulatedServer]:
    """The practice table with four players and a thread."""
    async with _table_at_fixed_time(database, die) as (env, channel, referee, player):
        await env.advance_time(1)
        second_player = env.guild.add_member(env.create_user("Bram"))
        env.backend.create_thread(channel.id, "side-trip", referee.id)
        # After the thread, whose id is in older databases.
        others = [env.guild.add_member(env.create_user(name)) for name in ("Dara", "Finn")]
        await env.settle()
        catch_up(env)
        yield SimulatedServer(env, [referee, player, second_player, *others], [channel, *channel.threads])


def new_bot(database: Path, die: Die) -> Lairkeeper:
    """A bot for the simulated server, with its one shard."""
    return Lairkeeper(database, die=die, shard_count=1)


def bot_of(env: simcord.Env) -> Lairkeeper:
    """The bot that a simulation is running now, which changes at a restart."""
    assert isinstance(env.bot, Lairkeeper)
    return env.bot


def catch_up(env: simcord.Env, now: datetime | None = None) -> None:
    """Bring the simulated clock to the present. Never during an action, whose deadline would pass."""
    env.backend.advance_clock(max(0, ((now or datetime.now(UTC)) - env.now()).total_seconds()))


@asynccontextmanager
async def _table_at_fixed_time(database: Path, die: Die) -> AsyncIterator[PracticeTable]:
    # The bot has no use for voice or message text, and the library warns of both.
    logging.getLogger("discord").setLevel(logging.ERROR)
    async with simcord.run(new_bot(database, die), settle_timeout=_SETTLE_SECONDS) as env:
        try:
            await env.advance_time(1)
            env.backend.bot_user.name = "Lairkeeper"
            guild = env.create_guild("Blackmoor")
            channel = guild.create_text_channel("practice-table")
            referee, player = (guild.add_member(env.create_user(name)) for name in ("Referee", "Cleo"))
            await env.settle()
            yield PracticeTable(env, channel, referee, player)
        finally:
            await bot_of(env).close_store()
