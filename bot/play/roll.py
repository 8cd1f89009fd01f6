"""Plain dice."""

from typing import Literal

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Refusal, Request, action, anywhere
from bot.rules import Throw, limits
from bot.rules.formula import Number
from bot.rules.notation import TypedRoll, read_rolls

Audience = Literal["everyone", "me", "referee"]


class Roll(Request, frozen=True):
    dice: str
    label: str = ""
    show: Audience = "everyone"


class Rolled(Struct, frozen=True):
    """One of the rolls typed, and how it fell."""

    label: str
    typed: TypedRoll
    throws: tuple[Throw, ...]


class Rolls(Public, frozen=True):
    roller: str
    rolls: tuple[Rolled, ...]


class Receipt(Public, frozen=True):
    roller: str
    label: str
    dice: str


@action(referee=False, when=anywhere)
def roll(game: Game, request: Roll) -> Outcome:
    """Roll typed dice for everyone, for the roller alone or for the referee."""
    typed = read_rolls(request.dice)
    if any(isinstance(each.formula, Number) for each in typed):
        part = "Part of " if len(typed) > 1 else ""
        raise Refusal(f"{part}“{request.dice}” has no dice in it.", hint="/roll dice:1d20")
    if request.show == "referee" and (game.bot_referees or not game.referees):
        raise Refusal(
            "This campaign has no referee to show it to.", hint="" if game.referees else "/campaign start"
        )
    rolls = Rolls(game.caller.name, tuple(_throw(game, each, request.label) for each in typed))
    if request.show != "referee":
        return Outcome(public=rolls, aside=request.show == "me")
    if game.sees_secrets:
        return Outcome(secret=rolls, reveal=rolls)
    labels = dict.fromkeys(each.label for each in rolls.rolls if each.label)
    receipt = Receipt(rolls.roller, ", ".join(labels), ", ".join(str(each.formula) for each in typed))
    return Outcome(public=receipt, secret=rolls, reveal=rolls)


def _throw(game: Game, typed: TypedRoll, label: str) -> Rolled:
    label = f"{typed.label} {label}".strip()
    throws = tuple(Throw(*typed.formula.roll(game.dice.die)) for _ in range(typed.times))
    return Rolled(label and limits.tidy_name(label, "A label"), typed, throws)
