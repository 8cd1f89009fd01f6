"""Characters and hirelings, and how experience brings them levels."""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules import Dice, HitDice, MoraleScore, Throw, limits
from bot.rules.conditions import Conditions
from bot.rules.fight.attacks import Weapon
from bot.rules.limits import Count, Positive
from bot.rules.party.classes import CLASSES, Abilities, CharacterClass, gift_of, levels_of, prime_bonus
from bot.rules.party.things import Things
from bot.rules.tables import Rulebook

Rank = Literal["front", "rear"]
Away = Literal["", "town", "coming", "paper"]  # one on paper is typed in, and may yet have their sheet kept


class Absence(Struct, frozen=True, omit_defaults=True):
    """What a character's player has missed since they last pressed anything."""

    rounds: Count = 0
    fights: Count = 0
    fight: int = 0  # the id of the last of those


class Character(Struct, frozen=True, omit_defaults=True):
    """A player's character or a hireling. Only the name is ever required."""

    name: str = ""  # one that /turn remembers may have none, and goes by its player's name
    level: int | None = None
    silver: bool = True  # their holy symbol
    score: MoraleScore | None = None
    open_score: bool = False  # a player gave it
    unrevealed: bool = False  # a referee's, such as "the goblin chief", whose name tells of a monster
    hireling: bool = False
    listed: bool = False  # on the roster. One that is only remembered has none of what follows
    player: int = 0
    last_played: float = 0  # puts a player's characters in order
    role: CharacterClass | None = field(default=None, name="class")
    experience: Count = 0  # with no class, only what they have earned here
    hit_points: Positive | None = None  # when unhurt
    lost: Count = 0
    rolled_for: Positive | None = None  # the level of those hit points, if a higher one's are still to roll
    armour: int | None = None
    damage: str = ""
    bonus: int = 0
    save_bonus: int = 0
    rank: Rank = "front"
    dead: bool = False
    weapon: Weapon = "plain"
    last_target: int = 0  # a group's id
    conditions: Conditions = ()  # some may have run out
    fell_in: tuple[int, int] | None = None  # the fight and the round in which they last fell
    felled_by: str = ""  # as players know it, such as "ghouls"
    died_on: Count | None = None
    id: Count = 0  # until it is first saved
    party: int = 0  # of one who is listed, or is a hireling that players know of
    free: bool | None = None  # for another player to take. Unless it is said, a referee's are
    abilities: Abilities | None = None  # with these, the bot keeps their sheet
    xp_bonus: int | None = None  # a percentage, in place of the prime requisite's
    gold: Count = 0
    stake: Count = 0  # how much of that is starting gold, until a first trip
    things: Things = ()
    employer: int = 0  # the id of a paid hireling's
    wage: Count = 0
    paid_until: Count = 0  # a day
    spells: tuple[str, ...] = ()  # that were chosen for today
    next_spells: tuple[str, ...] = ()  # and for tomorrow, if those are others
    spent: tuple[str, ...] = ()
    away: Away = ""  # from the party, which happens only while the bot referees
    absence: Absence = Absence()
    replaced: bool = False  # their player has rolled another since they died

    @property
    def is_along(self) -> bool:
        """Whether they are alive and with the party."""
        return not (self.dead or self.away)

    @property
    def is_going(self) -> bool:
        """Whether they are with the party, or on their way to it."""
        return not self.dead and self.away in ("", "coming")

    @property
    def kept(self) -> bool:
        """Whether the bot keeps their sheet, and so counts and limits. A typed-in character's is on paper."""
        return self.abilities is not None

    def as_known(self) -> "Character":
        """The character for a public report, with neither their things nor a score that is the referee's."""
        return replace(self, things=(), score=self.score if self.open_score else None)

    @property
    def left(self) -> int | None:
        """The hit points that they still have, or None if theirs are not known."""
        if self.hit_points is None:
            return None
        return self.hit_points - self.lost if self.hit_points > self.lost else 0

    def after_damage(self, damage: int) -> "Character":
        """The character after taking damage, down to no hit points at worst. Less than none heals."""
        return replace(self, lost=min(max(self.lost + damage, 0), self.hit_points or 0))

    @property
    def can_turn(self) -> bool:
        """Whether they may turn undead: they are alive, and a cleric or of no stated class."""
        return not self.dead and self.role in (None, "cleric")


def level_or_first(character: Character) -> int:
    """A character's level, kept within the limits. With none given, 1."""
    return 1 if character.level is None else min(max(character.level, 0), limits.CHARACTER_LEVEL)


def experience_bonus(character: Character, book: Rulebook) -> int:
    """The percentage that is added to a character's experience."""
    typed = character.xp_bonus
    return prime_bonus(character.abilities, character.role, book) if typed is None else typed


def _is_at_the_top(character: Character, book: Rulebook) -> bool:
    return bool(
        character.kept
        and character.role
        and level_or_first(character) >= CLASSES.of(book)[character.role].top
    )


def next_level_at(character: Character, book: Rulebook) -> int | None:
    """The experience that their next level needs. None if they have no class, or can rise no further."""
    if character.role is None or _is_at_the_top(character, book):
        return None
    return max(1, levels_of(character.role, book)[level_or_first(character)].experience)


def after_gaining(character: Character, experience: int, book: Rulebook) -> Character:
    """The character with more experience. They rise one level at most, and stop one short of a second."""
    total = character.experience + experience
    if character.role is None or (following := next_level_at(character, book)) is None:
        return replace(character, experience=total)
    second = levels_of(character.role, book)[level_or_first(character) + 1]
    gained = replace(character, experience=max(character.experience, min(total, second.experience - 1)))
    return _risen_to(gained, level_or_first(character) + 1) if total >= following else gained


def with_training(
    character: Character,
    role: CharacterClass | None,
    level: int | None,
    experience: int | None,
    book: Rulebook,
) -> Character:
    """The character with a class, level or experience as typed.

    Whichever of the last two was left out is made to fit.
    """
    typed = replace(character, role=role or character.role, level=character.level if level is None else level)
    if level is not None and level != character.level:
        is_owed = character.kept and 0 < (character.rolled_for or level_or_first(character)) < level
        typed = replace(typed, rolled_for=character.rolled_for or character.level if is_owed else None)
    if experience is not None:
        typed = replace(typed, experience=experience)
    if typed.role is None or typed == character or (level is not None and experience is not None):
        return typed
    needs = [each.experience for each in levels_of(typed.role, book)]
    if experience is not None:
        return _risen_to(typed, max(1, bisect_right(needs, experience)))
    if typed.level == 0:
        return replace(typed, experience=0)
    least, following = needs[level_or_first(typed) - 1 :][:2]
    if character.role is None:
        return after_gaining(replace(typed, experience=least), character.experience, book)
    return typed if least <= typed.experience < following else replace(typed, experience=least)


def _risen_to(character: Character, level: int) -> Character:
    level, rolled_for = min(level, limits.CHARACTER_LEVEL), character.rolled_for or level_or_first(character)
    return replace(character, level=level, rolled_for=rolled_for if 0 < rolled_for < level else None)


def roll_new_hit_points(character: Character, book: Rulebook, dice: Dice) -> tuple[Character, Throw]:
    """Roll the Hit Dice gained since the last roll, for at least a point. With none known, roll them all."""
    assert character.role
    levels = levels_of(character.role, book)
    now, before = levels[max(0, level_or_first(character) - 1)].hit_dice, HitDice(0)
    if character.hit_points:
        before = levels[min(character.rolled_for or 1, level_or_first(character)) - 1].hit_dice
    count = max(0, now.count - before.count)
    bonus = now.bonus - before.bonus + count * gift_of(character.abilities, "con", book).hit_die
    formula = f"{count}d{CLASSES.of(book)[character.role].die}{f'{bonus:+}' if bonus else ''}"
    throw = dice.throw(formula) if count else Throw(max(bonus, 1), "no new die")
    total = (character.hit_points or 0) + max(throw.total, count, 1)
    return replace(character, hit_points=total, rolled_for=None), throw


def hit_points_at(character: Character, level: int, book: Rulebook) -> int | None:
    """The hit points that a character would have at a lower level, in proportion to its Hit Dice."""
    if not (character.role and character.hit_points):
        return None
    levels, die = levels_of(character.role, book), CLASSES.of(book)[character.role].die
    rolled_for = character.rolled_for or level_or_first(character)
    then, now = (
        levels[max(each, 1) - 1].hit_dice.average(die) for each in (min(level, rolled_for), rolled_for)
    )
    return max(1, round(character.hit_points * then / now))


def after_drain(character: Character, levels: int, book: Rulebook) -> Character:
    """A character who has lost some levels, with their hit points and experience.

    With none left, they die.
    """
    if (level := level_or_first(character) - levels) < 1 or character.role is None:
        return replace(character, dead=True, conditions=())
    most = hit_points_at(character, level, book) or 1
    lost = most if character.left == 0 else min(character.lost, most - 1)
    experience = levels_of(character.role, book)[level - 1].experience
    owed = character.rolled_for if character.rolled_for and character.rolled_for < level else None
    return replace(character, level=level, experience=experience, hit_points=most, lost=lost, rolled_for=owed)
