"""What it takes to hit and to save, and what a monster is worth."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeVar, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Creature, Dice, HitDice, Refusal, Throw, fold, limits, read_hit_dice
from bot.rules.fight.attacks import Attack, Edition, Training, read_saves
from bot.rules.limits import Count, Positive
from bot.rules.party.characters import Character, level_or_first
from bot.rules.party.classes import CHARACTER_FIGURES, CLASS_TRAITS, CLASSES, class_rules, gift_of
from bot.rules.party.gear import boon_of
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, by_name, figures, once_a_book, rows_as

Peril = Literal["death", "wands", "stone", "breath", "spells"]

PERILS: dict[str, Peril] = {
    "death": "death",
    "poison": "death",
    "wands": "wands",
    "stone": "stone",
    "paralysis": "stone",
    "breath": "breath",
    "spells": "spells",
    "staves": "spells",
}  # by any name that a saving throw goes by

D20 = "d20"
_ARMOUR_SUM = 19


class CombatFigures(Struct, frozen=True):
    initiative: DiceText
    hit_die_bx: Annotated[int, Meta(ge=2, le=20)]
    in_the_dark: int
    abreast: Annotated[int, Meta(ge=1, le=12)]
    abreast_narrow: Annotated[int, Meta(ge=1, le=12)]
    breaths: Count
    breath_dice: DiceText
    breathes_on: int
    party_move: Positive
    past_a_corner: ChanceText
    back_from_a_room: DiceText
    back_from_afar: DiceText
    experience_a_die: Count
    tending: int = 4
    from_behind: int = 4
    from_behind_times: Annotated[int, Meta(ge=1, le=10)] = 2


class ClassCombat(Struct, frozen=True):
    """One band of a class's levels."""

    rows_of: str
    level: Count
    thac0: int
    death: int
    wands: int
    stone: int
    breath: int
    spells: int
    edition: Literal["", "1974", "bx"] = ""

    def against(self, peril: Peril) -> int:
        """The roll that is needed to save against a peril."""
        return int(getattr(self, peril))


class HitDiceBand(Struct, frozen=True):
    """A row that serves from some Hit Dice up to the next row's."""

    hd: Annotated[str, read_hit_dice]

    @property
    def least(self) -> tuple[int, int]:
        """The fewest Hit Dice that the row serves, as a size that can be compared."""
        return read_hit_dice(self.hd)[0].size


class MonsterHits(HitDiceBand, frozen=True):
    thac0: int


class MonsterWorth(HitDiceBand, frozen=True):
    base: Count
    bonus: Count


class SpellSave(Struct, frozen=True):
    hd: int
    needed: int


class SavingThrow(Struct, frozen=True):
    """A character's saving throw, and what it needed."""

    throw: Throw
    modifier: int  # as far as they know
    needed: int
    made: bool


class MonsterNumbers(NamedTuple):
    """All that follows from a creature's Hit Dice."""

    hit_dice: HitDice
    thac0: int
    saves: dict[Peril, int]
    experience: int


B = TypeVar("B", bound=HitDiceBand)


def _check_classes(rows: dict[str, list[ClassCombat]], book: Rulebook) -> None:
    for role in (*get_args(Training), *(each.rows_of for each in CLASSES.of(book, "1974").values())):
        if all(row.edition for row in rows.get(fold(role), ())):
            raise Refusal(f"The table class-combat needs a row for the {role}, with no edition.")


COMBAT_FIGURES = TableSpec("combat-figures", figures(CombatFigures))
CLASS_COMBAT = TableSpec("class-combat", by_name(ClassCombat, "rows_of"), check=_check_classes)
MONSTER_HITS = {each: TableSpec(f"monster-hits-{each}", rows_as(MonsterHits)) for each in get_args(Edition)}
MONSTER_EXPERIENCE = TableSpec("monster-experience", rows_as(MonsterWorth))
SPELL_SAVES = TableSpec("saves", rows_as(SpellSave))


def other_way_up(armour: int) -> int:
    """A descending armour class as an ascending one, or the reverse."""
    return _ARMOUR_SUM - armour


def hits(face: int, modifier: int, thac0: int, armour: int, edition: Edition) -> bool:
    """Whether a roll hits a descending armour class. In B/X a 20 always does, and a 1 never."""
    if edition == "bx" and face in (1, 20):
        return face == 20
    return face + modifier >= thac0 - armour


def best_armour_hit(face: int, modifier: int, thac0: int, edition: Edition) -> int | None:
    """The best armour class that a roll would hit. None if it would miss even the unarmoured."""
    worst, best = other_way_up(10), limits.ARMOUR_CLASSES[0]
    return next((each for each in range(best, worst + 1) if hits(face, modifier, thac0, each, edition)), None)


def class_row(rows_of: str, level: int, edition: Edition, book: Rulebook) -> ClassCombat:
    """A class's numbers to hit and to save at a level. Below its first band, that band serves."""
    rows = [row for row in book[CLASS_COMBAT].get(fold(rows_of), ()) if row.edition in ("", edition)]
    rows.sort(key=lambda row: row.level)
    return next((row for row in reversed(rows) if row.level <= level), rows[0])


def character_row(character: Character, edition: Edition, book: Rulebook) -> ClassCombat:
    """A character's numbers to hit and to save.

    One with no class is a normal man, or a fighter of any level that they have.
    """
    if character.role is None:
        return class_row("fighter", character.level or 0, edition, book)
    if class_rules(book) == "bx" and any(
        row.edition == "bx" for row in book[CLASS_COMBAT].get(character.role, ())
    ):
        return class_row(character.role, level_or_first(character), "bx", book)
    return class_row(
        CLASSES.of(book, "1974")[character.role].rows_of, level_or_first(character), edition, book
    )


def needed_to_save(character: Character, peril: Peril, edition: Edition, book: Rulebook) -> int:
    """What a character needs to save.

    In 1974, small folk whose sheets the bot keeps do so as of a higher level.
    """
    if (
        character.kept
        and character.role
        and book[CLASS_TRAITS][character.role].small
        and class_rules(book) == "1974"
    ):
        character = replace(
            character, level=level_or_first(character) + book[CHARACTER_FIGURES].small_folk_levels
        )
    return character_row(character, edition, book).against(peril)


def save_bonus(character: Character, peril: Peril, book: Rulebook, *, truly: bool = False) -> int:
    """All that is added to a character's save. Wisdom helps against wands and spells."""
    wisdom = gift_of(character.abilities, "wis", book).magic_saves if peril in ("wands", "spells") else 0
    return character.save_bonus + wisdom + boon_of(character, book, truly=truly).saves


def roll_save(
    character: Character,
    peril: Peril,
    modifier: int,
    edition: Edition,
    book: Rulebook,
    dice: Dice,
    entered: int | None = None,
) -> SavingThrow:
    """Roll a character's save against a peril, adding their own bonus to the modifier."""
    known, true = (save_bonus(character, peril, book, truly=truly) for truly in (False, True))
    throw, needed = dice.throw(D20, entered), needed_to_save(character, peril, edition, book)
    return SavingThrow(throw, modifier + known, needed, made=throw.total + modifier + true >= needed)


def monster_thac0(creature: Creature, hit_dice: HitDice, edition: Edition, book: Rulebook) -> int:
    """What a monster needs to hit armour class 0: from its stat line, or else by its Hit Dice."""
    if creature.thac0 is not None:
        return creature.thac0
    return _thac0_by_hit_dice((hit_dice, edition), book)


@once_a_book
def _thac0_by_hit_dice(asked: tuple[HitDice, Edition], book: Rulebook) -> int:
    hit_dice, edition = asked
    counted_as = HitDice(hit_dice.count + (hit_dice.bonus > 0)) if hit_dice.count > 1 else hit_dice
    return _band(book[MONSTER_HITS[edition]], counted_as).thac0


def monster_save(
    creature: Creature, hit_dice: HitDice, peril: Peril, edition: Edition, book: Rulebook
) -> int:
    """What a monster needs to save: as a fighter of its Hit Dice, unless its stat line says otherwise.

    Saves against spells have a table of their own.
    """
    if creature.saves_as:
        saves = read_saves(creature.saves_as)
        if isinstance(saves, list):
            return saves[get_args(Peril).index(peril)]
        return class_row(*saves, edition, book).against(peril)
    if peril != "spells":
        return class_row("fighter", max(hit_dice.count, 1), edition, book).against(peril)
    reached = [save for save in book[SPELL_SAVES] if save.hd <= hit_dice.count]
    return max(reached, key=lambda save: save.hd, default=book[SPELL_SAVES][0]).needed


def monster_experience(creature: Creature, hit_dice: HitDice, book: Rulebook) -> int:
    """What one monster is worth: from its stat line, or else by its Hit Dice and special abilities."""
    if creature.xp is not None:
        return creature.xp
    rows = book[MONSTER_EXPERIENCE]
    row, last = _band(rows, hit_dice), max(each.least for each in rows)
    more = max(0, hit_dice.count - last[0]) * book[COMBAT_FIGURES].experience_a_die
    return row.base + more + creature.stars * (row.bonus + more)


def monster_numbers(
    creature: Creature, hit_dice: HitDice, edition: Edition, book: Rulebook
) -> MonsterNumbers:
    """A monster's THAC0, saves and experience together, at these Hit Dice."""
    return MonsterNumbers(
        hit_dice,
        monster_thac0(creature, hit_dice, edition, book),
        {peril: monster_save(creature, hit_dice, peril, edition, book) for peril in get_args(Peril)},
        monster_experience(creature, hit_dice, book),
    )


def _band(rows: Sequence[B], hit_dice: HitDice) -> B:
    size = hit_dice.size
    return max((row for row in rows if row.least <= size), key=lambda row: row.least, default=rows[0])


def damage_at_size(attack: Attack, creature: Creature, hit_dice: HitDice) -> str:
    """An attack's damage dice for a creature of these Hit Dice, where its kind comes in several sizes."""
    if len(attack.damage) <= 1:
        return "".join(attack.damage)
    larger = sum(each.size < hit_dice.size for each in creature.hit_dice)
    return attack.damage[min(larger, len(attack.damage) - 1)]
