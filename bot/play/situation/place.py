"""Where the party is: unplaced, in town, on the road or underground, and whom it has met there."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.rules import Coord, Direction, fold
from bot.rules.dungeon.rooms import Address, Depth
from bot.rules.dungeon.walking import Meeting, Walk
from bot.rules.travel import Mode, Party, read_bearing

Place = Literal["unplaced", "town", "road", "underground"]

_IDLE_SECONDS = 12 * 60 * 60


class Floor(Struct, frozen=True):
    """Names one level of one dungeon."""

    dungeon: str
    level: int


class RoomShown(Struct, frozen=True):
    """What Reveal last told the players of where they stand."""

    level: int
    size: str
    sights: tuple[str, ...]
    ways: int


class Visit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One trip underground, from going down until coming up."""

    dungeon: str
    level: Depth
    room: str = ""  # none, if the party has only been said to be on this level
    walking: bool = False  # it goes from room to room, and not to whichever the referee reveals
    walk: Walk = Walk()
    shown: RoomShown | None = None
    unchecked: int = 0  # turns since the last check for wandering monsters
    last_at: Annotated[float, Meta(ge=0, le=1e11)] = 0
    turns: int = 0
    entered: tuple[Address, ...] = ()
    killed: dict[str, int] = {}
    gold: int = 0
    captured: dict[str, int] = {}
    restocked: bool = False

    @property
    def is_begun(self) -> bool:
        """Whether anything has been played down there. Until then, only the referee knows of it."""
        return bool(self.room or self.turns)

    @property
    def floor(self) -> Floor:
        """The dungeon and level that the visit has reached."""
        return Floor(self.dungeon, self.level)


class Situation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where the party is. Every subject asks this, and none works it out."""

    above: Literal["unplaced", "town", "road"] = "unplaced"  # where it is, or would come up
    home: bool = False  # it has gone home, whatever its hex
    visit: Visit | None = None
    last_visit: Visit | None = None
    meeting: Meeting | None = None

    @property
    def place(self) -> Place:
        """Where the party counts as being. Underground comes first, and one that has gone home is in town."""
        return "underground" if self.visit else "town" if self.home else self.above

    @property
    def walking(self) -> bool:
        """Whether the party is in a room underground, and goes from room to room by its moves."""
        return bool(self.visit and self.visit.walking and self.visit.room)


class Journey(Struct, frozen=True, omit_defaults=True):
    """What one stretch of travel leaves for the next."""

    mode: Mode = "foot"
    days_left: Annotated[float, Meta(ge=0, le=2_000)] = 0  # in this hex, if an encounter cut it short
    checked_on: int | None = None  # the last day that was rolled for getting lost
    astray: Direction | None = None  # the way that the next step will really go
    onward: str = ""  # where Go on leads
    seeking: tuple[Coord, int] | None = None  # a lair that the party has been told the way to
    home: Coord | None = None  # the first settlement that it visited
    last_stop: Coord | None = None  # and the latest

    def merged(self, coming: "Journey") -> "Journey":
        """The journey of two parties that rejoin. The other's lair, home and last stop fill any gaps."""
        return replace(
            self,
            seeking=self.seeking or coming.seeking,
            home=self.home or coming.home,
            last_stop=self.last_stop or coming.last_stop,
        )


SITUATION = Shelf("situation", Situation, owner="party", merge=lambda staying, _: staying, usual=True)
PARTY = Shelf("party", Party, owner="party", merge=Party.merged, usual=True)
JOURNEY = Shelf("journey", Journey, owner="party", merge=Journey.merged)

# The hex that some creatures are in, or their level and the room that they are in or near.
Whereabouts = Coord | tuple[Floor, str] | None


def situation_of(game: Game) -> Situation:
    """The situation of the caller's party, which is unplaced until something places it."""
    return game.get_once(SITUATION.at()) or Situation()


def change_situation(game: Game, **changes: object) -> None:
    """Set some fields of the party's situation. Nothing is written if they are so already."""
    if (after := replace(before := situation_of(game), **changes)) != before:
        game.save(SITUATION, after)


def change_visit(game: Game, **changes: object) -> None:
    """Set some fields of the party's visit, if it is underground."""
    if visit := situation_of(game).visit:
        change_situation(game, visit=replace(visit, **changes))


def go_down(game: Game, floor: Floor) -> Visit:
    """Put the party on a level. In another dungeon than it was in, a new visit begins."""
    now, visit = game.caller.now, situation_of(game).visit
    if visit is None or fold(visit.dungeon) != fold(floor.dungeon):
        come_up(game)
        visit = Visit(dungeon=floor.dungeon, level=floor.level)
    elif not visit.walking and now - visit.last_at > _IDLE_SECONDS:
        # Nobody says when such a party leaves, so each evening counts as a visit.
        visit = Visit(dungeon=visit.dungeon, level=visit.level, room=visit.room, unchecked=visit.unchecked)
    if visit.level != floor.level:
        change_situation(game, meeting=None)
        visit = replace(visit, level=floor.level, room="")
    change_situation(game, visit=(visit := replace(visit, last_at=now)), home=False)
    return visit


def come_up(game: Game) -> None:
    """End any visit, and any meeting."""
    situation = situation_of(game)
    change_situation(game, visit=None, last_visit=situation.visit or situation.last_visit, meeting=None)


def where_now(game: Game) -> Whereabouts:
    """The party's level and room, or else its hex."""
    visit = situation_of(game).visit
    return (visit.floor, visit.room) if visit else party_of(game).at


def party_of(game: Game) -> Party:
    """The party's hex, trail, size and speed."""
    return game.get_once(PARTY.at()) or Party()


def journey_of(game: Game) -> Journey:
    """What the party's last stretch of travel left for the next, or a fresh start on foot."""
    return game.get(JOURNEY.at()) or Journey()


def forget_heading(game: Game) -> None:
    """Drop the direction that Go on would take, once the party has stopped. One bound for a hex stays so."""
    if (journey := journey_of(game)).onward and read_bearing(journey.onward):
        game.save(JOURNEY, replace(journey, onward=""))
