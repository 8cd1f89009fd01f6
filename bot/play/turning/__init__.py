"""/turn and /ward."""

from bot.play.turning.attempts import TurnUndead, WardOff
