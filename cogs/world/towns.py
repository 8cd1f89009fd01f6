"""How a settlement reads, and a new world with it."""

from bot.chat import render, renders
from bot.chat.text import as_sentences, lines, plain
from bot.engine import Reply, button
from bot.engine.replies import MORE_MOVES
from bot.play.atlas import PlayersMap, ShowMap
from bot.play.dungeon import EnterDungeon
from bot.play.encounters import ApproachLair
from bot.play.party import ShowHaul
from bot.play.travel import Travel
from bot.play.world.creating import WorldCreated
from bot.play.world.rumours import DrawRumour
from bot.play.world.towns import (
    BuyRations,
    ForHire,
    Hire,
    Hired,
    HookTruth,
    RationsBought,
    TownInFull,
    TownSeen,
    VisitTown,
)
from bot.rules.atlas.settlements import Settlement
from bot.rules.words import counted, either, sentence
from cogs.creatures import armour_class
from cogs.situation import buttons_for, labels, menu_for


@renders
def _town_seen(report: TownSeen) -> Reply:
    return Reply(_town(report), tuple(menu_for("Hire…", report.moves)))


@renders
def _town_in_full(report: TownInFull) -> Reply:
    seen, at = report.seen, report.seen.at
    buttons = [button("Rumour", DrawRumour(str(at)), presses="any"), button("Map", ShowMap(), presses="any")]
    text = _where_hooks_lead(report.truths) if report.posted else _town(seen, report.truths)
    if not report.moves:
        return Reply(text, tuple(buttons))
    moves = report.moves
    ways = (each for each in moves if not (each.urgent or isinstance(each.about, Settlement)))
    buttons = [*buttons_for(moves, EnterDungeon), *buttons, button("Haul", ShowHaul(), presses="any")]
    menus = (*menu_for("Travel…", ways, Travel, ApproachLair), *menu_for(MORE_MOVES, moves, Hire, BuyRations))
    return Reply(text, (*buttons, *menus))


@renders
def _world_created(report: WorldCreated) -> Reply:
    town = render(report.town)
    return Reply(town.text, town.buttons, render(PlayersMap(report.chart, {})).files)


@renders
def _hired(report: Hired) -> Reply:
    who = report.who
    return Reply(
        lines(
            f"**{plain(who.name)} joins the party,** for {who.wage:,} gp a month.",
            as_sentences([f"{who.calling}, {who.trait}"]),
            f"-# {report.hit_points} hp · {armour_class(report.armour)} · {report.damage}",
        )
    )


@renders
def _rations_bought(report: RationsBought) -> Reply:
    bought = f"**The party buys {counted(report.bought, 'ration')} for {report.price:,} gp,**"
    return Reply(f"{bought} and now has {report.rations:,}.")


def _town(town: TownSeen, truths: tuple[HookTruth, ...] = ()) -> str:
    life = town.life
    notes = [f" *({_truth(each) if each.lead.lair else each.lead.at})*" for each in truths]
    for_hire = [f"{plain(each.name)} ({plain(each.calling)})" for each in town.for_hire]
    return lines(
        f"**{plain(sentence(town.place))}.** {as_sentences([life.sight])}",
        f"Inn: {as_sentences([life.inn.name, life.inn.note])}",
        as_sentences(life.people),
        *(
            f"- {plain(hook)}{note}"
            for hook, note in zip(town.hooks, notes or [""] * len(town.hooks), strict=True)
        ),
        f"For hire: {either(for_hire, 'and')}." if for_hire else None,
    )


def _where_hooks_lead(truths: tuple[HookTruth, ...]) -> str:
    return lines("**Where the hooks lead**", *(f"- {_truth(each)}" for each in truths))


def _truth(truth: HookTruth) -> str:
    return ", ".join(filter(None, (plain(truth.what), str(truth.lead.at), truth.threat)))


def _offer(request: Hire, who: ForHire) -> str:
    return f"Hire {who.name}: {who.calling}, {who.wage:,} gp a month"


labels(VisitTown, "Visit", presses="any")
labels(Hire, _offer)
labels(BuyRations, "Buy a week's rations")
