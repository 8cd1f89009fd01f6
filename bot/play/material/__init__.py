"""A referee's own tables, monsters and house rules."""

from bot.play.material.catalogue import (
    OWN_TABLES,
    TableResult,
    lairs_served,
    roll_for_hex,
    roll_for_level,
    row_for_players,
)
from bot.play.material.from_keys import add_keys_monsters, serve_wanderers
from bot.play.material.importing import CorrectMonsters
