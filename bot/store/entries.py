"""What the journal holds for one action."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import msgspec

# A view is kept only for its buttons and pages. A result changed nothing. A final change showed players
# something or changed the seat. A settled one has lost its undo data to make room.
Kind = Literal["view", "result", "change", "final", "undo", "settled"]

_PART_BYTES = 256 * 1024
_NULL = b"null"
_decode_changes = msgspec.json.Decoder(list[tuple[str, msgspec.Raw, msgspec.Raw]]).decode


class Entry(NamedTuple):
    """One row of the journal."""

    id: int
    campaign: int
    channel: int
    user: int
    at: float
    kind: Kind
    pressed_on: int | None  # the entry whose button was pressed
    pressed: str | None  # which button, if it acts only once
    undoes: int | None
    undone: bool
    request: bytes
    outcome: bytes
    dice: bytes
    reads: bytes
    purge: bytes | None = None  # a Purge, as JSON
    outdated: bool = False  # made in an earlier format, so that only its text is of use


ENTRY_COLUMNS = ", ".join(Entry._fields).replace("channel", "place")  # as the first migration named it


class Purge(msgspec.Struct, frozen=True):
    """What an entry erases once it is committed, itself included."""

    everything: bool = False
    entries: tuple[int, ...] = ()


class Change(NamedTuple):
    """One document's JSON before and after, or None where there is no document."""

    key: str
    before: bytes | None
    after: bytes | None


def growth_of(changes: Iterable[Change]) -> int:
    """The bytes that some changes add to a campaign's documents, or take away."""
    return sum(
        (len(key) + len(after) if after else 0) - (len(key) + len(before) if before else 0)
        for key, before, after in changes
    )


def pack(changes: Iterable[Change]) -> list[str]:
    """Changes as JSON, in one or more parts that are each quick to write."""
    parts: list[str] = []
    rows: list[bytes] = []
    size = 0
    for key, before, after in changes:
        if size > _PART_BYTES:
            parts.append(_as_part(rows))
            rows, size = [], 0
        rows.append(b"[%b,%b,%b]" % (msgspec.json.encode(key), before or _NULL, after or _NULL))
        size += len(rows[-1])
    return [*parts, _as_part(rows)]


def _as_part(rows: list[bytes]) -> str:
    return (b"[%b]" % b",".join(rows)).decode()


def unpack(part: str) -> Iterator[Change]:
    """The changes in one part that `pack` made."""
    for key, *raw in _decode_changes(part):
        before, after = (None if bytes(value) == _NULL else bytes(value) for value in raw)
        yield Change(key, before, after)
