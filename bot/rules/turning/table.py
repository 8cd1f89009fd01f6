"""What a cleric needs against each kind of undead, and what becomes of those turned or warded."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Creature, Dice, Refusal, Throw, fold, read_hit_dice
from bot.rules.fight.groups import FightGroup, Member, with_fled
from bot.rules.fight.numbers import monster_save
from bot.rules.limits import Positive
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
        """What a cleric of this level needs. The last column serves for any higher level."""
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
    """A group's row of the turning table: the one it names, or else by its Hit Dice. The living have none."""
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
    """What one of a group needs to save against a turn or a ward: its 1974 save against spells."""
    return monster_save(group.creature, group.hit_dice, "spells", "1974", book)


def banes_of(creature: Creature) -> list[str]:
    """The things that ward a creature off, by their folded names."""
    return [fold(bane) for bane in creature.banes.split(",") if bane.strip()]


RuleSet = Literal["twin-cities", "1974", "bx"]
Force = Literal["repel", "rout", "destroy"]
# One is "routed" by its streak, which a skipped round can take back, and "driven" off by anything else.
_Fate = Literal["unaffected", "repelled", "routed", "driven", "destroyed"]


class TurningOptions(Struct, frozen=True, kw_only=True):
    """The campaign's turning rules and optional saves."""

    rule_set: RuleSet = "twin-cities"
    stronger_save: bool = False
    symbol_save: bool = False
    destruction_save: bool = False
    three_failures: bool = False


class TurningEffect(Struct, frozen=True):
    """How many of a group were repelled, put to flight or destroyed."""

    repelled: int = 0  # counting any that went on to flee, or were cornered
    fled: int = 0
    cornered: int = 0  # destroyed, having nowhere to flee
    destroyed: int = 0
    saves: tuple[Throw, ...] = ()
    save_needed: int = 0


class EffectResolver(Struct, frozen=True):
    """Applies one attempt to the creatures that it affects."""

    attempt: int  # its index among this round's attempts
    options: TurningOptions
    book: Rulebook
    dice: Dice

    def apply(
        self,
        group: FightGroup,
        numbers: Collection[int],
        force: Force,
        *,
        save: bool,
        entered: int | None = None,
    ) -> tuple[FightGroup, TurningEffect]:
        """Repel, rout or destroy the numbered members. `entered` is the first one's save."""
        needed = save_needed(group, self.book) if save else 0
        saves: list[Throw] = []
        fates: list[tuple[Member, _Fate]] = []
        for member in group.members:
            if member.number not in numbers:
                fates.append((member, "unaffected"))
            elif save:
                saves.append(
                    self.dice.throw(self.book[TURNING_FIGURES].save_dice, None if saves else entered)
                )
                fates.append(self._after_save(group, member, force, saved=saves[-1].total >= needed))
            else:
                fates.append(self._fate(group, member, force))
        group, effect = _apply_fates(group, fates, repelling=force != "rout")
        return group, replace(effect, saves=tuple(saves), save_needed=needed)

    def _after_save(
        self, group: FightGroup, member: Member, force: Force, *, saved: bool
    ) -> tuple[Member, _Fate]:
        if not saved:
            return self._fate(group, replace(member, failed_saves=member.failed_saves + 1), force)
        return self._fate(group, member, "repel") if force == "destroy" else (member, "unaffected")

    def _fate(self, group: FightGroup, member: Member, force: Force) -> tuple[Member, _Fate]:
        if force != "repel":
            return (
                member,
                "destroyed" if force == "destroy" else "unaffected" if member.helpless else "driven",
            )
        streak = member.streak if member.held_by else member.streak + 1
        member = replace(member, streak=streak, held_by=(*member.held_by, self.attempt))
        figures = self.book[TURNING_FIGURES]
        if group.near_grave or member.helpless:
            return member, "repelled"
        worn_down = group.creature.banes and member.failed_saves >= figures.failures_to_flee
        if worn_down and self.options.three_failures:
            return member, "driven"
        return member, "routed" if streak >= figures.rounds_to_flee else "repelled"


def _apply_fates(
    group: FightGroup, fates: list[tuple[Member, _Fate]], *, repelling: bool
) -> tuple[FightGroup, TurningEffect]:
    tally = Counter(fate for _, fate in fates)
    leaving = tally["routed"] + tally["driven"]
    cornered = leaving if group.cornered and repelling else 0
    repelled = tally["repelled"] + leaving if repelling else 0
    effect = TurningEffect(repelled, leaving - cornered, cornered, tally["destroyed"])
    fleeing = (member for member, fate in fates if fate in ("routed", "driven") and not cornered)
    group = replace(
        with_fled(group, fleeing),
        members=tuple(member for member, fate in fates if fate in ("unaffected", "repelled")),
        routed=(*group.routed, *(member for member, fate in fates if fate == "routed")),
        crushed=group.crushed + (tally["routed"] if cornered else 0),
        fled=group.fled + effect.fled,
        destroyed=group.destroyed + effect.destroyed + cornered,
    )
    return group, effect
