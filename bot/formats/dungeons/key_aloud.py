"""Which lines of a key are marked to be read aloud. Every other line is the referee's."""

import re

ASIDE = "[!] "  # starts a line that the key sets apart as a secret

_MARK = r"(?:>|(?:read[- ]aloud|boxed text):) ?"
_CALLOUT = r"\[![^\]]{0,40}\][+-]? ?"
_MARKS = re.compile(rf"^(?:{_MARK}|{_CALLOUT})+", re.IGNORECASE)
_ALOUD = re.compile(rf"(?:{_MARK})+(.*)", re.IGNORECASE)
_FOR_THE_REFEREE = r"(?:gm|dm|referee|secret)(?:'?s)?(?: notes?| only)? ?(?::|$)"
_OPENS_A_CALLOUT = re.compile(rf"> ?(?:\[!|{_FOR_THE_REFEREE})", re.IGNORECASE)
_SPOILER = re.compile(r"\|\||>!")
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}


class Asides:
    """Follows a key line by line, to tell which lines are in a callout, a comment or a spoiler."""

    def __init__(self) -> None:
        self._in_callout = False
        self._comment_end = ""

    def take_in(self, raw: str, line: str, *, starts_a_room: bool) -> bool:
        """Whether the next line is in one. `line` is `raw` without its markup."""
        carries_on = self._in_callout and bool(raw.strip()) and not starts_a_room
        self._in_callout = carries_on or bool(_OPENS_A_CALLOUT.search(line))
        in_comment = bool(self._comment_end)
        for mark in re.findall("%%|<!--|-->", raw):
            if mark == self._comment_end:
                self._comment_end = ""
            elif not self._comment_end and mark in _COMMENT_ENDS:
                self._comment_end, in_comment = _COMMENT_ENDS[mark], True
        return self._in_callout or in_comment or bool(_SPOILER.search(line))


def aloud_in(line: str) -> str | None:
    """The words of a line that is marked to be read aloud, or None for any other line."""
    return found[1] if (found := _ALOUD.match(line)) else None


def as_aside(line: str) -> str:
    """The line marked as an aside, in place of any marks of a quote or a callout. Empty if it has no more."""
    words = _MARKS.sub("", line)
    return words and ASIDE + words
