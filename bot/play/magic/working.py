"""Working an effect: on foes, on the party or on the place, and as someone's try of a round."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, Several, action
from bot.play.creatures import edition_of
from bot.play.fight import (
    CharacterView,
    GroupAffected,
    after_dose,
    after_try,
    ask_if_idle,
    bring_on_groups,
    character_view,
    check_able,
    fall_upon_those_met,
    require_fight,
    round_for_attempt,
    save_fight,
    throws_true,
    waits_for_referee,
)
from bot.play.magic.aiming import Aim, Aimed, find_aim, seen_fight
from bot.play.party import (
    LightsBurning,
    add_light,
    burning_lights,
    conditions_of,
    haul_of,
    living,
    on_roster,
    put_out_flames,
    save_character,
)
from bot.play.situation import IN_A_FIGHT, Move, Moves, stored_fight
from bot.rules import Refusal, Throw, fold, limits, sentence
from bot.rules.calendar import CALENDAR
from bot.rules.dungeon.walking import Light
from bot.rules.fight.melee import with_initiative
from bot.rules.fight.numbers import SavingThrow, roll_save
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.magic.effects import Dose, Effect, Working, effect_called, is_given_out, roll_dose
from bot.rules.party.characters import Character
from bot.rules.party.things import magic_of, thing_in_words
from bot.rules.registry import Registry

PlaceWorking = Callable[[Game, Dose], Public | None]  # None leaves it to the referee
WORKINGS = Registry[Working, PlaceWorking]("working")


class Touched(Struct, frozen=True):
    """What an effect did to one character."""

    character: CharacterView
    damage: int  # less than none is healing
    save: SavingThrow | None
    lifted: tuple[str, ...]
    took_hold: bool  # its condition


class Worked(Public, frozen=True, kw_only=True):
    """An effect as the table saw it.

    It has no number of any creature's, nor the dice for how many it reached.
    """

    headline: str  # such as "Ilse casts sleep"
    found_out: str = ""  # an unknown thing's true name
    dose: Dose = Dose()
    to_hit: Throw | None = None
    missed: bool = False
    groups: tuple[GroupAffected, ...] = ()
    characters: tuple[Touched, ...] = ()
    place: Public | None = None
    is_referees: bool = False  # to rule, in whole or in part
    note: str = ""  # what is left of the spells or charges
    moves: Moves = ()


class Invocation(NamedTuple):
    """How an effect is set off: what the table is told, and at what level it works."""

    headline: str
    deed: str  # for the card, such as "cast sleep"
    level: int
    is_spell: bool = True


class ApplyEffect(Request, frozen=True):
    """The referee lets a player's spell or flask count."""

    fight: int
    who: str
    effect: str
    invocation: Invocation
    aim: Aim


class MagicFound(Public, frozen=True):
    things: tuple[str, ...]


def as_a_try(
    game: Game,
    user: Character,
    effect: Effect | None,
    invocation: Invocation,
    request: Aimed,
    aim: Aim | None = None,
) -> Outcome:
    """Work an effect for a character who has spent it. In a fight, that is their one try of the round."""
    if not is_given_out(effect, game.book):
        raise Refusal("That needs a person to rule on it, and I referee here. Nothing is spent.")
    if effect and effect.is_hostile:
        fall_upon_those_met(game)
    before = fight = seen_fight(game)
    ask_if_idle(game, fight, request, None)
    check_able(game, user, fight)
    if effect and effect.at_peace and fight:
        raise Refusal(f"{sentence(effect.name)} must come before a fight. Nothing is spent.")
    aim = aim or (
        find_aim(game, effect, invocation.level, replace(request, who=user.name)) if effect else None
    )
    if fight:
        fight = round_for_attempt(game, with_initiative(fight, game.book, game.dice), user.name)
        assert fight.melee
        melee = replace(fight.melee, attacked=fight.melee.attacked or bool(effect and effect.is_hostile))
        fight = save_fight(
            game,
            replace(
                fight, attempts=(*fight.attempts, Attempt(user.name, 0, deed=invocation.deed)), melee=melee
            ),
        )
    if fight and effect and aim and effect.is_hostile and waits_for_referee(game):
        waiting = Move(ApplyEffect(fight.id, user.name, effect.name, invocation, aim))
        return Outcome(public=Worked(headline=invocation.headline, moves=(waiting,)), stands=True)
    worked = work(game, user.name, effect, invocation, aim)
    if aim is None and isinstance(request.target, str) and request.target:
        worked = replace(worked, headline=f"{worked.headline}, on {request.target[: limits.NAME_LENGTH]}")
    # What it has found out, or failed to do to something unknown, would be known at a second try.
    has_told = worked.place is not None and effect is not None and effect.does.startswith("find")
    has_told = has_told or any(each.group.described for each in worked.groups)
    outcome = Outcome(public=worked, referees_undo=has_told)
    return after_try(game, before, stored_fight(game) or before, outcome) if before else outcome


@action(referee=True, when=IN_A_FIGHT)
def apply_effect(game: Game, request: ApplyEffect) -> Outcome:
    """Work an effect that was waiting, if its target is still in sight."""
    before = require_fight(game, request.fight)
    if all(each.id != request.aim.target for each in before.in_sight):
        raise Refusal("They have gone. Nothing has changed.")
    effect = effect_called(request.effect, game.book, (on_roster(game, request.who) or Character()).role)
    worked = work(game, request.who, effect, request.invocation, request.aim)
    return after_try(game, before, stored_fight(game) or before, Outcome(public=worked))


def work(game: Game, user: str, effect: Effect | None, invocation: Invocation, aim: Aim | None) -> Worked:
    """Roll an effect and bring it on its target. With no effect or no target, it is only stated."""
    if effect is None:
        return Worked(headline=invocation.headline, is_referees=True)
    dose, fight = (
        roll_dose(effect, invocation.level, game.book, game.dice, is_spell=invocation.is_spell),
        seen_fight(game),
    )
    worked = Worked(
        headline=invocation.headline, dose=dose, is_referees=aim is None or effect.does == "referee"
    )
    if aim is None:
        return worked
    if effect.is_hostile and fight and isinstance(aim.target, int):
        return _on_foes(game, fight, user, effect, aim, worked)
    victims = (
        living(game)
        if effect.reach == "party"
        else []
        if effect.reach == "place"
        else [on_roster(game, str(aim.target) or user)]
    )
    touched = tuple(
        bring_on_character(game, each, effect, dose, invocation.level) for each in victims if each
    )
    if effect.does not in WORKINGS:
        return replace(worked, characters=touched, is_referees=worked.is_referees or not touched)
    place = WORKINGS[effect.does](game, dose)
    if place is None and not touched and game.bot_referees:
        raise Refusal("That can do nothing here. Nothing is spent.")
    return replace(worked, characters=touched, place=place, is_referees=place is None and not touched)


def _on_foes(game: Game, fight: Fight, user: str, effect: Effect, aim: Aim, worked: Worked) -> Worked:
    group, thrower = fight.group(int(aim.target)), on_roster(game, user)
    if effect.save == "hit" and group and thrower:
        to_hit, is_hit = throws_true(game, thrower, group)
        worked = replace(worked, to_hit=to_hit, missed=not is_hit)
    if worked.missed:
        return worked
    fight, groups = bring_on_groups(game, fight, int(aim.target), effect, worked.dose, alone=aim.alone)
    save_fight(game, fight)
    return replace(worked, groups=groups)


def bring_on_character(
    game: Game, before: Character, effect: Effect, dose: Dose, level: int, by: str = ""
) -> Touched:
    """Roll a character's save against an effect, bring what is left of it on them, and save them."""
    fight = seen_fight(game)
    save = (
        roll_save(before, effect.peril, 0, edition_of(game), game.book, game.dice) if effect.peril else None
    )
    dose = dose.after_save(saved=bool(save and save.made), halves=effect.halves)
    if dose.does == "dispel":
        spells = (each for each in conditions_of(game, before, fight) if each.cast_at)
        ended = (each for each in spells if each.cast_at <= level or game.dice.die(each.cast_at) <= level)
        dose = replace(dose, lifts=tuple(fold(each.word) for each in ended))
    after = save_character(game, after_dose(game, fight, before, dose, by or effect.name))
    lifted = [each.word for each in before.conditions if fold(each.word) in dose.lifts]
    lifted += ["cursed"] if after.things != before.things else []
    damage = (
        dose.damage if dose.damage > 0 or before.hit_points is None else -max(0, before.lost - after.lost)
    )
    return Touched(
        character_view(game, after, fight), damage, save, tuple(lifted), dose.condition is not None
    )


@WORKINGS.at("light")
def _light(game: Game, dose: Dose) -> Public:
    turns = dose.turns or ceil(dose.rounds / game.book[CALENDAR].rounds_a_turn) or int(dose.for_the_fight)
    add_light(game, Light(game.new_id("light"), turns=turns, magic=True, lasting=not turns))
    return LightsBurning(burning_lights(game))


@WORKINGS.at("darkness")
def _darkness(game: Game, dose: Dose) -> Public:
    return put_out_flames(game) or Several(())


@WORKINGS.at("find magic")
def _find_magic(game: Game, dose: Dose) -> Public:
    held = (*haul_of(game).all_things, *(thing for each in living(game) for thing in each.things))
    return MagicFound(tuple(thing_in_words(each, game.book) for each in held if magic_of(each, game.book)))


def with_note(outcome: Outcome, note: str, found_out: str = "") -> Outcome:
    """The outcome of a try, with a word on what is left, and on what has been found out."""
    worked, *rest = outcome.public.reports if isinstance(outcome.public, Several) else [outcome.public]
    assert isinstance(worked, Worked)
    worked = replace(worked, note=note, found_out=found_out)
    public = Several((worked, *filter(None, rest))) if rest else worked
    return replace(outcome, public=public, referees_undo=outcome.referees_undo or bool(found_out))
