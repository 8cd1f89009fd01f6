"""How much an action may do on the event loop, where everyone else waits for it."""

from bot.rules.formula import Die

_BYTES = 96 * 1024
_DICE = 1_500


class NeedsThread(Exception):
    """The action has written nothing yet, so it is simply run again in a thread."""


class Allowance:
    """Counts what one action reads and rolls."""

    def __init__(self, die: Die) -> None:
        self._die, self._bytes, self._dice = die, 0, 0

    @property
    def documents(self) -> int:
        """More than could be read within the allowance, since none is under sixteen bytes with its key."""
        return _BYTES // 16

    def spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _BYTES:
            raise NeedsThread

    def die(self, sides: int) -> int:
        self._dice += 1
        if self._dice > _DICE:
            raise NeedsThread
        return self._die(sides)
