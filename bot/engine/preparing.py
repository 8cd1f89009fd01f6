"""One request, run as far as the journal entry that would commit it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Question, Refused, Request, Several, action_for
from bot.engine.callers import Caller, Scene
from bot.engine.cards import Card, TooLate, card_for_latecomer, with_card
from bot.engine.documents import is_note, shelf_of
from bot.engine.fair_share import Progress
from bot.engine.game import Game, outlasts_undo
from bot.engine.hooks import POLICIES, run_commit_hooks
from bot.engine.journal import PressedButton, Recall, check_press, reopen_form
from bot.engine.recording import (
    Render,
    Reveal,
    encode_record,
    encode_request,
    record_outcome,
    revealed_at_once,
)
from bot.engine.referees import may_look, require_referee
from bot.engine.references import path_in_words
from bot.engine.replies import Button, FormQuestion, Message, Record, button, decode_record
from bot.engine.settings import BOT, wording_by
from bot.engine.taking_back import Reroll
from bot.engine.undo import Undo
from bot.rules import Refusal, limits
from bot.store.entries import Change, Entry, Kind, growth_of, pack

_RETRY_SECONDS = 15 * 60
_ONE_PAGE = 1_500


class Submission(Struct, frozen=True):
    """A request on its way through the engine."""

    caller: Caller
    scene: Scene
    request: Request
    pressed: PressedButton | None
    progress: Progress


class Prepared(NamedTuple):
    """An action that has run: its message, and what is still to be committed."""

    message: Message
    entry: Entry | None
    parts: list[str]
    also_undoes: Sequence[int] = ()
    growth: int = 0  # bytes that the documents gain


def prepare(game: Game, asking: Submission, render: Render) -> Prepared:
    """Check the caller, run the action and word its outcome. Nothing is stored yet."""
    caller, request, pressed = asking.caller, asking.request, asking.pressed
    if stored := _already_done(game, asking):
        return Prepared(stored, None, [])
    action = action_for(request)
    game.fetch_the_usual()
    game.is_looking = may_look(game, request)
    if pressed:
        game.pressed_on = pressed.entry
        check_press(game, pressed)
    try:
        outcome = _answer(game, asking)
    except Refusal as refusal:
        is_late = isinstance(refusal, TooLate) and pressed and pressed.part == "public"
        if is_late and (present := card_for_latecomer(game)):
            return _show_latecomer(game, render, asking, refusal, present)
        if not (answers := _answers_to(refusal, pressed)):
            raise
        return _ask(game, render, asking, refusal, answers)
    _check_outcome(game, asking, outcome)
    reads = game.reads()
    if not action.view:
        run_commit_hooks(game)
    card = 0
    if not action.view or isinstance(outcome.public, Card):
        on_card = pressed.card if pressed else 0
        outcome, card = with_card(
            game, outcome, on_card, revealing=request.entry if isinstance(request, Reveal) else 0
        )
    with wording_by(game.setting):
        record = record_outcome(game, outcome, render, card)
    changes = game.changes()
    if action.view and not all(is_note(change.key) for change in changes):
        raise PermissionError(f"{type(request).__name__} is a view, and must not write")
    _check_sizes(changes)
    changed = not all(outlasts_undo(change.key) for change in changes)
    kind = "view" if action.view else _kind(request, outcome, changed=changed)
    message = replace(
        _message(record, caller.id),
        then=_following(game, outcome, record),
        refreshes=card not in (0, caller.id),
        in_place=bool(pressed and pressed.button.in_place),
        pings=outcome.pings,
    )
    if kind == "view" and not (changes or message.reply.buttons) and len(message.reply.text) <= _ONE_PAGE:
        return Prepared(message, None, [])
    entry = entry_for(asking, kind, record)._replace(
        undoes=game.undoes[-1] if game.undoes else None,
        purge=msgspec.json.encode(game.purge) if game.purge else None,
        dice=msgspec.json.encode(game.dice.rolled),
        reads=msgspec.json.encode(reads),
    )
    if isinstance(request, Reroll) and pressed:
        # It can be rerolled in its turn, so it stands as the request that it repeats.
        entry = entry._replace(request=pressed.entry.request)
    return Prepared(message, entry, pack(changes), game.undoes[:-1], growth_of(changes))


def _answer(game: Game, asking: Submission) -> Outcome:
    action = action_for(asking.request)
    if action.referee:
        require_referee(game, asking.request)
    if action.party and game.reveals_at_once:
        game.leave_the_loop()  # to draw the card's picture

    def run() -> Outcome:
        outcome = action.answer(game, asking.request)
        return _told_at_once(game, asking, outcome) if outcome.witnessed and game.reveals_at_once else outcome

    outcome = POLICIES[BOT](game, asking.request, run) if game.bot_referees and not action.view else run()
    return _with_no_secret(outcome) if game.bot_referees and not game.sees_secrets else outcome


def _with_no_secret(outcome: Outcome) -> Outcome:
    """An outcome without its referee's side, which under the bot is for nobody, and is not even logged."""
    then = outcome.then if outcome.final else None
    return replace(outcome, secret=None, reveal=None, on_reveal=None, reroll=False, then=then)


def _told_at_once(game: Game, asking: Submission, outcome: Outcome) -> Outcome:
    """Post what the party has witnessed by a referee's own move, and follow it with their panel.

    Discord would show a command's options above it, so a command that has any keeps its Reveal.
    """
    has_options = not asking.pressed and len(msgspec.to_builtins(asking.request)) > 1
    if has_options or isinstance(asking.request, Reroll):
        return replace(outcome, witnessed=False)
    outcome = revealed_at_once(game, outcome)
    if outcome.public and outcome.secret and not outcome.then and action_for(asking.request).referee:
        return replace(outcome, then=Recall(game.caller.id, "secret"))
    return outcome


def _following(game: Game, outcome: Outcome, record: Record) -> Request | Message | None:
    """What follows the answer. The action's own secret side need not be read back from the journal."""
    if record.secret and game.sees_secrets and outcome.then == Recall(game.caller.id, "secret"):
        return Message(replace(record.secret, files=()), private=True, entry=game.caller.id, part="secret")
    return outcome.then


def _check_outcome(game: Game, asking: Submission, outcome: Outcome) -> None:
    """Stop a subject's mistake before it leaks a secret, or splits one press into two commits."""
    name, then = type(asking.request).__name__, outcome.then
    if not outcome.public and not game.sees_secrets:
        raise PermissionError(f"{name} would have shown a player a secret")
    if then and not (asking.pressed or outcome.public or outcome.open_options):
        # Discord shows a command's options above any public message that follows from it.
        raise PermissionError(f"{name} would have shown players its options")
    if then and not (outcome.final or isinstance(then, Recall) or action_for(then).view):
        raise PermissionError(f"{name} would have made a second commit")


def _check_sizes(changes: Iterable[Change]) -> None:
    """Refuse to grow a document past what an import would take, so that whatever is exported imports."""
    for path, before, after in changes:
        if after and len(after) > max(limits.DOCUMENT_BYTES, len(before or b"")):
            shelf = shelf_of(path)
            if shelf and len(after) > shelf.most_bytes:
                raise Refusal(
                    f"That would make {path_in_words(path)} over {shelf.most_bytes / 2**20:g} MiB, "
                    "which is the limit. Nothing has changed."
                )


def _answers_to(refusal: Refusal, pressed: PressedButton | None) -> tuple[Button, ...]:
    if isinstance(refusal, Question):
        return tuple(button(label, answer) for label, answer in refusal.answers.items())
    if isinstance(refusal, FormQuestion):
        return refusal.answers
    return (again,) if pressed and (again := reopen_form(pressed)) else ()


def _ask(
    game: Game, render: Render, asking: Submission, refusal: Refusal, answers: tuple[Button, ...]
) -> Prepared:
    reply = (
        render(Refused(refusal.message, refusal.hint)).with_buttons(answers).within_limits("Other answers")
    )
    return _aside(asking, Record(reply, aside=True, question=True, party=game.party))


def _show_latecomer(game: Game, render: Render, asking: Submission, refusal: Refusal, card: Card) -> Prepared:
    with wording_by(game.setting):
        reply = render(Several((Refused(refusal.message, ""), card))).within_limits()
    return _aside(asking, Record(reply, aside=True, party=game.party))


def _aside(asking: Submission, record: Record) -> Prepared:
    """A refusal with buttons, which is journalled for their sake and changes nothing."""
    return Prepared(_message(record, asking.caller.id), entry_for(asking, "view", record), pack([]))


def _already_done(game: Game, asking: Submission) -> Message | None:
    caller = asking.caller
    entry = game.reader.entry(caller.id)
    if entry is None:
        lost = game.reader.undelivered(
            game.campaign, caller.channel, caller.user, caller.now - _RETRY_SECONDS
        )
        entry = next((e for e in lost if e.kind != "view" and _asks_the_same(asking, e)), None)
        if entry is None:
            return None
    record = decode_record(entry.outcome)
    return _message(record, entry.id) if record.public or game.sees_secrets else None


def _asks_the_same(asking: Submission, entry: Entry) -> bool:
    if isinstance(asking.request, Reroll):
        return entry.undoes == asking.request.entry
    return entry.request == encode_request(asking.request)


def _kind(request: Request, outcome: Outcome, *, changed: bool) -> Kind:
    if isinstance(request, Undo):
        return "undo"
    return "final" if outcome.final else "change" if changed else "result"


def entry_for(asking: Submission, kind: Kind, record: Record) -> Entry:
    """A submission's journal entry, with no dice, reads or undoing in it yet. A view uses up no button."""
    pressed = asking.pressed if kind != "view" else None
    return Entry(
        id=asking.caller.id,
        campaign=asking.scene.campaign,
        channel=asking.caller.channel,
        user=asking.caller.user,
        at=asking.caller.now,
        kind=kind,
        pressed_on=pressed.entry.id if pressed else None,
        pressed=pressed.name if pressed else None,
        undoes=None,
        undone=False,
        request=encode_request(asking.request),
        outcome=encode_record(record),
        dice=b"[]",
        reads=b"[]",
    )


def _message(record: Record, entry: int) -> Message:
    reply = record.part(record.first_part)
    assert reply
    return Message(reply, not record.seen_by_all, entry, record.first_part)
