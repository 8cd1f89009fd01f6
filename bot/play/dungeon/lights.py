"""Torches, which everyone can see."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine.actions import Outcome, Public, Request, action
from bot.engine.documents import Shelf
from bot.engine.game import Game
from bot.engine.settings import Setting
from bot.play.atlas.documents import CLOCK, Clock
from bot.play.status import status_section
from bot.rules import limits
from bot.rules.calendar import CALENDAR
from bot.rules.dungeon.exploring import EXPLORING_FIGURES, Light
from bot.rules.errors import Refusal

Burning = Literal["turns", "real time"]

_MOST_LIGHTS = 20

UNDERGROUND = Setting(
    "dungeon-time",
    subject="Dungeon",
    values={
        "1974": "torches burn by turns, with a wandering check each turn",
        "shadowdark": "torches burn in real time, with checks by the level's danger",
    },
)


class Lights(Struct, frozen=True):
    lit: Annotated[tuple[Light, ...], Meta(max_length=_MOST_LIGHTS)] = ()
    as_of: Annotated[float, Meta(ge=0, le=1e11)] = 0  # the date, in days, at which they had those turns left


class LightTorch(Request, frozen=True):
    bearer: str = ""
    burns: Burning | None = None


class PutOutTorch(Request, frozen=True):
    light: int


class TorchNews(Public, frozen=True):
    who: str
    light: Light
    lit: bool
    others: tuple[Light, ...]


class LightsBurning(Public, frozen=True):
    lights: tuple[Light, ...]


LIGHTS = Shelf("lights", Lights, owner="party")


def lights_of(game: Game) -> tuple[Light, ...]:
    """They burn down however the date moves. One that has burnt out stays listed until an action notices."""
    lights = game.get(LIGHTS.at())
    if lights is None:
        return ()
    turns = round((_date(game) - lights.as_of) * game.book[CALENDAR].turns_a_day)
    return tuple(light.after(max(turns, 0)) for light in lights.lit)


def keep_lights(game: Game, lights: tuple[Light, ...]) -> None:
    game.save(LIGHTS, Lights(lights, _date(game)))


@action(referee=False)
def light_torch(game: Game, request: LightTorch) -> Outcome:
    bearer = limits.tidy_name(request.bearer, "A bearer's name") if request.bearer else ""
    others = _burning(game)
    if len(others) >= _MOST_LIGHTS:
        raise Refusal(f"{_MOST_LIGHTS} torches are burning already. Put one out first.", hint="/status")
    lasts, number = game.book[EXPLORING_FIGURES], game.new_id("light")
    if request.burns == "real time" or (not request.burns and game.setting(UNDERGROUND) == "shadowdark"):
        light = Light(number, bearer, until=game.asker.now + lasts.torch_minutes * 60)
    else:
        light = Light(number, bearer, turns=lasts.torch_turns)
    keep_lights(game, (*others, light))
    return Outcome(public=TorchNews(bearer or game.asker.name, light, lit=True, others=others))


@action(referee=False)
def put_out_torch(game: Game, request: PutOutTorch) -> Outcome:
    lights = {light.id: light for light in _burning(game)}
    if request.light not in lights:
        raise Refusal("That torch is out already.", hint="/torch")
    light = lights.pop(request.light)
    others = tuple(lights.values())
    keep_lights(game, others)
    return Outcome(public=TorchNews(game.asker.name, light, lit=False, others=others))


@status_section(30)
def lights_burning(game: Game) -> LightsBurning | None:
    return LightsBurning(_burning(game)) if lights_of(game) else None


def _burning(game: Game) -> tuple[Light, ...]:
    return tuple(light for light in lights_of(game) if light.burns(game.asker.now))


def _date(game: Game) -> float:
    return (game.get(CLOCK.at()) or Clock()).days
