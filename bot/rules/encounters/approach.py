"""How two sides come upon each other: surprise, distance, reaction, and the chance of getting away."""

from msgspec import Struct

from bot.rules import Creature, Dice, Throw
from bot.rules.encounters.matrix import ENCOUNTER_FIGURES, EVASION
from bot.rules.tables import Rulebook, TableSpec, rolled


class Surprise(Struct, frozen=True, omit_defaults=True):
    """Who is surprised."""

    party: bool = False
    monsters: bool = False


class Approach(Struct, frozen=True):
    """Who is surprised when two sides meet, and how far apart they are."""

    surprise: Surprise
    yards: int


class Evasion(Struct, frozen=True):
    """The party's chance of getting away, and what it is made of."""

    chance: int  # a percentage
    working: tuple[str, ...]


def roll_surprise(book: Rulebook, dice: Dice) -> Surprise:
    """Roll whether the party is surprised, and then whether the monsters are."""
    chance = book[ENCOUNTER_FIGURES].surprise
    return Surprise(dice.happens(chance), dice.happens(chance))


def roll_approach(book: Rulebook, dice: Dice) -> Approach:
    """Roll surprise, and then the distance, which has other dice if either side is surprised."""
    rules, surprise = book[ENCOUNTER_FIGURES], roll_surprise(book, dice)
    yards = dice.roll(rules.yards_surprised if surprise.party or surprise.monsters else rules.yards)
    return Approach(surprise, yards)


def chance_to_evade(
    creature: Creature,
    count: int,
    book: Rulebook,
    *,
    size: int,
    speed: int | None,
    surprise: Surprise,
    woods: bool,
) -> Evasion:
    """The chance that a party of this `size` and `speed` gets away, with its working.

    If both sides are surprised, neither has the advantage.
    """
    rules, rows = book[ENCOUNTER_FIGURES], book[EVASION]
    if surprise.party and not surprise.monsters:
        return Evasion(rules.surprised_in_woods if woods else 0, ("the party is surprised",))
    row = next((row for row in reversed(rows) if row.party <= size), rows[0])
    share = count * 100 / max(1, creature.most_appearing)
    chance = row.few if share <= rules.few else row.some if share <= rules.some else row.many
    working = [f"{chance}% for their numbers"]
    if surprise.monsters and not surprise.party:
        chance *= rules.unseen_factor
        working.append(f"×{rules.unseen_factor} for surprise")
    if woods:
        chance += rules.woods_bonus
        working.append(f"+{rules.woods_bonus} in woods")
    if speed and (edge := (speed >= 2 * creature.speed) - (creature.speed >= 2 * speed)):
        chance += edge * rules.speed_bonus
        working.append(f"{edge * rules.speed_bonus:+} for speed")
    return Evasion(min(max(chance, 0), 100), tuple(working))


class Mood(Struct, frozen=True):
    """A result of the reaction table."""

    result: str
    hostile: bool = False


class Reaction(Struct, frozen=True):
    """A reaction roll and its result."""

    mood: Mood
    throw: Throw
    modifier: int = 0
    kept: bool = False  # it was rolled when they first met, and the mood is what it has since become


REACTION = TableSpec("reaction", rolled(Mood))


def roll_reaction(book: Rulebook, dice: Dice, modifier: int = 0, entered: int | None = None) -> Reaction:
    """Roll on the reaction table with a modifier, or take the total that was `entered`."""
    throw = dice.throw(book[REACTION].dice, entered)
    return Reaction(book[REACTION].at(throw.total + modifier), throw, modifier)
