"""What time does to a party: its weather, food, conditions and wounds, and the lights that /torch keeps."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import OFF, Game, Outcome, Public, Refusal, Request, Setting, Shelf, action, anywhere
from bot.engine.game import COUNTERS, IdCounter
from bot.play.atlas import COLOUR, colour_dice
from bot.play.party.roster import living, party_size, roster_of, save_character
from bot.play.situation import CLOCK, Passing, as_time_passes, clock_of, days_passed, situation_of, today
from bot.play.status import status_section
from bot.rules import limits
from bot.rules.colour.country import Weather, weather_on
from bot.rules.dungeon.walking import EXPLORING_FIGURES, Light, LightKind
from bot.rules.party.characters import Character
from bot.rules.party.haul import Food, after_days
from bot.rules.wounds import regained_in

_MOST_LIGHTS = 20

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
    """Roll, once, the number that every day's weather follows from.

    It is a counter, so that no undo changes the past.
    """
    if not game.last_id("weather"):
        game.put(COUNTERS.at("weather"), IdCounter(colour_dice(game, "weather").die(1_000_000)))


def weather_today(game: Game) -> Weather | None:
    """The weather on the party's date, or None if the campaign does not tell it."""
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
    """Heal on each day of rest that is fed. Anything else breaks the rest, which then begins anew.

    Those who are down must be tended first.
    """
    clock = clock_of(game)
    rested = clock.rested + passing.days - passing.hungry if passing.is_rest else 0
    game.save(CLOCK, replace(clock, rested=0 if passing.hungry else rested))
    if (regained := regained_in(rested, game.book) - regained_in(clock.rested, game.book)) > 0:
        hurt = (
            each
            for each in living(game)
            if each.lost and each.left and all(one.word != "petrified" for one in each.conditions)
        )
        if healed := tuple(save_character(game, each.after_damage(-regained)) for each in hurt):
            passing.told.append(Upkeep(healed=healed))


def drop_food(game: Game) -> None:
    """Give up a day's rations, if they are counted."""
    if food := game.get(FOOD.at()):
        if not food.rations:
            raise Refusal("The party has no food to drop. Nothing has changed.")
        game.save(FOOD, replace(food, rations=max(0, food.rations - (party_size(game) or 1))))


Burning = Literal["turns", "real time"]


DUNGEON_TIME = Setting(
    "dungeon-time",
    subject="Dungeon",
    values={
        "1974": "torches burn by turns, with a wandering check each turn",
        "shadowdark": "torches burn in real time, with checks by the level's danger",
    },
)


class Lights(Struct, frozen=True):
    """The party's lights. With none left it is in the dark, and with no such document nobody is counting."""

    lit: Annotated[tuple[Light, ...], Meta(max_length=_MOST_LIGHTS)] = ()

    def merged(self, other: "Lights") -> "Lights":
        """Both parties' lights, as many as one can have."""
        return Lights((self.lit + other.lit)[:_MOST_LIGHTS])


class LightsOut(Public, frozen=True):
    """Some lights have just burnt out."""

    burnt_out: tuple[Light, ...]
    dark: bool


class LightTorch(Request, frozen=True):
    bearer: str = ""
    burns: Burning | None = None
    kind: LightKind = "torch"
    turns: int | None = None


class PutOutTorch(Request, frozen=True):
    light: int


class TorchChanged(Public, frozen=True):
    who: str
    light: Light
    lit: bool
    others: tuple[Light, ...]


class LightsBurning(Public, frozen=True):
    lights: tuple[Light, ...]


LIGHTS = Shelf("lights", Lights, owner="party", merge=Lights.merged)


def burning_lights(game: Game) -> tuple[Light, ...]:
    """The party's lights that have turns or real time left."""
    return tuple(light for light in (game.get(LIGHTS.at()) or Lights()).lit if light.burns(game.caller.now))


def is_dark(game: Game) -> bool:
    """Whether the last light has gone out underground, or has burnt out unnoticed anywhere."""
    lights = game.get(LIGHTS.at())
    return bool(lights and not burning_lights(game) and (lights.lit or situation_of(game).visit))


@as_time_passes(10)
def burn_lights(game: Game, passing: Passing) -> None:
    """Burn every light down. One that goes by the real clock outlasts nothing but exploring."""
    if (lights := game.get(LIGHTS.at())) is None:
        return
    after = [light.after(passing.turns) for light in lights.lit]
    burning = tuple(
        each for each in after if each.turns or (passing.doing == "explore" and each.burns(game.caller.now))
    )
    if out := tuple(each for each in after if each not in burning):
        passing.told.append(LightsOut(out, dark=passing.place == "underground" and not burning))
    if burning or passing.place == "underground":
        game.save(LIGHTS, Lights(burning))
    else:
        game.delete(LIGHTS.at())


@action(referee=False, when=anywhere)
def light_torch(game: Game, request: LightTorch) -> Outcome:
    """Light a torch or a lantern, which burns by turns or by the real clock."""
    bearer = limits.tidy_name(request.bearer, "A bearer's name") if request.bearer else ""
    others = burning_lights(game)
    if len(others) >= _MOST_LIGHTS:
        raise Refusal(f"{_MOST_LIGHTS} lights are burning already. Put one out first.", hint="/status")
    lasts = game.book[EXPLORING_FIGURES]
    turns = lasts.lantern_turns if request.kind == "lantern" else lasts.torch_turns
    if request.turns is not None:
        turns = limits.within(request.turns, 1, limits.TURNS_A_CALL, "The turns", hint="/torch turns:12")
    light = Light(game.new_id("light"), bearer, turns, kind=request.kind)
    if request.burns == "real time" or (not request.burns and game.setting(DUNGEON_TIME) == "shadowdark"):
        seconds = lasts.torch_minutes * 60 * turns / lasts.torch_turns
        light = replace(light, turns=0, until=game.caller.now + seconds)
    game.save(LIGHTS, Lights((*others, light)))
    return Outcome(public=TorchChanged(bearer or game.caller.name, light, lit=True, others=others))


@action(referee=False, when=anywhere)
def put_out_torch(game: Game, request: PutOutTorch) -> Outcome:
    """Put out one of the party's lights, whoever bears it."""
    lights = {light.id: light for light in burning_lights(game)}
    if request.light not in lights:
        raise Refusal("That light is out already.", hint="/torch")
    light = lights.pop(request.light)
    others = tuple(lights.values())
    game.save(LIGHTS, Lights(others))
    return Outcome(public=TorchChanged(game.caller.name, light, lit=False, others=others))


@status_section(30)
def lights_burning(game: Game) -> LightsBurning | None:
    """The lights for /status, if any burn or the party is in the dark."""
    burning = burning_lights(game)
    return LightsBurning(burning) if burning or is_dark(game) else None
