"""One run of the practice table: what its people can do, through SimCord's actors."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, NamedTuple

import simcord

from bot.client import system_die
from bot.practice.conversation import Conversation, Post
from bot.practice.table import SimulatedServer, bot_of, catch_up, new_bot, practice_server
from bot.practice.tour import Guide, TourStep, guide_for
from bot.practice.typed_commands import Completions, Mistake, Upload, complete, read_command
from bot.rules.formula import Die
from bot.store.backups import back_up
from bot.store.files import ProcessLock
from bot.store.schema import version_of

ModalPayload = dict[str, Any]


class Viewer(NamedTuple):
    """One person, looking at one channel."""

    person: simcord.MemberActor
    channel: simcord.ChannelHandle


class Sitting:
    """Takes each action in its turn, and saves the conversation after it. An action may open a form."""

    def __init__(self, server: SimulatedServer, database: Path, die: Die, *, is_new: bool = False) -> None:
        self.server = server
        self.conversation = Conversation(server.env, database)
        self.is_new = is_new
        self._database = database
        self._die = die
        self._one_at_a_time = asyncio.Lock()  # SimCord refuses actions that overlap
        self._forms: dict[tuple[int, str], simcord.InteractionResult] = {}  # by user and custom id
        self.guide = self._read_guide()  # as of the last action, so that it never shows one half done

    def viewer(self, person: str, channel: str) -> Viewer:
        """The person and channel that the page names by id. An unknown one is a `Mistake`."""
        people = {str(each.id): each for each in self.server.people}
        channels = {str(each.id): each for each in self.server.channels}
        if person not in people or channel not in channels:
            raise Mistake("There is no such person or channel here. Reload the page.")
        return Viewer(people[person], channels[channel])

    def seen_by(self, viewer: Viewer) -> list[Post]:
        """The posts of a viewer's channel, without those that are private to others."""
        posts = self.conversation.posts(viewer.channel.id)
        return [post for post in posts if post.is_visible_to(viewer.person.id)]

    def find_post(self, viewer: Viewer, message: str) -> Post:
        """The post with this id, if the viewer can see it. Otherwise a `Mistake`."""
        for post in self.seen_by(viewer):
            if str(post.id) == message:
                return post
        raise Mistake("That message is gone.")

    async def complete(self, viewer: Viewer, line: str) -> Completions:
        """What to offer a viewer for a half-typed line."""
        async with self._turn():
            return await complete(line, self.server, *viewer)

    async def send(self, viewer: Viewer, line: str, upload: Upload | None = None) -> ModalPayload | None:
        """Send a typed line as a slash command, and give the form that it opens, if any."""
        async with self._turn():
            return await self._send(viewer, line, upload)

    async def press(
        self, viewer: Viewer, message: str, custom_id: str, values: list[str] | None = None
    ) -> ModalPayload | None:
        """Press a button, or choose these values from a menu."""
        async with self._turn():
            post = self.find_post(viewer, message)
            if values is None:
                return await self._click(viewer, post, custom_id)
            pressable = self.conversation.pressable(post)
            return self._finish(viewer, await viewer.person.select(pressable, values, custom_id=custom_id))

    async def submit(self, viewer: Viewer, custom_id: str, values: Mapping[str, object]) -> None:
        """Send the answers to a form that this person has opened."""
        async with self._turn():
            opened = self._forms.get((viewer.person.id, custom_id))
            if not opened:
                raise Mistake("That form has expired. Open it again.")
            result = await viewer.person.submit_modal(opened, dict(values))
            del self._forms[viewer.person.id, custom_id]
            self._finish(viewer, result)

    async def play(self, steps: Iterable[TourStep]) -> None:
        """Send each step's command from its seat, in the first channel."""
        referee, player, *_ = self.server.people
        async with self._turn():
            for step in steps:
                person = referee if step.seat == "referee" else player
                await self._send(Viewer(person, self.server.channels[0]), step.line, None)

    async def take_shortcut(self, person: simcord.MemberActor, title: str) -> None:
        """Make the moves of one of the guide's choices, in the first channel."""
        viewer = Viewer(person, self.server.channels[0])
        async with self._turn():
            offered = {each.title: each for each in self.guide.choices}
            if title not in offered:
                raise Mistake("The game has moved on, and that is no longer offered.")
            for move in offered[title].moves:
                if move.startswith("/"):
                    await self._send(viewer, move, None)
                else:
                    await self._press_if_offered(viewer, move)

    async def resume(self) -> None:
        """Bring back the saved conversation. In a new database, drop any that a deleted one has left."""
        async with self._turn():
            if self.is_new:
                self.conversation.clear()
            else:
                self.conversation.restore()

    async def start_afresh(self) -> None:
        """Set the database aside, clear the conversation, and start a new bot."""
        async with self._turn():
            await bot_of(self.server.env).close_store()
            try:
                _set_aside(self._database)
                self.conversation.clear()
                self._forms.clear()
            finally:
                await self.server.env.restart_bot(new_bot(self._database, self._die))

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._one_at_a_time:
            catch_up(self.server.env)
            try:
                yield
            except simcord.SetupError as error:  # what Discord's own client would not have sent
                raise Mistake(f"Discord would not send that. {error}") from error
            finally:
                self.guide = self._read_guide()

    def _read_guide(self) -> Guide:
        posts = self.conversation.posts(self.server.channels[0].id)
        return guide_for(self.server, {post.cause.public for post in posts if post.cause})

    async def _press_if_offered(self, viewer: Viewer, label: str) -> None:
        for post in reversed(self.seen_by(viewer)):
            for item in (item for row in post.components for item in row["components"]):
                if item.get("label") == label and not item.get("disabled"):
                    await self._click(viewer, post, item["custom_id"])
                    return

    async def _click(self, viewer: Viewer, post: Post, custom_id: str) -> ModalPayload | None:
        pressable = self.conversation.pressable(post)
        return self._finish(viewer, await viewer.person.click(pressable, custom_id=custom_id))

    async def _send(self, viewer: Viewer, line: str, upload: Upload | None) -> ModalPayload | None:
        name, options = read_command(line, upload, self.server)
        return self._finish(viewer, await viewer.person.slash(viewer.channel, name, **options))

    def _finish(self, viewer: Viewer, result: simcord.InteractionResult) -> ModalPayload | None:
        self.conversation.save()
        if not result.acknowledged:
            raise Mistake("The bot did not answer.")
        if form := result.modal:
            self._forms[viewer.person.id, form["custom_id"]] = result
        return form


@asynccontextmanager
async def open_sitting(database: Path, die: Die = system_die) -> AsyncIterator[Sitting]:
    """Run the practice table on a database, with the conversation that it was left with."""
    is_new = not version_of(database)
    async with practice_server(database, die) as server:
        sitting = Sitting(server, database, die, is_new=is_new)
        await sitting.resume()
        yield sitting


def _set_aside(database: Path) -> None:
    """Delete a database, but keep a copy: --db may have named one that matters."""
    with closing(ProcessLock(database)):
        back_up(database)
        for suffix in ("", "-wal", "-shm"):
            Path(f"{database.resolve()}{suffix}").unlink(missing_ok=True)
