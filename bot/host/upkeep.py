"""`lairkeeper doctor`, `backup`, `restore` and `forget`. None of them talks to Discord."""

import asyncio
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import Lairkeeper, load_subjects
from bot.engine.callers import Caller
from bot.formats.shipped import check_shipped_tables, shipped_tables
from bot.host.config import Config
from bot.host.faults import Fault, database_faults, table_faults
from bot.play.campaign import ForgetChannel, ForgetEverywhere
from bot.rules import counted
from bot.store import backups
from bot.store.schema import migrations, version_of

_MIB = 2**20
_LEAST_ROOM = 50 * _MIB


def doctor(config: Config) -> None:
    """Report on every check, even after one has failed."""
    checks = {"Settings": _settings, "Tables": _tables, "Database": _database, "Disk": _disk}
    failed = 0
    for name, check in checks.items():
        try:
            print(f"{name}: OK. {check(config)}")
        except Fault as fault:
            print(f"{name}: PROBLEM. {fault}".replace("\n", "\n    "))
            failed += 1
    if failed:
        raise Fault(f"Found {counted(failed, 'problem')}.", "Mend what is marked, then run this again.")


def backup(config: Config, target: Path | None) -> None:
    """Copy the database to `target`, or else beside itself, and say what the copy holds."""
    with database_faults(config.database):
        made = backups.back_up(config.database, target)
        print(f"Backed up {counted(backups.examine(made).campaigns, 'campaign')} to {made}")


def restore(config: Config, backup: Path) -> None:
    """Put a backup in the database's place, keeping the old one. `-` is read from standard input."""
    with database_faults(config.database), _as_a_file(backup, config.database.parent) as file:
        kept = backups.restore_backup(config.database, file)
        print(
            f"Restored {counted(backups.examine(config.database).campaigns, 'campaign')} to {config.database}"
        )
    if kept:
        print(f"The database that it replaced is kept as {kept}")


def forget(config: Config, user: int | None, channel: int | None) -> None:
    """Erase a user, or else a channel, from every campaign."""
    caller = Caller(id=0, user=user or 0, name="", channel=0, now=time.time())
    request = ForgetChannel(channel) if channel else ForgetEverywhere()

    async def erase() -> int:
        async with Lairkeeper(config.database) as bot:
            await bot.open_store()
            return await bot.engine.perform_wherever(channel or caller.user, caller, request)

    with table_faults(), database_faults(config.database):
        if not version_of(config.database):
            raise Fault(f"There is no database at {config.database}.", "Check LAIRKEEPER_DB.")
        campaigns = asyncio.run(erase())
    whom = f"channel {channel}" if channel else f"user {user}"
    if campaigns:
        print(f"Erased {whom} from {counted(campaigns, 'campaign')}. Backups still hold what was erased.")
    else:
        print(f"No campaign holds anything of {whom}.")


@contextmanager
def _as_a_file(backup: Path, folder: Path) -> Iterator[Path]:
    if backup != Path("-"):
        yield backup
        return
    nothing = Fault("No backup came on standard input.", "Send one with: lairkeeper restore - < FILE")
    if sys.stdin.isatty():
        raise nothing
    # Beside the database, since a container's /tmp is memory, and the backup holds secrets.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="restoring-", dir=folder) as scratch:
        received = Path(scratch, "standard-input")
        with received.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        if not received.stat().st_size:
            raise nothing
        yield received


def _settings(config: Config) -> str:
    config.require_token()
    if config.shards:
        shards = f"This host runs shards {config.shards[0]} to {config.shards[-1]} of {config.shard_count}"
    else:
        shards = "This host runs every shard"
    quota = (
        f"Each server may store {config.server_mib:,} MiB" if config.server_mib else "Servers have no quota"
    )
    source = config.env_file or "the environment"
    imports = f"An imported campaign may hold {config.export_mib:,} MiB"
    return f"Read from {source}. A token is set, but not tried. {shards}. {quota}. {imports}."


def _tables(_: Config) -> str:
    with table_faults():
        load_subjects()
        check_shipped_tables()
    return f"All {len(shipped_tables())} can be played."


def _database(config: Config) -> str:
    with database_faults(config.database):
        if not version_of(config.database):
            return f"The first run will make {config.database}"
        version, campaigns, documents = backups.examine(config.database)
    upgrade = " The next run will back it up and upgrade it." if version < len(migrations()) else ""
    contents = f"{counted(campaigns, 'campaign')} in {counted(documents, 'document')}"
    return f"{config.database} is sound, with {contents}.{upgrade}"


def _disk(config: Config) -> str:
    nearest = next(filter(os.path.exists, (config.database, *config.database.parents)))
    if not os.access(nearest, os.W_OK):
        raise Fault(
            f"This user may not write to {nearest}.", "Run the bot as its owner, or change LAIRKEEPER_DB."
        )
    free = shutil.disk_usage(nearest).free
    if free < _LEAST_ROOM:
        raise Fault(f"Only {free // _MIB} MiB is free.", "Make room, perhaps by removing old backups.")
    return f"{free // _MIB:,} MiB is free."
