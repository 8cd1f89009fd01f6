"""A campaign's replacements for shipped tables, kept decoded while they are in use."""

from collections import OrderedDict
from threading import Lock

from bot.engine.documents import Shelf
from bot.rules import limits
from bot.rules.tables import Table

HOUSE_TABLES = Shelf("house", Table, key=lambda table: [table.name], most_bytes=limits.TABLE_BYTES)

_BYTES_KEPT = 4 * 1024 * 1024  # as stored; decoded and read, they take about ten times that

_decoded: OrderedDict[bytes, Table] = OrderedDict()
_lock = Lock()


def decode_house_table(stored: bytes) -> Table:
    """The same bytes give the same object, so a large bestiary is not read again for every action."""
    with _lock:
        table = _decoded.pop(stored, None)
    table = table or HOUSE_TABLES.decode(stored)
    with _lock:
        _decoded[stored] = table
        size = sum(map(len, _decoded))
        while size > _BYTES_KEPT and len(_decoded) > 1:
            size -= len(_decoded.popitem(last=False)[0])
    return table
