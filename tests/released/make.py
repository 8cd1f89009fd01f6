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
from zipfile import ZIP_DEFLATED, ZipFile

from discord import app_commands

from bot.client import load_subjects
from bot.engine.documents import SHELVES, shelf_of
from bot.engine.replies import Record
from bot.engine.settings import SETTINGS
from bot.formats.shipped import shipped_tables, tables_folder
from bot.store.entries import Purge
from tests.released.evening import play_an_evening, play_under_the_bot, spend_and_take_captives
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


def unused_shelves(*databases):
    used = set()
    for database in databases:
        with closing(sqlite3.connect(database)) as connection:
            used |= {shelf_of(key) for (key,) in connection.execute("SELECT key FROM documents")}
    return [name for name, shelf in SHELVES.items() if shelf not in used]


async def make(folder, scratch):
    """A campaign under a person, which goes on from one of release 1's, and a campaign under the bot."""
    load_subjects()
    folder.mkdir()
    persons = Path(shutil.copy(folder.with_name("version_1") / "mid_fight.sqlite", scratch))
    async with open_table(persons, now=datetime.now(UTC)) as table:
        await table.referee("campaign settings", option="play-by-post", value="on")
        await table.referee("fight end")
        await play_a_little_of_everything(table)
        await play_an_evening(table)
        await spend_and_take_captives(table)
        await save_export(table.referee, folder / "campaign.json")
        elsewhere = await table.add_channel("copy")  # where the second party has no channel
        await table.referee("campaign start", where=elsewhere)
        export = ("campaign.json", (folder / "campaign.json").read_bytes())
        await table.referee("campaign import", file=export, where=elsewhere)
        copy_database(table, folder / "lairkeeper.sqlite")
        (folder / "offered.json").write_text(json.dumps(offered(table), indent=0) + "\n", "utf-8")
    async with open_table(bots := scratch / "bot.db", now=datetime.now(UTC)) as table:
        await play_under_the_bot(table)
        await save_export(table.player, folder / "under_the_bot.json")
        copy_database(table, folder / "under_the_bot.sqlite")
    assert not (unused := unused_shelves(persons, bots)), unused
    with ZipFile(folder / "tables.zip", "w", ZIP_DEFLATED) as archive:
        for path in sorted(tables_folder().glob("*.toml")):
            archive.write(path, path.name)
    facts = ",\n".join(f"{json.dumps(path)}: {json.dumps(fact)}" for path, fact in stored_schema().items())
    (folder / "schema.json").write_text(f"{{\n{facts}\n}}\n", "utf-8")


async def save_export(holder, export):
    said = await holder("campaign export")
    if "Look all the same" in said.buttons:
        said = await holder.press(said, "Look all the same")
    export.write_bytes(await next(each for each in (said, *said.earlier) if each.attachments).file())


def copy_database(table, database):
    with closing(sqlite3.connect(table.database)) as connection:
        connection.execute("VACUUM INTO ?", (str(database),))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(__file__).with_name(sys.argv[1]), Path(scratch)))
