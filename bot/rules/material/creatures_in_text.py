"""Finding the creatures in a table's result: `5 wolves`, `Orcs (2-12)`, `an ogre, asleep`."""

import re
from contextlib import suppress

from bot.rules import limits
from bot.rules.bestiary import Bestiary, Creature
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.material.monsters import as_spoken
from bot.rules.names import fold

_LONGEST_NAME = 6
_NUMBER = r"[0-9]{1,6}(?:[-–][0-9]{1,6})?"
_LEAD = re.compile(rf"(?<![\w,.])({_NUMBER})(?: ?[x×])?[ ·]+(?:\w+: )?|^(an?|one|the) |^", re.IGNORECASE)
_WORD_END = re.compile(r"(?<=\w)(?![\w'’-])")
_NUMBER_AFTER = re.compile(rf"[ ,:·(]+[x×]? ?({_NUMBER})(?= ?[);·]|\.?$)", re.IGNORECASE)
_COUNT_HEADING = r"(?:#|(?:no|na|num|number|count|qty|quantity|amount|appearing)\b)[^:·]{0,20}"
_COUNT_COLUMN = re.compile(rf" · {_COUNT_HEADING}: ({_NUMBER})(?![\w-])", re.IGNORECASE)
# After a singular, any other word makes it an adjective: "orc tracks", "a giant footprint".
_NOT_A_NOUN = re.compile(
    r"$| ?[^\w ]| (?:[0-9]|x[0-9]|\w+(?:ing|ed)\b|(?:and|asleep|at|from|in|near|on|that|who|with)\b)"
)


def find_creatures(text: str, bestiary: Bestiary, dice: Dice) -> tuple[str, Creature | None, int | None]:
    """The first kind that the text brings on and how many, with a range such as 2-12 rolled in the text."""
    # A name may itself start with an article or a number, so the bare start of the text is tried too.
    for lead in filter(None, (*_LEAD.finditer(text), _LEAD.match(text, 0, 0))):
        creature, end = _named_at(text, lead.end(), bestiary)
        if creature is None:
            continue
        number = lead if lead[1] else _NUMBER_AFTER.match(text, end) or _COUNT_COLUMN.search(text, end)
        if number is None:
            are_many = fold(text[:end]) == fold(f"the {creature.many}")
            return text, creature, 1 if lead[2] and not are_many else None
        with suppress(Refusal):
            count = min(dice.roll(number[1]), limits.GROUP_SIZE)
            if count > 0:
                return f"{text[: number.start(1)]}{count}{text[number.end(1) :]}", creature, count
    return text, None, None


def is_count_heading(heading: str) -> bool:
    return bool(re.fullmatch(_COUNT_HEADING, heading, re.IGNORECASE))


def _named_at(text: str, start: int, bestiary: Bestiary) -> tuple[Creature | None, int]:
    ends = [found.end() for found in _WORD_END.finditer(text, start, start + limits.NAME_LENGTH + 1)]
    for end in reversed(ends[:_LONGEST_NAME]):
        # A name may end in a bracket: "Bear (cave)".
        for stop in (end + 1, end) if text[end : end + 1] == ")" else (end,):
            words = text[start:stop]
            creature = bestiary.get(words) or bestiary.get(as_spoken(words))
            if creature and (fold(words) == fold(creature.many) or _NOT_A_NOUN.match(text, stop)):
                return creature, stop
    return None, start
