"""Numbers of creatures as a referee types them: `3`, `all`, or `2 ogres and 10 goblins`."""

import re
from collections.abc import Mapping

from bot.rules import limits, names
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.errors import Refusal
from bot.rules.words import read_whole_number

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


def read_losses(typed: str, groups: Mapping[int, RoomGroup], bestiary: Bestiary) -> dict[int, int]:
    """How many each group loses, by its place. A name with no number means all of them."""
    left = {index: group.count for index, group in groups.items()}
    for count, words in read_group_list(typed):
        name = _REST.sub("", words)
        if (count == 0 and not name) or name.lower() == "none":
            continue
        indexes = _indexes(name, groups, bestiary)
        there = sum(left[index] for index in indexes)
        if count is not None and count > there:
            raise Refusal(f"There are only {there:,} there to lose, not {count:,}.")
        if count not in (None, there) and len({groups[index].creature for index in indexes}) > 1:
            raise Refusal(f"Say which kind, like “{count} {groups[indexes[0]].creature}”.")
        owed = there if count is None else count
        for index in indexes:
            taken = min(owed, left[index])
            left[index], owed = left[index] - taken, owed - taken
    return {index: group.count - left[index] for index, group in groups.items() if left[index] < group.count}


def _indexes(name: str, groups: Mapping[int, RoomGroup], bestiary: Bestiary) -> list[int]:
    if not name:
        return list(groups)
    known = {names.fold(group.creature): group.creature for group in groups.values()}
    known |= {alias: each.name for alias, each in bestiary.by_any_name.items() if each.name in known.values()}
    kind = names.match(name, known, "monster in this room")
    return [index for index, group in groups.items() if group.creature == kind]
