"""Words and numbers as replies show them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.rules import sentence

_LINK_OR_MARKUP = re.compile(r"(https?://[\w./?=&%#:+~@,;!-]*[\w/=])|([\\*_~|`<>\[\]])")
_ONLY_WORDS = re.compile(r"(?:[A-Za-z]|[0-9]+ )[A-Za-z0-9 ,.;'’()+-]*|")  # most text, and quick to tell
_BLOCK_START = re.compile(r"^([ \t]*[0-9]*)((?<=[0-9])\.(?=\s)|(?<![0-9])(?:#|[-+](?=[\s#])))", re.MULTILINE)
_FILE_BLOCK_START = re.compile(r"^([0-9]*)(-|(?<=[0-9])\))")


def plain(text: str) -> str:
    """A user's text, escaped so that it shows as typed and a link stays a link. No mention can ping."""
    if _ONLY_WORDS.fullmatch(text):
        return text
    escaped = _LINK_OR_MARKUP.sub(lambda found: f"<{found[1]}>" if found[1] else f"\\{found[2]}", text)
    return _BLOCK_START.sub(r"\1\\\2", escaped)


def markdown_file(sections: Iterable[str]) -> str:
    """Text that was written for chat, as a file."""
    # A paragraph each, with no indent, so that no line of a note can underline or enclose another.
    paragraphs = (line.strip() for section in sections for line in section.splitlines() if line.strip())
    # What a file's Markdown reads and Discord's does not: entities, rules and "1)" lists.
    escaped = (_FILE_BLOCK_START.sub(r"\1\\\2", text.replace("&", r"\&")) for text in paragraphs)
    return "\n\n".join(escaped) + "\n"


def shortened(text: str, limit: int) -> str:
    """Text of at most `limit` characters, ending in an ellipsis if it was cut."""
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"


def percent(chance: Fraction | float) -> str:
    """A chance as a whole percentage, with a half rounded up."""
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def lines(*parts: str | None) -> str:
    """One line for each part that has something to say."""
    return "\n".join(filter(None, parts))


def as_sentences(parts: Iterable[str]) -> str:
    """Lines of a table, which have no full stops, run together."""
    return " ".join(f"{plain(sentence(part))}{'' if part[-1] in '.!?…”' else '.'}" for part in parts if part)


def dotted(*parts: str | None) -> str:
    """Short facts on one line."""
    return " · ".join(filter(None, parts))


def small(*parts: str | None) -> str:
    """Short facts on one line of small print."""
    return f"-# {text}" if (text := dotted(*parts)) else ""


def mention(user: int) -> str:
    """The tag that Discord shows as a user's name."""
    return f"<@{user}>"


def countdown(seconds_since_1970: float) -> str:
    """A time that each reader's client shows as "in 5 minutes" or "2 days ago", and keeps current."""
    return f"<t:{int(seconds_since_1970)}:R>"
