"""Where the party is, what passing time does, and what can be done now. It knows no other subject."""

from bot.play.situation.clock import (
    CLOCK,
    Clock,
    Passing,
    as_time_passes,
    clock_of,
    days_passed,
    pass_time,
    present_moment,
    rest_of_day,
    today,
)
from bot.play.situation.fights import (
    ABOVE_GROUND,
    AT_PEACE,
    EXPLORING,
    FIGHTS,
    IN_A_FIGHT,
    UNDERGROUND,
    WITH_MONSTERS,
    EndFight,
    Fighters,
    all_fighters,
    fight_in_sight,
    stored_fight,
)
from bot.play.situation.moves import SCENES, GoOn, Move, Moves, MoveSet, moves_of, way_on
from bot.play.situation.place import (
    JOURNEY,
    PARTY,
    SITUATION,
    Floor,
    Journey,
    RoomShown,
    Situation,
    Visit,
    Whereabouts,
    change_situation,
    change_visit,
    come_up,
    forget_heading,
    go_down,
    journey_of,
    party_of,
    situation_of,
    where_now,
)
