"""The living world: passing time, and its realms, news and rumours."""

from bot.play.world.creating import CreateWorld
from bot.play.world.news import plural_of, realms_of, world_day
from bot.play.world.rumours import DrawRumour, draw_rumour
from bot.play.world.towns import TOWNS, ForHire, HookTruth, VisitTown, applicants_in, for_hire_of
