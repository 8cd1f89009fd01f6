"""A database as a file: locking it, looking at it unchanged, copying it, and why it cannot be used.

Campaigns are locked in memory, so a second process that wrote to a database would corrupt them.
"""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote


class Unusable(Exception):
    """A database cannot be used, and has been left as it was."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy


class InUse(Unusable):
    """Another process has the database."""


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    """A connection that cannot change or create the database, and closes at the end of its `with`."""
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True, isolation_level=None))


def read_only_uri(absolute: PurePath) -> str:
    """The URI by which SQLite opens a file for reading only."""
    # Not `as_uri`, which makes the server of a Windows share the URI's authority. SQLite allows none.
    name = quote(os.fsencode(absolute.as_posix()), safe="/:")
    return f"file:///{name.removeprefix('/')}?mode=ro"


def copy(source: Path, target: Path) -> None:
    """Copy one moment of a database, even while it is being written. The copy appears whole or not at all."""
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with open_read_only(source) as connection:
            connection.execute("VACUUM INTO ?", (str(partial.resolve()),))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def backup_path(database: Path, reason: str = "", folder: Path | None = None) -> Path:
    """A dated name that is not taken, by default in the `backups` folder beside the database."""
    folder = folder or database.parent / "backups"
    stem = f"{database.stem}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}{reason and f'-{reason}'}"
    names = (f"{stem}-{number}.db" if number > 1 else f"{stem}.db" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


class ProcessLock:
    """An open transaction on an empty file beside the database.

    SQLite's own locking works on every system, and ends with the process however that dies.
    """

    def __init__(self, database: Path) -> None:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._connection = sqlite3.connect(f"{database.resolve()}.lock", isolation_level=None, timeout=0.1)
        try:
            self._connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._connection.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise InUse(
                f"Another Lairkeeper is running on {database}.", "Stop that one first, then try again."
            ) from error

    def close(self) -> None:
        """Let another process have the database."""
        self._connection.close()
