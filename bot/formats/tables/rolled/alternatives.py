"""Columns that are each a table of their own: one to a terrain, a dungeon level, a season or the like."""

import re
from itertools import pairwise

from msgspec.structs import replace

from bot.formats.tables.headings import heading, is_exported, is_roll_heading
from bot.formats.tables.rolled.own import split_header
from bot.formats.tables.sheet import Line, Sheet
from bot.rules import fold, limits
from bot.rules.atlas.ground import TERRAIN_WORDS
from bot.rules.material.creatures_in_text import is_count_heading

_GROUNDS = {**TERRAIN_WORDS, "river": "river", "city": "city", "town": "city"}
_GROUND = re.compile(rf"\b(?:{'|'.join(sorted(_GROUNDS, key=len, reverse=True))})\b")
_LEVELS = re.compile(
    r"\b(?:levels?|lvl?) ?([0-9]{1,2})(?:(?: to | |–)([0-9]{1,2}))?\b|\b([0-9]{1,2})\w\w level"
)
_OTHERS = {"day", "night", "spring", "summer", "autumn", "fall", "winter", "male", "female"}
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments", "description", "page", "source"}
_SUBJECTS = {"name", "monster", "creature", "encounter", "result"}

Place = tuple[str, int | None]  # a terrain, or else a dungeon level


def place_in(name: str) -> list[Place]:
    """The levels that a name gives, or else its terrains."""
    if found := _LEVELS.search(fold(name)):
        low = int(found[1] or found[3])
        return [
            ("", level) for level in range(low, int(found[2] or low) + 1) if 0 < level <= limits.DUNGEON_LEVEL
        ]
    return list(dict.fromkeys((_GROUNDS[word], None) for word in _GROUND.findall(fold(name))))


def split_alternatives(sheet: Sheet) -> list[tuple[str, Sheet]]:
    """Each column's heading, and the column beside the rolls. Nothing, if the columns make one result."""
    header, lines = split_header(sheet, [])
    rolls = next((at for at, cell in enumerate(header.cells) if is_roll_heading(cell)), None)
    columns = {at: cell for at, cell in enumerate(header.cells) if cell and at != rolls}
    asides = [at for at, cell in columns.items() if heading(cell) in _REMARKS or is_count_heading(cell)]
    tables = [at for at in columns if at not in asides]
    apart = sum(bool(place_in(columns[at])) or heading(columns[at]) in _OTHERS for at in tables)
    if rolls is None or is_exported(header.cell(rolls)) or apart < 2 or 2 * apart <= len(tables):
        return []
    if heading(columns[tables[0]]) in _SUBJECTS:
        return []  # the other columns tell of this one
    # Remarks and counts go with the table on their left. One that stands alone at either end is for all.
    shared = [at for at in asides if not tables[0] < at < tables[-1] and header.cells.count(columns[at]) == 1]

    def table(at: int, stop: int) -> Sheet:
        beside = [each for each in asides if at < each < stop or each in shared]

        def row(line: Line, result: str) -> Line:
            cells = (line.cell(rolls), result.strip("-–—") or "nothing", *map(line.cell, beside))
            return Line(line.where, cells) if line.cells[1:] else line

        rows = (row(line, line.cell(at)) for line in lines)
        return replace(sheet, lines=(row(header, "result"), *rows), headed=True)

    return [(columns[at], table(at, stop)) for at, stop in pairwise([*tables, len(header.cells)])]
