"""Lairs in a campaign: founding, meeting, changing and listing them."""

from bot.play.lairs.editing import LairsRerolled, PopulateHexes, RerollLairs
from bot.play.lairs.finding import (
    AboutLair,
    LairSighted,
    Searched,
    fill_hex,
    find_lair,
    lair_found,
    matrix_for,
    new_lair,
    reference,
    roll_resident,
    search_hex,
    with_lair_count,
)
from bot.play.lairs.holder import lair_origin, lair_site
from bot.play.lairs.stories import prisoners_of, story_of_meeting
