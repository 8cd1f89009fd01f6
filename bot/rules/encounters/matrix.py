"""Whether there is an encounter, and with what."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from bot.rules.bestiary import BESTIARY, Creature, pick_variety
from bot.rules.dice import Dice, Throw, chance_at_least
from bot.rules.encounters.tables import (
    CHECKS_1974,
    GROUND_COLUMNS,
    MATRIX,
    Column,
    Ground,
    MatrixRow,
    creatures_for,
)
from bot.rules.formula import odds
from bot.rules.lairs.tables import listed, roll_until
from bot.rules.notation import read_formula
from bot.rules.tables import Rolled, Rulebook


class Check(Struct, frozen=True):
    throw: Throw
    met: bool
    chance: Fraction
    needed: int | None  # None if the encounters are not all at the top of the column
    entry: str = ""  # the matrix's cell, which says what as well as whether


class Matrix(Struct, frozen=True):
    """One column of the Blackmoor matrix, or of the 1974 tables."""

    book: Rulebook
    column: Column
    original: bool = False

    @classmethod
    def on(cls, ground: Ground, book: Rulebook, *, original: bool = False) -> "Matrix":
        return cls(book, book[GROUND_COLUMNS][ground], original)

    def check(self, dice: Dice, entered: int | None = None) -> Check:
        if self.original:
            row = self.book[CHECKS_1974][self.column]
            throw = dice.throw(row.check, entered)
            return Check(throw, throw.total >= row.needed, chance_at_least(row.check, row.needed), row.needed)
        matrix = self.book[MATRIX]
        throw = dice.throw(matrix.dice, entered)
        entry = matrix.at(throw.total).cell(self.column)
        return Check(throw, bool(entry), *_column_odds(matrix, self.column), entry)

    def entry(self, dice: Dice) -> str:
        """A list or a creature, given that there is an encounter."""
        if self.original:
            return dice.pick(listed(self.book[CHECKS_1974][self.column].types))
        return roll_until(self.book[MATRIX], lambda row: row.cell(self.column), dice).cell(self.column)

    def creature(self, dice: Dice, entry: str = "") -> Creature:
        name = dice.pick(creatures_for(entry or self.entry(dice), self.column, self.book))
        return pick_variety(self.book[BESTIARY][name], self.book, dice)


@lru_cache(maxsize=256)
def _column_odds(matrix: Rolled[MatrixRow], column: Column) -> tuple[Fraction, int | None]:
    totals = odds(read_formula(matrix.dice))
    meeting = [total for total in totals if matrix.at(total).cell(column)]
    chance = sum((totals[total] for total in meeting), Fraction())
    return chance, meeting[0] if chance == chance_at_least(matrix.dice, meeting[0]) else None
