"""Gets one interaction's messages to Discord in time, in order, in pages, and to the right eyes."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord
from msgspec.structs import replace

from bot.chat.components import view_as_sent, view_for
from bot.chat.text import lines, plain, shortened
from bot.engine.replies import File, Message

_DEADLINE_SECONDS = 3.0
_DEFER_SECONDS = 1.0
_PROGRESS_SECONDS = 2.0
_RETRY_SECONDS = 1.0  # the library waits at least this long before it tries a request again
_PAUSES = (0.1, 0.5, 2.0, 5.0)  # seconds before each new try at a request whose connection dropped
_DESCRIPTION_LENGTH = 1_024
_ALREADY_ACKNOWLEDGED = 40060
_UPLOAD_FAULTS = {
    20009: "it took it for explicit content",
    40005: "it is too large for this server",
    50013: "I may not attach files in this channel",
    200000: "this server's AutoMod blocked it",
    400001: "uploads are limited in this server",
}
_REFUSED = "Discord refused my reply. Whatever was done stands, and `/log` has it."

_MESSAGE_LENGTH = 2_000
_PAGE_LENGTH = 1_700
_HEADING_LENGTH = 200


def pages(text: str) -> list[str]:
    """Pages that break between lines where they can. Each repeats a short first line as its heading."""
    if 2 * len(text) <= _MESSAGE_LENGTH or _length(text) <= _MESSAGE_LENGTH:
        return [text]
    heading, _, body = text.partition("\n")
    if _length(heading) > _HEADING_LENGTH:
        heading, body = "", text
    filled: list[list[str]] = [[]]
    used = 0
    for line in _short_lines(body):
        if used + _length(line) > _PAGE_LENGTH:
            filled.append([])
            used = 0
        filled[-1].append(line)
        used += _length(line) + 1
    return [
        "\n".join([heading, *page, f"-# Page {number} of {len(filled)}"]).lstrip()
        for number, page in enumerate(filled, 1)
    ]


def _short_lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        start = 0
        while _length(piece := line[start : start + _PAGE_LENGTH + 1]) > _PAGE_LENGTH:
            piece = piece[: _PAGE_LENGTH if piece.isascii() else _PAGE_LENGTH // 2]
            piece = piece[: piece.rfind(" ") + 1] or piece.rstrip("\\") or piece
            yield piece
            start += len(piece)
        yield piece


def _length(text: str) -> int:
    # Counted in UTF-16 units, the stricter of the ways in which Discord might count.
    return len(text.encode("utf-16-le", "replace")) // 2


log = logging.getLogger(__name__)

T = TypeVar("T")

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


class _Edits:
    """The edits of one message, which every press on it shares so that they land in order."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.landed = 0


_EDITS = WeakValueDictionary[int, _Edits]()  # by message


class Delivery:
    """Sends one interaction's messages, and defers if they are slow to come.

    Discord wants a first response within three seconds, and fixes its visibility for good.
    Work that is still going after one second may yet be refused, so it is deferred privately. If its
    answer turns out to be public, that is posted or rewrites its card, and the placeholder is removed.
    """

    def __init__(self, interaction: discord.Interaction[Any], *, from_menu: bool = False) -> None:
        self.acknowledged = self._has_sent = False
        self._interaction, self._from_menu = interaction, from_menu
        # In a direct message nobody else is looking, and an ephemeral reply would only vanish.
        self._can_hide = interaction.guild_id is not None
        self._edits = _EDITS.setdefault(interaction.message.id, _Edits()) if interaction.message else _Edits()
        self._edits_seen = self._edits.landed
        self._deadline = time.monotonic() + _DEADLINE_SECONDS
        self._progress = ""
        self._ready = asyncio.Event()
        self._waiting: asyncio.Task[None] | None = None
        self._placeholder: _Placeholder | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_SECONDS, self._start_waiting)

    @property
    def seconds_left(self) -> float | None:
        """The time until a first response is too late. None once there has been one."""
        return None if self.acknowledged else self._deadline - time.monotonic()

    def show_progress(self, text: str) -> None:
        """Say how far the work has got. Safe to call from any thread, as often as is convenient."""
        self._progress = text

    async def send(self, message: Message) -> None:
        """Send a message. If Discord will not take it, no placeholder is left thinking."""
        self._timer.cancel()
        self._ready.set()
        is_first, self._has_sent = not self._has_sent, True
        try:
            if is_first and self._replaces_source(message):
                await self._edit_source(_body(message), self._waiting)
                await self._remove_placeholder()
            else:
                await self._send(message)
        except DISCORD_FAULTS:
            if self._placeholder:
                with suppress(*DISCORD_FAULTS):
                    await self._placeholder.edit(content=_REFUSED)
            raise

    def _replaces_source(self, message: Message) -> bool:
        """Whether a message takes the place of the one that was pressed."""
        if (source := self._interaction.message) is None or message.reply.files:
            return False
        if message.private:
            return message.in_place and (source.flags.ephemeral or not self._can_hide)
        return message.refreshes and not source.flags.ephemeral

    async def _send(self, message: Message) -> None:
        if self._waiting:
            await self._waiting
        hidden = message.private and self._can_hide
        if self.acknowledged:
            await self._follow_up(message, hidden=hidden)
        elif self._from_menu or message.reply.files:  # an upload can outlast the deadline
            await (self._reset_menu() if self._from_menu else self._defer(hidden=hidden))
            await self._follow_up(message, hidden=hidden)
        else:
            send = self._interaction.response.send_message
            await self._acknowledge(partial(send, **_body(message), ephemeral=hidden, suppress_embeds=True))

    async def _follow_up(self, message: Message, *, hidden: bool) -> None:
        """Send a message after the first response, and its text alone if its files are refused."""
        try:
            await self._post(message, hidden=hidden)
        except DISCORD_FAULTS as error:
            if not message.reply.files:
                raise
            text = lines(message.reply.text, _why_no_file(error))
            await self._post(
                replace(message, reply=replace(message.reply, text=text, files=())), hidden=hidden
            )

    async def _post(self, message: Message, *, hidden: bool) -> None:
        placeholder, body = self._placeholder, _body(message)

        def files() -> list[discord.File]:  # each try uses them up
            return [_as_file(each) for each in message.reply.files]

        if placeholder and placeholder.hidden == hidden:
            await _persist(lambda: placeholder.edit(**body, attachments=files()))
        else:
            if placeholder:  # until it is filled, a follow-up would fill it and be private too
                await _persist(partial(placeholder.edit, content="Done."))
            send = self._interaction.followup.send
            await _persist(lambda: send(**body, files=files(), ephemeral=hidden, suppress_embeds=True))
            await self._remove_placeholder()
        self._placeholder = None

    async def _remove_placeholder(self) -> None:
        if placeholder := self._placeholder:
            self._placeholder = None
            with suppress(*DISCORD_FAULTS):
                await placeholder.delete()

    async def _edit_source(self, body: dict[str, Any], deferring: asyncio.Task[None] | None = None) -> None:
        """Rewrite the message that was pressed, once every earlier edit of it has landed."""
        interaction, edits = self._interaction, self._edits
        if edits.turn.locked() and not deferring:
            # Not awaited yet, so that this edit has its place in the line first.
            deferring = asyncio.create_task(self._acknowledge(interaction.response.defer))
        async with edits.turn:
            if deferring:
                await deferring
            if self.acknowledged:
                await _persist(partial(interaction.edit_original_response, **body))
            else:
                await self._acknowledge(partial(interaction.response.edit_message, **body))
            edits.landed += 1

    async def _reset_menu(self) -> None:
        """Edit a menu's message, since until then the client will not send the same choice again."""
        source = self._interaction.message
        assert source
        if self._edits.turn.locked() or self._edits.landed != self._edits_seen:
            # Another edit resets it, and this one would put the old buttons back.
            await self._acknowledge(self._interaction.response.defer)
        else:
            await self._edit_source({"view": view_as_sent(source)})

    async def _acknowledge(self, respond: Callable[[], Awaitable[object]]) -> None:
        started, tries = time.monotonic(), 0

        def counted() -> Awaitable[object]:
            nonlocal tries
            tries += 1
            return respond()

        try:
            await _persist(counted)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            # If it was tried again, here or by the library, the earlier try had arrived after all.
            if tries == 1 and time.monotonic() - started < _RETRY_SECONDS:
                log.error("Another copy of the bot answered first. Stop one of the two that use this token")
                raise
        self.acknowledged = True

    async def _defer(self, *, hidden: bool) -> None:
        interaction = self._interaction
        await self._acknowledge(partial(interaction.response.defer, ephemeral=hidden, thinking=True))
        self._placeholder = _Placeholder(
            interaction.edit_original_response, interaction.delete_original_response, hidden
        )

    def _start_waiting(self) -> None:
        self._waiting = asyncio.create_task(self._wait())

    async def _wait(self) -> None:
        # If Discord refuses these it will refuse the answer too, and that is where a failure is handled.
        with suppress(*DISCORD_FAULTS):
            if self._interaction.message:  # deferred as an edit, so that the answer can still be one
                await (
                    self._reset_menu()
                    if self._from_menu
                    else self._acknowledge(self._interaction.response.defer)
                )
                note = await self._interaction.followup.send("Working…", ephemeral=self._can_hide, wait=True)
                self._placeholder = _Placeholder(note.edit, note.delete, self._can_hide)
            else:
                await self._defer(hidden=self._can_hide)
            shown = ""
            while self._placeholder and not self._ready.is_set():
                if self._progress != shown:
                    shown = self._progress
                    await self._placeholder.edit(content=f"{plain(shown)}…")
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._ready.wait(), _PROGRESS_SECONDS)


class _Placeholder(NamedTuple):
    """A message that stands where the answer will be."""

    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[object]]
    hidden: bool


async def _persist(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and make it again if its connection drops. The library does so only on some systems."""
    for pause in _PAUSES:
        try:
            return await request()
        except (aiohttp.ClientError, OSError):
            await asyncio.sleep(pause)
    return await request()


def _body(message: Message) -> dict[str, Any]:
    texts = pages(message.reply.text)
    page = min(message.page, len(texts) - 1)
    body = {"content": texts[page], "view": view_for(message, page, len(texts))}
    if not message.pings:
        return body
    users = [discord.Object(each) for each in message.pings]
    return body | {"allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users)}


def _why_no_file(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return "The file could not be sent: the connection to Discord dropped."
    return (
        f"Discord refused the file: {_UPLOAD_FAULTS.get(error.code, f'error {error.code or error.status}')}."
    )


def _as_file(file: File) -> discord.File:
    description = shortened(file.description, _DESCRIPTION_LENGTH) or None
    return discord.File(io.BytesIO(file.data), file.name, description=description)
