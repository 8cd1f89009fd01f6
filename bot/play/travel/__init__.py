"""The party, and its journeys overland."""

from bot.play.travel.march import can_be_walked, is_open
from bot.play.travel.moves import FIRST_HEX, Travel, TripSeen, can_travel
from bot.play.travel.party import (
    ROAD,
    FindBearings,
    KnownPosition,
    known_position,
    place_party,
    starting_town,
)
