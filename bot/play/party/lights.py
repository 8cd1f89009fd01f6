"""The party's lights, and the torches and oil that they use up."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Setting, Shelf, action, anywhere
from bot.play.party.belongings import draw_supplies, supply_of
from bot.play.party.roster import living, own_listed, own_living, party_size
from bot.play.situation import Passing, as_time_passes, situation_of
from bot.play.status import status_section
from bot.rules import limits
from bot.rules.dungeon.walking import EXPLORING_FIGURES, Light, LightKind

_MOST_LIGHTS = 20

_FUEL = {"torch": "torch", "lantern": "oil"}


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
    quenched: bool = False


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
    left: int | None = None  # torches or flasks, if they are counted


class LightsBurning(Public, frozen=True):
    lights: tuple[Light, ...]


LIGHTS = Shelf("lights", Lights, owner="party", merge=Lights.merged, usual=True)


def burning_lights(game: Game) -> tuple[Light, ...]:
    """The party's lights that have turns or real time left."""
    return tuple(
        light for light in (game.get_once(LIGHTS.at()) or Lights()).lit if light.burns(game.caller.now)
    )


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
        each
        for each in after
        if each.turns or each.lasting or (passing.doing == "explore" and each.burns(game.caller.now))
    )
    if out := tuple(each for each in after if each not in burning):
        passing.told.append(LightsOut(out, dark=passing.place == "underground" and not burning))
    if burning or passing.place == "underground":
        game.save(LIGHTS, Lights(burning))
    else:
        game.delete(LIGHTS.at())


@action(referee=False, trusts=("burns", "turns"), when=anywhere)
def light_torch(game: Game, request: LightTorch) -> Outcome:
    """Light a torch or a lantern, which burns by turns or by the real clock."""
    bearer = limits.tidy_name(request.bearer, "A bearer's name") if request.bearer else ""
    others = burning_lights(game)
    lasts = game.book[EXPLORING_FIGURES]
    turns = lasts.lantern_turns if request.kind == "lantern" else lasts.torch_turns
    if request.turns is not None:
        turns = limits.within(request.turns, 1, limits.TURNS_A_CALL, "The turns", hint="/torch turns:12")
    light = Light(game.new_id("light"), bearer, turns, kind=request.kind)
    if request.burns == "real time" or (not request.burns and game.setting(DUNGEON_TIME) == "shadowdark"):
        seconds = lasts.torch_minutes * 60 * turns / lasts.torch_turns
        light = replace(light, turns=0, until=game.caller.now + seconds)
    add_light(game, light)
    left = _use_fuel(game, request.kind)
    return Outcome(
        public=TorchChanged(bearer or _callers_name(game), light, lit=True, others=others, left=left)
    )


def _callers_name(game: Game) -> str:
    return next(
        (each.name for each in own_listed(game) if not (each.dead or each.hireling)), game.caller.name
    )


def add_light(game: Game, light: Light) -> None:
    """Add a light to those that are burning, unless there are too many."""
    if len(others := burning_lights(game)) >= _MOST_LIGHTS:
        raise Refusal(f"{_MOST_LIGHTS} lights are burning already. Put one out first.", hint="/status")
    game.save(LIGHTS, Lights((*others, light)))


def put_out_flames(game: Game) -> LightsOut | None:
    """Put out every light that is not magic, and tell of it.

    Underground, the party may then be in the dark.
    """
    flames, magic = (
        [each for each in burning_lights(game) if each.magic == is_magic] for is_magic in (False, True)
    )
    game.save(LIGHTS, Lights(tuple(magic)))
    return LightsOut(tuple(flames), dark=not magic, quenched=True) if flames else None


def leave_lights_at_home(game: Game) -> None:
    """Stop counting the party's lights, but for any that burn for good."""
    if lasting := tuple(each for each in burning_lights(game) if each.lasting):
        game.save(LIGHTS, Lights(lasting))
    else:
        game.delete(LIGHTS.at())


def light_to_hand(game: Game) -> LightKind | None:
    """What the party could light now, a torch before a lantern. None if it has neither."""
    return next(
        (kind for kind in get_args(LightKind) if _has_fuel(game, kind)),
        "torch" if _is_on_paper(game) else None,
    )


def _has_fuel(game: Game, kind: LightKind) -> bool:
    return bool(supply_of(game, kind) and supply_of(game, _FUEL[kind]))


def _is_on_paper(game: Game) -> bool:
    """Whether anyone in the party may have torches that the bot does not count."""
    party = [each for each in living(game) if not each.hireling]
    return not party or not all(each.kept for each in party) or (party_size(game) or 0) > len(living(game))


def _use_fuel(game: Game, kind: LightKind) -> int | None:
    """Take a torch or a flask from whoever has one, and say how many are left.

    A paper sheet's is not counted.
    """
    own = own_living(game)
    if own and not game.is_referee and not any(each.kept for each in own):
        return None
    if _has_fuel(game, kind):
        draw_supplies(game, _FUEL[kind], 1)
        return supply_of(game, _FUEL[kind])
    if _is_on_paper(game):
        return None
    lacking = "oil" if kind == "lantern" and supply_of(game, kind) else f"a {kind}"
    raise Refusal(
        f"Nobody in the party has {lacking}. A shop sells it.",
        hint="/haul add:6 torches" if game.is_referee else "",
    )


@action(referee=False, when=anywhere)
def put_out_torch(game: Game, request: PutOutTorch) -> Outcome:
    """Put out one of the party's lights, whoever bears it."""
    lights = {light.id: light for light in burning_lights(game)}
    if request.light not in lights:
        raise Refusal("That light is out already.", hint="/torch")
    light = lights.pop(request.light)
    others = tuple(lights.values())
    game.save(LIGHTS, Lights(others))
    return Outcome(public=TorchChanged(_callers_name(game), light, lit=False, others=others))


@status_section(30, on_card=True)
def lights_burning(game: Game) -> LightsBurning | None:
    """The lights for /status, if any burn or the party is in the dark."""
    burning = burning_lights(game)
    return LightsBurning(burning) if burning or is_dark(game) else None
