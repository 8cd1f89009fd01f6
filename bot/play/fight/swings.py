"""One character's blow: rolling it, and landing it on a group."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.creatures import edition_of
from bot.play.fight.views import is_well_known
from bot.play.party import burning_lights, is_dark, on_roster, save_character, standing
from bot.play.situation import stored_fight
from bot.rules import Refusal, Throw
from bot.rules.fight import groups
from bot.rules.fight.attacks import Weapon, read_harms
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.melee import harm_done
from bot.rules.fight.numbers import COMBAT_FIGURES, D20, character_row, hits
from bot.rules.fight.rounds import Fight, Strike
from bot.rules.party.characters import Character
from bot.rules.party.classes import CHARACTER_FIGURES
from bot.rules.party.gear import Arms, arms_in_hand, can_shoot, unseen_edge


class Swing(Struct, frozen=True):
    """The dice of one attack, before they meet a target. It has only what its striker knows."""

    who: str
    to_hit: Throw
    modifier: int
    thac0: int
    damage: Throw
    weapon: Weapon
    in_the_dark: bool
    wielded: str = ""
    from_behind: bool = False


def is_behind_others(game: Game, character: Character, fight: Fight | None) -> bool:
    """Whether a character is in the rear rank, with someone still standing in the front."""
    return character.rank == "rear" and any(each.rank == "front" for each in standing(game, fight))


def can_strike(game: Game, character: Character, fight: Fight | None) -> bool:
    """Whether a character has the enemy within reach, or else something to shoot or throw."""
    return not is_behind_others(game, character, fight) or can_shoot(character, game.book)


def roll_swing(
    game: Game,
    character: Character,
    group: FightGroup | None,
    *,
    damage: str = "",
    modifier: int = 0,
    roll: int | None = None,
    weapon: Weapon | None = None,
) -> Swing:
    """Roll a character's attack, and keep their weapon, dice and target for next time.

    A plain number as damage is real dice, and is not kept. Nor are any dice, for one who goes by their gear.
    """
    book, dark, before = game.book, is_dark(game), character
    character = replace(
        character,
        weapon=weapon or character.weapon,
        damage=damage if "d" in damage and not character.kept else character.damage,
        last_target=group.id if group else character.last_target,
    )
    arms = _arms(game, character, group, weapon)
    if character != before:
        save_character(game, character)
    # A typed-in thief who gives their own figures has counted it already.
    from_behind = bool(
        group
        and group.surprised == "monsters"
        and character.role == "thief"
        and not arms.shoots
        and not modifier
    )
    dice, figures = (
        damage if damage and (character.kept or "d" not in damage) else arms.damage,
        book[COMBAT_FIGURES],
    )
    return Swing(
        character.name,
        game.dice.throw(D20, roll),
        modifier
        + arms.hit
        + (figures.in_the_dark if dark else 0)
        + (figures.from_behind if from_behind else 0),
        character_row(character, edition_of(game), book).thac0,
        game.dice.throw(f"({dice})x{figures.from_behind_times}" if from_behind and "d" in dice else dice),
        arms.weapon,
        dark,
        arms.name,
        from_behind,
    )


def _arms(game: Game, character: Character, group: FightGroup | None, asked: Weapon | None) -> Arms:
    """What a character strikes with.

    They reach for silver unasked, against a kind that all know to need it.
    """
    harms = (
        read_harms(group.creature.hurt_by, edition_of(game)) if group and is_well_known(game, group) else {}
    )
    wanted = [character.weapon] if character.weapon != "plain" else list(harms)
    shooting = character.kept and is_behind_others(game, character, stored_fight(game))
    arms = arms_in_hand(character, game.book, shooting=shooting, wanted=wanted)
    if (
        character.kept
        and (asked == "fire" or (not asked and "fire" in harms and arms.weapon not in harms))
        and burning_lights(game)
    ):
        return arms_in_hand(
            replace(character, things=(), damage=game.book[CHARACTER_FIGURES].weapon), game.book
        )._replace(name="torch", weapon="fire")
    if character.kept and asked not in (None, "plain", arms.weapon):
        lacking = "no flame to strike with" if asked == "fire" else f"no {asked} weapon within reach"
        raise Refusal(f"{character.name} has {lacking}. Nothing has changed.", hint="/character show")
    return arms


def throws_true(game: Game, thrower: Character, group: FightGroup) -> tuple[Throw, bool]:
    """Roll to hit a group with a flask. The helpless cannot be missed."""
    arms, edition = arms_in_hand(replace(thrower, things=()), game.book, shooting=True), edition_of(game)
    throw, armour = game.dice.throw(D20), group.creature.ac
    modifier = arms.hit + (game.book[COMBAT_FIGURES].in_the_dark if is_dark(game) else 0)
    thac0 = character_row(thrower, edition, game.book).thac0
    return throw, armour is None or group.helpless == group.standing or hits(
        throw.total, modifier, thac0, armour, edition
    )


def land_swings(
    game: Game, fight: Fight, target: int, swings: Sequence[Swing]
) -> tuple[Fight, tuple[tuple[Swing, Strike], ...]]:
    """Strike a group with each swing, or the next in sight once it has gone. Its morale is left to wait."""
    strikes = []
    for swing in swings:
        if group := min(fight.in_sight, key=lambda each: each.id != target, default=None):
            group, strike = _strike(game, group, swing)
            shaken = group.shaken or strike.felled or bool(strike.damage and group.size == 1)
            group = groups.roll_front_rank_hp(replace(group, shaken=shaken), game.book, game.dice)
            fight = fight.with_groups(group)
            strikes.append((swing, strike))
    return fight, tuple(strikes)


def _strike(game: Game, group: FightGroup, swing: Swing) -> tuple[FightGroup, Strike]:
    """Try a swing on a group's first target. What an unknown item adds is counted, and is not told.

    The helpless, and those with no armour class, cannot be missed.
    """
    creature, edition, face = group.creature, edition_of(game), swing.to_hit.total
    group = groups.roll_front_rank_hp(groups.with_members(group, group.helpless + 1), game.book, game.dice)
    victim = groups.in_target_order(group)[0]
    strike = Strike(
        group.description or creature.name, face, one_of_many=bool(group.description) and group.standing != 1
    )
    edge, is_magic = unseen_edge(
        on_roster(game, swing.who) or Character(), swing.wielded, creature.name, game.book
    )
    if not (
        victim.helpless
        or creature.ac is None
        or hits(face, swing.modifier + edge.hit, swing.thac0, creature.ac - victim.boon.armour, edition)
    ):
        return group, strike
    weapon = "magic" if is_magic else swing.weapon
    told, damage = (
        harm_done(swing.damage.total + more, weapon, creature, edition) for more in (0, edge.damage)
    )
    victim = groups.with_hit_points(victim, group, game.book, game.dice)
    after = groups.after_wounds(group, [(victim, damage)], fire=swing.weapon == "fire")
    return after, replace(strike, hit=True, damage=told, felled=after.killed > group.killed)
