"""Uploaded bytes as text."""

import re

from bot.rules import Refusal, narrowed
from bot.rules.names import is_accent

_MOST_ACCENTS = 200  # on one letter
_MOST_JSON_PARTS = 150_000
_PAST_LATIN = re.compile(r"[^\0-\u02ff]+")


def decode(data: bytes, *, as_written: bool = False) -> str:
    """Text with `\\n` for every line end.

    Unless it is wanted `as_written`, full-width digits and letters become plain ones, and a heap of accents
    is refused.
    """
    from bs4 import UnicodeDammit  # loaded only if a file is ever read

    read = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = read.unicode_markup or ""
    if "\0" in text or (text and read.contains_replacement_characters):
        raise Refusal("That file is not text that I can read. Save it as plain text in UTF-8.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if as_written:
        return text
    _check_accents(text)
    return narrowed(text)


def check_json_size(text: str) -> None:
    """Refuse JSON with too many parts to build in one call, during which every other user waits."""
    if text.count("[") + text.count("{") > _MOST_JSON_PARTS:
        raise Refusal(f"A JSON file can have at most {_MOST_JSON_PARTS:,} lists and objects.")


def _check_accents(text: str) -> None:
    """Normalising sorts each run of them, in one call whose time grows with the square of the run."""
    for stretch in _PAST_LATIN.finditer(text):
        run = 0
        for character in stretch[0]:
            run = run + 1 if is_accent(character) else 0
            if run > _MOST_ACCENTS:
                line = text.count("\n", 0, stretch.start()) + 1
                raise Refusal(f"Line {line:,}: a letter can have at most {_MOST_ACCENTS} combining accents.")
