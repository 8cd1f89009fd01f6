"""/reaction."""

from bot.engine import Game, Outcome, Public, Request, Secret, action
from bot.rules import limits
from bot.rules.reaction import Reaction, roll_reaction


class RollReaction(Request, frozen=True):
    modifier: int = 0
    roll: int | None = None


class ReactionRolled(Secret, frozen=True):
    reaction: Reaction


class MoodShown(Public, frozen=True):
    mood: str


@action(referee=True)
def ask_reaction(game: Game, request: RollReaction) -> Outcome:
    limits.within(
        request.modifier,
        -limits.REACTION_MODIFIER,
        limits.REACTION_MODIFIER,
        "The modifier",
        hint="/reaction modifier:1",
    )
    reaction = roll_reaction(game.book, game.dice, request.modifier, request.roll)
    return Outcome(
        secret=ReactionRolled(reaction), reveal=MoodShown(reaction.mood.result), reroll=request.roll is None
    )
