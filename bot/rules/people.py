"""Settlements and castles."""

from msgspec import Struct

from bot.rules.grid import Coord


class Settlement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Once its hex is revealed, players may know its kind and name, and that it has a castle."""

    at: Coord
    kind: str  # farms, hamlets, villages, town or city; or village, castle, keep, tower or shrine
    count: int = 1
    name: str = ""
