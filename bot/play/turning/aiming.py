"""Which groups a turn or a ward is made against."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Public, Question, Request, action
from bot.engine.game import Game
from bot.play.fight.joining import new_group, with_newcomer
from bot.play.fight.naming import groups_called, kind_called, labels, listed_bestiary
from bot.play.fight.scene import (
    NewFight,
    ask_if_idle,
    fight_to_join,
    require_fight,
    save_fight,
    starting_over,
)
from bot.rules import limits, names
from bot.rules.bestiary import Creature
from bot.rules.errors import Refusal
from bot.rules.fight.groups import Group, resized
from bot.rules.fight.rounds import Fight, from_the_start
from bot.rules.words import either

TURN_HINT = "/turn undead:ghoul level:3 count:7"


class Aim(Struct, frozen=True, omit_defaults=True):
    """What was typed, or the fight and groups that a button stands for. With neither, all in sight."""

    undead: str = ""
    count: int | None = None
    fight: int | None = None
    groups: tuple[int, ...] = ()
    newcomers: bool = False  # the kind named is not one of the groups that go by a description


class Aimed(Request, frozen=True):
    aim: Aim


class NoneRemain(Request, frozen=True):
    fight: int
    groups: tuple[int, ...]


class NoneLeft(Public, frozen=True):
    names: tuple[str, ...]


class Miscount(Struct, frozen=True):
    typed: int
    tracked: int
    new_fight: NewFight


class Targets(Struct, frozen=True):
    fight: Fight
    ids: tuple[int, ...]
    singled_out: bool  # from others in sight
    miscount: Miscount | None

    def within(self, fight: Fight) -> list[Group]:
        return [group for group in fight.groups if group.id in self.ids]


def take_aim(game: Game, request: Aimed, subject: Callable[[Creature], bool], pressed: Aimed) -> Targets:
    """`subject` says if such a try can be made on a kind. `pressed` is the request as a button holds it."""
    aim = request.aim
    if aim.count is not None:
        limits.within(aim.count, 1, limits.GROUP_SIZE, "The count", hint=TURN_HINT)
    fight = fight_to_join(game) if aim.fight is None else require_fight(game, aim.fight)
    found = _in_fight(game, fight, aim, subject)
    # A new fight starts against the same kind, if that is one kind and no secret.
    kinds = {"" if group.description else group.creature.name for group in found}
    kind = aim.undead if not found else kinds.pop() if len(kinds) == 1 else ""
    afresh = Aim(kind, aim.count, newcomers=True)
    ask_if_idle(game, fight, request, replace(request, aim=afresh) if kind else None)
    if not found:
        found = [_newcomers(game, fight, request, subject)]
        # With nobody in sight, a later round would tell players that something is hidden.
        fight = with_newcomer(fight if fight.in_sight else from_the_start(fight), found[0])
    miscount = None
    if aim.count is not None:
        uncounted = [group for group in found if group.standing is None]
        tracked = sum(group.standing or 0 for group in found)
        if len(uncounted) > 1:
            raise Refusal("Say which undead that count is for.", hint=TURN_HINT)
        if uncounted:
            fight = fight.with_groups(resized(uncounted[0], aim.count))
        elif tracked != aim.count:
            again = replace(pressed, aim=afresh) if kind else None
            miscount = Miscount(aim.count, tracked, starting_over(fight, again))
    singled_out = len(found) < len(_in_fight(game, fight, Aim(), subject))
    return Targets(fight, tuple(group.id for group in found), singled_out, miscount)


def _in_fight(game: Game, fight: Fight, aim: Aim, subject: Callable[[Creature], bool]) -> list[Group]:
    if not aim.undead:
        # Leaving out a described group would tell players what it is not.
        aimed_at = [group for group in fight.in_sight if not aim.groups or group.id in aim.groups]
        return [group for group in aimed_at if group.description or subject(group.creature)]
    seen = groups_called(game, fight.in_sight, aim.undead)
    if not seen and game.is_referee and groups_called(game, fight.present, aim.undead):
        raise Refusal("They are hidden. Bring them into sight first.", hint="/fight set hidden:False")
    return [group for group in seen if group.description or subject(group.creature)]


def _newcomers(game: Game, fight: Fight, request: Aimed, subject: Callable[[Creature], bool]) -> Group:
    aim = request.aim
    if not aim.undead:
        problem = "Those undead are gone." if aim.fight else "No undead are in sight, so say what you face."
        raise Refusal(problem, hint=TURN_HINT)
    creature = _undead_called(game, aim.undead, subject)
    described = labels([group for group in fight.in_sight if group.description])
    if described and not aim.newcomers:
        answers: dict[str, Request] = {
            label: replace(request, aim=Aim(count=aim.count, fight=fight.id, groups=(group,)))
            for group, label in described.items()
        }
        answers[f"Other {creature.many}"] = replace(request, aim=replace(aim, newcomers=True))
        raise Question(f"Nothing in sight is known as {creature.many}. Which do you mean?", answers)
    return replace(new_group(game, creature, aim.count), declared=True)


def _undead_called(game: Game, typed: str, subject: Callable[[Creature], bool]) -> Creature:
    listed = listed_bestiary(game)
    creature = kind_called(game, typed)
    if creature and subject(creature):
        return creature
    undead = {key: each.name for key, each in listed.by_any_name.items() if each.undead}
    if creature and listed.get(creature.name):
        choices = either(list(dict.fromkeys(undead.values()))[:12])
        raise Refusal(f"{creature.many.capitalize()} are not undead. Choose {choices}.", hint=TURN_HINT)
    return game.bestiary[names.match(typed, undead, "kind of undead", hint=TURN_HINT)]


@action(referee=False)
def none_remain(game: Game, request: NoneRemain) -> Outcome:
    fight = require_fight(game, request.fight)
    groups = [group for group in fight.in_sight if group.id in request.groups and group.standing is None]
    if not groups:
        raise Refusal("They have been counted since, or are gone. Nothing has changed.", hint="/status")
    save_fight(game, fight.with_groups(*(resized(group, 0) for group in groups)))
    return Outcome(public=NoneLeft(tuple(labels(groups).values())))
