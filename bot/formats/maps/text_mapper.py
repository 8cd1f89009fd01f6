"""Text Mapper's text, in and out."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bot.formats.maps import map_file
from bot.rules import Refusal, limits
from bot.rules.atlas.ground import PLACES, TOWNS, Hex, Terrain
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import LAST, Coord, Grid
from bot.rules.travel import straight_line

_HEAD = "# From Lairkeeper. Paste this into Text Mapper, or bring it back with /hex import.\n"
_FOOT = "include gnomeyland.txt\n"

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
_POINT = r"(-?[0-9]{2,3})\.(-?[0-9]{2,3})|(-?[0-9]{2})(-?[0-9]{2})"
_POINTS = re.compile(rf"(?:{_POINT})(?:-(?:{_POINT}))*(?= |$)")
_NEXT_POINT = re.compile(rf"(?:{_POINT})-?")
_OPTION = re.compile(r"option ([\w-]{1,40})", re.IGNORECASE)
_SWAP = "swap-even-odd"
_DRAWING_OPTIONS = frozenset(["center-content", "centered-at", "coordinates-format", "global", "zoom"])
# A hex has six sides and shares each, and a file may draw a river twice.
_MOST_CROSSINGS = 6 * limits.MAP_HEXES


def read_text_mapper(text: str, grid: Grid, *, may_swap: bool) -> map_file.MapFile:
    """Read Text Mapper's text. `may_swap` lets the file say which columns sit higher, in place of `grid`."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    options = dict.fromkeys(found[1].lower() for line in lines if (found := _OPTION.match(line)))
    file = map_file.MapFile("Text Mapper", even_raised=_SWAP in options, shift=_shift(lines))
    file.options = [option for option in options if option != _SWAP and option not in _DRAWING_OPTIONS]
    if file.even_raised and may_swap:
        grid = Grid(even_raised=True)
    for number, line in enumerate(lines, 1):
        if line:
            with map_file.on_line(number):
                _read_line(file, line, number, grid)
    return file


def _signed_points(line: str) -> tuple[list[tuple[int, int]], str]:
    """The columns and rows that a line starts with, as Text Mapper itself reads them, and what follows."""
    head = _POINTS.match(line)
    if head is None:
        return [], line
    points = [(int(each[1] or each[3]), int(each[2] or each[4])) for each in _NEXT_POINT.finditer(head[0])]
    return points, line[head.end() :]


def _shift(lines: list[str]) -> tuple[int, int]:
    points = [point for line in lines for point in _signed_points(line)[0]]
    if all(min(point) < 0 for point in points):
        return 0, 0  # the dashes are more likely bullets, or part a column from its row
    across, down = (max(0, -min(numbers)) for numbers in zip(*points, strict=True))
    # An odd shift would change which columns sit higher.
    return across + across % 2, down


def _shifted(file: map_file.MapFile, point: tuple[int, int]) -> Coord:
    at = Coord(point[0] + file.shift[0], point[1] + file.shift[1])
    if max(at) > LAST:
        raise Refusal(f"Shifted so that no hex is negative, this one would be numbered past {LAST}.")
    return at


def _points_and_words(file: map_file.MapFile, line: str) -> tuple[list[Coord], str, str]:
    """A line's hexes, its words and its label. It has no hexes if it does not start with a number."""
    points, rest = _signed_points(line) if any(file.shift) else ([], line)
    if any(min(point) < 0 for point in points):
        return [_shifted(file, point) for point in points], *_split(rest.strip())
    if not (found := _NUMBERED.fullmatch(line)):
        return [], "", ""
    words, label = _split(found[2])
    # A word processor may have spaced out a path's dashes, or made them long.
    first, _, rest = _PATH_JOINT.sub("\0", f"{found[1]}{words}").partition(" ")
    return [_shifted(file, _coord(point)) for point in first.rstrip(":,;").split("\0")], rest, label


def _read_line(file: map_file.MapFile, line: str, number: int, grid: Grid) -> None:
    points, rest, label = _points_and_words(file, line)
    if people := _PEOPLE.fullmatch(line):
        file.people[_shifted(file, _coord(people[1]))] = map_file.ExportedSettlement(
            people[3].lower(), int(people[2]), _split(people[4])[1]
        )
    elif len(points) > 1:
        _read_path(file, points, rest, number, grid)
    elif points:
        keyed = None if label else _KEYED.fullmatch(rest)
        if keyed and map_file.is_terrain(keyed[1]) and not map_file.is_understood(keyed[2]):
            rest, label = keyed[1], limits.tidy_name(keyed[2])
        entry = file.add(points[0], map_file.HexEntry(line=number))
        entry.words |= file.understand(rest, number)
        entry.name = label or entry.name
    elif line.lower().startswith("include"):
        file.includes = True
    elif _STRAY_HEX.match(line):
        file.skipped.append(number)


def _read_path(file: map_file.MapFile, points: list[Coord], words: str, number: int, grid: Grid) -> None:
    kinds = words.lower().replace("apoc-", "").split()
    if map_file.RIVER_WORDS.isdisjoint(kinds):
        file.leave_out(kinds[0] if kinds else "a path of no kind", number)
        return
    for start, end in pairwise(points):
        if start == end:
            file.pools.add(start)
        file.crossings += straight_line(grid, start, end)
        if len(file.crossings) > _MOST_CROSSINGS:
            raise Refusal(f"These rivers are longer than a map of {limits.MAP_HEXES:,} hexes could hold.")


def _split(text: str) -> tuple[str, str]:
    """What follows a line's number, as its words and its label."""
    # Text Mapper's attributes are no label, but for the one called name.
    text = re.sub(r'\b(\w{1,40})="([^"]*)"', lambda each: f'"{each[2]}"' if each[1] == "name" else "", text)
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
    return map_file.read_hex_number(text)


# The colours and symbols of Gnomeyland, which is the set that Text Mapper starts with.
_DRAWN_AS: dict[Terrain, str] = {
    "open": "light-green grass",
    "woods": "green forest",
    "hills": "light-grey hill",
    "wooded hills": "green forest-hill",
    "swamp": "grey swamp",
    "mountain": "white mountain",
    "desert": "sand desert",
    "water": "water",
}
_LONGEST_CROSSING = len("100.100-100.101 river\n")


def write_text_mapper(hexes: Sequence[Hex], people: Mapping[Coord, Settlement], grid: Grid) -> list[bytes]:
    """The hexes as Text Mapper files, as many as it takes for each to be small enough to import."""
    parts: list[dict[Hex, str]] = [{}]
    head = f"{_HEAD}option swap-even-odd\n" if grid.even_raised else _HEAD
    room = left = limits.TABLE_FILE_BYTES - len(head + _FOOT)
    for hex_ in sorted(hexes, key=lambda each: each.at):
        text = _hex_lines(hex_, people.get(hex_.at))
        size = len(text.encode()) + _LONGEST_CROSSING * max(len(hex_.river_sides), hex_.river)
        if size > left:
            parts.append({})
            left = room
        parts[-1][hex_] = text
        left -= size
    return ["".join([head, *part.values(), *_rivers(list(part), grid), _FOOT]).encode() for part in parts]


def _hex_lines(hex_: Hex, settlement: Settlement | None) -> str:
    words = [str(hex_.at), _DRAWN_AS[hex_.terrain]]
    comment = ""
    if settlement:
        words.append(settlement.kind if settlement.kind in PLACES else "village")
        if settlement.castle and words[-1] in TOWNS:
            words.append("castle")
        if settlement.kind not in PLACES or (settlement.count, settlement.name) != (1, hex_.name):
            comment = f"# people {hex_.at} {settlement.count} {settlement.kind}{_label(settlement.name)}\n"
    return f"{' '.join(words)}{_label(hex_.name)}\n{comment}"


def _label(name: str) -> str:
    return f' "{html.escape(name).replace("&#x27;", chr(39))}"' if name else ""


def _rivers(hexes: Sequence[Hex], grid: Grid) -> Iterator[str]:
    """Each river as one path where it can be, so that Text Mapper draws it as one curve."""
    links: dict[Coord, set[Coord]] = {}
    for hex_ in hexes:
        if hex_.river and not hex_.river_sides:
            yield f"{hex_.at}-{hex_.at} river\n"
        for there in filter(None, (grid.step(hex_.at, side) for side in hex_.river_sides)):
            links.setdefault(hex_.at, set()).add(there)
            links.setdefault(there, set()).add(hex_.at)
    for start in sorted(links, key=lambda at: (len(links[at]) % 2 == 0, at)):
        while links[start]:
            path = [start]
            while onward := links[path[-1]]:
                onward.remove(there := min(onward))
                links[there].remove(path[-1])
                path.append(there)
            yield f"{'-'.join(map(str, path))} river\n"
