"""The bot as referee: /play, the policy that makes the referee's moves, and those who are absent."""

from bot.play.referee import manners, moves
from bot.play.referee.seat import HandBack
from bot.play.referee.starting import FillParty, LetBotReferee
