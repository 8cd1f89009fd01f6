"""Finding every kind of monster that a sentence of a key puts in its room."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.rules import Bestiary, Creature, Dice, Refusal, fold, limits
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.row_words import COUNT, COUNTS, EVERYDAY, SORT

_MOST_MENTIONS = 20

DICE = r"[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,2}| ?[x×*] ?[0-9,]{2,6})?"
_FIGURES = rf"{DICE}|[0-9]{{1,5}}(?:-[0-9]{{1,5}})?"
_VAGUE_COUNTS = {"few": 3, "several": 4, "handful of": 5}
_COUNTS = COUNTS | _VAGUE_COUNTS | {"a": 1, "an": 1}
_COUNT_BEFORE = rf"(?:a (?=[a-z]))?(?P<count>{_FIGURES}|{COUNT}|{'|'.join(_VAGUE_COUNTS)}|an?)(?: ?[x×])? "
_COUNT_AFTER = rf"(?: ?\([x×]?| [x×] ?|: )(?P<after>{_FIGURES})(?=[).,;]|$)"
_BRINGS_ON = (
    "and|with|plus|are|is|here|holds?|contains?|houses|sits?|stands?|sleeps?|lurks?|waits?|lives?|riding"
    "|(?:led|guarded|occupied|inhabited) by|home (?:to|of)|(?:lair|den|nest|band|pack) of|their|his|her"
)
_MOODS = "hungry|angry|sleeping|sleepy|drunk|drunken|bored|armed|lone|wary|starving|animated|more|large|huge"
_FOLLOWS_A_NAME = (
    "and|with|plus|led|in|at|by|near|behind|who|named|here|is|are|asleep|armed|hiding|sleeping|lurking"
    "|(?:guard|sleep|lurk|wait|sit|stand|attack|eat|play|rest|nest|feed)(?:s|t?ing)?|lives?|hides?|rises?"
    "|dwells?|carries|has|warriors?|archers?|sentries|scouts?"
)
_WORD = r"(?:[^\W\d]|['-]){1,30}"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,5}}?)"
_NAME_ENDS = rf"{_COUNT_AFTER}|$| ?[^\w '-]| -| (?:{_FOLLOWS_A_NAME})\b"
# Only where a sentence could bring on a creature: not after "of", "like" or "shows".
_MENTION = re.compile(
    rf"(?:^|[,:&+-] |\b(?:{_BRINGS_ON}) )"
    rf"(?=(?:{_COUNT_BEFORE})?(?:(?:{_MOODS}),? ){{0,2}}{_NAME}(?:{_NAME_ENDS}))",
    re.IGNORECASE,
)

# "Rats, Giant (8)" or "2 rats (giant)".
_SORT = r"(?P<sort>[a-z-]{3,20}(?: [a-z]{3,20})??)\)?(?= ?[(:.;,]|$| [x×] ?[0-9])"
_AS_INDEXED = re.compile(rf"\b(?P<kind>[a-z]{{3,20}})(?:, | \(){_SORT}", re.IGNORECASE)

_LIKENESS = (
    "statue|statuette|carving|painting|mural|fresco|mosaic|tapestr|relief|idol|effig|figurine|picture|image"
    "|illusion|drawing"
)
_DEPICTED = "depict|show|carved|painted|engrav|embroider|shape"
_REMAINS = "corpse|bod(?:y|ies)|bones|remains|skull|track|dead|slain"
_HEARSAY = r"legend|rumou?r|chance|(?:no|not|once|was|were|if|says?|reads?|of an?)\b"
_NOT_HERE_BEFORE = re.compile(rf'\b(?:{_LIKENESS}|{_DEPICTED}|{_REMAINS}|{_HEARSAY})|"', re.IGNORECASE)
_MADE_OF = rf"(?:in|of) (?:an? |the )?(?:{_LIKENESS}|stone|marble|bronze|wood|gold\b)"
_ELSEWHERE = r"(?:in|from) (?:room|area|#?[0-9]+\W*$)"
_LIFELESS = (
    "dead|slain|killed|carved|painted|engraved|stuffed|petrified|mounted on the|inanimate|lifeless|once"
    "|was|were|lived|died|gone|used to|to stone"
)
_NO_MONSTER = "skeletons? (?:lies?|lying|hangs?|slump|chained|of)|giant,"
_NOT_HERE_AFTER = re.compile(
    rf"\b(?:{_MADE_OF}|{_ELSEWHERE}|(?:{_LIFELESS})\b)|^(?:{_NO_MONSTER})", re.IGNORECASE
)
_FURNITURE = re.compile(
    rf"\b(?:{_LIKENESS}|barrel|crate|box|chest|bed|bunk|chair|table|bench|stool|pillar|column|door|exit|torch"
    r"|sack|jar|urn|pot|bottle|coffin|tomb|niche|alcove|cell|cage|lever|candle|book|shel[fv]|corpse|bodie|skull"
    r"|bone|step|stair|window|pool|pit|key|arrow|spear|sword|shield|rope|coin|track|brazier|altar"
    r"|piece|gem|ring|cup)(?:e?s|ies)?\b",
    re.IGNORECASE,
)


def monsters_in(
    phrase: str, bestiary: Bestiary, dice: Dice, is_sure: bool
) -> Iterator[tuple[str, Creature | None, int | None]]:
    """Each monster that is really there: its words, and its kind and number if they are known."""
    phrase, met = re.sub(r"(?i)^(?:monsters?|creatures?|encounter): ", "", phrase), False
    phrase = _AS_INDEXED.sub(lambda found: _as_spoken(found, bestiary), phrase)
    doubt = _NOT_HERE_BEFORE.search(phrase)
    for found in islice(_MENTION.finditer(phrase), _MOST_MENTIONS):
        start, name = found.end(), found["name"]
        end = found.end("after" if found["after"] else "name")
        end += bool(found["after"]) and phrase.startswith(")", end)
        if doubt and doubt.start() < start:
            break
        if phrase.count("(", 0, start) > phrase.count(")", 0, start):
            continue
        if _NOT_HERE_AFTER.search(phrase[found.start("name") :][:80]) and not is_sure:
            continue
        word = (found["count"] or "").lower()
        number = found["after"] or (str(_COUNTS[word]) if word in _COUNTS else found["count"])
        creature, count = _creature(name, number, bestiary, dice)
        if re.match(EVERYDAY, name.lower()) and not (is_sure or (number and word not in ("a", "an"))):
            continue
        is_alone = not phrase[end:].strip(".;!") or phrase[end:].startswith((" (", ", ", " and "))
        is_listed = is_alone and (met or not start) and not _FURNITURE.search(name)
        # Several of something that is no furniture is most likely a monster that the bestiary lacks.
        is_counted = number not in (None, "1") and word not in _VAGUE_COUNTS  # unlike "a few cobwebs"
        is_several = is_counted and name.endswith("s") and len(name.split()) <= 3
        if (creature and number) or (is_listed and (creature or is_several or is_sure)):
            met = True
            yield phrase[start:end], creature, count
    if is_sure and not met:
        yield phrase.rstrip(".;"), None, None


def _as_spoken(found: re.Match[str], bestiary: Bestiary) -> str:
    """An index's name in the order of speech, if the bestiary has it or its second part is only a sort."""
    spoken = f"{found['sort']} {found['kind']}"
    is_sort = re.fullmatch(SORT, found["sort"].lower()) and (
        found["kind"].endswith("s") or found["sort"].istitle()
    )
    return spoken if is_sort or bestiary.get(spoken) else found[0]


def _creature(
    name: str, number: str | None, bestiary: Bestiary, dice: Dice
) -> tuple[Creature | None, int | None]:
    creature = find_creatures(f"1 {name}", bestiary, dice)[1]
    if creature is None:
        return None, None
    words = fold(name).split()
    own = next((n for n in range(len(words), 0, -1) if bestiary.get(" ".join(words[:n])) is creature), 0)
    is_plural = " ".join(words[:own]) == fold(creature.many) or words[own - 1].endswith("s")
    if own < len(words) and not is_plural:  # "a troll sized hole"
        return None, None
    with suppress(Refusal):
        return creature, limits.group_size(dice.roll(number)) if number else None if is_plural else 1
    return creature, None
