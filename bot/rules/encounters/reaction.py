"""How creatures take to those they meet."""

from msgspec import Struct

from bot.rules.dice import Dice, Throw
from bot.rules.tables import Rulebook, TableSpec, rolled


class Mood(Struct, frozen=True):
    """A result of the reaction table."""

    result: str
    hostile: bool = False


class Reaction(Struct, frozen=True):
    """A reaction roll and its result."""

    mood: Mood
    throw: Throw
    modifier: int = 0


REACTION = TableSpec("reaction", rolled(Mood))


def roll_reaction(book: Rulebook, dice: Dice, modifier: int = 0, entered: int | None = None) -> Reaction:
    throw = dice.throw(book[REACTION].dice, entered)
    return Reaction(book[REACTION].at(throw.total + modifier), throw, modifier)
