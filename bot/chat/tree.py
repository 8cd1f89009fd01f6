"""The command tree, which tidies what the client sends before any command sees it."""

import re
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.cog import NOTE_MARK, SOURCES, dispatcher_of, value_of_label
from bot.chat.dispatcher import Interaction
from bot.engine import Game
from bot.rules import narrowed

_TAG = re.compile(r"<(?:(@!?|@&|#)|a?(:\w+:)|(/[\w -]+):)([0-9]{1,20})>")
_UNKNOWN = {"@": "@someone", "@&": "@a role", "#": "#a channel"}


class _Options(dict[str, Any]):
    """Typed options by name, as an autocomplete source reads them."""

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        return self.get(name)


class TidyingTree(app_commands.CommandTree[Any]):
    """Turns mentions into the words that were typed, and autocomplete labels into their values."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Tidy each text option in place, but for one still being typed. No command is turned away."""
        options = cast("dict[str, Any]", interaction.data).get("options", [])
        while options and "value" not in options[0]:  # a subcommand
            options = options[0].get("options", [])
        for option in options:
            if option["type"] != discord.AppCommandOptionType.string.value or option.get("focused"):
                continue
            option["value"] = _TAG.sub(partial(_tag_in_words, interaction), narrowed(option["value"]))
            if NOTE_MARK in option["value"]:
                option["value"] = await _without_note(interaction, option["name"], options)
        return True


async def _without_note(interaction: Interaction, name: str, options: list[dict[str, Any]]) -> str:
    typed = {each["name"]: each["value"] for each in options}
    command = interaction.command
    parameter = command._params.get(name) if isinstance(command, app_commands.Command) else None
    source = SOURCES.get(parameter.autocomplete) if parameter else None

    def value(game: Game) -> str:
        assert source
        return value_of_label(typed[name], lambda value: source(game, _Options(typed | {name: value})))

    return (source and await dispatcher_of(interaction).look_up(interaction, value)) or str(typed[name])


def _tag_in_words(interaction: Interaction, tag: re.Match[str]) -> str:
    sign, emoji, command, number = tag.groups()
    if not sign:
        return emoji or command
    sign, guild = sign.rstrip("!"), interaction.guild
    if sign == "@":
        resolved = cast("dict[str, Any]", interaction.data).get("resolved", {})
        user, member = (resolved.get(kind, {}).get(number, {}) for kind in ("users", "members"))
        known = (
            interaction.user
            if interaction.user.id == int(number)
            else guild and guild.get_member(int(number))
        )
        name = (
            member.get("nick")
            or user.get("global_name")
            or user.get("username")
            or (known and known.display_name)
        )
    else:
        found = guild and (guild.get_role if sign == "@&" else guild.get_channel_or_thread)(int(number))
        name = found and found.name
    return f"{sign[0]}{name}" if name else _UNKNOWN[sign]
