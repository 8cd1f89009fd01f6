"""What harm does to a character: wounds, conditions, falling and death."""

from math import ceil

from msgspec.structs import replace

from bot.engine import Game
from bot.play.party.roster import living
from bot.play.situation import days_passed, today
from bot.rules import counted
from bot.rules.calendar import CALENDAR
from bot.rules.conditions import Condition, Conditions, with_condition
from bot.rules.fight.rounds import Fight
from bot.rules.party.characters import Character
from bot.rules.party.gear import armour_of


def conditions_of(game: Game, character: Character, fight: Fight | None) -> Conditions:
    """Those of a character's conditions that have not worn off."""
    if not character.conditions:
        return ()
    now = (fight.id, fight.round) if fight else (0, 0)
    return tuple(each for each in character.conditions if each.holds(*now, days_passed(game)))


def why_fallen(game: Game, character: Character, fight: Fight | None) -> str:
    """Why a character is off their feet, such as "down" or "paralysed". Empty for one who is on them."""
    if character.dead or character.left == 0:
        return "dead" if character.dead else "down"
    if not character.conditions:
        return ""
    return next((each.word for each in conditions_of(game, character, fight) if each.helpless), "")


def standing(game: Game, fight: Fight | None = None) -> list[Character]:
    """The living characters who are neither down nor helpless."""
    return [each for each in living(game) if not why_fallen(game, each, fight)]


def after_harm(
    game: Game,
    fight: Fight | None,
    character: Character,
    damage: int,
    condition: Condition | None = None,
    by: str = "",
) -> Character:
    """A character after damage and any new condition, for the caller to save.

    `by` is what did it, as players know it.
    """
    if character.dead:
        return character
    held = conditions_of(game, character, fight)
    after = replace(
        character.after_damage(damage), conditions=with_condition(held, condition) if condition else held
    )
    if condition and condition.is_death:
        after = replace(after, dead=True, conditions=())
    return as_changed(game, fight, character, after, by)


def as_changed(
    game: Game, fight: Fight | None, before: Character, after: Character, by: str = ""
) -> Character:
    """A changed character, with a note of when they fell or died if that is what the change is."""
    if after.dead != before.dead:
        after = replace(after, died_on=today(game) if after.dead else None)
    if not why_fallen(game, after, fight):
        return replace(after, felled_by="")
    if why_fallen(game, before, fight):
        return replace(after, felled_by=by or after.felled_by)
    return replace(after, fell_in=(fight.id, fight.round) if fight else None, felled_by=by)


def with_time_left(game: Game, condition: Condition, fight: int = 0, round_: int = 0) -> str:
    """A character's condition in words, such as "paralysed, 3 turns left"."""
    calendar = game.book[CALENDAR]
    if not (rounds := condition.rounds_left(fight, round_, days_passed(game), calendar)):
        return condition.word
    if condition.last_round:
        return f"{condition.word}, {counted(rounds, 'round')} left"
    if rounds > calendar.rounds_a_day:
        return f"{condition.word}, {counted(ceil(rounds / calendar.rounds_a_day), 'day')} left"
    return f"{condition.word}, {counted(ceil(rounds / calendar.rounds_a_turn), 'turn')} left"


def as_shown(game: Game, character: Character) -> Character:
    """A character for a public report, with their known armour class and each condition's time left."""
    lasting = (
        each for each in character.conditions if each.holds(0, 0, days_passed(game)) and not each.unseen
    )
    told = tuple(replace(each, word=with_time_left(game, each)) for each in lasting)
    return replace(character.as_known(), armour=armour_of(character, game.book), conditions=told)


def handlers_of(game: Game) -> list[Character]:
    """Those who could lay a hand on something for the caller. Under the bot, only the caller's own."""
    own = [each for each in standing(game) if each.player == game.caller.user]
    return ([each for each in own if not each.hireling] or own) if game.bot_referees else standing(game)
