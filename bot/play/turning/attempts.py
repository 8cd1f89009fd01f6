"""A character's one attempt of a round, a turn or a ward, and what each side is told of it."""

from collections.abc import Iterator
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import OFF, ON, Game, Outcome, Public, Refusal, Request, Secret, Setting, action, anywhere
from bot.play import fight as fights
from bot.play.party import (
    USES,
    as_cleric,
    character_to_play,
    check_is_at_hand,
    check_own,
    is_free,
    living,
    name_of,
    note_played,
    usual_character,
    usual_cleric,
)
from bot.play.situation import Move, Moves
from bot.play.turning.targets import TURN_HINT, AttemptRequest, Miscount, TargetChoice, Targets, find_targets
from bot.rules import Creature, Throw, either, limits, names
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.party.characters import Character
from bot.rules.party.things import by_label, has_trait
from bot.rules.turning.attempts import AttemptResult, Cleric, GroupResult, is_bane, turn, ward
from bot.rules.turning.table import RuleSet, TurningOptions, banes_of


def _option(name: str, *, off: str, on: str) -> Setting:
    return Setting(name, subject="Turning", values={OFF: off, ON: on})


TURNING_RULES = Setting(
    "turning",
    subject="Turning",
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

_WARD_HINT = "/ward item:garlic undead:vampire"


class TurnUndead(AttemptRequest, frozen=True):
    """/turn."""

    level: int | None = None
    cleric: str = ""
    symbol: str = ""
    modifier: int = 0
    roll: int | None = None
    pressed: bool = False  # by a button, which is for the presser's own cleric


class WardOff(AttemptRequest, frozen=True):
    """/ward."""

    item: str
    who: str = ""
    roll: int | None = None
    pressed: bool = False


@action(referee=False, trusts=("level", "symbol", "modifier", "roll"), when=anywhere)
def turn_undead(game: Game, request: TurnUndead) -> Outcome:
    """Make a cleric's attempt of the round to turn undead, and remember the cleric for next time."""
    named = character_to_play(game, request.cleric, request, pressed=request.pressed)
    character = named or usual_cleric(game, request, level_given=request.level is not None)
    if not character.listed and request.level is None and character.level is None:
        _offer_a_free_cleric(game)
    check_is_at_hand(game, character)
    character = as_cleric(game, character, request.level, request.symbol)
    name = name_of(game, character)
    limits.within(
        request.modifier,
        -limits.TURNING_MODIFIER,
        limits.TURNING_MODIFIER,
        "The modifier",
        hint="/turn modifier:1",
    )
    again = TurnUndead(TargetChoice(), cleric=name, pressed=True)
    if character.level is None:
        hint = "/turn level:3" if request.pressed else TURN_HINT
        raise Refusal(
            f"I do not know {name}'s level as a cleric. Give it once, and I will remember.", hint=hint
        )
    limits.within(character.level, 1, limits.CHARACTER_LEVEL, "A cleric's level", hint=TURN_HINT)
    targets = find_targets(game, request, lambda creature: bool(creature.undead), again)
    fights.check_able(game, character, targets.fight)
    fight = fights.round_for_attempt(game, targets.fight, name)
    cleric, options = Cleric(name, request.level or character.level, character.silver), _options(game)
    result = turn(
        fight, targets.within(fight), cleric, options, game.book, game.dice, request.modifier, request.roll
    )
    note_played(game, character)
    saved = fights.save_fight(game, result.fight)
    result = replace(result, fight=replace(result.fight, melee=saved.melee))
    view = replace(
        _view(game, result),
        level=cleric.level,
        modifier=request.modifier,
        by_hit_dice=options.rule_set == "bx",
        sheets_level=character.level if cleric.level != character.level else 0,
    )
    return fights.after_try(game, targets.fight, saved, _outcome(game, result, targets, view, again))


def _offer_a_free_cleric(game: Game) -> None:
    """Ask a player who has no cleric whether they mean one that the referee added."""
    for each in living(game):
        if each.role == "cleric" and is_free(game, each):
            check_own(game, each)


@action(referee=False, trusts=("roll",), when=anywhere)
def ward_off(game: Game, request: WardOff) -> Outcome:
    """Make a character's attempt of the round to hold creatures off with an item, such as garlic."""
    named = character_to_play(game, request.who, request, pressed=request.pressed)
    character = named or usual_character(game)
    name, item = name_of(game, character), limits.tidy_name(request.item, "An item")
    if len(near := names.candidates(item, {bane: bane for bane in known_banes(game)})) == 1:
        item = near[0]
    _check_has(game, character, item)
    again = WardOff(TargetChoice(), item, name, pressed=True)
    targets = find_targets(game, _at_a_vampire_unless_told(game, request), can_be_faced, again)
    fights.check_able(game, character, targets.fight)
    fight = fights.round_for_attempt(game, targets.fight, name)
    groups = [group for group in targets.within(fight) if _might_work(game, item, group)]
    if not groups:
        raise Refusal(_no_use(item, targets.within(fight)[0].creature), hint=_WARD_HINT)
    result = ward(fight, groups, name, item, _options(game), game.book, game.dice, request.roll)
    note_played(game, character)
    saved = fights.save_fight(game, result.fight)
    view = replace(_view(game, result), item=item, save_entered=request.roll is not None)
    return fights.after_try(game, targets.fight, saved, _outcome(game, result, targets, view, again))


def _check_has(game: Game, character: Character, item: str) -> None:
    """Refuse a ward that a character does not carry, if the bot keeps their sheet."""
    wanted = set(names.without_article(item).split())
    held = (set(names.fold(label).split()) for label in by_label(character.things, game.book))
    if character.kept and not any(wanted <= words for words in held):
        raise Refusal(f"{character.name} has no {item}. Nothing has changed.", hint="/character show")


@USES.source(20)
def _hold_up_a_ward(game: Game, character: Character) -> Iterator[Move]:
    fight = fights.ROUND.present(game)
    if fight and any(each.description or can_be_faced(each.creature) for each in fight.in_sight):
        for label, thing in by_label(character.things, game.book).items():
            if has_trait(thing, "cross", game.book) and character.role == "cleric":
                yield Move(TurnUndead(TargetChoice(fight=fight.id), cleric=character.name))
            elif has_trait(thing, "ward", game.book):
                yield Move(WardOff(TargetChoice(fight=fight.id), label, character.name))


def known_banes(game: Game) -> list[str]:
    """Each item that wards off some creature that the caller may know of."""
    creatures = fights.listed_bestiary(game).creatures
    return list(dict.fromkeys(bane for each in creatures if each.banes for bane in banes_of(each)))


def can_be_faced(creature: Creature) -> bool:
    """Whether a turn or a ward could do anything to this kind."""
    return bool(creature.undead or creature.banes)


def _at_a_vampire_unless_told(game: Game, request: WardOff) -> WardOff:
    fight = fights.current_fight(game)
    faced = fight and any(group.description or can_be_faced(group.creature) for group in fight.in_sight)
    if faced or request.choice != TargetChoice():
        return request
    return replace(request, choice=TargetChoice("vampire"))


def _might_work(game: Game, item: str, group: FightGroup) -> bool:
    """Whether an item is worth trying against a group.

    Only trying can tell what wards off a described group, or a creature of the campaign's own.
    """
    return not fights.is_well_known(game, group) or is_bane(item, group)


def _no_use(item: str, creature: Creature) -> str:
    if banes := banes_of(creature):
        return f"“{item}” does not ward off {creature.many}. Choose {either(banes)}."
    return f"Nothing wards off {creature.many}, though a cleric can turn them."


def _options(game: Game) -> TurningOptions:
    return TurningOptions(
        rule_set=cast("RuleSet", game.setting(TURNING_RULES)),
        stronger_save=game.is_on(SAVE_STRONGER),
        symbol_save=game.is_on(SAVE_SYMBOL),
        destruction_save=game.is_on(SAVE_DESTROY),
        three_failures=game.is_on(THREE_FAILURES),
    )


class AttemptView(Struct, frozen=True, kw_only=True):
    """A turn or a ward, as one side of the screen may know it."""

    made: Attempt
    round: int
    results: tuple[GroupResult[fights.GroupView], ...]
    throw: Throw | None
    count: Throw | None  # of the creatures affected
    by_hit_dice: bool = False  # the count is of Hit Dice instead
    item: str = ""  # a ward's
    level: int = 0  # a turn's
    sheets_level: int = 0  # the cleric's on the roster, if another was typed
    modifier: int = 0
    save_entered: bool = False


class AttemptMade(Public, frozen=True, kw_only=True):
    """An attempt as the table is told of it, with what its buttons need."""

    attempt: AttemptView
    fight: int
    began_round: bool
    guessed: bool
    miscount: Miscount | None
    again: Request | None  # None once they are gone
    any_in_sight: bool
    moves: Moves
    offer_panel: bool
    referee_ends_rounds: bool


class AttemptInFull(Secret, frozen=True):
    """An attempt against a described group, with the numbers that players do not get."""

    attempt: AttemptView


def _outcome(
    game: Game, result: AttemptResult, targets: Targets, in_full: AttemptView, again: AttemptRequest
) -> Outcome:
    fight, seen = result.fight, in_full
    described = any(each.group.description for each in result.results)
    if described:
        # Whether a count was rolled, and how far it went, would tell which kinds the roll had beaten.
        seen = replace(in_full, results=_views(game, result, truly=False), count=None)
    remaining = any(not group.gone for group in targets.within(fight))
    choice = TargetChoice(fight=fight.id, groups=targets.ids if targets.singled_out else ())
    is_on_card = fight.melee and isinstance(again, TurnUndead)
    made = AttemptMade(
        attempt=seen,
        fight=fight.id,
        began_round=fight.round != targets.fight.round,
        guessed=fight.guessed,
        miscount=targets.miscount,
        again=replace(again, choice=choice) if remaining and not is_on_card else None,
        any_in_sight=bool(fight.in_sight),
        moves=fights.ROUND.about(game, fight) if fight.in_sight else (),
        offer_panel=bool(game.referees) and not (described or game.bot_referees),
        referee_ends_rounds=fights.referee_ends_rounds(game, fight),
    )
    if targets.named_secret:  # anyone can read the options of a command that is answered in public
        return Outcome(secret=AttemptInFull(in_full), reveal=made)
    return Outcome(public=made, secret=AttemptInFull(in_full) if described else None, referees_undo=described)


def _view(game: Game, result: AttemptResult) -> AttemptView:
    return AttemptView(
        made=result.fight.attempts[-1],
        round=result.fight.round,
        results=_views(game, result, truly=True),
        throw=result.throw,
        count=result.count,
    )


def _views(game: Game, result: AttemptResult, *, truly: bool) -> tuple[GroupResult[fights.GroupView], ...]:
    """Each group's result for one side. Of a described group, players get no need, chance or saves."""
    return tuple(
        GroupResult(view, each.before, None, None, replace(each.effect, saves=(), save_needed=0))
        if (view := fights.view_of(game, result.fight, each.group, truly=truly)).described
        else GroupResult(view, each.before, each.need, each.chance, each.effect)
        for each in result.results
    )


@fights.ROUND.source(20)
def _turn_what_may_be_undead(game: Game, fight: Fight) -> Iterator[Move]:
    if game.bot_referees and all(each.role != "cleric" for each in fights.yet_to_act(game, fight)):
        return  # every sheet is kept, so it is known that nobody could
    if fight.surprised != "party" and any(
        each.creature.undead or each.description for each in fight.in_sight
    ):
        yield Move(TurnUndead(TargetChoice(fight=fight.id), pressed=True))
