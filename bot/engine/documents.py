"""Where each kind of document is kept."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from bot.rules import limits
from bot.rules.registry import Registry

D = TypeVar("D", bound=Struct)
Owner = Literal["campaign", "party", "scene", "user"]

FIRST_PARTY = 0
# The first party's documents have their own keys, and any other's are under this folder and its id.
_PARTIES = "of-party"
_OF_A_PARTY = re.compile(rf"{_PARTIES}/([1-9][0-9]{{0,17}})/(.*)", re.DOTALL)
_NEEDS_NO_QUOTING = re.compile(r"[A-Za-z0-9. -]*")


class Key(Struct, Generic[D], frozen=True):
    """One document, or a folder of them."""

    shelf: "Shelf[D]"
    path: str


class Person(Struct, frozen=True):
    """A user who is to be forgotten, with their own name and their characters'."""

    user: int
    names: frozenset[str]
    everywhere: bool = False  # so they give up even a seat that nobody else holds


class Shelf(Generic[D]):
    """One kind of document. `LAIRS.at("0304", 1)` is the key `lair/0304/1`, and `LAIRS.at()` is all lairs.

    An import's checks and forget-me are derived from what is declared here.

    key: the parts of a document's own key, if it holds them. `game.save` files it there.
    owner: whose it is. A scene's or a user's is filed under their id, and forget-me deletes a user's.
        Each party has its own, and `game` finds those of the party that is being played.
    merge: one document from the two of parties that rejoin, the one that stays first. A party's must have it.
    player: the user that a document belongs to, if any. Forget-me deletes it.
    refers, creatures: the documents and the stat lines that must exist for it to make sense.
    expendable: an import leaves it out, with a note, if what it refers to has gone.
    ids: the numbers that it took from `game.new_id`, by kind.
    names: the characters that it names.
    forget: the document without a person in it.
    most_bytes: the largest that one may be, if that is over the usual. Play and imports both refuse more.
    portable: false if it belongs to the channel, and so stays behind in an export.
    note: it only notes what was last shown. A view may write it, and undo and exports leave it alone.
    usual: nearly every action reads its one small document, or the scene's, so that is fetched ahead.
    """

    def __init__(
        self,
        name: str,
        document_type: type[D],
        *,
        key: Callable[[D], Iterable[object]] | None = None,
        owner: Owner = "campaign",
        refers: Callable[[D], Iterable[Key[Any]]] = lambda _: (),
        creatures: Callable[[D], Iterable[str]] = lambda _: (),
        merge: Callable[[D, D], D] | None = None,
        player: Callable[[D], int] | None = None,
        expendable: bool = False,
        ids: Callable[[D], Mapping[str, int]] = lambda _: {},
        names: Callable[[D], Iterable[str]] | None = None,
        forget: Callable[[D, Person], D] | None = None,
        most_bytes: int = limits.DOCUMENT_BYTES,
        portable: bool = True,
        note: bool = False,
        usual: bool = False,
    ) -> None:
        if owner == "party" and merge is None:
            raise TypeError(f"The shelf {name} is a party's, so it must say how two of its documents merge")
        self.name, self.key, self.owner = name, key, owner
        self.portable, self.note = portable and not note, note
        self.refers, self.creatures, self.ids, self.names, self.forget = refers, creatures, ids, names, forget
        self.expendable, self.most_bytes, self.merge, self.player = expendable, most_bytes, merge, player
        self.decode: Callable[[bytes], D] = msgspec.json.Decoder(document_type).decode
        self._whole = Key(self, name)
        SHELVES[name] = self
        if usual:
            _USUAL_SHELVES.append(self)

    def at(self, *parts: object) -> Key[D]:
        """The key of a document or folder on this shelf. Each part is quoted, so it may hold a slash."""
        if not parts:
            return self._whole
        path = self.name
        for part in parts:
            path += f"/{part}" if isinstance(part, int) else _as_part(str(part))
        return Key(self, path)

    def key_of(self, document: D) -> Key[D]:
        """The key that a document is filed under: made of its own fields, or else the shelf's name alone."""
        return self.at(*self.key(document)) if self.key else self.at()


SHELVES = Registry[str, Shelf[Any]]("shelf")
_USUAL_SHELVES: list[Shelf[Any]] = []


def in_party(party: int, path: str) -> str:
    """Where a party's document is stored, given the path that the party knows it by."""
    return path if party == FIRST_PARTY else f"{_PARTIES}/{party}/{path}"


@lru_cache(maxsize=1024)
def usual_paths(party: int, scene: int) -> tuple[str, ...]:
    """Where the documents are stored that nearly every action in a party's scene reads."""
    keys = [each.at(scene) if each.owner == "scene" else each.at() for each in _USUAL_SHELVES]
    return tuple(in_party(party, key.path) if key.shelf.owner == "party" else key.path for key in keys)


def split_party(path: str) -> tuple[int, str]:
    """Whose a stored document is, if it is a party's, and its path as that party knows it."""
    found = _OF_A_PARTY.fullmatch(path)
    return (int(found[1]), found[2]) if found else (FIRST_PARTY, path)


@lru_cache(maxsize=1024)
def shelf_of(path: str) -> Shelf[Any] | None:
    """The shelf that a stored path is on. None if there is none, or it has no place in a party's folder."""
    party, own_path = split_party(path)
    shelf = SHELVES.get(own_path.partition("/")[0])
    return shelf if party == FIRST_PARTY or (shelf and shelf.owner == "party") else None


def is_note(path: str) -> bool:
    """Whether a stored path is on a shelf of notes."""
    shelf = shelf_of(path)
    return bool(shelf and shelf.note)


@lru_cache(maxsize=1024)
def _as_part(text: str) -> str:
    return f"/{text if _NEEDS_NO_QUOTING.fullmatch(text) else quote(text, safe=' ')}"
