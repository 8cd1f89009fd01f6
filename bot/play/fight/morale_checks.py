"""One morale check under the campaign's rules, and what the referee is told after a break."""

from typing import Literal, cast

from msgspec import Struct

from bot.engine import Game, Public, Setting
from bot.play.atlas.documents import party_of
from bot.play.origins import ORIGIN_HANDLERS, Refuge
from bot.rules import limits
from bot.rules.bestiary import Creature
from bot.rules.fight.groups import FightGroup
from bot.rules.morale import (
    MoraleCheck,
    MoraleRules,
    MoraleTrigger,
    after_check,
    can_be_caught,
    check_morale,
    most_modifier,
)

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
    check: MoraleCheck | None = None


class Chase(Struct, frozen=True):
    """Whether the party is fast enough to catch those who flee."""

    speed: int
    party_speed: int | None
    caught: bool


class MoraleResult(Struct, frozen=True):
    """A check in full, for a referee's report."""

    verdict: MoraleVerdict
    who: str  # what they really are
    check: MoraleCheck
    cause: MoraleTrigger | None = None
    chase: Chase | None = None
    refuges: tuple[Refuge, ...] = ()
    group: int | None = None
    leaving: int = 0


def morale_rules(game: Game) -> MoraleRules:
    return cast("MoraleRules", game.setting(MORALE))


def valid_score(score: int) -> int:
    return limits.within(score, 2, 12, "A morale score", hint=MORALE_HINT)


def valid_modifier(game: Game, modifier: int) -> int:
    most = most_modifier(morale_rules(game), game.book)
    return limits.within(modifier, -most, most, "A morale modifier", hint=f"{MORALE_HINT} modifier:-1")


def check_group(
    game: Game,
    group: FightGroup,
    *,
    cause: MoraleTrigger | None = None,
    score: int | None = None,
    modifier: int = 0,
    entered: int | None = None,
) -> tuple[FightGroup, MoraleResult]:
    """The group after a check. The caller saves it, which tells its lair or room of any flight."""
    rules = morale_rules(game)
    most = most_modifier(rules, game.book)
    modifier = max(-most, min(most, group.modifier + modifier))
    check = check_morale(score or group.score, rules, game.book, game.dice, modifier, entered)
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
    handler = group.origin and ORIGIN_HANDLERS.get(group.origin.kind)
    refuges = handler.refuges(game, group.origin) if handler and group.origin and not check.holds else ()
    result = MoraleResult(verdict, kind, check, cause, chase, tuple(refuges), group.id, group.standing or 0)
    return after_check(group, check), result


def chase_of(game: Game, creature: Creature) -> Chase:
    speed = party_of(game).speed
    return Chase(creature.speed, speed, speed is not None and can_be_caught(creature, speed))
