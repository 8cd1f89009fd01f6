"""Tells which form a map file is in, and reads it."""

from bot.formats.maps.hex_list import read_hex_list
from bot.formats.maps.map_file import MapFile
from bot.formats.maps.text_mapper import read_text_mapper
from bot.formats.text import decode
from bot.rules import Grid, Refusal, limits

_MOST_LINES = 5 * limits.MAP_HEXES


def read_map(data: bytes, grid: Grid, *, may_swap: bool = False) -> MapFile:
    """Read a map file as a list, or else as Text Mapper. One with no terrain and no river is refused."""
    text = decode(data)
    if text.count("\n") > _MOST_LINES:
        raise Refusal(f"A map file can have at most {_MOST_LINES:,} lines.")
    file = read_hex_list(text) or read_text_mapper(text, grid, may_swap=may_swap)
    if not file.crossings and not any(entry.terrain for entry in file.hexes.values()):
        raise Refusal(
            "I found no hex with a terrain in that file. Give one hex a line, as in "
            '0304 forest "Owl Wood" (Text Mapper) or 0304, woods, Owl Wood (a list).'
        )
    return file
