"""The one path for every command, button, form and autocomplete."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import aiohttp
import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat.components import modal_for, read_component
from bot.chat.delivery import Delivery
from bot.chat.gate import Gate
from bot.chat.rendering import render
from bot.chat.suggestions import Suggestion, best_choices
from bot.play.actions import Refused, Request
from bot.play.engine import Engine
from bot.play.game import Game
from bot.play.places import Asker
from bot.play.presses import Press
from bot.play.replies import Form, Message, Reply
from bot.rules.errors import Refusal

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Any]
# A command that must download a file first passes a coroutine function, which is run against the deadline.
Asked = Request | Press | Callable[[], Awaitable[Request]]

APOLOGY = "Sorry, something went wrong on my side, and nothing was changed. Please try again."


class Desk:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._gate = Gate()
        self._in_flight: set[asyncio.Task[Any]] = set()

    async def answer(self, interaction: Interaction, asked: Asked, *, in_place: bool = False) -> None:
        if self._gate.is_repeat(interaction.id):
            return
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        delivery = Delivery(interaction)
        asker = _asker(interaction)
        message = await self._perform(asker, asked, delivery)
        await self._deliver(delivery, replace(message, in_place=True) if in_place else message)
        if message.then:
            # The second action needs an id of its own, and none of Discord's is negative.
            await self._deliver(
                delivery, await self._perform(replace(asker, id=-asker.id), message.then, delivery)
            )

    async def answer_component(self, interaction: Interaction) -> None:
        component = read_component(interaction)
        if component is None:
            return
        kind, asked = component
        if kind == "form" and isinstance(asked, Press):
            if not self._gate.is_repeat(interaction.id):
                await self._open_form(interaction, asked)
        else:
            await self.answer(interaction, asked, in_place=kind == "page")

    async def ask(self, interaction: Interaction, form: Form, request: Request) -> None:
        if self._gate.is_repeat(interaction.id):
            return
        asker = _asker(interaction)
        try:
            self._gate.admit(asker.user, asker.now)
            press = await self._engine.keep_form(asker, form, request)
        except Exception as error:
            await self.apologise(interaction, error)
        else:
            await self._open_form(interaction, press)

    async def apologise(self, interaction: Interaction, error: BaseException) -> None:
        await self._deliver(Delivery(interaction), _failure(error))

    def suggest(
        self,
        interaction: Interaction,
        typed: str,
        source: Callable[[Game], Iterable[Suggestion]],
        *,
        referee: bool,
    ) -> list[app_commands.Choice[str]]:
        try:
            game = self._engine.look(_asker(interaction))
            if referee and game.referees and not game.is_referee:
                return []
            return best_choices(typed, source(game))
        except Refusal:
            return []  # another option is half typed
        except Exception:
            log.exception("Autocomplete failed")
            return []

    async def drain(self) -> None:
        """Wait until everything that was asked has been answered."""
        while self._in_flight:
            await asyncio.wait(self._in_flight)

    async def _open_form(self, interaction: Interaction, press: Press) -> None:
        try:
            if form := self._engine.form_for(_asker(interaction), press):
                await interaction.response.send_modal(modal_for(form, press))
        except Exception as error:
            await self.apologise(interaction, error)

    async def _perform(self, asker: Asker, asked: Asked, delivery: Delivery) -> Message:
        try:
            self._gate.admit(asker.user, asker.now)
            request = await asked() if callable(asked) else asked
            return await self._engine.perform(asker, request, delivery.show_progress)
        except Exception as error:
            return _failure(error)

    async def _deliver(self, delivery: Delivery, message: Message) -> None:
        try:
            await delivery.send(message)
        except Exception as error:
            if isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError):
                # Only its kind: the text of a network error can hold the interaction's token.
                log.warning(
                    "Discord did not take a reply: %s %s", type(error).__name__, getattr(error, "code", "")
                )
            else:
                log.exception("A reply could not be sent")
            if message.entry:
                await self._engine.undelivered(message)


def _failure(error: BaseException) -> Message:
    if isinstance(error, Refusal):
        return Message(render(Refused(error.message, error.hint)), private=True)
    log.error("An action failed", exc_info=error)
    return Message(Reply(APOLOGY), private=True)


def _asker(interaction: Interaction) -> Asker:
    channel = interaction.channel
    return Asker(
        id=interaction.id,
        user=interaction.user.id,
        name=interaction.user.display_name,
        channel=interaction.channel_id or 0,
        # An ordinary channel's parent_id is its category.
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        server=interaction.guild_id,
        manages_channel=interaction.permissions.manage_channels,
        now=interaction.created_at.timestamp(),
        upload_limit=interaction.filesize_limit,
    )
