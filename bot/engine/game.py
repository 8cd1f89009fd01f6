"""One action's view of its campaign. Writes are buffered, and committed only if the action returns."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from bot.engine.buffer import Buffer
from bot.engine.callers import FIRST_PARTYS_NAME, PARTY_NAMES, SEAT, Caller, Scene, awaits_party, find_party
from bot.engine.documents import (
    FIRST_PARTY,
    Key,
    Shelf,
    in_party,
    is_note,
    shelf_of,
    split_party,
    usual_paths,
)
from bot.engine.fair_share import Allowance
from bot.engine.house_tables import HOUSE_TABLES, decode_house_table
from bot.engine.settings import AT_ONCE, BOT, CHOSEN_SETTINGS, ON, REFEREE, REVEAL, ChosenSettings, Setting
from bot.formats.shipped import shipped_tables
from bot.rules import BESTIARY, Bestiary, Dice, Refusal
from bot.rules.tables import Rulebook, Table
from bot.store.entries import Entry, Purge
from bot.store.reader import Reader, Where

D = TypeVar("D", bound=Struct)
T = TypeVar("T")


class IdCounter(Struct, frozen=True):
    """The last id given out for one kind of thing."""

    last: int = 0


COUNTERS = Shelf("counter", IdCounter)
_RULES_AND_SEAT = (f"{HOUSE_TABLES.name}/", CHOSEN_SETTINGS.name, SEAT.name)


def outlasts_undo(path: str) -> bool:
    """Whether undo leaves a document as it is: a note, or a counter, so that no id is used twice."""
    return is_note(path) or shelf_of(path) is COUNTERS


@lru_cache(maxsize=16)
def _shipped_book(chosen: frozenset[tuple[str, str]]) -> Rulebook:
    return Rulebook(shipped_tables(), chosen=dict(chosen).get)


class Game(Buffer):
    """What an action works with: its caller, the dice, the rulebook and the campaign's documents.

    A key on a party's shelf means the document of `party`, which is the one that the caller's channel plays.
    """

    def __init__(
        self,
        reader: Reader,
        caller: Caller,
        scene: Scene,
        dice: Dice,
        progress: Callable[[str], None] = lambda _: None,
        allowance: Allowance | None = None,
    ) -> None:
        super().__init__(reader, scene.campaign, allowance)
        self.caller = caller
        self.dice = dice
        self.progress = progress  # tells the user how far a long action has got
        self.pressed_on: Entry | None = None  # the entry whose button asked for this action
        self.undoes: list[int] = []  # the entries that it takes back, the one that was meant last
        self.purge: Purge | None = None
        self.is_standing_in = False  # a player is making one of the party's moves, or the bot one of its own
        self.is_looking = False  # the seat's holder may see a secret answer, though the bot referees
        self._found: dict[tuple[str, tuple[Where, ...]], dict[str, bytes]] = {}
        self._tested: dict[tuple[bytes, tuple[Where, ...]], bool] = {}
        self._scene = scene
        self.party, self.awaits_party = FIRST_PARTY, False
        self.party, self.scene = find_party(self.get, caller, scene)
        self.awaits_party = self.party == FIRST_PARTY and awaits_party(self.get, caller, scene)

    @cached_property
    def book(self) -> Rulebook:
        """The tables in force. Most campaigns have no house rules, and share a book with their like."""
        if not self.count(HOUSE_TABLES.at()):
            return _shipped_book(frozenset(self.chosen_settings.items()))

        def house_table(name: str) -> Table | None:
            stored = self.read(HOUSE_TABLES.at(name).path)
            return decode_house_table(stored) if stored else None

        return Rulebook(shipped_tables(), house_table, self.chosen_settings.get)

    @property
    def bestiary(self) -> Bestiary:
        """The stat lines in force, under the campaign's house rules."""
        return self.book[BESTIARY]

    @cached_property
    def referees(self) -> tuple[int, ...]:
        """The users who hold the seat. In a direct message, that is the caller."""
        if self.caller.server is None:
            return (self.caller.user,)
        seat = self.get(SEAT.at())
        return seat.referees if seat else ()

    @property
    def holds_seat(self) -> bool:
        """Whether the campaign is the caller's: to referee, or to look after while the bot does."""
        return self.caller.user in self.referees

    @property
    def bot_referees(self) -> bool:
        """Whether the bot makes the referee's moves, so that everyone is a player."""
        return self.chosen_settings.get(REFEREE.name) == BOT

    @property
    def is_referee(self) -> bool:
        """Whether the caller may do what a referee does."""
        return self.is_standing_in or (self.holds_seat and not self.bot_referees)

    @contextmanager
    def standing_in(self) -> Iterator[None]:
        """Let the caller do what a referee does for a while. They may see no more than before."""
        before, self.is_standing_in = self.is_standing_in, True
        try:
            yield
        finally:
            self.is_standing_in = before

    @property
    def reveals_at_once(self) -> bool:
        """Whether players make the party's moves, and are told what comes of them with no Reveal."""
        return self.setting(REVEAL) == AT_ONCE or self.bot_referees

    @property
    def is_player(self) -> bool:
        """Whether someone else referees, and so has the last word."""
        return bool(self.referees) and not self.is_referee

    @property
    def sees_secrets(self) -> bool:
        """Whether the caller may be shown what the players do not know."""
        return self.holds_seat and (self.is_looking or not self.bot_referees)

    @property
    def has_secrets_kept(self) -> bool:
        """Whether there are secrets to keep from the caller. With no referee, there are none."""
        return bool(self.referees) and not self.sees_secrets

    @property
    def parties(self) -> dict[int, str]:
        """The name of every party, the oldest first."""
        named = sorted((each.id, each.name) for each in self.search(PARTY_NAMES.at()).values())
        return {FIRST_PARTY: FIRST_PARTYS_NAME} | dict(named)

    def require_party(self) -> int:
        """The caller's party, or a refusal in a channel that an import has left without one."""
        if self.awaits_party:
            raise Refusal(
                "The campaign was imported, and I do not know which party plays here. Its referee can say.",
                hint="/campaign party",
            )
        return self.party

    @contextmanager
    def as_party(self, party: int) -> Iterator[None]:
        """Read and write another party's documents for a while."""
        own = self.party, self.awaits_party
        self.party, self.awaits_party = party, False
        try:
            yield
        finally:
            self.party, self.awaits_party = own

    @cached_property
    def chosen_settings(self) -> dict[str, str]:
        """The value of each setting that the campaign has chosen, by name."""
        return (self.get(CHOSEN_SETTINGS.at()) or ChosenSettings()).chosen

    def setting(self, setting: Setting) -> str:
        """The campaign's value for a setting, or else its default."""
        return self.chosen_settings.get(setting.name, setting.default)

    def choose(self, setting: Setting, value: str) -> None:
        """Give a setting a value for this campaign. The value is not checked."""
        self.save(CHOSEN_SETTINGS, ChosenSettings(self.chosen_settings | {setting.name: value}))

    def is_on(self, setting: Setting) -> bool:
        """Whether a setting that is either on or off is on."""
        return self.setting(setting) == ON

    def fetch_the_usual(self) -> None:
        """Get the documents that nearly every action reads, in one query."""
        if not self.awaits_party:
            self.fetch(usual_paths(self.party, self.scene))

    def get(self, key: Key[D]) -> D | None:
        """The document under a key, as this action has left it. None if there is none."""
        value = self.read(self.path_of(key))
        return key.shelf.decode(value) if value else None

    def derived(self, key: Key[Any], name: Hashable, work: Callable[[], T]) -> T:
        """What `work` makes of the documents at or beneath a key, done once until any of them is written.

        For what one action asks for dozens of times, such as the roster. The result must not be changed.
        """
        path = key.path if key.shelf.owner == "campaign" else self.path_of(key)
        if name not in (made := self._derived.setdefault(path, {})):
            made[name] = work()
        result: T = made[name]
        return result

    def get_once(self, key: Key[D]) -> D | None:
        """As `get`, but decoded only once, however often the action reads and puts it."""
        made = self._derived.setdefault(self.path_of(key), {})
        if None not in made:
            made[None] = self.get(key)
        document: D | None = made[None]
        return document

    def was(self, key: Key[D]) -> D | None:
        """A document as this action found it."""
        path = self.path_of(key)
        value = self._rewound[path] if path in self._rewound else self._read_stored(path)
        return key.shelf.decode(value) if value else None

    def get_many(self, shelf: Shelf[D], parts: Iterable[object]) -> list[D]:
        """Those of some documents that exist, in one query. Like `search`, it blocks no undo."""
        return list(self._among(shelf, [self.path_of(shelf.at(part)) for part in parts]).values())

    def of_every_party(self, key: Key[D]) -> dict[int, D]:
        """Each party's document under a key, if it has one, in one query that blocks no undo."""
        found = self._among(key.shelf, [in_party(party, key.path) for party in self.parties])
        return {split_party(path)[0]: document for path, document in found.items()}

    def all(self, folder: Key[D], limit: int | None = None) -> list[D]:
        """The documents beneath a key, in the text order of their keys. The cost grows with their number."""
        return [
            folder.shelf.decode(value) for value in self.read_folder(self.path_of(folder), limit).values()
        ]

    def search(self, folder: Key[D], *wanted: Where) -> dict[str, D]:
        """The documents beneath a key that pass some tests, by path.

        Undo does not count them as relied on, so a search in one thread blocks no undo in another.
        """
        under = self.path_of(folder)
        if (under, wanted) not in self._found:
            self._found[under, wanted] = self._spend(self.reader.search(self.campaign, under, wanted))
            self._fetched |= self._found[under, wanted]
        found = dict(self._found[under, wanted])
        for path in self._written_under.get(under, ()):
            found.pop(path, None)
            if (value := self._written[path]) and (not wanted or self._passes(value, wanted)):
                found[path] = value
        return {path: folder.shelf.decode(value) for path, value in found.items()}

    def _passes(self, document: bytes, wanted: tuple[Where, ...]) -> bool:
        if (document, wanted) not in self._tested:
            self._tested[document, wanted] = self.reader.passes(document, wanted)
        return self._tested[document, wanted]

    def count(self, folder: Key[D]) -> int:
        """How many documents are beneath a key, with this action's writes. None of them is decoded."""
        under = self.path_of(folder)
        written = self._written_under.get(under, ())
        added = sum(bool(self._written[path]) - bool(self._read_stored(path)) for path in written)
        return self.reader.count(self.campaign, under) + added

    def put(self, key: Key[D], document: D) -> None:
        """Write a document under a key. Refuses one that would newly need a monster the bestiary has lost."""
        for creature in key.shelf.creatures(document):
            if not self.bestiary.get(creature):
                before = self.get(key)
                if before is None or creature not in key.shelf.creatures(before):
                    raise Refusal(
                        f"The bestiary no longer has {creature}. Bring its stat line back first.",
                        hint="/table import",
                    )
        path = self.path_of(key)
        is_kept = None in self._derived.get(path, ())  # by `get_once`
        self.write(path, msgspec.json.encode(document))
        if is_kept:
            self._derived[path] = {None: document}

    def save(self, shelf: Shelf[D], document: D) -> D:
        """Put a document under its own key."""
        self.put(shelf.key_of(document), document)
        return document

    def delete(self, key: Key[D]) -> None:
        """Remove the document under a key, if there is one. What is beneath the key stays."""
        self.write(self.path_of(key), None)

    def new_id(self, kind: str) -> int:
        """A number never used before for this kind of thing, even by an action since undone."""
        number = self.last_id(kind) + 1
        self.put(COUNTERS.at(kind), IdCounter(number))
        return number

    def last_id(self, kind: str) -> int:
        """The latest number that `new_id` gave for a kind of thing, or 0."""
        return (self.get(COUNTERS.at(kind)) or IdCounter()).last

    def write(self, path: str, value: bytes | None) -> None:
        """Buffer a write, and let the rest of the action play by any rule or seat that it changes."""
        super().write(path, value)
        if path.startswith(_RULES_AND_SEAT):
            self.close()

    def path_of(self, key: Key[Any]) -> str:
        """Where a key is stored. Refuses a party's or a scene's key in a channel that awaits a party."""
        if self.party == FIRST_PARTY and not self.awaits_party:
            return key.path
        owner = key.shelf.owner
        if self.awaits_party and owner in ("party", "scene"):
            self.require_party()
        return in_party(self.party, key.path) if owner == "party" and self.party != FIRST_PARTY else key.path

    def read_shelf(self, shelf: Shelf[Any]) -> dict[str, bytes]:
        """Every document of a kind, whichever party's it is."""
        parties = self.parties if shelf.owner == "party" else [FIRST_PARTY]
        return {
            in_party(party, path): stored
            for party in parties
            for path, stored in self.read_party_shelf(party, shelf).items()
        }

    def has_written(self, key: Key[Any]) -> bool:
        """Whether this action has written or deleted a document, even if that changed nothing."""
        return self.path_of(key) in self._written

    def as_found(self) -> "Game":
        """The campaign without this action's writes, to be read and then closed."""
        return Game(self.reader, self.caller, self._scene, self.dice, allowance=self._allowance)

    def close(self) -> None:
        """Drop the rules and the seat as read. A house's book refers back to the game, and would keep it."""
        for name in ("book", "chosen_settings", "referees"):
            vars(self).pop(name, None)
