"""What the page is told. Ids are text, since JavaScript would round them.

Discord's Markdown is given as HTML, and nothing in a message can become markup of its own.
"""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from html import escape
from pathlib import PurePosixPath
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from msgspec import Struct

from bot.practice.conversation import Cause, Post, PostedFile
from bot.practice.sitting import Sitting, Viewer

# The only files that are shown in the page. Any other, an SVG too, might hold a script.
_PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp"}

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
    """Make each line a paragraph. In CommonMark it would join the list item or the quotation before it."""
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


class ShownFile(Struct, frozen=True):
    """An attachment, and where the page can get it."""

    name: str
    size: int
    description: str | None
    url: str
    is_picture: bool


class ShownCause(Struct, frozen=True):
    """The line over a reply, such as "Cleo used /roll"."""

    who: str
    verb: str
    what: str


class ShownMessage(Struct, frozen=True):
    """A message as one person may see it."""

    id: str
    author: str
    time: datetime
    html: str
    cause: ShownCause | None
    is_private: bool
    is_thinking: bool
    edited: str | None
    components: list[dict[str, Any]]
    files: list[ShownFile]


class Presenter:
    """Words a sitting for the page, one viewer at a time."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        env, people, channels = sitting.server
        self._names = {
            env.backend.bot_user.id: env.backend.bot_user.name,
            **{each.id: each.name for each in people},
            **{each.id: each.name or "" for each in channels},
        }
        self._markdown = ChatMarkdown(self._names)

    def table(self) -> dict[str, object]:
        """What the page needs at its start: the people, the channels and the guide."""
        _, people, channels = self._sitting.server
        return {
            "people": [{"id": str(each.id), "name": each.name} for each in people],
            "channels": [
                {"id": str(each.id), "name": each.name, "is_thread": each.is_thread} for each in channels
            ],
            "guide": self._sitting.guide,
        }

    def channel(self, channel: str) -> dict[str, object]:
        """What the page asks for again and again: the guide, and a channel's messages for each person."""
        people = (str(each.id) for each in self._sitting.server.people)
        messages = {each: self.messages(self._sitting.viewer(each, channel)) for each in people}
        return {"guide": self._sitting.guide, "messages": messages}

    def messages(self, viewer: Viewer) -> list[ShownMessage]:
        """The messages that a viewer may see in their channel, oldest first."""
        return [self._message(post, viewer.person.id) for post in self._sitting.seen_by(viewer)]

    def _message(self, post: Post, user: int) -> ShownMessage:
        folder = f"/api/{user}/{post.channel}/messages/{post.id}/files"
        return ShownMessage(
            id=str(post.id),
            author=self._names.get(post.author, "Someone"),
            time=post.time,
            html=self._markdown.html(post.text),
            cause=self._cause(post.cause, user) if post.cause else None,
            is_private=post.is_private,
            is_thinking=post.is_thinking,
            edited=post.edited,
            components=post.components,
            files=[
                ShownFile(
                    file.name, file.size, file.description, f"{folder}/{file.id}", bool(picture_type(file))
                )
                for file in post.files
            ],
        )

    def _cause(self, cause: Cause, user: int) -> ShownCause:
        what = cause.private if cause.user == user else cause.public
        return ShownCause(self._names.get(cause.user, "Someone"), cause.verb, what)


def picture_type(file: PostedFile) -> str | None:
    """A file's media type, if it is a picture that is safe to show in the page."""
    return _PICTURE_TYPES.get(PurePosixPath(file.name).suffix.lower())
