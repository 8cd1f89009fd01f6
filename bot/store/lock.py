"""One process to a database. Campaigns are locked in memory, so a second writer would corrupt them."""

import sqlite3
from pathlib import Path

from bot.store.errors import InUse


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
        self._connection.close()
