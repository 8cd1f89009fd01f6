"""Markdown as blocks of plain text, with Obsidian's links, block ids and dice. The parser loads on use."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec import Struct

from bot.rules import Refusal, limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

DIVIDER = re.compile(r"(?=[^|\n]*+\|)[ \t|:]*+-[ \t|:-]*+")

# The parser's time and memory grow with these.
_MOST_MARKS, _MOST_TOKENS = 100_000, 300_000
_MARKS = "*_[<`\\&"
_MARK = re.compile(f"[{re.escape(_MARKS)}]")
_FRONT_MATTER = re.compile(r"\s*+---\n(?=[\w\"' -]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_COMMENT = re.compile(r"<!--[^<>]*-->|%%[^%]*%%")
# The parser's time for quotations grows with the square of their number, and they mean nothing here.
_QUOTED = re.compile(r"^(?:>(?![=0-9]) ?)++", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
# Obsidian's ![[Note#part|shown]], and `dice: 2d[[Note#^id]]` or `dice: 1d6`
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|]{1,200}?)(?:\\?\|([^\[\]]{0,200}))?\]\]")
_ROLLER = re.compile(r"`dice(?:-mod|[-+])?: ?(?:([1-9])d?(?=\[\[))?([^`]{1,300})`")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9d(])")
_TAG = re.compile(
    r"</?(?:(a|b|i|u|em|strong|span|su[bp]|small|mark|font)|br|p|div|center|img|[ou]l|li|t[drh]|t[a-z]{4})\b",
    re.IGNORECASE,
)
_CALLOUT = re.compile(r"^\[![\w-]+\][-+]? ?")
# ^id on a line of its own, or in a grid's last cell
_BLOCK_ID = re.compile(r"(?:^|(?<=\|)) *+\^([A-Za-z0-9][\w-]{0,79}+)(?: ?\|){0,20}$")
_ANCHOR = re.compile(r"\]\(#|\[\[#[^^]")

_Kind = Literal["heading", "grid", "text", "yaml"]
_FENCES: dict[str, _Kind] = {"": "text", "text": "text", "csv": "text"}
_FENCES |= {"statblock": "yaml", "yaml": "yaml", "yml": "yaml"}


class PageRow(NamedTuple):
    """One line of a block. Only a grid's has more than one cell."""

    number: int
    cells: list[str]

    @property
    def first(self) -> str:
        """Its first cell."""
        return self.cells[0]


class PageBlock(Struct):
    """One heading, grid, paragraph, list or piece of YAML."""

    kind: _Kind
    rows: list[PageRow]
    block_id: str = ""
    rank: int = 0  # of a heading, from 1 for the highest

    @property
    def texts(self) -> list[str]:
        """Each of its lines, with any cells joined."""
        return [" ".join(cells) for _, cells in self.rows]


def check_markup(text: str) -> None:
    """Refuse a page with more marks than the parser can take in good time."""
    if sum(map(text.count, _MARKS)) > _MOST_MARKS:
        raise _too_much()


def blocks_of(text: str) -> list[PageBlock]:
    """The page in order, less its comments, its code and its table of contents."""
    blocks: list[PageBlock] = []
    if front := _FRONT_MATTER.match(text):
        blocks.append(PageBlock("yaml", _rows(front[1], 2)))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    page: dict[str, Any] = {}  # the parser keeps the page's link definitions here
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), _QUOTED.sub("", text))
    for block in _parsed(text, page):
        if block.kind == "text" and all(map(_ANCHOR.search, block.texts)):
            continue
        blocks.append(block)
        if block.kind == "yaml":
            continue
        rows, block.rows = block.rows, []
        for number, (line,) in rows:
            named = _BLOCK_ID.search(line)
            line = _CALLOUT.sub("", line[: named.start()] if named else line)
            if line.strip(" |"):
                cells = _cells(line) if block.kind == "grid" else [line]
                blocks[-1].rows.append(PageRow(number, [without_markup(cell, page) for cell in cells]))
            if named:
                next((each for each in reversed(blocks) if each.rows), block).block_id = named[1]
                blocks += [PageBlock(block.kind, [])] if blocks[-1].rows else []
    return [block for block in blocks if block.rows]


def without_markup(text: str, page: dict[str, Any] | None = None) -> str:
    """A line as it would be shown, with a roll on another table as `[its name]`."""
    if not _MARK.search(text) or len(text) > 2 * limits.NOTE_LENGTH:
        return text
    text = _TIMES.sub(r"\\*", _WIKILINK.sub(_linked, _ROLLER.sub(_rolled, text)))
    words = []
    for token in _parser().parseInline(text, page)[0].children or ():
        if token.type == "html_inline" and (tag := _TAG.match(token.content)):
            words.append("" if tag[1] else " ")
        elif token.type != "image":
            words.append(token.content)
    return "".join(words)


def _rolled(roller: re.Match[str]) -> str:
    if link := _WIKILINK.match(roller[2]):
        return ", ".join([f"[{_target(link)}]"] * int(roller[1] or 1))
    return roller[2].partition("|")[0].rstrip("\\ ")


def _linked(link: re.Match[str]) -> str:
    if link[1] and re.search(r"\.(?!md$)\w{3,4}$", link[2]):
        return ""  # a picture
    return link[3] or (f"[[{_target(link)}]]" if re.search(r"[#^]|[a-zA-Z]{2}/|\.md", link[2]) else link[0])


def _target(link: re.Match[str]) -> str:
    return re.split("[#^/]", link[2])[-1].removesuffix(".md")


def _cells(line: str) -> list[str]:
    whole = _WIKILINK.sub(lambda link: _BAR.sub(r"\\|", link[0]), _ROLLER.sub(_rolled, line))
    return [cell.strip() for cell in _BAR.split(whole.strip().removeprefix("|"))]


def _rows(text: str, first: int) -> list[PageRow]:
    return [PageRow(number, [line]) for number, line in enumerate(text.split("\n"), first) if line.strip()]


def _parsed(text: str, page: dict[str, Any]) -> Iterator[PageBlock]:
    """Each block with its lines as typed. A list within a list joins the item that holds it."""
    items: list[PageRow] = []
    depth, bullet, rank = 0, "", 0
    for token in _parser().parse(text, page):
        rows = _rows(token.content, token.map[0] + 1) if token.map else []
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
        elif token.type == "list_item_open":
            bullet = f"{token.info}{token.markup} "
        elif token.type == "heading_open":
            # A line of dashes also parts the rows of a list, or a description from its figures.
            is_heading = token.markup[0] == "#" or (token.map and token.map[1] - token.map[0] == 2)
            rank = int(token.tag[1]) if is_heading else 0
        elif token.type == "grid":
            yield PageBlock("grid", [row for row in rows if not DIVIDER.fullmatch(row.first)])
        elif token.type == "fence" and (kind := _FENCES.get(token.info.strip())):
            yield PageBlock(kind, [PageRow(number + 1, cells) for number, cells in rows])
        elif token.type == "inline" and rows:
            if depth:
                _add_item(items, rows, bullet, is_inner=depth > 1)
            else:
                rank = 0 if token.content.endswith(".") else rank
                yield PageBlock("heading" if rank else "text", rows, rank=rank)
            bullet, rank = "", 0
        if items and not depth:
            yield PageBlock("text", items)
            items = []


def _add_item(items: list[PageRow], rows: list[PageRow], bullet: str, *, is_inner: bool) -> None:
    (number, (first,)), *others = rows
    if is_inner and items and len(outer := items[-1].first) < limits.NOTE_LENGTH:
        items[-1].cells[0] = f"{outer}{'' if outer.rstrip('*').endswith((':', '.')) else ';'} {first}"
    else:
        items.append(PageRow(number, [bullet + first]))
    items += others


def _grid(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """The parser's own rule drops the cells past a header's last, and makes three tokens of every other."""
    if len(state.tokens) > _MOST_TOKENS:
        raise _too_much()

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    if start + 2 > end or "|" not in line(start) or not DIVIDER.fullmatch(line(start + 1)):
        return False
    if not silent:
        state.line = next((number for number in range(start, end) if "|" not in line(number)), end)
        token = state.push("grid", "table", 0)
        token.map, token.content = [start, state.line], "\n".join(map(line, range(start, state.line)))
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable(["blockquote", "code", "html_block"])
    parser.block.ruler.before("table", "grid", _grid, {"alt": ["paragraph", "reference"]})
    # A line's markup is read by itself, and only if it has any.
    parser.core.ruler.at("inline", _inline_if_asked)
    return parser


def _inline_if_asked(state: Any) -> None:  # noqa: ANN401
    for token in state.tokens if state.inlineMode else ():
        state.md.inline.parse(token.content, state.md, state.env, token.children)


def _too_much() -> Refusal:
    return Refusal("That has more Markdown in it than I can read at once. Split the file, or save it as CSV.")
