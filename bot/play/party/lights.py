"""Torches, which everyone can see."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine import Game, Outcome, Public, Refusal, Request, Setting, Shelf, action
from bot.play.atlas.documents import days_passed
from bot.play.atlas.dungeons import ongoing_visit
from bot.play.status import status_section
from bot.rules import limits
from bot.rules.calendar import CALENDAR
from bot.rules.dungeon.exploring import EXPLORING_FIGURES, Light

Burning = Literal["turns", "real time"]

_MOST_LIGHTS = 20

DUNGEON_TIME = Setting(
    "dungeon-time",
    subject="Dungeon",
    values={
        "1974": "torches burn by turns, with a wandering check each turn",
        "shadowdark": "torches burn in real time, with checks by the level's danger",
    },
)


class Lights(Struct, frozen=True):
    """The party's torches."""

    lit: Annotated[tuple[Light, ...], Meta(max_length=_MOST_LIGHTS)] = ()
    as_of: Annotated[float, Meta(ge=0, le=1e11)] = 0  # the date, in days, at which they had those turns left

    def merged(self, other: "Lights") -> "Lights":
        """Those of an earlier day have burnt out."""
        latest = max(self.as_of, other.as_of)
        lit = [light for each in (self, other) if int(each.as_of) == int(latest) for light in each.lit]
        return Lights(tuple(lit[:_MOST_LIGHTS]), latest)


class LightTorch(Request, frozen=True):
    bearer: str = ""
    burns: Burning | None = None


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


def lights_of(game: Game) -> tuple[Light, ...]:
    """They burn down however the date moves. One that has burnt out stays listed until an action notices."""
    lights = game.get(LIGHTS.at())
    if lights is None:
        return ()
    turns = round((days_passed(game) - lights.as_of) * game.book[CALENDAR].turns_a_day)
    return tuple(light.after(max(turns, 0)) for light in lights.lit)


def is_dark(game: Game) -> bool:
    """Whether the last of today's lights has gone out underground, or has burnt out unnoticed anywhere."""
    lights = game.get(LIGHTS.at())
    if lights is None or burning_lights(game) or days_passed(game) - lights.as_of >= 1:
        return False
    return bool(lights.lit or ongoing_visit(game))


def save_lights(game: Game, lights: tuple[Light, ...]) -> None:
    game.save(LIGHTS, Lights(lights, days_passed(game)))


@action(referee=False)
def light_torch(game: Game, request: LightTorch) -> Outcome:
    bearer = limits.tidy_name(request.bearer, "A bearer's name") if request.bearer else ""
    others = burning_lights(game)
    if len(others) >= _MOST_LIGHTS:
        raise Refusal(f"{_MOST_LIGHTS} torches are burning already. Put one out first.", hint="/status")
    lasts, number = game.book[EXPLORING_FIGURES], game.new_id("light")
    if request.burns == "real time" or (not request.burns and game.setting(DUNGEON_TIME) == "shadowdark"):
        light = Light(number, bearer, until=game.caller.now + lasts.torch_minutes * 60)
    else:
        light = Light(number, bearer, turns=lasts.torch_turns)
    save_lights(game, (*others, light))
    return Outcome(public=TorchChanged(bearer or game.caller.name, light, lit=True, others=others))


@action(referee=False)
def put_out_torch(game: Game, request: PutOutTorch) -> Outcome:
    lights = {light.id: light for light in burning_lights(game)}
    if request.light not in lights:
        raise Refusal("That torch is out already.", hint="/torch")
    light = lights.pop(request.light)
    others = tuple(lights.values())
    save_lights(game, others)
    return Outcome(public=TorchChanged(game.caller.name, light, lit=False, others=others))


@status_section(30)
def lights_burning(game: Game) -> LightsBurning | None:
    burning = burning_lights(game)
    return LightsBurning(burning) if burning or (lights_of(game) and is_dark(game)) else None


def burning_lights(game: Game) -> tuple[Light, ...]:
    return tuple(light for light in lights_of(game) if light.burns(game.caller.now))
