"""A fight as the players see it, and as the referee does."""

from collections import Counter

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play.fight.group_names import group_labels
from bot.play.fight.state import is_idle, stored_fight
from bot.play.ledger.fights import flight_of
from bot.play.ledger.losses import Flight
from bot.play.ledger.results import unlooted_sites
from bot.play.status import status_section
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.foes import Foes
from bot.rules.turning.table import TURNING_FIGURES


class ShowFight(Request, frozen=True):
    """Bring up the referee's panel."""


class GroupView(Struct, frozen=True):
    """All that players can tell of a group. One that goes by a description has it for both names."""

    id: int
    one: str
    many: str
    described: bool
    standing: int | None
    cornered: bool
    held: tuple[tuple[Attempt, int], ...]  # how many each character holds off this round
    streak: int  # the longest
    on_streak: int  # how many have it
    streak_kept: bool  # they have been repelled in this round too
    rounds_to_flee: int


class PanelRow(Struct, frozen=True):
    """One group on the referee's panel."""

    group: FightGroup
    label: str
    view: GroupView  # under its true name
    flight: Flight | None


class FightPanel(Struct, frozen=True):
    """The whole fight, for a referee's report."""

    fight: Fight
    rows: tuple[PanelRow, ...]
    unlooted: tuple[Foes, ...]  # once it is over


class PlayersFight(Public, frozen=True):
    """The groups that are in sight."""

    round: int
    tried: tuple[str, ...]
    groups: tuple[GroupView, ...]


class RefereesFight(Secret, frozen=True):
    """The whole fight, hidden groups included."""

    panel: FightPanel
    brief: bool = False  # as a part of /status


def view_of(game: Game, fight: Fight, group: FightGroup, *, truly: bool = False) -> GroupView:
    """With `truly` it is named for what it is, and is no longer for players."""
    description = "" if truly else group.description
    held = Counter(index for member in group.members for index in member.held_by)
    runs = [(member.streak, bool(member.held_by)) for member in group.members]
    streak, kept = max(runs, default=(0, False))
    return GroupView(
        id=group.id,
        one=description or group.creature.name,
        many=description or group.creature.many,
        described=bool(description),
        standing=group.standing,
        cornered=group.cornered,
        held=tuple((fight.attempts[index], count) for index, count in sorted(held.items())),
        streak=streak,
        on_streak=sum(length == streak for length, _ in runs),
        streak_kept=kept,
        rounds_to_flee=game.book[TURNING_FIGURES].rounds_to_flee,
    )


def players_view(game: Game, fight: Fight) -> PlayersFight:
    groups = tuple(view_of(game, fight, group) for group in fight.in_sight)
    return PlayersFight(fight.round, tuple(each.who for each in fight.attempts), groups)


def panel_of(game: Game, fight: Fight, *, ended: bool = False) -> FightPanel:
    past = fight.past
    groups = [group for group in fight.groups if group not in past]
    named = group_labels(groups) | group_labels(fight.present)
    rows = (
        PanelRow(group, named[group.id], view_of(game, fight, group, truly=True), flight_of(game, group))
        for group in groups
    )
    return FightPanel(fight, tuple(rows), unlooted_sites(game, groups) if ended or not fight.present else ())


@action(referee=True, view=True)
def show_fight(game: Game, request: ShowFight) -> Outcome:
    fight = stored_fight(game)
    if fight is None or not fight.groups:
        raise Refusal("There is no fight here.", hint="/fight add monster:orc count:6")
    return Outcome(secret=RefereesFight(panel_of(game, fight)))


@status_section(10)
def _fight_status(game: Game) -> Public | Secret | None:
    fight = stored_fight(game)
    if fight is None or not game.is_referee:
        return players_view(game, fight) if fight and fight.in_sight else None
    panel = panel_of(game, fight)
    # A player's turn can end a fight, and leave the referee to find out where they ran.
    loose_ends = (panel.unlooted or any(row.flight for row in panel.rows)) and not is_idle(game, fight)
    return RefereesFight(panel, brief=True) if fight.present or loose_ends else None
