"""Autocomplete: the best few of many names."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat.text import shortened
from bot.rules.names import fold

# A value, or a label and the value that it submits.
Suggestion = str | tuple[str, str]

_MOST_CHOICES = 25
_CHOICE_LENGTH = 100


def best_choices(typed: str, suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    """Those that start with what is typed, then those that contain it, each in the order given."""
    wanted = fold(typed)
    starting: dict[str, str] = {}
    containing: dict[str, str] = {}
    for suggestion in suggestions:
        label, value = (suggestion, suggestion) if isinstance(suggestion, str) else suggestion
        position = fold(label).find(wanted)
        if position >= 0 and 0 < len(value) <= _CHOICE_LENGTH:
            (containing if position else starting).setdefault(value, label)
        if len(starting) == _MOST_CHOICES:
            break
    best = list((starting | containing).items())[:_MOST_CHOICES]
    return [app_commands.Choice(name=shortened(label, _CHOICE_LENGTH), value=value) for value, label in best]
