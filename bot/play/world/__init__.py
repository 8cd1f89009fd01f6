"""The living world: its towns and their jobs, passing time, and its realms, news and rumours."""

from bot.play.world.creating import CreateWorld, WorldCreated
from bot.play.world.jobs import (
    Destination,
    JobSeen,
    job_as_offered,
    job_as_seen,
    jobs_in_hand,
    let_captive_go,
    on_the_board,
)
from bot.play.world.leads import dungeon_of, lair_of
from bot.play.world.news import gazette_of, news_of, plural_of, realms_of, world_day
from bot.play.world.records import TOWNS, JobMark, Undertaken, keep_undertaken, undertaken_by
from bot.play.world.rumours import DrawRumour, draw_rumour
from bot.play.world.towns import TOWN, ForHire, TownSeen, VisitTown, applicants_in, for_hire_of, open_town
