"""What lies along the way: landmarks, the mouths of dungeons, ordinary folk and the weather."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules import Dice, steady_dice
from bot.rules.atlas.ground import Terrain
from bot.rules.atlas.settlements import roll_place_name
from bot.rules.calendar import CALENDAR, SEASONS
from bot.rules.dungeon.rooms import Theme
from bot.rules.dungeon.themes import DUNGEON_NAMES
from bot.rules.limits import Count
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures, grouped, texts

_NAMES_TRIED = 4
_LONGEST_SPELL = 30  # days, in case a house rule never lets the weather start afresh


class ColourFigures(Struct, frozen=True):
    dungeon: ChanceText
    landmark: ChanceText
    passers_by: ChanceText
    new_weather: ChanceText
    fresh_days: Count
    own_want: ChanceText
    rich_gold: Count
    hook_hit_dice: Count
    reward_a_hit_die: Count
    dungeon_reward: DiceText
    region_radius: Annotated[int, Meta(ge=2, le=10)]
    region_dungeons: Annotated[int, Meta(ge=1, le=10)]
    region_realms: Annotated[int, Meta(ge=0, le=10)]


COLOUR_FIGURES = TableSpec("colour-figures", figures(ColourFigures))


class LandmarkRow(Struct, frozen=True):
    terrain: Terrain
    landmark: str


class EntranceRow(Struct, frozen=True):
    theme: Theme
    entrance: str


class Weather(Struct, frozen=True):
    season: Literal["spring", "summer", "autumn", "winter"]
    weather: str
    slows: bool = False


LANDMARKS = TableSpec("hex-landmarks", grouped(LandmarkRow, "terrain"))
ENTRANCES = TableSpec("dungeon-entrances", grouped(EntranceRow, "theme"))
PASSERS_BY = TableSpec("road-folk", texts)
WEATHERS = TableSpec("road-weather", grouped(Weather, "season"))


def roll_dungeon_name(
    theme: Theme, is_taken: Callable[[str], bool], book: Rulebook, dice: Dice
) -> str | None:
    """Roll a name for a dungeon of this theme that is not taken.

    Where the plain names are used up, one is told apart by a place's. None if even those are taken.
    """
    for attempt in range(_NAMES_TRIED * 3):
        name = dice.pick(book[DUNGEON_NAMES][theme]).name
        name += f" at {roll_place_name(book, dice)}" if attempt >= _NAMES_TRIED else ""
        if not is_taken(name):
            return name
    return None


def weather_on(day: int, seed: int, book: Rulebook) -> Weather:
    """The weather of a day, which is the same whenever it is asked.

    It is a step from the last day's, back to a day on which it was rolled afresh.
    """
    rows = book[WEATHERS][SEASONS[day // book[CALENDAR].days_a_season % len(SEASONS)]]
    drifts = []
    for earlier in range(day, day - _LONGEST_SPELL, -1):
        dice = steady_dice("weather", seed, earlier)
        if dice.happens(book[COLOUR_FIGURES].new_weather):
            break
        drifts.append(dice.pick((-1, 0, 1)))
    step = min(dice.die(len(rows)), dice.die(len(rows) * 2)) - 1  # fair days are the commoner
    for drift in reversed(drifts):
        step = min(max(step + drift, 0), len(rows) - 1)
    return rows[step]
