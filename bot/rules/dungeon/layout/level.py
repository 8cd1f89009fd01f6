"""Laying out one level, from its rooms' wishes to its plan, with its stairs, doors, pillars and pools."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from math import inf, sqrt

from msgspec.structs import replace

from bot.rules import Dice, Refusal
from bot.rules.dungeon import plan as plans
from bot.rules.dungeon.layout import shapes
from bot.rules.dungeon.layout.ground import SHORT_COURSES, Dig, Ground, Tunnel
from bot.rules.dungeon.layout.growth import Growth, add_loops, connect, keep_needed, ranked_tunnels
from bot.rules.tables import Rulebook

MOST_ROOMS = 500
MOST_SQUARES = 2_500
_EDGE = 50  # squares within FARTHEST that no stair may be


def farthest(points: Sequence[complex], others: Sequence[complex]) -> complex:
    """The point that is farthest from the nearest of the others."""
    return max(points, key=lambda at: min([abs(at - other) for other in others], default=inf))


def add_stair(dig: Dig) -> complex:
    """Put a stair against the wall farthest from a room's doorways and other stairs, and give its square."""
    used = [path[0] for path in dig.links.values()] + dig.stairs
    free = [at for at, _ in shapes.niches(dig.space) if at not in used] or [
        at for at in dig.cells if at not in used
    ]
    dig.stairs.append(farthest(free or dig.cells, used))
    return dig.stairs[-1]


def furnished(dig: Dig, feature: str, flights: dict[plans.Climb, list[complex]]) -> plans.Space:
    """A dig's finished space: a room with its pillars, water and stairs, or a passage trimmed to its ways."""
    space, core = dig.space, dig.space.blocks[0]
    if not dig.is_room:
        return replace(space, blocks=plans.blocks_of(map(shapes.square_of, _trimmed(dig))))
    if feature == "pillars":
        clear = [at for at in _pillars(core) if all(abs(at - 0.5 - 0.5j - each) > 0.9 for each in dig.stairs)]
        space = replace(space, pillars=tuple((at.real, at.imag) for at in clear))
    if feature == "water":
        pool = _pool(core, rough=space.walls == "rough")
        space = replace(space, water=tuple(shapes.square_of(at) for at in pool if at not in dig.stairs))
    if not dig.stairs:
        return space
    walls = dict(shapes.niches(space))
    stairs = (
        plans.Stair(
            shapes.square_of(at), goes, plans.Square(0, 0).heading_to(shapes.square_of(walls.get(at, -1j)))
        )
        for goes, squares in flights.items()
        for at in squares
        if at in dig.stairs
    )
    return replace(space, stairs=tuple(stairs))


def _trimmed(passage: Dig) -> list[complex]:
    """A junction's squares, no farther than its ways out. With too few of those, it keeps one blind end."""
    cells, used = passage.cells, [passage.cells.index(path[0]) for path in passage.links.values()]
    if len(used) > 2:
        return cells[min(used) : max(used) + 1]
    return max(cells[min(used) :], cells[: max(used) + 1], key=len)


def _pillars(core: plans.Block) -> list[complex]:
    """Where the pillars stand, in two rows down the length of the room."""
    along, across = max(core.wide, core.long), min(core.wide, core.long)
    middle, count = complex(core.x + core.wide / 2, core.y + core.long / 2), (along - 1) // 2
    way, aside = 1 if core.wide >= core.long else 1j, across / 2 - (1.5 if across < 9 else 2.5)
    return [middle + complex(2 * n - count + 1, row) * way for n in range(count) for row in (-aside, aside)]


def _pool(core: plans.Block, *, rough: bool) -> list[complex]:
    pool = shapes.cells_of([core], -max(1, min(core.wide, core.long) // 4))
    return pool[1:-1] if rough and len(pool) > 6 else pool


def roll_opening(
    tunnel: Tunnel, style: shapes.StyleFigures, figures: shapes.LayoutFigures, dice: Dice
) -> plans.Opening:
    """Roll whether a tunnel has steps, a door or a portcullis, or is an open passage."""
    start, end, path = tunnel
    is_straight = len({after - at for at, after in pairwise(path)}) == 1
    if len(path) > 3 and is_straight and dice.die(100) <= figures.steps:
        return "steps"
    into_junction = len(path) > 3 and not (start.is_room and end.is_room)
    into_dead_end = not end.is_room and len(end.links) == 1
    if into_junction or into_dead_end or dice.die(100) > style.doors:
        return "passage"
    return "portcullis" if dice.die(100) <= figures.portcullis else "door"


def link_of(
    tunnel: Tunnel,
    labels: dict[Dig, str],
    style: shapes.StyleFigures,
    opening: plans.Opening,
    door: plans.Door,
) -> plans.Link:
    """A tunnel as a link of the plan, with any doors set in its corridor."""
    start, end, path = tunnel
    doors: tuple[int, ...] = ()
    if opening in ("door", "portcullis"):
        # A secret door is flush with both walls, since a recess would give it away.
        doors = (2,) if len(path) == 3 and door != "secret" else (1, 2 * len(path) - 3)
    rough = style.is_mostly_rough and "straight" not in (start.space.walls, end.space.walls)
    return plans.Link(
        labels[start],
        labels[end],
        plans.Corridor(tuple(map(shapes.square_of, path)), doors, rough),
        opening,
        door,
    )


def lay_out(
    wishes: Sequence[plans.RoomWish],
    book: Rulebook,
    dice: Dice,
    *,
    style: shapes.LayoutStyle,
    up: Sequence[plans.Square] | None = None,
    down: Sequence[plans.Square] | None = None,
    entrance: bool = False,
    joined: Sequence[tuple[str, str]] = (),
) -> plans.Plan:
    """Plan a level that has a room for each wish, and every room within reach of the others.

    `up` and `down` are the squares that must have those stairs, or None to have them chosen.
    """
    if not 1 <= len({wish.label for wish in wishes}) == len(wishes) <= MOST_ROOMS:
        raise Refusal(f"A level needs from 1 to {MOST_ROOMS} rooms, each with a label of its own.")
    if max(wish.squares for wish in wishes) > MOST_SQUARES:
        raise Refusal(f"I cannot draw a room of more than {MOST_SQUARES:,} squares.")
    given: dict[plans.Climb, Sequence[plans.Square] | None] = {"up": up, "down": down}
    flights = {goes: list(dict.fromkeys(complex(*at) for at in given[goes] or ())) for goes in given}
    anchors = list(dict.fromkeys(flights["up"] + flights["down"]))
    _check_within(anchors, plans.FARTHEST - _EDGE)
    level = _Level(wishes, book, dice, style, joined, entrance=entrance and not up)
    free = not up and len(wishes) > len(anchors)  # the first room need hold no given stair
    if not any(level.dig(*attempt) for attempt in _attempts(anchors, len(wishes), free=free)):
        raise Refusal("I could not fit these rooms together. Try again.")
    _check_within(level.ground.floor, plans.FARTHEST)
    level.choose_stairs(flights, [goes for goes in given if given[goes] is None])
    return level.plan(flights)


def _check_within(squares: Iterable[complex], bound: int) -> None:
    if not all(-bound <= at.real <= bound and -bound <= at.imag <= bound for at in squares):
        raise Refusal("This level would run off the edge of the map, since its stairs are so far out.")


def _attempts(
    anchors: list[complex], rooms: int, *, free: bool
) -> Iterator[tuple[list[list[complex]], bool]]:
    """The ways to try digging a level: its groups of stairs, and whether to route a key's ways.

    Ever more stairs share a room. The last attempt grows a tree from one room, which nothing blocks.
    """
    parts = min(rooms, len(anchors))
    while parts:
        groups = _grouped(anchors, parts)
        yield [[], *groups] if free else groups, True
        parts = parts * 3 // 4
    yield [anchors], True
    yield [anchors], False


def _grouped(anchors: list[complex], groups: int) -> list[list[complex]]:
    heads = anchors[:1]
    while len(heads) < groups:
        heads.append(farthest(anchors, heads))
    grouped: dict[complex, list[complex]] = {head: [] for head in heads}
    for at in anchors:
        grouped[min(heads, key=lambda head: abs(head - at))].append(at)
    return list(grouped.values())


class _Level:
    """A level in the making."""

    def __init__(
        self,
        wishes: Sequence[plans.RoomWish],
        book: Rulebook,
        dice: Dice,
        style: shapes.LayoutStyle,
        joined: Sequence[tuple[str, str]],
        *,
        entrance: bool,
    ) -> None:
        self.style = book[shapes.LAYOUT_STYLES][style]
        self.figures = book[shapes.LAYOUT_FIGURES]
        self.dice = dice
        self.wishes = {wish.label: wish for wish in wishes}
        self.shapes = {wish.label: shapes.room_shape(wish, self.style, self.figures, dice) for wish in wishes}
        self.keyed, self.entrance = bool(joined), entrance
        self.partners: dict[str, list[str]] = {label: [] for label in self.wishes}
        for one, other in joined:
            if one != other and one in self.wishes and other in self.wishes:
                self.partners[one].append(other)
                self.partners[other].append(one)
        self.ground = Ground()
        self.rooms: dict[str, Dig] = {}
        self.loops: list[Tunnel] = []

    def dig(self, groups: list[list[complex]], with_routes: bool) -> bool:
        """Start a room on each group of stairs, and grow the rest from those. The first may have none."""
        anchors = [at for group in groups for at in group]
        order = plans.flood(
            self.wishes, self.partners.__getitem__
        )  # each is followed by all that it is joined to
        radius = sqrt(sum((sqrt(shape.area) + 2) ** 2 for shape in self.shapes.values())) * 0.62
        growth = Growth(sum(anchors) / len(anchors) if anchors else 0j, radius, self.style, self.dice)
        self.ground, self.rooms = growth.ground, {}
        if not groups[0]:
            first = self.shapes[order[0]]
            north = min([growth.centre.imag - radius] + [at.imag - first.bounds.long - 8 for at in anchors])
            west = growth.centre.real + radius * (self.dice.die(9) - 5) / 10 - first.bounds.wide / 2
            self.shapes[order[0]] = shapes.moved(
                first, complex(west - first.bounds.x, north - first.bounds.y)
            )
        for index, group in enumerate(groups):
            label = order[index * len(order) // len(groups)]
            if not (dig := growth.place(self.shapes[label], label, group, set(anchors) - set(group))):
                return False
            self.rooms[label] = dig
        if self.entrance:
            self.ground.north = self.ground.digs[0].top
        return self._grow(growth, order, with_routes) and self._link(growth)

    def _grow(self, growth: Growth, order: list[str], with_routes: bool) -> bool:
        last, every = self.ground.digs[0], self.figures.rooms_a_junction
        for index, label in enumerate(order):
            near = last.middle
            if not self.keyed and index % every == every // 3 and index + 2 < len(order):
                length = self.style.hall + 1 - self.dice.die(self.style.hall // 2)
                growth.grow(shapes.passage_shape(length, self.style, self.dice), "", near)
            partners = [self.rooms[each] for each in self.partners[label] if each in self.rooms]
            if partners:
                near = sum(each.middle for each in partners) / len(partners)
            if not (dig := self.rooms.get(label) or growth.grow(self.shapes[label], label, near, partners)):
                return False
            last = self.rooms[label] = dig
            for partner in partners:
                if with_routes and partner not in dig.links:
                    self.ground.route(partner, dig)
        return True

    def _link(self, growth: Growth) -> bool:
        tunnels = ranked_tunnels(self.ground, self.dice)
        if not connect(self.ground, tunnels):
            return False
        if not self.keyed:
            self.loops = add_loops(self.ground, tunnels, len(self.rooms) // self.figures.rooms_a_loop)
            rooms = list(self.rooms.values())
            for _ in range(len(rooms) // self.figures.rooms_a_blind):
                blind = Dig(shapes.passage_shape(1, self.style, self.dice))
                parents = [self.dice.pick(rooms) for _ in range(4)]
                growth.attach(blind, parents, courses=[self.dice.pick(SHORT_COURSES[2:])])
        return True

    def choose_stairs(self, flights: dict[plans.Climb, list[complex]], wanted: list[plans.Climb]) -> None:
        """Add the stairs that are wanted: the first one up in the first room, and each other far away."""
        rooms = {dig.middle: dig for dig in self.rooms.values()}
        first = self.ground.digs[0]
        each_way = 1 + (len(rooms) >= self.figures.two_stairs) + (len(rooms) >= self.figures.three_stairs)
        for _ in range(each_way):
            for goes in wanted:
                others = [dig.middle for dig in rooms.values() if dig.stairs or dig is first]
                dig = first if goes == "up" and not flights[goes] else rooms[farthest(list(rooms), others)]
                flights[goes].append(add_stair(dig))

    def plan(self, flights: dict[plans.Climb, list[complex]]) -> plans.Plan:
        """The level as a plan, with its passages lettered, its spaces furnished and its doors rolled."""
        used = {label.casefold() for label in self.wishes}
        letters = (label for label in map(plans.passage_label, count()) if label.casefold() not in used)
        passages = [dig for dig in self.ground.digs if not dig.is_room]
        labels = {self.rooms[label]: label for label in self.wishes}
        labels.update(zip(passages, letters, strict=False))
        spaces = {
            label: furnished(dig, self.wishes[label].feature if dig.is_room else "", flights)
            for dig, label in labels.items()
        }
        return plans.Plan(spaces, tuple(self._links(labels)), frozenset(labels[dig] for dig in passages))

    def _links(self, labels: dict[Dig, str]) -> Iterable[plans.Link]:
        # The first room's ways, and those of the passages off it, stay open so that a key has a near side.
        first = self.ground.digs[0]
        lobby = {first, *(dig for dig in first.links if not dig.is_room)}
        secret = set() if self.keyed else self._secrets(lobby)
        for tunnel in keep_needed(self.ground, self.partners) if self.keyed else self.ground.tunnels:
            start, end, _ = tunnel
            if (start, end) in secret or end.label in self.partners.get(start.label, ()):
                yield link_of(tunnel, labels, self.style, "door", "open" if self.keyed else "secret")
                continue
            opening = roll_opening(tunnel, self.style, self.figures, self.dice)
            lockable = opening == "door" and not self.keyed and lobby.isdisjoint((start, end))
            door: plans.Door = "locked" if lockable and self.dice.die(100) <= self.figures.locked else "open"
            yield link_of(tunnel, labels, self.style, opening, door)

    def _secrets(self, lobby: set[Dig]) -> set[tuple[Dig, Dig]]:
        ends = [
            (start, end)
            for start, end, _ in self.ground.tunnels
            if end.is_room and len(end.links) == 1 and not end.stairs and lobby.isdisjoint((start, end))
        ]
        wanted = min(len(ends), round(len(self.rooms) / self.figures.rooms_a_hidden))
        hidden = {ends.pop(self.dice.die(len(ends)) - 1) for _ in range(wanted)}
        every = self.figures.loops_a_secret
        return hidden | {(start, end) for start, end, _ in self.loops[every // 2 :: every]}
