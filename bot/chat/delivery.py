"""Gets one interaction's messages to Discord in time, and to the right eyes."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from msgspec.structs import replace

from bot.chat.components import view_as_sent, view_for
from bot.chat.paging import pages
from bot.chat.text import lines, plain, shortened
from bot.engine.replies import File, Message, Reply

log = logging.getLogger(__name__)

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)

_DEADLINE_SECONDS = 3.0
_DEFER_SECONDS = 1.0
_PROGRESS_SECONDS = 2.0
_RETRY_SECONDS = 1.0  # the library waits at least this long before it tries a request again
_DESCRIPTION_LENGTH = 1_024
_ALREADY_ACKNOWLEDGED = 40060
_UPLOAD_FAULTS = {
    40005: "it is too large for this server",
    50013: "I may not attach files in this channel",
    200000: "this server's AutoMod blocked it",
}


class Delivery:
    """Discord wants a first response within three seconds, and fixes its visibility for good.

    Work that is still going after one second may yet be refused, so it is deferred privately. If its
    answer turns out to be public, that is posted as a new message and the placeholder is removed.
    """

    def __init__(self, interaction: discord.Interaction[Any], *, from_menu: bool = False) -> None:
        self.acknowledged = False
        self._interaction, self._from_menu = interaction, from_menu
        # In a direct message nobody else is looking, and an ephemeral reply would only vanish.
        self._can_hide = interaction.guild_id is not None
        self._deadline = time.monotonic() + _DEADLINE_SECONDS
        self._progress = ""
        self._ready = asyncio.Event()
        self._waiting: asyncio.Task[None] | None = None
        self._placeholder: _Placeholder | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_SECONDS, self._start_waiting)

    @property
    def seconds_left(self) -> float | None:
        """Until a first response is too late. None once there has been one."""
        return None if self.acknowledged else self._deadline - time.monotonic()

    def show_progress(self, text: str) -> None:
        """Safe to call from any thread, as often as is convenient."""
        self._progress = text

    async def send(self, message: Message) -> None:
        self._timer.cancel()
        self._ready.set()
        if self._waiting:
            await self._waiting
        try:
            await self._send(message)
        except discord.HTTPException as error:
            cause = _UPLOAD_FAULTS.get(error.code)
            if not (cause and message.reply.files):
                raise
            text = lines(message.reply.text, f"Discord refused the file: {cause}.")
            await self._send(replace(message, reply=Reply(text, message.reply.buttons)))

    async def _send(self, message: Message) -> None:
        response, source = self._interaction.response, self._interaction.message
        texts = pages(message.reply.text)
        page = min(message.page, len(texts) - 1)
        body: dict[str, Any] = {"content": texts[page], "view": view_for(message, page, len(texts))}
        files = [_as_file(each) for each in message.reply.files]
        hidden = message.private and self._can_hide
        is_own = source is not None and (source.flags.ephemeral or not self._can_hide)
        is_shared = source is not None and not source.flags.ephemeral
        replaces = message.in_place and is_own if message.private else message.refreshes and is_shared
        if self.acknowledged:
            await self._follow_up(body, files, hidden=hidden)
        elif replaces and not files:
            await self._acknowledge(response.edit_message(**body))
        elif self._from_menu or files:  # an upload can outlast the deadline
            await (self._reset_menu() if self._from_menu else self._defer(hidden=hidden))
            await self._follow_up(body, files, hidden=hidden)
        else:
            await self._acknowledge(response.send_message(**body, ephemeral=hidden, suppress_embeds=True))

    async def _follow_up(self, body: dict[str, Any], files: list[discord.File], *, hidden: bool) -> None:

        placeholder = self._placeholder
        if placeholder and placeholder.hidden == hidden:
            await placeholder.edit(**body, attachments=files)
        else:
            if placeholder:  # until it is filled, a follow-up would fill it and be private too
                await placeholder.edit(content="Done.")
            await self._interaction.followup.send(**body, files=files, ephemeral=hidden, suppress_embeds=True)
            if placeholder:
                with suppress(*DISCORD_FAULTS):
                    await placeholder.delete()
        self._placeholder = None

    async def _acknowledge(self, first_response: Awaitable[object]) -> None:
        started = time.monotonic()
        try:
            await first_response
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            # After a wait, the library has tried again and its earlier try had arrived after all.
            if time.monotonic() - started < _RETRY_SECONDS:
                log.error("Another copy of the bot answered first. Stop one of the two that use this token")
                raise
        self.acknowledged = True

    async def _defer(self, *, hidden: bool) -> None:
        interaction = self._interaction
        await self._acknowledge(interaction.response.defer(ephemeral=hidden, thinking=True))
        self._placeholder = _Placeholder(
            interaction.edit_original_response, interaction.delete_original_response, hidden
        )

    async def _reset_menu(self) -> None:
        """Until its message is edited, the client will not send the same choice again."""
        source = self._interaction.message
        assert source
        await self._acknowledge(self._interaction.response.edit_message(view=view_as_sent(source)))

    def _start_waiting(self) -> None:
        self._waiting = asyncio.create_task(self._wait())

    async def _wait(self) -> None:
        # If Discord refuses these it will refuse the answer too, and that is where a failure is handled.
        with suppress(*DISCORD_FAULTS):
            if self._from_menu:
                await self._reset_menu()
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


def _as_file(file: File) -> discord.File:
    description = shortened(file.description, _DESCRIPTION_LENGTH) or None
    return discord.File(io.BytesIO(file.data), file.name, description=description)
