"""Characters and hirelings, and how experience brings them levels."""

from bisect import bisect_right
from itertools import chain, islice, pairwise, repeat
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.rules import Dice, HitDice, MoraleScore, Refusal, Throw, fold, limits, read_hit_dice
from bot.rules.conditions import Conditions
from bot.rules.fight.attacks import Weapon
from bot.rules.limits import Count, Positive
from bot.rules.tables import Rulebook, TableSpec, rows_as

CharacterClass = Literal["fighter", "cleric", "magic-user", "thief", "dwarf", "elf", "halfling"]
Rank = Literal["front", "rear"]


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

    @property
    def left(self) -> int | None:
        """The hit points that they still have, or None if theirs are not known."""
        return None if self.hit_points is None else max(0, self.hit_points - self.lost)

    def after_damage(self, damage: int) -> "Character":
        """The character after taking damage, down to no hit points at worst. Less than none heals."""
        return replace(self, lost=min(max(self.lost + damage, 0), self.hit_points or 0))

    @property
    def can_turn(self) -> bool:
        """Whether they may turn undead: they are alive, and a cleric or of no stated class."""
        return not self.dead and self.role in (None, "cleric")


class ClassRow(Struct, frozen=True):
    role: CharacterClass = field(name="class")
    rows_of: str
    die: Annotated[int, Meta(ge=1, le=100)]
    then_experience: Positive
    then_hit_points: Count


class LevelRow(Struct, frozen=True):
    rows_of: str
    level: Positive
    hit_dice: Annotated[str, read_hit_dice]
    experience: Count | None = None


class ClassLevel(NamedTuple):
    """The least experience of one level of a class, and its Hit Dice."""

    experience: int
    hit_dice: HitDice


def _check_classes(_: object, book: Rulebook) -> None:
    for role in get_args(CharacterClass):
        if role not in book[CLASSES]:
            raise Refusal(f"The table classes needs a row for the {role}.")
        rows = _rows(role, book)
        if not rows or [row.level for row in rows] != list(range(1, len(rows) + 1)):
            raise Refusal(f"The table levels needs the {role}'s levels in order, from 1.")
        if any(low.experience >= high.experience for low, high in pairwise(levels_of(role, book))):
            raise Refusal(
                f"In the table levels, each of the {role}'s must need more experience than the last."
            )


CLASSES = TableSpec(
    "classes", lambda table: {row.role: row for row in rows_as(ClassRow)(table)}, check=_check_classes
)
LEVEL_ROWS = TableSpec("levels", rows_as(LevelRow), check=_check_classes)


def _rows(role: CharacterClass, book: Rulebook) -> list[LevelRow]:
    return [row for row in book[LEVEL_ROWS] if fold(row.rows_of) == fold(book[CLASSES][role].rows_of)]


def levels_of(role: CharacterClass, book: Rulebook) -> list[ClassLevel]:
    """A class's levels from 1, far enough past the highest that a character there has two more to look up."""
    steps, rows = book[CLASSES][role], _rows(role, book)
    levels = [ClassLevel(rows[0].experience or 0, read_hit_dice(rows[0].hit_dice)[0])]
    for row in islice(chain(rows[1:], repeat(None)), limits.CHARACTER_LEVEL + 1):
        experience, hit_dice = levels[-1]
        levels.append(
            ClassLevel(
                (row and row.experience) or experience + steps.then_experience,
                read_hit_dice(row.hit_dice)[0]
                if row
                else replace(hit_dice, bonus=hit_dice.bonus + steps.then_hit_points),
            )
        )
    return levels


def level_or_first(character: Character) -> int:
    """A character's level, kept within the limits. With none given, 1."""
    return min(max(character.level or 1, 1), limits.CHARACTER_LEVEL)


def next_level_at(character: Character, book: Rulebook) -> int | None:
    """The experience that their next level needs. None if they have no class."""
    return levels_of(character.role, book)[level_or_first(character)].experience if character.role else None


def after_gaining(character: Character, experience: int, book: Rulebook) -> Character:
    """The character with more experience. They rise one level at most, and stop one short of a second."""
    total = character.experience + experience
    if character.role is None:
        return replace(character, experience=total)
    following, second = levels_of(character.role, book)[level_or_first(character) :][:2]
    gained = replace(character, experience=max(character.experience, min(total, second.experience - 1)))
    return _risen_to(gained, level_or_first(character) + 1) if total >= following.experience else gained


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
    typed = replace(character, role=role or character.role, level=level or character.level)
    if level and level != character.level:
        typed = replace(typed, rolled_for=None)
    if experience is not None:
        typed = replace(typed, experience=experience)
    if typed.role is None or typed == character or (level and experience is not None):
        return typed
    needs = [each.experience for each in levels_of(typed.role, book)]
    if experience is not None:
        return _risen_to(typed, max(1, bisect_right(needs, experience)))
    least, following = needs[level_or_first(typed) - 1 :][:2]
    if character.role is None:
        return after_gaining(replace(typed, experience=least), character.experience, book)
    return typed if least <= typed.experience < following else replace(typed, experience=least)


def _risen_to(character: Character, level: int) -> Character:
    level, rolled_for = min(level, limits.CHARACTER_LEVEL), character.rolled_for or level_or_first(character)
    return replace(character, level=level, rolled_for=rolled_for if rolled_for < level else None)


def roll_new_hit_points(character: Character, book: Rulebook, dice: Dice) -> tuple[Character, Throw]:
    """Roll the Hit Dice gained since the last roll, for at least a point. With none known, roll them all."""
    assert character.role
    levels = levels_of(character.role, book)
    now, before = levels[level_or_first(character) - 1].hit_dice, HitDice(0)
    if character.hit_points:
        before = levels[min(character.rolled_for or 1, level_or_first(character)) - 1].hit_dice
    count, bonus = max(0, now.count - before.count), now.bonus - before.bonus
    formula = f"{count}d{book[CLASSES][character.role].die}{f'{bonus:+}' if bonus else ''}"
    throw = dice.throw(formula) if count else Throw(max(bonus, 1), "no new die")
    total = (character.hit_points or 0) + max(throw.total, 1)
    return replace(character, hit_points=total, rolled_for=None), throw
