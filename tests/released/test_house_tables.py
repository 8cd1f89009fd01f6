"""Each release's copy of every table still works as a house rule."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from bot.play.material.catalogue import OWN_TABLES

FILES = {}
for path in sorted(Path(__file__).parent.glob("*/tables.zip")):
    with ZipFile(path) as archive:
        FILES |= {f"{path.parent.name}-{name}": archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name", FILES)
async def test_a_released_file_of_tables_is_taken_whole(table, name):
    said = await table.referee("table import", file=(name, FILES[name]))
    assert said.verdict.startswith("**"), said
    assert "Left out" not in said
    assert table.game().all(OWN_TABLES.at()) == []
