"""Which groups a turn or a ward is made against, and saying that none of them remain."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, action, anywhere
from bot.play import fight as fights
from bot.rules import Creature, either, limits, names, pick_variety
from bot.rules.fight.groups import FightGroup, with_standing
from bot.rules.fight.rounds import Fight
from bot.rules.foes import Foes

TURN_HINT = "/turn undead:ghoul level:3 count:7"


class TargetChoice(Struct, frozen=True, omit_defaults=True):
    """Whom an attempt is made against: a typed name, or a button's groups. With neither, all in sight."""

    undead: str = ""
    count: int | None = None
    fight: int | None = None
    groups: tuple[int, ...] = ()
    newcomers: bool = False  # the kind named is not one of the groups that go by a description


class AttemptRequest(Request, frozen=True):
    """What /turn and /ward have in common."""

    choice: TargetChoice


class NoneRemain(Request, frozen=True):
    fight: int
    groups: tuple[int, ...]


class NoneLeft(Public, frozen=True):
    names: tuple[str, ...]


class Miscount(Struct, frozen=True):
    """The number that was typed differs from the number in the fight."""

    typed: int
    tracked: int
    new_fight: fights.NewFight | None  # None if only the referee could start one


class Targets(Struct, frozen=True):
    """The groups that a choice was found to mean, in the fight that now holds them."""

    fight: Fight
    ids: tuple[int, ...]
    singled_out: bool  # from others in sight
    miscount: Miscount | None
    named_secret: bool  # a referee typed the true kind of a described group

    def within(self, fight: Fight) -> list[FightGroup]:
        """The targeted groups as they stand in a later state of the fight."""
        return [group for group in fight.groups if group.id in self.ids]


def find_targets(
    game: Game, request: AttemptRequest, can_target: Callable[[Creature], bool], pressed: AttemptRequest
) -> Targets:
    """Find the groups meant, adding them if they are new. `pressed` is the request as a button has it."""
    choice = request.choice
    if choice.count is not None:
        limits.within(choice.count, 1, limits.GROUP_SIZE, "The count", hint=TURN_HINT)
    fight = as_left = (
        fights.fight_to_join(game) if choice.fight is None else fights.require_fight(game, choice.fight)
    )
    if not fight.in_sight and choice.fight is None and (foes := _sighted_and_meant(game, choice)):
        fight = fights.with_sighted(game, fight, foes)
    found = _in_fight(game, fight, choice, can_target)
    # A new fight starts against the same kind, if that is one kind and no secret.
    kinds = {"" if group.description else group.creature.name for group in found}
    kind = choice.undead if not found else kinds.pop() if len(kinds) == 1 else ""
    afresh = TargetChoice(kind, choice.count, newcomers=True)
    fights.ask_if_idle(game, as_left, request, replace(request, choice=afresh) if kind else None)
    if not found:
        found = [_newcomers(game, fight, request, can_target)]
        fight = fights.with_newcomer(game, fight, found[0])
    miscount = None
    if choice.count is not None:
        uncounted = [group for group in found if group.standing is None]
        tracked = sum(group.standing or 0 for group in found)
        if len(uncounted) > 1:
            raise Refusal("Say which undead that count is for.", hint=TURN_HINT)
        if uncounted:
            fight = fight.with_groups(with_standing(uncounted[0], choice.count))
        elif tracked != choice.count:
            again = replace(pressed, choice=afresh) if kind else None
            miscount = Miscount(
                choice.count,
                tracked,
                fights.new_fight_request(fight, again) if fights.may_set_aside(game, fight) else None,
            )
    singled_out = len(found) < len(_in_fight(game, fight, TargetChoice(), can_target))
    return Targets(
        fight, tuple(group.id for group in found), singled_out, miscount, _names_secret(game, choice, found)
    )


def _sighted_and_meant(game: Game, choice: TargetChoice) -> tuple[Foes, ...]:
    foes = fights.sighted_undead(game)
    named = fights.kind_called(game, choice.undead) if foes and choice.undead else None
    return foes if not choice.undead or (named and any(each.creature == named.name for each in foes)) else ()


def _names_secret(game: Game, choice: TargetChoice, found: Sequence[FightGroup]) -> bool:
    described = {names.fold(group.description): group for group in found if group.description}
    typed = choice.undead if game.is_referee and game.pressed_on is None else ""
    return bool(typed and described) and not names.candidates(typed, described)


def _in_fight(
    game: Game, fight: Fight, choice: TargetChoice, can_target: Callable[[Creature], bool]
) -> list[FightGroup]:
    if choice.undead:
        chosen = fights.groups_called(game, fight.in_sight, choice.undead)
        if not chosen and game.sees_secrets and fights.groups_called(game, fight.present, choice.undead):
            raise Refusal("They are hidden. Bring them into sight first.", hint="/fight set hidden:False")
    else:
        chosen = [group for group in fight.in_sight if not choice.groups or group.id in choice.groups]
    # Leaving out a described group would tell players what it is not.
    return [group for group in chosen if group.description or can_target(group.creature)]


def _newcomers(
    game: Game, fight: Fight, request: AttemptRequest, can_target: Callable[[Creature], bool]
) -> FightGroup:
    choice = request.choice
    if not choice.undead and game.bot_referees:
        raise Refusal("No undead are in sight. Nothing has changed.")
    if not choice.undead:
        problem = (
            "Those undead are gone." if choice.fight else "No undead are in sight, so say what you face."
        )
        raise Refusal(problem, hint=TURN_HINT)
    if game.bot_referees:
        raise Refusal(
            f"Nothing in sight is called “{choice.undead[:80]}”. Nothing has changed.", hint="/play"
        )
    creature = _undead_called(game, choice.undead, can_target)
    described = fights.group_labels([group for group in fight.in_sight if group.description])
    if described and not choice.newcomers:
        answers: dict[str, Request] = {
            label: replace(request, choice=TargetChoice(count=choice.count, fight=fight.id, groups=(group,)))
            for group, label in described.items()
        }
        answers[f"Other {creature.many}"] = replace(request, choice=replace(choice, newcomers=True))
        raise Question(f"Nothing in sight is known as {creature.many}. Which do you mean?", answers)
    return replace(
        fights.new_group(game, pick_variety(creature, game.book, game.dice), choice.count),
        declared=True,
        adopted=game.is_referee,
    )


def _undead_called(game: Game, typed: str, can_target: Callable[[Creature], bool]) -> Creature:
    listed = fights.listed_bestiary(game)
    creature = fights.kind_called(game, typed)
    if creature and can_target(creature):
        return game.bestiary[creature.name]
    undead = {key: each.name for key, each in listed.by_any_name.items() if each.undead}
    if creature:
        choices = either(list(dict.fromkeys(undead.values()))[:12])
        raise Refusal(f"{creature.many.capitalize()} are not undead. Choose {choices}.", hint=TURN_HINT)
    return game.bestiary[names.match(typed, undead, "kind of undead", hint=TURN_HINT)]


@action(referee=False, when=anywhere)
def none_remain(game: Game, request: NoneRemain) -> Outcome:
    """Set to none the groups whose number was never known. A player cannot do so for the referee's."""
    fight = fights.require_fight(game, request.fight)
    groups = [group for group in fight.in_sight if group.id in request.groups and group.standing is None]
    if game.is_player and any(group.is_referees for group in groups):
        raise Refusal("The referee is counting them now, so only they can say so.")
    if not groups:
        raise Refusal("They have been counted since, or are gone. Nothing has changed.", hint="/status")
    fights.save_fight(game, fight.with_groups(*(with_standing(group, 0) for group in groups)))
    return Outcome(public=NoneLeft(tuple(fights.group_labels(groups).values())))
