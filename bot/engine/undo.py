"""Taking a change back: /undo and Reroll."""

import msgspec

from bot.engine.actions import Outcome, Public, Request, action, load_request, run_within
from bot.engine.game import COUNTERS, Game
from bot.engine.journal import find_entry
from bot.engine.replies import decode_record
from bot.engine.settings import OFF, ON, Setting
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.store.entries import Entry

PLAYER_UNDO = Setting(
    "player-undo",
    subject="Table",
    values={ON: "players may undo their own latest action", OFF: "only a referee may undo"},
)


class Undo(Request, frozen=True):
    """Take back the latest change."""


class Reroll(Request, frozen=True):
    """Take back an entry, and run its request again."""

    entry: int


class Undone(Public, frozen=True):
    """A change has been taken back."""

    verdict: str


@action(referee=False, bulk=True)
def undo(game: Game, request: Undo) -> Outcome:
    if game.referees and not game.is_referee and not game.is_on(PLAYER_UNDO):
        raise Refusal("In this campaign only a referee can undo.")
    recent = game.reader.latest(
        game.campaign, ("change", "final"), limits.UNDO_DEPTH, channel=game.caller.channel
    )
    entry = next((entry for entry in recent if not entry.undone and _may_undo(game, entry)), None)
    if entry is None:
        whose = "" if game.is_referee else " of yours"
        raise Refusal(
            f"There is nothing{whose} to undo here. Undo goes back up to {limits.UNDO_DEPTH} changes."
        )
    if entry.kind == "final":
        raise Refusal(
            "The latest change here is final. Reveals, changes of seat and deletions cannot be undone."
        )
    _take_back(game, entry, "undone")
    record = decode_record(entry.outcome)
    if record.public:
        return Outcome(public=Undone(record.public.verdict), aside=record.aside)
    return Outcome(secret=Undone(record.secret.verdict if record.secret else ""))


def _may_undo(game: Game, entry: Entry) -> bool:
    return game.is_referee or (
        entry.user == game.caller.user and decode_record(entry.outcome).public is not None
    )


@action(referee=True, bulk=True)
def reroll(game: Game, request: Reroll) -> Outcome:
    entry = find_entry(game, request.entry)
    _take_back(game, entry, "rerolled")
    return run_within(game, load_request(entry.request))


def _take_back(game: Game, entry: Entry, verb: str) -> None:
    # A counter stays where it is, so that no id is used twice.
    changes = [
        change for change in game.reader.changes(entry) if not change.key.startswith(f"{COUNTERS.name}/")
    ]
    made = {change.key for change in changes if change.before is None}
    later = game.reader.changes_since(entry)
    if any(each.pressed_on == entry.id and each.kind == "final" for each in later):
        raise Refusal(f"That has been revealed, so it cannot be {verb}.")
    if any(game.read(change.key) != change.after for change in changes) or any(
        each.pressed_on == entry.id or not made.isdisjoint(msgspec.json.decode(each.reads)) for each in later
    ):
        raise Refusal(
            f"That cannot be {verb}, because a later change depends on it. Undo the later one first."
        )
    for change in changes:
        game.rewind(change.key, change.before)
    game.undoes = entry.id
