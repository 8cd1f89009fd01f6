"""Reading treasure in a referee's words as gold, experience and things."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bot.rules import limits
from bot.rules.dice import steady_dice
from bot.rules.magic.spells import with_its_effect
from bot.rules.material.row_words import COUNT, COUNTS
from bot.rules.names import fold, without_article
from bot.rules.party.things import GOODS, MAGIC_ITEMS, SeenAs, Thing, Things, magic_of
from bot.rules.tables import Rulebook
from bot.rules.treasure.tables import TREASURE_FIGURES
from bot.rules.words import read_whole_number

_AS_MONEY = (
    r"(?: pieces?| coins?|(?! (?!and\b|in\b|each\b|apiece\b|reward\b)[a-z]))"  # and not "2 silver cups"
)
COINS = rf"(?:[gscep]ps?\b|(?:gold|silver|copper|electrum|platinum)\b{_AS_MONEY})"
_FIGURE = r"[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}"
_SUM = re.compile(
    rf"(?<![\w.])(?<![0-9][,-])(?P<sum>-?(?:{_FIGURE})(?:\.[0-9]{{1,2}})?) ?"
    rf"(?P<unit>{COINS}|xp\b|experience\b)"
    r"(?P<each>\)?\.? ?(?:each|apiece|ea)\b)?",
    re.IGNORECASE,
)
_RESTATED = re.compile(
    rf"(?:{_FIGURE}) ?(?:[ep]p|electrum|platinum)[a-z ]{{0,7}}(?= \([^()]{{0,20}}gp)", re.IGNORECASE
)
_JOINT = re.compile(r"(?:,(?![0-9]{3}(?![0-9]))|;|\.(?= )| and | & | plus | \+ )(?![^()]*\))", re.IGNORECASE)
_PRICE = re.compile(r"(?:each |together |all )?(?:worth|valued|at)\b|each [0-9]", re.IGNORECASE)
_NUMBER = re.compile(rf"(?<![\w+-])(?:a (?=dozen|pair))?({_FIGURE}|{COUNT})(?= ?[x×]| )", re.IGNORECASE)
_TIMES = re.compile(r"^ ?[x×] ?$|(?:\bat|\beach(?: worth)?|@) \(?$", re.IGNORECASE)
_OF_USE = re.compile(r"\+[1-9]|\b(?:potion|scroll|wand|key|map|letter|book|magic)", re.IGNORECASE)
_ONLY_WHERE = re.compile(r"(?:all |hidden |kept )?(?:in|inside|under|beneath|behind|on)\b", re.IGNORECASE)
_UNKNOWN = re.compile(r"^(?:an? )?un(?:known|identified) ", re.IGNORECASE)
_THING_LENGTH = 200


class Prize(NamedTuple):
    """What some words come to. Less than none takes some away."""

    gold: int
    experience: int
    things: Things


def read_prize(words: str, book: Rulebook, seen_as: SeenAs = "itself") -> Prize:
    """Read `300 gp, 4 garnets (25 gp each) and a key`. What has a price is gold, as a hoard's gems are.

    Goods and magic items are things of their own, and whatever else is left is one thing, seen as `seen_as`.
    """
    words = " ".join(words.split())
    parts = [words] if words and _listed_thing(words, book, seen_as, by_row=True) else _parts(words)
    gold, experience, things, rest = Fraction(0), 0, [], []
    for part in parts:
        sums = list(_sums(_RESTATED.sub("", part), book))
        gold += sum(worth for worth, is_gold in sums if is_gold)
        experience += sum(int(worth) for worth, is_gold in sums if not is_gold)
        if thing := None if sums else _listed_thing(part, book, seen_as):
            things.append(thing)
        elif _OF_USE.search(part) or not (sums or _ONLY_WHERE.match(part)):
            rest.append(part)
    left = words if not (things or _SUM.search(words)) else ", ".join(rest)
    others = [Thing(left[:_THING_LENGTH], seen_as)] if re.search(r"[^\W\d]", left) else []
    return Prize(int(gold), experience, (*things, *others))


def _parts(words: str) -> list[str]:
    """The items of a list. A price after a comma stays with what it is the price of."""
    parts: list[str] = []
    for part in filter(None, (each.strip(" .") for each in _JOINT.split(words))):
        is_price = _PRICE.match(part) or ((found := _SUM.match(part)) and found["each"])
        if parts and is_price:
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


def _sums(part: str, book: Rulebook) -> Iterator[tuple[Fraction, bool]]:
    """Each sum in one item, times its number if it is the price of each, and whether it is money."""
    rates, start = book[TREASURE_FIGURES], 0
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
        amount = Fraction(found["sum"].replace(",", "")) * (_count(counts[0][1]) if is_each else 1)
        is_experience = unit in ("xp", "experience")
        yield amount * (1 if is_experience else worth.get(unit[0], 1)), not is_experience


def _count(word: str) -> int:
    return read_whole_number(word) or COUNTS.get(word.lower(), 1)


def _listed_thing(part: str, book: Rulebook, seen_as: SeenAs, *, by_row: bool = False) -> Thing | None:
    """Goods or a magic item, with any number before it.

    With `by_row`, a name alone does not make it magic.
    """
    name = _UNKNOWN.sub("", part)
    is_hidden, count = name != part or seen_as != "itself", 1
    if without_article(name) not in book[MAGIC_ITEMS] and (found := _NUMBER.match(name)):
        count, name = (
            _count(found[1]),
            re.sub(r"^(\w+)s( of | [+])", r"\1\2", name[found.end() :].lstrip(" x×")),
        )
    name = re.sub(r"^(?:an?|the) ", "", name, flags=re.IGNORECASE)[:_THING_LENGTH]
    if goods := book[GOODS].get(fold(name)):
        return Thing(goods.item, count=min(count, limits.GROUP_SIZE))
    item = magic_of(Thing(name), book)
    if item is None or (by_row and fold(name) not in book[MAGIC_ITEMS]) or (is_hidden and count > 1):
        return None
    return Thing(
        with_its_effect(name, book, steady_dice(part)),
        "unidentified item" if is_hidden else "itself",
        min(count, limits.GROUP_SIZE),
    )
