"""What must hold of any level's plan."""

from itertools import pairwise

import msgspec

from bot.rules.dungeon.plan import STEPS, Plan, Square, flood


def reached(plan, start, *, through=("open", "locked", "secret")):
    """The labels that can be reached from `start` by such doors."""
    beside = {label: [] for label in plan.spaces}
    for link in plan.links:
        if link.door in through:
            beside[link.start].append(link.end)
            beside[link.end].append(link.start)
    return set(flood([start], beside.get))


def exits(plan, label):
    return [link for link in plan.links if label in (link.start, link.end)]


def stairs(plan, goes):
    return [stair.at for space in plan.spaces.values() for stair in space.stairs if stair.goes == goes]


def assert_sound(plan):
    assert msgspec.json.decode(msgspec.json.encode(plan), type=Plan) == plan  # and so within every bound
    assert reached(plan, next(iter(plan.spaces))) == set(plan.spaces)
    assert len({frozenset((link.start, link.end)) for link in plan.links}) == len(plan.links)
    _assert_nothing_touches(plan)
    for link in plan.links:
        _assert_link(plan, link)
    for label in plan.spaces:
        _assert_space(plan, label)


def _assert_nothing_touches(plan):
    owned = [
        (at, label) for label, space in plan.spaces.items() for each in space.blocks for at in each.squares()
    ]
    owned += [(at, (index, at)) for index, link in enumerate(plan.links) for at in link.corridor.path[1:-1]]
    owners = dict(owned)
    assert len(owners) == len(owned), "two things overlap"
    steps = {frozenset(step) for link in plan.links for step in pairwise(link.corridor.path)}
    for at, owner in owned:
        for other in (at.towards("east"), at.towards("south")):
            assert owners.get(other, owner) == owner or {at, other} in steps, f"{at} touches {other}"


def _assert_link(plan, link):
    path, doors = link.corridor.path, link.corridor.doors
    assert link.start != link.end
    assert all(at.steps_to(after) == 1 for at, after in pairwise(path))
    for label, at, outside in ((link.start, path[0], path[1]), (link.end, path[-1], path[-2])):
        space = plan.spaces[label]
        assert at in space.squares
        if space.walls == "round":
            (east, south), reach = STEPS[at.heading_to(outside)], space.bounds.wide // 2
            assert at == Square(space.middle.x + east * reach, space.middle.y + south * reach)
    assert link.door == "open" or link.opening == "door"
    assert not link.plain_from_end
    if link.opening in ("passage", "steps"):
        assert doors == ()
    else:
        assert doors == ((2,) if len(path) == 3 and link.door != "secret" else (1, 2 * (len(path) - 1) - 1))


def _assert_space(plan, label):
    space, ways = plan.spaces[label], exits(plan, label)
    floor = space.squares
    doorways = {link.corridor.path[0 if link.start == label else -1] for link in ways}
    assert len(ways) <= 6
    assert set(space.water) <= floor
    assert all(Square(int(x // 1), int(y // 1)) in floor for x, y in space.pillars)
    joined = flood([space.middle], lambda at: floor.intersection(map(at.towards, STEPS)))
    assert set(joined) == floor, f"{label} is in pieces"
    if space.walls == "round":
        assert space.bounds.wide == space.bounds.long >= 3
    for stair in space.stairs:
        x, y = stair.at
        assert label not in plan.passages
        assert stair.at in floor - doorways - set(space.water)
        assert not any(x <= across <= x + 1 and y <= down <= y + 1 for across, down in space.pillars)
        if space.walls == "round":
            assert abs(complex(x, y) - complex(*space.middle)) + 0.7 <= space.bounds.wide / 2
