"""`python -m tests.released.make FOLDER` makes the files that later releases are held to, once for each."""

import asyncio
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from discord import app_commands

from bot.client import load_subjects
from bot.engine.documents import SHELVES, shelf_of
from bot.engine.replies import Record
from bot.engine.settings import SETTINGS
from bot.formats.shipped import shipped_tables
from bot.store.entries import Purge
from tests.released.evening import play_an_evening
from tests.released.schema import schema_of
from tests.support.campaigns import play_a_little_of_everything
from tests.support.table import open_table


def offered(table):
    """All that a release offers, a line each."""
    lines = []
    for command in table.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            lines.append(name := f"/{command.qualified_name}")
            for option in command.parameters:
                lines.append(f"{name} {option.display_name}:{option.type.name}")
                lines += [f"{name} {option.display_name}={choice.value}" for choice in option.choices]
    lines += [f"setting {name}={value}" for name, setting in SETTINGS.items() for value in setting.values]
    lines += [f"table {name}.{column}" for name, each in shipped_tables().items() for column in each.columns]
    return sorted(lines)


def stored_schema():
    documents = {f"document {name}": shelf.decode.__self__.type for name, shelf in SHELVES.items()}
    journal = {"journal outcome": Record, "journal purge": Purge}
    return schema_of(documents | journal)


def unused_shelves(database):
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
        used = {shelf_of(key) for (key,) in connection.execute("SELECT key FROM documents")}
    return [name for name, shelf in SHELVES.items() if shelf not in used]


async def make(folder, scratch):
    """It goes on from a campaign of release 1's, which has a kind of document that nothing now writes."""
    load_subjects()
    database = Path(shutil.copy(folder.with_name("version_1") / "mid_fight.sqlite", scratch))
    async with open_table(database, now=datetime.now(UTC)) as table:
        await table.referee("campaign settings", option="play-by-post", value="on")
        await table.referee("fight end")
        await play_a_little_of_everything(table)
        await play_an_evening(table)
        assert not (unused := unused_shelves(database)), unused
        export = await (await table.referee("campaign export")).file()
        save(folder, table, export)


def save(folder, table, export):
    folder.mkdir()
    (folder / "campaign.json").write_bytes(export)
    (folder / "offered.json").write_text(json.dumps(offered(table), indent=0) + "\n", "utf-8")
    facts = ",\n".join(f"{json.dumps(path)}: {json.dumps(fact)}" for path, fact in stored_schema().items())
    (folder / "schema.json").write_text(f"{{\n{facts}\n}}\n", "utf-8")
    with closing(sqlite3.connect(table.database)) as connection:
        connection.execute("VACUUM INTO ?", (str(folder / "lairkeeper.sqlite"),))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(__file__).with_name(sys.argv[1]), Path(scratch)))
