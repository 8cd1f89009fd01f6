"""What an action is: a function from a game and a request to an outcome."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import fields, replace

from bot.engine.game import Game
from bot.rules import Refusal
from bot.rules.registry import Registry

REFEREES_ONLY = "Only this campaign's referee can do that."
NO_REQUEST = Raw(b"null")
LONGEST_REQUEST = 16 * 1024  # bytes; a longer one carries a file


class Request(Struct, frozen=True, tag=True, tag_field="action", omit_defaults=True):
    """What a user asked for, as they typed it. A button is a stored one."""


class Public(Struct, frozen=True):
    """A report that holds nothing that a player may not know."""


class Secret(Struct, frozen=True):
    """A report for referees."""


class Several(Public, frozen=True):
    """Reports that are told in one message, the verdict first."""

    reports: tuple[Public, ...]

    @classmethod
    def of(cls, *reports: Public | None) -> "Several":
        """Those of some reports that there are."""
        return cls(tuple(filter(None, reports)))


class Outcome(Struct, frozen=True, kw_only=True):
    """Each report is rendered by itself, so whatever renders a public one is never handed a secret.

    With `public` alone, the channel sees it; with `aside` too, only the caller does. With `secret` alone,
    only the referee who asked sees it. With both, the channel's message has a button for referees.
    """

    public: Public | None = None
    secret: Public | Secret | None = None
    aside: bool = False
    reveal: Public | None = None  # what a Reveal button under the secret would post
    on_reveal: Request | None = None  # run by Reveal. It may refuse, or give a public report to post instead
    witnessed: bool = False  # the party has just done or met it, so `reveal:at-once` needs no Reveal
    reroll: bool = False  # offer a Reroll button under the secret
    final: bool = False  # /undo stops here, unless a referee knowingly goes past what players have seen
    referees_undo: bool = False  # a player who could undo it and try again would learn a secret
    stands: bool = False  # its buttons are needed, so any card that it brings is never rewritten
    then: Request | None = None  # a view, sent as a second message. After a final outcome, any action
    open_options: bool = False  # `then` may follow a secret, since players may read all that was typed
    pings: tuple[int, ...] = ()  # users whom its public message mentions, and is to notify


class Refused(Public, frozen=True):
    """A refusal, as a report to be worded."""

    message: str
    hint: str


class Question(Refusal):
    """Nothing is done until the user picks one of the answers, each a label and a request."""

    def __init__(self, message: str, answers: Mapping[str, Request]) -> None:
        super().__init__(message)
        self.answers = answers


Guard = Callable[[Game, Request], None]  # it refuses a request that cannot be met as things are


def anywhere(game: Game, request: Request) -> None:
    """The guard of an action that may run in any situation."""


class Action(Struct, frozen=True):
    """A function that answers one kind of request, and how it must be run."""

    run: Callable[[Game, Any], Outcome]
    referee: bool
    party: bool
    seat: bool
    trusts: bool | tuple[str, ...]
    when: Guard | None
    view: bool
    bulk: bool
    local: bool
    everywhere: bool
    queues: bool
    file: bool
    alone: Callable[[Any], bool]

    def answer(self, game: Game, request: Request) -> Outcome:
        """Run the action, if the situation allows it."""
        if self.trusts and game.bot_referees and not game.is_standing_in:
            _check_needs_no_trust(self.trusts, request)
        if self.when:
            self.when(game, request)
        return self.run(game, request)


def _check_needs_no_trust(trusts: bool | tuple[str, ...], request: Request) -> None:
    if not isinstance(trusts, tuple):
        raise Refusal(
            "I referee here, so I cannot take your word for that. Nothing has changed.", hint="/play"
        )
    if any(each.name in trusts and getattr(request, each.name) != each.default for each in fields(request)):
        raise Refusal("I referee here, so I roll the dice and keep the numbers. Nothing has changed.")


R = TypeVar("R", bound=Request)
Run = Callable[[Game, R], Outcome]

REQUESTS = Registry[object, type[Request]]("request")  # by tag
_ACTIONS: dict[type[Request], Action] = {}


def action(
    *,
    referee: bool,
    party: bool = False,
    seat: bool = False,
    trusts: bool | tuple[str, ...] = False,
    when: Guard | None = None,
    view: bool = False,
    bulk: bool = False,
    local: bool = False,
    everywhere: bool = False,
    queues: bool = True,
    file: bool = False,
    alone: Callable[[Any], bool] = lambda _: False,
) -> Callable[[Run[R]], Run[R]]:
    """Make a function the action for the type of its `request`.

    referee: only a referee may ask, by command or by button.
    party: it is one of the party's moves, which under `reveal:at-once` its card offers to the players too.
    seat: it tells no secret and moves nothing, so it stays with the seat's holder while the bot referees.
    trusts: the fields in which it takes a player's own rolls or numbers, or true if that is all that it does.
        While the bot referees, those are refused.
    when: the situations in which it may run. Left out, it runs in any.
    view: it only looks. It writes nothing, and is left out of the log.
    bulk: it is a heavy job, which waits its turn and then runs in a thread. Any other action moves to a
        thread by itself if it reads or rolls a great deal.
    queues: false for a bulk action that must never wait for those, such as a move in play.
    file: it reads or makes a file. Such jobs have a queue of their own.
    alone: says of a request whether it takes so much memory that it must have the files' queue to itself.
    local: it acts on the channel or thread itself, and not on the campaign that is played there.
    everywhere: it is first run in every other campaign that holds its caller's id, with a commit in each.
    """

    def register(run: Run[R]) -> Run[R]:
        request = get_type_hints(run)["request"]
        REQUESTS[request.__struct_config__.tag] = request
        _ACTIONS[request] = Action(
            run,
            referee,
            party,
            seat,
            trusts,
            when,
            view,
            bulk,
            local,
            everywhere,
            bulk and queues,
            file,
            alone,
        )
        return run

    return register


def action_for(request: Request) -> Action:
    """The action that was declared for a request's type."""
    return _ACTIONS[type(request)]


def run_within(game: Game, request: Request) -> Outcome:
    """Run another action as part of this one, in the same commit, if its caller could have asked for it."""
    step = action_for(request)
    if step.referee and not (game.is_referee or (step.seat and game.holds_seat)):
        raise Refusal(REFEREES_ONLY)
    return step.answer(game, request)


def store_request(request: Request | None) -> Raw:
    """A request as a button, or another request, holds it."""
    return Raw(msgspec.json.encode(request))


def load_request(stored: Raw | bytes | str, typed: Mapping[str, str] | None = None) -> Request:
    """A stored request, with some fields filled in from a form."""
    given = msgspec.json.decode(stored)
    whole = msgspec.json.encode(given | dict(typed)) if typed else stored
    return msgspec.json.decode(whole, type=REQUESTS[given["action"]])


def load_if_any(stored: Raw) -> Request | None:
    """A stored request, or None if none was stored."""
    return None if stored == NO_REQUEST else load_request(stored)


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
