"""Autocomplete: the best few of many names."""

from collections.abc import Callable, Iterable
from typing import Any

from discord import app_commands

from bot.chat.text import shortened
from bot.engine.game import Game
from bot.rules.names import fold

# A value, or a value and a note to show after it.
Suggestion = str | tuple[str, str]
Source = Callable[[Game, Any], Iterable[Suggestion]]

_MOST_CHOICES = 25
_CHOICE_LENGTH = 100
NOTE_MARK = " · "


def best_choices(typed: str, suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    """Those whose value or note starts with what is typed, then those that contain it, in the order given."""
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
    """After a paste or a change of channel, Discord's client sends a choice's label in place of its value.

    Every label starts with its value. A name that only looks like a label is left alone.
    """
    value = typed.partition(NOTE_MARK)[0]
    offered = [_with_note(each) for each in suggest(value)]
    is_label = any(each == value and note for each, note in offered)
    return value if is_label and all(each != typed for each, _ in offered) else typed


def _with_note(suggestion: Suggestion) -> tuple[str, str]:
    return (suggestion, "") if isinstance(suggestion, str) else suggestion
