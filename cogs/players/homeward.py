"""How the loss of a party reads, and the finding of its goods."""

from bot.chat import renders
from bot.chat.text import lines, plain
from bot.engine import Reply
from bot.play.players.homeward import GatherGoods, GoodsGathered, HeadHome, NobodyLeft, PartyLost, StartAgain
from bot.rules import either, noun
from cogs.fight.card import onslaught_lines
from cogs.situation import buttons_for, labels


@renders
def _party_lost(report: PartyLost) -> Reply:
    dead = (
        f"{plain(either(report.dead, 'and'))} {noun(len(report.dead), 'is', 'are')} dead. "
        if report.dead
        else ""
    )
    goods = "Its goods lie where it fell, for another to find. " if report.has_left_goods else ""
    blows = onslaught_lines(report.fought) if report.fought else ()
    return Reply(lines(*blows, f"**The party is lost.** {dead}{goods}A new one gathers in town."))


@renders
def _nobody_left(report: NobodyLeft) -> Reply:
    return Reply("**Nobody in the party is left alive.**", tuple(buttons_for(report.moves)))


@renders
def _goods_gathered(report: GoodsGathered) -> Reply:
    found = either([*([f"{report.gold:,} gp"] if report.gold else []), *report.things], "and")
    return Reply(f"**You gather what the lost party left:** {plain(found)}.")


labels(HeadHome, "Go home")
labels(StartAgain, "Start again in town")
labels(GatherGoods, "Gather the lost party's goods")
