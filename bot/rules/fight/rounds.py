"""A fight, the passing of its rounds, and the undoing of one change to it."""

from collections.abc import Collection
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.rules import fold
from bot.rules.fight.groups import FightGroup, Member, Surprised, with_standing
from bot.rules.foes import Losses
from bot.rules.limits import Count


class Strike(Struct, frozen=True, omit_defaults=True):
    """What came of a character's attack, as the table saw it."""

    target: str  # one of them, by the name that players know
    face: int
    hit: bool = False
    damage: Count = 0
    felled: bool = False
    waiting: bool = False  # for the referee to apply it
    one_of_many: bool = False  # the name is a description of them all


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A character's one turn, ward, attack or spell of a round."""

    who: str
    feet: int
    shelters: bool = False  # everyone within that distance, and not only themselves
    strike: Strike | None = None
    excused: bool = False  # the referee has allowed them another
    deed: str = ""  # if it was neither, such as "cast sleep"


class Harm(Struct, frozen=True, omit_defaults=True):
    """All that one onslaught did to one character."""

    who: str
    damage: Count = 0
    notes: tuple[str, ...] = ()  # such as "paralysed" or "saves"


class Onslaught(Struct, frozen=True, omit_defaults=True):
    """The monsters' attack of one round, in brief."""

    round: int
    by: str  # as players know them, or nothing if they are of several groups
    lone: bool = False
    harms: tuple[Harm, ...] = ()  # with none, they all missed
    spell: str = ""  # that it was, and with no harms it was on the caster


class Melee(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a fight keeps once anyone has attacked, or the party has a roster."""

    round: int  # that the initiative is for
    initiative: tuple[int, int]  # the party's, and the monsters'
    attacked: bool = False
    monsters_acted: Count | None = None  # after how many of this round's attempts
    narrow: bool = False  # a doorway or a corridor
    unsheltered: bool = False  # the party is not all inside a cleric's radius
    figures_asked: bool = False
    losses: dict[int, Losses] = {}  # of each group in sight, as this round began
    fell: dict[int, Losses] = {}  # in the round before
    onslaughts: tuple[Onslaught, ...] = ()  # that this round's card tells of
    lost: bool = False  # by the party, which has nobody left standing

    @property
    def is_tie(self) -> bool:
        """Whether both sides rolled the same initiative."""
        return self.initiative[0] == self.initiative[1]


class Fight(Struct, frozen=True, omit_defaults=True):
    """The groups in one scene's fight, its round, and who has made an attempt in it."""

    id: int
    groups: tuple[FightGroup, ...] = ()
    round: int = 1
    attempts: tuple[Attempt, ...] = ()  # this round's, in the order made
    guessed: bool = False  # nobody called this round: it began because someone tried again
    touched: int = 0  # when players last saw it change, in seconds since 1970
    round_began: float = 0  # the same for this round's beginning, while the bot referees
    slow: bool = False  # it was left for hours, and then went on
    day: Count = 0  # the game's date at its last change
    party: int = 0
    moment: str = ""  # the party's place and day at its last change, if it is a melee or a referee's
    seen_at: str = ""  # the same, at the last change that players could see
    earlier: tuple[Attempt, ...] = ()  # last round's, while any of them still holds a creature off
    melee: Melee | None = None
    ran_in: int = 0  # the round in which the party last ran
    dropped: tuple[str, ...] = ()  # what it has dropped since
    # While every group is hidden, all of the above stays as the players left it, and these are the referee's.
    unseen_round: int | None = None
    target: int | None = None  # the group that was last hit
    latecomers: tuple[int, ...] = ()  # hidden groups that came after the last in sight had gone

    def __post_init__(self) -> None:
        made, earlier = len(self.attempts), len(self.earlier)
        for group in self.groups:
            for each in (*group.members, *group.routed, *group.slain):
                if (each.held_by and max(each.held_by) >= made) or (
                    each.still_held_by and max(each.still_held_by) >= earlier
                ):
                    raise ValueError("a creature is held off by a try that was never made")

    @property
    def present(self) -> list[FightGroup]:
        """The groups that are not gone, hidden or not."""
        return [group for group in self.groups if not group.gone]

    @property
    def in_sight(self) -> list[FightGroup]:
        """The groups that are still here, and that players can see."""
        return [group for group in self.groups if not (group.hidden or group.gone)]

    @property
    def referees_round(self) -> int:
        """The round as the referee counts it. It can differ from the players' while no group is in sight."""
        return self.round if self.in_sight else self.unseen_round or (1 if self.past else self.round)

    @property
    def hidden(self) -> list[FightGroup]:
        """The groups that are still here, and that players cannot see."""
        return [group for group in self.present if group.hidden]

    @property
    def seen(self) -> tuple[FightGroup, ...]:
        """The groups that are or were in sight."""
        return tuple(group for group in self.groups if not group.hidden)

    @property
    def past(self) -> tuple[FightGroup, ...]:
        """The groups that were seen, if for the referee they belong to an earlier fight."""
        if not self.latecomers:
            return ()
        hidden = {group.id for group in self.groups if group.hidden}
        return self.seen if hidden and not self.in_sight and hidden <= set(self.latecomers) else ()

    def group(self, group_id: int) -> FightGroup | None:
        """The group with this id, even if it has gone. None if the fight has no such group."""
        for group in self.groups:
            if group.id == group_id:
                return group
        return None

    def with_groups(self, *changed: FightGroup) -> "Fight":
        """The fight with these groups. Each takes the place of the one with its id, or else joins."""
        by_id = {group.id: group for group in (*self.groups, *changed)}
        return replace(self, groups=tuple(by_id.values()))

    def has_tried(self, who: str) -> bool:
        """Whether someone has made this round's attempt, and has not been allowed another."""
        return any(fold(each.who) == fold(who) and not each.excused for each in self.attempts)

    def holding_off(self, member: Member) -> list[Attempt]:
        """The attempts that hold a creature off.

        A turn or a ward protects through the monsters' next attack, in this round or the next.
        """
        return [
            *(self.attempts[each] for each in member.held_by),
            *(self.earlier[each] for each in member.still_held_by),
        ]

    @property
    def surprised(self) -> Surprised:
        """The side that loses this whole round."""
        if self.round > 1:
            return ""
        sides = {group.surprised for group in self.in_sight}
        return sides.pop() if len(sides) == 1 else ""

    @property
    def was_lost(self) -> bool:
        """Whether it ended with nobody of the party left standing."""
        return bool(self.melee and self.melee.lost)

    @property
    def was_fled(self) -> bool:
        """Whether the party ran from any of its groups."""
        return any(each.shaken_off for each in self.groups) and not (self.melee and self.melee.lost)

    @property
    def names(self) -> list[str]:
        """The characters that it names."""
        harms = (harm for each in (self.melee.onslaughts if self.melee else ()) for harm in each.harms)
        return [*(each.who for each in (*self.attempts, *self.earlier)), *(each.who for each in harms)]

    def without_names(self, names: Collection[str]) -> "Fight":
        """The fight with "Someone" in place of these names, in its attempts. What befell them is dropped."""
        attempts, earlier = (
            tuple(replace(each, who="Someone") if each.who in names else each for each in made)
            for made in (self.attempts, self.earlier)
        )
        melee = self.melee
        if melee and not set(names).isdisjoint(self.names):
            melee = replace(melee, onslaughts=())
        return replace(self, attempts=attempts, earlier=earlier, melee=melee)


def next_round(fight: Fight, *, guessed: bool = False) -> Fight:
    """Close the round. A creature that nobody repelled in it loses its streak."""
    spent = (fight.melee and fight.melee.monsters_acted) or 0
    groups = tuple(_released(group, fight.round + 1, spent) for group in fight.groups)
    earlier = fight.attempts if any(each.still_held_by for group in groups for each in group.members) else ()
    return replace(fight, groups=groups, round=fight.round + 1, attempts=(), earlier=earlier, guessed=guessed)


def new_fight_after(fight: Fight | None, fight_id: int) -> Fight:
    """A new fight at round 1, with only the groups that lie hidden in the old one."""
    return Fight(
        fight_id, tuple(_released(_released(group, 1), 1) for group in (fight.hidden if fight else ()))
    )


def with_unseen_rounds(fight: Fight) -> Fight:
    """Count the rounds that the referee called while every group was hidden."""
    for _ in range(min(2, (fight.unseen_round or 0) - fight.round)):  # after two, no streak is left
        fight = next_round(fight)
    return replace(fight, round=fight.unseen_round or fight.round)


def skip_round(fight: Fight) -> Fight:
    """Put a round in which nobody tried before this one: streaks start again, and their flight is undone."""
    return replace(fight, groups=tuple(map(_interrupted, fight.groups)), round=fight.round + 1, guessed=False)


def _released(group: FightGroup, round_: int, spent: int = 0) -> FightGroup:
    """The group as a new round finds it. `spent` attempts have already protected against an attack."""
    members = tuple(
        replace(
            member,
            streak=member.streak if member.held_by else 0,
            held_by=(),
            still_held_by=tuple(index for index in member.held_by if index >= spent),
            conditions=tuple(each for each in member.conditions if each.holds(each.fight, round_, 0)),
        )
        if member.streak or member.held_by or member.still_held_by or member.conditions
        else member
        for member in group.members
    )
    surprised = group.surprised if group.hidden else ""
    return replace(group, members=members, routed=(), crushed=0, slain=(), surprised=surprised)


def _interrupted(group: FightGroup) -> FightGroup:
    back = {member.number for member in group.routed}
    everyone = sorted((*group.members, *group.routed), key=lambda member: member.number)
    return replace(
        group,
        members=tuple(
            replace(member, streak=1 if member.held_by else 0, still_held_by=()) for member in everyone
        ),
        fled=group.fled - (len(group.routed) - group.crushed),
        destroyed=group.destroyed - group.crushed,
        fled_wounded=tuple(each for each in group.fled_wounded if each.number not in back),
        routed=(),
        crushed=0,
    )


S = TypeVar("S", FightGroup, Member)


def as_players_know(fight: Fight | None) -> object:
    """What players can see of a fight, as a value that is equal for two that they cannot tell apart."""
    groups = [
        (
            (group.id, group.standing, group.description, group.cornered),
            [(member.streak, member.held_by) for member in group.members if member.streak],
        )
        for group in (fight.seen if fight else ())
    ]
    return (fight.id, fight.round, fight.attempts, fight.melee, groups) if fight and groups else None


def without_change(before: Fight | None, after: Fight | None, now: Fight | None) -> Fight | None:
    """The fight as it is `now`, less the change from `before` to `after`."""
    was_seen = as_players_know(before) != as_players_know(after)
    frame = (before if was_seen else None) or now or before
    groups = _each_without(
        *({group.id: group for group in each.groups} if each else {} for each in (before, after, now))
    )
    if frame is None or not groups:
        return None
    if was_seen and before is None:
        frame = Fight(frame.id, touched=frame.touched, day=frame.day, party=frame.party)
    fight = replace(frame, groups=groups)
    if was_seen and fight.hidden and not fight.in_sight:
        later = (group.id for group in fight.hidden if not (before and before.group(group.id)))
        return replace(fight, latecomers=(*fight.latecomers, *later))
    return fight


def _each_without(before: dict[int, S], after: dict[int, S], now: dict[int, S]) -> tuple[S, ...]:
    kept = (_one_without(before.get(key), after.get(key), now.get(key)) for key in sorted(before | now))
    return tuple(each for each in kept if each is not None)


def _one_without(before: S | None, after: S | None, now: S | None) -> S | None:
    if before == after:
        return now
    if after == now or before is None or after is None:
        return before
    if now is None:
        return None
    changed = {name: value for name, value in asdict(before).items() if value != getattr(after, name)}
    if isinstance(now, Member):
        return replace(now, **changed)
    versions = ({member.number: member for member in each.members} for each in (before, after, now))
    members = _each_without(*versions)
    group = replace(now, **changed | {"members": members, "numbered": max(before.numbered, now.numbered)})
    if before.standing is None or after.standing is None or now.standing is None:
        return group
    return with_standing(group, max(0, now.standing + before.standing - after.standing))
