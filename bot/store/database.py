"""The single writer. Every write is one statement, and is on disk when its call returns."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import aiosqlite
import msgspec

from bot.store.appender import Appender
from bot.store.entries import Entry, Purge
from bot.store.reader import Reader
from bot.store.schema import Step, migrate

log = logging.getLogger(__name__)

_TRIM_EVERY = 100
_VIEWS_KEPT = 1_000
_ROWS_A_DELETE = 200


class Store:
    """An open database: its one writer, and a reader for the event loop."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, entries_kept: int) -> None:
        self.path = path
        self.reader = Reader(path)  # for the event loop's thread; other threads open their own
        self._writer = writer
        self._journal = Appender(writer)
        self._entries_kept = entries_kept
        self._unsettled: set[int] = set()

    @classmethod
    async def open(cls, path: Path, *, entries_kept: int, steps: Sequence[Step] = ()) -> Self:
        await asyncio.to_thread(migrate, path, steps)
        writer = await aiosqlite.connect(path, isolation_level=None, timeout=1)
        await writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
        )
        store = cls(path, writer, entries_kept)
        unfinished = (
            "SELECT campaign FROM unapplied_parts UNION SELECT campaign FROM journal WHERE purge IS NOT NULL"
        )
        for (campaign,) in await writer.execute_fetchall(unfinished):
            store._unsettled.add(campaign)
            await store.settle(campaign)
        return store

    async def close(self) -> None:
        self.reader.close()
        await self._writer.close()

    async def commit(self, entry: Entry, parts: Sequence[str], also_undoes: Sequence[int] = ()) -> None:
        """Journal an action and apply its packed changes, all or none. Hold the campaign's lock.

        The row names one entry that it undoes. Any others are marked first, which changes no document.
        """
        for entry_id in also_undoes:
            await self._write("UPDATE journal SET undone = 1 WHERE id = ?", entry_id)
        staged = len(parts) > 1
        if staged or entry.purge:
            self._unsettled.add(entry.campaign)
        if staged:
            for number, part in enumerate(parts):
                await self._write(
                    "INSERT INTO parts VALUES (?, ?, ?, ?)", entry.id, number, entry.campaign, part
                )
        position = await self._journal.append(entry, "[]" if staged else parts[0])
        try:
            await self.settle(entry.campaign)
            if position % _TRIM_EVERY == 0:
                await self.trim(entry.campaign)
        except sqlite3.Error:
            # The action stands, so its user must not be told otherwise. The next one settles first.
            log.warning("Housekeeping after a commit failed, and will be tried again", exc_info=True)

    async def add_view(self, entry: Entry) -> None:
        """Journal an entry that changes nothing, which needs no lock."""
        await self._journal.append(entry, "[]")

    async def settle(self, campaign: int) -> None:
        """Finish a large commit or purge that reached the journal, or drop the parts of one that did not."""
        if campaign not in self._unsettled:
            return
        query = "SELECT entry, number FROM unapplied_parts WHERE campaign = ?"
        for entry, number in await self._writer.execute_fetchall(query, (campaign,)):
            await self._write("DELETE FROM unapplied_parts WHERE entry = ? AND number = ?", entry, number)
        purges = "journal INDEXED BY journal_purges WHERE purge IS NOT NULL"
        query = f"SELECT position, purge FROM {purges} AND campaign = ?"
        for position, purge in await self._writer.execute_fetchall(query, (campaign,)):
            await self._purge(campaign, position, msgspec.json.decode(purge, type=Purge))
        self._unsettled.discard(campaign)

    async def mark_delivery(self, entry_id: int, user: int, *, delivered: bool) -> None:
        update = "UPDATE journal SET undelivered = NOT ?3 WHERE id = ?1 AND user = ?2 AND undelivered = ?3"
        try:
            await self._write(update, entry_id, user, delivered)
        except sqlite3.Error:
            log.warning("Whether a reply arrived could not be noted", exc_info=True)

    async def trim(self, campaign: int) -> None:
        """Drop the campaign's oldest entries, past the number kept."""
        for kinds, kept in (("kind <> 'view'", self._entries_kept), ("kind = 'view'", _VIEWS_KEPT)):
            query = f"SELECT position FROM journal WHERE campaign = ? AND {kinds} ORDER BY position DESC"
            rows = await self._writer.execute_fetchall(f"{query} LIMIT -1 OFFSET ?", (campaign, kept))
            await self._delete_entries([position for (position,) in rows])

    async def _purge(self, campaign: int, own_position: int, purge: Purge) -> None:
        query = "SELECT position, id FROM journal WHERE campaign = ? AND position <> ?"
        named = set(purge.entries)
        rows = await self._writer.execute_fetchall(query, (campaign, own_position))
        await self._delete_entries(
            [position for position, entry in rows if purge.everything or entry in named]
        )
        some = "SELECT key FROM documents WHERE campaign = ?1 LIMIT ?2"
        delete = f"DELETE FROM documents WHERE campaign = ?1 AND key IN ({some})"
        while (
            purge.everything and (await self._writer.execute(delete, (campaign, _ROWS_A_DELETE * 5))).rowcount
        ):
            pass
        # Last, so that a purge that is cut short is found again.
        await self._delete_entries([own_position])
        # The write-ahead log still holds the old pages.
        await self._write("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _delete_entries(self, positions: Sequence[int]) -> None:
        for start in range(0, len(positions), _ROWS_A_DELETE):
            batch = positions[start : start + _ROWS_A_DELETE]
            among = f"FROM journal WHERE position IN ({', '.join('?' * len(batch))})"
            # Undone first, so that an entry is never offered for undoing with some of its parts gone.
            query = f"SELECT entry, number FROM parts WHERE entry IN (SELECT id {among})"
            for entry, number in await self._writer.execute_fetchall(query, batch):
                await self._write("UPDATE journal SET undone = 1 WHERE id = ? AND NOT undone", entry)
                await self._write("DELETE FROM parts WHERE entry = ? AND number = ?", entry, number)
            await self._write(f"DELETE {among}", *batch)

    async def _write(self, statement: str, *values: object) -> None:
        await self._writer.execute_fetchall(statement, values)
