"""Those who are down once no foe is left: they are tended, healed or given up for dead."""

from collections.abc import Iterator, Sequence

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, action
from bot.engine.actions import NO_REQUEST, load_if_any, store_request
from bot.play.creatures import edition_of
from bot.play.party.health import after_harm, as_changed, why_fallen
from bot.play.party.players import RollCharacter
from bot.play.party.roster import living, save_character
from bot.play.situation import AT_PEACE, Move, Moves, MoveSet, stored_fight
from bot.play.status import status_section
from bot.rules import either, noun
from bot.rules.fight.attacks import read_damage
from bot.rules.fight.numbers import COMBAT_FIGURES, SavingThrow, roll_save
from bot.rules.party.characters import Character


class SeeTo(Request, frozen=True, kw_only=True):
    """What a move for the fallen has: whom it was offered for, and what they are holding up."""

    names: tuple[str, ...]
    chosen: bool = False  # from several
    onward: Raw = NO_REQUEST


class Tend(SeeTo, frozen=True, kw_only=True):
    """Roll a save against death, on which a character wakes or dies."""


class DeclareDead(SeeTo, frozen=True, kw_only=True):
    """Give a character up for dead."""


class HealFallen(SeeTo, frozen=True, kw_only=True):
    """From a form: a cure that the bot does not keep track of."""

    who: str = ""
    amount: str = ""


class TheFallen(Public, frozen=True):
    """Who is off their feet, and why."""

    fallen: tuple[tuple[str, str], ...]
    moves: Moves


class SeenTo(Public, frozen=True):
    """What has become of some of the fallen."""

    characters: tuple[tuple[Character, SavingThrow | None], ...]
    moves: Moves


def fallen_of(game: Game) -> list[Character]:
    """Those who are down. If nobody is left standing, that is the helpless too."""
    party, fight = living(game), stored_fight(game)
    fallen = [each for each in party if why_fallen(game, each, fight if fight and fight.in_sight else None)]
    return fallen if fallen == party else [each for each in fallen if each.left == 0]


FALLEN = MoveSet("fallen", lambda game: fallen_of(game) or None)


@FALLEN.source(10)
def _see_to(game: Game, fallen: Sequence[Character]) -> Iterator[Move]:
    down = tuple(each.name for each in fallen if each.left == 0)
    if down:
        yield Move(Tend(names=down), urgent=True, ruling=game.bot_referees)
    yield Move(DeclareDead(names=tuple(each.name for each in fallen)), urgent=True, ruling=game.bot_referees)
    if down and not game.bot_referees:
        yield Move(HealFallen(names=down))


def check_nobody_down(game: Game, asking: Request) -> None:
    """Ask what becomes of anyone who is at no hit points, before `asking` can be done."""
    if down := tuple(each.name for each in living(game) if each.left == 0):
        onward = store_request(asking)
        raise Question(
            f"{either(down, 'and')} {noun(len(down), 'is', 'are')} still down. "
            "Tend rolls a save against death, and /character set hp:1 heals.",
            {"Tend": Tend(names=down, onward=onward), "Dead": DeclareDead(names=down, onward=onward)},
        )


@action(referee=False, when=AT_PEACE)
def tend(game: Game, request: Tend) -> Outcome:
    """Roll each one's save against death. They wake with one hit point, or die."""
    tended, bonus = [], game.book[COMBAT_FIGURES].tending
    for before in _meant(game, request, "Who is tended?"):
        save = roll_save(before, "death", bonus, edition_of(game), game.book, game.dice)
        tended.append((after_harm(game, None, before, -1) if save.made else as_dead(game, before), save))
    return replace(_seen_to(game, request, tended), referees_undo=True)


@action(referee=False, when=AT_PEACE)
def declare_dead(game: Game, request: DeclareDead) -> Outcome:
    """Mark some of the fallen as dead."""
    return _seen_to(
        game, request, [(as_dead(game, each), None) for each in _meant(game, request, "Who is dead?")]
    )


@action(referee=False, trusts=True, when=AT_PEACE)
def heal_fallen(game: Game, request: HealFallen) -> Outcome:
    """Give one of the fallen some hit points, as a number or as dice."""
    (character,) = _meant(
        game, replace(request, names=(request.who,) if request.who else request.names[:1]), ""
    )
    healed = max(1, game.dice.roll(read_damage(request.amount)))
    return _seen_to(game, request, [(after_harm(game, None, character, -healed), None)])


@status_section(11, on_card=True)
def _the_fallen(game: Game) -> TheFallen | None:
    fallen = fallen_of(game)
    if not (moves := FALLEN.about(game, fallen or None)):
        return None
    return TheFallen(tuple((each.name, why_fallen(game, each, None)) for each in fallen), moves)


def _meant(game: Game, request: SeeTo, question: str) -> list[Character]:
    """Those of a move's names who still lie there, and are the caller's to see to. Of several, it asks."""
    lying = (each for each in fallen_of(game) if each.left == 0 or isinstance(request, DeclareDead))
    if not (named := [each for each in lying if each.name in request.names]):
        raise Refusal("They have been seen to already. Nothing has changed.", hint="/status")
    own = [each for each in named if not game.is_player or each.player == game.caller.user]
    if not own:
        raise Refusal(f"That is for the referee, or for {named[0].name}'s player. Nothing has changed.")
    if len(own) > 1 and not request.chosen:
        answers: dict[str, Request] = {"All of them": replace(request, chosen=True)}
        raise Question(question, {each.name: replace(request, names=(each.name,)) for each in own} | answers)
    return own


def as_dead(game: Game, character: Character) -> Character:
    """A character who has just been given up for dead, for the caller to save."""
    return as_changed(game, None, character, replace(character, dead=True, conditions=()))


def _seen_to(game: Game, request: SeeTo, results: Sequence[tuple[Character, SavingThrow | None]]) -> Outcome:
    """Save them, and offer the moves for any others who are down, or else the one that they held up."""
    told = tuple((save_character(game, each).as_known(), save) for each, save in results)
    moves = tuple(
        replace(move, request=replace(move.request, onward=request.onward))
        for move in FALLEN.now(game)
        if isinstance(move.request, SeeTo)
    )
    onward = load_if_any(request.onward)
    moves = moves or ((Move(onward, "now"),) if onward and living(game) else ())
    if any(each.dead and not each.hireling for each, _ in results):
        moves = (*moves, Move(RollCharacter(), "new"))
    return Outcome(public=SeenTo(told, moves))
