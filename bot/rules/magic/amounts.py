"""The cells of an effect that say how much, how long and how many."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.rules import limits
from bot.rules.bestiary import HitDice, read_hit_dice
from bot.rules.errors import Refusal
from bot.rules.fight.attacks import read_damage
from bot.rules.names import fold
from bot.rules.notation import read_formula

FOR_THE_FIGHT = "the fight"
_AMOUNT = re.compile(
    r"(?:(?P<base>\S+)(?: and |$))?"
    r"(?:(?P<count>[0-9]{0,2})(?:d(?P<sides>[0-9]{1,3})(?P<plus>[+-][0-9]{1,2})?)? "
    r"(?:a level(?: above (?P<above>[0-9]{1,2}))?|every (?P<every>[1-9][0-9]?) levels))?"
)
_UNIT = re.compile(r"(.*?)(?: (round|turn|day)s?)?")
_QUOTA = re.compile(r"(\S+)( hd)?(?: (to|under) (\S+))?")


def _dice(cell: str) -> str:
    """Dice or a number that can make at least 1, as the bot spells them."""
    try:
        return read_damage(cell)
    except Refusal as refusal:
        raise Refusal(
            f"I cannot read “{cell[:40]}” as dice, or as a number from 1 to {limits.DAMAGE:,}."
        ) from refusal


def amount_at(cell: str, level: int = 1) -> str:
    """The dice that a cell comes to at a caster's level, or a refusal if it cannot be read."""
    found = _AMOUNT.fullmatch(" ".join(cell.lower().split()))
    if not (found and (found["base"] or found["count"] or found["sides"])):
        raise Refusal(
            f"I cannot read “{cell[:40]}” as an amount. Write it like 2d6, d6 a level, 6 and 1 a level, "
            "or d6 and d6 every 5 levels."
        )
    times = max(0, (level - 1) // int(found["every"]) if found["every"] else level - int(found["above"] or 0))
    parts = [_dice(found["base"])] if found["base"] else []
    if times and found["sides"]:
        plus = int(found["plus"] or 0) * times
        parts.append(f"{int(found['count'] or 1) * times}d{found['sides']}{f'{plus:+}' if plus else ''}")
    elif times and found["count"]:
        parts.append(str(int(found["count"]) * times))
    return str(read_formula("+".join(parts) or "0"))


def length_at(cell: str, level: int = 1) -> tuple[str, str]:
    """A length's dice and its unit, which is the turn unless it says. One for a fight has no dice."""
    if fold(cell) == FOR_THE_FIGHT:
        return "", FOR_THE_FIGHT
    found = _UNIT.fullmatch(" ".join(cell.lower().split()))
    assert found
    try:
        return amount_at(found[1], level), found[2] or "turn"
    except Refusal as refusal:
        ways = "2d4 turns, 3 rounds, 14 days, 6 and 1 a level, or the fight"
        raise Refusal(f"I cannot read “{cell[:40]}” as a length. Write it like {ways}.") from refusal


class Quota(NamedTuple):
    """How many creatures of up to some size an effect reaches."""

    number: str
    by_hit_dice: bool = False  # the number is of those, and not of creatures
    most: tuple[int, int] | None = None  # as a size of Hit Dice

    def cost_of(self, hit_dice: HitDice) -> int:
        """How much of the number one creature takes."""
        return max(1, hit_dice.count) if self.by_hit_dice else 1


@lru_cache(maxsize=256)
def read_quotas(cell: str) -> tuple[Quota, ...]:
    """Read a cell such as `d4`, `2d8 under 7` or `2d8 HD to 4, 1 to 4+1`. An empty one is one creature."""
    quotas = []
    for part in (" ".join(each.split()) for each in (cell or "1").lower().split(",")):
        if not (found := _QUOTA.fullmatch(part)):
            raise Refusal(
                f"I cannot read “{part[:40]}” as a number of creatures. Write it like d4, "
                "2d8 under 7 or 2d8 HD to 4."
            )
        size = read_hit_dice(found[4])[0].size if found[4] else None
        quotas.append(
            Quota(
                _dice(found[1]),
                bool(found[2]),
                (size[0] - 1, 1) if size and found[3] == "under" else size,
            )
        )
    return tuple(quotas)
