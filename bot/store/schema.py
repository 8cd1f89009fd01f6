"""Numbered migrations. A database's `user_version` is the number of the last one applied."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(sorted(MIGRATIONS.glob("*.sql"))[version:], version + 1):
            sql = script.read_text("utf-8")
            connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
