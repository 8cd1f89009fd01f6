"""The dice that every rule is handed, and the chances that they are rolled against."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import TypeVar

from msgspec import Struct

from bot.rules.errors import Refusal
from bot.rules.formula import Die, Number, can_make, chance_of
from bot.rules.notation import read_formula, read_roll

T = TypeVar("T")

_MOST_RECORDED = 200


class Throw(Struct, frozen=True):
    """A roll that a reply will show. As text: `2d6 (4, 5) = 9`, or `2d6 = 9 (entered)`."""

    total: int
    working: str
    entered: bool = False

    def __str__(self) -> str:
        return f"{self.working} = {self.total}{' (entered)' if self.entered else ''}"

    def with_modifier(self, modifier: int) -> str:
        """The throw as text, with any modifier added: `2d6 (4, 4) = 8, +1 makes 9`."""
        return f"{self}, {modifier:+} makes {self.total + modifier}" if modifier else str(self)


class Dice:
    """Rolls with any source of faces, and notes the first of them for the journal."""

    def __init__(self, source: Die) -> None:
        self._source = source
        self.rolled: list[tuple[int, int]] = []

    def die(self, sides: int) -> int:
        """Roll one die, and note its face if the record has room."""
        face = self._source(sides)
        if len(self.rolled) < _MOST_RECORDED:
            self.rolled.append((sides, face))
        return face

    def roll(self, formula: str) -> int:
        """Roll a formula such as `2d6+1` for its total alone."""
        return read_formula(formula).total(self.die)

    def throw(self, formula: str, entered: int | None = None) -> Throw:
        """Roll and keep the working; or take the total that real dice made, if they could have."""
        dice = read_formula(formula)
        if entered is None:
            return Throw(*dice.roll(self.die))
        if not can_make(dice, entered):
            low, high = dice.bounds()
            raise Refusal(f"{dice} cannot make {entered}. Give roll a total from {low} to {high}.")
        return Throw(entered, str(dice), entered=True)

    def happens(self, chance: str) -> bool:
        """Try a chance written as `2-in-6` or `35%`. Low faces say yes; no chance rolls no die."""
        at_most, sides = read_chance(chance)
        return at_most > 0 and self.die(sides) <= at_most

    def pick(self, options: Sequence[T]) -> T:
        """One of `options` with equal odds. A single option rolls no die."""
        return options[self.die(len(options)) - 1 if len(options) > 1 else 0]

    def shuffled(self, options: Iterable[T]) -> Iterator[T]:
        """The options in a random order. Each is picked only when it is asked for."""
        left = list(options)
        while left:
            yield left.pop(self.pick(range(len(left))))


def steady_dice(*facts: object) -> Dice:
    """Fair dice that always fall the same way for the same facts, so that looking need store nothing."""
    throws, said = count(), " ".join(map(str, facts))

    def face(sides: int) -> int:
        digest = blake2b(f"{said} {next(throws)}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    return Dice(face)


@lru_cache(maxsize=256)
def read_chance(text: str) -> tuple[int, int]:
    """A chance as the highest face that says yes, and the die's sides."""
    percent = text.strip().endswith("%")
    roll = read_roll(text.strip().removesuffix("%"))
    if percent and isinstance(roll.formula, Number) and roll.formula.value <= 100 and not roll.label:
        return roll.formula.value, 100
    if percent or roll.at_most is None or roll.label:
        raise Refusal(f"I cannot read “{text}” as a chance. Write it like 2-in-6 or 35%.")
    return roll.at_most, roll.formula.bounds()[1]


@lru_cache(maxsize=256)
def chance_at_least(formula: str, needed: int) -> Fraction:
    """The exact chance that a formula makes `needed` or more."""
    return chance_of(read_formula(formula), lambda total: total >= needed)


def chance_at_most(formula: str, needed: int) -> Fraction:
    """The exact chance that a formula makes `needed` or less."""
    return 1 - chance_at_least(formula, needed + 1)
