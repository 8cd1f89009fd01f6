"""A campaign's dungeons, levels and rooms, and which of them a command means."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Request, Shelf
from bot.engine.documents import Key
from bot.play.situation import PARTY, Floor, change_visit, party_of, situation_of
from bot.rules import Coord, either, limits
from bot.rules.dungeon.charts import KnownRoom
from bot.rules.dungeon.purchase import MethodName
from bot.rules.dungeon.rooms import Address, Depth, Room, Theme, key_order, number_of, read_label
from bot.rules.dungeon.sites import Master, Site
from bot.rules.dungeon.walking import Danger
from bot.rules.foes import Losses
from bot.rules.names import candidates, choose, fold
from bot.rules.treasure.hoards import Hoard
from bot.rules.words import in_a_sentence
from bot.store.reader import Where

UNNAMED = "The Dungeon"
MOST_DUNGEONS = 2_000


class Dungeon(Struct, frozen=True, omit_defaults=True):
    """A dungeon's name, and the hex that it lies in if that is known."""

    name: str
    at: Coord | None = None
    theme: Theme | None = None  # once any of it has been drawn
    entrance: str = ""  # what is seen of one that was rolled with its hex
    site: Site | None = None  # if it is a camp, den or ruin of a few rooms
    master: Master | None = None

    @property
    def in_a_sentence(self) -> str:
        """The name, with any opening "The" in lower case."""
        return in_a_sentence(self.name)


DUNGEONS = Shelf("dungeon", Dungeon, key=lambda dungeon: [fold(dungeon.name)])


def all_dungeons(game: Game) -> list[Dungeon]:
    """Every dungeon of the campaign, whether or not it has a hex or any rooms."""
    return game.all(DUNGEONS.at(), MOST_DUNGEONS)


def dungeons_in(game: Game, at: Coord) -> list[Dungeon]:
    """The dungeons that lie in a hex."""
    return list(game.search(DUNGEONS.at(), Where("at", at)).values())


def find_dungeon(game: Game, typed: str) -> Dungeon:
    """The existing dungeon that a name means, typos and all."""
    if dungeon := game.get(DUNGEONS.at(fold(typed))):
        return dungeon
    known = {dungeon.name: dungeon for dungeon in all_dungeons(game)}
    return known[choose(typed, known, "dungeon", hint="/stock level level:1 rooms:20")]


def open_dungeon(game: Game, typed: str, at: Coord | None = None) -> Dungeon:
    """The dungeon of this name, founded if it is new. With `at`, it lies in that hex from now on."""
    name = limits.tidy_name(typed, "A dungeon's name")
    if not fold(name):
        raise Refusal("A dungeon's name needs a letter or a number in it.")
    known = game.get(DUNGEONS.at(fold(name)))
    if known is None and game.count(DUNGEONS.at()) >= MOST_DUNGEONS:
        raise Refusal(f"A campaign can have at most {MOST_DUNGEONS:,} dungeons.")
    if known and at is None:
        return known
    return game.save(DUNGEONS, replace(known or Dungeon(name), at=at))


def find_floor(game: Game, dungeon: str, level: int | None, *, of_party: bool = False) -> Floor:
    """A level of a known dungeon. What is left out is the one last used, or with `of_party` the party's."""
    usual = party_floor(game) if of_party else _last_used(game)
    name = usual.dungeon if dungeon.strip() in ("", usual.dungeon) else find_dungeon(game, dungeon).name
    return _floor(usual, name, level)


def open_floor(game: Game, dungeon: str, level: int | None) -> Floor:
    """Like `find_floor`, but a new name founds a dungeon."""
    usual = _last_used(game)
    return _floor(usual, open_dungeon(game, dungeon.strip() or usual.dungeon).name, level)


def party_floor(game: Game) -> Floor:
    """The level that the party is on, or else the one last used."""
    visit = situation_of(game).visit
    return visit.floor if visit else _last_used(game)


def make_current(game: Game, floor: Floor) -> None:
    """Make this the level that commands mean when they name none. It does not move the party."""
    party = party_of(game)
    if (party.dungeon, party.level) != (floor.dungeon, floor.level):
        game.save(PARTY, replace(party, dungeon=floor.dungeon, level=floor.level))


def note_in_visit(game: Game, creature: str, losses: Losses) -> None:
    """Count the dead and the captives for the recap, if the party is underground."""

    def plus(counts: dict[str, int], more: int) -> dict[str, int]:
        counts = counts | {creature: counts.get(creature, 0) + more}
        return {name: total for name, total in counts.items() if total > 0}

    if visit := situation_of(game).visit:
        killed, captured = plus(visit.killed, losses.killed), plus(visit.captured, losses.captured)
        change_visit(game, killed=killed, captured=captured)


def _last_used(game: Game) -> Floor:
    party = party_of(game)
    return Floor(party.dungeon or UNNAMED, party.level or 1)  # which may not be founded yet


def _floor(usual: Floor, dungeon: str, level: int | None) -> Floor:
    if level is None:
        level = usual.level if fold(usual.dungeon) == fold(dungeon) else 1
    return Floor(dungeon, limits.within(level, 1, limits.DUNGEON_LEVEL, "The level"))


class Level(Struct, frozen=True, omit_defaults=True):
    """What is remembered of a level, apart from its rooms."""

    dungeon: str
    level: Depth
    highest: int = 0  # its highest room number
    method: MethodName | None = None  # if it was stocked by one that the referee named
    danger: Danger | None = None
    gentle: bool = False  # lively and without the wildcard, for new characters
    stocking: int = 0  # that its next rooms start at, so that no button for its last can act on them
    quiet: bool = False  # nothing wanders there, unless the referee gives it a danger
    entrance: str = ""  # the room that an imported file starts in
    from_above: tuple[Hoard, ...] = ()  # that paced levels had too many, until this one is rolled
    story: str = ""  # what an imported file says of the level as a whole


class OnFloor(Request, frozen=True, kw_only=True):
    """A request about a level. What is left out is the one last used."""

    level: int | None = None
    dungeon: str = ""


class InRoom(OnFloor, frozen=True, kw_only=True):
    """A request about a room."""

    room: str
    stocking: int | None = None  # a button's, so that it cannot act on later occupants


class DrawLevel(OnFloor, frozen=True, kw_only=True):
    """Draw a map around a level's rooms. Any subject that finds it undrawn can offer this."""


def room_key(dungeon: str, address: Address) -> Key[Room]:
    """Where a room is kept. Its dungeon and label are folded, so their case does not matter."""
    return ROOMS.at(fold(dungeon), address.level, fold(address.label))


def _level_key(dungeon: str, level: int) -> Key[Level]:
    return LEVELS.at(fold(dungeon), level)


LEVELS: Shelf[Level] = Shelf(
    "level",
    Level,
    key=lambda level: [fold(level.dungeon), level.level],
    refers=lambda level: [DUNGEONS.at(fold(level.dungeon))],
    most_bytes=limits.TABLE_BYTES,  # its story can hold most of a file
)
ROOMS: Shelf[Room] = Shelf(
    "room",
    Room,
    key=lambda room: [fold(room.dungeon), room.level, fold(room.label)],
    refers=lambda room: [
        _level_key(room.dungeon, room.level),
        *(room_key(room.dungeon, way.to) for way in room.exits),
    ],
    creatures=lambda room: [
        group.creature for group in (*room.groups, *(each.group for each in room.bought))
    ],
)
# The players' map of a level is drawn from these, and from nothing else.
KNOWN_ROOMS: Shelf[KnownRoom] = Shelf(
    "known-room",
    KnownRoom,
    owner="party",
    key=lambda known: [fold(known.dungeon), known.level, fold(known.label)],
    merge=KnownRoom.merged,
    refers=lambda known: [room_key(known.dungeon, known.address)],
)


def level_of(game: Game, floor: Floor) -> Level:
    """What is remembered of a level, or a blank record if nothing is."""
    return game.get(_level_key(floor.dungeon, floor.level)) or Level(floor.dungeon, floor.level)


def floor_of(room: Room) -> Floor:
    """The dungeon and level that a room is on."""
    return Floor(room.dungeon, room.level)


def get_room(game: Game, floor: Floor, label: str) -> Room | None:
    """The room of this label on a level, or None. No near name will do."""
    return game.get_once(room_key(floor.dungeon, Address(floor.level, label)))


def known_room(game: Game, dungeon: str, address: Address) -> KnownRoom | None:
    """The party's copy of a room, as it last saw it, or None if it has none."""
    return game.get_once(KNOWN_ROOMS.at(fold(dungeon), address.level, fold(address.label)))


def room_of_party(game: Game, floor: Floor) -> str:
    """The label of the room that the party is in, if that is on this level."""
    visit = situation_of(game).visit
    is_here = visit and (fold(visit.dungeon), visit.level) == (fold(floor.dungeon), floor.level)
    return visit.room if visit and is_here else ""


def entrance_of(game: Game, rooms: Sequence[Room]) -> Room:
    """The way into a level: the room that its file starts in, or the first with stairs up, or the first."""
    label = level_of(game, floor_of(rooms[0])).entrance
    return max(rooms, key=lambda room: (room.label == label, "up" in room.stairs))


def new_room(game: Game, floor: Floor, label: str) -> Room:
    """A room that is not yet in the key. Its number is taken, and the caller must put it."""
    level = level_of(game, floor)
    game.save(LEVELS, replace(level, highest=max(level.highest, number_of(label) or 0)))
    return Room(dungeon=floor.dungeon, level=floor.level, label=label)


def rooms_on(game: Game, floor: Floor, limit: int | None = None) -> list[Room]:
    """A level's rooms, in the order of its key."""
    return sorted(game.all(ROOMS.at(fold(floor.dungeon), floor.level), limit), key=key_order)


def rooms_like(game: Game, floor: Floor, typed: str) -> list[Room]:
    """The room of this label, or else any whose name is close. Numbers are never close."""
    label = read_label(typed)
    if room := get_room(game, floor, label):
        return [room]
    if number_of(label) is not None:
        return []
    return candidates(label, {fold(each.label): each for each in rooms_on(game, floor, limits.ROOMS_A_CALL)})


def no_such_room(game: Game, floor: Floor, typed: str) -> str:
    """The words that refuse an unknown room, with any near names as a guess."""
    near = either([room.label for room in rooms_like(game, floor, typed)])
    guess = f" Did you mean {near}?" if near else ""
    return f"Level {floor.level} of {floor.dungeon} has no room “{read_label(typed)}”.{guess}"


def room_on(game: Game, floor: Floor, typed: str) -> Room:
    """Find a room by its exact label, or refuse.

    A change meant for the North Hall must not reach the South Hall.
    """
    label = read_label(typed)
    if room := get_room(game, floor, label):
        return room
    raise Refusal(no_such_room(game, floor, typed), hint=f"/stock room room:{label} level:{floor.level}")


def find_room(game: Game, request: InRoom) -> Room:
    """The room that a request names. A button is refused if the room has been stocked again since."""
    room = room_on(game, find_floor(game, request.dungeon, request.level), request.room)
    if request.stocking not in (None, room.stocking):
        raise Refusal(
            "That room has changed since this message, so nothing was done.",
            hint=f"/room show room:{room.label} level:{room.level}",
        )
    return room
