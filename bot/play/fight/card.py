"""The public card of a round, by which a fight can be followed from the channel alone."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, Secret, action, anywhere
from bot.play.fight.fighters import MeleeView, melee_view
from bot.play.fight.state import require_fight
from bot.play.fight.views import FIGHT, ROUND, GroupView, RefereesFight, players_view, view_of
from bot.play.situation import Moves
from bot.play.status import status_section
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight
from bot.rules.foes import Losses
from bot.rules.morale import MORALE_FIGURES

State = Literal["unhurt", "bloodied", "reeling"]


class Fallen(Struct, frozen=True):
    group: GroupView
    losses: Losses


class RoundCard(Public, frozen=True):
    """One round of a melee, as players see it.

    Once nothing is left in sight, `fallen` is the whole fight's and not last round's.
    """

    round: int
    melee: MeleeView
    groups: tuple[tuple[GroupView, State], ...]
    fallen: tuple[Fallen, ...]
    moves: Moves


class InMelee(Public, frozen=True):
    """Something that has happened, with the whole card or only who is left to act."""

    news: Public
    card: RoundCard
    whole: bool


class ShowCard(Request, frozen=True):
    """Post the card."""


def card_of(game: Game, fight: Fight) -> RoundCard | None:
    """The public card of the fight's present round. None until it is a melee."""
    if not (fight.melee and (melee := melee_view(game, fight))):
        return None
    in_sight = fight.in_sight
    losses = fight.melee.fell if in_sight else {group.id: group.losses for group in fight.seen}
    return RoundCard(
        fight.round,
        melee,
        tuple((view_of(game, fight, group), _state(game, group)) for group in in_sight),
        tuple(
            Fallen(view_of(game, fight, group), losses[group.id])
            for group in fight.seen
            if group.id in losses
        ),
        ROUND.about(game, fight) if in_sight else (),
    )


def with_card(game: Game, fight: Fight, news: Public, *, whole: bool = False) -> Public:
    """Some news with the round's card attached, or alone if the fight has no card."""
    card = card_of(game, fight)
    return InMelee(news, card, whole) if card else news


def on_the_card(game: Game, before: Fight, after: Fight, outcome: Outcome, card: int | None) -> Outcome:
    """Attach the card to a character's deed. `card` is the round of the card that was pressed, if one was.

    An earlier round's card is left as it was, and a round that has none yet gets one.
    """
    if outcome.public is None or after.melee is None:
        return outcome
    whole = card is not None or before.melee is None or before.round != after.round
    public = with_card(game, after, outcome.public, whole=whole)
    return replace(outcome, public=public, refreshes=card == after.round)


def _state(game: Game, group: FightGroup) -> State:
    size, gone = group.size or 0, group.lost + group.fled
    if size == 1 and group.members and group.members[0].wounds:
        size, gone = group.members[0].hit_points, group.members[0].wounds
    if size and gone * 100 >= size * game.book[MORALE_FIGURES].percent_down:
        return "reeling"
    return "bloodied" if gone or any(member.wounds for member in group.members) else "unhurt"


@action(referee=True, when=anywhere, view=True)
def show_card(game: Game, request: ShowCard) -> Outcome:
    """Post the round's card, or the groups in sight if the fight has none."""
    fight = require_fight(game)
    return Outcome(public=card_of(game, fight) or players_view(game, fight))


@status_section(10)
def _fight_status(game: Game) -> Public | Secret | None:
    if game.sees_secrets:
        return RefereesFight(panel, brief=True) if (panel := FIGHT.present(game)) else None
    fight = ROUND.present(game)
    return (card_of(game, fight) or players_view(game, fight)) if fight else None
