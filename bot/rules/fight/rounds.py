"""A fight, and the passing of its rounds."""

from collections.abc import Collection

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules.fight.groups import FightGroup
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
    touched: int = 0  # when it last changed, in seconds since 1970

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


def only_hidden_groups(fight: Fight) -> Fight:
    """Round 1, with only the groups that lie hidden."""
    waiting = (_released(_released(group)) for group in fight.present if group.hidden)
    return Fight(fight.id, tuple(waiting), touched=fight.touched)


def skip_round(fight: Fight) -> Fight:
    """Put a round in which nobody tried before this one: streaks start again, and their flight is undone."""
    return replace(fight, groups=tuple(map(_interrupted, fight.groups)), round=fight.round + 1, guessed=False)


def _released(group: FightGroup) -> FightGroup:
    members = tuple(
        replace(member, streak=member.streak if member.held_by else 0, held_by=()) for member in group.members
    )
    return replace(group, members=members, routed=(), crushed=0)


def _interrupted(group: FightGroup) -> FightGroup:
    everyone = sorted((*group.members, *group.routed), key=lambda member: member.number)
    return replace(
        group,
        members=tuple(replace(member, streak=1 if member.held_by else 0) for member in everyone),
        fled=group.fled - (len(group.routed) - group.crushed),
        destroyed=group.destroyed - group.crushed,
        routed=(),
        crushed=0,
    )
