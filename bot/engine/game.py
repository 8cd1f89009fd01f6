"""One action's view of its campaign. Writes are buffered, and committed only if the action returns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from bot.engine.allowance import Allowance
from bot.engine.callers import SEAT, Caller, Scene
from bot.engine.documents import Key, Shelf
from bot.engine.house_tables import HOUSE_TABLES, decode_house_table
from bot.engine.settings import CHOSEN_SETTINGS, ON, ChosenSettings, Setting
from bot.formats.shipped import shipped_tables
from bot.rules.bestiary import BESTIARY, Bestiary
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.tables import Rulebook, Table
from bot.store.entries import Change, Entry, Purge
from bot.store.reader import Reader

D = TypeVar("D", bound=Struct)
M = TypeVar("M", bound=Mapping[str, bytes | None])


class IdCounter(Struct, frozen=True):
    """The last id given out for one kind of thing."""

    last: int = 0


COUNTERS = Shelf("counter", IdCounter)

_MOST_READS_NOTED = 200


class Game:
    """What an action works with: its caller, the dice, the rulebook and the campaign's documents."""

    def __init__(
        self,
        reader: Reader,
        caller: Caller,
        scene: Scene,
        dice: Dice,
        progress: Callable[[str], None] = lambda _: None,
        allowance: Allowance | None = None,
    ) -> None:
        self.reader = reader
        self.caller = caller
        self.campaign = scene.campaign
        # The campaign's own channel is scene 0, so that its fight moves with an export.
        self.scene = 0 if scene.id == scene.campaign else scene.id
        self.dice = dice
        self.progress = progress  # tells the user how far a long action has got
        self.pressed_on: Entry | None = None  # the entry whose button asked for this action
        self.undoes: list[int] = []  # the entries that it takes back, the one that was meant last
        self.purge: Purge | None = None
        self._allowance = allowance
        self._stored: dict[str, bytes | None] = {}
        self._written: dict[str, bytes | None] = {}
        self._written_under: defaultdict[str, set[str]] = defaultdict(set)
        self._rewound: dict[str, bytes | None] = {}
        self.book = self._open_book()

    @property
    def bestiary(self) -> Bestiary:
        return self.book[BESTIARY]

    @property
    def referees(self) -> tuple[int, ...]:
        if self.caller.server is None:
            return (self.caller.user,)
        seat = self.get(SEAT.at())
        return seat.referees if seat else ()

    @property
    def is_referee(self) -> bool:
        return self.caller.user in self.referees

    @property
    def is_player(self) -> bool:
        """Whether there are secrets to keep from the caller. With no referee, there are none."""
        return bool(self.referees) and not self.is_referee

    @property
    def chosen_settings(self) -> dict[str, str]:
        return (self.get(CHOSEN_SETTINGS.at()) or ChosenSettings()).chosen

    def setting(self, setting: Setting) -> str:
        return self.chosen_settings.get(setting.name, setting.default)

    def choose(self, setting: Setting, value: str) -> None:
        self.save(CHOSEN_SETTINGS, ChosenSettings(self.chosen_settings | {setting.name: value}))

    def is_on(self, setting: Setting) -> bool:
        return self.setting(setting) == ON

    def get(self, key: Key[D]) -> D | None:
        value = self.read(key.path)
        return key.shelf.decode(value) if value else None

    def get_many(self, shelf: Shelf[D], parts: Iterable[object]) -> list[D]:
        """Those of some documents that exist, in one query. Like `search`, it blocks no undo."""
        paths = [shelf.at(part).path for part in parts]
        written = {path: self._written[path] for path in paths if path in self._written}
        return [
            shelf.decode(each)
            for each in (self._spend(self.reader.among(self.campaign, paths)) | written).values()
            if each
        ]

    def all(self, folder: Key[D], limit: int | None = None) -> list[D]:
        """The documents beneath a key, in the text order of their keys. The cost grows with their number."""
        return [folder.shelf.decode(value) for value in self.read_folder(folder.path, limit).values()]

    def search(self, folder: Key[D], holding: str) -> dict[str, D]:
        """The documents beneath a key whose JSON holds some text, by path.

        Undo does not count them as relied on, so a search in one thread blocks no undo in another.
        """
        written = {path: self._written[path] for path in self._written_under.get(folder.path, ())}
        found = self._spend(self.reader.search(self.campaign, folder.path, holding)) | written
        wanted = holding.encode()
        return {
            path: folder.shelf.decode(value) for path, value in found.items() if value and wanted in value
        }

    def count(self, folder: Key[D]) -> int:
        written = self._written_under.get(folder.path, ())
        added = sum(bool(self._written[path]) - bool(self._read_stored(path)) for path in written)
        return self.reader.count(self.campaign, folder.path) + added

    def put(self, key: Key[D], document: D) -> None:
        """Refuses a document that would newly need a monster which the bestiary has lost."""
        for creature in key.shelf.creatures(document):
            if not self.bestiary.get(creature):
                before = self.get(key)
                if before is None or creature not in key.shelf.creatures(before):
                    raise Refusal(
                        f"The bestiary no longer has {creature}. Bring its stat line back first.",
                        hint="/table import",
                    )
        self.write(key.path, msgspec.json.encode(document))

    def save(self, shelf: Shelf[D], document: D) -> D:
        """Put a document under its own key."""
        self.put(shelf.key_of(document), document)
        return document

    def delete(self, key: Key[D]) -> None:
        self.write(key.path, None)

    def new_id(self, kind: str) -> int:
        """A number never used before for this kind of thing, even by an action since undone."""
        number = self.last_id(kind) + 1
        self.put(COUNTERS.at(kind), IdCounter(number))
        return number

    def last_id(self, kind: str) -> int:
        return (self.get(COUNTERS.at(kind)) or IdCounter()).last

    # The rest is for the actions that treat every document alike: undo, export and import.

    def read(self, path: str) -> bytes | None:
        return self._written[path] if path in self._written else self._read_stored(path)

    def read_folder(self, folder: str, limit: int | None = None) -> dict[str, bytes]:
        written = {path: self._written[path] for path in self._written_under.get(folder, ())}
        most = self._allowance.documents + 1 if self._allowance else -1
        stored = self._spend(
            self.reader.documents(self.campaign, folder, most if limit is None else limit + len(written))
        )
        self._stored.update(stored)
        merged = sorted((stored | written).items()) if written else list(stored.items())
        return dict([(path, value) for path, value in merged if value][:limit])

    def read_shelf(self, shelf: Shelf[Any]) -> dict[str, bytes]:
        """Every document of a kind, whether it is a lone one or one of a folder."""
        lone = self.read(shelf.name)
        return ({shelf.name: lone} if lone else {}) | self.read_folder(shelf.name)

    def write(self, path: str, value: bytes | None) -> None:
        self._written[path] = value
        folder = path
        while folder := folder.rpartition("/")[0]:
            self._written_under[folder].add(path)
        if path.startswith(f"{HOUSE_TABLES.name}/"):
            self.book = self._open_book()

    def rewind(self, path: str, value: bytes | None) -> None:
        """Put a document back, and count what follows as a change from there."""
        self.write(path, value)
        self._rewound[path] = value

    def changes(self) -> list[Change]:
        return [
            Change(path, self._rewound.get(path, stored), value)
            for path, value in self._written.items()
            if value != (stored := self._read_stored(path)) or path in self._rewound
        ]

    def has_changed(self, shelf: Shelf[Any]) -> bool:
        """Whether this action has written over any of a shelf's documents."""
        return any(map(self._read_stored, self._written_under.get(shelf.name, ())))

    def reads(self) -> list[str]:
        """Documents that the action relied on without writing them."""
        read = [path for path, value in self._stored.items() if value and path not in self._written]
        return read[:_MOST_READS_NOTED]

    def entry(self, entry_id: int) -> Entry | None:
        entry = self.reader.entry(entry_id)
        if entry and self._allowance:
            self._allowance.spend(len(entry.outcome))
        return entry

    def close(self) -> None:
        """The rulebook refers back to the game, which would keep all that was read until a collection."""
        del self.book

    def _spend(self, documents: M) -> M:
        if self._allowance:
            self._allowance.spend(sum(16 + len(stored or b"") for stored in documents.values()))
        return documents

    def _read_stored(self, path: str) -> bytes | None:
        if path not in self._stored:
            self._stored |= self._spend({path: self.reader.document(self.campaign, path)})
        return self._stored[path]

    def _open_book(self) -> Rulebook:
        # Most campaigns have no house rules, and one look at the shelf saves one for each table.
        any_house = cache(lambda: self.count(HOUSE_TABLES.at()) > 0)

        def house_table(name: str) -> Table | None:
            stored = self.read(HOUSE_TABLES.at(name).path) if any_house() else None
            return decode_house_table(stored) if stored else None

        return Rulebook(shipped_tables(), house_table)
