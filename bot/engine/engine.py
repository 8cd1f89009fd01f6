"""Runs actions: one at a time in each campaign, each committed before its reply exists."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine import journal
from bot.engine.actions import Request, action_for
from bot.engine.callers import Caller, Scene, find_scene
from bot.engine.fair_share import Allowance, NeedsThread, Progress, WorkQueue
from bot.engine.game import Game
from bot.engine.preparing import Prepared, Submission, entry_for, prepare
from bot.engine.recording import Render
from bot.engine.referees import require_referee
from bot.engine.replies import Form, Message, Record, Reply, button
from bot.rules import Dice, Refusal
from bot.rules.formula import Die
from bot.store.database import Store
from bot.store.entries import Entry
from bot.store.reader import Reader
from bot.store.space import OverQuota

T = TypeVar("T")
# A command with a file passes a coroutine function, which downloads it when the user's turn comes.
Asked = Request | journal.Press | Callable[[], Awaitable[Request]]


class Engine:
    """Locks a campaign, runs an action, renders its outcome and commits it to the journal."""

    def __init__(self, store: Store, die: Die, render: Render) -> None:
        self.store = store
        self._die = die
        self._render = render
        self._queue, self._files = WorkQueue(), WorkQueue()  # apart, so that no other work waits for a file
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def look_up(self, caller: Caller, read: Callable[[Game], T]) -> T:
        """Read from the caller's campaign as it stands, in a thread if that turns out to be much."""
        return await self._look_up(caller, self._scene(caller), read)

    async def _look_up(self, caller: Caller, scene: Scene, read: Callable[[Game], T]) -> T:
        if not self._queue.has_light_work(caller.user):
            with suppress(NeedsThread):
                return self._on_loop(caller, scene, read)
        async with self._queue.light(caller.user):
            return await self._in_thread(caller, scene, read)

    async def form_for(self, caller: Caller, press: journal.Press) -> Form | None:
        """The form that a button asks for first, if its presser could go on to send it."""
        scene = self._scene(caller)
        pressed = journal.find_pressed(self.store.reader, caller, scene, press)

        def check(game: Game) -> None:
            journal.check_press(game, pressed)
            if action_for(pressed.request).referee and game.referees:
                require_referee(game, pressed.request)

        await self._look_up(caller, scene, check)
        return pressed.button.form

    async def keep_form(self, caller: Caller, form: Form, request: Request) -> journal.Press:
        """Journal a command's form as a button of its own, so that it can be sent even after a restart."""
        reply = Reply("", (button(form.title, request, presses="any", form=form),))
        record = Record(reply, aside=True, party=await self.look_up(caller, lambda game: game.party))
        asking = Submission(caller, self._scene(caller), request, None, lambda _: None)
        await self.store.add_view(entry_for(asking, "view", record))
        return journal.Press(caller.id, "public", 0)

    async def perform(self, caller: Caller, asked: Asked, progress: Progress = lambda _: None) -> Message:
        """Do what was asked and return the message to send, or raise a Refusal having changed nothing."""
        if callable(asked):
            async with self._files.users_turn(caller.user, progress):
                request = await asked()
                return await self._perform_heavy(
                    self._files, _submission(caller, self._scene(caller), request, None, progress)
                )
        pressed, scene = None, self._scene(caller)
        if isinstance(asked, journal.Press):
            pressed = journal.find_pressed(self.store.reader, caller, scene, asked)
            if pressed.button.form and asked.typed is None:
                await self.form_for(caller, asked)
                return journal.offer_form(asked, pressed)
            asked = pressed.request
            # These act without waiting for `prepare`, which checks every other press.
            if isinstance(asked, journal.Recall) or action_for(asked).everywhere:
                await self._look_up(caller, scene, partial(journal.check_presser, pressed=pressed))
        if isinstance(asked, journal.Recall):
            return await self._look_up(caller, scene, partial(journal.recall, request=asked))
        asking, action = _submission(caller, scene, asked, pressed, progress), action_for(asked)
        if action.everywhere:
            async with self._queue.users_turn(caller.user, progress):
                await self.perform_wherever(caller.user, caller, asked, but=asking.scene.campaign)
        if action.queues:
            queue = self._files if action.file or action.alone(asked) else self._queue
            async with queue.users_turn(caller.user, progress):
                return await self._perform_heavy(queue, asking)
        if not action.bulk and not self._queue.has_light_work(caller.user):
            with suppress(NeedsThread):
                return await self._play(asking, in_thread=False)
        async with self._queue.light(caller.user):
            return await self._play(asking, in_thread=True)

    async def perform_wherever(self, discord_id: int, caller: Caller, request: Request, but: int = 0) -> int:
        """Run a request in each campaign that holds a user's or a channel's id, and count them."""

        def find() -> set[int]:
            with closing(Reader(self.store.path)) as reader:
                return reader.campaigns_holding(discord_id) - {but}

        campaigns = await asyncio.to_thread(find)
        for campaign in campaigns:
            # Each commit needs an id of its own, and none of Discord's is negative.
            there = replace(caller, id=-secrets.randbits(62), channel=campaign, parent=None, server=None)
            asking = Submission(there, Scene(campaign, campaign), request, None, lambda _: None)
            await self._perform_heavy(self._queue, asking)
        return len(campaigns)

    async def note_delivery(self, caller: Caller, message: Message, *, arrived: bool) -> None:
        """Note in the journal whether a message arrived.

        Until a result has reached whoever asked for it, asking again gives it and not a second roll.
        """
        await self.store.mark_delivery(message.entry, caller.user, delivered=arrived)

    def _scene(self, caller: Caller) -> Scene:
        return find_scene(self.store.reader, caller.channel, caller.parent)

    async def _perform_heavy(self, queue: WorkQueue, asking: Submission) -> Message:
        alone = action_for(asking.request).alone(asking.request)
        async with queue.heavy(asking.scene.campaign, asking.progress, alone=alone):
            return await self._play(asking, in_thread=True)

    async def _play(self, asking: Submission, *, in_thread: bool) -> Message:
        caller, scene, run = asking.caller, asking.scene, partial(prepare, asking=asking, render=self._render)
        async with self._locks.setdefault(scene.campaign, asyncio.Lock()):
            await self.store.settle(scene.campaign)
            if in_thread:
                prepared = await self._in_thread(caller, scene, run, asking.progress)
            else:
                prepared = self._on_loop(caller, scene, run)
            if prepared.entry:
                await self._commit(caller, prepared.entry, prepared)
        return prepared.message

    async def _commit(self, caller: Caller, entry: Entry, prepared: Prepared) -> None:
        try:
            await self.store.commit(
                entry, prepared.parts, prepared.also_undoes, server=caller.server, growth=prepared.growth
            )
        except OverQuota as over:
            whose = "This server's campaigns" if caller.server else "Your direct messages"
            raise Refusal(
                f"{whose} may take {over.quota / 2**20:g} MiB on this bot, and that would be more. "
                "Nothing has changed. "
                "Make room with /table remove, or with /campaign export and then /campaign delete."
            ) from over

    def _on_loop(self, caller: Caller, scene: Scene, work: Callable[[Game], T]) -> T:
        reader, allowance = self.store.reader, Allowance(self._die)
        with (
            reader.snapshot(),
            closing(Game(reader, caller, scene, Dice(allowance.die), allowance=allowance)) as game,
        ):
            return work(game)

    async def _in_thread(
        self, caller: Caller, scene: Scene, work: Callable[[Game], T], progress: Progress = lambda _: None
    ) -> T:
        def with_own_reader() -> T:
            with (
                closing(Reader(self.store.path)) as reader,
                closing(Game(reader, caller, scene, Dice(self._die), progress)) as game,
            ):
                return work(game)

        return await asyncio.to_thread(with_own_reader)


def _submission(
    caller: Caller, scene: Scene, request: Request, pressed: journal.PressedButton | None, progress: Progress
) -> Submission:
    own = Scene(caller.channel, caller.channel)
    return Submission(caller, own if action_for(request).local else scene, request, pressed, progress)
