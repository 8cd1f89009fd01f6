"""The ways out that a key gives in words: `Locked door north to 2`, `Exits: 3, 4`, `Stairs down`."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.dungeon.plan import OPPOSITE, STEPS, Climb, Door, Link, Opening
from bot.rules.names import without_article

LABEL = r"(?-i:[A-Z])?[0-9]{1,6}[a-z]?"

_OPENINGS: dict[str, Opening] = {
    **dict.fromkeys(["door", "doorway", "trapdoor", "gate", "hatch", "exit"], "door"),
    **dict.fromkeys(["passage", "passageway", "corridor", "tunnel", "hallway", "opening"], "passage"),
    **dict.fromkeys(["arch", "archway"], "passage"),
    **dict.fromkeys(["step", "stair", "staircase", "stairway", "ladder"], "steps"),
    "portcullis": "portcullis",
}
_NOUN = re.compile(rf"\b({'|'.join(_OPENINGS)})(?:e?s)?\b", re.IGNORECASE)
_HEADINGS = {word: heading for heading in STEPS for word in (heading, heading[0])}
_HEADING = re.compile(rf"(?<![\w'-])({'|'.join(_HEADINGS)})(?:ern)?(?![\w-])", re.IGNORECASE)

_TO = r"(?:\b(?:to|into)|->|→|\b(?:(?<=exits)|(?<=exit)|(?<=doors)):) ?"
_ROOM = r"(?:(?:rooms?|areas?) ?)?#?"
_UNIT = r"(?:f[eo]+t|ft|[gscep]p|hp|damage|turns?|rounds?|miles?)\b"
_NO_MEASURE = rf"(?![\w'%-]|[.,][0-9]{{3}}| ?{_UNIT})"
_NO_COUNT = r"(?! (?!and|or|are)[a-z])"  # as the 4 is in "door to 3 and 4 orcs"
_ANOTHER = rf"(?:,? (?:and|&|or) |, ?)(?:to )?{_ROOM}{LABEL}{_NO_MEASURE}{_NO_COUNT}"
_AFTERWORD = (
    r" ?\([^()]{1,60}\)|,? (?:is |are )?(?:(?:locked|secret|trapped)(?=[.,;]|$)|(?:hidden|concealed)\b)"
)
_TARGETS = re.compile(
    rf"{_TO}{_ROOM}(?P<labels>{LABEL}{_NO_MEASURE}(?:{_ANOTHER}){{0,30}})(?P<afterword>{_AFTERWORD})?",
    re.IGNORECASE,
)

_AFTER_TO = r"(?<=\b[Tt]o )|(?<=\b[Ii]nto )"
_IN_A_LIST = r"(?:(?<=[:,] )|(?<=\band ))(?=the |[A-Z])"
_NAME_ENDS = r"$| ?[.,;:!?()]| (?:and|or|is|are|to|into|in|on|at|by|behind|with) "
_ROOM_NAME = re.compile(rf"(?:{_AFTER_TO}|{_IN_A_LIST})[^\W\d][^\d.,;:!?()]{{0,60}}?(?={_NAME_ENDS})")

_PHRASE_BREAK = re.compile(r"[,:]|\b(?:an?|and|the|by|behind)\b")
_PLAIN_WORDS = re.compile(
    rf"\b(?:an?|the|and|is|are|to|into|leads?|leading|rooms?|areas?|locked|secret|up|down|{LABEL})\b",
    re.IGNORECASE,
)

_UP = "up|ascend|climb|rise"
_FLIGHT = r"(?<!\bno )\b(?:stair(?:s|case|way)?|ladder|steps(?=[^.]{0,20}level))"
_LEADING = r"(?: (?:that|which|here|leads?|leading|go|goes|going|spirals?|winds?|back))*"
_STAIRS = re.compile(
    rf"{_FLIGHT}{_LEADING} \(?(?:(?P<up>{_UP}|to the surface)|down|descend)(?:s|ing|wards?)?\b", re.IGNORECASE
)


def tidy_label(typed: str) -> str:
    """A room's label as it is kept: `02A` is `2a`."""
    return re.sub(r"^0+(?=[0-9])", "", typed[:1] + typed[1:].lower())


def with_labels(clause: str, labels_by_name: Mapping[str, str]) -> str:
    """`Door to the Crypt` as `Door to 4`. The names are folded, and have no article."""
    return _ROOM_NAME.sub(lambda name: labels_by_name.get(without_article(name[0]), name[0]), clause)


def links_in(clause: str, label: str) -> list[Link]:
    """The ways from a room that one clause tells of."""
    links: list[Link] = []
    start, noun, manner = 0, "", ""
    for found in _TARGETS.finditer(clause):
        lead, start = clause[start : found.start()].lower(), found.end()
        if re.search(r"\b(?:keys?|no)\b", lead):  # it speaks of a door elsewhere, or of none
            continue
        if nouns := list(_NOUN.finditer(lead)):
            before = _PHRASE_BREAK.split(lead[: nouns[-1].start()])[-1]
            noun, manner = nouns[-1][1], " ".join(before.split()[-3:])
            said = f"{manner} {lead[nouns[-1].end() :]}"
            lead = f"{said} {lead}"  # the nearest heading first
        elif (noun or _HEADING.search(lead)) and is_only_exits(lead):
            said = f"{manner} {lead}"
        else:
            continue
        afterword = (found["afterword"] or "").lower()
        ends = [tidy_label(end) for end in re.findall(rf"\b{LABEL}", found["labels"], re.IGNORECASE)]
        way = _way(label, noun or "door", f"{said} {afterword}")
        if len(ends) == 1 and (heading := _HEADING.search(f"{lead} {afterword}")):
            way = replace(way, heading=_HEADINGS[heading[1]])
        ways = [replace(way, end=end) for end in ends]
        climbs = way.opening == "steps" and re.search(rf"\b(?:{_UP})", said)
        links += map(_turned, ways) if climbs else ways
    return links


def stairs_in(clause: str) -> list[Climb]:
    """Those that leave the level, and so lead to no room."""
    flights = (each for each in _STAIRS.finditer(clause) if not _TARGETS.match(clause, each.end() + 1))
    return ["up" if flight["up"] else "down" for flight in flights]


def is_only_exits(words: str) -> bool:
    """Whether some words say nothing but where the exits are."""
    return not re.search(r"\w", _PLAIN_WORDS.sub("", _HEADING.sub("", _NOUN.sub("", words))))


def one_link(first: Link, second: Link) -> Link:
    """One way that is told twice, as it often is from each of its ends."""
    order = ("open", "locked", "secret")
    chief, other = sorted((first, second), key=lambda link: (-order.index(link.door), link.opening == "door"))
    plain_from_end = chief.door == "secret" and other.door != "secret" and other.start == chief.end
    heading = chief.heading or (other if other.start == chief.start else _turned(other)).heading
    trap, locked = chief.trap or other.trap, chief.locked or other.locked
    return replace(chief, plain_from_end=plain_from_end, heading=heading, trap=trap, locked=locked)


def _way(start: str, noun: str, said: str) -> Link:
    is_locked = re.search(r"(?<!not )\b(?:locked|padlocked|barred|bolted)\b", said)
    door: Door = "secret" if re.search("secret|hidden|concealed", said) else "locked" if is_locked else "open"
    trap = f"Trapped {noun}" if re.search(r"(?<!not )\btrapped\b", said) else ""
    trap += f" ({hurts[0]})" if trap and (hurts := re.search(r"[^(]*\b[0-9]*d[0-9][^)]*(?=\))", said)) else ""
    opening = "door" if _OPENINGS[noun] == "passage" and door != "open" else _OPENINGS[noun]
    return Link(start, "", None, opening, door, trap=trap, locked=bool(is_locked))


def _turned(link: Link) -> Link:
    return replace(link, start=link.end, end=link.start, heading=link.heading and OPPOSITE[link.heading])
