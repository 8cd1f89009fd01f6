"""/save."""

from bot.engine import Game, Outcome, Public, Request, action, anywhere
from bot.play.creatures import edition_of
from bot.play.fight.fighters import acting_character
from bot.rules import limits, names
from bot.rules.fight import numbers


class MakeSave(Request, frozen=True):
    """/save."""

    against: str
    who: str = ""
    modifier: int = 0
    roll: int | None = None


class SaveMade(Public, frozen=True):
    who: str
    against: numbers.Peril
    save: numbers.SavingThrow


@action(referee=False, trusts=("modifier", "roll"), when=anywhere)
def make_save(game: Game, request: MakeSave) -> Outcome:
    """Roll a character's saving throw, in a fight or out of one."""
    limits.within(
        request.modifier, -limits.BONUS, limits.BONUS, "The modifier", hint="/save against:death modifier:1"
    )
    character = acting_character(game, request.who, request, None)
    against = names.match(request.against, numbers.PERILS, "saving throw", hint="/save against:poison")
    save = numbers.roll_save(
        character, against, request.modifier, edition_of(game), game.book, game.dice, request.roll
    )
    return Outcome(public=SaveMade(character.name, against, save))
