"""Dice formulas as values: how they roll, what they can make, and with what odds."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb

from msgspec import Struct

from bot.rules.errors import Refusal

Die = Callable[[int], int]

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}
# Counting may run on the event loop. These are enough for the odds of 5d100 or 80d6.
_STEPS_FOR_ODDS, _STEPS_FOR_A_TOTAL = 125_000, 25_000
_MOST_KEPT_THROWS = 250_000  # so that their counts stay small numbers
_STEPS_A_KEPT_DIE = 8


class _Uncountable(Exception):
    pass


class _Effort:
    """The steps that are left for counting one whole formula."""

    def __init__(self, steps: int) -> None:
        self._steps = steps

    def spend(self, steps: int) -> None:
        """Use up some steps, and give up the count if there are too few."""
        self._steps -= steps
        if self._steps < 0:
            raise _Uncountable


class Number(Struct, frozen=True):
    value: int

    def total(self, die: Die) -> int:
        """The number itself. No die is rolled."""
        return self.value

    def roll(self, die: Die) -> tuple[int, str]:
        """The number, and its digits as the working."""
        return self.value, str(self)

    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals, which are both the number."""
        return self.value, self.value

    def tally(self, effort: _Effort) -> Counter[int]:
        """The one total, which comes up in one way."""
        return Counter([self.value])

    def __str__(self) -> str:
        return str(self.value)


class Pool(Struct, frozen=True):
    """Like dice, summed. `keep` counts the highest kept, or if negative the lowest."""

    count: int
    sides: int
    keep: int = 0
    reroll: int = 0  # a die that shows this or less is thrown again
    insists: bool = False  # until it shows more, and not just once
    explodes: int = 0  # how often a die that shows its highest face can add another

    def total(self, die: Die) -> int:
        """Roll the dice and sum those that are kept."""
        if self.reroll or self.explodes:
            return self.roll(die)[0]
        if self.count == 1:
            return die(self.sides)
        return self._kept([die(self.sides) for _ in range(self.count)])

    def roll(self, die: Die) -> tuple[int, str]:
        """Roll for the total, and for working that shows every die: `2d6 (4, 5)`."""
        values, shown = zip(*(self._throw(die) for _ in range(self.count)), strict=True)
        return self._kept(values), f"{self} ({', '.join(shown)})"

    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals that the kept dice can make."""
        kept = abs(self.keep) or self.count
        return kept * (self.reroll + 1 if self.insists else 1), kept * self.sides * (self.explodes + 1)

    def tally(self, effort: _Effort) -> Counter[int]:
        """In how many ways each total comes up. Exploding dice are refused."""
        effort.spend(self.sides)
        ways = faces = self._faces()
        if self.keep:
            return self._tally_kept(faces, effort)
        for _ in range(self.count - 1):
            ways = _combine(ways, "+", faces, effort)
        return ways

    def _tally_kept(self, faces: Counter[int], effort: _Effort) -> Counter[int]:
        """Deals out the faces, the best first, until the dice that are kept all have one."""
        if self.sides**self.count > _MOST_KEPT_THROWS:
            raise _Uncountable
        ways: Counter[int] = Counter()
        begun, worse = Counter({(0, 0): 1}), faces.total()  # by the dice dealt so far, and their total
        for face in sorted(faces, reverse=self.keep > 0):
            worse -= faces[face]
            for (dealt, total), so_far in list(begun.items()):
                left, wanted = self.count - dealt, abs(self.keep) - dealt
                effort.spend(wanted * _STEPS_A_KEPT_DIE)
                enough = (faces[face] + worse) ** left - worse**left
                for alike in range(1, wanted):
                    too_few = comb(left, alike) * faces[face] ** alike
                    begun[dealt + alike, total + alike * face] += so_far * too_few
                    enough -= too_few * worse ** (left - alike)
                ways[total + wanted * face] += so_far * enough
        return +ways

    def _throw(self, die: Die) -> tuple[int, str]:
        faces = [first := die(self.sides)]
        if first <= self.reroll:
            # One throw among the faces that may stand has the odds of throwing until one comes up.
            second = self.reroll + die(self.sides - self.reroll) if self.insists else die(self.sides)
            return second, f"{first}→{second}"
        while faces[-1] == self.sides and len(faces) <= self.explodes:
            faces.append(die(self.sides))
        return sum(faces), "+".join(map(str, faces))

    def _faces(self) -> Counter[int]:
        """The ways that one die can end on each face."""
        if self.explodes:
            raise Refusal("I cannot work out the odds of exploding dice.")
        standing = range(self.reroll + 1, self.sides + 1)
        if self.insists or not self.reroll:
            return Counter(standing)
        rerolled = Counter(dict.fromkeys(range(1, self.sides + 1), self.reroll))
        return rerolled + Counter(dict.fromkeys(standing, self.sides))

    def _kept(self, faces: Sequence[int]) -> int:
        if not self.keep:
            return sum(faces)
        return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)])

    def __str__(self) -> str:
        reroll = f"r{'r' if self.insists else 'o'}{'<=' if self.reroll > 1 else ''}{self.reroll}"
        explode = {0: "", 1: "eo"}.get(self.explodes, "!")
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{reroll if self.reroll else ''}{explode}{keep}"


class Operation(Struct, frozen=True):
    left: "Formula"
    sign: str
    right: "Formula"

    def total(self, die: Die) -> int:
        """Roll the left side and then the right, and combine their totals."""
        return _OPERATIONS[self.sign](self.left.total(die), self.right.total(die))

    def roll(self, die: Die) -> tuple[int, str]:
        """Roll both sides for the total, and join their working with the sign."""
        (left, left_working), (right, right_working) = self.left.roll(die), self.right.roll(die)
        return _OPERATIONS[self.sign](left, right), self._spell(left_working, right_working)

    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals, from those of the two sides."""
        ends = [_OPERATIONS[self.sign](*pair) for pair in product(self.left.bounds(), self.right.bounds())]
        return min(ends), max(ends)

    def tally(self, effort: _Effort) -> Counter[int]:
        """In how many ways each total comes up, over every pairing of the two sides."""
        return _combine(self.left.tally(effort), self.sign, self.right.tally(effort), effort)

    def _spell(self, left: str, right: str) -> str:
        # Brackets go wherever the order could be doubted, so that a reply shows how a roll was read.
        if isinstance(self.left, Operation) and (self.left.sign in "+-") != (self.sign in "+-"):
            left = f"({left})"
        if isinstance(self.right, Operation):
            right = f"({right})"
        return f"{left} {self.sign} {right}"

    def __str__(self) -> str:
        return self._spell(str(self.left), str(self.right))


# Each kind gives a `total` alone, or a `roll` with its working in words.
Formula = Number | Pool | Operation


def pools(formula: Formula) -> list[Pool]:
    """Every pool of dice in a formula, from left to right."""
    if isinstance(formula, Operation):
        return pools(formula.left) + pools(formula.right)
    return [formula] if isinstance(formula, Pool) else []


def ways_of(formula: Formula) -> Mapping[int, int]:
    """In how many equally likely ways each total comes up, the lowest first."""
    if (ways := _ways_within(formula, _STEPS_FOR_ODDS)) is None:
        raise Refusal("Those dice can fall in too many ways for me to work out their odds.")
    return ways


def can_make(formula: Formula, total: int) -> bool:
    """Whether the dice have this total. If they are slow to count, any within their bounds will do."""
    low, high = formula.bounds()
    return low <= total <= high and total in (_ways_within(formula, _STEPS_FOR_A_TOTAL) or [total])


def chance_of(formula: Formula, is_wanted: Callable[[int], object]) -> Fraction:
    """The exact chance of a total that `is_wanted` accepts."""
    ways = ways_of(formula)
    return Fraction(sum(count for total, count in ways.items() if is_wanted(total)), sum(ways.values()))


@lru_cache(maxsize=8)  # few, since one can take 10 MiB
def _ways_within(formula: Formula, steps: int) -> Mapping[int, int] | None:
    try:
        ways = formula.tally(_Effort(steps))
    except _Uncountable:
        return None
    return {total: ways[total] for total in sorted(ways)}


def _combine(left: Counter[int], sign: str, right: Counter[int], effort: _Effort) -> Counter[int]:
    effort.spend(len(left) * len(right))
    ways: Counter[int] = Counter()
    for (a, a_ways), (b, b_ways) in product(left.items(), right.items()):
        total = _OPERATIONS[sign](a, b)
        ways[total] = ways.get(total, 0) + a_ways * b_ways
    effort.spend(len(ways))
    return ways
