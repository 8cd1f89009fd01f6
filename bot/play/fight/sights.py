"""A fight as the players see it, and as the referee does."""

from collections import Counter

from msgspec import Struct

from bot.engine.actions import Outcome, Public, Request, Secret, action
from bot.engine.game import Game
from bot.play.fight.naming import labels
from bot.play.fight.scene import current_fight, stored_fight
from bot.play.status import status_section
from bot.rules.errors import Refusal
from bot.rules.fight.groups import Group
from bot.rules.fight.rounds import Fight, Try
from bot.rules.turning.table import TURNING_FIGURES


class ShowFight(Request, frozen=True):
    pass


class Sight(Struct, frozen=True):
    """All that players can tell of a group. One that goes by a description has it for both names."""

    id: int
    one: str
    many: str
    described: bool
    standing: int | None
    cornered: bool
    held: tuple[tuple[Try, int], ...]  # how many each character holds off this round
    streak: int  # the longest
    on_streak: int  # how many have it
    streak_kept: bool  # they have been repelled in this round too
    rounds_to_flee: int


class Line(Struct, frozen=True):
    group: Group
    label: str
    sight: Sight  # under its true name


class Panel(Struct, frozen=True):
    """The whole fight, for a referee's report."""

    fight: Fight
    lines: tuple[Line, ...]


class FightInSight(Public, frozen=True):
    round: int
    tried: tuple[str, ...]
    sights: tuple[Sight, ...]


class FightInFull(Secret, frozen=True):
    panel: Panel
    brief: bool = False  # as a part of /status


def sight_of(game: Game, fight: Fight, group: Group, *, truly: bool = False) -> Sight:
    """With `truly` it is named for what it is, and is no longer for players."""
    description = "" if truly else group.description
    held = Counter(place for member in group.members for place in member.held_by)
    runs = [(member.streak, bool(member.held_by)) for member in group.members]
    streak, kept = max(runs, default=(0, False))
    return Sight(
        id=group.id,
        one=description or group.creature.name,
        many=description or group.creature.many,
        described=bool(description),
        standing=group.standing,
        cornered=group.cornered,
        held=tuple((fight.tries[place], count) for place, count in sorted(held.items())),
        streak=streak,
        on_streak=sum(length == streak for length, _ in runs),
        streak_kept=kept,
        rounds_to_flee=game.book[TURNING_FIGURES].rounds_to_flee,
    )


def players_view(game: Game, fight: Fight) -> FightInSight:
    sights = tuple(sight_of(game, fight, group) for group in fight.in_sight)
    return FightInSight(fight.round, tuple(each.who for each in fight.tries), sights)


def panel_of(game: Game, fight: Fight) -> Panel:
    named = labels(fight.groups) | labels(fight.present)
    lines = (Line(group, named[group.id], sight_of(game, fight, group, truly=True)) for group in fight.groups)
    return Panel(fight, tuple(lines))


@action(referee=True, view=True)
def show_fight(game: Game, request: ShowFight) -> Outcome:
    fight = stored_fight(game)
    if fight is None or not fight.groups:
        raise Refusal("There is no fight here.", hint="/fight add monster:orc count:6")
    return Outcome(secret=FightInFull(panel_of(game, fight)))


@status_section(10)
def _fight_status(game: Game) -> Public | Secret | None:
    fight = current_fight(game)
    if fight and game.is_referee:
        return FightInFull(panel_of(game, fight), brief=True)
    return players_view(game, fight) if fight and fight.in_sight else None
