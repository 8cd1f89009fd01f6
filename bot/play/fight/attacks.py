"""Characters' attacks."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Setting, action, anywhere
from bot.play.creatures import edition_of
from bot.play.fight.fighters import acting_character, check_able, has_try_left, on_the_roster, yet_to_act
from bot.play.fight.joining import fall_upon_those_met
from bot.play.fight.morale_checks import after_try
from bot.play.fight.rounds import round_for_attempt
from bot.play.fight.state import ask_if_idle, current_fight, require_fight, save_fight
from bot.play.fight.swings import Swing, can_strike, land_swings, roll_swing
from bot.play.fight.views import group_labels, groups_called
from bot.play.party import listed_character, own_listed, save_character
from bot.play.situation import IN_A_FIGHT
from bot.rules import either, limits
from bot.rules.fight import groups, numbers
from bot.rules.fight.attacks import Weapon, read_damage
from bot.rules.fight.melee import with_initiative
from bot.rules.fight.rounds import Attempt, Fight, Strike
from bot.rules.party.characters import Character

PLAYER_ATTACKS = Setting(
    "player-attacks",
    subject="Fight",
    values={
        "count": "a player's /attack is taken off its target",
        "told": "it waits for the referee to apply it",
    },
)


def waits_for_referee(game: Game) -> bool:
    """Whether the caller's blow or spell is only told, until a person applies it."""
    return game.is_player and game.setting(PLAYER_ATTACKS) == "told" and not game.bot_referees


class MakeAttack(Request, frozen=True):
    """/attack."""

    target: str | int = ""  # from a button, a group's id
    who: str = ""
    damage: str = ""
    modifier: int = 0
    roll: int | None = None
    weapon: Weapon | None = None
    fight: int | None = None
    everyone: bool = False  # of the caller's characters and hirelings
    step_up: bool = False  # from the rear rank


class HoldBack(Request, frozen=True):
    """Let a character's try go by, since under the bot the round waits for it.

    With no name, all the caller's.
    """

    fight: int
    who: str = ""


class HeldBack(Public, frozen=True):
    names: tuple[str, ...]


class ApplyAttack(Request, frozen=True):
    """The referee lets an attack count."""

    fight: int
    round: int
    group: int
    swings: tuple[Swing, ...]


class AttackTold(Public, frozen=True):
    """An attack with no fight on, or one that waits for the referee."""

    swings: tuple[tuple[Swing, int | None], ...]  # each with the best armour class that it hits
    target: str
    apply: ApplyAttack | None


class AttackMade(Public, frozen=True):
    """An attack on a group. It has the outcome, and neither armour class nor hit points."""

    strikes: tuple[tuple[Swing, Strike], ...]


@action(referee=False, trusts=("damage", "modifier", "roll", "weapon"), when=anywhere)
def make_attack(game: Game, request: MakeAttack) -> Outcome:
    """Roll a character's attack, and land it on a group in sight. With none, say what armour it hits."""
    if request.fight is None:
        fall_upon_those_met(game)
    fight = current_fight(game) if request.fight is None else require_fight(game, request.fight)
    fight = fight if fight and fight.in_sight else None
    if fight is None and game.bot_referees:
        raise Refusal("Nothing is in sight to attack.", hint="/play")
    if fight is None and (request.target or request.fight):
        raise Refusal("Nothing is in sight to attack. With no target, this just rolls.", hint="/attack")
    limits.within(request.modifier, -limits.BONUS, limits.BONUS, "The modifier", hint="/attack modifier:1")
    damage = read_damage(request.damage) if request.damage.strip() else ""
    named = _groups_named(game, fight, request.target) if fight else []
    ask_if_idle(game, fight, request, None)
    if fight and request.fight and not (request.who or request.everyone):
        _ask_who_attacks(game, fight, request)
    character = on_the_roster(game, acting_character(game, request.who, request, fight))
    check_able(game, character, fight)
    if fight and request.everyone and not can_strike(game, character, fight):
        character = next(iter(_beside(game, fight, character, request)), character)
    roll = partial(
        roll_swing, game, damage=damage, modifier=request.modifier, roll=request.roll, weapon=request.weapon
    )
    if fight is None:
        swing = roll(character, None)
        return Outcome(public=_as_told(game, [swing], "", None))
    group = min(named, key=lambda each: each.id != character.last_target)
    if not can_strike(game, character, fight):
        if not request.step_up:
            answers: dict[str, Request] = {
                "Step up and attack": replace(request, who=character.name, step_up=True)
            }
            answers |= {"Hold back": HoldBack(fight.id, character.name)} if game.bot_referees else {}
            raise Question(f"{character.name} is in the rear rank, with nothing to shoot or throw.", answers)
        character = save_character(game, replace(character, rank="front"))
    swings = [roll(character, group)]
    before = fight
    fight = round_for_attempt(game, with_initiative(fight, game.book, game.dice), character.name)
    swings += [roll_swing(game, each, group) for each in _beside(game, fight, character, request)]
    if waits_for_referee(game):
        return _tell(game, fight, group, swings)
    fight, strikes = land_swings(game, fight, group.id, swings)
    made = (Attempt(swing.who, 0, strike=strike) for swing, strike in strikes)
    fight = _save_attack(game, fight, (*fight.attempts, *made))
    if request.everyone and game.bot_referees:
        rest = (each for each in yet_to_act(game, fight) if each.player == character.player)
        fight = _held_back(game, fight, [each for each in rest if not can_strike(game, each, fight)])
    return after_try(game, before, fight, Outcome(public=AttackMade(strikes)))


@action(referee=False, when=IN_A_FIGHT)
def hold_back(game: Game, request: HoldBack) -> Outcome:
    """Spend the try of one character, or of all the caller's, on nothing."""
    before = require_fight(game, request.fight)
    own = [listed_character(game, request.who)] if request.who else own_listed(game)
    if not (waiting := [each for each in yet_to_act(game, before) if each in own]):
        raise Refusal("This round waits for nobody of yours. Nothing has changed.")
    held = Outcome(public=HeldBack(tuple(each.name for each in waiting)))
    return after_try(game, before, _held_back(game, before, waiting), held)


def _held_back(game: Game, fight: Fight, characters: Sequence[Character]) -> Fight:
    tries = tuple(Attempt(each.name, 0, deed="held back") for each in characters)
    return save_fight(game, replace(fight, attempts=fight.attempts + tries)) if tries else fight


@action(referee=True, when=IN_A_FIGHT)
def apply_attack(game: Game, request: ApplyAttack) -> Outcome:
    """Land an attack that was waiting.

    One from an earlier round still lands, and is nobody's try in this one.
    """
    before = require_fight(game, request.fight)
    fight, strikes = land_swings(
        game, before, _groups_named(game, before, request.group)[0].id, request.swings
    )
    landed = {_waiting(swing): strike for swing, strike in strikes if request.round == before.round}
    attempts = (
        replace(each, strike=landed.get(replace(each, excused=False), each.strike)) for each in fight.attempts
    )
    return after_try(
        game, before, _save_attack(game, fight, tuple(attempts)), Outcome(public=AttackMade(strikes))
    )


def _groups_named(game: Game, fight: Fight, named: str | int) -> list[groups.FightGroup]:
    """The groups in sight that a name means, or with none all. A referee too must use the players' name."""
    in_sight, labels = fight.in_sight, group_labels(fight.in_sight)
    if isinstance(named, int):
        found = [group for group in in_sight if group.id == named]
    elif named.strip():
        found = groups_called(game, in_sight, named, as_a_player=True)
    else:
        found = in_sight
    if not found:
        problem = "They have gone" if isinstance(named, int) else f"Nothing in sight is called “{named[:80]}”"
        raise Refusal(f"{problem}. Choose {either(list(labels.values()))}.")
    return found


def _ask_who_attacks(game: Game, fight: Fight, request: MakeAttack) -> None:
    """Let a player with several characters who could act choose one, so that a cleric's try is not spent."""
    ready = [each for each in own_listed(game) if not each.hireling and has_try_left(game, each, fight)]
    if len(ready) > 1:
        answers: dict[str, Request] = {"All attack": replace(request, everyone=True)}
        answers |= {each.name: replace(request, who=each.name) for each in ready}
        raise Question("Who attacks?", answers)


def _beside(game: Game, fight: Fight, leader: Character, request: MakeAttack) -> list[Character]:
    """Those of the same player who strike with a character. Whoever rolls real dice rolls for each."""
    with_hirelings = request.roll is None and not leader.hireling
    return [
        each
        for each in yet_to_act(game, fight)
        if each.player == leader.player and each.id != leader.id and can_strike(game, each, fight)
        if request.everyone or (each.hireling and with_hirelings)
    ]


def _as_told(game: Game, swings: Sequence[Swing], target: str, apply: ApplyAttack | None) -> AttackTold:
    best = (
        numbers.best_armour_hit(each.to_hit.total, each.modifier, each.thac0, edition_of(game))
        for each in swings
    )
    return AttackTold(tuple(zip(swings, best, strict=True)), target, apply)


def _waiting(swing: Swing) -> Attempt:
    return Attempt(swing.who, 0, strike=Strike("", swing.to_hit.total, waiting=True))


def _save_attack(game: Game, fight: Fight, attempts: tuple[Attempt, ...]) -> Fight:
    return save_fight(
        game, replace(fight, attempts=attempts, melee=fight.melee and replace(fight.melee, attacked=True))
    )


def _tell(game: Game, fight: Fight, group: groups.FightGroup, swings: Sequence[Swing]) -> Outcome:
    """Post attacks for the referee to apply. They are the characters' tries, and touch no creature."""
    fight = _save_attack(game, fight, (*fight.attempts, *map(_waiting, swings)))
    apply = ApplyAttack(fight.id, fight.round, group.id, tuple(swings))
    return Outcome(public=_as_told(game, swings, group_labels(fight.in_sight)[group.id], apply), stands=True)
