"""Finds the function that words each kind of report, words refusals, and folds long results."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from bot.chat.mentions import in_code
from bot.chat.text import lines, plain, small
from bot.engine import Button
from bot.engine.actions import Public, Refused, Secret, Several
from bot.engine.recording import ChoicesShown, InFull, ShowInFull
from bot.engine.replies import CHANNEL_MARK, MOST_LINES, Reply, button
from bot.rules import counted
from bot.rules.registry import Registry

R = TypeVar("R", bound=Public | Secret)

_RENDERERS = Registry[type, Callable[[Any], Reply]]("renderer")


def renders(renderer: Callable[[R], Reply]) -> Callable[[R], Reply]:
    """Make a function the wording for the type of its `report`."""
    _RENDERERS[get_type_hints(renderer)["report"]] = renderer
    return renderer


def render(report: Public | Secret) -> Reply:
    """Word a report, by the renderer for its type."""
    return _RENDERERS[type(report)](report)


def folded(reply: Reply, *, keep_last: int = 0) -> Reply:
    """A referee's result in eight lines and its small print, with the rest one press away."""
    rows = reply.text.splitlines()
    said, small_print = (
        [row for row in rows if not row.startswith("-#")],
        [row for row in rows if row.startswith("-#")],
    )
    if len(said) <= MOST_LINES:
        return reply
    shown = [*said[: MOST_LINES - keep_last], *said[len(said) - keep_last :]]
    more = f"-# {counted(len(said) - MOST_LINES, 'more line')} under **In full**"
    in_full = button("In full", ShowInFull(reply.text), presses="any")
    return Reply(lines(*shown, more, *small_print), (*reply.buttons, in_full), reply.files)


@renders
def _several(report: Several) -> Reply:
    """One reply of several, with all their small print last. Of two buttons alike, the later is kept."""
    replies = [render(each) for each in report.reports]
    rows = [row for each in replies for row in each.text.splitlines()]
    buttons: list[Button] = []
    for reply in replies:
        labels = {each.label for each in reply.buttons}
        buttons = [*(each for each in buttons if each.label not in labels), *reply.buttons]
    small_print = (row.removeprefix("-# ") for row in rows if row.startswith("-#"))
    text = lines(*(row for row in rows if not row.startswith("-#")), small(*small_print))
    return Reply(text, tuple(buttons), tuple(file for each in replies for file in each.files))


@renders
def _in_full(report: InFull) -> Reply:
    return Reply(report.text)


@renders
def _refused(report: Refused) -> Reply:
    hint = report.hint.replace("`", "'")
    message = CHANNEL_MARK.sub(r"<#\1>", in_code(plain(report.message)))
    return Reply(lines(message, hint and f"Try `{hint}`"))


@renders
def _choices_shown(report: ChoicesShown) -> Reply:
    return Reply(f"**{len(report.rows):,} more to choose from.**", report.rows)
