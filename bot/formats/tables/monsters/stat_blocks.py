"""Finds the stat blocks on a page: on one line, a label to a line, in a grid, or as YAML."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.formats.tables.markup.json_yaml import BrokenYaml, load_yaml
from bot.formats.tables.markup.markdown import PageBlock, PageRow
from bot.formats.tables.monsters import labels, stat_lines
from bot.formats.tables.monsters.cells import is_nothing
from bot.formats.tables.monsters.records import find_records
from bot.formats.tables.sheet import MOST_LINES, Sheet
from bot.rules import fold, limits

_HAS_STATS = re.compile(r"\b(?:a?ac|hd|armou?r[ _]?class|hit[ _]?dice)(?![a-z])", re.IGNORECASE)
# "Keen senses: Never surprised.", or Shadowdark's "Keen Senses. Never surprised."
_BEFORE_COLON = r"([A-Z][\w'’/-]*+(?: [\w'’/&()-]++){0,4}): (?=\S)"
_BEFORE_STOP = r"((?:[A-Z(][\w'’)-]*+ ?){1,4})\. (?=[A-Z0-9+])"
_TRAIT = re.compile(f"{_BEFORE_COLON}|{_BEFORE_STOP}")
_OF_THE_PAGE = re.compile("(?:author|source|by|note|credit|licen[cs]e|tag|date|version)s?$", re.IGNORECASE)
# A table's row: "3. ", "4-6 " or "2,".
_NUMBERED = re.compile(r"(?:[-*] )?([0-9]{1,3})(?:[-–]([0-9]{1,3}))?(?:[.):]?\s|[,;])")
_BULLET = re.compile("[-*+•] ")
_MOST_TRAITS, _LONGEST_FAMILY = 20, 4_000


class _Found(Struct):
    number: int
    named: str  # the words that name it, as typed
    stats: labels.Stats
    blocks: dict[int, int]  # those that it is in, each with the last of its lines there
    traits: list[str] = []
    family: str = ""  # traits that a heading above it gives to all beneath
    is_one_line: bool = False


def find_monsters(blocks: Sequence[PageBlock]) -> tuple[list[Sheet], list[PageBlock]]:
    """The page's monsters as one sheet, if it has any, and the blocks that are no part of them."""
    if not any(_HAS_STATS.search(text[: limits.LINE_LENGTH]) for block in blocks for text in block.texts):
        return [], [block for block in blocks if block.kind != "yaml"]
    scanner, records = _Scanner(), {}
    for place, block in enumerate(blocks):
        if block.kind == "yaml":
            with suppress(BrokenYaml):
                heading = scanner.heading or _first_heading(blocks[place : place + 2])
                for _, stats in find_records(load_yaml("\n".join(block.texts))):
                    if stats:
                        stats["name"] = stats["name"] or heading
                        records[fold(stats["name"])] = f"line {block.rows[0].number}", stats
                continue
        for line in stat_lines.lines_of(block, place):
            scanner.read(line)
    found = _without_rows(scanner.finish(), blocks, scanner.strays)
    monsters = list(records.values())
    for each in found:
        stats = {"name": stat_lines.tidy_monster_name(each.named)} | each.stats
        stats["special"] = "; ".join(filter(None, [stats.get("special"), *each.traits, each.family]))
        # A note may give its figures twice: for a plug-in, and for the eye.
        if twin := records.get(fold(stats["name"])):
            twin[1].update({field: value for field, value in stats.items() if not twin[1].get(field)})
        else:
            monsters.append((f"line {each.number}", stats))
    return labels.as_sheet(monsters, labels.STAT_BLOCKS), list(_left_over(blocks, found))


def monsters_down_the_side(sheet: Sheet) -> list[Sheet]:
    """A spreadsheet may hold stat blocks too, with their labels in its first column."""
    rows = [PageRow(int(line.where.rpartition(" ")[2]), list(line.cells)) for line in sheet.lines]
    return find_monsters([PageBlock("grid" if any(row.cells[1:] for row in rows) else "text", rows)])[0]


def _left_over(blocks: Sequence[PageBlock], found: Sequence[_Found]) -> Iterator[PageBlock]:
    used = {place: last for each in found for place, last in each.blocks.items()}
    for place, block in enumerate(blocks):
        rows = [row for row in block.rows if row.number > used.get(place, 0)]
        if block.kind == "text" and rows:
            yield replace(block, rows=rows)
        elif block.kind == "heading" or (block.kind == "grid" and place not in used):
            yield block


def _first_heading(blocks: Sequence[PageBlock]) -> str:
    return next((block.texts[0] for block in blocks if block.kind == "heading"), "")


class _Scanner:
    """Reads a page line by line. A monster's name comes before its figures, and its traits after them."""

    def __init__(self) -> None:
        self.heading = ""
        self.strays = Counter[int]()  # for each block, the short lines that named no monster
        self._lines_left = 2 * MOST_LINES
        self._found: list[_Found] = []
        self._open: _Found | None = None
        self._name: stat_lines.PageLine | None = None  # the likeliest, since the last figures
        self._families: dict[int, str] = {0: ""}  # the traits under each open heading, by its rank
        self._label = ""  # that stood alone, and waits for its value

    def read(self, line: stat_lines.PageLine) -> None:
        text, self._label = f"{self._label}{line.text}", ""
        opening, stats = labels.split_labels(text)
        self._lines_left -= 1
        if self._lines_left < 0 or len(self._found) > 2 * limits.TABLE_ROWS:
            raise labels.too_many_monsters()
        if line.rank:
            if not stat_lines.NOT_A_NAME.match(text) and not labels.is_label(text):
                self.heading, self._name, self._open = text, line, None
                self._families = {rank: each for rank, each in self._families.items() if rank < line.rank}
                self._families[line.rank] = ""
        elif labels.is_label(text):
            self._label = f"{text.rstrip(':')}: "
        elif stats and not opening and not _is_sentence(text, stats):
            self._add(line, stats)
        elif labels.is_monster(stats) and len(opening) <= 2 * limits.NAME_LENGTH and opening.count(",") < 3:
            self._add(line, stats, opening)
        elif trait := _TRAIT.match(text):
            self._add_trait(line, trait[1] or trait[2], text[trait.end() :])
        elif stat_lines.could_name(text):
            self.strays[line.block] += bool(self._found or self._name)
            self._name = line if not self._name or self._gives_way(self._name, line) else self._name

    def finish(self) -> list[_Found]:
        return [each for each in self._found if labels.is_monster(each.stats)]

    def _add_trait(self, line: stat_lines.PageLine, name: str, words: str) -> None:
        trait = f"{name}: {words}".replace(";", ",")
        if self._open and not self._name and not is_nothing(words) and len(self._open.traits) < _MOST_TRAITS:
            self._open.traits.append(trait)
            self._open.blocks[line.block] = line.number
        elif not (self._open or _OF_THE_PAGE.match(name)):
            rank = max(self._families)
            self._families[rank] = f"{self._families[rank]}; {trait}".removeprefix("; ")[:_LONGEST_FAMILY]

    @staticmethod
    def _gives_way(earlier: stat_lines.PageLine, line: stat_lines.PageLine) -> bool:
        """The first of a paragraph's short lines is the name, and a heading gives way only to a title."""
        is_title = line.text.istitle() or line.text.isupper()
        return earlier.block != line.block and (is_title or not earlier.rank)

    def _add(self, line: stat_lines.PageLine, stats: labels.Stats, opening: str = "") -> None:
        found, name = self._open, self._name
        if found is None or opening or _is_another(found.stats, stats, is_named=bool(name)):
            is_own = opening.strip(" (") and not (name and len(opening.split()) > 6)
            named = opening if is_own else name.text if name else ""
            found = self._open = _Found(line.number, named, {}, {}, is_one_line=bool(opening))
            found.family = "; ".join(filter(None, reversed(self._families.values())))[:_LONGEST_FAMILY]
            found.blocks |= {name.block: name.number} if name and not is_own else {}
            self._found.append(found)
        found.stats = {field: _bare(each, len(stats)) for field, each in stats.items()} | found.stats
        found.blocks[line.block] = line.number
        self._name = None


def _is_another(found: labels.Stats, stats: labels.Stats, *, is_named: bool) -> bool:
    """A figure given twice starts another monster. So does a name, unless it falls among one's figures."""
    if found.keys() & stats.keys() & {*labels.CORE, "name"}:
        return True
    return is_named and (
        bool(stats.keys() & labels.CORE) if labels.is_monster(found) else not found.keys() & labels.CORE
    )


def _bare(value: str, figures: int) -> str:
    """Less YAML's quotation marks, and any prose after the full stop that ends a line of figures."""
    value = re.split(r"\.(?: [A-Z]|$)", value)[0] if figures > 2 else value
    return value[1:-1] if re.fullmatch("\"[^\"]*\"|'[^']*'", value) else value


def _is_sentence(text: str, stats: labels.Stats) -> bool:
    """As `Undead: Makes no noise until it attacks.` is a trait, and no figure."""
    field, value = next(iter(stats.items()))
    is_words = value[:1].isalpha() and len(value.split()) > 1 and not re.search("^[^ ]* ?[(0-9]", value)
    return (
        len(stats) < 3
        and is_words
        and field != "special"
        and (text.endswith(".") or (field == "undead" and value.count(" ") > 1))
    )


def _without_rows(found: list[_Found], blocks: Sequence[PageBlock], strays: Counter[int]) -> list[_Found]:
    """Less those that are only rows of a table: numbered in turn, or a few among many others."""
    numbers = [start for block in blocks for text in block.texts if (start := _NUMBERED.match(text))]
    lows, highs = {int(each[1]) for each in numbers}, {int(each[2] or each[1]) for each in numbers}
    sharing = Counter(min(each.blocks) for each in found)
    described = {min(each.blocks) for each in found if each.traits}
    spaced = sum(count for place, count in strays.items() if len(blocks[place].rows) == 1)
    # Markdown lets every item of a list be numbered 1.
    are_all_ones = sum(each[0] == "1. " for each in numbers) > 1 and 2 not in lows
    lists = {place for place in sharing.keys() - described if all(map(_BULLET.match, blocks[place].texts))}

    def is_row(each: _Found) -> bool:
        if (number := _NUMBERED.match(f"{each.named} ")) and lows & {1, 2}:
            is_in_turn = int(number[1]) - 1 in highs or int(number[2] or number[1]) + 1 in lows
            return is_in_turn or (are_all_ones and number[0] == "1. ")
        place = min(each.blocks)
        rows, monsters = blocks[place].rows, sharing[place]
        others = len(rows) - monsters if place in lists else strays[place]
        is_rare = len(rows) > 4 * monsters and each.number != rows[0].number
        is_mixed = others >= max(2, monsters) or spaced >= max(2, len(found))
        return each.is_one_line and not each.traits and (is_rare or is_mixed)

    return [each for each in found if not is_row(each)]
