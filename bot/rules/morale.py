"""Whether creatures stand and fight: the check, when it falls due, and what follows a break."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Creature, MoraleScore
from bot.rules.dice import Dice, Throw, chance_at_least, chance_at_most
from bot.rules.fight.groups import FightGroup, after_leaving, with_standing
from bot.rules.limits import Percent
from bot.rules.tables import DiceText, Rulebook, TableSpec, figures, rows_as

MoraleRules = Literal["bx", "shadowdark", "5e"]
MoraleTrigger = Literal["first death", "heavy losses", "first wound", "grave wounds"]


class MoraleFigures(Struct, frozen=True):
    dice: DiceText
    never_fights: int
    never_breaks: int
    most_modifier: Annotated[int, Meta(ge=0)]
    holds_to_stand: int
    percent_down: Percent
    lone_percent_left: Percent
    wisdom_dice: DiceText
    most_wisdom: Annotated[int, Meta(ge=0)]
    shadowdark_dc: int
    fifth_edition_dc: int


class Temperament(Struct, frozen=True):
    temperament: str
    score: MoraleScore


MORALE_FIGURES = TableSpec("morale-figures", figures(MoraleFigures))
TEMPERAMENTS = TableSpec("temperaments", rows_as(Temperament))


class MoraleCheck(Struct, frozen=True):
    """One check. Against a score the roll must be at most `needed`; with none, it must reach it."""

    holds: bool
    score: int | None
    modifier: int
    needed: int
    chance: Fraction
    throw: Throw | None  # None for a score that needs no roll


def check_morale(
    score: int, rules: MoraleRules, book: Rulebook, dice: Dice, modifier: int = 0, entered: int | None = None
) -> MoraleCheck:
    """Check morale: against the score under B/X's rules, and otherwise as a Wisdom roll against a DC."""
    morale = book[MORALE_FIGURES]
    if rules != "bx":
        needed = morale.shadowdark_dc if rules == "shadowdark" else morale.fifth_edition_dc
        throw = dice.throw(morale.wisdom_dice, entered)
        chance = chance_at_least(morale.wisdom_dice, needed - modifier)
        return MoraleCheck(throw.total + modifier >= needed, None, modifier, needed, chance, throw)
    if not morale.never_fights < score < morale.never_breaks:
        if entered is not None:
            dice.throw(morale.dice, entered)  # an impossible roll is refused whatever the score
        holds = score >= morale.never_breaks
        return MoraleCheck(holds, score, 0, score, Fraction(holds), None)
    throw, needed = dice.throw(morale.dice, entered), score + modifier
    return MoraleCheck(
        throw.total <= needed, score, modifier, needed, chance_at_most(morale.dice, needed), throw
    )


def most_modifier(rules: MoraleRules, book: Rulebook) -> int:
    """The largest modifier, up or down, that a check may take under these rules."""
    return book[MORALE_FIGURES].most_modifier if rules == "bx" else book[MORALE_FIGURES].most_wisdom


def check_due(
    group: FightGroup, rules: MoraleRules, book: Rulebook
) -> tuple[FightGroup, MoraleTrigger | None]:
    """After a blow: the group with its losses noted, and why it must check if it must."""
    group = replace(group, shaken=False)
    if group.standing == group.helpless:
        return group, None
    crossed = _lines_crossed(group, rules, book[MORALE_FIGURES])
    if len(crossed) <= group.lines_crossed:
        return group, None
    steadfast = group.holds >= book[MORALE_FIGURES].holds_to_stand
    return replace(group, lines_crossed=len(crossed)), None if steadfast else crossed[-1]


def _lines_crossed(group: FightGroup, rules: MoraleRules, morale: MoraleFigures) -> list[MoraleTrigger]:
    lines: dict[MoraleTrigger, bool]
    if group.size == 1:
        lone = group.members[0]
        percent_left = morale.lone_percent_left if rules == "bx" else 100 - morale.percent_down
        lines = {
            "first wound": rules == "bx" and lone.wounds > 0,
            "grave wounds": lone.left * 100 <= lone.hit_points * percent_left,
        }
    else:
        # A cleric's work brings no check by itself, but those destroyed are down when the next one falls.
        heavy = (
            group.size is not None and (group.lost + group.helpless) * 100 >= group.size * morale.percent_down
        )
        first_death = rules == "bx" and group.killed > 0
        lines = {"first death": first_death, "heavy losses": heavy} if group.killed or group.helpless else {}
    return [cause for cause, crossed in lines.items() if crossed]


def after_check(group: FightGroup, check: MoraleCheck) -> FightGroup:
    """The group after a check. Broken monsters flee and leave the helpless, or surrender if cornered."""
    if check.holds:
        return replace(group, holds=group.holds + 1)
    # Of an unknown number, those told apart leave with the rest and are not counted.
    group = group if group.reserve is not None else with_standing(group, 0)
    if group.cornered:
        return after_leaving(group, captured=group.standing or 0)
    return after_leaving(group, fled=(group.standing or 0) - group.helpless)


def can_be_caught(creature: Creature, party_speed: int) -> bool:
    """Whether the party can catch those who flee. Both sides move at once, so only a faster party gains."""
    return party_speed > creature.speed
