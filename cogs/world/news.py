"""How the world's news reads: the digest after time passes, and all that is kept."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from bot.chat import renders
from bot.chat.text import lines, plain, small
from bot.engine import Reply, button
from bot.play.world.advance import AdvanceWorld, CatchUpWorld, WorldAdvanced, WorldAhead, WorldBehind
from bot.play.world.news import Gazette, ShowWorldNews, WorldNews
from bot.play.world.rumours import DrawRumour
from bot.rules import counted, sentence
from bot.rules.calendar import SEASONS, Calendar
from bot.rules.world.news import NEWS_KEPT, LairNews, LocalNews, NewsGroup, RealmNews
from cogs.party.wording import upkeep_line

Item = LairNews | RealmNews | LocalNews

_KNOWN, _REALMS, _ELSEWHERE = "Places the party knows", "The realms", "Elsewhere"
_DIGEST_LINES = 8
_DIGEST_KNOWN, _DIGEST_REALMS = 5, 3

_REALM_WORDS = {
    "begins": "{other} comes to {realm}.",
    "ends": "The {other} in {realm} is over.",
    "war": "{realm} goes to war with {other}.",
    "treaty": "{realm} and {other} end their war with a treaty.",
    "conquest": "{realm} conquers {other}.",
}


@renders
def _world_behind(report: WorldBehind) -> Reply:
    return Reply(
        f"**The world is {counted(report.days, 'day')} behind the date.**",
        (button("Catch up", CatchUpWorld()),),
    )


@renders
def _world_ahead(report: WorldAhead) -> Reply:
    ahead = f", which is still {counted(report.days, 'day')} ahead" if report.days else ""
    return Reply(f"Another party has played these days already, so nothing new happens in the world{ahead}.")


@renders
def _world_advanced(report: WorldAdvanced) -> Reply:
    news, tally = report.news, report.tally
    near: list[Item] = [*sorted(news.known, key=lambda item: item.kind == "increase"), *news.local]
    known = near[:_DIGEST_KNOWN]
    realms = news.realms[:_DIGEST_REALMS]
    elsewhere = news.elsewhere[: min(_DIGEST_REALMS, _DIGEST_LINES - len(known) - len(realms))]
    totals = [
        (tally["raid"] + tally["raid repulsed"], "raid", ""),
        (tally["wiped out"], "lair wiped out", "lairs wiped out"),
        (tally["resettled"], "lair resettled", "lairs resettled"),
        (tally["migration"], "migration", ""),
    ]
    told = bool(near or news.realms or news.elsewhere)
    text = lines(
        f"**{counted(report.days, 'day passes', 'days pass')} in the world**, to {report.date}.",
        _head_start(report) if report.was_behind else None,
        upkeep_line(report.told),
        _digest(_KNOWN, known, len(near)),
        _digest(_REALMS, realms, len(news.realms)),
        _digest(_ELSEWHERE, elsewhere, len(news.elsewhere)),
        None if told else "Nothing of note happens.",
        small(
            *(counted(*total) for total in totals if total[0]),
            counted(report.living_lairs, "living lair"),
            "the date moves on too" if report.date_moved else None,
            f"still {counted(report.behind, 'day')} behind the date" if report.behind else None,
        ),
    )
    buttons = [button("Catch up", CatchUpWorld(), style="primary")] if report.behind else []
    if report.was_behind:
        buttons.append(button(f"On to {report.onward_date}", AdvanceWorld(report.was_behind)))
    if told:
        buttons += [button("All the news", ShowWorldNews()), button("Rumour", DrawRumour(), presses="any")]
    return Reply(text, tuple(buttons))


def _head_start(report: WorldAdvanced) -> str:
    moved = report.days - report.was_behind
    date = f"moves on only {counted(moved, 'day')}" if moved > 0 else "does not move"
    return f"The world was {counted(report.was_behind, 'day')} behind the party, whose date {date}."


@renders
def _world_news(report: WorldNews) -> Reply:
    news = report.news
    near: list[Item] = [*news.known, *news.local]
    near.sort(key=lambda item: -item.day)
    sorts: dict[str, Sequence[Item]] = {
        _KNOWN: near[:NEWS_KEPT],
        _REALMS: news.realms,
        _ELSEWHERE: news.elsewhere,
    }
    if not any(sorts.values()):
        return Reply("**No news yet.** `/world advance days:90` passes a season.")
    sections = (_section(title, items, report.calendar) for title, items in sorts.items() if items)
    return Reply(lines("**News of the world**, newest first", *chain(*sections)).rstrip())


@renders
def _gazette(report: Gazette) -> Reply:
    return Reply(
        lines(f"**What folk are saying, on {report.date}**", *(f"- {plain(each)}" for each in report.lines))
    )


def news_line(item: Item) -> str:
    """One item of news as the referee reads it, with its numbers and hexes."""
    if isinstance(item, LocalNews):
        return plain(item.text)
    if isinstance(item, RealmNews):
        other = {"begins": sentence(item.other), "ends": item.other.removeprefix("a ")}.get(
            item.kind, item.other
        )
        return plain(_REALM_WORDS[item.kind].format(realm=item.realm, other=other))
    who, whom = item.who, item.whom or item.who
    if item.loser:
        return f"{sentence(_group(who))} {_verb(who, 'raid')} {_group(whom)}{_raid_result(item, item.loser)}."
    return {
        "resettled": f"{_doing(who, 'move')} into an empty lair in {who.at}.",
        "migration": f"{_doing(whom, 'leave')} {who.at} for an empty lair in {whom.at}.",
        "increase": f"{sentence(_group(who))}: up from {who.count:,} to {item.number:,}.",
        "new master": f"{plain(who.creatures)} takes the castle in {who.at}.",
    }[item.kind]


def _raid_result(raid: LairNews, loser: NewsGroup) -> str:
    wiped_out, losses = raid.number == loser.count, f"{raid.number:,} of {loser.count:,}"
    if raid.kind == "raid":
        return (
            ": the lair is wiped out" if wiped_out else f", killing {losses}" if raid.number else ", in vain"
        )
    return (
        ": no raider survives" if wiped_out else f" in vain, losing {losses}" if raid.number else ", in vain"
    )


def _group(group: NewsGroup) -> str:
    return f"the {plain(group.creatures)} of {group.at}"


def _doing(group: NewsGroup, verb: str) -> str:
    return f"{group.count:,} {plain(group.creatures)} {_verb(group, verb)}"


def _verb(group: NewsGroup, verb: str) -> str:
    return f"{verb}s" if group.count == 1 else verb


def _digest(title: str, shown: Sequence[Item], total: int) -> str:
    part = f" ({len(shown)} of {total:,})" if total > len(shown) else ""
    oldest_first = sorted(shown, key=lambda item: -item.day)[::-1]
    return _list(f"**{title}**{part}", oldest_first) if shown else ""


def _section(title: str, items: Sequence[Item], calendar: Calendar) -> Iterator[str]:
    yield f"**{title}**" + (f" (the latest {NEWS_KEPT})" if len(items) == NEWS_KEPT else "")
    for seasons, in_season in groupby(items, lambda item: item.day // calendar.days_a_season):
        year, season = divmod(seasons, len(SEASONS))
        yield _list(f"*{sentence(SEASONS[season])}, year {year + 1}*", in_season)


def _list(heading: str, items: Iterable[Item]) -> str:
    """News under a heading. The blank line after it keeps what follows out of its last item."""
    return lines(heading, *(f"- {news_line(item)}" for item in items)) + "\n"
