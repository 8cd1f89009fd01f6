"""How talk reads: what monsters and captives say, and what comes of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.chat import help_topic, render, renders
from bot.chat.text import lines, plain, small
from bot.engine import Button, Reply
from bot.play.situation import Moves
from bot.play.talk import captives, moves, parley
from bot.play.talk.paying import Payment
from bot.rules import either, noun, sentence
from cogs.situation import buttons_for, labels

help_topic(
    "talk",
    """
**Talking to monsters**
**Talk** rolls their reaction again with the speaker's Charisma, once a trip.
**Offer a gift** buys one more roll.
The friendly let you by, and tell one true thing for your map. The uncertain let you leave.
The hostile name a toll, or attack. Beasts take only food, and the mindless cannot be moved.
They remember: blood makes it worse, and a gift or a favour better, for a year.
Captives answer one **Question**. **Release** them, or hand them over in town.
The referee has these under **More moves**, with **Overrule the reaction**.
-# The reaction table is B/X's. The rest is our ruling.
""",
    to="Talk to monsters",
)

_ON_THE_MAP = "It goes on the party's map"


def _quoted(*said: str) -> Iterable[str]:
    return (f"> {plain(each)}" for each in said if each)


def _brought_out(offered: Moves) -> tuple[Button, ...]:
    return tuple(replace(each, menu="") for each in buttons_for(offered))


def _paid(payment: Payment) -> str:
    sources = {
        "from the haul": payment.from_haul,
        f"from {plain(payment.payer)}'s purse": payment.from_purse,
        "to come off your own sheets": payment.on_paper,
    }
    return either([f"{gold:,} gp {source}" for source, gold in sources.items() if gold], "and")


@renders
def _spoken(report: parley.Spoken) -> Reply:
    regard, count = report.regard, 1 if report.lone else 2
    if regard.lets_by:
        answer = f"{noun(count, 'lets', 'let')} you by."
    elif regard.toll:
        answer = f"{noun(count, 'wants', 'want')} {regard.toll:,} gp to let you by."
    elif regard.stance == "attacks":
        answer = f"{noun(count, 'means', 'mean')} to attack!"
    elif regard.stance == "hostile":
        answer = f"{noun(count, 'is', 'are')} still hostile."
    else:
        answer = "will let you leave, and no more."
    return Reply(
        lines(
            f"**{plain(sentence(report.them))} {answer}**",
            *_quoted(report.speech, report.telling),
            report.freed and f"They hand over {plain(report.freed)}.",
            small(
                _ON_THE_MAP if report.is_mapped else None,
                _paid(report.paid) if report.paid else "A day's food is given" if report.fed else None,
                report.speaker and f"{plain(report.speaker)} speaks",
            ),
        )
    )


@renders
def _spoken_in_full(report: parley.SpokenInFull) -> Reply:
    rolled = report.rolled
    working = f"{rolled.throw.with_modifier(rolled.modifier)}: " if rolled else ""
    return Reply(
        lines(_spoken(report.seen).text, f"-# {working}{plain(report.mood)}"), _brought_out(report.moves)
    )


@renders
def _overruled(report: parley.Overruled) -> Reply:
    text = f"**Their mood is now: {plain(report.mood)}.** Talk gives their answer, with no roll."
    return Reply(text, _brought_out(report.moves))


@renders
def _parting(report: parley.Parting) -> Reply:
    return Reply(f"**The party and {plain(report.them)} go their own ways.**")


@renders
def _parting_in_full(report: parley.PartingInFull) -> Reply:
    return Reply(_parting(report.seen).text, _brought_out(report.moves))


@renders
def _captives_spoke(report: captives.CaptivesSpoke) -> Reply:
    said = _quoted(report.speech, report.telling)
    return Reply(
        lines(
            f"**The party questions {plain(report.who)}.**",
            *said,
            small(_ON_THE_MAP) if report.is_mapped else None,
        )
    )


@renders
def _captives_gone(report: captives.CaptivesGone) -> Reply:
    who = plain(report.who)
    verdict = f"The party hands over {who}" if report.handed_over else f"The party lets {who} go"
    return Reply(lines(f"**{verdict}.**", *_quoted(report.speech)))


@renders
def _captives_in_full(report: captives.CaptivesInFull) -> Reply:
    return Reply(render(report.seen).text, _brought_out(report.moves))


@renders
def _captives_held(report: captives.CaptivesHeld) -> Reply:
    return Reply(captives_line(report.who), tuple(buttons_for(report.moves)))


def captives_line(who: tuple[str, ...]) -> str:
    """The party's captives as a sentence, or nothing if it has none."""
    return f"Captives: {plain(either(who, 'and'))}." if who else ""


def _naming(label: str, who: str) -> str:
    return f"{label}: {who}" if who else label


labels(moves.Talk, "Talk", presses="any", tucked=True)
labels(moves.OfferGift, "Offer a gift", presses="any", tucked=True)
labels(moves.PayToll, lambda request, _: f"Pay {request.gold:,} gp", presses="any", tucked=True)
labels(moves.LeaveThem, "Leave them", presses="any", tucked=True)
labels(moves.Overrule, "Overrule the reaction", presses="any", tucked=True)
labels(captives.QuestionCaptives, lambda _, who: _naming("Question", who), presses="any", tucked=True)
labels(
    captives.ReleaseCaptives,
    lambda request, who: _naming("Hand them over" if request.in_town else "Release", who),
    presses="any",
    tucked=True,
)
