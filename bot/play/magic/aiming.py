"""Whom an effect could be aimed at, and which of them is meant."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import Game, Question, Request
from bot.play.fight import ROUND, could_affect, group_labels, groups_called
from bot.play.party import conditions_of, is_at_hand, on_roster, roster_of
from bot.play.situation import today
from bot.rules import Refusal, candidates, fold, sentence
from bot.rules.fight.rounds import Fight
from bot.rules.magic.amounts import amount_at
from bot.rules.magic.effects import Effect
from bot.rules.notation import read_formula
from bot.rules.party.characters import Character
from bot.rules.party.gear import is_stuck


class Aimed(Request, frozen=True, kw_only=True):
    """What casting a spell and using a thing have in common."""

    who: str = ""
    target: str | int = ""  # from a button, a group's id
    alone: bool = False  # at just one of a group, where that makes its save worse
    anyway: bool = False  # with no target that the bot knows of, for the referee to rule


class Aim(NamedTuple):
    """A group's id, a character's name, or nothing for an effect that needs no target."""

    target: str | int = ""
    alone: bool = False


def seen_fight(game: Game) -> Fight | None:
    """The scene's fight, while any foe is in sight."""
    return ROUND.present(game)


def why_no_use(game: Game, effect: Effect, level: int, character: Character) -> str:
    """Why an effect would do a character no good, as a sentence. Empty if it might."""
    name, held = character.name, conditions_of(game, character, seen_fight(game))
    if effect.does == "raise":
        days = read_formula(amount_at(effect.within, level)).bounds()[1] if effect.within else None
        is_too_late = (
            days is not None and character.died_on is not None and today(game) - character.died_on > days
        )
        return (
            f"{name} is not dead."
            if not character.dead
            else f"{name} has been dead for over {days} days."
            if is_too_late
            else ""
        )
    # Poison that has felled someone is in them until they are up.
    words = {fold(each.word) for each in (character.conditions if character.left == 0 else held)}
    words |= {"curse" for each in character.things if is_stuck(each, game.book)}
    reasons = {
        f"{name} is not with the party.": not is_at_hand(game, character),
        f"{name} is dead.": character.dead,
        f"{name} is under no spell.": effect.does == "dispel" and not any(each.cast_at for each in held),
        f"{name} has nothing that it lifts.": effect.lifts
        and words.isdisjoint(map(fold, effect.lifts.split(","))),
        f"{name} is unhurt.": effect.heals
        and not effect.lifts
        and character.hit_points
        and not character.lost,
        f"{name} has had that once today.": effect.heals and fold(effect.condition) in words,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def aims_for(game: Game, effect: Effect | None, level: int) -> dict[str, Aim]:
    """Each target that an effect might do something to, by what players call it."""
    if effect is None or effect.reach in ("self", "party", "place"):
        return {"": Aim()}
    if effect.reach == "friend":
        return {
            each.name: Aim(each.name) for each in roster_of(game) if not why_no_use(game, effect, level, each)
        }
    in_sight = fight.in_sight if (fight := seen_fight(game)) else []
    labelled = zip(in_sight, group_labels(in_sight).values(), strict=True)
    return {label: Aim(group.id) for group, label in labelled if could_affect(game, effect, group)}


def aims_with_lone_ones(game: Game, effect: Effect | None, level: int) -> dict[str, Aim]:
    """The same, and one alone of each group where the effect is stronger for that."""
    aims, fight = aims_for(game, effect, level), seen_fight(game)
    if not (effect and effect.alone and fight):
        return aims
    several = {each.id for each in fight.in_sight if each.standing != 1}
    return aims | {
        f"one of the {label}": aim._replace(alone=True)
        for label, aim in aims.items()
        if aim.target in several
    }


def find_aim(game: Game, effect: Effect, level: int, request: Aimed) -> Aim | None:
    """The target that a request means, or the only one. It asks if there are several, or none.

    None if it is to go ahead with no target.
    """
    aims, title = aims_for(game, effect, level), sentence(effect.name)
    if effect.reach == "self" and request.target and not request.anyway:
        aim, _ = _named(game, effect, level, request)
        if aim != Aim(request.who):
            raise Refusal(f"{title} works only on {request.who}. Nothing is spent.")
    if request.anyway or "" in aims:
        return None if request.anyway else Aim()
    if request.target != "":
        aim, problem = _named(game, effect, level, request)
        if aim and aim._replace(alone=False) in aims.values():
            return aim
    elif len(aims) == 1:
        return next(iter(aims.values()))
    elif aims:
        every = aims_with_lone_ones(game, effect, level).items()
        answers = {
            sentence(label): replace(request, target=aim.target, alone=aim.alone) for label, aim in every
        }
        raise Question(f"{title}: {'at' if effect.is_hostile else 'on'} whom?", answers)
    elif effect.is_hostile:
        problem = f"{title} does nothing to what you face." if seen_fight(game) else "No foe is in sight."
    else:
        problem = f"{title} would do nobody in the party any good."
    if game.bot_referees:
        raise Refusal(f"{problem} Nothing is spent.")
    raise Question(
        f"{problem} Nothing is spent.",
        {"Do it anyway, for the referee to rule": replace(request, anyway=True)},
    )


def _named(game: Game, effect: Effect, level: int, request: Aimed) -> tuple[Aim | None, str]:
    """A named target, if there is one, and what to say if it will not do."""
    typed = request.target
    if not effect.is_hostile:
        party = {fold(each.name): each for each in roster_of(game)} | {"me": on_roster(game, request.who)}
        found = [each for each in candidates(str(typed), party) if each]
        if len(found) != 1:
            return None, f"Nobody in the party is called “{str(typed)[:80]}”."
        return Aim(found[0].name), why_no_use(game, effect, level, found[0])
    in_sight = fight.in_sight if (fight := seen_fight(game)) else []
    if isinstance(typed, int):
        groups, alone = [each for each in in_sight if each.id == typed], request.alone
    else:
        name = re.sub(r"^(?:one|1)(?: of)? ", "", typed.strip(), flags=re.IGNORECASE)
        groups, alone = groups_called(game, in_sight, name, as_a_player=True), name != typed.strip()
    if not groups:
        problem = (
            "They have gone." if isinstance(typed, int) else f"Nothing in sight is called “{typed[:80]}”."
        )
        return None, problem
    problem = f"{sentence(effect.name)} does nothing to the {group_labels(groups)[groups[0].id]}."
    return Aim(groups[0].id, alone and bool(effect.alone)), problem
