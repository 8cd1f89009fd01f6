"""What a character's abilities, things and conditions come to in a fight.

Only a character whose sheet the bot keeps goes by their things. An unknown item counts `truly`, and is
left out of any figure that is shown.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.rules.boons import NO_BOON, Boon, read_boon
from bot.rules.fight.attacks import USUAL_DAMAGE, Weapon
from bot.rules.notation import read_formula
from bot.rules.party.characters import Character
from bot.rules.party.classes import CHARACTER_FIGURES, CLASS_TRAITS, CharacterClass, gift_of
from bot.rules.party.things import Goods, Thing, Things, by_label, goods_of, has_trait, magic_of
from bot.rules.tables import Rulebook, once_a_book

Slot = Literal["hand", "bow", "body", "shield"]


class Arms(NamedTuple):
    """How a character strikes, as far as they know."""

    name: str  # of the weapon, as they call it
    damage: str
    hit: int
    weapon: Weapon
    shoots: bool = False


def slot_of(goods: Goods | None) -> Slot | None:
    """Where a weapon or a piece of armour goes. None for anything else."""
    if goods is None or goods.kind == "gear" or goods.has("arrow"):
        return None
    if goods.kind == "armour":
        return "shield" if goods.has("shield") else "body"
    return "bow" if goods.has("shoots") else "hand"


def may_use(character: Character, goods: Goods, book: Rulebook) -> bool:
    """Whether a character's class allows a weapon or armour."""
    return _allows(character.role, goods, book)


def _allows(role: CharacterClass | None, goods: Goods, book: Rulebook) -> bool:
    traits = book[CLASS_TRAITS][role or "fighter"]
    if goods.kind == "weapons":
        return not traits.weapons or goods.has(traits.weapons)
    if goods.has("shield"):
        return traits.shield
    return goods.armour is None or goods.armour >= traits.armour


def weapon_dice(goods: Goods, book: Rulebook) -> str:
    """What a weapon does: its own dice if either the classes or the combat are B/X's."""
    is_bx = "bx" in (book.chosen("classes"), book.chosen("combat"))
    return (is_bx and goods.damage_bx) or book[CHARACTER_FIGURES].weapon


def is_stuck(thing: Thing, book: Rulebook) -> bool:
    """Whether a thing is cursed, and has been taken up."""
    return bool(thing.chosen and (item := magic_of(thing, book)) and item.cursed)


def _boon(thing: Thing | None, book: Rulebook, *, truly: bool = False) -> Boon:
    item = magic_of(thing, book) if thing and (truly or thing.is_known) else None
    return read_boon(item.bonus) if item else NO_BOON


def _usable(character: Character, book: Rulebook, slot: Slot) -> list[tuple[Thing, Goods]]:
    """Their things for a slot, the one that they would use first. That never turns on a secret."""
    return _by_slot((character.role, character.things), book).get(slot, [])


@once_a_book
def _by_slot(
    bearer: tuple[CharacterClass | None, Things], book: Rulebook
) -> dict[Slot, list[tuple[Thing, Goods]]]:
    role, things = bearer

    def merit(held: tuple[Thing, Goods]) -> tuple[float, ...]:
        (thing, goods), boon = held, _boon(held[0], book)
        if goods.kind == "weapons":
            known = sum(read_formula(weapon_dice(goods, book)).bounds()) / 2 + boon.damage + boon.hit
        else:
            known = boon.armour - (0 if goods.has("shield") else goods.armour or 0)
        return (
            is_stuck(thing, book),
            thing.chosen,
            known,
            not goods.has("two-handed"),
            not thing.is_known,
            not goods.has("dagger"),
        )

    by_slot: dict[Slot, list[tuple[Thing, Goods]]] = {}
    for thing in things:
        if (goods := goods_of(thing, book)) and (slot := slot_of(goods)) and _allows(role, goods, book):
            by_slot.setdefault(slot, []).append((thing, goods))
    return {slot: sorted(held, key=merit, reverse=True) for slot, held in by_slot.items()}


def _weapons(character: Character, book: Rulebook, *, shooting: bool) -> list[tuple[Thing, Goods]]:
    in_hand, bows = _usable(character, book, "hand"), _usable(character, book, "bow")
    return bows + [each for each in in_hand if each[1].has("thrown")] if shooting else in_hand


def can_shoot(character: Character, book: Rulebook) -> bool:
    """Whether a character could strike from the rear rank. A typed-in one is taken at their word."""
    return not character.kept or bool(_weapons(character, book, shooting=True))


def worn(character: Character, book: Rulebook) -> list[Thing]:
    """The armour, shield and rings that a character has the good of.

    Two-handed weapons leave no arm for a shield.
    """
    if not character.kept:
        return []
    weapons = _weapons(character, book, shooting=character.rank == "rear")
    has_an_arm = not (weapons and weapons[0][1].has("two-handed"))
    armour = _usable(character, book, "body")[:1] + (
        _usable(character, book, "shield")[:1] if has_an_arm else []
    )
    rings = (each for each in character.things if (item := magic_of(each, book)) and item.looks == "ring")
    # A curse that is known of is left in the pack.
    return [thing for thing, _ in armour] + [
        each for each in rings if each.chosen or _boon(each, book).hit >= 0
    ]


def boon_of(character: Character, book: Rulebook, *, truly: bool = False) -> Boon:
    """All that a character's conditions and what they wear add."""
    if not (character.conditions or character.things):
        return NO_BOON
    wearing = (_boon(each, book, truly=truly) for each in worn(character, book))
    return sum((*(each.boon for each in character.conditions), *wearing), NO_BOON)


def armour_of(character: Character, book: Rulebook, *, truly: bool = False) -> int | None:
    """A character's armour class: as it was typed, or else by their armour, shield and Dexterity."""
    armour, boon = character.armour, boon_of(character, book, truly=truly)
    if armour is None and character.kept:
        pieces = [
            goods
            for each in worn(character, book)
            if (goods := goods_of(each, book)) and goods.armour is not None
        ]
        armour = (
            next(
                (each.armour for each in pieces if not each.has("shield")), book[CHARACTER_FIGURES].unarmoured
            )
            or 0
        )
        armour -= (
            sum(each.armour or 0 for each in pieces if each.has("shield"))
            + gift_of(character.abilities, "dex", book).armour
        )
    if armour is None:
        return None
    return min(armour, armour if boon.armour_as is None else boon.armour_as) - boon.armour


def arms_in_hand(
    character: Character, book: Rulebook, *, shooting: bool = False, wanted: Collection[Weapon] = ()
) -> Arms:
    """How a character strikes.

    Of their weapons, one of a `wanted` sort comes first, unless they hold a cursed one.
    """
    boon = boon_of(character, book)
    if not character.kept:
        damage = _with_bonus(boon.strikes or character.damage or USUAL_DAMAGE, boon.damage)
        return Arms("", damage, character.bonus + boon.hit, character.weapon)
    held = _weapons(character, book, shooting=shooting) or _weapons(character, book, shooting=True)
    suited = (each for each in held if is_stuck(each[0], book) or _sort_of(character, *each, book) in wanted)
    thing, goods = next(suited, held[0] if held else (None, None))
    shoots = shooting or slot_of(goods) == "bow"
    boon += _boon(thing, book)
    strength = 0 if shoots else gift_of(character.abilities, "str", book).melee
    dice = weapon_dice(goods, book) if goods else book[CHARACTER_FIGURES].unarmed
    return Arms(
        next((label for label, each in by_label(character.things, book).items() if each == thing), ""),
        _with_bonus(
            boon.strikes or character.damage or dice, boon.damage + (0 if character.damage else strength)
        ),
        character.bonus
        + boon.hit
        + (gift_of(character.abilities, "dex", book).missiles if shoots else strength),
        _sort_of(character, thing, goods, book) if thing and goods else "plain",
        shoots,
    )


def _sort_of(character: Character, thing: Thing, goods: Goods, book: Rulebook) -> Weapon:
    if thing.is_known and magic_of(thing, book):
        return "magic"
    has_arrow = goods.has("bow") and any(has_trait(each, "arrow", book) for each in character.things)
    return "silver" if goods.has("silver") or has_arrow else "plain"


def _with_bonus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice


def unseen_edge(character: Character, weapon: str, creature: str, book: Rulebook) -> tuple[Boon, bool]:
    """What a blow gains that its striker is not shown, and whether the weapon is magic."""
    thing = by_label(character.things, book).get(weapon)
    item = magic_of(thing, book) if thing else None
    unknown = (each for each in (*worn(character, book), thing) if each and not each.is_known)
    against = item.bonus_against(creature) if item else NO_BOON
    return sum((_boon(each, book, truly=True) for each in unknown), against), item is not None


def carried(character: Character, trait: str, book: Rulebook) -> list[Thing]:
    """Those of a character's things that have a trait."""
    return [each for each in character.things if has_trait(each, trait, book)]
