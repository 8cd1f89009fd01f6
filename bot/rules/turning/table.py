"""What a cleric needs against each kind of undead, and what the undead need to save."""

from typing import Literal

from msgspec import Struct

from bot.rules.bestiary import Creature
from bot.rules.errors import Refusal
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.numbers import monster_save
from bot.rules.hit_dice import read_hit_dice
from bot.rules.limits import Positive
from bot.rules.names import fold
from bot.rules.notation import read_formula
from bot.rules.tables import DiceText, Rulebook, Table, TableSpec, figures

TurningCell = int | Literal["T", "D", "N"]

_LETTERS: dict[str, TurningCell] = {"T": "T", "D": "D", "N": "N"}
_MOST_AFFECTED = 1_000


class TurningRow(Struct, frozen=True):
    """What a cleric of each level needs against one kind of undead."""

    rank: int  # the weakest kind's is 0
    undead: str
    hit_dice: tuple[int, ...]  # as B/X counts them
    cells: tuple[TurningCell, ...]

    def at(self, level: int) -> TurningCell:
        return self.cells[min(level, len(self.cells)) - 1]


class TurningFigures(Struct, frozen=True):
    dice: DiceText
    affected: DiceText
    feet: Positive
    radius_level: Positive
    feet_a_level: Positive
    rounds_to_flee: Positive
    failures_to_flee: Positive
    save_dice: DiceText


def _read_rows(table: Table) -> tuple[TurningRow, ...]:
    if not table.rows or any(len(row) < 3 for row in table.rows):
        raise Refusal(f"Each row of {table.name} needs a kind of undead, its Hit Dice and a result by level.")
    return tuple(
        TurningRow(
            rank,
            fold(undead),
            tuple(each.count for each in read_hit_dice(hd)),
            tuple(_read_cell(cell, f"{table.name}, row {rank + 1}") for cell in cells),
        )
        for rank, (undead, hd, *cells) in enumerate(table.rows)
    )


def _read_cell(cell: str, where: str) -> TurningCell:
    if cell.isdecimal() and len(cell) < 4:
        return int(cell)
    if cell.upper() not in _LETTERS:
        raise Refusal(f"In {where}: “{cell}” must be a number, T, D or N.")
    return _LETTERS[cell.upper()]


def _check_figures(turning: TurningFigures, book: Rulebook) -> None:
    fewest, most = read_formula(turning.affected).bounds()
    if fewest < 1 or most > _MOST_AFFECTED:
        raise Refusal(f"In turning-figures: affected must make from 1 to {_MOST_AFFECTED:,}.")


TURNING = TableSpec("turning", _read_rows)
TURNING_FIGURES = TableSpec("turning-figures", figures(TurningFigures), check=_check_figures)


def row_for(group: FightGroup, book: Rulebook) -> TurningRow | None:
    """The row that it names, or else the one for its Hit Dice. The living have none."""
    if not group.creature.undead:
        return None
    rows, name = book[TURNING], fold(group.creature.undead)
    if named := next((row for row in rows if row.undead == name), None):
        return named
    reached = [row for row in rows if row.hit_dice[0] <= group.hit_dice.count]
    return max(reached, key=lambda row: row.hit_dice[0], default=rows[0])


def hit_dice_turned(group: FightGroup, row: TurningRow) -> int:
    """What one of them takes from a B/X cleric's roll. The table's own kinds have their B/X Hit Dice."""
    if fold(group.creature.name) != row.undead:
        return group.hit_dice.count
    return min(max(group.hit_dice.count, row.hit_dice[0]), row.hit_dice[-1])


def save_needed(group: FightGroup, book: Rulebook) -> int:
    return monster_save(group.creature, group.hit_dice, "spells", "1974", book)


def banes_of(creature: Creature) -> list[str]:
    return [fold(bane) for bane in creature.banes.split(",") if bane.strip()]
