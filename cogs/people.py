"""How settlements, castles and their masters read, in every subject."""

from bot.chat.rendering import renders
from bot.chat.text import counted, dotted, lines, plain, sentence
from bot.play.origins import StartFight
from bot.play.people import Household, MasterMet, MasterSeen
from bot.play.replies import Reply, button
from bot.rules.names import either
from cogs.creatures import stat_line


def castle_lines(household: Household) -> str:
    """For referees: who holds a castle, with what, and what they want."""
    castle = household.castle
    if not castle.has_master:
        return f"{plain(castle.name)} has lost its master, and holds {_forces(household)}."
    return lines(
        f"{plain(castle.name)} is held by {_master(household)}, with {_forces(household)}.",
        _character(household),
    )


@renders
def _master_met(report: MasterMet) -> Reply:
    household = report.household
    master, castle = _master(household), plain(household.castle.name)
    retinue = f" with {plain(either(report.seen.followers, 'and'))}" if report.seen.followers else ""
    doing = {
        "within": f"stays behind the walls of {castle}",
        "comes out": f"comes out from {castle}{retinue}",
        "abroad": f"is met away from {castle}{retinue}",
    }[report.stance]
    distance = f", {counted(report.hexes_off, 'hex', 'hexes')} off" if report.hexes_off else ""
    return Reply(
        lines(
            f"**{master}, {doing}: {plain(report.reaction.mood.result)}.**",
            _character(household),
            dotted(f"The castle is in hex {household.at}{distance}", f"reaction {report.reaction.throw}"),
            *(
                f"{plain(each.creature.counted(each.count))}: {stat_line(each.creature)}"
                for each in report.present
            ),
        ),
        (button("Start fight", StartFight(report.foes)),),
    )


@renders
def _master_seen(report: MasterSeen) -> Reply:
    if report.stance == "within":
        return Reply("**A castle, with its gate shut and men on its walls.**")
    retinue = f", with {plain(either(report.followers, 'and'))}" if report.followers else ""
    return Reply(f"**Someone of rank approaches under a banner{retinue}.**")


def _master(household: Household) -> str:
    ranks = (each.creature.name for each in household.companies if each.role == "master")
    return plain(", ".join([household.castle.master, *ranks]))


def _forces(household: Household) -> str:
    forces = [each.creature.counted(each.count) for each in household.companies if each.role != "master"]
    return plain(either(forces, "and")) or "no men"


def _character(household: Household) -> str:
    castle = household.castle
    return f"{plain(sentence(castle.character))}. Demands {plain(castle.demand)}."
