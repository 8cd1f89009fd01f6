"""Reading one database. In WAL mode a read never waits for a write, so these are plain calls."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.store.entries import ENTRY_COLUMNS, Change, Entry, Kind, unpack

_ENTRY = f"SELECT {ENTRY_COLUMNS} FROM journal"
_ENTRY_BY_ID = f"{_ENTRY} WHERE id = ?"
_LOG_BATCH = 50
_CHANGES = "('change', 'final', 'settled')"
_POSITION = "(SELECT position FROM journal WHERE id = ?)"
# "0" is the character after "/", so these are the keys that start with a folder's name and a slash.
_UNDER = "FROM documents WHERE campaign = ?1 AND key > ?2 || '/' AND key < ?2 || '0'"


class Where(NamedTuple):
    """A test of one field of a document, such as `castle.name`. `groups[].id` is that of any group."""

    field: str
    value: object  # a field that is left out counts as 0, or false
    starts: bool = False  # its text need only start with the value


class Reader:
    """A read-only connection, for one thread."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=0.25)
        # Every commit empties its cache, so a larger one would only take memory.
        self._connection.executescript("PRAGMA query_only = ON; PRAGMA cache_size = -384")

    def close(self) -> None:
        """Close the connection, after which nothing more can be read."""
        self._connection.close()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Lock the file once for a run of reads. Keep it short: the log cannot be emptied meanwhile."""
        self._connection.execute("BEGIN")
        try:
            yield
        finally:
            self._connection.rollback()

    def document(self, campaign: int, key: str) -> bytes | None:
        """One document's JSON, or None if there is none."""
        rows = self._connection.execute(
            "SELECT CAST(value AS BLOB) FROM documents WHERE campaign = ? AND key = ?", (campaign, key)
        ).fetchall()
        return rows[0][0] if rows else None

    def among(self, campaign: int, keys: Sequence[str]) -> dict[str, bytes]:
        """The JSON of those of some documents that exist, by key, in one query."""
        query = "SELECT key, CAST(value AS BLOB) FROM documents WHERE campaign = ? AND key IN"
        return dict(self._connection.execute(f"{query} ({', '.join('?' * len(keys))})", (campaign, *keys)))

    def documents(self, campaign: int, folder: str, limit: int = -1) -> dict[str, bytes]:
        """The documents beneath `folder`, in key order."""
        query = f"SELECT key, CAST(value AS BLOB) {_UNDER} ORDER BY key LIMIT ?3"
        return dict(self._connection.execute(query, (campaign, folder, limit)))

    def search(self, campaign: int, folder: str, wanted: tuple[Where, ...]) -> dict[str, bytes]:
        """The documents beneath `folder` that pass every test."""
        tests, values = _in_sql(wanted)
        query = f"SELECT key, CAST(value AS BLOB) {_UNDER} AND {tests} ORDER BY key"
        return dict(self._connection.execute(query, (campaign, folder, *values)))

    def passes(self, document: bytes, wanted: tuple[Where, ...]) -> bool:
        """Whether `search` would find a document that is not stored yet."""
        tests, values = _in_sql(wanted)
        query = f"SELECT 1 FROM (SELECT CAST(?2 AS TEXT) AS value) AS documents WHERE {tests}"
        return bool(self._connection.execute(query, (0, document, *values)).fetchall())

    def count(self, campaign: int, folder: str) -> int:
        """How many documents are beneath `folder`, at any depth."""
        return int(self._connection.execute(f"SELECT count(*) {_UNDER}", (campaign, folder)).fetchall()[0][0])

    def size(self, campaign: int) -> int:
        """The bytes of a campaign's documents, with the few that an export puts round each."""
        query = "SELECT total(length(key) + length(CAST(value AS BLOB)) + 5) FROM documents"
        return int(self._connection.execute(f"{query} WHERE campaign = ?", (campaign,)).fetchall()[0][0])

    def campaigns_holding(self, discord_id: int) -> set[int]:
        """Every campaign that may hold a user's or a channel's id. This reads the whole database."""
        query = """
            SELECT campaign FROM documents WHERE campaign = ?1 OR instr(key, ?2) OR instr(value, ?2)
            UNION SELECT campaign FROM parts WHERE instr(changes, ?2)
            UNION SELECT campaign FROM journal WHERE ?1 IN (campaign, place, user) OR instr(changes, ?2)
                OR instr(CAST(request AS TEXT), ?2) OR instr(CAST(outcome AS TEXT), ?2)
        """
        return {campaign for (campaign,) in self._connection.execute(query, (discord_id, str(discord_id)))}

    def entry(self, entry_id: int) -> Entry | None:
        """The journal entry with an id, whichever campaign's it is. None if it has gone."""
        rows = self._connection.execute(_ENTRY_BY_ID, (entry_id,)).fetchall()
        return Entry._make(rows[0]) if rows else None

    def is_undone(self, entry: Entry) -> bool:
        """Whether an entry that was read earlier has been undone by now."""
        rows = self._connection.execute("SELECT undone FROM journal WHERE id = ?", (entry.id,)).fetchall()
        return bool(rows[0][0] if rows else entry.undone)

    def latest(
        self,
        campaign: int,
        kinds: Sequence[Kind],
        limit: int,
        *,
        channel: int | None = None,
        user: int | None = None,
    ) -> list[Entry]:
        """Entries of some kinds, newest first. Any other argument narrows them."""
        where = f"campaign = ? AND kind IN ({', '.join('?' * len(kinds))})"
        values: list[object] = [campaign, *kinds]
        for condition, value in (("place = ?", channel), ("user = ?", user)):
            if value is not None:
                where += f" AND {condition}"
                values.append(value)
        return self._entries(f"{where} ORDER BY position DESC LIMIT ?", [*values, limit])

    def logged(
        self, campaign: int, channel: int | None, before: int | None
    ) -> Iterator[list[tuple[int, bytes]]]:
        """The id and outcome of each entry but views, newest first, some at a time. None narrows nothing."""
        query = """
            SELECT id, outcome FROM journal WHERE campaign = ?1 AND kind <> 'view'
                AND (?2 IS NULL OR place = ?2)
                AND (?3 IS NULL OR position < (SELECT position FROM journal WHERE id = ?3))
            ORDER BY position DESC
        """
        rows = self._connection.execute(query, (campaign, channel, before))
        return iter(partial(rows.fetchmany, _LOG_BATCH), [])

    def every_entry(self, campaign: int) -> Iterator[Entry]:
        """All of a campaign's journal, views too, a row at a time and in no set order."""
        return map(Entry._make, self._connection.execute(f"{_ENTRY} WHERE campaign = ?", (campaign,)))

    def changes_since(self, entry: Entry) -> list[Entry]:
        """The later changes in the entry's campaign that still stand, oldest first."""
        where = f"campaign = ? AND position > {_POSITION} AND kind IN {_CHANGES} AND NOT undone"
        return self._entries(f"{where} ORDER BY position", [entry.campaign, entry.id])

    def presses(self, entry: Entry, button: str) -> list[Entry]:
        """What still stands of what one of the entry's buttons has done."""
        where = f"campaign = ? AND position > {_POSITION} AND pressed_on = ? AND pressed = ? AND NOT undone"
        return self._entries(where, [entry.campaign, entry.id, entry.id, button])

    def undelivered(self, campaign: int, channel: int, user: int, since: float) -> list[Entry]:
        """A user's entries in a channel since some time, that still stand but were never delivered."""
        query = f"{_ENTRY} INDEXED BY journal_undelivered WHERE undelivered AND campaign = ? AND place = ?"
        rows = self._connection.execute(
            f"{query} AND user = ? AND at > ? AND NOT undone", (campaign, channel, user, since)
        )
        return [Entry(*row) for row in rows]

    def changes(self, entry: Entry) -> Iterator[Change]:
        """What an entry changed, whether that is kept in its row or in parts."""
        query = (
            "SELECT changes FROM journal WHERE id = ?1 UNION ALL SELECT changes FROM parts WHERE entry = ?1"
        )
        for (part,) in self._connection.execute(query, (entry.id,)):
            yield from unpack(part)

    def _entries(self, where: str, values: Sequence[object]) -> list[Entry]:
        return [Entry(*row) for row in self._connection.execute(f"{_ENTRY} WHERE {where}", values)]


@lru_cache(maxsize=64)
def _in_sql(wanted: tuple[Where, ...]) -> tuple[str, list[str]]:
    """SQL for some tests, and their values, which are its parameters from the third on."""
    tests = ["1"]
    for number, where in enumerate(wanted, 3):
        items, _, field = where.field.rpartition("[].")
        found, value = f"json_extract(value, '$.{field}')", f"json_extract(?{number}, '$')"
        test = f"instr({found}, {value}) = 1" if where.starts else f"ifnull({found}, 0) = {value}"
        if items:
            test = f"EXISTS (SELECT 1 FROM json_each(documents.value, '$.{items}') WHERE {test})"
        tests.append(test)
    return " AND ".join(tests), [msgspec.json.encode(where.value).decode() for where in wanted]
