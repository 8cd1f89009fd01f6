"""Where the party is, and where it believes it is."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.known_map import KnownLair, as_seen
from bot.rules.grid import Coord

TRAIL_LENGTH = 40
_MOST_SKETCHES = 200


class Party(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where the party is and has been, where it believes it is, and its size and speed."""

    at: Coord | None = None  # a secret while the party is lost
    believed: Coord | None = None  # where a lost party thinks it is; None if it is not lost
    trail: tuple[Coord, ...] = ()  # the latest hexes entered, oldest first
    believed_trail: tuple[Coord, ...] = ()  # the same journey as the players know it
    sketches: tuple[Hex, ...] = ()  # ground that a lost party has seen, placed where it believed it was
    unplaced_lairs: tuple[KnownLair, ...] = ()  # found while lost, so not yet on the players' map
    dungeon: str = ""  # the dungeon and level last used
    level: int | None = None
    size: int | None = None
    speed: int | None = None  # in inches

    @property
    def reckoned(self) -> Coord | None:
        """Where the players think the party is."""
        return self.believed or self.at

    def placed(self, at: Coord) -> "Party":
        """Set the party down in a hex, with no trail that leads there."""
        return replace(self, at=at, trail=(at,)).oriented()

    def moved(self, into: Hex, believed: Coord) -> "Party":
        """Move one hex on. A lost party sketches the ground where it believes it is."""
        moved = replace(self, at=into.at, trail=(*self.trail, into.at)[-TRAIL_LENGTH:])
        if believed == into.at:
            return moved.oriented()
        drawn = replace(as_seen(into, None).hex, at=believed, name="")
        fresh = () if any(each.at == believed for each in self.sketches) else (drawn,)
        return replace(
            moved,
            believed=believed,
            believed_trail=(*self.believed_trail, believed)[-TRAIL_LENGTH:],
            sketches=(*self.sketches, *fresh)[-_MOST_SKETCHES:],
        )

    def oriented(self) -> "Party":
        """The party once it knows where it is, and the way that it really came."""
        return replace(self, believed=None, believed_trail=self.trail, sketches=())

    def merged(self, other: "Party") -> "Party":
        """Two parties as one, in this one's place if it has any."""
        placed = self if self.at or not other.at else other
        return replace(
            placed,
            unplaced_lairs=self.unplaced_lairs + other.unplaced_lairs,
            size=self.size and other.size and min(self.size + other.size, limits.GROUP_SIZE),
            speed=min(filter(None, (self.speed, other.speed)), default=None),
        )
