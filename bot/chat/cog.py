"""What every cog is built from: its base class, autocomplete and help."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.dispatcher import Dispatcher, Interaction
from bot.chat.text import shortened
from bot.engine import Form, Game, Request
from bot.engine.engine import Asked
from bot.rules import Refusal, fold
from bot.rules.registry import Registry

# A value, or a value and a note to show after it.
Suggestion = str | tuple[str, str]
Source = Callable[[Game, Any], Iterable[Suggestion]]

_MOST_CHOICES = 25
_CHOICE_LENGTH = 100
NOTE_MARK = " · "


def best_choices(typed: str, suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    """Up to 25 suggestions: those whose value or note starts with what is typed, then those that contain it.

    Each sort keeps the order given.
    """
    wanted = fold(typed)
    starting: dict[str, str] = {}
    containing: dict[str, str] = {}
    for value, note in map(_with_note, suggestions):
        label = f"{value}{NOTE_MARK}{note}" if note and len(value) < _CHOICE_LENGTH - 10 else value
        if wanted in (folded := fold(label)) and 0 < len(value) <= _CHOICE_LENGTH:
            starts = folded.startswith(wanted) or fold(note).startswith(wanted)
            (starting if starts else containing).setdefault(value, label)
        if len(starting) == _MOST_CHOICES:
            break
    best = list((starting | containing).items())[:_MOST_CHOICES]
    return [app_commands.Choice(name=shortened(label, _CHOICE_LENGTH), value=value) for value, label in best]


def value_of_label(typed: str, suggest: Callable[[str], Iterable[Suggestion]]) -> str:
    """The value that was meant, if what was typed is a suggestion's label.

    After a paste or a change of channel, Discord's client sends a choice's label in place of its value.
    Every label starts with its value. A name that only looks like a label is left alone.
    """
    value = typed.partition(NOTE_MARK)[0]
    offered = [_with_note(each) for each in suggest(value)]
    is_label = any(each == value and note for each, note in offered)
    return value if is_label and all(each != typed for each, _ in offered) else typed


def _with_note(suggestion: Suggestion) -> tuple[str, str]:
    return (suggestion, "") if isinstance(suggestion, str) else suggestion


Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

SOURCES: dict[object, Source] = {}  # by their autocompletes
HELP_TOPICS = Registry[str, str]("help topic")
HELP_WISHES: dict[str, str] = {}  # by topic


class Subject(commands.Cog):
    """A cog. With `group` set its commands go under that one, which several cogs can share."""

    group: ClassVar[str] = ""

    async def answer(self, interaction: Interaction, asked: Asked) -> None:
        """Run a request for an interaction, and send its reply."""
        await dispatcher_of(interaction).answer(interaction, asked)

    async def ask(self, interaction: Interaction, form: Form, request: Request) -> None:
        """Open a form, and run the request with its fields once it is sent."""
        await dispatcher_of(interaction).ask(interaction, form, request)


def suggests(*, referee: bool) -> Callable[[Source], Autocomplete]:
    """Make an autocomplete of a function that lists names, given the campaign and the other options.

    With `referee`, a player is offered nothing. Without it, the function must list only what the caller
    may know. What is being typed is in the namespace too, for a source too large to list whole.
    """

    def wrap(source: Source) -> Autocomplete:
        def allowed(game: Game, options: object) -> Iterable[Suggestion]:
            return () if referee and game.has_secrets_kept else source(game, options)

        async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            def choices(game: Game) -> list[app_commands.Choice[str]]:
                return best_choices(typed, allowed(game, interaction.namespace))

            return await dispatcher_of(interaction).look_up(interaction, choices) or []

        SOURCES[autocomplete] = allowed
        return autocomplete

    return wrap


def help_topic(name: str, text: str, *, to: str = "") -> None:
    """Add a page to /help. Its first line is its title, and `to` is what someone who needs it wants to do."""
    HELP_TOPICS[name] = text.strip()
    HELP_WISHES[name] = to or f"Read about {name}"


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


def dispatcher_of(interaction: Interaction) -> Dispatcher:
    """The dispatcher of the bot that received an interaction."""
    dispatcher: Dispatcher = interaction.client.dispatcher
    return dispatcher
