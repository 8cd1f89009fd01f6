"""Numbers of creatures as a referee types them: `3`, `all`, or `2 ogres and 10 goblins`."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.rules import limits, names
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.errors import Refusal
from bot.rules.foes import Foes
from bot.rules.words import either, read_whole_number

_JOINTS = re.compile(r",(?![0-9]{3}\b)|[;+]|\band\b")
_PART = re.compile(r"(?:([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9,]) ?)?(.*)")
_REST = re.compile(r"^(?:all|(?:the )?rest)\b(?: of)?(?: the\b| them\b)? ?", re.IGNORECASE)
_MOST_KINDS = 10


def read_group_list(typed: str) -> list[tuple[int | None, str]]:
    """Each number, if one is given, with the name that follows it."""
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
