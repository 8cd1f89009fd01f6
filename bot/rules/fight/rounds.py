"""A fight, and the passing of its rounds."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.fight.groups import Group
from bot.rules.names import fold


class Try(Struct, frozen=True, omit_defaults=True):
    """A character's one turn or ward of a round."""

    who: str
    feet: int
    shelters: bool = False  # everyone within that distance, and not only themselves


class Fight(Struct, frozen=True, omit_defaults=True):
    id: int
    groups: tuple[Group, ...] = ()
    round: int = 1
    tries: tuple[Try, ...] = ()  # this round's, in the order made
    guessed: bool = False  # nobody called this round: it began because someone tried again
    touched: int = 0  # when it last changed, in seconds since 1970

    def __post_init__(self) -> None:
        members = (member for group in self.groups for member in (*group.members, *group.routed))
        if any(place >= len(self.tries) for member in members for place in member.held_by):
            raise ValueError("a creature is held off by a try that was never made")

    @property
    def present(self) -> list[Group]:
        return [group for group in self.groups if not group.gone]

    @property
    def in_sight(self) -> list[Group]:
        return [group for group in self.present if not group.hidden]

    def group(self, group_id: int) -> Group | None:
        return next((group for group in self.groups if group.id == group_id), None)

    def with_groups(self, *changed: Group) -> "Fight":
        """Each takes the place of the group with its id, or joins the fight."""
        by_id = {group.id: group for group in (*self.groups, *changed)}
        return replace(self, groups=tuple(by_id.values()))

    def has_tried(self, who: str) -> bool:
        return any(fold(each.who) == fold(who) for each in self.tries)

    def without_names(self, names: Collection[str]) -> "Fight":
        tries = (replace(each, who="Someone") if each.who in names else each for each in self.tries)
        return replace(self, tries=tuple(tries))


def next_round(fight: Fight, *, guessed: bool = False) -> Fight:
    """Close the round. A creature that nobody repelled in it loses its streak."""
    groups = tuple(map(_released, fight.groups))
    return replace(fight, groups=groups, round=fight.round + 1, tries=(), guessed=guessed)


def from_the_start(fight: Fight) -> Fight:
    """Round 1, with only the groups that lie hidden."""
    waiting = (_released(_released(group)) for group in fight.present if group.hidden)
    return Fight(fight.id, tuple(waiting), touched=fight.touched)


def skip_round(fight: Fight) -> Fight:
    """Put a round in which nobody tried before this one: streaks start again, and their flight is undone."""
    return replace(fight, groups=tuple(map(_interrupted, fight.groups)), round=fight.round + 1, guessed=False)


def _released(group: Group) -> Group:
    members = tuple(
        replace(member, streak=member.streak if member.held_by else 0, held_by=()) for member in group.members
    )
    return replace(group, members=members, routed=(), crushed=0)


def _interrupted(group: Group) -> Group:
    everyone = sorted((*group.members, *group.routed), key=lambda member: member.number)
    return replace(
        group,
        members=tuple(replace(member, streak=1 if member.held_by else 0) for member in everyone),
        fled=group.fled - (len(group.routed) - group.crushed),
        destroyed=group.destroyed - group.crushed,
        routed=(),
        crushed=0,
    )
