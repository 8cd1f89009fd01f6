"""The characters, and what they carry: roster, haul, lights and food."""

from bot.play.party.belongings import (
    GOLD,
    Parcel,
    after_buying,
    after_paying,
    left_to_the_party,
    loose,
    parting_with,
    read_amount,
    receiving,
    thing_called,
)
from bot.play.party.characters import AddCharacter, RollHitPoints, SetCharacter
from bot.play.party.fallen import FALLEN, SeenTo, SeeTo, Tend, as_dead
from bot.play.party.giving import (
    THE_PARTY,
    NameThing,
    TakeThing,
    ThingNamed,
    labelled_with_number,
    name_thing,
)
from bot.play.party.going import (
    BringNewcomers,
    Join,
    Muster,
    SendHome,
    full_party,
    is_anyone_mourned,
    muster_of,
    players_of,
    set_away,
    set_out,
)
from bot.play.party.haul import (
    OUTING,
    end_outing,
    goods_lost_here,
    has_just_gained,
    haul_of,
    note_hex_crossed,
    note_overcome,
    note_room_entered,
    overcome_so_far,
    save_haul,
)
from bot.play.party.health import (
    after_harm,
    as_changed,
    conditions_of,
    handlers_of,
    standing,
    why_fallen,
    with_time_left,
)
from bot.play.party.homecoming import HOME, CameHome, GoHome, ShowHaul, home_town
from bot.play.party.lights import (
    DUNGEON_TIME,
    LIGHTS,
    LightsBurning,
    LightsOut,
    LightTorch,
    add_light,
    burning_lights,
    is_dark,
    light_to_hand,
    put_out_flames,
)
from bot.play.party.newcomers import READY, KeepSheet
from bot.play.party.players import (
    RollCharacter,
    as_cleric,
    ask_to_bring,
    character_to_play,
    characters_of,
    check_is_at_hand,
    check_is_in_party,
    check_own,
    is_free,
    listed_character,
    note_played,
    own_character,
    usual_character,
    usual_cleric,
    ways_to_a_character,
)
from bot.play.party.resting import Rest, Rested, RestedInFull, rest
from bot.play.party.roster import (
    CHARACTERS,
    all_living,
    bring_characters,
    check_room,
    find_hireling,
    find_listed,
    is_at_hand,
    known_hirelings,
    living,
    name_of,
    on_roster,
    own_listed,
    own_living,
    party_size,
    roster_of,
    save_character,
    why_full,
)
from bot.play.party.sheet import (
    SHEET,
    USES,
    CharacterSheet,
    ListUses,
    ShowSheet,
    check_may_use,
    going_by_gear,
    sheet_of,
)
from bot.play.party.supplies import (
    FOOD,
    Upkeep,
    can_heal,
    drop_food,
    food_of,
    give_own_weather,
    has_food_to_spare,
    pace_today,
    weather_today,
    with_wages,
)
