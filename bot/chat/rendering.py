"""Finds the function that words each kind of report."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from bot.chat.mentions import in_code
from bot.chat.text import lines, plain
from bot.engine.actions import Public, Refused, Secret
from bot.engine.replies import Reply
from bot.rules.registry import Registry

R = TypeVar("R", bound=Public | Secret)

_RENDERERS = Registry[type, Callable[[Any], Reply]]("renderer")


def renders(renderer: Callable[[R], Reply]) -> Callable[[R], Reply]:
    """Make a function the wording for the type of its `report`."""
    _RENDERERS[get_type_hints(renderer)["report"]] = renderer
    return renderer


def render(report: Public | Secret) -> Reply:
    return _RENDERERS[type(report)](report)


@renders
def _refused(report: Refused) -> Reply:
    hint = report.hint.replace("`", "'")
    return Reply(lines(in_code(plain(report.message)), hint and f"Try `{hint}`"))
