"""The weather that a party travels in, and the food that it carries."""

from bot.engine import OFF, Game, Setting, Shelf
from bot.engine.game import COUNTERS, IdCounter
from bot.play.atlas.colour import COLOUR, colour_dice
from bot.play.atlas.documents import today
from bot.play.party.roster import party_size
from bot.rules.colour.country import Weather, weather_on
from bot.rules.party.food import Food, after_days

WEATHER = Setting(
    "weather",
    subject="Wilderness",
    values={
        "told": "each day's weather is told",
        "slows": "it is told, and a storm halves travel",
        OFF: "no weather",
    },
)
FOOD = Shelf("food", Food, owner="party", merge=Food.merged)  # once /party has given some


def give_own_weather(game: Game) -> None:
    """Every day's weather follows from one number. It is a counter, so that no undo changes the past."""
    if not game.last_id("weather"):
        game.put(COUNTERS.at("weather"), IdCounter(colour_dice(game, "weather").die(1_000_000)))


def weather_today(game: Game) -> Weather | None:
    is_told = game.setting(WEATHER) == "slows" or (game.setting(WEATHER) != OFF and game.is_on(COLOUR))
    return weather_on(today(game), game.last_id("weather"), game.book) if is_told else None


def pace_today(game: Game) -> float:
    """The share of a day's travel that a day makes."""
    weather = weather_today(game) if game.setting(WEATHER) == "slows" else None
    return 0.5 if weather and weather.slows else 1


def eat(game: Game, days: int, *, forages: bool, hunts: bool) -> int:
    """Gives the rations that were found. A party of unknown size eats one a day."""
    if not days or (food := game.get(FOOD.at())) is None:
        return 0
    food, found = after_days(
        food, days, party_size(game) or 1, game.book, game.dice, forages=forages, hunts=hunts
    )
    game.save(FOOD, food)
    return found
