"""The real bot on SimCord. All that the tests know of SimCord is here, with the checks that it lacks."""

import pickle
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partialmethod
from types import SimpleNamespace
from unittest.mock import patch

import discord
from simcord import Env, components, gateway, interactions, results
from simcord.http import router
from simcord.results import ResponseMessage

from bot.client import Lairkeeper
from bot.engine.callers import Caller, Scene
from bot.engine.game import Game, outlasts_undo
from bot.practice import practice_table
from bot.rules.dice import Dice
from bot.store.entries import Entry, pack
from tests.support.dice import Script
from tests.support.voice import check_components

_COMMAND_MENTION = re.compile(r"</([a-z -]+):[0-9]+>")

# Colour is seeded by the time, so that is fixed too. It is later than any released database was made.
NOW = datetime(2030, 1, 1, tzinfo=UTC)

# SimCord sleeps this long whenever only a callback is left to run. At its own 50 ms, that is most of a test.
Env._settle_internal = partialmethod(Env._settle_internal, idle=0.001)

# It copies every payload several times over, which pickle does far faster.
_COPYING = SimpleNamespace(deepcopy=lambda payload: pickle.loads(pickle.dumps(payload)))
gateway.copy = router.copy = _COPYING
components.deepcopy = results.deepcopy = _COPYING.deepcopy


class Said:
    """One message from the bot, as it was when sent. `"words" in said` looks in its text."""

    def __init__(self, message, channel, earlier=()):
        self.message, self.channel, self.earlier = message, channel, earlier
        self.markup = message.content
        self.text = _COMMAND_MENTION.sub(r"`/\1`", self.markup)  # as it reads
        self.verdict = self.text.partition("\n")[0]
        self.private = message.ephemeral
        self.components = [item for row in message.components for item in row["components"]]
        self.buttons = [
            item["label"] for item in self.components if "label" in item and not item.get("disabled")
        ]
        self.choices = [option["label"] for item in self.components for option in item.get("options", ())]
        self.moves = self.buttons + self.choices
        self.attachments = message.attachments
        check_components(self)

    async def file(self, place=0):
        return await self.attachments[place].read()

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Person:
    """`await person("stock room", level=2)` types a command, in the table's channel or `where=`."""

    def __init__(self, table, actor):
        self.table, self.actor, self.id = table, actor, actor.id
        self._chosen, self._direct = {}, None

    async def __call__(self, command, /, *, where=None, **options):
        where = where or self.table.channel
        options = await self._as_pasted(command, options, where)
        # The client stops a number that is out of range. A stored button is not checked, so the action must.
        with patch.object(interactions, "_check_numeric_range", lambda *_: None):
            return await self._act(where, self.actor.slash(where, command, **options))

    async def fill_in(self, command, form, /, **options):
        """Type a command that opens a form, and send the form with these fields."""
        self.table.tick()
        opened = await self.actor.slash(self.table.channel, command, **options)
        if not opened.modal:
            return self.table.heard(opened, self.table.channel)
        return await self._act(self.table.channel, self.actor.submit_modal(opened, form))

    async def in_private(self, command, /, **options):
        self._direct = self.actor.user.dm_channel
        return await self._act(self._direct, self.actor.user.slash(command, **options))

    async def press(self, said, label, **form):
        """Press a button, or pick it from a menu, and send any form that it opens with the given fields."""
        if label not in said.buttons and label in said.choices:
            return await self.choose(said, label, **form)
        self.table.tick()
        actor = self.actor.user if said.channel is self._direct else self.actor
        result = await actor.click(said.message, label=label)
        if result.modal:
            return await self._act(said.channel, self.actor.submit_modal(result, form))
        return self.table.heard(result, said.channel)

    async def choose(self, said, words, *, cancel=False, **form):
        """Pick the first menu choice that has these words, and send any form that it offers."""
        menu, option = next(
            (item, option)
            for item in said.components
            for option in item.get("options", ())
            if words in option["label"]
        )
        # Discord's client sends nothing for the choice that a menu already shows, until its message is
        # edited.
        choice = (said.message.id, menu["custom_id"], option["value"])
        edited = self.table.env.backend.get_message(said.channel.id, said.message.id).edited_timestamp
        assert self._chosen.get(choice, "never") != edited, "the client would not send that choice again"
        self._chosen[choice] = edited
        self.table.tick()
        result = await self.actor.select(said.message, [option["value"]], custom_id=menu["custom_id"])
        assert not result.modal, "a menu that opens a form cannot be reset"
        answer = self.table.heard(result, said.channel, said)
        is_offer = [":form:" in item["custom_id"] for item in answer.components] == [True]
        if is_offer and answer.buttons == [option["label"]] and not cancel:
            return await self.press(answer, option["label"], **form)
        return answer

    async def undo(self, **where):
        """Type /undo, and say yes if it asks."""
        said = await self("undo", **where)
        return await self.press(said, "Undo it") if "Undo it" in said.buttons else said

    async def read_all(self, said):
        """The text of every page of a message."""
        texts = [said.text]
        while "Next" in said.buttons and "-# Page 1 of" not in (said := await self.press(said, "Next")):
            texts.append(said.text)
        return "\n".join(texts)

    async def suggestions(self, command, option, typed="", /, *, where=None, **filled):
        choices = await self.actor.autocomplete(where or self.table.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    async def is_refused(self, command, /, *, where=None, **options):
        """Type a command that must be refused in private and change nothing. Gives the refusal."""
        before = self.table.snapshot(where)
        said = await self(command, where=where, **options)
        assert said.private, said
        assert not said.text.startswith("**"), f"{said} is a verdict, not a refusal"
        assert self.table.snapshot(where) == before
        return said

    async def _as_pasted(self, name, options, where):
        """After a paste, Discord's client sends an autocomplete choice's label in place of its value."""
        command = next(
            each for each in self.table.env.bot.tree.walk_commands() if each.qualified_name == name
        )
        pasted, texts = dict(options), {key: each for key, each in options.items() if isinstance(each, str)}
        for key in (each.display_name for each in command.parameters if each.autocomplete):
            if 0 < len(texts.get(key, "")) <= 100:
                others = {other: each for other, each in texts.items() if other != key}
                choices = await self.actor.autocomplete(where, name, key, texts[key], **others)
                pasted[key] = next(
                    (each["name"] for each in choices if each["value"] == texts[key]), texts[key]
                )
        return pasted

    async def _act(self, where, acting):
        self.table.tick()
        return self.table.heard(await acting, where)


class Table:
    def __init__(self, practice, database, dice):
        self.env, self.channel = practice.env, practice.channel
        self.database, self.dice = database, dice
        self.referee, self.player = Person(self, practice.referee), Person(self, practice.player)

    def tick(self):
        """People take a moment between actions, which keeps a long test under the rate limit."""
        self.env.backend.advance_clock(5)

    def heard(self, result, channel, menu=None):
        assert result.acknowledged, "the bot did not answer"
        *earlier, last = [message for message in (result.response, *result.followups) if message]
        earlier = [
            each for each in earlier if not (menu and each.content == menu.markup)
        ]  # it was only reset
        assert last.content, "a verdict must be in the message's text"
        return Said(last, channel, [Said(message, channel) for message in earlier])

    async def add_person(self, name, *, manages_channels=False):
        guild = self.env.guild
        roles = [guild.create_role("Keeper", permissions=discord.Permissions(manage_channels=True))]
        actor = guild.add_member(self.env.create_user(name), roles=roles if manages_channels else [])
        await self.env.settle()
        return Person(self, actor)

    async def add_channel(self, name, **options):
        channel = self.env.guild.create_text_channel(name, **options)
        await self.env.settle()
        return channel

    async def add_thread(self, name):
        thread = self.env.backend.create_thread(self.channel.id, name, self.referee.id)
        await self.env.settle()
        return next(handle for handle in self.channel.threads if handle.id == thread.id)

    async def restart(self):
        await self.env.bot.close_store()
        await self.env.restart_bot(Lairkeeper(self.database, die=self.dice, shard_count=1))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def seen_by(self, person, where=None):
        """All that has reached this person's screen: text, labels, ids, file names and descriptions."""
        return "\n".join(
            f"{message.content} {[row.to_dict() for row in message.components]} "
            f"{[(file.filename, file.description) for file in message.attachments]}"
            for message in (where or self.channel).history(viewer=person.actor)
        )

    def posted(self):
        """The channel's public messages, as they read now."""
        messages = self.env.backend.messages[self.channel.id].values()
        said = (Said(ResponseMessage(self.env, each), self.channel) for each in messages)
        return [each for each in said if not each.private]

    def snapshot(self, where=None):
        """Every document of a channel's campaign, but for the counters and notes, which undo leaves alone."""
        query = "SELECT key, value FROM documents WHERE campaign = ?"
        rows = self.env.bot.store.reader._connection.execute(query, (self.game(where).campaign,))
        return {key: value for key, value in rows if key != "server" and not outlasts_undo(key)}

    def game(self, where=None):
        """The campaign as the referee's next action would find it."""
        channel = (where or self.channel).id
        caller = Caller(
            id=0, user=self.referee.id, name="Referee", channel=channel, server=self.env.guild.id, now=0
        )
        campaign = self.channel.id if where and where.is_thread else channel
        return Game(self.env.bot.store.reader, caller, Scene(campaign, channel), Dice(self.dice))

    @asynccontextmanager
    async def arranging(self, where=None):
        """Write documents directly, to set a scene that would take many commands."""
        game = self.game(where)
        yield game
        entry = Entry(
            self.env.backend.snowflake(), game.campaign, 0, 0, 0, "view", *[None] * 3, False, *[b"{}"] * 4
        )
        await self.env.bot.store.commit(entry, pack(game.changes()))


@asynccontextmanager
async def open_table(database, seed=0, now=NOW):
    dice = Script(seed=seed)
    async with practice_table(database, dice, now) as practice:
        yield Table(practice, database, dice)
