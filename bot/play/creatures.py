"""/monster, and the settings that say whose numbers a creature fights by."""

from typing import cast

from bot.engine import Game, Outcome, Request, Secret, Setting, action, anywhere
from bot.rules import Creature, limits
from bot.rules.fight.attacks import Edition
from bot.rules.fight.numbers import MonsterNumbers, monster_numbers, other_way_up
from bot.rules.magic.spells import roll_spells

COMBAT = Setting(
    "combat",
    subject="Fight",
    values={
        "1974": "most blows do d6, and Hit Dice are d6",
        "bx": "B/X's attacks and to-hit, and d8 Hit Dice",
    },
)
ARMOUR = Setting(
    "armour", subject="Fight", values={"descending": "no armour is AC 9", "ascending": "no armour is AC 10"}
)

CLASS_RULES = Setting(
    "classes",
    subject="Table",
    values={"1974": "1974's levels, abilities, prices and spells", "bx": "B/X's, with Hit Dice by class"},
)


class ShowMonster(Request, frozen=True):
    """/monster."""

    name: str


class StatBlock(Secret, frozen=True):
    creature: Creature
    least: MonsterNumbers  # the same two, unless it comes in several sizes
    most: MonsterNumbers
    spells: tuple[str, ...]


def edition_of(game: Game) -> Edition:
    """Whose numbers this campaign fights by."""
    return cast("Edition", game.setting(COMBAT))


def descending(game: Game, typed: int) -> int:
    """An armour class as it is kept, from one as this campaign writes it."""
    limits.within(typed, *limits.ARMOUR_CLASSES, "The armour class")
    return other_way_up(typed) if game.setting(ARMOUR) == "ascending" else typed


@action(referee=True, when=anywhere, view=True)
def show_monster(game: Game, request: ShowMonster) -> Outcome:
    """Show the referee a creature's stat block, at its least and its greatest size."""
    creature = game.bestiary.find(request.name, hint="/monster name:medusa")
    sizes = creature.hit_dice
    least, most = (
        monster_numbers(creature, each, edition_of(game), game.book) for each in (sizes[0], sizes[-1])
    )
    return Outcome(secret=StatBlock(creature, least, most, roll_spells(creature, game.book, game.dice)))
