"""How a modified roll reads, in every subject."""

from bot.rules.dice import Throw


def with_modifier(throw: Throw, modifier: int) -> str:
    """`2d6 (4, 4) = 8, +1 makes 9`."""
    return f"{throw}, {modifier:+} makes {throw.total + modifier}" if modifier else str(throw)
