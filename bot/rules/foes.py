"""Creatures on their way into a fight, from wherever they were met."""

from operator import add, sub

from msgspec import Struct
from msgspec.structs import astuple

from bot.rules.hit_dice import HitDice


class Origin(Struct, frozen=True):
    """Where a group came from, so that its losses can be taken off there."""

    kind: str  # such as "lair" or "room"
    path: tuple[str, ...]  # which one, in terms that its own subject understands


class Losses(Struct, frozen=True, omit_defaults=True):
    """What has become of some creatures. As a difference, a negative number takes that many back."""

    killed: int = 0
    captured: int = 0
    fled: int = 0
    added: int = 0  # by the referee's corrections

    @property
    def net(self) -> int:
        """How many fewer there are."""
        return self.killed + self.captured + self.fled - self.added

    def __add__(self, other: "Losses") -> "Losses":
        return Losses(*map(add, astuple(self), astuple(other)))

    def __sub__(self, other: "Losses") -> "Losses":
        return Losses(*map(sub, astuple(self), astuple(other)))


class Foes(Struct, frozen=True, omit_defaults=True):
    """Creatures of one kind, as the message that told of them had them."""

    creature: str
    count: int
    origin: Origin | None = None
    hit_dice: HitDice | None = None  # if a range of them has been rolled already
    hit_points: int | None = None  # each creature's, if they are not to be rolled
    led: bool = False  # with a leader or in their lair, so that the higher morale applies
    shown: bool = False  # the Reveal of the message that offers them gives their kind and number
    away: bool = False  # they came out to the fight, so the party has not been where they live
    earlier: Losses = Losses()  # what their origin had lost before that message
