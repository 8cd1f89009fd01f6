"""Reads dice as old-school books print them: `3d6x10`, `d%`, `30-300`, `2-in-6`, `6#3d6`."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.formula import Formula, Number, Operation, Pool
from bot.rules.words import read_whole_number

_HINT = "/roll dice:2d6+1"
_DEEPEST_BRACKETS = 20
_LARGEST_NUMBER = 1_000_000_000
_MOST_REPEATS = 100
_COMMON_DICE = (6, 4, 8, 10, 12, 20, 100, 3, 2)
_SIGNS = {"+": "+", "-": "-", "x": "×", "*": "×", "×": "×", "/": "÷", "÷": "÷"}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_POOL = re.compile(r"([0-9]*)\s*d\s*([0-9]+|%)(?:\s*k([hl]?)\s*([0-9]*)(?![a-wyz]))?", re.IGNORECASE)
_NUMBER = re.compile(_DIGITS)
_RANGE = re.compile(rf"({_DIGITS})\s*-\s*({_DIGITS})(?![0-9]|\s*d\s*[0-9%])", re.IGNORECASE)
_CHANCE = re.compile(r"([0-9]+)[\s-]*in[\s-]*([0-9]+)", re.IGNORECASE)
_REPEAT = re.compile(r"([0-9]+)\s*#")
# An x that starts a word, or a run of asterisks, belongs to the label.
_SIGN = re.compile(r"[-+×/÷]|\*(?!\*)|x(?![^\W\dd])", re.IGNORECASE)
_STRAY_DICE = re.compile(r"[0-9)%!]|(?:d|k[hl]?)\s*[0-9]*(?:\s|$)|\(\s*[0-9]*d[0-9%]", re.IGNORECASE)


class TypedRoll(Struct, frozen=True):
    """Everything that can be typed as a roll."""

    formula: Formula
    times: int = 1
    at_most: int | None = None  # set for a check such as 2-in-6
    range_typed: str = ""  # set if a range such as 2-12 was read as dice
    label: str = ""


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    """Dice or a plain number, and nothing else."""
    roll = read_roll(text)
    if roll.label or roll.times > 1 or roll.at_most is not None:
        raise Refusal(f"I cannot read “{text}” as dice or a number. Write it like 2d6, 3-18 or 4.")
    return roll.formula


def read_roll(text: str) -> TypedRoll:
    if len(text) > limits.ROLL_LENGTH:
        raise Refusal(f"A roll can have at most {limits.ROLL_LENGTH} characters.", hint=_HINT)
    return _Reader(unicodedata.normalize("NFC", text).strip()).roll()


def dice_for_range(low: int, high: int) -> Formula:
    """The dice that a book means by a range: 2-12 is 2d6, and 30-300 is 3d10 × 10."""
    scale = 1
    while low and low % 10 == 0 and high % 10 == 0:
        low, high, scale = low // 10, high // 10, scale * 10
    span = high - low
    counts = [count for count in (low, 1, 2, 3) if count and span % count == 0]
    count = next((count for count in counts if span // count + 1 in _COMMON_DICE), 1)
    formula: Formula = Pool(count, span // count + 1)
    if low != count:
        formula = Operation(formula, "+" if low > count else "-", Number(abs(low - count)))
    return Operation(formula, "×", Number(scale)) if scale > 1 else formula


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_DASHES)
        self.at = 0
        self.range_typed = ""

    def roll(self) -> TypedRoll:
        times = int(repeat[1]) if (repeat := self.take(_REPEAT)) else 1
        limits.within(times, 1, _MOST_REPEATS, "The number of separate rolls", hint="/roll dice:6#3d6")
        at_most = None
        formula: Formula
        if chance := self.take(_CHANCE):
            formula = Pool(1, int(chance[2]))
            at_most = limits.within(int(chance[1]), 0, int(chance[2]), "The chance", hint="/roll dice:2-in-6")
        else:
            formula = self.sum(0)
        dice = _count_dice(formula) * times
        if dice > limits.DICE:
            raise Refusal(f"A roll can have at most {limits.DICE:,} dice, and this has {dice:,}.", hint=_HINT)
        label = self.typed[self.at :]
        if label and (not label[0].isspace() or _STRAY_DICE.match(label.lstrip())):
            raise self.unreadable()
        return TypedRoll(formula, times, at_most, self.range_typed, label.strip())

    def sum(self, depth: int) -> Formula:
        formula = self.product(depth, first=True)
        while sign := self.take_sign("+-"):
            formula = Operation(formula, sign, self.product(depth))
        return formula

    def product(self, depth: int, *, first: bool = False) -> Formula:
        formula = (self.range() if first else None) or self.term(depth)
        while sign := self.take_sign("×÷"):
            right = self.term(depth)
            if sign == "÷" and right.bounds()[0] < 1:
                raise Refusal("That roll could divide by zero or less.", hint="/roll dice:1d6/2")
            formula = Operation(formula, sign, right)
        return formula

    def range(self) -> Formula | None:
        start = self.at
        if found := self.take(_RANGE):
            low, high = _number(found[1]), _number(found[2])
            if low < high:
                self.range_typed = f"{low}-{high}"
                return dice_for_range(low, high)
        self.at = start
        return None

    def term(self, depth: int) -> Formula:
        if self.take(re.compile(r"\(")):
            if depth == _DEEPEST_BRACKETS:
                raise Refusal(f"Brackets can be nested at most {_DEEPEST_BRACKETS} deep.", hint=_HINT)
            inner = self.sum(depth + 1)
            if not self.take(re.compile(r"\)")):
                raise Refusal("A bracket in that roll is never closed.", hint="/roll dice:(1d6+1)x10")
            return inner
        if pool := self.take(_POOL):
            count, sides = int(pool[1] or 1), 100 if pool[2] in ("%", "00") else int(pool[2])
            if pool[3] is None:
                return Pool(count, sides)
            keep = limits.within(int(pool[4] or 1), 1, count, "The dice kept", hint="/roll dice:4d6kh3")
            return Pool(count, sides, -keep if pool[3].lower() == "l" else keep)
        if number := self.take(_NUMBER):
            return Number(_number(number[0]))
        raise self.unreadable()

    def take_sign(self, signs: str) -> str | None:
        start = self.at
        if (found := self.take(_SIGN)) and (sign := _SIGNS[found[0].lower()]) in signs:
            return sign
        self.at = start
        return None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, len(self.text) - len(self.text[self.at :].lstrip()))
        if found:
            self.at = found.end()
        return found

    def unreadable(self) -> Refusal:
        rest = self.typed[self.at :].strip()
        if not self.at:
            return Refusal(f"I cannot read “{self.typed}” as dice.", hint=_HINT)
        cause = f"I am lost at “{rest}”" if rest else "it stops before its last number"
        return Refusal(f"I cannot read “{self.typed}” as dice: {cause}.", hint=_HINT)


def _number(digits: str) -> int:
    return limits.within(read_whole_number(digits) or 0, 0, _LARGEST_NUMBER, "A number in a roll", hint=_HINT)


def _count_dice(formula: Formula) -> int:
    """How many dice the formula throws, refusing any that are past the limits."""
    if isinstance(formula, Operation):
        return _count_dice(formula.left) + _count_dice(formula.right)
    if isinstance(formula, Number):
        return 0
    limits.within(formula.count, 1, limits.DICE, "The number of dice", hint=_HINT)
    limits.within(formula.sides, 1, limits.SIDES, "A die's sides", hint=_HINT)
    return formula.count
