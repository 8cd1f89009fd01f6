"""The party, and its journeys overland."""

from bot.play.travel.moves import FIRST_HEX, Travel, can_travel
from bot.play.travel.party import ROAD, place_party, starting_town
