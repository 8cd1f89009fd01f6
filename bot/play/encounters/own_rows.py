"""How much the players are told of a row from a table that serves a place."""

from bot.engine import Game
from bot.play.tables.catalogue import LISTINGS
from bot.play.tables.serving import TableResult
from bot.rules.names import fold


def row_for_players(game: Game, drawn: TableResult) -> str:
    """Its words if the referee has opened its table to them, and otherwise none."""
    listing = game.get(LISTINGS.at(fold(drawn.table)))
    return drawn.text if listing and listing.open else ""
