"""Creatures on their way into a fight, from wherever they were met."""

from msgspec import Struct

from bot.rules.hit_dice import HitDice


class Origin(Struct, frozen=True):
    """Where a group came from, so that its losses can be taken off there."""

    kind: str  # such as "lair" or "room"
    path: tuple[str, ...]  # which one, in terms that its own subject understands


class Foes(Struct, frozen=True, omit_defaults=True):
    """Creatures of one kind, as a Start fight button holds them."""

    creature: str
    count: int
    origin: Origin | None = None
    hit_dice: HitDice | None = None  # if a range of them has been rolled already
    hit_points: int | None = None  # each creature's, if they are not to be rolled
    led: bool = False  # with a leader or in their lair, so that the higher morale applies
    shown: bool = False  # the Reveal of the message that offers them gives their kind and number
