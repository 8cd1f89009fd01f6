"""What players do in a town: its jobs, its shop, inn, temple and sage, and their house."""

from bot.play.town.board import JobTaken
