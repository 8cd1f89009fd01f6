"""donjon's JSON: a grid of bit masks, and what its rooms, doors and corridors hold."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from bot.formats.dungeons.network import Doorway
from bot.formats.dungeons.tracing import DrawnFloor, DrawnRoom, check_extent, trace
from bot.rules import limits
from bot.rules.dungeon.keyed import DungeonKey, KeyedRoom, finished, one_line
from bot.rules.dungeon.plan import OPPOSITE, Climb, Door, Heading, Square, Stair

_Whole = Annotated[int, Meta(ge=0, le=100_000)]
_Words = Annotated[str, Meta(max_length=limits.LINE_LENGTH)]

_ROOM, _CORRIDOR, _ROOM_ID, _ROOM_ID_SHIFT = 2, 4, 0xFFC0, 6
_ARCH, _DOOR, _LOCKED, _TRAPPED, _SECRET, _PORTCULLIS = (1 << bit for bit in range(16, 22))
_ANY_DOOR = _DOOR | _LOCKED | _TRAPPED | _SECRET | _PORTCULLIS
_GOLD_A_PLATINUM, _ELECTRUM_A_GOLD = 10, 2  # in the games that donjon writes for

_BRACKETS = re.compile(r" ?\([^()]*\)")
_RANK = re.compile(r"\b[0-9]{1,2}(?:st|nd|rd|th) Level Warrior ")
_TOTAL = re.compile(r";? ?(hoard total [^;]*)")
# "3 x agate (10 gp)" gives the worth of each.
_SEVERAL = re.compile(r"\b([0-9]{1,4} x [^(),;]{1,100}\([0-9,]{1,10} gp)\)")


class _Place(Struct):
    row: _Whole
    col: _Whole


class _Door(_Place):
    desc: _Words = ""
    trap: _Words = ""
    secret: _Words = ""


class _Stair(_Place):
    dir: Heading = "north"
    key: Climb = "up"


class _Detail(Struct):
    monster: list[_Words] = []
    trap: list[_Words] = []
    hidden_treasure: list[_Words] = []
    room_features: _Words = ""


class _Contents(Struct):
    summary: _Words = ""
    inhabited: _Words = ""
    detail: _Detail | None = None


class _Room(Struct):
    id: _Whole
    shape: _Words = ""
    polygon: Annotated[int, Meta(ge=0, le=12)] = 0
    doors: dict[str, list[_Door]] = {}
    contents: _Contents | None = None


class _Feature(Struct):
    summary: _Words = ""
    detail: _Words = ""
    marks: list[_Place] = []


class _Settings(Struct):
    name: str = ""
    level: int | str | None = None
    bleed: _Whole = 0


class DonjonFile(Struct):
    """The file, as it is exported."""

    cells: list[list[int]]
    rooms: Annotated[list[_Room | None], Meta(max_length=1_024)]
    settings: _Settings | None = None
    stairs: Annotated[list[_Stair], Meta(max_length=500)] | None = None
    egress: Annotated[list[_Stair], Meta(max_length=500)] | None = None
    corridor_features: Annotated[dict[str, _Feature], Meta(max_length=100)] | None = None
    wandering_monsters: Annotated[dict[int, str], Meta(max_length=100)] | None = None
    details: dict[str, str | None] | None = None


def read_donjon(file: DonjonFile) -> DungeonKey:
    """Read donjon's dungeon as a key, tracing its ways through the grid."""
    check_extent(max([len(file.cells), *map(len, file.cells)]))
    settings = file.settings or _Settings()
    cells = {
        Square(x, y): cell
        for y, row in enumerate(file.cells)
        for x, cell in enumerate(row)
        if cell & (_ROOM | _CORRIDOR | _ARCH | _ANY_DOOR)
    }
    floor, remarks = _floor(file, cells, settings.bleed)
    story = [
        f"{name.capitalize()}: {one_line(text)}"
        for name, text in sorted((file.details or {}).items())
        if text
    ]
    for _, feature in sorted((file.corridor_features or {}).items()):
        summary = one_line(feature.summary)
        words = one_line(feature.detail or feature.summary)[: limits.NOTE_LENGTH + 1]
        trap = summary[: limits.NAME_LENGTH] if words.startswith(f"{summary}:") else ""
        # Unlike every other place in the file, a mark's already counts the bleed.
        marks = floor.corridors.intersection(Square(mark.col, mark.row) for mark in feature.marks)
        for at in marks:
            floor.notes.setdefault(at, []).append(KeyedRoom("", note=words, trap=trap))
        if not marks:
            story.append(f"In some corridor: {words}")
    level = re.fullmatch(r"[0-9]{1,6}", str(settings.level))
    key = DungeonKey(
        "a donjon dungeon",
        settings.name,
        "\n".join(story),
        int(level[0]) if level else None,
        wanderers=tuple(
            f"{face}. {one_line(line)}" for face, line in sorted((file.wandering_monsters or {}).items())
        ),
        remarks=tuple(remarks),
    )
    return finished(trace(floor, key))


def _floor(file: DonjonFile, cells: dict[Square, int], bleed: int) -> tuple[DrawnFloor, list[str]]:
    def square(place: _Place) -> Square:
        return Square(place.col + bleed, place.row + bleed)

    listed = {room.id: room for room in file.rooms if room}
    doors = {square(door): door for room in listed.values() for side in room.doors.values() for door in side}
    floor = DrawnFloor()
    drawn: dict[int, set[Square]] = {}
    for at, cell in cells.items():
        if cell & _ROOM:
            drawn.setdefault((cell & _ROOM_ID) >> _ROOM_ID_SHIFT, set()).add(at)
            continue
        floor.corridors.add(at)
        if cell & _ANY_DOOR:
            floor.doorways[at] = _doorway(cell, doors.get(at) or _Door(0, 0))
    for number, squares in drawn.items():
        room = listed.get(number) or _Room(number)
        sides = room.polygon if room.shape == "polygon" and room.polygon > 2 else 0
        floor.rooms.append(DrawnRoom(squares, _keyed(room), room.shape == "circle" or sides > 0, sides))
    floor.stairs = [Stair(square(stair), stair.key, OPPOSITE[stair.dir]) for stair in file.stairs or ()]
    for way_out in file.egress or ():
        at = square(way_out)
        while at.towards(way_out.dir) in cells:
            at = at.towards(way_out.dir)
        floor.stairs.append(Stair(at, "up", way_out.dir))
    remarks = [
        f"Room {number} is not on the map, and is left out." for number in listed if number not in drawn
    ]
    if any(stair.at not in cells for stair in floor.stairs):
        remarks.append("Stairs that stand on no floor are left out.")
    return floor, remarks


def _doorway(cell: int, listed: _Door) -> Doorway:
    is_locked = cell & _LOCKED or re.search(r"\bLocked\b", listed.desc)
    door: Door = "secret" if cell & _SECRET else "locked" if is_locked else "open"
    trap = one_line(listed.trap)[: limits.NOTE_LENGTH] or ("Trapped" if cell & _TRAPPED else "")
    return Doorway(
        "portcullis" if cell & _PORTCULLIS else "door",
        door,
        trap,
        locked=bool(is_locked),
    )


def _keyed(room: _Room) -> KeyedRoom:
    contents = room.contents or _Contents()
    detail = contents.detail or _Detail()
    met, hidden = (
        [one_line(line) for line in lines if line != "--"]
        for lines in (detail.monster, detail.hidden_treasure)
    )
    carried = [line for line in met if line.startswith("Treasure:")]
    treasure = "; ".join([line.removeprefix("Treasure:").strip() for line in carried] + hidden[-1:])
    treasure = treasure[: limits.LINE_LENGTH]
    features = one_line(detail.room_features)  # written for the referee, with nothing marked for players
    note = [
        *([f"{features}."] if features else []),
        *hidden[:-1],
        *(
            f"{side[:10].capitalize()}: {one_line(door.desc).rstrip('.')}. {one_line(door.secret)}".strip()
            for side, doors in sorted(room.doors.items())
            for door in doors
            if door.desc
        ),
        *(line for line in met if not line.startswith("Treasure:")),
        *_TOTAL.findall(treasure),
    ]
    named = _RANK.sub("", _BRACKETS.sub("", contents.inhabited or "".join(met[:1]).partition(";")[0]))
    kinds = [kind for kind in re.split(r",? and |, ", one_line(named)[: limits.NOTE_LENGTH]) if kind]
    monsters = tuple(re.sub(r"^([0-9]+) x ", r"\1 × ", kind) for kind in kinds)
    return KeyedRoom(
        str(room.id),
        note="\n".join(note),
        monsters=monsters,
        sure_monsters=monsters,
        treasure=_countable(treasure),
        trap="; ".join(one_line(line) for line in detail.trap if line != "--"),
    )


def _countable(treasure: str) -> str:
    """Worded so that its sums add up to its worth."""
    return _valued_in_gold(
        _SEVERAL.sub(r"\1 each)", _TOTAL.sub("", treasure)), _GOLD_A_PLATINUM, _ELECTRUM_A_GOLD
    )


def _valued_in_gold(treasure: str, gold_a_platinum: int, electrum_a_gold: int) -> str:
    """`20 pp` as `20 pp (200 gp)`, since donjon's coins have rates of their own."""

    def valued(found: re.Match[str]) -> str:
        coins = int(found["sum"].replace(",", ""))
        gold = coins * gold_a_platinum if found["metal"] in "pP" else coins // electrum_a_gold
        return f"{found[0]} ({gold} gp)"

    return re.sub(
        r"(?<![\w.])(?P<sum>[0-9][0-9,]{0,10}) ?(?P<metal>[pe])p\b", valued, treasure, flags=re.IGNORECASE
    )
