"""How a move becomes a button. Each subject labels its own, and none decides which there are."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.engine import Button, Form, Request, button
from bot.engine.actions import store_request
from bot.engine.replies import MORE_MOVES, Presses, Style
from bot.engine.settings import BOT, REFEREE, wording_setting
from bot.play.situation.moves import GoOn, Move
from bot.rules.registry import Registry

R = TypeVar("R", bound=Request)

_LABELS = Registry[type[Request], Callable[[Move], Button]]("move label")


def labels(
    kind: type[R],
    label: str | Callable[[R, Any], str],
    *,
    style: Style = "secondary",
    presses: Presses = "once",
    in_place: bool = False,
    tucked: bool = False,
    form: Callable[[R, Any], Form | None] | None = None,
) -> None:
    """Say how one kind of move is shown. A label with `{}` names what the move is about.

    A function is given the request and what it is about. One that is `tucked` goes under More moves, unless
    its panel brings it out. The other options are those of `button`.
    """

    def as_button(move: Move) -> Button:
        request: Any = move.request
        words = label.format(move.about) if isinstance(label, str) else label(request, move.about)
        opens = form(request, move.about) if form else None
        return Button(
            words, store_request(request), style, presses, in_place, opens, MORE_MOVES if tucked else ""
        )

    _LABELS[kind] = as_button


def buttons_for(moves: Iterable[Move], *kinds: type[Request]) -> list[Button]:
    """A button for each move, or for each of some kinds."""
    return [
        _LABELS[type(move.request)](move) for move in moves if not kinds or isinstance(move.request, kinds)
    ]


def menu_for(
    prompt: str, moves: Iterable[Move], *kinds: type[Request], presses: Presses = "any"
) -> list[Button]:
    """The buttons of `buttons_for` as the rows of a menu. Unless it is said, any can be picked again."""
    return [replace(each, menu=prompt, presses=presses) for each in buttons_for(moves, *kinds)]


def is_under_the_bot() -> bool:
    """For a renderer: whether the bot referees the campaign."""
    return wording_setting(REFEREE) == BOT


def referees_button(request: Request) -> list[Button]:
    """A card's Referee button, or none while the bot referees."""
    return [] if is_under_the_bot() else [button("Referee", request, lasting=True)]


labels(GoOn, "Go on", style="primary", presses="any")
