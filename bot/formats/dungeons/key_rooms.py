"""What one entry of a key says: its name, its exits, and which sentences tell of treasure or traps.

Only the lines that are marked to be read aloud are for players. Every other line is the referee's.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.formats.dungeons.key_exits import is_only_exits, links_in, stairs_in, with_labels
from bot.formats.dungeons.key_figures import with_figures_joined
from bot.rules.dungeon.keyed import KeyedRoom, clauses
from bot.rules.dungeon.plan import Link
from bot.rules.party.prizes import COINS

_FIELD = re.compile(r"(monsters?|creatures?|encounter|treasure|loot|traps?|exits?|doors): ?", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"(?<=[\w)]) (?=(?:Treasure|Traps?|Exits?|Monsters?|Encounter): )")
_EMPTY = re.compile(
    r"(?:(?:this|the) room is |it is |an )?(?:empty(?: room)?|nothing(?: here)?)\W*", re.IGNORECASE
)
_VALUABLES = r"\b(?:gems|jewell?e?ry|(?:potion|scroll|wand)s? of)\b"
_MAGIC_ARMS = r"(?:sword|dagger|axe|shield|mail) \+[1-5]"
_NO_TREASURE = re.compile(
    r"\b(?:no|none|costs?|toll|fee|bribe\w*|rewards?|offers?|pays?|demands?|sells?|fake|worthless)\b",
    re.IGNORECASE,
)
_STATS_IN_BRACKETS = r"\((?:[^()]{0,40}\b(?:hd|ac):? ?-?[0-9]|hp:? [0-9]|[0-9, ]+hp\b)"
_NO_ABBREVIATION = r"(?<!\b[MD]r|\bSt)"
_SIZE = r"\([0-9]+'? ?[x×] ?[0-9]"
_LONGEST_NAME = 5  # words

ASIDE = "[!] "  # starts a line that the key sets apart as a secret

_MARK = r"(?:>|(?:read[- ]aloud|boxed text):) ?"
_CALLOUT = r"\[![^\]]{0,40}\][+-]? ?|:::+ ?\w*"
_MARKS = re.compile(rf"^(?:{_MARK}|{_CALLOUT})+", re.IGNORECASE)
_ALOUD = re.compile(rf"(?:{_MARK})+(.*)", re.IGNORECASE)
_FOR_THE_REFEREE = r"(?:gm|dm|referee|secret)(?:'?s)?(?: notes?| only)? ?(?::|$)"
_OPENS_A_CALLOUT = re.compile(rf"> ?(?:\[!|{_FOR_THE_REFEREE})", re.IGNORECASE)
_SPOILER = re.compile(r"\|\||>!")
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->", ":::": ":::"}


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
        for mark in re.findall("%%|<!--|-->|^:::", raw):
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


_TREASURE = re.compile(rf"[0-9] ?{COINS}|^(?:treasure|loot):|{_VALUABLES}|{_MAGIC_ARMS}", re.IGNORECASE)
_A_TRAP, _TRAPPED = r"traps?\b(?![ -]?door|: none)", r"trapped\b(?! in\b| inside| under)"
_TRAP = re.compile(rf"(?<!\bno )(?<!not )\b(?:{_A_TRAP}|{_TRAPPED})", re.IGNORECASE)
_SURE_MONSTER = re.compile(
    rf"^(?:monsters?|creatures?|encounter): (?!none)|{_STATS_IN_BRACKETS}", re.IGNORECASE
)

_NAME_ENDS = rf"[.:;] ?|$| - |, (?=[0-9])| (?={_SIZE})"
_NAME = re.compile(rf"(?P<name>[^\W\d][^\d.!?;:(]{{0,60}}?){_NO_ABBREVIATION}(?:{_NAME_ENDS})")


class RoomEntry(NamedTuple):
    """An entry's name, what it says to read aloud, and the clauses of the rest."""

    label: str
    name: str
    aloud: str
    clauses: tuple[str, ...]
    asides: frozenset[str]  # those of them that are set apart as secrets


def read_entry(label: str, lines: list[str]) -> RoomEntry:
    """Sort one entry's lines into its name, its words to read aloud and its clauses."""
    aloud = " ".join(filter(None, map(aloud_in, lines)))
    name, lines = "", [line for line in lines if line and aloud_in(line) is None]
    if lines and (found := _NAME.match(lines[0])) and _is_name(found, label):
        name, lines[0] = found["name"].strip(), lines[0][found.end() :]
    said = with_figures_joined(
        (each, line.startswith(ASIDE))
        for line in lines
        for part in _NEXT_FIELD.split(line.removeprefix(ASIDE))
        for each in clauses(part)
    )
    asides = frozenset(clause for clause, is_aside in said if is_aside)
    return RoomEntry(label, name, aloud, tuple(clause for clause, _ in said), asides)


def read_room(
    entry: RoomEntry, labels: Collection[str], labels_by_name: Mapping[str, str]
) -> tuple[KeyedRoom, list[Link]]:
    """Sort an entry's clauses into monsters, treasure, traps and notes, and give its ways out."""
    room = KeyedRoom(entry.label, entry.name, entry.aloud, monsters=entry.clauses, asides=entry.asides)
    links: list[Link] = []
    note, treasure, traps = [], [], []
    for clause in entry.clauses:
        labelled = with_labels(clause, labels_by_name)
        ways = [way for way in links_in(labelled, room.label) if way.start != way.end]
        links += (replace(way, door="secret") for way in ways) if clause in entry.asides else ways
        room.stairs = tuple(dict.fromkeys([*room.stairs, *stairs_in(labelled)]))
        is_followed = ways and all(way.start in labels and way.end in labels for way in ways)
        if _EMPTY.fullmatch(clause):
            room.says_empty = True
        elif _is_treasure(clause) and not ways:
            treasure.append(clause)
        elif _TRAP.search(clause) and not ways:
            traps.append(clause)
        elif not (is_followed and is_only_exits(labelled)):
            note.append(clause)
            treasure += filter(_is_treasure, clause.split(", ") if ways else ())
    # A name may be all that is said of a monster: "5. Ogre. 200 gp."
    if room.name and (not note or re.match(r"(?i)an? |.*s$", room.name)):
        room.monsters = (room.name, *room.monsters)
    room.sure_monsters = tuple(filter(_SURE_MONSTER.search, room.monsters))
    traps += filter(_TRAP.search, treasure)
    room.note = " ".join(note)
    room.treasure, room.trap = (" ".join(_FIELD.sub("", each) for each in some) for some in (treasure, traps))
    return room, links


def _is_treasure(words: str) -> bool:
    return bool(_TREASURE.search(words)) and not _NO_TREASURE.search(words)


def _is_name(found: re.Match[str], label: str) -> bool:
    words = found["name"]
    says_more = _EMPTY.fullmatch(words) or _TRAP.search(words) or _FIELD.match(found[0]) or stairs_in(words)
    return len(words.split()) <= _LONGEST_NAME and not says_more and not links_in(words, label)
