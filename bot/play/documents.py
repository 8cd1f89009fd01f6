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

    `refers` names the documents that must exist for one of these to make sense; an import checks them.
    A shelf that is not `portable` holds Discord's ids, and stays behind when a campaign is exported.
    """

    def __init__(
        self,
        name: str,
        document_type: type[D],
        *,
        refers: Callable[[D], Iterable[Key[Any]]] = lambda _: (),
        portable: bool = True,
    ) -> None:
        self.name, self.refers, self.portable = name, refers, portable
        self.decode: Callable[[bytes], D] = msgspec.json.Decoder(document_type).decode
        SHELVES[name] = self

    def at(self, *parts: object) -> Key[D]:
        return Key(self, "/".join([self.name, *(quote(str(part), safe=" ") for part in parts)]))


SHELVES: dict[str, Shelf[Any]] = {}
