"""Numbered migrations. A database's `user_version` is the number of the last one applied."""

import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bot.store.files import Unusable, backup_path, copy, open_read_only

log = logging.getLogger(__name__)

Upgrade = Callable[[dict[str, bytes], int], None]  # changes a campaign's documents, given their version

MIGRATIONS = Path(__file__).parent / "migrations"

_APPLICATION_ID = int.from_bytes(b"LAIR")
_SECONDS_A_COMMIT = 2


def migrations() -> list[Path]:
    """The SQL file of every migration, the oldest first."""
    return sorted(MIGRATIONS.glob("*.sql"))


def version_of(path: Path) -> int:
    """The database's format, or 0 if it has none yet. Refuses one that this release must not touch."""
    if not path.exists():
        return 0
    not_ours = Unusable(
        f"{path} is not a Lairkeeper database.", "Check the path. The file has not been changed."
    )
    if not path.is_file():
        raise not_ours
    try:
        with open_read_only(path) as connection:
            application, version, tables = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise not_ours from error
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            raise damaged(path, str(error)) from error
        raise
    if application != _APPLICATION_ID and (application or version or tables):
        raise not_ours
    if version > len(migrations()):
        raise Unusable(
            f"{path} was written by a newer release of Lairkeeper, and has not been changed.",
            "Upgrade Lairkeeper, or restore a backup that this release made.",
        )
    return int(version)


def damaged(path: Path, how: str) -> Unusable:
    """The error for a damaged database, with advice to restore it."""
    return Unusable(f"{path} is damaged: {how}.", "Restore a sound backup with: lairkeeper restore FILE")


def migrate(path: Path, upgrade: Upgrade | None = None) -> None:
    """Bring a database up to date, backing it up first. If this is cut short, the next call goes on."""
    version = version_of(path)
    pending = migrations()[version:]
    if not version:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    elif pending:
        backup = backup_path(path, "before-upgrade")
        log.info("Upgrading the database. First, the old one is copied to %s", backup)
        copy(path, backup)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        try:
            for number, script in enumerate(pending, version + 1):
                stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}"
                connection.executescript(f"BEGIN; {script.read_text('utf-8')}; {stamp}; COMMIT;")
            if upgrade:
                _convert_campaigns(connection, upgrade)
        except (sqlite3.Error, ValueError) as error:
            # Not left to a restart, since each try could make another backup.
            raise Unusable(
                f"{path} could not be brought to format {len(migrations())}: {error}.",
                "Nothing is lost. Check that the disk has room, then start again.",
            ) from error


def _convert_campaigns(connection: sqlite3.Connection, upgrade: Upgrade) -> None:
    """Convert each waiting campaign whole. Several share a commit, so that the disk is seldom waited for."""
    waiting = connection.execute("SELECT campaign, version FROM unconverted").fetchall()
    committed = time.monotonic()
    for done, (campaign, version) in enumerate(waiting, 1):
        if not connection.in_transaction:
            connection.execute("BEGIN")
        query = "SELECT key, CAST(value AS BLOB) FROM documents WHERE campaign = ?"
        before = dict(connection.execute(query, (campaign,)))
        after = dict(before)
        try:
            upgrade(after, version)
        except ValueError as error:
            raise ValueError(f"in campaign {campaign}, {error}") from error
        gone = ((campaign, key) for key in before.keys() - after.keys())
        changed = ((campaign, key, value) for key, value in after.items() if value != before.get(key))
        connection.executemany("DELETE FROM documents WHERE campaign = ? AND key = ?", gone)
        connection.executemany("REPLACE INTO documents VALUES (?, ?, CAST(? AS TEXT))", changed)
        connection.execute("DELETE FROM unconverted WHERE campaign = ?", (campaign,))
        if done == len(waiting) or time.monotonic() - committed > _SECONDS_A_COMMIT:
            connection.execute("COMMIT")
            committed = time.monotonic()
            log.info("Upgraded %s of %s campaigns", f"{done:,}", f"{len(waiting):,}")
