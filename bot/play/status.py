"""Where things stand. Each subject adds a section."""

from collections.abc import Callable

from bot.engine import Game, Outcome, Public, Request, Secret, action, anywhere
from bot.engine.cards import Card
from bot.engine.journal import OldButton
from bot.rules.registry import Registry

StatusSection = Callable[[Game], Public | Secret | None]

_SECTIONS = Registry[int, tuple[StatusSection, bool]]("status section")


class ShowStatus(Request, frozen=True):
    """/status."""


class PlayersStatus(Public, frozen=True):
    referees: tuple[int, ...]
    sections: tuple[Public, ...]
    by_old_button: bool


class RefereesStatus(Secret, frozen=True):
    referees: tuple[int, ...]
    sections: tuple[Public | Secret, ...]
    by_old_button: bool


def status_section(order: int, *, on_card: bool = False) -> Callable[[StatusSection], StatusSection]:
    """Add a section to /status. It gives None with nothing to say; a player is shown only a public report.

    on_card: the party's card says the same, so it is left out where that is shown.
    """

    def declare(section: StatusSection) -> StatusSection:
        _SECTIONS[order] = section, on_card
        return section

    return declare


@action(referee=False, when=anywhere, view=True)
def show_status(game: Game, request: ShowStatus) -> Outcome:
    """Show the caller alone each section that they may know."""
    return _status(game, by_old_button=False)


@action(referee=False, when=anywhere, view=True)
def answer_old_button(game: Game, request: OldButton) -> Outcome:
    """Answer a button from before an upgrade with /status, and do nothing else."""
    return _status(game, by_old_button=True)


def _status(game: Game, *, by_old_button: bool) -> Outcome:
    reports: list[Public | Secret] = []
    for _, (section, on_card) in sorted(_SECTIONS.items()):
        is_said = on_card and any(isinstance(each, Card) and each.is_whole for each in reports)
        if not is_said and (report := section(game)) is not None:
            reports.append(report)
    if game.sees_secrets:
        return Outcome(secret=RefereesStatus(game.referees, tuple(reports), by_old_button))
    public = tuple(report for report in reports if isinstance(report, Public))
    return Outcome(public=PlayersStatus(game.referees, public, by_old_button), aside=True)
