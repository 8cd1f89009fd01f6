"""English that every layer needs: plurals, lists, capitals, typed numbers and plain labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

_WHOLE_NUMBER = re.compile(r"#?(\d{1,3}(?:,\d{3}){1,60}|\d{1,200})")
# For str.translate: full-width characters as the plain ones.
NARROW = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {0x3000: " "}
_WIDE_RUN = re.compile("[０-９Ａ-Ｚａ-ｚ＋－．％＊／（）\u3000]+")


def noun(count: float, one: str, many: str = "") -> str:
    """The singular or the plural, which by default adds an s."""
    return one if count == 1 else many or f"{one}s"


def counted(count: int, one: str, many: str = "") -> str:
    """A number with its noun, such as "1 orc" or "1,200 orcs"."""
    return f"{count:,} {noun(count, one, many)}"


def either(names: Sequence[str], joint: str = "or") -> str:
    """Names as a phrase: "a, b or c"."""
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def tallied(words: Iterable[str]) -> list[str]:
    """Each of some words once, with its number if it is repeated: "sleep ×2"."""
    return [f"{word} ×{count}" if count > 1 else word for word, count in Counter(words).items()]


def sentence(text: str) -> str:
    """The text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def narrowed(text: str) -> str:
    """Full-width digits and letters as plain ones, with the signs among them. Commas and quotes stay."""
    return _WIDE_RUN.sub(
        lambda run: run[0].translate(NARROW) if any(map(str.isalnum, run[0])) else run[0], text
    )


def read_whole_number(typed: str) -> int | None:
    """The number in `12`, `#12` or `1,200`. None for anything else."""
    found = _WHOLE_NUMBER.fullmatch(typed.strip())
    return int(found[1].replace(",", "")) if found else None


def unmarked(markdown: str) -> str:
    """One of our own lines without its Markdown, for a label."""
    return re.sub(r"\\(.)|<(http[^>]*)>|[*`]", lambda found: found[1] or found[2] or "", markdown)


def roughly(number: int) -> int:
    """A number rounded to two figures, as someone would say it."""
    return round(number, min(0, 2 - len(str(number))))


def first_few(words: Sequence[str], most: int) -> str:
    """The first few of a list, and how many more there are: `a, b and 3 more`."""
    more = [f"{len(words) - most:,} more"] if len(words) > most else []
    return either([*words[:most], *more], "and")


def in_a_sentence(name: str) -> str:
    """A name with any opening "The" in lower case."""
    return f"the {name[4:]}" if name.startswith("The ") else name
