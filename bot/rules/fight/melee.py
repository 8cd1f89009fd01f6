"""What each round brings to a fight that has attacks in it, and what one blow does to a group."""

from msgspec.structs import replace

from bot.rules.bestiary import Creature
from bot.rules.dice import Dice
from bot.rules.fight.attacks import FIREPROOF, Edition, Weapon, read_harms, read_regeneration
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.fight.rounds import Fight, Melee
from bot.rules.tables import Rulebook


def roll_initiative(book: Rulebook, dice: Dice) -> tuple[int, int]:
    die = book[COMBAT_FIGURES].initiative
    return dice.roll(die), dice.roll(die)


def with_initiative(fight: Fight, book: Rulebook, dice: Dice) -> Fight:
    """Bring the fight's melee up to its round, beginning one if it has none."""
    melee, losses = fight.melee, {group.id: group.losses for group in fight.seen}
    if melee and melee.round == fight.round:
        return replace(fight, melee=replace(melee, losses=losses | melee.losses))
    initiative = roll_initiative(book, dice)
    if melee is None:
        return replace(fight, melee=Melee(round=fight.round, initiative=initiative, losses=losses))
    fell = {key: now - melee.losses[key] for key, now in losses.items() if now != melee.losses.get(key, now)}
    melee = replace(
        melee, round=fight.round, initiative=initiative, monsters_acted=None, losses=losses, fell=fell
    )
    return replace(fight, groups=tuple(map(_regenerated, fight.groups)), melee=melee)


def is_simultaneous(fight: Fight) -> bool:
    """On a tie the slain still strike. Surprise leaves no tie."""
    return bool(fight.melee and fight.melee.is_tie and not fight.surprised)


def without_spent_slain(fight: Fight) -> Fight:
    owed = is_simultaneous(fight) and fight.melee and fight.melee.monsters_acted is None
    spent = [replace(group, slain=()) for group in fight.groups if group.slain and (group.hidden or not owed)]
    return fight.with_groups(*spent) if spent else fight


def _regenerated(group: FightGroup) -> FightGroup:
    if not group.creature.regains or group.hidden:
        return group
    points, after = read_regeneration(group.creature.regains)
    hurt = (
        replace(each, rounds_hurt=each.rounds_hurt + 1) for each in group.members if each.wounds > each.burnt
    )
    return group.with_changed(
        *(
            replace(each, wounds=max(each.burnt, each.wounds - points)) if each.rounds_hurt >= after else each
            for each in hurt
        )
    )


def harm_done(damage: int, weapon: Weapon, creature: Creature, edition: Edition) -> int:
    """A hit does at least a point, if that weapon can harm the creature at all."""
    harms = read_harms(creature.hurt_by, edition)
    if (harms and weapon not in harms) or (weapon == "fire" and FIREPROOF in creature.hurt_by):
        return 0
    return max(1, damage // 2 if harms.get(weapon) else damage)
