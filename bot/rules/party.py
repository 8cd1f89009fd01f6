"""Where the party is."""

from msgspec import Struct

from bot.rules.grid import Coord
from bot.rules.hexes import Hex


class Party(Struct, frozen=True, kw_only=True, omit_defaults=True):
    at: Coord | None = None  # a secret while the party is lost
    believed: Coord | None = None  # where a lost party thinks it is; None if it is not lost
    trail: tuple[Coord, ...] = ()  # the latest hexes entered, oldest first
    believed_trail: tuple[Coord, ...] = ()  # the same journey as the players know it
    sketches: tuple[Hex, ...] = ()  # ground that a lost party has seen, placed where it believed it was
    dungeon: str = ""  # the dungeon and level last used
    level: int | None = None
    size: int | None = None
    speed: int | None = None  # in inches

    @property
    def reckoned(self) -> Coord | None:
        """Where the players think the party is."""
        return self.believed or self.at
