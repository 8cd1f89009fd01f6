"""The way from one format version to the next, tried with a version that is made up for the test."""

import shutil

from bot.formats import versions
from bot.store import schema


def test_each_migration_after_the_first_has_its_step():
    assert len(schema.migrations()) == versions.current_version()


async def test_one_step_converts_the_campaign_its_journal_and_an_old_export(table, tmp_path, monkeypatch):
    for note in ("old first", "old second"):
        await table.referee("hex set", hex="0101", terrain="open", note=note)
    old_export = await (await table.referee("campaign export")).file()

    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    (schema.MIGRATIONS / "9999_made_up.sql").write_text("-- The tables stay as they are.\n")
    versions.STEPS.append(lambda key, document: document.replace(b"old ", b"new "))
    try:
        await table.restart()
        assert "new second" in await table.referee("hex show", hex="0101")
        await table.referee("undo")
        assert "new first" in await table.referee("hex show", hex="0101")
        question = await table.referee("campaign import", file=("old.json", old_export))
        await table.referee.press(question, "Replace it")
        assert "new second" in await table.referee("hex show", hex="0101")
    finally:
        versions.STEPS.pop()
