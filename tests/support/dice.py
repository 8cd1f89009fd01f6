"""Dice that do as a test says."""

import random
from collections import defaultdict, deque
from fractions import Fraction

from bot.rules.dice import Dice


class Script:
    """A source of faces: those queued, then seeded ones. `sides=` queues faces for that die alone."""

    def __init__(self, *faces, seed=0):
        self.faces = deque(faces)
        self.by_sides = defaultdict(deque)
        self.random = random.Random(seed)

    def queue(self, *faces, sides=None):
        (self.by_sides[sides] if sides else self.faces).extend(faces)

    def __call__(self, sides):
        queued = self.faces or self.by_sides[sides]
        if not queued:
            return self.random.randint(1, sides)
        face = queued.popleft()
        assert 1 <= face <= sides, f"a d{sides} cannot show the scripted {face}"
        return face


def scripted(*faces, seed=0):
    return Dice(Script(*faces, seed=seed))


def seeded(seed):
    return scripted(seed=seed)


class _NeedsDie(Exception):
    pass


def exact_odds(rule):
    """The exact chance of each result of `rule(dice)`, found by trying every way that its dice can fall."""
    odds = defaultdict(Fraction)
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        remaining = deque(faces)

        def die(sides, remaining=remaining):
            if not remaining:
                raise _NeedsDie(sides)
            return remaining.popleft()

        try:
            result = rule(Dice(die))
        except _NeedsDie as need:
            (sides,) = need.args
            pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            odds[result] += chance
    return dict(odds)
