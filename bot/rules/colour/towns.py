"""A settlement's inn, people and hirelings, and its seasons."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import Struct, field

from bot.rules import Dice, MoraleScore, steady_dice
from bot.rules.atlas.settlements import Settlement
from bot.rules.colour.stories import roll_name
from bot.rules.fight.attacks import read_damage
from bot.rules.limits import Count
from bot.rules.party.characters import Character
from bot.rules.party.classes import CLASSES, CharacterClass
from bot.rules.tables import DiceText, Rulebook, TableSpec, grouped, rolled, rows_as, texts

T = TypeVar("T")


class Inn(Struct, frozen=True):
    name: str
    note: str


class TownspersonRow(Struct, frozen=True):
    trade: str
    matter: str


class CallingRow(Struct, frozen=True, kw_only=True):
    calling: str
    role: CharacterClass | None = field(default=None, name="class")
    armour: int
    damage: DiceText
    wage: Count


class LoyaltyRow(Struct, frozen=True):
    score: MoraleScore


class SeasonRow(Struct, frozen=True):
    season: Literal["spring", "summer", "autumn", "winter"]
    line: str


class TownLife(Struct, frozen=True):
    """What a settlement always has, and what it has this season."""

    sight: str
    inn: Inn
    people: tuple[str, ...]
    season: Count = 0  # of the campaign
    bustle: str = ""


class Applicant(Struct, frozen=True):
    """Someone who is for hire."""

    character: Character
    calling: str
    trait: str
    wage: int


INNS = TableSpec("town-inns", rows_as(Inn))
TOWN_SIGHTS = TableSpec("town-sights", texts)
TOWNSFOLK = TableSpec("town-folk", rows_as(TownspersonRow))
CALLINGS = TableSpec("town-hirelings", rows_as(CallingRow))
HIRELING_TRAITS = TableSpec("hireling-traits", texts)
TOWN_SEASONS = TableSpec("town-seasons", grouped(SeasonRow, "season"))
LOYALTY = TableSpec("hireling-loyalty", rolled(LoyaltyRow))


def applicants_at(settlement: Settlement, month: int, book: Rulebook) -> list[Applicant]:
    """Those who are for hire in a settlement. They are the same all month, and others come the next."""
    dice = steady_dice("hirelings", settlement.at, settlement.name, month)
    count, applicants = 3 if is_large(settlement) else 2, {}
    callings, traits = _different(book[CALLINGS], count, dice), _different(book[HIRELING_TRAITS], count, dice)
    for row, trait in zip(callings, traits, strict=False):
        character = Character(
            roll_name(book, dice, row.role or "man"),
            level=1 if row.role else None,
            score=book[LOYALTY].roll(dice).score,
            hireling=True,
            role=row.role,
            hit_points=dice.die(CLASSES.of(book)[row.role or "fighter"].die),
            armour=row.armour,
            damage=read_damage(row.damage),
        )
        applicants[character.name] = Applicant(character, row.calling, trait, row.wage)
    return list(applicants.values())


def is_large(settlement: Settlement) -> bool:
    """Whether a settlement is a village or more, and not just farms, hamlets or a castle."""
    return settlement.kind.removesuffix("s") in ("village", "town", "city")


def _different(rows: Sequence[T], count: int, dice: Dice) -> list[T]:
    left = list(rows)
    return [left.pop(dice.die(len(left)) - 1) for _ in range(min(count, len(left)))]
