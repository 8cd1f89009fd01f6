"""Traces a plan and its key from a floor that a file gives square by square."""

import math
from collections.abc import Collection
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.formats.dungeons.network import Doorway, FloorNetwork, TracedWay
from bot.rules import Refusal, limits
from bot.rules.dungeon import plan as plans
from bot.rules.dungeon.keyed import DungeonKey, KeyedRoom, check_room_count, label_order
from bot.rules.dungeon.rooms import number_of

MOST_ACROSS = 300

_MOST_CORRIDOR, _MOST_JUNCTIONS, _MOST_DOORS = 15_000, 3_000, 2_000
_MOST_BLOCKS = _MOST_PILLARS = 1_000


class DrawnRoom(Struct):
    """A room of a file. One with no label is numbered on from the rest."""

    squares: set[plans.Square]
    keyed: KeyedRoom
    round: bool = False
    sides: int = 0


class DrawnFloor(Struct):
    """What a file draws, at small coordinates. No square is in two rooms, or in a room and a corridor."""

    rooms: list[DrawnRoom] = []
    corridors: set[plans.Square] = set()
    doorways: dict[plans.Square, Doorway] = {}
    walls: set[tuple[plans.Square, plans.Heading]] = set()  # between squares that touch
    stairs: list[plans.Stair] = []  # the main entrance first
    notes: dict[plans.Square, list[KeyedRoom]] = {}  # what is said of squares of corridor
    pillars: list[tuple[float, float]] = []
    water: set[plans.Square] = set()


def check_extent(squares: int) -> None:
    """Refuse a drawing that is too many squares across."""
    if squares > MOST_ACROSS:
        raise Refusal(f"A level can be at most {MOST_ACROSS} squares across, and this is {squares:,}.")


def trace(floor: DrawnFloor, key: DungeonKey) -> DungeonKey:
    """The key, with the rooms and the plan of this floor."""
    _check_size(floor)
    rooms = {min(room.squares): room for room in floor.rooms}
    network = _network(floor, rooms)
    check_room_count(len(network.ways))
    blank = KeyedRoom("")
    drawn = rooms | {at: DrawnRoom(squares, blank) for at, squares in network.passages.items()}
    owners = {square: at for at, room in drawn.items() for square in room.squares}
    entrances = [owners[stair.at] for stair in floor.stairs if stair.goes == "up" and stair.at in owners]
    labels = _labels(plans.flood([*entrances, *drawn], lambda at: sorted(network.ways[at])), rooms)
    pillars: dict[plans.Square | None, list[tuple[float, float]]] = {}
    for x, y in dict.fromkeys(floor.pillars):
        pillars.setdefault(owners.get(plans.Square(math.floor(x), math.floor(y))), []).append((x, y))
    spaces = {label: _space(drawn[at], floor, pillars.get(at, [])) for at, label in labels.items()}
    links = tuple(
        _link(label, labels[end], way, spaces)
        for start, label in labels.items()
        for end, way in network.ways[start].items()
        if not way.backward and (way.doorway.facing or start < end)
    )
    keyed = [replace(room.keyed, label=labels[at]) for at, room in rooms.items()]
    keyed.sort(key=lambda room: label_order(room.label))
    passages = [_passage(label, drawn[at].squares, floor) for at, label in labels.items() if at not in rooms]
    plan = plans.Plan(spaces, links, frozenset(passage.label for passage in passages))
    return replace(key, rooms=(*keyed, *passages), plan=plan)


def _check_size(floor: DrawnFloor) -> None:
    if not floor.rooms:
        raise Refusal("That dungeon has no rooms.")
    check_room_count(len(floor.rooms))
    limits.within(len(floor.corridors), 0, _MOST_CORRIDOR, "A level's squares of corridor")
    limits.within(len(floor.doorways) + len(floor.stairs), 0, _MOST_DOORS, "A level's doors and stairs")


def _network(floor: DrawnFloor, rooms: dict[plans.Square, DrawnRoom]) -> FloorNetwork:
    corridors = sorted(floor.corridors)
    network = FloorNetwork(rooms, corridors)
    owners = {square: at for at, room in rooms.items() for square in room.squares}
    owners |= {square: square for square in corridors}
    onward: tuple[plans.Heading, ...] = ("east", "south")
    for square, start in sorted(owners.items()):
        for heading in onward:
            end = owners.get(beyond := square.towards(heading), start)
            is_new = end != start and end not in network.ways[start]
            if is_new and floor.walls.isdisjoint([(square, heading), (beyond, plans.OPPOSITE[heading])]):
                network.join(start, end, TracedWay(plans.Corridor((square, beyond))))
    kept = {stair.at for stair in floor.stairs} | floor.notes.keys()
    for at in sorted(floor.corridors & floor.doorways.keys()):
        network.hang_door(at, floor.doorways[at], stays=at in kept)
    for at in sorted(network.passages.keys() - kept):
        network.dissolve(at)
    _annex_stairs(network, floor, rooms)
    limits.within(len(network.passages), 0, _MOST_JUNCTIONS, "A level's junctions and dead ends")
    network.gather()
    return network


def _annex_stairs(network: FloorNetwork, floor: DrawnFloor, rooms: dict[plans.Square, DrawnRoom]) -> None:
    """Stairs that open straight into a room are part of it, unless that would spoil its circle."""
    for at in sorted({stair.at for stair in floor.stairs} & network.passages.keys() - floor.notes.keys()):
        if len(network.ways[at]) == 1:
            ((end, way),) = network.ways[at].items()
            opens_straight_in = len(way.corridor.path) == 2 and not way.corridor.doors
            if opens_straight_in and end in rooms and not rooms[end].round:
                network.remove(at)
                rooms[end].squares.add(at)


def _labels(spaces: list[plans.Square], rooms: dict[plans.Square, DrawnRoom]) -> dict[plans.Square, str]:
    numbers = count(1 + max(number_of(room.keyed.label) or 0 for room in rooms.values()))
    letters = map(plans.passage_label, count())
    return {
        at: (rooms[at].keyed.label or str(next(numbers))) if at in rooms else next(letters) for at in spaces
    }


def _passage(label: str, squares: set[plans.Square], floor: DrawnFloor) -> KeyedRoom:
    said = [note for square in sorted(squares) for note in floor.notes.get(square, ())]
    note = "\n".join(dict.fromkeys(each.note for each in said))
    trap = "; ".join(dict.fromkeys(each.trap for each in said if each.trap))
    return KeyedRoom(label, note=note, trap=trap, passage=True)


def _space(room: DrawnRoom, floor: DrawnFloor, pillars: list[tuple[float, float]]) -> plans.Space:
    stairs = {stair.at: stair for stair in floor.stairs if stair.at in room.squares}
    return plans.Space(
        _blocks(room.squares),
        "round" if room.round else "straight",
        room.sides,
        tuple(pillars[:_MOST_PILLARS]),
        tuple(sorted(room.squares & floor.water)),
        tuple(stairs.values()),
    )


def _blocks(squares: Collection[plans.Square]) -> tuple[plans.Block, ...]:
    """Rectangles that cover the squares: by rows or by columns, whichever keeps the largest whole."""
    mirrored = plans.blocks_of((y, x) for x, y in squares)
    by_columns = tuple(plans.Block(y, x, long, wide) for x, y, wide, long in mirrored)
    blocks = max(
        plans.blocks_of(squares), by_columns, key=lambda some: max(each.wide * each.long for each in some)
    )
    limits.within(len(blocks), 1, _MOST_BLOCKS, "The rectangles that make up one room")
    return blocks


def _link(start: str, end: str, way: TracedWay, spaces: dict[str, plans.Space]) -> plans.Link:
    corridor = _led_into(spaces[end], _led_into(spaces[start], way.corridor.reversed()).reversed())
    doorway = way.doorway
    if doorway.opening == "steps":  # they are the whole corridor, and no door in it
        corridor = replace(corridor, doors=())
    plain_from_end = doorway.door == "secret" and doorway.facing is not None
    link = plans.Link(start, end, corridor, doorway.opening, doorway.door, plain_from_end)
    return replace(link, trap=doorway.trap, locked=doorway.locked)


def _led_into(space: plans.Space, corridor: plans.Corridor) -> plans.Corridor:
    """A round room's corners are rock, so a corridor that meets one runs on until it is within the wall."""
    if space.walls != "round":
        return corridor
    box, path = space.bounds, list(corridor.path)
    reach = min(box.wide, box.long) / 2 * (math.cos(math.pi / space.sides) if space.sides else 1) - 0.25

    def from_middle(square: plans.Square) -> float:
        return math.hypot(square.x + 0.5 - box.x - box.wide / 2, square.y + 0.5 - box.y - box.long / 2)

    floor = space.squares
    while (distance := from_middle(last := path[-1])) > reach:
        steps = (last.towards(heading) for heading in (path[-2].heading_to(last), *plans.STEPS))
        nearer = next((step for step in steps if step in floor and from_middle(step) < distance), None)
        if nearer is None:
            break
        path.append(nearer)
    return replace(corridor, path=tuple(path))
