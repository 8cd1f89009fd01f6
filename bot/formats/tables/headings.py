"""The words that people put at the top of a column."""

import re

from bot.rules import fold
from bot.rules.material.own_tables import DIGIT_DICE, is_dice

ROLL = {"roll", "rolls", "die", "dice", "die roll", "dice roll", "range", "score", "total"}
WEIGHT = {"weight", "weights", "wt", "chance", "odds", "probability", "frequency", "freq", "%", "percent"}
RESULT = {"result", "results", "entry", "text", "outcome", "encounter", "item", "description", "name"}
LOW, HIGH = {"min", "from", "low"}, {"max", "to", "high"}

_MARKS = re.compile(r"[.:?()\[\]/*]")
_PERCENT = re.compile(r"%(?=in|lair)")
_POOL = r"[0-9]{0,3}d(?:[0-9]{1,5}|%)(?:k[hl]?[0-9]+)?"
_DICE = re.compile(rf"(?<!\w){_POOL}(?: ?[-+x×*/] ?[0-9d%]+)*(?!\w)", re.IGNORECASE)
_FATE = re.compile(r"\b([1-9]?)dF\b")
# As an export heads its first column: roll (1d20, overlapping).
_OURS = re.compile(r"[^()]+ \((.+?)(?:, (?:overlapping|chance each|with a modifier))*\)")
_MODIFIER = re.compile(r"\+ ?(?:[a-z]{2}[a-z .]*)?\)?$|\bmodifi", re.IGNORECASE)


def heading(cell: str) -> str:
    """The form in which headings are compared: `No. App.` is `no app`."""
    return fold(_MARKS.sub(" ", _PERCENT.sub("% ", cell.lower())))


def split_dice(text: str) -> tuple[str, str]:
    """The dice that a heading or title names, if any, and its other words."""
    if (ours := _OURS.fullmatch(text)) and is_dice(ours[1]) and ours[1].lower() not in DIGIT_DICE:
        return ours[1], text.partition(" (")[0]
    # A Fate die makes -1, 0 or 1.
    text = _FATE.sub(lambda fate: f"{fate[1] or 1}d3-{2 * int(fate[1] or 1)}", text)
    found = _DICE.search(text)
    if not found or not is_dice(found[0]):
        return "", text
    words = f"{text[: found.start()].rstrip('([ ')} {text[found.end() :].lstrip(')] ')}".strip(" :,-–—")
    return DIGIT_DICE.get(found[0].lower(), found[0]), words


def is_roll_heading(cell: str) -> bool:
    """Whether a cell heads a column of rolls, as `d6` and `Roll` do."""
    dice, words = split_dice(cell)
    return heading(words.partition(" (")[0]) in ROLL or bool(
        dice and (heading(words) in ("", "result") or _MODIFIER.match(words))
    )


def is_exported(roll_heading: str) -> bool:
    """Our own export has one table, whatever its other columns are called."""
    return roll_heading.startswith("roll (")


def takes_modifier(roll_heading: str) -> bool:
    """As `2d6 + Charisma` does."""
    return bool(_MODIFIER.search(roll_heading))
