"""Record result, and a day's search."""

from bot.chat import renders
from bot.chat.text import lines, plain, shortened
from bot.engine import Button, Field, Form, Reply, button
from bot.play.encounters.actions import ApproachLair
from bot.play.encounters.reports import Encounter
from bot.play.lairs.finding import reference
from bot.play.lairs.losses import Loot, RecordLairResult, ResultRecorded
from bot.play.lairs.searching import LairSighted, Searched
from bot.play.lairs.showing import ShowLair
from bot.rules.bestiary import Creature
from bot.rules.words import counted, either, sentence
from cogs.lairs.wording import inhabitants
from cogs.treasure import hoard_lines, hoard_worth, shares_line

_LONGEST_KIND = 24  # a form's label holds 45 characters


def record_button(report: Encounter) -> Button:
    first, *retinue = report.groups
    fields = [
        killed_field("killed", first.creature, first.count),
        Field("fled", "Fled", "A number, or rest"),
        *(killed_field("retinue", each.creature, each.count) for each in retinue),
    ]
    if report.lair_reached:
        fields.append(Field("looted", "Was the lair looted?", "Yes or no"))
    return button("Record result", RecordLairResult(report.foes), form=Form("Record result", tuple(fields)))


def killed_field(name: str, creature: Creature, count: int) -> Field:
    kind = shortened(sentence(creature.noun(count)), _LONGEST_KIND)
    return Field(name, f"{kind} killed, of {count:,}", "A number, or all")


def already_counted(dead: int) -> str:
    return f"The fight had already counted {dead:,} of the dead." if dead else ""


@renders
def _result_recorded(report: ResultRecorded) -> Reply:
    lair, loot = report.lair, report.loot
    results = [
        report.killed and f"{plain(either(report.killed, 'and'))} killed",
        report.fled and f"{report.fled:,} fled",
        loot is not None and "the lair looted",
    ]
    left = f"has {lair.population:,} left of {lair.strength:,}, with {lair.at_home:,} at home"
    return Reply(
        lines(
            f"**Recorded: {', '.join(each for each in results if each)}.**",
            f"Lair {reference(lair)} {'is cleared' if lair.cleared else left}.",
            already_counted(report.already),
            _loot(loot).text if loot else None,
        )
    )


@renders
def _loot(report: Loot) -> Reply:
    hoard = report.hoard
    return Reply(
        lines(
            f"**Loot: {hoard_worth(hoard) or 'nothing rolled'}.**" if hoard else "**There is no hoard.**",
            f"{counted(report.freed, 'prisoner')} freed." if report.freed else None,
            hoard_lines(hoard),
            shares_line(report.seen.shares),
        )
    )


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
    return Reply(f"**You find a lair of {plain(report.creatures)}: {plain(report.site)}.**")
