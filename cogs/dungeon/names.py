"""Autocomplete for dungeons and their rooms."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat.cog import suggests
from bot.play.dungeon.dungeons import all_dungeons
from bot.play.game import Game


@suggests(referee=True)
def dungeon_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [dungeon.name for dungeon in all_dungeons(game)]
