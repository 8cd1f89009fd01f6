"""A key in plain text or Markdown: `2. Guardroom. 4 skeletons. Door to 3.`"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse

from msgspec import Struct

from bot.formats.dungeons.key_exits import LABEL, links_in, one_link, tidy_label
from bot.formats.dungeons.key_figures import stat_blocks_in
from bot.formats.dungeons.key_rooms import Asides, RoomEntry, aloud_in, as_aside, read_entry, read_room
from bot.rules import Refusal, limits
from bot.rules.dungeon.keyed import DungeonKey, check_room_count, clauses, finished, label_order, one_line
from bot.rules.dungeon.plan import Link, Plan
from bot.rules.names import without_article

_MOST_LINES, _MOST_CHARACTERS, _GLANCE = 20_000, 400_000, 20_000
_PUNCTUATION = str.maketrans("‘’“”‐‑‒–—−。", "''\"\"------.", "\u200b\ufeff\u00ad")
_HEADING_MARK, _BULLET = r"#{1,6} |#{2,6}", r"[-*+•◦▪·] ?(?<![-+](?=[0-9]))"
_EMPHASIS = r"(?<![0-9])\*|\*(?![0-9])|\b_{1,3}|_{1,3}\b|`"  # but not the star of 2d6*10
_STARRED_HIT_DICE = r"(?i:(?<!\*)\b(?:hd|hit dice):? ?[0-9][-+/0-9]{0,9}\*{1,9})"  # which is no emphasis
_MARKUP = re.compile(rf"(?P<kept>{_STARRED_HIT_DICE})|^(?:{_HEADING_MARK}|{_BULLET})+|{_EMPHASIS}|\\")
_FRONT_MATTER = re.compile(
    r"\A\s*+(---|\+\+\+)\n(?=[\w\"' -]+[:=])(.{0,20000}?)\n\1$", re.DOTALL | re.MULTILINE
)
_UNSEEN = re.compile(  # pictures, tags, a site's attributes, Obsidian's block ids, and a line of contents
    r"!\[\[?[^\]]{0,200}\](?:\]|\([^()]{0,300}\))|</?[a-z][^<>]{0,200}>|\{[:#%][^{}]{0,200}\}|==| \^[\w-]+$"
    r"|^[-*\s0-9.]{0,20}\[(?:\[#[^\]]*\]\]|[^\]]*\]\(#[^()]*\))\s*$"
)
_LINK = re.compile(r"\[\[(?:[^\[\]]{0,200}[|#])?([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()]{0,300}\)")
_APPENDIX = re.compile(r"(?:new monsters|bestiary|appendix\b.{0,40})\W*", re.IGNORECASE)
_ROW = re.compile(r"(?:\| ?)?(?P<low>[0-9]{1,3})(?: ?- ?(?P<high>[0-9]{1,3}))?\b[ .:)|-]*(?P<rest>.*?)[ |]*")
_TAB_AFTER_LABEL = re.compile(r"^(\s*[0-9]+[a-z]?)\t")
_LABEL_MARK = r"\.(?![0-9])|[):\]\t]|-(?![0-9]|in-)"  # but not those of 1.5, 2-12 or 1-in-6
_ENTRY = re.compile(
    rf"(?P<word>(?:room|area) ?#?|#)?[(\[]?(?P<label>{LABEL})"
    rf"(?P<mark> ?(?:{_LABEL_MARK})[ .:)-]*| |$)(?P<rest>.*)",
    re.IGNORECASE,
)
_AWAITS_A_LABEL = re.compile(r"(?:\b(?:to|and|(?<=to )rooms?)|[0-9],)$")
_AWAITS_A_WORD = re.compile(r"(?:[,:]|\b(?:to|and|an?|the|of|by|with|are|is|to rooms?))$")
_WANDERERS = re.compile(
    r"(?:wandering monsters?|random encounters?)(?: table)?(?:\W+1?d[0-9]+)?\W*", re.IGNORECASE
)


class _Entry(Struct):
    """The lines under one label, and where they start in the file."""

    line: int
    lines: list[str]


class _Outline(Struct):
    """A key's lines, sorted by what they belong to."""

    preface: list[str] = []
    appendix: list[str] = []  # what follows the rooms, and is part of none
    entries: dict[str, _Entry] = {}
    wanderers: list[str] = []
    next_wanderer: int | None = None  # the number that the list's next row would have, while it is open
    named_rooms: int = 0  # entries that begin with the word Room or Area


def read_key_text(text: str) -> DungeonKey:
    """Read a typed key. One with no numbered room is refused."""
    outline = _outline(text)
    if not outline.entries:
        raise Refusal(
            "I found no rooms in that file. Start each with its number, as in "
            "“2. Guardroom. 4 skeletons. Door to 3.”, or send a One Page Dungeon's or donjon's JSON."
        )
    labels = sorted(outline.entries, key=label_order)
    entries = [read_entry(label, outline.entries[label].lines) for label in labels]
    labels_by_name = _labels_by_name(entries)
    rooms, remarks = [], []
    links: dict[frozenset[str], Link] = {}
    for entry in entries:
        room, ways = read_room(entry, outline.entries, labels_by_name)
        rooms.append(room)
        for way in ways:
            ends = frozenset((way.start, way.end))
            if lacking := [end for end in ends if end not in outline.entries]:
                remarks.append(f"Room {room.label} has a way to {lacking[0]}, which the key lacks.")
            elif len(ends) == 2:
                links[ends] = one_link(links[ends], way) if ends in links else way
    title, story, level = _read_preface(outline.preface)
    plan, wanderers = Plan({}, tuple(links.values())), tuple(outline.wanderers)
    story = "\n".join(filter(None, [story, *outline.appendix]))
    apart = read_entry("", ["-", *outline.preface, *outline.appendix])  # the dash stands for a room's name
    said = (clause for entry in (apart, *entries) for clause in entry.clauses)
    blocks = tuple(block for clause in said for block in stat_blocks_in(clause))
    return finished(
        DungeonKey("a keyed text", title, story, level, tuple(rooms), plan, wanderers, tuple(remarks), blocks)
    )


def is_key_text(text: str) -> bool:
    """A numbered list is rooms only if it calls them so, or if a door leads from one to another."""
    try:
        outline = _outline(text[:_GLANCE])
    except Refusal:
        return False
    return outline.named_rooms > 1 or any(
        {link.start, link.end} <= outline.entries.keys() and link.start != link.end
        for label, entry in outline.entries.items()
        for clause in clauses(" ".join(entry.lines))
        for link in links_in(clause, label)
    )


def _labels_by_name(entries: list[RoomEntry]) -> dict[str, str]:
    """A name that two rooms share leads to neither."""
    names = {entry.label: without_article(entry.name) for entry in entries}
    uses = Counter(names.values())
    return {name: label for label, name in names.items() if uses[name] == 1}


def _read_preface(lines: list[str]) -> tuple[str, str, int | None]:
    """The title, the story and the level."""
    lines = [re.sub(r"(?i)^title: ", "", line) for line in lines]
    title = lines[0] if lines and len(lines[0]) <= limits.NAME_LENGTH else ""
    headings = "\n".join(line for line in lines if len(line) < 10 or (title and line.startswith(title)))
    level = re.search(r"\blevel:? ([0-9]{1,2})\b", headings, re.IGNORECASE)
    # A page may give its title again as a heading, and its level on a line of its own.
    repeated = re.compile(rf"(?:{re.escape(title)})?\W*(?:level\W+[0-9]+\W*)?", re.IGNORECASE)
    return title, "\n".join(filterfalse(repeated.fullmatch, lines)), int(level[1]) if level else None


def _title_and_level(front: re.Match[str]) -> str:
    """As many lines as a page's front matter has, with nothing in them but its title and its level."""
    found = (re.search(rf"""(?mi)^{name} ?[:=] ?["']?(.*?)["']?$""", front[2]) for name in ("title", "level"))
    kept = [
        f"{name}: {each[1]}" if each else "" for name, each in zip(("Title", "Level"), found, strict=True)
    ]
    return "\n".join(kept) + "\n" * (front[0].count("\n") - 1)


def _plain(raw: str) -> str:
    """A line as its page would show it. A link within a sentence to a numbered room is that room's number."""

    def shown(link: re.Match[str]) -> str:
        room = re.match(rf"({LABEL})[.:] ", words := link[1] or link[2])
        return room[1] if room and re.search(r"\w", link.string[: link.start()]) else words

    text = _LINK.sub(shown, _UNSEEN.sub("", _TAB_AFTER_LABEL.sub(r"\1: ", raw)))
    return one_line(_MARKUP.sub(r"\g<kept>", one_line(text)))


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """A key's lines in plain characters. A very long one comes in pieces, since others wait for each."""
    size, text = 0, _FRONT_MATTER.sub(_title_and_level, text)
    for number, whole in enumerate(text.split("\n"), 1):
        for start in range(0, len(whole) or 1, limits.LINE_LENGTH):
            piece = unicodedata.normalize("NFKC", whole[start : start + limits.LINE_LENGTH])
            if (size := size + len(piece)) > _MOST_CHARACTERS:
                raise Refusal(
                    f"A key can have at most {_MOST_CHARACTERS:,} characters. Send a level at a time."
                )
            yield number, piece.translate(_PUNCTUATION)


def _outline(text: str) -> _Outline:
    limits.within(text.count("\n"), 0, _MOST_LINES, "The lines of a key")
    outline, asides = _Outline(), Asides()
    lines = outline.preface
    next_inner, rank = 0, (0, 0)  # in a numbered list that is no rooms; and how rooms are set
    for number, raw in _numbered_lines(text):
        line, depth = _plain(raw), len(raw.lstrip()) - len(raw.lstrip().lstrip("#"))
        found, setting = _entry_in(line, raw, lines), (depth or 9, (len(raw) - len(raw.lstrip())) // 2)
        label = tidy_label(found["label"]) if found else ""
        if found and not (found["mark"].strip() or found["word"]) and outline.entries and setting > rank:
            found, label = None, ""  # "### 2 Ogres", under a room's own heading
        is_aside = asides.take_in(raw, line, starts_a_room=bool(found))
        if _takes_wanderer(outline, line, raw):
            continue
        next_inner = 1 if label == "1" and outline.entries and setting > rank else next_inner
        if found and label == str(next_inner or None) and setting > rank:
            lines.append(line)
            next_inner += 1
        elif found:
            if label in outline.entries:
                earlier = outline.entries[label].line
                raise Refusal(f"Line {number:,}: there is already a room {label}, on line {earlier:,}.")
            lines, next_inner, rank = [as_aside(found["rest"]) if is_aside else found["rest"]], 0, setting
            outline.entries[label] = _Entry(number, lines)
            outline.named_rooms += (found["word"] or "#") != "#"
            check_room_count(len(outline.entries))
        elif outline.entries and (_APPENDIX.fullmatch(line) or 0 < depth < rank[0] < 9):
            lines = outline.appendix
        elif re.search(r"\w", line) and (words := as_aside(line) if is_aside else line):
            is_apart = lines is outline.preface or lines is outline.appendix
            _add_line(lines, words, is_new=is_aside or is_apart or not re.match(r"\s*[\w(]", raw))
    return outline


def _takes_wanderer(outline: _Outline, line: str, raw: str) -> bool:
    """Whether a line is the wandering list's heading, or one of its rows: bulleted, or numbered in turn."""
    row, due = _ROW.fullmatch(line[: limits.NOTE_LENGTH]), outline.next_wanderer
    if _WANDERERS.fullmatch(line):
        outline.next_wanderer = 1
    elif due is None:
        return False
    elif re.match(r"\s*[-*+•] ", raw) and not (
        row and int(row["low"]) == due and line[len(row["low"])] in ".:)-"
    ):
        outline.wanderers.append(f"{due}. {line}")
        outline.next_wanderer = due + 1
    elif row and raw.lstrip()[0] != "#" and (int(row["low"]) == due or not outline.wanderers):
        outline.wanderers.append(
            f"{'-'.join(filter(None, row.group('low', 'high')))}. {row['rest'].replace(' |', ',')}"
        )
        outline.next_wanderer = int(row["high"] or row["low"]) + 1
    elif re.search(r"\w", line) and (outline.wanderers or raw.lstrip()[0] == "#"):
        outline.next_wanderer = None
    return outline.next_wanderer is not None and (bool(outline.wanderers) or not line.endswith("."))


def _entry_in(line: str, raw: str, earlier: list[str]) -> re.Match[str] | None:
    found = _ENTRY.match(line)
    if not found or (earlier and _AWAITS_A_LABEL.search(earlier[-1][-12:]) and not found["word"]):
        return None
    is_set_off = raw.lstrip().startswith("#") or re.match(rf"[-\s]*\*\*{LABEL}\*\*", raw)
    is_called_a_room = found["word"] and not found["rest"][:1].islower()
    return found if found["mark"].strip() or is_set_off or is_called_a_room else None


def _add_line(lines: list[str], line: str, *, is_new: bool) -> None:
    """A line that carries on a sentence is joined to the one before, so that wrapping changes nothing.

    Nothing is joined to words that are read aloud, since the players would then hear it.
    """
    last = lines[-1] if lines and not is_new and len(lines[-1]) < limits.LINE_LENGTH else ""
    is_aloud = aloud_in(last) or aloud_in(line) is not None
    if last and not is_aloud and (line[0].islower() or line[0] == "(" or _AWAITS_A_WORD.search(last[-12:])):
        lines[-1] += f" {line}"
    else:
        lines.append(line)
