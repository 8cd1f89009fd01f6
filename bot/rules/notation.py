"""Reads dice as old-school books print them: `3d6x10`, `d%`, `30-300`, `2-in-6`, `6#3d6`."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from bot.rules import limits
from bot.rules.dice_operators import with_advantage, with_operators
from bot.rules.errors import Refusal
from bot.rules.formula import Formula, Number, Operation, Pool, pools
from bot.rules.words import NARROW, read_whole_number

_HINT = "/roll dice:2d6+1"
_DEEPEST_BRACKETS = 20
_LARGEST_NUMBER = 1_000_000_000
_MOST_REPEATS = 100
_COMMON_DICE = (6, 4, 8, 10, 12, 20, 100, 3, 2)
_SIGNS = {"+": "+", "-": "-", "x": "×", "*": "×", "×": "×", "/": "÷", "÷": "÷"}
_PLAIN = NARROW | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_POOL = re.compile(r"([0-9]*)\s*d\s*([0-9]+|%)", re.IGNORECASE)
# 1d66 stays one die, since that is what a table of 66 rows is stored with.
_DIGIT_DICE = re.compile(r"d(666?)(?![0-9])", re.IGNORECASE)
_ADVANTAGE = re.compile(
    r"(?:(?:with|at)\s+|w/\s*)?(?:(dis)(?:adv(?:antage)?)?|adv(?:antage)?)\b(?!-[a-z])", re.IGNORECASE
)
_NUMBER = re.compile(_DIGITS)
_RANGE = re.compile(rf"({_DIGITS})\s*-\s*({_DIGITS})(?![0-9]|\s*d\s*[0-9%])", re.IGNORECASE)
_CHANCE = re.compile(r"([0-9]+)[\s-]*in[\s-]*([0-9]+)", re.IGNORECASE)
_REPEAT = re.compile(r"([0-9]+)\s*#")
# An x that starts a word, or a run of asterisks, belongs to the label.
_SIGN = re.compile(r"[-+×/÷]|\*(?!\*)|x(?![^\W\dd])", re.IGNORECASE)
_LABEL_MARK = re.compile(r"\s*!\s*(?=\w)")
_STRAY_START = re.compile(r"[0-9)%!<>=^]|(?:d|k[hl]?)\s*[0-9]*(?:\s|$)|i?e$|[eftr][<>=]*[0-9]", re.IGNORECASE)
_PART_OF_A_ROLL = re.compile(
    r"(?<![^\W\dx])[0-9]*d(?:[0-9]+|%|f\b)"
    r"|(?:[+×÷]|(?<![0-9])[-/]|(?<=\s)[*x]|\b(?:plus|minus|times)\s)\s*\(?[0-9]+"
    r"|\b(?:k[hl]?|[dp][hl]|r[aor]|i[er]|m[ai]|c[fs])[<>=]*[0-9]+\b"
    r"|\b(?:(?:dis)?adv(?:antage)?\b|dis$|(?:drop|keep)\w*\s+(?:the\s+)?(?:[0-9]|(?:high|low)(?:est)?\b|best|worst))"
    r"|\b(?:best\s+(?:of\s+)?[0-9]|re-?roll\w*\s+(?:[0-9]|ones|on\b|all\b|any\b)|explod\w+(?:$|\s+(?:[0-9]|dice|on\b)))",
    re.IGNORECASE,
)
_NEXT_ROLL = re.compile(r"\s*[,;]\s*(?=[0-9(]|d[0-9%])", re.IGNORECASE)
_NEXT_AFTER_LABEL = re.compile(r"[,;]\s*(?=(?:[0-9]+#)?\(*[0-9]*d[0-9%]|[0-9]+-in-[0-9])", re.IGNORECASE)


class TypedRoll(Struct, frozen=True):
    """Everything that can be typed as a roll."""

    formula: Formula
    times: int = 1
    at_most: int | None = None  # set for a check such as 2-in-6
    range_typed: str = ""  # set if a range such as 2-12, or d66, was read as other dice
    label: str = ""


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    """Read dice or a plain number, and refuse anything else."""
    roll = read_roll(text)
    if roll.label or roll.times > 1 or roll.at_most is not None:
        raise Refusal(f"I cannot read “{text}” as dice or a number. Write it like 2d6, 3-18 or 4.")
    if any(pool.explodes for pool in pools(roll.formula)):
        raise Refusal(f"“{text}” explodes, so it has no highest total. Only /roll takes such dice.")
    return roll.formula


def read_roll(text: str) -> TypedRoll:
    """Read one roll, with any repeats and label. Several are refused."""
    first, *others = read_rolls(text)
    if others:
        raise Refusal(f"“{text}” is several rolls, where I need one.")
    return first


def read_rolls(text: str) -> list[TypedRoll]:
    """Read one roll, or several with commas or semicolons between them."""
    if len(text) > limits.ROLL_LENGTH:
        raise Refusal(f"A roll can have at most {limits.ROLL_LENGTH} characters.", hint=_HINT)
    reader = _Reader(unicodedata.normalize("NFC", text).strip())
    rolls = [reader.roll()]
    while reader.take(_NEXT_ROLL):
        rolls.append(reader.roll())
    times = sum(roll.times for roll in rolls)
    limits.within(times, 1, _MOST_REPEATS, "The number of separate rolls", hint="/roll dice:6#3d6")
    dice = sum(_count_dice(roll.formula) * roll.times for roll in rolls)
    if dice > limits.DICE:
        raise Refusal(f"A roll can have at most {limits.DICE:,} dice, and this has {dice:,}.", hint=_HINT)
    return rolls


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
        self.text = typed.translate(_PLAIN)
        self.at = 0
        self.range_typed = ""
        self.advantage = 0

    def roll(self) -> TypedRoll:
        """Read the next roll: its repeats, its chance or its sum, and its label."""
        self.range_typed, self.advantage = "", 0
        times = int(repeat[1]) if (repeat := self.take(_REPEAT)) else 1
        limits.within(times, 1, _MOST_REPEATS, "The number of separate rolls", hint="/roll dice:6#3d6")
        at_most = None
        formula: Formula
        if chance := self.take(_CHANCE):
            formula = Pool(1, int(chance[2]))
            at_most = limits.within(int(chance[1]), 0, int(chance[2]), "The chance", hint="/roll dice:2-in-6")
        else:
            formula = self.sum(0)
        if self.advantage:
            formula = with_advantage(formula, self.advantage)
        return TypedRoll(formula, times, at_most, self.range_typed, self.label())

    def label(self) -> str:
        """Read the words after a roll, refusing any that look like more of it."""
        if self.at == len(self.text) or _NEXT_ROLL.match(self.text, self.at):
            return ""
        rest = self.text[self.at :]
        if not self.take(_LABEL_MARK) and (not rest[0].isspace() or _STRAY_START.match(rest.lstrip())):
            raise self.unreadable()
        start, following = self.at, _NEXT_AFTER_LABEL.search(self.text, self.at)
        self.at = following.start() if following else len(self.text)
        if part := _PART_OF_A_ROLL.search(self.text[start : self.at]):
            raise Refusal(
                f"“{part[0]}” looks like part of the roll, but comes among its words. Put all the dice and "
                "sums first, with a comma between rolls. The label option takes any words.",
                hint="/roll dice:1d20+2 to hit, 1d8+1 damage",
            )
        return self.typed[start : self.at].strip()

    def sum(self, depth: int) -> Formula:
        """Read products joined by + and -, inside `depth` brackets."""
        formula = self.product(depth, first=True)
        while sign := self.take_sign("+-"):
            formula = Operation(formula, sign, self.product(depth))
        return formula

    def product(self, depth: int, *, first: bool = False) -> Formula:
        """Read terms joined by × and ÷. Only the `first` of a sum may open with a range."""
        formula = (self.range() if first else None) or self.term(depth)
        while sign := self.take_sign("×÷"):
            right = self.term(depth)
            if sign == "÷" and right.bounds()[0] < 1:
                raise Refusal("That roll could divide by zero or less.", hint="/roll dice:1d6/2")
            formula = Operation(formula, sign, right)
        return formula

    def range(self) -> Formula | None:
        """Read a range such as 2-12 as dice. If none comes next, nothing is taken."""
        start = self.at
        if found := self.take(_RANGE):
            low, high = _number(found[1]), _number(found[2])
            if low < high:
                self.range_typed = f"{low}-{high}"
                return dice_for_range(low, high)
        self.at = start
        return None

    def term(self, depth: int) -> Formula:
        """Read one term with its sign, and note any advantage that follows it."""
        # A sign that opens a roll is Dice Maiden's advantage, so only one within a sum is read.
        sign = self.take_sign("+-") if self.text[: self.at].endswith((*_SIGNS, "X", "(")) else None
        formula = self.unsigned(depth)
        if sign == "-":
            formula = (
                Number(-formula.value) if isinstance(formula, Number) else Operation(Number(0), "-", formula)
            )
        if not self.advantage and (found := self.take(_ADVANTAGE)):
            self.advantage = -1 if found[1] else 1
        return formula

    def unsigned(self, depth: int) -> Formula:
        """Read a sum in brackets, a d66 or d666, dice with their operators, or a number."""
        if self.take(re.compile(r"\(")):
            if depth == _DEEPEST_BRACKETS:
                raise Refusal(f"Brackets can be nested at most {_DEEPEST_BRACKETS} deep.", hint=_HINT)
            inner = self.sum(depth + 1)
            if not self.take(re.compile(r"\)")):
                raise Refusal("A bracket in that roll is never closed.", hint="/roll dice:(1d6+1)x10")
            return inner
        if digits := self.take(_DIGIT_DICE):
            self.range_typed = digits[0].lower()
            tens = Operation(Operation(Pool(1, 6), "×", Number(10)), "+", Pool(1, 6))
            return (
                tens if digits[1] == "66" else Operation(Operation(Pool(1, 6), "×", Number(100)), "+", tens)
            )
        if found := self.take(_POOL):
            pool = Pool(int(found[1] or 1), 100 if found[2] in ("%", "00") else int(found[2]))
            pool, self.at = with_operators(pool, self.text, self.at)
            return pool
        if number := self.take(_NUMBER):
            return Number(_number(number[0]))
        raise self.unreadable()

    def take_sign(self, signs: str) -> str | None:
        """Take the next sign if it is one of these, however it was typed."""
        start = self.at
        if (found := self.take(_SIGN)) and (sign := _SIGNS[found[0].lower()]) in signs:
            return sign
        self.at = start
        return None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Skip any spaces and move past the pattern, if it comes next."""
        found = pattern.match(self.text, len(self.text) - len(self.text[self.at :].lstrip()))
        if found:
            self.at = found.end()
        return found

    def unreadable(self) -> Refusal:
        """The refusal that says where the reading stopped."""
        rest = self.typed[self.at :].strip()
        if not self.at:
            return Refusal(f"I cannot read “{self.typed}” as dice.", hint=_HINT)
        cause = f"I am lost at “{rest}”" if rest else "it stops before its last number"
        return Refusal(f"I cannot read “{self.typed}” as dice: {cause}.", hint=_HINT)


def _number(digits: str) -> int:
    return limits.within(read_whole_number(digits) or 0, 0, _LARGEST_NUMBER, "A number in a roll", hint=_HINT)


def _count_dice(formula: Formula) -> int:
    """How many dice the formula throws, refusing any that are past the limits."""
    for pool in pools(formula):
        limits.within(pool.count, 1, limits.DICE, "The number of dice", hint=_HINT)
        limits.within(pool.sides, 1, limits.SIDES, "A die's sides", hint=_HINT)
    return sum(pool.count for pool in pools(formula))
