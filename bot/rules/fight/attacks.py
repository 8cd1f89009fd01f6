"""The cells of a stat line that say how a creature fights, and what can harm it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast, get_args

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.notation import read_formula

Edition = Literal["1974", "bx"]
Weapon = Literal["plain", "silver", "magic", "fire"]
Manner = Literal["blow", "gaze", "breath"]
Training = Literal["fighter", "cleric", "magic-user", "thief"]

NO_ATTACKS = "none"
FIREPROOF = "not fire"  # among the weapons that harm it
USUAL_DAMAGE = "d6"  # of a stat line or a character that gives no other
MOST_ATTACKS = 20

_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,2}|heads) ?[×x] ?)?(?:(?P<manner>gaze|breath)\b ?)?"
    r"(?P<damage>(?:d?[0-9][0-9d+×x|-]*)?) ?(?P<effect>(?:[^\W\d].{0,59})?)"
)
_HARM = re.compile(r"(half )?(silver|magic|fire)(?: in (1974|bx))?")


class Attack(NamedTuple):
    """One part of an attacks cell, such as `3×d3 paralysis` or `breath 3d6`."""

    times: int | None  # None for one a head
    manner: Manner
    damage: tuple[str, ...]  # several go with the creature's sizes. A breath with none does its hit points
    effect: str


class ClassAndLevel(NamedTuple):
    role: Training
    level: int


class Regeneration(NamedTuple):
    points: int
    after: int  # rounds from its first wound


@lru_cache(maxsize=512)
def read_attacks(cell: str) -> tuple[Attack, ...]:
    """Read an attacks cell in the bestiary's own spelling, or refuse it."""
    attacks = () if cell == NO_ATTACKS else tuple(_read_attack(part.strip()) for part in cell.split(","))
    limits.within(sum(each.times or 1 for each in attacks), 0, MOST_ATTACKS, "The number of attacks")
    return attacks


def _read_attack(text: str) -> Attack:
    found = _ATTACK.fullmatch(text)
    if not (found and (found["damage"] or found["effect"] or found["manner"])):
        raise Refusal(
            f"I cannot read “{text[:40]}” as an attack. Write it like 2×d4, 2d6 poison or breath 3d6."
        )
    damage = tuple(filter(None, found["damage"].split("|")))
    for each in damage:
        read_damage(each)
    count = None if found["count"] == "heads" else int(found["count"] or 1)
    return Attack(count, cast("Manner", found["manner"] or "blow"), damage, found["effect"])


def read_damage(typed: str) -> str:
    """Dice that could be a blow's, as the bot spells them."""
    try:
        formula = read_formula(typed)
    except Refusal as refusal:
        raise Refusal(f"I cannot read “{typed[:40]}” as damage. Write it like 4, d8 or 2d6+1.") from refusal
    if not 1 <= formula.bounds()[1] <= limits.DAMAGE:
        raise Refusal(f"{formula} cannot be damage, which must be able to make from 1 to {limits.DAMAGE:,}.")
    if len(str(formula)) > limits.DAMAGE_LENGTH:
        raise Refusal(f"Damage can have at most {limits.DAMAGE_LENGTH} characters, such as d6+1.")
    return str(formula)


def read_harms(cell: str, edition: Edition = "1974") -> dict[Weapon, bool]:
    """From `half silver, magic`: the weapons that alone can harm it, and whether each does only half."""
    harms: dict[Weapon, bool] = {}
    for part in filter(None, re.split(r" ?(?:,|\bor\b) ?", cell.lower().replace(FIREPROOF, ""))):
        if not (found := _HARM.fullmatch(part)):
            raise Refusal(
                f"I cannot read “{cell[:40]}” as weapons. Write it like silver, magic or half fire."
            )
        if found[3] in (None, edition):
            harms[cast("Weapon", found[2])] = bool(found[1])
    return harms


def read_class_and_level(cell: str) -> ClassAndLevel:
    """Read `fighter 4`, or refuse it."""
    role, _, level = cell.lower().rpartition(" ")
    if role not in get_args(Training) or not re.fullmatch("[0-9]{1,2}", level):
        raise Refusal(
            f"I cannot read “{cell[:40]}” as a class and level. Write it like fighter 4 or magic-user 9."
        )
    return ClassAndLevel(cast("Training", role), int(level))


def read_regeneration(cell: str) -> Regeneration:
    """Read `3` or `3 after 2`, or refuse it."""
    if not (found := re.fullmatch("([0-9]{1,3})(?: after ([0-9]{1,2}))?", cell)):
        raise Refusal(f"I cannot read “{cell[:40]}” as hit points regained. Write it like 3, or 3 after 2.")
    return Regeneration(int(found[1]), int(found[2] or 1))


def read_saves(cell: str) -> ClassAndLevel | list[int]:
    """How a creature saves: as `fighter 4`, or by five numbers of its own, as in `D12 W13 P14 B15 S16`."""
    found = re.fullmatch(" ".join(f"{letter}([0-9]{{1,2}})" for letter in "DWPBS"), cell.upper())
    return [int(each) for each in found.groups()] if found else read_class_and_level(cell)
