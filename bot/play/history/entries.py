"""Finding a journal entry, and who may see it."""

from bot.play.actions import Request
from bot.play.game import Game
from bot.play.replies import Part, Record
from bot.rules.errors import Refusal
from bot.store.entries import Entry


class Recall(Request, frozen=True):
    """Bring back a stored message, privately. The engine answers this itself, under the old entry's id."""

    entry: int
    part: Part
    page: int = 0


def find_entry(game: Game, entry_id: int) -> Entry:
    entry = game.reader.entry(entry_id)
    if entry is None or entry.campaign not in (game.campaign, game.asker.channel):
        raise Refusal("What that button belongs to has gone. Nothing has changed.")
    return entry


def may_see(game: Game, entry: Entry, record: Record, part: Part) -> bool:
    if record.part(part) is None:
        return False
    if part == "secret":
        return game.is_referee
    if record.aside:
        return entry.user == game.asker.user
    return entry.place == game.asker.channel or game.is_referee
