"""A page of text or Markdown: which parts are tables, which are monsters, and which are only prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.formats.tables import headings
from bot.formats.tables.markup import markdown
from bot.formats.tables.monsters.stat_blocks import find_monsters
from bot.formats.tables.readers.lists import TITLE
from bot.formats.tables.readers.text import ITEM, is_sentences, read_plain_text, read_rows
from bot.formats.tables.rolled.spans import is_span
from bot.formats.tables.sheet import NO_LINE, Sheet, check_count, clean, tidy_lines
from bot.rules import limits

_HEADING, _FENCE, _BLOCK_ID, _CALLOUT = "#{1,6} ", "```", r"\^\w", r"> ?(?:\||\[!)"
_MARKDOWN = re.compile(
    rf"^(?:{_HEADING}|{_FENCE}|{_BLOCK_ID}|{_CALLOUT}|{markdown.DIVIDER.pattern}$)|\A---\n", re.MULTILINE
)
# A sentence, or a term and its explanation.
_WORDY = re.compile(r"[.!?][)\"”']?$|^\W*\w[^:]{1,30}: \w+ \w+ \w")
_COMMENTARY = re.compile(
    r"^how\b|\b(?:about|usage|using|instructions?|notes?|contents|see also|credits?|licen[sc]e|sources?|"
    r"references|links|rules?|procedures?|steps|sequence|introduction|overview|to ?do|changelog)\b",
    re.IGNORECASE,
)
_ROLLED = re.compile(r"\b[0-9]*d(?:[0-9]+\b|%)|\b(?:random|table)\b", re.IGNORECASE)
_LISTED = re.compile(r"\b(?:omens|signs|sights|complications|mishaps|quirks|secrets)$", re.IGNORECASE)
_SAYS_ROLL = re.compile(r"^(?=.{0,200}$).*\broll\b.{0,20}d[0-9%]", re.IGNORECASE)  # in a line or two
# Obsidian makes up ids such as ^3f9a1c, and ^table would be every note's.
_NO_NAME = re.compile(r"(?=.*[0-9])[0-9a-z]{6}|table|list|roll")
_MUCH_PROSE = 300  # characters


class _Run(Struct):
    """Blocks that may be one table, and the words above them."""

    block: markdown.PageBlock
    heading: str
    caption: str

    @property
    def is_marked(self) -> bool:
        """Whether it is a grid, or has bullets or numbers. One row that starts `5 wolves` has none."""
        items = [found for text in self.block.texts if (found := ITEM.match(text))]
        return (
            self.block.kind == "grid" or len(items) > 1 or any(int(each["low"] or 1) == 1 for each in items)
        )


def read_page(text: str, suffix: str) -> list[Sheet]:
    """Read a page's monsters and tables, each as a sheet."""
    markdown.check_markup(text)
    is_markdown = suffix in ("md", "markdown") or _MARKDOWN.search(text)
    blocks = markdown.blocks_of(text) if is_markdown else _paragraphs(text)
    monsters, others = find_monsters(blocks)
    if not monsters and not is_markdown:
        return read_plain_text(text)
    runs, prose = _runs(others)
    check_count(runs)
    has_parts = sum(block.kind == "heading" for block in blocks) > 1
    is_divided = monsters or has_parts or any(run.is_marked for run in runs)
    if is_divided and (sheets := monsters + _sheets(runs, prose, has_monsters=bool(monsters))):
        return sheets
    # With nothing to set a table apart, the whole page is one list.
    rows = [row for block in blocks if block.kind != "yaml" for row in _as_typed(block)]
    return [replace(each, prose=each.prose or (has_parts and prose > 0)) for each in read_rows(rows)]


def _paragraphs(text: str) -> list[markdown.PageBlock]:
    runs = groupby(enumerate(text.split("\n"), 1), key=lambda line: bool(line[1].strip(" \t@*=~_")))
    return [
        markdown.PageBlock("text", [markdown.PageRow(n, [markdown.without_markup(line)]) for n, line in run])
        for filled, run in runs
        if filled
    ]


def _runs(blocks: Sequence[markdown.PageBlock]) -> tuple[list[_Run], int]:
    """What could be tables, and how many characters of prose lie between them."""
    runs: list[_Run] = []
    heading, caption, prose, is_open = "", "", 0, False
    header: list[markdown.PageRow] = []
    for block, after in pairwise([*blocks, markdown.PageBlock("heading", [])]):
        run, texts = _Run(replace(block, rows=[*header, *block.rows]), heading, caption), block.texts
        header = []
        if block.kind == "heading":
            heading, caption, is_open = clean(texts[0]), "", False
        elif runs and _carries_on(runs[-1].block, block):
            runs[-1].block.rows += block.rows[block.kind == "grid" :]
            runs[-1].block.block_id = block.block_id
        elif _is_header(texts, after):
            header = block.rows  # such as "d6 Result", standing apart from its rows
        elif not run.is_marked and (is_sentences(texts) or _is_caption(texts, after)):
            caption, prose, is_open = clean(texts[0]), prose + sum(map(len, texts)), False
        elif is_open and block.kind == "text" and not run.is_marked:
            runs[-1].block.rows += block.rows
        else:
            runs.append(run)
            caption, is_open = "", not run.is_marked
    return [run for run in runs if len(run.block.rows) > 1 or run.is_marked], prose


def _carries_on(above: markdown.PageBlock, block: markdown.PageBlock) -> bool:
    """Whether its numbers follow on from those above, as they may under a subheading or on a new page."""
    is_grid = block.kind == "grid"
    if above.kind != block.kind or above.block_id or (is_grid and above.rows[0].cells != block.rows[0].cells):
        return False
    if not is_grid and above.rows[-1].first[:1] == block.rows[0].first[:1] == "•":
        return block.rows[0].number - above.rows[-1].number == 2
    last = next(filter(None, (ITEM.match(row.first) for row in above.rows[:-5:-1])), None)
    first = next(filter(None, (ITEM.match(row.first) for row in block.rows[:2])), None)
    if not (last and first and last["low"] and first["low"]):
        return False
    return int(first["low"]) > int(last["high"] or last["low"])


def _is_caption(texts: Sequence[str], after: markdown.PageBlock) -> bool:
    is_above_table = _Run(after, "", "").is_marked or any(map(headings.is_roll_heading, after.texts[:1]))
    return len(texts) == 1 and is_above_table


def _is_header(texts: Sequence[str], after: markdown.PageBlock) -> bool:
    is_above_list = after.kind == "text" and ITEM.match(after.texts[0])
    return len(texts) < 3 and not ITEM.match(texts[0]) and bool(_ROLLED.match(texts[-1]) and is_above_list)


def _sheets(runs: Sequence[_Run], prose: int, *, has_monsters: bool) -> list[Sheet]:
    marked = {run.heading for run in runs if run.is_marked}
    # Beside a list or a grid, bare lines are only its introduction.
    runs = [run for run in runs if run.is_marked or run.heading not in marked]
    has_rolled = any(_has_numbers(run.block) for run in runs)
    under, has_grid = Counter(run.heading for run in runs), any(run.block.kind == "grid" for run in runs)
    sheets = []
    for run in runs:
        title, texts = _title(run, is_alone=under[run.heading] == 1, is_only=len(runs) == 1), run.block.texts
        is_crowded = has_monsters or prose > max(_MUCH_PROSE, sum(map(len, texts)) // 2)
        is_wordy = 2 * sum(bool(_WORDY.search(text)) for text in texts) > len(texts)
        if run.block.kind == "grid":
            read = [_grid(run.block.rows, title)]
            is_prose = (is_crowded or has_rolled) and any(len(line.cells) > 1 for line in read[0].lines)
        else:
            read = read_rows(run.block.rows, title)
            is_prose = is_crowded or (has_grid and is_wordy) or bool(_COMMENTARY.search(run.heading))
        is_prose = (is_prose or (bool(marked) and not run.is_marked)) and not _is_rolled(run, title)
        if not (is_prose and has_monsters and (is_wordy or len(texts) < 3 or not run.is_marked)):
            sheets += [_named(each, run, prose=is_prose and not each.dice) for each in read]
    return sheets


def _is_rolled(run: _Run, title: str) -> bool:
    is_titled = any(pattern.search(title) for pattern in (_ROLLED, TITLE, _LISTED))
    return is_titled or bool(run.block.block_id or _SAYS_ROLL.search(run.caption)) or _has_numbers(run.block)


def _grid(rows: Sequence[markdown.PageRow], title: str) -> Sheet:
    """The line over the divider is the header, unless a row or a title has been put there."""
    lines = tidy_lines((f"line {number}", cells) for number, cells in rows)
    top, below = (*lines, NO_LINE, NO_LINE)[:2]
    is_whole = len(top.filled) > 1 or all(len(line.cells) == 1 for line in lines)
    headed = is_whole and rows[0].number + 2 == rows[:2][-1].number and not is_span(top.cell(0))
    headed = headed and not (len(below.cells) > 1 and headings.is_roll_heading(below.cell(0)))
    return Sheet(form="a Markdown table", lines=lines, title=title, headed=headed)


def _title(run: _Run, *, is_alone: bool, is_only: bool) -> str:
    """Its heading, unless it shares that: then its caption, or else the heading of its results."""
    if is_alone and run.heading:
        return run.heading
    is_sentence = re.search(r"\w\.$", run.caption) or _SAYS_ROLL.search(run.caption)
    caption = "" if is_sentence else run.caption.strip(": ")
    header = run.block.rows[0].cells if run.block.kind == "grid" and not is_only else []
    column = next((cell for cell in header if cell and not headings.is_roll_heading(cell)), "")
    column = "" if headings.heading(column) in headings.RESULT else column
    return caption if 0 < len(caption) <= limits.NAME_LENGTH else clean(f"{run.heading} {column}")


def _has_numbers(block: markdown.PageBlock) -> bool:
    """Whether it has a column of rolls or of weights, or rows with ranges."""
    header = block.rows[0].cells if block.kind == "grid" else []
    known = headings.WEIGHT | headings.LOW | {"#", "no"}
    if any(
        headings.is_roll_heading(cell) or headings.heading(cell) in known for cell in header[:2] + header[-1:]
    ):
        return True
    numbers = [found for row in block.rows if (found := ITEM.match(row.first)) and found["low"]]
    if header:
        return bool(numbers) and (
            not header[0] or is_span(header[0]) or bool(headings.split_dice(header[0])[0])
        )
    return any(found["high"] for found in numbers) or bool(numbers and _ROLLED.match(block.texts[0]))


def _named(sheet: Sheet, run: _Run, *, prose: bool) -> Sheet:
    """Other notes call a table by its block id, so that is its name."""
    name = "" if _NO_NAME.fullmatch(run.block.block_id) else run.block.block_id.replace("-", " ")
    return replace(sheet, prose=prose, title=name or sheet.title, label=sheet.title if name else "")


def _as_typed(block: markdown.PageBlock) -> Iterator[markdown.PageRow]:
    mark = "# " if block.kind == "heading" else ""
    return (markdown.PageRow(number, [mark + " ".join(cells)]) for number, cells in block.rows)
