"""A fight, and the passing of its rounds."""

from collections.abc import Collection

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules.fight.groups import FightGroup
from bot.rules.limits import Count
from bot.rules.names import fold


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A character's one turn or ward of a round."""

    who: str
    feet: int
    shelters: bool = False  # everyone within that distance, and not only themselves


class Fight(Struct, frozen=True, omit_defaults=True):
    """The groups in one scene's fight, its round, and who has made an attempt in it."""

    id: int
    groups: tuple[FightGroup, ...] = ()
    round: int = 1
    attempts: tuple[Attempt, ...] = field(default=(), name="tries")  # this round's, in the order made
    guessed: bool = False  # nobody called this round: it began because someone tried again
    touched: int = 0  # when players last saw it change, in seconds since 1970
    day: Count = 0  # the game's date at its last change
    party: int = 0
    # While every group is hidden, all of the above stays as the players left it, and these are the referee's.
    unseen_round: int | None = None
    target: int | None = None  # the group that was last hit
    latecomers: tuple[int, ...] = ()  # hidden groups that came after the last in sight had gone

    def __post_init__(self) -> None:
        members = (member for group in self.groups for member in (*group.members, *group.routed))
        if any(index >= len(self.attempts) for member in members for index in member.held_by):
            raise ValueError("a creature is held off by a try that was never made")

    @property
    def present(self) -> list[FightGroup]:
        return [group for group in self.groups if not group.gone]

    @property
    def in_sight(self) -> list[FightGroup]:
        return [group for group in self.present if not group.hidden]

    @property
    def referees_round(self) -> int:
        return self.round if self.in_sight else self.unseen_round or (1 if self.past else self.round)

    @property
    def hidden(self) -> list[FightGroup]:
        return [group for group in self.present if group.hidden]

    @property
    def seen(self) -> tuple[FightGroup, ...]:
        """The groups that are or were in sight."""
        return tuple(group for group in self.groups if not group.hidden)

    @property
    def past(self) -> tuple[FightGroup, ...]:
        """Those that were seen, if for the referee they belong to an earlier fight."""
        hidden = {group.id for group in self.groups if group.hidden}
        return self.seen if hidden and not self.in_sight and hidden <= set(self.latecomers) else ()

    def group(self, group_id: int) -> FightGroup | None:
        return next((group for group in self.groups if group.id == group_id), None)

    def with_groups(self, *changed: FightGroup) -> "Fight":
        """Each takes the place of the group with its id, or joins the fight."""
        by_id = {group.id: group for group in (*self.groups, *changed)}
        return replace(self, groups=tuple(by_id.values()))

    def has_tried(self, who: str) -> bool:
        return any(fold(each.who) == fold(who) for each in self.attempts)

    def without_names(self, names: Collection[str]) -> "Fight":
        attempts = (replace(each, who="Someone") if each.who in names else each for each in self.attempts)
        return replace(self, attempts=tuple(attempts))


def next_round(fight: Fight, *, guessed: bool = False) -> Fight:
    """Close the round. A creature that nobody repelled in it loses its streak."""
    groups = tuple(map(_released, fight.groups))
    return replace(fight, groups=groups, round=fight.round + 1, attempts=(), guessed=guessed)


def new_fight_after(fight: Fight | None, fight_id: int) -> Fight:
    """Round 1, with only the groups that lie hidden."""
    return Fight(fight_id, tuple(_released(_released(group)) for group in (fight.hidden if fight else ())))


def with_unseen_rounds(fight: Fight) -> Fight:
    """Count the rounds that the referee called while every group was hidden."""
    for _ in range(min(2, (fight.unseen_round or 0) - fight.round)):  # after two, no streak is left
        fight = next_round(fight)
    return replace(fight, round=fight.unseen_round or fight.round)


def skip_round(fight: Fight) -> Fight:
    """Put a round in which nobody tried before this one: streaks start again, and their flight is undone."""
    return replace(fight, groups=tuple(map(_interrupted, fight.groups)), round=fight.round + 1, guessed=False)


def _released(group: FightGroup) -> FightGroup:
    members = tuple(
        replace(member, streak=member.streak if member.held_by else 0, held_by=()) for member in group.members
    )
    return replace(group, members=members, routed=(), crushed=0)


def _interrupted(group: FightGroup) -> FightGroup:
    back = {member.number for member in group.routed}
    everyone = sorted((*group.members, *group.routed), key=lambda member: member.number)
    return replace(
        group,
        members=tuple(replace(member, streak=1 if member.held_by else 0) for member in everyone),
        fled=group.fled - (len(group.routed) - group.crushed),
        destroyed=group.destroyed - group.crushed,
        fled_wounded=tuple(each for each in group.fled_wounded if each.number not in back),
        routed=(),
        crushed=0,
    )
