"""What the page is told. Ids are text, since JavaScript would round them."""

from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from msgspec import Struct

from bot.practice.causes import Cause
from bot.practice.conversation import Post, PostedFile
from bot.practice.markup import ChatMarkdown
from bot.practice.sitting import Sitting, Viewer
from bot.practice.tour import SUGGESTED, WELCOME

# The only files that are shown in the page. Any other, an SVG too, might hold a script.
_PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp"}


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
        _, people, channels = self._sitting.server
        return {
            "people": [{"id": str(each.id), "name": each.name} for each in people],
            "channels": [
                {"id": str(each.id), "name": each.name, "is_thread": each.is_thread} for each in channels
            ],
            "welcome": WELCOME,
            "steps": SUGGESTED,
        }

    def messages(self, viewer: Viewer) -> list[ShownMessage]:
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
    return _PICTURE_TYPES.get(PurePosixPath(file.name).suffix.lower())
