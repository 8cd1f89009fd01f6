"""Runs actions: one at a time in each campaign, each committed before its reply exists."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Question, Refused, Request, action_for
from bot.engine.callers import Asker, Home, find_home
from bot.engine.game import Game
from bot.engine.journal import Recall, recall
from bot.engine.presses import Press, Pressed, check_still_live, edit_again, find_pressed
from bot.engine.recording import Render, encode_record, encode_request, record_outcome
from bot.engine.referees import require_referee
from bot.engine.replies import Button, Form, Message, Record, Reply, button, decode_record
from bot.engine.undo import Reroll, Undo
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.formula import Die
from bot.store.database import Store
from bot.store.entries import Entry, Kind, pack
from bot.store.reader import Reader

_RETRY_SECONDS = 15 * 60
_ONE_PAGE = 1_500


class Job(Struct, frozen=True):
    asker: Asker
    home: Home
    request: Request
    pressed: Pressed | None
    progress: Callable[[str], None]


class Played(NamedTuple):
    message: Message
    entry: Entry | None
    parts: list[str]


class Engine:
    def __init__(self, store: Store, die: Die, render: Render) -> None:
        self.store = store
        self._die = die
        self._render = render
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def look(self, asker: Asker) -> Game:
        """The asker's campaign as it stands, for reading."""
        return Game(self.store.reader, asker, self._home(asker), Dice(self._die))

    def form_for(self, asker: Asker, press: Press) -> Form | None:
        """The form that a button asks for first, if its presser could go on to send it."""
        game = self.look(asker)
        pressed = find_pressed(game, press)
        check_still_live(game, pressed)
        if action_for(pressed.request).referee and game.referees:
            require_referee(game, pressed.request)
        return pressed.button.form

    async def keep_form(self, asker: Asker, form: Form, request: Request) -> Press:
        """Journal a command's form as a button of its own, so that it can be sent even after a restart."""
        game = self.look(asker)
        record = Record(Reply("", (button(form.title, request, presses="any", form=form),)), aside=True)
        job = Job(asker, game.home, request, None, lambda _: None)
        await self.store.add_view(_entry(job, "view", record))
        return Press(asker.id, "public", 0)

    async def perform(
        self, asker: Asker, asked: Request | Press, progress: Callable[[str], None] = lambda _: None
    ) -> Message:
        """Do what was asked and return the message to send, or raise a Refusal having changed nothing."""
        pressed = find_pressed(self.look(asker), asked) if isinstance(asked, Press) else None
        request = pressed.request if pressed else asked
        assert isinstance(request, Request)
        if isinstance(request, Recall):
            return recall(self.look(asker), request)
        action = action_for(request)
        home = Home(asker.channel, asker.channel) if action.local else self._home(asker)
        job = Job(asker, home, request, pressed, progress)
        async with self._locks.setdefault(home.campaign, asyncio.Lock()):
            await self.store.settle(home.campaign)
            with self.store.reader.snapshot():
                if stored := self._already_done(job):
                    return stored
                played = None if action.bulk else self._play(self.store.reader, job)
            played = played or await asyncio.to_thread(self._play_apart, job)
            if played.entry:
                await self.store.commit(played.entry, played.parts)
        return played.message

    async def note_delivery(self, asker: Asker, message: Message, *, arrived: bool) -> None:
        """Until a result has reached whoever asked for it, asking again gives it and not a second roll."""
        await self.store.mark_delivery(message.entry, asker.user, delivered=arrived)

    def _home(self, asker: Asker) -> Home:
        return find_home(self.store.reader, asker.channel, asker.parent)

    def _already_done(self, job: Job) -> Message | None:
        asker, reader = job.asker, self.store.reader
        entry = reader.entry(asker.id)
        if entry is None:
            lost = reader.undelivered(
                job.home.campaign, asker.channel, asker.user, asker.now - _RETRY_SECONDS
            )
            entry = next((e for e in lost if e.kind != "view" and _asks_the_same(job, e)), None)
            if entry is None:
                return None
        record = decode_record(entry.outcome)
        if not record.public and not self.look(asker).is_referee:
            return None
        return _message(record, entry.id)

    def _play_apart(self, job: Job) -> Played:
        with closing(Reader(self.store.path)) as reader:
            return self._play(reader, job)

    def _play(self, reader: Reader, job: Job) -> Played:
        with closing(Game(reader, job.asker, job.home, Dice(self._die), job.progress)) as game:
            return self._run(game, job)

    def _run(self, game: Game, job: Job) -> Played:
        asker, request, pressed, reader = job.asker, job.request, job.pressed, game.reader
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
            if not (pressed and (again := edit_again(pressed))):
                raise
            return self._ask(job, refusal, (again,))
        if not outcome.public and not game.is_referee:
            raise PermissionError(f"{type(request).__name__} would have shown a player a secret")
        record = record_outcome(outcome, asker.id, self._render)
        changes = game.changes()
        if action.view and changes:
            raise PermissionError(f"{type(request).__name__} is a view, and must not write")
        kind = "view" if action.view else _kind(request, outcome, changed=bool(changes))
        message = replace(
            _message(record, asker.id), then=outcome.then, in_place=bool(pressed and pressed.button.in_place)
        )
        if kind == "view" and not message.reply.buttons and len(message.reply.text) <= _ONE_PAGE:
            return Played(message, None, [])
        entry = _entry(job, kind, record)._replace(
            undoes=game.undoes,
            purge=msgspec.json.encode(game.purge) if game.purge else None,
            dice=msgspec.json.encode(game.dice.rolled),
            reads=msgspec.json.encode(game.reads()),
        )
        if isinstance(request, Reroll) and pressed:
            # It can be rerolled in its turn, so it stands as the request that it repeats.
            entry = entry._replace(request=pressed.entry.request)
        return Played(message, entry, pack(changes))

    def _ask(self, job: Job, refusal: Refusal, answers: tuple[Button, ...]) -> Played:
        reply = self._render(Refused(refusal.message, refusal.hint)).with_buttons(answers)
        record = Record(reply, aside=True, question=True)
        return Played(_message(record, job.asker.id), _entry(job, "view", record), pack([]))


def _asks_the_same(job: Job, entry: Entry) -> bool:
    if isinstance(job.request, Reroll):
        return entry.undoes == job.request.entry
    return entry.request == encode_request(job.request)


def _kind(request: Request, outcome: Outcome, *, changed: bool) -> Kind:
    if isinstance(request, Undo):
        return "undo"
    return "final" if outcome.final else "change" if changed else "result"


def _entry(job: Job, kind: Kind, record: Record) -> Entry:
    pressed = job.pressed if kind != "view" else None
    return Entry(
        id=job.asker.id,
        campaign=job.home.campaign,
        place=job.asker.channel,
        user=job.asker.user,
        at=job.asker.now,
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
