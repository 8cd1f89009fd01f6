"""Finding a journal entry, and bringing its message back for whoever may see it."""

from bot.engine.actions import REQUESTS, Request
from bot.engine.game import Game
from bot.engine.replies import Message, Part, Record, decode_record
from bot.rules.errors import Refusal
from bot.store.entries import Entry


class Recall(Request, frozen=True):
    """Bring back a stored message, privately. The engine answers this itself, under the old entry's id."""

    entry: int
    part: Part
    page: int = 0


REQUESTS["Recall"] = Recall


def find_entry(game: Game, entry_id: int) -> Entry:
    entry = game.entry(entry_id)
    if entry is None or entry.campaign not in (game.campaign, game.caller.channel):
        raise Refusal("What that button belongs to has gone. Nothing has changed.")
    return entry


def may_see(game: Game, entry: Entry, record: Record, part: Part) -> bool:
    if record.part(part) is None:
        return False
    if part == "secret":
        return game.sees_secrets
    if record.aside:
        return entry.user == game.caller.user
    return entry.channel == game.caller.channel or game.sees_secrets


def check_same_party(game: Game, party: int) -> None:
    """Refuse to act for one party on what was played by another, unless they have since rejoined."""
    if party != game.party and (name := game.parties.get(party)):
        raise Refusal(f"That was played by another party, “{name}”, so it can be used only where they play.")


def recall(game: Game, request: Recall) -> Message:
    entry = find_entry(game, request.entry)
    record = decode_record(entry.outcome)
    reply = record.part(request.part)
    if reply is None or not may_see(game, entry, record, request.part):
        raise Refusal("Only this campaign's referee can open that.")
    return Message(reply, private=True, entry=entry.id, part=request.part, page=request.page)
