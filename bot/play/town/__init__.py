"""What players do in a town: its jobs, its shop, inn, temple and sage, and their house."""

from bot.play.town.board import JobTaken
from bot.play.town.inn import has_room_for_a_hireling, taken_on
from bot.play.town.market import town_here
