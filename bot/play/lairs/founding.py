"""Giving a hex its lairs, from the campaign's own tables or else its encounter matrix."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Setting
from bot.play.atlas import HEXES, LAIRS, empty_lair_slots, hex_miles
from bot.play.material import roll_for_hex
from bot.play.treasure import with_real_maps
from bot.rules.atlas.ground import Hex
from bot.rules.bestiary import Creature
from bot.rules.encounters.matrix import Ground, Matrix
from bot.rules.lairs.lair import Lair, roll_lair, roll_lair_count

ENCOUNTERS = Setting(
    "encounters",
    subject="Wilderness",
    values={"blackmoor": "encounters by the Blackmoor matrix", "1974": "encounters by the 1974 tables"},
)

_DRAWS_FOR_A_CREATURE = 10


def with_lair_count(game: Game, hex_: Hex, *, inhabited: bool) -> Hex:
    """The hex with its number of lairs, which is rolled the first time and then kept."""
    if hex_.lair_count is None:
        count = roll_lair_count(hex_miles(game), game.book, game.dice, inhabited=inhabited)
        game.save(HEXES, hex_ := replace(hex_, lair_count=count))
    return hex_


def new_lair(game: Game, hex_: Hex, creature: Creature, population: int | None = None) -> Lair:
    """Found a lair, whatever the hex's number. The caller keeps it."""
    lair = roll_lair(game.new_id("lair"), hex_, creature, game.book, game.dice, population)
    if lair.hoard and lair.hoard.maps:
        return replace(lair, hoard=with_real_maps(game, lair.hoard, hex_.at))
    return lair


def fill_hex(game: Game, hex_: Hex, lairs: Sequence[Lair]) -> list[Lair]:
    """Found and keep every lair that a hex lacks, given those that it has. Returns the new ones."""
    hex_ = with_lair_count(game, hex_, inhabited=bool(lairs))
    return [
        game.save(LAIRS, new_lair(game, hex_, *roll_resident(game, hex_)))
        for _ in range(empty_lair_slots(hex_, lairs))
    ]


def matrix_for(game: Game, ground: Ground) -> Matrix:
    return Matrix.on(ground, game.book, original=game.setting(ENCOUNTERS) == "1974")


def roll_resident(game: Game, hex_: Hex) -> tuple[Creature, int | None]:
    """A creature to live in a hex, with its number if the referee's own table gives one."""
    # A table may hold events as well as creatures, or nothing but events.
    for _ in range(_DRAWS_FOR_A_CREATURE):
        drawn = roll_for_hex(game, hex_.at, hex_.terrain)
        if drawn is None:
            break
        if drawn.creature:
            return game.bestiary[drawn.creature], drawn.count
    return matrix_for(game, hex_.terrain).creature(game.dice), None
