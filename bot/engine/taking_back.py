"""Putting back what a journal entry changed, for /undo and Reroll."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from bot.engine.actions import Outcome, Request, action, anywhere, load_request, run_within
from bot.engine.documents import SHELVES, shelf_of
from bot.engine.game import Game, outlasts_undo
from bot.engine.hooks import UNDO_HANDLERS, UndoHandler
from bot.engine.house_tables import HOUSE_TABLES
from bot.engine.journal import find_entry
from bot.engine.references import broken_references
from bot.rules import Refusal
from bot.store.entries import Change, Entry


class Reroll(Request, frozen=True):
    """Take back an entry, and run its request again."""

    entry: int


@action(referee=True, when=anywhere, bulk=True, queues=False)
def reroll(game: Game, request: Reroll) -> Outcome:
    """Take back an entry and run its request again, unless it has been revealed."""
    entry = find_entry(game, request.entry)
    if any(each.pressed_on == entry.id and each.kind == "final" for each in game.reader.changes_since(entry)):
        raise Refusal("That has been revealed, so it cannot be rerolled.", hint="/undo")
    take_back(game, entry, "rerolled")
    return run_within(game, load_request(entry.request))


def take_back(game: Game, entry: Entry, verb: str, past: Sequence[Entry] = ()) -> set[str]:
    """Undo an entry, and the Reveals in `past` that rest on it. Gives the paths that it had changed."""
    touched, later = _touched_by(game, entry), game.reader.changes_since(entry)
    if any(each.kind == "settled" for each in ([entry] if game.is_player else [entry, *later])):
        raise Refusal(
            f"That cannot be {verb}. A large change is kept for undoing only while the log has room for it."
        )
    # Only what has been written since can have come to need what this entry made.
    paths = touched.union(*(_touched_by(game, each) for each in later))
    tables = any(shelf_of(path) is HOUSE_TABLES for path in touched)
    broken = broken_references(game, paths, tables=tables)
    for each in (*reversed(_resting_on(game, entry, touched, past)), entry):
        if not _rewind(game, each):
            raise Refusal(
                f"That cannot be {verb}, because a later change depends on it. Undo the later one first."
            )
        game.undoes.append(each.id)
    # A player's deed refers to nothing, and the answer must not turn on the referee's documents.
    if not game.is_player and (newly := broken_references(game, paths, tables=tables) - broken):
        raise Refusal(f"That cannot be {verb}, because it would leave {min(newly)}.")
    return touched


def _changes_of(game: Game, entry: Entry) -> Iterator[Change]:
    return (change for change in game.reader.changes(entry) if not outlasts_undo(change.key))


def _touched_by(game: Game, entry: Entry) -> set[str]:
    return {change.key for change in _changes_of(game, entry)}


def _resting_on(game: Game, entry: Entry, touched: set[str], reveals: Sequence[Entry]) -> list[Entry]:
    resting = []
    for reveal in reveals:
        wrote = _touched_by(game, reveal)
        if reveal.pressed_on == entry.id or touched & {*wrote, *msgspec.json.decode(reveal.reads)}:
            resting.append(reveal)
            touched = touched | wrote
    return resting


def _rewind(game: Game, entry: Entry) -> bool:
    changes = list(_changes_of(game, entry))
    later = [each for each in game.reader.changes_since(entry) if each.id not in game.undoes]
    if any(each.pressed_on == entry.id for each in later):
        return False
    stale = [change for change in changes if game.read(change.key) != change.after]
    shared = next((change for change in changes if _handler_of(change)), None)
    if game.is_player and stale:
        return shared is not None and _rewind_for_player(game, changes, shared)
    if not game.is_player and _is_built_on(game, changes, later, {change.key for change in stale}):
        return False
    if stale not in ([], [shared]):
        return False
    for change in changes:
        if change in stale:
            merged = _merge(game, change)
            game.rewind(change.key, None if merged is None else msgspec.json.encode(merged))
        else:
            game.rewind(change.key, change.before)
    return True


def _is_built_on(game: Game, changes: Sequence[Change], later: Sequence[Entry], stale: set[str]) -> bool:
    """Whether a change that still stands has read what these made, or written over them."""
    made = {change.key for change in changes if change.before is None}
    return any(
        not made.isdisjoint(msgspec.json.decode(each.reads))
        or (stale and any(change.key in stale for change in game.reader.changes(each)))
        for each in later
    )


def _rewind_for_player(game: Game, changes: Sequence[Change], shared: Change) -> bool:
    """Undo a deed as if no secret change had come after it.

    The referee's documents that it changed follow from the shared one, so they are worked out afresh.
    """
    own = [
        change
        for change in changes
        if (shelf := shelf_of(change.key)) and (shelf.owner == "user" or shelf.player)
    ]
    handler = _handler_of(shared)
    if handler is None or any(game.read(change.key) != change.after for change in own):
        return False
    for change in own:
        game.rewind(change.key, change.before)
    handler.restore(game, _merge(game, shared))
    return True


def _merge(game: Game, change: Change) -> Struct | None:
    name = change.key.partition("/")[0]
    shelf, handler = SHELVES[name], UNDO_HANDLERS[name]
    versions = (change.before, change.after, game.read(change.key))
    merged: Struct | None = handler.merge(game, *(shelf.decode(each) if each else None for each in versions))
    return merged


def _handler_of(change: Change) -> UndoHandler | None:
    return UNDO_HANDLERS.get(change.key.partition("/")[0])
