"""Reading treasure in a referee's words as gold, experience and things."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bot.rules import limits
from bot.rules.dice import steady_dice
from bot.rules.magic.spells import scroll_of, spells_in, spells_of, with_its_effect
from bot.rules.material.row_words import COUNT, COUNTS
from bot.rules.names import fold, without_article
from bot.rules.party.things import GOODS, MAGIC_ITEMS, SeenAs, Thing, Things, magic_of
from bot.rules.tables import Rulebook
from bot.rules.treasure.tables import FORMS, STONES, TREASURE_FIGURES
from bot.rules.words import read_whole_number

_AS_MONEY = (
    r"(?: pieces?| coins?|(?! (?!and\b|in\b|each\b|apiece\b|reward\b)[a-z]))"  # and not "2 silver cups"
)
COINS = rf"(?:[gscep]ps?\b|(?:gold|silver|copper|electrum|platinum)\b{_AS_MONEY})"
_FIGURE = r"[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}"
_words = partial(re.compile, flags=re.IGNORECASE)
_SUM = _words(
    rf"(?<![\w.])(?<![0-9][,-])(?P<sum>-?(?:{_FIGURE})(?:\.[0-9]{{1,2}})?) ?"
    rf"(?P<unit>{COINS}|xp\b|experience\b)"
    r"(?:(?P<each>\)?\.? ?(?:each|apiece|ea)\b)|\)? ?[x×] ?(?P<times>[0-9]{1,4})\b)?"
)
_RESTATED = _words(rf"(?:{_FIGURE}) ?(?:[ep]p|electrum|platinum)[a-z ]{{0,7}}(?= \([^()]{{0,20}}gp)")
_PRICES = _words(rf"(?:(?<=\()|(?<=: ))(?:[0-9]{{1,6}}(?:, | and )){{1,20}}(?=[0-9]{{1,6}} ?({COINS}))")
_PRODUCT = _words(r"(?<![\w])([0-9]{1,4})[x×](?=[0-9])")
_JOINT = _words(r"(?:,(?![0-9]{3}(?![0-9]))|;|\.(?= )| and | & | plus | \+ )(?![^()]*\))")
_GOES_ON = _words(r"(?:each |together |all )?(?:worth|valued|at)\b|each [0-9]|\+[0-9] (?:vs|against)")
_METAL = _words(r"(?:an? )?(?:gold|silver|copper|platinum)")
_NUMBER = _words(rf"(?<![\w+-])(?:a (?=dozen|pair))?({_FIGURE}|{COUNT})(?= ?[x×]| )")
_TIMES = _words(r"^ ?[x×]? ?$|(?:\bat|\beach(?: worth)?|@) \(?$")
_SPENT = _words(r"(?:spent|paid|minus|less|lost|-) ")
_MAGIC = _words(r"\+[1-9]|\b(?:potion|scroll|wand|map|magic)")
_BESIDE = _words(
    r"\b(?:with|under|beside|holding|containing)\b.*\b(?:key|letter|book|potion|scroll|wand|map)"
)
_WORTH = _words(rf"[ ,(]*(?:worth |valued at )?(?:{_FIGURE}) ?{COINS}\)?$")
_ONLY_WHERE = _words(r"(?:all |hidden |kept )?(?:in|inside|under|beneath|behind|on)\b")
_UNKNOWN = _words(r"\(?\bun(?:known|identified)\b\)?:?")
_UNREAD_MONEY = _words(r"\b[gscep]p\b|[0-9]k (?:gold|silver)")
# Other ways of naming goods and items, and the tables' own.
_SPELLINGS = {
    r"(?:an?|the) (.+)": r"\1",
    r"week'?s? (?:of )?(.*rations)": r"7 \1",
    r"(.+?) ?[x×] ?([0-9]{1,4})": r"\2 \1",
    r"((?:[0-9]+ )?)(?:vial|flask)s? of (holy water)": r"\1\2",
    r"((?:[0-9]+ )?)([+-][1-9]) (.+)": r"\1\3 \2",
    r"((?:[0-9]+ )?)([a-z ]+) (potion|wand)s?": r"\1\3 of \2",
}
_THING_LENGTH = 200


class Prize(NamedTuple):
    """What some words come to. Less than none takes some away."""

    gold: int
    experience: int
    things: Things
    unread: str = ""  # words that speak of money, and have been kept as a thing


def read_prize(words: str, book: Rulebook, seen_as: SeenAs = "itself") -> Prize:
    """Read `300 gp, 4 garnets (25 gp each) and a key`. What has a price is gold, as a hoard's gems are.

    Goods and magic items are things of their own, and whatever else is left is one thing, seen as `seen_as`.
    """
    words = " ".join(words.split())
    is_one_item = without_article(_UNKNOWN.sub("", words)) in book[MAGIC_ITEMS]
    gold, experience, things, rest, unread = Fraction(0), 0, list[Thing](), [], ""
    for part in [words] if is_one_item else _parts(words, book):
        is_an_item = _UNKNOWN.search(part) or (_MAGIC.search(part) and not _BESIDE.search(part))
        sums = [] if is_an_item else list(_sums(_RESTATED.sub("", part), book))
        gold += sum(worth for worth, is_gold in sums if is_gold)
        experience += sum(int(worth) for worth, is_gold in sums if not is_gold)
        if listed := () if sums else _listed_things(_WORTH.sub("", part), book, seen_as):
            things += listed
        elif _BESIDE.search(part) or not (sums or _ONLY_WHERE.match(part)) or is_an_item:
            rest.append(part)
            unread = unread or (part if _UNREAD_MONEY.search(part) and not (sums or is_an_item) else "")
    left = ", ".join(rest) if things or gold or experience or not rest else words
    others = [Thing(left[:_THING_LENGTH], seen_as)] if re.search(r"[^\W\d]", left) else []
    return Prize(int(gold), experience, (*things, *others), unread)


def _parts(words: str, book: Rulebook) -> list[str]:
    """The items of a list.

    A price after a comma stays with what it is the price of, and a spell with its scroll.
    """
    words = _PRICES.sub(
        lambda found: re.sub("[0-9]+", rf"\g<0> {found[1]}", found[0]), _PRODUCT.sub(r"\1 x ", words)
    )
    parts: list[str] = []
    for part in filter(None, (each.strip(" .") for each in _JOINT.split(words))):
        last, price = parts[-1] if parts else "", _SUM.fullmatch(part)
        is_price = price and (price["each"] or (_is_a_valuable(last, book) and not _SUM.search(last)))
        if last and (is_price or _GOES_ON.match(part) or _METAL.fullmatch(last)):
            parts[-1] += f"{',' if part[0] == '+' else ''} {part}"
        elif "scroll of " in last.lower() and spells_in(Thing(f"scroll of {part}"), book):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _is_a_valuable(words: str, book: Rulebook) -> bool:
    kinds = {"gem", "jewel", *(fold(each.name) for table in (STONES, FORMS) for each in book[table])}
    return " of " not in words and any(
        word in kinds or word.removesuffix("s") in kinds for word in fold(words).split()[-1:]
    )


def _sums(part: str, book: Rulebook) -> Iterator[tuple[Fraction, bool]]:
    """Each sum in one item, times its number if it is the price of each, and whether it is money."""
    rates, start, sign = book[TREASURE_FIGURES], 0, -1 if _SPENT.match(part) else 1
    worth = {
        "s": Fraction(1, rates.silver_a_gold),
        "c": Fraction(1, rates.copper_a_gold),
        "e": Fraction(1, rates.electrum_a_gold),
        "p": Fraction(rates.gold_a_platinum),
    }
    for found in _SUM.finditer(part):
        before, start, unit = part[start : found.start()], found.end(), found["unit"].lower()
        counts = list(_NUMBER.finditer(before))
        is_each = counts and (found["each"] or _TIMES.search(before[counts[-1].end() :]))
        amount = Fraction(found["sum"].replace(",", "")) * int(
            found["times"] or (_count(counts[0][1]) if is_each else 1)
        )
        is_experience = unit in ("xp", "experience")
        yield sign * amount * (1 if is_experience else worth.get(unit[0], 1)), not is_experience


def _count(word: str) -> int:
    return read_whole_number(word) or COUNTS.get(word.lower(), 1)


def _listed_things(part: str, book: Rulebook, seen_as: SeenAs) -> Things:
    """Goods, magic items, or anything that is said to be unknown. Nothing for other words."""
    name, count, is_marked = " ".join(_UNKNOWN.sub("", part).split()), 1, bool(_UNKNOWN.search(part))
    for other, usual in _SPELLINGS.items():
        if fold(name) not in book[MAGIC_ITEMS] and (found := re.fullmatch(other, name, re.IGNORECASE)):
            name = found.expand(usual)
    if fold(name) not in book[MAGIC_ITEMS] and (found := _NUMBER.match(name)):
        count, name = (
            _count(found[1]),
            re.sub(r"^(\w+)s( of | [+])", r"\1\2", re.sub("^ ?[x×]? ", "", name[found.end() :])),
        )
    if (goods := book[GOODS].get(fold(name))) and not is_marked:
        return (Thing(goods.item, count=min(count, limits.GROUP_SIZE)),)
    if not (name and (is_marked or magic_of(Thing(name), book))):
        return ()
    name = (_scroll_of_several(name, book) or with_its_effect(name, book, steady_dice(part)))[:_THING_LENGTH]
    if is_marked or seen_as != "itself":
        return (Thing(name, "unidentified item"),) * min(count, limits.THINGS)
    return (Thing(name, count=min(count, limits.GROUP_SIZE)),)


def _scroll_of_several(name: str, book: Rulebook) -> str:
    """`scroll of sleep, light` as the bot writes it. Nothing for any other name."""
    listed = name.lower().removeprefix("scroll of ").split(", ")
    spells = [spell for each in listed for spell in spells_in(Thing(f"scroll of {each}"), book)]
    if not len(spells) == len(listed) > 1:
        return ""
    return scroll_of(spells, "magic-user" if spells[0] in spells_of("magic-user", book) else "cleric").name
