"""The wilderness encounter check, and what follows from it."""

from bot.play.encounters.actions import ApproachCastle, ApproachLair
from bot.play.encounters.check import check_for_encounter
from bot.play.encounters.reports import NoEncounter
