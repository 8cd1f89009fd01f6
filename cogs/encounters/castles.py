"""How meeting the master of a castle reads."""

from collections.abc import Iterator

from bot.chat.rendering import renders
from bot.chat.text import dotted, lines, plain
from bot.engine.replies import Button, Form, Reply, button
from bot.play.encounters.castles import CastleResultRecorded, MasterSeen, RecordCastleResult
from bot.play.encounters.evasion import EvadeEncounter
from bot.play.encounters.reports import CastleEncounter
from bot.play.origins import StartFight
from bot.rules.words import counted, either, sentence
from cogs.creatures import stat_line
from cogs.encounters.wording import occasion_line, surprise_felt, surprise_told
from cogs.lairs.results import already_counted, killed_field
from cogs.people import castle_lines, character_of, master_of


@renders
def _castle_encounter(report: CastleEncounter) -> Reply:
    met, household = report.master, report.master.household
    master, castle, mood = master_of(household), plain(household.castle.name), plain(met.reaction.mood.result)
    if met.approach:
        who = f"{master}{_with(met.seen)}"
        verdict = (
            f"**{who}, {met.approach.yards:,} yards away: {mood}.** {surprise_told(met.approach.surprise)}"
        )
        where = (
            f"{counted(met.hexes_off, 'hex', 'hexes')} off in {household.at}"
            if met.hexes_off
            else "in this hex"
        )
        whence = f"{'Abroad from' if met.stance == 'abroad' else 'Comes out from'} {castle}, {where}."
    else:
        verdict, whence = f"**{master}, stays behind the walls of {castle}: {mood}.**", ""
    return Reply(
        lines(
            verdict,
            whence,
            character_of(household),
            *(
                f"{plain(sentence(each.creature.counted(each.count)))}: {stat_line(each.creature)}"
                for each in met.present
            ),
            "-# " + dotted(occasion_line(report.occasion), f"reaction {met.reaction.throw}"),
        ),
        tuple(_buttons(report)),
    )


@renders
def _master_seen(report: MasterSeen) -> Reply:
    if not (approach := report.approach):
        return Reply("**A castle, with its gate shut and men on its walls.**")
    who = f"Someone of rank under a banner{_with(report)}"
    return Reply(f"**{who}, {approach.yards:,} yards away.**{surprise_felt(approach.surprise)}")


@renders
def _castle_result_recorded(report: CastleResultRecorded) -> Reply:
    verdict = f"**Recorded: {plain(either(report.killed, 'and'))} killed.**"
    return Reply(lines(verdict, already_counted(report.already), castle_lines(report.household)))


def _with(seen: MasterSeen) -> str:
    return f", with {plain(either(seen.followers, 'and'))}" if seen.followers else ""


def _buttons(report: CastleEncounter) -> Iterator[Button]:
    met = report.master
    yield button("Start fight", StartFight(met.foes))
    if met.approach:
        master = met.present[0].creature.name
        yield button("Evade", EvadeEncounter(master, 1, met.approach.surprise, report.occasion.ground))
    fields = tuple(killed_field(each.role, each.creature, each.count) for each in met.present)
    yield button("Record result", RecordCastleResult(met.foes), form=Form("Record result", fields))
