"""Gets one interaction's messages to Discord in time, and to the right eyes."""

import asyncio
import io
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.chat.components import view_for
from bot.chat.paging import pages
from bot.chat.text import plain, shortened
from bot.engine.replies import Message

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)

_DEADLINE_SECONDS = 3.0
_DEFER_SECONDS = 1.0
_PROGRESS_SECONDS = 2.0
_DESCRIPTION_LENGTH = 1_024
_ALREADY_ACKNOWLEDGED = 40060


class Delivery:
    """Discord wants a first response within three seconds, and fixes its visibility for good.

    Work that is still going after one second may yet be refused, so it is deferred privately. If its
    answer turns out to be public, that is posted as a new message and the placeholder is removed.
    """

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.acknowledged = False
        self._interaction = interaction
        self._deadline = time.monotonic() + _DEADLINE_SECONDS
        self._progress = ""
        self._ready = asyncio.Event()
        self._waiting: asyncio.Task[None] | None = None
        self._placeholder = False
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
        interaction, response = self._interaction, self._interaction.response
        texts = pages(message.reply.text)
        page = min(message.page, len(texts) - 1)
        body: dict[str, Any] = {"content": texts[page], "view": view_for(message, page, len(texts))}
        files = [
            discord.File(
                io.BytesIO(f.data), f.name, description=shortened(f.description, _DESCRIPTION_LENGTH) or None
            )
            for f in message.reply.files
        ]
        source = interaction.message
        if self._placeholder and message.private and response.is_done():
            self._placeholder = False
            await interaction.edit_original_response(**body, attachments=files)
        elif self.acknowledged:
            await self._follow_up(body | {"files": files, "ephemeral": message.private})
        elif files:
            # An upload can outlast the deadline.
            await self._acknowledge(response.defer(ephemeral=message.private, thinking=True))
            await interaction.edit_original_response(**body, attachments=files)
        elif message.in_place and message.private and source and source.flags.ephemeral:
            await self._acknowledge(response.edit_message(**body))
        else:
            await self._acknowledge(
                response.send_message(**body, ephemeral=message.private, suppress_embeds=True)
            )

    async def _acknowledge(self, first_response: Awaitable[object]) -> None:
        try:
            await first_response
        except discord.HTTPException as error:
            # The library retried, and its earlier try had arrived after all.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self.acknowledged = True

    async def _follow_up(self, body: dict[str, Any]) -> None:
        placeholder, self._placeholder = self._placeholder, False
        if placeholder:
            # Until it is filled, a follow-up would fill it and be private too.
            await self._interaction.edit_original_response(content="Done.")
        await self._interaction.followup.send(**body, suppress_embeds=True)
        if placeholder:
            with suppress(*DISCORD_FAULTS):
                await self._interaction.delete_original_response()

    def _start_waiting(self) -> None:
        self._waiting = asyncio.create_task(self._wait())

    async def _wait(self) -> None:
        # If Discord refuses these it will refuse the answer too, and that is where a failure is handled.
        with suppress(*DISCORD_FAULTS):
            await self._acknowledge(self._interaction.response.defer(ephemeral=True, thinking=True))
            self._placeholder = True
            shown = ""
            while not self._ready.is_set():
                if self._progress != shown:
                    shown = self._progress
                    await self._interaction.edit_original_response(content=f"{plain(shown)}…")
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._ready.wait(), _PROGRESS_SECONDS)
