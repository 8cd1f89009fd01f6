"""Checking, backing up and restoring a database."""

from contextlib import closing
from pathlib import Path
from sqlite3 import SQLITE_CORRUPT, DatabaseError
from stat import S_ISREG
from typing import NamedTuple

from bot.store.files import ProcessLock, Unusable, backup_path, copy, open_read_only
from bot.store.schema import damaged, version_of

# Committed work can still be in a database's write-ahead log, so these files move as one.
_SUFFIXES = ("", "-wal", "-shm")


class DatabaseContents(NamedTuple):
    version: int
    campaigns: int
    documents: int


def examine(path: Path) -> DatabaseContents:
    """Read every page, and refuse a database that is missing, foreign or damaged. Safe while the bot runs."""
    version = _version_of_existing(path)
    try:
        with open_read_only(path) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise damaged(path, verdict.splitlines()[-1])
            query = "SELECT campaign, key FROM documents WHERE NOT json_valid(value)"
            if broken := connection.execute(query).fetchone():
                raise damaged(path, "campaign {} cannot read its {}".format(*broken))
            query = "SELECT count(DISTINCT campaign), count(*) FROM documents"
            return DatabaseContents(version, *connection.execute(query).fetchone())
    except DatabaseError as error:
        if error.sqlite_errorcode == SQLITE_CORRUPT:
            raise damaged(path, str(error)) from error
        raise


def back_up(database: Path, target: Path | None = None) -> Path:
    """Copy to a new file, or under a dated name into a folder. Safe while the bot runs."""
    _version_of_existing(database)
    if target is None or target.is_dir():
        target = backup_path(database, folder=target)
    elif target.exists():
        raise Unusable(f"{target} already exists.", "Give a new name, or a folder.")
    copy(database, target)
    return target


def restore_backup(database: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Gives the path at which what it replaced is kept."""
    _require_readable(backup)
    database = database.resolve()
    with closing(ProcessLock(database)):
        examine(backup)
        if database.is_dir():
            raise Unusable(f"{database} is a folder.", "Set LAIRKEEPER_DB to the path of a file.")
        incoming = database.with_name(f"{database.name}.restoring")
        copy(backup, incoming)
        # Moved and not copied, because it may be too damaged to read.
        kept = backup_path(database, "before-restore")
        kept.parent.mkdir(mode=0o700, exist_ok=True)
        for suffix in _SUFFIXES:
            if (file := Path(f"{database}{suffix}")).exists():
                file.replace(f"{kept}{suffix}")
        incoming.replace(database)
    return kept if kept.exists() else None


def _require_readable(backup: Path) -> None:
    # SQLite says only that it is unable to open a file, and not which or why.
    try:
        if S_ISREG(backup.stat().st_mode):
            backup.open("rb").close()
    except PermissionError as error:
        raise Unusable(
            f"This user may not read {backup}.",
            "Make the bot's user its owner, or send it in from a user who may: lairkeeper restore - < FILE",
        ) from error
    except (FileNotFoundError, NotADirectoryError) as error:
        raise _missing(backup) from error


def _version_of_existing(path: Path) -> int:
    if version := version_of(path):
        return version
    raise _missing(path)


def _missing(path: Path) -> Unusable:
    return Unusable(f"There is no Lairkeeper database at {path}.", "Check the path.")
