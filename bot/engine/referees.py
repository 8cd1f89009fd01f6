"""The check that a caller is a referee, and the offer of an empty seat."""

from msgspec import Raw

from bot.engine import actions
from bot.engine.callers import LINK, SEAT, Seat
from bot.engine.game import Game
from bot.rules import Refusal


class TakeSeat(actions.Request, frozen=True):
    """Become the referee, and then do what was first asked."""

    then: Raw


class TakePost(TakeSeat, frozen=True):
    """The same for one post of a forum, which becomes a campaign of its own."""


class SeatTaken(actions.Public, frozen=True):
    """Someone has become the referee."""

    referee: int


class Look(actions.Request, frozen=True):
    """While the bot referees: tell the channel, and then show the seat's holder what they first asked for."""

    then: Raw


class Looked(actions.Public, frozen=True):
    """The seat's holder is about to be shown secrets."""

    user: int


def require_referee(game: Game, request: actions.Request) -> None:
    """Refuse a player, or offer them the seat if it is empty."""
    if game.is_referee:
        return
    action = actions.action_for(request)
    if game.sees_secrets and (action.seat or action.view):
        return
    if game.referees:
        if game.reveals_at_once and action.party:
            raise Refusal("Players make the party's moves from its card.", hint="/status")
        if game.bot_referees:
            raise _while_the_bot_referees(game, request)
        raise Refusal(actions.REFEREES_ONLY, hint="/help topic:players")
    # Anyone can get this far, so an upload is not kept for them.
    kept = len(then := actions.store_request(request)) <= actions.LONGEST_REQUEST
    then = then if kept else actions.NO_REQUEST
    answers: dict[str, actions.Request] = {
        "Be the referee": (TakePost if game.caller.in_forum else TakeSeat)(then)
    }
    if game.caller.in_forum and game.caller.manages_channel:
        answers["Referee the whole forum"] = TakeSeat(then)
    again = "" if kept else " Take the seat, then send the file again."
    raise actions.Question(f"That is for the referee, and this campaign has none yet.{again}", answers)


def _while_the_bot_referees(game: Game, request: actions.Request) -> Refusal:
    action = actions.action_for(request)
    if game.holds_seat and action.view:
        return actions.Question(
            "That shows secrets that I keep as referee, and I will tell the channel that you have looked.",
            {"Look all the same": Look(actions.store_request(request))},
        )
    if game.holds_seat:
        return Refusal(
            "I referee here. To do that yourself, take the table back first.",
            hint="/campaign settings option:referee value:person",
        )
    whose = "That is for whoever holds the seat." if action.seat else "I referee here, so that is mine to do."
    return Refusal(whose, hint="/play")


@actions.action(referee=True, seat=True, when=actions.anywhere)
def look(game: Game, request: Look) -> actions.Outcome:
    """Announce a look. The view that follows it is shown as to a referee."""
    return actions.Outcome(
        public=Looked(game.caller.user), final=True, then=actions.load_request(request.then)
    )


def may_look(game: Game, request: actions.Request) -> bool:
    """Whether a request's secret answer is for its caller, whoever referees once it has run."""
    if not (game.holds_seat and game.bot_referees) or actions.action_for(request).seat:
        return game.holds_seat
    # What follows an answer is asked under the negative of that answer's id.
    before = game.reader.entry(-game.caller.id) if game.caller.id < 0 else None
    return before is not None and before.request == bytes(
        actions.store_request(Look(actions.store_request(request)))
    )


@actions.action(referee=False, when=actions.anywhere)
def take_seat(game: Game, request: TakeSeat) -> actions.Outcome:
    """Make the caller the referee, announce it, and go on to what they first asked."""
    seat_caller(game)
    then = actions.load_if_any(request.then)
    return actions.Outcome(public=SeatTaken(game.caller.user), final=True, then=then)


@actions.action(referee=False, when=actions.anywhere, local=True)
def take_post(game: Game, request: TakePost) -> actions.Outcome:
    """Take the seat of one forum post alone, unless it has since been linked to another campaign."""
    if game.get(LINK.at()):
        raise Refusal("This post plays another channel's campaign now. Nothing has changed.")
    return take_seat(game, request)


def seat_caller(game: Game) -> None:
    """Make the caller the referee of a campaign that has none."""
    if game.bot_referees and game.referees:
        raise Refusal("I referee here. Whoever holds the seat can hand the table to a person.", hint="/play")
    if game.is_referee:
        raise Refusal("You are already this campaign's referee.", hint="/help topic:referees")
    if game.referees:
        raise Refusal(
            "This campaign already has a referee. They, or anyone with Manage Channels, can add you.",
            hint="/campaign referee",
        )
    game.save(SEAT, Seat((game.caller.user,)))
