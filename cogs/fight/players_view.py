"""How a fight reads to the players."""

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import dotted, lines, plain
from bot.engine import Button, Reply
from bot.play.fight.joining import CameIntoSight, FoesSeen
from bot.play.fight.rounds import NextRound, RoundBegun, RoundSkipped
from bot.play.fight.state import FightSetAside
from bot.play.fight.views import GroupView, PlayersFight
from bot.play.situation import Moves
from bot.play.turning import TurnUndead
from bot.rules import counted, either, noun, sentence
from cogs.situation import buttons_for

_ARTICLES = ("a ", "an ", "the ", "some ")


def with_article(group: GroupView, *, lone: bool = False) -> str:
    """A group's name with its article, such as "the ghouls". A description keeps an article of its own."""
    return plain(with_definite_article(group.one if lone or group.standing == 1 else group.many))


def with_definite_article(name: str) -> str:
    """A name with "the" before it, unless it has an article already."""
    return name if name.lower().startswith(_ARTICLES) else f"the {name}"


def some_of(count: int, one: str, many: str) -> str:
    """A number of a group, such as "3 orcs".

    A description is both names, and may be of one creature or all.
    """
    if one != many:
        return plain(counted(count, one, many))
    if count == 1 and one.lower().startswith(("a ", "an ")):
        return plain(one)
    return f"{count:,} of {plain(with_definite_article(many))}"


def with_indefinite_article(name: str) -> str:
    """A name with "a" or "an" before it, unless it has an article already."""
    if name.lower().startswith(_ARTICLES):
        return name
    return f"{'an' if name[:1].lower() in 'aeio' else 'a'} {name}"


def with_number(group: GroupView) -> str:
    """A group by how many are standing, such as "7 ghouls" or "ghouls, number unknown"."""
    if group.standing is None:
        return f"{plain(group.many)}, number unknown"
    if group.standing == 1:
        return plain(group.one if group.described else f"1 {group.one}")
    return f"{group.standing:,} {plain(group.many)}"


def streak_note(group: GroupView) -> str:
    """Who is one round from fleeing."""
    if not group.streak or group.streak < group.rounds_to_flee - 1:
        return ""
    rounds = {1: "one round", 2: "two rounds"}.get(group.streak, f"{group.streak} rounds")
    run = f"{_up_to(group, group.on_streak)} repelled {rounds} running"
    one = group.on_streak == 1
    if group.streak >= group.rounds_to_flee:
        return f"{run}, and still here"
    if group.cornered:
        fate = "it is destroyed" if one else "they are destroyed"
    else:
        fate = "it flees" if one else "they flee"
    return f"{run}: once more{'' if group.streak_kept else ' this round'} and {fate}"


def held_note(group: GroupView) -> str:
    """Who holds them off, and how far."""
    held = [
        f"{plain(made.who)} holds {_up_to(group, count)} at {made.feet} ft"
        + (", sheltering all within" if made.shelters else "")
        for made, count in group.held
    ]
    return dotted(*held, streak_note(group))


def tried_note(tried: tuple[str, ...]) -> str:
    """A sentence that names who has tried this round. Empty if nobody has."""
    return f"{plain(either(tried, 'and'))} {noun(len(tried), 'has', 'have')} tried." if tried else ""


def _up_to(group: GroupView, count: int) -> str:
    return f"up to {count:,}" if group.standing is None and count > 1 else f"{count:,}"


def _rows(view: PlayersFight) -> list[str]:
    return [
        f"- {dotted(sentence(with_number(group)), 'cornered' if group.cornered else '', held_note(group))}"
        for group in view.groups
    ]


def _round_buttons(moves: Moves, turn: str = "Turn again") -> tuple[Button, ...]:
    turns = (replace(each, label=turn, style="primary") for each in buttons_for(moves, TurnUndead))
    return (*turns, *buttons_for(moves, NextRound))


@renders
def _fight_in_sight(report: PlayersFight) -> Reply:
    return Reply(
        lines(f"**Fight, round {report.round}.** {tried_note(report.tried)}".rstrip(), *_rows(report))
    )


@renders
def _round_begun(report: RoundBegun) -> Reply:
    view = report.view
    return Reply(lines(f"**Round {view.round} begins.**", *_rows(view)), _round_buttons(report.moves))


@renders
def _round_skipped(report: RoundSkipped) -> Reply:
    back = {0: "", 1: ", and the one that had gone is back"}.get(
        report.returned, f", and the {report.returned:,} that had gone are back"
    )
    verdict = f"**A round was skipped, so this is round {report.view.round}.** Streaks start again{back}."
    buttons = _round_buttons(report.moves) if report.view.groups else ()
    return Reply(lines(verdict, *_rows(report.view)), buttons)


@renders
def _came_into_sight(report: CameIntoSight) -> Reply:
    turn = _round_buttons(
        tuple(each for each in report.moves if isinstance(each.request, TurnUndead)), "Turn undead"
    )
    return Reply(f"**You face {either([with_number(group) for group in report.views], 'and')}.**", turn)


@renders
def _set_aside(report: FightSetAside) -> Reply:
    return Reply(f"**{plain(report.by)} starts a new fight.** Say what you face: `/turn undead:ghoul`")


@renders
def _foes_seen(report: FoesSeen) -> Reply:
    who = plain(either(report.groups, "and"))
    return Reply(f"**You have seen {who} here.**" if report.earlier else f"**You see {who}.**")
