import asyncio
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.client import load_subjects
from bot.formats.shipped import shipped_tables
from bot.rules.tables import Rulebook
from tests.support.table import open_table
from tests.support.voice import count_lines_of_results

load_subjects()
pytest.register_assert_rewrite("tests.books.invariants")
count_lines_of_results()
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def book():
    return Rulebook(shipped_tables())


@pytest.fixture
async def fresh_table(tmp_path, caplog, request):
    """A channel where nothing has happened yet. The test fails if the bot logs an error."""
    opened, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    # SimCord must be entered and left in one task, which a fixture's set-up and teardown are not.
    async def hold_open():
        async with open_table(tmp_path / "test.db") as table:
            opened.set_result(table)
            await finished.wait()

    holding = asyncio.create_task(hold_open())
    await asyncio.wait([opened, holding], return_when=asyncio.FIRST_COMPLETED)
    yield (holding if holding.done() else opened).result()
    finished.set()
    await holding
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_error")), caplog.text or errors


@pytest.fixture
async def table(fresh_table):
    """A channel whose referee has taken the seat."""
    await fresh_table.referee("campaign start")
    return fresh_table
