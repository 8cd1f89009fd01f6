"""What a result leaves of a lair, and a day's search."""

from bot.chat import renders
from bot.chat.text import lines, plain
from bot.engine import Reply, button
from bot.play.encounters.actions import ApproachLair
from bot.play.lairs.finding import reference
from bot.play.lairs.holder import LairLeft
from bot.play.lairs.searching import LairSighted, Searched
from bot.play.lairs.showing import ShowLair
from cogs.lairs.showing import show_players_button
from cogs.lairs.wording import inhabitants


@renders
def _lair_left(report: LairLeft) -> Reply:
    lair = report.lair
    beside = f" and {plain(report.retinue)}" if report.retinue else ""
    living = plain(report.creature.counted(lair.population))
    left = f"has {living} left of {lair.strength:,}, with {lair.at_home:,} at home{beside}"
    show = button("Show lair", ShowLair(reference(lair)), presses="any")
    text = f"Lair {reference(lair)} {'is cleared' if lair.cleared else left}."
    return Reply(text, (show, *([show_players_button(lair)] if report.outdated else [])))


@renders
def _searched(report: Searched) -> Reply:
    lair, chance = report.lair, f"a {plain(report.chance)} chance"
    if not (lair and report.creature):
        why = f"There was {chance}." if report.chance else f"Hex {report.at} has no lair left to find."
        return Reply(lines("**The search finds no lair.**", why))
    return Reply(
        lines(
            f"**The search finds a lair: {inhabitants(lair, report.creature)}, {plain(lair.site)}.**",
            f"There was {chance}. Reveal marks it as found, and Approach meets those at home.",
        ),
        (
            button("Approach", ApproachLair(reference(lair))),
            button("Show lair", ShowLair(reference(lair)), presses="any"),
        ),
    )


@renders
def _lair_sighted(report: LairSighted) -> Reply:
    whose = f" of {plain(report.who)}" if report.who else ""
    return Reply(f"**You find a lair{whose}: {plain(report.site)}.**")
