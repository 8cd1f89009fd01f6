"""How a fight reads to the players."""

from bot.chat.rendering import renders
from bot.chat.text import dotted, lines, plain
from bot.engine.replies import Button, Reply, button
from bot.play.fight.joining import CameIntoSight
from bot.play.fight.rounds import NextRound, RoundBegun, RoundSkipped
from bot.play.fight.scene import FightSetAside
from bot.play.fight.sights import FightInSight, Sight
from bot.play.turning.aiming import Aim
from bot.play.turning.tries import TurnUndead
from bot.rules.words import either, sentence

_ARTICLES = ("a ", "an ", "the ", "some ")


def the(sight: Sight, *, lone: bool = False) -> str:
    """Such as "the ghouls". A description keeps an article of its own."""
    name = sight.one if lone or sight.standing == 1 else sight.many
    return plain(name if name.lower().startswith(_ARTICLES) else f"the {name}")


def numbered(sight: Sight) -> str:
    if sight.standing is None:
        return f"{plain(sight.many)}, number unknown"
    if sight.standing == 1:
        return plain(sight.one if sight.described else f"1 {sight.one}")
    return f"{sight.standing:,} {plain(sight.many)}"


def streak_note(sight: Sight) -> str:
    """Who is one round from fleeing."""
    if not sight.streak or sight.streak < sight.rounds_to_flee - 1:
        return ""
    rounds = {1: "one round", 2: "two rounds"}.get(sight.streak, f"{sight.streak} rounds")
    run = f"{_up_to(sight, sight.on_streak)} repelled {rounds} running"
    one = sight.on_streak == 1
    if sight.streak >= sight.rounds_to_flee:
        return f"{run}, and still here"
    if sight.cornered:
        fate = "it is destroyed" if one else "they are destroyed"
    else:
        fate = "it flees" if one else "they flee"
    return f"{run}: once more{'' if sight.streak_kept else ' this round'} and {fate}"


def holding(sight: Sight) -> str:
    """Who holds them off, and how far."""
    held = [
        f"{plain(made.who)} holds {_up_to(sight, count)} at {made.feet} ft"
        + (", sheltering all within" if made.shelters else "")
        for made, count in sight.held
    ]
    return dotted(*held, streak_note(sight))


def tried_note(tried: tuple[str, ...]) -> str:
    return f"{plain(either(tried, 'and'))} {'has' if len(tried) == 1 else 'have'} tried." if tried else ""


def _up_to(sight: Sight, count: int) -> str:
    return f"up to {count:,}" if sight.standing is None and count > 1 else f"{count:,}"


def _rows(view: FightInSight) -> list[str]:
    return [
        f"- {dotted(sentence(numbered(sight)), 'cornered' if sight.cornered else '', holding(sight))}"
        for sight in view.sights
    ]


def _turn_button(label: str, fight: int) -> Button:
    return button(label, TurnUndead(Aim(fight=fight), pressed=True), style="primary", presses="once each")


def _round_buttons(fight: int, view: FightInSight) -> tuple[Button, Button]:
    return _turn_button("Turn again", fight), button("Next round", NextRound(fight, view.round))


@renders
def _fight_in_sight(report: FightInSight) -> Reply:
    return Reply(
        lines(f"**Fight, round {report.round}.** {tried_note(report.tried)}".rstrip(), *_rows(report))
    )


@renders
def _round_begun(report: RoundBegun) -> Reply:
    view = report.view
    turn, onward = _round_buttons(report.fight, view)
    return Reply(
        lines(f"**Round {view.round} begins.**", *_rows(view)),
        (turn, onward) if report.turnable else (onward,),
    )


@renders
def _round_skipped(report: RoundSkipped) -> Reply:
    back = {0: "", 1: ", and the one that had gone is back"}.get(
        report.returned, f", and the {report.returned:,} that had gone are back"
    )
    verdict = f"**A round was skipped, so this is round {report.view.round}.** Streaks start again{back}."
    buttons = _round_buttons(report.fight, report.view) if report.view.sights else ()
    return Reply(lines(verdict, *_rows(report.view)), buttons)


@renders
def _came_into_sight(report: CameIntoSight) -> Reply:
    turn = (_turn_button("Turn undead", report.fight),) if report.turnable else ()
    return Reply(f"**You face {either([numbered(sight) for sight in report.sights], 'and')}.**", turn)


@renders
def _set_aside(report: FightSetAside) -> Reply:
    return Reply(f"**{plain(report.by)} starts a new fight.** Say what you face: `/turn undead:ghoul`")
