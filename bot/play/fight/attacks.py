"""/attack and /save."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Setting, action, anywhere, run_within
from bot.play.creatures import edition_of
from bot.play.fight.card import on_the_card, with_card
from bot.play.fight.fighters import acting_character, check_able
from bot.play.fight.morale_checks import MoraleInFull, MoraleVerdict, check_if_due, with_flight
from bot.play.fight.rounds import round_for_attempt
from bot.play.fight.state import ask_if_idle, current_fight, referee_ends_rounds, require_fight, save_fight
from bot.play.fight.views import group_labels, groups_called
from bot.play.party import AddCharacter, is_dark, on_roster, save_character
from bot.play.situation import IN_A_FIGHT
from bot.rules import Throw, either, limits
from bot.rules.fight import groups, numbers
from bot.rules.fight.attacks import USUAL_DAMAGE, Weapon, read_damage
from bot.rules.fight.melee import harm_done, with_initiative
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


class MakeAttack(Request, frozen=True):
    """/attack."""

    target: str | int = ""  # from a button, a group's id
    who: str = ""
    damage: str = ""
    modifier: int = 0
    roll: int | None = None
    weapon: Weapon | None = None
    fight: int | None = None
    card: int | None = None  # the round of the card that the button is on


class Swing(Struct, frozen=True):
    """The dice of one attack, before they meet a target."""

    who: str
    to_hit: Throw
    modifier: int
    thac0: int
    damage: Throw
    weapon: Weapon
    in_the_dark: bool


class ApplyAttack(Request, frozen=True):
    """The referee lets an attack count."""

    fight: int
    round: int
    group: int
    swing: Swing


class MakeSave(Request, frozen=True):
    """/save."""

    against: numbers.Peril
    who: str = ""
    modifier: int = 0
    roll: int | None = None


class AttackTold(Public, frozen=True):
    """An attack with no fight on, or one that waits for the referee."""

    swing: Swing
    best_armour: int | None
    target: str
    apply: ApplyAttack | None


class AttackMade(Public, frozen=True):
    """An attack on a group. It has the outcome, and neither armour class nor hit points."""

    swing: Swing
    strike: Strike
    morale: MoraleVerdict | None  # if it broke
    again: MakeAttack | None
    referee_ends_rounds: bool


class SaveMade(Public, frozen=True):
    who: str
    against: numbers.Peril
    save: numbers.SavingThrow


@action(referee=False, when=anywhere)
def make_attack(game: Game, request: MakeAttack) -> Outcome:
    """Roll a character's attack, and land it on a group in sight. With none, say what armour it hits."""
    fight = current_fight(game) if request.fight is None else require_fight(game, request.fight)
    fight = fight if fight and fight.in_sight else None
    if fight is None and (request.target or request.fight):
        raise Refusal("Nothing is in sight to attack. Nothing has changed.", hint="/attack")
    limits.within(request.modifier, -limits.BONUS, limits.BONUS, "The modifier", hint="/attack modifier:1")
    damage = read_damage(request.damage) if request.damage.strip() else ""
    named = _groups_named(game, fight, request.target) if fight else []
    ask_if_idle(game, fight, request, None)
    character = _on_the_roster(game, acting_character(game, request.who, request, fight))
    check_able(game, character, fight)
    swing = _roll(game, character, request, damage)
    if fight is None:
        _remember(game, character, swing, damage, character.last_target)
        return Outcome(public=AttackTold(swing, _best_armour(game, swing), "", None))
    group = min(named, key=lambda each: each.id != character.last_target)
    _remember(game, character, swing, damage, group.id)
    before, fight = fight, round_for_attempt(game, with_initiative(fight, game.book, game.dice), swing.who)
    if game.is_player and game.setting(PLAYER_ATTACKS) == "told":
        return _tell(game, fight, group, swing)
    made = fight.attempts
    fight, outcome = _land(
        game, fight, group.id, swing, lambda strike: (*made, Attempt(swing.who, 0, strike=strike))
    )
    return on_the_card(game, before, fight, outcome, request.card)


@action(referee=True, when=IN_A_FIGHT)
def apply_attack(game: Game, request: ApplyAttack) -> Outcome:
    """Land an attack that was waiting.

    One from an earlier round still lands, and is nobody's try in this one.
    """
    before, swing = require_fight(game, request.fight), request.swing
    waiting = Attempt(swing.who, 0, strike=_waiting(swing)) if request.round == before.round else None

    def attempts(strike: Strike) -> tuple[Attempt, ...]:
        return tuple(
            replace(each, strike=strike) if replace(each, excused=False) == waiting else each
            for each in before.attempts
        )

    fight, outcome = _land(game, before, _groups_named(game, before, request.group)[0].id, swing, attempts)
    return on_the_card(game, before, fight, outcome, None)


@action(referee=False, when=anywhere)
def make_save(game: Game, request: MakeSave) -> Outcome:
    """Roll a character's saving throw, in a fight or out of one."""
    limits.within(
        request.modifier, -limits.BONUS, limits.BONUS, "The modifier", hint="/save against:death modifier:1"
    )
    character = acting_character(game, request.who, request, None)
    save = numbers.roll_save(
        character, request.against, request.modifier, edition_of(game), game.book, game.dice, request.roll
    )
    return Outcome(public=SaveMade(character.name, request.against, save))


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


def _on_the_roster(game: Game, character: Character) -> Character:
    if not character.listed:
        run_within(game, AddCharacter(name=character.name))
    return on_roster(game, character.name) or character


def _roll(game: Game, character: Character, request: MakeAttack, damage: str) -> Swing:
    dark = is_dark(game)
    penalty = game.book[numbers.COMBAT_FIGURES].in_the_dark if dark else 0
    return Swing(
        character.name,
        game.dice.throw(numbers.D20, request.roll),
        request.modifier + character.bonus + penalty,
        numbers.character_row(character, edition_of(game), game.book).thac0,
        game.dice.throw(damage or character.damage or USUAL_DAMAGE),
        request.weapon or character.weapon,
        dark,
    )


def _remember(game: Game, character: Character, swing: Swing, damage: str, target: int) -> None:
    """Keep a character's weapon, dice and target for next time.

    A plain number is real dice, and is not kept.
    """
    usual = damage if "d" in damage else character.damage
    save_character(game, replace(character, weapon=swing.weapon, damage=usual, last_target=target))


def _best_armour(game: Game, swing: Swing) -> int | None:
    return numbers.best_armour_hit(swing.to_hit.total, swing.modifier, swing.thac0, edition_of(game))


def _waiting(swing: Swing) -> Strike:
    return Strike("", swing.to_hit.total, waiting=True)


def _save_attack(game: Game, fight: Fight, attempts: tuple[Attempt, ...]) -> Fight:
    return save_fight(
        game, replace(fight, attempts=attempts, melee=fight.melee and replace(fight.melee, attacked=True))
    )


def _tell(game: Game, fight: Fight, group: groups.FightGroup, swing: Swing) -> Outcome:
    """Post an attack for the referee to apply.

    It is the character's try, and does nothing to the creatures.
    """
    fight = _save_attack(game, fight, (*fight.attempts, Attempt(swing.who, 0, strike=_waiting(swing))))
    apply, label = ApplyAttack(fight.id, fight.round, group.id, swing), group_labels(fight.in_sight)[group.id]
    return Outcome(public=with_card(game, fight, AttackTold(swing, _best_armour(game, swing), label, apply)))


def _land(
    game: Game, fight: Fight, target: int, swing: Swing, attempts: Callable[[Strike], tuple[Attempt, ...]]
) -> tuple[Fight, Outcome]:
    """Strike a group, check its morale and save the fight. `attempts` gives the round's, with this strike."""
    group, strike = _strike(game, next(each for each in fight.groups if each.id == target), swing)
    shaken = strike.felled or (strike.damage and group.size == 1)
    group, morale = check_if_due(game, group) if shaken else (group, None)
    fight = _save_attack(
        game, fight.with_groups(groups.roll_front_rank_hp(group, game.book, game.dice)), attempts(strike)
    )
    broke = with_flight(game, morale, fight) if morale and not morale.check.holds else None
    again = MakeAttack(fight=fight.id) if fight.in_sight else None
    made = AttackMade(
        swing, strike, broke.verdict if broke else None, again, referee_ends_rounds(game, fight)
    )
    return fight, Outcome(public=made, secret=MoraleInFull(broke) if broke and game.referees else None)


def _strike(game: Game, group: groups.FightGroup, swing: Swing) -> tuple[groups.FightGroup, Strike]:
    """Try a swing on a group's first target.

    The helpless, and those with no armour class, cannot be missed.
    """
    creature, edition, face = group.creature, edition_of(game), swing.to_hit.total
    group = groups.roll_front_rank_hp(groups.with_members(group, group.helpless + 1), game.book, game.dice)
    victim = groups.in_target_order(group)[0]
    strike = Strike(
        group.description or creature.name, face, one_of_many=bool(group.description) and group.standing != 1
    )
    if not (
        victim.helpless
        or creature.ac is None
        or numbers.hits(face, swing.modifier, swing.thac0, creature.ac, edition)
    ):
        return group, strike
    damage = harm_done(swing.damage.total, swing.weapon, creature, edition)
    victim = groups.with_hit_points(victim, group, game.book, game.dice)
    after = groups.after_wounds(group, [(victim, damage)], fire=swing.weapon == "fire")
    return after, replace(strike, hit=True, damage=damage, felled=after.killed > group.killed)
