"""A page's lines in the one shape that stat blocks are looked for in, and the names among them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from bot.formats.tables.markup.markdown import PageBlock
from bot.formats.tables.monsters.labels import CORE, field_of, is_label, split_labels
from bot.formats.tables.sheet import MOST_COLUMNS, clean
from bot.rules import fold, limits

_NUMBER = "[0-9][0-9d+–-]*"
_COUNT_AFTER = r"(?: ?\([0-9d+–-]*\))?"

_DECORATION = re.compile(r"^(?:[-*+•▶►‣>] )+|^[•▶►]|\*\*(?=[A-Za-z])|(?<=[A-Za-z:])\*\*")
_UNFINISHED = re.compile(r"(?:[,/×+(]|\b(?:or|and))$")


class PageLine(NamedTuple):
    """One line of a page, without its bullet."""

    number: int
    text: str
    block: int  # its place among the page's blocks
    rank: int = 0  # of a heading, from 1 for the highest


def lines_of(block: PageBlock, place: int) -> Iterator[PageLine]:
    """A block's lines, with a grid unfolded and broken lines joined."""
    rows = [(n, cells[0].split("\t") if block.kind == "text" else cells) for n, cells in block.rows]
    unfolded = _from_grid(rows, place)
    if block.kind != "heading" and (first := next(unfolded, None)):
        return _unwrapped(chain([first], unfolded))
    texts = ((n, _DECORATION.sub("", clean(cells[0][: limits.NOTE_LENGTH]))) for n, cells in block.rows)
    return _unwrapped(PageLine(*each, place, block.rank) for each in texts if block.kind != "grid")


def _from_grid(rows: Sequence[tuple[int, list[str]]], place: int) -> Iterator[PageLine]:
    """Labels down the side, with a monster to each column; or along the top, over one with no name."""
    filled = [(n, [clean(cell) for cell in cells]) for n, cells in rows if "".join(cells).strip()]
    top = [field_of(cell) for cell in filled[0][1] if cell] if filled else []
    if len(filled) == 2 and len(CORE.intersection(top)) > 2 and top[0] and "name" not in top:
        filled = [(filled[1][0], list(pair)) for pair in zip(filled[0][1], filled[1][1], strict=False)]
    labelled = [cells for _, cells in filled if any(cells[1:]) and field_of(cells[0]) in CORE]
    if len(labelled) < 2:
        return
    is_paired = sum(bool(field_of(cell)) for cells in labelled for cell in cells[2:3]) > 1
    width = (
        2 if is_paired else max(index for cells in labelled for index, each in enumerate(cells) if each) + 1
    )
    for column in range(1, min(width, MOST_COLUMNS)):
        for index, (number, cells) in enumerate(filled):
            # A cell that is left empty is the same as the one before it.
            value = next(filter(None, reversed(cells[1 : column + 1])), "")
            if not index and value and field_of(cells[0]) in (None, "name"):
                if fold(value) not in ("value", "values", "stats"):
                    yield PageLine(number, value, place, rank=9)
            elif is_paired:
                pairs = zip(cells[::2], cells[1::2], strict=False)
                yield from (PageLine(number, f"{label.rstrip(':')}: {each}", place) for label, each in pairs)
            else:
                yield PageLine(number, f"{cells[0].rstrip(':')}: {value}" if value else cells[0], place)


def _unwrapped(lines: Iterator[PageLine]) -> Iterator[PageLine]:
    """A line that a PDF or a page has broken, put together again."""
    if (above := next(lines, None)) is None:
        return
    for line in lines:
        if not line.rank and not above.rank and _is_wrapped(above.text, line.text):
            above = above._replace(text=f"{above.text} {line.text}")
        else:
            yield above
            above = line
    yield above


def _is_wrapped(above: str, text: str) -> bool:
    if len(above) > limits.NOTE_LENGTH or not text or re.match(r"[\w .%/]{1,24}:", text):
        return False
    opening, stats = split_labels(text)
    if opening and {"ac", "hd"} <= stats.keys():
        return False
    if (is_in_brackets := above.count("(") > above.count(")")) or not opening:
        return is_in_brackets
    if text[0].islower() or text[0] in "([+/×" or _UNFINISHED.search(above) or is_label(above):
        return True
    # A line of figures may break just after a label, or within a value.
    is_figures = len(split_labels(above)[1]) > 1
    return is_figures and (is_label(above.rpartition(" ")[2]) or bool(stats and ":" not in opening))


# The heading of a section, or a line such as "Large beast, neutral".
NOT_A_NAME = re.compile(
    r"(?:(?:my|new|game|special) )?"
    r"(?:stat(?:s|istics| ?blocks?)|combat|monsters|bestiary|description|traits|actions|abilities)$|"
    r"(?:tiny|small|medium|large|huge)\b.*[,—–-] ",
    re.IGNORECASE,
)
_COUNT_BEFORE = rf"(?:(?:{_NUMBER}[.):]? ?[x×]?|an?) )*"
_NAME = re.compile(rf"{_COUNT_BEFORE}(.*?)\**{_COUNT_AFTER}(?:[:,.(]| [-–—])?", re.IGNORECASE)
_SEVERAL = re.compile(rf"^{_NUMBER} (?<!^1 )|s \([0-9d+–-]{{1,7}}\)")


def could_name(text: str) -> bool:
    """Whether a line is short and plain enough to be a monster's name."""
    words = text.rstrip(":").split()
    is_plain = not re.search(r"[.!?;|]$|: |\|", text) and not NOT_A_NAME.match(text.rstrip(":"))
    return 0 < len(words) <= 6 and is_plain and bool(re.search(r"[^\W\d]", text))


def tidy_monster_name(typed: str) -> str:
    """`4 BOG HAGS* (` is `Bog Hag`, if its figures follow."""
    unnumbered = re.sub(r"^[0-9]+[.)] ", "", typed.strip(" |·•;"))
    words = re.split(r"[:.] | [–—] ", unnumbered)[0][: 2 * limits.NAME_LENGTH]
    name = found[1].strip() if (found := _NAME.fullmatch(words)) else words
    if _SEVERAL.search(typed):
        name = re.sub(r"(?<=[^su])s$", "", re.sub(r"(?<=l)ves$", "f", re.sub(r"men$", "man", name)))
    return re.sub(", ?", ", ", name.title() if name.isupper() else name)
