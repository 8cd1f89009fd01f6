"""Plain dice."""

from typing import Literal

from bot.engine import Game, Outcome, Public, Refusal, Request, action
from bot.rules import limits
from bot.rules.dice import Throw
from bot.rules.formula import Number
from bot.rules.notation import TypedRoll, read_roll

Audience = Literal["everyone", "me", "referee"]


class Roll(Request, frozen=True):
    dice: str
    label: str = ""
    show: Audience = "everyone"


class Rolls(Public, frozen=True):
    roller: str
    label: str
    typed: TypedRoll
    throws: tuple[Throw, ...]


class Receipt(Public, frozen=True):
    roller: str
    label: str
    dice: str


@action(referee=False)
def roll(game: Game, request: Roll) -> Outcome:
    typed = read_roll(request.dice)
    if isinstance(typed.formula, Number):
        raise Refusal(f"“{request.dice}” has no dice in it.", hint="/roll dice:1d20")
    label = f"{typed.label} {request.label}".strip()
    label = limits.tidy_name(label, "A label") if label else ""
    if request.show == "referee" and not game.referees:
        raise Refusal("This campaign has no referee to show it to.", hint="/campaign start")
    throws = tuple(Throw(*typed.formula.roll(game.dice.die)) for _ in range(typed.times))
    rolls = Rolls(game.caller.name, label, typed, throws)
    if request.show != "referee":
        return Outcome(public=rolls, aside=request.show == "me")
    if game.is_referee:
        return Outcome(secret=rolls, reveal=rolls)
    receipt = Receipt(rolls.roller, label, str(typed.formula))
    return Outcome(public=receipt, secret=rolls, reveal=rolls)
