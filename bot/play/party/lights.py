"""Torches and lanterns, which everyone can see."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Setting, Shelf, action
from bot.engine.actions import anywhere
from bot.play.situation import Passing, as_time_passes, situation_of
from bot.play.status import status_section
from bot.rules import limits
from bot.rules.dungeon.exploring import EXPLORING_FIGURES, Light, LightKind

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
    """The party's lights. With none left it is in the dark, and with no such document nobody is counting."""

    lit: Annotated[tuple[Light, ...], Meta(max_length=_MOST_LIGHTS)] = ()

    def merged(self, other: "Lights") -> "Lights":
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
    lights = {light.id: light for light in burning_lights(game)}
    if request.light not in lights:
        raise Refusal("That light is out already.", hint="/torch")
    light = lights.pop(request.light)
    others = tuple(lights.values())
    game.save(LIGHTS, Lights(others))
    return Outcome(public=TorchChanged(game.caller.name, light, lit=False, others=others))


@status_section(30)
def lights_burning(game: Game) -> LightsBurning | None:
    burning = burning_lights(game)
    return LightsBurning(burning) if burning or is_dark(game) else None
