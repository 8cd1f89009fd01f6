"""Writing, clearing and linking rooms by hand."""

from typing import Literal

from msgspec.structs import replace

from bot.engine import Game, Outcome, Question, Refusal, Secret, action, anywhere
from bot.play import atlas
from bot.play.dungeon.entering import room_as_seen
from bot.play.dungeon.rooms import report_with_moves, room_outcome
from bot.play.dungeon.stocker import Stocker
from bot.play.situation import Moves
from bot.rules import limits
from bot.rules.dungeon.fitting import corridor_between, exits_of
from bot.rules.dungeon.plan import Door, Link, Opening, Plan
from bot.rules.dungeon.purchase import RoomGroup, roll_group, typed_budget
from bot.rules.dungeon.rooms import Exit, Room, read_label
from bot.rules.foes import read_group_list
from bot.rules.treasure.hoards import Hoard

Clearing = Literal["monsters", "treasure", "everything"]

_ERASE = ("none", "-")
DoorChoice = Literal["open", "locked", "secret", "none"]


class SetRoom(atlas.InRoom, frozen=True, kw_only=True):
    monster: str = ""
    count: int | None = None
    points: float | None = None
    treasure: str = ""
    dressing: str = ""
    note: str = ""
    locked: bool | None = None
    new: bool = False  # the referee was asked, and means to add the room


class ClearRoom(atlas.InRoom, frozen=True, kw_only=True):
    what: Clearing = "monsters"


@action(referee=True, when=anywhere)
def set_room(game: Game, request: SetRoom) -> Outcome:
    """Write a room's monsters, treasure, dressing, note or lock. Ask before adding a room to the key."""
    floor = atlas.find_floor(game, request.dungeon, request.level)
    if request == SetRoom(room=request.room, level=request.level, dungeon=request.dungeon):
        raise Refusal("Say what to change.", hint="/room set room:12 note:The altar hides a stair")
    before = atlas.get_room(game, floor, read_label(request.room))
    room = _set_monsters(game, before or atlas.new_room(game, floor, read_label(request.room)), request)
    if request.treasure:
        sought = Hoard(sought=room.hoard.sought) if room.hoard and room.hoard.sought else None  # for a job
        room = replace(
            room, hoard=sought, cache=None, prize=_words(request.treasure, "Treasure"), authored=True
        )
    if request.dressing:
        dressing = _words(request.dressing, "Dressing")
        room = replace(room, dressing=dressing, authored=room.authored or bool(dressing))
    if request.note:
        room = replace(room, note=_words(request.note, "A note"))
    if request.locked is not None:
        room = replace(room, locked=request.locked)
    if before is None and not request.new:
        again = replace(request, level=floor.level, dungeon=floor.dungeon, new=True)
        raise Question(atlas.no_such_room(game, floor, request.room), {"Add it to the key": again})
    atlas.open_dungeon(game, floor.dungeon)
    return _changed(game, room)


@action(referee=True, when=anywhere)
def clear_room(game: Game, request: ClearRoom) -> Outcome:
    """Take a room's monsters, its treasure or everything out of it."""
    room = atlas.find_room(game, request)
    if request.what == "everything":
        room = replace(room.blank(), note="", locked=False, trap=None, oddity=None, meddled=False)
    elif request.what == "treasure" and room.has_treasure:
        room = replace(room, hoard=None, prize="", cache=None)
    elif request.what == "monsters" and (room.occupied or room.feature):
        room = replace(room.vacated(), feature="", strangers=False)
    else:
        raise Refusal(
            f"Room {room.label} has no {request.what} to clear.",
            hint=f"/room clear room:{room.label} what:everything",
        )
    return _changed(game, replace(room, emptied=not room.occupied))


def _changed(game: Game, room: Room) -> Outcome:
    game.save(atlas.ROOMS, room)
    atlas.make_current(game, atlas.floor_of(room))
    return room_outcome(game, room, "changed")


def _set_monsters(game: Game, room: Room, request: SetRoom) -> Room:
    if request.points is not None:
        if request.monster or request.count is not None:
            raise Refusal(
                "Give either points to spend on entry, or monsters. Stocking buys them now.",
                hint=f"/stock room room:{room.label} points:60 monster:ogre",
            )
        budget = typed_budget(Stocker(game, atlas.floor_of(room)).method.method, request.points)
        return replace(room.vacated(), budget=budget, on_entry="", authored=True, emptied=False)
    if request.monster:
        groups = _groups(game, request)
        if [_kind(each) for each in groups] == [_kind(each) for each in room.living.values()] and room.living:
            # The same monsters in other numbers, who keep their wounds and their place in any fight.
            for index, group in zip(room.living, groups, strict=True):
                room = room.with_group(index, group.count)
            return replace(room, authored=True, hidden=())
        room = replace(room.vacated(), groups=groups, authored=True)
        return replace(room, emptied=not room.occupied)
    if request.count is None:
        return room
    if len(room.living) != 1:
        raise Refusal(
            "Say which monster that number is for.", hint=f"/room set room:{room.label} monster:ogre count:3"
        )
    (index,) = room.living
    return room.with_group(index, _number(request.count))


def _kind(group: RoomGroup) -> tuple[str, str | None]:
    return group.creature, group.age


def _groups(game: Game, request: SetRoom) -> tuple[RoomGroup, ...]:
    """The groups that were typed, as `ogre` and a count, or as a list such as `2 ogres, 10 goblins`."""
    hint = "/room set room:12 monster:2 ogres, 10 goblins"
    if request.monster.strip().lower() in _ERASE:
        return ()
    tally = (
        [(None, request.monster)] if game.bestiary.get(request.monster) else read_group_list(request.monster)
    )
    if not tally:
        raise Refusal("That names no monster. To empty the room, give none.", hint=hint)
    if request.count is not None and [count for count, _ in tally] != [None]:
        raise Refusal("Give count with one monster, or put each number before its name.", hint=hint)
    default = 1 if request.count is None else request.count
    return tuple(
        roll_group(
            game.bestiary.find(name, hint=hint),
            _number(default if count is None else count),
            game.book,
            game.dice,
        )
        for count, name in tally
    )


def _number(count: int) -> int:
    return limits.within(count, 0, limits.GROUP_SIZE, "The number of monsters")


def _words(typed: str, what: str) -> str:
    text = limits.tidy_note(typed, what)
    return "" if text.lower() in _ERASE else text


class LinkRooms(atlas.InRoom, frozen=True, kw_only=True):
    to: str  # one label, or several with commas between
    door: DoorChoice = "open"
    to_level: int | None = None


class RoomsLinked(Secret, frozen=True):
    room: Room
    moves: Moves


@action(referee=True, when=anywhere)
def link_rooms(game: Game, request: LinkRooms) -> Outcome:
    """Add, change or remove the door between a room and each of some others, on both its sides."""
    here = atlas.find_room(game, request)
    far_level = here.level if request.to_level is None else request.to_level
    far_floor = atlas.find_floor(game, request.dungeon, far_level)
    door = None if request.door == "none" else request.door
    several = "," in request.to and not atlas.get_room(game, far_floor, request.to)
    labels = [label for label in request.to.split(",") if label.strip()] if several else []
    for label in labels or [request.to]:
        here = _link(game, here, atlas.room_on(game, far_floor, label), door)
    atlas.make_current(game, atlas.floor_of(here))
    return Outcome(secret=RoomsLinked(here, report_with_moves(game, here).moves))


def _link(game: Game, here: Room, there: Room, door: Door | None) -> Room:
    if here.address == there.address:
        raise Refusal("A door joins two different rooms.", hint="/room link room:1 to:2")
    if door is None and all(way.to != there.address for way in here.exits):
        raise Refusal(f"There is no door between rooms {here.label} and {there.label} to remove.")
    is_new = door and not here.exit_to(there.address)
    if is_new and (
        corridor := corridor_between(here, there, [here, *atlas.rooms_on(game, atlas.floor_of(here))])
    ):
        plan = Plan({each.label: each.space for each in (here, there) if each.space}, ())
        ways = exits_of(Link(here.label, there.label, corridor=corridor), plan, here.level)
        here, there = here.with_exit(ways[0]), there.with_exit(ways[1])
    game.save(atlas.ROOMS, there := _with_door(there, here, door))
    game.save(atlas.ROOMS, here := _with_door(here, there, door))
    for room in (here, there) if is_new else ():
        if atlas.room_of_party(game, atlas.floor_of(room)) == room.label:  # it sees the new door at once
            game.save(atlas.KNOWN_ROOMS, room_as_seen(game, room))
    return here


def _with_door(room: Room, to: Room, door: Door | None) -> Room:
    """A room with its door to another set or removed.

    A drawn one keeps its corridor, with a door at each end.
    """
    if door is None:
        return room.without_exit(to.address)
    way = room.exit_to(to.address) or Exit(to.address, door)
    if corridor := way.corridor:
        corridor = replace(corridor, doors=tuple(sorted({1, 2 * len(corridor.path) - 3})))
    opening: Opening = "stairs" if way.opening == "stairs" else "door"
    return room.with_exit(
        replace(way, door=door, opening=opening, corridor=corridor, state="untried", locked=False)
    )
