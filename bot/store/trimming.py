"""Takes things out of a campaign, a little at a time so that other campaigns can write in between."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.entries import Purge
from bot.store.space import Cuts, measure_documents, measure_journal, plan_cuts

T = TypeVar("T")

_LARGEST_REBUILT = 8 * 1024 * 1024  # every other campaign waits for it
_VIEWS_KEPT = 1_000
_ROWS_A_DELETE, _BYTES_A_DELETE = 200, 1024 * 1024


class Trimmer:
    """Keeps each journal within its number of entries and its bytes, and carries out purges."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, entries_kept: int) -> None:
        self._path, self._writer, self._entries_kept = path, writer, entries_kept

    async def trim_to_number(self, campaign: int, *, views_only: bool = False) -> None:
        """Drop the campaign's oldest entries, past the number kept."""
        limits = {"kind = 'view'": _VIEWS_KEPT} | (
            {} if views_only else {"kind <> 'view'": self._entries_kept}
        )
        for kinds, kept in limits.items():
            query = f"SELECT position, length(outcome) FROM journal WHERE campaign = ? AND {kinds}"
            await self._delete_entries(
                await self._run(f"{query} ORDER BY position DESC LIMIT -1 OFFSET ?", campaign, kept)
            )

    async def trim_to_size(self, campaign: int, most: int) -> Cuts:
        """Cut a campaign's journal down towards `most` bytes, and give the cuts that were made."""
        cuts = await asyncio.to_thread(lambda: plan_cuts(measure_journal(self._path, campaign), most))
        for entry in cuts.stripped:
            kind = "settled" if entry.can_be_undone else entry.kind
            await self._run("UPDATE journal SET kind = ?, changes = '[]' WHERE id = ?", kind, entry.id)
            await self._delete_parts([entry.position])
        await self._delete_entries([(each.position, each.size) for each in cuts.deleted])
        return cuts

    async def purge(self, campaign: int, own_position: int, purge: Purge) -> None:
        """Erase what a purge names and then its own entry, and empty the write-ahead log of them."""
        named, entries = set(purge.entries), await asyncio.to_thread(measure_journal, self._path, campaign)
        going = (
            each
            for each in entries
            if each.position != own_position and (purge.everything or each.id in named)
        )
        await self._delete_entries([(each.position, each.size) for each in going])
        if purge.everything:
            for keys in _in_batches(
                (await asyncio.to_thread(measure_documents, self._path, campaign)).items()
            ):
                await self._run(
                    f"DELETE FROM documents WHERE campaign = ? AND key IN {_marks(keys)}", campaign, *keys
                )
        # Last, so that a purge that is cut short is found again.
        await self._delete_entries([(own_position, 0)])
        # SQLite blanks what is deleted, but not a copy that it left in a page's spare room when it moved it.
        if purge.entries and self._path.stat().st_size < _LARGEST_REBUILT:
            await self._run("VACUUM")
        # The write-ahead log still holds the old pages.
        await self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _delete_entries(self, sizes: Iterable[tuple[int, int]]) -> None:
        for positions in _in_batches(sizes):
            among = f"position IN {_marks(positions)}"
            # Settled first, so that an entry is never offered for undoing with some of its parts gone.
            in_parts = "kind IN ('change', 'final') AND id IN (SELECT entry FROM parts)"
            await self._run(f"UPDATE journal SET kind = 'settled' WHERE {among} AND {in_parts}", *positions)
            await self._delete_parts(positions)
            await self._run(f"DELETE FROM journal WHERE {among}", *positions)

    async def _delete_parts(self, positions: Sequence[int]) -> None:
        entries = f"SELECT id FROM journal WHERE position IN {_marks(positions)}"
        for part in await self._run(
            f"SELECT entry, number FROM parts WHERE entry IN ({entries})", *positions
        ):
            await self._run("DELETE FROM parts WHERE entry = ? AND number = ?", *part)

    async def _run(self, statement: str, *values: object) -> list[Any]:
        return list(await self._writer.execute_fetchall(statement, values))


def _in_batches(sizes: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    batch: list[T] = []
    total = 0
    for row, size in sizes:
        batch.append(row)
        total += size
        if len(batch) == _ROWS_A_DELETE or total > _BYTES_A_DELETE:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _marks(values: Sequence[object]) -> str:
    return f"({', '.join('?' * len(values))})"
