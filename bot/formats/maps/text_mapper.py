"""Reads Text Mapper's text: `0304 light-green forest-hill "Owl Tor"` and `0304-0405 river`."""

import html
import re
from itertools import pairwise

from bot.formats.maps.map_file import (
    RIVER_WORDS,
    ExportedSettlement,
    HexEntry,
    MapFile,
    is_terrain,
    is_understood,
    on_line,
    read_hex_number,
)
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.grid import Coord, Grid
from bot.rules.travel.routes import straight_line

_NUMBERED = re.compile(
    r"(?:[-*•]\s+)?(?:hex\s+)?(-?(?:[0-9]{3}|[0-9]{1,2}[.,-]-?[0-9])[^\s:\"“]*)(.*)", re.IGNORECASE
)
_PATH_JOINT = re.compile(r"(?<=[0-9]{2})\s?[-–—]\s?(?=[0-9]{2}\.?[0-9]{2}|[0-9]{3}\.)")
# A hex's number and words, behind something that is neither a comment nor a drawing instruction.
_STRAY_HEX = re.compile(r"[^#<=]{1,20}[0-9]{4} [a-z]")
# A hex key as people type it: "forest - Owl Wood".
_KEYED = re.compile(rf"(.{{1,80}}?)(?: [-–—]|[,:]) (\S.{{0,{limits.NAME_LENGTH - 1}}})")
_QUOTE = re.compile(r'["“”„]')
_PEOPLE = re.compile(r"#\s*people\s+([0-9.]{4,7})\s+([1-9][0-9]{0,3})\s+([a-z]{1,20})\b(.*)", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot);")
# A hex has six sides and shares each, and a file may draw a river twice.
_MOST_CROSSINGS = 6 * limits.MAP_HEXES


def read_text_mapper(text: str, grid: Grid) -> MapFile:
    file = MapFile("Text Mapper")
    for number, line in enumerate(text.split("\n"), 1):
        if line := " ".join(line.split()):
            with on_line(number):
                _read_line(file, line, number, grid)
    return file


def _read_line(file: MapFile, line: str, number: int, grid: Grid) -> None:
    if people := _PEOPLE.fullmatch(line):
        file.people[_coord(people[1])] = ExportedSettlement(
            people[3].lower(), int(people[2]), _split(people[4])[1]
        )
    elif found := _NUMBERED.fullmatch(line):
        words, label = _split(found[2])
        # A word processor may have spaced out a path's dashes, or made them long.
        first, _, rest = _PATH_JOINT.sub("\0", f"{found[1]}{words}").partition(" ")
        points = [_coord(point) for point in first.rstrip(":,;").split("\0")]
        if len(points) > 1:
            _read_path(file, points, rest, number, grid)
        else:
            if (
                not label
                and (keyed := _KEYED.fullmatch(rest))
                and is_terrain(keyed[1])
                and not is_understood(keyed[2])
            ):
                rest, label = keyed[1], limits.tidy_name(keyed[2])
            entry = file.add(points[0], HexEntry(line=number))
            entry.words |= file.understand(rest, number)
            entry.name = label or entry.name
    elif line.lower().startswith("include"):
        file.includes = True
    elif _STRAY_HEX.match(line):
        file.skipped.append(number)


def _read_path(file: MapFile, points: list[Coord], words: str, number: int, grid: Grid) -> None:
    kinds = words.lower().split()
    if RIVER_WORDS.isdisjoint(kinds):
        file.strange.setdefault(kinds[0][: limits.NAME_LENGTH] if kinds else "a path of no kind", number)
        return
    for start, end in pairwise(points):
        if start == end:
            file.pools.add(start)
        file.crossings += straight_line(grid, start, end)
        if len(file.crossings) > _MOST_CROSSINGS:
            raise Refusal(f"These rivers are longer than a map of {limits.MAP_HEXES:,} hexes could hold.")


def _split(text: str) -> tuple[str, str]:
    """What follows a line's number, as its words and its label."""
    words, *quoted = (_QUOTE if '"' not in text else re.compile('"')).split(text, maxsplit=2)
    words, comment, _ = words.partition("#")
    if comment or not quoted:
        return words, ""
    if len(quoted) == 1:
        raise Refusal("A name's quotation mark is not closed.")
    label = _ENTITY.sub(lambda entity: html.unescape(entity[0]), quoted[0])
    return f"{words} {quoted[1].partition('#')[0]}", limits.tidy_name(label) if label.strip() else ""


def _coord(text: str) -> Coord:
    if "-" in text[:1] + text[2:3] or ".-" in text:
        raise Refusal(f"I cannot use “{text[:40]}”, since hexes are numbered from 0000 up.")
    if len(text) == 6 and text.isdigit():
        # In Text Mapper a third pair of digits is a level, where elsewhere six digits are two threes.
        raise Refusal(f"“{text}” could be a hex or a level of one. Write a large number as 103.104.")
    return read_hex_number(text)
