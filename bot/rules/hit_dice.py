"""Hit Dice as the books print them: `4+1`, `1-1`, `1/2`, and choices such as `7-9` or `16/12/8`."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.dice import Dice
from bot.rules.errors import Refusal

_PATTERN = re.compile(r"([0-9]{1,3})(?:([+-])([0-9]{1,3}))?")
_ALTERNATIVES = re.compile(r"(?!1/)[1-9][0-9]?(?:/[1-9][0-9]?)+")
_HALF = ("1/2", "½", "0.5", ".5")


class HitDice(Struct, frozen=True, omit_defaults=True):
    """One value of Hit Dice, such as 4+1."""

    count: Annotated[int, Meta(ge=0, le=999)]
    bonus: int = 0
    half: bool = False

    @property
    def size(self) -> tuple[int, int]:
        """Puts Hit Dice in order, with any plus or minus as a step."""
        return self.count, -1 if self.half else (self.bonus > 0) - (self.bonus < 0)

    def average(self, sides: int) -> float:
        return self.count * (sides + 1) / (4 if self.half else 2) + self.bonus

    def roll(self, sides: int, dice: Dice) -> int:
        """Hit points, never fewer than one a die."""
        total = sum(dice.die(sides) for _ in range(self.count))
        return max(self.count, ((total + 1) // 2 if self.half else total) + self.bonus)

    def __str__(self) -> str:
        return "1/2" if self.half else f"{self.count}{self.bonus:+}" if self.bonus else str(self.count)


@lru_cache(maxsize=256)
def read_hit_dice(text: str) -> tuple[HitDice, ...]:
    """Every value that the text allows: one, unless it is a choice."""
    compact = "".join(text.split()).replace("–", "-").replace("−", "-")
    if compact in _HALF:
        return (HitDice(1, half=True),)
    if _ALTERNATIVES.fullmatch(compact):
        return tuple(HitDice(count) for count in sorted(map(int, compact.split("/"))))
    found = _PATTERN.fullmatch(compact)
    if not found or not int(found[1]):
        raise Refusal(f"I cannot read “{text}” as Hit Dice. Write them like 2, 4+1, 1-1, 1/2 or 7-9.")
    count, other = int(found[1]), int(found[3] or 0)
    if found[2] == "-" and other > count:
        return tuple(HitDice(each) for each in range(count, other + 1))
    return (HitDice(count, -other if found[2] == "-" else other),)
