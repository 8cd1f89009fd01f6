"""Shares out the event loop and the threads, so that one user's large jobs keep nobody else waiting."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from bot.rules import Refusal, limits
from bot.rules.formula import Die

_WAIT_SECONDS = 10 * 60  # an interaction can be answered for fifteen minutes

_BYTES = 96 * 1024
_DICE = 1_500


class NeedsThread(Exception):
    """An action has passed its allowance. It has written nothing yet, so it is run again in a thread."""


class Allowance:
    """Counts what one action reads and rolls."""

    def __init__(self, die: Die) -> None:
        self._die, self._bytes, self._dice = die, 0, 0

    @property
    def documents(self) -> int:
        """More documents than the allowance could cover, since none is under 16 bytes with its key."""
        return _BYTES // 16

    def spend(self, size: int) -> None:
        """Count bytes that were read, and raise `NeedsThread` once they are too many."""
        self._bytes += size
        if self._bytes > _BYTES:
            raise NeedsThread

    def die(self, sides: int) -> int:
        """Roll a die, or raise `NeedsThread` if too many have been rolled."""
        self._dice += 1
        if self._dice > _DICE:
            raise NeedsThread
        return self._die(sides)


Progress = Callable[[str], None]


class _Line:
    """Lets in one at a time for each key, and knows how many are in or waiting."""

    def __init__(self) -> None:
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.lengths = Counter[int]()

    @asynccontextmanager
    async def turn(self, key: int) -> AsyncIterator[None]:
        """Wait for those ahead under the same key, and keep the rest waiting meanwhile."""
        self.lengths[key] += 1
        try:
            async with self._locks[key]:
                yield
        finally:
            self.lengths[key] -= 1
            if not self.lengths[key]:
                del self.lengths[key], self._locks[key]


class WorkQueue:
    """Heavy jobs run one at a time for a user or a campaign, a few for the host, and the largest alone.

    Other work that needs a thread, such as undo, waits only for the same user's work of that sort.
    """

    def __init__(self) -> None:
        self._users, self._campaigns, self._light = _Line(), _Line(), _Line()
        self._slots = asyncio.Semaphore(limits.HEAVY_JOBS)
        self._door = asyncio.Lock()  # so that slots go out in order, and a job that needs them all gets them

    @asynccontextmanager
    async def users_turn(self, user: int, progress: Progress) -> AsyncIterator[None]:
        """Wait for a user's earlier heavy jobs, or refuse if they have too many already."""
        if self._users.lengths[user] >= limits.HEAVY_JOBS_A_USER:
            raise Refusal(
                f"You have {limits.HEAVY_JOBS_A_USER} large jobs running or waiting, which is the limit. "
                "Nothing was done. Try again when one has been answered."
            )
        if self._users.lengths[user]:
            progress("Waiting for your other large job")
        async with self._users.turn(user):
            yield

    @asynccontextmanager
    async def heavy(self, campaign: int, progress: Progress, *, alone: bool) -> AsyncIterator[None]:
        """Wait for the campaign's turn and a slot, or with `alone` every slot. Refuses after ten minutes."""
        async with AsyncExitStack() as held:
            progress("Waiting for other large jobs to finish")
            try:
                async with asyncio.timeout(_WAIT_SECONDS):
                    await held.enter_async_context(self._campaigns.turn(campaign))
                    async with self._door:
                        for _ in range(limits.HEAVY_JOBS if alone else 1):
                            await held.enter_async_context(self._slots)
            except TimeoutError:
                raise Refusal("I was too busy to start that within ten minutes. Nothing was done.") from None
            progress("Working")
            yield

    def light(self, user: int) -> AbstractAsyncContextManager[None]:
        """Wait for a user's earlier light work, and for nothing else."""
        return self._light.turn(user)

    def has_light_work(self, user: int) -> bool:
        """Whether a user has light work running in a thread, or waiting to."""
        return self._light.lengths[user] > 0
