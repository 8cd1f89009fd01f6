"""A database as a file: looking at it without changing it, and copying it."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True, isolation_level=None))


def read_only_uri(absolute: PurePath) -> str:
    # Not `as_uri`, which makes the server of a Windows share the URI's authority. SQLite allows none.
    name = quote(os.fsencode(absolute.as_posix()), safe="/:")
    return f"file:///{name.removeprefix('/')}?mode=ro"


def copy(source: Path, target: Path) -> None:
    """One moment of a database, even while it is being written. The copy appears whole or not at all."""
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
