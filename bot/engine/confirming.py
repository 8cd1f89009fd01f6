"""Asking before something is lost, and asking again if more would go by the time that the answer comes."""

import hashlib
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from bot.engine.actions import Question, Request


class Confirmable(Request, frozen=True, kw_only=True):
    """A request that may need a yes first."""

    seal: str = ""  # stands for what its asker was told would go


def confirm(
    request: Confirmable,
    warning: str,
    yes: str,
    *,
    stakes: object = None,
    others: Mapping[str, Request] | None = None,
) -> None:
    """Ask first, unless the request answers this very warning.

    stakes: documents that would be lost. If they have changed since the question, it is asked again.
    others: other answers, which come before `yes`.
    """
    seal = hashlib.sha256(msgspec.json.encode([warning, stakes])).hexdigest()[:16]
    if request.seal != seal:
        since = "That has changed since you were asked. " if request.seal else ""
        raise Question(since + warning, {**(others or {}), yes: replace(request, seal=seal)})
