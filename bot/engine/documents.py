"""Where each kind of document is kept."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from bot.rules import limits
from bot.rules.registry import Registry

D = TypeVar("D", bound=Struct)
Owner = Literal["campaign", "party", "scene", "user"]


class Key(Struct, Generic[D], frozen=True):
    """One document, or a folder of them."""

    shelf: "Shelf[D]"
    path: str


class Person(Struct, frozen=True):
    """A user who is to be forgotten, with their own name and their characters'."""

    user: int
    names: frozenset[str]


class Shelf(Generic[D]):
    """One kind of document. `LAIRS.at("0304", 1)` is the key `lair/0304/1`, and `LAIRS.at()` is all lairs.

    An import's checks and forget-me are derived from what is declared here.

    key: the parts of a document's own key, if it holds them. `game.save` files it there.
    owner: whose it is. A scene's or a user's is filed under their id, and forget-me deletes a user's.
    refers, creatures: the documents and the stat lines that must exist for it to make sense.
    expendable: an import leaves it out, with a note, if what it refers to has gone.
    ids: the numbers that it took from `game.new_id`, by kind.
    names: the characters that it names.
    forget: the document without a person in it.
    most_bytes: the largest that play can make one. An import refuses a larger without decoding it.
    portable: false if it belongs to the channel, and so stays behind in an export.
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
        expendable: bool = False,
        ids: Callable[[D], Mapping[str, int]] = lambda _: {},
        names: Callable[[D], Iterable[str]] | None = None,
        forget: Callable[[D, Person], D] | None = None,
        most_bytes: int = limits.DOCUMENT_BYTES,
        portable: bool = True,
    ) -> None:
        self.name, self.key, self.owner, self.portable = name, key, owner, portable
        self.refers, self.creatures, self.ids, self.names, self.forget = refers, creatures, ids, names, forget
        self.expendable, self.most_bytes = expendable, most_bytes
        self.decode: Callable[[bytes], D] = msgspec.json.Decoder(document_type).decode
        SHELVES[name] = self

    def at(self, *parts: object) -> Key[D]:
        path = self.name
        for text in map(str, parts):
            path += "/" + (text if text.isascii() and text.isalnum() else quote(text, safe=" "))
        return Key(self, path)

    def key_of(self, document: D) -> Key[D]:
        return self.at(*self.key(document)) if self.key else self.at()


SHELVES = Registry[str, Shelf[Any]]("shelf")


def shelf_of(path: str) -> Shelf[Any] | None:
    return SHELVES.get(path.partition("/")[0])
