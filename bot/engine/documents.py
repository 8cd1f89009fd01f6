"""Where each kind of document is kept."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

D = TypeVar("D", bound=Struct)


class Key(Struct, Generic[D], frozen=True):
    """One document, or a folder of them."""

    shelf: "Shelf[D]"
    path: str


class Shelf(Generic[D]):
    """One kind of document. `LAIRS.at("0304", 1)` is the key `lair/0304/1`, and `LAIRS.at()` is all lairs.

    `refers` names the documents that must exist for one of these to make sense, and `creatures` the
    creatures; an import checks both. A shelf that is not `portable` belongs to the channel rather than
    the campaign, and stays behind in an export.
    """

    def __init__(
        self,
        name: str,
        document_type: type[D],
        *,
        refers: Callable[[D], Iterable[Key[Any]]] = lambda _: (),
        creatures: Callable[[D], Iterable[str]] = lambda _: (),
        portable: bool = True,
    ) -> None:
        self.name, self.refers, self.creatures, self.portable = name, refers, creatures, portable
        self.decode: Callable[[bytes], D] = msgspec.json.Decoder(document_type).decode
        SHELVES[name] = self

    def at(self, *parts: object) -> Key[D]:
        path = self.name
        for text in map(str, parts):
            path += "/" + (text if text.isascii() and text.isalnum() else quote(text, safe=" "))
        return Key(self, path)


SHELVES: dict[str, Shelf[Any]] = {}


def shelf_of(path: str) -> Shelf[Any] | None:
    return SHELVES.get(path.partition("/")[0])
