"""Numbers of creatures as a referee types them: `3`, `all`, or `2 ogres and 10 goblins`."""

import re
from collections.abc import Mapping

from bot.rules import limits, names
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.purchase import Group
from bot.rules.errors import Refusal
from bot.rules.words import read_whole_number

_JOINTS = re.compile(r",(?![0-9]{3}\b)|[;+]|\band\b")
_PART = re.compile(r"(?:([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9,]) ?)?(.*)")
_REST = re.compile(r"^(?:all|(?:the )?rest)\b(?: of)?(?: the\b| them\b)? ?", re.IGNORECASE)
_MOST_KINDS = 10


def read_tally(typed: str) -> list[tuple[int | None, str]]:
    """Each number, if one is given, with the name that follows it."""
    parts = [" ".join(part.split()) for part in _JOINTS.split(limits.tidy_note(typed, "A list of monsters"))]
    found = [match for part in parts if part and (match := _PART.fullmatch(part))]
    if len(found) > _MOST_KINDS:
        raise Refusal(f"A list of monsters can have at most {_MOST_KINDS} kinds.")
    return [(read_whole_number(match[1] or ""), match[2]) for match in found]


def read_losses(typed: str, groups: Mapping[int, Group], bestiary: Bestiary) -> dict[int, int]:
    """How many each group loses, by its place. A name with no number means all of them."""
    left = {place: group.count for place, group in groups.items()}
    for count, words in read_tally(typed):
        name = _REST.sub("", words)
        if (count == 0 and not name) or name.lower() == "none":
            continue
        places = _places(name, groups, bestiary)
        there = sum(left[place] for place in places)
        if count is not None and count > there:
            raise Refusal(f"There are only {there:,} there to lose, not {count:,}.")
        if count not in (None, there) and len({groups[place].creature for place in places}) > 1:
            raise Refusal(f"Say which kind, like “{count} {groups[places[0]].creature}”.")
        owed = there if count is None else count
        for place in places:
            taken = min(owed, left[place])
            left[place], owed = left[place] - taken, owed - taken
    return {place: group.count - left[place] for place, group in groups.items() if left[place] < group.count}


def _places(name: str, groups: Mapping[int, Group], bestiary: Bestiary) -> list[int]:
    if not name:
        return list(groups)
    known = {names.fold(group.creature): group.creature for group in groups.values()}
    known |= {alias: each.name for alias, each in bestiary.by_any_name.items() if each.name in known.values()}
    kind = names.match(name, known, "monster in this room")
    return [place for place, group in groups.items() if group.creature == kind]
