"""Creatures of one kind in a fight.

Only those that something has happened to are told apart, as members. The rest are a number, the reserve,
so a horde costs no more to keep than a patrol.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.bestiary import Creature, MoraleScore, roll_hit_points
from bot.rules.dice import Dice
from bot.rules.foes import Origin
from bot.rules.hit_dice import HitDice
from bot.rules.limits import Count, GroupSize
from bot.rules.tables import Rulebook
from bot.rules.wounds import Wound, Wounded

# How many of a group have their hit points rolled at a time.
FRONT_RANK = 12


class Member(Struct, frozen=True, omit_defaults=True):
    """One creature of a group, once it has hit points or a streak of its own."""

    number: int
    hit_points: Count = 0  # when unhurt; 0 until they are rolled
    wounds: Count = 0
    streak: Count = 0  # rounds running in which it was repelled, this one included if it is held
    held_by: tuple[Count, ...] = ()  # indexes among this round's attempts
    failed_saves: Count = 0

    @property
    def left(self) -> int:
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

    fled_wounded: tuple[Member, ...] = ()
    flight: int | None = None  # the record of where those who fled have gone
    origin: Origin | None = None
    hit_points: Count | None = None  # each creature's, if they are not to be rolled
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

    @property
    def standing(self) -> int | None:
        return None if self.reserve is None else len(self.members) + self.reserve

    @property
    def gone(self) -> bool:
        return self.standing == 0

    @property
    def lost(self) -> int:
        return self.killed + self.destroyed + self.captured

    @property
    def size(self) -> int | None:
        """All who have been in the fight."""
        return None if self.standing is None else self.standing + self.lost + self.fled

    @property
    def is_referees(self) -> bool:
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
    return replace(group, members=(*front, *group.members[FRONT_RANK:]))


def with_hit_points(member: Member, group: FightGroup, book: Rulebook, dice: Dice) -> Member:
    return replace(member, hit_points=member.hit_points or roll_hit_points(group.hit_dice, book, dice))


def with_standing(group: FightGroup, standing: int) -> FightGroup:
    """Correct how many are standing. If that is fewer, those with a streak or a wound are kept."""
    kept = sorted(group.members, key=lambda member: (-member.streak, -member.wounds))[:standing]
    kept.sort(key=lambda member: member.number)
    return replace(group, members=tuple(kept), reserve=standing - len(kept))


def in_target_order(group: FightGroup) -> list[Member]:
    """Members in the order that blows fall on them: those free to fight, and of those the wounded."""
    return sorted(group.members, key=lambda member: (bool(member.held_by), not member.wounds, member.streak))


def after_kills(group: FightGroup, count: int, number: int | None = None) -> FightGroup:
    """Kill `count` of the group, the numbered member among them."""
    group = with_members(group, count + sum(member.streak > 0 for member in group.members))
    dead = {
        member.number for member in sorted(in_target_order(group), key=lambda m: m.number != number)[:count]
    }
    living = tuple(member for member in group.members if member.number not in dead)
    return replace(group, members=living, killed=group.killed + len(dead))


def after_wound(group: FightGroup, victim: Member, damage: int) -> FightGroup:
    if damage >= victim.left:
        return after_kills(group, 1, victim.number)
    hurt = replace(victim, wounds=victim.wounds + damage)
    return replace(group, members=tuple(hurt if m.number == hurt.number else m for m in group.members))


def with_wounded(group: FightGroup, wounded: Wounded) -> FightGroup:
    """Give a new group's first members the wounds that they already had."""
    group = with_members(group, len(wounded))
    hurt = [
        replace(member, hit_points=wound.hit_points, wounds=wound.lost)
        for member, wound in zip(group.members, wounded, strict=False)
    ]
    return replace(group, members=(*hurt, *group.members[len(hurt) :]))


def wounds_of(members: Iterable[Member], day: int) -> Wounded:
    return tuple(
        Wound(each.hit_points, each.wounds, day) for each in members if each.wounds and each.left > 0
    )


def after_leaving(group: FightGroup, *, captured: int = 0, fled: int = 0) -> FightGroup:
    """Take captives out of the group, the wounded first, and then those who flee."""
    leaving = sorted(group.members, key=lambda member: not member.wounds)[: captured + fled]
    return replace(
        with_fled(group, leaving[captured:]),
        members=tuple(member for member in group.members if member not in leaving),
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
        replace(own, streak=other.streak, held_by=other.held_by, failed_saves=other.failed_saves)
        for own, other in zip(group.members, held, strict=False)
    ]
    return replace(group, members=(*members, *group.members[len(members) :]))
