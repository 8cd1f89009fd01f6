"""Turns an outcome into the record that is shown and the entry that is kept, and posts it on Reveal."""

import hashlib
from collections.abc import Callable

import msgspec

from bot.engine import actions
from bot.engine.game import Game
from bot.engine.hooks import NOTICES
from bot.engine.journal import Recall, find_entry
from bot.engine.replies import Button, MoreChoices, Record, Reply, button, decode_record
from bot.engine.taking_back import Reroll


class Reveal(actions.Request, frozen=True):
    """Post the public side of a journal entry's secret result."""

    entry: int


class Revealed(actions.Public, frozen=True):
    """A reply that was worded earlier, and is now posted."""

    reply: Reply


class ShowInFull(actions.Request, frozen=True):
    """A result that was cut short, as it was worded."""

    text: str


class InFull(actions.Secret, frozen=True):
    text: str


@actions.action(referee=True, seat=True, when=actions.anywhere, view=True)
def show_in_full(game: Game, request: ShowInFull) -> actions.Outcome:
    """Show a referee the whole of a result that was folded."""
    return actions.Outcome(secret=InFull(request.text))


class ChoicesShown(actions.Public, frozen=True):
    rows: tuple[Button, ...]


@actions.action(referee=False, when=actions.anywhere, view=True)
def show_more_choices(game: Game, request: MoreChoices) -> actions.Outcome:
    """Show the rest of a long menu to whoever could see its start."""
    return actions.Outcome(public=ChoicesShown(request.rows), aside=True)


@actions.action(referee=True, when=actions.anywhere, bulk=True, queues=False)
def reveal(game: Game, request: Reveal) -> actions.Outcome:
    """Post an entry's public side. Its `on_reveal` request runs first, and may refuse or replace that."""
    record = decode_record(find_entry(game, request.entry).outcome)
    assert record.reveal
    now = _before_revealing(game, actions.load_if_any(record.on_reveal))
    return actions.Outcome(public=now or Revealed(record.reveal), final=True)


def _before_revealing(game: Game, first: actions.Request | None) -> actions.Public | None:
    return actions.run_within(game, first).public if first else None


def revealed_at_once(game: Game, outcome: actions.Outcome) -> actions.Outcome:
    """An outcome as if its Reveal had been pressed, in the same commit. It can no longer be rerolled."""
    seen = _before_revealing(game, outcome.on_reveal) or outcome.reveal
    told = tuple(each for each in (outcome.public, seen) if each is not None)
    public = actions.Several(told) if told[1:] else next(iter(told), None)
    return msgspec.structs.replace(outcome, public=public, reveal=None, on_reveal=None, reroll=False)


def told_of(game: Game, request: actions.Request) -> actions.Public | None:
    """Make a move as part of this action, and give all that the players see of it."""
    return revealed_at_once(game, actions.run_within(game, request)).public


Render = Callable[[actions.Public | actions.Secret], Reply]


def record_outcome(game: Game, outcome: actions.Outcome, render: Render, card: int = 0) -> Record:
    """Render each report, and add the buttons that every subject shares."""
    public, secret, reveal = (
        None if report is None else render(report)
        for report in (outcome.public, outcome.secret, outcome.reveal)
    )
    entry = game.caller.id
    if secret and reveal:
        secret = secret.with_reveal(button("Reveal", Reveal(entry), style="primary"))
    if secret and outcome.reroll:
        # First, since it edits its message and the buttons after it may then be others.
        secret = secret.with_buttons([button("Reroll", Reroll(entry), in_place=True)], first=True)
    if secret and game.sees_secrets and not (game.awaits_party or game.bot_referees):
        for added in (render(report) for find in NOTICES.values() if (report := find(game))):
            secret = Reply(f"{secret.text}\n{added.text}", (*secret.buttons, *added.buttons), secret.files)
    if secret and public:
        others = tuple(each for each in public.buttons if each.label != "Referee" or each.menu)
        # A secret that follows at once needs no button, and the message's own would open what is so then.
        if others == public.buttons or not isinstance(outcome.then, Recall):
            public = Reply(public.text, (*others, button("Referee", Recall(entry, "secret"))), public.files)
    public, secret, reveal = (
        None if each is None else each.within_limits() for each in (public, secret, reveal)
    )
    return Record(
        public,
        secret,
        outcome.aside,
        reveal,
        actions.store_request(outcome.on_reveal),
        outcome.referees_undo,
        party=game.party,
        card=card,
        looked=bool(secret) and game.bot_referees,
        by=game.caller.name,
    )


def encode_record(record: Record) -> bytes:
    """A record as the journal keeps it, without its messages' files."""
    public, secret = (
        Reply(reply.text, reply.buttons) if reply else None for reply in (record.public, record.secret)
    )
    return msgspec.json.encode(msgspec.structs.replace(record, public=public, secret=secret))


def encode_request(request: actions.Request) -> bytes:
    """The request, or for one that carries a file just enough to know it again."""
    encoded = msgspec.json.encode(request)
    if len(encoded) <= actions.LONGEST_REQUEST:
        return encoded
    return msgspec.json.encode(
        {"action": request.__struct_config__.tag, "sha256": hashlib.sha256(encoded).hexdigest()}
    )
