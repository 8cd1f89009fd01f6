"""Posting what the characters would perceive of a secret result."""

from bot.engine.actions import Outcome, Public, Request, action, decode_request, run_within
from bot.engine.game import Game
from bot.engine.journal import find_entry
from bot.engine.replies import Reply, decode_record


class Reveal(Request, frozen=True):
    entry: int


class Revealed(Public, frozen=True):
    reply: Reply


@action(referee=True, bulk=True)
def reveal(game: Game, request: Reveal) -> Outcome:
    record = decode_record(find_entry(game, request.entry).outcome)
    assert record.reveal
    if bytes(record.on_reveal) != b"null":
        effect = decode_request(bytes(record.on_reveal))
        run_within(game, effect)
    return Outcome(public=Revealed(record.reveal), final=True)
