"""The players' own seat: the party's card, and the moves that they make on it."""

from bot.play.players.card import PartyCard
from bot.play.players.moves import MakeMove
from bot.play.players.pressing import LetPlayersLead
