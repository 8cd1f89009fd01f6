"""The Discord client, with every cog installed."""

import importlib
import os
import pkgutil
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot import play
from bot.chat import Interaction, Subject
from bot.chat.dispatcher import Dispatcher
from bot.chat.mentions import GROUPS
from bot.chat.rendering import render
from bot.chat.tree import TidyingTree
from bot.engine.engine import Engine
from bot.formats.shipped import check_shipped_tables
from bot.formats.versions import upgrade
from bot.rules import limits
from bot.rules.formula import Die
from bot.rules.registry import Registry
from bot.store.database import Bounds, Store
from bot.store.files import ProcessLock


def system_die(sides: int) -> int:
    """Roll one die with the operating system's randomness."""
    # With 128 bits the remainder's bias is far past measuring, and no draw is thrown away.
    return int.from_bytes(os.urandom(16)) % sides + 1


@cache
def load_subjects() -> list[type[Subject]]:
    """Import every subject and cog. Each declares its tables, documents, settings and actions as it loads."""
    for package in (play, cogs):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    return Subject.__subclasses__()


class Lairkeeper(commands.AutoShardedBot):
    """The bot: a Discord client that holds the store and the dispatcher."""

    dispatcher: Dispatcher
    engine: Engine
    store: Store

    def __init__(
        self,
        database: Path,
        *,
        die: Die = system_die,
        server_mib: int | None = None,
        export_mib: int = limits.IMPORT_MIB,
        **options: Any,  # noqa: ANN401
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            # Installed for a user, its public replies could be forced private, and a group DM has no seats.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            tree_cls=TidyingTree,
            max_messages=None,
            **options,
        )
        self.export_mib = export_mib
        self._database = database
        self._die = die
        self._bounds = Bounds(limits.LOG_ENTRIES, limits.JOURNAL_BYTES, server_mib and server_mib * 2**20)
        self._opened = AsyncExitStack()
        self.tree.error(self._on_command_error)

    async def open_store(self) -> None:
        """Check the tables and take the database. This needs nothing of Discord."""
        load_subjects()
        check_shipped_tables()
        self._opened.callback(ProcessLock(self._database).close)
        self.store = await Store.open(self._database, self._bounds, upgrade)
        self._opened.push_async_callback(self.store.close)
        self.engine = Engine(self.store, self._die, render)
        self.dispatcher = Dispatcher(self.engine)
        self._opened.push_async_callback(self.dispatcher.drain)

    async def setup_hook(self) -> None:
        """Open the store if it is not yet open, install every cog, and send Discord the commands."""
        if not hasattr(self, "store"):
            await self.open_store()
        declared = Registry[str, Subject]("command")
        for subject in (each() for each in load_subjects()):
            for command in subject.get_app_commands():
                declared[f"{subject.group} {command.name}".strip()] = subject
            await self._install(subject)
        self.dispatcher.mentions.learn(self.tree, await self.tree.sync())

    async def on_interaction(self, interaction: Interaction) -> None:
        """Hand a button, menu or form to the dispatcher. Commands go by way of the tree."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.dispatcher.answer_component(interaction)

    async def close(self) -> None:
        """Close the store and then the connection, so that what is in flight can still be answered."""
        await self.close_store()
        await super().close()

    async def close_store(self) -> None:
        """Answer what is in flight, and let go of the database."""
        await self._opened.aclose()

    async def _install(self, subject: Subject) -> None:
        if subject.group:
            group = self.tree.get_command(subject.group)
            if not isinstance(group, app_commands.Group):
                group = app_commands.Group(name=subject.group, description=GROUPS[subject.group])
            for command in subject.get_app_commands():
                group.add_command(command)
        # Adding a subcommand adds its group, which an earlier cog may have added already.
        await self.add_cog(subject, override=True)

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await self.dispatcher.apologise(interaction, error)
