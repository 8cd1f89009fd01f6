"""A campaign's stored documents by path, with one action's writes laid over them until it commits."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from bot.engine.documents import Shelf, in_party
from bot.engine.fair_share import Allowance, NeedsThread
from bot.store.entries import Change, Entry
from bot.store.reader import Reader

D = TypeVar("D", bound=Struct)
M = TypeVar("M", bound=Mapping[str, bytes | None])

_MOST_READS_NOTED = 200
_KEY_BYTES = 16


class Buffer:
    """What a `Game` reads and writes through. Undo, export and import, which treat all alike, call it."""

    def __init__(self, reader: Reader, campaign: int, allowance: Allowance | None) -> None:
        self.reader = reader
        self.campaign = campaign
        self._allowance = allowance
        self._stored: dict[str, bytes | None] = {}
        self._fetched: dict[str, bytes | None] = {}  # at hand, though not yet relied on
        self._written: dict[str, bytes | None] = {}
        self._written_under: defaultdict[str, set[str]] = defaultdict(set)
        self._rewound: dict[str, bytes | None] = {}
        self._derived: dict[str, dict[Hashable, Any]] = {}  # by the path or folder that it was made from

    @property
    def may_be_slow(self) -> bool:
        """Whether the action is off the event loop, and so keeps nobody else waiting."""
        return self._allowance is None

    def leave_the_loop(self) -> None:
        """Have the action run again in a thread, unless it is in one. Call it before any die is rolled."""
        if self._allowance:
            raise NeedsThread

    def read(self, path: str) -> bytes | None:
        """A document's JSON as this action has left it, or None if there is none."""
        return self._written[path] if path in self._written else self._read_stored(path)

    def fetch(self, paths: Sequence[str]) -> None:
        """Get some documents in one query, ready for when they are read."""
        self._fetched |= dict.fromkeys(paths) | self._spend(self.reader.among(self.campaign, paths))

    def read_folder(self, folder: str, limit: int | None = None) -> dict[str, bytes]:
        """The JSON of the documents beneath a folder, in path order, with this action's writes laid over."""
        written = {path: self._written[path] for path in self._written_under.get(folder, ())}
        most = self._allowance.documents + 1 if self._allowance else -1
        stored = self._spend(
            self.reader.documents(self.campaign, folder, most if limit is None else limit + len(written))
        )
        self._stored.update(stored)
        merged = sorted((stored | written).items()) if written else list(stored.items())
        return dict([(path, value) for path, value in merged if value][:limit])

    def read_party_shelf(self, party: int, shelf: Shelf[Any]) -> dict[str, bytes]:
        """One party's documents of a kind, a lone one or a folder, by the paths that it knows them by."""
        name = in_party(party, shelf.name)
        found = ({name: lone} if (lone := self.read(name)) else {}) | self.read_folder(name)
        return {path.removeprefix(in_party(party, "")): stored for path, stored in found.items()}

    def write(self, path: str, value: bytes | None) -> None:
        """Hold a document's new JSON until the commit. None deletes it."""
        self._written[path] = value
        self._derived.pop(folder := path, None)
        while folder := folder.rpartition("/")[0]:
            self._written_under[folder].add(path)
            self._derived.pop(folder, None)

    def rewind(self, path: str, value: bytes | None) -> None:
        """Put a document back, and count what follows as a change from there."""
        self.write(path, value)
        self._rewound[path] = value

    def changes(self) -> list[Change]:
        """Each document that this action has changed or rewound, before and after."""
        return [
            Change(path, self._rewound.get(path, stored), value)
            for path, value in self._written.items()
            if value != (stored := self._read_stored(path)) or path in self._rewound
        ]

    def overwritten(self, shelf: Shelf[Any]) -> list[str]:
        """The paths of the campaign's documents on a shelf that this action has changed, and did not make."""
        if not self.has_written_under(shelf):
            return []
        found = (
            (path, self._rewound.get(path, self._read_stored(path)))
            for path in self._written_under[shelf.name]
        )
        return [path for path, before in found if before and before != self._written[path]]

    def has_written_under(self, shelf: Shelf[Any]) -> bool:
        """Whether this action has written or deleted any of the campaign's documents in a shelf's folder."""
        return shelf.name in self._written_under

    def looked_at(self, shelf: Shelf[Any]) -> list[str]:
        """The paths of the campaign's documents on a shelf that this action has found."""
        folder = f"{shelf.name}/"
        return [path for path, value in self._stored.items() if value and path.startswith(folder)]

    def reads(self) -> list[str]:
        """Documents that the action relied on without writing them."""
        read = [path for path, value in self._stored.items() if value and path not in self._written]
        return read[:_MOST_READS_NOTED]

    def entry(self, entry_id: int) -> Entry | None:
        """A journal entry of any campaign, by its id. Reading it counts against the allowance."""
        entry = self.reader.entry(entry_id)
        if entry and self._allowance:
            self._allowance.spend(len(entry.outcome))
        return entry

    def _among(self, shelf: Shelf[D], paths: list[str]) -> dict[str, D]:
        if lacking := [path for path in paths if path not in self._written and path not in self._fetched]:
            self.fetch(lacking)
        found = {
            path: self._written[path] if path in self._written else self._fetched[path]
            for path in sorted(paths)
        }
        return {path: shelf.decode(each) for path, each in found.items() if each}

    def _spend(self, documents: M) -> M:
        if self._allowance:
            self._allowance.spend(
                _KEY_BYTES * len(documents) + sum(map(len, filter(None, documents.values())))
            )
        return documents

    def _read_stored(self, path: str) -> bytes | None:
        if path not in self._stored:
            if path in self._fetched:
                self._stored[path] = self._fetched[path]
            else:
                stored = self.reader.document(self.campaign, path)
                if self._allowance:
                    self._allowance.spend(_KEY_BYTES + len(stored or b""))
                self._stored[path] = stored
        return self._stored[path]
