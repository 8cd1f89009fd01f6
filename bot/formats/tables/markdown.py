"""Markdown and plain pages, which may hold several tables, each under its own heading."""

import re
from itertools import groupby

from bot.formats.tables.sheet import Sheet, clean, tidy_lines

_DIVIDER = re.compile(r"[ \t|:]*+-[ \t|:-]*+")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*_`]{1,200})(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([|*_\[\]`#<>.-])")
_HEADING = r"^(?=#{1,6} )"
# After a blank line, a title and perhaps a header, and then the numbers begin again.
_FRESH_START = r"(?<=\n\n)(?=(?:(?:[0-9]d|[^0-9\s|•*+-]).*\n\n?){1,2}0?1(?![0-9d]))"
_NEW_SECTION = re.compile(f"{_HEADING}|{_FRESH_START}", re.MULTILINE)
_ITEM = re.compile(r"^[ \t]*(?:[-*+•] |([0-9]{1,3})(?![0-9d]))", re.MULTILINE)
_GRID = re.compile(r"^[ \t|:]*-[ \t:-]*+\|", re.MULTILINE)
_LOWEST_TOTALS = (0, 1, 2, 11)

_Section = tuple[int, str]  # the number of its first line, and its text


def read_markdown(text: str) -> list[Sheet]:
    """The tables in the text, if it has any."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    sheets = []
    title = ""
    for barred, group in groupby(lines, key=lambda line: "|" in line[1]):
        block = list(group)
        if not barred:
            headings = [line for _, line in block if line.startswith("#")]
            title = clean(without_markup(headings[-1] if headings else block[0][1])).strip("#: ")
        elif any(_DIVIDER.fullmatch(line) for _, line in block):
            rows = [
                (f"line {number}", _cells(line)) for number, line in block if not _DIVIDER.fullmatch(line)
            ]
            sheets.append(Sheet(form="a Markdown table", lines=tidy_lines(rows), title=title))
    return sheets


def without_markup(text: str) -> str:
    return _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _BREAK.sub(" ", text))))


def _cells(line: str) -> list[str]:
    return [without_markup(cell) for cell in _BAR.split(line.removeprefix("|"))]


def sections_of(text: str) -> list[_Section]:
    """Each part that holds a table or a marked list. The whole text, unless there are several."""
    sections: list[_Section] = []
    line, above = 1, ""
    for part in _NEW_SECTION.split(text):
        items = _ITEM.findall(part)
        above = "" if part.startswith("#") else above
        if _GRID.search(part) or len(items) > 1:
            if items and not _GRID.search(part) and int(items[0] or 1) not in _LOWEST_TOTALS:
                return [(1, text)]  # one table, whose numbers run on under its headings
            sections.append((line - above.count("\n"), above + part))
        elif any(items):
            return [(1, text)]
        # A heading may stand apart from the header beneath it.
        above = part if "\n" not in part.strip() else ""
        line += part.count("\n")
    return sections if len(sections) > 1 else [(1, text)]
