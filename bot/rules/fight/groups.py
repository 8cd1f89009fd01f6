"""Creatures of one kind in a fight.

Only those that something has happened to are told apart, as members. The rest are a number, the reserve,
so a horde costs no more to keep than a patrol.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Dice, limits
from bot.rules.bestiary import Creature, HitDice, MoraleScore, roll_hit_points
from bot.rules.boons import NO_BOON, Boon
from bot.rules.conditions import Conditions
from bot.rules.foes import Losses, Origin
from bot.rules.limits import Count, GroupSize
from bot.rules.tables import Rulebook
from bot.rules.wounds import Wound, Wounded

# How many of a group have their hit points rolled at a time.
FRONT_RANK = 12
_MOST_SLAIN_KEPT = 150
_MOST_DEAD_KEPT = 4

Surprised = Literal["", "party", "monsters"]


class Member(Struct, frozen=True, omit_defaults=True):
    """One creature of a group, once it has hit points or a streak of its own."""

    number: int
    hit_points: Count = 0  # when unhurt; 0 until they are rolled
    wounds: Count = 0
    streak: Count = 0  # rounds running in which it was repelled, this one included if it is held
    held_by: tuple[Count, ...] = ()  # indexes among this round's attempts
    failed_saves: Count = 0
    still_held_by: tuple[Count, ...] = ()  # among last round's attempts, until the monsters have attacked
    conditions: Conditions = ()
    burnt: Count = 0  # of its wounds, those that it cannot regenerate
    rounds_hurt: Count = 0
    breaths: Count = 0
    cast: tuple[str, ...] = ()

    @property
    def helpless(self) -> bool:
        """Whether any of its conditions keeps it from fighting."""
        return bool(self.conditions) and any(each.helpless for each in self.conditions)

    @property
    def boon(self) -> Boon:
        """All that its conditions add, or take away."""
        return sum([each.boon for each in self.conditions], NO_BOON) if self.conditions else NO_BOON

    @property
    def left(self) -> int:
        """The hit points that it still has."""
        return self.hit_points - self.wounds


class FightGroup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The creatures of one kind in a fight, and what has become of them."""

    id: int
    creature: Creature  # a copy, so that a fight outlasts a change to the bestiary
    hit_dice: HitDice
    reserve: GroupSize | None  # None while nobody has said how many there are
    members: tuple[Member, ...] = ()
    numbered: Count = 0  # the last number given to a member

    killed: Count = 0
    destroyed: Count = 0  # by a cleric
    fled: Count = 0
    captured: Count = 0
    routed: tuple[Member, ...] = ()  # gone this round by their streaks, which a skipped round takes back
    crushed: Count = 0  # how many of those were cornered, and so destroyed
    slain: tuple[Member, ...] = ()  # this round, if they have yet to strike
    last_dead: tuple[Member, ...] = ()  # as they were before the blow, in case it is taken back
    uncounted: Count = 0  # of its losses, those that brought no experience

    fled_wounded: tuple[Member, ...] = ()
    flight: int | None = None  # the record of where those who fled have gone
    back_in_round: Count = 0  # the soonest that those could return with friends
    origin: Origin | None = None
    away: bool = False
    shaken_off: bool = False  # the party ran and they gave up the chase, or they have beaten it
    surprised: Surprised = ""  # which side was, in the round that they joined
    hit_points: Count | None = None  # each creature's, if they are not to be rolled
    bx_die: Count = 0  # the sides of their Hit Dice, if they joined under B/X's rules
    spells: tuple[str, ...] = ()  # that each has ready, by level
    declared: bool = False  # named in an attempt, rather than placed by a referee
    adopted: bool = False  # declared, but a referee has since taken charge of it
    hidden: bool = False
    description: str = ""  # what players know it as, if not by its kind
    cornered: bool = False
    stronger: bool = False
    near_grave: bool = False

    score: MoraleScore
    modifier: int = 0
    lines_crossed: Count = 0  # how many of the losses that call for a morale check it has had
    holds: Count = 0
    shaken: bool = False  # by a character's blow, and any check that is due has yet to be rolled

    @property
    def standing(self) -> int | None:
        """How many are still in the fight, the helpless among them. None if nobody has said."""
        return None if self.reserve is None else len(self.members) + self.reserve

    @property
    def gone(self) -> bool:
        """Whether none are left in the fight. An unknown number is never gone."""
        return self.reserve == 0 and not self.members

    @property
    def lost(self) -> int:
        """How many were killed, destroyed or captured. Those who fled are not counted."""
        return self.killed + self.destroyed + self.captured

    @property
    def losses(self) -> Losses:
        """What has become of them, with those that a cleric destroyed among the killed."""
        return Losses(self.killed + self.destroyed, self.captured, self.fled)

    @property
    def size(self) -> int | None:
        """All who have been in the fight."""
        return None if self.standing is None else self.standing + self.lost + self.fled

    @property
    def helpless(self) -> int:
        """How many of those standing cannot fight."""
        return sum(member.helpless for member in self.members if member.conditions)

    def with_changed(self, *changed: Member) -> "FightGroup":
        """The group with each of these members in place of the one with its number."""
        by_number = {member.number: member for member in changed}
        return replace(self, members=tuple(by_number.get(each.number, each) for each in self.members))

    @property
    def is_referees(self) -> bool:
        """Whether a referee placed the group, or has since taken charge of it."""
        return self.adopted or not self.declared


def with_members(group: FightGroup, wanted: int) -> FightGroup:
    """Move creatures out of the reserve until the group has `wanted` members, if it can."""
    more = wanted - len(group.members)
    if group.reserve is not None:
        more = min(more, group.reserve)
    if more <= 0:
        return group
    fresh = (Member(group.numbered + index + 1, group.hit_points or 0) for index in range(more))
    return replace(
        group,
        members=(*group.members, *fresh),
        reserve=None if group.reserve is None else group.reserve - more,
        numbered=group.numbered + more,
    )


def roll_front_rank_hp(group: FightGroup, book: Rulebook, dice: Dice) -> FightGroup:
    """Roll hit points for the first members that have none."""
    group = with_members(group, 1 if group.reserve is None else FRONT_RANK)
    front = (with_hit_points(member, group, book, dice) for member in group.members[:FRONT_RANK])
    return group.with_changed(*front)


def with_hit_points(member: Member, group: FightGroup, book: Rulebook, dice: Dice) -> Member:
    """The member with its hit points rolled, if they are not."""
    if member.hit_points:
        return member
    return replace(
        member, hit_points=roll_hit_points(group.creature, group.hit_dice, group.bx_die, book, dice)
    )


def with_standing(group: FightGroup, standing: int) -> FightGroup:
    """Correct how many are standing. If that is fewer, those with a streak or a wound are kept."""
    kept = sorted(group.members, key=lambda member: (-member.streak, -member.wounds))[:standing]
    kept.sort(key=lambda member: member.number)
    return replace(group, members=tuple(kept), reserve=standing - len(kept))


def in_target_order(group: FightGroup) -> list[Member]:
    """Members in the order that blows fall on them: those free to fight, and of those the wounded."""
    return sorted(
        group.members,
        key=lambda member: (member.helpless, bool(member.held_by), not member.wounds, member.streak),
    )


def after_kills(group: FightGroup, count: int, number: int | None = None) -> FightGroup:
    """Kill `count` of the group, the numbered member among them."""
    group = with_members(group, count + sum(member.streak > 0 for member in group.members))
    return _without_dead(group, sorted(in_target_order(group), key=lambda m: m.number != number)[:count])


def _without_dead(group: FightGroup, dead: list[Member]) -> FightGroup:
    numbers = {member.number for member in dead}
    living = tuple(member for member in group.members if member.number not in numbers)
    slain = (*group.slain, *dead)[:_MOST_SLAIN_KEPT]
    bodies = (Member(each.number, each.hit_points, each.wounds) for each in dead)
    last_dead = (*group.last_dead, *bodies)[-_MOST_DEAD_KEPT:]
    return replace(group, members=living, killed=group.killed + len(dead), slain=slain, last_dead=last_dead)


def without_kills(group: FightGroup, count: int, number: int | None = None) -> FightGroup:
    """Take back the latest `count` kills, or that of the numbered member. They are as before the blow."""
    back = [each for each in group.last_dead if number in (None, each.number)][-count:]
    numbers = {each.number for each in back}
    return replace(
        group,
        members=tuple(sorted((*group.members, *back), key=lambda each: each.number)),
        reserve=None if group.reserve is None else group.reserve + count - len(back),
        killed=group.killed - count,
        slain=tuple(each for each in group.slain if each.number not in numbers),
        last_dead=tuple(each for each in group.last_dead if each.number not in numbers),
    )


def reaching_number(group: FightGroup, number: int) -> FightGroup:
    """Tell apart enough of the reserve for one of them to have this number."""
    return with_members(group, len(group.members) + min(number - group.numbered, limits.GROUP_SIZE))


def after_wounds(group: FightGroup, blows: Sequence[tuple[Member, int]], *, fire: bool = False) -> FightGroup:
    """Deal each victim its damage, and take out the dead. Less than none heals.

    Each victim must have its hit points already.
    """
    dead = [victim for victim, damage in blows if damage >= victim.left]
    hurt = []
    for victim, damage in blows:
        wounds = max(0, victim.wounds + damage)
        burnt = victim.burnt + damage if fire and damage > 0 else victim.burnt
        hurt.append(replace(victim, wounds=wounds, burnt=min(burnt, wounds)))
    return _without_dead(group.with_changed(*hurt), dead)


def with_wounded(group: FightGroup, wounded: Wounded) -> FightGroup:
    """Give a new group's first members the wounds that they already had."""
    group = with_members(group, len(wounded))
    hurt = [
        replace(member, hit_points=wound.hit_points, wounds=wound.lost)
        for member, wound in zip(group.members, wounded, strict=False)
    ]
    return group.with_changed(*hurt)


def wounds_of(members: Iterable[Member], day: int) -> Wounded:
    """The wounds that the living among these members carry out of a fight, as of this day."""
    return tuple(
        Wound(each.hit_points, each.wounds, day) for each in members if each.wounds and each.left > 0
    )


def after_leaving(group: FightGroup, *, captured: int = 0, fled: int = 0) -> FightGroup:
    """Take captives out of the group, the helpless and wounded first, and then those who flee."""
    in_order = sorted(group.members, key=lambda member: (not member.helpless, not member.wounds))
    captives, rest = in_order[:captured], sorted(in_order[captured:], key=lambda member: member.helpless)
    able = sum(not member.helpless for member in rest)
    runners = rest[: max(min(fled, able), fled - (group.reserve or 0))]
    leaving = {member.number for member in (*captives, *runners)}
    return replace(
        with_fled(group, runners),
        members=tuple(member for member in group.members if member.number not in leaving),
        reserve=max(0, (group.reserve or 0) - (captured + fled - len(leaving))),
        captured=group.captured + captured,
        fled=group.fled + fled,
    )


def with_fled(group: FightGroup, members: Iterable[Member]) -> FightGroup:
    """Note the wounds that these members carry away."""
    hurt = (Member(each.number, each.hit_points, each.wounds) for each in members if each.wounds)
    return replace(group, fled_wounded=(*group.fled_wounded, *hurt))


def merge_declared(group: FightGroup, declared: FightGroup) -> FightGroup:
    """Carry over to a referee's group what players did to the same creatures before it was shown."""
    for tally in ("killed", "destroyed", "captured", "fled"):
        standing = group.standing or 0
        count = min(getattr(declared, tally), standing)
        group = replace(with_standing(group, standing - count), **{tally: getattr(group, tally) + count})
    held = sorted(declared.members, key=lambda member: -member.streak)
    group = with_members(group, len(held))
    members = [
        replace(
            own,
            streak=other.streak,
            held_by=other.held_by,
            still_held_by=other.still_held_by,
            failed_saves=other.failed_saves,
        )
        for own, other in zip(group.members, held, strict=False)
    ]
    return group.with_changed(*members)


def without_members(group: FightGroup, leaving: Sequence[Member], *, fled: bool) -> FightGroup:
    """Take these very members out of the group, as fugitives or else as captives."""
    numbers = {each.number for each in leaving}
    group = replace(group, members=tuple(each for each in group.members if each.number not in numbers))
    if fled:
        return replace(with_fled(group, leaving), fled=group.fled + len(leaving))
    return replace(group, captured=group.captured + len(leaving))
