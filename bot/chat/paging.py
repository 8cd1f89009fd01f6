"""Splits text that is too long for one message, losing none of it."""

from collections.abc import Iterator

_MESSAGE_LENGTH = 2_000
_PAGE_LENGTH = 1_700
_HEADING_LENGTH = 200


def pages(text: str) -> list[str]:
    """Pages that break between lines where they can. Each repeats a short first line as its heading."""
    if _length(text) <= _MESSAGE_LENGTH:
        return [text]
    heading, _, body = text.partition("\n")
    if _length(heading) > _HEADING_LENGTH:
        heading, body = "", text
    filled: list[list[str]] = [[]]
    used = 0
    for line in _short_lines(body):
        if used + _length(line) > _PAGE_LENGTH:
            filled.append([])
            used = 0
        filled[-1].append(line)
        used += _length(line) + 1
    return [
        "\n".join([heading, *page, f"-# Page {number} of {len(filled)}"]).lstrip()
        for number, page in enumerate(filled, 1)
    ]


def _short_lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        start = 0
        while _length(piece := line[start : start + _PAGE_LENGTH + 1]) > _PAGE_LENGTH:
            piece = piece[: _PAGE_LENGTH if piece.isascii() else _PAGE_LENGTH // 2]
            piece = piece[: piece.rfind(" ") + 1] or piece.rstrip("\\") or piece
            yield piece
            start += len(piece)
        yield piece


def _length(text: str) -> int:
    # Counted in UTF-16 units, the stricter of the ways in which Discord might count.
    return len(text.encode("utf-16-le", "replace")) // 2
