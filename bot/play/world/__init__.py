"""The living world: passing time, and its realms, news and rumours."""

from bot.play.world.creating import CreateWorld
from bot.play.world.news import realms_of, world_day
from bot.play.world.towns import HookTruth, VisitTown
