"""A character's try: a turn or a ward."""

from typing import cast

from msgspec.structs import replace

from bot.engine.actions import Outcome, action
from bot.engine.game import Game
from bot.engine.settings import OFF, ON, Setting
from bot.play.fight.naming import common_bestiary, listed_bestiary
from bot.play.fight.rounds import ready_for_try
from bot.play.fight.scene import current_fight, save_fight
from bot.play.turning.aiming import TURN_HINT, Aim, Aimed, take_aim
from bot.play.turning.characters import find_character, name_of, remember, retrained
from bot.play.turning.reports import Gesture, report_try
from bot.rules import limits, names
from bot.rules.bestiary import Creature
from bot.rules.errors import Refusal
from bot.rules.fight.groups import Group
from bot.rules.turning.attempts import Cleric, is_bane, turn, ward
from bot.rules.turning.effects import Options, RuleSet
from bot.rules.turning.table import banes_of
from bot.rules.words import either


def _option(name: str, *, off: str, on: str) -> Setting:
    return Setting(name, subject="Fight", values={OFF: off, ON: on})


TURNING_RULES = Setting(
    "turning",
    subject="Fight",
    values={
        "twin-cities": "undead are held off, and flee on the third round running",
        "1974": "2d6 undead flee at once",
        "bx": "2d6 Hit Dice of undead flee at once",
    },
)
SAVE_STRONGER = _option(
    "save-stronger", off="stronger undead get no save", on="undead marked stronger may save"
)
SAVE_SYMBOL = _option(
    "save-symbol", off="any symbol will do", on="undead save against all but a silver symbol"
)
SAVE_DESTROY = _option("save-destroy", off="a D allows no save", on="undead save against a D")
THREE_FAILURES = _option(
    "three-failures",
    off="a vampire flees only by its streak",
    on="any three failed saves make a vampire flee",
)

_HIGHEST_LEVEL = 99
_MOST_MODIFIER = 10
_WARD_HINT = "/ward item:garlic undead:vampire"


class TurnUndead(Aimed, frozen=True):
    level: int | None = None
    cleric: str = ""
    symbol: str = ""
    modifier: int = 0
    roll: int | None = None
    pressed: bool = False  # by a button, which is for the presser's own cleric


class WardOff(Aimed, frozen=True):
    item: str
    who: str = ""
    roll: int | None = None
    pressed: bool = False


@action(referee=False)
def turn_undead(game: Game, request: TurnUndead) -> Outcome:
    character = find_character(game, request.cleric, cleric=True, pressed=request.pressed)
    character = retrained(character, request.level, request.symbol)
    name = name_of(game, character)
    limits.within(request.modifier, -_MOST_MODIFIER, _MOST_MODIFIER, "The modifier", hint="/turn modifier:1")
    again = TurnUndead(Aim(), cleric=name, pressed=True)
    if character.level is None:
        hint = "/turn level:3" if request.pressed else TURN_HINT
        raise Refusal(
            f"I do not know {name}'s level as a cleric. Give it once, and I will remember.", hint=hint
        )
    limits.within(character.level, 1, _HIGHEST_LEVEL, "A cleric's level", hint=TURN_HINT)
    targets = take_aim(game, request, lambda creature: bool(creature.undead), again)
    fight = ready_for_try(game, targets.fight, name)
    cleric, options = Cleric(name, character.level, character.silver), _options(game)
    attempt = turn(
        fight, targets.within(fight), cleric, options, game.book, game.dice, request.modifier, request.roll
    )
    remember(game, character)
    save_fight(game, attempt.fight)
    gesture = Gesture(level=cleric.level, modifier=request.modifier, by_hit_dice=options.rule_set == "bx")
    return report_try(game, attempt, targets, gesture, again)


@action(referee=False)
def ward_off(game: Game, request: WardOff) -> Outcome:
    character = find_character(game, request.who, cleric=False, pressed=request.pressed)
    name, item = name_of(game, character), limits.tidy_name(request.item, "An item")
    if len(near := names.candidates(item, {bane: bane for bane in known_banes(game)})) == 1:
        item = near[0]
    again = WardOff(Aim(), item, name, pressed=True)
    targets = take_aim(game, _at_a_vampire_unless_told(game, request), _can_be_faced, again)
    fight = ready_for_try(game, targets.fight, name)
    groups = [group for group in targets.within(fight) if _might_work(game, item, group)]
    if not groups:
        raise Refusal(_no_use(item, targets.within(fight)[0].creature), hint=_WARD_HINT)
    attempt = ward(fight, groups, name, item, _options(game), game.book, game.dice, request.roll)
    remember(game, character)
    save_fight(game, attempt.fight)
    return report_try(game, attempt, targets, Gesture(item=item, entered=request.roll is not None), again)


def known_banes(game: Game) -> list[str]:
    creatures = listed_bestiary(game).creatures
    return list(dict.fromkeys(bane for each in creatures if each.banes for bane in banes_of(each)))


def _can_be_faced(creature: Creature) -> bool:
    return bool(creature.undead or creature.banes)


def _at_a_vampire_unless_told(game: Game, request: WardOff) -> WardOff:
    fight = current_fight(game)
    faced = fight and any(group.description or _can_be_faced(group.creature) for group in fight.in_sight)
    return request if faced or request.aim != Aim() else replace(request, aim=Aim("vampire"))


def _might_work(game: Game, item: str, group: Group) -> bool:
    """Only trying can tell what wards off a described group, or a creature of the campaign's own."""
    unknown = group.description or common_bestiary(game).get(group.creature.name) != group.creature
    return bool(unknown) or is_bane(item, group)


def _no_use(item: str, creature: Creature) -> str:
    if banes := banes_of(creature):
        return f"“{item}” does not ward off {creature.many}. Choose {either(banes)}."
    return f"Nothing wards off {creature.many}, though a cleric can turn them."


def _options(game: Game) -> Options:
    return Options(
        rule_set=cast("RuleSet", game.setting(TURNING_RULES)),
        stronger_save=game.is_on(SAVE_STRONGER),
        symbol_save=game.is_on(SAVE_SYMBOL),
        destruction_save=game.is_on(SAVE_DESTROY),
        three_failures=game.is_on(THREE_FAILURES),
    )
