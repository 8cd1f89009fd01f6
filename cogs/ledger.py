"""How a result, a flight and loot read, whoever held the creatures."""

from collections.abc import Sequence

from bot.chat import render, renders
from bot.chat.rendering import folded
from bot.chat.text import as_sentences, lines, plain
from bot.engine import Button, Field, Form, Reply
from bot.play.ledger import results
from bot.play.ledger.holders import Refuge, WanderersLeft
from bot.play.ledger.losses import Flight
from bot.play.situation import GoOn, Moves
from bot.rules import counted, either, sentence
from cogs.situation import buttons_for, labels, menu_for
from cogs.treasure import hoard_lines, hoard_worth, shares_line

_REFUGES_SHOWN = 3


def _record_form(request: results.RecordResult, who: str) -> Form:
    losses = (
        Field("killed", "Killed", f"all, or up to {who}"),
        Field("captured", "Taken captive", "how many"),
        Field("fled", "Fled", "the rest, or how many"),
    )
    looted = (Field("looted", "The treasure was looted", checkbox=True),)
    return Form("Record result", losses + (looted if request.site else ()))


def _refuge_label(request: results.RedirectFlight, about: tuple[str, Refuge | None]) -> str:
    who, refuge = about
    way = f"run for {_with_occupants(refuge)}" if refuge else "get clean away"
    return f"{sentence(who)}: They {way}" if who else f"They {way}"


labels(results.RecordResult, "Record result", presses="any", form=_record_form)
labels(results.RedirectFlight, _refuge_label)
labels(results.TakeLoot, "Loot")


def flight_line(flight: Flight) -> str:
    """Where fugitives have gone, and whether the way is a guess."""
    refuge = flight.refuge
    if refuge is None:
        return "They are gone for good." if flight.refuges else "No refuge is known, so they are gone."
    guess = "" if refuge.way_known else " The way is a guess, so pick another if you like."
    return f"They run for {places_in_words([refuge])}.{guess}"


def places_in_words(refuges: Sequence[Refuge]) -> str:
    """The first few refuges with who is in each, and how many more there are."""
    places = [plain(_with_occupants(each)) for each in refuges]
    unlisted = len(places) - _REFUGES_SHOWN
    return "; ".join(places[:_REFUGES_SHOWN]) + (f"; and {unlisted:,} more" if unlisted > 0 else "")


def refuge_menu(moves: Moves) -> list[Button]:
    """The menu of other places that fugitives could have run to. Empty if the moves offer none."""
    return menu_for("Where do they run?", moves, results.RedirectFlight)


def _with_occupants(refuge: Refuge) -> str:
    return f"{refuge.place} ({refuge.holds})" if refuge.holds else refuge.place


@renders
def _result_recorded(report: results.ResultRecorded) -> Reply:
    done = [f"{plain(either(who, 'and'))} {fate}" for fate, who in report.totals.items() if who]
    done += ["treasure looted"] if report.loot else []
    left = render(report.left)
    text = lines(
        f"**Recorded: {', '.join(done)}.**" if done else "**Nothing new to record.**",
        f"{report.already:,} of those had been counted already." if report.already else None,
        "It was already looted." if report.looted_before else None,
        *dict.fromkeys(map(flight_line, report.flights)),
        left.text,
        _loot(report.loot).text if report.loot else None,
    )
    buttons = (*buttons_for(report.moves, results.TakeLoot, GoOn), *left.buttons, *refuge_menu(report.moves))
    return folded(Reply(text, buttons))


@renders
def _wanderers_left(report: WanderersLeft) -> Reply:
    return Reply(f"Still there: {plain(report.who)}." if report.who else "")


@renders
def _flight_redirected(report: results.FlightRedirected) -> Reply:
    refuge = report.flight.refuge
    verdict = f"They run for {plain(refuge.place)}." if refuge else "They get clean away."
    return Reply(f"**{verdict}**", tuple(refuge_menu(report.moves)))


@renders
def _loot(report: results.Loot) -> Reply:
    hoard, prize, freed = report.spoils.hoard, report.spoils.prize, report.spoils.prisoners
    worth = (hoard_worth(hoard) or "nothing rolled") if hoard else plain(" ".join(prize.split()))
    return Reply(
        lines(
            f"**Loot: {worth}.**" if worth else "**There is no hoard.**",
            as_sentences([f"{counted(freed, 'prisoner')} freed", report.spoils.freed]) if freed else None,
            hoard_lines(hoard) if hoard else None,
            shares_line(report.seen.shares),
            f"-# `/haul` now has {report.haul:,} gp" if worth else None,
        ),
        tuple(buttons_for(report.moves)),
    )
