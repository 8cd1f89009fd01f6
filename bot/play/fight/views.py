"""A fight as the players see it and as the referee does, and what each calls its groups."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.fight.fighters import MeleeView, melee_view
from bot.play.fight.state import is_idle, known_groups
from bot.play.ledger import Flight, flight_of, reinforcements, unlooted_sites
from bot.play.party import overcome_so_far
from bot.play.situation import Moves, MoveSet, no_fight, present_moment, stored_fight
from bot.rules import BESTIARY, Bestiary, Creature, either, names
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.foes import Foes
from bot.rules.tables import Rulebook
from bot.rules.turning.table import TURNING_FIGURES


def group_labels(groups: Sequence[FightGroup]) -> dict[int, str]:
    """What each group is called, by id. A second group of ghouls is "ghouls 2"."""
    seen: dict[str, int] = {}
    labelled = {}
    for group in groups:
        name = group.description or group.creature.noun(group.size)
        seen[name] = seen.get(name, 0) + 1
        labelled[group.id] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return labelled


def groups_called(
    game: Game, groups: Sequence[FightGroup], typed: str, *, exactly: bool = False, as_a_player: bool = False
) -> list[FightGroup]:
    """The groups that a name means. Only a referee can name a described group by its kind."""
    known: dict[str, list[FightGroup]] = {}
    for group, label in zip(groups, group_labels(groups).values(), strict=True):
        known.setdefault(names.fold(label), []).append(group)
    for group in groups:
        if (game.sees_secrets and not as_a_player) or not group.description:
            for kind in (group.creature.name, group.creature.many):
                namesakes = known.setdefault(names.fold(kind), [])
                if group not in namesakes:
                    namesakes.append(group)
    wanted = names.fold(typed).removeprefix("the ")
    if found := known.get(names.fold(typed)) or known.get(wanted):
        return found
    if creature := common_bestiary(game).get(wanted):
        # The true name of another kind is no slip for one of these.
        described = {name: each for name, each in known.items() if name == names.fold(each[0].description)}
        alike = [] if exactly else _with_the_words(wanted, described)
        return known.get(names.fold(creature.name)) or (alike[0] if len(alike) == 1 else [])
    near = [] if exactly else _with_the_words(wanted, known) or names.candidates(wanted, known)
    return near[0] if near and all(group in near[0] for other in near for group in other) else []


def _with_the_words(wanted: str, known: Mapping[str, list[FightGroup]]) -> list[list[FightGroup]]:
    """The groups whose names have these words among them, as "a huge shadow" has "shadow"."""
    return [
        groups
        for name, groups in known.items()
        if any(f" {wanted}{ending} " in f" {name} " for ending in ("", "s"))
    ]


def one_group(game: Game, fight: Fight, named: str | int, *, hint: str) -> FightGroup:
    """The group that was typed, or that a button holds the id of. A fight's only group needs no name."""
    groups = known_groups(game, fight)
    if isinstance(named, int):
        found = [group for group in groups if group.id == named]
        if not found:
            raise Refusal("That group has left the fight. Nothing has changed.", hint="/status")
    else:
        found = groups_called(game, groups, named) if named.strip() else groups
    if len(found) == 1 or (found and str(named).strip()):
        return found[0]
    problem = "Say which group" if found else f"No group in the fight is called “{str(named)[:80]}”"
    raise Refusal(f"{problem}. Choose {either(list(group_labels(groups).values()))}.", hint=hint)


def common_bestiary(game: Game) -> Bestiary:
    """The creatures that come with the bot, whose names are no secret."""
    return Rulebook(game.book.shipped)[BESTIARY]


def is_well_known(game: Game, group: FightGroup) -> bool:
    """Whether players know a group's kind, and it is one whose stat line is no secret."""
    return not group.description and common_bestiary(game).get(group.creature.name) == group.creature


def listed_bestiary(game: Game) -> Bestiary:
    """The creatures that the caller may name."""
    return common_bestiary(game) if game.has_secrets_kept else game.bestiary


def kind_called(game: Game, typed: str, *, exactly: bool = False) -> Creature | None:
    """The creature that a typed name means.

    To a player, a house creature's name is as unknown as any other.
    """
    listed = listed_bestiary(game)
    creature = listed.get(typed)
    if creature or exactly:
        return creature
    near = names.candidates(typed, listed.names_for(typed))
    return near[0] if len(near) == 1 else None


T = TypeVar("T")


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
    still_held: tuple[tuple[Attempt, int], ...]  # by last round's attempts
    conditions: tuple[tuple[str, int], ...]  # each word, and how many have it


class PanelRow(Struct, frozen=True):
    """One group on the referee's panel."""

    group: FightGroup
    label: str
    view: GroupView  # under its true name
    flight: Flight | None
    friends: tuple[str, ...]  # all who could come back with those that fled, such as "4 ogres"


class FightPanel(Struct, frozen=True):
    """The whole fight, for a referee's report."""

    fight: Fight
    rows: tuple[PanelRow, ...]
    unlooted: tuple[Foes, ...]  # once it is over
    melee: MeleeView | None
    experience: int | None  # for all the monsters in the haul, once a melee is over
    ended: bool  # by the referee, whoever was left
    moves: Moves = ()

    @property
    def present(self) -> list[PanelRow]:
        """The rows of the groups that are still in the fight."""
        return [] if self.ended else [row for row in self.rows if not row.group.gone]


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
    """A group as players can tell it. With `truly` it is named for what it is, and is no longer for them."""
    description = "" if truly else group.description
    # Most have had nothing befall them but wounds.
    marked = [
        each for each in group.members if each.streak or each.held_by or each.still_held_by or each.conditions
    ]
    held = _tally([index for member in marked for index in member.held_by])
    still_held = _tally([index for member in marked for index in member.still_held_by])
    streak, kept = max([(member.streak, bool(member.held_by)) for member in marked], default=(0, False))
    return GroupView(
        id=group.id,
        one=description or group.creature.name,
        many=description or group.creature.many,
        described=bool(description),
        standing=group.standing,
        cornered=group.cornered,
        held=tuple((fight.attempts[index], count) for index, count in sorted(held)),
        streak=streak,
        on_streak=[member.streak for member in marked].count(streak) if streak else len(group.members),
        streak_kept=kept,
        rounds_to_flee=game.book[TURNING_FIGURES].rounds_to_flee,
        still_held=tuple((fight.earlier[index], count) for index, count in sorted(still_held)),
        conditions=_tally([each.word for member in marked for each in member.conditions]),
    )


def _tally(items: list[T]) -> tuple[tuple[T, int], ...]:
    return tuple(Counter(items).items()) if items else ()


def players_view(game: Game, fight: Fight) -> PlayersFight:
    """The round, who has tried in it, and the groups in sight."""
    groups = tuple(view_of(game, fight, group) for group in fight.in_sight)
    return PlayersFight(fight.round, tuple(each.who for each in fight.attempts), groups)


def panel_of(game: Game, fight: Fight, *, ended: bool = False) -> FightPanel:
    """The whole fight and its moves, for the referee. Once it is over, that includes loot and experience."""
    past = fight.past
    groups = [group for group in fight.groups if group not in past]
    named = group_labels(groups)
    if len(groups) > 1:
        named |= group_labels(fight.present)
    rows = (
        PanelRow(
            group,
            named[group.id],
            view_of(game, fight, group, truly=True),
            flight_of(game, group),
            _friends(game, group),
        )
        for group in groups
    )
    is_over, melee = ended or not fight.present, None if past else melee_view(game, fight)
    experience = overcome_so_far(game).experience if is_over and melee else None
    unlooted = unlooted_sites(game, groups) if is_over else ()
    panel = FightPanel(fight, tuple(rows), unlooted, melee, experience, ended)
    return replace(panel, moves=FIGHT.about(game, panel))


def _present_panel(game: Game) -> FightPanel | None:
    """The panel of a fight that is on, or that has left the referee something to do here and now."""
    if (fight := stored_fight(game)) is None:
        return None
    if fight.present:
        return panel_of(game, fight)
    if fight.moment != present_moment(game) or is_idle(game, fight):
        return None
    # A player's turn can end a fight, and leave the referee to find out where they ran.
    panel = panel_of(game, fight)
    return panel if panel.unlooted or any(row.flight for row in panel.rows) else None


def _seen_fight(game: Game) -> Fight | None:
    fight = stored_fight(game)
    return fight if fight and fight.in_sight else None


FIGHT = MoveSet("fight", _present_panel)  # the referee's moves
ROUND = MoveSet("round", _seen_fight)  # the players', which must not turn on anything hidden


def _friends(game: Game, group: FightGroup) -> tuple[str, ...]:
    coming = reinforcements(game, group) if group.back_in_round else ()
    return tuple(count_in_words(each.creature, each.count, game.bestiary) for each in coming)


@action(referee=True, when=anywhere, view=True)
def show_fight(game: Game, request: ShowFight) -> Outcome:
    """Show the referee the scene's latest fight, even if it is over."""
    fight = stored_fight(game)
    if fight is None or not fight.groups:
        raise no_fight(pressed=False)
    return Outcome(secret=RefereesFight(panel_of(game, fight)))
