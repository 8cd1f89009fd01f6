"""Markdown tables. A page may have several, each named by the heading above it."""

import re
from itertools import groupby

from bot.formats.tables.sheet import Sheet, clean, tidy_lines

_DIVIDER = re.compile(r"[ \t|:]*+-[ \t|:-]*+")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*_`]{1,200})(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([|*_\[\]`#<>.-])")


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
