"""What each released version stored and offered still works. Never edit or remake its files."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from bot.engine.actions import load_request
from bot.engine.documents import shelf_of
from bot.engine.replies import decode_record
from tests.parties.support import roster
from tests.released.make import offered, stored_schema
from tests.released.schema import breaks
from tests.support.host import ROOT

pytestmark = pytest.mark.parametrize(
    "version", sorted(Path(__file__).parent.glob("version_*")), ids=lambda v: v.name
)


async def open_database(table, version):
    table.database = shutil.copy(version / "lairkeeper.sqlite", table.database.with_name("released.db"))
    await table.restart()


def holds_all_of(new, old):
    if isinstance(old, dict):
        return all(holds_all_of(new.get(field), value) for field, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds_all_of, new, old))
    return new == old


async def test_all_that_was_offered_still_is(fresh_table, version):
    assert set(json.loads((version / "offered.json").read_text("utf-8"))) <= set(offered(fresh_table))


def test_all_that_it_could_store_is_read_as_it_was_meant(version):
    assert list(breaks(json.loads((version / "schema.json").read_text("utf-8")), stored_schema())) == []


def test_a_command_added_as_its_manual_taught_still_works(version, tmp_path):
    for folder in ("bot", "cogs", "tables", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("pyproject.toml", "tests/__init__.py", "tests/conftest.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    shutil.copytree(version / "added_command", tmp_path, dirs_exist_ok=True)
    command = [sys.executable, "-m", "pytest", "-q", "tests/check_omens.py"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout + run.stderr


async def test_its_database_opens_whole(fresh_table, version):
    await open_database(fresh_table, version)
    game = fresh_table.game()
    for path, stored in fresh_table.snapshot().items():
        assert holds_all_of(
            json.loads(msgspec.json.encode(shelf_of(path).decode(stored))), json.loads(stored)
        ), path
    entries = list(game.reader.every_entry(game.campaign))
    assert len(entries) > 20
    for record in (decode_record(entry.outcome) for entry in entries):
        for reply in filter(None, (record.public, record.secret, record.reveal)):
            assert all(load_request(button.request) for button in reply.buttons)


async def test_its_old_buttons_and_undo_work(fresh_table, version):
    table = fresh_table
    await open_database(table, version)
    await table.referee("campaign settings", option="play-by-post", value="on")
    second_repel = await table.player.choose(await table.player("log", search="round 2"), "repels")
    table.dice.queue(6, 6, 2, 2)
    assert "flee" in (await table.player.press(second_repel, "Turn again")).verdict
    for _ in range(8):
        assert "Undone" in await table.referee.undo()


async def test_its_export_imports_as_the_same_campaign(fresh_table, version):
    table = fresh_table
    await open_database(table, version)
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    export = ("campaign.json", (version / "campaign.json").read_bytes())
    assert "is imported" in await table.referee("campaign import", file=export, where=elsewhere)
    imported, opened = (
        {path: shelf_of(path).decode(stored) for path, stored in table.snapshot(where).items()}
        for where in (elsewhere, table.channel)
    )
    assert imported == opened
    assert "The Dark" in await table.referee("lair list", where=elsewhere)


async def test_its_campaign_is_one_party_whose_cleric_and_hireling_can_join_the_roster(fresh_table, version):
    table = fresh_table
    await open_database(table, version)
    before = table.snapshot()
    assert "1 party" in await table.referee("campaign party")
    assert (table.snapshot(), roster(table)) == (before, {})
    for name in await table.player.suggestions("character add", "name"):
        await table.player("character add", name=name)
    assert [(each.level, each.score) for each in roster(table).values()] == [(3, None), (None, 8)]
