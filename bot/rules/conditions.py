"""A word, such as "asleep", that holds for a creature or a character for a while."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Refusal, fold
from bot.rules.boons import NO_BOON, Boon
from bot.rules.calendar import Calendar
from bot.rules.tables import Rulebook, Table, TableSpec, rows_as

_TYPED = re.compile(r"(.*?)(?:,? (?:for )?([0-9]{1,4})(?: rounds?)?)?")
_DEATH = ("dead", "killed", "slain")
_MOST_AT_ONCE = 8
LONGEST_WORD = 30


class Condition(Struct, frozen=True, omit_defaults=True):
    """A word and its length. With no length it lasts for its fight, or with no fight until it is lifted."""

    word: str
    helpless: bool = False
    fight: int = 0
    last_round: int = 0
    until: Annotated[float, Meta(ge=0, le=1e11)] = 0  # the party's date, in days
    boon: Boon = NO_BOON
    cast_at: int = 0  # the level of whoever's spell it is
    unseen: bool = False  # it only notes that a cure has been had
    senses: str = ""  # what it finds in each room, as an effect does

    @property
    def is_death(self) -> bool:
        """Whether it is a word for dead, which is no condition but the end of whoever is given it."""
        return fold(self.word) in _DEATH

    def holds(self, fight: int, round_: int, day: float) -> bool:
        """Whether it is still in force: by the round in its own fight, or else by the date or the fight."""
        if self.last_round and self.fight == fight != 0:
            return round_ <= self.last_round
        return day < self.until if self.until else self.fight in (0, fight)

    def rounds_left(self, fight: int, round_: int, day: float, calendar: Calendar) -> int:
        """How many rounds it has to run, counting this one. None are left of one that has no length."""
        if self.last_round and self.fight == fight != 0:
            return self.last_round - round_ + 1
        return max(0, round((self.until - day) * calendar.rounds_a_day))

    def lasting(self, rounds: int, fight: int, round_: int, day: float, calendar: Calendar) -> "Condition":
        """A character's condition with so many rounds left, in this fight and by the clock after it."""
        until = day + rounds / calendar.rounds_a_day
        return replace(self, fight=fight, last_round=round_ + rounds - 1 if fight else rounds, until=until)


Conditions = tuple[Condition, ...]


class HelplessWord(Struct, frozen=True):
    condition: str
    also: str = ""


def _by_any_word(table: Table) -> dict[str, str]:
    rows = rows_as(HelplessWord)(table)
    return {
        fold(word): row.condition for row in rows for word in (row.condition, *row.also.split(",")) if word
    }


HELPLESS = TableSpec("helpless", _by_any_word)


def condition_called(word: str, book: Rulebook) -> Condition:
    """The condition for a word. One that leaves a creature helpless takes the table's name for it."""
    helpless = book[HELPLESS].get(fold(word)) or book[HELPLESS].get(fold(word).partition(" ")[0])
    return Condition(helpless or word, helpless is not None)


def read_condition(typed: str, book: Rulebook) -> tuple[Condition | None, int]:
    """The condition in `asleep` or `held 3`, and any rounds. None for `none`, which lifts them all."""
    found = _TYPED.fullmatch(" ".join(typed.split()))
    if not (found and re.search(r"[^\W\d]", found[1])) or len(found[1]) > LONGEST_WORD or found[2] == "0":
        raise Refusal(
            f"A condition is a word of up to {LONGEST_WORD} letters, with a number of rounds if you like.",
            hint="/fight set condition:held 3",
        )
    return None if fold(found[1]) == "none" else condition_called(found[1], book), int(found[2] or 0)


def with_condition(conditions: Conditions, new: Condition) -> Conditions:
    """Add a condition in place of any of the same word. Of too many, the oldest that is harmless goes."""
    held = [each for each in conditions if fold(each.word) != fold(new.word)]
    if len(held) >= _MOST_AT_ONCE:
        held.remove(min(held, key=lambda each: each.helpless))
    return (*held, new)
