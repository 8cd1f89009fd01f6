"""What the table is told of a try, and what only the referee is."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Public, Request, Secret
from bot.engine.game import Game
from bot.play.fight.sights import Sight, sight_of
from bot.play.turning.aiming import Aim, Aimed, Miscount, Targets
from bot.rules.dice import Throw
from bot.rules.fight.rounds import Try
from bot.rules.turning.attempts import Attempt, Need, Result
from bot.rules.turning.effects import Effect


class Gesture(Struct, frozen=True, kw_only=True):
    """A ward has an item, and a turn a level."""

    item: str = ""
    level: int = 0
    modifier: int = 0
    by_hit_dice: bool = False
    entered: bool = False  # a save came from real dice


class Faced(Struct, frozen=True):
    """One group's part in a try. For a described group, players get no need, chance or saves."""

    sight: Sight  # afterwards
    before: int | None
    effect: Effect
    need: Need | None
    chance: Fraction | None


class Account(Struct, frozen=True):
    made: Try
    gesture: Gesture
    round: int
    faced: tuple[Faced, ...]
    throw: Throw | None
    count: Throw | None


class Tried(Public, frozen=True, kw_only=True):
    account: Account
    fight: int
    began_round: bool
    guessed: bool
    miscount: Miscount | None
    again: Request | None  # None once they are gone
    any_in_sight: bool
    offer_panel: bool


class TriedInFull(Secret, frozen=True):
    account: Account


def report_try(game: Game, attempt: Attempt, targets: Targets, gesture: Gesture, again: Aimed) -> Outcome:
    fight = attempt.fight
    described = any(result.group.description for result in attempt.results)

    def account(*, truly: bool) -> Account:
        faced = tuple(_faced(game, attempt, result, truly=truly) for result in attempt.results)
        # Whether a count was rolled, and how far it went, would tell which kinds the roll had beaten.
        count = attempt.count if truly or not described else None
        return Account(fight.tries[-1], gesture, fight.round, faced, attempt.throw, count)

    remaining = any(not group.gone for group in targets.within(fight))
    aim = Aim(fight=fight.id, groups=targets.ids if targets.singled_out else ())
    tried = Tried(
        account=account(truly=False),
        fight=fight.id,
        began_round=fight.round != targets.fight.round,
        guessed=fight.guessed,
        miscount=targets.miscount,
        again=replace(again, aim=aim) if remaining else None,
        any_in_sight=bool(fight.in_sight),
        offer_panel=bool(game.referees) and not described,
    )
    return Outcome(public=tried, secret=TriedInFull(account(truly=True)) if described else None)


def _faced(game: Game, attempt: Attempt, result: Result, *, truly: bool) -> Faced:
    before = result.group
    sight = sight_of(game, attempt.fight, attempt.fight.group(before.id) or before, truly=truly)
    if sight.described:
        return Faced(sight, before.standing, replace(result.effect, saves=(), save_needed=0), None, None)
    return Faced(sight, before.standing, result.effect, result.need, result.chance)
