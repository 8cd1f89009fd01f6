"""How much room a campaign or a server takes, the host's limit on it, and what goes first."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import aiosqlite
from msgspec import Struct

from bot.store.entries import Kind, Purge
from bot.store.files import open_read_only

# A campaign notes its server in a document of this name, which is no part of its play.
_SERVER = "server"
_ORDINARY_GROWTH = 16 * 1024
_LEAST_JOURNAL = 256 * 1024

_BULKY = 32 * 1024
_SIZES = """
    SELECT position, id, kind, undone, length(request) + length(outcome) + length(dice) + length(reads),
        length(CAST(changes AS BLOB))
        + (SELECT coalesce(sum(length(CAST(changes AS BLOB))), 0) FROM parts WHERE entry = journal.id)
    FROM journal WHERE campaign = ? ORDER BY position
"""


class EntrySize(NamedTuple):
    position: int
    id: int
    kind: Kind
    undone: bool
    record: int  # bytes of what was asked and answered
    changes: int  # bytes of undo data

    @property
    def size(self) -> int:
        """The bytes of the entry and its undo data together."""
        return self.record + self.changes

    @property
    def can_be_undone(self) -> bool:
        """Whether it is a change that still stands and has its undo data."""
        return self.kind in ("change", "final") and not self.undone


class Cuts(NamedTuple):
    """What to take out of a journal, and the bytes that are left in it."""

    stripped: list[EntrySize]  # these lose their undo data
    deleted: list[EntrySize]
    size: int
    latest_change: int  # which `size` leaves out


class JournalRoom(Struct):
    """A running count of a journal's bytes, so that it is measured only when it may be full."""

    size: int
    latest_change: int = 0

    def add(self, kind: Kind, size: int) -> None:
        """Count a new entry. A change is left out of `size` until the next one comes."""
        if kind in ("change", "final"):
            size, self.latest_change = self.latest_change, size
        self.size += size


def measure_journal(path: Path, campaign: int) -> list[EntrySize]:
    """The size of each of a campaign's entries, the oldest first."""
    with open_read_only(path) as connection:
        return [EntrySize(*row) for row in connection.execute(_SIZES, (campaign,))]


def measure_documents(path: Path, campaign: int) -> dict[str, int]:
    """The bytes of each of a campaign's documents with its key, by key."""
    query = "SELECT key, length(key) + length(CAST(value AS BLOB)) FROM documents WHERE campaign = ?"
    with open_read_only(path) as connection:
        return dict(connection.execute(query, (campaign,)))


def plan_cuts(entries: Sequence[EntrySize], most: int) -> Cuts:
    """Choose what to cut, to bring a journal down to `most` bytes.

    Bulky views and undo data go first, the oldest first, and only then whole entries.
    The latest change is neither counted nor cut. The latest entry stays, since its buttons are in use.
    """
    latest_change = next((each for each in reversed(entries) if each.can_be_undone), None)
    counted = [each for each in entries if each is not latest_change]
    size = sum(each.size for each in counted)
    stripped: dict[int, EntrySize] = {}
    deleted: dict[int, EntrySize] = {}
    older = [each for each in counted if each is not entries[-1]]
    steps = (
        *((stripped, each) for each in counted if each.changes > _BULKY and not each.can_be_undone),
        *((deleted, each) for each in older if each.kind == "view" and each.record > _BULKY),
        *((stripped, each) for each in older if each.changes > _BULKY),
        *((deleted, each) for each in older if each.record > _BULKY and each.kind in ("result", "undo")),
        *((deleted, each) for each in older),
    )
    for cut, entry in steps:
        if size <= most:
            break
        if entry.id not in cut and entry.id not in deleted:
            size -= entry.record * (cut is deleted) + entry.changes * (entry.id not in stripped)
            cut[entry.id] = entry
    return Cuts(
        [each for each in stripped.values() if each.id not in deleted],
        list(deleted.values()),
        size,
        latest_change.size if latest_change else 0,
    )


class Usage(Struct):
    """The bytes that one campaign takes."""

    documents: int
    journal: int


class OverQuota(Exception):
    """A change would take more room than is left."""

    def __init__(self, quota: int) -> None:
        self.quota = quota


class Account(Struct):
    """One campaign's share of its server's quota. Its own journal gives way to its documents."""

    quota: int
    own: Usage
    others: int

    def check(self, growth: int) -> None:
        """Raise `OverQuota` if the documents may not grow by so many bytes.

        Ordinary play may go a quarter over, so that a full server can finish its evening.
        """
        allowed = self.quota if growth > _ORDINARY_GROWTH else self.quota * 5 // 4
        if growth > 0 and self.others + self.own.documents + growth > allowed:
            raise OverQuota(self.quota)

    @property
    def room_for_journal(self) -> int:
        """The bytes for its journal: what is left, up to a quarter of the quota, but always some."""
        return max(_LEAST_JOURNAL, min(self.quota // 4, self.quota - self.others - self.own.documents))


class Quotas:
    """Knows each server's campaigns, and measures each when its server is first used."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, quota: int) -> None:
        self._path, self._writer, self._quota = path, writer, quota
        self._campaigns: defaultdict[int, set[int]] = defaultdict(set)
        self._usage: dict[int, Usage] = {}

    async def load(self) -> None:
        """Read which server each campaign has noted as its own."""
        query = "SELECT campaign, value FROM documents WHERE key = ?"
        for campaign, server in await self._writer.execute_fetchall(query, (_SERVER,)):
            self._campaigns[int(server)].add(campaign)

    async def account(self, campaign: int, server: int | None) -> Account:
        """A campaign's share of its server's quota, noting its server if that is new.

        A user's direct messages are one channel, and so one campaign.
        """
        campaigns = self._campaigns[server] if server else {campaign}
        if campaign not in campaigns:
            note = "INSERT OR REPLACE INTO documents VALUES (?, ?, ?)"
            await self._writer.execute_fetchall(note, (campaign, _SERVER, str(server)))
            campaigns.add(campaign)
        while unmeasured := campaigns - self._usage.keys():
            each = unmeasured.pop()
            self._usage.setdefault(each, await asyncio.to_thread(self._measure, each))
        others = (self._usage[each] for each in campaigns if each != campaign)
        return Account(
            self._quota, self._usage[campaign], sum(each.documents + each.journal for each in others)
        )

    def forget(self, campaign: int, server: int | None, purge: Purge) -> None:
        """After a purge, have a campaign measured afresh. One that was deleted leaves its server's list."""
        self._usage.pop(campaign, None)
        if server and purge.everything:  # its note has gone too
            self._campaigns[server].discard(campaign)

    def _measure(self, campaign: int) -> Usage:
        journal = sum(each.size for each in measure_journal(self._path, campaign))
        return Usage(sum(measure_documents(self._path, campaign).values()), journal)
