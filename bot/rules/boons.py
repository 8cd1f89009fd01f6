"""What a spell or a magic item adds to whoever has it."""

import re
from functools import lru_cache
from typing import Literal, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.errors import Refusal
from bot.rules.fight.attacks import read_damage
from bot.rules.words import either

_NUMBER = re.compile(r"(hit|damage|saves|armour|morale) ([+-][0-9]{1,2})")
_PHRASE = re.compile(
    r"armour as (?P<armour_as>[0-9])|strikes (?P<strikes>.+)|keeps off (?P<keeps_off>[a-z]+)"
)

Sort = Literal[
    "living", "persons", "undead", "lycanthropes", "enchanted"
]  # of creature, as magic tells them apart


class Boon(Struct, frozen=True, omit_defaults=True):
    """Bonuses, which add up. A curse has them too, below zero."""

    hit: int = 0
    damage: int = 0
    saves: int = 0
    armour: int = 0  # better by so much
    morale: int = 0
    armour_as: int | None = None  # if their own is worse
    strikes: str = ""  # dice in place of their weapon's
    keeps_off: tuple[Sort, ...] = ()
    no_healing: bool = False

    def __add__(self, other: "Boon") -> "Boon":
        return Boon(
            self.hit + other.hit,
            self.damage + other.damage,
            self.saves + other.saves,
            self.armour + other.armour,
            self.morale + other.morale,
            min((each.armour_as for each in (self, other) if each.armour_as is not None), default=None),
            self.strikes or other.strikes,
            self.keeps_off + other.keeps_off,
            self.no_healing or other.no_healing,
        )


NO_BOON = Boon()


@lru_cache(maxsize=256)
def read_boon(cell: str) -> Boon:
    """Read a cell such as `hit +1, keeps off undead`, or refuse it."""
    return sum(
        map(_read_part, filter(None, (" ".join(each.split()) for each in cell.lower().split(",")))), NO_BOON
    )


def _read_part(part: str) -> Boon:
    if found := _NUMBER.fullmatch(part):
        return replace(NO_BOON, **{found[1]: int(found[2])})
    if part == "no healing":
        return Boon(no_healing=True)
    if not (found := _PHRASE.fullmatch(part)):
        raise Refusal(
            f"I cannot read “{part[:40]}” as a bonus. Write it like hit +1, damage +1, saves +1, armour +1, "
            "morale +1, "
            "armour as 4, strikes 2d6, keeps off undead or no healing."
        )
    if sort := found["keeps_off"]:
        if sort not in get_args(Sort):
            raise Refusal(f"A bonus cannot keep off “{sort[:40]}”. Choose {either(get_args(Sort))}.")
        return Boon(keeps_off=(cast("Sort", sort),))
    return (
        Boon(strikes=read_damage(found["strikes"]))
        if found["strikes"]
        else Boon(armour_as=int(found["armour_as"]))
    )
