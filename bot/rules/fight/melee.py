"""What a fight with attacks in it needs: initiative, regeneration, harm and pursuit."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Dice, limits
from bot.rules.bestiary import Creature, Wits
from bot.rules.fight import attacks
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.fight.rounds import Fight, Melee
from bot.rules.limits import Percent
from bot.rules.notation import read_formula
from bot.rules.tables import Rulebook, TableSpec, rows_as


def roll_initiative(book: Rulebook, dice: Dice, entered: int | None = None) -> tuple[int, int]:
    """Roll the party's initiative, unless the players have, and then the monsters'."""
    die = book[COMBAT_FIGURES].initiative
    if entered is None:
        return dice.roll(die), dice.roll(die)
    return limits.within(entered, *read_formula(die).bounds(), "The party's initiative"), dice.roll(die)


def with_initiative(fight: Fight, book: Rulebook, dice: Dice, entered: int | None = None) -> Fight:
    """Bring the fight's melee up to its round, beginning one if it has none."""
    melee, losses = fight.melee, {group.id: group.losses for group in fight.seen}
    if melee and melee.round == fight.round:
        has_all = losses.keys() <= melee.losses.keys()
        return fight if has_all else replace(fight, melee=replace(melee, losses=losses | melee.losses))
    initiative = roll_initiative(book, dice, entered)
    if melee is None:
        return replace(fight, melee=Melee(round=fight.round, initiative=initiative, losses=losses))
    fell = {key: now - melee.losses[key] for key, now in losses.items() if now != melee.losses.get(key, now)}
    melee = replace(
        melee,
        round=fight.round,
        initiative=initiative,
        monsters_acted=None,
        losses=losses,
        fell=fell,
        onslaughts=(),
    )
    return replace(fight, groups=tuple(map(_regenerated, fight.groups)), melee=melee)


def is_simultaneous(fight: Fight) -> bool:
    """Whether both sides act at once, as on a tie, so that the slain still strike. Surprise leaves no tie."""
    return bool(fight.melee and fight.melee.is_tie and not fight.surprised)


def monsters_go_first(fight: Fight) -> bool:
    """Whether the monsters have won this round's initiative, with neither side surprised."""
    return bool(fight.melee and fight.melee.initiative[0] < fight.melee.initiative[1] and not fight.surprised)


def without_spent_slain(fight: Fight) -> Fight:
    """Forget this round's slain, except those in sight who are still owed their blow on a tie."""
    owed = is_simultaneous(fight) and fight.melee and fight.melee.monsters_acted is None
    spent = [replace(group, slain=()) for group in fight.groups if group.slain and (group.hidden or not owed)]
    return fight.with_groups(*spent) if spent else fight


def _regenerated(group: FightGroup) -> FightGroup:
    if not group.creature.regains or group.hidden:
        return group
    points, after = attacks.read_regeneration(group.creature.regains)
    hurt = (
        replace(each, rounds_hurt=each.rounds_hurt + 1) for each in group.members if each.wounds > each.burnt
    )
    return group.with_changed(
        *(
            replace(each, wounds=max(each.burnt, each.wounds - points)) if each.rounds_hurt >= after else each
            for each in hurt
        )
    )


def harm_done(damage: int, weapon: attacks.Weapon, creature: Creature, edition: attacks.Edition) -> int:
    """The damage that a creature takes from a hit: at least a point, if that weapon can harm it at all."""
    harms = attacks.read_harms(creature.hurt_by, edition)
    if (harms and weapon not in harms) or (weapon == "fire" and attacks.FIREPROOF in creature.hurt_by):
        return 0
    return max(1, damage // 2 if harms.get(weapon) else damage)


Bait = Literal["food", "treasure"]


class Temptation(Struct, frozen=True):
    wits: Wits
    food: Percent
    treasure: Percent


PURSUIT = TableSpec("pursuit", rows_as(Temptation))


def catches_up(group: FightGroup, party_speed: int, book: Rulebook, dice: Dice, *, underground: bool) -> bool:
    """Whether a group catches a party that runs.

    Both sides move at once, so only the faster gain. Underground they must also follow past a corner.
    """
    creature = group.creature
    if (max(creature.move, creature.fly) or creature.swim) <= party_speed or group.helpless == group.standing:
        return False
    return not underground or dice.happens(book[COMBAT_FIGURES].past_a_corner)


def stops_for(group: FightGroup, bait: Bait, book: Rulebook, dice: Dice) -> bool:
    """Roll whether pursuers stop for dropped food or treasure, by their wits."""
    chances = (getattr(row, bait) for row in book[PURSUIT] if row.wits == group.creature.wits)
    return dice.happens(f"{next(chances, 0)}%")
