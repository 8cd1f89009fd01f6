"""A turn or a ward: what it needs against each group, and which creatures it reaches."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import names
from bot.rules.dice import Dice, Throw, chance_at_least, chance_at_most
from bot.rules.fight.groups import FightGroup, with_members
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.notation import read_formula
from bot.rules.tables import Rulebook
from bot.rules.turning import table

Need = table.TurningCell | Literal["ward"]
G = TypeVar("G")


class Cleric(Struct, frozen=True):
    """Whoever turns."""

    name: str
    level: int
    silver: bool = True  # their holy symbol


class GroupResult(Struct, Generic[G], frozen=True):
    """What one attempt did to one group: a `FightGroup` in the rules, and a view of it in a report."""

    group: G  # as it is afterwards
    before: int | None  # how many were standing
    need: Need | None  # None where that is a secret
    chance: Fraction | None = None  # of the roll that is needed, or of one creature failing its save
    effect: table.TurningEffect = table.TurningEffect()


class AttemptResult(Struct, frozen=True):
    """What a turn or a ward came to."""

    fight: Fight  # as it is afterwards
    results: tuple[GroupResult[FightGroup], ...]
    throw: Throw | None = None
    count: Throw | None = None  # how many creatures, or Hit Dice, were affected


class _Target(NamedTuple):
    group: FightGroup
    row: table.TurningRow


def turn(
    fight: Fight,
    groups: Sequence[FightGroup],
    cleric: Cleric,
    options: table.TurningOptions,
    book: Rulebook,
    dice: Dice,
    modifier: int = 0,
    entered: int | None = None,
) -> AttemptResult:
    """Try to turn some groups. One roll is read against each, and those that it beats share one count."""
    figures = book[table.TURNING_FIGURES]
    resolver = table.EffectResolver(len(fight.attempts), options, book, dice)
    rows = {group.id: table.row_for(group, book) for group in groups}
    needs = {group.id: _need(group, rows[group.id], cleric.level, options) for group in groups}
    # Against a description the dice always fall, or their absence would tell what it is.
    rolling = any(isinstance(needs[group.id], int) or group.description for group in groups)
    throw = dice.throw(figures.dice, entered) if rolling or entered is not None else None
    total = throw.total + modifier if throw else 0
    beaten = [
        _Target(group, row) for group in groups if (row := rows[group.id]) and _beats(total, needs[group.id])
    ]
    count, reached = _share_out(beaten, options, book, dice)
    shelters = cleric.level >= figures.radius_level
    made = Attempt(cleric.name, cleric.level * figures.feet_a_level if shelters else figures.feet, shelters)
    fight, results = replace(fight, attempts=(*fight.attempts, made)), []
    for group in groups:
        need = needs[group.id]
        chance = chance_at_least(figures.dice, need - modifier) if isinstance(need, int) else None
        result = GroupResult(group, group.standing, need, chance)
        if need == "ward":
            result = _warded(group, resolver)
        elif group.id in reached:
            force, save = _force(group, need, cleric, options)
            after, effect = resolver.apply(*reached[group.id], force, save=save)
            result = replace(result, group=after, effect=effect)
        fight = fight.with_groups(result.group)
        results.append(result)
    return AttemptResult(fight, tuple(results), throw if rolling else None, count)


def ward(
    fight: Fight,
    groups: Sequence[FightGroup],
    who: str,
    item: str,
    options: table.TurningOptions,
    book: Rulebook,
    dice: Dice,
    entered: int | None = None,
) -> AttemptResult:
    """Hold up an item: each creature that has it as a bane must save or be repelled.

    `entered` is the first save.
    """
    figures = book[table.TURNING_FIGURES]
    if entered is not None:
        dice.throw(figures.save_dice, entered)  # an impossible roll is refused whatever they are
    resolver = table.EffectResolver(len(fight.attempts), options, book, dice)
    fight, results = replace(fight, attempts=(*fight.attempts, Attempt(who, figures.feet))), []
    for group in groups:
        result = GroupResult(group, group.standing, "N")
        if is_bane(item, group):
            result = _warded(group, resolver, entered)
            entered = None
        fight = fight.with_groups(result.group)
        results.append(result)
    return AttemptResult(fight, tuple(results))


def is_bane(item: str, group: FightGroup) -> bool:
    """Whether the item names one of a group's banes, as "a silver dagger" does."""
    return any(f" {bane} " in f" {names.fold(item)} " for bane in table.banes_of(group.creature))


def _need(group: FightGroup, row: table.TurningRow | None, level: int, options: table.TurningOptions) -> Need:
    cell = row.at(level) if row else "N"
    # A cleric who is too weak for the table still holds up a cross.
    if cell == "N" and options.rule_set == "twin-cities" and is_bane("cross", group):
        return "ward"
    return cell


def _beats(total: int, need: Need) -> bool:
    return total >= need if isinstance(need, int) else need in ("T", "D")


def _force(
    group: FightGroup, need: Need, cleric: Cleric, options: table.TurningOptions
) -> tuple[table.Force, bool]:
    """What a success does to them, and whether they may save."""
    if options.rule_set != "twin-cities":
        return "destroy" if need == "D" else "rout", False
    save = (
        (options.stronger_save and group.stronger)
        or (options.symbol_save and not cleric.silver)
        or (options.destruction_save and need == "D")
    )
    return "destroy" if need == "D" else "repel", save


def _warded(
    group: FightGroup, resolver: table.EffectResolver, entered: int | None = None
) -> GroupResult[FightGroup]:
    facing = group.standing or 1  # of an unknown number, one
    ready = with_members(group, facing)
    numbers = {member.number for member in sorted(ready.members, key=lambda m: -m.streak)[:facing]}
    after, effect = resolver.apply(ready, numbers, "repel", save=True, entered=entered)
    chance = chance_at_most(resolver.book[table.TURNING_FIGURES].save_dice, effect.save_needed - 1)
    return GroupResult(after, group.standing, "ward", chance, effect)


def _share_out(
    beaten: list[_Target], options: table.TurningOptions, book: Rulebook, dice: Dice
) -> tuple[Throw | None, dict[int, tuple[FightGroup, set[int]]]]:
    """The count, and by group the members that it reaches."""
    formula, by_hit_dice = book[table.TURNING_FIGURES].affected, options.rule_set == "bx"
    costs = {group.id: table.hit_dice_turned(group, row) if by_hit_dice else 1 for group, row in beaten}
    fewest = read_formula(formula).bounds()[0]
    everyone = sum((group.standing or fewest + 1) * costs[group.id] for group, _ in beaten)
    lone = len(beaten) == 1 and beaten[0].group.standing == 1
    count = None if lone or everyone <= fewest else dice.throw(formula)
    left = count.total if count else everyone
    ready = {
        g.id: with_members(g, left + sum(bool(member.held_by) for member in g.members)) for g, _ in beaten
    }
    queue = sorted(
        (bool(member.held_by), costs[group.id], row.rank, -member.streak, group.id, member.number)
        for group, row in beaten
        for member in ready[group.id].members
    )
    reached: dict[int, tuple[FightGroup, set[int]]] = {}
    for *_, group_id, number in queue:
        left -= costs[group_id]
        if left < 0 and reached:  # a success always affects one
            break
        reached.setdefault(group_id, (ready[group_id], set()))[1].add(number)
    return count, reached
