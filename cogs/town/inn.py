"""How the inn reads, and the party's house."""

from typing import cast

from msgspec.structs import replace

from bot.chat import render, renders
from bot.chat.text import as_sentences, dotted, lines, plain, small
from bot.engine import Button, Field, Form, Reply, button, menu
from bot.play.party import GOLD
from bot.play.situation import Move
from bot.play.town.house import (
    BuyHouse,
    HouseBought,
    OpenStrongbox,
    StrongboxShown,
    StrongboxUsed,
    UseStrongbox,
)
from bot.play.town.inn import (
    BuyRations,
    BuyRound,
    Grave,
    Hire,
    Hired,
    InnShown,
    OpenInn,
    RationsBought,
    RoundBought,
)
from bot.play.town.scribing import ListScrolls, ScrollScribed
from bot.rules import counted, either, sentence
from bot.rules.colour.towns import Inn
from cogs.fight.players_view import with_indefinite_article
from cogs.party.sheet import fighting_line, with_its_article
from cogs.party.wording import calling_of
from cogs.situation import buttons_for, labels, menu_for
from cogs.town.shop import customers_menu, place_title, purse_line

_GRAVES_SHOWN = 5


@renders
def _inn(report: InnShown) -> Reply:
    inn, graves = report.inn or Inn("the inn", ""), report.graves
    older = [plain(each.character.name) for each in graves[_GRAVES_SHOWN:]]
    text = lines(
        f"**{place_title(sentence(plain(inn.name)), report.town)}.** {as_sentences([inn.note])}".strip(),
        as_sentences(report.people),
        purse_line(report.customer) if report.customer else None,
        "Names are cut in the beam:" if graves else None,
        *(f"- {_grave(each)}" for each in graves[:_GRAVES_SHOWN]),
        small(f"Older: {either(older, 'and')}") if older else None,
    )
    buttons = buttons_for(move for move in report.moves if move.urgent)
    more = menu_for("Hire, or more", (move for move in report.moves if not move.urgent))
    return Reply(text, (*buttons, *more, *customers_menu(report.customer, OpenInn())))


def _grave(grave: Grave) -> str:
    character = grave.character
    calling = calling_of(replace(character, dead=False))
    killed = (
        f"killed by {plain(with_indefinite_article(character.felled_by))}" if character.felled_by else "died"
    )
    return dotted(f"**{plain(character.name)}**", calling, f"{killed} {grave.when}".strip())


@renders
def _round_bought(report: RoundBought) -> Reply:
    return Reply(
        lines(
            render(report.heard).text, small(f"{plain(report.name)} bought a round, for {report.price:,} gp")
        )
    )


@renders
def _hired(report: Hired) -> Reply:
    who = report.who
    return Reply(
        lines(
            f"**{plain(who.name)} joins the party,** for {who.wage:,} gp a month.",
            as_sentences([f"{who.calling}, {who.trait}"]),
            small(
                fighting_line(report.sheet),
                report.employer and f"{plain(report.employer)} has paid the first month",
            ),
        )
    )


@renders
def _rations_bought(report: RationsBought) -> Reply:
    bought = f"**The party buys {counted(report.bought, 'ration')} for {report.price:,} gp,**"
    return Reply(f"{bought} and now has {report.rations:,}.")


@renders
def _scroll_scribed(report: ScrollScribed) -> Reply:
    return Reply(
        f"**{plain(report.name)} scribes a scroll of {plain(report.spell)},** for {report.price:,} gp."
    )


@renders
def _house_bought(report: HouseBought) -> Reply:
    house = place_title("a house", report.town)
    verdict = f"**{plain(report.name)} buys the party {house},** for {report.price:,} gp."
    return Reply(
        f"{verdict} Its strongbox is for all of you, and for your heirs.",
        tuple(buttons_for([Move(OpenStrongbox())])),
    )


@renders
def _strongbox(report: StrongboxShown) -> Reply:
    text = lines(
        f"**The strongbox holds {report.gold:,} gp.** {purse_line(report.customer)}",
        sentence(plain(either(report.things, "and"))),
    )
    buttons: list[Button] = []
    for move in report.moves:
        request = cast("UseStrongbox", move.request)
        way = "Take out" if request.takes else "Put in"
        if request.what == GOLD:
            form = Form(f"{way} gold", (Field("amount", "Gold pieces", "A number, or all", required=True),))
            buttons.append(button(f"{way} gold", request, presses="any", form=form))
        else:
            buttons += menu(f"{way}…", {f"{way}: {move.about}": request})
    return Reply(text, tuple(buttons))


@renders
def _strongbox_used(report: StrongboxUsed) -> Reply:
    name, what = plain(report.name), with_its_article(report.what)
    deed = f"takes {what} from the strongbox" if report.takes else f"puts {what} in the strongbox"
    return Reply(f"**{name} {deed}.** It holds {report.gold:,} gp.")


labels(OpenInn, "Inn", presses="any")
labels(BuyRound, lambda request, _: f"Buy a round: {request.price:,} gp", presses="any")
labels(Hire, lambda _, who: f"Hire {who.name}: {who.calling}, {who.wage:,} gp a month")
labels(BuyRations, "Buy a week's rations")
labels(ListScrolls, "Scribe a scroll")
labels(BuyHouse, "Buy a house: {:,} gp")
labels(OpenStrongbox, "Strongbox", presses="any")
