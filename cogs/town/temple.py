"""How the temple and the sage read."""

from bot.chat import renders
from bot.chat.text import lines, plain, small
from bot.engine import Reply
from bot.play.town.sage import AskSage, HaveNamed, OpenSage, SageSaid, SageShown
from bot.play.town.temple import BuyPotion, OpenTemple, PayForSpell, TempleShown
from bot.rules import sentence
from cogs.situation import buttons_for, labels, menu_for
from cogs.town.shop import customers_menu, place_title, purse_line

_QUESTIONS = {
    "dungeon": "Where is there a dungeon?",
    "hoard": "Where is there a rich hoard?",
    "magic": "Where is there magic?",
}


@renders
def _temple(report: TempleShown) -> Reply:
    verdict = "Bought: a potion of healing" if report.bought else place_title("The temple", report.town)
    rows = menu_for("Have a spell cast…", report.moves, PayForSpell, presses="once")
    text = lines(
        f"**{verdict}.** {purse_line(report.customer)}",
        plain(report.beyond_help) or (None if rows else "The priest can do nothing for anyone here."),
        small(*(f"{plain(spell)} {fee:,} gp" for spell, fee in report.fees.items())),
    )
    return Reply(
        text, (*buttons_for(report.moves, BuyPotion), *rows, *customers_menu(report.customer, OpenTemple()))
    )


@renders
def _sage(report: SageShown) -> Reply:
    text = lines(
        f"**{place_title('The sage', report.town)}.** {purse_line(report.customer)}",
        small("All that the sage tells is true. With no answer, there is no fee"),
    )
    rows = menu_for("Ask…", report.moves, presses="once")
    return Reply(text, (*rows, *customers_menu(report.customer, OpenSage())))


@renders
def _sage_said(report: SageSaid) -> Reply:
    what = {"dungeon": report.what, "hoard": "a rich hoard", "magic": f"a magic {report.what}"}[report.about]
    kept = f", in the keeping of {report.keepers}" if report.keepers else ""
    return Reply(
        lines(
            f"**The sage says:** {plain(sentence(f'{what} lies {report.where}{kept}.'))}",
            small(
                "It is on your `/map`" if report.is_mapped else None,
                f"{plain(report.payer)} paid {report.fee:,} gp",
            ),
        )
    )


def _naming(request: HaveNamed, fee: int) -> str:
    whose = "the party's" if request.of_the_party else "my"
    return f"What is {whose} {request.what}? · {fee:,} gp"


labels(OpenTemple, "Temple", presses="any")
labels(OpenSage, "Sage", presses="any")
labels(BuyPotion, lambda request, _: f"Buy a potion of healing: {request.price:,} gp", in_place=True)
labels(PayForSpell, lambda request, _: f"{sentence(request.spell)}: {request.target} · {request.fee:,} gp")
labels(HaveNamed, _naming)
labels(AskSage, lambda request, fee: f"{_QUESTIONS[request.about]} · {fee:,} gp")
