"""A whole new character: abilities, a class, hit points, a name and a kit."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil
from typing import cast

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules.colour.stories import roll_name
from bot.rules.colour.towns import LOYALTY
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.fight.attacks import read_damage
from bot.rules.names import fold
from bot.rules.party.characters import Character, roll_new_hit_points
from bot.rules.party.classes import (
    ABILITIES,
    CHARACTER_FIGURES,
    CLASS_TRAITS,
    CLASSES,
    Abilities,
    CharacterClass,
    class_rules,
    gift_of,
    meets,
)
from bot.rules.party.gear import armour_of, may_use, slot_of, weapon_dice
from bot.rules.party.things import GOODS, Goods, Things, all_goods, has_trait, with_things
from bot.rules.tables import Rulebook, TableSpec, rows_as

_MOST_ROLLS = 200  # for abilities that a class allows


class KitRow(Struct, frozen=True):
    whose: str = field(name="for")
    choices: str
    needed: bool = False


def _check_kits(rows: Sequence[KitRow], book: Rulebook) -> None:
    if not any(_choices(row, book) for row in rows):
        raise Refusal("The table starting-kits names nothing that is in shop-goods.")


KITS = TableSpec("starting-kits", rows_as(KitRow), check=_check_kits)


def roll_abilities(role: CharacterClass | None, book: Rulebook, dice: Dice) -> Abilities:
    """Roll the six in order. In B/X they are rolled again until a class that was asked for allows them."""
    needs = book[CLASS_TRAITS][role].needs if role and class_rules(book) == "bx" else ""
    for _ in range(_MOST_ROLLS):
        scores = cast(
            "Abilities", tuple(min(max(dice.roll(book[CHARACTER_FIGURES].ability), 1), 99) for _ in ABILITIES)
        )
        if meets(scores, needs):
            return scores
    raise Refusal(
        f"I could not roll the abilities that a {role} needs: {needs}.", hint="/table show table:class-traits"
    )


def class_that_suits(abilities: Abilities, book: Rulebook, dice: Dice) -> CharacterClass:
    """One of the classes whose prime requisite is the character's best."""
    every = list(book[CLASS_TRAITS].values())
    primes = {
        each: abilities[ABILITIES.index(each.prime)] for each in every if meets(abilities, each.needs)
    } or dict.fromkeys(every, 0)
    return dice.pick(
        [
            each.role
            for each, score in primes.items()
            if score == max(primes.values())
            for _ in range(each.share)
        ]
    )


def roll_character(role: CharacterClass | None, book: Rulebook, dice: Dice) -> Character:
    """Roll a character of level 1, who has spent their starting gold on a kit and has no name yet."""
    abilities = roll_abilities(role, book, dice)
    role = role or class_that_suits(abilities, book, dice)
    character = Character(level=1, role=role, abilities=abilities, listed=True)
    character = _with_first_hit_points(character, roll_new_hit_points(character, book, dice)[1].total, book)
    things, change = _kit(
        _rows_for(book, "anyone", role), max(0, dice.roll(book[CHARACTER_FIGURES].starting_gold)), book
    )
    is_frail = book[CLASS_TRAITS][role].armour >= book[CHARACTER_FIGURES].unarmoured
    return replace(character, things=things, gold=change, stake=change, rank="rear" if is_frail else "front")


def roll_hireling(
    applicant: Character, calling: str, employer: Character, book: Rulebook, dice: Dice
) -> Character:
    """An applicant with abilities and a kit, and a morale that follows their employer's Charisma."""
    abilities, charm = roll_abilities(applicant.role, book, dice), gift_of(employer.abilities, "cha", book)
    hireling = with_sheet_kept(replace(applicant, damage=""), abilities, book, calling)
    points = (applicant.hit_points or 1) + gift_of(abilities, "con", book).hit_die
    score = charm.morale or book[LOYALTY].at(dice.roll(book[LOYALTY].dice) + charm.loyalty).score
    is_archer = any(has_trait(each, "shoots", book) for each in hireling.things)
    return replace(
        _with_first_hit_points(hireling, points, book), score=score, rank="rear" if is_archer else "front"
    )


def _with_first_hit_points(character: Character, rolled: int, book: Rulebook) -> Character:
    die = CLASSES.of(book)[character.role or "fighter"].die
    return replace(character, hit_points=max(rolled, ceil(die / 2)))


def with_sheet_kept(
    character: Character, abilities: Abilities, book: Rulebook, calling: str = ""
) -> Character:
    """A typed-in character as a rolled one, with a kit that gives their typed armour class and damage.

    A figure that no kit gives stays as it was typed.
    """
    kept = replace(character, abilities=abilities)
    usable = [each for each in all_goods(book) if each.price_in(book) and may_use(kept, each, book)]
    bodies, shields, blades = (
        [each for each in usable if slot_of(each) == slot] for slot in ("body", "shield", "hand")
    )
    # The cheapest of each choice, and no armour if that is settled.
    rows = ((row, _choices(row, book)) for row in _rows_for(book, "anyone", kept.role or "", calling))
    wanted = (choices[-1] for row, choices in rows if choices and (row.needed or choices[0].has("food")))
    kit = [each for each in wanted if kept.armour is None or each.kind != "armour"]
    matching = [each for each in blades if read_damage(weapon_dice(each, book)) == kept.damage]
    if blade := next((each for each in (*kit, *matching) if each in matching), None):
        kit = [blade, *(each for each in kit if slot_of(each) != "hand")]
    elif all(slot_of(each) != "hand" for each in kit):
        kit += blades[:1]
    outfits = (_as_kit(filter(None, (*each, *kit))) for each in product((None, *shields), (None, *bodies)))
    plain = Character(role=kept.role, abilities=(10,) * 6)
    outfit = next(
        (each for each in outfits if armour_of(replace(plain, things=each), book) == kept.armour), None
    )
    return replace(
        kept,
        things=with_things(kept.things, *(outfit or _as_kit(kit))),
        armour=None if outfit else kept.armour,
        damage="" if blade else kept.damage,
    )


def _rows_for(book: Rulebook, *names: str) -> list[KitRow]:
    return [
        row
        for row in book[KITS]
        if not {fold(name) for name in names if name}.isdisjoint(map(fold, row.whose.split(",")))
    ]


def _choices(row: KitRow, book: Rulebook) -> list[Goods]:
    named = (book[GOODS].get(fold(name)) for name in row.choices.split(","))
    return [each for each in named if each and each.price_in(book) is not None]


def _kit(rows: Sequence[KitRow], gold: int, book: Rulebook) -> tuple[Things, int]:
    """What some gold buys by a class's rows, and the change."""
    prices = [{each: each.price_in(book) or 0 for each in _choices(row, book)} for row in rows]
    least = [
        min(each.values(), default=0) if row.needed else 0 for row, each in zip(rows, prices, strict=True)
    ]
    bought = []
    for place, choices in enumerate(prices):
        if goods := next((each for each in choices if choices[each] <= gold - sum(least[place + 1 :])), None):
            bought.append(goods)
            gold -= choices[goods]
    return with_things((), *_as_kit(bought)), gold


def _as_kit(goods: Iterable[Goods]) -> Things:
    return tuple(replace(each.a_lot(), kit=each.lot) for each in goods)


def roll_characters_name(role: CharacterClass | None, book: Rulebook, dice: Dice) -> str:
    """Roll a name that suits a class."""
    return roll_name(
        book, dice, {"halfling": "hobbit", "dwarf": "dwarf", "elf": "elf"}.get(role or "", "man")
    )
