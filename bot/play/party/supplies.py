"""The weather, and what time does to a party: its conditions wear off, it eats, and it heals."""

from math import ceil

from msgspec.structs import replace

from bot.engine import OFF, Game, Public, Refusal, Setting, Shelf
from bot.engine.game import COUNTERS, IdCounter
from bot.play.atlas import COLOUR, colour_dice
from bot.play.party.roster import living, party_size, roster_of, save_character
from bot.play.situation import CLOCK, Passing, as_time_passes, clock_of, days_passed, today
from bot.rules.calendar import CALENDAR
from bot.rules.colour.country import Weather, weather_on
from bot.rules.conditions import Condition
from bot.rules.party.characters import Character
from bot.rules.party.food import Food, after_days
from bot.rules.words import counted
from bot.rules.wounds import regained_in

WEATHER = Setting(
    "weather",
    subject="Wilderness",
    values={
        "told": "each day's weather is told",
        "slows": "it is told, and a storm halves travel",
        OFF: "no weather",
    },
)


class Upkeep(Public, frozen=True):
    """What some time has done to the party."""

    recovered: tuple[tuple[str, str], ...] = ()  # each name, and the condition that has worn off
    hungry: int = 0  # days running
    healed: tuple[Character, ...] = ()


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


@as_time_passes(20)
def wear_off(game: Game, passing: Passing) -> None:
    """Take off each sheet the conditions whose time is up."""
    now, recovered = days_passed(game), list[tuple[str, str]]()
    for each in roster_of(game):
        if over := [one for one in each.conditions if 0 < one.until <= now]:
            save_character(
                game, replace(each, conditions=tuple(one for one in each.conditions if one not in over))
            )
            recovered += [(each.name, one.word) for one in over if not each.dead]
    if recovered:
        passing.told.append(Upkeep(recovered=tuple(recovered)))


@as_time_passes(30)
def eat(game: Game, passing: Passing) -> None:
    """Eat counted rations on each day outside a settlement. A party of unknown size eats one a day."""
    if not passing.days or (food := game.get(FOOD.at())) is None:
        return
    if passing.place == "town" and passing.doing not in ("travel", "hunt"):
        game.save(FOOD, Food(food.rations))
        return
    forages, hunts = passing.doing in ("travel", "hunt"), passing.doing == "hunt"
    food, passing.found = after_days(
        food, passing.days, party_size(game) or 1, game.book, game.dice, forages=forages, hunts=hunts
    )
    passing.hungry = min(game.save(FOOD, food).hungry, passing.days)
    if food.hungry and passing.doing in ("explore", "wait"):  # a journey always tells of its food
        passing.told.append(Upkeep(hungry=food.hungry))


@as_time_passes(40)
def heal(game: Game, passing: Passing) -> None:
    """Heal on each day of rest that is fed. Anything else breaks the rest, which then begins anew."""
    clock = clock_of(game)
    rested = clock.rested + passing.days - passing.hungry if passing.is_rest else 0
    game.save(CLOCK, replace(clock, rested=0 if passing.hungry else rested))
    if (regained := regained_in(rested, game.book) - regained_in(clock.rested, game.book)) > 0:
        hurt = (each for each in living(game) if each.lost)
        if healed := tuple(save_character(game, each.after_damage(-regained)) for each in hurt):
            passing.told.append(Upkeep(healed=healed))


def drop_food(game: Game) -> None:
    """Give up a day's rations, if they are counted."""
    if food := game.get(FOOD.at()):
        if not food.rations:
            raise Refusal("The party has no food to drop. Nothing has changed.")
        game.save(FOOD, replace(food, rations=max(0, food.rations - (party_size(game) or 1))))


def with_time_left(game: Game, condition: Condition, fight: int = 0, round_: int = 0) -> str:
    """A character's condition in words, such as "paralysed, 3 turns left"."""
    calendar = game.book[CALENDAR]
    if not (rounds := condition.rounds_left(fight, round_, days_passed(game), calendar)):
        return condition.word
    if condition.last_round:
        return f"{condition.word}, {counted(rounds, 'round')} left"
    return f"{condition.word}, {counted(ceil(rounds / calendar.rounds_a_turn), 'turn')} left"
