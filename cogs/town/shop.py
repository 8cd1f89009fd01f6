"""How the shop reads."""

from typing import get_args

from msgspec.structs import replace

from bot.chat import help_topic, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Reply, button, menu
from bot.engine.replies import MORE_MOVES
from bot.play.situation import Errand
from bot.play.town.market import Customer, ErrandsOffered
from bot.play.town.shop import OpenShop, ShopPage, ShopShown, Ware
from bot.rules import first_few, sentence
from cogs.creatures import armour_class
from cogs.party.sheet import fighting_line
from cogs.situation import buttons_for, labels, menu_for

help_topic(
    "town",
    """
**In town**
`/status` or your sheet has **Shop** and **Inn**. They answer you alone, so everyone can shop at once.
The shop sells weapons, armour and gear, and buys at half price. A village's has less.
The inn has rest, hirelings, a round of drinks for a rumour, the names of the dead, and a house for sale.
The **Temple** cures and raises, and the **Sage** names items and tells where things lie, each for a fee.
Only you spend from your purse. Starting gold and kit cannot be given or sold before a first trip.
-# Prices are the 1974 game's, or B/X's. What a town has, and a house's price, are our rulings.
""",
    to="Shop, rest or hire in town",
)


def place_title(place: str, town: str) -> str:
    """A place's title, such as "The shop in Ashford"."""
    return f"{place} in {plain(town)}" if town else place


def purse_line(customer: Customer) -> str:
    """Whose purse is open, and what is in it."""
    return f"{plain(customer.name)} has {customer.gold:,} gp."


def customers_menu(customer: Customer | None, errand: Errand) -> list[Button]:
    """A menu of the caller's other characters, each of whom could run the same errand."""
    others = customer.others if customer else ()
    return menu(
        "For someone else", {f"For {name}": replace(errand, who=name) for name in others}, in_place=True
    )


@renders
def _errands_offered(report: ErrandsOffered) -> Reply:
    """The town's moves as a part of /status, which has said where the party is."""
    others = (move for move in report.moves if move.is_referees)
    return Reply("", (*buttons_for(report.moves, Errand), *menu_for(MORE_MOVES, others)))


@renders
def _shop(report: ShopShown) -> Reply:
    customer, deal, selling = report.customer, report.deal, report.page == "sell"
    verdict = f"**{place_title('The shop', report.town)}.**"
    if deal:
        verdict = f"**{'Sold' if deal.sold else 'Bought'}: {plain(deal.what)}, for {deal.price:,} gp.**"
    nothing = (
        "Nothing to sell. Starting kit cannot be sold before a first trip."
        if selling and not report.wares
        else None
    )
    text = lines(
        f"{verdict} {purse_line(customer)}",
        nothing,
        *(
            f"In the locked case, for {each.price:,} gp: {plain(each.rare)}."
            for each in report.wares
            if each.rare and not deal
        ),
        small(fighting_line(report.sheet)),
        small(plain(first_few(report.sheet.things, 20))),
    )
    pages = (
        button(
            page.title(),
            OpenShop(who=customer.name, page=page),
            style="primary" if page == report.page else "secondary",
            presses="any",
            in_place=True,
        )
        for page in get_args(ShopPage)
    )
    wares = menu(
        "Sell…" if selling else f"Buy {report.page}…",
        {_row(each): each.request for each in report.wares},
        presses="once",
        in_place=True,
    )
    return Reply(text, (*pages, *wares, *customers_menu(customer, OpenShop(page=report.page))))


def _row(ware: Ware) -> str:
    armour = None if ware.armour is None else armour_class(ware.armour)
    return dotted(
        sentence(ware.words),
        f"{ware.price:,} gp",
        ware.damage,
        armour,
        "not for your class" if ware.barred else None,
    )


labels(OpenShop, "Shop", presses="any")
