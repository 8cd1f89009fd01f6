"""Finding what a user meant by a name, whatever its case, accents or small typos."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.words import either

T = TypeVar("T")

_ASCII = bytes(range(128))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ARTICLE = re.compile(r"^(?:the|an?) ")
# Likeness, out of 100.
_TYPO, _CLEAR_LEAD, _NEAR = 80, 5, 60
_SUGGESTIONS = 5


def fold(name: str) -> str:
    """The form in which names are compared. Text far longer than any note is cut short."""
    return _fold_name(name) if len(name) <= limits.NAME_LENGTH else _fold(name[: limits.LINE_LENGTH])


def _fold(text: str) -> str:
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _unaccented(found[0]), text)
    return " ".join(text.casefold().replace("_", " ").replace("-", " ").split())


_fold_name = lru_cache(maxsize=2048)(_fold)  # one action folds the same few names hundreds of times


def holds_words(text: str, words: Iterable[str]) -> bool:
    """Whether a text, once folded, would hold each of some folded words.

    It is far quicker than folding it.
    """
    data = text.encode()
    for character in set(data.translate(None, _ASCII).decode()):
        if (plain := _unaccented(character).casefold()) != character:
            data = data.replace(character.encode(), plain.encode())
    data = data.lower()
    return all(word.encode() in data for word in words)


def is_accent(character: str) -> bool:
    """Whether it is a combining mark, or is normalised into nothing else."""
    return not _unaccented(character)


def without_article(name: str) -> str:
    """The folded name, with "the ghouls" as "ghouls"."""
    return _ARTICLE.sub("", fold(name))


def candidates(typed: str, known: Mapping[str, T]) -> list[T]:
    """What `typed` could mean, among values keyed by folded name. One result is a sure match."""
    wanted = fold(typed[: limits.NAME_LENGTH * 2])
    bare = without_article(wanted)
    if wanted in known or bare in known:
        return [known[wanted if wanted in known else bare]]
    if not wanted:
        return []
    started = [name for name in known if name.startswith(wanted)] if len(wanted) > 2 else []
    close = {} if started else _closest(wanted, known, _TYPO)
    best = [name for name in close if max(close.values()) - close[name] < _CLEAR_LEAD]
    found = _distinct(known[name] for name in started or best)
    return found if found or bare == wanted else candidates(bare, known)


def match(typed: str, known: Mapping[str, T], what: str, *, hint: str = "") -> T:
    """The one value that `typed` names, or a refusal that lists the near matches.

    `known` is keyed by folded name, and must hold only names that the caller may learn.
    """
    found = candidates(typed, known)
    if len(found) == 1:
        return found[0]
    typed = typed.strip()[: limits.NAME_LENGTH]
    wanted = fold(typed)
    near = [name for name, value in known.items() if value in found] if found else []
    near = near or [name for name in known if wanted and wanted in name]
    near = near or list(_closest(wanted, known, _NEAR))
    shown = _one_name_each(near[: _SUGGESTIONS * 4], known)[:_SUGGESTIONS]
    if shown:
        opening = (
            f"“{typed}” could be more than one {what}" if found else f"I know no {what} called “{typed}”"
        )
        raise Refusal(f"{opening}. Did you mean {either(shown)}?", hint=hint)
    choices = f" Choose {either(_one_name_each(known, known))}." if 0 < len(known) <= 12 else ""
    raise Refusal(f"I know no {what} called “{typed}”.{choices}", hint=hint)


def choose(typed: str, names: Iterable[str], what: str, *, hint: str = "") -> str:
    """The one of these plain names that `typed` means, or a refusal as from `match`."""
    return match(typed, {fold(name): name for name in names}, what, hint=hint)


@lru_cache(maxsize=4096)
def _unaccented(character: str) -> str:
    # One at a time, since normalising sorts each run of marks, in a time that grows with its square.
    return "".join(
        part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)
    )


def _closest(wanted: str, known: Iterable[str], least: int) -> dict[str, float]:
    """The few names that are most like `wanted`, the likest first, each with its likeness."""
    from rapidfuzz import fuzz, process  # loaded only if a name is ever mistyped

    found = process.extract(wanted, list(known), scorer=fuzz.ratio, limit=_SUGGESTIONS, score_cutoff=least)
    return {name: likeness for name, likeness, _ in found}


def _one_name_each(names: Iterable[str], known: Mapping[str, T]) -> list[str]:
    listed = list(names)
    firsts = [next(name for name in listed if known[name] == v) for v in _distinct(known[n] for n in listed)]
    # A value that is text is the name as its owner spelt it.
    return [value if isinstance(value := known[name], str) else name for name in firsts]


def _distinct(values: Iterable[T]) -> list[T]:
    distinct: list[T] = []
    for value in values:
        if value not in distinct:
            distinct.append(value)
            if len(distinct) > _SUGGESTIONS:
                break
    return distinct
