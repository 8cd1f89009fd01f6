"""The check that a caller is a referee, and the offer of an empty seat."""

from msgspec import Raw

from bot.engine.actions import (
    REFEREES_ONLY,
    Outcome,
    Public,
    Question,
    Request,
    action,
    load_request,
    store_request,
)
from bot.engine.callers import SEAT, Seat
from bot.engine.game import Game
from bot.rules.errors import Refusal


class TakeSeat(Request, frozen=True):
    """Become the referee, and then do what was first asked."""

    then: Raw


class SeatTaken(Public, frozen=True):
    """Someone has become the referee."""

    referee: int


def require_referee(game: Game, request: Request) -> None:
    """Refuse a player, or offer them the seat if it is empty."""
    if game.is_referee:
        return
    if game.referees:
        raise Refusal(REFEREES_ONLY, hint="/help topic:players")
    take_seat = TakeSeat(store_request(request))
    raise Question("That is for the referee, and this campaign has none yet.", {"Be the referee": take_seat})


@action(referee=False)
def take_seat(game: Game, request: TakeSeat) -> Outcome:
    seat_caller(game)
    return Outcome(public=SeatTaken(game.caller.user), final=True, then=load_request(request.then))


def seat_caller(game: Game) -> None:
    """Make the caller the referee of a campaign that has none."""
    if game.is_referee:
        raise Refusal("You are already this campaign's referee.", hint="/help topic:referees")
    if game.referees:
        raise Refusal(
            "This campaign already has a referee. They, or anyone with Manage Channels, can add you.",
            hint="/campaign referee",
        )
    game.save(SEAT, Seat((game.caller.user,)))
