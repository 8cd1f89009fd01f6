"""Where a subject takes part in every commit or reply, or in the undoing of its own documents."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from bot.engine.actions import Outcome, Request, Secret
from bot.engine.game import Game
from bot.rules.registry import Registry

Hook = Callable[[Game], None]
Policy = Callable[[Game, Request, Callable[[], Outcome]], Outcome]
Notice = Callable[[Game], Secret | None]

BEFORE_COMMIT = Registry[str, Hook]("commit hook")
NOTICES = Registry[str, Notice]("notice")
# By who referees. A policy runs each action but a view, and may add to it.
POLICIES = Registry[str, Policy]("policy")


def before_commit(hook: Hook) -> Hook:
    """Run a function after every action but a view, so that none of them has to remember to."""
    BEFORE_COMMIT[f"{hook.__module__}.{hook.__name__}"] = hook
    return hook


def run_commit_hooks(game: Game) -> None:
    """Do all that follows from what has been written so far."""
    for hook in BEFORE_COMMIT.values():
        hook(game)


def notice(find: Notice) -> Notice:
    """Add a line, and its buttons, to any secret reply for which the function has a report."""
    NOTICES[f"{find.__module__}.{find.__name__}"] = find
    return find


class UndoHandler(Struct, frozen=True):
    """How to undo a change to a document that players and referees share.

    merge: given it before the change, after it and now, it with only that change taken out. It refuses if a
        later change that players could see is in the way.
    restore: saves such a document as an action would, so that whatever follows from it is put back too.
    view: what to show a referee afterwards, if anything.
    """

    merge: Callable[[Game, Any, Any, Any], Any]
    restore: Callable[[Game, Any], object]
    view: Callable[[Game], Secret | None]


UNDO_HANDLERS = Registry[str, UndoHandler]("undo handler")  # by shelf name
