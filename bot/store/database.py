"""The single writer. Every write is one statement, and is on disk when its call returns."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import aiosqlite
import msgspec

from bot.store.entries import ENTRY_COLUMNS, Entry, Purge
from bot.store.reader import Reader
from bot.store.schema import Upgrade, migrate
from bot.store.space import Account, JournalRoom, Quotas
from bot.store.trimming import Trimmer

_TRIM_EVERY = 100
_CACHE_KIB = 384  # the system caches the file too
_WAL_BYTES_KEPT = 8 * 1024 * 1024

_Row = tuple[object, ...]

_INSERT = f"INSERT INTO journal ({ENTRY_COLUMNS}, changes) VALUES "
_VALUES = f"({'?, ' * len(Entry._fields)}?)"
_ROWS_A_WRITE = 16


class Appender:
    """Writes journal rows, batching those that arrive together."""

    def __init__(self, writer: aiosqlite.Connection) -> None:
        self._writer = writer
        self._busy = False
        self._queue: list[tuple[_Row, asyncio.Future[int]]] = []
        self._emptying: asyncio.Task[None] | None = None

    async def append(self, entry: Entry, changes: str) -> int:
        """Write a row, and give its position once it is on disk. Rows that share a write fail together."""
        if self._busy:
            written: asyncio.Future[int] = asyncio.get_running_loop().create_future()
            self._queue.append(((*entry, changes), written))
            return await written
        self._busy = True
        try:
            return await self._insert([(*entry, changes)])
        finally:
            self._busy = bool(self._queue)
            if self._busy:
                self._emptying = asyncio.create_task(self._empty_queue())

    async def _empty_queue(self) -> None:
        while batch := self._queue[:_ROWS_A_WRITE]:
            del self._queue[:_ROWS_A_WRITE]
            try:
                first = await self._insert([row for row, _ in batch])
            except Exception as error:
                for _, written in batch:
                    if not written.cancelled():
                        written.set_exception(error)
            else:
                for position, (_, written) in enumerate(batch, first):
                    if not written.cancelled():
                        written.set_result(position)
        self._busy = False

    async def _insert(self, rows: Sequence[_Row]) -> int:
        statement = _INSERT + ", ".join([_VALUES] * len(rows))
        cursor = await self._writer.execute(statement, [value for row in rows for value in row])
        return (cursor.lastrowid or 0) - len(rows) + 1


log = logging.getLogger(__name__)


class Bounds(NamedTuple):
    """What a journal may hold, and the host's quota for a server if there is one."""

    entries: int
    journal_bytes: int
    server_bytes: int | None = None


class Store:
    """An open database: its one writer, and a reader for the event loop."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, bounds: Bounds) -> None:
        self.path = path
        self.reader = Reader(path)  # for the event loop's thread; other threads open their own
        self._writer = writer
        self._journal = Appender(writer)
        self._bounds = bounds
        self.trimmer = Trimmer(path, writer, bounds.entries)
        self._quotas = Quotas(path, writer, bounds.server_bytes) if bounds.server_bytes else None
        self._rooms: dict[int, JournalRoom] = {}
        self._unsettled: set[int] = set()

    @classmethod
    async def open(cls, path: Path, bounds: Bounds, upgrade: Upgrade | None = None) -> Self:
        """Bring a database up to date and open it, settling any commit or purge that was cut short."""
        await asyncio.to_thread(migrate, path, upgrade)
        writer = await aiosqlite.connect(path, isolation_level=None, timeout=1)
        await writer.executescript(
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; "
            f"PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = {_WAL_BYTES_KEPT}; "
            f"PRAGMA cache_size = -{_CACHE_KIB}"
        )
        store = cls(path, writer, bounds)
        unfinished = (
            "SELECT campaign FROM unapplied_parts UNION SELECT campaign FROM journal WHERE purge IS NOT NULL"
        )
        for (campaign,) in await writer.execute_fetchall(unfinished):
            store._unsettled.add(campaign)
            await store.settle(campaign)
        if store._quotas:
            await store._quotas.load()
        return store

    async def close(self) -> None:
        """Close the event loop's reader, and the writer."""
        self.reader.close()
        await self._writer.close()

    async def commit(
        self,
        entry: Entry,
        parts: Sequence[str],
        also_undoes: Sequence[int] = (),
        *,
        server: int | None = None,
        growth: int = 0,
    ) -> None:
        """Journal an action and apply its packed changes, all or none. Hold the campaign's lock.

        The row names one entry that it undoes. Any others are marked first, which changes no document.
        """
        account = await self._quotas.account(entry.campaign, server) if self._quotas else None
        if account:
            account.check(growth)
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
        if account:
            account.own.documents += growth
        try:
            await self.settle(entry.campaign)
            if position % _TRIM_EVERY == 0:
                await self.trimmer.trim_to_number(entry.campaign)
            await self._keep_journal_small(entry, parts, account)
            if self._quotas and entry.purge:
                self._quotas.forget(entry.campaign, server, msgspec.json.decode(entry.purge, type=Purge))
        except sqlite3.Error:
            # The action stands, so its user must not be told otherwise. The next one settles first.
            log.warning("Housekeeping after a commit failed, and will be tried again", exc_info=True)

    async def add_view(self, entry: Entry) -> None:
        """Journal an entry that changes nothing, which needs no lock."""
        if await self._journal.append(entry, "[]") % _TRIM_EVERY == 0:
            await self.trimmer.trim_to_number(entry.campaign, views_only=True)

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
            await self.trimmer.purge(campaign, position, msgspec.json.decode(purge, type=Purge))
        self._unsettled.discard(campaign)

    async def mark_delivery(self, entry_id: int, user: int, *, delivered: bool) -> None:
        """Note whether an entry's reply reached the user who asked for it. A failure is only logged."""
        update = "UPDATE journal SET undelivered = NOT ?3 WHERE id = ?1 AND user = ?2 AND undelivered = ?3"
        try:
            await self._write(update, entry_id, user, delivered)
        except sqlite3.Error:
            log.warning("Whether a reply arrived could not be noted", exc_info=True)

    async def _keep_journal_small(self, entry: Entry, parts: Sequence[str], account: Account | None) -> None:
        most = (
            min(self._bounds.journal_bytes, account.room_for_journal)
            if account
            else self._bounds.journal_bytes
        )
        # A cut leaves room to spare, so a journal that has not been measured can be taken to have some.
        full, cut_to = most * 15 // 16, most * 14 // 16
        size = (
            len(entry.request)
            + len(entry.outcome)
            + len(entry.dice)
            + len(entry.reads)
            + sum(map(len, parts))
        )
        room = self._rooms.setdefault(entry.campaign, JournalRoom(account.own.journal if account else cut_to))
        room.add(entry.kind, size)
        if room.size > full:
            cuts = await self.trimmer.trim_to_size(entry.campaign, cut_to)
            room.size, room.latest_change = cuts.size, cuts.latest_change
        if account:
            account.own.journal = room.size + room.latest_change

    async def _write(self, statement: str, *values: object) -> None:
        await self._writer.execute_fetchall(statement, values)
