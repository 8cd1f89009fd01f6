"""Where a campaign's wilderness creatures come from: its own tables, or else its matrix."""

from bot.play.game import Game
from bot.play.settings import Setting
from bot.play.tables.serving import draw_for_hex
from bot.rules.bestiary import Creature
from bot.rules.encounters.matrix import Matrix
from bot.rules.encounters.tables import Ground
from bot.rules.hexes.ground import Hex

ENCOUNTERS = Setting(
    "encounters",
    subject="Wilderness",
    values={"blackmoor": "encounters by the Blackmoor matrix", "1974": "encounters by the 1974 tables"},
)

_DRAWS_FOR_A_CREATURE = 10


def matrix_for(game: Game, ground: Ground) -> Matrix:
    return Matrix.on(ground, game.book, original=game.setting(ENCOUNTERS) == "1974")


def roll_resident(game: Game, place: Hex) -> tuple[Creature, int | None]:
    """A creature to live in a hex, with its number if the referee's own table gives one."""
    # A table may hold events as well as creatures, or nothing but events.
    for _ in range(_DRAWS_FOR_A_CREATURE):
        drawn = draw_for_hex(game, place.at, place.terrain)
        if drawn is None:
            break
        if drawn.creature:
            return game.bestiary[drawn.creature], drawn.count
    return matrix_for(game, place.terrain).creature(game.dice), None
