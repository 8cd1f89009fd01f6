"""Posting what the characters would perceive of a secret result, and showing the referee all of it."""

from bot.engine.actions import Outcome, Public, Request, Secret, action, anywhere, load_if_any, run_within
from bot.engine.game import Game
from bot.engine.journal import find_entry
from bot.engine.replies import Reply, decode_record


class Reveal(Request, frozen=True):
    """Post the public side of a journal entry's secret result."""

    entry: int


class Revealed(Public, frozen=True):
    """A reply that was worded earlier, and is now posted."""

    reply: Reply


class ShowInFull(Request, frozen=True):
    """A result that was cut short, as it was worded."""

    text: str


class InFull(Secret, frozen=True):
    text: str


@action(referee=True, when=anywhere, view=True)
def show_in_full(game: Game, request: ShowInFull) -> Outcome:
    """Show a referee the whole of a result that was folded."""
    return Outcome(secret=InFull(request.text))


@action(referee=True, when=anywhere, bulk=True, queues=False)
def reveal(game: Game, request: Reveal) -> Outcome:
    """Post an entry's public side. Its `on_reveal` request runs first, and may refuse or replace that."""
    record = decode_record(find_entry(game, request.entry).outcome)
    assert record.reveal
    first = load_if_any(record.on_reveal)
    now = run_within(game, first).public if first else None
    return Outcome(public=now or Revealed(record.reveal), final=True)
