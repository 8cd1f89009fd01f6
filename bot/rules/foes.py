"""Creatures on their way into a fight, from wherever they were met or as a referee typed them."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import add, sub

from msgspec import Struct
from msgspec.structs import astuple

from bot.rules import Bestiary, HitDice, Refusal, either, limits, names, read_whole_number
from bot.rules.dungeon.purchase import count_in_words

_JOINTS = re.compile(r",(?![0-9]{3}\b)|[;+]|\band\b")
_PART = re.compile(r"(?:([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9,]) ?)?(.*)")
_REST = re.compile(r"^(?:all|(?:the )?rest)\b(?: of)?(?: the\b| them\b)? ?", re.IGNORECASE)
_MOST_KINDS = 10


class Origin(Struct, frozen=True):
    """Where a group came from, so that its losses can be taken off there."""

    kind: str  # such as "lair" or "room"
    path: tuple[str, ...]  # which one, in terms that its own subject understands


class Losses(Struct, frozen=True, omit_defaults=True):
    """What has become of some creatures. As a difference, a negative number takes that many back."""

    killed: int = 0
    captured: int = 0
    fled: int = 0
    added: int = 0  # by the referee's corrections

    @property
    def net(self) -> int:
        """How many fewer there are."""
        return self.killed + self.captured + self.fled - self.added

    def __add__(self, other: "Losses") -> "Losses":
        return Losses(*map(add, astuple(self), astuple(other)))

    def __sub__(self, other: "Losses") -> "Losses":
        return Losses(*map(sub, astuple(self), astuple(other)))


class Foes(Struct, frozen=True, omit_defaults=True):
    """Creatures of one kind, as the message that told of them had them."""

    creature: str
    count: int
    origin: Origin | None = None
    hit_dice: HitDice | None = None  # if a range of them has been rolled already
    hit_points: int | None = None  # each creature's, if they are not to be rolled
    led: bool = False  # with a leader or in their lair, so that the higher morale applies
    shown: bool = False  # the Reveal of the message that offers them gives their kind and number
    away: bool = False  # they came out to the fight, so the party has not been where they live
    earlier: Losses = Losses()  # what their origin had lost before that message


def read_group_list(typed: str) -> list[tuple[int | None, str]]:
    """Read a list such as `3 orcs and an ogre` as each number, if one is given, and the name after it."""
    parts = [" ".join(part.split()) for part in _JOINTS.split(limits.tidy_note(typed, "A list of monsters"))]
    found = [match for part in parts if part and (match := _PART.fullmatch(part))]
    if len(found) > _MOST_KINDS:
        raise Refusal(f"A list of monsters can have at most {_MOST_KINDS} kinds.")
    return [(read_whole_number(match[1] or ""), match[2]) for match in found]


def read_losses(typed: str, groups: Sequence[Foes], bestiary: Bestiary) -> dict[int, int | None]:
    """How many each group has lost, by its index. None is all that are left, as for a name with no number."""
    losses: dict[int, int | None] = {}
    for count, words in read_group_list(typed):
        name = _REST.sub("", words).removeprefix("the ")
        if (count == 0 and not name) or name.lower() in ("none", "no"):
            continue
        indexes = _meant(name, count, groups, bestiary)
        if count is None:
            losses |= dict.fromkeys(indexes)
            continue
        # One kind may be in two groups. Any more than they hold are left to the last, to be refused there.
        for index in indexes:
            taken = count if index == indexes[-1] else min(count, groups[index].count)
            losses[index], count = (losses.get(index) or 0) + taken, count - taken
    return losses


def _meant(name: str, count: int | None, groups: Sequence[Foes], bestiary: Bestiary) -> list[int]:
    kinds = Counter[str]()
    for group in groups:
        kinds[group.creature] += group.count
    if name:
        known = {names.fold(kind): kind for kind in kinds}
        known |= {alias: each.name for alias, each in bestiary.by_any_name.items() if each.name in kinds}
        if len(found := names.candidates(name, known)) != 1:
            raise Refusal(
                f"I cannot read “{name[:40]}” as a number, or as {either(list(kinds))}. "
                f"Give a number, “all”, or a list such as “1 {groups[0].creature}”."
            )
    elif count is None or count >= kinds.total():
        found = list(kinds)
    elif len(found := [kind for kind in kinds if kinds[kind] >= count]) != 1:
        raise Refusal(f"Say which kind, like “{count_in_words(groups[0].creature, count, bestiary)}”.")
    return [index for index, group in enumerate(groups) if group.creature in found]
