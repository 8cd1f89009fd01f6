"""A host's limit on the room that one server takes, or one user's direct messages."""

import asyncio
from collections import defaultdict
from pathlib import Path

import aiosqlite
from msgspec import Struct

from bot.store.entries import Purge
from bot.store.space import measure_documents, measure_journal

# A campaign notes its server in a document of this name, which is no part of its play.
_SERVER = "server"
_ORDINARY_GROWTH = 16 * 1024
_LEAST_JOURNAL = 256 * 1024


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
        """Ordinary play may go a quarter over, so that a full server can finish its evening."""
        allowed = self.quota if growth > _ORDINARY_GROWTH else self.quota * 5 // 4
        if growth > 0 and self.others + self.own.documents + growth > allowed:
            raise OverQuota(self.quota)

    @property
    def room_for_journal(self) -> int:
        return max(_LEAST_JOURNAL, min(self.quota // 4, self.quota - self.others - self.own.documents))


class Quotas:
    """Knows each server's campaigns, and measures each when its server is first used."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, quota: int) -> None:
        self._path, self._writer, self._quota = path, writer, quota
        self._campaigns: defaultdict[int, set[int]] = defaultdict(set)
        self._usage: dict[int, Usage] = {}

    async def load(self) -> None:
        query = "SELECT campaign, value FROM documents WHERE key = ?"
        for campaign, server in await self._writer.execute_fetchall(query, (_SERVER,)):
            self._campaigns[int(server)].add(campaign)

    async def account(self, campaign: int, server: int | None) -> Account:
        """A user's direct messages are one channel, and so one campaign."""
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
        self._usage.pop(campaign, None)
        if server and purge.everything:  # its note has gone too
            self._campaigns[server].discard(campaign)

    def _measure(self, campaign: int) -> Usage:
        journal = sum(each.size for each in measure_journal(self._path, campaign))
        return Usage(sum(measure_documents(self._path, campaign).values()), journal)
