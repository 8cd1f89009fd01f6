"""/explore and /torch, and their sections of /status."""

from collections import Counter
from collections.abc import Sequence

from discord import app_commands
from msgspec.structs import replace

from bot.chat import Interaction, Subject, renders
from bot.chat.text import countdown, dotted, lines, percent, plain, small
from bot.engine import Reply, button
from bot.play.dungeon.exploring import Explore, Explored, ExploringSeen, TimePassed
from bot.play.dungeon.stocking import StockAgain
from bot.play.dungeon.visits import VisitRecap
from bot.play.fight.joining import StartFight
from bot.play.party.lights import Burning, LightsBurning, LightTorch, PutOutTorch, TorchChanged
from bot.rules.dungeon.exploring import Danger, Light, TurnsChecked
from bot.rules.words import counted, either, sentence
from cogs.dungeon.wording import budget_line, stat_lines
from cogs.ledger import record_button
from cogs.places import WHERE, dungeon_names, level_name
from cogs.ranges import DungeonLevel, Turns

_MOST_FACES = 12
_DARK = "No torch is burning."


class ExploringCog(Subject):
    @app_commands.command(
        description="Referee: pass turns underground: torches burn, and monsters may wander by"
    )
    @app_commands.describe(
        turns="Ten minutes each. They stop when something comes",
        danger="How often this level is checked from now on: as in 1974, or Shadowdark's three grades",
        **WHERE,
    )
    @app_commands.autocomplete(dungeon=dungeon_names)
    async def explore(
        self,
        interaction: Interaction,
        turns: Turns = 1,
        danger: Danger | None = None,
        level: DungeonLevel | None = None,
        dungeon: str = "",
    ) -> None:
        await self.answer(interaction, Explore(turns=turns, danger=danger, level=level, dungeon=dungeon))

    @app_commands.command(description="Light a torch, and keep track of it")
    @app_commands.describe(bearer="Who carries it", burns="By the turns that pass, or by the real clock")
    async def torch(self, interaction: Interaction, bearer: str = "", burns: Burning | None = None) -> None:
        await self.answer(interaction, LightTorch(bearer, burns))


@renders
def _explored(report: Explored) -> Reply:
    floor, passed, bestiary = report.floor, report.passed, report.bestiary
    onward = Explore(turns=report.turns_left or 1, level=floor.level, dungeon=floor.dungeon)
    buttons = [
        button(f"Go on: {counted(onward.turns, 'turn')}" if report.turns_left else "Next turn", onward)
    ]
    checks = small(sentence(level_name(floor.dungeon, floor.level)), _checks(report.stretch))
    if report.wanderers is None:
        verdict = f"**{_time_passes(passed)}, and nothing comes.**"
        return Reply(lines(verdict, _light_news(passed), checks), tuple(buttons))
    purchase, distance, foes = report.wanderers.purchase, report.wanderers.distance, report.wanderers.foes
    who = either([group.in_words(bestiary) for group in purchase.groups], "and") or "something"
    if foes:
        buttons[:0] = [button("Start fight", StartFight(foes), presses="any"), record_button(foes, who)]
    text = lines(
        f"**After {counted(passed.turns, 'turn')}: {plain(who)}, {distance.total:,} ft away.**",
        plain(purchase.text),
        stat_lines(purchase.groups, bestiary),
        _light_news(passed),
        small(budget_line(purchase.budget, purchase.bought, bestiary), f"{distance} ft"),
        checks,
    )
    return Reply(text, tuple(buttons))


@renders
def _seen(report: ExploringSeen) -> Reply:
    creatures = plain(either(report.creatures, "and"))
    sight = f" You see {creatures}, {report.feet:,} ft away." if creatures else ""
    return Reply(lines(f"**{_time_passes(report.passed)}.{sight}**", _light_news(report.passed)))


@renders
def _torch(report: TorchChanged) -> Reply:
    light, who = report.light, plain(report.who)
    others = (
        report.others and f"{'Also' if report.lit else 'Still'} burning: {lights_in_words(report.others)}"
    )
    if not report.lit:
        return Reply(lines(f"**{who} puts out {plain(_name(light))}.**", others or _DARK))
    lasts = (
        f"It burns out {countdown(light.until)}."
        if light.until
        else f"It lasts {counted(light.turns, 'turn')}."
    )
    return Reply(
        lines(f"**{who} lights a torch.** {lasts}", others or None),
        (button("Put it out", PutOutTorch(light.id)),),
    )


@renders
def _lights(report: LightsBurning) -> Reply:
    if not report.lights:
        return Reply("**The last torch has burnt out.**")
    return Reply(f"**Light:** {lights_in_words(report.lights)}")


@renders
def _recap(report: VisitRecap) -> Reply:
    visit = report.visit
    room = f"room {plain(visit.room)}, " if visit.room else ""
    text = lines(
        f"**Last underground {countdown(visit.last_at)}:** {room}{level_name(visit.dungeon, visit.level)}",
        visit_in_words(report),
    )
    return Reply(text, () if visit.restocked else (button("Restock", StockAgain(dungeon=visit.dungeon)),))


def visit_in_words(report: VisitRecap) -> str:
    visit = report.visit
    return dotted(
        counted(visit.turns, "turn") if visit.turns else None,
        f"{counted(len(visit.entered), 'room')} entered" if visit.entered else None,
        f"killed {plain(either(report.killed, 'and'))}" if report.killed else None,
        f"captured {plain(either(report.captured, 'and'))}" if report.captured else None,
        f"looted {visit.gold:,} gp" if visit.gold else None,
        "restocked since" if visit.restocked else None,
    )


def _time_passes(passed: TimePassed) -> str:
    return "A turn passes" if passed.turns == 1 else f"{passed.turns} turns pass"


def _checks(stretch: TurnsChecked) -> str:
    check, faces = stretch.check, stretch.faces
    danger = {"1974": "", "dark": "in the dark: "}.get(check.danger, f"{check.danger}: ")
    if not faces:
        return f"{danger}next check in {counted(check.every - stretch.unchecked, 'turn')}"
    rolled = ", ".join(map(str, faces)) if len(faces) <= _MOST_FACES else f"{len(faces)} checks"
    return f"{danger}d{check.die} ({rolled}), monsters on a {check.face} ({percent(check.chance)})"


def _light_news(passed: TimePassed) -> str:
    alike = Counter(Light(0, light.bearer) for light in passed.burnt_out)
    out = [
        f"{plain(sentence(_name(light, count)))} {'has' if count == 1 else 'have'} burnt out."
        for light, count in alike.items()
    ]
    if passed.burning:
        return lines(" ".join(out), f"Light: {lights_in_words(passed.burning)}")
    return " ".join([*out, _DARK]) if out else ""


def _name(light: Light, count: int = 1) -> str:
    if light.bearer:
        return f"{light.bearer}'s {'torch' if count == 1 else f'{count} torches'}"
    return "a torch" if count == 1 else f"{count} torches"


def lights_in_words(lights: Sequence[Light]) -> str:
    alike = Counter(replace(light, id=0) for light in lights)
    return dotted(*(f"{plain(_name(light, count))}, {_time_left(light)}" for light, count in alike.items()))


def _time_left(light: Light) -> str:
    return f"out {countdown(light.until)}" if light.until else f"{counted(light.turns, 'turn')} left"
