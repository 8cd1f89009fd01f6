"""The players' own seat: the party's card, and the moves that they make on it."""

from bot.play.players.card import PARTYS, PartyCard, has_a_place
from bot.play.players.homeward import GatherGoods, StartAgain, is_lost
from bot.play.players.moves import MakeMove, is_running
from bot.play.players.news import Closing, each_of
from bot.play.players.pressing import LetPlayersLead, ShowSecrets, move_meant
