"""/morale, and how any morale check reads."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, help_topic, renders, suggests
from bot.chat.text import dotted, lines, percent, plain
from bot.engine import Button, Game, Reply, button
from bot.play import fight
from bot.play.morale import CheckMorale
from bot.play.party import known_hirelings
from bot.rules import sentence
from bot.rules.morale import TEMPERAMENTS, MoraleCheck
from cogs.ledger import flight_line, places_in_words, refuge_menu
from cogs.options import DiceTotal, MoraleModifier, Score
from cogs.situation import labels

help_topic(
    "morale",
    """
**Morale and reaction**
`/morale who:orcs` checks a group in the fight or a kind of creature. On 2d6, the score or less holds.
`/morale who:Tom score:8` checks a hireling and remembers the score. `temperament:brave` can stand for one.
A score of 2 never fights, and 12 never breaks. `modifier` is -2 to +2, and plus is braver.
In a fight, the first death and the loss of half each bring a check, until the group has held twice.
The referee's monsters are the referee's to check, and a check that names a secret is private.
`/reaction` rolls how strangers take to the party.
-# The rules are B/X's; `/campaign settings` has Shadowdark's and 5e's. Surrender when cornered is our ruling.
""",
    to="Check morale",
)


@suggests(referee=False)
def _who(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [
        *fight.group_labels(fight.known_groups(game, fight.current_fight(game))).values(),
        *(hireling.name for hireling in known_hirelings(game)),
        *sorted(creature.name for creature in fight.listed_bestiary(game).creatures),
    ]


@suggests(referee=False)
def _temperaments(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return [(each.temperament, f"score {each.score}") for each in game.book[TEMPERAMENTS]]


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
        score: Score | None = None,
        modifier: MoraleModifier = 0,
        roll: DiceTotal | None = None,
        temperament: str = "",
    ) -> None:
        await self.answer(interaction, CheckMorale(who, score, modifier, roll, temperament))


@renders
def _verdict(report: fight.MoraleVerdict) -> Reply:
    working = (
        _working(report.check) if report.check else "-# The roll was entered." if report.entered else None
    )
    return Reply(lines(f"**{_words(report, report.who)}**", working))


@renders
def _in_full(report: fight.MoraleInFull) -> Reply:
    result = report.result
    panel = [] if result.group is None else [button("Run the fight", fight.ShowFight())]
    text = lines(f"**{morale_verdict(result)}**", morale_working(result), after_break(result))
    return Reply(text, (*chase_buttons(result), *panel, *refuge_menu(result.moves)))


def morale_verdict(result: fight.MoraleResult) -> str:
    """Whether morale holds and what follows, under the name that the referee knows them by."""
    return _words(result.verdict, result.who)


def morale_working(result: fight.MoraleResult) -> str:
    """What brought a check, and how its dice fell."""
    return dotted(result.cause and sentence(result.cause), _working(result.check))


def after_break(result: fight.MoraleResult) -> str:
    """Whether they can be caught, where they run, and what a captive could tell."""
    if result.refuges:
        return f"A captive could tell of {places_in_words(result.refuges)}."
    flight = result.flight
    beyond = flight.refuges[1:] if flight and flight.refuge and flight.refuge.way_known else ()
    captive = f" A captive could also tell of {places_in_words(beyond)}." if beyond else ""
    return lines(_chase(result.chase), flight_line(flight) + captive if flight else None)


def chase_buttons(result: fight.MoraleResult) -> list[Button]:
    """The button that runs down a fleeing group, if the party is faster or its speed is unknown."""
    chase = result.chase
    if chase and result.group is not None and result.leaving and (chase.caught or chase.party_speed is None):
        return [button("They are caught", fight.RunDown(result.group, result.leaving), in_place=True)]
    return []


def _words(verdict: fight.MoraleVerdict, who: str) -> str:
    result = "holds" if verdict.holds else "breaks"
    if not who:
        return f"Morale {result}."
    then = f", and it {verdict.then}s" if verdict.lone else f", and they {verdict.then}"
    return f"{sentence(plain(who))}: morale {result}{then if verdict.then else ''}."


def _working(check: MoraleCheck) -> str:
    throw, odds = check.throw, f"({percent(check.chance)})"
    if throw is None:
        return f"Score {check.score} never {'breaks' if check.holds else 'fights'}, so there is no roll"
    if check.score is None:
        return f"{throw.with_modifier(check.modifier)}, needed {check.needed} or more {odds}"
    modified = f"score {check.score}, {check.modifier:+}" if check.modifier else ""
    return dotted(f"{throw}, needed {check.needed} or less {odds}", modified)


def _chase(chase: fight.Chase | None) -> str:
    if chase is None:
        return ""
    if chase.party_speed is None:
        return f"At move {chase.speed}, only a faster party can catch them. `/party speed:` sets yours."
    speeds = f"move {chase.speed} against the party's {chase.party_speed}"
    return f"They can be caught: {speeds}." if chase.caught else f"They get away: {speeds}."


labels(CheckMorale, "Check morale: {}", in_place=True)
