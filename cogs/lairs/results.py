"""Record result, and a day's search."""

from bot.chat.rendering import renders
from bot.chat.text import counted, lines, plain, sentence, shortened
from bot.play.encounters.reports import Encounter, Group
from bot.play.lairs.finding import reference
from bot.play.lairs.losses import RecordLairResult, ResultRecorded
from bot.play.lairs.searching import LairSighted, Searched
from bot.play.lairs.showing import ShowLair
from bot.play.replies import Button, Field, Form, Reply, button
from bot.rules.names import either
from cogs.lairs.wording import inhabitants
from cogs.treasure import hoard_lines

_LONGEST_KIND = 24  # a form's label holds 45 characters


def record_button(report: Encounter) -> Button:
    first, *retinue = report.groups
    fields = [
        _killed("killed", first),
        Field("fled", "Fled", "A number, or rest"),
        *(_killed("retinue", each) for each in retinue),
    ]
    if report.lair_reached:
        fields.append(Field("looted", "Was the lair looted?", "Yes or no"))
    return button("Record result", RecordLairResult(report.foes), form=Form("Record result", tuple(fields)))


def _killed(name: str, group: Group) -> Field:
    kind = shortened(sentence(group.creature.many), _LONGEST_KIND)
    return Field(name, f"{kind} killed, of {group.count:,}", "A number, or all")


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
            f"The fight had already counted {report.already:,} of the dead." if report.already else None,
            f"{counted(report.freed, 'prisoner')} freed." if report.freed else None,
            lines(f"The loot is worth {loot.value:,} gp.", hoard_lines(loot)) if loot else None,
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
            f"There was {chance}. Reveal marks it as found.",
        ),
        (button("Show lair", ShowLair(reference(lair)), presses="any"),),
    )


@renders
def _lair_sighted(report: LairSighted) -> Reply:
    return Reply(f"**You find a lair of {plain(report.creatures)}: {plain(report.site)}.**")
