"""How joining, staying behind and going home early read."""

from bot.chat import renders
from bot.chat.text import plain
from bot.engine import Reply
from bot.play.party.going import CaughtUp, Join, Joined, WentHome
from bot.rules import either, noun
from cogs.situation import labels

_DOINGS = {"": ("is going", "are going"), "coming": ("is on the way", "are on the way")}


@renders
def _joined(report: Joined) -> Reply:
    doing = noun(len(report.names), *_DOINGS.get(report.away, ("stays in town", "stay in town")))
    return Reply(
        f"**{plain(either(report.names, 'and'))} "
        f"{doing}{', since the party is full' if report.is_full else ''}.**"
    )


@renders
def _caught_up(report: CaughtUp) -> Reply:
    return Reply(
        f"{plain(either(report.names, 'and'))} {noun(len(report.names), 'catches', 'catch')} up with you."
    )


@renders
def _went_home(report: WentHome) -> Reply:
    who = plain(either([each.name for each in report.shares], "and"))
    gold = sum(each.gold for each in report.shares)
    share = f", with a share of {gold:,} gp" if gold else ""
    return Reply(f"{who} {noun(len(report.shares), 'goes', 'go')} home{share}.")


labels(Join, "Join", presses="any")
