"""The characters, and what they carry: roster, haul, lights and food."""

from bot.play.party.characters import AddCharacter, SetCharacter, check_room
from bot.play.party.fallen import FALLEN, SeeTo
from bot.play.party.haul import (
    haul_of,
    note_hex_crossed,
    note_overcome,
    note_room_entered,
    overcome_so_far,
    save_haul,
)
from bot.play.party.health import after_harm, conditions_of, standing, why_fallen, with_time_left
from bot.play.party.homecoming import Rest, Rested, RestedInFull, ShowHaul
from bot.play.party.roster import (
    as_cleric,
    ask_to_bring,
    bring_characters,
    character_to_play,
    characters_of,
    check_own,
    find_hireling,
    find_listed,
    known_hirelings,
    living,
    name_of,
    note_played,
    on_roster,
    own_listed,
    party_size,
    roster_of,
    save_character,
    usual_character,
    usual_cleric,
)
from bot.play.party.supplies import (
    DUNGEON_TIME,
    FOOD,
    LightTorch,
    Upkeep,
    burning_lights,
    drop_food,
    give_own_weather,
    is_dark,
    pace_today,
    weather_today,
)
