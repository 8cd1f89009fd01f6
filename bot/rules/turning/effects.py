"""What becomes of the creatures that a turn or a ward reaches."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import Dice, Throw
from bot.rules.fight.groups import FightGroup, Member, with_fled
from bot.rules.tables import Rulebook
from bot.rules.turning.table import TURNING_FIGURES, save_needed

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


class Effect(Struct, frozen=True):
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
    ) -> tuple[FightGroup, Effect]:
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
) -> tuple[FightGroup, Effect]:
    tally = Counter(fate for _, fate in fates)
    leaving = tally["routed"] + tally["driven"]
    cornered = leaving if group.cornered and repelling else 0
    repelled = tally["repelled"] + leaving if repelling else 0
    effect = Effect(repelled, leaving - cornered, cornered, tally["destroyed"])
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
