"""The places that every subject shares, the players' copies of them, and their maps."""

from bot.play.atlas.colour import (
    COLOUR,
    as_met,
    colour_dice,
    next_row,
    room_story,
    settled_story,
    wanderers_story,
)
from bot.play.atlas.documents import (
    HEXES,
    KNOWN_HEXES,
    KNOWN_LAIRS,
    LAIRS,
    REALMS,
    SETTLEMENTS,
    edited,
    empty_lair_slots,
    grid_of,
    hex_miles,
    kind_of,
    lairs_in,
    note_place,
    party_title,
)
from bot.play.atlas.dungeons import (
    DUNGEONS,
    Dungeon,
    all_dungeons,
    dungeons_in,
    find_dungeon,
    find_floor,
    make_current,
    note_in_visit,
    open_dungeon,
    open_floor,
    party_floor,
)
from bot.play.atlas.hex_names import find_hex, named_like, require_hex
from bot.play.atlas.known_map import (
    ListedLair,
    as_found_lair,
    as_party_knows,
    as_unfound_lair,
    chart_dungeon,
    hex_as_seen,
    is_charted,
    is_kind_known,
    is_mark_outdated,
    known_hex,
    listed_lairs,
    note_party_at,
    reveal_hex,
)
from bot.play.atlas.map_files import ImportMap
from bot.play.atlas.maps import MapView, PlayersMap, PostLevelMap, ShowLevelMap, ShowMap, overland_chart
from bot.play.atlas.neighbours import (
    Neighbour,
    fighting_from,
    neighbours_among,
    relation_between,
    with_bands_placed,
)
from bot.play.atlas.new_hexes import (
    IMPORTED_MAP,
    check_hex_limit,
    found_dungeon,
    hex_at,
    map_builder,
    roll_hexes,
    save_hexes,
    save_new_hexes,
)
from bot.play.atlas.people import Company, Household, household_of, names_near, people_at
from bot.play.atlas.rooms import (
    KNOWN_ROOMS,
    LEVELS,
    ROOMS,
    DrawLevel,
    InRoom,
    OnFloor,
    entrance_of,
    find_room,
    floor_of,
    get_room,
    known_room,
    level_of,
    new_room,
    no_such_room,
    room_key,
    room_of_party,
    room_on,
    rooms_like,
    rooms_on,
)
