"""Numbered migrations. A database's `user_version` is the number of the last one applied."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from bot.store.entries import Change, pack, unpack
from bot.store.errors import Unusable
from bot.store.files import backup_path, copy, open_read_only

log = logging.getLogger(__name__)

Step = Callable[[str, bytes], bytes]

MIGRATIONS = Path(__file__).parent / "migrations"

_APPLICATION_ID = int.from_bytes(b"LAIR")


def migrations() -> list[Path]:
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
    return Unusable(f"{path} is damaged: {how}.", "Restore a sound backup with: lairkeeper restore FILE")


def migrate(path: Path, steps: Sequence[Step] = ()) -> None:
    """Bring a database up to date, backing it up first. Each version is reached whole or not at all.

    `steps` convert a document, the first of them to version 2. Each runs with that version's migration.
    """
    version = version_of(path)
    pending = migrations()[version:]
    if not version:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    elif pending:
        backup = backup_path(path, "before-upgrade")
        copy(path, backup)
        log.info("Upgrading the database. The old one is kept as %s", backup)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(pending, version + 1):
            stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}"
            convert = _converting(connection, steps[number - 2]) if 2 <= number <= len(steps) + 1 else ""
            try:
                connection.executescript(f"BEGIN; {script.read_text('utf-8')}; {convert} {stamp}; COMMIT;")
            except sqlite3.Error as error:
                # Not left to a restart, since each try would make another backup.
                raise Unusable(
                    f"{path} could not be brought to format {number}: {error}.",
                    "Nothing is lost. Check that the disk has room, then start again.",
                ) from error


def _converting(connection: sqlite3.Connection, step: Step) -> str:
    """SQL that puts every document through a step, those that undo would bring back included."""

    def document(key: str, value: str) -> str:
        return step(key, value.encode()).decode()

    def changes(part: str) -> str:
        converted = (
            Change(key, before and step(key, before), after and step(key, after))
            for key, before, after in unpack(part)
        )
        return f"[{','.join(packed[1:-1] for packed in pack(converted))}]"

    connection.create_function("converted_document", 2, document)
    connection.create_function("converted_changes", 1, changes)
    return """
        UPDATE documents SET value = converted_document(key, value);
        UPDATE journal SET changes = converted_changes(changes);
        UPDATE parts SET changes = converted_changes(changes);
    """
