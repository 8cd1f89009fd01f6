"""The wilderness encounter check, and what follows from it."""

from bot.play.encounters.actions import ApproachCastle, ApproachLair, EvadeEncounter
from bot.play.encounters.castles import MasterSeen
from bot.play.encounters.check import check_for_encounter
from bot.play.encounters.reports import MEETING, EncounterSeen, NoEncounter
