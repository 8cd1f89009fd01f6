"""/torch, and how lights read."""

from collections import Counter
from collections.abc import Sequence

from discord import app_commands
from msgspec.structs import replace

from bot.chat import Interaction, Subject, renders
from bot.chat.text import countdown, dotted, lines, plain, small
from bot.engine import Reply, button
from bot.play.party.lights import Burning, LightsBurning, LightsOut, LightTorch, PutOutTorch, TorchChanged
from bot.rules import counted, sentence
from bot.rules.dungeon.walking import Light, LightKind
from cogs.options import Turns

_DARK = "No light is burning."


class LightsCog(Subject):
    @app_commands.command(description="Light a torch or a lantern, and keep track of it")
    @app_commands.describe(
        bearer="Who carries it",
        burns="By the turns that pass, or by the real clock",
        kind="A torch, unless you say",
        turns="How long it lasts, if not as long as usual",
    )
    async def torch(
        self,
        interaction: Interaction,
        bearer: str = "",
        burns: Burning | None = None,
        kind: LightKind = "torch",
        turns: Turns | None = None,
    ) -> None:
        await self.answer(interaction, LightTorch(bearer, burns, kind, turns))


@renders
def _torch(report: TorchChanged) -> Reply:
    light, who = report.light, plain(report.who)
    burning = lights_in_words(report.others)
    others = burning and f"{'Also' if report.lit else 'Still'} burning: {burning}"
    if not report.lit:
        return Reply(lines(f"**{who} puts out {plain(_name(light))}.**", others or _DARK))
    lasts = (
        f"It burns out {countdown(light.until)}."
        if light.until
        else f"It lasts {counted(light.turns, 'turn')}."
    )
    return Reply(
        lines(f"**{who} lights a {light.kind}.** {lasts}", others, small(_left(light, report.left))),
        (button("Put it out", PutOutTorch(light.id)),),
    )


@renders
def _lights(report: LightsBurning) -> Reply:
    if not report.lights:
        return Reply("**The last light has burnt out.**")
    return Reply(f"**Light:** {lights_in_words(report.lights)}")


@renders
def _lights_out(report: LightsOut) -> Reply:
    alike = Counter(Light(0, light.bearer, kind=light.kind, magic=light.magic) for light in report.burnt_out)
    out = " ".join(
        f"{plain(sentence(_name(light, count)))} {'has' if count == 1 else 'have'} "
        f"{'gone' if report.quenched or light.magic else 'burnt'} out."
        for light, count in alike.items()
    )
    return Reply(f"**{out}** {_DARK}" if report.dark else f"**{out}**")


def _name(light: Light, count: int = 1) -> str:
    if light.magic:
        return "a magic light" if count == 1 else f"{count} magic lights"
    several = counted(count, light.kind, "torches" if light.kind == "torch" else "")
    if light.bearer:
        return f"{light.bearer}'s {light.kind if count == 1 else several}"
    return f"a {light.kind}" if count == 1 else several


def lights_in_words(lights: Sequence[Light]) -> str:
    """Lights on one line with the time that each has left. Those alike are counted together."""
    alike = Counter(replace(light, id=0) for light in lights)
    return dotted(*(f"{plain(_name(light, count))}, {_time_left(light)}" for light, count in alike.items()))


def _time_left(light: Light) -> str:
    if light.lasting:
        return "for good"
    return f"out {countdown(light.until)}" if light.until else f"{counted(light.turns, 'turn')} left"


def _left(light: Light, count: int | None) -> str:
    fuel = ("torch", "torches") if light.kind == "torch" else ("flask of oil", "flasks of oil")
    return "" if count is None else f"{counted(count, *fuel)} left"
