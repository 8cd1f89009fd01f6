"""A room's side of a fight: its losses, and where its monsters run."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.engine import Game
from bot.play.atlas.dungeons import Floor
from bot.play.atlas.rooms import ROOMS, floor_of, get_room, room_key, rooms_on
from bot.play.dungeon.visits import note_kills
from bot.play.origins import ORIGIN_HANDLERS, OriginHandler, Refuge
from bot.rules import limits
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Room, number_of, reachable
from bot.rules.foes import Foes, Origin
from bot.rules.words import either

_KIND = "room"
_MOST_REFUGES = 8
_LEVELS = {str(level) for level in range(1, limits.DUNGEON_LEVEL + 1)}


def room_foes(room: Room, seen: Sequence[int] = ()) -> tuple[Foes, ...]:
    """`seen` is how many of each group a message shows. It does not show a group that has grown since."""
    most = dict(enumerate(seen))
    return tuple(
        _foes(
            group,
            floor_of(room),
            room.label,
            f"{room.stocking}.{index}",
            shown=group.count <= most.get(index, 0),
        )
        for index, group in room.living.items()
    )


def wandering_foes(groups: tuple[RoomGroup, ...], floor: Floor, near: str, meeting: int) -> tuple[Foes, ...]:
    """They belong to no room, but run from the one where they were met."""
    return tuple(
        _foes(group, floor, near, f"wanderers {meeting}", shown=True) for group in groups if group.count
    )


def kill(game: Game, room: Room, index: int, count: int) -> Room:
    after = room.less(index, count)
    game.save(ROOMS, after)
    fallen = room.groups[index].count - after.groups[index].count
    note_kills(game, floor_of(room), room.groups[index].creature, fallen)
    return after


def drive_out(game: Game, room: Room, index: int, count: int) -> Room:
    """They join the nearest occupied room through known doors, or else are gone from the key."""
    group = room.groups[index]
    refuge = next((near for near, _ in _occupied_by_doors(game, room)), None)
    if refuge and not refuge.locked:
        game.save(ROOMS, refuge.joined_by(group, min(count, group.count)))
    after = replace(room.less(index, count), ran_to=refuge.address if refuge else None)
    game.save(ROOMS, after)
    return after


def _bring_back(game: Game, room: Room, index: int, count: int) -> None:
    """They did not get away after all. Only those still in their refuge can return from it."""
    refuge = game.get(room_key(room.dungeon, room.ran_to)) if room.ran_to else None
    if refuge and not refuge.locked:
        left = refuge.joined_by(room.groups[index], -count)
        count = refuge.head_count - left.head_count
        game.save(ROOMS, left)
    game.save(ROOMS, room.less(index, -count))


def refuges_from(game: Game, floor: Floor, label: str) -> list[Refuge]:
    """Occupied rooms through known doors, nearest first; or else the level's, by nearness of number."""
    start = get_room(game, floor, label) if label else None
    found = list(islice(_occupied_by_doors(game, start), _MOST_REFUGES)) if start else []
    if not found:
        here = number_of(label) or 0
        others = [
            room for room in rooms_on(game, floor, limits.ROOMS_A_CALL) if room.occupied and room != start
        ]
        others.sort(key=lambda room: abs((number_of(room.label) or 0) - here))
        found = [(room, 0) for room in others[:_MOST_REFUGES]]
    return [
        Refuge(_room_in_words(room, floor, doors), _holds(game, room), way_known=doors > 0)
        for room, doors in found
    ]


def _occupied_by_doors(game: Game, start: Room) -> Iterator[tuple[Room, int]]:
    nearest_first = reachable(start, lambda address: game.get(room_key(start.dungeon, address)))
    return ((room, doors) for room, doors in nearest_first if room.occupied)


def _room_in_words(room: Room, seen_from: Floor, doors: int) -> str:
    level = "" if room.level == seen_from.level else f" on level {room.level}"
    distance = {0: "", 1: ", next door"}.get(doors, f", {doors} doors away")
    return f"room {room.label}{level}{distance}"


def _holds(game: Game, room: Room) -> str:
    words = [group.in_words(game.bestiary) for group in room.living.values()]
    return either([*words, "monsters not yet bought"] if room.on_entry is not None else words, "and")


def _foes(group: RoomGroup, floor: Floor, label: str, which: str, *, shown: bool) -> Foes:
    origin = Origin(_KIND, (floor.dungeon, str(floor.level), label, which, group.creature))
    return Foes(group.creature, group.count, origin, group.hit_dice, group.hit_points, group.led, shown)


def _where(origin: Origin) -> tuple[Floor, str, str] | None:
    match origin.path:
        case (dungeon, level, label, which, _) if level in _LEVELS:
            return Floor(dungeon, int(level)), label, which
    return None


def _home(game: Game, origin: Origin) -> tuple[Room, int] | None:
    """The room and place of a group, unless it wandered in or the room has been stocked since."""
    where = _where(origin)
    room = get_room(game, *where[:2]) if where else None
    if where is None or room is None:
        return None
    return next(((room, n) for n in range(len(room.groups)) if where[2] == f"{room.stocking}.{n}"), None)


def _lose(game: Game, origin: Origin, count: int) -> None:
    if home := _home(game, origin):
        kill(game, *home, count)
    elif where := _where(origin):
        note_kills(game, where[0], origin.path[-1], count)


def _flee(game: Game, origin: Origin, count: int) -> None:
    home = _home(game, origin)
    if home and count > 0:
        drive_out(game, *home, count)
    elif home:
        _bring_back(game, *home, -count)


def _refuges(game: Game, origin: Origin) -> list[Refuge]:
    where = _where(origin)
    return refuges_from(game, *where[:2]) if where else []


ORIGIN_HANDLERS[_KIND] = OriginHandler(_lose, _flee, _refuges)
