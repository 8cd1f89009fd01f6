"""What subjects fill as they load."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Registry(dict[K, V]):
    """A dict that refuses a second entry under one key, so that no subject silently replaces another's."""

    def __init__(self, what: str) -> None:
        self.what = what

    def at(self, key: K) -> Callable[[V], V]:
        """A decorator that declares its function under a key."""

        def declare(value: V) -> V:
            self[key] = value
            return value

        return declare

    def __setitem__(self, key: K, value: V) -> None:
        if key in self:
            raise ValueError(f"The {self.what} {key!r} is declared twice")
        super().__setitem__(key, value)
