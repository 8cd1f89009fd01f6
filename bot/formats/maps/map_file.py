"""What a map file says, whichever form it is in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from bot.rules import Coord, Direction, Refusal, fold, limits, read_coord
from bot.rules.atlas.ground import PLACES, TERRAIN_WORDS, Terrain

RIVER_WORDS = frozenset(["river", "rivers", "stream", "creek"])

_PLACE_WORDS = {place: place for place in PLACES} | {"thorp": "village", "hamlet": "village", "fort": "keep"}
_COLOURS = frozenset(
    ["black", "blue", "brown", "dust", "gray", "green", "grey", "red", "rock", "soil", "white", "yellow"]
) | {"dark", "light"}
_FILLER = frozenset(["a", "and", "large", "small", "the", "with", "apoc"])
# Text Mapper's own symbols and paths that mean nothing here.
_SYMBOLS = frozenset(
    ["arrow", "border", "canyon", "cave", "chaos", "cliff", "house", "law", "poisoned", "pyramid", "road"]
) | {"ruin", "trail", "zone"}
# Text Mapper draws a hex's words one over another, so "sand hill" is a hill. The first that is there wins.
_UPPERMOST: tuple[Terrain, ...] = ("mountain", "swamp", "hills", "woods", "water", "desert", "open")
_SYNONYMS = TERRAIN_WORDS | {"wooded": "woods", "forested": "woods", "fin": "hills"}
_SYNONYMS |= dict.fromkeys(["brushland", "tundra"], "open")
_WORD = re.compile(r"[^\s,;:/|+()]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_UNPADDED = re.compile(r"([0-9]{3})|([0-9]{3,4})\.0")


class HexEntry(Struct, kw_only=True):
    """One hex of a file."""

    line: int
    words: set[str] = set()  # those that were understood
    name: str = ""
    note: str = ""

    @property
    def terrain(self) -> Terrain | None:
        """The terrain that its words come to, or None if they name none."""
        named = {_SYNONYMS[word] for word in self.words if word in _SYNONYMS}
        top = next((terrain for terrain in _UPPERMOST if terrain in named), None)
        if top is None and "blue" in self.words and "green" not in self.words:
            return "water"
        if top is None and "coast" in self.words:
            return "open" if self.places else "water"  # Text Mapper draws it as shallows
        return "wooded hills" if top == "hills" and "woods" in named else top

    @property
    def river(self) -> bool:
        """Whether any of its words means a river."""
        return not self.words.isdisjoint(RIVER_WORDS)

    @property
    def places(self) -> list[str]:
        """The kinds of place that its words name, the chief one first."""
        named = {_PLACE_WORDS[word] for word in self.words if word in _PLACE_WORDS}
        return [place for place in PLACES if place in named]


class ExportedSettlement(Struct, frozen=True):
    """What our own export says of a settlement, where Text Mapper has no word for it."""

    kind: str
    count: int
    name: str


class MapFile(Struct):
    """A map file as it was read: its hexes and rivers, and what was not understood."""

    reading: str  # how the file was read, such as "Text Mapper"
    hexes: dict[Coord, HexEntry] = {}
    people: dict[Coord, ExportedSettlement] = {}
    crossings: list[tuple[Coord, Direction]] = []  # where its rivers leave one hex for the next
    pools: set[Coord] = set()  # hexes whose river crosses no side
    strange: dict[str, int] = {}  # each word that was not understood, and the first line that has it
    skipped: list[int] = []  # lines that were neither a hex nor a comment
    includes: bool = False
    symbols: set[str] = set()  # Text Mapper's own, that were left out
    options: list[str] = []  # those that were not followed
    even_raised: bool = False  # whether it says that its even columns sit higher
    shift: tuple[int, int] = (0, 0)  # the columns and rows added to every hex, so that none is negative

    def add(self, at: Coord, entry: HexEntry) -> HexEntry:
        """Keep an entry for a hex and give it back. If an earlier line has the hex, give that line's."""
        kept = self.hexes.setdefault(at, entry)
        if len(self.hexes) > limits.MAP_HEXES:
            raise Refusal(f"A campaign can have at most {limits.MAP_HEXES:,} hexes, and this file has more.")
        return kept

    def understand(self, text: str, line: int) -> set[str]:
        """The known words of a hex's description. The rest are noted."""
        known: set[str] = set()
        for word in _WORD.findall(text[: limits.LINE_LENGTH]):
            parts = _parts(word)
            understood = [part for part in parts if _is_known(part)]
            known.update(understood)
            if len(understood) < len(parts):
                self.leave_out(word, line)
        return known

    def leave_out(self, word: str, line: int) -> None:
        """Note a word that was not used, as one of Text Mapper's own symbols or else as strange."""
        parts = {part for part in _parts(word) if not _is_known(part)}
        if parts and parts <= _SYMBOLS:
            self.symbols |= parts
        else:
            self.strange.setdefault(word[: limits.NAME_LENGTH].lower(), line)


def is_colour(text: str) -> bool:
    """Whether the text is colour words and nothing else, such as "light green"."""
    words = fold(text).split()
    return bool(words) and _COLOURS.issuperset(words)


def is_terrain(text: str) -> bool:
    """Whether this names a terrain and has no word that is not understood."""
    return any(word in _SYNONYMS or word == "coast" for word in _parts(text)) and is_understood(text)


def is_understood(text: str) -> bool:
    """Whether every word of the text is one that a map file may use."""
    return all(map(_is_known, _parts(text)))


def read_hex_number(text: str) -> Coord:
    """A hex's number, even after a spreadsheet has made 0304 into 304."""
    found = _UNPADDED.fullmatch(text.strip())
    return read_coord((found[1] or found[2]).zfill(4) if found else text)


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Line {line:,}: {refusal.message}") from refusal


def _parts(text: str) -> list[str]:
    """The runs of letters in a text, folded."""
    return _LETTERS.findall(fold(text))


def _is_known(word: str) -> bool:
    return word == "coast" or any(
        word in words for words in (_SYNONYMS, _COLOURS, _PLACE_WORDS, RIVER_WORDS, _FILLER)
    )
