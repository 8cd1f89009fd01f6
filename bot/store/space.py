"""How much room a campaign takes, and what of its journal goes first when that is too much."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from bot.store.entries import Kind
from bot.store.files import open_read_only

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
        return self.record + self.changes

    @property
    def can_be_undone(self) -> bool:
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
        if kind in ("change", "final"):
            size, self.latest_change = self.latest_change, size
        self.size += size


def measure_journal(path: Path, campaign: int) -> list[EntrySize]:
    with open_read_only(path) as connection:
        return [EntrySize(*row) for row in connection.execute(_SIZES, (campaign,))]


def measure_documents(path: Path, campaign: int) -> dict[str, int]:
    query = "SELECT key, length(key) + length(CAST(value AS BLOB)) FROM documents WHERE campaign = ?"
    with open_read_only(path) as connection:
        return dict(connection.execute(query, (campaign,)))


def plan_cuts(entries: Sequence[EntrySize], most: int) -> Cuts:
    """Bulky views and undo data go first, the oldest first, and only then whole entries.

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
