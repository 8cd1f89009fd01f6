"""Creatures of one kind in a fight.

Only those that something has happened to are told apart, as members. The rest are a number, the reserve,
so a horde costs no more to keep than a patrol.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.bestiary import Creature, Score, roll_hit_points
from bot.rules.dice import Dice
from bot.rules.foes import Origin
from bot.rules.hit_dice import HitDice
from bot.rules.tables import Rulebook

# How many of a group have their hit points rolled at a time.
FRONT_RANK = 12

Count = Annotated[int, Meta(ge=0)]


class Member(Struct, frozen=True, omit_defaults=True):
    number: int
    hit_points: Count = 0  # when unhurt; 0 until they are rolled
    wounds: Count = 0
    streak: Count = 0  # rounds running in which it was repelled, this one included if it is held
    held_by: tuple[Count, ...] = ()  # places among this round's tries
    failed_saves: Count = 0

    @property
    def left(self) -> int:
        return self.hit_points - self.wounds


class Group(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    creature: Creature  # a copy, so that a fight outlasts a change to the bestiary
    hit_dice: HitDice
    reserve: (
        Annotated[int, Meta(ge=0, le=limits.GROUP_SIZE)] | None
    )  # None while nobody has said how many there are
    members: tuple[Member, ...] = ()
    numbered: Count = 0  # the last number given to a member

    killed: Count = 0
    destroyed: Count = 0  # by a cleric
    fled: Count = 0
    captured: Count = 0
    routed: tuple[Member, ...] = ()  # gone this round by their streaks, which a skipped round takes back
    crushed: Count = 0  # how many of those were cornered, and so destroyed

    origin: Origin | None = None
    hit_points: Count | None = None  # each creature's, if they are not to be rolled
    declared: bool = False  # named in a try, rather than placed by a referee
    hidden: bool = False
    description: str = ""  # what players know it as, if not by its kind
    cornered: bool = False
    stronger: bool = False
    near_grave: bool = False

    score: Score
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


def drawn(group: Group, wanted: int) -> Group:
    """With `wanted` members, as far as the reserve allows."""
    more = wanted - len(group.members)
    if group.reserve is not None:
        more = min(more, group.reserve)
    if more <= 0:
        return group
    fresh = (Member(group.numbered + place + 1, group.hit_points or 0) for place in range(more))
    return replace(
        group,
        members=(*group.members, *fresh),
        reserve=None if group.reserve is None else group.reserve - more,
        numbered=group.numbered + more,
    )


def mustered(group: Group, book: Rulebook, dice: Dice) -> Group:
    """With hit points for its front rank."""
    group = drawn(group, 1 if group.reserve is None else FRONT_RANK)
    front = (with_hit_points(member, group, book, dice) for member in group.members[:FRONT_RANK])
    return replace(group, members=(*front, *group.members[FRONT_RANK:]))


def with_hit_points(member: Member, group: Group, book: Rulebook, dice: Dice) -> Member:
    return replace(member, hit_points=member.hit_points or roll_hit_points(group.hit_dice, book, dice))


def resized(group: Group, standing: int) -> Group:
    """With this many standing. If that is fewer, those with a streak or a wound are the ones kept."""
    kept = sorted(group.members, key=lambda member: (-member.streak, -member.wounds))[:standing]
    kept.sort(key=lambda member: member.number)
    return replace(group, members=tuple(kept), reserve=standing - len(kept))


def nearest(group: Group) -> list[Member]:
    """Members in the order that blows fall on them: those free to fight, and of those the wounded."""
    return sorted(group.members, key=lambda member: (bool(member.held_by), not member.wounds, member.streak))


def after_kills(group: Group, count: int, number: int | None = None) -> Group:
    """With `count` more dead, the numbered member among them."""
    group = drawn(group, count + sum(member.streak > 0 for member in group.members))
    dead = {member.number for member in sorted(nearest(group), key=lambda m: m.number != number)[:count]}
    living = tuple(member for member in group.members if member.number not in dead)
    return replace(group, members=living, killed=group.killed + len(dead))


def after_wound(group: Group, victim: Member, damage: int) -> Group:
    if damage >= victim.left:
        return after_kills(group, 1, victim.number)
    hurt = replace(victim, wounds=victim.wounds + damage)
    return replace(group, members=tuple(hurt if m.number == hurt.number else m for m in group.members))


def merged(group: Group, declared: Group) -> Group:
    """A referee's group, with all that happened to the players' own account of the same creatures."""
    for tally in ("killed", "destroyed", "captured", "fled"):
        standing = group.standing or 0
        count = min(getattr(declared, tally), standing)
        group = replace(resized(group, standing - count), **{tally: getattr(group, tally) + count})
    held = sorted(declared.members, key=lambda member: -member.streak)
    group = drawn(group, len(held))
    members = [
        replace(own, streak=other.streak, held_by=other.held_by, failed_saves=other.failed_saves)
        for own, other in zip(group.members, held, strict=False)
    ]
    return replace(group, members=(*members, *group.members[len(members) :]))
