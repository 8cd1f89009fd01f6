"""Tells which form a dungeon file is in, and reads it."""

import re
from typing import TypeVar

import msgspec

from bot.formats.dungeons.donjon import DonjonFile, read_donjon
from bot.formats.dungeons.key_text import is_key_text, read_key_text
from bot.formats.dungeons.one_page import OnePageFile, read_one_page
from bot.formats.text import check_json_size, decode
from bot.rules import Refusal
from bot.rules.dungeon.keyed import DungeonKey

T = TypeVar("T")

_AFTER_A_COMMENT = r"//[^\n]*\s\{"
_ARRAY = r"\[(?![0-9]+[a-z]?\] )"  # and not a key that starts "[1] Hall"
_JSON = re.compile(rf"\s*(?:\{{|{_AFTER_A_COMMENT}|{_ARRAY})")
_TWO_FLOOR_CELLS = r"F[\t,;]F[\t,;]"
_DONJON_GRID = re.compile(rf"(?=[^F]*{_TWO_FLOOR_CELLS})[A-Z\s,;]+")


def read_dungeon(data: bytes) -> DungeonKey:
    """Read a dungeon file of any form, or refuse it with the cause."""
    text = re.sub(r"(?m)^```\w*$", "", decode(data))  # as pasted from a chat
    if _DONJON_GRID.fullmatch(text):
        raise Refusal("That is donjon's TSV, which has no room numbers or contents. Download its JSON.")
    if not _JSON.match(text):
        return read_key_text(text)
    check_json_size(text)
    fields = _parsed(text, dict[str, msgspec.Raw], "a dungeon")
    if "rects" in fields:
        return read_one_page(_parsed(text, OnePageFile, "a One Page Dungeon"))
    if "cells" in fields:
        return read_donjon(_parsed(text, DonjonFile, "a donjon dungeon"))
    raise Refusal("That JSON is neither a One Page Dungeon, which has “rects”, nor donjon's, with “cells”.")


def is_dungeon(text: str) -> bool:
    """Whether this is clearly a dungeon, and no table to roll on."""
    if not _JSON.match(text):
        return is_key_text(text)
    pairs = (("rects", "doors"), ("cells", "rooms"))
    return any(all(re.search(rf'"{field}"\s*:\s*\[', text) for field in pair) for pair in pairs)


def _parsed(text: str, form: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=form, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That JSON is not laid out as {what}: {str(error)[:200]}.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"That JSON is broken or cut short: {error}. Export it again.") from error
    except RecursionError as error:
        raise Refusal("That JSON is nested too deeply to be a dungeon.") from error
