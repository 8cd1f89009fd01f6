"""The simulated server's messages, what caused each, and their copy on disk that outlives a restart.

SimCord's actors cannot put back an old message, so this is where the practice table uses its backend.
"""

import logging
import shutil
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import discord
import msgspec
import simcord
from discord import AppCommandOptionType as OptionType
from discord import InteractionType
from msgspec import Struct
from simcord.backend import serializers
from simcord.backend.models import Message

log = logging.getLogger(__name__)

_MESSAGES_KEPT = 300  # in each channel

_NESTING = (OptionType.subcommand.value, OptionType.subcommand_group.value)


class Cause(Struct, frozen=True):
    """An interaction in words, such as "used" and "/roll dice:2d6"."""

    user: int
    verb: str
    public: str  # what anyone who sees the reply is told
    private: str  # what its own user is told


def cause_of(interaction: Mapping[str, Any]) -> Cause:
    """Put an interaction's payload into words. Only its own user is told what was typed or picked."""
    user, data = int((interaction.get("member") or interaction)["user"]["id"]), interaction["data"]
    if interaction["type"] == InteractionType.modal_submit.value:
        return Cause(user, "sent", "a form", "a form")
    if interaction["type"] != InteractionType.component.value:
        return Cause(user, "used", *_command_lines(data))
    items = (item for row in interaction["message"]["components"] for item in row["components"])
    item = next(item for item in items if item.get("custom_id") == data["custom_id"])
    if "values" not in data:
        return Cause(user, "pressed", "a button", item.get("label") or "a button")
    chosen = (option["label"] for option in item.get("options", ()) if option["value"] in data["values"])
    return Cause(user, "chose", "from a menu", ", ".join(chosen))


def _command_lines(data: Mapping[str, Any]) -> tuple[str, str]:
    """A command's name, and the same with its options."""
    name, options = f"/{data['name']}", data.get("options", [])
    while options and options[0]["type"] in _NESTING:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    # People, channels and files are sent as ids.
    resolved = data.get("resolved", {})
    names = {
        key: f"{sigil}{each[field]}"
        for kind, sigil, field in (
            ("users", "@", "username"),
            ("channels", "#", "name"),
            ("attachments", "", "filename"),
        )
        for key, each in resolved.get(kind, {}).items()
    }
    typed = (f"{each['name']}:{names.get(each['value'], each['value'])}" for each in options)
    return name, " ".join([name, *typed])


class PostedFile(Struct, frozen=True):
    """A message's attachment."""

    id: int
    name: str
    size: int
    description: str | None


class Post(Struct, frozen=True):
    """A message, as it is shown and saved."""

    id: int
    channel: int
    author: int
    text: str
    flags: int
    edited: str | None
    components: list[dict[str, Any]]
    files: list[PostedFile]
    cause: Cause | None

    @property
    def is_private(self) -> bool:
        """Whether it is ephemeral, and so for one user alone."""
        return bool(self.flags & discord.MessageFlags.ephemeral.flag)

    @property
    def is_thinking(self) -> bool:
        """Whether it only holds the place of a deferred reply."""
        return bool(self.flags & discord.MessageFlags.loading.flag)

    @property
    def time(self) -> datetime:
        """When it was sent, which its id tells."""
        return discord.utils.snowflake_time(self.id)

    def is_visible_to(self, user: int) -> bool:
        """Whether a user may see it: it is public, or they caused it."""
        return not self.is_private or (self.cause is not None and self.cause.user == user)


class Conversation:
    """The latest messages of every channel, kept in a folder beside the database."""

    def __init__(self, env: simcord.Env, database: Path) -> None:
        self._env = env
        self._backend = env.backend
        self._folder = database.with_name(f"{database.name}-conversation")
        self._index = self._folder / "messages.json"
        self._causes: dict[int, Cause] = {}  # by interaction
        self._events_read = 0

    def posts(self, channel: int) -> list[Post]:
        """A channel's latest messages, oldest first, private ones included."""
        self._read_causes()
        messages = [each for each in self._backend.messages[channel].values() if not each.system_metadata]
        return [self._post(message) for message in messages[-_MESSAGES_KEPT:]]

    def pressable(self, post: Post) -> simcord.ResponseMessage:
        """A post in the form that SimCord's actors need to use its buttons and menus."""
        return simcord.ResponseMessage(self._env, self._backend.get_message(post.channel, post.id))

    def read_file(self, post: Post, file: PostedFile) -> bytes:
        """An attachment's bytes, or none if the simulated server has lost them."""
        attachments = self._backend.get_message(post.channel, post.id).attachments
        url = next(each["url"] for each in attachments if int(each["id"]) == file.id)
        return self._backend.cdn.get(url) or b""

    def save(self) -> None:
        """Write the latest messages and their files to disk, and drop older files. A failure is logged."""
        posts = [post for each in self._backend.messages for post in self.posts(each) if not post.is_thinking]
        files = {self._folder / f"{file.id}.file": (post, file) for post in posts for file in post.files}
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            for path, (post, file) in files.items():
                if not path.exists():
                    _write_whole(path, self.read_file(post, file))
            _write_whole(self._index, msgspec.json.encode(posts))
            for path in set(self._folder.glob("*.file")) - files.keys():
                path.unlink()
        except OSError as error:
            # The action is in the database, so it must not be reported as failed.
            log.warning("The conversation could not be saved: %s", error)

    def restore(self) -> None:
        """Put the saved messages back in their channels, without telling the bot."""
        if not self._index.exists():
            return
        try:
            posts = msgspec.json.decode(self._index.read_bytes(), type=list[Post])
        except (OSError, msgspec.DecodeError) as error:
            log.warning("The conversation could not be read, but the campaign is unharmed: %s", error)
            return
        for post in posts:
            self._backend.commit_message(self._message(post), broadcast=False)

    def clear(self) -> None:
        """Delete every message, from the server and from the disk."""
        for messages in self._backend.messages.values():
            messages.clear()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _read_causes(self) -> None:
        for _, event, payload in self._backend.transcript[self._events_read :]:
            if event == "INTERACTION_CREATE":
                self._causes[int(payload["id"])] = cause_of(payload)
        self._events_read = len(self._backend.transcript)

    def _post(self, message: Message) -> Post:
        interaction = message.interaction_metadata
        return Post(
            id=message.id,
            channel=message.channel_id,
            author=message.author_id,
            text=message.content,
            flags=message.flags,
            edited=message.edited_timestamp,
            components=message.components,
            files=[
                PostedFile(int(each["id"]), each["filename"], each["size"], each["description"])
                for each in message.attachments
            ],
            cause=self._causes[int(interaction["id"])] if interaction else None,
        )

    def _message(self, post: Post) -> Message:
        """A saved message under its old id, so that a page left open can still press its buttons."""
        interaction = None
        if post.cause:
            # The interaction is gone, and the message's own id stands in for its id.
            self._causes[post.id] = post.cause
            interaction = {
                "id": str(post.id),
                "type": InteractionType.application_command.value,
                "user": serializers.user_payload(self._backend.get_user(post.cause.user)),
                "authorizing_integration_owners": {},
            }
        store = self._backend.cdn.store_attachment
        return Message(
            id=post.id,
            channel_id=post.channel,
            author_id=post.author,
            content=post.text,
            timestamp=post.time.isoformat(),
            edited_timestamp=post.edited,
            flags=post.flags,
            components=post.components,
            attachments=[
                store(file.id, post.channel, file.name, path.read_bytes(), file.description)
                for file in post.files
                if (path := self._folder / f"{file.id}.file").exists()
            ],
            interaction_metadata=interaction,
        )


def _write_whole(path: Path, data: bytes) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)
