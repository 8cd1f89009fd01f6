"""watabou's One Page Dungeon JSON: rectangles of floor, a square for each door, and some prose."""

import math
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.formats.dungeons.network import Doorway
from bot.formats.dungeons.tracing import MOST_ACROSS, DrawnFloor, DrawnRoom, check_extent, trace
from bot.rules import Refusal, limits
from bot.rules.dungeon.keyed import DungeonKey, KeyedRoom, finished
from bot.rules.dungeon.plan import OPPOSITE, STEPS, Block, Square, Stair
from bot.rules.dungeon.rooms import number_of

_Whole = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
_Side = Annotated[int, Meta(ge=1, le=1_000_000)]
_Fraction = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]

_HEADINGS = {step: heading for heading, step in STEPS.items()}
# The types of door.
_OPENINGS = (0, 2)
_ENTRANCE, _SECRET, _STAIRS_DOWN, _STEPS = 3, 6, 8, 9
_DOORWAYS = {
    1: Doorway(),
    4: Doorway("portcullis"),
    5: Doorway(),
    _SECRET: Doorway(door="secret"),
    7: Doorway(door="locked"),
    _STEPS: Doorway("steps"),
}


class _Point(Struct):
    x: _Fraction
    y: _Fraction


class _Rect(Struct):
    x: _Whole
    y: _Whole
    w: _Side
    h: _Side
    rotunda: bool = False


class _Door(Struct):
    x: _Whole
    y: _Whole
    dir: _Point
    type: _Whole = 1


class _Note(Struct):
    text: str
    pos: _Point
    ref: str | _Whole = ""


class OnePageFile(Struct):
    """The file, as it is exported."""

    rects: Annotated[list[_Rect], Meta(max_length=10_000)]
    doors: Annotated[list[_Door], Meta(max_length=5_000)] = []
    notes: Annotated[list[_Note], Meta(max_length=2_000)] = []
    columns: list[_Point] = []
    water: list[_Point] = []
    title: str | None = None
    story: str | None = None


def read_one_page(file: OnePageFile) -> DungeonKey:
    """Read a One Page Dungeon as a key, tracing its ways through its rectangles."""
    rects = [*file.rects, *(_Rect(door.x, door.y, 1, 1) for door in file.doors)]
    if not rects:
        raise Refusal("That dungeon has no rooms.")
    west, north = min(rect.x for rect in rects), min(rect.y for rect in rects)
    check_extent(max(max(rect.x + rect.w - west, rect.y + rect.h - north) for rect in rects))
    limits.within(sum(rect.w * rect.h for rect in rects), 1, MOST_ACROSS**2, "A level's squares of floor")

    def square(point: _Point | _Door) -> Square:
        return Square(math.floor(point.x) - west, math.floor(point.y) - north)

    floor = DrawnFloor(water=set(map(square, file.water)))
    floor.pillars = [(round(each.x - west, 3), round(each.y - north, 3)) for each in file.columns]
    rooms: dict[Square, DrawnRoom] = {}
    for rect in rects:
        squares = set(Block(rect.x - west, rect.y - north, rect.w, rect.h).squares())
        if min(rect.w, rect.h) == 1:
            floor.corridors |= squares
        elif free := {each for each in squares if each not in rooms}:
            floor.rooms.append(DrawnRoom(free, KeyedRoom(""), round=rect.rotunda))
            rooms |= dict.fromkeys(free, floor.rooms[-1])
    floor.corridors -= rooms.keys()
    for door in sorted(file.doors, key=lambda door: (door.x, door.y) != (0, 0)):  # the main entrance's place
        _add_door(floor, door, square(door))
    strays = _add_notes(floor, rooms, [(square(note.pos), note) for note in file.notes])
    remarks = ["Notes that lie in no room are kept with the level's story."] if strays else []
    if any(door.type not in (*_DOORWAYS, *_OPENINGS, _ENTRANCE, _STAIRS_DOWN) for door in file.doors):
        remarks.append("Doors of a type that I do not know are ordinary doors.")
    story = "\n".join([file.story or "", *strays])
    key = DungeonKey("a One Page Dungeon", file.title or "", story, remarks=tuple(remarks))
    return finished(trace(floor, key))


def _add_door(floor: DrawnFloor, door: _Door, at: Square) -> None:
    heading = _HEADINGS.get((int(door.dir.x), int(door.dir.y)))
    if heading is None:
        raise Refusal(f"The door at {door.x}, {door.y} faces no way: its “dir” must be one step.")
    open_sides = {heading, OPPOSITE[heading]}
    if door.type in (_ENTRANCE, _STAIRS_DOWN):
        stair = Stair(at, "up", OPPOSITE[heading]) if door.type == _ENTRANCE else Stair(at, "down", heading)
        floor.stairs.append(stair)
        open_sides.remove(stair.heading)
    elif door.type not in _OPENINGS:
        facing = heading if door.type in (_SECRET, _STEPS) else None
        floor.doorways[at] = replace(_DOORWAYS.get(door.type, Doorway()), facing=facing)
    if at in floor.corridors:
        floor.walls |= {(at, side) for side in STEPS if side not in open_sides}


def _add_notes(
    floor: DrawnFloor, rooms: dict[Square, DrawnRoom], notes: list[tuple[Square, _Note]]
) -> list[str]:
    """Give each note to its room or corridor, and return those that have neither."""
    strays, taken = [], {""}
    for at, note in notes:
        label = str(number_of(str(note.ref).strip()) or "")
        numbered = f"Note {label}: {note.text}" if label else note.text
        if room := rooms.get(at):
            is_its_own = not room.keyed.label and label not in taken
            text = f"{room.keyed.note}\n{note.text if is_its_own else numbered}"
            room.keyed = KeyedRoom(label if is_its_own else room.keyed.label, note=text)
            taken.add(room.keyed.label)
        elif at in floor.corridors:
            floor.notes.setdefault(at, []).append(KeyedRoom("", note=numbered))
        else:
            strays.append(numbered)
    return strays
