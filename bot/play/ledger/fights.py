"""Creatures in a fight. Their holder still counts them, and the two are kept in step both ways."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.engine.hooks import before_commit
from bot.play.ledger import losses
from bot.play.ledger.captives import note_harm
from bot.play.ledger.holders import HOLDERS, holder_of
from bot.play.party import note_overcome
from bot.play.situation import FIGHTS, Fighters, all_fighters, present_moment, today
from bot.rules.fight.groups import FightGroup, with_standing, wounds_of
from bot.rules.fight.melee import without_spent_slain
from bot.rules.fight.rounds import Fight
from bot.rules.foes import Foes, Losses, Origin
from bot.rules.wounds import Wounded, still_wounded


def foes_of(group: FightGroup) -> Foes:
    """Those of a group who are standing, as the ledger counts creatures."""
    hit_points = group.hit_points or None
    return Foes(
        group.creature.name, group.standing or 0, group.origin, group.hit_dice, hit_points, away=group.away
    )


def flight_of(game: Game, group: FightGroup) -> losses.Flight | None:
    """The record of where a group's fugitives went, if any have fled."""
    return game.get(losses.FLIGHTS.at(group.flight)) if group.flight and group.fled else None


def check_own_fight(game: Game, fighters: Iterable[Fighters]) -> None:
    """Refuse if any of these groups is fighting another party."""
    if other := next((each for each in fighters if each.party != game.party), None):
        name = game.parties.get(other.party, "")
        raise Refusal(f"They are fighting another party, “{name}”. That fight must end first.")


def fighters_among(game: Game, foes: Foes) -> list[Fighters]:
    """The groups drawn from the same holding as these foes."""
    if (holding := losses.holding_of(game, foes)) is None:
        return []
    return [
        each
        for each in all_fighters(game, foes.origin)
        if (other := losses.holding_of(game, foes_of(each.group))) and other.key == holding.key
    ]


def free_to_fight(game: Game, foes: Foes) -> int:
    """How many of the foes are still there, and in no fight."""
    left, holding = losses.still_there(game, foes), losses.holding_of(game, foes)
    if holding is None:
        return left
    groups = [each.group for each in fighters_among(game, foes)]
    own = sum(group.standing or 0 for group in groups if group.origin == foes.origin)
    return max(0, min(left - own, holding.count - sum(group.standing or 0 for group in groups)))


def those_free(game: Game, wanted: Iterable[Foes]) -> tuple[Foes, ...]:
    """Some foes, each cut down to those who are free to fight. A kind with none is left out."""
    return tuple(replace(foes, count=free) for foes in wanted if (free := free_to_fight(game, foes)))


def reinforcements(game: Game, group: FightGroup) -> tuple[Foes, ...]:
    """Those who fled from a group, with the friends that they reached. Nobody, if they reached none."""
    flight = flight_of(game, group)
    refuge = holder_of(game, replace(flight.foes, origin=flight.joined)) if flight else None
    if flight is None or refuge is None:
        return ()
    company = (
        replace(each, earlier=losses.losses_of(game, each.origin), shown=True, away=True)
        for each in refuge.company()
        if each.origin
    )
    free = those_free(game, company)
    return free if sum(each.count for each in free) > flight.foes.count else ()


def take_wounded(game: Game, foes: Foes, count: int) -> Wounded:
    """Take off their holder the wounds of `count` foes who are joining a fight or leaving for good."""
    holder, holding = holder_of(game, foes), losses.holding_of(game, foes)
    if holder is None or holding is None:
        return ()
    unhealed = [each for each in holding.wounded if still_wounded((each,), today(game), game.book)]
    holder.keep(holding.count, tuple(unhealed[count:]))
    return still_wounded(tuple(unhealed[:count]), today(game), game.book)


def keep_fight(game: Game, scene: int, fight: Fight | None, *, restoring: bool = False) -> Fight | None:
    """Store a scene's fight, or with None end it, and book all that has changed in it.

    When `restoring` an earlier fight, the groups that come back with it have been booked already.
    """
    before = game.get_once(FIGHTS.at(scene))
    for group in before.present if before else ():
        if before and not (fight and fight.group(group.id)):
            _send_home(game, group, before.day)
    for group in before.groups if before else ():
        # Players named these, and have now taken that back or found them to be the referee's own.
        is_merged = before and fight and fight.id == before.id and not group.gone
        if _is_only_named(group) and (restoring or is_merged) and not (fight and fight.group(group.id)):
            _with_overcome_noted(game, group, group.uncounted, foes_of(group), Losses() - group.losses)
    if fight is None:
        game.delete(FIGHTS.at(scene))
        return None
    fight = without_spent_slain(fight)
    day = today(game) if any(group.origin for group in fight.groups) else fight.day
    was = {group.id: group for group in before.groups} if before else {}
    groups = tuple(_book(game, was.get(each.id, each if restoring else None), each) for each in fight.groups)
    moment = present_moment(game) if fight.melee or any(group.is_referees for group in groups) else ""
    seen_at = moment if fight.in_sight or (before and before.in_sight) else fight.seen_at
    fight = replace(fight, groups=groups, day=day, party=game.party, moment=moment, seen_at=seen_at)
    game.put(FIGHTS.at(scene), fight)
    return fight


def change_group(game: Game, fighters: Fighters, group: FightGroup) -> FightGroup:
    """Change a group in whichever scene it is fighting."""
    fight = game.get(FIGHTS.at(fighters.scene))
    kept = keep_fight(game, fighters.scene, fight.with_groups(group)) if fight else None
    return (kept and kept.group(group.id)) or group


def _book(game: Game, was: FightGroup | None, now: FightGroup) -> FightGroup:
    """Book what has changed in one group. Gives the group, which then knows its flight."""
    if was == now:
        return now
    foes = replace(foes_of(now), count=(was.standing if was else now.size) or 0)
    change = now.losses - (was.losses if was else Losses())
    uncounted = was.uncounted if was else 0
    if _is_only_named(now):  # they are in no holder's books, and run to nobody's room
        return _with_overcome_noted(game, now, uncounted, foes, change)
    change = replace(change, added=(now.standing or 0) - foes.count + change.net)
    if was and now.gone and change == Losses(added=-foes.count):
        _send_home(game, was, today(game))  # set to none, they are out of the fight and not out of the world
        return now
    flight_id = now.flight or (was.flight if was else None)
    if not now.hidden and (was is None or was.hidden):
        losses.note_met(game, foes)
    if change == Losses():
        return now
    now = _with_overcome_noted(game, now, uncounted, foes, change)
    if not now.hidden:
        note_harm(game, foes, change, now.description)
    flight = losses.book(game, foes, change, flight_id, wounds_of(now.fled_wounded, today(game)))
    return replace(now, flight=flight.id if flight else None)


def _is_only_named(group: FightGroup) -> bool:
    return group.declared and group.origin is None


def _with_overcome_noted(
    game: Game, group: FightGroup, uncounted: int, foes: Foes, change: Losses
) -> FightGroup:
    """Add a group's losses to the haul, and give the group with its tally of those that did not count.

    Those that run before they are seen have not been routed. With no referee, nobody vouches for any.
    """
    change = replace(change, fled=0) if group.hidden else change
    total = change.killed + change.captured + change.fled
    count = losses.newly_overcome(game, foes, change, uncounted) if game.referees else 0
    note_overcome(game, group.creature, group.hit_dice, count, group.description, unseen=group.hidden)
    return replace(group, uncounted=max(0, uncounted + total - count))


def _send_home(game: Game, group: FightGroup, day: int) -> None:
    losses.add_to(holder_of(game, foes_of(group)), 0, wounds_of(group.members, day))


@before_commit
def follow_holders(game: Game) -> None:
    """Bring fights into step with any changed room, lair or castle, so that none has more than its holder."""
    changed = [(kind, path) for kind, holder in HOLDERS.items() for path in game.overwritten(holder.shelf)]
    if not (game.undoes or changed):
        return
    kind, path = changed[0] if len(changed) == 1 and not game.undoes else ("", "")
    near = Origin(kind, (path.split("/")[1],)) if kind and HOLDERS[kind].by_hex else None
    taken = Counter[object]()
    # Should two scenes come to have the same creatures, this one gives way.
    for scene, group, _ in sorted(all_fighters(game, near), key=lambda each: each.scene == game.scene):
        holder = holder_of(game, foes_of(group))
        holding = holder.holding() if holder else None
        most = holding.count - taken[holding.key] if holding else 0
        standing = most if holder and holder.all_fight else min(most, group.standing or 0)
        taken[holding and holding.key] += standing
        if standing != group.standing and (fight := game.get(FIGHTS.at(scene))):
            game.put(FIGHTS.at(scene), fight.with_groups(with_standing(group, standing)))
