"""How a settlement reads, and a new world with it."""

from bot.chat import render, renders
from bot.chat.text import as_sentences, lines, plain
from bot.engine import Button, Reply, Request, button, menu
from bot.engine.replies import MORE_MOVES
from bot.play.atlas.maps import PlayersMap, ShowMap
from bot.play.encounters.actions import ApproachLair
from bot.play.homecoming import ShowHaul
from bot.play.travel.moves import Travel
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
)
from bot.rules.grid import Coord
from bot.rules.words import counted, either, sentence
from cogs.atlas.wording import enter_buttons
from cogs.creatures import armour_class
from cogs.travel.journeys import travel_menu


@renders
def _town_seen(report: TownSeen) -> Reply:
    return Reply(_town(report), tuple(_hire_menu("Hire…", report)))


@renders
def _town_in_full(report: TownInFull) -> Reply:
    seen, at = report.seen, report.seen.at
    buttons = [button("Rumour", DrawRumour(str(at)), presses="any"), button("Map", ShowMap(), presses="any")]
    text = _where_hooks_lead(report.truths) if report.posted else _town(seen, report.truths)
    if not report.party_here:
        return Reply(text, tuple(buttons))
    ways = dict(_following(each, at) for each in report.truths if each.lead.at != at or each.lead.lair)
    more = [*_hire_menu(MORE_MOVES, seen), *menu(MORE_MOVES, {"Buy a week's rations": BuyRations(at)})]
    buttons = [*enter_buttons(report.dungeons), *buttons, button("Haul", ShowHaul(), presses="any")]
    return Reply(text, (*buttons, *travel_menu(at, ways), *more))


@renders
def _world_created(report: WorldCreated) -> Reply:
    town = render(report.town)
    return Reply(town.text, town.buttons, render(PlayersMap(report.chart)).files)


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


def _following(truth: HookTruth, town: Coord) -> tuple[str, Request]:
    lead = truth.lead
    place = f"the lair of {truth.what}" if lead.lair else truth.what
    if lead.at == town:
        return f"To {place}, nearby", ApproachLair(f"{town}/{lead.lair}")
    return f"To {place} ({lead.at})", Travel(str(lead.at), start=town, seeking=lead.lair)


def _hire_menu(prompt: str, town: TownSeen) -> list[Button]:
    return menu(prompt, {_offer(each): Hire(town.at, each.name) for each in town.for_hire})


def _offer(who: ForHire) -> str:
    return f"Hire {who.name}: {who.calling}, {who.wage:,} gp a month"
