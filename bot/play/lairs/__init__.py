"""Lairs in a campaign: founding, meeting, changing and listing them."""

from bot.play.lairs.editing import LairsRerolled, PopulateHexes, RerollLairs
from bot.play.lairs.finding import AboutLair, find_lair, reference
from bot.play.lairs.founding import fill_hex, matrix_for, new_lair, roll_resident, with_lair_count
from bot.play.lairs.holder import lair_origin
from bot.play.lairs.searching import Searched, lair_found, search_hex
from bot.play.lairs.stories import prisoners_of, story_of_meeting
