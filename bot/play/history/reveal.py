"""Posting what the characters would perceive of a secret result."""

from bot.play.actions import Outcome, Public, Request, action, action_for, decode_request
from bot.play.game import Game
from bot.play.history.entries import find_entry
from bot.play.replies import Reply, decode_record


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
        action_for(effect).run(game, effect)
    return Outcome(public=Revealed(record.reveal), final=True)
