import asyncio
import gc
import hashlib
import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from bot.client import load_subjects
from bot.formats.shipped import shipped_tables
from bot.maps import dungeon, overland
from bot.rules.tables import Rulebook
from bot.store.schema import migrate
from tests.support.table import open_table
from tests.support.voice import count_lines_of_results

_MEMORY = Path("/dev/shm")

load_subjects()
pytest.register_assert_rewrite("tests.books.invariants")
count_lines_of_results()
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """All that is loaded by now stays, so the collector need not walk it again in every test."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _draw_once():
    """The bot draws each chart once, since hundreds of tests have the same. A test's own calls all draw."""

    def once(draw, drawn):
        def kept(chart):
            shown = repr(chart)
            assert " at 0x" not in shown, "it must be known by its value"
            key = hashlib.sha256(shown.encode()).digest()
            return drawn.get(key) or drawn.setdefault(key, draw(chart))

        return kept

    with pytest.MonkeyPatch.context() as drawing:
        for module, name in ((dungeon, "draw_level"), (overland, "draw_map")):
            drawing.setattr(module, name, once(getattr(module, name), {}))
        yield


@pytest.fixture
def tmp_path():
    """A scratch folder, in memory if there is room: waiting for a disk would be half of a test's time."""
    has_room = _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > 2**31
    with TemporaryDirectory(dir=_MEMORY if has_room else None, ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@pytest.fixture
def book():
    return Rulebook(shipped_tables())


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("empty") / "empty.db")
    return path


@pytest.fixture
async def fresh_table(tmp_path, caplog, request, empty_database):
    """A channel where nothing has happened yet. The test fails if the bot logs an error."""
    opened, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    # SimCord must be entered and left in one task, which a fixture's set-up and teardown are not.
    async def hold_open():
        async with open_table(shutil.copy(empty_database, tmp_path / "test.db")) as table:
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
