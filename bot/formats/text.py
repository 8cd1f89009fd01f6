"""Uploaded bytes as text."""

from bot.rules.errors import Refusal


def decode(data: bytes) -> str:
    """Every line end becomes `\\n`."""
    from bs4 import UnicodeDammit  # loaded only if a file is ever read

    read = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = read.unicode_markup or ""
    if "\0" in text or (text and read.contains_replacement_characters):
        raise Refusal("That file is not text that I can read. Save it as plain text in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
