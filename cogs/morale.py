"""/morale, and how any morale check reads."""

from collections.abc import Iterable, Sequence

from discord import app_commands

from bot.chat.cog import Interaction, Subject, help_topic, suggests
from bot.chat.rendering import renders
from bot.chat.suggestions import Suggestion
from bot.chat.text import dotted, lines, percent, plain
from bot.engine.game import Game
from bot.engine.replies import Button, Reply, button
from bot.play.fight.blows import RunDown
from bot.play.fight.morale_checks import Chase, Nerve, Verdict
from bot.play.fight.naming import labels, listed_bestiary
from bot.play.fight.scene import current_fight, known_groups
from bot.play.fight.sights import ShowFight
from bot.play.morale import CheckMorale, MoraleInFull, known_hirelings
from bot.play.origins import Refuge
from bot.rules.morale import TEMPERAMENTS, Check
from bot.rules.words import sentence
from cogs.throws import with_modifier

_REFUGES_SHOWN = 3

help_topic(
    "morale",
    """
**Morale and reaction**
`/morale who:orcs` checks a group in the fight or a kind of creature. On 2d6, the score or less holds.
`/morale who:Tom score:8` checks a hireling and remembers the score. `temperament:brave` can stand for one.
A score of 2 never fights, and 12 never breaks. `modifier` is -2 to +2, and plus is braver.
In a fight, the first death and the loss of half each bring a check, until the group has held twice.
A referee's check on anything not in sight is private. `/reaction` rolls how strangers take to the party.
-# The rules are B/X's; `/campaign settings` has Shadowdark's and 5e's. Surrender when cornered is our ruling.
""",
)


@suggests(referee=False)
def _who(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [
        *labels(known_groups(game, current_fight(game))).values(),
        *(hireling.name for hireling in known_hirelings(game)),
        *sorted(creature.name for creature in listed_bestiary(game).creatures),
    ]


@suggests(referee=False)
def _temperaments(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return [(f"{each.temperament} ({each.score})", each.temperament) for each in game.book[TEMPERAMENTS]]


class MoraleCog(Subject):
    @app_commands.command(description="Check morale")
    @app_commands.describe(
        who="A group in the fight, a kind of creature, or any name with a score",
        score="From 2 (never fights) to 12 (never breaks); remembered for a name",
        modifier="From -2 to +2, and plus is braver; in Shadowdark or 5e, the Wisdom modifier",
        roll="The total of your real dice",
        temperament="In place of a score",
    )
    @app_commands.autocomplete(who=_who, temperament=_temperaments)
    async def morale(
        self,
        interaction: Interaction,
        who: str = "",
        score: int | None = None,
        modifier: int = 0,
        roll: int | None = None,
        temperament: str = "",
    ) -> None:
        await self.answer(interaction, CheckMorale(who, score, modifier, roll, temperament))


@renders
def _verdict(report: Verdict) -> Reply:
    working = (
        _working(report.check) if report.check else "-# The roll was entered." if report.entered else None
    )
    return Reply(lines(f"**{_words(report, report.who)}**", working))


@renders
def _in_full(report: MoraleInFull) -> Reply:
    nerve = report.nerve
    panel = [] if nerve.group is None else [button("Run the fight", ShowFight())]
    text = lines(f"**{nerve_verdict(nerve)}**", nerve_working(nerve), after_break(nerve))
    return Reply(text, (*chase_buttons(nerve), *panel))


def nerve_verdict(nerve: Nerve) -> str:
    return _words(nerve.verdict, nerve.who)


def nerve_working(nerve: Nerve) -> str:
    return dotted(nerve.cause and sentence(nerve.cause), _working(nerve.check))


def after_break(nerve: Nerve) -> str:
    """Whether they can be caught, where they run, and what a captive could tell."""
    refuges = nerve.refuges
    if not refuges:
        return _chase(nerve.chase)
    if nerve.verdict.then != "flee":
        return f"A captive could tell of {_places(refuges)}."
    beyond = refuges[0].way_known and len(refuges) > 1
    captive = (
        f"A captive could also tell of {_places(refuges[1:])}." if beyond else "A captive could tell of that."
    )
    return lines(_chase(nerve.chase), f"{flight_note(refuges)} {captive}")


def flight_note(refuges: Sequence[Refuge]) -> str:
    if refuges[0].way_known:
        return f"They run for {_places(refuges[:1])}."
    return f"They could run for {_places(refuges)}."


def _places(refuges: Sequence[Refuge]) -> str:
    places = [plain(f"{each.place} ({each.holds})" if each.holds else each.place) for each in refuges]
    unlisted = len(places) - _REFUGES_SHOWN
    return "; ".join(places[:_REFUGES_SHOWN]) + (f"; and {unlisted:,} more" if unlisted > 0 else "")


def chase_buttons(nerve: Nerve) -> list[Button]:
    chase = nerve.chase
    if chase and nerve.group is not None and nerve.leaving and (chase.caught or chase.party_speed is None):
        return [button("They are caught", RunDown(nerve.group, nerve.leaving), in_place=True)]
    return []


def _words(verdict: Verdict, who: str) -> str:
    result = "holds" if verdict.holds else "breaks"
    if not who:
        return f"Morale {result}."
    then = f", and it {verdict.then}s" if verdict.lone else f", and they {verdict.then}"
    return f"{sentence(plain(who))}: morale {result}{then if verdict.then else ''}."


def _working(check: Check) -> str:
    throw, odds = check.throw, f"({percent(check.chance)})"
    if throw is None:
        return f"Score {check.score} never {'breaks' if check.holds else 'fights'}, so there is no roll"
    if check.score is None:
        return f"{with_modifier(throw, check.modifier)}, needed {check.needed} or more {odds}"
    modified = f"score {check.score}, {check.modifier:+}" if check.modifier else ""
    return dotted(f"{throw}, needed {check.needed} or less {odds}", modified)


def _chase(chase: Chase | None) -> str:
    if chase is None:
        return ""
    if chase.party_speed is None:
        return f"At move {chase.speed}, only a faster party can catch them. `/party speed:` sets yours."
    speeds = f"move {chase.speed} against the party's {chase.party_speed}"
    return f"They can be caught: {speeds}." if chase.caught else f"They get away: {speeds}."
