"""One morale check under the campaign's rules, and what the referee is told after a break."""

from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Secret, Setting
from bot.engine.actions import Several
from bot.play.fight.fighters import yet_to_act
from bot.play.fight.state import save_fight
from bot.play.ledger import Flight, Refuge, flight_of, foes_of, other_refuges, refuges_for
from bot.play.situation import Moves, party_of
from bot.rules import Creature, limits, morale
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight

MORALE = Setting(
    "morale",
    subject="Fight",
    values={
        "bx": "2d6 against a score",
        "shadowdark": "d20 and Wisdom, DC 15",
        "5e": "d20 and Wisdom, DC 10",
    },
)

MORALE_HINT = "/morale who:Tom score:8"


class MoraleVerdict(Public, frozen=True):
    """Whether they hold. The dice would give the score away, so `check` is here only if that is known."""

    who: str
    holds: bool
    then: Literal["", "flee", "surrender"] = ""
    lone: bool = False
    entered: bool = False
    check: morale.MoraleCheck | None = None


class Chase(Struct, frozen=True):
    """Whether the party is fast enough to catch those who flee."""

    speed: int
    party_speed: int | None
    caught: bool


class MoraleResult(Struct, frozen=True):
    """A check in full, for a referee's report."""

    verdict: MoraleVerdict
    who: str  # what they really are
    check: morale.MoraleCheck
    cause: morale.MoraleTrigger | None = None
    chase: Chase | None = None
    refuges: tuple[Refuge, ...] = ()  # that a captive could tell of
    group: int | None = None
    leaving: int = 0
    flight: Flight | None = None
    moves: Moves = ()


def morale_rules(game: Game) -> morale.MoraleRules:
    """Which game's morale rules the campaign has chosen."""
    return cast("morale.MoraleRules", game.setting(MORALE))


def valid_score(score: int) -> int:
    """A typed morale score, which is refused unless it is from 2 to 12."""
    return limits.within(score, 2, 12, "A morale score", hint=MORALE_HINT)


def valid_modifier(game: Game, modifier: int) -> int:
    """A typed morale modifier, which is refused if it is more than the campaign's rules allow."""
    most = morale.most_modifier(morale_rules(game), game.book)
    return limits.within(modifier, -most, most, "A morale modifier", hint=f"{MORALE_HINT} modifier:-1")


def check_group(
    game: Game,
    group: FightGroup,
    *,
    cause: morale.MoraleTrigger | None = None,
    score: int | None = None,
    modifier: int = 0,
    entered: int | None = None,
) -> tuple[FightGroup, MoraleResult]:
    """The group after a check. The caller saves it, and then asks `with_flight` where they went."""
    rules = morale_rules(game)
    most = morale.most_modifier(rules, game.book)
    modifier = max(-most, min(most, group.modifier + modifier))
    check = morale.check_morale(score or group.score, rules, game.book, game.dice, modifier, entered)
    lone = group.standing == 1
    kind = group.creature.noun(group.standing)
    verdict = MoraleVerdict(
        group.description or kind,
        check.holds,
        then="" if check.holds else "surrender" if group.cornered else "flee",
        lone=lone,
        entered=entered is not None,
    )
    chase = chase_of(game, group.creature) if verdict.then == "flee" else None
    refuges = refuges_for(game, foes_of(group)) if verdict.then == "surrender" and not group.declared else ()
    leaving = (group.standing or 0) - (0 if group.cornered else group.helpless)
    result = MoraleResult(verdict, kind, check, cause, chase, tuple(refuges), group.id, leaving)
    return morale.after_check(group, check), result


def check_if_due(game: Game, group: FightGroup) -> tuple[FightGroup, MoraleResult | None]:
    """The group after any morale check that its losses call for, and that check."""
    group, cause = morale.check_due(group, morale_rules(game), game.book)
    return check_group(game, group, cause=cause) if cause else (group, None)


def with_flight(game: Game, result: MoraleResult, saved: Fight) -> MoraleResult:
    """A check's result with where the group ran, and where else it might have, once the fight is saved."""
    group = saved.group(result.group) if result.group and result.verdict.then == "flee" else None
    flight = flight_of(game, group) if group else None
    return replace(result, flight=flight, moves=tuple(other_refuges(game, [flight])))


def chase_of(game: Game, creature: Creature) -> Chase:
    """A creature's speed against the party's. A party whose speed is not known catches nothing."""
    speed = party_of(game).speed
    return Chase(creature.speed, speed, speed is not None and morale.can_be_caught(creature, speed))


class MoraleInFull(Secret, frozen=True):
    result: MoraleResult


def settle_morale(game: Game, fight: Fight) -> tuple[Fight, tuple[MoraleResult, ...]]:
    """Roll the checks that characters' blows have brought due, and save the fight if there were any."""
    checked = [
        check_if_due(game, group)
        for group in fight.seen
        if group.shaken and (group.gone or group.helpless != group.standing)
    ]
    if not checked:
        return fight, ()
    fight = save_fight(game, fight.with_groups(*(group for group, _ in checked)))
    return fight, tuple(with_flight(game, result, fight) for _, result in checked if result)


def after_try(game: Game, before: Fight, after: Fight, outcome: Outcome) -> Outcome:
    """Follow a character's try with any morale that was waiting for everyone to have had theirs."""
    is_waiting = any(group.shaken for group in after.groups)
    if not is_waiting or (before.round == after.round and yet_to_act(game, after)):
        return outcome
    broken = [each for each in settle_morale(game, after)[1] if not each.check.holds]
    if not (broken and outcome.public):
        return outcome
    return replace(
        outcome,
        public=Several((outcome.public, *(each.verdict for each in broken))),
        secret=outcome.secret or (MoraleInFull(broken[0]) if game.referees else None),
    )
