"""Guidance in chat, and where each table comes from."""

from bot.engine import Game, Outcome, Public, Request, action
from bot.rules.tables import Table


class ShowHelp(Request, frozen=True):
    topic: str = ""


class Help(Public, frozen=True):
    topic: str
    tables: tuple[Table, ...]


@action(referee=False, view=True)
def show_help(game: Game, request: ShowHelp) -> Outcome:
    return Outcome(public=Help(request.topic, tuple(game.book.shipped.values())), aside=True)
