"""A dungeon as a file keys it, and the rooms that its words come to."""

import re
from collections import Counter
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import BESTIARY, Dice, Refusal, limits
from bot.rules.dungeon.keyed_monsters import DICE, monsters_in
from bot.rules.dungeon.keyed_traps import read_trap
from bot.rules.dungeon.plan import Climb, Plan
from bot.rules.dungeon.purchase import RoomGroup, roll_group
from bot.rules.dungeon.rooms import MOST_EXITS, Room, number_of
from bot.rules.party.prizes import COINS
from bot.rules.tables import Rulebook

_MOST_REMARKS, _MOST_PHRASES = 10, 60

_INNER = r"\((?:[^()]|\([^()]{0,40}+\)){0,100}+\)"
BRACKETED = rf"\((?:[^()]|{_INNER}){{0,400}}+\)"  # with room for a stat line
_ABBREVIATION_STOP = r"\.(?= [a-z])(?<=\b[a-z]{2}\.)"
_CLAUSE = re.compile(rf"(?:{BRACKETED}|[^.!?;]|[.!?;](?! )|{_ABBREVIATION_STOP})+[.!?;]?")

_ROLLED_COINS = re.compile(rf"\b({DICE})(?= ?{COINS})", re.IGNORECASE)
_ONLY_LISTS = re.compile(
    rf"{BRACKETED}|\b(?:monsters?|creatures?|encounter|there|here|is|are|and|with|plus|led|by)\b|\W",
    re.IGNORECASE,
)


class KeyedRoom(Struct):
    """What a file says of one room or passage."""

    label: str
    name: str = ""
    description: str = ""  # safe to read aloud
    note: str = ""  # for the referee alone
    monsters: tuple[str, ...] = ()  # phrases that may name creatures
    sure_monsters: tuple[str, ...] = ()  # those of them that the file itself calls monsters
    asides: frozenset[str] = frozenset()  # and those that it sets apart as secrets
    treasure: str = ""
    trap: str = ""
    stairs: tuple[Climb, ...] = ()  # of a key with no drawing
    says_empty: bool = False
    passage: bool = False


class DungeonKey(Struct):
    """One level, as a file gives it."""

    reading: str  # such as "a One Page Dungeon"
    title: str = ""
    story: str = ""
    level: int | None = None
    rooms: tuple[KeyedRoom, ...] = ()  # in key order, with passages last
    plan: Plan = Plan({}, ())
    wanderers: tuple[str, ...] = ()  # the rows of a table, such as "1-2. 3 orcs"
    remarks: tuple[str, ...] = ()  # on what was left out or guessed
    stat_blocks: tuple[tuple[str, dict[str, str]], ...] = ()  # the words that bring each on, and its fields


def one_line(text: str) -> str:
    """Text with single spaces and no line breaks."""
    return " ".join(text.replace("\0", " ").split())


def clauses(line: str) -> list[str]:
    """Sentences, cut again at semicolons, each with its stop."""
    return [clause.strip() for clause in _CLAUSE.findall(line) if re.search(r"\w", clause)]


def label_order(label: str) -> tuple[bool, int, int, str]:
    """Sorts labels as a key has them: by number, and then the lettered."""
    number = number_of(label)
    return number is None, number or 0, len(label), label


def check_room_count(count: int) -> None:
    """Refuse a level with too many rooms."""
    if count > limits.ROOMS_A_CALL:
        raise Refusal(
            f"A level can have at most {limits.ROOMS_A_CALL} rooms and passages, and this has more."
        )


def finished(key: DungeonKey) -> DungeonKey:
    """The key within every limit, with a remark on each thing that was cut to fit."""
    for label, exits in Counter(end for link in key.plan.links for end in (link.start, link.end)).items():
        limits.within(exits, 0, MOST_EXITS, f"The exits of room {label}")
    remarks = list(key.remarks)

    def cut(text: str, what: str, limit: int = limits.NOTE_LENGTH) -> str:
        text = text.replace("\0", " ").strip()
        if len(text) <= limit:
            return text
        remarks.append(f"{what} is cut to {limit:,} characters.")
        return text[: limit - 1] + "…"

    for room in key.rooms:
        for field in ("description", "note", "treasure", "trap"):
            setattr(room, field, cut(getattr(room, field), f"The {field} of {room.label}"))
    # A dungeon's levels come in files of their own, which must all give it the same name.
    named = (
        part.strip(" ,:.-") for part in re.split(rf"(?i)\(?\blevel:? [0-9]+\b\)?| 0{key.level}$", key.title)
    )
    key.title = cut(one_line(next(filter(None, named), "")), "The title", limits.NAME_LENGTH)
    key.story = cut(key.story, "The story")
    key.wanderers = tuple(cut(line, "A wandering monster") for line in key.wanderers)
    if key.level is not None and not 1 <= key.level <= limits.DUNGEON_LEVEL:
        remarks.append(f"There can be no level {key.level}, so that number is left out.")
        key.level = None
    remarks = list(dict.fromkeys(remarks))
    if len(remarks) > _MOST_REMARKS:
        remarks[_MOST_REMARKS:] = [f"There are {len(remarks) - _MOST_REMARKS:,} more such remarks."]
    return replace(key, remarks=tuple(remarks))


def room_from_key(room: Room, keyed: KeyedRoom, book: Rulebook, dice: Dice) -> Room:
    """A blank room, filled with what its key says."""
    groups: dict[str, RoomGroup] = {}
    strangers, hidden, spent = [], [], set()
    name, note = keyed.name, keyed.note
    for phrase in keyed.monsters[:_MOST_PHRASES]:
        is_sure = phrase in keyed.sure_monsters
        found = list(monsters_in(phrase[: limits.NOTE_LENGTH], book[BESTIARY], dice, is_sure))
        for words, creature, count in found:
            if creature and count and creature.name not in groups:
                groups[creature.name] = roll_group(creature, count, book, dice)
                if not _is_in_sight(keyed, phrase, [each for each, _, _ in found]):
                    hidden.append(creature.name)
            elif not (creature and count):
                strangers.append(words)
            else:
                continue
            if words == phrase.rstrip(".;"):
                spent.add(phrase)
            if phrase == name:  # players may be told a room's name
                name, note = "", note if phrase in spent else f"{name}. {note}"
    if not spent.isdisjoint(said := clauses(note)):
        note = " ".join(clause for clause in said if clause not in spent)
    has_contents = bool(groups or strangers or keyed.treasure)
    return replace(
        room,
        name=name,
        description=keyed.description,
        note=note.strip()[: limits.NOTE_LENGTH],
        groups=tuple(groups.values()),
        hidden=tuple(hidden),
        feature=", ".join(dict.fromkeys(strangers))[: limits.NOTE_LENGTH],
        strangers=bool(strangers),
        prize=_with_coins_rolled(keyed.treasure, dice)[: limits.NOTE_LENGTH],
        trap=read_trap(keyed.trap),
        authored=has_contents,
        unstocked=not (has_contents or keyed.trap or keyed.says_empty or keyed.passage),
    )


def _is_in_sight(keyed: KeyedRoom, phrase: str, monsters: list[str]) -> bool:
    """Whether Reveal may name a phrase's monsters. Text to read aloud leaves room only for a bare list."""
    rest = phrase
    for words in monsters:
        rest = rest.replace(words, "", 1)
    return phrase not in keyed.asides and not (keyed.description and _ONLY_LISTS.sub("", rest))


def _with_coins_rolled(treasure: str, dice: Dice) -> str:
    """Treasure with its dice rolled, so that a haul can count it."""

    def rolled(found: re.Match[str]) -> str:
        with suppress(Refusal):
            return str(max(0, dice.roll(found[1])))
        return found[0]

    return _ROLLED_COINS.sub(rolled, treasure).rstrip(".;")
