"""Writes a map as Text Mapper's text, in as many files as it takes for each to be imported again."""

import html
from collections.abc import Iterator, Mapping, Sequence

from bot.rules import limits
from bot.rules.atlas.ground import PLACES, TOWNS, Hex, Terrain
from bot.rules.atlas.settlements import Settlement
from bot.rules.grid import Coord, Grid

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
_HEAD = "# From Lairkeeper. Paste this into Text Mapper, or bring it back with /hex import.\n"
_FOOT = "include gnomeyland.txt\n"
_LONGEST_CROSSING = len("100.100-100.101 river\n")


def write_text_mapper(hexes: Sequence[Hex], people: Mapping[Coord, Settlement], grid: Grid) -> list[bytes]:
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
