"""Taking one change out of a fight that has changed again since."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from bot.rules.fight.groups import FightGroup, Member, with_standing
from bot.rules.fight.rounds import Fight

S = TypeVar("S", FightGroup, Member)


def as_players_know(fight: Fight | None) -> object:
    """Equal for two fights that players cannot tell apart."""
    groups = [
        (
            (group.id, group.standing, group.description, group.cornered),
            [(member.streak, member.held_by) for member in group.members if member.streak],
        )
        for group in (fight.groups if fight else ())
        if not group.hidden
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
