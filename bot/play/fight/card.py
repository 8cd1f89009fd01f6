"""The public card of a round, by which a fight can be followed from the channel alone."""

from typing import Literal

from msgspec import Struct

from bot.engine import Game, Public, Secret
from bot.engine.cards import CARDS, Card
from bot.play.fight.fighters import MeleeView, melee_view
from bot.play.fight.views import FIGHT, ROUND, GroupView, RefereesFight, players_view, view_of
from bot.play.party import FALLEN
from bot.play.situation import Moves, present_moment, stored_fight
from bot.play.status import status_section
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight, Onslaught
from bot.rules.foes import Losses
from bot.rules.morale import MORALE_FIGURES

State = Literal["unhurt", "bloodied", "reeling"]


class Fallen(Struct, frozen=True):
    group: GroupView
    losses: Losses


class RoundCard(Card, frozen=True):
    """One round of a melee, as players see it.

    Once nothing is left in sight, `fallen` is the whole fight's and not last round's.
    """

    round: int
    melee: MeleeView
    groups: tuple[tuple[GroupView, State], ...]
    fallen: tuple[Fallen, ...]
    onslaughts: tuple[Onslaught, ...]
    lost: bool
    moves: Moves


def card_of(game: Game, fight: Fight) -> RoundCard | None:
    """The public card of the fight's present round. None until it is a melee."""
    if not (fight.melee and (melee := melee_view(game, fight))):
        return None
    in_sight = fight.in_sight
    losses = fight.melee.fell if in_sight else {group.id: group.losses for group in fight.seen}
    moves = ROUND.about(game, fight) if in_sight else FALLEN.now(game)
    return RoundCard(
        fight.round,
        melee,
        tuple((view_of(game, fight, group), _state(game, group)) for group in in_sight),
        tuple(
            Fallen(view_of(game, fight, group), losses[group.id])
            for group in fight.seen
            if group.id in losses
        ),
        fight.melee.onslaughts if in_sight or fight.melee.lost else (),
        fight.melee.lost,
        moves,
        page=f"fight {fight.id}, round {fight.round}",
        closed=not (in_sight or moves or melee.monsters_yet_to_act),
    )


def fight_just_over(game: Game) -> Fight | None:
    """The scene's fight, if players saw it end here and today."""
    fight = stored_fight(game)
    is_over = fight and fight.seen and not fight.in_sight
    return fight if fight and is_over and fight.seen_at == present_moment(game) else None


@CARDS.at(10)
def _fights_card(game: Game) -> RoundCard | None:
    """The card of a melee that is on, or that is just over."""
    fight = ROUND.present(game) or fight_just_over(game)
    return card_of(game, fight) if fight else None


def _state(game: Game, group: FightGroup) -> State:
    size, gone = group.size or 0, group.lost + group.fled
    if size == 1 and group.members and group.members[0].wounds:
        size, gone = group.members[0].hit_points, group.members[0].wounds
    if size and gone * 100 >= size * game.book[MORALE_FIGURES].percent_down:
        return "reeling"
    return "bloodied" if gone > group.captured or any(member.wounds for member in group.members) else "unhurt"


@status_section(10)
def _fight_status(game: Game) -> Public | Secret | None:
    if game.sees_secrets:
        return RefereesFight(panel, brief=True) if (panel := FIGHT.present(game)) else None
    fight = ROUND.present(game)
    return (card_of(game, fight) or players_view(game, fight)) if fight else None
