"""Finding the creatures in a table's result: `5 wolves`, `Orcs (2-12)`, `a band of hungry goblins`.

A wrong creature is worse than none, so a name counts only if the words on both sides of it are known.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.rules import Bestiary, Creature, Dice, Refusal, fold, limits
from bot.rules.material import row_words as words
from bot.rules.material.monsters import as_spoken
from bot.rules.words import NARROW

_pattern = partial(re.compile, flags=re.IGNORECASE)

_LONGEST_NAME = 6
_MOST_PHRASES = 40
_HEADINGS = ("man", "lycanthrope")  # families whose members have names of their own
# Each character stays in its place, so that a number can be rolled in the text as it was written.
_PLAIN = NARROW | dict.fromkeys(map(ord, '*`_[]"“”\t\n\xa0'), " ")
_DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[-+x×] ?[0-9]{1,3})?"
_NUMBER = rf"(?P<number>{_DICE}|[0-9],[0-9]{{3}}|[0-9]{{1,6}}(?:(?: ?[-–] ?| to | or )[0-9]{{1,6}})?)"
_COUNT_HEADING = r"(?:#|(?:no|na|num|number|count|qty|quantity|amount|appearing)\b)[^:·]{0,20}"
_QUALITIES = rf"(?:{words.QUALITY}(?:,| and)? +){{0,4}}"

# After one of these, another phrase may bring creatures on.
_OPENING = _pattern(
    rf"^(?:[-•]|[0-9][-–0-9]*\)?) |^(?:at|in|on|near|under|behind|from) the \w+ "
    rf"|\b(?P<present>{words.PRESENT})"
    rf"|\b(?P<label>{words.LABEL}) *[:,(!–—-]|(?P<stop>[.;!](?= )|·)|[:(–—]|,(?![0-9])| - |\band\b"
    rf"|\b{words.HOST},? with\b"
)
# All that may come before a name: "a small band of 2d6".
_LEAD = _pattern(
    rf" *(?:(?:(?P<groups>an?|the|[0-9]+|{words.COUNT}) +)?(?:small +)?{_QUALITIES}(?:war )?"
    rf"(?P<group>{words.GROUP}) of +)?(?:(?P<article>an?|the) +)?(?:(?:about|up to) )?{_QUALITIES}"
    rf"(?:[x×(]?{_NUMBER}(?:\)| ?[x×])?(?: *· (?:\w+: )?| ) *|(?P<count>{words.COUNT}) +)?"
)
_QUALITY = _pattern(rf"{words.QUALITY}(?:,| and)? +")
_WORD_END = _pattern(r"(?<=\w)(?![\w'’-])")
# The rest of an index's entry: ", red" or " (werebear)".
_SORT = _pattern(
    r" *(?P<mark>[,(:]| [-–—]) *(?P<sort>[^\W\d][\w'’-]*(?: (?!x?[0-9]*d?[0-9])[\w'’-]+){0,5})\)?"
)
# What may stand there and name no other sort: "Ogre, asleep".
_HARMLESS = _pattern(
    rf"{words.LINK}|{words.GEAR}|{words.DOING}|{words.GROUP}|{words.ROLE}|{words.COUNT}|{words.STATE}"
    rf"|{_QUALITIES}(?:{words.QUALITY}|\w+ing)(?:$| (?:{words.LINK}|{words.GROUP}|[0-9]))"
    r"|(?:war|level|human|hd|ac|hp|no|na|see|p|pg|page)\b|x?d?[0-9]"
)
_ROLE = _pattern(
    rf" +(?:{words.QUALITY} |war )?"
    rf"(?:(?P<group>{words.GROUP})|(?P<role>{words.ROLE}|(?P<pursuer>{words.PURSUER}))(?! (?:an?|the)\b))"
)
_ENDS = rf" *(?:$|[^\w '’-]|- |[x×]? ?d?[0-9]|(?!and {words.QUALITY} \w){words.LINK})"
# After a singular, most other words make it an adjective: "orc tracks", "a giant floating eye".
_AS_A_NOUN = _pattern(
    rf"{_ENDS}| +{words.DOING}| +(?:\w+ly )?(?!\w*(?:build|writ|cloth))\w{{2,}}(?:ing|ed){_ENDS}"
)
_VERB = _pattern(rf" +(?:\w+ly )?\w+[^\Waiosu]s(?:{_ENDS}| (?:\w+s|you|it)\b)")
_NOT_THERE = _pattern(
    rf" +of\b|,? or so\b| +{words.PAST}| +\w{{3,}}ed (?:this|these|the|here)\b"
    rf"|[ ,:(·–—-]+(?:\w+: )?(?:(?:{words.STATE}|{words.QUALITY})[ ,]+){{0,3}}"
    rf"(?!no\b|signs? ){words.ABSENT}"
)
_NUMBER_AFTER = _pattern(
    rf"(?:[ ,(]+(?:{words.QUALITY}|asleep)\)?){{0,2}}[ ,:·(–—-]+"
    rf"(?:{_COUNT_HEADING}?[.:]? )??(?P<times>[x×] ?)?{_NUMBER}"
    r"(?(times)(?![\w-])|(?= *[);·(]| *\.?$|[.,] | +(?:appearing|of them|with|led|in (?![0-9]))))"
)
_COUNT_COLUMN = _pattern(rf"[·,;(] *{_COUNT_HEADING}: +{_NUMBER}(?![\w-])")
_NUMBER_AT_END = _pattern(
    rf"(?: +\w+ing)?(?: +(?:in|on|at|by|from) (?:an?|the)(?: \w+){{1,2}})? +\({_NUMBER}\)"
)
_ABSENT = _pattern(rf"\b(?!no[.:])(?:{words.ABSENT}|{words.EMBLAZONED})")
_FAMILY, _OTHER_SORT, _BAGGAGE = _pattern(words.FAMILY), _pattern(words.SORT), _pattern(words.BAGGAGE)
_NO_PEOPLE, _HUNTING_PEOPLE = _pattern(words.NO_PEOPLE), _pattern(words.HUNTING_PEOPLE)
_SPEAKER = r"(?:an?|the) \w+(?: \w+)?"
_SOURCE = (
    rf"[,!] +(?:or so )?(?:{words.SAYS} {_SPEAKER}|{_SPEAKER} {words.SAYS}) *(?:$|[.;·(])| according to "
)
# A sentence that ends by naming its source, or the rest of one after "a pedlar says".
_HEARSAY = _pattern(rf"(?:^|(?<=[.;·]))[^.;·]*?(?={_SOURCE})|(?<=\w ){words.SAYS}[^.;!·]*")


class _Name(NamedTuple):
    """A creature, the words that named it, and where they end."""

    creature: Creature
    words: str
    end: int

    @property
    def is_plural(self) -> bool:
        name = fold(self.words)
        return name == fold(self.creature.many) or (name.endswith("s") and name != fold(self.creature.name))


class _Mention(NamedTuple):
    """Creatures on the scene, with their number in figures or else as the words imply it."""

    creature: Creature
    figures: re.Match[str] | None
    implied: int | None


def find_creatures(text: str, bestiary: Bestiary, dice: Dice) -> tuple[str, Creature | None, int | None]:
    """The first kind that the text brings on and how many, with a range such as 2-12 rolled in the text."""
    for creature, figures, count in _mentions(text.translate(_PLAIN), bestiary):
        if figures is None:
            return text, creature, count
        with suppress(Refusal):
            count = min(dice.roll(re.sub(" (?:to|or) ", "-", figures["number"].lower())), limits.GROUP_SIZE)
            if count > 0:
                start, end = figures.span("number")
                return f"{text[:start]}{count}{text[end:]}", creature, count
    return text, None, None


def is_count_heading(heading: str) -> bool:
    """Whether a column's heading says that it holds numbers of creatures."""
    return bool(re.fullmatch(_COUNT_HEADING, heading, re.IGNORECASE))


def _mentions(text: str, bestiary: Bestiary) -> Iterator[_Mention]:
    hearsay = {place for talk in _HEARSAY.finditer(text) for place in range(*talk.span())}
    if 0 not in hearsay and (first := _mention_at(text, 0, bestiary)):
        yield first
    absent = _ABSENT.search(text)
    for _, opening in zip(range(_MOST_PHRASES), _OPENING.finditer(text), strict=False):
        mention = _mention_at(text, opening.end(), bestiary)
        if mention is None or opening.end() in hearsay or _BAGGAGE.search(mention.creature.name):
            continue
        lead = _LEAD.match(text, opening.end())
        assert lead
        is_counted = lead["number"] or lead["count"] or lead["group"]
        if absent and absent.start() < opening.end():
            is_there = (opening["present"] and mention.figures) or (opening["stop"] and is_counted)
        else:
            is_one = opening["stop"] and (lead["article"] or "").lower() in ("a", "an")
            is_there = is_counted or is_one or opening["present"] or opening["label"] or opening[0] == "·"
        if is_there:
            yield mention


def _mention_at(text: str, start: int, bestiary: Bestiary) -> _Mention | None:
    """The creatures of the phrase that starts here."""
    lead = _LEAD.match(text, start)
    assert lead
    name, lead = _name_after(text, lead, bestiary)
    figures = lead if lead["number"] else None
    article, count = (lead["article"] or "").lower(), words.COUNTS.get((lead["count"] or "").lower())
    name = name and _with_sort(text, name, bestiary, is_bare=not lead[0].strip())
    if name is None:
        return None
    end, are_many = name.end, name.is_plural
    if not are_many and (role := _role_after(text, name)):
        end, are_many = role.end(), bool(role["group"]) or role[0].lower().endswith(("s", "men"))
        if role["group"]:
            figures = count = None
    is_one = article in ("a", "an") or count == 1 or lead["number"] == "1"
    is_noun = are_many or _AS_A_NOUN.match(text, end) or (is_one and _VERB.match(text, end))
    if not is_noun or _NOT_THERE.match(text, end):
        return None
    after = _NUMBER_AFTER.match(text, end) or _COUNT_COLUMN.search(text, end)
    after = after or (_NUMBER_AT_END.match(text, end) if are_many else None)
    # "Men" alone is a family of fighting men, but "an old man" or "men mending nets" are none of them.
    if name.creature.name == "man" and (article or not (after or not text[end:].strip(" ."))):
        return None
    if re.fullmatch(words.EVERYDAY, name.words.lower()) and not (figures or count or after or lead["group"]):
        return None
    if lead["groups"] and lead["groups"].lower() not in ("a", "an", "the", "one", "1"):
        return _Mention(name.creature, None, None)
    if article and not are_many and count is None:
        return _Mention(name.creature, figures or after, 1)
    return _Mention(name.creature, figures or (None if count else after), count)


def _name_after(text: str, lead: re.Match[str], bestiary: Bestiary) -> tuple[_Name | None, re.Match[str]]:
    """The name that follows these leading words, and those of them that are not part of it."""
    # A referee's own creature may be the Old Troll, or Three Sisters.
    for word in re.finditer(r"\w[\w'’-]*|$", lead[0]):
        start = lead.start() + word.start()
        if (name := _named_at(text, start, bestiary)) and name.end > lead.end():
            return name, lead if start == lead.end() else _LEAD.match(text, lead.start(), start) or lead
    start = lead.end()
    for _ in range(_LONGEST_NAME):
        if not (quality := _QUALITY.match(text, start)):
            break
        if name := _named_at(text, start := quality.end(), bestiary):
            return name, lead
    return None, lead


def _named_at(text: str, start: int, bestiary: Bestiary) -> _Name | None:
    ends = [found.end() for found in _WORD_END.finditer(text, start, start + limits.NAME_LENGTH + 1)]
    for end in reversed(ends[:_LONGEST_NAME]):
        # A name may end in a bracket: "Bear (cave)".
        for stop in (end + 1, end) if text[end : end + 1] == ")" else (end,):
            name = text[start:stop]
            creature = bestiary.get(name)
            if creature is None and ("," in name or name.endswith(")")) and _AS_A_NOUN.match(text, stop):
                creature = bestiary.get(as_spoken(name.replace(" (", ", ").removesuffix(")")))
            if creature:
                return _Name(creature, name, stop)
    return None


def _with_sort(text: str, name: _Name, bestiary: Bestiary, *, is_bare: bool) -> _Name | None:
    """The name as an index goes on with it: `Dragon (red)`. None for a sort that the bestiary lacks."""
    found = _SORT.match(text, name.end)
    if found is None:
        return name
    sort, is_family = found["sort"], _FAMILY.fullmatch(name.words)
    if creature := bestiary.get(f"{sort} {name.words}") or bestiary.get(f"{name.words} {sort}"):
        return _Name(creature, name.words, found.end())
    member = _named_at(text, found.start("sort"), bestiary) if is_family and is_bare else None
    if member and (name.creature.name in _HEADINGS or name.words.lower() in member.words.lower()):
        return member._replace(end=member.end + text.startswith(")", member.end))
    if _OTHER_SORT.match(sort) and len(sort.split()) < 3:
        return None
    # "A giant, rusty sword" is no giant either.
    is_index = (is_bare or name.words.lower() == "giant") and (
        is_family or (found["mark"] in ",(" and not name.is_plural and len(sort.split()) < 3)
    )
    return None if is_index and not _HARMLESS.match(sort) else name


def _role_after(text: str, name: _Name) -> re.Match[str] | None:
    role = _ROLE.match(text, name.end)
    if role is None or (role["role"] and _NO_PEOPLE.search(name.words)):
        return None
    if role["pursuer"] and not _HUNTING_PEOPLE.fullmatch(name.words):
        return None
    if role["group"] and (name.words.lower() == "giant" or not _AS_A_NOUN.match(text, role.end())):
        return None
    return role
