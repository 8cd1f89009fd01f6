"""Two campaigns that are played alike, of which one also has secrets. Requests go straight to the engine."""

import itertools
import random
import re
from contextlib import closing
from typing import NamedTuple
from unittest.mock import patch

from bot.chat.rendering import render
from bot.engine.callers import Caller, Scene
from bot.engine.documents import SHELVES
from bot.engine.engine import Engine
from bot.engine.game import Game
from bot.engine.journal import Press
from bot.engine.replies import CHANNEL_MARK, File, Message, Reply
from bot.play.atlas.closeup import PlayersPlots
from bot.play.atlas.maps import PlayersLevel, PlayersMap
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from cogs.players import card
from tests.books.repeats import Passed, Remembering

REFEREE, PLAYERS = 1, (2, 3)
# A sign is there to tell of a secret danger next door. What the party left behind may follow on its line.
_WARNING_SIGN = re.compile(r"^By [a-z\d -]+: .*?(?: (?=You left monsters)|\n|$)", re.MULTILINE)


class Answer(NamedTuple):
    """A message, or with none a refusal."""

    message: Message | None
    text: str

    @property
    def labels(self):
        return (
            [each.label for each in self.message.reply.buttons if not each.disabled] if self.message else []
        )

    @property
    def shared(self):
        """What both twins must be told alike."""
        return _WARNING_SIGN.sub("", self.text).rstrip(), self.labels

    @property
    def is_public(self):
        return bool(self.message) and not self.message.private

    def press(self, label, **typed):
        index = next(n for n, each in enumerate(self.message.reply.buttons) if each.label == label)
        return Press(self.message.entry, self.message.part, index, typed or None)


class Rehearsal:
    """A store that commits nothing."""

    def __init__(self, store, reader):
        self.store, self.reader = store, reader

    def __getattr__(self, name):
        return getattr(self.store, name)

    async def commit(self, *_, **__):
        pass


class _OneThread(Engine):
    """Runs a bulk action where it is. Nobody else is waiting, and a thread costs more than most of them."""

    async def _in_thread(self, caller, scene, work, progress=lambda _: None):
        with closing(Game(self.store.reader, caller, scene, Dice(self._die), progress)) as game:
            return work(game)


def _render(report):
    """A chart holds all that its picture could show, and is far quicker to compare."""
    if isinstance(report, PlayersMap | PlayersPlots | PlayersLevel):
        return Reply(repr(report.chart))
    with patch.object(card, "_picture", lambda chart: (File("chart", repr(chart).encode()),)):
        return render(report)


class Campaign:
    """One of the twins, with a channel and a thread."""

    def __init__(self, store, channel):
        self.store, self.channel = store, channel
        self.ids = itertools.count(channel * 1_000_000)
        self.now = 1e9
        self.reader = Remembering(store.reader)
        self.passed = Passed(self.reader)

    def caller(self, user, in_thread):
        where = (
            {"channel": self.channel + 1, "parent": self.channel} if in_thread else {"channel": self.channel}
        )
        return Caller(id=next(self.ids), user=user, name=f"User {user}", server=1, now=self.now, **where)

    def game(self, in_thread=False, user=REFEREE):
        caller, faces = self.caller(user, in_thread), random.Random(0)
        return Game(
            self.reader.refresh(),
            caller,
            Scene(self.channel, caller.channel),
            Dice(lambda sides: faces.randint(1, sides)),
        )

    async def ask(self, user, asked, *, in_thread=False, seed=0, rehearse=False):
        faces = random.Random(seed)
        store = Rehearsal(self.store, self.reader.refresh()) if rehearse else self.store
        engine = _OneThread(store, lambda sides: faces.randint(1, sides), _render)
        try:
            message = await engine.perform(self.caller(user, in_thread), asked)
        except Refusal as refusal:
            return Answer(None, CHANNEL_MARK.sub("#channel", refusal.message))
        charts = (each.data.decode() for each in message.reply.files if each.name == "chart")
        return Answer(message, "\n".join([message.reply.text, *charts]))

    def documents(self):
        game = self.game()
        shelves = (shelf for shelf in SHELVES.values() if shelf.portable)
        return {path: stored for shelf in shelves for path, stored in game.read_shelf(shelf).items()}

    def stored(self):
        """Every document, the notes and what stays with the channel too."""
        query = "SELECT key, value FROM documents WHERE campaign = ?"
        return self.store.reader._connection.execute(query, (self.channel,)).fetchall()
