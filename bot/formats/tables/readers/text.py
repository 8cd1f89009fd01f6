"""Lines of text: several lists, one list, columns, or only prose."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from bot.formats.tables.markup.markdown import PageRow, without_markup
from bot.formats.tables.readers.delimited import read_delimited
from bot.formats.tables.readers.lists import read_list
from bot.formats.tables.sheet import Sheet, check_count, tidy_lines
from bot.rules import limits

_NUMBERS = r"(?P<low>[0-9]{1,3})(?![0-9d])(?: ?[-–] ?(?P<high>[0-9]{1,3})\b)?"
ITEM = re.compile(rf"^[ \t]*(?:[-*+•] |{_NUMBERS})", re.MULTILINE)
# After a blank line, a title and perhaps a header, and then the numbers begin again.
_NO_ITEM = r"(?:[0-9]d|\*\*|[^0-9\s|•*+-]).*\n\n?"
_FRESH_START = re.compile(rf"(?<=\n\n)(?=(?:{_NO_ITEM}){{1,2}}0?1(?![0-9d]))")
_SPACED_TITLE = re.compile(r"[^\n]++\n\s*\n\S[^\n]*+\n\S")
_SENTENCE_END = re.compile(r"[a-z)][.!?][\"”']?(?= [A-Z]|$)")


def read_plain_text(text: str) -> list[Sheet]:
    """Read text that is no Markdown as one table or several."""
    return [sheet for line, part in _sections(text) for sheet in _read_text(part, line, plain=True)]


def read_rows(rows: Sequence[PageRow], title: str = "") -> list[Sheet]:
    """Read some lines of a page as columns or a list, keeping their line numbers."""
    if not rows:
        return []
    gaps = (max(1, below.number - above.number) for above, below in pairwise([rows[0], *rows]))
    text = "".join("\n" * gap + row.first for gap, row in zip(gaps, rows, strict=True))
    return _read_text(text, rows[0].number - 1, title=title)


def is_sentences(texts: Sequence[str]) -> bool:
    """Whether a paragraph is sentences: on one line, or running on from line to line."""
    if len(texts) == 1:
        return len(texts[0]) > limits.NAME_LENGTH or texts[0].endswith((".", "!", "?", ":"))
    wraps = sum(len(a) > 40 and a[-1] not in ".!?" and b[:1].islower() for a, b in pairwise(texts))
    ends = sum(len(_SENTENCE_END.findall(text)) for text in texts)
    return (ends > 0 and not texts[0][:1].islower() and 2 * wraps >= len(texts)) or ends >= 4 * len(texts)


def _sections(text: str) -> list[tuple[int, str]]:
    """Each numbered list, after the number of its first line. The whole text, unless there are several."""
    sections = []
    line, above = 1, ""
    for part in _FRESH_START.split(text):
        if len(items := ITEM.findall(part)) > 1:
            sections.append((line - above.count("\n"), above + part))
        elif items:
            return [(1, text)]
        # A title may stand apart from the header beneath it.
        above = part if "\n" not in part.strip() else ""
        line += part.count("\n")
    check_count(sections)
    return sections if len(sections) > 1 else [(1, text)]


def _read_text(text: str, first: int, *, title: str = "", plain: bool = False) -> list[Sheet]:
    """Columns or a list. Only `plain` text still has its markup."""
    sheet = read_delimited(text, expected=False, first=first)
    if sheet and not _is_tabbed_list(sheet):
        return [replace(sheet, title=title)]
    typed = [(n, without_markup(line) if plain else line) for n, line in enumerate(text.split("\n"), first)]
    lines = tidy_lines((f"line {n}", [line]) for n, line in [(first, title and f"# {title}"), *typed] if line)
    if not lines:
        return []
    sheet = read_list(lines, spaced_title=bool(_SPACED_TITLE.match(text.lstrip())))
    return [replace(sheet, prose=sheet.form == "a plain list" and _is_mostly_prose(text))]


def _is_mostly_prose(text: str) -> bool:
    """A sentence or two may be a row, however many there are. Longer paragraphs are not."""
    paragraphs = (paragraph.strip().split("\n") for paragraph in text.split("\n\n") if paragraph.strip())
    prose = (
        sum(map(len, texts))
        for texts in paragraphs
        if not any(map(ITEM.match, texts))
        and is_sentences(texts)
        and (len(texts) > 1 or (len(texts[0]) > 120 and len(_SENTENCE_END.findall(texts[0])) > 1))
    )
    return 2 * sum(prose) > len(text)


def _is_tabbed_list(sheet: Sheet) -> bool:
    """A paste may have a tab after each number or bullet, and still wrap its rows as a list does."""
    if sheet.form != "TSV" or any(len(line.cells) > 2 for line in sheet.lines):
        return False
    rows = [line for line in sheet.lines if len(line.cells) > 1]
    wraps = any(len(line.filled) == 1 for line in sheet.lines[len(sheet.lines) - len(rows) :])
    return wraps or all(line.cell(0) in "•-*" for line in rows)
