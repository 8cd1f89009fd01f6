"""What every cog is built from."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.dispatcher import Asked, Dispatcher, Interaction
from bot.chat.suggestions import Suggestion
from bot.engine.actions import Request
from bot.engine.game import Game
from bot.engine.replies import Form
from bot.rules.errors import Refusal
from bot.rules.registry import Registry

Source = Callable[[Game, app_commands.Namespace], Iterable[Suggestion]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

HELP_TOPICS = Registry[str, str]("help topic")


class Subject(commands.Cog):
    """A cog. With `group` set its commands go under that one, which several cogs can share."""

    group: ClassVar[str] = ""

    async def answer(self, interaction: Interaction, asked: Asked) -> None:
        await _dispatcher(interaction).answer(interaction, asked)

    async def ask(self, interaction: Interaction, form: Form, request: Request) -> None:
        """Open a form, and run the request with its fields once it is sent."""
        await _dispatcher(interaction).ask(interaction, form, request)


def suggests(*, referee: bool) -> Callable[[Source], Autocomplete]:
    """Make an autocomplete of a function that lists names, given the campaign and the other options.

    With `referee`, a player is offered nothing. Without it, the function must list only what the caller
    may know. What is being typed is in the namespace too, for a source too large to list whole.
    """

    def wrap(source: Source) -> Autocomplete:
        async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            return _dispatcher(interaction).suggest(
                interaction, typed, lambda game: source(game, interaction.namespace), referee=referee
            )

        return autocomplete

    return wrap


def help_topic(name: str, text: str) -> None:
    """Add a page to /help. Its first line is its title."""
    HELP_TOPICS[name] = text.strip()


async def download(attachment: discord.Attachment, limit: int) -> bytes:
    """An upload's bytes, refusing one past the limit without fetching it."""
    if attachment.size > limit:
        raise Refusal(
            f"That file is {attachment.size / 2**20:.1f} MiB, and the limit is {limit / 2**20:g} MiB."
        )
    try:
        return await attachment.read()
    except discord.HTTPException as error:
        raise Refusal("Discord would not give me that file. Attach it again.") from error


def _dispatcher(interaction: Interaction) -> Dispatcher:
    dispatcher: Dispatcher = interaction.client.dispatcher
    return dispatcher
