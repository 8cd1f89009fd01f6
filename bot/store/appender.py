"""Adds rows to the journal. Those that arrive during one write share the next, and its wait for the disk."""

import asyncio
from collections.abc import Sequence

import aiosqlite

from bot.store.entries import ENTRY_COLUMNS, Entry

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
        """Gives the row's position once it is on disk. Rows that share a write fail together."""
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
