"""Discord's Markdown as HTML. Nothing in a message can become markup of its own."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_RULES = "autolink backticks blockquote emphasis escape fence heading link list strikethrough"
_SMALL_PRINT = "-# "
# What starts a list in CommonMark but not in Discord: "1)", "+", or a marker with nothing after it.
_ONLY_COMMONMARK_LIST = re.compile(r"[0-9]+\)|\+|([-*]|[0-9]+\.)$")
_TAG = re.compile(
    r"<(?:(?P<sigil>[@#])!?(?P<id>[0-9]{1,20})"
    r"|(?P<command>/[\w -]+):[0-9]{1,20}"
    r"|t:(?P<seconds>-?[0-9]{1,12})(?::(?P<style>[tTdDfFR]))?)>"
)
_TEXTS_REMEMBERED = 1_000


class ChatMarkdown:
    """Renders messages' text, given the names of the people and channels that they may mention."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        parser = MarkdownIt("zero").enable(_RULES.split())
        parser.block.ruler.at("paragraph", _line)
        parser.block.ruler.before("list", "not_a_list", _not_a_list)
        parser.inline.ruler.before("autolink", "tag", self._tag)
        self.html = lru_cache(_TEXTS_REMEMBERED)(parser.render)

    def _tag(self, state: StateInline, silent: bool) -> bool:
        """A mention of a person, a channel or a command, or a time, which the page words."""
        tag = _TAG.match(state.src, state.pos, state.posMax)
        if not tag:
            return False
        if tag["sigil"]:
            name = self._names.get(int(tag["id"]), "unknown")
            html = f'<span class="mention">{tag["sigil"]}{escape(name)}</span>'
        elif tag["command"]:
            html = f'<button type="button" class="mention">{escape(tag["command"])}</button>'
        else:
            html = f'<time data-seconds="{tag["seconds"]}" data-style="{tag["style"] or "f"}"></time>'
        if not silent:
            state.push("html_inline", "", 0).content = html
        state.pos = tag.end()
        return True


def _line(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Each line is a paragraph. In CommonMark it would join the list item or the quotation before it."""
    text = _text_of(state, line)
    # Not named a paragraph, whose tags a list would drop.
    opening = state.push("line_open", "p", 1)
    if text.startswith(_SMALL_PRINT):
        opening.attrJoin("class", "small")
    if line and state.isEmpty(line - 1):
        opening.attrJoin("class", "spaced")
    inline = state.push("inline", "", 0)
    inline.content, inline.children = text.removeprefix(_SMALL_PRINT), []
    state.push("line_close", "p", -1)
    state.line = line + 1
    return True


def _not_a_list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return bool(_ONLY_COMMONMARK_LIST.match(_text_of(state, line))) and _line(state, line, end, silent)


def _text_of(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
