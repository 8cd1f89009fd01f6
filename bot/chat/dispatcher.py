"""The one path for every command, button, form and autocomplete, and the limit on how fast they come."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Any, TypeVar

import discord
from msgspec.structs import replace

from bot.chat.components import modal_for, read_component
from bot.chat.delivery import DISCORD_FAULTS, Delivery
from bot.chat.mentions import CommandMentions
from bot.chat.rendering import render
from bot.engine import Game
from bot.engine.actions import Refused, Request
from bot.engine.callers import Caller
from bot.engine.engine import Asked, Engine
from bot.engine.journal import Press
from bot.engine.replies import Form, Message, Reply
from bot.rules import Refusal, limits

_IDS_REMEMBERED = 4_096


class InteractionLimiter:
    """Turns away repeated interactions, and users who go too fast."""

    def __init__(self) -> None:
        self.closed = False
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def is_repeat(self, interaction_id: int) -> bool:
        """Note an interaction, and say whether it has come before.

        Discord can send an event twice. The journal catches a repeat that comes after a restart.
        """
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def admit(self, user: int, now: float) -> None:
        """Count a user's action, or refuse it if they are going too fast or the bot is stopping."""
        if self.closed:
            raise Refusal("I am restarting, so nothing was done. Try again in a minute.")
        horizon = now - limits.ACTIONS_SECONDS
        while self._recent and next(iter(self._recent.values()))[-1] <= horizon:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=limits.ACTIONS))
        if len(times) == limits.ACTIONS and times[0] > horizon:
            raise Refusal(
                f"That is more than {limits.ACTIONS} actions in {limits.ACTIONS_SECONDS} seconds. "
                "Wait a moment and try again."
            )
        times.append(now)
        self._recent.move_to_end(user)


log = logging.getLogger(__name__)

T = TypeVar("T")
Interaction = discord.Interaction[Any]

APOLOGY = "Sorry, something went wrong on my side, and nothing was changed. Please try again."


class Dispatcher:
    """Passes each interaction to the engine, and delivers the answer or an apology."""

    def __init__(self, engine: Engine) -> None:
        self.mentions = CommandMentions()
        self._engine = engine
        self._limiter = InteractionLimiter()
        self._in_flight: set[asyncio.Task[Any]] = set()

    async def answer(self, interaction: Interaction, asked: Asked, *, by: str = "command") -> None:
        """Run what was asked and send its reply, unless the interaction is a repeat or is turned away.

        `by` is what was used: a command, a button, a menu or a page's button.
        """
        if caller := await self._admit(interaction):
            await self._answer(interaction, caller, asked, by)

    async def _answer(self, interaction: Interaction, caller: Caller, asked: Asked, by: str) -> None:
        delivery = Delivery(interaction, from_menu=by == "menu")
        message = await self._perform(caller, asked, delivery)
        await self._deliver(caller, delivery, replace(message, in_place=True) if by == "page" else message)
        if isinstance(message.then, Message):  # the same entry's other side, whose delivery is noted already
            await _send(delivery, self._tappable(message.then))
        elif message.then:
            # A second action needs an id of its own, and none of Discord's is negative.
            caller = replace(caller, id=-caller.id)
            await self._deliver(caller, delivery, await self._perform(caller, message.then, delivery))

    async def answer_component(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a sent form. One that is not ours is ignored."""
        component = read_component(interaction)
        if component is None:
            return
        kind, asked = component
        if kind == "form" and isinstance(asked, Press):
            if caller := await self._admit(interaction):
                await self._open_form(interaction, caller, asked)
        else:
            await self.answer(interaction, asked, by=kind)

    async def ask(self, interaction: Interaction, form: Form, request: Request) -> None:
        """Answer a command with a form, whose sending runs the request."""
        if not (caller := await self._admit(interaction)):
            return
        try:
            press = await self._engine.keep_form(caller, form, request)
        except Exception as error:
            await self.apologise(interaction, error)
        else:
            await self._open_form(interaction, caller, press)

    async def apologise(self, interaction: Interaction, error: BaseException) -> None:
        """Tell the user privately of a refusal. Any other error is logged, and they get an apology."""
        from_menu = "values" in (interaction.data or {})
        await _send(Delivery(interaction, from_menu=from_menu), _failure(error))

    async def look_up(self, interaction: Interaction, read: Callable[[Game], T]) -> T | None:
        """Read something from the campaign for an option. Any failure gives None."""
        try:
            return None if self._limiter.closed else await self._engine.look_up(_caller(interaction), read)
        except Refusal:
            return None  # another option is half typed
        except Exception:
            log.exception("Autocomplete failed")
            return None

    async def drain(self) -> None:
        """Take nothing new, and wait until what was already asked has been answered."""
        self._limiter.closed = True
        if self._in_flight:
            await asyncio.wait(self._in_flight)

    async def _admit(self, interaction: Interaction) -> Caller | None:
        """Who is asking, or None if the interaction is a repeat or has been turned away."""
        if self._limiter.is_repeat(interaction.id):
            return None
        caller = _caller(interaction)
        try:
            if interaction.context.private_channel:
                raise Refusal("I play in a server's channels, or in a direct message with me alone.")
            self._limiter.admit(caller.user, caller.now)
        except Refusal as refusal:
            await self.apologise(interaction, refusal)
            return None
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        return caller

    async def _open_form(self, interaction: Interaction, caller: Caller, press: Press) -> None:
        try:
            if form := await self._engine.form_for(caller, press):
                await interaction.response.send_modal(modal_for(form, press))
            else:
                await self._answer(interaction, caller, press, "button")
        except Exception as error:
            await self.apologise(interaction, error)

    async def _perform(self, caller: Caller, asked: Asked, delivery: Delivery) -> Message:
        try:
            return await self._engine.perform(caller, asked, delivery.show_progress)
        except Exception as error:
            return _failure(error)

    async def _deliver(self, caller: Caller, delivery: Delivery, message: Message) -> None:
        """Send a message, and keep the journal's note of whether its result has been seen."""
        fresh, noting = message.entry == caller.id, list[asyncio.Task[None]]()

        def note_if_overdue() -> None:
            # The user now sees a failure and asks again, though the library may still be trying.
            if fresh and not delivery.acknowledged:
                noting.append(asyncio.create_task(self._engine.note_delivery(caller, message, arrived=False)))

        left = delivery.seconds_left
        deadline = None if left is None else asyncio.get_running_loop().call_later(left, note_if_overdue)
        arrived = await _send(delivery, self._tappable(message))
        if deadline:
            deadline.cancel()
        for task in noting:
            await task
        is_noted_as_arrived = fresh and not noting
        if message.entry and arrived != is_noted_as_arrived:
            await self._engine.note_delivery(caller, message, arrived=arrived)

    def _tappable(self, message: Message) -> Message:
        text = self.mentions.make_tappable(message.reply.text)
        return replace(message, reply=replace(message.reply, text=text))


async def _send(delivery: Delivery, message: Message) -> bool:
    try:
        await delivery.send(message)
    except DISCORD_FAULTS as error:
        # Only its kind: the text of a network error can hold the interaction's token.
        log.warning("Discord did not take a reply: %s %s", type(error).__name__, getattr(error, "code", ""))
        return False
    except Exception:
        log.exception("A reply could not be sent")
        return False
    return True


def _failure(error: BaseException) -> Message:
    if isinstance(error, Refusal):
        return Message(render(Refused(error.message, error.hint)), private=True)
    log.error("An action failed", exc_info=error)
    return Message(Reply(APOLOGY), private=True)


def _caller(interaction: Interaction) -> Caller:
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        id=interaction.id,
        user=interaction.user.id,
        name=interaction.user.display_name,
        channel=interaction.channel_id or 0,
        parent=thread.parent_id if thread else None,  # an ordinary channel's is its category
        in_forum=thread is not None and isinstance(thread.parent, discord.ForumChannel),
        server=interaction.guild_id,
        manages_channel=interaction.permissions.manage_channels,
        now=interaction.created_at.timestamp(),
        upload_limit=interaction.filesize_limit,
        import_limit=interaction.client.export_mib * 2**20,
    )
