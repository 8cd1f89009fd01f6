"""A page of text that holds several tables, each under its own heading."""

import re

_HEADING = r"^(?=#{1,6} )"
# After a blank line, a title and perhaps a header, and then the numbers begin again.
_FRESH_START = r"(?<=\n\n)(?=(?:(?:[0-9]d|[^0-9\s|•*+-]).*\n\n?){1,2}0?1(?![0-9d]))"
_BREAK = re.compile(f"{_HEADING}|{_FRESH_START}", re.MULTILINE)
_ITEM = re.compile(r"^[ \t]*(?:[-*+•] |([0-9]{1,3})(?![0-9d]))", re.MULTILINE)
_GRID = re.compile(r"^[ \t|:]*-[ \t:-]*+\|", re.MULTILINE)
_LOWEST_TOTALS = (0, 1, 2, 11)

Section = tuple[int, str]  # the number of its first line, and its text


def sections_of(text: str) -> list[Section]:
    """Each part that holds a table or a marked list. The whole text, unless there are several."""
    sections: list[Section] = []
    line, above = 1, ""
    for part in _BREAK.split(text):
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
