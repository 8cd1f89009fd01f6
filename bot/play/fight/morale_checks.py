"""One morale check under the campaign's rules, and what the referee is told after a break."""

from typing import Literal, cast

from msgspec import Struct

from bot.engine.actions import Public
from bot.engine.game import Game
from bot.engine.settings import Setting
from bot.play.atlas.documents import party_of
from bot.play.origins import HAUNTS, Refuge
from bot.rules import limits
from bot.rules.bestiary import Creature
from bot.rules.fight.groups import Group
from bot.rules.morale import (
    Cause,
    Check,
    MoraleRules,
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

HINT = "/morale who:Tom score:8"


class Verdict(Public, frozen=True):
    """The dice would give the score away, so `check` is here only if that is no secret."""

    who: str
    holds: bool
    then: Literal["", "flee", "surrender"] = ""
    lone: bool = False
    entered: bool = False
    check: Check | None = None


class Chase(Struct, frozen=True):
    speed: int
    party_speed: int | None
    caught: bool


class Nerve(Struct, frozen=True):
    """A check in full, for a referee's report."""

    verdict: Verdict
    who: str  # what they really are
    check: Check
    cause: Cause | None = None
    chase: Chase | None = None
    refuges: tuple[Refuge, ...] = ()
    group: int | None = None
    leaving: int = 0


def morale_rules(game: Game) -> MoraleRules:
    return cast("MoraleRules", game.setting(MORALE))


def valid_score(score: int) -> int:
    return limits.within(score, 2, 12, "A morale score", hint=HINT)


def valid_modifier(game: Game, modifier: int) -> int:
    most = most_modifier(morale_rules(game), game.book)
    return limits.within(modifier, -most, most, "A morale modifier", hint=f"{HINT} modifier:-1")


def check_group(
    game: Game,
    group: Group,
    *,
    cause: Cause | None = None,
    score: int | None = None,
    modifier: int = 0,
    entered: int | None = None,
) -> tuple[Group, Nerve]:
    """The group after a check. The caller saves it, which tells its lair or room of any flight."""
    rules = morale_rules(game)
    most = most_modifier(rules, game.book)
    modifier = max(-most, min(most, group.modifier + modifier))
    check = check_morale(score or group.score, rules, game.book, game.dice, modifier, entered)
    lone = group.standing == 1
    kind = group.creature.noun(group.standing)
    verdict = Verdict(
        group.description or kind,
        check.holds,
        then="" if check.holds else "surrender" if group.cornered else "flee",
        lone=lone,
        entered=entered is not None,
    )
    chase = chase_of(game, group.creature) if verdict.then == "flee" else None
    haunt = group.origin and HAUNTS.get(group.origin.kind)
    refuges = haunt.refuges(game, group.origin) if haunt and group.origin and not check.holds else ()
    nerve = Nerve(verdict, kind, check, cause, chase, tuple(refuges), group.id, group.standing or 0)
    return after_check(group, check), nerve


def chase_of(game: Game, creature: Creature) -> Chase:
    speed = party_of(game).speed
    return Chase(creature.speed, speed, speed is not None and can_be_caught(creature, speed))
