"""Runs actions: one at a time in each campaign, each committed before its reply exists."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Question, Refused, Request, action_for
from bot.engine.callers import Caller, Scene, find_scene
from bot.engine.game import Game
from bot.engine.hooks import BEFORE_COMMIT
from bot.engine.journal import Recall, recall
from bot.engine.presses import Press, PressedButton, check_still_live, find_pressed, reopen_form
from bot.engine.recording import Render, encode_record, encode_request, record_outcome
from bot.engine.referees import require_referee
from bot.engine.replies import Button, Form, Message, Record, Reply, button, decode_record
from bot.engine.taking_back import Reroll
from bot.engine.undo import Undo
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.formula import Die
from bot.store.database import Store
from bot.store.entries import Entry, Kind, pack
from bot.store.reader import Reader

_RETRY_SECONDS = 15 * 60
_ONE_PAGE = 1_500


class _Job(Struct, frozen=True):
    """A request on its way through the engine."""

    caller: Caller
    scene: Scene
    request: Request
    pressed: PressedButton | None
    progress: Callable[[str], None]


class _Prepared(NamedTuple):
    """An action that has run: its message, and what is still to be committed."""

    message: Message
    entry: Entry | None
    parts: list[str]
    also_undoes: Sequence[int] = ()


class Engine:
    """Locks a campaign, runs an action, renders its outcome and commits it to the journal."""

    def __init__(self, store: Store, die: Die, render: Render) -> None:
        self.store = store
        self._die = die
        self._render = render
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def look(self, caller: Caller) -> Game:
        """The caller's campaign as it stands, for reading."""
        return Game(self.store.reader, caller, self._scene(caller), Dice(self._die))

    def form_for(self, caller: Caller, press: Press) -> Form | None:
        """The form that a button asks for first, if its presser could go on to send it."""
        game = self.look(caller)
        pressed = find_pressed(game, press)
        check_still_live(game, pressed)
        if action_for(pressed.request).referee and game.referees:
            require_referee(game, pressed.request)
        return pressed.button.form

    async def keep_form(self, caller: Caller, form: Form, request: Request) -> Press:
        """Journal a command's form as a button of its own, so that it can be sent even after a restart."""
        record = Record(Reply("", (button(form.title, request, presses="any", form=form),)), aside=True)
        job = _Job(caller, self._scene(caller), request, None, lambda _: None)
        await self.store.add_view(_entry(job, "view", record))
        return Press(caller.id, "public", 0)

    async def perform(
        self, caller: Caller, asked: Request | Press, progress: Callable[[str], None] = lambda _: None
    ) -> Message:
        """Do what was asked and return the message to send, or raise a Refusal having changed nothing."""
        pressed = find_pressed(self.look(caller), asked) if isinstance(asked, Press) else None
        request = pressed.request if pressed else asked
        assert isinstance(request, Request)
        if isinstance(request, Recall):
            return recall(self.look(caller), request)
        action = action_for(request)
        scene = Scene(caller.channel, caller.channel) if action.local else self._scene(caller)
        job = _Job(caller, scene, request, pressed, progress)
        async with self._locks.setdefault(scene.campaign, asyncio.Lock()):
            await self.store.settle(scene.campaign)
            with self.store.reader.snapshot():
                if stored := self._already_done(job):
                    return stored
                prepared = None if action.bulk else self._play(self.store.reader, job)
            prepared = prepared or await asyncio.to_thread(self._play_apart, job)
            if prepared.entry:
                await self.store.commit(prepared.entry, prepared.parts, prepared.also_undoes)
        return prepared.message

    async def note_delivery(self, caller: Caller, message: Message, *, arrived: bool) -> None:
        """Until a result has reached whoever asked for it, asking again gives it and not a second roll."""
        await self.store.mark_delivery(message.entry, caller.user, delivered=arrived)

    def _scene(self, caller: Caller) -> Scene:
        return find_scene(self.store.reader, caller.channel, caller.parent)

    def _already_done(self, job: _Job) -> Message | None:
        caller, reader = job.caller, self.store.reader
        entry = reader.entry(caller.id)
        if entry is None:
            lost = reader.undelivered(
                job.scene.campaign, caller.channel, caller.user, caller.now - _RETRY_SECONDS
            )
            entry = next((e for e in lost if e.kind != "view" and _asks_the_same(job, e)), None)
            if entry is None:
                return None
        record = decode_record(entry.outcome)
        if not record.public and not self.look(caller).is_referee:
            return None
        return _message(record, entry.id)

    def _play_apart(self, job: _Job) -> _Prepared:
        with closing(Reader(self.store.path)) as reader:
            return self._play(reader, job)

    def _play(self, reader: Reader, job: _Job) -> _Prepared:
        with closing(Game(reader, job.caller, job.scene, Dice(self._die), job.progress)) as game:
            return self._run(game, job)

    def _run(self, game: Game, job: _Job) -> _Prepared:
        caller, request, pressed, reader = job.caller, job.request, job.pressed, game.reader
        action = action_for(request)
        if pressed:
            game.pressed_on = pressed.entry
            # Read again now that the campaign is locked: an earlier press may have undone it.
            check_still_live(game, replace(pressed, entry=reader.entry(pressed.entry.id) or pressed.entry))
        try:
            if action.referee:
                require_referee(game, request)
            outcome = action.run(game, request)
        except Question as question:
            answers = tuple(button(label, answer) for label, answer in question.answers.items())
            return self._ask(job, question, answers)
        except Refusal as refusal:
            if not (pressed and (again := reopen_form(pressed))):
                raise
            return self._ask(job, refusal, (again,))
        if not outcome.public and not game.is_referee:
            raise PermissionError(f"{type(request).__name__} would have shown a player a secret")
        record = record_outcome(outcome, caller.id, self._render)
        reads = game.reads()
        for hook in () if action.view else BEFORE_COMMIT.values():
            hook(game)
        changes = game.changes()
        if action.view and changes:
            raise PermissionError(f"{type(request).__name__} is a view, and must not write")
        kind = "view" if action.view else _kind(request, outcome, changed=bool(changes))
        message = replace(
            _message(record, caller.id), then=outcome.then, in_place=bool(pressed and pressed.button.in_place)
        )
        if kind == "view" and not message.reply.buttons and len(message.reply.text) <= _ONE_PAGE:
            return _Prepared(message, None, [])
        entry = _entry(job, kind, record)._replace(
            undoes=game.undoes[-1] if game.undoes else None,
            purge=msgspec.json.encode(game.purge) if game.purge else None,
            dice=msgspec.json.encode(game.dice.rolled),
            reads=msgspec.json.encode(reads),
        )
        if isinstance(request, Reroll) and pressed:
            # It can be rerolled in its turn, so it stands as the request that it repeats.
            entry = entry._replace(request=pressed.entry.request)
        return _Prepared(message, entry, pack(changes), game.undoes[:-1])

    def _ask(self, job: _Job, refusal: Refusal, answers: tuple[Button, ...]) -> _Prepared:
        reply = self._render(Refused(refusal.message, refusal.hint)).with_buttons(answers)
        record = Record(reply, aside=True, question=True)
        return _Prepared(_message(record, job.caller.id), _entry(job, "view", record), pack([]))


def _asks_the_same(job: _Job, entry: Entry) -> bool:
    if isinstance(job.request, Reroll):
        return entry.undoes == job.request.entry
    return entry.request == encode_request(job.request)


def _kind(request: Request, outcome: Outcome, *, changed: bool) -> Kind:
    if isinstance(request, Undo):
        return "undo"
    return "final" if outcome.final else "change" if changed else "result"


def _entry(job: _Job, kind: Kind, record: Record) -> Entry:
    pressed = job.pressed if kind != "view" else None
    return Entry(
        id=job.caller.id,
        campaign=job.scene.campaign,
        channel=job.caller.channel,
        user=job.caller.user,
        at=job.caller.now,
        kind=kind,
        pressed_on=pressed.entry.id if pressed else None,
        pressed=pressed.name if pressed else None,
        undoes=None,
        undone=False,
        request=encode_request(job.request),
        outcome=encode_record(record),
        dice=b"[]",
        reads=b"[]",
    )


def _message(record: Record, entry: int) -> Message:
    reply = record.part(record.first_part)
    assert reply
    return Message(reply, not record.seen_by_all, entry, record.first_part)
