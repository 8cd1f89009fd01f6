"""Time underground: lights burn down, and monsters wander by."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.dice import Dice
from bot.rules.dungeon.points import DieSides
from bot.rules.errors import Refusal
from bot.rules.tables import DiceText, Rulebook, Table, TableSpec, figures, rows_as

Danger = Literal["1974", "unsafe", "risky", "deadly"]
LightKind = Literal["torch", "lantern"]
_Figure = Annotated[int, Meta(ge=1, le=100_000)]


class ExploringFigures(Struct, frozen=True):
    distance: DiceText
    torch_turns: _Figure
    torch_minutes: _Figure
    lantern_turns: _Figure = 24


class WanderingCheck(Struct, frozen=True):
    danger: str
    every: _Figure
    die: DieSides
    face: _Figure

    @property
    def chance(self) -> Fraction:
        return Fraction(1, self.die)


class Light(Struct, frozen=True, omit_defaults=True):
    """A torch or a lantern. It burns either for `turns` more turns, or `until` a real time."""

    id: int
    bearer: str = ""
    turns: int = 0
    until: Annotated[float, Meta(ge=0, le=1e11)] = 0
    kind: LightKind = "torch"

    def burns(self, now: float) -> bool:
        return self.turns > 0 or self.until > now

    def after(self, turns: int) -> "Light":
        return replace(self, turns=max(self.turns - turns, 0))


class TurnsChecked(Struct, frozen=True):
    """Turns that passed and their wandering checks, up to the one in which something came."""

    turns: int
    faces: tuple[int, ...]
    check: WanderingCheck  # the one in force at the end
    met: bool
    unchecked: int  # turns since the last check


def _read_checks(table: Table) -> dict[str, WanderingCheck]:
    checks = {row.danger: row for row in rows_as(WanderingCheck)(table)}
    for danger in (*get_args(Danger), "dark"):
        if danger not in checks:
            raise Refusal(f"In {table.name}, there is no row for {danger}.")
        if checks[danger].face > checks[danger].die:
            raise Refusal(f"In {table.name}, the die for {danger} has no such face.")
    return checks


EXPLORING_FIGURES = TableSpec("exploring-figures", figures(ExploringFigures))
WANDERING_CHECKS = TableSpec("wandering-checks", _read_checks)


def check_turns(
    turns: int, danger: Danger, book: Rulebook, dice: Dice, *, lit_for: int, unchecked: int = 0
) -> TurnsChecked:
    """Check one turn or more, the first `lit_for` of them by light, and stop if monsters come."""
    faces = []
    for turn in range(1, turns + 1):
        check = book[WANDERING_CHECKS]["dark" if turn > lit_for and danger != "1974" else danger]
        unchecked += 1
        if unchecked >= check.every:
            unchecked = 0
            faces.append(dice.die(check.die))
            if faces[-1] == check.face:
                return TurnsChecked(turn, tuple(faces), check, met=True, unchecked=0)
    return TurnsChecked(turns, tuple(faces), check, met=False, unchecked=unchecked)


def turns_of_light(lights: Sequence[Light], turns: int, now: float) -> int:
    """How many of the next `turns` have light."""
    return sum(any(light.after(turn).burns(now) for light in lights) for turn in range(turns))
