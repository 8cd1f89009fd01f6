"""What stops the program, told in two lines and an exit code."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.rules import Refusal
from bot.store.files import InUse, Unusable

# The codes of sysexits.h. The files in deploy/ restart the bot after any failure but NEEDS_A_PERSON.
MAY_PASS = 75
NEEDS_A_PERSON = 78


class Fault(Exception):
    """Why the program must stop, what to do about it, and the exit code."""

    def __init__(self, cause: str, remedy: str, code: int = NEEDS_A_PERSON) -> None:
        super().__init__(f"{cause}\n{remedy}")
        self.code = code


@contextmanager
def database_faults(database: Path) -> Iterator[None]:
    """Turn a failure of the database or its disk into a `Fault`."""
    try:
        yield
    except Unusable as error:
        raise Fault(
            error.cause, error.remedy, MAY_PASS if isinstance(error, InUse) else NEEDS_A_PERSON
        ) from error
    except (OSError, sqlite3.Error) as error:
        raise Fault(
            f"Working on {database} failed: {error}.",
            "Check that the disk has room, this user may write there, and no other program has it open.",
            MAY_PASS,
        ) from error


@contextmanager
def table_faults() -> Iterator[None]:
    """Turn the refusal of a shipped table into a `Fault`."""
    try:
        yield
    except Refusal as refusal:
        raise Fault(refusal.message, "Put back the table file that came with Lairkeeper.") from refusal
