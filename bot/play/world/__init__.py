"""The living world: passing time, and its realms, news and rumours."""

from bot.play.world.creating import CreateWorld, WorldCreated
from bot.play.world.news import plural_of, realms_of, world_day
from bot.play.world.rumours import DrawRumour, draw_rumour
from bot.play.world.towns import (
    TOWN,
    TOWNS,
    ForHire,
    HookTruth,
    TownSeen,
    VisitTown,
    applicants_in,
    for_hire_of,
)
